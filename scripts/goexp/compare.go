package main

import (
	"context"
	"errors"
	"flag"

	"goexp/scripts/workload"
)

var compareCommand = command{
	name:    "compare",
	args:    "[-exp MODE]... [-bench RE] [-count N] [-o DIR] [PACKAGES]",
	summary: "measure your own benchmarks under baseline and each mode",
	details: `
Builds the tests of PACKAGES (by default the current one) under baseline and
each mode, runs their benchmarks interleaved, and prints where the report is.
It writes nothing in your module, and fails if a benchmark does.`,
	examples: `
  goexp compare ./...
  goexp compare -exp fullstencil -bench 'Sort|Map' -instructions -o /tmp/run .
  goexp compare -pgo=cpu.pprof -tags=purego ./codec`,

	setup: func(flags *flag.FlagSet) action {
		options := runFlags(flags)
		bench := flags.String("bench", ".", "run the benchmarks that match `RE`, as go test does")
		return func(ctx context.Context, packages []string) error {
			w, err := workload.Local(packages, *bench)
			if err != nil {
				return usageError(err.Error())
			}
			options.config.Workloads, options.config.Strict = []workload.Workload{w}, true
			problems, err := options.measureAndReport(ctx)
			if err == nil && len(problems) > 0 {
				return errors.New("some benchmarks could not be measured; the report has the rest")
			}
			return err
		}
	},
}
