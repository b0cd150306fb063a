package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/aclements/go-moremath/stats"

	"goexp/scripts/raw"
)

// A Summary is what one mode did to a whole run, or to one suite of it.
type Summary struct {
	Mode, Suite  string
	Time         *Mean // each is nil if it was not measured
	Instructions *Mean
	Allocs       *Mean
	AllocBytes   *Mean
	Size         *Mean
	BuildTime    *Mean

	other map[Verdict]int // how many results in other units have each verdict; nil if time was measured
}

// A Mean covers one unit, in the benchmarks that every mode has.
type Mean struct {
	Ratio         float64 // the geometric mean of the ratios, of those above zero
	Verdict       Verdict
	Count         int
	Averaged      int // how many of Count are in Ratio
	Better, Worse int

	sparse int // how many are left out of Ratio for having few samples
}

func (r *Report) summarize() {
	if r.Rows == nil {
		return
	}
	var suites []string
	for _, w := range r.Workloads {
		if !slices.Contains(suites, w.Suite) && slices.ContainsFunc(r.Rows, func(row *Row) bool { return row.Suite == w.Suite }) {
			suites = append(suites, w.Suite)
		}
	}
	for mode := range r.Modes {
		r.Summaries = append(r.Summaries, r.summary(mode, ""))
		for _, suite := range suites {
			if len(suites) > 1 {
				r.BySuite = append(r.BySuite, r.summary(mode, suite))
			}
		}
	}
}

func (r *Report) summary(mode int, suite string) Summary {
	isCovered := func(row *Row) bool { return (suite == "" || row.Suite == suite) && row.complete() }
	mean := func(units ...string) *Mean {
		var rows []*Row
		for _, row := range r.Rows {
			if slices.Contains(units, row.Unit.Name) && isCovered(row) {
				rows = append(rows, row)
			}
		}
		return newMean(rows, mode)
	}
	s := Summary{r.Modes[mode], suite,
		mean(raw.Time), mean(raw.Instructions), mean(raw.Allocs), mean(raw.AllocBytes), mean(raw.FileBytes, bentSize), mean(raw.BuildTime, bentBuildTime), nil}
	if s.Time == nil {
		hasMean := cmp.Or(s.Instructions, s.Allocs, s.AllocBytes, s.Size, s.BuildTime) != nil
		s.other = map[Verdict]int{}
		for _, row := range r.Rows {
			if (row.Unit.Section == otherSection || !hasMean) && isCovered(row) {
				s.other[row.Changes[mode].Verdict()]++
			}
		}
	}
	return s
}

func newMean(rows []*Row, mode int) *Mean {
	if len(rows) == 0 {
		return nil
	}
	m := &Mean{Ratio: 1, Verdict: Same, Count: len(rows)}
	for _, row := range rows {
		switch row.Changes[mode].Verdict() {
		case Better:
			m.Better++
		case Worse:
			m.Worse++
		}
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(row *Row) bool { return row.pooled.min() <= 0 || row.Changes[mode].min() <= 0 })
	if len(rows) == 0 {
		return m
	}

	unit := rows[0].Unit
	if unit.behavior == noisy {
		most := 0
		for _, row := range rows {
			most = max(most, len(row.Base.samples))
		}
		peers := slices.DeleteFunc(rows, func(row *Row) bool { return !isPeer(len(row.Base.samples), most) })
		rows, m.sparse = peers, len(rows)-len(peers)
	}

	// The means are judged like any benchmark, with one sample for each round.
	whole := &Row{Unit: unit, Base: roundMeans(rows, func(row *Row) *Figure { return row.Base })}
	whole.repeat = roundMeans(rows, func(row *Row) *Figure { return row.repeat })
	whole.pooled = pool(whole.Base, whole.repeat)
	change := &Change{Figure: roundMeans(rows, func(row *Row) *Figure { return row.Changes[mode].Figure }), row: whole}
	change.Ratio = change.Median / whole.Base.Median
	whole.Changes = []*Change{change}
	setFloors(unit, []*Row{whole})
	judge([]*Row{whole})

	m.Ratio, m.Averaged = change.Ratio, len(rows)
	// With no single change to show, ask more of the test.
	if m.Better+m.Worse > 0 || unit.behavior != noisy || pValue(whole.pooled, change.Figure) < strictAlpha {
		m.Verdict = change.Verdict()
	}
	return m
}

// roundMeans returns a figure whose samples are geometric means across rows: of
// each row's first sample, of its second, and so on. Its median is the
// geometric mean of theirs, as in benchstat. It is nil if a row has no figure.
func roundMeans(rows []*Row, of func(*Row) *Figure) *Figure {
	rounds := math.MaxInt
	for _, row := range rows {
		if of(row) == nil {
			return nil
		}
		rounds = min(rounds, len(of(row).samples))
	}
	across := func(value func(*Figure) float64) float64 {
		values := make([]float64, len(rows))
		for i, row := range rows {
			values[i] = value(of(row))
		}
		return stats.GeoMean(values)
	}
	means := make([]float64, rounds)
	for i := range means {
		means[i] = across(func(f *Figure) float64 { return f.samples[i] })
	}
	f := newFigure(means)
	f.Median = across(func(f *Figure) float64 { return f.Median })
	return f
}

// Sentence says in plain words what the mode did. It follows the mode's name.
func (s Summary) Sentence() string {
	var clauses []string
	describe := func(m *Mean, less, more, same string) {
		switch {
		case m == nil:
		case m.Verdict == Same:
			clauses = append(clauses, same)
		case m.Verdict == Better:
			clauses = append(clauses, fmt.Sprintf(less, percent(1-m.Ratio)))
		default:
			clauses = append(clauses, fmt.Sprintf(more, percent(m.Ratio-1)))
		}
	}
	describe(s.Time, "takes %s less time", "takes %s more time", "shows no clear change in mean time")
	if t := s.Time; t != nil && t.Better+t.Worse > 0 && t.Count > 1 {
		clauses[0] += fmt.Sprintf(" (faster in %d of %d benchmarks, slower in %d)", t.Better, t.Count, t.Worse)
	}
	describe(s.Instructions, "runs %s fewer instructions", "runs %s more instructions", "shows no clear change in instructions")
	clauses = append(clauses, s.describeAllocations()...)
	describe(s.Size, "makes binaries %s smaller", "makes binaries %s larger", "leaves binaries the same size")
	describe(s.BuildTime, "takes %s less time to build", "takes %s more time to build", "shows no clear change in build time")
	clauses = append(clauses, s.describeOther()...)
	if n := len(clauses); n > 1 {
		return strings.Join(clauses[:n-1], ", ") + ", and " + clauses[n-1] + "."
	}
	return cmp.Or(strings.Join(clauses, ""), "has no result that every other mode has too") + "."
}

// describeAllocations returns a clause for each of allocs/op and B/op that changed.
// They can move independently, and in opposite directions.
func (s Summary) describeAllocations() (clauses []string) {
	for _, counts := range []string{s.Allocs.counts("less often", "more often"), s.AllocBytes.counts("fewer bytes", "more bytes")} {
		if counts != "" {
			clauses = append(clauses, "allocates "+counts)
		}
	}
	switch {
	case clauses != nil:
		return clauses
	case s.Allocs != nil:
		return []string{"shows no clear change in allocations"}
	case s.AllocBytes != nil:
		return []string{"shows no clear change in bytes allocated"}
	}
	return nil
}

// describeOther returns the clauses for s.other. Different units have no mean, so it gives counts.
func (s Summary) describeOther() (clauses []string) {
	total := 0
	for _, count := range s.other {
		total += count
	}
	for _, kind := range []struct {
		verdict Verdict
		format  string
	}{
		{Better, "is better in %d of %s"},
		{Worse, "is worse in %d of %s"},
		{"", "differs with no known direction in %d of %s"},
		{Same, "shows no clear change in %d of %s"},
	} {
		if count := s.other[kind.verdict]; count > 0 {
			clauses = append(clauses, fmt.Sprintf(kind.format, count, plural(total, "metric")))
		}
	}
	return clauses
}

// counts says how many benchmarks changed each way, or nothing if none did or m is nil.
func (m *Mean) counts(better, worse string) string {
	switch {
	case m == nil:
	case m.Better > 0 && m.Worse > 0:
		return fmt.Sprintf("%s in %d and %s in %d", better, m.Better, worse, m.Worse)
	case m.Better > 0:
		return fmt.Sprintf("%s in %d", better, m.Better)
	case m.Worse > 0:
		return fmt.Sprintf("%s in %d", worse, m.Worse)
	}
	return ""
}
