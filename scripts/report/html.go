package report

import (
	_ "embed"
	"html/template"
	"io"
	"math"
)

var (
	//go:embed page.html.tmpl
	pageSource string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string

	pageTemplate = template.Must(template.New("").Parse(pageSource))
)

// A pageSection is the data from which page.js draws one table. A run can have
// too many rows to put in the document at once.
type pageSection struct {
	Title string    `json:"title"`
	Rows  []pageRow `json:"rows"`
}

type pageRow struct {
	Name    string        `json:"n"`
	Base    string        `json:"b"`
	Value   float32       `json:"v"` // of Base, for sorting
	Floor   float32       `json:"f"`
	Changes []*pageChange `json:"c"`
}

type pageChange struct {
	Value   string     `json:"v"`
	Delta   string     `json:"d"`
	Ratios  [3]float32 `json:"r"` // the median's, between those of its interval
	Verdict Verdict    `json:"j"`
}

func (r *Report) writeHTML(w io.Writer) error {
	// JSON has no infinity, and a plot needs only four decimals.
	short := func(x float64) float32 { return float32(math.Round(min(max(x, 0), 1e9)*1e4) / 1e4) }

	var tables []pageSection
	for _, s := range sections {
		table := pageSection{Title: s.Title}
		for _, row := range r.sectionRows(s) {
			out := pageRow{row.title(), row.Unit.Format(row.Base.Median), float32(min(row.Base.Median, math.MaxFloat32)), short(row.Floor), make([]*pageChange, len(row.Changes))}
			for i, c := range row.Changes {
				if c == nil {
					continue
				}
				lo, hi := c.interval()
				ratios := [3]float32{short(ratio(lo, row.Base.Median)), short(c.Ratio), short(ratio(hi, row.Base.Median))}
				change := &pageChange{row.Unit.Format(c.Median), delta(c.Ratio), ratios, c.Verdict()}
				if c.Ratio == 1 || row.negligible(c.Figure) {
					change.Delta, change.Ratios = "", [3]float32{1, 1, 1}
				}
				out.Changes[i] = change
			}
			table.Rows = append(table.Rows, out)
		}
		if len(s.units) == 1 {
			table.Title += ", " + s.units[0]
		}
		if table.Rows != nil {
			tables = append(tables, table)
		}
	}
	return pageTemplate.Execute(w, struct {
		*Report
		Plot   *plot
		Data   any
		Style  template.CSS
		Script template.JS
	}{r, r.plot(), map[string]any{"modes": r.Modes, "sections": tables}, template.CSS(pageStyle), template.JS(pageScript)})
}
