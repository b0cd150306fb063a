package report

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"goexp"
	"goexp/scripts/raw"
)

// readFiles returns the contents of the files in dir, by name.
func readFiles(t *testing.T, dir string) map[string]string {
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		if entry.IsDir() {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		files[entry.Name()] = string(data)
	}
	return files
}

func checkContains(t *testing.T, text string, expected ...string) {
	t.Helper()
	for _, substring := range expected {
		if !strings.Contains(text, substring) {
			t.Errorf("expected %q in:\n%s", substring, text)
		}
	}
}

// checkRefusal checks that Write fails with the expected substrings, and changes no file.
func checkRefusal(t *testing.T, files map[string]string, expected ...string) {
	t.Helper()
	dir := folder(t, files)
	_, err := Write(t.Context(), dir, "", goexp.Files)
	if err == nil {
		t.Fatalf("expected an error with %q", expected)
	}
	checkContains(t, err.Error(), expected...)
	if !maps.Equal(readFiles(t, dir), files) {
		t.Errorf("Write changed the directory despite the error %v", err)
	}
}

// formatTimes returns six samples of each name.
func formatTimes(nanoseconds float64, names ...string) (text string) {
	for _, name := range names {
		text += lines(name, "ns/op", slices.Repeat([]float64{nanoseconds}, 6)...)
	}
	return text
}

// formatRun returns a raw file as goexp writes it.
func formatRun(runID, date, results string) string {
	return "goexp-format: 1\ngoexp-run: " + runID + "\ndate: " + date + "\nworkload: local\npkg: p\n" + results + "#goexp {\"step\":\"finish\"}\n"
}

func TestCases(t *testing.T) {
	for name, expected := range map[string]map[string][]string{
		"two_bent_runs": {
			raw.MarkdownFile:  {"Only the newest of 2 bent runs, 20270105T120000,", "**fullstencil** shows no clear change in mean time."},
			raw.BenchstatFile: {"n=10)"},
		},
		"go_test_json": {
			raw.JSONFile:      {`"package":"example.com/public/logging_benchmarks","benchmark":"Quiet"`, `"benchmark":"TestingLog"`},
			raw.BenchstatFile: {"39.54n", "45.02n"},
		},
		"timestamped_log": {
			raw.JSONFile:      {`"benchmark":"Quiet"`, `"benchmark":"StderrLog"`},
			raw.BenchstatFile: {"(p=0.002 n=6)", "(p=0.132 n=6)"},
		},
		"numeric_suffix": {raw.MarkdownFile: {"| Fill/size-1024 | 998.5ns | – |", "Fill/size-4096 | new | old |"}},
		"custom_units":   {raw.MarkdownFile: {"**new** is worse in 7 of 8 metrics, and differs with no known direction in 1 of 8 metrics."}},
		"unmatched_benchmarks": {
			raw.MarkdownFile: {"| example.com/index Compact | new | old |", "| example.com/index Rebuild | old | new |"},
			raw.HTMLFile:     {">example.com/index Compact</td>"},
			raw.JSONFile:     {`"benchmark":"Compact","present":["new"],"missing":["old"]`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			read := written(t, readFiles(t, filepath.Join("testdata", name)))
			for file, substrings := range expected {
				checkContains(t, read(file), substrings...)
			}
			if text := read(raw.JSONFile); strings.Contains(text, `"unusable"`) || strings.Contains(text, "GOMAXPROCS") {
				t.Errorf("unexpected warning in %s", text)
			}
		})
	}
}

func TestEverySampleIsRead(t *testing.T) {
	for _, name := range []string{"go_test_json", "timestamped_log"} {
		var counts []int
		for _, row := range analyzed(t, readFiles(t, filepath.Join("testdata", name))).Rows {
			counts = append(counts, len(row.Base.samples), len(row.Changes[0].samples))
		}
		if !slices.Equal(counts, []int{6, 6, 6, 6}) {
			t.Errorf("%s: got sample counts %v, expected 6 of 2 benchmarks in 2 modes", name, counts)
		}
	}
}

func TestMismatches(t *testing.T) {
	slow, fast := formatTimes(100, "A-2"), formatTimes(50, "A-2")
	pair := func(old, new string) map[string]string { return map[string]string{"old.txt": old, "new.txt": new} }
	for _, test := range []struct {
		name     string
		files    map[string]string
		expected string
		rowCount int
	}{
		{"CPU", readFiles(t, "testdata/different_machines"), `CPUs: "Example CPU A @ 2.00GHz" in old.txt, "Example CPU B @ 3.50GHz" in new.txt`, 2},
		{"GOMAXPROCS", readFiles(t, "testdata/different_gomaxprocs"), "GOMAXPROCS values: 1 in old, 4 in new", 2},
		{"GOOS", pair("goos: linux\n"+slow, "goos: darwin\n"+fast), `(GOOS): "linux" in old.txt, "darwin" in new.txt`, 1},
		{"GOARCH and GOMAXPROCS", pair("goarch: amd64\n"+slow, "goarch: arm64\n"+formatTimes(50, "A-8")), `(GOARCH): "amd64" in old.txt, "arm64" in new.txt`, 1},
		{"one file", pair("cpu: X\n"+slow, "cpu: X\n"+fast+"cpu: Y\n"+fast), `"X" in old.txt, "Y" in new.txt`, 1},
		{"run ID", pair(formatRun("a", "1", slow), formatRun("b", "1", fast)), "goexp runs: a of 1 in old.txt, b of 1 in new.txt", 1},
		{"run date", pair(formatRun("a", "1", slow), formatRun("a", "2", fast)), "goexp runs: a of 1 in old.txt, a of 2 in new.txt", 1},
		{"no run", pair(formatRun("a", "1", slow), "pkg: p\n"+fast), "goexp runs: a of 1 in old.txt, none in new.txt", 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			checkRefusal(t, test.files, test.expected, "-allow-mismatch")

			dir := folder(t, test.files)
			for range 2 { // the second call must recognize the output of the first
				r, err := Write(t.Context(), dir, "", goexp.Files, raw.AllowMismatch)
				if err != nil {
					t.Fatal(err)
				}
				checkContains(t, r.Warnings[0], test.expected)
				comparisons := strings.Count(readFiles(t, dir)[raw.BenchstatFile], "n=")
				if r.Summaries[0].Time.Count != test.rowCount || comparisons != test.rowCount {
					t.Errorf("the report compares %d benchmarks and benchstat %d, expected %d", r.Summaries[0].Time.Count, comparisons, test.rowCount)
				}
			}
		})
	}
}

func TestComparableResults(t *testing.T) {
	slow, fast := formatTimes(100, "A-2"), formatTimes(50, "A-2")
	for name, files := range map[string]map[string]string{
		"one header": {"old.txt": "goos: linux\ngoarch: amd64\ncpu: X\n" + slow, "new.txt": fast},
		"padded CPU": {"old.txt": "cpu: X  Y   \n" + slow, "new.txt": "cpu: X Y\n" + fast + "cpu: 93%\n"},
		"logs":       {"old.txt": slow, "new.txt": fast, "logs/new.results": slow, "logs/other.txt": slow},
		"JSON":       {"old.txt": slow, "new.json": `{"Action":"output","Output":"` + strings.ReplaceAll(fast, "\n", `\n`) + `"}`, "package.json": "{}"},
		"cross-compiled bent": {
			"20270104T120000.old.stdout": "goarch: arm64\n" + slow, "20270104T120000.old.build": "goarch: amd64-arm64\nBenchmarkSuite 1 5 build-user-ns/op\n",
			"20270104T120000.new.stdout": "goarch: arm64\n" + fast, "20270104T120000.new.build": "goarch: amd64-arm64\nBenchmarkSuite 1 5 build-user-ns/op\n",
			"20270103T120000.new.stdout": "goarch: amd64\n" + slow, "20270102T120000.other.stdout": slow,
		},
	} {
		t.Run(name, func(t *testing.T) {
			read := written(t, files)
			checkContains(t, read(raw.JSONFile), `"modes":["new"]`, `"benchmark":"A","unit":"sec/op","ratio":0.5,"verdict":"better"`)
			checkContains(t, read(raw.BenchstatFile), "-50.00% (p=0.002 n=6)")
		})
	}
}

func TestIncompleteNewestBentRun(t *testing.T) {
	text := formatTimes(1, "A")
	for _, mode := range []string{"base", "tip"} {
		checkRefusal(t, map[string]string{"20270101T120000.base.stdout": text, "20270101T120000.tip.stdout": text, "20270102T120000." + mode + ".stdout": text},
			"newest of 2 bent runs, 20270102T120000")
	}
}

func TestNumericSuffixes(t *testing.T) {
	for printed, expected := range map[string]string{
		"Fill/size-1024":              "Fill/size-1024",
		"Fill/size-8":                 "Fill/size-8",
		"Drain/size-64 Fill/size-64":  "Drain/size-64 Fill/size-64",
		"Drain Fill/size-64":          "Drain Fill/size-64",
		"Fill/size-32 Fill/size-64":   "Fill/size-32 Fill/size-64",
		"Hash/blake-256 Hash/sha-256": "Hash/blake-256 Hash/sha-256",
		"Parse/day=2027-01":           "Parse/day=2027-01",
		"Drain Drain-4":               "Drain Drain-4",
		"Drain-256 Fill/size-256":     "Drain Fill/size",
		"Fill/size-1024-8":            "Fill/size-1024",
		"Fill/size=64-8":              "Fill/size=64",
		"Sort/large-8 Sort/small-8":   "Sort/large Sort/small",
		"Fill/size-8-8 Fill/size-9-8": "Fill/size-8 Fill/size-9",
		"Fill/size-8-2 Fill/size-8-4": "Fill/size-8-2 Fill/size-8-4",
	} {
		text := formatTimes(1, strings.Fields(printed)...)
		var names []string
		for _, row := range analyzed(t, map[string]string{"old.txt": text, "new.txt": text}).Rows {
			names = append(names, row.Benchmark)
		}
		if got := strings.Join(names, " "); got != expected {
			t.Errorf("%s: got %s, expected %s", printed, got, expected)
		}
	}

	for printed, expected := range map[string]string{"Fill/size-8": "Fill/size-8", "Fill/size-8-2": "Fill/size-8"} {
		text := formatRun("a", "1", `#goexp {"step":"iterations","iterations":{"Fill/size-8":1}}`+"\n"+formatTimes(1, printed))
		if got := analyzed(t, map[string]string{"old.txt": text, "new.txt": text}).Rows[0].Benchmark; got != expected {
			t.Errorf("%s in a goexp run: got %s, expected %s", printed, got, expected)
		}
	}
}

func TestAmbiguousSuffixesAreNotCompared(t *testing.T) {
	r := analyzed(t, map[string]string{"old.txt": formatTimes(1, "Codec/read-32", "Codec/write-32"), "new.txt": formatTimes(2, "Codec/read-64", "Codec/write-64")})
	checkContains(t, strings.Join(r.Warnings, "\n"), "Codec/read-32 in old and Codec/read-64 in new", "If it is GOMAXPROCS")
	if len(r.Unmatched) != 4 || r.Summaries[0].Time != nil {
		t.Errorf("got unmatched benchmarks %v and mean time %v", r.Unmatched, r.Summaries[0].Time)
	}
}

func TestUnmatchedUnits(t *testing.T) {
	r := analyzed(t, map[string]string{"old.txt": "BenchmarkA 1 1 ns/op\n", "new.txt": "BenchmarkA 1 1 ns/op 8 B/op\nBenchmarkB 1 5 qps\n"})
	checkContains(t, strings.Join(r.Warnings, "\n"), "In 1 benchmark, old lacks a unit that new has: B/op.", "old lacks 1 benchmark that new has, such as B.")
}

func TestUnitDirections(t *testing.T) {
	for expected, units := range map[int]string{
		+1: "orders/sec ops/ms req/s requests/min GB/s bytes/ms B/cycle read-ops/s queries_per_second qps Mbps",
		-1: "ms/min ms/op p99-ms p99_us µs/op latency-seconds KiB/op peak-RSS-bytes errors/sec failed-requests/s retries/op timeouts/s cache-misses/op dropped-bytes/s",
		0:  "p50 widgets evictions/sec GCs/s allocs/s slow-requests/s errors-avoided/s saved-bytes idle-ms sec/s B/min hit-ratio alloc-B/s",
	} {
		for unit := range strings.FieldsSeq(units) {
			if got := newUnit(unit, nil).better; got != expected {
				t.Errorf("%s: got direction %d, expected %d", unit, got, expected)
			}
		}
	}
}

func TestHeadlineWithoutTime(t *testing.T) {
	for unit, header := range map[string]string{"peak-RSS-bytes": "", "evictions/sec": "Unit evictions/sec better=lower\n"} {
		r := analyzed(t, map[string]string{"old.txt": header + lines("A", unit, 10, 10, 10, 10, 10, 10), "new.txt": lines("A", unit, 20, 20, 20, 20, 20, 20)})
		checkContains(t, r.Summaries[0].Sentence(), "is worse in 1 of 1 metric.")
	}
}

func TestUserFilesAreNotOverwritten(t *testing.T) {
	for _, test := range []struct{ name, text string }{
		{raw.MarkdownFile, "# Notes\n"},
		{raw.MarkdownFile, "# goexp report\n\nMy conclusions.\n"},
		{raw.HTMLFile, "<!DOCTYPE html>\n<title>Coverage</title>\n"},
		{raw.JSONFile, `{"base":"main","changes":[]}`},
		{raw.BenchstatFile, "goos: linux\ngoarch: amd64\npkg: p\ncpu: X\n  │ old │ new │\n"},
		{raw.BenchstatFile, "goexp-format: 1\n  │ baseline.txt │ mode.txt │\n"},
	} {
		checkRefusal(t, map[string]string{"old.txt": formatTimes(1, "A"), "new.txt": formatTimes(1, "A"), test.name: test.text}, test.name+", which goexp did not write")
	}
}

// testdata/released has what the first release wrote for the results beside it.
func TestReleasedReportsAreOverwritten(t *testing.T) {
	files := readFiles(t, "testdata/released")
	files["new.txt"] = formatTimes(25, "Renamed")
	read := written(t, files)
	for _, name := range []string{raw.MarkdownFile, raw.HTMLFile, raw.JSONFile, raw.BenchstatFile} {
		checkContains(t, read(name), "Renamed")
	}
}
