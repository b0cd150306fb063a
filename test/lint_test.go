package test

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"goexp/scripts/mode"
	"goexp/scripts/proc"
)

var checkout = must(filepath.Abs(".."))

func TestGofmt(t *testing.T) {
	t.Parallel()
	gofmt := filepath.Join(toolchainFor(t, mode.Baseline).GOROOT, "bin", "gofmt")
	if out := run(t, proc.Cmd{Path: gofmt, Dir: checkout}.Arg("-l", "embed.go", "bench", "scripts", "src", "test")); out != "" {
		t.Errorf("run gofmt -w on:\n%s", out)
	}
}

var finding = regexp.MustCompile(`^(?:vet: )?(\S+\.(?:go|s)):\d+:\d+: `)

func TestVetAndStaticcheck(t *testing.T) {
	t.Parallel()
	// It must be built by a Go that knows generic methods.
	staticcheck := build(t, stockGo(t).In(checkout), "honnef.co/go/tools/cmd/staticcheck")

	// lint reports the findings that isOurs accepts, by their file and their whole line.
	lint := func(goCmd proc.Cmd, isOurs func(file, line string) bool, args ...string) {
		for _, cmd := range []proc.Cmd{goCmd.Arg("vet"), goCmd.Program(staticcheck)} {
			out, err := cmd.Arg(args...).CombinedOutput(t.Context())
			findings := 0
			for line := range strings.Lines(out) {
				if match := finding.FindStringSubmatch(line); match != nil {
					if findings++; isOurs(match[1], line) || strings.HasPrefix(line, "vet: ") || strings.Contains(line, "(compile)") {
						t.Error(strings.TrimSpace(line))
					}
				}
			}
			if err != nil && findings == 0 || strings.Contains(out, "matched no packages") {
				t.Errorf("%v\n%s", err, out)
			}
		}
	}
	all := func(_, _ string) bool { return true }
	baseline := goIn(t, mode.Baseline)

	lint(baseline.In(checkout), all, "./...")
	lint(baseline.In(unpackBench(t)), all, "./...")
	programs := strings.Fields(must(baseline.Arg("list", "./...").Output(t.Context())))
	lint(baseline, all, slices.DeleteFunc(programs, func(pkg string) bool { return strings.Contains(pkg, "/reject/") })...)

	// The fork's files are checked in their packages, where Go's own are let be.
	sources := builder().Fork.Sources()
	inFork := func(file, _ string) bool {
		return slices.ContainsFunc(sources, func(source string) bool { return strings.HasSuffix("/src/"+file, "/"+source) })
	}
	var tools, library []string
	for _, source := range sources {
		if pkg := strings.TrimPrefix(path.Dir(source), "src/"); strings.HasPrefix(pkg, "cmd/") {
			tools = append(tools, pkg)
		} else {
			library = append(library, pkg)
		}
	}
	src := filepath.Join(toolchainFor(t, mode.Baseline).GOROOT, "src")
	lint(baseline.In(src), inFork, slices.Compact(tools)...)
	lint(baseline.In(src), inFork, append([]string{"-tags=goexptool"}, slices.Compact(library)...)...)

	// Only generated code calls puredict's runtime functions.
	lint(baseline.In(src), func(file, line string) bool { return inFork(file, line) && !strings.Contains(line, "(U1000)") },
		"-tags=goexperiment.puredict", "runtime")
}
