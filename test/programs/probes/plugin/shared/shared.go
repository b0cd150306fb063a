// Package shared has a generic that a host and its plugin both instantiate.
package shared

type Stack[T any] struct{ Items []T }

//go:noinline
func (s *Stack[T]) Push(v T) int {
	s.Items = append(s.Items, v)
	return len(s.Items)
}
