package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"goexp/scripts/proc"
)

// buildTools builds the go command and its tools from the patched source at
// goroot, and installs them there.
//
// make.bash builds them three times, to reach a compiler that compiled itself.
// This builds them once, with b's compiler and through Go's build cache, so
// after an edit it compiles only what changed.
func (b *Base) buildTools(ctx context.Context, goroot, id string) error {
	goCmd, err := proc.Go(b.GOROOT)
	if err != nil {
		return err
	}

	// The build sees a GOROOT with the patched source and the stock tools.
	builder := filepath.Join(goroot, "pkg", "builder")
	if err := errors.Join(os.RemoveAll(builder), os.MkdirAll(filepath.Join(builder, "tmp"), 0o777)); err != nil {
		return err
	}
	defer os.RemoveAll(builder)
	for name, from := range map[string]string{"src": goroot, "lib": goroot, "go.env": goroot, "pkg": b.GOROOT} {
		if err := os.Symlink(filepath.Join(from, name), filepath.Join(builder, name)); err != nil {
			return err
		}
	}

	programs := map[string]string{} // name → folder
	out := filepath.Join(builder, "out") + string(filepath.Separator)
	version := b.forkVersion(id)
	build := goCmd.In(builder).
		With("GOROOT="+builder, "GOTMPDIR="+filepath.Join(builder, "tmp"), "GOWORK=off", "CGO_ENABLED=0", "GOAMD64=v1").
		With("GOGC=400"). // trades memory for CPU time
		Arg("build", "-o", out, "-trimpath", "-tags=goexptool", "-gcflags=all=-dwarf=false").
		// Set at link time, a new version leaves every compiled package valid.
		Arg("-ldflags=-w -X runtime.toolVersion=" + version + " -X internal/buildcfg.Version=" + version)
	for _, dir := range []string{"bin", toolDir} {
		entries, err := os.ReadDir(filepath.Join(b.GOROOT, dir))
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if _, err := os.Stat(filepath.Join(goroot, "src", "cmd", entry.Name())); err == nil {
				programs[entry.Name()] = filepath.Join(goroot, dir)
				build = build.Arg("cmd/" + entry.Name())
			}
		}
	}
	if err := build.Run(ctx); err != nil {
		return fmt.Errorf("building the patched tools: %w", err)
	}

	for name, dir := range programs {
		if err := errors.Join(os.MkdirAll(dir, 0o777), os.Rename(out+name, filepath.Join(dir, name))); err != nil {
			return err
		}
	}
	return nil
}
