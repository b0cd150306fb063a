package main

// What the templates pick from the published runs.

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"goexp/scripts/raw"
	"goexp/scripts/report"
)

// A Run is a folder under results/.
type Run struct{ *report.Report }

// readRuns returns the runs in dir, by name.
func readRuns(dir string) (map[string]Run, error) {
	baselines, err := filepath.Glob(filepath.Join(dir, "*", raw.Baseline+".txt"))
	runs := map[string]Run{}
	for _, baseline := range baselines {
		folder := filepath.Dir(baseline)
		results, err := raw.ReadAll(folder, raw.Baseline)
		if err != nil {
			return nil, err
		}
		if results[0].Unfinished {
			return nil, fmt.Errorf("the run in %s is unfinished", folder)
		}
		runs[filepath.Base(folder)] = Run{report.Analyze(results)}
	}
	return runs, err
}

// Setting returns the value of one of r's configuration lines.
func (r Run) Setting(key string) (string, error) {
	for _, s := range r.Settings {
		if s.Key == key {
			return s.Value, nil
		}
	}
	return "", fmt.Errorf("the run has no setting %q", key)
}

// Floor is the run's noise floor for one benchmark's time.
func (r Run) Floor() string { return fmt.Sprintf("%.1f%%", 100**r.NoiseFloor) }

// Select returns the rows of a unit whose "SUITE WORKLOAD BENCHMARK" matches pattern.
func (r Run) Select(unit, pattern string) (Selection, error) {
	all := Selection{Label: unit}
	for _, row := range r.Rows {
		if row.Unit.Name == unit {
			all.rows = append(all.rows, row)
		}
	}
	return all.Only(pattern)
}

// LargePrograms returns the rows of the five real programs in the suite programs.
func (r Run) LargePrograms(unit string) (Selection, error) {
	return r.Select(unit, "^programs (cmd-|pebble|gopls|client-go)")
}

// TimedPrograms returns the times of x/benchmarks' programs, but for two with
// few samples, and build, which runs one compiler binary under every mode.
func (r Run) TimedPrograms() (Selection, error) {
	times, err := r.Select(raw.Time, "")
	if err != nil {
		return Selection{}, err
	}
	return times.Except("build|gc_latency|krishna")
}

// A Selection is some rows of one run, in one unit. It is never empty.
type Selection struct {
	Label string
	rows  []*report.Row
}

// Only keeps the rows that match pattern, as in Select.
func (s Selection) Only(pattern string) (Selection, error) { return s.filter(pattern, true) }

// Except drops them.
func (s Selection) Except(pattern string) (Selection, error) { return s.filter(pattern, false) }

func (s Selection) filter(pattern string, keep bool) (Selection, error) {
	re, err := regexp.Compile(pattern)
	if err != nil {
		return s, err
	}
	s.rows = slices.DeleteFunc(slices.Clone(s.rows), func(row *report.Row) bool {
		return re.MatchString(row.Suite+" "+row.Workload+" "+row.Benchmark) != keep
	})
	if len(s.rows) == 0 {
		return s, fmt.Errorf("%q leaves nothing of %s", pattern, s.Label)
	}
	return s, nil
}

// flatten lists rows, each of which is a Selection or a list of them.
func flatten(rows []any) (selections []Selection) {
	for _, row := range rows {
		if list, ok := row.([]Selection); ok {
			selections = append(selections, list...)
		} else {
			selections = append(selections, row.(Selection))
		}
	}
	return selections
}

// As returns s with another label.
func (s Selection) As(label string) Selection { return Selection{label, s.rows} }

// Len is the number of rows.
func (s Selection) Len() int { return len(s.rows) }

// Each returns a selection for each row, labelled with its benchmark, or for a
// binary's figures with its workload.
func (s Selection) Each() (each []Selection) {
	for i, row := range s.rows {
		label := strings.TrimSuffix(row.Benchmark, "/impl=generic")
		if label == raw.SizeBenchmark || label == raw.BuildBenchmark {
			label = row.Workload
		}
		each = append(each, Selection{label, s.rows[i : i+1]})
	}
	return each
}

// Judged returns those of Each to which the report gives that verdict under mode.
func (s Selection) Judged(verdict report.Verdict, mode string) []Selection {
	return slices.DeleteFunc(s.Each(), func(one Selection) bool {
		return !slices.ContainsFunc(one.rows[0].Changes, func(c *report.Change) bool {
			return c != nil && c.Mode == mode && c.Verdict() == verdict
		})
	})
}
