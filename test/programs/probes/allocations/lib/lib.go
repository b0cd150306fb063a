// Package lib has functions whose inlining costs an importer reads from export data.
package lib

var Total int

type Cell struct{ Value int }

// Mix costs a little less than the inlining budget when stenciled, and more when shaped.
func Mix[T ~int](x T) {
	Total += int(add(x, 1)) + int(add(x, 2)) + int(add(x, 3)) + int(add(x, 7))
	Total += int(add(x, 4)) + int(add(x, 5)) + int(add(x, 6)) + int(add(x, 8))
}

func add[T ~int](x, y T) T { return x + y }

// Scale is not generic, but only stenciling makes it inlinable.
func Scale(x int) {
	Total += add(x, 1) + add(x, 2) + add(x, 3) + add(x, 7)
	Total += add(x, 4) + add(x, 5) + add(x, 6) + add(x, 8)
}

type Counter[T any] struct{ Count int }

//go:noinline
func (c Counter[T]) Add(cell *Cell) { cell.Value += c.Count }

// Embedder's wrappers are compiled in this package.
type Embedder struct {
	Name string
	Counter[int]
}
