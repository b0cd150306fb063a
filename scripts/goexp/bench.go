package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"goexp"
	"goexp/scripts/workload"
)

var benchCommand = command{
	name:    "bench",
	args:    "[-suite NAME]... [-exp MODE]... [-o DIR] [FILE.toml]...",
	summary: "measure the curated workloads, or those in a file",
	details: `
Measures workloads under baseline and each mode, and prints where the report
is. Without -suite it takes the workloads of the FILEs, or with no FILE a quick
selection that downloads nothing, and takes fewer samples the more modes there
are. What cannot be measured is named in the report, and the rest goes on.`,
	examples: `
  goexp bench -list
  goexp bench -suite libraries -suite std -exp fullstencil
  goexp bench -suite xbench -replace golang.org/x/benchmarks=../benchmarks
  goexp bench my-workloads.toml`,

	setup: func(flags *flag.FlagSet) action {
		options := runFlags(flags)
		suites := listFlag(flags, "suite", "measure the suite or workload `NAME`, or all; can be repeated")
		replace := replaceFlag(flags)
		list := flags.Bool("list", false, "list the workloads, and measure nothing")
		return func(ctx context.Context, files []string) error {
			all, err := loadWorkloads(ctx, files)
			if err != nil {
				return err
			}
			names := strings.FieldsFunc(strings.Join(*suites, ","), func(r rune) bool { return r == ',' })
			if *list && len(names) == 0 {
				names = []string{workload.All}
			}
			c := &options.config
			if c.Workloads, err = workload.Select(all, names); err != nil {
				return err
			}
			if *list {
				return listWorkloads(c.Workloads)
			}
			if c.Replace, err = workload.ParseReplacements(*replace, all); err != nil {
				return err
			}
			options.quick = len(names)+len(files) == 0
			_, err = options.measureAndReport(ctx)
			return err
		}
	},
}

// loadWorkloads returns the project's workloads and those in files. The files'
// are the quick selection, if there are any.
func loadWorkloads(ctx context.Context, files []string) ([]workload.Workload, error) {
	bench, err := fs.Sub(goexp.Files, "bench")
	if err != nil {
		return nil, err
	}
	builtin, err := workload.Builtin(ctx, bench)
	if err != nil {
		return nil, err
	}
	var added []workload.Workload
	for _, file := range files {
		workloads, err := workload.Load(file)
		if err != nil {
			return nil, err
		}
		added = append(added, workloads...)
	}
	all := slices.Concat(builtin, added)
	for i := range all {
		if added != nil {
			all[i].Quick = i >= len(builtin)
		}
	}
	return all, nil
}

func listWorkloads(workloads []workload.Workload) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SUITE\tWORKLOAD\tKIND\tQUICK\tMODULES")
	for _, w := range workloads {
		quick := "no"
		if w.Quick {
			quick = "yes"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", w.Suite, w.Name, w.Kind, quick, cmp.Or(strings.Join(w.Pins(), " "), "-"))
	}
	return table.Flush()
}
