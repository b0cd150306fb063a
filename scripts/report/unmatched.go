package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"goexp/scripts/raw"
)

// An Unmatched is a benchmark that some modes lack. The base counts as a mode.
type Unmatched struct {
	Workload  string   `json:"workload,omitempty"`
	Package   string   `json:"package,omitempty"`
	Benchmark string   `json:"benchmark"`
	Present   []string `json:"present"`
	Missing   []string `json:"missing"`
}

func (u Unmatched) title() string { return strings.TrimSpace(u.Package + " " + u.Benchmark) }

// withoutUnit returns the key that all the series of one benchmark share.
func withoutUnit(series raw.Series) raw.Series {
	series.Unit = ""
	return series
}

func compareSeries(a, b raw.Series) int {
	return cmp.Or(cmp.Compare(a.Workload, b.Workload), cmp.Compare(a.Package, b.Package), cmp.Compare(a.Benchmark, b.Benchmark))
}

// findUnmatched lists the benchmarks that some of results lack, and warns of
// them and of missing units. The first of results is the base.
func (r *Report) findUnmatched(results []*raw.Results) {
	present := map[raw.Series][]bool{} // by index in results
	for i, res := range results {
		for series := range res.Samples {
			key := withoutUnit(series)
			if present[key] == nil {
				present[key] = make([]bool, len(results))
			}
			present[key][i] = true
		}
	}
	var keys []raw.Series
	for key, has := range present {
		if slices.Contains(has, false) && !raw.DescribesBinary(key.Benchmark) {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, compareSeries)
	for _, key := range keys {
		u := Unmatched{Workload: key.Workload, Package: key.Package, Benchmark: results[slices.Index(present[key], true)].TrimProcs(key)}
		for i, res := range results {
			if present[key][i] {
				u.Present = append(u.Present, res.Mode)
			} else {
				u.Missing = append(u.Missing, res.Mode)
			}
		}
		r.Unmatched = append(r.Unmatched, u)
	}

	// warnMissing warns of what results[has] has and results[lacks] lacks, and returns those benchmarks.
	warnMissing := func(has, lacks int) (missing []raw.Series) {
		var example string
		for i, key := range keys {
			if present[key][has] && !present[key][lacks] {
				missing, example = append(missing, key), cmp.Or(example, r.Unmatched[i].title())
			}
		}
		if missing != nil {
			r.addWarning("%s lacks %s that %s has, such as %s. The means cover only what every mode has.",
				results[lacks].Mode, plural(len(missing), "benchmark"), results[has].Mode, example)
		}
		units, benchmarks := map[string]bool{}, map[raw.Series]bool{}
		for series := range results[has].Samples {
			if results[lacks].Samples[series] == nil && present[withoutUnit(series)][lacks] {
				units[series.Unit], benchmarks[withoutUnit(series)] = true, true
			}
		}
		if len(units) > 0 {
			r.addWarning("In %s, %s lacks a unit that %s has: %s.",
				plural(len(benchmarks), "benchmark"), results[lacks].Mode, results[has].Mode, strings.Join(slices.Sorted(maps.Keys(units)), ", "))
		}
		return missing
	}
	for i := 1; i < len(results); i++ {
		r.warnOfSuffixes(results[0], results[i], warnMissing(0, i), warnMissing(i, 0))
	}
}

// warnOfSuffixes warns if GOMAXPROCS could be why a benchmark of baseOnly does
// not match one of modeOnly.
func (r *Report) warnOfSuffixes(base, mode *raw.Results, baseOnly, modeOnly []raw.Series) {
	const maxProcs = 511 // a larger suffix is a size

	// listStems returns what a name would be without GOMAXPROCS, under each reading of it.
	listStems := func(series raw.Series) []raw.Series {
		stem, procs := series, 0
		if stem.Benchmark, procs = raw.SplitSuffix(series.Benchmark); procs > maxProcs {
			return []raw.Series{series}
		}
		return []raw.Series{series, stem}
	}
	baseNames := map[raw.Series]string{}
	for _, series := range baseOnly {
		for _, stem := range listStems(series) {
			baseNames[stem] = series.Benchmark
		}
	}
	for _, series := range modeOnly {
		if id := series.PackageID(); base.Procs[id] != 0 && base.Procs[id] == mode.Procs[id] {
			continue
		}
		for _, stem := range listStems(series) {
			if name, ok := baseNames[stem]; ok {
				r.addWarning("%s in %s and %s in %s differ only in a numeric suffix, and were not compared. If it is GOMAXPROCS, run both with the same -cpu.",
					name, base.Mode, series.Benchmark, mode.Mode)
				return
			}
		}
	}
}

func (r *Report) unmatchedTable() Table {
	t := Table{Title: "Benchmarks that some modes lack", Labels: 3, Header: []string{"benchmark", "present in", "missing from"}}
	for _, u := range r.Unmatched[:min(len(r.Unmatched), maxListed)] {
		t.Rows = append(t.Rows, []Cell{{Text: u.title()}, {Text: strings.Join(u.Present, ", ")}, {Text: strings.Join(u.Missing, ", ")}})
	}
	if len(r.Unmatched) > maxListed {
		t.Note = fmt.Sprintf("report.json has the other %d.", len(r.Unmatched)-maxListed)
	}
	return t
}
