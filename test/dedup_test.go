package test

import (
	"bytes"
	"debug/dwarf"
	"debug/elf"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"goexp/scripts/mode"
	"goexp/scripts/proc"
)

func TestImportedInstantiationsAreNotCompiledAgain(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		mode      mode.Mode
		coreFlags string
		want      bool
	}{
		{mode.Baseline, "", true},
		{dedup, "", false},
		{fullStencil, "", true},
		{stencilDedup, "", false},
		{stencilDedup, "-N", true}, // core's copy would slow main down
	} {
		listing := run(t, goIn(t, test.mode).Arg("build", "-o", os.DevNull, "-gcflags=-S", "-gcflags=programs/folding/core="+test.coreFlags, "./folding"))
		compiles := func(pattern string) bool {
			return regexp.MustCompile(`(?m)^programs/folding/lib\.` + pattern + ` STEXT`).MatchString(listing)
		}
		held, own := compiles(`Odd\[(programs/folding/core\.A|go\.shape\..*)\]`), compiles(`Keep\[.*\]`)
		if held != test.want || !own {
			t.Errorf("%+v: main compiles core's instantiation: %v; its own: %v", test, held, own)
		}
	}
}

func TestOnlyEquivalentInstantiationsAreFolded(t *testing.T) {
	t.Parallel()
	path := build(t, goIn(t, stencilDedup), "./folding")
	var inSymbols, inDWARF []string
	add := func(names *[]string, name string) {
		if name, ok := strings.CutPrefix(name, "programs/folding/lib."); ok && strings.Contains(name, "[") {
			*names = append(*names, name)
		}
	}
	for _, symbol := range symbols(path) {
		if elf.ST_TYPE(symbol.Info) == elf.STT_FUNC {
			add(&inSymbols, symbol.Name)
		}
	}
	binary := must(elf.Open(path))
	defer binary.Close()
	entries := must(binary.DWARF()).Reader()
	for entry := must(entries.Next()); entry != nil; entry = must(entries.Next()) {
		if name, ok := entry.Val(dwarf.AttrName).(string); ok && entry.Tag == dwarf.TagSubprogram {
			add(&inDWARF, name)
		}
	}
	for _, want := range []string{
		"Even[go.folded.2]", "Odd[go.folded.2]", "Lines[go.folded.2]", "Pick[go.folded.2]",
		"Keep[*int]", "Keep[uintptr]", "Pong[*main.B]", "Pong[*programs/folding/core.A]",
	} {
		if !slices.Contains(inSymbols, want) || !slices.Contains(inDWARF, want) {
			t.Errorf("want %s in both %q and %q", want, inSymbols, inDWARF)
		}
	}
	if data := must(os.ReadFile(path)); !bytes.Contains(data, []byte("lib.inlined[go.folded]\x00")) {
		t.Error("a call inlined in a folded body is named after one instantiation")
	}

	// The runtime's packages ignore -N, so they may still be folded.
	for _, symbol := range symbols(build(t, goIn(t, stencilDedup), "-gcflags=all=-N -l", "./folding")) {
		if strings.HasPrefix(symbol.Name, "programs/") && strings.Contains(symbol.Name, "go.folded") {
			t.Errorf("a build for debugging has %s", symbol.Name)
		}
	}
}

func TestFoldedBuildsAreReproducible(t *testing.T) {
	under(t, []mode.Mode{dedup, stencilDedup}, func(t *testing.T, goCmd proc.Cmd) {
		// A flag that changes nothing but the cache key has the packages compiled again.
		// The binary records it, among its build settings.
		link := func(flag string) []byte {
			binary := must(os.ReadFile(build(t, goCmd, "-gcflags=programs/...="+flag, "-ldflags=-buildid= -B=none", "./folding")))
			return bytes.ReplaceAll(binary, []byte("programs/...="+flag), nil)
		}
		if !bytes.Equal(link("-c=1"), link("-c=2")) {
			t.Error("two builds differ")
		}
	})
}

func TestProfileOfFoldedBodyGuidesEachInstantiation(t *testing.T) {
	t.Parallel()
	source := string(must(os.ReadFile(filepath.Join(programsDir, "probes", "hot", "hot.go"))))
	files := fstest.MapFS{
		"go.mod": {Data: []byte("module m\ngo 1.27\n")},
		"hot.go": {Data: []byte(strings.Replace(source, "package hot", "package main", 1))},
		"main.go": {Data: []byte(`package main
			import ("os"; "runtime/pprof")
			type A uint64
			type B uint64
			//go:noinline
			func loop[T ~uint64](x T) T {
				for range 20_000_000 { x = Mix(x) }
				return x
			}
			func main() {
				pprof.StartCPUProfile(os.Stdout)
				loop[A](1)
				loop[B](1)
				pprof.StopCPUProfile()
			}`)},
	}
	goCmd := goIn(t, stencilDedup).In(writeFiles(t, files))
	profile := filepath.Join(t.TempDir(), "cpu.pprof")
	if err := os.WriteFile(profile, []byte(must(goCmd.Program(build(t, goCmd, ".")).Output(t.Context()))), 0o666); err != nil {
		t.Fatal(err)
	}
	// The flag for one package spares building the standard library with the profile.
	out := run(t, goCmd.Arg("build", "-o", os.DevNull, "-gcflags=-m -pgoprofile="+profile, "."))
	wantText(t, out, "inlining call to Mix[main.A]")
	wantText(t, out, "inlining call to Mix[main.B]")
}
