// Package proc starts every child process of the driver, and decides what
// environment it gets.
//
// The user's Go and git settings can swap the compiler, change its flags or
// bend a patch, all without a word. So children start from an environment with
// none of them, and get back only those that say where things are.
package proc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Cmd is a process to run.
type Cmd struct {
	Path  string
	Args  []string
	Dir   string
	Env   []string
	Stdin io.Reader
	Usage *Usage // if not nil, filled in when the process ends
}

// Usage is what a process and its descendants used.
type Usage struct {
	CPU       time.Duration
	PeakBytes int64 // the resident memory of the largest
}

// In returns c, to run in dir.
func (c Cmd) In(dir string) Cmd {
	c.Dir = dir
	return c
}

// With returns c with more KEY=VALUE settings, which override earlier ones.
func (c Cmd) With(env ...string) Cmd {
	c.Env = slices.Concat(c.Env, env)
	return c
}

// Arg returns c with more arguments.
func (c Cmd) Arg(args ...string) Cmd {
	c.Args = slices.Concat(c.Args, args)
	return c
}

// An Error is a process that failed, with what it printed.
type Error struct {
	Name   string // the program and its subcommand
	Output string
	Err    error
}

func (e *Error) Error() string {
	return strings.TrimSpace(fmt.Sprintf("%s: %v\n%s", e.Name, e.Err, e.Output))
}

// FormatStatus returns the exit status or signal. Unlike Err, it never has a path.
func (e *Error) FormatStatus() string {
	if exit, ok := errors.AsType[*exec.ExitError](e.Err); ok {
		return exit.Error()
	}
	return "the process could not be run"
}

func (e *Error) Unwrap() error { return e.Err }

// Output runs c and returns its standard output.
func (c Cmd) Output(ctx context.Context) (string, error) {
	var stdout, stderr bytes.Buffer
	err := c.Stream(ctx, &stdout, &stderr)
	return stdout.String(), withOutput(err, stderr.String())
}

// CombinedOutput runs c and returns all that it printed.
func (c Cmd) CombinedOutput(ctx context.Context) (string, error) {
	var output bytes.Buffer
	err := c.Stream(ctx, &output, &output)
	return output.String(), withOutput(err, output.String())
}

// Run runs c, keeping its output only for an error.
func (c Cmd) Run(ctx context.Context) error {
	_, err := c.CombinedOutput(ctx)
	return err
}

func withOutput(err error, output string) error {
	if failure, ok := errors.AsType[*Error](err); ok {
		failure.Output = output
	}
	return err
}

// Stream runs c with the given outputs. When ctx ends, it kills c and all of
// c's descendants, and returns the cause.
func (c Cmd) Stream(ctx context.Context, stdout, stderr io.Writer) error {
	cmd := exec.CommandContext(ctx, c.Path, c.Args...)
	cmd.Dir, cmd.Env = c.Dir, c.Env
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Stdin, stdout, stderr
	cmd.WaitDelay = time.Second // a stray descendant may hold the pipes open

	err := runInGroup(cmd)
	if state := cmd.ProcessState; c.Usage != nil && state != nil {
		*c.Usage = Usage{state.UserTime() + state.SystemTime(), peakBytes(state)}
	}
	name := filepath.Base(c.Path)
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("goexp needs %s, which is not on PATH; install it and try again", name)
	}
	if len(c.Args) > 0 && !strings.HasPrefix(c.Args[0], "-") {
		name += " " + c.Args[0]
	}
	return &Error{Name: name, Err: err}
}
