// Methods that only generic code reaches, through conversions, assertions,
// method expressions and reflection. The linker must keep each of them.
package main

import (
	"os"
	"reflect"
)

// say avoids package fmt, so that nothing else keeps methods alive.
func say(s string) { os.Stdout.WriteString(s + "\n") }

type (
	a int
	b int
	c int
	d int
	e int
	f int
	g int
	h int
	i int
	j int
)

func (a) converted() string { return "converted" }
func (b) asserted() string  { return "asserted" }
func (c) switched() string  { return "switched" }
func (d) expr() string      { return "expr" }
func (e) value() string     { return "value" }
func (f) element() string   { return "element" }
func (*g) promoted() string { return "promoted" }
func (h) ByName() string    { return "by name" }
func (i) Later() string     { return "later" }
func (j) result() string    { return "result" }

type getter[T any] interface{ get() T }

type box[T any] struct{ v T }

func (b box[T]) get() T { return b.v }

func (box[T]) as[I any]() I { return any(new(T)).(I) }

var sink any

//go:noinline
func hide(x any) any { sink = x; return sink }

func convert[T interface{ converted() string }](x T) interface{ converted() string } { return x }

func assert[I, T any](x T) I { return hide(x).(I) }

func switched[I interface{ switched() string }, T any]() string {
	switch v := hide(*new(T)).(type) {
	case I:
		return v.switched()
	}
	return "lost"
}

func expr[T interface{ expr() string }]() func(T) string { return T.expr }

func value[T interface{ value() string }](x T) func() string { return x.value }

func element[T any]() any { return reflect.Zero(reflect.TypeFor[[]T]().Elem()).Interface() }

func wrap[T any]() any {
	type local struct{ box[T] }
	return local{}
}

func byName[T any]() string {
	return reflect.ValueOf(*new(T)).MethodByName("ByName").Call(nil)[0].String()
}

func later[T any]() (s string) {
	defer func() { s = reflect.New(reflect.TypeFor[T]()).MethodByName("Later").Call(nil)[0].String() }()
	return "lost"
}

func main() {
	say(hide(convert(a(0))).(interface{ converted() string }).converted())
	say(assert[interface{ asserted() string }](b(0)).asserted())
	say(switched[interface{ switched() string }, c]())
	say(expr[interface{ expr() string }]()(hide(d(0)).(interface{ expr() string })))
	say(value(hide(e(0)).(interface{ value() string }))())
	say(element[f]().(interface{ element() string }).element())
	say(box[struct{ g }]{}.as[interface{ promoted() string }]().promoted())
	say(byName[h]())
	say(later[i]())
	say(hide(hide(wrap[j]()).(getter[j]).get()).(interface{ result() string }).result())
}
