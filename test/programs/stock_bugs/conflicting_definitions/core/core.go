// Package core holds copies of its generics whose escape analysis is coarser
// than an importer's: most are in a recursive cycle, and Boxed depends on inlining.
package core

import (
	"unsafe"

	"programs/stock_bugs/conflicting_definitions/box"
)

type Box = box.Box

//go:noinline
func Pass(b *Box, depth int) *Box {
	if depth > 0 {
		x := depth
		Through(&x, depth-1)
		Held(&x, depth-1)
		(&Cell[int]{}).Through(depth - 1)
		Sink = (&Cell[int]{}).Small
		Value[int]{&x}.Small()
		(*Value[int]).Small(&Value[int]{&x})
	}
	return b
}

var Sink func() bool

//go:noinline
func grow(depth int) int {
	var pad [64]int
	if depth == 0 {
		return 0
	}
	pad[depth%len(pad)] = depth
	return grow(depth-1) + pad[1]
}

// Through reports whether p is intact after it has been in a Box while the stack moved.
//
//go:noinline
func Through[T any](p *T, depth int) bool {
	b := Pass(&Box{P: unsafe.Pointer(p)}, depth)
	grow(500)
	return b.P == unsafe.Pointer(p)
}

//go:noinline
func Held[T any](p *T, depth int) bool {
	b := Pass(&Box{P: unsafe.Pointer(p)}, depth)
	grow(500)
	return b.P == unsafe.Pointer(p)
}

//go:noinline
func Boxed[T any](p *T) bool {
	b := box.Same(box.Same(box.Same(box.New(unsafe.Pointer(p))))) // so the copy without inlining is the larger
	grow(500)
	return b.P == unsafe.Pointer(p)
}

var _ = Boxed(new(int))

// Inlined reveals Held[int] to its callers.
func Inlined(p *int) bool { return Held(p, 0) }

type Cell[T any] struct{ V T }

//go:noinline
func (c *Cell[T]) Through(depth int) bool {
	b := Pass(&Box{P: unsafe.Pointer(c)}, depth)
	grow(500)
	return b.P == unsafe.Pointer(c)
}

// Small is inlined into its wrappers.
func (c *Cell[T]) Small() bool { return Through(&c.V, 0) }

type Value[T any] struct{ P *T }

func (v Value[T]) Small() bool { return Through(v.P, 0) }

// Store and StoreAny put p in a heap object, wherever they are compiled.
//
//go:noinline
func (*Cell[T]) Store(p *T) bool { return isIntactOnHeap(unsafe.Pointer(p)) }

//go:noinline
func (Value[T]) StoreAny[U any](p *U) bool { return isIntactOnHeap(unsafe.Pointer(p)) }

var stored *Box

func isIntactOnHeap(p unsafe.Pointer) bool {
	stored = &Box{P: p}
	grow(500)
	return stored.P == p
}

// A Checker's itab and method table must agree on a definition of Check.
type Checker interface{ Check(*int) bool }

//go:noinline
func (*Cell[T]) Check(p *T) bool {
	b := box.Same(box.New(unsafe.Pointer(p)))
	grow(500)
	return b.P == unsafe.Pointer(p)
}

var Shared = &Cell[int]{}

//go:noinline
func GetShared() Checker { return Shared }
