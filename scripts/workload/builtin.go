package workload

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"goexp/scripts/fsutil"
	"goexp/scripts/toolchain"
)

// goDirective lets the modules that goexp writes use all of the language.
var goDirective = "\ngo " + toolchain.Language + "\n"

// Builtin unpacks bench, the project's benchmarks, into the cache, and returns
// the workloads that it defines.
func Builtin(ctx context.Context, bench fs.FS) ([]Workload, error) {
	hash, err := fsutil.HashTree(bench)
	if err != nil {
		return nil, err
	}
	dir, err := fsutil.CacheDir("bench", toolchain.Language+"-"+hash[:12])
	if err != nil {
		return nil, err
	}
	if err := fsutil.Publish(ctx, dir, fsutil.Exists, func(staging string) error { return Unpack(staging, bench) }); err != nil {
		return nil, err
	}
	return Load(filepath.Join(dir, "workloads.toml"))
}

// Unpack copies bench into dir, as a module. It cannot be one in the checkout,
// because embedding stops at a go.mod.
func Unpack(dir string, bench fs.FS) error {
	if err := os.CopyFS(dir, bench); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module bench\n"+goDirective), 0o666)
}
