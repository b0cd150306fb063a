package conformance

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A row counts the tests of one check.
type row struct {
	name            string
	passed, skipped int

	failInStock []testID
	listed      []testID // failures that the mode's list allows
	failures    []testID
	stale       []testID // listed, yet passing
}

func (r row) ok() bool { return len(r.failures)+len(r.stale) == 0 }

func (r *row) add(other row) {
	r.passed += other.passed
	r.skipped += other.skipped
	r.failInStock = append(r.failInStock, other.failInStock...)
	r.listed = append(r.listed, other.listed...)
	r.failures = append(r.failures, other.failures...)
	r.stale = append(r.stale, other.stale...)
}

// tally judges each test of a package.
func (r *run) tally(c checked) (counts row) {
	for test, result := range c.Tests {
		id := testID{c.Package, test}
		_, isListed := r.expected[id]
		switch {
		case result == skipped:
			counts.skipped++
		case result == passed && isListed:
			counts.stale = append(counts.stale, id)
		case result == passed:
			counts.passed++
		case slices.Contains(c.FailsInStock, test):
			counts.failInStock = append(counts.failInStock, id)
		case isListed:
			counts.listed = append(counts.listed, id)
		default:
			counts.failures = append(counts.failures, id)
		}
	}
	return counts
}

// table returns the Markdown record of a run, and whether it passed.
func (r *run) table(rows []row) (markdown string, ok bool) {
	var total row
	var lines strings.Builder
	for _, row := range rows {
		total.add(row)
		fmt.Fprintf(&lines, "| %s | %d | %d | %d | %d | %d |\n",
			row.name, row.passed, row.skipped, len(row.failInStock), len(row.listed), len(row.failures)+len(row.stale))
	}
	verdict := "fails"
	if total.ok() {
		verdict = "passes"
	}

	var out strings.Builder
	fmt.Fprintf(&out, "# Conformance of %s\n\n`make conformance EXP=%[1]s` **%s** with %s.\n\n", r.Toolchain.Mode, verdict, r.Toolchain.Version)
	fmt.Fprintf(&out, "| check | passed | skipped | fail in stock too | listed differences | failed |\n| --- | ---: | ---: | ---: | ---: | ---: |\n%s", &lines)

	section := func(title string, ids []testID) {
		if len(ids) == 0 {
			return
		}
		fmt.Fprintf(&out, "\n## %s\n\n", title)
		slices.SortFunc(ids, func(a, b testID) int { return cmp.Compare(a.String(), b.String()) })
		for _, id := range ids {
			fmt.Fprintln(&out, strings.TrimSuffix(fmt.Sprintf("- `%s`: %s", id, r.expected[id]), ": "))
		}
	}
	section("Failed", total.failures)
	section("Listed, but now passing", total.stale)
	section("Listed differences", total.listed)
	section("Left out, because they fail in stock too", total.failInStock)
	return out.String(), total.ok()
}
