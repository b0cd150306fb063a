package test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"goexp/scripts/mode"
)

// A largeInput is a kind of generic program that can be generated at any size.
type largeInput struct {
	name  string
	sizes [2]int // the second has twice the source, or twice the type structure, of the first
	// template is a Go file without imports. Text between « and » is repeated for each
	// index below the size, with # replaced by the index and @ by the next one. § is the size.
	template string
}

var largeInputs = []largeInput{
	{"statements", [2]int{1000, 2000}, `func F[T number](x, y T) T { «x = x*y + #; » return x }; var _ = F[int](1, 2)`},
	{"loop", [2]int{1000, 2000}, `func F[T number](s []T) { for range s { «s[#] += s[@]; » } }; func init() { F[int](nil) }`},
	{"cases", [2]int{1000, 2000}, `func F[T number](x T) int { switch x { «case #: return @; » }; return 0 }; var _ = F[int](1)`},
	{"case_results", [2]int{1000, 2000}, `func F[T number](x T) T { switch x { «case #: return @; » }; return 0 }; var _ = F[int](1)`},
	{"case_bodies", [2]int{1000, 2000}, `func F[T number](i int, x T) T { switch i { «case #: x = x*3 + #; » }; return x }; var _ = F[int](1, 2)`},
	{"conditions", [2]int{1000, 2000}, `func F[T number](x, y T) T { «if x < # { x += y }; » return x }; var _ = F[int](1, 2)`},
	{"conversions", [2]int{1000, 2000}, `func F[T number](x T, i int) T { «x = x*T(i+#) - x; » return x }; var _ = F[int](1, 2)`},
	{"definitions", [2]int{1000, 2000}, `func F[T number](x0, y T) T { «x@ := x#*y + #; » return x§ }; var _ = F[int](1, 2)`},
	{"type_cases", [2]int{500, 1000}, `func F[T any](x any) int { switch x.(type) { «case [#]T: return @; » }; return 0 }; var _ = F[int](1)`},
	{"terms", [2]int{500, 1000}, `func F[T number](x, y T) T { return x« + y*#» }; var _ = F[int](1, 2)`},
	{"fields", [2]int{500, 1000}, `type S[T any] struct { «F# T; » }
		func F[T any](s *S[T], x T) { «s.F# = x; » }; func init() { F(new(S[int]), 1) }`},
	{"literal", [2]int{500, 1000}, `type S[T any] struct { «F# T; » }
		func F[T any](x T) *S[T] { return &S[T]{«F#: x, »} }; var _ = F(1)`},
	{"nested_argument", [2]int{14, 15}, `type Pair[A, B any] struct { A A; B B }; type P0 = int
		«type P@ = Pair[P#, P#]; »
		func F[T comparable](x, y *T) bool { z := *x; *x = *y; return z == *x }; var _ = F[P§](nil, nil)`},
	{"nested_values", [2]int{14, 15}, `type Pair[A, B any] struct { A A; B B }
		«func F#[T any](x T) any { return F@(Pair[T, T]{x, x}) }; »
		func F§[T any](x T) any { return x }; var _ = F0(1)`},
	{"doubling", [2]int{14, 15}, `type Pair[A, B any] struct { A A; B B }
		«func F#[T any](x *T) { F@(new(Pair[T, T])) }; »
		func F§[T any](x *T) { var zero T; *x = zero }; func init() { F0(new(int)) }`},
	{"locals", [2]int{500, 1000}, `func F[T any](s []T, use func(T)) { «x# := s[#]; » «use(x#); » }; func init() { F[int](nil, nil) }`},
	{"calls", [2]int{1000, 2000}, "//go:noinline\n" + `func G[T any](x T) T { return x }
		func F[T any](x T) T { «x = G(x); » return x }; var _ = F(1)`},
	{"inlined_calls", [2]int{500, 1000}, `func G[T number](x, y T) T { return x*y + x }
		func F[T number](x, y T) T { «x = G(x, y); » return x }; var _ = F(1, 2)`},
	{"indirect_calls", [2]int{1000, 2000}, `func F[T any](x T, f func(T, int) T) T { «x = f(x, #); » return x }; var _ = F(1, nil)`},
	{"elements", [2]int{1000, 2000}, `func F[T any](x T) []T { return []T{«x, »} }; var _ = F(1)`},
	{"closures", [2]int{250, 500}, `func F[T any](s []T, keep func(func(T))) { «keep(func(x T) { s[#] = x }); » }; func init() { F[int](nil, nil) }`},
	{"functions", [2]int{250, 500}, `«func F#[T number](x, y T) T { return x*y + # }; var _ = F#[int](1, 2); »`},
	{"type_parameters", [2]int{100, 200}, `func F[«T# any, »](«p#, q# *T#, ») { «*p# = *q#; » }; func init() { F[«int, »](«nil, nil, ») }`},
	{"instantiations", [2]int{250, 500}, `func F[T comparable](s []T, x T) { for i := range s { if s[i] == x { s[i], s[0] = s[0], s[i] } } }
		func init() { «F(nil, [@]int{}); » }`},
}

func (input largeInput) generateSource(size int) string {
	var source strings.Builder
	source.WriteString("package p\ntype number interface{ ~int | ~int32 | ~float64 }\n")
	for part := range strings.SplitSeq(strings.ReplaceAll(input.template, "§", fmt.Sprint(size)), "»") {
		once, repeated, _ := strings.Cut(part, "«")
		source.WriteString(once)
		for i := range size {
			strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).WriteString(&source, repeated)
		}
	}
	return source.String()
}

// measureCompile returns the user and system CPU time that m's compiler takes for the file at path.
func measureCompile(b *testing.B, m mode.Mode, path string) time.Duration {
	goroot := must(builder().Build(b.Context(), m)).GOROOT
	compiler := must(filepath.Glob(filepath.Join(goroot, "pkg", "tool", "*", "compile")))[0]
	cmd := exec.CommandContext(b.Context(), compiler, "-p=p", "-o", path+".a", path)
	if m != mode.Baseline {
		cmd.Env = []string{"GOEXPERIMENT=" + string(m)}
	} else {
		cmd.Env = []string{}
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("compiling under %s: %v\n%s", m, err, out)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

// BenchmarkCompileTime reports the compiler's CPU time for large inputs, and its ratio to
// baseline's. The goal is a ratio of at most 5 that does not grow with the size.
func BenchmarkCompileTime(b *testing.B) {
	for _, input := range largeInputs {
		for _, size := range input.sizes {
			path := filepath.Join(b.TempDir(), "input.go")
			if err := os.WriteFile(path, []byte(input.generateSource(size)), 0o666); err != nil {
				b.Fatal(err)
			}
			for _, m := range []mode.Mode{fullStencil, dedup, stencilDedup, pureDict} {
				b.Run(fmt.Sprintf("input=%s/size=%d/mode=%s", input.name, size, m), func(b *testing.B) {
					var baselineTime, modeTime time.Duration
					for b.Loop() {
						baselineTime += measureCompile(b, mode.Baseline, path)
						modeTime += measureCompile(b, m, path)
					}
					b.ReportMetric(0, "ns/op") // wall time, of both compilers
					b.ReportMetric(modeTime.Seconds()/float64(b.N), "cpu-sec/op")
					b.ReportMetric(float64(modeTime)/float64(baselineTime), "x-baseline")
				})
			}
		}
	}
}
