package measure

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"goexp/scripts/proc"
	"goexp/scripts/raw"
	"goexp/scripts/toolchain"
	"goexp/scripts/workload"
)

func TestOnlySummariesArePublished(t *testing.T) {
	const private = "/srv/acme/token"
	startErr := proc.Cmd{Path: private + "/go"}.Arg("test").Run(t.Context())
	exitErr := proc.Cmd{Path: "/bin/sh"}.Arg("-c", "echo "+private+"; exit 3").Run(t.Context())
	for expected, cause := range map[string]error{
		"sh: exit status 3":                                 fmt.Errorf("in %s: %w", private, exitErr),
		"go test: the process could not be run":             startErr,
		"starting the binary: the process could not be run": new(output).failure("", startErr).cause,
		"goexp reported an error":                           fmt.Errorf("open %s: denied", private),
	} {
		r, a := &run{dir: t.TempDir()}, arm{name: "mode"}
		problem, err := r.problem(t.Context(), a, raw.Problem{}, cause)
		if expected += "; its output is in logs/mode.log"; err != nil || problem.Cause != expected {
			t.Errorf("got %q and error %v, expected %q", problem.Cause, err, expected)
		}
		if logged, _ := os.ReadFile(filepath.Join(r.dir, getLogPath(a))); !strings.Contains(string(logged), private) {
			t.Errorf("the log of %q is %q", cause, logged)
		}
	}
}

func TestRedactedFlagsDistinguishRuns(t *testing.T) {
	var a, b run
	a.Flags.GOFLAGS, b.Flags.GOFLAGS = []string{"-ldflags=-r /a"}, []string{"-ldflags=-r /b"}
	if a.Flags.FormatRedacted() != b.Flags.FormatRedacted() || a.id("", nil) == b.id("", nil) {
		t.Errorf("got flags %q and %q, and run IDs %s and %s", a.Flags.FormatRedacted(), b.Flags.FormatRedacted(), a.id("", nil), b.id("", nil))
	}
}

func TestBatchesKeepSiblingsTogether(t *testing.T) {
	got := batches(strings.Fields("A B/1 B/2 B/3 B/4 B/5 B/6 B/7 B/8 B/9 C/x C/y"))
	var sizes []int
	for _, batch := range got {
		sizes = append(sizes, len(batch))
	}
	if !slices.Equal(sizes, []int{1, 8, 1, 2}) {
		t.Errorf("got %q", got)
	}
}

func TestExactPatternQuotesEachLevel(t *testing.T) {
	levels := strings.Split(exactPattern("Map[int]/n=1.5+(x)"), "/")
	for i, name := range []string{"BenchmarkMap[int]", "n=1.5+(x)"} {
		if pattern := regexp.MustCompile(levels[i]); !pattern.MatchString(name) || pattern.MatchString(name+"0") {
			t.Errorf("%s does not match just %s", levels[i], name)
		}
	}
}

func TestOutputIsBounded(t *testing.T) {
	out := &output{eventPrefix: "event:", progressed: func() {}}
	for range 1000 {
		out.Write([]byte(strings.Repeat("x", 1000)))
	}
	out.Write([]byte("event:result BenchmarkA 1 5 ns/op\n" + strings.Repeat("log\n", maxTranscriptBytes/2)))
	if cap(out.partial) > 4*maxLineBytes || len(out.excerpt) > maxExcerptLines || len(out.transcript) > maxTranscriptBytes+maxLineBytes {
		t.Errorf("kept %d bytes of a line, %d lines and %d bytes of transcript", cap(out.partial), len(out.excerpt), len(out.transcript))
	}
	if !slices.Equal(out.results, []result{{"A", 1, "BenchmarkA 1 5 ns/op"}}) {
		t.Errorf("got results %v", out.results)
	}
}

func TestProgramResultIsAWholeLine(t *testing.T) {
	out := &output{progressed: func() {}}
	out.Write([]byte("12:00 connecting to BenchmarkDB 1 5 alice\nBenchmark of BenchmarkDB 1 5 alice\nBenchmarkA 1 5 ns/op\n"))
	if !slices.Equal(out.results, []result{{"A", 1, "BenchmarkA 1 5 ns/op"}}) {
		t.Errorf("got results %v", out.results)
	}
}

func TestSettingsNameAnUntestedBase(t *testing.T) {
	r := &run{}
	for goVersion, expected := range map[string]bool{toolchain.Release: false, toolchain.Release + "0": true} {
		settings := r.settings(toolchain.Builder{Base: &toolchain.Base{Version: goVersion}}, nil)
		isUntested := slices.ContainsFunc(settings, func(s raw.Setting) bool { return strings.HasPrefix(s.Value, "untested") })
		if isUntested != expected || !slices.Contains(settings, raw.Setting{Key: "base", Value: goVersion}) {
			t.Errorf("%s: got %v", goVersion, settings)
		}
	}
}

func TestBuildCount(t *testing.T) {
	program, benchmarks := workload.Workload{Kind: workload.Build}, workload.Workload{Kind: workload.Test, Count: 10}
	for _, c := range []struct {
		config Config
		w      workload.Workload
		want   int
	}{
		{Config{}, program, 3},
		{Config{Count: 1}, program, 1},
		{Config{Count: 50}, program, 3},
		{Config{Count: 1, BuildCount: 5}, program, 5},
		{Config{}, workload.Workload{Kind: workload.Build, Count: 7}, 7},
		{Config{BuildCount: 5}, benchmarks, 0},
		{Config{BuildCost: true}, benchmarks, 3},
		{Config{BuildCost: true, Count: 2}, benchmarks, 2},
		{Config{BuildCost: true, BuildCount: 5}, benchmarks, 5},
	} {
		if got := c.config.buildCount(c.w); got != c.want {
			t.Errorf("%+v builds a %s workload of count %d %d times, want %d", c.config, c.w.Kind, c.w.Count, got, c.want)
		}
	}
}

func TestQuickCount(t *testing.T) {
	for modes, want := range map[int]int{0: 30, 1: 30, 2: 22, 6: 11, 20: 10} {
		if got := QuickCount(modes); got != want {
			t.Errorf("%d modes get %d samples, want %d", modes, got, want)
		}
	}
}

func TestRoundsTakeOneOfEachBeforeASecond(t *testing.T) {
	var targets []*target
	for name, count := range []int{1, 3, 0, 2} {
		next := &target{}
		next.Name, next.Count = fmt.Sprint("w", name), count
		targets = append(targets, next)
	}
	var got []string
	for round, next := range rounds(targets, func(w workload.Workload) int { return w.Count }) {
		got = append(got, fmt.Sprint(next.Name, ":", round))
	}
	if want := strings.Fields("w0:0 w1:0 w3:0 w1:1 w3:1 w1:2"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNoEstimateUntilEveryGroupIsTimed(t *testing.T) {
	p := &progress{activity: "measuring", total: 33, done: 1,
		left: map[string]int{"fast": 30, "slow": 2}, took: map[string]time.Duration{"slow": 6 * time.Minute}}
	if got, want := p.String(), "measuring: step 1 of 33"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	p.took["fast"] = 2 * time.Second
	if got, want := p.String(), "measuring: step 1 of 33, about 13 minutes left"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSampleTimeFollowsBenchtime(t *testing.T) {
	for _, test := range []struct {
		kind      workload.Kind
		benchtime string
		want      time.Duration
	}{
		{workload.Test, "50ms", time.Second},
		{workload.Test, "1s", 20 * time.Second},
		{workload.Test, "10ms", 200 * time.Millisecond},
		{workload.Test, "100x", time.Second},
		{workload.Program, "1s", time.Second},
	} {
		w := workload.Workload{Kind: test.kind, SampleTime: time.Second}
		if got := (Config{Benchtime: test.benchtime}).sampleTime(w); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
