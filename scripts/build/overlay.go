package build

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"goexp/scripts/fsutil"
	"goexp/scripts/toolchain"
)

// testingHooks are statements for the start of functions in package testing.
// They are an overlay and not a patch, so that the toolchains' own stays Go's.
var testingHooks = map[string]string{
	// go test rounds allocations per operation down, which hides one in every two
	// operations. This keeps the fraction, unless the benchmark reports its own.
	"func (r BenchmarkResult) MemString() string {": `if r.N > 0 && r.Extra["B/op"] == 0 && r.Extra["allocs/op"] == 0 {` +
		` return fmt.Sprintf("%8.15g B/op\t%8.15g allocs/op", float64(1000*r.MemBytes/uint64(r.N))/1000, float64(1000*r.MemAllocs/uint64(r.N))/1000) };`,

	// This reads what Iterations sets. run1 is a benchmark's first iteration.
	"func (b *B) run1() bool {": `if _, rest, ok := strings.Cut(iterationCounts, " "+b.name+" "); ok {` +
		` b.benchTime.n, _ = strconv.Atoi(strings.Fields(rest)[0]) };` +
		` b.emitEvent("` + StartEvent + `", b.name); defer func() { if b.failed { b.emitEvent("` + FailEvent + `", b.name) } }();`,

	"func (b *B) doBench() BenchmarkResult {": `defer b.emitOutcome(runtime.GOMAXPROCS(0));`,
}

// testingHelpers are the declarations that testingHooks use. They read the
// environment at initialization, before a test can clear it.
const testingHelpers = `
var iterationCounts, eventPrefix = os.Getenv("` + iterationsVariable + `"), os.Getenv("` + EventVariable + `")

func (b *B) emitEvent(kind, text string) {
	if eventPrefix != "" {
		fmt.Fprintf(b.w, "%s%s %s\n", eventPrefix, kind, text)
	}
}

func (b *B) emitOutcome(procs int) {
	if b.failed {
		b.emitEvent("` + FailEvent + `", b.name)
	} else if b.result.N > 0 {
		b.emitEvent("` + ResultEvent + `", benchmarkName(b.name, procs)+"\t"+b.result.String()+"\t"+b.result.MemString())
	}
}
`

// EventVariable names the environment variable that makes a test binary print
// events. Each is a line of the variable's value, a kind, a space and a text. So
// a random value tells package testing's output from a benchmark's own.
const EventVariable = "GOEXP_EVENT_PREFIX"

// The kinds of event.
const (
	StartEvent  = "start"  // the text is a benchmark's name
	FailEvent   = "fail"   // likewise; a sub-benchmark fails before its parent
	ResultEvent = "result" // the text is a result line
)

// NewEventPrefix returns a random value for EventVariable.
func NewEventPrefix() string { return rand.Text() + ":" }

// CutEvent splits a line of a test binary's output at its event. What a benchmark
// prints without a newline comes first, as text. If there is no event, kind is
// empty and text is the whole line.
func CutEvent(line, prefix string) (text, kind, operand string) {
	text, event, _ := strings.Cut(line, prefix)
	kind, operand, _ = strings.Cut(event, " ")
	if !strings.HasPrefix(operand, "Benchmark") { // there is no event, or a benchmark printed its environment
		return line, "", ""
	}
	return text, kind, operand
}

const iterationsVariable = "GOEXP_ITERATIONS"

// Iterations returns a setting that makes a test binary run each named
// benchmark a given number of times, whatever its -test.benchtime.
func Iterations(names []string, counts map[string]int) string {
	setting := iterationsVariable + "="
	for _, name := range names {
		setting += fmt.Sprintf(" Benchmark%s %d", name, counts[name])
	}
	return setting
}

// An overlay is the contents of a file for go build's -overlay flag.
type overlay struct {
	Replace map[string]string // from a source file's path to its replacement's
}

// newOverlay writes, in dir, the replacement of each file in contents.
func newOverlay(dir string, contents map[string]string) (overlay, error) {
	o := overlay{map[string]string{}}
	for original, text := range contents {
		o.Replace[original] = filepath.Join(dir, strconv.Itoa(len(o.Replace))+".go")
		if err := fsutil.WriteFile(o.Replace[original], []byte(text)); err != nil {
			return overlay{}, err
		}
	}
	return o, nil
}

// newTestingOverlay returns an overlay with testingHooks, whose files are in dir.
func newTestingOverlay(t toolchain.Toolchain, dir string) (overlay, error) {
	original := filepath.Join(t.GOROOT, "src", "testing", "benchmark.go")
	data, err := os.ReadFile(original)
	if err != nil {
		return overlay{}, err
	}
	source := string(data)
	for function, hook := range testingHooks {
		if !strings.Contains(source, function) {
			return overlay{}, toolchain.AdviseRelease(fmt.Errorf("%s has no %q, which scripts/build/overlay.go extends", original, function), t.Version)
		}
		source = strings.Replace(source, function, function+hook, 1)
	}
	return newOverlay(dir, map[string]string{original: source + testingHelpers})
}

// write writes o to a new file in dir, and returns its path. The go command
// takes only one overlay, so the file includes the user's, at userPath from root.
func (o overlay) write(dir, root, userPath string) (string, error) {
	var user overlay
	if userPath != "" {
		if !filepath.IsAbs(userPath) {
			userPath = filepath.Join(root, userPath)
		}
		data, err := os.ReadFile(userPath)
		if err == nil {
			err = json.Unmarshal(data, &user)
		}
		if err != nil {
			return "", fmt.Errorf("reading -overlay=%s: %w", userPath, err)
		}
	}
	all := map[string]string{}
	maps.Copy(all, user.Replace)
	maps.Copy(all, o.Replace)
	file, err := os.CreateTemp(dir, "overlay*.json")
	if err != nil {
		return "", err
	}
	return file.Name(), errors.Join(json.NewEncoder(file).Encode(overlay{all}), file.Close())
}

// checkOverlay returns an error unless the binary at path has marker, a string
// constant that only an overlay defines. The go command silently ignores an
// overlay of a path that it does not read.
func checkOverlay(path, marker string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !bytes.Contains(data, []byte(marker)) {
		return errors.New("goexp's overlay of the standard library did not take effect, so measurements would be wrong; " +
			"remove any -coverpkg or -toolexec flag that rewrites the standard library")
	}
	return nil
}

// profiler is a file for package runtime/pprof, where an exit hook is within reach.
const profiler = `package pprof

import (
	"internal/runtime/exithook"
	"os"
)

func init() {
	out, err := os.Create(%q)
	if err == nil {
		err = StartCPUProfile(out)
	}
	if err != nil {
		panic(err)
	}
	exithook.Add(exithook.Hook{F: StopCPUProfile, RunOnFailure: true})
}
`

// Profiled builds the main package t to path, such that it writes a CPU profile of its whole run.
func (b *Builder) Profiled(ctx context.Context, t Target, path, profile string) (err error) {
	const name = "goexp_profile.go"
	profiled := *b
	profiled.overlay, err = newOverlay(filepath.Join(b.overlayDir, "profiled"), map[string]string{
		filepath.Join(b.Toolchain.GOROOT, "src", "runtime", "pprof", name): fmt.Sprintf(profiler, profile),
		filepath.Join(t.PackageDir, name):                                  "package main\n\nimport _ \"runtime/pprof\"\n",
	})
	if err != nil {
		return err
	}
	if _, err := profiled.Binary(ctx, t, path, ""); err != nil {
		return err
	}
	return checkOverlay(path, profile)
}
