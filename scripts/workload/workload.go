// Package workload reads the definitions of what to measure, and finds their
// source. docs/workloads.md describes the file format.
package workload

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/BurntSushi/toml"
)

// A Kind says how a workload's packages are measured.
type Kind string

const (
	Test    Kind = "test"    // their go test benchmarks are run
	Program Kind = "program" // they are programs that print benchmark results
	Build   Kind = "build"   // they are built and not run: the programs, or if there are none the tests
)

// A Workload is some packages, and how to run them.
type Workload struct {
	Name  string `toml:"name"`
	Suite string `toml:"suite"`
	Kind  Kind   `toml:"kind"`
	Note  string `toml:"note"`  // a caveat for the report
	Quick bool   `toml:"quick"` // measured when no suite is named

	// The source is one of Module, Dir and Generate, or else the GOROOT.
	Module   string   `toml:"module"`
	Version  string   `toml:"version"`
	Dir      string   `toml:"dir"`
	Generate []string `toml:"generate"` // go run arguments; given a folder to fill
	Require  []string `toml:"require"`  // MODULE@VERSION, for source with no go.mod

	Packages []string `toml:"packages"`
	Flags    []string `toml:"flags"` // for go build
	Bench    string   `toml:"bench"`

	Inputs    []string `toml:"inputs"` // like Generate; the folder is {inputs} in Args
	Args      []string `toml:"args"`
	FixedArgs []string `toml:"fixed-args"` // make a Program do the same work each time
	Env       []string `toml:"env"`

	// NoInstructions leaves the workload out of -instructions.
	NoInstructions bool `toml:"no-instructions"`

	Count   int           `toml:"count"`
	Timeout time.Duration `toml:"timeout"`

	// Rough times on two cores, for announcing the length of a run.
	BuildTime  time.Duration `toml:"build-time"`  // for one mode
	SampleTime time.Duration `toml:"sample-time"` // for one sample of everything

	// Home is the folder of the file that defines the workload.
	Home string `toml:"-"`

	// InPlace marks the user's own packages, which are built in Dir just as
	// the go command would build them there, workspace and all.
	InPlace bool `toml:"-"`
}

// Load reads a workload file.
func Load(path string) ([]Workload, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var file struct {
		Workloads []Workload `toml:"workload"`
	}
	meta, err := toml.NewDecoder(bytes.NewReader(data)).Decode(&file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return nil, fmt.Errorf("%s: unknown key %s; see docs/workloads.md", path, unknown[0])
	}
	if len(file.Workloads) == 0 {
		return nil, fmt.Errorf("%s has no [[workload]]; see docs/workloads.md", path)
	}
	home, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	for i := range file.Workloads {
		w := &file.Workloads[i]
		w.Home = home
		w.Kind = cmp.Or(w.Kind, Test)
		w.Suite = cmp.Or(w.Suite, w.Name)
		if len(w.Packages) == 0 {
			w.Packages = []string{"."}
		}
		if err := w.check(); err != nil {
			return nil, fmt.Errorf("%s: workload %d (%s): %w", path, i+1, w.Name, err)
		}
	}
	return file.Workloads, nil
}

// Local returns the workload that is the user's own packages, named from the
// current folder.
func Local(packages []string, bench string) (Workload, error) {
	dir, err := os.Getwd()
	if err != nil {
		return Workload{}, err
	}
	if len(packages) == 0 {
		packages = []string{"."}
	}
	w := Workload{Name: "local", Suite: "local", Kind: Test, Dir: dir, Home: dir, Packages: packages, Bench: bench, InPlace: true}
	return w, w.check()
}

var validName = regexp.MustCompile(`^\w[\w.-]*$`)

func (w *Workload) check() error {
	sources := 0
	for _, given := range []bool{w.Module != "", w.Dir != "", w.Generate != nil} {
		if given {
			sources++
		}
	}
	isFlag := func(arg string) bool { return strings.HasPrefix(arg, "-") }
	switch {
	case !validName.MatchString(w.Name) || !validName.MatchString(w.Suite):
		return errors.New("name and suite take letters, digits, '.', '_' and '-'")
	case !slices.Contains([]Kind{Test, Program, Build}, w.Kind):
		return fmt.Errorf("kind is %q; want %s, %s or %s", w.Kind, Test, Program, Build)
	case sources > 1:
		return errors.New("give only one of module, dir and generate")
	case (w.Module == "") != (w.Version == ""):
		return errors.New("module and version go together")
	case w.Require != nil && w.Dir == "" && w.Generate == nil:
		return errors.New("require goes with dir or generate")
	case slices.ContainsFunc(w.Require, func(req string) bool { return !strings.Contains(req, "@") }):
		return errors.New("require takes MODULE@VERSION")
	case slices.ContainsFunc(w.Packages, isFlag) || isFlag(w.Module):
		return errors.New("a package or module cannot start with '-'; build flags go in flags")
	case w.Count < 0 || w.Timeout < 0 || w.Timeout > 0 && w.Timeout < time.Millisecond:
		return errors.New(`count must be positive, and timeout a duration such as "90s"`)
	}
	if _, err := regexp.Compile(w.Bench); err != nil {
		return fmt.Errorf("bad benchmark pattern: %w", err)
	}
	return nil
}

// All is the name that selects every workload.
const All = "all"

// Select returns the workloads that names choose, by their suites or their own
// names. With no names, it returns the quick ones.
func Select(workloads []Workload, names []string) ([]Workload, error) {
	var suites []string
	for i, w := range workloads {
		if slices.ContainsFunc(workloads[:i], func(other Workload) bool { return other.Name == w.Name }) {
			return nil, fmt.Errorf("two workloads are named %s; rename one", w.Name)
		}
		if !slices.Contains(suites, w.Suite) {
			suites = append(suites, w.Suite)
		}
	}
	chooses := func(name string, w Workload) bool { return name == All || name == w.Suite || name == w.Name }
	for _, name := range names {
		if !slices.ContainsFunc(workloads, func(w Workload) bool { return chooses(name, w) }) {
			return nil, fmt.Errorf("unknown suite %q; choose from %s, %s, or a workload that goexp bench -list shows", name, strings.Join(suites, ", "), All)
		}
	}
	return slices.DeleteFunc(slices.Clone(workloads), func(w Workload) bool {
		if len(names) == 0 {
			return !w.Quick
		}
		return !slices.ContainsFunc(names, func(name string) bool { return chooses(name, w) })
	}), nil
}
