package test

import (
	"debug/elf"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"goexp/scripts/mode"
)

// A construct is a generic with a body of any length, and a call of it.
type construct struct {
	declaration, block, call string
	typeArg                  func(i int) string
}

// twin returns c written by hand for one type argument, which among layouts has a pointer and numbers.
func (c construct) twin() construct {
	typeParams, typeArgs := regexp.MustCompile(`\[T( [^\]]*)?\]`), regexp.MustCompile(`\[%s\]`)
	c.declaration = typeParams.ReplaceAllString(c.declaration, "") + "\ntype T = " + c.typeArg(5)
	c.declaration = strings.Replace(c.declaration, "(b *Box) M", "(b *Plain) M", 1) + "\ntype Plain struct{ V T }"
	c.call = strings.Replace(c.call, "lib.Box[%s]", "lib.Plain", 1)
	c.call = typeArgs.ReplaceAllString(c.call, "") + " /* %s */"
	return c
}

func layout(i int) string {
	return fmt.Sprintf("struct{ P [%d]*int; N [%d]int32 }", i%4, 1+i/4)
}

func number(i int) string {
	return strings.Fields("int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64 complex64 complex128 rune")[i]
}

var constructs = map[string]construct{
	"values":  {"func F[T any](s []T) { %s }", "s[#], s[#+1] = s[#+2], s[#]", "lib.F[%s](nil)", layout},
	"methods": {"func (b *Box[T]) M(s []T) { %s }", "b.V, s[#] = s[#+1], b.V", "new(lib.Box[%s]).M(nil)", layout},
	"operators": {"func F[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr | " +
		"~float32 | ~float64 | ~complex64 | ~complex128](s []T) { %s }", "s[#] = s[#+1]*s[#+2] + s[#]", "lib.F[%s](nil)", number},
	"closures":        {"func F[T any](s []T) func(T) { return func(x T) { %s } }", "s[#], x = x, s[#+1]", "lib.Keep = lib.F[%s](nil)", layout},
	"generic methods": {"func (b *Box[B]) M[T any](s []T) { %s }", "s[#], s[#+1] = s[#+2], s[#]", "new(lib.Box[int]).M[%s](nil)", layout},
}

// textSize returns the size of the code of a program that uses c, with that many
// blocks, at that many type arguments, each from a package of its own.
func (c construct) textSize(t *testing.T, m mode.Mode, blocks, typeArgs int) float64 {
	var body, imports strings.Builder
	for i := range blocks {
		fmt.Fprintln(&body, strings.ReplaceAll(c.block, "#", fmt.Sprint(i)))
	}
	files := fstest.MapFS{}
	add := func(name, format string, args ...any) {
		files[name] = &fstest.MapFile{Data: fmt.Appendf(nil, format, args...)}
	}
	add("go.mod", "module m\ngo 1.27\n")
	add("lib/lib.go", "package lib\nvar Keep any\ntype Box[T any] struct{ V T }\n//go:noinline\n"+c.declaration, &body)
	for i := range typeArgs {
		add(fmt.Sprintf("p%d/p.go", i), "package p\nimport \"m/lib\"\nfunc init() { "+c.call+" }", c.typeArg(i))
		fmt.Fprintf(&imports, "import _ \"m/p%d\"\n", i)
	}
	add("main.go", "package main\n%sfunc main() {}", &imports)

	binary := must(elf.Open(build(t, goIn(t, m).In(writeFiles(t, files)), ".")))
	defer binary.Close()
	return float64(binary.Section(".text").Size)
}

// Names prove nothing, so this measures what 200 more blocks cost. With one body,
// that is the same for 16 type arguments as for one.
func TestEachGenericHasOneBody(t *testing.T) {
	t.Parallel()
	for name, c := range constructs {
		growth := func(m mode.Mode, typeArgs int) float64 {
			return c.textSize(t, m, 220, typeArgs) - c.textSize(t, m, 20, typeArgs)
		}
		shared := growth(pureDict, 16)
		if ratio := shared / growth(pureDict, 1); ratio > 1.1 || ratio < 0.9 {
			t.Errorf("%s: 16 type arguments cost %.2f times what one does", name, ratio)
		}
		// That would pass if there were always many bodies. One is larger than
		// plain code, by its calls of witnesses and its branches around them.
		twin := c.twin()
		if ratio := shared / (twin.textSize(t, pureDict, 220, 1) - twin.textSize(t, pureDict, 20, 1)); ratio > 7 {
			t.Errorf("%s: the body is %.2f times the size of its twin", name, ratio)
		}
		if ratio := growth(mode.Baseline, 3) / growth(mode.Baseline, 1); ratio < 2 {
			t.Errorf("%s: the check does not fail on baseline: %.2f", name, ratio)
		}
	}
}

// sorts builds a program that calls slices.SortFunc on a type for each of words,
// and returns the bytes that it loads and the number of its functions.
func sorts(t *testing.T, m mode.Mode, words ...int) (loaded uint64, functions int) {
	source := "package main\nimport \"slices\"\nfunc main() {}\n"
	for i, n := range words {
		source += fmt.Sprintf("type T%d struct{ key int; p *int; pad [%d]int }\nvar s%[1]d []T%[1]d\n", i, n)
		source += fmt.Sprintf("func init() { slices.SortFunc(s%d, func(a, b T%[1]d) int { return a.key - b.key }) }\n", i)
	}
	dir := writeFiles(t, fstest.MapFS{"go.mod": {Data: []byte("module m\ngo 1.27\n")}, "main.go": {Data: []byte(source)}})
	path := build(t, goIn(t, m).In(dir), ".")
	binary := must(elf.Open(path))
	defer binary.Close()
	for _, section := range binary.Sections {
		if section.Flags&elf.SHF_ALLOC != 0 {
			loaded += section.Size
		}
	}
	for _, symbol := range symbols(path) {
		if elf.ST_TYPE(symbol.Info) == elf.STT_FUNC && !strings.HasPrefix(symbol.Name, "main.") {
			functions++
		}
	}
	return loaded, functions
}

// largeFunctions is a program in which each PADDING stands for enough code to make its function compact.
const largeFunctions = `package main
import "runtime"
var never bool
type integer interface{ ~int | ~int8 | ~uint16 }

//go:noinline
func identity[T any](x T) T { runtime.GC(); return x }

func arithmetic[T integer](x, y T, s []T) (r T) {
	PADDING
	a := x*y + 3
	b := -a ^ x<<3
	c := b
	x += c/3 - a%5
	y = max(x, y) &^ (b >> 1)
	p := &x
	*p = (x + y) * (x - y) * 7
	x = identity(x)
	for i := range s {
		x = x*3 + 1
		r -= x | T(i*200-3)
		s[i] = r / (y | 1)
	}
	for _, v := range []T{1, x, 4: y, 100, c} {
		switch v {
		case 0, 1:
			r++
		default:
			r += v
		case 100:
			r *= 3
		}
	}
	println(x, y, s[0], s[1])
	defer func() { println(recover().(error).Error()) }()
	s[9] = x / (y - y)
	return
}

func concatenate[T ~string | ~float64](x, y T, f func(T) T) T {
	PADDING
	for range 3 {
		a := x + y + x
		y = a + a + y
		x = identity(x)
		y = f(y)
		x = min(x, y, a) + x
	}
	if x += y; x < y {
		return y
	}
	return x
}

func move[T any](p *T, f func(T) T) T {
	x, y := *p, *p
	PADDING
	var zero T
	for range 2 {
		x = identity(x)
		y = x
		x = zero
		x = f(y)
	}
	return [...]T{zero, x, y}[1]
}

func switchOnSlice[T ~[]int | ~map[int]int](x, y T) {
	PADDING
	switch x {
	default:
		println(len(x))
	}
}

func main() {
	switchOnSlice([]int{1}, nil)
	println(arithmetic(5, 7, []int{1, 2}), arithmetic(5, -7, []int8{1, 2}), arithmetic(500, 7, []uint16{1, 2}))
	println(concatenate("a", "b", func(s string) string { runtime.GC(); return s[1:] }), concatenate(1.5, 2, identity))
	println(*move(new(new(4)), identity), move(&[1 << 14]string{5: "large"}, identity)[5])
}`

func TestLargeFunctionsMatchBaseline(t *testing.T) {
	t.Parallel()
	padding := "if never {" + strings.Repeat("x = y; y = x; ", 300) + "}"
	dir := writeFiles(t, fstest.MapFS{"main.go": {Data: []byte(strings.ReplaceAll(largeFunctions, "PADDING", padding))}})
	expected := run(t, goIn(t, mode.Baseline).In(dir).Arg("run", "main.go"))
	goCmd := goIn(t, pureDict).In(dir)
	binary := build(t, goCmd, "main.go")
	if !slices.ContainsFunc(symbols(binary), func(symbol elf.Symbol) bool { return symbol.Name == "runtime.opaqueRunProgram" }) {
		t.Error("no function has compact code")
	}
	for _, binary := range []string{binary, build(t, goCmd, "-gcflags=-N -l", "main.go")} {
		if actual := run(t, goCmd.Program(binary).With("GODEBUG=clobberfree=1")); actual != expected {
			t.Errorf("puredict printed:\n%s\nbaseline printed:\n%s", actual, expected)
		}
	}
}

func TestInstantiationsAreCheap(t *testing.T) {
	t.Parallel()
	const limit = 3000
	for m, wantCheap := range map[mode.Mode]bool{pureDict: true, mode.Baseline: false} {
		one, functions := sorts(t, m, 2)
		nine, _ := sorts(t, m, 2, 3, 4, 5, 6, 7, 8, 9, 10)
		if each := (nine - one) / 8; each <= limit != wantCheap {
			t.Errorf("%s: a sort at a new layout adds %d bytes", m, each)
		}
		if _, again := sorts(t, m, 2, 2, 2); again != functions {
			t.Errorf("%s: sorts at a layout already seen add %d functions", m, again-functions)
		}
	}
}
