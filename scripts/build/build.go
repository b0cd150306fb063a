// Package build turns workloads into binaries, and measures their size and the
// cost of building them.
package build

import (
	"context"
	"debug/buildinfo"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"goexp/scripts/proc"
	"goexp/scripts/toolchain"
	"goexp/scripts/workload"
)

// A Target is one package of a workload, which builds to one binary.
type Target struct {
	workload.Source
	ImportPath string
	PackageDir string
	IsTest     bool     // the binary is the package's tests
	Files      []string // the package's Go files that build constraints select, with its tests
}

// A Builder builds targets with one toolchain.
type Builder struct {
	Toolchain toolchain.Toolchain

	goCmd      proc.Cmd
	flags      Flags
	overlay    overlay
	overlayDir string
}

// New returns a builder that passes flags to each build, and keeps its own
// files in scratch.
func New(t toolchain.Toolchain, flags Flags, scratch string) (*Builder, error) {
	goCmd, err := t.Go()
	if err != nil {
		return nil, err
	}
	overlayDir := filepath.Join(scratch, "overlay", string(t.Mode))
	overlay, err := newTestingOverlay(t, overlayDir)
	return &Builder{t, goCmd.With("GOTMPDIR=" + scratch), flags, overlay, overlayDir}, err
}

// newGoCmd returns a go command, such as list or build, for the packages of s.
// The extra linker flags go after any that the workload or the user gives.
func (b *Builder) newGoCmd(s workload.Source, verb, ldflags string) (proc.Cmd, error) {
	flags, userOverlay := mergeFlags(slices.Concat(b.flags.GOFLAGS, s.GoFlags, b.flags.CommandLine), ldflags)
	overlay, err := b.overlay.write(b.overlayDir, s.Root, userOverlay)
	// With PWD, paths through a symbolic link match as they do in the user's shell.
	cmd := b.goCmd.In(s.Root).With("PWD=" + s.Root).With(s.GoEnv...)
	// Without -trimpath, the name of each mode's GOROOT would change the sizes.
	return cmd.Arg(verb, "-trimpath", "-overlay="+overlay).Arg(flags...), err
}

// List returns the output of go list with args, for the packages of s.
func (b *Builder) List(ctx context.Context, s workload.Source, args ...string) (string, error) {
	cmd, err := b.newGoCmd(s, "list", "")
	if err != nil {
		return "", err
	}
	return cmd.Arg(args...).Output(ctx)
}

// Targets returns the packages of s that have something to measure.
func (b *Builder) Targets(ctx context.Context, s workload.Source) ([]Target, error) {
	out, err := b.List(ctx, s, append([]string{"-json=ImportPath,Dir,Name,GoFiles,TestGoFiles,XTestGoFiles"}, s.Packages...)...)
	if err != nil {
		return nil, err
	}
	patterns := strings.Join(s.Packages, " ")
	if out == "" {
		return nil, fmt.Errorf("%s matches no packages; check the pattern with go list", patterns)
	}

	var programs, tests []Target
	for packages := json.NewDecoder(strings.NewReader(out)); packages.More(); {
		var p struct {
			ImportPath, Dir, Name              string
			GoFiles, TestGoFiles, XTestGoFiles []string
		}
		if err := packages.Decode(&p); err != nil {
			return nil, fmt.Errorf("reading go list: %w", err)
		}
		if p.ImportPath == "command-line-arguments" {
			return nil, errors.New("name packages, such as . or ./..., rather than files")
		}
		files := slices.Concat(p.GoFiles, p.TestGoFiles, p.XTestGoFiles)
		if p.Name == "main" {
			programs = append(programs, Target{s, p.ImportPath, p.Dir, false, files})
		}
		if len(p.TestGoFiles)+len(p.XTestGoFiles) > 0 {
			tests = append(tests, Target{s, p.ImportPath, p.Dir, true, files})
		}
	}
	switch {
	case s.Kind != workload.Test && programs != nil:
		return programs, nil
	case s.Kind != workload.Program && tests != nil:
		return tests, nil
	case s.Kind == workload.Test:
		return nil, fmt.Errorf("no benchmarks in %s, which has no _test.go files; write one, or name other packages", patterns)
	}
	return nil, fmt.Errorf("no main package in %s", patterns)
}

// newBuildCmd returns the command that builds t to path.
func (b *Builder) newBuildCmd(t Target, path, ldflags string) (proc.Cmd, error) {
	verb, flags := "build", []string{"-o", path}
	if t.IsTest {
		verb, flags = "test", append(flags, "-c", "-vet=off")
	}
	cmd, err := b.newGoCmd(t.Source, verb, ldflags)
	return cmd.Arg(flags...).Arg(t.ImportPath), err
}

// Binary builds t to path, checks the binary, and returns the go command's output.
func (b *Builder) Binary(ctx context.Context, t Target, path, ldflags string) (string, error) {
	cmd, err := b.newBuildCmd(t, path, ldflags)
	if err != nil {
		return "", err
	}
	out, err := cmd.CombinedOutput(ctx)
	if err != nil {
		return "", err
	}
	return out, b.checkBinary(t, path)
}

// checkBinary returns an error unless t's binary at path shows b's mode and, for
// a test, the overlay of package testing.
func (b *Builder) checkBinary(t Target, path string) error {
	info, err := buildinfo.ReadFile(path)
	if err != nil {
		return err
	}
	if err := b.Toolchain.CheckVersion(info.GoVersion); err != nil || !t.IsTest {
		return err
	}
	return checkOverlay(path, iterationsVariable)
}

// Layout builds t to path with its functions in an order that seed picks.
// Symbols are left out, which is quicker and makes no difference to a run.
func (b *Builder) Layout(ctx context.Context, t Target, path string, seed int) error {
	_, err := b.Binary(ctx, t, path, fmt.Sprintf("-s -w -randlayout=%d", seed))
	return err
}

// Exec returns the command that runs t's binary at path as go test would: in
// the package's folder, with this toolchain first on PATH.
func (b *Builder) Exec(t Target, path string) proc.Cmd {
	return b.goCmd.Program(path).In(t.PackageDir).With(t.GoEnv...).With(t.Env...)
}
