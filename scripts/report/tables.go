package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"golang.org/x/perf/benchunit"
)

// A Table is text to show in Markdown or HTML.
type Table struct {
	Title, Note string
	Labels      int // how many columns, from the left, are not figures
	Header      []string
	Rows        [][]Cell
}

// A Cell is stressed if it has a verdict other than Same.
type Cell struct {
	Text    string
	Verdict Verdict
}

const noDifference = "no difference"

// Overview returns the tables that open a report.
func (r *Report) Overview() []Table {
	var tables []Table
	if len(r.Summaries) > 0 {
		summary := summaryTable(r.Summaries)
		summary.Note = fmt.Sprintf("Geometric means against %s, over the benchmarks that every mode has.", r.Base)
		for _, column := range summaryColumns {
			if m := column.of(r.Summaries[0]); m != nil && m.sparse > 0 {
				summary.Note += fmt.Sprintf(" That of %s leaves out %s with few samples.", column.title, plural(m.sparse, "benchmark"))
			}
		}
		if r.NoiseFloor != nil {
			summary.Note += fmt.Sprintf(" The noise floor for one benchmark's time is %s.", percent(*r.NoiseFloor))
		}
		if len(summary.Header) > summary.Labels {
			tables = append(tables, summary)
		}
	}
	if r.BySuite != nil {
		bySuite := summaryTable(r.BySuite)
		bySuite.Title = "By suite"
		tables = append(tables, bySuite)
	}
	if r.Twins != nil {
		twins := Table{Title: "Generic code against its hand-written twin", Labels: 1, Header: []string{"mode", "time", "widest gap", "allocates more often in"},
			Note: "The time of " + genericPart + " over that of " + handPart + ", as a geometric mean."}
		for _, t := range r.Twins {
			gap := "none beyond noise"
			if t.Worst != "" {
				gap = fmt.Sprintf("%.2f× in %s", t.WorstRatio, t.Worst)
			}
			twins.Rows = append(twins.Rows, []Cell{{Text: t.Mode}, {Text: fmt.Sprintf("%.3f×", t.Ratio)}, {Text: gap}, {Text: fmt.Sprintf("%d of %d", t.MoreAllocs, t.Pairs)}})
		}
		tables = append(tables, twins)
	}
	if r.Unmatched != nil {
		tables = append(tables, r.unmatchedTable())
	}
	return tables
}

// summaryColumns lists the figures of a Summary, and how each is shown.
var summaryColumns = []struct {
	title string
	of    func(Summary) *Mean
	cell  func(*Mean) Cell
}{
	{"time", func(s Summary) *Mean { return s.Time }, meanCell},
	{"instructions", func(s Summary) *Mean { return s.Instructions }, meanCell},
	{"allocations", func(s Summary) *Mean { return s.Allocs }, countsCell},
	{"bytes allocated", func(s Summary) *Mean { return s.AllocBytes }, countsCell},
	{"binary size", func(s Summary) *Mean { return s.Size }, meanCell},
	{"compile time", func(s Summary) *Mean { return s.BuildTime }, meanCell},
}

func summaryTable(summaries []Summary) Table {
	t := Table{Header: []string{"mode"}}
	if summaries[0].Suite != "" {
		t.Header = append(t.Header, "suite")
	}
	t.Labels = len(t.Header)
	for _, s := range summaries {
		t.Rows = append(t.Rows, []Cell{{Text: s.Mode}, {Text: s.Suite}}[:t.Labels])
	}
	for _, column := range summaryColumns {
		if !slices.ContainsFunc(summaries, func(s Summary) bool { return column.of(s) != nil }) {
			continue
		}
		t.Header = append(t.Header, column.title)
		for i, s := range summaries {
			cell := Cell{Text: "–"}
			if m := column.of(s); m != nil {
				cell = column.cell(m)
			}
			t.Rows[i] = append(t.Rows[i], cell)
		}
	}
	return t
}

func meanCell(m *Mean) Cell {
	if m.Verdict == Same {
		return Cell{Text: noDifference}
	}
	return Cell{delta(m.Ratio), m.Verdict}
}

// countsCell is for a unit that is often zero, and so has no useful mean.
func countsCell(m *Mean) Cell {
	if m.Better+m.Worse == 0 {
		return Cell{Text: noDifference}
	}
	cell := Cell{Text: fmt.Sprintf("%s of %d", m.counts("fewer", "more"), m.Count)}
	if m.Worse == 0 {
		cell.Verdict = Better
	} else if m.Better == 0 {
		cell.Verdict = Worse
	}
	return cell
}

// sectionRows returns the rows of s, with the largest real changes first.
// Sizes keep their order, so that the parts of a binary stay together.
func (r *Report) sectionRows(s *Section) []*Row {
	rows := r.rowsIn(s)
	if s.behavior != exact {
		largest := make(map[*Row]float64, len(rows))
		for _, row := range rows {
			for _, c := range row.Changes {
				if c != nil && c.differs {
					largest[row] = max(largest[row], distance(c.Ratio))
				}
			}
		}
		slices.SortStableFunc(rows, func(a, b *Row) int { return cmp.Compare(largest[b], largest[a]) })
	}
	return rows
}

// title names r within its section.
func (r *Row) title() string {
	if len(r.Unit.Section.units) == 1 {
		return r.Label
	}
	return r.Label + " (" + r.Unit.Name + ")"
}

// Format writes a value of u to four digits, with a prefix such as µ or Ki.
func (u *Unit) Format(value float64) string {
	class := benchunit.ClassOf(u.Name)
	if (u.Section.negligible > 0 || class == benchunit.Binary || value == 0) && math.Abs(value) < 1000 {
		return strconv.FormatFloat(math.Round(value*100)/100, 'f', -1, 64)
	}
	if u.isInSeconds() {
		return benchunit.Scale(value, class) + "s"
	}
	return benchunit.Scale(value, class)
}

// percent writes a fraction with the digits that matter at its size.
func percent(fraction float64) string {
	decimals := 0
	switch size := math.Abs(fraction); {
	case size < 0.0001:
		decimals = 4
	case size < 0.01:
		decimals = 2
	case size < 1:
		decimals = 1
	}
	return strconv.FormatFloat(100*fraction, 'f', decimals, 64) + "%"
}

// delta writes a ratio as a signed percentage.
func delta(ratio float64) string {
	switch {
	case math.IsInf(ratio, 0):
		return "from none"
	case ratio < 1:
		return "−" + percent(1-ratio)
	}
	return "+" + percent(ratio-1)
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
