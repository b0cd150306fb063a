package raw

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"unicode"
	"unicode/utf8"
)

var benchmarkPrefix = []byte("Benchmark")

// go test prints a benchmark's name and a tab, runs it, and then prints its
// measurements, so the benchmark's own output can come between the two.
var (
	// detachedTime and detachedMetric match measurements on a line of their own.
	detachedTime   = regexp.MustCompile(`^\d+\s+[\d.]+ ns/op`)
	detachedMetric = regexp.MustCompile(`^\d+(?:\t *[-+]?[\d.]+ \S+)+$`)

	// trailingTime matches measurements after output that has no final newline.
	trailingTime = regexp.MustCompile(`\d+\t *[\d.]+ ns/op.*`)

	// paddedName matches a name as go test prints it at the start of a result.
	paddedName = regexp.MustCompile(`Benchmark[^\p{Ll}\s]\S* *\t`)
)

// repairResults rewrites lines in place so that each result is on one line with
// nothing else. It clears the lines that benchfmt must not see.
func repairResults(lines []line, reject func(line, string)) {
	const maxLineBytes = 60 << 10 // benchfmt stops at a longer line
	var (
		pending       *line // the last line that has a name and awaits its measurements
		pendingHasTab bool  // go test printed that name, rather than the benchmark
	)
	complete := func(l *line, measurements []byte) {
		text := slices.Concat(findName(pending.text), []byte(" "), measurements)
		pending.text, pending, pendingHasTab = nil, nil, false
		l.text = text
	}
	for i := range lines {
		l := &lines[i]
		l.text = trimBeforeName(l.text)
		untrimmed := l.text
		l.text = bytes.TrimSpace(l.text)
		startsWithName := bytes.HasPrefix(l.text, benchmarkPrefix)
		switch {
		case len(l.text) == 0:
		case len(l.text) > maxLineBytes:
			if startsWithName {
				reject(*l, fmt.Sprintf("longer than %d bytes", maxLineBytes))
				pending, pendingHasTab = nil, false
			}
			l.text = nil
		case startsWithName && isWholeResult(l.text):
			pending, pendingHasTab = nil, false
		case findName(l.text) != nil:
			name := findName(l.text)
			_, rest, _ := bytes.Cut(untrimmed, name)
			hasTab := bytes.HasPrefix(bytes.TrimLeft(rest, " "), []byte("\t"))
			if pendingHasTab && !hasTab { // a log message that starts with b.Name()
				l.text = nil
				break
			}
			pending, pendingHasTab = l, hasTab
			if measurements := trailingTime.Find(rest); measurements != nil && hasTab {
				complete(l, bytes.TrimSpace(measurements))
			}
		case startsWithName && !hasMeasurement(l.text) && !ResultPattern.Match(l.text):
			l.text = nil
		case pending != nil && (detachedTime.Match(l.text) || detachedMetric.Match(l.text)):
			complete(l, l.text)
		case detachedTime.Match(l.text):
			reject(*l, "measurements with no benchmark name")
		case !startsWithName && bytes.Contains(l.text, benchmarkPrefix) && ResultPattern.Match(l.text):
			reject(*l, "unrecognized text before a result")
		case startsWithName || !bytes.Contains(l.text, []byte(" ns/op")) || !trailingTime.Match(l.text):
		case pendingHasTab:
			complete(l, trailingTime.Find(l.text))
		default:
			reject(*l, "measurements with no benchmark name")
		}
		if bytes.Contains(l.text, []byte("allocated-bytes")) {
			l.text = []byte(UseGoTestUnits(string(l.text)))
		}
	}
}

// findName returns the name that text starts with, or nil. As in package
// testing, a word such as "Benchmarking" is not a name.
func findName(text []byte) []byte {
	rest, ok := bytes.CutPrefix(text, benchmarkPrefix)
	if first, _ := utf8.DecodeRune(rest); !ok || len(rest) == 0 || unicode.IsLower(first) || unicode.IsSpace(first) {
		return nil
	}
	if end := bytes.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end]
	}
	return text
}

// trimBeforeName removes output that precedes a name because it has no final
// newline. A message of b.Log, which is indented, only quotes the name.
func trimBeforeName(text []byte) []byte {
	if bytes.Index(text, benchmarkPrefix) <= 0 || bytes.HasPrefix(text, []byte("    ")) {
		return text
	}
	if match := paddedName.FindIndex(text); match != nil {
		return text[match[0]:]
	}
	return text
}

// isWholeResult reports whether text, which starts with a name, needs no later
// line. go test prints a tab after both the name and the iteration count, so a
// line with one tab may instead end in a log message that starts with numbers.
func isWholeResult(text []byte) bool {
	return hasMeasurement(text) && (bytes.Count(text, []byte("\t")) != 1 || bytes.Contains(text, []byte(" ns/op")))
}

// hasMeasurement reports whether text, which starts with a name, continues with
// an iteration count, a value and a unit.
func hasMeasurement(text []byte) bool {
	isNotDigit := func(r rune) bool { return r < '0' || r > '9' }
	column := 0
	for field := range bytes.FieldsSeq(text) {
		switch {
		case column == 1 && bytes.ContainsFunc(field, isNotDigit):
			return false
		case column == 2 && isNotDigit(rune(field[0])) && field[0] != '-':
			return false
		case column == 3:
			return true
		}
		column++
	}
	return false
}
