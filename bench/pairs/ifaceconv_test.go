// Each element is converted to an interface for a small helper, and asked for
// an optional method. With a concrete type the compiler can devirtualize the
// calls and keep the element off the heap; a shared body takes the itab from
// its dictionary and cannot see which methods it calls.

package pairs

import "testing"

type payload interface {
	PayloadLen() uint64
}

type trailed interface {
	TrailerLen() uint64
}

type packet struct{ header, body, tags uint32 }

func (p packet) PayloadLen() uint64 { return uint64(p.header) + uint64(p.body) }
func (p packet) TrailerLen() uint64 { return 4 * uint64(p.tags) }

func paddedLen(p payload) uint64 { return (p.PayloadLen() + 7) &^ 7 }

func batchLen[P payload](batch []P) uint64 {
	var n uint64
	for _, p := range batch {
		n += paddedLen(p)
		if t, ok := any(p).(trailed); ok {
			n += t.TrailerLen()
		}
	}
	return n
}

func batchLenPackets(batch []packet) uint64 {
	var n uint64
	for _, p := range batch {
		n += paddedLen(p)
		if t, ok := any(p).(trailed); ok {
			n += t.TrailerLen()
		}
	}
	return n
}

//go:noinline
func ifaceConvGeneric(batch []packet) uint64 { return batchLen(batch) }

//go:noinline
func ifaceConvHand(batch []packet) uint64 { return batchLenPackets(batch) }

func ifaceConvInput() []packet {
	var batch []packet
	for _, w := range words(14, 512) {
		batch = append(batch, packet{uint32(w % 64), uint32(w >> 8 % 1500), uint32(w >> 62)})
	}
	return batch
}

func TestIfaceConv(t *testing.T) {
	batch := ifaceConvInput()
	var want uint64
	for _, p := range batch {
		n := p.header + p.body
		for n%8 != 0 {
			n++
		}
		want += uint64(n + 4*p.tags)
	}
	if g, h := ifaceConvGeneric(batch), ifaceConvHand(batch); g != want || h != want || want == 0 {
		t.Errorf("generic %d, hand %d, want %d", g, h, want)
	}
}

func BenchmarkIfaceConv(b *testing.B) {
	batch := ifaceConvInput()
	b.Run("impl=generic", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += ifaceConvGeneric(batch)
		}
	})
	b.Run("impl=hand", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += ifaceConvHand(batch)
		}
	})
}
