// The go and defer statements on methods of type parameters and on generic
// functions and methods: what is evaluated at the statement, what at the call,
// and which calls may recover.
package main

import "fmt"

type reporter interface {
	report(out chan<- string, args ...int)
	catch(out *string)
	self() reporter
}

type (
	val struct{ n int }
	ptr struct{ n int }
)

func (v val) report(out chan<- string, args ...int)  { out <- fmt.Sprint("val", v.n, args) }
func (p *ptr) report(out chan<- string, args ...int) { out <- fmt.Sprint("ptr", p.n, args) }
func (val) catch(out *string)                        { *out = fmt.Sprint(recover()) }
func (*ptr) catch(out *string)                       { *out = fmt.Sprint(recover()) }
func (v val) self() reporter                         { return v }
func (p *ptr) self() reporter                        { return p }

func (v val) send[T any](out chan<- string, x T)  { out <- fmt.Sprint("val", v.n, " ", x) }
func (p *ptr) send[T any](out chan<- string, x T) { out <- fmt.Sprint("ptr", p.n, " ", x) }

type (
	inValue struct {
		_ int
		val
	}
	inPointer struct {
		_ int
		*ptr
	}
	inIface struct {
		_ int
		reporter
	}
)

func drain(out chan string) (all []string) {
	for len(out) > 0 {
		all = append(all, <-out)
	}
	return all
}

// deferAll defers calls on x, which it then replaces with y.
func deferAll[T reporter](out chan string, x, y T) {
	n := 1
	defer x.report(out, n)
	defer T.report(x, out, n, n)
	defer x.self().report(out)
	for range 2 {
		n++
		defer x.report(out, []int{n}...)
		x = y
	}
}

func spawn[T reporter](x, y T) string {
	out := make(chan string)
	n := 1
	go x.report(out, n)
	x, n = y, 2
	first := <-out
	go T.report(x, out, n)
	return first + " " + <-out
}

func direct[T reporter](x T) (s string) {
	defer x.catch(&s)
	panic("direct")
}

func byValue[T reporter](x T) (s string) {
	f := x.catch
	defer f(&s)
	panic("value")
}

func byExpr[T reporter](x T) (s string) {
	defer T.catch(x, &s)
	panic("expr")
}

// nested calls catch one frame too deep to recover.
func nested[T reporter](x T) (s string) {
	defer func() { s += fmt.Sprint(" then ", recover()) }()
	defer func() { x.catch(&s) }()
	panic("nested")
}

func inRange[T reporter](x T) (s string) {
	for range func(yield func() bool) { yield() } {
		defer x.catch(&s)
	}
	panic("range")
}

func check[T reporter](x, y T) {
	out := make(chan string, 8)
	deferAll(out, x, y)
	fmt.Println(drain(out), spawn(x, y))
	fmt.Println(direct(x), byValue(x), byExpr(x), inRange(x), nested(x))
}

func send[T any](out chan<- string, x T) { out <- fmt.Sprint("func ", x) }

func generics[T any](out chan string, x, y T) {
	v, p := inValue{val: val{1}}, inPointer{ptr: &ptr{1}}
	pv := &v
	defer send(out, x)
	defer v.send(out, x)
	defer pv.send(out, x)
	defer p.send(out, x)
	defer inValue.send(v, out, x)
	p.n = 2
	v.n, p.ptr, x = 3, &ptr{3}, y
	done := make(chan string)
	go v.send(done, x)
	v.n = 4
	out <- <-done
}

func builtins[M ~map[K]V, K comparable, V any](m M, k, other K, c chan V) {
	defer close(c)
	defer delete(m, k)
	k = other
	delete(m, k)
}

func main() {
	check(val{1}, val{2})
	check(&val{1}, &val{2})
	check(&ptr{1}, &ptr{2})
	check[reporter](val{1}, &ptr{2})
	check(inValue{val: val{1}}, inValue{val: val{2}})
	check(&inValue{val: val{1}}, &inValue{val: val{2}})
	check(inPointer{ptr: &ptr{1}}, inPointer{ptr: &ptr{2}})
	check(inIface{reporter: val{1}}, inIface{reporter: &ptr{2}})
	check(struct{ *inIface }{&inIface{reporter: val{1}}}, struct{ *inIface }{&inIface{reporter: val{2}}})

	out := make(chan string, 8)
	generics(out, "x", "y")
	fmt.Println(drain(out))

	m, c := map[int]bool{1: true, 2: true, 3: true}, make(chan bool)
	builtins(m, 1, 2, c)
	fmt.Println(m, <-c)
}
