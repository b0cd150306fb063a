package raw

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	// failureLinePattern matches go test's line for a failed benchmark. It follows
	// the padded name if the failure comes after the first iteration.
	failureLinePattern = regexp.MustCompile(`^(?:Benchmark\S* *\t.*?)?--- FAIL: Benchmark(\S+)$`)

	// summaryLinePattern matches go test's last line for a package.
	summaryLinePattern = regexp.MustCompile(`^(ok  |FAIL)\t(\S+)`)
)

// readFailures records the failures that go test reported in the current file.
// It records their positions and not their messages, which cannot be published.
func (p *parser) readFailures() {
	var pkg string
	var failures []Problem // in the current package
	add := func(l line, benchmark string) {
		failures = append(failures, Problem{Mode: p.Mode, Package: pkg, Benchmark: benchmark, Kind: Failed,
			Cause: fmt.Sprintf("go test reported FAIL at %s:%d", p.file, l.number)})
	}
	for _, l := range p.lines {
		text := strings.TrimSpace(string(l.text))
		if name, ok := strings.CutPrefix(text, packageKey+": "); ok {
			pkg = name
		} else if match := failureLinePattern.FindStringSubmatch(text); match != nil {
			// A parent fails after its sub-benchmark, and -count repeats a failure.
			if !slices.ContainsFunc(failures, func(f Problem) bool { return f.Package == pkg && strings.HasPrefix(f.Benchmark+"/", match[1]+"/") }) {
				add(l, match[1])
			}
		} else if match := summaryLinePattern.FindStringSubmatch(text); match != nil {
			if match[1] == "FAIL" && failures == nil { // a crash, a failed test or a compile error
				add(l, "")
			}
			for i := range failures { // the first benchmark can fail before the pkg line
				failures[i].Package = match[2]
			}
			p.Problems, failures, pkg = append(p.Problems, failures...), nil, ""
		}
	}
	p.Problems = append(p.Problems, failures...)
}
