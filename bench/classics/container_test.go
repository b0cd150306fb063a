// One container, a slice kept in order by insertion, is written in each of the
// five ways that Go offers. Every version is filled with ints and read back.

package classics

import (
	"cmp"
	"reflect"
	"testing"
)

type sortedInts struct{ items []int }

func (s *sortedInts) add(v int) {
	s.items = append(s.items, v)
	i := len(s.items) - 1
	for ; i > 0 && v < s.items[i-1]; i-- {
		s.items[i] = s.items[i-1]
	}
	s.items[i] = v
}

func (s *sortedInts) at(i int) int { return s.items[i] }

//go:noinline
func containerHand(in []int) (sum int) {
	s := sortedInts{make([]int, 0, len(in))}
	for _, v := range in {
		s.add(v)
	}
	for i := range in {
		sum = sum*10 + s.at(i)
	}
	return sum
}

type sortedAnys struct {
	items []any
	less  func(a, b any) bool
}

func (s *sortedAnys) add(v any) {
	s.items = append(s.items, v)
	i := len(s.items) - 1
	for ; i > 0 && s.less(v, s.items[i-1]); i-- {
		s.items[i] = s.items[i-1]
	}
	s.items[i] = v
}

func (s *sortedAnys) at(i int) any { return s.items[i] }

//go:noinline
func containerAny(in []int) (sum int) {
	s := sortedAnys{make([]any, 0, len(in)), func(a, b any) bool { return a.(int) < b.(int) }}
	for _, v := range in {
		s.add(v)
	}
	for i := range in {
		sum = sum*10 + s.at(i).(int)
	}
	return sum
}

type item interface{ less(item) bool }

type intItem int

func (a intItem) less(b item) bool { return a < b.(intItem) }

type sortedItems struct{ items []item }

func (s *sortedItems) add(v item) {
	s.items = append(s.items, v)
	i := len(s.items) - 1
	for ; i > 0 && v.less(s.items[i-1]); i-- {
		s.items[i] = s.items[i-1]
	}
	s.items[i] = v
}

func (s *sortedItems) at(i int) item { return s.items[i] }

//go:noinline
func containerInterface(in []int) (sum int) {
	s := sortedItems{make([]item, 0, len(in))}
	for _, v := range in {
		s.add(intItem(v))
	}
	for i := range in {
		sum = sum*10 + int(s.at(i).(intItem))
	}
	return sum
}

type sortedValues struct{ items reflect.Value }

func lessValue(a, b reflect.Value) bool {
	switch {
	case a.CanInt():
		return a.Int() < b.Int()
	case a.CanUint():
		return a.Uint() < b.Uint()
	case a.CanFloat():
		return a.Float() < b.Float()
	}
	return a.String() < b.String()
}

func (s *sortedValues) add(x any) {
	v := reflect.ValueOf(x)
	s.items = reflect.Append(s.items, v)
	i := s.items.Len() - 1
	for ; i > 0 && lessValue(v, s.items.Index(i-1)); i-- {
		s.items.Index(i).Set(s.items.Index(i - 1))
	}
	s.items.Index(i).Set(v)
}

func (s *sortedValues) at(i int) any { return s.items.Index(i).Interface() }

//go:noinline
func containerReflect(in []int) (sum int) {
	s := sortedValues{reflect.ValueOf(make([]int, 0, len(in)))}
	for _, v := range in {
		s.add(v)
	}
	for i := range in {
		sum = sum*10 + s.at(i).(int)
	}
	return sum
}

type sorted[T cmp.Ordered] struct{ items []T }

func (s *sorted[T]) add(v T) {
	s.items = append(s.items, v)
	i := len(s.items) - 1
	for ; i > 0 && v < s.items[i-1]; i-- {
		s.items[i] = s.items[i-1]
	}
	s.items[i] = v
}

func (s *sorted[T]) at(i int) T { return s.items[i] }

//go:noinline
func containerGeneric(in []int) (sum int) {
	s := sorted[int]{make([]int, 0, len(in))}
	for _, v := range in {
		s.add(v)
	}
	for i := range in {
		sum = sum*10 + s.at(i)
	}
	return sum
}

var containers = []struct {
	impl string
	run  func([]int) int
}{
	{"hand", containerHand},
	{"any", containerAny},
	{"interface", containerInterface},
	{"reflect", containerReflect},
	{"generic", containerGeneric},
}

func TestContainer(t *testing.T) {
	for _, c := range containers {
		if got, want := c.run([]int{3, 1, 4, 1, 5, 9, 2}), 1123459; got != want {
			t.Errorf("%s: got %d, want %d", c.impl, got, want)
		}
	}
}

func BenchmarkContainer(b *testing.B) {
	in := shuffled(32)
	for _, c := range containers {
		b.Run("impl="+c.impl, func(b *testing.B) {
			for range b.N {
				sink += c.run(in)
			}
		})
	}
}
