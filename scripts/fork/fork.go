// Package fork reads, applies and writes goexp's changes to Go: the patches
// that modify Go's files, and the files that are added beside them.
package fork

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"goexp/scripts/fsutil"
	"goexp/scripts/proc"
)

// A Fork maps each file under patches/ and src/ to its contents. Names are
// relative to the checkout; those under src/ are also relative to GOROOT.
type Fork map[string][]byte

const (
	patchDir  = "patches"
	sourceDir = "src"
)

// FindCheckout returns the checkout of goexp that holds the current folder.
func FindCheckout() (string, error) {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if fsutil.Exists(filepath.Join(dir, patchDir)) && fsutil.Exists(filepath.Join(dir, sourceDir)) {
			return dir, nil
		}
	}
	return "", cmp.Or(err, errors.New("this command works on a checkout of goexp; run it inside one"))
}

// Load reads the fork of a checkout.
func Load(checkout fs.FS) (Fork, error) {
	f := Fork{}
	for _, dir := range []string{patchDir, sourceDir} {
		err := fs.WalkDir(checkout, dir, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || dir == patchDir && path.Ext(name) != ".patch" {
				return err
			}
			data, err := fs.ReadFile(checkout, name)
			f[name] = normalize(data)
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("reading the fork: %w", err)
		}
	}
	return f, nil
}

// normalize gives text that was saved with CRLF the line endings of Go's tree.
func normalize(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

// names returns the files under dir, in order.
func (f Fork) names(dir string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(name string) bool {
		return !strings.HasPrefix(name, dir+"/")
	})
}

// Sources returns the files that the fork adds to Go.
func (f Fork) Sources() []string { return f.names(sourceDir) }

// Hash identifies the contents of f.
func (f Fork) Hash() string {
	h := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprintf(h, "%s %d\n%s", name, len(f[name]), f[name])
	}
	return hex.EncodeToString(h.Sum(nil))
}

// Apply changes the Go tree at goroot into the fork. It stops at the first
// patch that does not apply.
func (f Fork) Apply(ctx context.Context, goroot string) error {
	if err := f.addSources(goroot); err != nil {
		return err
	}
	for _, name := range f.names(patchDir) {
		if err := f.applyPatch(ctx, goroot, name); err != nil {
			return err
		}
	}
	return nil
}

// applyWhatFits is like Apply, but leaves each hunk that does not apply in a
// .rej file, and goes on.
func (f Fork) applyWhatFits(ctx context.Context, goroot string) (rejected, err error) {
	if err := f.addSources(goroot); err != nil {
		return nil, err
	}
	for _, name := range f.names(patchDir) {
		err := f.applyPatch(ctx, goroot, name, "--reject")
		if _, ok := errors.AsType[*MismatchError](err); err != nil && !ok {
			return nil, err
		}
		rejected = errors.Join(rejected, err)
	}
	return rejected, nil
}

func (f Fork) addSources(goroot string) error {
	for _, name := range f.Sources() {
		dst := filepath.Join(goroot, name)
		if fsutil.Exists(dst) {
			return fmt.Errorf("%s is already a file of Go; src/ is for new files, and changes belong in a patch", name)
		}
		if err := fsutil.WriteFile(dst, f[name]); err != nil {
			return err
		}
	}
	return nil
}

func (f Fork) applyPatch(ctx context.Context, goroot, name string, flags ...string) error {
	p, err := parsePatch(name, f[name])
	if err != nil {
		return err
	}
	git := proc.Git(goroot).Arg("apply", "--whitespace=nowarn").Arg(flags...)
	git.Stdin = bytes.NewReader(f[name])
	err = git.Run(ctx)
	if failure, ok := errors.AsType[*proc.Error](err); ok {
		return &MismatchError{p.explain(failure.Output)}
	}
	return err
}

// A MismatchError lists the hunks of a patch that do not apply.
type MismatchError struct{ Hunks []string }

func (e *MismatchError) Error() string { return strings.Join(e.Hunks, "\n") }

// write replaces old, the fork in checkout, with f, and returns the names of
// the files that it wrote or removed.
func (f Fork) write(checkout string, old Fork) (changed []string, err error) {
	for name, data := range f {
		if before, ok := old[name]; !ok || !bytes.Equal(before, data) {
			changed = append(changed, name)
			err = errors.Join(err, fsutil.WriteFile(filepath.Join(checkout, name), data))
		}
	}
	for name := range old {
		if _, ok := f[name]; !ok {
			changed = append(changed, name)
			err = errors.Join(err, os.Remove(filepath.Join(checkout, name)))
		}
	}
	slices.Sort(changed)
	return changed, err
}
