// Instantiations whose names run to thousands of bytes and differ only near
// the end. Each must keep its own identity, as a function, a method, a closure
// and a type.
package main

import (
	"fmt"
	"reflect"
	"strings"

	"programs/long_names/lib"
)

type long[T any] = lib.Pair[lib.X64[int8], T]

type (
	opens = struct {
		F int8 `k:"[[\""`
	}
	closes = struct {
		F int16 `k:"]]\\"`
	}
)

type accessor interface {
	Get() int
	Set(int)
}

type embeds[T any] struct {
	pad int
	lib.Box[T]
}

func local[T any]() any {
	type inner struct{ lib.Box[T] }
	return &inner{}
}

func use[T any]() {
	b := lib.Box[T]{N: 1}
	get, set := b.Get, b.Set
	set(2)
	fmt.Println(get(), lib.Box[T].Get(b), (*lib.Box[T]).Get(&b), lib.SizeOf(b), lib.SizeOf(&b))

	for _, a := range []accessor{&b, &embeds[T]{pad: 1}, &struct{ *lib.Box[T] }{&b}, local[T]().(accessor)} {
		a.Set(a.Get() + 1)
		fmt.Print(reflect.ValueOf(a).MethodByName("Get").Call(nil)[0], " ")
	}
	next := lib.Counter[T]()
	fmt.Println(next(), next(), lib.SizeOf(embeds[T]{}), lib.SizeOf(struct{ lib.Box[T] }{}))
}

func methods[T, U any]() {
	b := lib.Box[T]{N: 1}
	with := b.With[U]
	fmt.Println(with(), b.With[T](), embeds[U].With[T](embeds[U]{}), lib.Box[bool]{}.With[U]())
}

func main() {
	use[long[int8]]()
	use[long[[2]int8]]()
	use[long[opens]]()
	use[lib.Pair[closes, long[closes]]]()
	methods[long[int8], long[[3]int8]]()
	methods[int8, long[[3]int8]]()

	fmt.Println(lib.Shared(), lib.Size[lib.X64[int16]]())
	fmt.Println(reflect.TypeOf(local[long[int8]]()) == reflect.TypeOf(local[long[uint8]]()))
	fmt.Println(strings.Count(reflect.TypeFor[lib.Box[long[int8]]]().String(), "int8"))

	// Two local types with one name.
	{
		type twin [1]byte
		fmt.Println(lib.Size[long[twin]](), lib.Box[long[twin]]{}.With[long[twin]]())
	}
	{
		type twin [2]byte
		fmt.Println(lib.Size[long[twin]](), lib.Box[long[twin]]{}.With[long[twin]]())
	}
}
