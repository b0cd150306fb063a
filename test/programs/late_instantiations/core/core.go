// Package core declares generics that let their arguments escape in different ways.
package core

import (
	"iter"
	"unsafe"
)

var Kept []any

//go:noinline
func Read[T any](p *T) T { return *p }

//go:noinline
func Keep[T any](p *T) { Kept = append(Kept, p) }

//go:noinline
func Same[T any](p *T) *T { return p }

//go:noinline
func KeepTarget[T any](p **T) { Keep(*p) }

//go:noinline
func KeepIfWide[T any](p *T) {
	if unsafe.Sizeof(*p) > 4 {
		Keep(p)
	}
}

//go:noinline
func Getter[T any](p *T) func() T { return func() T { return *p } }

//go:noinline
func Ping[T any](p, q *T, n int) {
	if n == 0 {
		Keep(p)
		return
	}
	pong(q, p, n)
}

func pong[T any](p, q *T, n int) { Ping(p, q, n-1) }

type Visitor interface{ Visit(*int) }

//go:noinline
func Visit[V Visitor](v V, p *int) { v.Visit(p) }

//go:noinline
func VisitLater[V Visitor](v V, p *int) {
	visit := v.Visit
	defer visit(p)
}

func Each[T any](ps ...*T) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for _, p := range ps {
			if !yield(p) {
				return
			}
		}
	}
}

//go:noinline
func KeepEach[T any](p, q *T) {
	for r := range Each(p, q) {
		defer Keep(r)
	}
}

type Cell[T any] struct{ P *T }

//go:noinline
func (c *Cell[T]) Store(p *T) { c.P = p }

//go:noinline
func (c Cell[T]) KeepWith[U any](u *U) T { Keep(u); return *c.P }
