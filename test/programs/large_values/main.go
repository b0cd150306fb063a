// Values that are too large for the stack, with or without their type argument.
package main

import "fmt"

type padded[T any] struct {
	v T
	_ [200 << 10]byte
}

//go:noinline
func two[T any](v T) (padded[T], int) { return padded[T]{v: v}, 1 }

//go:noinline
func forwarded[T any](v T) (padded[T], int) { return two(v) }

func lastInLoops[T any](v T) (T, T) {
	var ranged, counted *padded[T]
	for _, x := range []padded[T]{{v: v}} {
		ranged = &x
	}
	for x := (padded[T]{v: v}); counted == nil; {
		counted = &x
	}
	return ranged.v, counted.v
}

//go:noinline
func made[T any]() int { return len(make([]T, 64)) }

//go:noinline
func deep[T comparable](n int) bool {
	if n < 0 {
		return *new(T) == *new(T)
	}
	return n == 0 || deep[T](n-1)
}

func main() {
	p, _ := forwarded(42)
	fmt.Println(p.v)
	fmt.Println(lastInLoops("kept"))
	fmt.Println(made[[9 << 20]byte](), made[int](), deep[[1 << 20]byte](2000), deep[string](-1))
}
