// Package lib has generics that its importers meet only by inlining.
package lib

type Counter struct{ N int }

func (c *Counter) Inc() { c.N++ }

type Cell[T ~int] struct{ V T }

func (c *Cell[T]) Double() { c.V *= 2 }

//go:noinline
func call(f func()) { f() }

func bump(c *Counter)     { call(c.Inc) }
func double(c *Cell[int]) { call(c.Double) }

//go:noinline
func run[T ~int](p *T) int {
	counter := Counter{int(*p)}
	bump(&counter)
	cell := Cell[int]{counter.N}
	double(&cell)
	return cell.V
}

func Entry(p *int) int { return run(p) }
