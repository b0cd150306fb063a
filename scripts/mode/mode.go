// Package mode names the configurations of the compiler that goexp can build.
package mode

import (
	"fmt"
	"slices"
	"strings"
)

// An Experiment is a GOEXPERIMENT name that the fork adds, or gives effect to.
type Experiment struct {
	Name    string
	Summary string
	AliasOf []string // what Go lists in its place, if it is shorthand
	Partner string   // an experiment that it is measured with too, by default
}

// Experiments is the one table of what the fork adds.
var Experiments = []Experiment{
	{Name: "fullstencil", Summary: "one body per instantiation; no shapes or dictionaries"},
	{Name: "dedupgenerics", Summary: "compile an instantiation once, and link one of those that are equivalent", Partner: "fullstencil"},
	{Name: "puredict", Summary: "one body per generic; sizes, copies and operators come from its dictionary"},
	{Name: "noregabiargs", Summary: "arguments and results on the stack"},
	{Name: "noregabi", Summary: "that, and no fixed registers or ABI wrappers: Go 1.16's convention",
		AliasOf: []string{"noregabiargs", "noregabiwrappers"}},
}

// A Mode is Baseline, or a GOEXPERIMENT value.
type Mode string

// Baseline is the patched toolchain with nothing switched on.
const Baseline Mode = "baseline"

// Defaults returns the modes to use when the user names none.
func Defaults() []Mode {
	var modes []Mode
	for _, exp := range Experiments {
		if modes = append(modes, Mode(exp.Name)); exp.Partner != "" {
			modes = append(modes, Mode(exp.Partner+","+exp.Name))
		}
	}
	return modes
}

// Experiments returns the names in m's GOEXPERIMENT value.
func (m Mode) Experiments() []string {
	if m == Baseline {
		return nil
	}
	return strings.Split(string(m), ",")
}

// GOEXPERIMENT returns the value of that variable which selects m.
func (m Mode) GOEXPERIMENT() string { return strings.Join(m.Experiments(), ",") }

// ShownIn reports whether m is exactly the set of experiments in version, a Go
// version such as "go1.27.5-goexp.0a1b X:fullstencil". Go lists there only
// what really differs from its defaults.
func (m Mode) ShownIn(version string) bool {
	shown := Baseline
	if _, list, ok := strings.Cut(strings.TrimSpace(version), "X:"); ok {
		shown = Mode(list)
	}
	return m.Same(shown)
}

// Same reports whether m and other have the same effect.
func (m Mode) Same(other Mode) bool { return slices.Equal(m.Flags(), other.Flags()) }

// Has reports whether the experiment of that name is on in m.
func (m Mode) Has(name string) bool { return slices.Contains(m.Flags(), name) }

// Flags returns m's experiments in order, each once, with shorthand written out.
func (m Mode) Flags() []string {
	var flags []string
	for _, name := range m.Experiments() {
		if exp, _ := lookup(name); exp.AliasOf != nil {
			flags = append(flags, exp.AliasOf...)
		} else {
			flags = append(flags, name)
		}
	}
	slices.Sort(flags)
	return slices.Compact(flags)
}

func lookup(name string) (Experiment, bool) {
	for _, exp := range Experiments {
		if exp.Name == name {
			return exp, true
		}
	}
	return Experiment{}, false
}

// Parse checks a mode as the user wrote it. It calls stock for the names that
// change stock Go only if the fork's own are not enough.
func Parse(text string, stock func() ([]string, error)) (Mode, error) {
	if text == string(Baseline) {
		return Baseline, nil
	}
	var names []string
	for name := range strings.SplitSeq(text, ",") {
		name = strings.TrimSpace(name)
		if _, ours := lookup(name); !ours {
			valid, err := stock()
			if err != nil {
				return "", err
			}
			if !slices.Contains(valid, name) {
				return "", fmt.Errorf("unknown mode %q; choose one of:\n%s\nor a comma list of those experiments and Go's own:\n  %s",
					name, Table(), strings.Join(valid, " "))
			}
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return Mode(strings.Join(names, ",")), nil
}

// Table describes the modes, one to a line.
func Table() string {
	var lines []string
	for _, exp := range append([]Experiment{{Name: string(Baseline), Summary: "the patched toolchain with nothing switched on"}}, Experiments...) {
		lines = append(lines, fmt.Sprintf("  %-13s %s", exp.Name, exp.Summary))
	}
	return strings.Join(lines, "\n")
}
