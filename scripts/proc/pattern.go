package proc

import (
	"regexp"
	"strings"
)

// ExactPattern returns a pattern for go test's -run, -bench or -skip that
// matches just the given names, each after prefix.
func ExactPattern(prefix string, names ...string) string {
	var alternatives []string
	for _, name := range names {
		alternatives = append(alternatives, "^"+strings.ReplaceAll(regexp.QuoteMeta(prefix+name), "/", "$/^")+"$")
	}
	return strings.Join(alternatives, "|")
}
