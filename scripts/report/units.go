package report

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"goexp/scripts/raw"
)

// A behavior says how the samples of a unit vary.
type behavior int

const (
	noisy   behavior = iota // with whatever else the machine does
	counted                 // hardly at all
	exact                   // never
)

// A Section is some units that a report shows in one table.
type Section struct {
	Title string
	units []string

	behavior   behavior
	negligible float64 // a smaller difference is background activity
	minSamples int     // for a counted verdict that skips the test
}

// sections lists the tables of a report. The last has all other units.
var sections = []*Section{
	{Title: "Time", units: []string{raw.Time}},
	{Title: "Instructions", units: []string{raw.Instructions}, behavior: counted},
	{Title: "Allocations", units: []string{raw.Allocs}, behavior: counted, negligible: 0.01},
	{Title: "Bytes allocated", units: []string{raw.AllocBytes}, behavior: counted, negligible: 1},
	{Title: "Binary size", units: slices.Concat(raw.SizeUnits, []string{bentSize}), behavior: exact},
	{Title: "Build time", units: []string{raw.BuildTime, raw.LinkTime, bentBuildTime}, behavior: counted, minSamples: 3},
	{Title: "Build space", units: []string{raw.BuildMemory, raw.ArchiveBytes}, behavior: counted},
	otherSection,
}

var otherSection = &Section{Title: "Other"}

// What bent calls the size of a file, and the CPU time of a build.
const (
	bentSize      = "total-bytes"
	bentBuildTime = "build-user-sec/op"
)

// A Unit is what a report knows about one.
type Unit struct {
	Name    string
	Section *Section

	rank     int // within the section
	behavior behavior
	better   int // +1 if more is better, -1 if less is, and 0 if nobody has said
}

func newUnit(name string, metadata benchfmt.UnitMetadataMap) *Unit {
	u := &Unit{Name: name, Section: otherSection, better: metadata.GetBetter(name)}
	for _, s := range sections {
		if i := slices.Index(s.units, name); i >= 0 {
			u.Section, u.rank, u.behavior, u.better = s, i, s.behavior, -1
		}
	}
	if assume := metadata.Get(name, "assume"); assume != nil && assume.Value == "exact" {
		u.behavior = exact
	}
	if u.better == 0 {
		u.better = guessBetter(name)
	}
	return u
}

// isInSeconds reports whether "sec" is a word of u's numerator.
func (u *Unit) isInSeconds() bool {
	numerator, _, _ := strings.Cut(u.Name, "/")
	return slices.Contains(strings.Split(numerator, "-"), "sec")
}

func compareUnits(a, b *Unit) int {
	return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.Name, b.Name))
}
