package main

// The figures that the templates print. A round measures every mode back to back,
// so a ratio is taken within each round, where the machine's drift cancels.

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/aclements/go-moremath/stats"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"goexp/scripts/raw"
	"goexp/scripts/report"
)

// A Series has a value for each round.
type Series struct {
	unit   *report.Unit
	rounds []float64
}

// Under returns the geometric mean of s under a mode, in the rounds that all its rows have.
func (s Selection) Under(mode string) (Series, error) {
	return s.combine(mode, func(values []float64) float64 {
		if len(values) == 1 { // which may be zero
			return values[0]
		}
		return stats.GeoMean(values)
	})
}

// Total is like Under, but adds the rows up.
func (s Selection) Total(mode string) (Series, error) {
	return s.combine(mode, func(values []float64) float64 { return stats.Sample{Xs: values}.Sum() })
}

func (s Selection) combine(mode string, reduce func([]float64) float64) (Series, error) {
	series := Series{unit: s.rows[0].Unit}
	for round := 0; ; round++ {
		var values []float64
		for _, row := range s.rows {
			samples := row.Samples(mode)
			if samples == nil {
				return series, fmt.Errorf("%s has no samples under %s", row.Label, mode)
			}
			if round == len(samples) {
				return series, nil
			}
			values = append(values, samples[round])
		}
		series.rounds = append(series.rounds, reduce(values))
	}
}

// Ratio compares s under a mode with s under baseline.
func (s Selection) Ratio(mode string) (Estimate, error) { return s.Between(mode, raw.Baseline) }

// Between compares s under one mode with s under another.
func (s Selection) Between(mode, base string) (Estimate, error) {
	value, err := s.Under(mode)
	if err != nil {
		return Estimate{}, err
	}
	reference, err := s.Under(base)
	if err != nil {
		return Estimate{}, err
	}
	return ratio(value, reference)
}

// String writes the median of s with its unit's prefix.
func (s Series) String() string { return s.unit.Format(estimate(s.rounds).Median) }

// KiB writes the median of s, which is in bytes.
func (s Series) KiB() string {
	return minusSign.Replace(message.NewPrinter(language.English).Sprintf("%.0f", estimate(s.rounds).Median/1024))
}

var minusSign = strings.NewReplacer("-", "−")

// Minus subtracts other from s, round by round.
func (s Series) Minus(other Series) Series {
	return s.with(other, func(a, b float64) float64 { return a - b })
}

func (s Series) with(other Series, op func(a, b float64) float64) Series {
	result := Series{unit: s.unit}
	for i := range min(len(s.rounds), len(other.rounds)) {
		result.rounds = append(result.rounds, op(s.rounds[i], other.rounds[i]))
	}
	return result
}

// ratio divides value by base, round by round.
func ratio(value, base Series) (Estimate, error) {
	ratios := value.with(base, func(a, b float64) float64 { return a / b }).rounds
	if slices.ContainsFunc(ratios, func(r float64) bool { return math.IsNaN(r) || math.IsInf(r, 0) }) {
		return Estimate{}, fmt.Errorf("there is no ratio of %v to %v", value.rounds, base.rounds)
	}
	return estimate(ratios), nil
}

// An Estimate is a median with its 95% interval, or with the range of the samples
// if they are too few for that.
type Estimate struct{ Median, Lo, Hi float64 }

func estimate(values []float64) Estimate {
	median, lo, hi := report.Median(values)
	return Estimate{median, lo, hi}
}

// String writes e as a factor, such as "0.68× (0.66–0.71)".
func (e Estimate) String() string {
	decimals := 2
	switch {
	case e.Median >= 10:
		decimals = 1
	case e.Median < 0.1:
		decimals = 3
	}
	return e.write("%s×", " (%s–%s)", func(x float64) string { return strconv.FormatFloat(x, 'f', decimals, 64) })
}

// Percent writes e as a change, such as "+3.1% (+2.0 to +4.4)".
func (e Estimate) Percent() string {
	return e.write("%s%%", " (%s to %s)", func(x float64) string {
		return minusSign.Replace(fmt.Sprintf("%+.1f", 100*(x-1)))
	})
}

func (e Estimate) write(center, interval string, number func(float64) string) string {
	text := fmt.Sprintf(center, number(e.Median))
	if number(e.Lo) != number(e.Hi) {
		text += fmt.Sprintf(interval, number(e.Lo), number(e.Hi))
	}
	return text
}
