// A result returned by value stays in a register or on the stack. One returned
// by pointer outlives its frame, and moves to the heap.

package classics

import "testing"

//go:noinline
func square(x int) int {
	return x * x
}

//go:noinline
func squarePointer(x int) *int {
	y := x * x
	return &y
}

func TestSquare(t *testing.T) {
	if v, p, want := square(12), *squarePointer(12), 144; v != want || p != want {
		t.Errorf("value %d, pointer %d, want %d", v, p, want)
	}
}

func BenchmarkSquare(b *testing.B) {
	b.Run("return=value", func(b *testing.B) {
		for i := range b.N {
			sink += square(i)
		}
	})
	b.Run("return=pointer", func(b *testing.B) {
		for i := range b.N {
			sink += *squarePointer(i)
		}
	})
}
