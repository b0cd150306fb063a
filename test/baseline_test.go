package test

import (
	"debug/buildinfo"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"goexp/scripts/mode"
	"goexp/scripts/proc"
)

// An address is any operand long enough to be one. They differ from stock's,
// because the version string is longer.
var address = regexp.MustCompile(`-?0x[0-9a-f]+\(IP\)|0x[0-9a-f]{5,}|[^\s,]*\(SB\)`)

// instructions returns a binary's functions and their instructions.
func instructions(t *testing.T, binary string) (lines []string) {
	for line := range strings.Lines(run(t, stockGo(t).Arg("tool", "objdump", binary))) {
		fields := strings.Fields(line)
		switch {
		case len(fields) < 2:
		case fields[0] == "TEXT":
			name, _, _ := strings.Cut(line, "(SB)")
			lines = append(lines, name)
		case len(fields) > 4 && (fields[3] == "CALL" || fields[3] == "JMP") && strings.HasSuffix(strings.TrimSpace(line), "(SB)"):
			lines = append(lines, strings.Join(fields[3:], " "))
		default:
			lines = append(lines, address.ReplaceAllString(strings.Join(fields[3:], " "), "ADDRESS"))
		}
	}
	return lines
}

func TestBaselineHasStockInstructions(t *testing.T) {
	t.Parallel()
	const program = "./generic_methods"
	stock := instructions(t, build(t, stockGo(t), program))
	baseline := instructions(t, build(t, goIn(t, mode.Baseline), program))
	if len(stock) < 100_000 || len(stock) != len(baseline) {
		t.Errorf("%d lines from stock, and %d from baseline", len(stock), len(baseline))
	}
	for i := range min(len(stock), len(baseline)) {
		if stock[i] != baseline[i] {
			t.Fatalf("line %d: stock has %q, and baseline %q", i, stock[i], baseline[i])
		}
	}
	if slices.Equal(stock, instructions(t, build(t, goIn(t, fullStencil), program))) {
		t.Error("the comparison cannot tell fullstencil from stock")
	}
}

func TestToolchainNeedsNoVariable(t *testing.T) {
	t.Parallel()
	copied := must(toolchainFor(t, fullStencil).CopyTo(t.Context(), filepath.Join(t.TempDir(), "with a space")))
	goCmd := proc.Cmd{Path: filepath.Join(copied.GOROOT, "bin", "go"), Dir: programsDir,
		Env: []string{"HOME=" + os.Getenv("HOME"), "GOENV=off", "GOWORK=off", "GOCACHE=" + strings.TrimSpace(run(t, stockGo(t).Arg("env", "GOCACHE")))}}

	versionWith := func(env ...string) string {
		return must(buildinfo.ReadFile(build(t, goCmd.With(env...), "-trimpath", "-buildvcs=false", "./defer_recover"))).GoVersion
	}
	if err := copied.CheckVersion(versionWith()); err != nil {
		t.Error(err)
	}
	if version := versionWith("GOEXPERIMENT=nofullstencil"); !mode.Baseline.ShownIn(version) || copied.CheckVersion(version) == nil {
		t.Errorf("GOEXPERIMENT did not switch the mode off: %s", version)
	}
}
