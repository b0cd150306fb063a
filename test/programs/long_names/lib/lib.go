// Package lib builds types with very long names, and generics to apply to them.
package lib

import "reflect"

type Pair[A, B any] struct {
	A A
	B B
}

type (
	X2[T any]  = Pair[T, T]
	X4[T any]  = X2[X2[T]]
	X16[T any] = X4[X4[T]]
	X64[T any] = X4[X16[T]]
)

type Box[T any] struct {
	N int
	V T
}

func (b Box[T]) Get() int   { return b.N }
func (b *Box[T]) Set(n int) { b.N = n }
func (b Box[T]) size() int  { return Size[T]() }

func (b Box[T]) With[U any]() [3]int { return [3]int{b.N, Size[T](), Size[U]()} }

type sizer interface{ size() int }

func SizeOf[S sizer](s S) [2]int { return [2]int{s.size(), sizer(s).size()} }

//go:noinline
func Size[T any]() int { return int(reflect.TypeFor[T]().Size()) }

func Counter[T any]() func() int {
	n := 0
	return func() int { n += Size[T](); return n }
}

func Shared() int { return Size[X64[int16]]() + Counter[X64[int64]]()() }
