package measure

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"goexp/scripts/build"
	"goexp/scripts/proc"
	"goexp/scripts/raw"
	"goexp/scripts/workload"
)

// A result is one line of benchmark figures.
type result struct {
	name       string // without "Benchmark" or the GOMAXPROCS suffix
	iterations int
	line       string
}

// An output is what matters of all that a workload prints. It takes bounded
// memory, however much that is.
//
// Names and results are published. For a test binary they come only from the
// overlay's events, so no line that a benchmark prints can pass for one.
type output struct {
	results []result
	failed  []string // benchmarks that failed, innermost first
	running string   // the last benchmark to start, until its result
	passed  bool     // go test got to its end

	transcript []byte   // the first maxTranscriptBytes, without events
	ownLines   []string // the first lines that the workload's own code printed
	excerpt    []string // the lines that best explain a failure
	frozen     bool     // excerpt holds a failure, and later lines must not push it out

	eventPrefix string // empty for a program, which prints its own results
	partial     []byte // an unfinished line
	progressed  func() // called when a benchmark starts, or a program prints a result
}

const (
	maxLineBytes       = 16 << 10
	maxExcerptLines    = 12
	maxTranscriptBytes = 1 << 20
)

var (
	// testingLinePattern matches the lines that package testing prints, apart from results.
	testingLinePattern = regexp.MustCompile(`^(Benchmark\S*|PASS|FAIL|(goos|goarch|pkg|cpu|coverage): .*|\s*--- (BENCH|FAIL|SKIP): .*)$`)

	crashLinePattern = regexp.MustCompile(`^(panic|fatal error|SIG[A-Z]+): `)
)

var (
	errTimedOut    = errors.New("it was still running")
	errExitedEarly = errors.New("it ended the process")
)

// watch runs cmd, a binary of t under a, and saves its output. It stops the
// process if a benchmark exceeds the timeout.
func (r *run) watch(ctx context.Context, t *target, a arm, cmd proc.Cmd) (*output, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timeout := r.timeout(t.Workload)
	timer := time.AfterFunc(timeout, func() { cancel(fmt.Errorf("%w after %v; -timeout allows more", errTimedOut, timeout)) })
	defer timer.Stop()

	out := &output{progressed: func() { timer.Reset(timeout) }}
	if t.IsTest {
		out.eventPrefix = build.NewEventPrefix()
		cmd = cmd.With(build.EventVariable + "=" + out.eventPrefix)
	}
	err := cmd.Stream(ctx, out, out)
	if len(out.partial) > 0 {
		out.addLine(string(out.partial))
	}
	r.saveOutput(t, a, out, len(out.failed) > 0 || err != nil)
	return out, err
}

func (o *output) Write(data []byte) (int, error) {
	for line := range bytes.Lines(data) {
		o.partial = append(o.partial, line...)
		if excess := len(o.partial) - maxLineBytes; excess > 0 {
			o.partial = slices.Delete(o.partial, 0, excess)
		}
		if line[len(line)-1] == '\n' {
			o.addLine(strings.TrimRight(string(o.partial), "\r\n"))
			o.partial = o.partial[:0]
		}
	}
	return len(data), nil
}

func (o *output) addLine(line string) {
	if o.eventPrefix == "" {
		o.addText(line)
		if o.addResult(line) {
			o.progressed()
		}
		return
	}
	text, kind, operand := build.CutEvent(line, o.eventPrefix)
	name := strings.TrimPrefix(operand, "Benchmark")
	o.addText(text)
	switch kind {
	case build.StartEvent:
		o.running = name
		o.progressed()
		if !o.frozen {
			o.excerpt = nil
		}
	case build.FailEvent:
		o.failed, o.frozen = append(o.failed, name), true
	case build.ResultEvent:
		o.addResult(operand)
		o.running = ""
	}
}

// addResult records line if all of it is a result, and returns whether it is.
func (o *output) addResult(line string) bool {
	name, iterations, ok := parseResult(line)
	if ok {
		o.results = append(o.results, result{trimProcs(name), iterations, strings.TrimSpace(line)})
	}
	return ok
}

func parseResult(line string) (name string, iterations int, ok bool) {
	if !strings.HasPrefix(line, "Benchmark") {
		return "", 0, false
	}
	match := raw.ResultPattern.FindStringSubmatch(line)
	if match == nil || match[0] != line {
		return "", 0, false
	}
	iterations, _ = strconv.Atoi(match[2])
	return match[1], iterations, true
}

// addText records a line that is not an event.
func (o *output) addText(line string) {
	if line == "" {
		return
	}
	if len(o.transcript) < maxTranscriptBytes {
		o.transcript = append(append(o.transcript, line...), '\n')
	}
	o.passed = o.passed || strings.HasSuffix(line, "PASS")
	if _, _, isResult := parseResult(line); isResult || testingLinePattern.MatchString(line) {
		return
	}
	if len(o.ownLines) < maxEchoedLines {
		o.ownLines = append(o.ownLines, line)
	}
	switch {
	case len(o.failed) > 0: // go test prints the reason before the benchmark fails
	case !o.frozen && crashLinePattern.MatchString(line):
		o.excerpt, o.frozen = []string{line}, true
	case len(o.excerpt) < maxExcerptLines:
		o.excerpt = append(o.excerpt, line)
	case !o.frozen:
		o.excerpt = append(o.excerpt[1:], line)
	}
}

// getTranscript returns the process's output, with a notice if it is truncated.
func (o *output) getTranscript() string {
	if len(o.transcript) < maxTranscriptBytes {
		return string(o.transcript)
	}
	return fmt.Sprintf("%s[goexp truncated this output at %d bytes]\n", o.transcript, len(o.transcript))
}

// trimProcs removes the suffix that go test adds to a benchmark's name.
func trimProcs(name string) string {
	if procs := runtime.GOMAXPROCS(0); procs != 1 {
		return strings.TrimSuffix(name, "-"+strconv.Itoa(procs))
	}
	return name
}

// culprit returns the benchmark to blame for a process that went wrong, if any.
func (o *output) culprit() string {
	if len(o.failed) > 0 {
		return o.failed[0]
	}
	if o.passed {
		return ""
	}
	return o.running
}

// newError returns an error with summary and the excerpt of the output.
func (o *output) newError(summary string) error {
	return &workload.Error{Summary: summary, Output: strings.TrimSpace(strings.Join(o.excerpt, "\n"))}
}

// failure describes a process that ended with err, or in which a benchmark failed.
func (o *output) failure(benchmark string, err error) failure {
	if len(o.failed) > 0 {
		return failure{benchmark, raw.Failed, o.newError("it called b.Error, b.Fatal or b.Fail")}
	}
	if errors.Is(err, errTimedOut) {
		return failure{benchmark, raw.TimedOut, o.newError(err.Error())}
	}
	if errors.Is(err, errExitedEarly) {
		return failure{benchmark, raw.Failed, o.newError(err.Error())}
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok { // the binary's name is just a number
		return failure{benchmark, raw.Failed, o.newError(exit.Error())}
	}
	return failure{benchmark, raw.Failed, workload.WrapExit("starting the binary", err)}
}
