package measure

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"goexp/scripts/build"
	"goexp/scripts/raw"
	"goexp/scripts/workload"
)

// A job is a step of the run that has to be done in every arm.
type job struct {
	target *target
	step   raw.Step
	group  string // jobs in a group take about as long as each other
	run    func(ctx context.Context, a arm) (lines []string, failures []failure)
}

// execute writes what building found, and takes every sample that the journal lacks.
func (r *run) execute(ctx context.Context, p *plan) error {
	for _, s := range p.steps {
		if err := r.journal.Append(s.arm.name, s.Step); err != nil {
			return err
		}
	}
	if err := r.runJobs(ctx, "measuring", r.sampleJobs(p.targets)); err != nil {
		return err
	}
	if r.Instructions {
		jobs, err := r.instructionJobs(p.targets)
		if err != nil {
			return err
		}
		if err := r.runJobs(ctx, "counting instructions", jobs); err != nil {
			return err
		}
	}
	if err := r.runJobs(ctx, "measuring build cost", r.costJobs(p.targets)); err != nil {
		return err
	}
	return r.journal.Finish()
}

// runJobs runs one process at a time. Each job's arms follow each other in a
// shuffled order, so that a change in the machine falls on all of them alike.
func (r *run) runJobs(ctx context.Context, activity string, jobs []job) error {
	jobs = slices.DeleteFunc(jobs, func(j job) bool {
		return !slices.ContainsFunc(r.arms, func(a arm) bool { return !r.journal.Done(a.name, j.step.ID) })
	})
	progress := newProgress(activity, jobs)
	for _, j := range jobs {
		for _, i := range rand.Perm(len(r.arms)) {
			if err := r.runJob(ctx, j, r.arms[i]); err != nil {
				return err
			}
		}
		progress.finished(j)
	}
	return nil
}

func (r *run) runJob(ctx context.Context, j job, a arm) error {
	if r.journal.Done(a.name, j.step.ID) || r.hasProblem(j.target.subject(a, "")) {
		return nil
	}
	step := j.step
	var failures []failure
	step.Lines, failures = j.run(ctx, a)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	for _, f := range failures {
		problem := j.target.subject(a, f.kind)
		problem.Benchmark = f.benchmark
		problem, err := r.problem(ctx, a, problem, f.cause)
		if err != nil {
			return err
		}
		step.Problems = append(step.Problems, problem)
	}
	return r.journal.Append(a.name, step)
}

// rounds yields each target count times, and all of them once before any twice,
// which spreads each one's samples over the whole run.
func rounds(targets []*target, count func(workload.Workload) int) iter.Seq2[int, *target] {
	return func(yield func(int, *target) bool) {
		for round, more := 0, true; more; round++ {
			more = false
			for _, t := range targets {
				if round >= count(t.Workload) {
					continue
				}
				more = true
				if !yield(round, t) {
					return
				}
			}
		}
	}
}

func (r *run) sampleJobs(targets []*target) (jobs []job) {
	for round, t := range rounds(targets, r.count) {
		if t.Kind == workload.Program {
			jobs = append(jobs, job{t, t.step("sample", round), t.step().ID, func(ctx context.Context, a arm) ([]string, []failure) {
				return r.sampleProgram(ctx, t, a, round)
			}})
		}
		for _, batch := range batches(slices.Sorted(maps.Keys(t.iterations))) {
			jobs = append(jobs, job{t, t.step(batch[0], "sample", round), t.step(batch[0]).ID, func(ctx context.Context, a arm) ([]string, []failure) {
				return r.sampleBenchmarks(ctx, t, a, round, batch)
			}})
		}
	}
	return jobs
}

// batches groups benchmarks to run in one process. Siblings share their
// parent's setup, but a long batch would keep the modes' samples far apart.
func batches(benchmarks []string) (all [][]string) {
	const maxBatch = 8
	parent := func(name string) string { top, _, _ := strings.Cut(name, "/"); return top }
	for _, name := range benchmarks {
		if n := len(all); n == 0 || len(all[n-1]) == maxBatch || parent(all[n-1][0]) != parent(name) {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], name)
	}
	return all
}

// works reports whether a benchmark has not failed under a.
func (r *run) works(t *target, a arm, benchmark string) bool {
	subject := t.subject(a, "")
	subject.Benchmark = benchmark
	return !r.hasProblem(subject)
}

func (r *run) sampleBenchmarks(ctx context.Context, t *target, a arm, round int, batch []string) (lines []string, failures []failure) {
	batch = slices.DeleteFunc(slices.Clone(batch), func(name string) bool { return !r.works(t, a, name) })
	if len(batch) == 0 {
		return nil, nil
	}
	binary, _ := t.binary(a, round)
	cmd := a.builder.Exec(t.Target, binary).With(build.Iterations(batch, t.iterations))
	results, failures := r.runBenchmarks(ctx, t, a, cmd, exactPattern(batch...))
	for _, name := range batch {
		blamed := func(f failure) bool { return f.benchmark == "" || strings.HasPrefix(name+"/", f.benchmark+"/") }
		if i := slices.IndexFunc(results, func(res result) bool { return res.name == name }); i >= 0 {
			lines = append(lines, results[i].line)
		} else if !slices.ContainsFunc(failures, blamed) {
			failures = append(failures, failure{name, raw.Empty, &workload.Error{Summary: "it was skipped, excluded by a build constraint, or its name changes from run to run"}})
		}
	}
	return lines, failures
}

func (r *run) sampleProgram(ctx context.Context, t *target, a arm, round int) (lines []string, failures []failure) {
	cmd, cleanUp, err := r.programCmd(t, a, round, t.Args)
	if err != nil {
		return nil, []failure{{"", raw.Failed, err}}
	}
	defer cleanUp()
	out, err := r.watch(ctx, t, a, cmd)
	if err != nil {
		return nil, []failure{out.failure("", err)}
	}
	for _, result := range out.results {
		lines = append(lines, raw.UseGoTestUnits(result.line))
	}
	if lines == nil {
		return nil, []failure{{"", raw.Empty, out.newError("it printed no benchmark result")}}
	}
	return lines, nil
}

func (r *run) costJobs(targets []*target) (jobs []job) {
	for round, t := range rounds(targets, r.buildCount) {
		jobs = append(jobs, job{t, t.step("cost", round), t.step().ID, func(ctx context.Context, a arm) ([]string, []failure) {
			cost, err := a.builder.Cost(ctx, t.Target, r.scratch)
			if err != nil {
				return nil, []failure{{raw.BuildBenchmark, raw.Failed, err}}
			}
			return []string{resultLine(raw.BuildBenchmark, map[string]float64{
				raw.BuildTime: cost.CPU.Seconds(), raw.LinkTime: cost.LinkCPU.Seconds(),
				raw.BuildMemory: float64(cost.PeakBytes), raw.ArchiveBytes: float64(cost.ArchiveBytes),
			})}, nil
		}})
	}
	return jobs
}

// resultLine formats figures that goexp measured, by unit.
func resultLine(benchmark string, figures map[string]float64) string {
	line := "Benchmark" + benchmark + " 1"
	for _, unit := range slices.Sorted(maps.Keys(figures)) {
		line += fmt.Sprintf(" %s %s", strconv.FormatFloat(figures[unit], 'f', -1, 64), unit)
	}
	return line
}
