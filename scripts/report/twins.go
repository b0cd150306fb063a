package report

import (
	"slices"
	"strings"

	"github.com/aclements/go-moremath/stats"

	"goexp/scripts/raw"
)

// Benchmarks whose names differ only in these parts are twins.
const (
	genericPart = "impl=generic"
	handPart    = "impl=hand"
)

// Twins compares generic code with its hand-written twins, under one mode.
type Twins struct {
	Mode       string `json:"mode"`
	Pairs      int    `json:"pairs"`
	Ratio      number `json:"ratio"`           // the geometric mean of generic time over hand-written
	Worst      string `json:"worst,omitempty"` // the pair with the widest gap that is not noise
	WorstRatio number `json:"worstRatio,omitempty"`
	MoreAllocs int    `json:"moreAllocs"` // pairs in which the generic code allocates more
}

func (r *Report) findTwins() (all []Twins) {
	type key struct{ workload, pkg, benchmark, unit string }
	index := map[key]*Row{}
	for _, row := range r.Rows {
		if strings.Contains(row.Benchmark, handPart) && row.complete() {
			index[key{row.Workload, row.Package, row.Benchmark, row.Unit.Name}] = row
		}
	}
	for mode, name := range slices.Concat([]string{r.Base}, r.Modes) {
		figure := func(row *Row) *Figure {
			if mode == 0 {
				return row.Base
			}
			return row.Changes[mode-1].Figure
		}
		t := Twins{Mode: name}
		var ratios []float64
		for _, row := range r.Rows {
			twinRow := index[key{row.Workload, row.Package, strings.Replace(row.Benchmark, genericPart, handPart, 1), row.Unit.Name}]
			if twinRow == nil || twinRow == row || !row.complete() {
				continue
			}
			generic, twin := figure(row), figure(twinRow)
			switch {
			case row.Unit.Name == raw.Allocs && generic.Median-twin.Median >= max(row.Unit.Section.negligible, countFloor*twin.Median):
				t.MoreAllocs++
			case row.Unit.Name == raw.Time && generic.Median > 0 && twin.Median > 0:
				ratio := generic.Median / twin.Median
				ratios = append(ratios, ratio)
				if ratio > max(float64(t.WorstRatio), 1+row.Floor) && pValue(generic, twin) < strictAlpha {
					t.Worst, t.WorstRatio = strings.Replace(row.Label, "/"+genericPart, "", 1), number(ratio)
				}
			}
		}
		if ratios == nil {
			return nil
		}
		t.Pairs, t.Ratio = len(ratios), number(stats.GeoMean(ratios))
		all = append(all, t)
	}
	return all
}
