// A linear search compares with ==, which is one instruction for an int, a
// length check and a call for a string, and two words for an array.

package classics

import (
	"strconv"
	"testing"
)

//go:noinline
func inArray[T comparable](needle T, haystack []T) bool {
	for _, v := range haystack {
		if v == needle {
			return true
		}
	}
	return false
}

//go:noinline
func inInts(needle int, haystack []int) bool {
	for _, v := range haystack {
		if v == needle {
			return true
		}
	}
	return false
}

//go:noinline
func inStrings(needle string, haystack []string) bool {
	for _, v := range haystack {
		if v == needle {
			return true
		}
	}
	return false
}

//go:noinline
func inPairs(needle [2]int, haystack [][2]int) bool {
	for _, v := range haystack {
		if v == needle {
			return true
		}
	}
	return false
}

func inArrayInput() (ints []int, strs []string, pairs [][2]int) {
	ints = shuffled(128)
	for _, n := range ints {
		strs = append(strs, strconv.Itoa(n))
		pairs = append(pairs, [2]int{n % 2, n})
	}
	return ints, strs, pairs
}

func checkInArray[T comparable](t *testing.T, hand func(T, []T) bool, all []T) {
	t.Helper()
	haystack := all[:len(all)/2]
	for i, needle := range all {
		want := i < len(haystack)
		if g, h := inArray(needle, haystack), hand(needle, haystack); g != want || h != want {
			t.Errorf("%#v: generic %t, hand %t, want %t", needle, g, h, want)
		}
	}
}

func TestInArray(t *testing.T) {
	ints, strs, pairs := inArrayInput()
	checkInArray(t, inInts, ints)
	checkInArray(t, inStrings, strs)
	checkInArray(t, inPairs, pairs)
}

func BenchmarkInArray(b *testing.B) {
	ints, strs, pairs := inArrayInput()
	last := len(ints) - 1
	b.Run("type=int/impl=generic", func(b *testing.B) {
		for range b.N {
			if inArray(ints[last], ints) {
				sink++
			}
		}
	})
	b.Run("type=int/impl=hand", func(b *testing.B) {
		for range b.N {
			if inInts(ints[last], ints) {
				sink++
			}
		}
	})
	b.Run("type=string/impl=generic", func(b *testing.B) {
		for range b.N {
			if inArray(strs[last], strs) {
				sink++
			}
		}
	})
	b.Run("type=string/impl=hand", func(b *testing.B) {
		for range b.N {
			if inStrings(strs[last], strs) {
				sink++
			}
		}
	})
	b.Run("type=array/impl=generic", func(b *testing.B) {
		for range b.N {
			if inArray(pairs[last], pairs) {
				sink++
			}
		}
	})
	b.Run("type=array/impl=hand", func(b *testing.B) {
		for range b.N {
			if inPairs(pairs[last], pairs) {
				sink++
			}
		}
	})
}
