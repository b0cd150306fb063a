// A panic names an index or a bound as its type parameter has it, signed or not.
package main

import "fmt"

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func bounds[E any, S string | []byte, I int64 | uint64](elems []E, text S, huge I) {
	var array [3]E
	ints, plain := []int{1, 2}, "abc"
	try(func() { _ = elems[huge] })
	try(func() { _ = array[huge] })
	try(func() { _ = ints[huge] })
	try(func() { _ = plain[huge] })
	try(func() { _ = text[huge] })
	try(func() { _ = elems[huge:] })
	try(func() { _ = elems[huge:huge] })
	try(func() { _ = elems[:1:huge] })
	try(func() { _ = array[:huge] })
	try(func() { _ = ints[huge:1:2] })
	try(func() { _ = plain[1:huge] })
	try(func() { _ = text[huge:] })
	try(func() { _ = text[:huge] })
}

func main() {
	bounds([]string{"a", "b"}, "text", ^uint64(0))
	bounds([]int8{1, 2}, []byte{1, 2}, int64(-1))
}
