// Package measure builds workloads under each mode, runs them, and appends the
// samples to raw files. docs/method.md gives the reasons for the way it does so.
package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"goexp/scripts/build"
	"goexp/scripts/fsutil"
	"goexp/scripts/mode"
	"goexp/scripts/proc"
	"goexp/scripts/raw"
	"goexp/scripts/toolchain"
	"goexp/scripts/workload"
)

// Defaults for a Config, where neither it nor a workload says otherwise.
const (
	DefaultCount     = raw.Layouts
	DefaultCostCount = 3
	DefaultBenchtime = 50 * time.Millisecond
	DefaultTimeout   = 5 * time.Minute
)

// QuickCount is the number of samples that lets the quick selection end in about
// the same time, whatever the number of modes beside the two baselines.
func QuickCount(modes int) int {
	const fewest = 10 // below this, a test has no power left
	return max(fewest, min(DefaultCount, 3*DefaultCount/(2+modes)))
}

// MaxCount is the most samples that a run takes of one benchmark.
const MaxCount = 10_000

// A Config describes a run. Running an equal one resumes it.
type Config struct {
	Modes     []mode.Mode // to compare with baseline
	Workloads []workload.Workload
	Replace   workload.Replacements
	Flags     build.Flags

	Count        int
	BuildCount   int `json:",omitempty"` // of uncached builds
	Benchtime    string
	Instructions bool
	BuildCost    bool // measure it for the workloads that are run, too

	// Timeout limits one benchmark or program. It may change on resuming.
	Timeout time.Duration `json:"-"`

	// Strict ends the run before it starts if baseline cannot build something.
	Strict bool
}

func (c Config) count(w workload.Workload) int {
	if w.Kind == workload.Build {
		return c.buildCount(w)
	}
	return cmp.Or(c.Count, w.Count, DefaultCount)
}

// sampleTime is about how long one sample of all of w takes.
func (c Config) sampleTime(w workload.Workload) time.Duration {
	benchtime, err := time.ParseDuration(c.Benchtime)
	if err != nil || w.Kind != workload.Test { // a number of iterations says nothing of time
		return w.SampleTime
	}
	return time.Duration(float64(w.SampleTime) * float64(benchtime) / float64(DefaultBenchtime))
}

// buildCount is the number of uncached builds of w. Each takes minutes, so Count
// can lower it, but not raise it.
func (c Config) buildCount(w workload.Workload) int {
	usual := cmp.Or(w.Count, DefaultCostCount)
	if w.Kind != workload.Build {
		if !c.BuildCost {
			return 0
		}
		usual = min(usual, DefaultCostCount)
	}
	return cmp.Or(c.BuildCount, min(usual, cmp.Or(c.Count, usual)))
}

func (c Config) timeout(w workload.Workload) time.Duration {
	return cmp.Or(c.Timeout, w.Timeout, DefaultTimeout)
}

// An arm is one raw file's worth of samples: a mode, or baseline's repeat.
type arm struct {
	name    string
	index   int
	builder *build.Builder
}

type run struct {
	Config
	dir      string
	scratch  string
	journal  *raw.Journal
	arms     []arm // baseline, its repeat, then the other modes
	counter  proc.InstructionCounter
	problems []raw.Problem
	started  bool // the raw files exist
}

// Run measures into dir, and returns what could not be measured.
func Run(ctx context.Context, toolchains toolchain.Builder, config Config, dir string) (_ []raw.Problem, err error) {
	config.Modes = slices.DeleteFunc(slices.Clone(config.Modes), mode.Baseline.Same)
	r := &run{Config: config, dir: dir}
	if r.Instructions {
		if r.counter, err = proc.FindInstructionCounter(ctx); err != nil {
			return nil, err
		}
	}

	knobs, err := listKnobSettings()
	if err != nil {
		return nil, err
	}

	names := []string{raw.Baseline, raw.Repeat}
	for _, m := range r.Modes {
		names = append(names, string(m))
	}
	if r.journal, err = raw.OpenJournal(ctx, dir, r.id(toolchains.Version(), knobs), names); err != nil {
		return nil, err
	}
	defer r.journal.Close()
	r.announce(len(names))

	if r.scratch, err = fsutil.PathKey("scratch", dir); err != nil {
		return nil, err
	}
	if err := errors.Join(os.RemoveAll(r.scratch), os.MkdirAll(r.scratch, 0o777)); err != nil {
		return nil, err
	}
	defer os.RemoveAll(r.scratch)
	settings := r.settings(toolchains, knobs) // before our own load shows

	for i, m := range slices.Concat([]mode.Mode{mode.Baseline, mode.Baseline}, r.Modes) {
		t, err := toolchains.Build(ctx, m)
		if err != nil {
			return nil, err
		}
		builder, err := build.New(t, r.Flags, r.scratch)
		if err != nil {
			return nil, err
		}
		r.arms = append(r.arms, arm{names[i], i, builder})
		r.problems = append(r.problems, r.journal.Problems(names[i])...)
	}

	plan, err := r.prepare(ctx)
	if err != nil {
		return nil, err
	}
	if err := r.journal.Start(settings, plan.workloads); err != nil {
		return nil, err
	}
	r.started = true
	if err := r.execute(ctx, plan); err != nil {
		return nil, fmt.Errorf("%w\nThe samples so far are safe. To go on, run the same command with -o %s", err, dir)
	}
	return r.problems, nil
}

// announce says how long the run will take, if its workloads say.
func (r *run) announce(arms int) {
	var total time.Duration
	for _, w := range r.Workloads {
		total += time.Duration(arms-1)*w.BuildTime + time.Duration(arms*r.count(w))*r.sampleTime(w)
	}
	if total > 0 {
		log.Printf("this run takes about %s on two cores, once the toolchains are built; Ctrl-C stops it, and -o %s resumes it", roughly(total), r.dir)
	}
}

// problem records and logs a failure of p's subject under a, and returns it. If the
// subject is not to blame, it returns an error that should end the run.
func (r *run) problem(ctx context.Context, a arm, p raw.Problem, cause error) (raw.Problem, error) {
	if ctx.Err() != nil {
		return p, context.Cause(ctx)
	}
	if strings.Contains(cause.Error(), syscall.ENOSPC.Error()) {
		return p, fmt.Errorf("the disk is full: %w", cause)
	}
	if p.Mode == raw.Repeat {
		p.Mode = raw.Baseline
	}
	p.Cause = toolchain.AdviseNewerGo(cause).Error()
	message, split := p.Error(), workload.SplitError(cause)
	published := split.Summary
	if split.Output != "" {
		if err := r.appendLog(a, p.Summary(), p.Cause); err != nil {
			return p, err
		}
		published += "; its output is in " + getLogPath(a)
		message += "\nSee " + filepath.Join(r.dir, getLogPath(a))
	}
	if !r.hasProblem(p) {
		log.Print(message)
	}
	p.Cause = published
	r.problems = append(r.problems, p)
	return p, nil
}

// hasProblem reports whether a known problem rules out subject, or something
// that contains it.
func (r *run) hasProblem(subject raw.Problem) bool {
	if subject.Mode == raw.Repeat {
		subject.Mode = raw.Baseline
	}
	covers := func(known, part string) bool { return known == "" || known == part }
	return slices.ContainsFunc(r.problems, func(p raw.Problem) bool {
		return p.Workload == subject.Workload && covers(p.Mode, subject.Mode) && covers(p.Package, subject.Package) &&
			(covers(p.Benchmark, subject.Benchmark) || strings.HasPrefix(subject.Benchmark, p.Benchmark+"/"))
	})
}
