package measure

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"goexp/scripts/build"
	"goexp/scripts/raw"
	"goexp/scripts/workload"
)

// A target is a package that is built under each mode.
type target struct {
	build.Target
	dir        string          // holds its binaries
	iterations map[string]int  // in a sample of each benchmark, named without "Benchmark"
	echoed     map[string]bool // the lines of its output that the terminal has shown
}

// newTarget returns the target for pkg, whose binaries go under its workload's scratch directory.
func newTarget(pkg build.Target, scratch string) *target {
	return &target{Target: pkg, dir: filepath.Join(scratch, "bin", fmt.Sprintf("%.8x", sha256.Sum256([]byte(pkg.ImportPath)))), echoed: map[string]bool{}}
}

// subject returns a problem with t under a, to be filled in.
func (t *target) subject(a arm, kind raw.ProblemKind) raw.Problem {
	return raw.Problem{Mode: a.name, Workload: t.Name, Package: t.ImportPath, Kind: kind}
}

// step returns an empty step of t. The words tell it from t's other steps.
func (t *target) step(words ...any) raw.Step {
	id := strings.TrimSpace(fmt.Sprintln(append([]any{t.Name, t.ImportPath}, words...)...))
	return raw.Step{ID: id, Workload: t.Name, Package: t.ImportPath}
}

// binary returns the path of the binary for a round, and the seed of its
// layout. No two arms share a seed, so the noise floor includes layout luck.
func (t *target) binary(a arm, round int) (path string, seed int) {
	seed = 1 + a.index*raw.Layouts + round%raw.Layouts
	return filepath.Join(t.dir, strconv.Itoa(seed)), seed
}

// A plan is what building found out. It is written only at the end of that, so
// that a mistake leaves no run behind.
type plan struct {
	workloads []raw.Workload
	targets   []*target
	steps     []armStep
}

type armStep struct {
	arm arm
	raw.Step
}

// prepare builds everything, so that nothing runs beside a measurement.
func (r *run) prepare(ctx context.Context) (*plan, error) {
	p := &plan{}
	for i, w := range r.Workloads {
		log.Printf("building %s (%d of %d)", w.Name, i+1, len(r.Workloads))
		if err := r.prepareWorkload(ctx, p, w); err != nil {
			return nil, err
		}
	}
	if len(p.targets) == 0 && r.Strict {
		return nil, errors.New("nothing could be measured")
	}
	return p, nil
}

// fail adds a problem to the plan, unless it must end the run.
func (r *run) fail(ctx context.Context, p *plan, a arm, problem raw.Problem, cause error) error {
	if r.Strict && a.index == 0 && ctx.Err() == nil {
		if problem.Kind == raw.Unbuildable {
			return fmt.Errorf("%s does not build; fix it, or leave it out: %w", problem.Package, cause)
		}
		if problem.Package == "" {
			return cause
		}
	}
	problem, err := r.problem(ctx, a, problem, cause)
	p.steps = append(p.steps, armStep{a, raw.Step{ID: problem.Summary(), Problems: []raw.Problem{problem}}})
	return err
}

func (r *run) prepareWorkload(ctx context.Context, p *plan, w workload.Workload) error {
	baseline := r.arms[0]
	subject := raw.Problem{Workload: w.Name, Kind: raw.Unavailable}
	if r.hasProblem(subject) {
		return nil
	}
	scratch := filepath.Join(r.scratch, "workloads", w.Name)
	if err := os.MkdirAll(scratch, 0o777); err != nil {
		return err
	}
	goCmd, err := baseline.builder.Toolchain.Go()
	if err != nil {
		return err
	}

	source, err := w.Fetch(ctx, goCmd, r.Replace, scratch)
	p.workloads = append(p.workloads, raw.Workload{Name: w.Name, Suite: w.Suite, Origin: source.Origin, Note: w.Note})
	var packages []build.Target
	if err == nil {
		packages, err = baseline.builder.Targets(ctx, source)
	}
	if err != nil {
		return r.fail(ctx, p, baseline, subject, err)
	}

	targetsBefore, problemsBefore := len(p.targets), len(r.problems)
	// Every package is built before the first trial, so that a compile error ends a strict run early.
	var targets []*target
	for _, pkg := range packages {
		t := newTarget(pkg, scratch)
		targets = append(targets, t)
		path, seed := t.binary(baseline, 0)
		if t.Kind != workload.Test {
			continue
		}
		if err := baseline.builder.Layout(ctx, pkg, path, seed); err != nil {
			if err := r.fail(ctx, p, baseline, t.subject(arm{}, raw.Unbuildable), err); err != nil {
				return err
			}
		}
	}
	for _, t := range targets {
		if err := r.prepareTarget(ctx, p, t); err != nil {
			return err
		}
	}
	if w.Kind == workload.Test {
		if err := r.findUnpaired(ctx, p, source, targets, scratch); err != nil {
			return err
		}
	}
	if len(p.targets) == targetsBefore && len(r.problems) == problemsBefore {
		subject.Kind = raw.Empty
		return r.fail(ctx, p, baseline, subject, &workload.Error{
			Summary: "nothing to run",
			Output:  fmt.Sprintf("no benchmark in %s matches %q; see what there is with go test -list Benchmark", strings.Join(w.Packages, " "), cmp.Or(w.Bench, ".")),
		})
	}
	return nil
}

// prepareTarget builds t for each arm, and adds it to the plan if it has
// anything to measure.
func (r *run) prepareTarget(ctx context.Context, p *plan, t *target) error {
	baseline := r.arms[0]
	if t.Kind == workload.Test {
		if r.hasProblem(t.subject(arm{}, "")) { // no configuration can build it
			return nil
		}
		path, _ := t.binary(baseline, 0)
		if err := r.findBenchmarks(ctx, p, t, path); err != nil || len(t.iterations) == 0 {
			return err
		}
	}

	for _, a := range r.arms {
		if r.hasProblem(t.subject(a, "")) {
			continue
		}
		err := r.buildArm(ctx, p, t, a)
		if _, ok := errors.AsType[changedBinary](err); ok {
			return r.journal.DifferentRun(err.Error())
		}
		if err != nil && a.index == 0 {
			return r.fail(ctx, p, a, t.subject(arm{}, raw.Unbuildable), err)
		}
		if err != nil {
			if err := r.fail(ctx, p, a, t.subject(a, raw.Unbuildable), err); err != nil {
				return err
			}
		}
	}
	p.targets = append(p.targets, t)
	return nil
}

// A changedBinary is a package that no longer builds to what was measured.
type changedBinary string

func (pkg changedBinary) Error() string { return string(pkg) + " has changed since it began" }

// buildArm measures the size of t under a, and links each layout that is still needed.
func (r *run) buildArm(ctx context.Context, p *plan, t *target, a arm) error {
	if a.name != raw.Repeat { // sizes are exact
		size, err := a.builder.Size(ctx, t.Target, filepath.Join(t.dir, "whole"))
		if err != nil {
			return err
		}
		step := t.step("size")
		if before := r.journal.Outcome(a.name, step.ID).Binary; before != "" && before != size.Hash {
			return changedBinary(t.ImportPath)
		}
		step.Binary, step.Lines = size.Hash, []string{sizeLine(size)}
		p.steps = append(p.steps, armStep{a, step})
	}
	if t.Kind == workload.Build {
		return nil
	}

	links, linkCtx := errgroup.WithContext(ctx)
	links.SetLimit(runtime.GOMAXPROCS(0))
	for round := range min(r.count(t.Workload), raw.Layouts) {
		links.Go(func() error {
			path, seed := t.binary(a, round)
			return a.builder.Layout(linkCtx, t.Target, path, seed)
		})
	}
	return links.Wait()
}

func sizeLine(size build.Size) string {
	return resultLine(raw.SizeBenchmark, map[string]float64{
		raw.FileBytes: float64(size.File), raw.StrippedBytes: float64(size.Stripped),
		raw.TextBytes: float64(size.Text), raw.RODataBytes: float64(size.ROData),
		raw.GenericBytes: float64(size.Generic), raw.ShapedBytes: float64(size.Shaped),
		raw.PCLNTabBytes: float64(size.PCLNTab), raw.TypeBytes: float64(size.Types),
		raw.DictionaryBytes: float64(size.Dictionaries), raw.DWARFBytes: float64(size.DWARF),
	})
}

// findBenchmarks runs the benchmarks of t that match its pattern, which alone
// shows their sub-benchmarks, and how many iterations fill a sample. Every arm
// gets that many: if a faster mode ran more, a benchmark's setup would be spread
// thinner, and the mode would seem to allocate less.
func (r *run) findBenchmarks(ctx context.Context, p *plan, t *target, binary string) error {
	baseline, step := r.arms[0], t.step("iterations")
	if step.Iterations = r.journal.Outcome(baseline.name, step.ID).Iterations; step.Iterations == nil {
		step.Iterations = map[string]int{}
		results, failures := r.runBenchmarks(ctx, t, baseline, baseline.builder.Exec(t.Target, binary), cmp.Or(t.Bench, "."))
		for _, result := range results {
			step.Iterations[result.name] = result.iterations
		}
		for _, f := range failures {
			problem := t.subject(baseline, f.kind)
			problem.Benchmark = f.benchmark
			if err := r.fail(ctx, p, baseline, problem, f.cause); err != nil {
				return err
			}
		}
		p.steps = append(p.steps, armStep{baseline, step})
	}
	t.iterations = step.Iterations
	return context.Cause(ctx)
}
