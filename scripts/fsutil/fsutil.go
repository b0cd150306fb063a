// Package fsutil keeps goexp's cache, and makes files and folders that appear
// whole or not at all.
package fsutil

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// CacheDir returns the path of elem in goexp's cache.
func CacheDir(elem ...string) (string, error) {
	dir, err := os.UserCacheDir()
	return filepath.Join(append([]string{dir, "goexp"}, elem...)...), err
}

// PathKey returns a place in the cache's folder kind that belongs to path.
func PathKey(kind, path string) (string, error) {
	abs, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return CacheDir(kind, fmt.Sprintf("%.8x", sha256.Sum256([]byte(abs))))
}

// Exists reports whether there is anything at path.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsVacant reports whether path is missing or an empty folder.
func IsVacant(path string) bool {
	entries, err := os.ReadDir(path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0
}

// sibling names a hidden file beside path.
func sibling(path, suffix string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+suffix)
}

// Lock waits until no other process holds the lock on path, and takes it. If that
// takes over a second, it logs that it is waiting for subject, which the lock guards.
func Lock(ctx context.Context, path, subject string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	type result struct {
		unlock func()
		err    error
	}
	locked := make(chan result, 1) // if ctx ends first, exiting drops the lock
	go func() {
		unlock, err := lockedfile.MutexAt(sibling(path, ".lock")).Lock()
		locked <- result{unlock, err}
	}()
	notice := time.AfterFunc(time.Second, func() { log.Printf("waiting for another goexp process, which has locked %s", subject) })
	defer notice.Stop()
	select {
	case r := <-locked:
		return r.unlock, r.err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// Publish makes dir, unless isCurrent reports that it need not. It has fill
// write a staging folder, which then replaces dir. Of several processes that
// publish one dir, the first does the work and the rest wait for it.
func Publish(ctx context.Context, dir string, isCurrent func(dir string) bool, fill func(staging string) error) error {
	if isCurrent(dir) {
		return nil
	}
	unlock, err := Lock(ctx, dir, dir)
	if err != nil {
		return err
	}
	defer unlock()
	if isCurrent(dir) {
		return nil
	}

	staging, old := sibling(dir, ".new"), sibling(dir, ".old")
	clean := func() error { return errors.Join(os.RemoveAll(staging), os.RemoveAll(old)) }
	if err := clean(); err != nil { // a killed process leaves them behind
		return err
	}
	defer clean()
	if err := os.Mkdir(staging, 0o777); err != nil {
		return err
	}
	if err := fill(staging); err != nil {
		return err
	}
	if err := os.Rename(dir, old); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Rename(staging, dir)
}

// HashTree identifies the names and contents of the files in tree.
func HashTree(tree fs.FS) (string, error) {
	h := sha256.New()
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		fmt.Fprintf(h, "%s %d\n%s", name, len(data), data)
		return err
	})
	return hex.EncodeToString(h.Sum(nil)), err
}

// LinkTree fills dst with hard links to the files under src.
func LinkTree(dst, src string) error {
	return fs.WalkDir(os.DirFS(src), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.MkdirAll(filepath.Join(dst, name), 0o777)
		}
		return os.Link(filepath.Join(src, name), filepath.Join(dst, name))
	})
}

// WriteFile replaces the file at path in one step, making its folder if need
// be. Other hard links to the old file keep its contents.
func WriteFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	staging := sibling(path, ".new")
	defer os.Remove(staging)
	if err := os.WriteFile(staging, data, 0o666); err != nil {
		return err
	}
	return os.Rename(staging, path)
}
