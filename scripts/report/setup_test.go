package report

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"goexp/scripts/raw"
)

// An allocator is a benchmark that allocates setup bytes once, and each bytes in every iteration.
type allocator struct {
	setup, each float64
	iterations  []int // it picks one for each sample
}

func (a allocator) samples(rng *rand.Rand) string {
	var text strings.Builder
	for range raw.Layouts {
		n := a.iterations[rng.IntN(len(a.iterations))]
		fmt.Fprintf(&text, "BenchmarkA %d %.0f B/op\n", n, a.each+a.setup/float64(n))
	}
	return text.String()
}

func bytesVerdict(t *testing.T, rng *rand.Rand, base, mode allocator) Verdict {
	r := analyzed(t, map[string]string{"baseline.txt": base.samples(rng), "baseline-again.txt": base.samples(rng), "mode.txt": mode.samples(rng)})
	return r.Rows[0].Changes[0].Verdict()
}

func TestSpeedAloneChangesNoAllocations(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	iterations := func() []int {
		counts := make([]int, 1+rng.IntN(3))
		for i := range counts {
			counts[i] = []int{10, 20, 50, 100}[rng.IntN(4)]
		}
		return counts
	}
	for range 200 {
		base := allocator{1e8 * rng.Float64(), 1e6 * float64(rng.IntN(4)), iterations()}
		mode := allocator{base.setup, base.each, iterations()}
		if got := bytesVerdict(t, rng, base, mode); got != Same {
			t.Errorf("%v against %v is %s", mode, base, got)
		}
	}
}

func TestAllocationsChangeDespiteOtherIterations(t *testing.T) {
	for _, test := range []struct {
		name       string
		base, mode allocator
		want       Verdict
	}{
		{"no setup shows", allocator{0, 300, []int{990, 1010}}, allocator{0, 290, []int{3000}}, Better},
		{"beyond the setup", allocator{1000, 1000, []int{10, 20}}, allocator{1000, 1200, []int{10}}, Worse},
		{"beyond any setup", allocator{0, 300, []int{100}}, allocator{0, 100, []int{200}}, Better},
		{"against the setup", allocator{0, 300, []int{100}}, allocator{0, 310, []int{200}}, Worse},
		{"equal iterations", allocator{1e6, 300, []int{100}}, allocator{1e6, 200, []int{100}}, Better},
	} {
		if got := bytesVerdict(t, rand.New(rand.NewPCG(11, 12)), test.base, test.mode); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}
