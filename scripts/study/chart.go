package main

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"goexp/scripts/mode"
	"goexp/scripts/raw"
)

// A gallery holds SVG files, by their paths under docs/.
type gallery map[string][]byte

const chartWidth = 600 // points

func init() { plot.DefaultFont = font.Font{Typeface: "Liberation", Variant: "Sans"} }

// mark returns the colour and shape that a mode has in every chart.
func mark(m string) draw.GlyphStyle {
	const firstSolidShape = 5
	i := 1 + slices.Index(mode.Defaults(), mode.Mode(m))
	style := draw.GlyphStyle{Color: plotutil.DarkColors[i%len(plotutil.DarkColors)], Shape: plotutil.Shape(firstSolidShape + i), Radius: 3}
	if i == 0 {
		style.Color = color.Black
	}
	return style
}

// add stores a grid of plots above one legend of modes, and returns the file's path.
func (g gallery) add(name string, height vg.Length, modes []string, grid [][]*plot.Plot) (string, error) {
	const legendHeight, keyWidth = 24, 36
	svg := vgsvg.New(chartWidth, height+legendHeight)
	whole := draw.New(svg)
	whole.SetColor(color.White)
	whole.Fill(whole.Rectangle.Path())

	tiles := draw.Tiles{Rows: len(grid), Cols: len(grid[0]), PadX: 16, PadY: 12, PadTop: 6, PadLeft: 6, PadRight: 12}
	for i, row := range plot.Align(grid, tiles, draw.Crop(whole, 0, 0, legendHeight, 0)) {
		for j, canvas := range row {
			grid[i][j].Draw(canvas)
		}
	}
	text := grid[0][0].X.Tick.Label
	text.XAlign, text.YAlign = draw.XLeft, draw.YCenter
	at := vg.Point{X: keyWidth, Y: legendHeight / 2}
	for _, m := range modes {
		whole.DrawGlyph(mark(m), at)
		whole.FillText(text, at.Add(vg.Point{X: 8}), m)
		at.X += text.Width(m) + keyWidth
	}

	var out bytes.Buffer
	_, err := svg.WriteTo(&out)
	path := "charts/" + name + ".svg"
	g[path] = out.Bytes()
	return path, err
}

// dots draws each selection's ratio to baseline under each mode, with its interval.
func (g gallery) dots(name, axis string, modes []string, rows ...any) (string, error) {
	selections := flatten(rows)
	slices.Reverse(selections)

	p := plot.New()
	p.X.Label.Text, p.X.Scale, p.X.Tick.Marker = axis, plot.LogScale{}, plot.TickerFunc(factorTicks)
	even, err := plotter.NewLine(plotter.XYs{{X: 1, Y: -0.5}, {X: 1, Y: float64(len(selections)) - 0.5}})
	if err != nil {
		return "", err
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{225}, color.Gray{240}
	p.Add(grid, even)
	for i, m := range modes {
		var points plotutil.ErrorPoints
		for y, s := range selections {
			e, err := s.Ratio(m)
			if err != nil {
				return "", err
			}
			offset := 0.6 * (0.5 - (float64(i)+0.5)/float64(len(modes)))
			points.XYs = append(points.XYs, plotter.XY{X: e.Median, Y: float64(y) + offset})
			points.XErrors = append(points.XErrors, struct{ Low, High float64 }{e.Median - e.Lo, e.Hi - e.Median})
		}
		bars, err := plotter.NewXErrorBars(points)
		if err != nil {
			return "", err
		}
		bars.Color, bars.CapWidth = mark(m).Color, 0
		p.Add(bars, &plotter.Scatter{XYs: points.XYs, GlyphStyle: mark(m)})
	}
	var labels []string
	for _, s := range selections {
		labels = append(labels, s.Label)
	}
	p.NominalY(labels...)
	return g.add(name, vg.Length(50+len(selections)*(8+5*len(modes))), modes, [][]*plot.Plot{{p}})
}

// factorTicks marks a logarithmic axis of ratios, more finely if it is short.
func factorTicks(lo, hi float64) (ticks []plot.Tick) {
	tick := func(value float64) plot.Tick { return plot.Tick{Value: value, Label: fmt.Sprintf("%.4g×", value)} }
	if hi/lo < 4 {
		for _, t := range (plot.DefaultTicks{}).Ticks(lo, hi) {
			if !t.IsMinor() { // its own label can have too few digits
				ticks = append(ticks, tick(t.Value))
			}
		}
		return ticks
	}
	for decade := math.Floor(math.Log10(lo)); decade <= math.Log10(hi); decade++ {
		for _, step := range []float64{1, 2, 5} {
			if value := step * math.Pow(10, decade); lo <= value && value <= hi {
				ticks = append(ticks, tick(value))
			}
		}
	}
	return ticks
}

// lines draws file size and build time against the number that ends each workload's
// name, with a column for each suite of run.
func (g gallery) lines(name, axis string, modes []string, run Run, suites ...string) (string, error) {
	var grid [][]*plot.Plot
	for _, figure := range []struct {
		unit, label string
		scale       float64
	}{{raw.FileBytes, "file, MiB", 1 << 20}, {raw.BuildTime, "uncached build, CPU seconds", 1}} {
		var row []*plot.Plot
		top := 0.0
		for _, suite := range suites {
			s, err := run.Select(figure.unit, "^"+suite+" ")
			if err != nil {
				return "", err
			}
			p := plot.New()
			p.Title.Text, p.X.Label.Text, p.Y.Label.Text = suite, axis, figure.label
			for _, m := range modes {
				points, err := curve(s, m, figure.scale)
				if err != nil {
					return "", err
				}
				line := &plotter.Line{XYs: points, Color: mark(m).Color, Width: 1}
				p.Add(line, &plotter.Scatter{XYs: points, GlyphStyle: mark(m)})
			}
			row, top = append(row, p), max(top, p.Y.Max)
		}
		for _, p := range row {
			p.X.Min, p.Y.Min, p.Y.Max = 0, 0, top
		}
		grid = append(grid, row)
	}
	return g.add(name, 400, modes, grid)
}

func curve(s Selection, m string, scale float64) (points plotter.XYs, err error) {
	for _, one := range s.Each() {
		_, count, _ := strings.CutLast(one.Label, "-")
		n, err := strconv.Atoi(count)
		if err != nil {
			return nil, err
		}
		series, err := one.Under(m)
		if err != nil {
			return nil, err
		}
		points = append(points, plotter.XY{X: float64(n), Y: estimate(series.rounds).Median / scale})
	}
	slices.SortFunc(points, func(a, b plotter.XY) int { return int(a.X - b.X) })
	return points, nil
}
