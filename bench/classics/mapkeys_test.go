// The keys of a map are collected, and perhaps sorted. Both twins sort with
// sort.Slice, because sort.Strings would bring generic code into the hand one.

package classics

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"testing"
)

//go:noinline
func keys[K comparable, V any](m map[K]V) []K {
	out := make([]K, 0, len(m))
	for k := range m {
		out = append(out, k)
	}
	return out
}

//go:noinline
func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K {
	out := keys(m)
	sort.Slice(out, func(i, j int) bool { return out[i] < out[j] })
	return out
}

//go:noinline
func stringKeys(m map[string]int) []string {
	out := make([]string, 0, len(m))
	for k := range m {
		out = append(out, k)
	}
	return out
}

//go:noinline
func sortedStringKeys(m map[string]int) []string {
	out := stringKeys(m)
	sort.Slice(out, func(i, j int) bool { return out[i] < out[j] })
	return out
}

func TestMapKeys(t *testing.T) {
	m := map[string]int{"pear": 1, "apple": 2, "quince": 3, "fig": 4}
	want := []string{"apple", "fig", "pear", "quince"}
	for name, got := range map[string][]string{
		"keys":             slices.Sorted(slices.Values(keys(m))),
		"stringKeys":       slices.Sorted(slices.Values(stringKeys(m))),
		"sortedKeys":       sortedKeys(m),
		"sortedStringKeys": sortedStringKeys(m),
	} {
		if !slices.Equal(got, want) {
			t.Errorf("%s = %q, want %q", name, got, want)
		}
	}
}

func BenchmarkMapKeys(b *testing.B) {
	m := map[string]int{}
	for i, n := range shuffled(128) {
		m[strconv.Itoa(n)] = i
	}
	b.Run("order=plain/impl=generic", func(b *testing.B) {
		for range b.N {
			sink += len(keys(m))
		}
	})
	b.Run("order=plain/impl=hand", func(b *testing.B) {
		for range b.N {
			sink += len(stringKeys(m))
		}
	})
	b.Run("order=sorted/impl=generic", func(b *testing.B) {
		for range b.N {
			sink += len(sortedKeys(m))
		}
	})
	b.Run("order=sorted/impl=hand", func(b *testing.B) {
		for range b.N {
			sink += len(sortedStringKeys(m))
		}
	})
}
