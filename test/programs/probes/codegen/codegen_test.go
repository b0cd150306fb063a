// Package codegen checks what only stenciling achieves, and what it must not lose.
package codegen

import (
	"regexp"
	"runtime"
	"runtime/debug"
	"testing"
	"unique"
	"unsafe"
)

type counter struct{ n int }

func (c *counter) Add(n int) { c.n += n }

//go:noinline
func addTo[T any, P interface {
	*T
	Add(int)
}](n int) T {
	var v T
	P(&v).Add(n)
	return v
}

func TestStencilKeepsReceiverOnStack(t *testing.T) {
	if allocs := testing.AllocsPerRun(10, func() { addTo[counter](1) }); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

type holder[T any] struct{ v T }

//go:noinline
func (h holder[T]) add[U any, P interface {
	*U
	Add(int)
}]() U {
	var u U
	P(&u).Add(1)
	return u
}

func TestStencilKeepsGenericMethodsOffHeap(t *testing.T) {
	if allocs := testing.AllocsPerRun(10, func() { holder[int]{v: 1}.add[counter]() }); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

var kept any

//go:noinline
func keepIfWide[T any](v T) {
	if unsafe.Sizeof(v)*2 > 64 {
		kept = &v
	}
}

func TestStencilPrunesEscapes(t *testing.T) {
	if allocs := testing.AllocsPerRun(10, func() { keepIfWide(1) }); allocs != 0 || kept != nil {
		t.Errorf("%v allocations", allocs)
	}
}

func TestUniqueMakeSparesTheString(t *testing.T) {
	text := []byte("a string that is too long for the conversion's buffer on the stack")
	handle := unique.Make(string(text))
	if allocs := testing.AllocsPerRun(10, func() { unique.Make(string(text)) }); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
	runtime.KeepAlive(handle)
}

//go:noinline
func stackWith[T any](a, b T) (string, T, T) { return string(debug.Stack()), a, b }

func TestTracebackShowsEveryArgument(t *testing.T) {
	stack, _, _ := stackWith(0x11, 0x22)
	if !regexp.MustCompile(`stackWith\[\.\.\.\]\(0x11\??, 0x22\??\)`).MatchString(stack) {
		t.Error(stack)
	}
}
