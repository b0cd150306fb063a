// Branches that the type arguments rule out, and that declare things: scopes
// with variables, closures, and the first use of a type's equality function.
package main

import (
	"fmt"
	"unsafe"
)

type wide struct {
	A, B string
	C    any
	D    [3]string
	E    float64
}

//go:noinline
func scopes[T any](x T) (n int) {
	{
		if unsafe.Sizeof(x) == 3 {
			for i := range 3 {
				y := i * 2
				n += func() int { z := y; return z }()
			}
		} else {
			n++
		}
	}
	switch unsafe.Sizeof(x) {
	case 1:
		if y := n; y > 0 {
			n += 10
		}
	case 8:
		for i := range 2 {
			n += 100 * i
		}
	default:
		n += 1000
	}
	return n
}

//go:noinline
func typeSwitchScopes[T any](s fmt.Stringer) (n int) {
	switch s.(type) {
	case T:
		for i := range 3 {
			n += i
		}
	case name:
		n = -1
	}
	return n
}

type name string

func (n name) String() string { return string(n) }

//go:noinline
func equal[T any](x T, a, b wide) bool {
	if unsafe.Sizeof(x) == 3 {
		return any([2]wide{a, b}) == any([2]wide{b, a}) && len(map[wide]T{a: x}) == 1
	}
	return false
}

//go:noinline
func later[T any](a, b wide) (bool, int) {
	return any([2]wide{a, b}) == any([2]wide{b, a}), len(map[wide]T{a: *new(T), b: *new(T)})
}

func main() {
	fmt.Println(scopes(int8(0)), scopes([3]byte{}), scopes(0), scopes(""))
	fmt.Println(typeSwitchScopes[int](name("")), typeSwitchScopes[name](name("")))
	fmt.Println(later[int](wide{}, wide{}))
	fmt.Println(equal(0, wide{}, wide{}))
	fmt.Println(later[int8](wide{A: "x"}, wide{}))
}
