// The type argument is a pointer to a struct that gets its methods from
// embedded fields: one embedded by value, one by pointer, both with value
// receivers. A dictionary holds wrappers that find the field and copy it,
// where the concrete code selects the field and inlines the method.

package pairs

import "testing"

type billable interface {
	Volume() uint64
	Rate() uint64
}

type carton struct{ width, height, depth uint32 }

func (c carton) Volume() uint64 { return uint64(c.width) * uint64(c.height) * uint64(c.depth) }

type tariff struct{ base, surcharge uint32 }

func (t tariff) Rate() uint64 { return uint64(t.base + t.surcharge) }

type parcel struct {
	*tariff
	carton
}

func freight[B billable](items []B, minVolume uint64) uint64 {
	var total uint64
	for _, it := range items {
		total += max(it.Volume(), minVolume) * it.Rate()
	}
	return total
}

func freightParcels(items []*parcel, minVolume uint64) uint64 {
	var total uint64
	for _, it := range items {
		total += max(it.Volume(), minVolume) * it.Rate()
	}
	return total
}

//go:noinline
func promotedGeneric(items []*parcel, minVolume uint64) uint64 {
	return freight(items, minVolume)
}

//go:noinline
func promotedHand(items []*parcel, minVolume uint64) uint64 {
	return freightParcels(items, minVolume)
}

func promotedInput() (items []*parcel, minVolume uint64) {
	tariffs := []tariff{{3, 0}, {5, 2}, {8, 1}, {13, 4}}
	for _, w := range words(8, 1024) {
		c := carton{uint32(w%64) + 1, uint32(w>>8%64) + 1, uint32(w>>16%64) + 1}
		items = append(items, &parcel{&tariffs[w>>62], c})
	}
	return items, 8000
}

func TestPromoted(t *testing.T) {
	items, minVolume := promotedInput()
	var want uint64
	for _, p := range items {
		v := uint64(p.width * p.height * p.depth)
		if v < minVolume {
			v = minVolume
		}
		want += v*uint64(p.base) + v*uint64(p.surcharge)
	}
	if g, h := promotedGeneric(items, minVolume), promotedHand(items, minVolume); g != want || h != want || want == 0 {
		t.Errorf("generic %d, hand %d, want %d", g, h, want)
	}
}

func BenchmarkPromoted(b *testing.B) {
	items, minVolume := promotedInput()
	b.Run("impl=generic", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += promotedGeneric(items, minVolume)
		}
	})
	b.Run("impl=hand", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += promotedHand(items, minVolume)
		}
	})
}
