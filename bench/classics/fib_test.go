// Naive Fibonacci is little but calls, so it shows what it costs to pass an
// argument and a result.

package classics

import "testing"

//go:noinline
func fib(n int) int {
	if n < 2 {
		return n
	}
	return fib(n-1) + fib(n-2)
}

func TestFib(t *testing.T) {
	if got, want := fib(20), 6765; got != want {
		t.Errorf("fib(20) = %d, want %d", got, want)
	}
}

func BenchmarkFib20(b *testing.B) {
	for range b.N {
		sink += fib(20)
	}
}
