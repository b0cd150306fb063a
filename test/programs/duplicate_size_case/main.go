// A case that becomes equal to a later constant one. The first must win.
package main

import (
	"fmt"
	"unsafe"
)

//go:noinline
func classify[T any](n uintptr) string {
	var x T
	switch n {
	case unsafe.Sizeof(x):
		return "size"
	case 0, 1, 2, 3, 5, 6, 7:
		return "small"
	case 4:
		return "four"
	case 8:
		return "eight"
	case unsafe.Alignof(x) + 8:
		return "align"
	case 9, 10, 11, 12, 13, 14, 15, 16:
		return "large"
	}
	return "other"
}

func main() {
	for _, n := range []uintptr{1, 2, 4, 8, 9, 10, 12, 16, 17} {
		fmt.Println(n, classify[int8](n), classify[int16](n), classify[int32](n), classify[int64](n), classify[string](n))
	}
}
