//go:build !linux

package proc

import (
	"context"
	"errors"
	"os"
	"os/exec"
)

// Other systems only write reports, so they measure nothing, and their one
// child has no children of its own.

func runInGroup(cmd *exec.Cmd) error { return cmd.Run() }

func peakBytes(*os.ProcessState) int64 { return 0 }

func countInHardware(context.Context, Cmd) (uint64, error) { return 0, errors.ErrUnsupported }
