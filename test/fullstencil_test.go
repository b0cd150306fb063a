package test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"goexp/scripts/mode"
	"goexp/scripts/workload"
)

func TestNoShapeOrDictionaryIsLeft(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"./generic_methods", "./hashing", "./reflect_calls"} {
		for m, want := range map[mode.Mode]bool{mode.Baseline: true, fullStencil: false} {
			// Symbols, DWARF and type names all show in the file, once nothing is compressed.
			binary := must(os.ReadFile(build(t, goIn(t, m), "-ldflags=-compressdwarf=false", program)))
			for _, trace := range []string{"[go.shape.", "..dict.", ".dict\x00"} {
				if got := bytes.Contains(binary, []byte(trace)); got != want {
					t.Errorf("%s under %s: has %q is %v", program, m, trace, got)
				}
			}
		}
	}
}

func TestVariantsHaveOrdinaryNames(t *testing.T) {
	t.Parallel()
	path := build(t, goIn(t, fullStencil), "-gcflags=programs/.../core=-l", "-ldflags=-compressdwarf=false", "./stock_bugs/conflicting_definitions")
	definitionCount := 0
	for _, symbol := range symbols(path) {
		if symbol.Name == "programs/stock_bugs/conflicting_definitions/core.Boxed[int]" {
			definitionCount++
		}
	}
	if definitionCount != 2 {
		t.Errorf("%d definitions of Boxed[int], expected one for each of 2 escape summaries", definitionCount)
	}
	if bytes.Contains(must(os.ReadFile(path)), []byte("variant.")) {
		t.Error("a name in the binary has the suffix of a variant")
	}
}

func TestSymbolLengthIsBounded(t *testing.T) {
	t.Parallel()
	const limit = 1000
	stencils := 0
	for _, symbol := range symbols(build(t, goIn(t, fullStencil), "./long_names")) {
		if strings.HasPrefix(symbol.Name, "programs/long_names/lib.") {
			if stencils++; len(symbol.Name) > limit {
				t.Errorf("%d bytes: %.80s…", len(symbol.Name), symbol.Name)
			}
		}
	}
	if stencils == 0 {
		t.Error("found no instantiation")
	}
}

// The tests of probes/codegen that start with TestStencil must fail on baseline.
func TestGeneratedCode(t *testing.T) {
	t.Parallel()
	run(t, goIn(t, fullStencil).Arg("test", "./probes/codegen"))

	out, _ := goIn(t, mode.Baseline).Arg("test", "-v", "./probes/codegen").CombinedOutput(t.Context())
	if n := strings.Count(out, "=== RUN   TestStencil"); n == 0 || strings.Count(out, "--- FAIL: TestStencil") != n || strings.Count(out, "--- FAIL") != n {
		t.Errorf("on baseline:\n%s", out)
	}
}

func TestStencilingAllocatesNoMoreThanStock(t *testing.T) {
	t.Parallel()
	countAllocations := func(m mode.Mode) map[string]int {
		goCmd, counts := goIn(t, m), map[string]int{}
		for line := range strings.Lines(run(t, goCmd.Program(build(t, goCmd, "./probes/allocations")))) {
			pattern, count, _ := strings.Cut(strings.TrimSpace(line), ": ")
			counts[pattern] = must(strconv.Atoi(count))
		}
		return counts
	}
	stock := countAllocations(mode.Baseline)
	for _, m := range []mode.Mode{fullStencil, stencilDedup} {
		counts := countAllocations(m)
		if len(counts) == 0 || len(counts) != len(stock) {
			t.Fatalf("%s reports %d patterns, and baseline %d", m, len(counts), len(stock))
		}
		for pattern, count := range counts {
			if count > stock[pattern] {
				t.Errorf("%s: %d allocations under %s, and %d under baseline", pattern, count, m, stock[pattern])
			}
		}
	}
}

// Each function costs less than the inlining budget, whatever its closure calls.
func TestInliningOfStencilsIsBounded(t *testing.T) {
	t.Parallel()
	const levelCount, callCount = 4, 13
	source := "package m\nvar total int\nfunc f0[T any]() { total++ }\n"
	for level := 1; level <= levelCount; level++ {
		source += fmt.Sprintf("func f%d[T any]() { func() {\n%s}() }\n", level, strings.Repeat(fmt.Sprintf("f%d[T]()\n", level-1), callCount))
	}
	source += fmt.Sprintf("func F() { f%d[int]() }\n", levelCount)
	dir := writeFiles(t, fstest.MapFS{"go.mod": {Data: []byte("module m\ngo 1.27\n")}, "m.go": {Data: []byte(source)}})
	out := run(t, goIn(t, fullStencil).In(dir).Arg("build", "-gcflags=-m", "."))
	const unboundedCount = callCount * callCount * callCount * callCount
	if count := strings.Count(out, "inlining call to f0["); count == 0 || count >= unboundedCount {
		t.Errorf("%d inlined calls of f0, expected some, and fewer than the %d that run", count, unboundedCount)
	}
}

// unpackBench returns a module with the project's benchmarks.
func unpackBench(t *testing.T) string {
	dir := t.TempDir()
	if err := workload.Unpack(dir, os.DirFS(filepath.Join("..", "bench"))); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestOwnBenchmarksAreRight(t *testing.T) {
	t.Parallel()
	dir := unpackBench(t)
	for _, m := range allModes {
		run(t, goIn(t, m).In(dir).Arg("test", "-vet=off", "./..."))
	}
}
