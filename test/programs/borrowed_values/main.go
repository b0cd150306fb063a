// A copy keeps its value, whatever then happens to the original.
package main

import "fmt"

func exchange[T any](p *T, x T) T {
	old := *p
	*p = x
	return old
}

func afterCall[T any](x T, f func()) T {
	f()
	return x
}

var calls int

func fromLoop[T any](get func() T) T {
	for {
		x := get()
		if calls++; calls%2 == 0 {
			continue
		}
		get()
		return x
	}
}

func pair[T any](a, b T) (T, T) { return b, a }

//go:noinline
func kept[T any](a, b T) (T, T) { return pair(a, b) }

func cases[T any](a, b T) {
	var out, last T
	s := []T{a, b}
	reset := func() bool { s[0], s[1] = a, b; return true }
	spoil := func() bool { s[0], s[1] = b, a; return true }
	show := func(name string) { fmt.Println(name, out, last, s); reset() }

	for i, v := range s {
		s[i] = last
		last = v
	}
	show("store before use")

	for _, v := range s[:1] {
		for range 2 {
			out = v
			s[0] = b
		}
	}
	show("store in a loop")

	first, again := s[0], true
	second := s[1]
retry:
	out = second
	if again {
		again = !spoil()
		goto retry
	}
	last = first
	show("goto")

	held := s[0]
	out = func(x T, _ bool) T { return x }(held, spoil())
	show("later argument")

	out = exchange(&s[0], s[1])
	last = exchange(&s[1], s[1])
	show("inlined store")

	out = afterCall(s[0], func() { spoil() })
	show("inlined call")

	out = fromLoop(func() T { return s[1] })
	show("inlined result")

	local := a
	func(x T) { local = b; out = x }(local)
	last = local
	show("inlined closure")

	out, last = func() (x, y T) {
		x, y = a, b
		return kept(x, y)
	}()
	show("results as arguments")
}

func main() {
	cases(1, 2)
	cases("a", "b")
	cases([3]int8{1}, [3]int8{2})
}
