package measure

import (
	"context"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"goexp/scripts/proc"
	"goexp/scripts/raw"
)

// A failure is a benchmark that gave no sample, or with no name a whole binary.
type failure struct {
	benchmark string
	kind      raw.ProblemKind
	cause     error
}

// exactPattern returns a -test.bench pattern for just the named benchmarks.
func exactPattern(names ...string) string { return proc.ExactPattern("Benchmark", names...) }

// benchCmd gives a test binary the flags to run only the benchmarks in pattern.
func benchCmd(t *target, binary proc.Cmd, pattern, benchtime string, procs int) proc.Cmd {
	return binary.Arg("-test.run=^$", "-test.bench="+pattern, "-test.benchtime="+benchtime, "-test.benchmem",
		"-test.cpu="+strconv.Itoa(procs),
		"-test.v", // prints a benchmark's log at once, so a crash does not lose it
	).Arg(t.expand(t.Args, "")...)
}

// runBenchmarks runs the benchmarks in pattern, except those named in skip. When
// one ends the process, it starts again without it.
func (r *run) runBenchmarks(ctx context.Context, t *target, a arm, binary proc.Cmd, pattern string, skip ...string) ([]result, []failure) {
	var failures []failure
	for {
		cmd := benchCmd(t, binary, pattern, r.Benchtime, runtime.GOMAXPROCS(0))
		if len(skip) > 0 {
			cmd.Args = append([]string{"-test.skip=" + exactPattern(skip...)}, cmd.Args...)
		}
		out, err := r.watch(ctx, t, a, cmd)

		// A benchmark can fail after its first iteration, and leave the exit status 0.
		if err == nil && len(out.failed) == 0 {
			if out.running == "" || out.passed {
				return out.results, failures
			}
			err = errExitedEarly
		}
		culprit := out.culprit()
		if slices.Contains(skip, culprit) {
			culprit = ""
		}
		failures = append(failures, out.failure(culprit, err))
		if culprit == "" || ctx.Err() != nil {
			return nil, failures
		}
		skip = append(skip, culprit)
	}
}

// programCmd returns the command for a round of a Program workload, which runs
// in a new folder, {tmp}: its own may be read-only, or the user's.
func (r *run) programCmd(t *target, a arm, round int, args []string) (cmd proc.Cmd, cleanUp func(), err error) {
	tmp, err := os.MkdirTemp(r.scratch, "tmp")
	binary, _ := t.binary(a, round)
	return a.builder.Exec(t.Target, binary).In(tmp).With("TMPDIR=" + tmp).Arg(t.expand(args, tmp)...), func() { os.RemoveAll(tmp) }, err
}

// expand fills in the placeholders of a workload's arguments.
func (t *target) expand(args []string, tmp string) (expanded []string) {
	placeholders := strings.NewReplacer("{inputs}", t.InputsDir, "{package}", t.PackageDir, "{tmp}", tmp)
	for _, arg := range args {
		expanded = append(expanded, placeholders.Replace(arg))
	}
	return expanded
}
