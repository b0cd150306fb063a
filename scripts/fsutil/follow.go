package fsutil

import (
	"errors"
	"io/fs"
	"os"
	"path"
)

// FollowLinks returns the tree at dir with each symbolic link replaced by its
// target, and without dangling links. Distributions assemble a GOROOT from
// relative links, which would break in a copy.
func FollowLinks(dir string) fs.FS { return followFS{os.DirFS(dir)} }

type followFS struct{ fs.FS }

func (f followFS) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(f.FS, dir)
	if err != nil {
		return nil, err
	}
	var resolved []fs.DirEntry
	for _, entry := range entries {
		if entry.Type() == fs.ModeSymlink {
			target, err := fs.Stat(f.FS, path.Join(dir, entry.Name()))
			if errors.Is(err, fs.ErrNotExist) {
				continue
			}
			if err != nil {
				return nil, err
			}
			entry = fs.FileInfoToDirEntry(target)
		}
		resolved = append(resolved, entry)
	}
	return resolved, nil
}
