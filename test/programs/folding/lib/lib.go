// Package lib has generics whose instantiations are equivalent, or only nearly so.
package lib

import "runtime"

//go:noinline
func Even[T any](s []*T) bool { return len(s) == 0 || Odd(s[1:]) }

//go:noinline
func Odd[T any](s []*T) bool { return len(s) > 0 && Even(s[1:]) }

// Ping and Pong differ between type arguments only in what they call last.
//
//go:noinline
func Ping[T interface{ Name() string }](x T, n int) string {
	if n == 0 {
		return name(x)
	}
	return Pong(x, n-1)
}

//go:noinline
func Pong[T interface{ Name() string }](x T, n int) string { return Ping(x, n) }

//go:noinline
func name[T interface{ Name() string }](x T) string { return x.Name() }

// Keep has the same instructions for a pointer as for an integer, but not the same stack maps.
//
//go:noinline
func Keep[T any](x T, during func()) T {
	during()
	return x
}

//go:noinline
func Pick[T any](n int, s []*T) *T {
	switch n { // enough cases for a jump table
	case 0:
		s = s[1:]
	case 1:
		s = s[:1]
	case 2:
		n++
	case 3:
		n += 2
	case 4:
		s = s[n-4:]
	case 5:
		s[0], s[1] = s[1], s[0]
	case 6:
		n = 0
	case 7:
		n = 1
	}
	return s[n%len(s)]
}

func line() int {
	_, _, n, _ := runtime.Caller(1)
	return n
}

func inlined[T any]() int { return line() }

//go:noinline
func Lines[T any]() (int, int) { return line(), inlined[T]() }
