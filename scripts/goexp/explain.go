package main

import (
	"context"
	"flag"
	"os"
	"slices"
	"strings"

	"goexp/scripts/explain"
)

var explainCommand = command{
	name:    "explain",
	args:    "[-exp MODE]... [-bench RE] [-run] PACKAGE [-- ARGS...]",
	summary: "say which generics a mode changes, and how",
	details: `
Builds PACKAGE under baseline and a mode, and prints a row for each generic:
its copies, bytes and share of CPU time. Then it lists the calls that are now
inlined and the values that left the heap, with file and line, and the generics
that would gain most from being written by hand.

It runs a package's benchmarks, but a main package only with -run.`,
	examples: `
  goexp explain -bench Decode ./codec
  goexp explain ./cmd/server
  goexp explain -run ./cmd/convert -- -in big.json`,

	setup: func(flags *flag.FlagSet) action {
		selection, build := modeFlags(flags), buildFlags(flags)
		flags.Lookup("gcflags").Usage = "" // declared only to refuse it with a reason
		var config explain.Config
		flags.StringVar(&config.Bench, "bench", "", "run only the benchmarks that match `RE`")
		flags.StringVar(&config.Benchtime, "benchtime", "500ms", "run each benchmark for `TIME`")
		flags.BoolVar(&config.RunMain, "run", false, "run a main package, with the ARGS, to profile it")
		flags.IntVar(&config.Rows, "n", 25, "show `N` rows, or with 0 all")
		return func(ctx context.Context, args []string) error {
			if len(args) == 0 {
				args = []string{"."}
			}
			if len(args) > 1 && !config.RunMain || config.Rows < 0 {
				return usageError("name one package, and no negative -n")
			}
			config.Package, config.Args = args[0], args[1:]
			if slices.ContainsFunc(*build, func(flag string) bool { return strings.HasPrefix(flag, "-gcflags=") }) {
				return usageError("-gcflags would replace the -m that explain reads; leave it out")
			}
			builder, modes, err := selection.resolve(ctx)
			if err != nil {
				return err
			}
			if config.Flags, err = resolveBuildFlags(ctx, builder.Base, *build, []string{"gcflags"}); err != nil {
				return err
			}
			if err := logToolchainLine(ctx, builder.Base); err != nil {
				return err
			}
			return explain.Run(ctx, os.Stdout, builder, modes, config)
		}
	},
}
