package raw

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"
	"golang.org/x/sync/errgroup"
)

// A Series names the samples of one benchmark in one unit.
type Series struct {
	Workload  string
	Package   string
	Benchmark string // as printed, without "Benchmark"
	Unit      string
}

// A Span is the range of some samples' numbers of iterations. The zero Span is empty.
type Span struct{ Fewest, Most int }

// Join returns the span that covers both.
func (s Span) Join(other Span) Span {
	return Span{min(cmp.Or(s.Fewest, other.Fewest), cmp.Or(other.Fewest, s.Fewest)), max(s.Most, other.Most)}
}

// Results are the contents of one Input.
type Results struct {
	Input
	Samples    map[Series][]float64
	Iterations map[Series]Span   // of the series of allocations
	Procs      map[PackageID]int // GOMAXPROCS; absent if a package has several, or its names are ambiguous
	Units      benchfmt.UnitMetadataMap
	Cleaned    []byte // the files as one, from which benchstat reads exactly Samples

	Settings  []Setting
	Workloads []Workload
	Problems  []Problem
	Unusable  []string // "FILE:LINE: why", for each result that could not be read

	Native     bool // goexp wrote the files
	Unfinished bool // and did not get to the end

	// ReadAll sets these in the base, for the whole directory.
	Mismatches []string // such as "different CPUs: A in old.txt, B in new.txt"
	Selection  string   // which bent run was read, if there are several

	observed     observations
	guessedProcs []PackageID // the keys of Procs that no name proves
}

// An Option changes what ReadAll accepts.
type Option int

// AllowMismatch accepts results from different machines or goexp runs, or with
// different GOMAXPROCS.
const AllowMismatch Option = iota + 1

// ReadAll reads the results in dir, with the mode called base first. If base is
// empty, it is the mode that has a customary name for a baseline.
func ReadAll(dir, base string, options ...Option) ([]*Results, error) {
	inputs, selection, err := findInputs(dir)
	if err != nil {
		return nil, err
	}
	if err := sortBaseFirst(dir, inputs, base); err != nil {
		return nil, ExplainSelection(err, selection)
	}
	results := make([]*Results, len(inputs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, in := range inputs {
		group.Go(func() (err error) {
			results[i], err = Read(dir, in)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	dropContradictedGuesses(results)
	mismatches := findMismatches(results)
	if mismatches != nil {
		if !slices.Contains(options, AllowMismatch) {
			return nil, fmt.Errorf("%s has results from %s; use -allow-mismatch to compare them anyway", dir, strings.Join(mismatches, "; and from "))
		}
		if err := alignResults(dir, results); err != nil {
			return nil, err
		}
	}
	results[0].Mismatches, results[0].Selection = mismatches, selection
	return results, nil
}

// Read reads in's files, which are in dir.
func Read(dir string, in Input) (*Results, error) { return new(parser).read(dir, in) }

// A parser reads one Input.
type parser struct {
	ignoreWorkloads bool
	trimmedProcs    map[PackageID]int // the GOMAXPROCS suffix to remove from each package's names

	*Results
	accumulators map[Series]*accumulator
	names        map[PackageID]map[string]bool // as go test printed them
	literalNames map[string]bool               // names that goexp recorded without a GOMAXPROCS suffix

	file      string // the file being read
	lines     []line
	rewritten bool // lines changed after benchfmt read them
}

// An accumulator collects one series, so that a sample costs one map lookup.
type accumulator struct {
	samples    []float64
	iterations Span
}

func (p *parser) read(dir string, in Input) (*Results, error) {
	p.Results = &Results{Input: in, Iterations: map[Series]Span{}, observed: observations{}}
	p.accumulators = map[Series]*accumulator{}
	p.names, p.literalNames = map[PackageID]map[string]bool{}, map[string]bool{}
	var reader benchfmt.Reader // it gathers units across files
	for i, file := range in.Files {
		data, err := readUTF8(filepath.Join(dir, file))
		if err != nil {
			return nil, err
		}
		p.file, p.lines, p.rewritten = file, splitLines(data), false
		stripLogPrefixes(p.lines)
		p.lines = decodeTestEvents(p.lines, p.reject)
		p.readMetadata()
		if !p.Native {
			p.readFailures()
		}
		repairResults(p.lines, p.reject)

		if i > 0 { // a file does not inherit the package of the previous one
			p.Cleaned = append(p.Cleaned, packageKey+":\n"+shortNameKey+":\n"...)
		}
		start := len(p.Cleaned)
		p.Cleaned = joinLines(p.Cleaned, p.lines)
		reader.Reset(bytes.NewReader(p.Cleaned[start:]), file)
		if err := p.readResults(&reader); err != nil {
			return nil, err
		}
		if p.rewritten {
			p.Cleaned = joinLines(p.Cleaned[:start], p.lines)
		}
	}
	p.Samples = make(map[Series][]float64, len(p.accumulators))
	for series, a := range p.accumulators {
		p.Samples[series] = a.samples
		if series.Unit == Allocs || series.Unit == AllocBytes {
			p.Iterations[series] = a.iterations
		}
	}
	p.Units = reader.Units()
	p.inferProcs()
	return p.Results, nil
}

// reject records that l is unusable.
func (p *parser) reject(l line, reason string) {
	p.Unusable = append(p.Unusable, fmt.Sprintf("%s:%d: %s", p.file, l.number, reason))
}

// quantity matches the value in a log message such as "cpu: 93%", which is no CPU's name.
var quantity = regexp.MustCompile(`^[\d.]+ ?\S*$`)

// readMetadata reads and clears goexp's notes, and records the machine and the run.
func (p *parser) readMetadata() {
	var runID string
	for i, l := range p.lines {
		text := bytes.TrimSpace(l.text)
		if len(text) == 0 || bytes.HasPrefix(text, benchmarkPrefix) {
			continue
		}
		if text[0] == '#' {
			if n, ok := parseNote(text); ok {
				p.addNote(n)
			}
			p.lines[i].text = nil
			continue
		}
		key, rest, _ := bytes.Cut(text, []byte(":"))
		property, isMachine := machineProperties[string(key)]
		if !isMachine && string(key) != runKey && string(key) != dateKey {
			continue
		}
		switch value := strings.Join(strings.Fields(string(rest)), " "); {
		case value == "" || isMachine && describesBuild(p.file):
		case isMachine && quantity.MatchString(value):
			p.lines[i].text = nil
		case isMachine:
			p.observed.add(property, strconv.Quote(value), p.file)
		case string(key) == runKey:
			p.addRun(runID, "")
			runID = value
		default:
			p.addRun(runID, value)
			runID = ""
		}
	}
	p.addRun(runID, "")
}

// addRun records a goexp run, unless runID is empty. The ID is a hash of the
// settings, so only the date distinguishes two runs of the same command.
func (p *parser) addRun(runID, date string) {
	if runID == "" {
		return
	}
	if date != "" {
		runID += " of " + date
	}
	p.observed.add(runProperty, runID, p.file)
}

func (p *parser) addNote(n note) {
	p.Native, p.Unfinished = true, n.Step != finishStep
	p.Problems = append(p.Problems, n.Problems...)
	if n.Workload != nil {
		p.Workloads = append(p.Workloads, *n.Workload)
	}
	for name := range n.Iterations {
		p.literalNames[name] = true
	}
}

func (p *parser) readResults(reader *benchfmt.Reader) error {
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			p.reject(p.lines[record.Line-1], record.Msg)
		case *benchfmt.Result:
			if p.Settings == nil {
				if err := p.readSettings(record); err != nil {
					return err
				}
			}
			p.addResult(record)
		}
	}
	return reader.Err()
}

// readSettings keeps the configuration of the first result.
func (p *parser) readSettings(first *benchfmt.Result) error {
	if format := first.GetConfig(formatKey); format != "" && format != strconv.Itoa(Format) {
		return fmt.Errorf("%s is in format %s, and this goexp reads format %d; upgrade goexp", p.file, format, Format)
	}
	p.Settings = []Setting{}
	for _, config := range first.Config {
		// In other tools' files, a log line can look like configuration.
		_, describesMachine := machineProperties[config.Key]
		if describesMachine || p.Native && !slices.Contains([]string{formatKey, runKey, workloadKey, packageKey}, config.Key) {
			p.Settings = append(p.Settings, Setting{config.Key, string(config.Value)})
		}
	}
	return nil
}

func (p *parser) addResult(result *benchfmt.Result) {
	series := Series{Package: cmp.Or(result.GetConfig(packageKey), result.GetConfig(shortNameKey)), Benchmark: result.Name.String()}
	if p.Native && !p.ignoreWorkloads {
		series.Workload = result.GetConfig(workloadKey)
	}
	_, lineNumber := result.Pos()
	l := &p.lines[lineNumber-1]

	changed := false
	if p.trimmedProcs != nil {
		if stem, procs := SplitSuffix(series.Benchmark); procs == p.trimmedProcs[series.PackageID()] {
			series.Benchmark, changed = stem, true
		}
	}
	values := result.Values[:0]
	for _, v := range result.Values {
		if v.Value == 0 { // benchfmt leaves a zero in its original unit
			_, unit := benchunit.Tidy(1, v.Unit)
			v.Unit, changed = unit, changed || unit != v.Unit
		}
		if math.IsNaN(v.Value) || math.IsInf(v.Value, 0) {
			p.reject(*l, fmt.Sprintf("%s is %v", v.Unit, v.Value))
			changed = true
			continue
		}
		values = append(values, v)
		series.Unit = v.Unit
		a := p.accumulators[series]
		if a == nil {
			a = &accumulator{}
			p.accumulators[series] = a
			p.addName(series)
		}
		a.samples, a.iterations = append(a.samples, v.Value), a.iterations.Join(Span{result.Iters, result.Iters})
	}
	if changed {
		l.text, p.rewritten = fmt.Appendf(nil, "Benchmark%s %d", series.Benchmark, result.Iters), true
		for _, v := range values {
			l.text = fmt.Appendf(l.text, " %v %s", v.Value, v.Unit)
		}
	}
}

// addName records the name in series as evidence of GOMAXPROCS.
func (p *parser) addName(series Series) {
	if DescribesBinary(series.Benchmark) || describesBuild(p.file) {
		return
	}
	id := series.PackageID()
	if p.names[id] == nil {
		p.names[id] = map[string]bool{}
	}
	p.names[id][series.Benchmark] = true
}
