package report

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"

	"golang.org/x/perf/benchfmt"

	"goexp/scripts/raw"
)

// A Row is one benchmark in one unit, under every mode.
type Row struct {
	Workload, Suite, Package string
	Benchmark                string // without the GOMAXPROCS suffix
	Label                    string // enough of the above to tell it from the others
	Unit                     *Unit

	Base    *Figure
	Floor   float64   // the distance from 1 within which a ratio is noise
	Changes []*Change // by mode; nil where a mode has no samples

	repeat     *Figure  // the second baseline, if any
	pooled     *Figure  // both baselines
	iterations raw.Span // of those, for allocations
}

// A Change is a mode's figure beside the base's.
type Change struct {
	*Figure
	Mode  string
	Ratio float64

	row        *Row
	iterations raw.Span
	differs    bool
}

// Verdict is empty for a real difference in a unit with no known direction.
func (c *Change) Verdict() Verdict {
	return c.row.Unit.verdict(c.differs, cmp.Compare(c.Median, c.row.Base.Median))
}

func (r *Row) changes() []*Change {
	return slices.DeleteFunc(slices.Clone(r.Changes), func(c *Change) bool { return c == nil })
}

// Samples returns those of a mode, or of either baseline, in the order of their rounds.
func (r *Row) Samples(mode string) []float64 {
	figures := map[string]*Figure{raw.Baseline: r.Base, raw.Repeat: r.repeat}
	for _, c := range r.changes() {
		figures[c.Mode] = c.Figure
	}
	if figures[mode] == nil {
		return nil
	}
	return figures[mode].samples
}

func (r *Row) packageID() raw.PackageID { return raw.PackageID{Workload: r.Workload, Path: r.Package} }

// complete reports whether every mode has r.
func (r *Row) complete() bool { return !slices.Contains(r.Changes, nil) }

func (r *Report) rowsIn(s *Section) []*Row {
	return slices.DeleteFunc(slices.Clone(r.Rows), func(row *Row) bool { return row.Unit.Section != s })
}

// Analyze compares the rest of results with the first.
func Analyze(results []*raw.Results) *Report {
	base := results[0]
	r := &Report{Base: base.Mode, Settings: base.Settings, Workloads: base.Workloads}
	repeat := &raw.Results{}
	var modes []*raw.Results
	knownProblems := map[string]bool{}
	metadata := benchfmt.UnitMetadataMap{}
	for i, res := range results {
		switch {
		case i == 0:
		case res.Mode == raw.Repeat && base.Mode == raw.Baseline:
			repeat = res
		default:
			modes, r.Modes = append(modes, res), append(r.Modes, res.Mode)
		}
		maps.Copy(metadata, res.Units)
		r.Unusable = append(r.Unusable, res.Unusable...)
		for _, p := range res.Problems {
			if !knownProblems[p.Summary()] {
				knownProblems[p.Summary()], r.Problems = true, append(r.Problems, p)
			}
		}
	}

	suites := map[string]string{}
	for _, w := range base.Workloads {
		suites[w.Name] = w.Suite
	}
	units := map[string]*Unit{}
	byUnit := map[*Unit][]*Row{}
	for series, samples := range base.Samples {
		if units[series.Unit] == nil {
			units[series.Unit] = newUnit(series.Unit, metadata)
		}
		row := &Row{Workload: series.Workload, Suite: suites[series.Workload], Package: series.Package, Benchmark: base.TrimProcs(series), Unit: units[series.Unit]}
		row.Base, row.repeat = newFigure(samples), newFigure(repeat.Samples[series])
		row.pooled, row.iterations = pool(row.Base, row.repeat), base.Iterations[series].Join(repeat.Iterations[series])
		row.Changes = make([]*Change, len(modes))
		for i, m := range modes {
			if f := newFigure(m.Samples[series]); f != nil {
				row.Changes[i] = &Change{Figure: f, Mode: m.Mode, Ratio: ratio(f.Median, row.Base.Median), row: row, iterations: m.Iterations[series]}
			}
		}
		r.Rows = append(r.Rows, row)
	}
	labelRows(r.Rows)
	slices.SortFunc(r.Rows, func(a, b *Row) int {
		return cmp.Or(cmp.Compare(a.Workload, b.Workload), cmp.Compare(a.Package, b.Package), cmp.Compare(a.Benchmark, b.Benchmark), compareUnits(a.Unit, b.Unit))
	})

	for _, row := range r.Rows {
		byUnit[row.Unit] = append(byUnit[row.Unit], row)
	}
	for unit, rows := range byUnit {
		if floor := setFloors(unit, rows); unit.Name == raw.Time {
			r.NoiseFloor = floor
		}
	}
	for _, s := range sections { // not unit by unit: a program can print dozens
		judge(r.rowsIn(s))
	}
	r.summarize()
	r.Twins = r.findTwins()
	r.warn(base, byUnit[units[raw.Time]])
	r.findUnmatched(slices.Concat(results[:1], modes))
	return r
}

// labelRows gives each row its label.
func labelRows(rows []*Row) {
	// A package goes by the shortest of these names that no other has.
	names := func(p raw.PackageID) []string {
		return []string{path.Base(majorVersion.ReplaceAllString(p.Path, "")), p.Path, p.Workload + " " + p.Path}
	}
	packages, uses := map[raw.PackageID]bool{}, map[string]int{}
	for _, row := range rows {
		if p := row.packageID(); !packages[p] {
			packages[p] = true
			for _, name := range slices.Compact(names(p)) {
				uses[name]++
			}
		}
	}
	short := map[raw.PackageID]string{}
	for p := range packages {
		if i := slices.IndexFunc(names(p), func(name string) bool { return uses[name] == 1 }); i >= 0 && p.Path != "" {
			short[p] = names(p)[i]
		}
	}

	for _, row := range rows {
		p := row.packageID()
		switch {
		case short[p] != "" && raw.DescribesBinary(row.Benchmark):
			row.Label = short[p]
		case short[p] != "" && len(packages) > 1:
			row.Label = short[p] + ": " + row.Benchmark
		default:
			row.Label = row.Benchmark
		}
	}
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

func (r *Report) addWarning(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// warn says what should make a reader doubt the figures.
func (r *Report) warn(base *raw.Results, timed []*Row) {
	const highFloor, enoughSamples = 0.03, 6

	for _, mismatch := range base.Mismatches {
		r.addWarning("These results are from %s. That alone could cause any change below.", mismatch)
	}
	if base.Selection != "" {
		r.addWarning("%s", base.Selection)
	}
	if base.Unfinished {
		r.addWarning("This run is unfinished. The command that began it resumes it, given the same -o.")
	}
	switch {
	case timed == nil:
	case r.NoiseFloor == nil:
		r.addWarning("There is no second baseline, so the noise floor is unknown: a change in the machine between the runs would pass for a change in time.")
	case *r.NoiseFloor > highFloor:
		r.addWarning("This run is noisy: baseline differs from itself by %s in time, which hides smaller changes. Use a quieter machine, take more samples, or count instructions.", percent(*r.NoiseFloor))
	}
	few := 0
	for _, row := range timed {
		if slices.ContainsFunc(row.changes(), func(c *Change) bool { return len(c.samples) < enoughSamples }) {
			few++
		}
	}
	if few > 0 {
		r.addWarning("With under %d samples, a real change in time can go uncalled. That holds for %s.", enoughSamples, plural(few, "benchmark"))
	}
}
