package escape

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"goexp/scripts/proc"
)

func TestGenerationIsDeterministic(t *testing.T) {
	var config Config
	if !reflect.DeepEqual(config.generateModule(Seeds{0, 5}), config.generateModule(Seeds{0, 5})) {
		t.Error("two modules with the same seeds differ")
	}
	// Bisection requires a seed's source to be independent of the other seeds.
	readDeclarations := func(seeds Seeds) string {
		source, err := fs.ReadFile(config.generateModule(seeds), "left/left.go")
		if err != nil {
			t.Fatal(err)
		}
		return strings.SplitN(string(source), "\n\n", 4)[3] // after package, import and const
	}
	if readDeclarations(Seeds{0, 2}) != readDeclarations(Seeds{0, 1})+readDeclarations(Seeds{1, 2}) {
		t.Error("seeds 0 and 1 differ when generated separately")
	}
}

// plantedMain is a main package with a format verb for its entries.
const plantedMain = `package main

import (
	. "escape/check"
	"unsafe"
)

// hide returns p, without escape analysis seeing the flow.
//
//go:noinline
func hide(p *int) *int {
	address := uintptr(unsafe.Pointer(p))
	return *(**int)(unsafe.Pointer(&address))
}

//go:noinline
func allocate(p *int) *Cell { return &Cell{P: p} }

//go:noinline
func returnLocal() *int {
	var frame [256]int
	frame[0] = Sentinel
	return hide(&frame[0])
}

//go:linkname undefined
func undefined()

func main() { Run([]Entry{%s}) }
`

func TestPlantedFailureIsAttributedToItsSeed(t *testing.T) {
	goCmd, err := proc.HostGo("local")
	if err != nil {
		t.Fatal(err)
	}
	// The other seeds have each legal kind of pointer.
	const validBody = "y, z := Sentinel, Sentinel; Verify(&Cell{P: &y, Next: allocate(&z)})"
	const plantedSeed = 1
	for _, test := range []struct {
		name, body string
		kind       Kind
		message    string
	}{
		{"heap to stack", "x := Sentinel; Verify(allocate(hide(&x)))", WrongResult, "a heap object points into the stack"},
		{"dangling", "Verify(&Cell{P: returnLocal()})", WrongResult, "a function that has returned"},
		{"overwritten", "x := 0; Verify(&Cell{P: &x})", WrongResult, "overwritten"},
		{"panic", `panic("planted")`, RuntimeError, "panic: planted"},
		{"type error", "var _ int = nil", CompileError, "cannot use nil"},
		{"undefined symbol", "undefined()", LinkError, "not defined"},
		{"infinite loop", "for {}", LimitError, "killed"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			generate := func(seeds Seeds) fs.FS {
				var entries string
				for seed := seeds.First; seed < seeds.End; seed++ {
					entries += fmt.Sprintf("{Seed: %d, Func: func() { %s; %s }},", seed, validBody, when(seed == plantedSeed, test.body))
				}
				module := Config{}.generateModule(Seeds{}).(fstest.MapFS)
				module["main/main.go"].Data = fmt.Appendf(nil, plantedMain, entries)
				return module
			}
			failureCount := 0
			for err := range (Config{Go: goCmd}).checkModules(t.Context(), Seeds{0, 2}, generate) {
				failureCount++
				failure, ok := errors.AsType[*Failure](err)
				if !ok || failure.Seeds != (Seeds{plantedSeed, plantedSeed + 1}) || failure.Kind != test.kind || !strings.Contains(failure.Output, test.message) {
					t.Errorf("expected seed %d, kind %q and message %q, got:\n%v", plantedSeed, test.kind, test.message, err)
				}
			}
			if failureCount != 1 {
				t.Errorf("expected 1 failure, got %d", failureCount)
			}
		})
	}
}
