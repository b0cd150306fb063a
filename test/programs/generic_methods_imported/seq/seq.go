// Package seq declares types with exported and unexported generic methods.
package seq

import "fmt"

type Seq[E any] struct{ Items []E }

func Of[E any](items ...E) Seq[E] { return Seq[E]{items} }

func (s Seq[E]) Map[R any](f func(E) R) Seq[R] {
	return Seq[R]{s.fold(nil, func(out []R, e E) []R { return append(out, f(e)) })}
}

func (s Seq[E]) fold[A any](acc A, f func(A, E) A) A {
	for _, e := range s.Items {
		acc = f(acc, e)
	}
	return acc
}

type Tagger struct{ Name string }

func (t Tagger) tag[T any](x T) string { return fmt.Sprintf("seq %s %T", t.Name, x) }

func (t Tagger) Tag[T any](x T) string { return t.tag(x) }

//go:noinline
func (t *Tagger) Rename[T ~string](s T) { t.Name = string(s) }

func (t Tagger) Value[T any]() func(T) string { return t.tag[T] }

func Expr[T any]() func(*Tagger, T) string { return (*Tagger).tag[T] }

func Fixed(t Tagger) func(int16) string { return t.tag[int16] }

type hidden struct{ n int }

func (h *hidden) Grow[T ~int](by T) T { h.n += int(by); return T(h.n) }

type Open struct{ hidden }

func Hidden() *hidden { return &hidden{10} }

// Unexported returns a type argument whose field belongs to this package.
func Unexported(t Tagger) string { return t.Same(struct{ x int }{}, struct{ x int }{}) }

func Sample() any { return struct{ x int }{} }

func (Tagger) Same[T any](_ T, v any) string {
	_, ok := v.(T)
	return fmt.Sprint(ok)
}
