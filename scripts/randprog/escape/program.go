// Package escape generates and runs random programs that test escape analysis
// across packages.
//
// Each package that uses an instantiation compiles its own definition of it.
// What escapes from a definition depends on what was inlined into it, which
// depends on the package's flags and on where its inliner entered a call cycle.
// A caller that is linked to another package's definition can therefore pass a
// stack address to code that stores it on the heap.
//
// A seed is a set of functions in every package of the table packages. They call
// each other, in cycles too, have inlining costs near the budget, and store
// their pointer parameters in objects that they return. Stock Go miscompiles
// some such programs, so the oracle is not its output but the program's own
// package check (check.go.txt).
package escape

import (
	_ "embed"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing/fstest"
)

//go:embed check.go.txt
var checkSource []byte

const modulePath = "escape"

// A packageSpec describes a generated package.
type packageSpec struct {
	name          string
	imports       []string
	functionCount int // for each seed, without entry points and helpers
}

// packages is in dependency order. Left and right are siblings, and outer sees
// lib only through the bodies that it inlines from left.
var packages = []packageSpec{
	{"lib", nil, 9},
	{"left", []string{"lib"}, 4},
	{"right", []string{"lib"}, 2},
	{"outer", []string{"left"}, 1},
	{"main", []string{"lib", "left", "right", "outer"}, 0},
}

// A generator holds the state of one seed.
type generator struct {
	*rand.Rand
	seed               int
	genericValueCycles bool // see Config
	nameCount          int
	functions          []*function
	declarations       map[string][]string // by package name
	helpers            map[helperKey]string
	entries            []string // the elements of main's []check.Entry
}

func pick[T any](g *generator, list ...T) T { return list[g.IntN(len(list))] }

// chance returns true with a probability of percent/100.
func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

// newName returns an exported identifier that is unique in the program.
func (g *generator) newName(kind string) string {
	g.nameCount++
	return fmt.Sprintf("Seed%d%s%d", g.seed, kind, g.nameCount)
}

// declare inserts a declaration at a random index in package pkg, since the
// order of declarations decides where the compiler enters a call cycle.
func (g *generator) declare(pkg, format string, args ...any) {
	list := g.declarations[pkg]
	g.declarations[pkg] = slices.Insert(list, g.IntN(len(list)+1), fmt.Sprintf(format+"\n\n", args...))
}

// generatePackage declares the functions and entry points of spec.
func (g *generator) generatePackage(spec packageSpec) {
	var imported, local []*function
	for _, f := range g.functions {
		if slices.Contains(spec.imports, f.pkg) {
			imported = append(imported, f)
		}
	}
	// The first functions form a cycle, in which each calls its predecessor.
	cycleLength := min(pick(g, 1, 2, 2, 2, 2, 2, 3), spec.functionCount-1)
	nonGenericIndex := g.IntN(2)
	for i := range spec.functionCount {
		role, isGeneric := largeRole, g.chance(90)
		if i < cycleLength {
			role = cycleRole
			// A non-generic member makes the cycle invisible to importers.
			isGeneric = isGeneric != (i == nonGenericIndex)
		} else if i < spec.functionCount/2 {
			role = smallRole
		}
		local = append(local, g.newFunction(spec.name, role, isGeneric))
	}
	g.functions = append(g.functions, local...)
	visible := slices.Concat(imported, local)
	for i, f := range local {
		next := local[max(cycleLength-1, 0)]
		if i > 0 {
			next = local[i-1]
		}
		g.declareFunction(f, scope{callees: visible, acyclicCount: len(imported) + i}, next)
	}

	// Every package calls most large functions that it can, so that their definitions conflict.
	for _, callee := range visible {
		if callee.role == largeRole && g.chance(90) || g.chance(20) {
			name := g.newName("Entry")
			g.declare(spec.name, "func %s() {\n%s}", name, g.generateEntryBody(callee))
			g.entries = append(g.entries, fmt.Sprintf("{Seed: %d, Name: %q, Func: %s},\n", g.seed, spec.name+"."+name, name))
		}
	}
}

// generateModule returns the source of one program with all of seeds.
func (c Config) generateModule(seeds Seeds) fs.FS {
	declarations := map[string][]string{}
	var entries []string
	for seed := seeds.First; seed < seeds.End; seed++ {
		g := &generator{
			Rand:               rand.New(rand.NewPCG(uint64(seed), 0)),
			seed:               seed,
			genericValueCycles: c.GenericValueCycles,
			declarations:       map[string][]string{},
			helpers:            map[helperKey]string{},
		}
		for _, spec := range packages {
			g.generatePackage(spec)
		}
		for pkg, list := range g.declarations {
			declarations[pkg] = append(declarations[pkg], list...)
		}
		entries = append(entries, g.entries...)
	}
	declarations["main"] = append(declarations["main"],
		"var entries = []Entry{\n"+strings.Join(entries, "")+"}\n\nfunc main() { Run(entries) }\n")

	files := fstest.MapFS{
		"go.mod":         {Data: []byte("module " + modulePath + "\n\ngo 1.27\n")},
		"check/check.go": {Data: checkSource},
	}
	for _, spec := range packages {
		source := fmt.Sprintf("package %s\n\nimport . \"%s/check\"\n", spec.name, modulePath)
		uses := "Sentinel" // an import must be used, even if no seed calls into it
		for _, name := range spec.imports {
			source += fmt.Sprintf("import . \"%s/%s\"\n", modulePath, name)
			uses += " + Uses_" + name
		}
		source += fmt.Sprintf("\nconst Uses_%s = %s\n\n%s", spec.name, uses, strings.Join(declarations[spec.name], ""))
		files[path.Join(spec.name, spec.name+".go")] = &fstest.MapFile{Data: []byte(source)}
	}
	return files
}
