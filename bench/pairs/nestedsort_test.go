// A merge sort is ordered by a comparator type parameter, itself a generic type
// that reverses another comparator. The comparison lies four generic calls
// deep, and with shared bodies each call fetches the next one's dictionary.

package pairs

import (
	"cmp"
	"slices"
	"testing"
)

type ordering[T any] interface {
	Before(a, b T) bool
}

type player struct{ score, id uint32 }

type byScore struct{}

func (byScore) Before(a, b player) bool { return a.score < b.score }

type reversed[T any, O ordering[T]] struct{ inner O }

func (r reversed[T, O]) Before(a, b T) bool { return r.inner.Before(b, a) }

func mergeRuns[T any, O ordering[T]](dst, left, right []T, o O) {
	i, j := 0, 0
	for i < len(left) && j < len(right) {
		if o.Before(right[j], left[i]) {
			dst[i+j] = right[j]
			j++
		} else {
			dst[i+j] = left[i]
			i++
		}
	}
	copy(dst[i+j:], left[i:])
	copy(dst[len(left)+j:], right[j:])
}

// mergeSort sorts dst, using src, which holds the same elements, as scratch.
func mergeSort[T any, O ordering[T]](dst, src []T, o O) {
	if len(dst) < 2 {
		return
	}
	mid := len(dst) / 2
	mergeSort(src[:mid], dst[:mid], o)
	mergeSort(src[mid:], dst[mid:], o)
	mergeRuns(dst, src[:mid], src[mid:], o)
}

func sortDescending[T any, O ordering[T]](dst, tmp, in []T, o O) {
	copy(dst, in)
	copy(tmp, in)
	mergeSort(dst, tmp, reversed[T, O]{o})
}

type reversedByScore struct{ inner byScore }

func (r reversedByScore) Before(a, b player) bool { return r.inner.Before(b, a) }

func mergeRunsHand(dst, left, right []player, o reversedByScore) {
	i, j := 0, 0
	for i < len(left) && j < len(right) {
		if o.Before(right[j], left[i]) {
			dst[i+j] = right[j]
			j++
		} else {
			dst[i+j] = left[i]
			i++
		}
	}
	copy(dst[i+j:], left[i:])
	copy(dst[len(left)+j:], right[j:])
}

func mergeSortHand(dst, src []player, o reversedByScore) {
	if len(dst) < 2 {
		return
	}
	mid := len(dst) / 2
	mergeSortHand(src[:mid], dst[:mid], o)
	mergeSortHand(src[mid:], dst[mid:], o)
	mergeRunsHand(dst, src[:mid], src[mid:], o)
}

func sortDescendingHand(dst, tmp, in []player, o byScore) {
	copy(dst, in)
	copy(tmp, in)
	mergeSortHand(dst, tmp, reversedByScore{o})
}

//go:noinline
func nestedSortGeneric(dst, tmp, in []player) uint64 {
	sortDescending(dst, tmp, in, byScore{})
	return uint64(dst[0].id)
}

//go:noinline
func nestedSortHand(dst, tmp, in []player) uint64 {
	sortDescendingHand(dst, tmp, in, byScore{})
	return uint64(dst[0].id)
}

func nestedSortInput() (dst, tmp, in []player) {
	for i, w := range words(13, 256) {
		in = append(in, player{score: uint32(w % 200), id: uint32(i)})
	}
	return make([]player, len(in)), make([]player, len(in)), in
}

func TestNestedSort(t *testing.T) {
	gdst, tmp, in := nestedSortInput()
	hdst, _, _ := nestedSortInput()
	want := slices.Clone(in)
	slices.SortStableFunc(want, func(a, b player) int { return cmp.Compare(b.score, a.score) })
	if g, h := nestedSortGeneric(gdst, tmp, in), nestedSortHand(hdst, tmp, in); g != h || g != uint64(want[0].id) {
		t.Errorf("first id: generic %d, hand %d, want %d", g, h, want[0].id)
	}
	if !slices.Equal(gdst, want) || !slices.Equal(hdst, want) {
		t.Error("output is not the input in stable descending order")
	}
}

func BenchmarkNestedSort(b *testing.B) {
	dst, tmp, in := nestedSortInput()
	b.Run("impl=generic", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += nestedSortGeneric(dst, tmp, in)
		}
	})
	b.Run("impl=hand", func(b *testing.B) {
		b.ReportAllocs()
		for i := 0; i < b.N; i++ {
			sink += nestedSortHand(dst, tmp, in)
		}
	})
}
