package report

import (
	"encoding/json"
	"io"
	"math"
	"strconv"

	"goexp/scripts/raw"
)

// A number is written to six digits, or as null if it is not finite.
type number float64

func (n number) MarshalJSON() ([]byte, error) {
	switch f := float64(n); {
	case math.IsInf(f, 0) || math.IsNaN(f):
		return []byte("null"), nil
	case f == math.Trunc(f) && math.Abs(f) < 1e15:
		return strconv.AppendInt(nil, int64(f), 10), nil
	default:
		return strconv.AppendFloat(nil, f, 'g', 6, 64), nil
	}
}

type jsonChange struct {
	Mode      string  `json:"mode"`
	Workload  string  `json:"workload,omitempty"`
	Package   string  `json:"package,omitempty"`
	Benchmark string  `json:"benchmark"`
	Unit      string  `json:"unit"`
	Ratio     number  `json:"ratio"`
	Verdict   Verdict `json:"verdict,omitempty"`
	Base      number  `json:"base"`
	Value     number  `json:"value"`
	Low       number  `json:"low"`
	High      number  `json:"high"`
	Floor     number  `json:"floor"`
	Samples   int     `json:"samples"`
}

type jsonMean struct {
	Mode     string  `json:"mode"`
	Suite    string  `json:"suite,omitempty"`
	Figure   string  `json:"figure"`
	Ratio    number  `json:"ratio"`
	Verdict  Verdict `json:"verdict"`
	Count    int     `json:"count"`
	Averaged int     `json:"averaged"`
	Better   int     `json:"better"`
	Worse    int     `json:"worse"`
}

// writeJSON writes what docs/results.md describes.
func (r *Report) writeJSON(w io.Writer) error {
	out := struct {
		Base       string         `json:"base"`
		Modes      []string       `json:"modes"`
		NoiseFloor *number        `json:"noiseFloor"`
		Warnings   []string       `json:"warnings,omitempty"`
		Problems   []raw.Problem  `json:"problems,omitempty"`
		Unusable   []string       `json:"unusable,omitempty"`
		Unmatched  []Unmatched    `json:"unmatched,omitempty"`
		Settings   []raw.Setting  `json:"settings,omitempty"`
		Workloads  []raw.Workload `json:"workloads,omitempty"`
		Means      []jsonMean     `json:"means,omitempty"`
		Twins      []Twins        `json:"twins,omitempty"`
		Changes    []jsonChange   `json:"changes"`
		Undirected []jsonChange   `json:"undirected,omitempty"`
	}{r.Base, r.Modes, (*number)(r.NoiseFloor), r.Warnings, r.Problems, r.Unusable, r.Unmatched, r.Settings, r.Workloads, nil, r.Twins, make([]jsonChange, 0, len(r.Rows)*len(r.Modes)), nil}

	for _, summaries := range [][]Summary{r.Summaries, r.BySuite} {
		for _, s := range summaries {
			for _, column := range summaryColumns {
				if m := column.of(s); m != nil {
					out.Means = append(out.Means, jsonMean{s.Mode, s.Suite, column.title, number(m.Ratio), m.Verdict, m.Count, m.Averaged, m.Better, m.Worse})
				}
			}
		}
	}
	for _, row := range r.Rows {
		for _, c := range row.changes() {
			list := &out.Changes
			if c.Verdict() == "" {
				list = &out.Undirected
			}
			*list = append(*list, jsonChange{c.Mode, row.Workload, row.Package, row.Benchmark, row.Unit.Name, number(c.Ratio), c.Verdict(),
				number(row.Base.Median), number(c.Median), number(c.Lo), number(c.Hi), number(row.Floor), len(c.samples)})
		}
	}
	return json.NewEncoder(w).Encode(out)
}
