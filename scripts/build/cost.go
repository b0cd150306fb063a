package build

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"goexp/scripts/proc"
)

// A Cost is what an uncached build takes, the standard library included.
type Cost struct {
	proc.Usage
	LinkCPU      time.Duration // part of CPU
	ArchiveBytes int64         // of every compiled package
}

// Cost builds t with an empty build cache, in a new folder under scratch.
func (b *Builder) Cost(ctx context.Context, t Target, scratch string) (Cost, error) {
	dir, err := os.MkdirTemp(scratch, "cost")
	if err != nil {
		return Cost{}, err
	}
	defer os.RemoveAll(dir)

	var cost Cost
	graph := filepath.Join(dir, "actions.json")
	t.GoFlags = append(slices.Clone(t.GoFlags), "-debug-actiongraph="+graph)
	binary := filepath.Join(dir, "binary")
	build, err := b.newBuildCmd(t, binary, "")
	if err != nil {
		return Cost{}, err
	}
	build = build.With("GOCACHE="+filepath.Join(dir, "cache"), "GOCACHEPROG=", "GOTMPDIR="+dir, "GOFLAGS=-buildvcs=false -work")
	build.Usage = &cost.Usage
	if err := build.Run(ctx); err != nil {
		return Cost{}, err
	}
	if err := b.checkBinary(t, binary); err != nil {
		return Cost{}, err
	}

	if cost.LinkCPU, err = linkCPU(graph); err != nil {
		return Cost{}, err
	}
	archives, err := fs.Glob(os.DirFS(dir), "go-build*/*/_pkg_.a")
	for _, archive := range archives {
		info, err := os.Stat(filepath.Join(dir, archive))
		if err != nil {
			return Cost{}, err
		}
		cost.ArchiveBytes += info.Size()
	}
	return cost, err
}

// linkCPU reads the linker's CPU time from the go command's graph of actions.
func linkCPU(graph string) (total time.Duration, err error) {
	data, err := os.ReadFile(graph)
	if err != nil {
		return 0, err
	}
	var actions []struct {
		Mode            string
		CmdUser, CmdSys time.Duration
	}
	err = json.Unmarshal(data, &actions)
	for _, action := range actions {
		if action.Mode == "link" {
			total += action.CmdUser + action.CmdSys
		}
	}
	return total, err
}
