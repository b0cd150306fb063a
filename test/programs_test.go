package test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// dirsWith returns the folders that hold a match for pattern, as package patterns.
func dirsWith(t *testing.T, pattern string) (dirs []string) {
	for _, file := range must(filepath.Glob(filepath.Join(programsDir, pattern))) {
		dirs = append(dirs, "./"+must(filepath.Rel(programsDir, filepath.Dir(file))))
	}
	if dirs == nil {
		t.Fatalf("nothing matches %s", pattern)
	}
	return dirs
}

// TestPrograms runs each program that has a want.txt. Stock Go miscompiles those
// in stock_bugs, so their output comes from the language specification.
func TestPrograms(t *testing.T) {
	for _, m := range allModes {
		dirs := dirsWith(t, "*/want.txt")
		if slices.Contains(genericsModes, m) {
			dirs = append(dirs, dirsWith(t, "stock_bugs/*/want.txt")...)
		}
		for name, flag := range map[string]string{
			"optimized":   "-gcflags=",
			"unoptimized": "-gcflags=all=-N -l",
			"mixed":       "-gcflags=programs/.../core=-l",
		} {
			t.Run(string(m)+"/"+name, func(t *testing.T) {
				t.Parallel()
				goCmd, bin := goIn(t, m), t.TempDir()
				run(t, goCmd.Arg("build", flag, "-o", bin).Arg(dirs...))
				for _, dir := range dirs {
					checkOutput(t, goCmd.Program(filepath.Join(bin, filepath.Base(dir))), filepath.Join(programsDir, dir))
				}
			})
		}
	}
}

func TestRejectedPrograms(t *testing.T) {
	t.Parallel()
	for _, m := range allModes {
		for _, dir := range dirsWith(t, "reject/*/error.txt") {
			want := strings.TrimSpace(string(must(os.ReadFile(filepath.Join(programsDir, dir, "error.txt")))))
			out, err := goIn(t, m).Arg("build", "-o", os.DevNull, dir).CombinedOutput(t.Context())
			if err == nil || !strings.Contains(out, want) {
				t.Errorf("%s under %s: want the error %q, got:\n%s", dir, m, want, out)
			}
		}
	}
}
