// Type-switch clauses that list several types, of which substitution leaves
// one or none. The clause's variable keeps the type of the operand.
package main

import (
	"fmt"
	"reflect"
)

type shape interface{ sides() int }

type (
	tri    struct{ a, b, c int }
	quad   int8
	ring   struct{ R float64 }
	framed interface {
		shape
		frame()
	}
	clash interface{ sides() string }
)

func (tri) sides() int   { return 3 }
func (quad) sides() int  { return 4 }
func (quad) frame()      {}
func (*ring) sides() int { return 0 }

func static[T any](T) string { return reflect.TypeFor[T]().String() }

func pair[A, B any](x any) string {
	switch v := x.(type) {
	case A, B:
		return fmt.Sprint("pair ", static(v), " ", v)
	case int, string:
		return fmt.Sprint("basic ", static(v), " ", v)
	default:
		return "other"
	}
}

func shapes[A, B any](s shape) string {
	switch v := s.(type) {
	case A, tri:
		count := func() int { return v.sides() }
		before := count()
		v = quad(0)
		return fmt.Sprint("first ", before, count())
	case B, nil:
		return fmt.Sprint("second ", v == nil)
	case quad, *ring:
		p := &v
		return fmt.Sprint("third ", static(p), (*p).sides())
	}
	return "none"
}

func single[T any](s shape) string {
	switch v := s.(type) {
	default:
		return "default " + static(v)
	case T:
		return "matched " + static(v)
	}
}

func emptied[A, B any](next func() shape) (s string) {
	switch v := next().(type) {
	case A:
		s = static(v)
	case B:
		s = static(v)
	}
	return s + "."
}

// known switches on an operand whose dynamic type the compiler can see.
func known[T, A any](x T) any {
	switch v := any(x).(type) {
	case A, T:
		return v
	}
	return "none"
}

func knownShape[T shape, A any](x T) int {
	switch v := shape(x).(type) {
	case A, quad:
		return v.sides()
	case T:
		return -v.sides()
	}
	return 100
}

// wide has enough cases for a jump table.
func wide[A, B, C any](x any) int {
	switch x.(type) {
	case A, int8:
		return 1
	case int16, B:
		return 2
	case int32, C:
		return 3
	case int64, int:
		return 4
	case uint8, uint16, []A:
		return 5
	case []B, []int8:
		return 6
	}
	return 0
}

func loop[T any](xs ...any) (n int) {
scan:
	for _, x := range xs {
		switch x.(type) {
		case T, bool:
			continue scan
		case int, *T:
			break scan
		case string:
			break
		}
		n++
	}
	return n
}

func main() {
	for _, x := range []any{1, "s", quad(2), nil} {
		fmt.Println(pair[int, int](x), "/", pair[quad, string](x), "/", pair[shape, shape](x), "/", pair[any, any](x))
	}
	for _, s := range []shape{tri{}, quad(1), &ring{}, nil} {
		fmt.Println(shapes[tri, quad](s), "/", shapes[int, ring](s), "/", shapes[framed, clash](s), "/", shapes[shape, shape](s))
		fmt.Println(single[ring](s), "/", single[*ring](s), "/", single[any](s), "/", single[shape](s), "/", single[clash](s))
	}
	calls := 0
	next := func() shape { calls++; return tri{} }
	fmt.Println(emptied[int, ring](next), emptied[int, tri](next), emptied[tri, tri](next))
	fmt.Println(calls)
	fmt.Println(known[int, int](1), known[tri, tri](tri{1, 2, 3}), known[any, any](nil), known[shape, shape](quad(5)))
	fmt.Println(knownShape[quad, quad](0), knownShape[tri, int](tri{}), knownShape[tri, tri](tri{}), knownShape[shape, int](tri{}))
	for _, x := range []any{int8(0), int16(0), int32(0), int64(0), 0, []int8{}, "", nil} {
		fmt.Print(wide[int8, int16, int32](x), wide[int, int8, int64](x), wide[string, any, any](x), "; ")
	}
	fmt.Println()
	fmt.Println(loop[int](1, "a", true, 2.0), loop[bool](true, "a", 1, "b"), loop[string]("a", 2.0, new(string), 2.0))
}
