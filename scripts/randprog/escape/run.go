package escape

// This file builds and runs programs, and attributes each failure to a seed.

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"goexp/scripts/mode"
	"goexp/scripts/proc"
)

// Seeds is the half-open range [First, End).
type Seeds struct{ First, End int }

func (s Seeds) count() int { return s.End - s.First }

// Write creates the directory dir with a module that has all of seeds. Its main
// package is ./main.
func (c Config) Write(dir string, seeds Seeds) error { return os.CopyFS(dir, c.generateModule(seeds)) }

// A Kind classifies a Failure.
type Kind string

const (
	CompileError Kind = "compile error"
	LinkError    Kind = "link error"
	LimitError   Kind = "time or memory limit exceeded"
	RuntimeError Kind = "run-time error"
	WrongResult  Kind = "wrong result"
)

// A Config says how to generate and build programs.
type Config struct {
	Go        proc.Cmd
	Uninlined string // the name of a package to compile with -l, or ""

	// GenericValueCycles allows a cycle of inlinable functions to pass through
	// a generic function or method as a value, as in
	//
	//	func F[T any]() { apply(F[T]) }
	//
	// Stock Go's inliner does not terminate on these.
	GenericValueCycles bool
}

// GetConfigs returns the configurations in which mode m, whose go command is
// goCmd, must pass every seed. A mode that compiles generics as stock Go does has none.
func GetConfigs(goCmd proc.Cmd, m mode.Mode) []Config {
	if !m.Has("fullstencil") && !m.Has("puredict") && !m.Has("dedupgenerics") {
		return nil
	}
	return []Config{{Go: goCmd}, {Go: goCmd, Uninlined: "lib"}, {Go: goCmd, Uninlined: "left"}, {Go: goCmd, GenericValueCycles: true}}
}

// A Failure is a program that did not build, or did not pass its check.
type Failure struct {
	Config Config
	Seeds  Seeds // one seed, unless the failure needs several
	Kind   Kind
	Output string
}

func (f *Failure) Error() string {
	var experiment string
	for _, setting := range f.Config.Go.Env {
		if value, ok := strings.CutPrefix(setting, "GOEXPERIMENT="); ok {
			experiment = value
		}
	}
	return fmt.Sprintf("seed %d: %s\n%s\nreproduce with: go run ./scripts/randprog/escapefuzz -go=%s -exp=%s -uninlined=%s -first=%[1]d -count=%[7]d%s",
		f.Seeds.First, f.Kind, strings.TrimSpace(f.Output), f.Config.Go.Path, experiment, f.Config.Uninlined, f.Seeds.count(),
		when(f.Config.GenericValueCycles, " -valuecycles"))
}

// Check builds seeds as one program and runs it. It yields a *Failure for each
// seed that fails, and stops after any other error. Attributing a failure can
// take further builds, which a caller avoids by ending the iteration.
func (c Config) Check(ctx context.Context, seeds Seeds) iter.Seq[error] {
	return c.checkModules(ctx, seeds, c.generateModule)
}

// checkModules is Check for the modules that generate returns.
func (c Config) checkModules(ctx context.Context, seeds Seeds, generate func(Seeds) fs.FS) iter.Seq[error] {
	return func(yield func(error) bool) {
		// The runtime takes longer to compile than the limits allow.
		if err := c.Go.Arg("build", "-trimpath", "runtime").Run(ctx); err != nil {
			yield(err)
			return
		}

		// bisect yields the failures in seeds, and reports whether there were any.
		stopped := false
		var bisect func(seeds Seeds) bool
		bisect = func(seeds Seeds) bool {
			if stopped {
				return false
			}
			failures, err := c.runModule(ctx, generate(seeds), seeds)
			if err != nil {
				yield(err)
				stopped = true
			}
			for _, failure := range failures {
				isAttributed := false
				if failure.Seeds.count() > 1 {
					middle := seeds.First + seeds.count()/2
					lower, upper := bisect(Seeds{seeds.First, middle}), bisect(Seeds{middle, seeds.End})
					isAttributed = lower || upper
				}
				if !isAttributed && !stopped {
					stopped = !yield(failure)
				}
			}
			return len(failures) > 0
		}
		bisect(seeds)
	}
}

var (
	violationLine = regexp.MustCompile(`(?m)^seed (\d+) (.*)$`)
	summaryLine   = regexp.MustCompile(`(?m)^verified [1-9]\d* pointers$`)
	limitMessage  = regexp.MustCompile(`signal: killed|out of memory|cannot allocate memory|timed out`)
	linkMessage   = regexp.MustCompile(`(?m)(^|/)link: |relocation target`)
)

// runModule builds and runs module, which has seeds. It returns a failure for
// each seed with a wrong result, or one for all seeds if a command fails.
func (c Config) runModule(ctx context.Context, module fs.FS, seeds Seeds) ([]*Failure, error) {
	dir, err := os.MkdirTemp("", "goexp-escape")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, module); err != nil {
		return nil, err
	}

	binary := filepath.Join(dir, "binary")
	build := c.Go.In(dir).With("GOWORK=off", "GOTMPDIR="+dir).Arg("build", "-trimpath", "-buildvcs=false", "-o", binary)
	if c.Uninlined != "" {
		build = build.Arg("-gcflags=./" + c.Uninlined + "=-l")
	}
	kind := CompileError
	output, err := runWithLimits(ctx, build.Arg("./main"), seeds)
	if err == nil {
		kind = RuntimeError
		output, err = runWithLimits(ctx, c.Go.Program(binary).With("GOGC=off"), seeds)
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		switch {
		case limitMessage.MatchString(err.Error()):
			kind = LimitError
		case linkMessage.MatchString(output):
			kind = LinkError
		}
		const maxOutputBytes = 2000
		return []*Failure{{c, seeds, kind, fmt.Sprintf("%.*s", maxOutputBytes, err)}}, nil
	}
	if !summaryLine.MatchString(output) {
		return []*Failure{{c, seeds, RuntimeError, "the program verified no pointers:\n" + output}}, nil
	}

	var failures []*Failure
	for _, match := range violationLine.FindAllStringSubmatch(output, -1) {
		seed, err := strconv.Atoi(match[1])
		if err != nil {
			return nil, err
		}
		if len(failures) == 0 || failures[len(failures)-1].Seeds.First != seed {
			failures = append(failures, &Failure{c, Seeds{seed, seed + 1}, WrongResult, match[2]})
		}
	}
	return failures, nil
}

// runWithLimits runs cmd, and returns its combined output. Each process has a
// limit on memory and on CPU time, which unlike elapsed time does not depend on
// the machine's load. The timeout is for a deadlock.
func runWithLimits(ctx context.Context, cmd proc.Cmd, seeds Seeds) (string, error) {
	const timeout, maxDataKiB = 10 * time.Minute, 4 << 20
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("%s timed out after %v", cmd.Path, timeout))
	defer cancel()
	maxCPUSeconds := 2 + seeds.count()/5
	script := fmt.Sprintf(`ulimit -t %d && ulimit -d %d && exec "$@"`, maxCPUSeconds, maxDataKiB)
	// More threads would spend CPU time on idle garbage collection.
	output, err := cmd.Program("sh", "-c", script, "sh", cmd.Path).Arg(cmd.Args...).With("GOMAXPROCS=2").CombinedOutput(ctx)
	if failure, ok := errors.AsType[*proc.Error](err); ok {
		failure.Name = filepath.Base(cmd.Path)
	}
	return output, err
}
