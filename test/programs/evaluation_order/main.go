// Values of a type parameter are read, stored and blamed when and where stock does it.
package main

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"unsafe"
)

func try(f func()) {
	defer func() {
		var lines []int
		pcs := make([]uintptr, 20)
		for frames, more := runtime.CallersFrames(pcs[:runtime.Callers(2, pcs)]), true; more; {
			var frame runtime.Frame
			if frame, more = frames.Next(); strings.HasPrefix(frame.Function, "main.") {
				lines = append(lines, frame.Line)
			}
		}
		fmt.Println(recover(), lines)
	}()
	f()
}

func lateDefault[T any](p *T, spoil func() bool) (r T) {
	x := *p
	switch {
	default:
		r = x
	case spoil():
	}
	return r
}

// afterClose lets another goroutine write *p, and spins until it surely has.
func afterClose[T any](p *T, c chan bool) T {
	x := *p
	close(c)
	for i := 0; i < 20_000_000; i++ {
	}
	return x
}

func rangeTargets[K comparable](keys ...K) map[K]int {
	m, i := map[K]int{}, 0
	for i, m[keys[i]] = range []int{10, 20, 30} {
	}
	return m
}

func firstSend[T any](x, y T) T {
	c := make(chan T, 1)
	select {
	case c <- x:
	case <-func() chan T { x = y; return nil }():
	}
	return <-c
}

func as[T any](x any) T { return x.(T) }

func shift[T ~int](x, count T) T {
	return x << count
}

func panics[T any, I ~uint64, N ~int](s []T, x T, huge I, negative N) {
	ints := []int{1}
	try(func() { s[0], s[huge] = x, x })
	try(func() { ints[0], ints[huge] = 7, 8 })
	try(func() { s[huge] = func() T { fmt.Println("evaluated"); return x }() })
	fmt.Println(s, ints)
	try(func() { _ = unsafe.Slice(&x, negative) })
	try(func() { _ = unsafe.Slice((*T)(nil), -negative) })
	try(func() { x = as[T](nil) })
	try(func() { negative = shift(1, negative) })
}

func tail[T any, I ~int](a *[3]T, i I) ([]T, T, int) { return a[i:], a[i], [...]int{4, 5}[i] }

func main() {
	text := "old"
	fmt.Println(lateDefault(&text, func() bool { text = "new"; return false }))

	shared, c, done := "old", make(chan bool), make(chan bool)
	go func() { <-c; shared = "new"; close(done) }()
	fmt.Println(afterClose(&shared, c))
	<-done

	fmt.Println(rangeTargets("a", "b", "c"), firstSend("old", "new"))
	fmt.Println(tail(&[3]string{"a", "b", "c"}, 1))
	panics([]string{"a"}, "x", ^uint64(0), -1)
	rightSideFirst[int](1)
	rightSideFirst[int8](1)
	nameClosures(1)
	callsInTargets[int8](1)
	nameClosures("a")
}

// rightSideFirst assigns to targets that panic, which must wait for the calls
// and receives on the right, and give way to a panic in one.
func rightSideFirst[T ~int | ~int8](x T) {
	var (
		s     []T
		p     *T
		m     map[int]T
		calls int
		c     = make(chan T, 1)
	)
	call := func() T { calls++; return x }
	fail := func() T { panic("right") }
	for _, assign := range []func(){
		func() { s[0] = call() / x }, func() { *p = x + call() }, func() { m[0] = -call() },
		func() { s[0] = x * <-c }, func() { *p = <-c }, func() { m[0] = <-c },
		func() { s[0] = x + fail() }, func() { *p = fail() }, func() { m[0] = fail() },
	} {
		if len(c) == 0 {
			c <- x
		}
		func() {
			defer func() {
				_, isFault := recover().(runtime.Error)
				fmt.Println(calls, len(c), isFault)
			}()
			assign()
		}()
	}
}

// nameClosures prints the name and the line of closures that have values of T.
//
//go:noinline
func nameClosures[T comparable](x T) {
	first := func(y T) bool { return x == y }
	second := func(y T) bool { return x != y }
	withLocal := func() {
		local := x
		first(local)
	}
	for _, closure := range []any{first, second, withLocal} {
		pc := reflect.ValueOf(closure).Pointer()
		file, line := runtime.FuncForPC(pc).FileLine(pc)
		fmt.Println(runtime.FuncForPC(pc).Name(), file[strings.LastIndex(file, "/")+1:], line)
	}
}

// callsInTargets has assignments in which values of T appear only within calls.
//
//go:noinline
func callsInTargets[T ~int8 | ~int16](x T) {
	var calls []string
	index := func(name string, _ T) int { calls = append(calls, name); return 0 }
	value := func(name string) T { calls = append(calls, name); return x }
	m, s := map[int]int{}, []int{0}
	m[index("a", x)] = index("b", 0)
	s[index("c", x)] = index("d", x)
	s[index("e", x)], m[index("f", x)] = index("g", x), index("h", x)
	s[index("i", x)], x = index("j", x), value("k")
	m[index("l", x)] <<= value("m")
	s[index("n", x)] += index("o", x)
	fmt.Println(calls)
}
