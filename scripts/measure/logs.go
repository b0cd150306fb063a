package measure

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"goexp/scripts/fsutil"
)

// logsDir, in a run's directory, holds what the workloads and the go command
// print. It is the one part of a run that is not for publishing.
const logsDir = "logs"

// maxEchoedLines limits what the terminal shows of a package whose benchmarks pass.
const maxEchoedLines = 20

// getLogPath returns the path of a's log from the run's directory.
func getLogPath(a arm) string { return filepath.Join(logsDir, a.name+".log") }

// appendLog adds text to a's log, under a heading.
func (r *run) appendLog(a arm, heading, text string) error {
	if ignore := filepath.Join(r.dir, logsDir, ".gitignore"); !fsutil.Exists(ignore) {
		if err := fsutil.WriteFile(ignore, []byte("*\n")); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(filepath.Join(r.dir, getLogPath(a)), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, "=== %s\n%s\n", heading, strings.TrimSuffix(text, "\n"))
	return errors.Join(err, file.Close())
}

// saveOutput logs the transcript of a process of t. Unless it failed, which is
// reported separately, the terminal gets those of its own lines that are new:
// each sample tends to print the same ones.
func (r *run) saveOutput(t *target, a arm, out *output, failed bool) {
	if !r.started && !failed && len(out.ownLines) == 0 {
		return // a usage error must not leave a directory behind
	}
	if err := r.appendLog(a, t.step().ID, out.getTranscript()); err != nil {
		log.Printf("cannot save the output of %s: %v", t.ImportPath, err)
	}
	if failed {
		return
	}
	for _, line := range out.ownLines {
		if t.echoed[line] || len(t.echoed) == maxEchoedLines {
			continue
		}
		t.echoed[line] = true
		log.Printf("%s printed: %s", t.ImportPath, line)
		if len(t.echoed) == maxEchoedLines {
			log.Printf("further output of %s is only in %s", t.ImportPath, filepath.Join(r.dir, logsDir))
		}
	}
}
