package raw

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readText(t *testing.T, text string) (*Results, error) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "m.txt"), []byte(text), 0o666))
	return Read(dir, Input{"m", []string{"m.txt"}})
}

const clean = "goos: linux\npkg: p\nBenchmarkA-2 \t 10\t 2 B/op\nBenchmarkB/n=1-2 10 0 ns/op 4 allocs/op\nBenchmarkA-2 10 3 B/op\nPASS\n"

func TestSavedFormsReadAlike(t *testing.T) {
	want := map[Series][]float64{
		{"", "p", "A-2", AllocBytes}: {2, 3}, {"", "p", "B/n=1-2", Time}: {0}, {"", "p", "B/n=1-2", Allocs}: {4},
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	check(t, err)
	forms := map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "UTF-16": utf16, "no last newline": strings.TrimSuffix(clean, "\nPASS\n"),
		"CRLF":           strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(clean, "\n", "\r"),
		"indented":       strings.ReplaceAll(clean, "\n", " \n  "),
		"verbose":        strings.ReplaceAll(clean, "BenchmarkA-2 10", "BenchmarkA\nBenchmarkA-2 10"),
		"printing":       strings.Replace(clean, "n=1-2 10", "n=1-2 \thello\nworld\n  10", 1),
		"very long line": strings.Repeat("x", 1<<20) + "\n" + clean,
	}
	rng := rand.New(rand.NewPCG(1, 2))
	noise := []string{"", "2027/01/04 12:00:00 connected", "    a_test.go:12: note", "--- BENCH: BenchmarkA-2", "warning: low memory", "ok  \tp\t1.2s", "\xff\xfe"}
	for i := range 20 {
		lines := strings.Split(clean, "\n")
		for range 5 {
			lines = slices.Insert(lines, 1+rng.IntN(len(lines)), noise[rng.IntN(len(noise))])
		}
		forms[fmt.Sprint("log lines ", i)] = strings.Join(lines, "\n")
	}
	for name, text := range forms {
		got, err := readText(t, text)
		check(t, err)
		if !reflect.DeepEqual(got.Samples, want) || got.Unusable != nil {
			t.Errorf("%s: got %v, and %q unusable", name, got.Samples, got.Unusable)
		}
	}
}

func TestUnusableLinesAreNamed(t *testing.T) {
	got, err := readText(t, "BenchmarkA 1 1 ns/op\n 5 7 ns/op\nBenchmarkA 1 1,5 ns/op\nBenchmarkA 1 NaN ns/op\nBenchmarkA 1 2\n")
	check(t, err)
	var places []string
	for _, line := range got.Unusable {
		places = append(places, strings.Fields(line)[0])
	}
	if slices.Sort(places); !slices.Equal(places, []string{"m.txt:2:", "m.txt:3:", "m.txt:4:", "m.txt:5:"}) || len(got.Samples[Series{Benchmark: "A", Unit: Time}]) != 1 {
		t.Errorf("got %q and %v", got.Unusable, got.Samples)
	}
}

func TestLaterFormatIsRefused(t *testing.T) {
	if _, err := readText(t, "goexp-format: 99\n"+clean); err == nil || !strings.Contains(err.Error(), "upgrade goexp") {
		t.Errorf("got %v", err)
	}
}

// Results in a released format must open, whole, in every later goexp.
func TestFormat1(t *testing.T) {
	got, err := Read("testdata", Input{"m", []string{"format1.txt"}})
	check(t, err)
	got.Cleaned, got.Units, got.observed = nil, nil, nil
	want := &Results{
		Input:      got.Input,
		Samples:    map[Series][]float64{{"w", "p", SizeBenchmark, FileBytes}: {4096}, {"w", "p", "A-2", Allocs}: {0.5}},
		Iterations: map[Series]Span{{"w", "p", "A-2", Allocs}: {100, 100}},
		Procs:      map[PackageID]int{{"w", "p"}: 2},
		Settings:   []Setting{{"goos", "linux"}, {"patch-hash", "0123456789ab"}},
		Workloads:  []Workload{{"w", "s", "example.com/w@v1.0.0", "A note."}},
		Problems:   []Problem{{"m", "w", "p", "B", TimedOut, "it was\nstill running"}},
		Native:     true,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func openJournal(t *testing.T, dir string) *Journal {
	j, err := OpenJournal(t.Context(), dir, "id", []string{"m"})
	check(t, err)
	check(t, j.Start(nil, nil))
	return j
}

func step(i int) Step {
	return Step{ID: fmt.Sprint(i), Workload: "w", Package: "p", Lines: []string{fmt.Sprintf("BenchmarkA 1 %d B/op", i), "BenchmarkB 1 1 B/op"}}
}

// finish does every step that dir lacks, and returns the file.
func finish(t *testing.T, dir string) string {
	j := openJournal(t, dir)
	defer j.Close()
	for i := range 3 {
		check(t, j.Append("m", step(i)))
	}
	check(t, j.Finish())
	data, err := os.ReadFile(filepath.Join(dir, "m.txt"))
	check(t, err)
	return string(data)
}

func TestResumingFromAnyByte(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	whole, dir := finish(t, t.TempDir()), t.TempDir()
	for size := strings.Index(whole, workloadKey+":"); size < len(whole); size++ {
		check(t, os.WriteFile(filepath.Join(dir, "m.txt"), []byte(whole[:size]), 0o666))
		if got := finish(t, dir); got != whole {
			t.Fatalf("from byte %d:\n%s", size, got)
		}
	}
}

func TestFailedWriteLeavesWholeSteps(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	dir := t.TempDir()
	j := openJournal(t, dir)
	defer j.Close()
	// The size limit also applies to go test's own log, so it must exceed that file's size.
	check(t, j.Append("m", Step{ID: "0", Lines: []string{strings.Repeat("x", 4<<20)}}))
	before, err := os.ReadFile(filepath.Join(dir, "m.txt"))
	check(t, err)

	var limit syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(len(before) + 30), Max: limit.Max}))
	err = j.Append("m", step(1))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	if after, _ := os.ReadFile(filepath.Join(dir, "m.txt")); err == nil || string(after) != string(before) || j.Done("m", "1") {
		t.Errorf("error %v, and the file has %d bytes, expected %d", err, len(after), len(before))
	}
}
