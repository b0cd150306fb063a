// Package shared has generics whose escape summaries depend on inlining.
package shared

type Cell struct{ P *int }

func wrap(p *int) *Cell { return &Cell{p} }

//go:noinline
func growStack(depth int) int {
	var padding [256]int
	if depth == 0 {
		return 0
	}
	return growStack(depth-1) + padding[depth]
}

// Store sets *p to 42 after the stack has moved. Unless wrap is inlined, p escapes.
//
//go:noinline
func Store[T any](p *int) {
	cell := wrap(p)
	growStack(100)
	*cell.P = 42
}

// StoreInClosure is like Store, through a closure without captures.
//
//go:noinline
func StoreInClosure[T any](p *int) {
	store := func(q *int) {
		defer func() {}() // prevents inlining
		cell := wrap(q)
		growStack(100)
		*cell.P = 42
	}
	store(p)
}

type Storer[T any] struct{ P *int }

//go:noinline
func (s Storer[T]) Store() { Store[T](s.P) }

// Forward is inlined into its wrappers.
func (s Storer[T]) Forward() { Store[T](s.P) }

// Runner's itab for Storer[int] must be one symbol, whichever variants a package has.
type Runner interface{ Store() }

// RunOnNewStack returns the result of f, on a stack that has not yet grown.
func RunOnNewStack(f func() int) int {
	result := make(chan int)
	go func() { result <- f() }()
	return <-result
}

//go:noinline
func call(f func()) { f() }

// StoreEachWay is generic so that its callers compile it, with their own flags.
func StoreEachWay[Caller any]() []int {
	return []int{
		RunOnNewStack(func() (x int) { Store[int](&x); return }),
		RunOnNewStack(func() (x int) { f := Store[int]; f(&x); return }),
		RunOnNewStack(func() (x int) { StoreInClosure[int](&x); return }),
		RunOnNewStack(func() (x int) { call(Storer[int]{&x}.Forward); return }),
		RunOnNewStack(func() (x int) { (*Storer[int]).Forward(&Storer[int]{&x}); return }),
	}
}
