package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"goexp/scripts/raw"
)

func TestStudyIsCurrent(t *testing.T) {
	const root = "../.."
	files, err := render(root)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join(root, name)); !bytes.Equal(got, want) {
			t.Errorf("%s is stale; run make study", name)
		}
	}
	charts, _ := filepath.Glob(root + "/docs/charts/*")
	for _, chart := range charts {
		if name := strings.TrimPrefix(chart, root+"/"); files[name] == nil {
			t.Errorf("no page draws %s; remove it", name)
		}
	}
}

// drifting returns a run on a machine that slows down tenfold. Its mode takes half
// the time on A, and on B twice to 2.9 times.
func drifting(t *testing.T) Run {
	var baseline, fast bytes.Buffer
	for round := range 10 {
		pace := 100 * (1 + round)
		fmt.Fprintf(&baseline, "BenchmarkA 1 %d ns/op 0 allocs/op\nBenchmarkB 1 %[1]d ns/op\n", pace)
		fmt.Fprintf(&fast, "BenchmarkA 1 %d ns/op 2 allocs/op\nBenchmarkB 1 %d ns/op\n", pace/2, pace*(20+round)/10)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"run/baseline.txt": {Data: baseline.Bytes()}, "run/fast.txt": {Data: fast.Bytes()}}); err != nil {
		t.Fatal(err)
	}
	runs, err := readRuns(dir)
	if err != nil {
		t.Fatal(err)
	}
	return runs["run"]
}

func TestRatiosAreTakenWithinRounds(t *testing.T) {
	run := drifting(t)
	for pattern, want := range map[string]string{
		"A$": "0.50× −50.0%",
		"B$": "2.45× (2.10–2.80) +145.0% (+110.0 to +180.0)",
		"":   "1.11× (1.02–1.18) +10.7% (+2.5 to +18.3)",
	} {
		s, err := run.Select(raw.Time, pattern)
		if err != nil {
			t.Fatal(err)
		}
		if e, err := s.Ratio("fast"); err != nil || e.String()+" "+e.Percent() != want {
			t.Errorf("%q: got %v %s, %v; want %s", pattern, e, e.Percent(), err, want)
		}
	}
}

func TestTablesHaveBaselinesValueAndTheModesRatio(t *testing.T) {
	times, _ := drifting(t).Select(raw.Time, "")
	got, err := cell(factorCell).table("time", []string{raw.Baseline, "fast"}, times.Each(), times.As("both"))
	want := `| time | baseline | fast |
| --- | ---: | ---: |
| A | 550.0ns | 0.50× |
| B | 550.0ns | 2.45× (2.10–2.80) |
| both | 550.0ns | 1.11× (1.02–1.18) |`
	if got != want || err != nil {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}

func TestFewSamplesGiveTheirRange(t *testing.T) {
	if got, want := estimate([]float64{3, 1, 2}), (Estimate{2, 1, 3}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTicksSayTheirValues(t *testing.T) {
	for hi, want := range map[float64]string{1.164: "1× 1.05× 1.1× 1.15×", 12: "1× 2× 5× 10×"} {
		var labels []string
		for _, tick := range factorTicks(1, hi) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("up to %v: got %s, want %s", hi, got, want)
		}
	}
}

func TestMissingFiguresAreErrors(t *testing.T) {
	run := drifting(t)
	if _, err := run.Select(raw.Time, "C$"); err == nil {
		t.Error("an empty selection was accepted")
	}
	times, _ := run.Select(raw.Time, "")
	if e, err := times.Ratio("absent"); err == nil {
		t.Errorf("a mode with no samples has the ratio %v", e)
	}
	allocs, _ := run.Select(raw.Allocs, "")
	if e, err := allocs.Ratio("fast"); err == nil {
		t.Errorf("the ratio to zero is %v", e)
	}
}
