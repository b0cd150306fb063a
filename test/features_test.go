package test

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"goexp/scripts/mode"
	"goexp/scripts/proc"
)

// underEachMode runs test with the go command of each mode that the fork adds.
func underEachMode(t *testing.T, test func(t *testing.T, goCmd proc.Cmd)) {
	under(t, mode.Defaults(), test)
}

// genericsModes are those that change which functions there are. Only they can
// upset the tools that work on source, or escape stock's faults with generics.
var genericsModes = []mode.Mode{fullStencil, pureDict, dedup, stencilDedup}

func under(t *testing.T, modes []mode.Mode, test func(t *testing.T, goCmd proc.Cmd)) {
	t.Parallel()
	for _, m := range modes {
		t.Run(string(m), func(t *testing.T) { test(t, goIn(t, m)) })
	}
}

// modeOf returns the mode of a test that under runs.
func modeOf(t *testing.T) mode.Mode { return mode.Mode(path.Base(t.Name())) }

func wantText(t *testing.T, out, want string) {
	t.Helper()
	if !strings.Contains(out, want) {
		t.Errorf("want %q in:\n%s", want, out)
	}
}

func TestCgo(t *testing.T) {
	underEachMode(t, func(t *testing.T, goCmd proc.Cmd) {
		checkOutput(t, goCmd.Program(build(t, goCmd, "./probes/cgo")), filepath.Join(programsDir, "probes", "cgo"))
	})
}

func TestRaceDetector(t *testing.T) {
	underEachMode(t, func(t *testing.T, goCmd proc.Cmd) {
		run(t, goCmd.Arg("test", "-race", "-run=Spin", "./probes/hot"))
		out, _ := goCmd.Arg("test", "-race", "-run=Race", "./probes/hot").CombinedOutput(t.Context())
		wantText(t, out, "WARNING: DATA RACE")
		typeArg := map[mode.Mode]string{fullStencil: "int", stencilDedup: "int", pureDict: "go.shape.$0"}[modeOf(t)]
		wantText(t, out, "hot.set["+cmp.Or(typeArg, "go.shape.int")+"]()")
	})
}

func TestCoverage(t *testing.T) {
	under(t, genericsModes, func(t *testing.T, goCmd proc.Cmd) {
		wantText(t, run(t, goCmd.Arg("test", "-cover", "-run=Spin", "./probes/hot")), "coverage: 93.3% of statements") // 14 of 15
	})
}

func TestProfileGuidesInlining(t *testing.T) {
	under(t, []mode.Mode{fullStencil, pureDict}, func(t *testing.T, goCmd proc.Cmd) {
		const inlined = "inlining call to Mix["
		dir := t.TempDir()
		profile := filepath.Join(dir, "cpu.pprof")
		run(t, goCmd.Arg("test", "-run=^$", "-bench=Spin", "-benchtime=300ms", "-o", dir, "-cpuprofile", profile, "./probes/hot"))
		out := run(t, goCmd.Arg("test", "-run=Spin", "-pgo="+profile, "-gcflags=-m", "./probes/hot"))
		if modeOf(t) == fullStencil {
			wantText(t, out, inlined+"uint64]")
		} else if strings.Contains(out, inlined) {
			t.Errorf("a profile gives Mix a second body:\n%s", out)
		}
		if strings.Contains(run(t, goCmd.Arg("build", "-gcflags=-m", "./probes/hot")), inlined) {
			t.Error("Mix is inlined without a profile too")
		}
	})
}

func TestPlugin(t *testing.T) {
	underEachMode(t, func(t *testing.T, goCmd proc.Cmd) {
		guest := build(t, goCmd, "-buildmode=plugin", "./probes/plugin/guest")
		wantText(t, run(t, goCmd.Program(build(t, goCmd, "./probes/plugin/host"), guest)), "2 2 &{[1 2]} &{[a b]}")
	})
}

// The host is built without inlining, so its definitions leak what the plugin's do not.
func TestPluginBindsToItsOwnVariants(t *testing.T) {
	under(t, genericsModes, func(t *testing.T, goCmd proc.Cmd) {
		guest := build(t, goCmd, "-buildmode=plugin", "./probes/variants/guest")
		host := build(t, goCmd, "-gcflags=-l", "./probes/variants/host")
		wantText(t, run(t, goCmd.Program(host, guest)), "[42 42 42 42 42] [42 42 42 42 42] true")
	})
}

func TestVet(t *testing.T) {
	under(t, genericsModes, func(t *testing.T, goCmd proc.Cmd) {
		run(t, goCmd.Arg("vet", "./probes/codegen"))
		out, _ := goCmd.Arg("vet", "./reject/bad_format").CombinedOutput(t.Context())
		wantText(t, out, "format %d has arg")
	})
}
