package explain

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"goexp/scripts/fsutil"
)

// decisions are what the compiler's -m flag reports at each position. The
// copies of a generic share their positions, so each entry holds for at least one.
type decisions struct {
	inlined map[position][]string // callees, without type arguments
	heap    map[position][]string // variables and expressions
}

var diagnosticLine = regexp.MustCompile(`^(.+?):(\d+):(\d+): (?:inlining call to (.*)|moved to heap: (.*)|(.*) escapes to heap)$`)

func (s *sources) readDecisions(output string) decisions {
	d := decisions{map[position][]string{}, map[position][]string{}}
	add := func(to map[position][]string, at position, text string) {
		if !slices.Contains(to[at], text) {
			to[at] = append(to[at], text)
		}
	}
	type spelling struct{ compiling, path string }
	files := map[spelling]file{}
	var compiling string
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		if header, ok := strings.CutPrefix(line, "# "); ok {
			compiling, _, _ = strings.Cut(header, " ")
			continue
		}
		if !strings.Contains(line, " heap") && !strings.Contains(line, "inlining call") {
			continue
		}
		match := diagnosticLine.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		f, ok := files[spelling{compiling, match[1]}]
		if !ok {
			// Imported files have their -trimpath names, and the package's own a real path.
			if f, ok = s.trimmedFile(match[1]); !ok || !fsutil.Exists(s.path(f)) {
				f = file{s.packageOf(compiling), path.Base(match[1])}
			}
			files[spelling{compiling, match[1]}] = f
		}
		at := position{file: f}
		at.line, _ = strconv.Atoi(match[2])
		at.column, _ = strconv.Atoi(match[3])
		// An importer that compiles a generic qualifies the names in it.
		local := func(name string) string { return strings.TrimPrefix(name, s.packages[f.pkg].Name+".") }
		if callee := match[4]; callee != "" {
			plain, _ := splitTypeArgs(callee)
			add(d.inlined, at, local(plain))
		} else {
			add(d.heap, at, local(strings.ReplaceAll(match[5]+match[6], "go.shape.", "")))
		}
	}
	return d
}

// A findingKind is a way in which a mode changed the code at a position.
type findingKind string

const (
	nowInlined      findingKind = "now inlined"
	noLongerInlined findingKind = "no longer inlined"
	leftHeap        findingKind = "left the heap"
	joinedHeap      findingKind = "joined the heap"
)

type finding struct {
	position
	kind findingKind
	what string
}

// findings returns how other's decisions differ from baseline's, by declaration.
func (s *sources) findings(baseline, other *side) map[string][]finding {
	byDecl := map[string][]finding{}
	add := func(at position, kind findingKind, what []string) {
		d := s.declAt(at.file, at.line)
		// At a generic's first line, shaped code inlines its body into a wrapper.
		isWrapper := d != nil && d.generic && at.line == d.start.line && slices.ContainsFunc(what, func(callee string) bool {
			_, name, _ := strings.Cut(d.id, " ")
			return strings.HasSuffix("."+pointerReceiver.Replace(callee), "."+name)
		})
		if len(what) > 0 && d != nil && !isWrapper && (baseline.live[d.id] || other.live[d.id]) {
			byDecl[d.id] = append(byDecl[d.id], finding{at, kind, strings.Join(what, ", ")})
		}
	}
	onlyIn := func(has, lacks decisions, inlined, onHeap findingKind) {
		extraCallees := func(at position) []string { return without(has.inlined[at], lacks.inlined[at]) }
		for at := range has.inlined {
			add(at, inlined, extraCallees(at))
		}
		for at, values := range has.heap {
			// An inlined call brings the callee's allocations to its own position.
			// Other texts can differ only in how they spell a type.
			if len(extraCallees(at)) == 0 && (lacks.heap[at] == nil || has.inlined[at] != nil && len(values) > len(lacks.heap[at])) {
				add(at, onHeap, without(values, lacks.heap[at]))
			}
		}
	}
	onlyIn(other.decisions, baseline.decisions, nowInlined, joinedHeap)
	onlyIn(baseline.decisions, other.decisions, noLongerInlined, leftHeap)
	for _, list := range byDecl {
		slices.SortFunc(list, func(a, b finding) int {
			return cmp.Or(a.line-b.line, a.column-b.column, cmp.Compare(a.kind, b.kind))
		})
	}
	return byDecl
}

var closureName = regexp.MustCompile(`(\.func\d+|-range\d+|\.\d+)+$`)

// without returns the names in list that are not in others. Closures match
// each other, because their names depend on what else was inlined.
func without(list, others []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(name string) bool {
		return slices.ContainsFunc(others, func(other string) bool {
			return other == name || closureName.MatchString(name) && closureName.MatchString(other)
		})
	})
}
