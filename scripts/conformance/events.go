package conformance

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"strings"
)

// An outcome is how a test ended, in go test's words.
type outcome string

const (
	passed  outcome = "pass"
	failed  outcome = "fail"
	skipped outcome = "skip"
)

// wholePackage stands for a failure outside any test, such as a build error.
const wholePackage = "(package)"

// A packageResult is one run of a package's tests.
type packageResult struct {
	Package string
	Tests   map[string]outcome // without those that only group subtests
	Output  map[string]string  // of the failures
}

// An event is a line of go test -json.
type event struct {
	Action      string
	Package     string
	ImportPath  string // in place of Package, for build output
	FailedBuild string
	Test        string
	Output      string
}

// readEvents reads go test -json, and calls done as each package ends.
func readEvents(r io.Reader, done func(packageResult) error) error {
	running := map[string]*packageResult{}
	buildOutput := map[string]string{}
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, 1<<26)
	for lines.Scan() {
		var e event
		if json.Unmarshal(lines.Bytes(), &e) != nil {
			continue // not an event, such as "go: downloading"
		}
		if e.Package == "" {
			buildOutput[e.ImportPath] += e.Output
			continue
		}
		p := running[e.Package]
		if p == nil {
			p = &packageResult{e.Package, map[string]outcome{}, map[string]string{}}
			running[e.Package] = p
		}
		switch action := outcome(e.Action); {
		case e.Action == "run":
			p.Tests[e.Test] = failed // unless it is heard from again
		case e.Action == "output":
			p.log(cmp.Or(e.Test, wholePackage), e.Output)
		case action != passed && action != failed && action != skipped:
		case e.Test != "":
			p.Tests[e.Test] = action
		default:
			p.log(wholePackage, buildOutput[e.FailedBuild])
			p.finish(action)
			delete(running, e.Package)
			if err := done(*p); err != nil {
				return err
			}
		}
	}
	return lines.Err()
}

func (p *packageResult) log(test, text string) {
	const maxOutput = 4 << 10
	if len(p.Output[test]) < maxOutput {
		p.Output[test] += text
	}
}

// finish leaves each failure in p once, under the most specific name.
func (p *packageResult) finish(overall outcome) {
	hasSubtest, hasFailedSubtest := map[string]bool{}, map[string]bool{}
	for test, result := range p.Tests {
		for i := strings.LastIndex(test, "/"); i >= 0; i = strings.LastIndex(test[:i], "/") {
			hasSubtest[test[:i]] = true
			hasFailedSubtest[test[:i]] = hasFailedSubtest[test[:i]] || result == failed
		}
	}
	anyFailed := false
	for test, result := range p.Tests {
		switch {
		case overall == passed && result == failed:
			delete(p.Tests, test) // a benchmark or fuzz target that ends without an event
		case hasSubtest[test] && (result != failed || hasFailedSubtest[test]):
			delete(p.Tests, test)
		case result == failed:
			anyFailed = true
		}
	}
	if overall == failed && !anyFailed {
		p.Tests[wholePackage] = failed
	}
	for test := range p.Output {
		if p.Tests[test] != failed {
			delete(p.Output, test)
		}
	}
}
