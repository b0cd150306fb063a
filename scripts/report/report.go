// Package report turns a folder of raw files into benchstat.txt, report.md,
// report.html and report.json. It reads nothing else, so the same files always
// give the same bytes. docs/method.md gives the reasons for its verdicts.
package report

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"goexp/scripts/fsutil"
	"goexp/scripts/raw"
)

// A Report compares some modes with a base.
type Report struct {
	Base  string
	Modes []string
	Rows  []*Row // by workload, package, benchmark and unit

	Summaries  []Summary // one for each mode
	BySuite    []Summary // empty, unless there are several suites
	Twins      []Twins   // empty, unless some benchmarks have one
	NoiseFloor *float64  // of time; nil without a second baseline

	Warnings  []string
	Problems  []raw.Problem
	Unusable  []string
	Unmatched []Unmatched
	Settings  []raw.Setting
	Workloads []raw.Workload
}

// Write reports on the results in dir, against the mode called base, or by
// default the baseline. moduleFiles has the go.mod and go.sum that pin benchstat.
// If it refuses the results or an existing output file, it writes nothing.
func Write(ctx context.Context, dir, base string, moduleFiles fs.FS, options ...raw.Option) (*Report, error) {
	results, err := raw.ReadAll(dir, base, options...)
	if err != nil {
		return nil, err
	}
	for _, res := range results {
		if len(res.Samples) == 0 && !res.Native {
			return nil, errors.Join(fmt.Errorf("%s has no benchmark results; replace it, or move it out of the folder", filepath.Join(dir, res.Files[0])), findFirstError(res))
		}
	}
	if !slices.ContainsFunc(results[1:], func(r *raw.Results) bool { return r.Mode != raw.Repeat }) && !results[0].Native {
		err := fmt.Errorf("%s has results for %s alone; add a file for each mode to compare with it", dir, results[0].Mode)
		return nil, raw.ExplainSelection(err, results[0].Selection)
	}
	if err := checkOverwrite(dir); err != nil {
		return nil, err
	}

	write := func(name string, render func(io.Writer) error) error {
		var out bytes.Buffer
		if err := render(&out); err != nil {
			return fmt.Errorf("writing %s: %w", name, err)
		}
		return fsutil.WriteFile(filepath.Join(dir, name), out.Bytes())
	}
	// benchstat takes longer than all the rest.
	var table errgroup.Group
	table.Go(func() error {
		return write(raw.BenchstatFile, func(w io.Writer) error { return benchstat(ctx, w, results, moduleFiles) })
	})
	r := Analyze(results)
	for _, res := range results {
		res.Samples, res.Iterations = nil, nil // to make room
	}
	return r, errors.Join(write(raw.MarkdownFile, r.writeMarkdown), write(raw.HTMLFile, r.writeHTML), write(raw.JSONFile, r.writeJSON), table.Wait())
}

// findFirstError returns the first failure or unusable line in results, or nil.
func findFirstError(results *raw.Results) error {
	switch {
	case len(results.Problems) > 0:
		return results.Problems[0]
	case len(results.Unusable) > 0:
		return errors.New(results.Unusable[0])
	}
	return nil
}
