// Package raw writes and reads the files that stand between measuring and
// reporting. They are in Go's benchmark format, one for each mode, so benchstat
// reads them as they are. docs/results.md describes what goexp adds.
package raw

import (
	"fmt"
	"regexp"
	"strings"

	"goexp/scripts/mode"
)

// Format is the version of what goexp adds to the benchmark format.
const Format = 1

// Baseline and Repeat name the two sets of samples from baseline. How far they
// differ is a run's noise floor.
const (
	Baseline = string(mode.Baseline)
	Repeat   = Baseline + "-again"
)

// Layouts is how many link layouts the samples in a file rotate through.
const Layouts = 30

// Configuration keys.
const (
	formatKey    = "goexp-format"
	runKey       = "goexp-run"
	workloadKey  = "workload"
	packageKey   = "pkg"
	dateKey      = "date"
	shortNameKey = "shortname" // bent's name for a suite
)

// The benchmarks that goexp itself adds for each binary.
const (
	SizeBenchmark  = "BinarySize"
	BuildBenchmark = "BuildCost"
)

// DescribesBinary reports whether benchmark is one that goexp adds for each binary.
func DescribesBinary(benchmark string) bool {
	return benchmark == SizeBenchmark || benchmark == BuildBenchmark
}

// Units, as benchstat names them.
const (
	Time         = "sec/op"
	Allocs       = "allocs/op"
	AllocBytes   = "B/op"
	Instructions = "instructions/op"

	FileBytes       = "file-bytes"
	StrippedBytes   = "stripped-bytes"
	TextBytes       = "text-bytes"
	GenericBytes    = "generic-text-bytes"
	ShapedBytes     = "shaped-text-bytes"
	RODataBytes     = "rodata-bytes"
	PCLNTabBytes    = "pclntab-bytes"
	TypeBytes       = "type-bytes"
	DictionaryBytes = "dictionary-bytes"
	DWARFBytes      = "dwarf-bytes"

	BuildTime    = "build-cpu-sec"
	LinkTime     = "link-cpu-sec"
	BuildMemory  = "build-peak-bytes"
	ArchiveBytes = "archive-bytes"
)

// SizeUnits are the units of SizeBenchmark, which are exact.
var SizeUnits = []string{FileBytes, StrippedBytes, TextBytes, GenericBytes, ShapedBytes, RODataBytes, PCLNTabBytes, TypeBytes, DictionaryBytes, DWARFBytes}

// ResultPattern finds a result in a line from go test -v, after anything that the
// benchmark printed without a newline. Its groups are the name and the iterations.
var ResultPattern = regexp.MustCompile(`Benchmark(\S*)\s+(\d+)(?:\s+[-+]?(?:[\d.]+(?:e[-+]?\d+)?|NaN|Inf)\s+\S+)+\s*$`)

// UseGoTestUnits respells the units of x/benchmarks in a result line.
func UseGoTestUnits(line string) string {
	return strings.Replace(line, " allocated-bytes/op", " "+AllocBytes, 1)
}

// A Setting is a configuration line that holds for a whole run.
type Setting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// A Problem is something that could not be measured.
type Problem struct {
	Mode      string      `json:"mode,omitempty"`
	Workload  string      `json:"workload,omitempty"`
	Package   string      `json:"package,omitempty"`
	Benchmark string      `json:"benchmark,omitempty"`
	Kind      ProblemKind `json:"kind"`
	Cause     string      `json:"cause"`
}

// A ProblemKind completes a sentence about a Problem's subject.
type ProblemKind string

const (
	Unavailable ProblemKind = "is unavailable"
	Unbuildable ProblemKind = "does not build"
	Failed      ProblemKind = "failed"
	TimedOut    ProblemKind = "timed out"
	Empty       ProblemKind = "gave no result"
	Unpaired    ProblemKind = "has no baseline"
)

// Summary says what went wrong, without the cause.
func (p Problem) Summary() string {
	subject := p.Workload
	if p.Package != "" {
		subject = p.Package
	}
	if p.Benchmark != "" {
		subject = strings.TrimSuffix("Benchmark"+p.Benchmark+" in "+subject, " in ")
	}
	if p.Mode == "" {
		return fmt.Sprintf("%s %s", subject, p.Kind)
	}
	return fmt.Sprintf("%s %s under %s", subject, p.Kind, p.Mode)
}

func (p Problem) Error() string { return p.Summary() + ": " + p.Cause }

// A Workload records where some packages came from.
type Workload struct {
	Name   string `json:"name"`
	Suite  string `json:"suite,omitempty"`
	Origin string `json:"origin,omitempty"`
	Note   string `json:"note,omitempty"`
}

// notePrefix starts a line that benchstat ignores, and goexp reads as a note.
const notePrefix = "#goexp "

// A note closes a step of a run. What follows the last note in a file is a
// write that did not finish.
type note struct {
	Step     string    `json:"step"`
	Workload *Workload `json:"workload,omitempty"`
	Outcome
}

// The steps that open and close a file.
const (
	startStep  = "start"
	finishStep = "finish"
)
