package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/aclements/go-moremath/scale"
)

// A plot sets each mode's binary size against its time. Positions are
// percentages of the plot's area, so the page can give it any size.
type plot struct {
	X, Y   []tick
	Points []point
}

type tick struct {
	At    float64
	Label string
	Zero  bool
}

type point struct {
	X, Y        float64
	Name, Title string
	Base        bool
	Left        bool    // the name goes on that side
	Drop        float64 // in lines, to clear the names of points close by
}

func (r *Report) plot() *plot {
	sizes, times := []float64{0}, []float64{0}
	p := &plot{Points: []point{{Name: r.Base, Title: r.Base, Base: true}}}
	for _, s := range r.Summaries {
		if s.Size != nil && s.Time != nil {
			sizes, times = append(sizes, s.Size.Ratio-1), append(times, s.Time.Ratio-1)
			p.Points = append(p.Points, point{Name: s.Mode, Title: fmt.Sprintf("%s: size %s, time %s", s.Mode, delta(s.Size.Ratio), delta(s.Time.Ratio))})
		}
	}
	if len(p.Points) == 1 {
		return nil
	}
	var xs, ys []float64
	p.X, xs = axis(sizes, false)
	p.Y, ys = axis(times, true)
	for i := range p.Points {
		pt := &p.Points[i]
		pt.X, pt.Y, pt.Left = xs[i], ys[i], xs[i] > 50
		for _, earlier := range p.Points[:i] {
			if math.Abs(earlier.X-pt.X) < 20 && math.Abs(earlier.Y-pt.Y) < 6 {
				pt.Drop = max(pt.Drop, earlier.Drop+1)
			}
		}
	}
	return p
}

// axis returns ticks for some fractions, and the position of each.
func axis(values []float64, downward bool) (ticks []tick, positions []float64) {
	const leastSpan = 0.02 // so that noise does not fill the plot
	lo, hi := slices.Min(values), slices.Max(values)
	margin := max((hi-lo)*0.15, (leastSpan-(hi-lo))/2)
	s := scale.Linear{Min: lo - margin, Max: hi + margin}
	position := func(value float64) float64 {
		at := s.Map(value)
		if downward {
			at = 1 - at
		}
		return math.Round(at*1e4) / 100
	}
	major, _ := s.Ticks(scale.TickOptions{Max: 7})
	for _, value := range major {
		value = math.Round(value*1e6) / 1e6
		label := "0"
		if value != 0 {
			label = fmt.Sprintf("%+.4g%%", 100*value)
		}
		ticks = append(ticks, tick{position(value), label, value == 0})
	}
	for _, value := range values {
		positions = append(positions, position(value))
	}
	return ticks, positions
}
