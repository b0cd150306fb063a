// Package lib declares types inside generic functions.
package lib

type Box[T any] struct{ V T }

func (b Box[T]) Get() T { return b.V }

type Set[T comparable] = map[T]struct{}

func Token[T any]() any {
	type token struct{}
	return token{}
}

func IntToken() any { return Token[int]() }

func Boxed[T any]() any {
	type token struct{}
	return Box[token]{}
}

func IntBoxed() any { return Boxed[int]() }
