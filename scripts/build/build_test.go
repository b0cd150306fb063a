package build

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"goexp"
	"goexp/scripts/fork"
	"goexp/scripts/mode"
	"goexp/scripts/toolchain"
	"goexp/scripts/workload"
)

func TestMergeFlagsExtendsEveryLDFlags(t *testing.T) {
	merged, overlay := mergeFlags([]string{"-ldflags=-X a=b", "-overlay=o.json", "-race", "--ldflags=other=-w"}, "-randlayout=1")
	expected := []string{"-ldflags=-randlayout=1", "-ldflags=-X a=b -randlayout=1", "-race", "--ldflags=other=-w -randlayout=1"}
	if !slices.Equal(merged, expected) || overlay != "o.json" {
		t.Errorf("got %q and overlay %q", merged, overlay)
	}
}

func TestBinaryFailsIfTheOverlayHasNoEffect(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	base, err := toolchain.NewBase(t.Context(), "")
	check(err)
	patches, err := fork.Load(goexp.Files)
	check(err)
	baseline, err := toolchain.Builder{Base: base, Fork: patches}.Build(t.Context(), mode.Baseline)
	check(err)

	// The go command does not read its GOROOT through this link.
	dir := t.TempDir()
	link := filepath.Join(dir, "link")
	check(os.Symlink(baseline.GOROOT, link))
	baseline.GOROOT = link
	builder, err := New(baseline, Flags{}, dir)
	check(err)

	check(os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module m\n"), 0o666))
	check(os.WriteFile(filepath.Join(dir, "m_test.go"), []byte("package m\n"), 0o666))
	target := Target{Source: workload.Source{Root: dir, GoEnv: []string{"GOWORK=off"}}, ImportPath: "m", IsTest: true}
	if _, err := builder.Binary(t.Context(), target, filepath.Join(dir, "binary"), ""); err == nil || !strings.Contains(err.Error(), "did not take effect") {
		t.Errorf("got error %v, expected one about the overlay", err)
	}
}
