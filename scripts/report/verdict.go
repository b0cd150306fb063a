package report

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/aclements/go-moremath/stats"
	"golang.org/x/perf/benchmath"

	"goexp/scripts/raw"
)

// A Verdict says whether a mode made a difference that a reader can believe.
type Verdict string

const (
	Better Verdict = "better"
	Worse  Verdict = "worse"
	Same   Verdict = "same"
)

const (
	confidence = 0.95

	// falseDiscoveryRate is the share of a section's verdicts, among those that
	// rest on a test, that may be expected to be luck.
	falseDiscoveryRate = 0.05

	// With plentySamples, a test has the power to spare for a rate that is
	// stricter by this factor.
	plentySamples, plentyFactor = 20, 5

	// strictAlpha is the level of a test that stands outside that procedure.
	strictAlpha = 0.005

	// floorQuantile is the share of a run's A/A differences that are inside
	// its noise floor.
	floorQuantile = 0.75

	// countFloor is the least floor of a counted unit.
	countFloor = 0.005
)

func init() {
	// Beyond these sizes the exact test is slow, and its approximation only
	// errs towards "same".
	stats.MannWhitneyExactLimit, stats.MannWhitneyTiesExactLimit = 9, 5
}

// A Figure summarizes some samples.
type Figure struct {
	Median float64
	Lo, Hi float64 // of the median; infinite with too few samples

	samples     []float64 // in the order that they were taken
	sorted      *benchmath.Sample
	independent *benchmath.Sample // one for each link layout
}

func newFigure(samples []float64) *Figure {
	if len(samples) == 0 {
		return nil
	}
	sorted := sortedCopy(samples)
	summary := benchmath.AssumeNothing.Summary(sorted, confidence)
	f := &Figure{summary.Center, summary.Lo, summary.Hi, samples, sorted, sorted}

	// Samples from one layout share its luck. Counted apart, enough of them
	// would make that luck significant.
	if len(samples) > raw.Layouts {
		byLayout := make([]stats.Sample, raw.Layouts)
		for i, value := range samples {
			byLayout[i%raw.Layouts].Xs = append(byLayout[i%raw.Layouts].Xs, value)
		}
		var medians []float64
		for _, layout := range byLayout {
			medians = append(medians, layout.Quantile(0.5))
		}
		f.independent = sortedCopy(medians)
	}
	return f
}

func sortedCopy(values ...[]float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Concat(values...), &benchmath.DefaultThresholds)
}

// pool returns the samples of both baselines, to test a mode against.
func pool(base, repeat *Figure) *Figure {
	if repeat == nil {
		return base
	}
	pooled := *base
	pooled.samples = slices.Concat(base.samples, repeat.samples)
	pooled.sorted, pooled.independent = sortedCopy(pooled.samples), sortedCopy(base.independent.Values, repeat.independent.Values)
	return &pooled
}

// interval returns that of the median, or the range of the samples if they are too few for one.
func (f *Figure) interval() (lo, hi float64) { return max(f.Lo, f.min()), min(f.Hi, f.max()) }

// Median returns the median of some samples, and its interval or their range.
func Median(samples []float64) (median, lo, hi float64) {
	f := newFigure(samples)
	lo, hi = f.interval()
	return f.Median, lo, hi
}

func (f *Figure) min() float64 { return f.sorted.Values[0] }
func (f *Figure) max() float64 { return f.sorted.Values[len(f.sorted.Values)-1] }

// pValue returns the chance that a and b would differ so much by luck.
func pValue(a, b *Figure) float64 {
	return benchmath.AssumeNothing.Compare(a.independent, b.independent).P
}

// ratio returns value over base. It is infinite if base alone is zero.
func ratio(value, base float64) float64 {
	if value == base {
		return 1
	}
	return value / base
}

// distance is how far a ratio is from 1, the same for r as for 1/r.
func distance(r float64) float64 {
	if r <= 0 {
		return math.Inf(1)
	}
	return max(r, 1/r) - 1
}

// standApart reports whether the gap between a's samples and b's dwarfs their
// spread. For counts that settles it, with fewer samples than a test needs.
func standApart(a, b *Figure) bool {
	const spreads, loneSampleGap = 3, 0.1
	gap := max(a.min()-b.max(), b.min()-a.max())
	if min(len(a.samples), len(b.samples)) == 1 && gap < loneSampleGap*a.Median {
		return false
	}
	return gap > spreads*max(a.max()-a.min(), b.max()-b.min())
}

// negligible reports whether f differs from r's base by mere background activity.
func (r *Row) negligible(f *Figure) bool {
	return math.Abs(f.Median-r.Base.Median) < r.Unit.Section.negligible
}

// judge sets the verdict of each change in rows, which have their floors.
func judge(rows []*Row) {
	type tested struct {
		*Change
		p float64
	}
	var tests []tested
	comparisons := 0
	for _, row := range rows {
		unit := row.Unit
		for _, c := range row.changes() {
			comparisons++
			switch {
			case distance(c.Ratio) <= row.Floor || row.negligible(c.Figure) || c.setupExplains():
			case unit.behavior == exact || unit.behavior == counted && len(c.samples) >= unit.Section.minSamples && standApart(row.pooled, c.Figure):
				c.differs = true
			case len(c.samples) >= plentySamples:
				tests = append(tests, tested{c, plentyFactor * pValue(row.pooled, c.Figure)})
			default:
				tests = append(tests, tested{c, pValue(row.pooled, c.Figure)})
			}
		}
	}

	// The Benjamini-Hochberg procedure, over every comparison that was made.
	slices.SortStableFunc(tests, func(a, b tested) int { return cmp.Compare(a.p, b.p) })
	for len(tests) > 0 && tests[len(tests)-1].p > falseDiscoveryRate*float64(len(tests))/float64(comparisons) {
		tests = tests[:len(tests)-1]
	}
	for _, t := range tests {
		t.differs = true
	}
}

// setFloors gives each row of a unit the larger of its own A/A difference and its
// peers'. It returns that of the rows with the most samples, if there is one.
func setFloors(unit *Unit, rows []*Row) (runFloor *float64) {
	differences := map[int][]float64{} // by the number of samples
	for _, row := range rows {
		if row.repeat == nil {
			continue
		}
		if !row.negligible(row.repeat) {
			row.Floor = min(distance(ratio(row.repeat.Median, row.Base.Median)), math.MaxFloat32)
		}
		differences[len(row.Base.samples)] = append(differences[len(row.Base.samples)], row.Floor)
	}
	floors := peerFloors(differences)
	if len(floors) > 0 {
		runFloor = new(floors[slices.Max(slices.Collect(maps.Keys(floors)))])
	}
	for _, row := range rows {
		switch unit.behavior {
		case noisy:
			floor, known := floors[len(row.Base.samples)]
			if !known && runFloor != nil {
				floor = *runFloor
			}
			row.Floor = max(row.Floor, floor)
		case counted: // one benchmark's unsteady count says nothing of another's
			row.Floor = max(row.Floor, countFloor)
		case exact:
			row.Floor = 0
		}
	}
	return runFloor
}

// isPeer reports whether a benchmark with theirs samples may be pooled with one that
// has samples. One with under half as many is far noisier, and would hide its changes.
func isPeer(theirs, samples int) bool { return 2*theirs >= samples }

// peerFloors returns a floor for each number of samples, from its peers' A/A differences.
func peerFloors(differences map[int][]float64) map[int]float64 {
	floors := map[int]float64{}
	for samples := range differences {
		var peers stats.Sample
		for theirs, values := range differences {
			if isPeer(theirs, samples) {
				peers.Xs = append(peers.Xs, values...)
			}
		}
		floors[samples] = peers.Quantile(floorQuantile)
	}
	return floors
}

// verdict names a difference in the direction of sign.
func (u *Unit) verdict(differs bool, sign int) Verdict {
	switch {
	case !differs:
		return Same
	case u.better == 0:
		return ""
	case u.better == sign:
		return Better
	}
	return Worse
}
