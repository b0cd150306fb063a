package raw

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The files in a run's folder that are not raw.
const (
	BenchstatFile = "benchstat.txt"
	MarkdownFile  = "report.md"
	HTMLFile      = "report.html"
	JSONFile      = "report.json"
)

// An Input is the files that hold one mode's results.
type Input struct {
	Mode  string
	Files []string // relative to the run's folder, with slashes
}

// logDirectory holds the benchmarks' own output in a goexp run.
const logDirectory = "logs"

// Extensions is a regular expression for the extension of a file of results.
const Extensions = `(?i:txt|log|out|bench|stdout|build|benchsize|results|jsonl?)`

// resultFile matches the name of a file of results. Its groups are bent's
// timestamp and the mode:
//
//	MODE.txt                      goexp, or go test -bench
//	MODE.json                     go test -bench -json
//	20270104T120000.MODE.stdout   bent, with .build and .benchsize beside it
//	BENCHMARK/MODE.results        Sweet
var resultFile = regexp.MustCompile(`^(?:(\d{8}T\d{6})\.)?([^.].*)\.` + Extensions + `$`)

// benchmarkEvent matches go test -json output that has a benchmark.
var benchmarkEvent = regexp.MustCompile(`"Output":\s*"Benchmark`)

// findInputs returns the results in dir. Of several bent runs it takes the
// newest, and says so in selection.
func findInputs(dir string) (inputs []Input, selection string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, "", err
	}
	files, err := fs.Glob(os.DirFS(dir), "*/*.results")
	if err != nil {
		return nil, "", err
	}
	files = slices.DeleteFunc(files, func(file string) bool { return path.Dir(file) == logDirectory })
	for _, entry := range entries {
		if !entry.IsDir() && entry.Name() != BenchstatFile && entry.Name() != JSONFile {
			files = append(files, entry.Name())
		}
	}

	type candidate struct{ file, stamp, mode string }
	var candidates []candidate
	stamps := map[string]bool{}
	for _, file := range files {
		match := resultFile.FindStringSubmatch(path.Base(file))
		if match == nil {
			continue
		}
		if isJSON(file) { // most JSON files are not results
			data, err := readUTF8(filepath.Join(dir, file))
			if err != nil {
				return nil, "", err
			}
			if !benchmarkEvent.Match(data) {
				continue
			}
		}
		candidates = append(candidates, candidate{file, match[1], match[2]})
		if match[1] != "" {
			stamps[match[1]] = true
		}
	}
	if sorted := slices.Sorted(maps.Keys(stamps)); len(sorted) > 1 {
		newest := sorted[len(sorted)-1]
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.stamp != "" && c.stamp != newest })
		selection = fmt.Sprintf("Only the newest of %d bent runs, %s, was read. To report on an older run, copy its files to another directory.", len(sorted), newest)
	}

	byMode := map[string][]string{}
	for _, c := range candidates {
		byMode[c.mode] = append(byMode[c.mode], c.file)
	}
	for _, mode := range slices.Sorted(maps.Keys(byMode)) {
		files := byMode[mode]
		// MODE.txt beside MODE.json is its text form, with the same samples.
		if textFiles := slices.DeleteFunc(slices.Clone(files), isJSON); len(textFiles) > 0 {
			files = textFiles
		}
		inputs = append(inputs, Input{mode, files})
	}
	if inputs == nil {
		return nil, "", fmt.Errorf("%s has no results; it should hold a file for each mode, such as %s", dir, filepath.Join(dir, "baseline.txt"))
	}
	return inputs, selection, nil
}

func isJSON(file string) bool { return strings.HasPrefix(strings.ToLower(path.Ext(file)), ".json") }

// ExplainSelection adds a non-empty Results.Selection to err, which reports a missing mode.
func ExplainSelection(err error, selection string) error {
	if selection == "" {
		return err
	}
	return fmt.Errorf("%w\n%s To compare across runs, remove the timestamps from the file names", err, selection)
}

// sortBaseFirst moves the mode called base, or by default the one with a
// customary name, to the front of inputs.
func sortBaseFirst(dir string, inputs []Input, base string) error {
	var modes []string
	for _, input := range inputs {
		modes = append(modes, input.Mode)
	}
	for _, customary := range []string{Baseline, "base", "stock", "old", "before"} {
		if i := slices.IndexFunc(modes, func(mode string) bool { return strings.EqualFold(mode, customary) }); i >= 0 {
			base = cmp.Or(base, modes[i])
		}
	}
	if !slices.Contains(modes, base) {
		return fmt.Errorf("%s has no results for %s; use -base to name one of %s", dir, cmp.Or(base, Baseline), strings.Join(modes, ", "))
	}
	rank := func(input Input) string {
		if input.Mode == base {
			return ""
		}
		return input.Mode
	}
	slices.SortFunc(inputs, func(a, b Input) int { return cmp.Compare(rank(a), rank(b)) })
	return nil
}
