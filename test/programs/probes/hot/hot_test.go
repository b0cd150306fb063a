package hot

import (
	"sync"
	"testing"
)

func TestSpin(t *testing.T) {
	if Spin(2) != Mix(Mix[uint64](1)) {
		t.Error("Spin differs from Mix")
	}
}

func BenchmarkSpin(b *testing.B) { Spin(b.N) }

//go:noinline
func set[T any](p *T, v T) { *p = v }

// TestRace has a data race inside an instantiation, for the detector to find.
func TestRace(t *testing.T) {
	var shared int
	var writers sync.WaitGroup
	for i := range 2 {
		writers.Go(func() { set(&shared, i+1) })
	}
	if writers.Wait(); shared == 0 {
		t.Error("nothing was written")
	}
}
