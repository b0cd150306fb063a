// Package toolchain builds one GOROOT for each mode.
//
// The patched tools are built once, for baseline. They read GOEXPERIMENT when
// they run, so another mode is the same files with another default in go.env.
package toolchain

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"goexp/scripts/fork"
	"goexp/scripts/fsutil"
	"goexp/scripts/mode"
	"goexp/scripts/proc"
)

// recipe is part of every toolchain's ID. Raise it when this package changes
// what a toolchain holds.
const recipe = 2

// stampFile, in a GOROOT, says which toolchain it is.
const stampFile = "goexp.stamp"

// A Toolchain is a complete Go, with a mode on by default.
type Toolchain struct {
	Mode    mode.Mode
	Version string // such as go1.27.5-goexp.0123456789ab
	GOROOT  string
}

// Go returns t's go command. Its descendants, running tests among them, have
// the mode in their environment.
func (t Toolchain) Go() (proc.Cmd, error) {
	goCmd, err := proc.Go(t.GOROOT)
	return goCmd.With("GOEXPERIMENT=" + t.Mode.GOEXPERIMENT()), err
}

// CheckVersion returns an error unless goVersion, from a binary's build
// information, shows that t built it with its mode in effect.
func (t Toolchain) CheckVersion(goVersion string) error {
	if version, _, _ := strings.Cut(goVersion, " "); version != t.Version || !t.Mode.ShownIn(goVersion) {
		return fmt.Errorf("built by %s, not by %s with mode %s", goVersion, t.Version, t.Mode)
	}
	return nil
}

// A Builder builds the toolchains of one fork over one base.
type Builder struct {
	Base *Base
	Fork fork.Fork
}

// ID is a hash of the base, the fork and the recipe.
func (b Builder) ID() string {
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Appendln(nil, recipe, b.Base.Version, b.Base.sourceHash, b.Fork.Hash())))
}

// Version returns the Go version of b's toolchains.
func (b Builder) Version() string { return b.Base.forkVersion(b.ID()) }

// ParseMode checks a mode as the user wrote it.
func (b Builder) ParseMode(ctx context.Context, text string) (mode.Mode, error) {
	return mode.Parse(text, func() ([]string, error) { return b.Base.Experiments(ctx) })
}

// Build returns the toolchain for m in the user's cache, building it if it is
// not there.
func (b Builder) Build(ctx context.Context, m mode.Mode) (Toolchain, error) {
	version := b.Version()
	dir, err := fsutil.CacheDir("toolchains", version, string(m))
	if err != nil {
		return Toolchain{}, err
	}
	t := Toolchain{m, version, dir}
	err = t.publish(ctx, func(staging string) error {
		if m == mode.Baseline {
			return b.buildBaseline(ctx, staging)
		}
		return b.deriveMode(ctx, staging, m)
	})
	if err != nil {
		return Toolchain{}, err
	}
	// The go command names its GOROOT without symbolic links, and an overlay
	// must name files as it does.
	if t.GOROOT, err = filepath.EvalSymlinks(dir); err != nil {
		return Toolchain{}, err
	}
	return t, b.refreshGoEnv(ctx, t)
}

// refreshGoEnv updates t's go.env, since the installed Go's can change after t is built.
func (b Builder) refreshGoEnv(ctx context.Context, t Toolchain) error {
	unlock, err := fsutil.Lock(ctx, t.GOROOT, t.GOROOT)
	if err != nil {
		return err
	}
	defer unlock()
	return b.Base.writeGoEnv(t.GOROOT, t.Mode)
}

func (b Builder) buildBaseline(ctx context.Context, goroot string) error {
	log.Printf("building %s (once; about two minutes on two cores)", b.Version())
	if err := b.Base.copySource(goroot, b.ID()); err != nil {
		return err
	}
	err := b.Fork.Apply(ctx, goroot)
	if err != nil {
		err = fmt.Errorf("patching %s: %w", b.Base.Version, err)
	} else {
		err = b.Base.buildTools(ctx, goroot, b.ID())
	}
	if err == nil || ctx.Err() != nil {
		return err
	}
	if b.Base.Version == Release {
		return fmt.Errorf("%w\nIf the Go in %s is modified, name an unmodified %s with -goroot", err, b.Base.GOROOT, Release)
	}
	return AdviseRelease(err, b.Base.Version)
}

func (b Builder) deriveMode(ctx context.Context, goroot string, m mode.Mode) error {
	baseline, err := b.Build(ctx, mode.Baseline)
	if err != nil {
		return err
	}
	version, err := compilerVersion(ctx, baseline.GOROOT, "GOEXPERIMENT="+m.GOEXPERIMENT())
	if err != nil {
		return err
	}
	if !m.ShownIn(version) {
		return fmt.Errorf("mode %s does not take effect: with it the compiler is %s; see GOEXPERIMENT.md", m, version)
	}
	// Not symbolic links: the go command would find their target's go.env.
	if err := fsutil.LinkTree(goroot, baseline.GOROOT); err != nil {
		return err
	}
	return b.Base.writeGoEnv(goroot, m)
}

// CopyTo makes dir a copy of t that needs nothing in the cache. It replaces
// another goexp toolchain there, and nothing else.
func (t Toolchain) CopyTo(ctx context.Context, dir string) (Toolchain, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Toolchain{}, err
	}
	copied := Toolchain{t.Mode, t.Version, dir}
	err = copied.publish(ctx, func(staging string) error {
		if !fsutil.IsVacant(dir) && !fsutil.Exists(filepath.Join(dir, stampFile)) {
			return fmt.Errorf("%s exists and is not a goexp toolchain; name another folder", dir)
		}
		return os.CopyFS(staging, os.DirFS(t.GOROOT))
	})
	if err != nil {
		return Toolchain{}, err
	}
	// An earlier copy of t stays, but its settings can be stale.
	goEnv, err := os.ReadFile(filepath.Join(t.GOROOT, "go.env"))
	if err != nil {
		return Toolchain{}, err
	}
	return copied, fsutil.WriteFile(filepath.Join(dir, "go.env"), goEnv)
}

// publish has fill make t's GOROOT, unless it already holds t.
func (t Toolchain) publish(ctx context.Context, fill func(staging string) error) error {
	stamp := fmt.Sprintln(t.Version, t.Mode)
	isCurrent := func(dir string) bool {
		found, _ := os.ReadFile(filepath.Join(dir, stampFile))
		return string(found) == stamp && fsutil.Exists(filepath.Join(dir, "bin", "go"))
	}
	return fsutil.Publish(ctx, t.GOROOT, isCurrent, func(staging string) error {
		if err := fill(staging); err != nil {
			return err
		}
		return fsutil.WriteFile(filepath.Join(staging, stampFile), []byte(stamp))
	})
}
