package main

import (
	"fmt"
	"strings"

	"goexp/scripts/raw"
)

// A cell describes a selection under a mode.
type cell func(s Selection, mode string) (string, error)

func factorCell(s Selection, mode string) (string, error) {
	e, err := s.Ratio(mode)
	return e.String(), err
}

func percentCell(s Selection, mode string) (string, error) {
	e, err := s.Ratio(mode)
	return e.Percent(), err
}

func valueCell(s Selection, mode string) (string, error) {
	series, err := s.Under(mode)
	if err != nil {
		return "", err
	}
	return series.String(), nil
}

// table returns a Markdown table with a row for each selection, and a column for each
// mode. A column for baseline has its value.
func (c cell) table(heading string, modes []string, rows ...any) (string, error) {
	lines := []string{
		fmt.Sprintf("| %s | %s |", heading, strings.Join(modes, " | ")),
		"| --- |" + strings.Repeat(" ---: |", len(modes)),
	}
	for _, s := range flatten(rows) {
		line := "| " + s.Label + " |"
		for _, mode := range modes {
			describe := c
			if mode == raw.Baseline {
				describe = valueCell
			}
			text, err := describe(s, mode)
			if err != nil {
				return "", err
			}
			line += " " + text + " |"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n"), nil
}
