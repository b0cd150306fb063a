package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/template"
)

//go:embed report.md.tmpl
var markdownSource string

var markdownTemplate = template.Must(template.New("").Funcs(template.FuncMap{
	"text": markdownEscaper.Replace,
	"code": func(text string) string { return "    " + strings.ReplaceAll(lineBreaks.Replace(text), "\n", "\n    ") },
}).Parse(markdownSource))

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// markdownEscaper keeps text from being read as markup, or as a GitHub mention.
var markdownEscaper = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;", "\n", " ", "\r", " ",
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
	"@", "@&#8288;", "#", "#&#8288;",
)

// maxListed bounds the problems and the unusable lines that a page lists.
const maxListed = 50

func (r *Report) writeMarkdown(w io.Writer) error {
	return markdownTemplate.Execute(w, struct {
		*Report
		Details []Table
	}{r, r.details()})
}

// ListedProblems returns as many problems as a page should list.
func (r *Report) ListedProblems() []Problem {
	var listed []Problem
	for _, p := range r.Problems[:min(len(r.Problems), maxListed)] {
		listed = append(listed, Problem{p.Summary(), p.Cause})
	}
	if n := len(r.Unusable); n > 0 {
		listed = append(listed, Problem{plural(n, "line") + " could not be used", strings.Join(r.Unusable[:min(n, maxListed)], "\n")})
	}
	if len(r.Problems) > maxListed || len(r.Unusable) > maxListed {
		listed = append(listed, Problem{"There are more", "report.json lists them all."})
	}
	return listed
}

// A Problem is ready to show.
type Problem struct{ Summary, Cause string }

// details returns a table for each section, short enough in all for a GitHub issue.
func (r *Report) details() (tables []Table) {
	const maxCells, shortTable = 240, 12
	maxRows := maxCells / (2 + len(r.Modes))
	for _, s := range sections {
		rows := r.sectionRows(s)
		if len(rows) == 0 {
			continue
		}
		t := Table{Title: s.Title, Labels: 1, Header: slices.Concat([]string{"benchmark", r.Base}, r.Modes)}
		if len(s.units) == 1 {
			t.Header[0] = s.units[0]
		}
		if s.behavior == exact {
			t.Header[0] = "binary"
			if len(rows) > maxRows { // keep the whole files, before their parts
				rows = slices.DeleteFunc(rows, func(row *Row) bool { return row.Unit.Name != s.units[0] && row.Unit.Name != bentSize })
			}
		}
		if s.negligible > 0 && len(rows) > shortTable {
			all := len(rows)
			rows = slices.DeleteFunc(rows, func(row *Row) bool {
				return !slices.ContainsFunc(row.changes(), func(c *Change) bool { return c.differs })
			})
			t.Note = fmt.Sprintf("No difference in %s of %d.", plural(all-len(rows), "benchmark"), all)
		}
		if len(rows) > maxRows {
			t.Note = fmt.Sprintf("report.html has the other %d.", len(rows)-maxRows)
			rows = rows[:maxRows]
		}
		for _, row := range rows {
			cells := []Cell{{Text: row.title()}, {Text: row.Unit.formatFigure(row.Base)}}
			for _, c := range row.Changes {
				cells = append(cells, changeCell(c))
			}
			t.Rows = append(t.Rows, cells)
		}
		tables = append(tables, t)
	}
	return tables
}

func changeCell(c *Change) Cell {
	switch {
	case c == nil:
		return Cell{Text: "–"}
	case !c.differs:
		return Cell{Text: c.row.Unit.formatFigure(c.Figure) + " (" + noDifference + ")"}
	}
	change := delta(c.Ratio)
	if c.row.Unit.Section == otherSection { // in every other section, lower is better
		change += ", " + cmp.Or(string(c.Verdict()), "direction unknown")
	}
	return Cell{c.row.Unit.formatFigure(c.Figure) + " (" + change + ")", c.Verdict()}
}

// formatFigure writes a median, and its interval if that is wide enough to show.
func (u *Unit) formatFigure(f *Figure) string {
	text := u.Format(f.Median)
	if spread := max(f.Hi-f.Median, f.Median-f.Lo) / f.Median; spread >= countFloor && !math.IsInf(spread, 0) && f.Hi-f.Lo >= u.Section.negligible {
		text += fmt.Sprintf(" ±%.0f%%", math.Ceil(100*spread))
	}
	return text
}
