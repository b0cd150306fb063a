// Generics over C's types, on both sides of a call into C, and a call back into Go.
package main

// static long twice(long x) { return 2*x; }
// typedef struct { char tag; double weight; } item;
import "C"

import (
	"fmt"
	"runtime/cgo"
	"slices"
)

func apply[T, U any](values []T, f func(T) U) (out []U) {
	for _, v := range values {
		out = append(out, f(v))
	}
	return out
}

func twice[T ~int32 | ~int64](x T) T { return T(C.twice(C.long(x))) }

func main() {
	items := []C.item{{'b', 2}, {'a', 1}}
	slices.SortFunc(items, func(a, b C.item) int { return int(a.tag - b.tag) })
	handle := cgo.NewHandle(apply(items, func(i C.item) C.double { return i.weight }))
	fmt.Println(apply([]C.int{1, 2}, twice), twice[int64](21), handle.Value())
	fmt.Println(callBack())
}
