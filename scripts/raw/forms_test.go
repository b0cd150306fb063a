package raw

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// goTestOutput has two packages, and a benchmark that logs between its name and its measurements.
const goTestOutput = "goos: linux\ngoarch: amd64\npkg: p\ncpu: Example CPU\n" +
	"BenchmarkA-2   \t     100\t         2 B/op\n" +
	"BenchmarkA-2   \tstore opened\n     100\t         3 B/op\nPASS\nok  \tp\t0.1s\n" +
	"goos: linux\ngoarch: amd64\npkg: q\ncpu: Example CPU\n" +
	"BenchmarkA-2   \t     100\t         5 B/op\nPASS\n"

var goTestSamples = map[Series][]float64{{"", "p", "A-2", AllocBytes}: {2, 3}, {"", "q", "A-2", AllocBytes}: {5}}

// checkSamples checks that text reads as expected with no unusable line, and that Cleaned has the same samples.
func checkSamples(t *testing.T, text string, expected map[Series][]float64) {
	t.Helper()
	for range 2 {
		got, err := readText(t, text)
		check(t, err)
		if !reflect.DeepEqual(got.Samples, expected) || got.Unusable != nil {
			t.Fatalf("got %v and unusable lines %q, expected %v, from:\n%s", got.Samples, got.Unusable, expected, text)
		}
		text = string(got.Cleaned)
	}
}

func encodeEvent(t *testing.T, pkg, output string) string {
	data, err := json.Marshal(struct{ Time, Action, Package, Output string }{"2027-01-07T10:40:45Z", "output", pkg, output})
	check(t, err)
	return string(data) + "\n"
}

// encodeEvents returns goTestOutput as go test -json events of at most size bytes, with the packages interleaved.
func encodeEvents(t *testing.T, size int) (events string) {
	boundary := strings.LastIndex(goTestOutput, "goos")
	outputs := []string{goTestOutput[:boundary], goTestOutput[boundary:]}
	for offset := 0; offset < boundary; offset += size {
		for i, output := range outputs {
			if offset < len(output) {
				events += encodeEvent(t, []string{"p", "q"}[i], output[offset:min(offset+size, len(output))])
			}
		}
	}
	return events
}

func TestTestEvents(t *testing.T) {
	for _, size := range []int{1, 7, 1000} {
		checkSamples(t, "go: downloading example.com/m v1.0.0\n"+encodeEvents(t, size), goTestSamples)
	}

	got, err := readText(t, encodeEvent(t, "p", "PASS\nBenchmarkA 1 1 ns/op\n")+encodeEvent(t, "p", "BenchmarkA 1 x ns/op\n")+`{"Action":"output","Outp`)
	check(t, err)
	if text := strings.Join(got.Unusable, "\n"); len(got.Samples) != 1 || !strings.Contains(text, "m.txt:2: parsing") || !strings.Contains(text, "m.txt:3: invalid go test -json event") {
		t.Errorf("got %v and unusable lines %q", got.Samples, got.Unusable)
	}
}

func TestLogPrefixes(t *testing.T) {
	for name, format := range map[string]string{
		"GitHub Actions": "2027-01-07T10:41:20.%dZ ",
		"gh run view":    "bench (ubuntu-latest)\tRun go test -bench .\t2027-01-07T10:41:20.%dZ ",
		"GitLab":         "2027-01-07T10:41:20.%dZ 01O ",
		"Jenkins":        "[2027-01-07T10:41:20.%dZ] ",
		"TeamCity":       "[10:41:%02d] :\t [Step 1/2] ",
		"Buildkite":      "\x1b_bk;t=17000%d\a",
		"BuildKit":       "#12 %d.456 ",
		"Compose":        "\x1b[36mbench-1  |\x1b[%dm ",
		"journald":       "Jan 07 10:41:%02d host go[123]: ",
		"package log":    "2027/01/07 10:41:%02d ",
		"elapsed time":   "[%4d.5] ",
		"Unix time":      "17000%d ",
	} {
		t.Run(name, func(t *testing.T) {
			addPrefix := func(text string) (prefixed string) {
				for i, line := range strings.Split(text, "\n") {
					prefixed += fmt.Sprintf(format, i) + line + "\r\n"
				}
				return prefixed
			}
			checkSamples(t, addPrefix("go test -bench BenchmarkA ./...\n"+goTestOutput), goTestSamples)
			checkSamples(t, addPrefix(encodeEvents(t, 20)), goTestSamples)
			checkSamples(t, addPrefix("BenchmarkA 1 2 B/op\nBenchmarkA 1 3 B/op"), map[Series][]float64{{Benchmark: "A", Unit: AllocBytes}: {2, 3}})
		})
	}
}

func TestBenchmarkOutputInsideResult(t *testing.T) {
	expected := map[Series][]float64{{Benchmark: "A-2", Unit: Time}: {0}, {Benchmark: "A-2", Unit: AllocBytes}: {8}}
	const measurements = "     100\t         0 ns/op\t       8 B/op\n"
	for _, output := range []string{
		"2027/01/07 10:41:20 store opened\n", "10:41:20.123 INFO opened\n", "1700000000 42 items\n", "1.7e9\tINFO\topened\n", "\n",
		`{"time":"2027-01-07T10:41:20Z","msg":"opened"}` + "\n", "no newline", "first\nno newline",
		"\nBenchmarking the store\n", "\nBenchmark 1 of 2\n", "\nBenchmarkA: opened\n", "\nBenchmarkA\n", "\ncpu: 93%\n",
	} {
		checkSamples(t, "BenchmarkA-2   \t"+output+measurements, expected)
	}
	for _, start := range []string{"BenchmarkA\n....BenchmarkA-2   \t", "..BenchmarkA-2   \t..", "goarch: amd64\nworking... BenchmarkA-2   \topened\n"} {
		checkSamples(t, start+measurements, expected)
	}
}

func TestQuotedResultIsNotASample(t *testing.T) {
	got, err := readText(t, "BenchmarkA\n    a_test.go:9: BenchmarkA-2\t1\t7 B/op\n# BenchmarkA-2 1 8 B/op\nBenchmarkA-2 1 2 B/op\n10:41:20 BenchmarkA-2 1 9 B/op\n10:41:20 1\t9 ns/op\n")
	check(t, err)
	unusable := []string{"m.txt:2: unrecognized text before a result", "m.txt:5: unrecognized text before a result", "m.txt:6: measurements with no benchmark name"}
	if !reflect.DeepEqual(got.Samples, map[Series][]float64{{Benchmark: "A-2", Unit: AllocBytes}: {2}}) || !reflect.DeepEqual(got.Unusable, unusable) {
		t.Errorf("got %v and unusable lines %q", got.Samples, got.Unusable)
	}
}

func TestResultInNoteIsNotAnAnchor(t *testing.T) {
	got, err := readText(t, formatNote(note{Problems: []Problem{{Kind: Failed, Cause: "BenchmarkA 1 2 B/op then a panic"}}}))
	check(t, err)
	if len(got.Problems) != 1 || len(got.Samples) != 0 {
		t.Errorf("got problems %v and samples %v", got.Problems, got.Samples)
	}
}

func TestCleanedOmitsUnusableValues(t *testing.T) {
	got, err := readText(t, "BenchmarkA 1 NaN ratio 2 B/op\nBenchmarkA 1 3 B/op +Inf ratio\n")
	check(t, err)
	checkSamples(t, string(got.Cleaned), map[Series][]float64{{Benchmark: "A", Unit: AllocBytes}: {2, 3}})
}
