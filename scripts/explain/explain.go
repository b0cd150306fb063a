// Package explain says which generics a mode changes, and how. It builds one
// package under baseline and under the mode, and sets side by side what the
// symbol table, the compiler's -m output and a CPU profile say of each.
package explain

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"goexp/scripts/build"
	"goexp/scripts/mode"
	"goexp/scripts/toolchain"
	"goexp/scripts/workload"
)

// A Config says what to explain.
type Config struct {
	Package string
	Flags   build.Flags

	Bench     string // if not empty, explain the benchmarks even of a main package
	Benchtime string
	RunMain   bool
	Args      []string // for the main package

	Rows int // 0 for all
}

// A side is what one mode made of the package.
type side struct {
	mode        mode.Mode
	code        map[string]*code // by declaration
	live        map[string]bool  // the declarations with any code in the binary, inlined or not
	decisions   decisions
	cpu         map[string]float64 // the share of samples with each declaration on the stack; nil if not run
	sampleCount int64              // in the CPU profile
	benchmarks  []string           // their results
}

// Run writes an explanation of each mode to w.
func Run(ctx context.Context, w io.Writer, toolchains toolchain.Builder, modes []mode.Mode, config Config) error {
	scratch, err := os.MkdirTemp("", "goexp-explain")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	e := &explainer{Config: config, toolchains: toolchains, scratch: scratch}
	baseline, err := e.examine(ctx, mode.Baseline)
	if err != nil {
		return err
	}
	for i, m := range modes {
		other := baseline
		if m != mode.Baseline {
			if other, err = e.examine(ctx, m); err != nil {
				return err
			}
		}
		if i > 0 {
			fmt.Fprintln(w)
		}
		if err := e.print(w, baseline, other); err != nil {
			return err
		}
	}
	return nil
}

type explainer struct {
	Config
	toolchains toolchain.Builder
	scratch    string
	target     build.Target
	sources    *sources
}

func (e *explainer) examine(ctx context.Context, m mode.Mode) (*side, error) {
	t, err := e.toolchains.Build(ctx, m)
	if err != nil {
		return nil, err
	}
	builder, err := build.New(t, e.Flags, e.scratch)
	if err != nil {
		return nil, err
	}
	if e.sources == nil {
		if err := e.findTarget(ctx, builder); err != nil {
			return nil, err
		}
	}

	log.Printf("building %s under %s", e.target.ImportPath, m)
	s, binary := &side{mode: m}, filepath.Join(e.scratch, "binary")
	verbose := e.target
	verbose.GoFlags = e.sources.diagnosticFlags()
	diagnostics, err := builder.Binary(ctx, verbose, binary, build.KeepSymbols)
	if err != nil { // again, to leave the errors among no diagnostics
		if _, plainErr := builder.Binary(ctx, e.target, binary, ""); plainErr != nil {
			err = plainErr
		}
		return nil, fmt.Errorf("%s does not build under %s: %w", e.target.ImportPath, m, err)
	}
	s.decisions = e.sources.readDecisions(diagnostics)
	if s.code, s.live, err = e.sources.readBinary(binary, m); err != nil {
		return nil, err
	}
	return s, e.profile(ctx, builder, binary, s)
}

// findTarget settles whether to explain a program or a package's benchmarks.
func (e *explainer) findTarget(ctx context.Context, builder *build.Builder) error {
	w, err := workload.Local([]string{e.Package}, e.Bench)
	if err != nil {
		return err
	}
	source := workload.Source{Workload: w, Root: w.Dir}
	name, err := builder.List(ctx, source, "-f={{.Name}}", e.Package)
	if err != nil {
		return err
	}
	if name == "main\n" && e.Bench == "" {
		source.Kind = workload.Build
	} else if e.RunMain {
		return fmt.Errorf("-run is for a main package, without -bench; benchmarks always run")
	}
	targets, err := builder.Targets(ctx, source)
	if err != nil {
		return err
	}
	if len(targets) > 1 {
		return fmt.Errorf("%s matches %d packages; name one, such as %s", e.Package, len(targets), targets[0].ImportPath)
	}
	e.target = targets[0]
	e.sources, err = listSources(ctx, builder, e.target)
	return err
}
