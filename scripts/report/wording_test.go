package report

import (
	"slices"
	"strings"
	"testing"

	"goexp/scripts/raw"
)

func TestHeadlineCoversAllocationCountAndBytes(t *testing.T) {
	for measurements, expected := range map[string]string{
		"64 B/op 2 allocs/op":   "shows no clear change in allocations.",
		"4096 B/op 2 allocs/op": "allocates more bytes in 1.",
		"4096 B/op 1 allocs/op": "allocates less often in 1, and allocates more bytes in 1.",
		"64 B/op 4 allocs/op":   "allocates more often in 1.",
		"32 B/op":               "allocates fewer bytes in 1.",
	} {
		r := analyzed(t, map[string]string{
			"old.txt": strings.Repeat("BenchmarkA 100 64 B/op 2 allocs/op\n", 6),
			"new.txt": strings.Repeat("BenchmarkA 100 "+measurements+"\n", 6),
		})
		if got := r.Summaries[0].Sentence(); got != expected {
			t.Errorf("%s: got %q, expected %q", measurements, got, expected)
		}
	}
}

func TestMarkdownNamesTheDirectionOfCustomUnits(t *testing.T) {
	read := written(t, map[string]string{
		"old.txt": strings.Repeat("BenchmarkA 100 10 qps 10 errors/op 10 p50\n", 10),
		"new.txt": strings.Repeat("BenchmarkA 100 20 qps 20 errors/op 30 p50\n", 10),
	})
	checkContains(t, read(raw.MarkdownFile), "(+100%, better)**", "(+100%, worse)**", "(+200%, direction unknown) |")
}

func TestGoTestFailuresAreNamed(t *testing.T) {
	const passed = "BenchmarkA 100 5 ns/op\n"
	for output, expected := range map[string][]string{
		"--- FAIL: BenchmarkX\n    x_test.go:9: secret\nFAIL\n":                      {"BenchmarkX failed under new"},
		"BenchmarkX   \t--- FAIL: BenchmarkX\nFAIL\nFAIL\tm/p\t0.1s\n":               {"BenchmarkX in m/p failed under new"},
		"pkg: m/p\n--- FAIL: BenchmarkX/sub\n--- FAIL: BenchmarkX\n":                 {"BenchmarkX/sub in m/p failed under new"},
		"pkg: m/p\nok  \tm/p\t1s\n--- FAIL: BenchmarkX\nFAIL\tm/q\t1s\n":             {"BenchmarkX in m/q failed under new"},
		"panic: secret\nFAIL\tm/p\t1s\nFAIL\tm/q [build failed]\n":                   {"m/p failed under new", "m/q failed under new"},
		`{"Action":"output","Package":"m/p","Output":"--- FAIL: BenchmarkX\n"}`:      {"BenchmarkX in m/p failed under new"},
		"    x_test.go:9: --- FAIL: BenchmarkX\n--- SKIP: BenchmarkY\nok  \tm\t1s\n": nil,
	} {
		var got []string
		for _, p := range analyzed(t, map[string]string{"old.txt": passed, "new.txt": passed + output}).Problems {
			got = append(got, p.Summary())
			if strings.Contains(p.Cause, "secret") {
				t.Errorf("the cause %q quotes a benchmark's output", p.Cause)
			}
		}
		if !slices.Equal(got, expected) {
			t.Errorf("%q: got %q, expected %q", output, got, expected)
		}
	}
}

func TestBinarySizeIsNotAMissingBenchmark(t *testing.T) {
	const common = "BenchmarkA 100 5 ns/op\n"
	r := analyzed(t, map[string]string{"old.txt": common + "BenchmarkB 100 5 ns/op\nBenchmarkBinarySize 1 9 file-bytes\n", "new.txt": common})
	checkContains(t, strings.Join(r.Warnings, "\n"), "new lacks 1 benchmark that old has, such as B.")
}
