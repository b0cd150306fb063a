package fork

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// A patch is a message and some hunks. Every hunk of every patch is a change to
// the unpatched base, so a hunk can move between patches without a rebase.
type patch struct {
	name    string
	message string
	hunks   []hunk
}

type hunk struct {
	file string
	*gitdiff.TextFragment
}

func parsePatch(name string, data []byte) (*patch, error) {
	files, message, err := gitdiff.Parse(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	p := &patch{name: name, message: message}
	for _, file := range files {
		if file.IsNew || file.IsDelete || file.IsRename || file.IsBinary {
			return nil, fmt.Errorf("%s: %s: a patch can only modify Go's text files; new files belong in src/",
				name, cmp.Or(file.NewName, file.OldName))
		}
		for _, fragment := range file.TextFragments {
			p.hunks = append(p.hunks, hunk{file.NewName, fragment})
		}
	}
	return p, nil
}

// format writes p with no object hashes, and with line numbers that ignore the
// other patches, so that a change to one patch leaves the rest alone.
func (p *patch) format() []byte {
	out := bytes.NewBufferString(p.message)
	var file string
	var growth int64
	for _, h := range p.hunks {
		if h.file != file {
			file, growth = h.file, 0
			fmt.Fprintf(out, "diff --git a/%[1]s b/%[1]s\n--- a/%[1]s\n+++ b/%[1]s\n", file)
		}
		h.NewPosition = h.OldPosition + growth
		growth += h.NewLines - h.OldLines
		out.WriteString(h.String())
	}
	return out.Bytes()
}

var gitFailure = regexp.MustCompile(`(?m)^error: patch failed: (.*):(\d+)$`)

// explain names the hunks of p that the output of git apply blames.
func (p *patch) explain(gitOutput string) []string {
	var lines []string
	for _, failure := range gitFailure.FindAllStringSubmatch(gitOutput, -1) {
		for i, h := range p.hunks {
			if h.file == failure[1] && strconv.FormatInt(h.OldPosition, 10) == failure[2] {
				lines = append(lines, fmt.Sprintf("%s: hunk %d does not apply to %s: %s",
					p.name, i+1, h.file, strings.TrimSpace(h.Header())))
			}
		}
	}
	if lines == nil { // such as a file that is gone
		return []string{fmt.Sprintf("%s does not apply: %s", p.name, strings.TrimSpace(gitOutput))}
	}
	return lines
}

// owner returns the patch that h belongs in, or nil if no patch touches its
// file. That is the patch with the hunk most like h, or else the nearest.
// continues reports whether h is an edit of that hunk rather than a new one.
func owner(patches []*patch, h hunk) (best *patch, continues bool) {
	var bestShared int
	var bestDistance int64
	for _, p := range patches {
		for _, old := range p.hunks {
			if old.file != h.file {
				continue
			}
			shared := sharedLines(old, h)
			distance := max(old.OldPosition-h.OldPosition, h.OldPosition-old.OldPosition)
			if best == nil || shared > bestShared || shared == bestShared && distance < bestDistance {
				best, bestShared, bestDistance = p, shared, distance
				continues = 2*shared > len(old.Lines)
			}
		}
	}
	return best, continues
}

// sharedLines counts the lines of a, context included, that b has too.
func sharedLines(a, b hunk) (count int) {
	for _, line := range a.Lines {
		if slices.Contains(b.Lines, line) {
			count++
		}
	}
	return count
}
