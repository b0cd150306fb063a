package raw

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"goexp/scripts/fsutil"
)

// A Journal appends the steps of a run to its raw files. A step is in a file
// whole or not at all, so a run that stops for any reason can go on from there.
type Journal struct {
	dir, runID string
	files      map[string]*journalFile // by mode
	unlock     func()
}

type journalFile struct {
	path  string
	size  int64 // of the complete steps
	steps map[string]note
}

// A Step is the outcome of one piece of work under one mode.
type Step struct {
	ID       string
	Workload string
	Package  string
	Lines    []string // results, in the benchmark format
	Outcome
}

// An Outcome is what a step records besides its results.
type Outcome struct {
	Binary     string         `json:"binary,omitempty"`     // the hash of the binary, if the step identifies one
	Iterations map[string]int `json:"iterations,omitempty"` // in each sample, by benchmark
	Problems   []Problem      `json:"problems,omitempty"`
}

// OpenJournal locks dir for the run that runID identifies. The folder must be
// new, or hold that same run, unfinished. Nothing is written until Start.
func OpenJournal(ctx context.Context, dir, runID string, modes []string) (*Journal, error) {
	lock, err := fsutil.PathKey("runs-in-progress", dir)
	if err != nil {
		return nil, err
	}
	unlock, err := fsutil.Lock(ctx, lock, dir)
	if err != nil {
		return nil, err
	}
	j := &Journal{dir, runID, map[string]*journalFile{}, unlock}
	if err := j.load(modes); err != nil {
		j.Close()
		return nil, err
	}
	return j, nil
}

// Close unlocks the folder.
func (j *Journal) Close() { j.unlock() }

// DifferentRun returns the error for a folder that holds some other run.
func (j *Journal) DifferentRun(why string) error {
	return fmt.Errorf("%s holds a different run (%s); name a new folder with -o", j.dir, why)
}

// newConflictError returns the error for a file that is not part of j's run. why
// describes the difference, in case the directory holds another run.
func (j *Journal) newConflictError(file, why string) error {
	// Every run has a raw file for baseline.
	if data, _ := os.ReadFile(filepath.Join(j.dir, Baseline+".txt")); bytes.Contains(data, []byte(runKey+": ")) {
		return j.DifferentRun(why)
	}
	return fmt.Errorf("%s is not empty (it has %s); name a new or empty directory with -o", j.dir, file)
}

func (j *Journal) load(modes []string) error {
	entries, err := os.ReadDir(j.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		mode, isRaw := strings.CutSuffix(entry.Name(), ".txt")
		if isRaw && !slices.Contains(modes, mode) && entry.Name() != BenchstatFile {
			return j.newConflictError(entry.Name(), "it has "+entry.Name())
		}
	}

	finished := true
	for _, mode := range modes {
		f := &journalFile{path: filepath.Join(j.dir, mode+".txt"), steps: map[string]note{}}
		j.files[mode] = f
		data, err := os.ReadFile(f.path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if len(data) > 0 && !bytes.Contains(data, []byte(runKey+": "+j.runID)) {
			return j.newConflictError(mode+".txt", "its modes, workloads, settings, toolchain or machine are not the same")
		}
		f.readSteps(data)
		finished = finished && j.Done(mode, finishStep)
	}
	if finished {
		return fmt.Errorf("%s holds a finished run; name a new folder with -o, or write its report again with goexp report", j.dir)
	}
	for _, report := range []string{BenchstatFile, MarkdownFile, HTMLFile, JSONFile} {
		if !j.Done(modes[0], startStep) && fsutil.Exists(filepath.Join(j.dir, report)) {
			return j.newConflictError(report, "it has "+report)
		}
	}
	return nil
}

func (f *journalFile) readSteps(data []byte) {
	var offset int64
	for line := range bytes.Lines(data) {
		offset += int64(len(line))
		if n, ok := parseNote(line); ok && bytes.HasSuffix(line, []byte("\n")) {
			f.steps[n.Step], f.size = n, offset
		}
	}
}

func parseNote(line []byte) (n note, ok bool) {
	text, ok := bytes.CutPrefix(line, []byte(notePrefix))
	return n, ok && json.Unmarshal(text, &n) == nil
}

// Done reports whether mode's file has the step.
func (j *Journal) Done(mode, stepID string) bool {
	_, ok := j.files[mode].steps[stepID]
	return ok
}

// Outcome returns what a step recorded, if it is done.
func (j *Journal) Outcome(mode, stepID string) Outcome { return j.files[mode].steps[stepID].Outcome }

// Problems returns the problems in mode's file.
func (j *Journal) Problems(mode string) (problems []Problem) {
	for _, n := range j.files[mode].steps {
		problems = append(problems, n.Problems...)
	}
	return problems
}

// Start writes what opens each file, unless it is there. It is the same in all
// of them, or benchstat would not set them side by side.
func (j *Journal) Start(settings []Setting, workloads []Workload) error {
	var header strings.Builder
	for _, s := range append([]Setting{{formatKey, fmt.Sprint(Format)}, {runKey, j.runID}}, settings...) {
		fmt.Fprintf(&header, "%s: %s\n", s.Key, strings.Join(strings.Fields(s.Value), " "))
	}
	for _, unit := range SizeUnits {
		fmt.Fprintf(&header, "Unit %s assume=exact\n", unit)
	}
	for _, w := range workloads {
		header.WriteString(formatNote(note{Step: "workload " + w.Name, Workload: &w}))
	}
	header.WriteString(formatNote(note{Step: startStep}))

	text := []byte(header.String())
	for _, f := range j.files { // a run that stopped here has a header already
		if f.size > 0 {
			data, err := os.ReadFile(f.path)
			if err != nil {
				return err
			}
			end := formatNote(note{Step: startStep})
			before, _, _ := bytes.Cut(data, []byte(end))
			text = append(before, end...)
			break
		}
	}
	for _, f := range j.files {
		if f.size == 0 {
			if err := fsutil.WriteFile(f.path, text); err != nil {
				return err
			}
			f.readSteps(text)
		}
	}
	return nil
}

func formatNote(n note) string {
	text, _ := json.Marshal(n) // plain data
	return notePrefix + string(text) + "\n"
}

// Append adds a step to mode's file, unless it is there.
func (j *Journal) Append(mode string, step Step) error {
	if j.Done(mode, step.ID) {
		return nil
	}
	var text string
	if len(step.Lines) > 0 {
		text = fmt.Sprintf("%s: %s\n%s: %s\n%s\n", workloadKey, step.Workload, packageKey, step.Package, strings.Join(step.Lines, "\n"))
	}
	n := note{Step: step.ID, Outcome: step.Outcome}
	text += formatNote(n)

	f := j.files[mode]
	file, err := os.OpenFile(f.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if _, err = file.WriteAt([]byte(text), f.size); err == nil {
		f.steps[step.ID] = n
		f.size += int64(len(text))
	}
	// This drops half a step, from a full disk now or a crash earlier.
	return errors.Join(err, file.Truncate(f.size), file.Close())
}

// Finish marks the run as complete.
func (j *Journal) Finish() error {
	for mode := range j.files {
		if err := j.Append(mode, Step{ID: finishStep}); err != nil {
			return err
		}
	}
	return nil
}
