package explain

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"goexp/scripts/build"
	"goexp/scripts/raw"
)

// A row is one generic, or a plain function whose code the mode changed.
type row struct {
	id       string
	decl     *decl // nil for a generic type, or a method that it only promotes
	code     [2]code
	cpu      [2]float64
	findings []finding
	own      bool // it is in the user's module
}

func (r row) generic() bool { return r.decl == nil || r.decl.generic }

func (r row) count(kind findingKind) (n int) {
	for _, f := range r.findings {
		if f.kind == kind {
			n++
		}
	}
	return n
}

// rows returns the rows for two sides, with those that matter most first.
func (e *explainer) rows(sides [2]*side) (rows []row) {
	findings := e.sources.findings(sides[0], sides[1])
	ids := slices.Collect(maps.Keys(findings))
	for _, s := range sides {
		ids = slices.AppendSeq(ids, maps.Keys(s.code))
		for id := range s.live {
			if e.sources.decls[id].generic {
				ids = append(ids, id)
			}
		}
	}
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		pkg, _, _ := strings.Cut(id, " ")
		r := row{id: id, decl: e.sources.decls[id], findings: findings[id], own: e.sources.packages[pkg].Module.Main || pkg == e.target.ImportPath}
		for i, s := range sides {
			if r.cpu[i] = s.cpu[id]; s.code[id] != nil {
				r.code[i] = *s.code[id]
			}
		}
		// Leave out other people's generics that were inlined away, and cost nothing.
		if r.own || r.findings != nil || r.cpu != [2]float64{} || sides[0].code[id] != nil || sides[1].code[id] != nil {
			rows = append(rows, r)
		}
	}

	weight := func(r row) []float64 {
		const visibleShare = 0.005
		first := func(b bool) float64 { return map[bool]float64{true: 1}[b] }
		share := max(r.cpu[0], r.cpu[1])
		return []float64{share * first(share >= visibleShare), first(r.own), first(r.findings != nil), float64(max(r.code[0].text, r.code[1].text))}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return slices.Compare(weight(b), weight(a)) })
	return rows
}

// limit returns as many of rows as the user asked to see.
func (e *explainer) limit(rows []row) []row { return rows[:min(len(rows), cmp.Or(e.Rows, len(rows)))] }

func (e *explainer) print(w io.Writer, baseline, other *side) error {
	out := bufio.NewWriter(w)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s: %s → %s\n\n", e.target.ImportPath, baseline.mode, other.mode)
	printBenchmarks(table, baseline, other)

	rows := e.rows([2]*side{baseline, other})
	generics := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !r.generic() })
	e.printGenerics(table, generics, len(e.limit(generics)), baseline.cpu != nil)

	e.printExemptions(table, other, generics)
	e.printFolds(table, other, generics)

	changed := slices.DeleteFunc(rows, func(r row) bool { return r.findings == nil })
	for _, r := range e.limit(changed) {
		fmt.Fprintf(table, "\n%s\n", e.name(r))
		for _, f := range r.findings {
			fmt.Fprintf(table, "  %s\t%s\t%s\n", e.place(f.position), f.kind, abridge(f.what))
		}
	}
	if hidden := len(changed) - len(e.limit(changed)); hidden > 0 {
		fmt.Fprintf(table, "\nChanged functions not shown: %d; -n 0 shows all.\n", hidden)
	}
	e.printAdvice(table, generics, baseline)
	table.Flush()
	return out.Flush()
}

// printBenchmarks shows the allocations of the profiled runs. It leaves out
// their times, since one run can differ from the next by half.
func printBenchmarks(w io.Writer, baseline, other *side) {
	allocs := func(fields []string) string {
		if i := slices.Index(fields, raw.Allocs); i > 0 {
			return fields[i-1]
		}
		return "-"
	}
	after := map[string][]string{}
	for _, line := range other.benchmarks {
		after[strings.Fields(line)[0]] = strings.Fields(line)
	}
	if len(after) == 0 {
		return
	}
	fmt.Fprintln(w, "BENCHMARK\tALLOCS/OP")
	for _, line := range baseline.benchmarks {
		before := strings.Fields(line)
		fmt.Fprintf(w, "%s\t%s → %s\n", strings.TrimPrefix(before[0], "Benchmark"), allocs(before), allocs(after[before[0]]))
	}
	fmt.Fprint(w, "For times, run goexp compare.\n\n")
}

func (e *explainer) printGenerics(w io.Writer, generics []row, shown int, profiled bool) {
	fmt.Fprintln(w, "GENERIC\tCOPIES\tCODE BYTES\tDICTIONARY BYTES\tCPU\tINLINED CALLS\tON THE HEAP")
	var copies [2]int
	var text, dictionary [2]uint64
	for i, r := range generics {
		for side, c := range r.code {
			copies[side] += c.copies()
			text[side] += c.text
			dictionary[side] += c.dictionary
		}
		if i >= shown {
			continue
		}
		cpu := "-"
		if profiled {
			cpu = fmt.Sprintf("%.0f%% → %.0f%%", 100*r.cpu[0], 100*r.cpu[1])
		}
		fmt.Fprintf(w, "%s\t%d → %d\t%d → %d\t%d → %d\t%s\t%s\t%s\n", e.name(r),
			r.code[0].copies(), r.code[1].copies(), r.code[0].text, r.code[1].text, r.code[0].dictionary, r.code[1].dictionary, cpu,
			plusMinus(r.count(nowInlined), r.count(noLongerInlined)), plusMinus(r.count(joinedHeap), r.count(leftHeap)))
	}
	fmt.Fprintf(w, "all %d\t%d → %d\t%d → %d\t%d → %d\n", len(generics), copies[0], copies[1], text[0], text[1], dictionary[0], dictionary[1])
}

// printExemptions names the generics that puredict left shaped.
func (e *explainer) printExemptions(w io.Writer, other *side, generics []row) {
	if !other.mode.Has("puredict") {
		return
	}
	var names []string
	var text uint64
	for _, r := range generics {
		if len(r.code[1].typeArgs[build.Shaped]) > 0 {
			names, text = append(names, e.name(r)), text+r.code[1].text
		}
	}
	slices.Sort(names)
	fmt.Fprintf(w, "\nExempt from puredict, and still shaped: %d code bytes\n", text)
	for line := range slices.Chunk(names, 4) {
		fmt.Fprintf(w, "  %s\n", strings.Join(line, "\t"))
	}
}

// printFolds shows the functions that dedupgenerics dropped, by generic.
func (e *explainer) printFolds(w io.Writer, other *side, generics []row) {
	if !other.mode.Has("dedupgenerics") {
		return
	}
	folded := slices.DeleteFunc(slices.Clone(generics), func(r row) bool { return r.code[1].folded == 0 })
	slices.SortStableFunc(folded, func(a, b row) int { return cmp.Compare(b.code[1].saved, a.code[1].saved) })
	fmt.Fprintln(w, "\nFOLDED\tFUNCTIONS DROPPED\tCODE BYTES SAVED")
	var total code
	for i, r := range folded {
		total.folded += r.code[1].folded
		total.saved += r.code[1].saved
		if i < len(e.limit(folded)) {
			fmt.Fprintf(w, "%s\t%d\t%d\n", e.name(r), r.code[1].folded, r.code[1].saved)
		}
	}
	fmt.Fprintf(w, "all %d\t%d\t%d\n", len(folded), total.folded, total.saved)
}

// printAdvice names the generics that stock Go makes pay, and that are hot enough to matter.
func (e *explainer) printAdvice(w io.Writer, generics []row, baseline *side) {
	const (
		hot        = 0.02
		minSamples = 1 / hot // with fewer, a hot generic is expected in no sample
	)
	isShort := baseline.cpu != nil && baseline.sampleCount < minSamples
	profiled := baseline.cpu != nil && !isShort
	condition := "if it is hot; -run or -bench measures that"
	if isShort {
		remedy := "raise -benchtime"
		if e.RunMain {
			remedy = "give the program more work"
		}
		fmt.Fprintf(w, "\nThe CPU profile is too short to show which generics are hot: it has %d of the %.0f samples needed; %s.\n", baseline.sampleCount, minSamples, remedy)
		condition = "if it is hot"
	}
	worthy := slices.DeleteFunc(generics, func(r row) bool {
		return r.count(nowInlined)+r.count(leftHeap) == 0 || profiled && r.cpu[0] < hot
	})
	if len(worthy) == 0 {
		if !isShort {
			fmt.Fprintln(w, "\nThis shows no generic worth specialising by hand for stock Go.")
		}
		return
	}
	fmt.Fprintln(w, "\nWorth specialising by hand for stock Go:")
	for _, r := range e.limit(worthy) {
		share := condition
		if profiled {
			share = fmt.Sprintf("%.0f%% of CPU time", 100*r.cpu[0])
		}
		fmt.Fprintf(w, "  %s\t%s\t%d more inlined, %d off the heap\t%s\n", e.name(r), e.place(r.decl.start), r.count(nowInlined), r.count(leftHeap), share)
	}
}

// name writes r as its package's users would.
func (e *explainer) name(r row) string {
	if r.id == witnessesID {
		return r.id
	}
	pkg, name, _ := strings.Cut(r.id, " ")
	return cmp.Or(e.sources.packages[pkg].Name, path.Base(pkg)) + "." + name
}

// place writes a position with a path that works from the current folder, for
// the user's files, and with its import path for others.
func (e *explainer) place(at position) string {
	name := path.Join(at.pkg, at.name)
	if relative, err := filepath.Rel(e.target.Root, e.sources.path(at.file)); err == nil && e.sources.packages[at.pkg].Module.Main {
		name = relative
	}
	return fmt.Sprintf("%s:%d", name, at.line)
}

func plusMinus(more, fewer int) string {
	var parts []string
	if more > 0 {
		parts = append(parts, fmt.Sprint("+", more))
	}
	if fewer > 0 {
		parts = append(parts, fmt.Sprint("-", fewer))
	}
	return cmp.Or(strings.Join(parts, " "), "same")
}

func abridge(text string) string {
	const maxRunes = 100
	if runes := []rune(text); len(runes) > maxRunes {
		return string(runes[:maxRunes]) + "…"
	}
	return text
}
