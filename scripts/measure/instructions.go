package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"goexp/scripts/proc"
	"goexp/scripts/raw"
	"goexp/scripts/workload"
)

const (
	// Counts barely vary, and two in each arm are enough to show when they do.
	instructionRounds = 2

	// countedWork is how long the shorter of a benchmark's two runs should
	// take, at full speed.
	countedWork = 10 * time.Millisecond
)

// steadyEnv takes out the instructions that depend on timing: spinning
// threads, the signals that preempt goroutines, and the write barriers and
// assists of a collection that runs beside the program.
var steadyEnv = []string{"GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1,gcstoptheworld=2"}

// instructionJobs counts instructions for each benchmark that baseline timed.
func (r *run) instructionJobs(targets []*target) (jobs []job, err error) {
	baseline := r.arms[0].name
	timed, err := raw.Read(r.dir, raw.Input{Mode: baseline, Files: []string{baseline + ".txt"}})
	if err != nil {
		return nil, err
	}
	type key struct{ workload, pkg string }
	timedIn := map[key][]raw.Series{}
	for series := range timed.Samples {
		if series.Unit == raw.Time {
			timedIn[key{series.Workload, series.Package}] = append(timedIn[key{series.Workload, series.Package}], series)
		}
	}

	for round, t := range rounds(targets, func(workload.Workload) int { return instructionRounds }) {
		all := timedIn[key{t.Name, t.ImportPath}]
		slices.SortFunc(all, func(a, b raw.Series) int { return cmp.Compare(a.Benchmark, b.Benchmark) })
		if t.NoInstructions || t.Kind == workload.Program && (t.FixedArgs == nil || len(all) != 1) {
			continue // the count would not be for one benchmark's fixed work
		}
		for _, series := range all {
			name := trimProcs(series.Benchmark)
			iterations := int(math.Ceil(countedWork.Seconds() / max(slices.Min(timed.Samples[series]), 1e-9)))
			iterations = min(iterations, t.iterations[name]) // a benchmark can report any time it likes
			jobs = append(jobs, job{t, t.step(name, "instructions", round), t.step(name).ID, func(ctx context.Context, a arm) ([]string, []failure) {
				if !r.works(t, a, name) {
					return nil, nil
				}
				count, err := r.countInstructions(ctx, t, a, round%r.count(t.Workload), name, iterations)
				if err != nil {
					return nil, []failure{{name, raw.Failed, err}}
				}
				if count <= 0 { // the work does not grow with b.N
					return nil, nil
				}
				return []string{resultLine(series.Benchmark, map[string]float64{raw.Instructions: math.Round(count*1000) / 1000})}, nil
			}})
		}
	}
	return jobs, nil
}

// countInstructions returns the instructions in one operation of a benchmark.
// That is the slope between two runs of different lengths, in which starting
// the process and setting up cancel out. For a program it is the whole process.
func (r *run) countInstructions(ctx context.Context, t *target, a arm, round int, benchmark string, iterations int) (float64, error) {
	count := func(cmd proc.Cmd) (float64, error) {
		limit := r.timeout(t.Workload) * time.Duration(r.counter.Slowdown)
		ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("counting instructions: %w after %v", errTimedOut, limit))
		defer cancel()
		n, err := r.counter.Count(ctx, cmd.With(steadyEnv...))
		if errors.Is(err, errTimedOut) {
			return 0, &workload.Error{Summary: err.Error()}
		}
		return float64(n), workload.WrapExit("counting instructions", err)
	}

	if t.Kind == workload.Program {
		cmd, cleanUp, err := r.programCmd(t, a, round, t.FixedArgs)
		if err != nil {
			return 0, err
		}
		defer cleanUp()
		return count(cmd)
	}

	binary, _ := t.binary(a, round)
	countFor := func(n int) (float64, error) {
		return count(benchCmd(t, a.builder.Exec(t.Target, binary), exactPattern(benchmark), strconv.Itoa(n)+"x", 1))
	}
	iterations = max(iterations, 2) // go test runs one iteration first, unless one is all
	short, shortErr := countFor(iterations)
	long, longErr := countFor(3 * iterations)
	return (long - short) / float64(2*iterations), cmp.Or(shortErr, longErr)
}
