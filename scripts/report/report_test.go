package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"goexp"
	"goexp/scripts/fsutil"
	"goexp/scripts/raw"
)

// folder returns a new folder with the given files.
func folder(t testing.TB, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		if err := fsutil.WriteFile(filepath.Join(dir, name), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func analyzed(t testing.TB, files map[string]string) *Report {
	results, err := raw.ReadAll(folder(t, files), "")
	if err != nil {
		t.Fatal(err)
	}
	return Analyze(results)
}

// written reports on files, and returns a function that reads what was written.
func written(t testing.TB, files map[string]string) func(name string) string {
	dir := folder(t, files)
	if _, err := Write(t.Context(), dir, "", goexp.Files); err != nil {
		t.Fatal(err)
	}
	return func(name string) string {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
}

// lines returns a result for each value.
func lines(name, unit string, values ...float64) (text string) {
	for _, v := range values {
		text += fmt.Sprintf("Benchmark%s 100 %v %s\n", name, v, unit)
	}
	return text
}

// noisyRun returns samples of benchmarks B0, B1 and so on, each slowed by its factor.
func noisyRun(rng *rand.Rand, samples int, disturbed float64, factors []float64) string {
	var text strings.Builder
	for range samples {
		for i, factor := range factors {
			time := 1000 * factor * (1 + 0.015*rng.NormFloat64())
			if rng.Float64() < disturbed {
				time *= 1 + rng.Float64()
			}
			fmt.Fprintf(&text, "BenchmarkB%d-2 100 %.1f ns/op %d B/op %d allocs/op\n", i, time, 64*(i%5), i%5)
		}
	}
	return text.String()
}

func TestIdenticalCodeGetsNoVerdict(t *testing.T) {
	const runs = 200
	level := slices.Repeat([]float64{1}, 20)
	for _, disturbed := range []float64{0, 0.4} {
		rng := rand.New(rand.NewPCG(1, 2))
		falseRuns := 0
		for range runs {
			r := analyzed(t, map[string]string{
				"baseline.txt": noisyRun(rng, raw.Layouts, disturbed, level), "baseline-again.txt": noisyRun(rng, raw.Layouts, disturbed, level), "twin.txt": noisyRun(rng, raw.Layouts, disturbed, level),
			})
			if m := r.Summaries[0].Time; m.Better+m.Worse > 0 || m.Verdict != Same {
				falseRuns++
			}
		}
		if falseRuns > runs/20 {
			t.Errorf("with %v of samples disturbed, %d of %d runs have a verdict", disturbed, falseRuns, runs)
		}
	}
}

func TestLuckOfLayoutsIsNotMultiplied(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	level := slices.Repeat([]float64{1}, 20)
	run := func() string { return strings.Repeat(noisyRun(rng, raw.Layouts, 0, level), 20) }
	if m := analyzed(t, map[string]string{"baseline.txt": run(), "baseline-again.txt": run(), "twin.txt": run()}).Summaries[0].Time; m.Better+m.Worse > 0 {
		t.Errorf("got %+v", m)
	}
}

func TestPlantedChangesAreFound(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	level := slices.Repeat([]float64{1}, 20)
	run := func(factors []float64) *Mean {
		return analyzed(t, map[string]string{
			"baseline.txt": noisyRun(rng, raw.Layouts, 0.05, level), "baseline-again.txt": noisyRun(rng, raw.Layouts, 0.05, level), "slow.txt": noisyRun(rng, raw.Layouts, 0.05, factors),
		}).Summaries[0].Time
	}
	for range 20 {
		if m := run(append([]float64{1.05}, level[1:]...)); m.Worse == 0 {
			t.Errorf("one benchmark 5%% slower: %+v", m)
		}
	}
	if m := run(slices.Repeat([]float64{1.03}, 20)); m.Verdict != Worse || math.Abs(m.Ratio-1.03) > 0.005 {
		t.Errorf("every benchmark 3%% slower: %+v", m)
	}
}

func TestFewNoisySamplesDoNotSetTheFloorOfMany(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	run := func(factor, few float64) string {
		text := noisyRun(rng, raw.Layouts, 0, []float64{factor, 1, 1, 1})
		for _, name := range []string{"Few0", "Few1", "Few2"} {
			text += lines(name, "ns/op", few, few+1, few+2, few+3, few+4)
		}
		return text
	}
	r := analyzed(t, map[string]string{"baseline.txt": run(1, 700), "baseline-again.txt": run(1, 1100), "slow.txt": run(1.1, 1090)})
	var worse []string
	for _, row := range r.rowsIn(sections[0]) {
		if row.Changes[0].Verdict() != Same {
			worse = append(worse, row.Benchmark)
		}
	}
	if !slices.Equal(worse, []string{"B0-2"}) || *r.NoiseFloor > 0.02 {
		t.Errorf("%v changed, with a floor of %v", worse, *r.NoiseFloor)
	}
}

func TestFewSamplesDoNotHideTheMeanOfMany(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	run := func(factor, few float64) string {
		return noisyRun(rng, raw.Layouts, 0, slices.Repeat([]float64{factor}, 4)) + lines("Few", "ns/op", few, few+1, few+2)
	}
	m := analyzed(t, map[string]string{"baseline.txt": run(1, 700), "baseline-again.txt": run(1, 1400), "slow.txt": run(1.1, 350)}).Summaries[0].Time
	if m.Verdict != Worse || math.Abs(m.Ratio-1.1) > 0.01 || m.Count != 5 || m.Averaged != 4 {
		t.Errorf("got %+v, want worse by a ratio of 1.1, over 4 of 5 benchmarks", m)
	}
}

func TestEveryTimeIsWrittenInSeconds(t *testing.T) {
	for unit, want := range map[string]string{raw.Time: "50.00ms", raw.LinkTime: "50.00ms", "user+sys-sec/op": "50.00ms", "widgets/sec": "50.00m"} {
		if got := newUnit(unit, nil).Format(0.05); got != want {
			t.Errorf("%s: got %s, want %s", unit, got, want)
		}
	}
}

func TestVerdicts(t *testing.T) {
	from := func(start float64) []float64 {
		return []float64{start, start + 0.1, start + 0.2, start + 0.3, start + 0.4, start + 0.5}
	}
	for _, test := range []struct {
		name, unit        string
		base, again, mode []float64
		want              Verdict
	}{
		{"faster", "ns/op", from(100), from(100), from(90), Better},
		{"inside the floor", "ns/op", from(100), from(112), from(90), Same},
		{"too few times", "ns/op", []float64{100}, nil, []float64{50}, Same},
		{"higher rate", "MB/s", from(100), nil, from(110), Better},
		{"no direction", "widgets", from(100), nil, from(110), ""},
		{"one allocation", "allocs/op", []float64{0}, nil, []float64{1}, Worse},
		{"half an allocation", "allocs/op", []float64{1.5, 1.5}, []float64{1.5, 1.5}, []float64{1, 1}, Better},
		{"background allocations", "allocs/op", []float64{0, 0}, []float64{0, 0}, []float64{0.004, 0.004}, Same},
		{"1% of instructions", "instructions/op", []float64{1000, 1001}, []float64{1000, 1002}, []float64{1011, 1012}, Worse},
		{"unsteady instructions", "instructions/op", []float64{1000, 1020}, []float64{990, 1010}, []float64{1030, 1040}, Same},
		{"one build", "build-cpu-sec", []float64{108}, []float64{109}, []float64{92}, Same},
		{"three builds", "build-cpu-sec", []float64{108, 109, 110}, []float64{108, 109, 110}, []float64{92, 93, 94}, Better},
		{"one byte", "file-bytes", []float64{1e6}, nil, []float64{1e6 + 1}, Worse},
	} {
		r := analyzed(t, map[string]string{
			"baseline.txt": lines("X", test.unit, test.base...), "baseline-again.txt": lines("X", test.unit, test.again...), "mode.txt": lines("X", test.unit, test.mode...),
		})
		if got := r.Rows[0].Changes[0].Verdict(); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestManyUnitsAreManyComparisons(t *testing.T) {
	var base, mode string
	for i := range 30 {
		unit, shift := fmt.Sprintf("p%d-bytes", i), 0.0
		if i == 0 {
			shift = 10 // significant alone, at p = 0.008
		}
		base += lines("X", unit, 1, 2, 3, 4, 5)
		mode += lines("X", unit, 1+shift, 2+shift, 3+shift, 4+shift, 5+shift)
	}
	for _, row := range analyzed(t, map[string]string{"baseline.txt": base, "mode.txt": mode}).Rows {
		if got := row.Changes[0].Verdict(); got != Same {
			t.Errorf("%s is %s", row.Unit.Name, got)
		}
	}
}

func TestMeansCoverWhatEveryModeHas(t *testing.T) {
	r := analyzed(t, map[string]string{
		"baseline.txt": lines("A", "ns/op", 100) + lines("B", "ns/op", 100) + lines("C", "ns/op", 100),
		"all.txt":      lines("A", "ns/op", 50) + lines("B", "ns/op", 12.5) + lines("C", "ns/op", 900),
		"some.txt":     lines("A", "ns/op", 100) + lines("B", "ns/op", 100),
	})
	if m := r.Summaries[0].Time; m.Count != 2 || math.Abs(m.Ratio-0.25) > 1e-9 {
		t.Errorf("got %+v, want a ratio of 0.25 over 2", m)
	}
	if !slices.ContainsFunc(r.Warnings, func(w string) bool {
		return strings.HasPrefix(w, "some lacks 1 benchmark that baseline has, such as C")
	}) {
		t.Errorf("warnings: %q", r.Warnings)
	}
}

func TestTwins(t *testing.T) {
	pair := func(name string, time, allocs float64) string {
		return strings.Repeat(fmt.Sprintf("Benchmark%s/impl=generic 1 %v ns/op %v allocs/op\nBenchmark%[1]s/impl=hand 1 10 ns/op 1 allocs/op\n", name, time, allocs), 6)
	}
	r := analyzed(t, map[string]string{"baseline.txt": pair("A", 20, 1) + pair("B", 80, 2), "mode.txt": pair("A", 10, 1) + pair("B", 10, 1)})
	if base, mode := r.Twins[0], r.Twins[1]; math.Abs(float64(base.Ratio)-4) > 1e-9 || base.Worst != "B" || base.MoreAllocs != 1 || math.Abs(float64(mode.Ratio)-1) > 1e-9 || mode.Worst != "" || mode.MoreAllocs != 0 {
		t.Errorf("got %+v", r.Twins)
	}
}

func TestNames(t *testing.T) {
	text := "pkg: a/list\n" + lines("Sort-8", "ns/op", 1) + lines("Size/n-10-8", "ns/op", 1) +
		"pkg: b/list\n" + lines("Sort", "ns/op", 1) + lines("Sort-4", "ns/op", 1) +
		"pkg: c/tree/v2\n" + lines("Get-8", "ns/op", 1)
	var got []string
	for _, row := range analyzed(t, map[string]string{"baseline.txt": text, "mode.txt": text}).Rows {
		got = append(got, row.Label)
	}
	if want := []string{"a/list: Size/n-10", "a/list: Sort", "b/list: Sort", "b/list: Sort-4", "tree: Get"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSON(t *testing.T) {
	read := written(t, map[string]string{
		"baseline.txt": "BenchmarkA-2 1 100 ns/op 0 allocs/op\n",
		"mode.txt":     "BenchmarkA-2 1 44 ns/op 2 allocs/op\nBenchmarkA-2 1 oops ns/op\n",
	})
	for _, want := range []string{
		`{"mode":"mode","benchmark":"A","unit":"sec/op","ratio":0.44,"verdict":"same"`,
		`{"mode":"mode","benchmark":"A","unit":"allocs/op","ratio":null,"verdict":"worse","base":0,"value":2`,
		`"ratio":0.44,"verdict":"same","count":1,"averaged":1,`,
		`"ratio":1,"verdict":"same","count":1,"averaged":0,"better":0,"worse":1}`,
		`"unusable":["mode.txt:2: `,
	} {
		if text := read(raw.JSONFile); !strings.Contains(text, want) || !json.Valid([]byte(text)) {
			t.Errorf("want %s in %s", want, text)
		}
	}
}

func TestOtherTools(t *testing.T) {
	bent := func(mode string, time float64) string {
		return "goos: linux\nshortname: suite\ntoolchain: " + mode + "\npkg: p\n" + lines("A-2", "ns/op", time, time, time, time, time) + "PASS\n"
	}
	for name, files := range map[string]map[string]string{
		"bent": {
			"20270104T120000.Base.stdout": bent("Base", 100), "20270104T120000.Base.benchsize": "pkg:\nBenchmarkSuite 1 1000 total-bytes\n",
			"20270104T120000.Tip.stdout": bent("Tip", 50), "20270104T120000.Tip.benchsize": "pkg:\nBenchmarkSuite 1 900 total-bytes\n",
		},
		"Sweet": {
			"markdown/base.results": "toolchain: base\n# warning: x\n" + lines("A-2", "ns/op", 100, 100, 100, 100, 100),
			"markdown/Tip.results":  "toolchain: Tip\n" + lines("A-2", "ns/op", 50, 50, 50, 50, 50),
		},
	} {
		read := written(t, files)
		if table := read(raw.BenchstatFile); !strings.Contains(table, "-50.00%") {
			t.Errorf("%s: benchstat compares nothing:\n%s", name, table)
		}
		if text := read(raw.MarkdownFile); !strings.Contains(text, "**Tip** takes 50.0% less time") || name == "bent" && !strings.Contains(text, "10.0% smaller") {
			t.Errorf("%s:\n%s", name, text)
		}
	}
}

const hostileName = "X</script><img/src=x/onerror=document.title='ran'>|*a*[b](c)`d`@e&lt;"

func TestNamesStayTextInMarkdown(t *testing.T) {
	text := lines(hostileName, "ns/op", 1)
	var out bytes.Buffer
	if err := analyzed(t, map[string]string{"baseline.txt": text, "_mode_.txt": text}).writeMarkdown(&out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"| X&lt;/script&gt;&lt;img/src=x/onerror=document.title='ran'&gt;\\|\\*a\\*\\[b\\](c)\\`d\\`@&#8288;e&amp;lt; |", `**\_mode\_**`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("want %s in:\n%s", want, &out)
		}
	}
}

// largeRun has 5,000 benchmarks under seven modes.
func largeRun(samples int) map[string]string {
	rng := rand.New(rand.NewPCG(5, 6))
	files := map[string]string{}
	for i, mode := range []string{"baseline", "baseline-again", "a", "b", "c", "d", "e", "f"} {
		factors := slices.Repeat([]float64{1}, 5000)
		for j := range factors {
			if i > 1 && j%3 == 0 {
				factors[j] = 0.5 + rng.Float64()
			}
		}
		files[mode+".txt"] = noisyRun(rng, samples, 0.05, factors)
	}
	return files
}

func TestLargeMarkdownFitsAnIssue(t *testing.T) {
	const githubLimit = 65536
	var out bytes.Buffer
	if err := analyzed(t, largeRun(1)).writeMarkdown(&out); err != nil || out.Len() > githubLimit {
		t.Errorf("%d bytes, %v", out.Len(), err)
	}
}

// The goal is under five seconds on two cores.
func BenchmarkLargeReport(b *testing.B) {
	dir := folder(b, largeRun(10))
	for b.Loop() {
		if _, err := Write(b.Context(), dir, "", goexp.Files); err != nil {
			b.Fatal(err)
		}
	}
}

func TestPublishedReportsAreCurrent(t *testing.T) {
	runs, _ := filepath.Glob("../../results/*/" + raw.Baseline + ".txt")
	if runs == nil {
		t.Fatal("results/ has no run")
	}
	for _, run := range runs {
		published := readFiles(t, filepath.Dir(run))
		read := written(t, published)
		for name, text := range published {
			if read(name) != text {
				t.Errorf("%s is stale; run goexp report on %s", name, filepath.Dir(run))
			}
		}
	}
}
