package measure

import (
	"cmp"
	"context"
	"log"
	"maps"
	"slices"
	"strings"

	"goexp/scripts/fsutil"
	"goexp/scripts/raw"
	"goexp/scripts/workload"
)

// findUnpaired adds a problem for each benchmark of source that a mode has and
// baseline lacks. targets are baseline's packages, after their trials.
func (r *run) findUnpaired(ctx context.Context, p *plan, source workload.Source, targets []*target, scratch string) error {
	for _, a := range r.arms[2:] {
		packages, err := a.builder.Targets(ctx, source)
		if err != nil {
			log.Printf("cannot search %s for benchmarks that only %s has: %v", source.Name, a.name, err)
		}
		for _, pkg := range packages {
			t := newTarget(pkg, scratch)
			if i := slices.IndexFunc(targets, func(t *target) bool { return t.ImportPath == pkg.ImportPath }); i >= 0 {
				t = targets[i]
				if len(t.iterations) == 0 && slices.Equal(t.Files, pkg.Files) {
					continue // building every such package under every mode would be slow
				}
			}
			if err := r.findUnpairedIn(ctx, p, t, a); err != nil {
				return err
			}
		}
	}
	return context.Cause(ctx)
}

// findUnpairedIn runs, under a, the benchmarks of t that baseline's trial did not
// find. Only a run shows sub-benchmarks.
func (r *run) findUnpairedIn(ctx context.Context, p *plan, t *target, a arm) error {
	const maxPatternBytes = 100 << 10 // Linux limits one argument to 128 KiB

	if r.hasProblem(t.subject(a, "")) || r.hasProblem(t.subject(r.arms[0], "")) {
		return nil
	}
	binary, seed := t.binary(a, 0)
	if !fsutil.Exists(binary) {
		if err := a.builder.Layout(ctx, t.Target, binary, seed); err != nil {
			return r.fail(ctx, p, a, t.subject(a, raw.Unbuildable), err)
		}
	}

	var failed []string
	for _, problem := range r.problems {
		if problem.Workload == t.Name && problem.Package == t.ImportPath && problem.Benchmark != "" && problem.Kind != raw.Unpaired {
			failed = append(failed, problem.Benchmark)
		}
	}
	known := slices.AppendSeq(slices.Clone(failed), maps.Keys(t.iterations))
	skip := known
	if len(exactPattern(skip...)) > maxPatternBytes {
		skip = failed
	}
	results, failures := r.runBenchmarks(ctx, t, a, a.builder.Exec(t.Target, binary), cmp.Or(t.Bench, "."), slices.Clone(skip)...)

	var names []string
	for _, result := range results {
		names = append(names, result.name)
	}
	for _, f := range failures {
		names = append(names, f.benchmark)
	}
	for _, name := range names {
		// Sampling reports a failure of the binary, or of a known benchmark's parent.
		if name == "" || slices.ContainsFunc(known, func(other string) bool { return strings.HasPrefix(other+"/", name+"/") }) {
			continue
		}
		problem := t.subject(a, raw.Unpaired)
		problem.Benchmark = name
		cause := &workload.Error{Summary: "baseline skips it, a build constraint excludes it there, or its name changes from run to run"}
		if err := r.fail(ctx, p, a, problem, cause); err != nil {
			return err
		}
	}
	return nil
}
