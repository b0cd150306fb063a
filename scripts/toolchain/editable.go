package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"goexp/scripts/fsutil"
	"goexp/scripts/mode"
	"goexp/scripts/proc"
)

// develID marks an editable tree. With "devel" in its version, the go command
// identifies tools by their contents, so it notices each rebuild.
const develID = "devel"

// baseFile, in an editable tree, holds the GOROOT that the tree was copied from.
const baseFile = "goexp.base"

// CopyEditable copies b's source into dir, as the start of an editable tree.
func (b *Base) CopyEditable(dir string) error {
	if err := b.copySource(dir, develID); err != nil {
		return err
	}
	return fsutil.WriteFile(filepath.Join(dir, baseFile), []byte(b.GOROOT))
}

// BuildEditable builds the tools of the editable tree in dir with the base that
// it was made from. A goroot that is not empty is the location of that base.
func BuildEditable(ctx context.Context, dir, goroot string) error {
	if err := CheckPlatform(); err != nil {
		return err
	}
	data, err := os.ReadFile(filepath.Join(dir, "VERSION"))
	if err != nil {
		return err
	}
	expected, _, _ := strings.Cut(string(data), forkSeparator)

	var base *Base
	if goroot != "" {
		base, err = openBase(ctx, goroot)
	} else {
		base, err = findTreeBase(ctx, dir, expected)
	}
	if err != nil {
		return err
	}
	if base.Version != expected {
		return fmt.Errorf("%s was made from %s, but -goroot %s is %s", dir, expected, goroot, base.Version)
	}
	if err := base.writeGoEnv(dir, mode.Baseline); err != nil {
		return err
	}
	return base.buildTools(ctx, dir, develID)
}

// findTreeBase returns the base of the editable tree in dir. If the Go that it
// was copied from was since upgraded or removed, that is another copy of goVersion.
func findTreeBase(ctx context.Context, dir, goVersion string) (*Base, error) {
	if recorded, err := os.ReadFile(filepath.Join(dir, baseFile)); err == nil {
		if base, err := openBase(ctx, string(recorded)); err == nil && base.Version == goVersion {
			return base, nil
		}
	}
	if !releasePattern.MatchString(goVersion) {
		return nil, fmt.Errorf("%s was made from %s, which has moved or changed; name a copy with -goroot", dir, goVersion)
	}
	settings, err := proc.LoadSettings()
	if err != nil {
		return nil, err
	}
	return findRelease(ctx, settings.Installed, goVersion)
}
