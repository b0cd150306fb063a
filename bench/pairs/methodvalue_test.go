// A method expression and a method value of a type parameter are passed as
// callbacks to small helpers. With a concrete type the first names a function
// and the second binds a known method; a shared body gets both from its
// dictionary.

package pairs

import "testing"

type booking[T any] interface {
	Length() uint64
	Overlaps(T) bool
}

type interval struct{ from, to uint32 }

func (a interval) Length() uint64           { return uint64(a.to - a.from) }
func (a interval) Overlaps(b interval) bool { return a.from < b.to && b.from < a.to }

func sumBy[T any](s []T, f func(T) uint64) uint64 {
	var sum uint64
	for _, v := range s {
		sum += f(v)
	}
	return sum
}

func countBy[T any](s []T, f func(T) bool) uint64 {
	var n uint64
	for _, v := range s {
		if f(v) {
			n++
		}
	}
	return n
}

func occupancy[T booking[T]](s []T, probe T) (length, clashes uint64) {
	length = sumBy(s, T.Length)
	clashes = countBy(s, probe.Overlaps)
	return length, clashes
}

func sumByHand(s []interval, f func(interval) uint64) uint64 {
	var sum uint64
	for _, v := range s {
		sum += f(v)
	}
	return sum
}

func countByHand(s []interval, f func(interval) bool) uint64 {
	var n uint64
	for _, v := range s {
		if f(v) {
			n++
		}
	}
	return n
}

func occupancyHand(s []interval, probe interval) (length, clashes uint64) {
	length = sumByHand(s, interval.Length)
	clashes = countByHand(s, probe.Overlaps)
	return length, clashes
}

//go:noinline
func methodValueGeneric(s []interval, probe interval) uint64 {
	length, clashes := occupancy(s, probe)
	return length<<32 | clashes
}

//go:noinline
func methodValueHand(s []interval, probe interval) uint64 {
	length, clashes := occupancyHand(s, probe)
	return length<<32 | clashes
}

func methodValueInput() (s []interval, probe interval) {
	for _, w := range words(11, 1024) {
		from := uint32(w) % 1000
		s = append(s, interval{from, from + 1 + uint32(w>>32)%100})
	}
	return s, interval{400, 600}
}

func TestMethodValue(t *testing.T) {
	s, probe := methodValueInput()
	var want uint64
	for _, v := range s {
		want += uint64(v.to-v.from) << 32
		if max(v.from, probe.from) < min(v.to, probe.to) {
			want++
		}
	}
	if g, h := methodValueGeneric(s, probe), methodValueHand(s, probe); g != want || h != want || want == 0 {
		t.Errorf("generic %d, hand %d, want %d", g, h, want)
	}
}

func BenchmarkMethodValue(b *testing.B) {
	s, probe := methodValueInput()
	b.Run("impl=generic", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += methodValueGeneric(s, probe)
		}
	})
	b.Run("impl=hand", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += methodValueHand(s, probe)
		}
	})
}
