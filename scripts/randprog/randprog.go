// Package randprog writes random generic programs, whose output every mode must
// reproduce. A seed is a few generic functions in two packages, which call each
// other and are called from main, at random type arguments.
package randprog

import (
	"context"
	_ "embed"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"goexp/scripts/proc"
)

//go:embed prelude.go.txt
var prelude []byte

const funcsPerPackage = 2

type function struct {
	name            string
	typeParams      []*typ
	params, results []*typ
}

type generator struct {
	*rand.Rand
	out        *strings.Builder
	funcs      []function
	typeParams []*typ
	scope      []variable
	names      int
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(g.out, format+"\n", args...) }

func (g *generator) function(name string) {
	f := function{name: name}
	var constraints, params, results []string
	for i := range 1 + g.IntN(3) {
		param := &typ{name: fmt.Sprint("T", i), class: pick(g, classes)}
		constraint := string(param.class)
		if param.class == stepperClass {
			constraint += "[" + param.name + "]"
		}
		f.typeParams, constraints = append(f.typeParams, param), append(constraints, param.name+" "+constraint)
	}
	g.typeParams, g.scope = f.typeParams, nil
	for range 1 + g.IntN(3) {
		t := g.typeOf(anyClass, 1)
		f.params, params = append(f.params, t), append(params, g.declare(t)+" "+t.String())
	}
	named := g.IntN(2) == 0
	for i := range 1 + g.IntN(2) {
		f.results = append(f.results, g.typeOf(anyClass, 1))
		if results = append(results, f.results[i].String()); named {
			results[i] = fmt.Sprint("r", i, " ", results[i])
		}
	}

	g.line("func %s[%s](%s) (%s) {", name, strings.Join(constraints, ", "), strings.Join(params, ", "), strings.Join(results, ", "))
	for i, t := range f.results {
		if named {
			g.line("r%d = %s", i, g.value(t, 1))
			g.scope = append(g.scope, variable{fmt.Sprint("r", i), t})
		}
	}
	g.block(6, 2)
	for i, t := range f.results {
		results[i] = g.value(t, 1)
	}
	g.line("return %s\n}", strings.Join(results, ", "))
	g.funcs = append(g.funcs, f)
}

// module returns a program with the seeds from first up to, but without, end.
func module(first, end int) fstest.MapFS {
	const header = "package %s\nimport (\"unsafe\"; . \"random/base\"; %s)\nvar _ unsafe.Pointer\nvar _ = Next\n"
	var inner, outer, main strings.Builder
	fmt.Fprintf(&inner, header, "inner", "")
	fmt.Fprintf(&outer, header, "outer", `. "random/inner"`)
	fmt.Fprintf(&main, header, "main", `. "random/inner"; . "random/outer"`)
	// Imports count as used even if no seed happens to cross packages.
	inner.WriteString("const Inner = 0\n")
	outer.WriteString("const Outer = Inner\n")
	main.WriteString("const _ = Inner + Outer\nfunc main() {\n")
	for seed := first; seed < end; seed++ {
		g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
		for _, g.out = range []*strings.Builder{&inner, &outer} {
			for range funcsPerPackage {
				g.function(fmt.Sprintf("Seed%dFunc%d", seed, len(g.funcs)))
			}
		}
		g.out, g.typeParams = &main, nil
		for i := range 2 * len(g.funcs) {
			g.scope = nil
			g.line(`Run("seed %d, call %d:", func() {`, seed, i)
			g.call()
			for _, v := range g.scope {
				g.line("See(%s)", v.name)
			}
			g.line("})")
		}
	}
	main.WriteString("}\n")
	return fstest.MapFS{
		"go.mod":         {Data: []byte("module random\ngo 1.27\n")},
		"base/base.go":   {Data: prelude},
		"inner/inner.go": {Data: []byte(inner.String())},
		"outer/outer.go": {Data: []byte(outer.String())},
		"main.go":        {Data: []byte(main.String())},
	}
}

// Write makes the new folder dir a program with the seeds from first up to end.
func Write(dir string, first, end int) error { return os.CopyFS(dir, module(first, end)) }

// Output builds the program in dir, and runs it with the collector at its busiest.
func Output(ctx context.Context, goCmd proc.Cmd, dir string) (string, error) {
	scratch, err := os.MkdirTemp("", "goexp-random")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	binary := filepath.Join(scratch, "random")
	if err := goCmd.In(dir).Arg("build", "-trimpath", "-buildvcs=false", "-o", binary).Run(ctx); err != nil {
		return "", err
	}
	return goCmd.Program(binary).With("GOGC=1", "GODEBUG=clobberfree=1,invalidptr=1").Output(ctx)
}

// Compare names the first call whose output is not what stock printed.
func Compare(got, want string) error {
	wanted := strings.Split(want, "\n")
	for i, line := range strings.Split(got, "\n") {
		if line != wanted[min(i, len(wanted)-1)] {
			return fmt.Errorf("got %q, where stock printed %q", line, wanted[min(i, len(wanted)-1)])
		}
	}
	return nil
}
