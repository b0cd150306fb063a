package main

import (
	"context"
	"flag"
	"fmt"

	"goexp/scripts/raw"
)

var reportCommand = command{
	name:    "report",
	args:    "[-base MODE] [-allow-mismatch] DIR",
	summary: "write the report again from a folder of results",
	details: `
Writes benchstat.txt, report.md, report.html and report.json in DIR, from the
results there: a run of goexp, of bent or of Sweet, or the output of
go test -bench in a MODE.txt for each mode. It does not overwrite a file that
goexp did not write.`,
	examples: `
  goexp report results/libraries
  goexp report -base old .    # compares new.txt with old.txt`,

	setup: func(flags *flag.FlagSet) action {
		base := flags.String("base", "", "compare with `MODE` (default baseline)")
		allowMismatch := flags.Bool("allow-mismatch", false, "compare results whose CPU, GOOS, GOARCH, GOMAXPROCS or goexp run differs")
		return func(ctx context.Context, args []string) error {
			if len(args) != 1 {
				return usageError(fmt.Sprintf("expected 1 directory argument, got %d", len(args)))
			}
			if *allowMismatch {
				return writeReport(ctx, args[0], *base, raw.AllowMismatch)
			}
			return writeReport(ctx, args[0], *base)
		}
	},
}
