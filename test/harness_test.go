// Package test checks the toolchains that the fork builds, from the outside,
// with the programs in test/programs.
package test

import (
	"context"
	"debug/elf"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"goexp"
	"goexp/scripts/fork"
	"goexp/scripts/mode"
	"goexp/scripts/proc"
	"goexp/scripts/toolchain"
)

const (
	fullStencil  mode.Mode = "fullstencil"
	noRegabiArgs mode.Mode = "noregabiargs"
	noRegabi     mode.Mode = "noregabi"
	pureDict     mode.Mode = "puredict"
	dedup        mode.Mode = "dedupgenerics"
	stencilDedup mode.Mode = "fullstencil,dedupgenerics"
)

var allModes = append([]mode.Mode{mode.Baseline}, mode.Defaults()...)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var builder = sync.OnceValue(func() toolchain.Builder {
	return toolchain.Builder{Base: must(toolchain.NewBase(context.Background(), "")), Fork: must(fork.Load(goexp.Files))}
})

var programsDir = must(filepath.Abs("programs"))

func toolchainFor(t *testing.T, m mode.Mode) toolchain.Toolchain {
	return must(builder().Build(t.Context(), m))
}

// goIn returns m's go command, in test/programs. Like the driver's builds, its
// own use -trimpath, so that they share the standard library in the build cache.
func goIn(t *testing.T, m mode.Mode) proc.Cmd {
	return must(toolchainFor(t, m).Go()).In(programsDir).With("GOWORK=off", "GOFLAGS=-buildvcs=false -trimpath")
}

func stockGo(t *testing.T) proc.Cmd {
	return must(proc.Go(builder().Base.GOROOT)).In(programsDir).With("GOWORK=off", "GOFLAGS=-buildvcs=false -trimpath")
}

// run returns all that cmd printed, and ends the test if it fails.
func run(t *testing.T, cmd proc.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// build returns the path of the binary that go build makes with args.
func build(t *testing.T, goCmd proc.Cmd, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "binary")
	run(t, goCmd.Arg("build", "-o", path).Arg(args...))
	return path
}

// writeFiles returns a new folder with files in it.
func writeFiles(t *testing.T, files fs.FS) string {
	dir := filepath.Join(t.TempDir(), "m")
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func symbols(path string) []elf.Symbol {
	file := must(elf.Open(path))
	defer file.Close()
	return must(file.Symbols())
}

// checkOutput runs a program, and compares its output with dir's want.txt.
func checkOutput(t *testing.T, program proc.Cmd, dir string) {
	t.Helper()
	if got, want := run(t, program), string(must(os.ReadFile(filepath.Join(dir, "want.txt")))); got != want {
		t.Errorf("%s printed:\n%s\nwant:\n%s", dir, got, want)
	}
}
