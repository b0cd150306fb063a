package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"goexp/scripts/conformance"
	"goexp/scripts/fork"
	"goexp/scripts/fsutil"
	"goexp/scripts/toolchain"
	"goexp/scripts/workload"
)

var conformanceCommand = command{
	name:    "conformance",
	args:    "[-exp MODE]...",
	summary: "run Go's own tests under a mode",
	details: `
Runs Go's test/ folder, the tests of std, cmd/compile and the libraries suite,
random generic programs and make.bash under each mode, and writes
results/conformance/MODE.md in the checkout. Tests that fail under stock Go too
are left out. Running it again repeats only what has not passed.`,
	examples: `
  goexp conformance -exp fullstencil
  goexp conformance -testdir ~/sdk/` + toolchain.Release + `/test`,

	setup: func(flags *flag.FlagSet) action {
		selection, replace := modeFlags(flags), replaceFlag(flags)
		testDir := flags.String("testdir", "", "take Go's test/ folder from `DIR`, instead of the installed Go")
		return func(ctx context.Context, args []string) error {
			if len(args) != 0 {
				return usageError("unexpected operand " + args[0])
			}
			checkout, err := fork.FindCheckout()
			if err != nil {
				return err
			}
			builder, modes, err := selection.resolve(ctx)
			if err != nil {
				return err
			}
			config := conformance.Config{Base: builder.Base, Lists: os.DirFS(filepath.Join(checkout, "test", "conformance"))}
			if config.TestDir, err = conformance.FindTestDir(*testDir, builder.Base.Version); err != nil {
				return err
			}
			workloads, err := loadWorkloads(ctx, nil)
			if err != nil {
				return err
			}
			if config.Libraries, err = workload.Select(workloads, []string{"libraries"}); err != nil {
				return err
			}
			if config.Replace, err = workload.ParseReplacements(*replace, workloads); err != nil {
				return err
			}

			var failures error
			for _, m := range modes {
				if config.Toolchain, err = builder.Build(ctx, m); err != nil {
					return err
				}
				table, ok, err := conformance.Run(ctx, config)
				if err != nil {
					return err
				}
				path := filepath.Join(checkout, "results", "conformance", string(m)+".md")
				if err := fsutil.WriteFile(path, []byte(table)); err != nil {
					return err
				}
				fmt.Println(path)
				if !ok {
					failures = errors.Join(failures, fmt.Errorf("%s does not conform; see %s", m, path))
				}
			}
			return failures
		}
	},
}
