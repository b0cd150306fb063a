// Generic methods within one package: calls, method values and method
// expressions, on plain, generic, embedded and aliased receivers.
package main

import (
	"fmt"
	"iter"
	"reflect"
	"strconv"
)

func name[T any]() string { return reflect.TypeFor[T]().String() }

type plain struct{ n int }

func (p plain) Show[T any](x T) string { return fmt.Sprint(p.n, ":", name[T](), ":", x) }

func (p *plain) Add[T ~int | ~int8](xs ...T) int {
	if p == nil {
		return -1
	}
	for _, x := range xs {
		p.n += int(x)
	}
	return p.n
}

func (plain) Pair[_, B any]() (b B, s string) { return b, name[B]() }

func (p plain) Even[T ~uint8](n T) bool { return n == 0 || p.Odd(n-1) }
func (p plain) Odd[T ~uint8](n T) bool  { return n != 0 && p.Even(n-1) }

// Local declares a type that differs for each instantiation.
func (plain) Local[T any]() any {
	type local struct{}
	return local{}
}

type list[E any] []E

func (l list[E]) Map[R any](f func(E) R) (out list[R]) {
	for _, e := range l {
		out = append(out, f(e))
	}
	return out
}

func (l *list[X]) Push[S ~[]X](s S) { *l = append(*l, s...) }

func (l list[E]) Zip[F any](m list[F]) iter.Seq2[E, F] {
	return func(yield func(E, F) bool) {
		for i := range min(len(l), len(m)) {
			if !yield(l[i], m[i]) {
				return
			}
		}
	}
}

func (list[_]) Local[T any]() any {
	type local struct{}
	return local{}
}

func (l list[E]) Strings() list[string] { return l.Map(func(e E) string { return fmt.Sprint(e) }) }

type two[A, B any] struct{}

func (two[A, B]) Names[C, D any]() string   { return name[func(A, B, C, D)]() }
func (two[A, B]) Rotated[C, D any]() string { return two[B, C]{}.Names[D, A]() }

type thunk func() int

func (t thunk) As[T int8 | float64]() T { return T(t()) }

type (
	plainAlias       = plain
	pointerAlias     = *plain
	listAlias[E any] = list[[]E]
	byValue          struct {
		_ string
		plain
	}
	byPointer struct {
		_ [3]int
		*plain
	}
	deep[E any] struct {
		*byValue
		list[E]
	}
	shadow struct{ plain }
)

func (p plainAlias) ViaAlias[T any]() string     { return fmt.Sprint(p.n, name[T]()) }
func (p pointerAlias) ViaPointer[T any]() string { return fmt.Sprint(p.n, name[T]()) }
func (s shadow) Show[T any](x T) string          { return "outer " + s.plain.Show(x) }

func inGeneric[T any](x T) []string {
	d := deep[T]{&byValue{plain: plain{7}}, list[T]{x}}
	value, expr := d.Show[T], deep[T].Show[[]T]
	mapped := (*deep[T]).Map[string](&d, func(T) string { return name[T]() })
	d.n++
	return []string{value(x), expr(d, []T{x}), mapped[0]}
}

type counter struct{ n int }

func (c *counter) Inc() { c.n++ }

func (plain) Make[T any, P interface {
	*T
	Inc()
}]() (t T) {
	P(&t).Inc()
	return t
}

func (plain) Catch[T any](out *string) { *out = fmt.Sprint(name[T](), " caught ", recover()) }

func caught() (s string) {
	defer plain{}.Catch[int](&s)
	panic("directly")
}

func caughtByValue() (s string) {
	f := byValue{}.Catch[bool]
	defer f(&s)
	panic("through a value")
}

func caughtByExpr() (s string) {
	f := (*byValue).Catch[uint]
	defer f(&byValue{}, &s)
	panic("through an expression")
}

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return
}

var (
	globalValue = plain{later}.Show[string]
	globalExpr  = plain.Show[bool]
	globalCall  = list[int]{later}.Map(strconv.Itoa)
	later       = len(name[int]())
)

func main() {
	p := plain{1}
	fmt.Println(p.Show(2), p.Show("s"), (&p).Show(1.5), p.Show[any](nil), p.Show(p))
	fmt.Println(p.Add(1, 2), p.Add[int8](), p.Add([]int8{4, 5}...), (*plain)(nil).Add(1))
	fmt.Println(p.Pair[int, [2]bool]())
	fmt.Println(p.Even(uint8(10)), p.Odd(uint8(10)), p.Make[counter]())
	fmt.Println(p.Local[int]() == p.Local[int](), p.Local[int]() == p.Local[uint](), p.Local[byte]() == p.Local[uint8]())
	fmt.Println(list[int]{}.Local[int]() == list[int]{}.Local[int](), list[int]{}.Local[int]() == list[uint]{}.Local[int]())

	show, add := p.Show[int], p.Add[int]
	var inferred func(string) string = p.Show
	p.n = 100
	fmt.Println(show(0), add(1, 2), add([]int{3}...), inferred("i"))
	fmt.Println(plain.Show[int](p, 1), (*plain).Show[int](&p, 2), (*plain).Add[int](&p, 1, 1), plain.Show(p, "inferred"))

	l := list[int]{1, 2}
	l.Push([]int{3})
	l.Push(l)
	fmt.Println(l.Map(strconv.Itoa).Map(func(s string) []byte { return []byte(s) }), l.Strings())
	for a, b := range l.Zip(list[string]{"a", "b", "c"}) {
		if a == 3 {
			break
		}
		fmt.Println(a, b)
	}
	fmt.Println(two[int, uint]{}.Names[bool, string](), two[int, uint]{}.Rotated[bool, string]())
	fmt.Println(thunk(func() int { return 300 }).As[int8](), thunk.As[float64](func() int { return 3 })/2)

	fmt.Println(p.ViaAlias[int](), p.ViaPointer[int](), pointerAlias.ViaPointer[uint](&p), plainAlias.Show(p, 0))
	fmt.Println(listAlias[int]{{1, 2}}.Map(func(s []int) int { return len(s) }))

	v, q := byValue{plain: plain{2}}, byPointer{plain: &plain{3}}
	fmt.Println(v.Show(0), v.Add(1), q.Show(0), q.Add(1), shadow{plain{4}}.Show(0))
	fmt.Println(byValue.Show[int](v, 0), (*byValue).Add[int](&v, 1), byPointer.Add[int](q, 1), (*byPointer).Show[int](&q, 0))
	fmt.Println(struct{ plain }{plain{5}}.Show(0), struct{ *plain }.Add[int](struct{ *plain }{&plain{5}}, 1))
	fmt.Println(inGeneric(1), inGeneric("s"))

	fmt.Println(p.Show(struct {
		A int `key:"[a]"`
	}{1}))
	fmt.Println(caught(), "/", caughtByValue(), "/", caughtByExpr())

	var null *plain
	fmt.Println(panics(func() { _ = null.Show[int] }), panics(func() { _ = null.Add[int] }), panics(func() { null.Show(0) }))
	fmt.Println(panics(func() { _ = byPointer{}.Show[int] }), panics(func() { _ = (*byValue)(nil).Add[int] }))
	fmt.Println(globalValue("g"), globalExpr(p, true), globalCall)

	// Generic methods are in no method set.
	_, ok := any(p).(interface{ Show(int) string })
	fmt.Println(ok, reflect.TypeOf(&p).NumMethod(), reflect.TypeOf(l).NumMethod())
}
