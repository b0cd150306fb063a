package test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"goexp/scripts/mode"
	"goexp/scripts/proc"
)

// disassemble returns each function's instructions, one to a line.
func disassemble(t *testing.T, binary string) map[string]string {
	code := map[string]string{}
	var name string
	for _, line := range instructions(t, binary) {
		if next, ok := strings.CutPrefix(line, "TEXT "); ok {
			name = next
		} else {
			code[name] += line + "\n"
		}
	}
	return code
}

func TestConventionShowsInMachineCode(t *testing.T) {
	t.Parallel()
	// Each convention gives up one more part of the register ABI.
	conventions := []mode.Mode{mode.Baseline, noRegabiArgs, noRegabi}
	traits := []struct {
		name, function, pattern string
		want                    [3]bool
	}{
		{"loads an argument", "main.subtract", `MOVQ 0x8\(SP\), `, [3]bool{false, true, true}},
		{"stores its result", "main.subtract", `MOVQ \w+, 0x18\(SP\)`, [3]bool{false, true, true}},
		{"loads an argument in assembly", "runtime.memmove", `^MOVQ 0x8\(SP\), DI`, [3]bool{false, true, true}},
		{"loads g from TLS", "main.caller", `^MOVQ FS:`, [3]bool{false, false, true}},
		{"is a wrapper", "runtime.newproc.abi0", `CALL runtime.newproc\(SB\)`, [3]bool{true, true, false}},
		{"computes in R14", "main.manyInts", `(ADDQ|XORQ|LEAQ) .*R14`, [3]bool{false, false, true}},
		{"computes in X15", "main.manyFloats", `ADDSD .*X15`, [3]bool{false, false, true}},
		{"makes its own zero", "main.clearApart", `XORPS X15, X15`, [3]bool{false, false, true}},

		// Needless work, which would make the comparison unfair.
		{"makes a zero twice", "main.clearApart", `(?s)XORPS.*XORPS`, [3]bool{}},
		{"calls memclr for a constant size", "main.clearFour", `CALL runtime.memclr`, [3]bool{}},
		{"copies its arguments twice", "main.passRecord", `(?s)(MOVUPS.*){13}`, [3]bool{}},
	}
	for i, m := range conventions {
		binary := build(t, goIn(t, m), "./probes/convention")
		run(t, proc.Cmd{Path: binary})
		code := disassemble(t, binary)
		for _, trait := range traits {
			if code[trait.function] == "" && (m != noRegabi || !strings.HasSuffix(trait.function, ".abi0")) {
				t.Errorf("%s has no %s", m, trait.function)
			}
			if got := regexp.MustCompile(trait.pattern).MatchString(code[trait.function]); got != trait.want[i] {
				t.Errorf("%s: %s %s is %v:\n%s", m, trait.function, trait.name, got, code[trait.function])
			}
		}
		for name := range code {
			if m == noRegabi && strings.HasSuffix(name, ".abi0") {
				t.Errorf("%s has the ABI0 symbol %s", m, name)
			}
		}
	}
}

func TestModesThatCannotWorkAreRefused(t *testing.T) {
	t.Parallel()
	for env, want := range map[string]string{
		"GOEXPERIMENT=noregabi GOARCH=arm64":     "noregabi is not supported on linux/arm64",
		"GOEXPERIMENT=noregabiargs GOOS=windows": "noregabiargs is not supported on windows/amd64",
		"GOEXPERIMENT=puredict,fullstencil":      "cannot be combined with fullstencil",
		"GOEXPERIMENT=puredict,dedupgenerics":    "cannot be combined with dedupgenerics",
		"GOEXPERIMENT=puredict GOARCH=386":       "puredict is not supported on 386",
		"GOEXPERIMENT=noregabiwrappers":          "regabiargs requires regabiwrappers",
		"GOEXPERIMENT=noregabi,simd":             "cannot be combined with simd",
		"GOEXPERIMENT=noregabi,runtimesecret":    "cannot be combined with runtimesecret",
	} {
		out, err := goIn(t, mode.Baseline).With(strings.Fields(env)...).Arg("list", "errors").CombinedOutput(t.Context())
		if err == nil || !strings.Contains(out, want) {
			t.Errorf("%s: want the error %q, got:\n%s", env, want, out)
		}
	}
}

// make.bash bootstraps under none, with an internal/abi that has registers.
func TestNoneKeepsTheRegisterABI(t *testing.T) {
	t.Parallel()
	wantText(t, run(t, goIn(t, noRegabi).With("GOEXPERIMENT=none").Arg("list", "-f={{.GoFiles}}", "internal/abi")), "abi_amd64.go")
}

// Position-independent code reaches g through a different sequence.
func TestConventionsWithGenericsModesAndPIE(t *testing.T) {
	under(t, []mode.Mode{noRegabiArgs + "," + fullStencil, noRegabi + "," + fullStencil, noRegabi + "," + pureDict}, func(t *testing.T, goCmd proc.Cmd) {
		for _, name := range []string{"generic_methods", "reflect_calls", "stack_growth", "user_assembly"} {
			checkOutput(t, goCmd.Program(build(t, goCmd, "-buildmode=pie", "./"+name)), filepath.Join(programsDir, name))
		}
	})
}

func TestRandomSignaturesMatchBaseline(t *testing.T) {
	t.Parallel()
	source := filepath.Join(t.TempDir(), "main.go")
	program := run(t, goIn(t, mode.Baseline).Arg("run", "./probes/signatures", "-seed=1", "-n=12"))
	if err := os.WriteFile(source, []byte(program), 0o666); err != nil {
		t.Fatal(err)
	}
	outputUnder := func(m mode.Mode) string {
		return run(t, proc.Cmd{Path: build(t, goIn(t, m), source), Env: []string{"GOGC=1", "GODEBUG=clobberfree=1"}})
	}
	want := outputUnder(mode.Baseline)
	if strings.Count(want, "\n") != 24 {
		t.Fatalf("baseline printed:\n%s", want)
	}
	for _, m := range []mode.Mode{noRegabiArgs, noRegabi} {
		if got := outputUnder(m); got != want {
			t.Errorf("%s printed:\n%s\nbaseline:\n%s", m, got, want)
		}
	}
}
