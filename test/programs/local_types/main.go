// Types and aliases declared inside generic functions, and type arguments
// spelled in more than one way. Identity must follow the type arguments, not
// their spelling or the package that instantiates.
package main

import (
	"fmt"
	"hash/maphash"
	"reflect"
	"runtime"
	"unique"
	"weak"

	"programs/local_types/lib"
)

func twins[T any]() (first, second any) {
	{
		type twin struct{}
		first = twin{}
	}
	func() {
		type twin struct{}
		second = twin{}
	}()
	return
}

func chain[T any](xs ...T) (out []T) {
	type node struct {
		lib.Box[T]
		next *node
	}
	var head *node
	for _, x := range xs {
		head = &node{lib.Box[T]{V: x}, head}
	}
	for ; head != nil; head = head.next {
		out = append(out, get[T](head), get[T](*head))
	}
	return out
}

func get[T any, G interface{ Get() T }](g G) T { return g.Get() }

func nested[T any]() any {
	type pair[U any] struct {
		T T
		U U
	}
	type alias = pair[[]T]
	return alias{}
}

func unnamed[T any]() any {
	type alias = struct{ V T }
	return alias{}
}

func keys[T comparable](x, y T) []any {
	type key struct {
		v T
		s string
	}
	a, b, c := key{x, "k"}, key{x, string([]byte{'k'})}, key{y, "k"}
	seed := maphash.MakeSeed()
	p := &a
	w := weak.Make(p)
	runtime.GC()
	return []any{
		len(lib.Set[key]{a: {}, b: {}, c: {}}),
		unique.Make(a) == unique.Make(b), unique.Make(a) == unique.Make(c),
		maphash.Comparable(seed, a) == maphash.Comparable(seed, b),
		w.Value() == p,
	}
}

type word string

func intern[S ~string](b []byte) unique.Handle[S] { return unique.Make(S(b)) }

func main() {
	fmt.Println(lib.Token[int]() == lib.IntToken(), lib.Token[uint]() == lib.IntToken())
	fmt.Println(lib.Boxed[int]() == lib.IntBoxed(), lib.Boxed[uint]() == lib.IntBoxed())
	fmt.Println(lib.Token[byte]() == lib.Token[uint8](), lib.Token[any]() == lib.Token[interface{}]())
	fmt.Println(lib.Token[func(a int)]() == lib.Token[func(b int)](), lib.Token[func(...int)]() == lib.Token[func([]int)]())
	fmt.Println(lib.Token[lib.Set[rune]]() == lib.Token[map[int32]struct{}](), lib.Token[*int]() == lib.Token[*uint]())
	fmt.Println(lib.Token[struct{ int }]() == lib.Token[struct{ int int }](), lib.Token[struct{ byte }]() == lib.Token[struct{ uint8 }]())
	fmt.Println(lib.Token[chan<- chan int]() == lib.Token[chan (<-chan int)](), lib.Token[error]() == lib.Token[interface{ Error() string }]())

	a, b := twins[int]()
	c, _ := twins[int]()
	d, _ := twins[string]()
	fmt.Println(a == b, a == c, a == d)
	fmt.Println(chain(1, 2), chain("a"))
	fmt.Printf("%+v %v\n", nested[int](), reflect.TypeOf(nested[int]()) == reflect.TypeOf(nested[uint]()))
	fmt.Println(unnamed[int]() == any(struct{ V int }{}))
	fmt.Println(keys(1, 2), keys("a", "b"), keys(new(int), new(int)), keys[any](1, 1))

	buf := []byte("abc")
	s, w := intern[string](buf), intern[word](buf)
	buf[0] = 'x'
	fmt.Println(s.Value(), w.Value(), s == unique.Make("abc"), w == unique.Make[word]("abc"))
}
