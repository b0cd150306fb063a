package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"goexp"
	"goexp/scripts/fsutil"
	"goexp/scripts/measure"
	"goexp/scripts/raw"
	"goexp/scripts/report"
	"goexp/scripts/workload"
)

// runOptions are the flags that compare and bench share.
type runOptions struct {
	modes  modeSelection
	config measure.Config
	build  *[]string
	out    string
	quick  bool // it is the built-in quick selection
}

func runFlags(flags *flag.FlagSet) *runOptions {
	o := &runOptions{modes: modeFlags(flags), build: buildFlags(flags)}
	c := &o.config
	flags.IntVar(&c.Count, "count", 0, fmt.Sprintf("take `N` samples of each benchmark under each mode (default %d)", measure.DefaultCount))
	flags.StringVar(&c.Benchtime, "benchtime", measure.DefaultBenchtime.String(), "run each sample for `TIME`, or for 100x iterations")
	flags.DurationVar(&c.Timeout, "timeout", 0, fmt.Sprintf("give up on a benchmark that takes longer than `TIME` (default %v)", measure.DefaultTimeout))
	flags.BoolVar(&c.Instructions, "instructions", false, "count instructions too, with hardware counters or valgrind")
	flags.BoolVar(&c.BuildCost, "build-cost", false, "measure uncached builds too")
	flags.IntVar(&c.BuildCount, "build-count", 0, fmt.Sprintf("take `N` samples of each uncached build (default %d, or -count if that is less)", measure.DefaultCostCount))
	flags.StringVar(&o.out, "o", "", "write to `DIR`, or resume the run there (default: a new folder in the user's cache)")
	return o
}

var iterationCount = regexp.MustCompile(`^[1-9]\d*x$`)

// measureAndReport does a run, and returns what it could not measure.
func (o *runOptions) measureAndReport(ctx context.Context) ([]raw.Problem, error) {
	c := o.config
	if d, err := time.ParseDuration(c.Benchtime); (err != nil || d <= 0) && !iterationCount.MatchString(c.Benchtime) {
		return nil, usageError(fmt.Sprintf("bad -benchtime %q: want a time such as 100ms, or a count such as 100x", c.Benchtime))
	}
	if min(c.Count, c.BuildCount) < 0 || max(c.Count, c.BuildCount) > measure.MaxCount || c.Timeout < 0 {
		return nil, usageError(fmt.Sprintf("-build-count and -count must be from 1 to %d, and -timeout positive", measure.MaxCount))
	}
	builder, modes, err := o.modes.resolve(ctx)
	if err != nil {
		return nil, err
	}
	c.Modes = modes
	excluded := moduleFlags
	if slices.ContainsFunc(c.Workloads, func(w workload.Workload) bool { return w.InPlace }) {
		excluded = nil
		if err := logToolchainLine(ctx, builder.Base); err != nil {
			return nil, err
		}
	}
	if c.Flags, err = resolveBuildFlags(ctx, builder.Base, *o.build, excluded); err != nil {
		return nil, err
	}
	if o.quick {
		c.Count = cmp.Or(c.Count, measure.QuickCount(len(modes)))
	}

	dir := o.out
	if dir == "" {
		if dir, err = fsutil.CacheDir("runs", fmt.Sprintf("%s-%d", time.Now().Format("20060102-150405"), os.Getpid())); err != nil {
			return nil, err
		}
	}
	problems, err := measure.Run(ctx, builder, c, dir)
	if err != nil {
		return nil, err
	}
	return problems, writeReport(ctx, dir, "")
}

// writeReport reports on dir, and prints the headlines and where the rest is.
func writeReport(ctx context.Context, dir, base string, options ...raw.Option) error {
	r, err := report.Write(ctx, dir, base, goexp.Files, options...)
	if err != nil {
		return err
	}
	for _, line := range r.Unusable {
		log.Printf("skipped %s", line)
	}
	for _, p := range r.Problems {
		log.Print(p.Summary())
	}
	for _, warning := range r.Warnings {
		log.Print(warning)
	}
	for _, s := range r.Summaries {
		log.Print(s.Mode, " ", s.Sentence())
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	fmt.Printf("%s\n%s\n", filepath.Join(dir, raw.MarkdownFile), filepath.Join(dir, raw.HTMLFile))
	if r.Rows == nil {
		return errors.New("nothing was measured")
	}
	return nil
}
