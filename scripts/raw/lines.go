package raw

import (
	"bytes"
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A line is one line of a benchmark's output.
type line struct {
	number int // in the file, from 1
	text   []byte
}

// readUTF8 returns the contents of a file, decoded as its byte order mark specifies.
func readUTF8(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, &os.PathError{Op: "decode", Path: path, Err: err}
	}
	return data, nil
}

// terminalEscape matches a color code, or a control string such as Buildkite's timestamp.
var terminalEscape = regexp.MustCompile(`\x1b(?:\[[0-9;?]*[A-Za-z]|[_\]][^\a\n]*\a)`)

// splitLines returns the lines of data, without terminal escapes.
func splitLines(data []byte) []line {
	if bytes.IndexByte(data, '\x1b') >= 0 {
		data = terminalEscape.ReplaceAll(data, nil)
	}
	separator := []byte("\n")
	if !bytes.Contains(data, separator) {
		separator = []byte("\r")
	}
	lines := make([]line, 0, bytes.Count(data, separator)+1)
	for text := range bytes.SplitSeq(data, separator) {
		// Concatenated files have a byte order mark at each boundary.
		lines = append(lines, line{len(lines) + 1, bytes.TrimPrefix(text, []byte("\ufeff"))})
	}
	return lines
}

// Each anchor matches a line that go test prints. Its group is the log prefix.
var (
	headerAnchor = regexp.MustCompile(`^(|.*?\W)(?:goos: \w+\s*$|\{"(?:Time|Action)":)`)
	resultAnchor = regexp.MustCompile(`^(.*?[^\w.])Benchmark\S*(?: *\t|\s+\d+\s+[\d.]+\s+\S)`)
)

// stripLogPrefixes removes what a CI system or a logger put before every line,
// such as a timestamp or a job name. It infers the prefix's format from the
// lines that an anchor matches. A file with unprefixed output is left
// unchanged: a prefixed result in it may be a log message that quotes one.
func stripLogPrefixes(lines []line) {
	isUnprefixed := func(l line) bool {
		text := bytes.TrimLeft(l.text, " \t")
		return findName(text) != nil || isTestEvent(text) ||
			bytes.HasPrefix(text, []byte("goarch: ")) || bytes.HasPrefix(text, []byte(notePrefix))
	}
	if slices.ContainsFunc(lines, isUnprefixed) {
		return
	}
	patterns := inferPrefixPatterns(lines, headerAnchor)
	if patterns == nil {
		patterns = inferPrefixPatterns(lines, resultAnchor)
	}
	for i, l := range lines {
		for _, pattern := range patterns {
			if prefix := pattern.Find(l.text); prefix != nil {
				lines[i].text = l.text[len(prefix):]
				break
			}
		}
	}
}

const prefixWord = `[\pL\d.,]+`

var prefixToken = regexp.MustCompile(`(` + prefixWord + `)|[[:punct:]]|[^\s\pL\d]`)

// inferPrefixPatterns returns a pattern for each format of prefix that anchor
// finds. A pattern keeps the prefix's punctuation and accepts any words and numbers.
func inferPrefixPatterns(lines []line, anchor *regexp.Regexp) (patterns []*regexp.Regexp) {
	const maxPatterns, maxPrefixBytes = 8, 512 // these keep the time linear in the file's size
	seen := map[string]bool{}
	for _, l := range lines {
		if len(patterns) == maxPatterns {
			break
		}
		match := anchor.FindSubmatch(l.text)
		if match == nil || len(match[1]) > maxPrefixBytes {
			continue
		}
		prefix := strings.TrimSpace(strings.ToValidUTF8(string(match[1]), "\ufffd"))
		if prefix == "" || prefix == "#" { // a comment stays a comment
			continue
		}
		source, afterWord := "^", false
		for _, token := range prefixToken.FindAllStringSubmatch(prefix, -1) {
			isWord := token[1] != ""
			switch {
			case isWord && afterWord:
				source += `\s+` + prefixWord
			case isWord:
				source += `\s*` + prefixWord
			default:
				source += `\s*` + regexp.QuoteMeta(token[0])
			}
			afterWord = isWord
		}
		if !seen[source] {
			seen[source], patterns = true, append(patterns, regexp.MustCompile(source))
		}
	}
	return patterns
}

// isTestEvent reports whether text looks like a line of go test -json.
func isTestEvent(text []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) && bytes.Contains(text, []byte(`"Action":`))
}

// decodeTestEvents replaces the events of go test -json with the output that
// they carry, grouped by package. An output line can span events, and has the
// number of its first. Lines that are not events are kept.
func decodeTestEvents(lines []line, reject func(line, string)) []line {
	if !slices.ContainsFunc(lines, func(l line) bool { return isTestEvent(l.text) }) {
		return lines
	}
	type stream struct {
		lines        []line
		unterminated bool // the last line has no newline yet
	}
	var plain []line
	var streams []*stream
	byPackage := map[string]*stream{}
	for _, l := range lines {
		if !isTestEvent(l.text) {
			plain = append(plain, l)
			continue
		}
		var event struct{ Action, Package, Output string }
		if err := json.Unmarshal(l.text, &event); err != nil {
			reject(l, "invalid go test -json event: "+err.Error())
			continue
		}
		s := byPackage[event.Package]
		if s == nil {
			s = &stream{}
			byPackage[event.Package], streams = s, append(streams, s)
			if event.Package != "command-line-arguments" { // for which go test prints no pkg line
				s.lines = []line{{l.number, []byte(packageKey + ": " + event.Package)}}
			}
		}
		if event.Action != "output" {
			s.unterminated = s.unterminated && event.Action != "start"
			continue
		}
		for text := range strings.Lines(event.Output) {
			if !s.unterminated {
				s.lines = append(s.lines, line{number: l.number})
			}
			text, terminated := strings.CutSuffix(text, "\n")
			last := &s.lines[len(s.lines)-1]
			last.text, s.unterminated = append(last.text, text...), !terminated
		}
	}
	for _, s := range streams {
		plain = append(plain, s.lines...)
	}
	return plain
}

// joinLines appends lines to buffer, each with a newline.
func joinLines(buffer []byte, lines []line) []byte {
	size := len(lines)
	for _, l := range lines {
		size += len(l.text)
	}
	buffer = slices.Grow(buffer, size)
	for _, l := range lines {
		buffer = append(append(buffer, l.text...), '\n')
	}
	return buffer
}
