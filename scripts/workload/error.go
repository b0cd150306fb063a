package workload

import (
	"errors"
	"strings"

	"goexp/scripts/proc"
)

// An Error is a failure to fetch, build or run a workload. No pattern can redact
// what a process prints, so only Summary, which is goexp's own text, may be published.
type Error struct {
	Summary string
	Output  string
}

func (e *Error) Error() string { return strings.TrimSpace(e.Summary + "\n" + e.Output) }

// WrapExit returns an Error if err is the failure of a process that ran for
// activity, and otherwise err.
func WrapExit(activity string, err error) error {
	if exit, ok := errors.AsType[*proc.Error](err); ok {
		return newExitError(activity, exit)
	}
	return err
}

func newExitError(activity string, exit *proc.Error) *Error {
	e := &Error{activity + ": " + exit.FormatStatus(), exit.Output}
	if exit.Err.Error() != exit.FormatStatus() {
		e.Output = exit.Error()
	}
	return e
}

// SplitError separates the part of err that may be published from the rest. All
// the text of an error of unknown type is Output, since it can quote a path.
func SplitError(err error) *Error {
	if split, ok := errors.AsType[*Error](err); ok {
		return split
	}
	if exit, ok := errors.AsType[*proc.Error](err); ok {
		return newExitError(exit.Name, exit)
	}
	return &Error{"goexp reported an error", err.Error()}
}
