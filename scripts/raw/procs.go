package raw

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// go test appends -N to a benchmark's name when GOMAXPROCS is N and N is not 1.
// A sub-benchmark's own name can end the same way, as in Fill/size-1024, so one
// name does not determine GOMAXPROCS. The names of a whole package usually do.

// maxGuessedProcs is the largest suffix that is taken for GOMAXPROCS without
// proof. It excludes key and block sizes, as in Hash/sha-256.
const maxGuessedProcs = 127

// A PackageID identifies a package within a run.
type PackageID struct{ Workload, Path string }

// PackageID returns the package that s belongs to.
func (s Series) PackageID() PackageID { return PackageID{s.Workload, s.Package} }

// SplitSuffix splits name at a suffix that could be GOMAXPROCS. Without one, it
// returns name and 1.
func SplitSuffix(name string) (stem string, procs int) {
	stem, suffix, found := strings.CutLast(name, "-")
	procs, err := strconv.Atoi(suffix)
	if !found || err != nil || procs < 2 || suffix != strconv.Itoa(procs) {
		return name, 1
	}
	return stem, procs
}

// TrimProcs returns the name of the benchmark in s, without the suffix of its
// package's GOMAXPROCS if r.Procs has that.
func (r *Results) TrimProcs(s Series) string {
	if stem, procs := SplitSuffix(s.Benchmark); procs == r.Procs[s.PackageID()] {
		return stem
	}
	return s.Benchmark
}

// parameterValue matches a name whose last element already has a value, such as
// size=64 or size-64, so that a further number is not its parameter.
var parameterValue = regexp.MustCompile(`(?:=[^/]+|[^/\d]-\d+)$`)

// inferProcs sets Procs for each package whose names show exactly one GOMAXPROCS.
func (p *parser) inferProcs() {
	// A function's name has no hyphen, so a top-level benchmark's suffix is proof.
	proven := map[int]bool{}
	for _, names := range p.names {
		for name := range names {
			if _, procs := SplitSuffix(name); !strings.Contains(name, "/") {
				proven[procs] = true
			}
		}
	}

	p.Procs = map[PackageID]int{}
	for id, names := range p.names {
		suffixes, parents := map[int]bool{}, map[string]bool{}
		var procs int
		var hasProcsSuffix, isLiteral, isLikely bool
		for name := range names {
			var stem string
			stem, procs = SplitSuffix(name)
			hasProcsSuffix = hasProcsSuffix || procs > 1 && (names[stem] || !strings.Contains(name, "/"))
			isLiteral = isLiteral || p.literalNames[name] && !p.literalNames[stem]
			// Sibling sub-benchmarks seldom end in the same parameter.
			isLikely = isLikely || parents[path.Dir(name)] || parameterValue.MatchString(stem)
			suffixes[procs], parents[path.Dir(name)] = true, true
		}
		switch {
		case (suffixes[1] || isLiteral) && !hasProcsSuffix:
			p.Procs[id] = 1
		case len(suffixes) > 1:
		case p.Native || proven[procs]:
			p.Procs[id] = procs
		case isLikely && procs <= maxGuessedProcs && !proven[1]:
			p.Procs[id], p.guessedProcs = procs, append(p.guessedProcs, id)
		}
	}
}

// dropContradictedGuesses removes each unproven GOMAXPROCS that differs from
// another mode's, so that no guess causes a refusal or makes two names match.
func dropContradictedGuesses(results []*Results) {
	conflicts := findProcsConflicts(results)
	for _, r := range results {
		for _, id := range r.guessedProcs {
			if conflicts[id] {
				delete(r.Procs, id)
			}
		}
	}
}

// findProcsConflicts returns the packages whose GOMAXPROCS differs between results.
func findProcsConflicts(results []*Results) map[PackageID]bool {
	first, conflicts := map[PackageID]int{}, map[PackageID]bool{}
	for _, r := range results {
		for id, procs := range r.Procs {
			if first[id] = cmp.Or(first[id], procs); first[id] != procs {
				conflicts[id] = true
			}
		}
	}
	return conflicts
}

// describesBuild reports whether file is one in which bent records builds. Its
// names have no GOMAXPROCS suffix, and its goos and goarch are the build host's.
func describesBuild(file string) bool {
	return slices.Contains([]string{".build", ".benchsize"}, strings.ToLower(path.Ext(file)))
}
