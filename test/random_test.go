package test

import (
	"path/filepath"
	"strings"
	"testing"

	"goexp/scripts/proc"
	"goexp/scripts/randprog"
	"goexp/scripts/randprog/escape"
)

func TestRandomGenericsMatchStock(t *testing.T) {
	const seeds = 12
	dir := filepath.Join(t.TempDir(), "random")
	if err := randprog.Write(dir, 0, seeds); err != nil {
		t.Fatal(err)
	}
	want := must(randprog.Output(t.Context(), stockGo(t), dir))
	if finished := strings.Count(want, " false\n"); finished < 4*seeds {
		t.Fatalf("only %d calls ran to their end:\n%s", finished, want)
	}
	underEachMode(t, func(t *testing.T, goCmd proc.Cmd) {
		if err := randprog.Compare(must(randprog.Output(t.Context(), goCmd, dir)), want); err != nil {
			t.Error(err)
		}
	})
}

// A compiler that binds a caller to an arbitrary definition of an instantiation
// fails some of these seeds. After a change to the generator, check that it still does.
func TestRandomProgramsKeepStackPointersOffTheHeap(t *testing.T) {
	under(t, genericsModes, func(t *testing.T, goCmd proc.Cmd) {
		configs := escape.GetConfigs(goCmd, modeOf(t))
		if len(configs) == 0 {
			t.Fatal("the mode has no configurations")
		}
		for _, config := range configs {
			for err := range config.Check(t.Context(), escape.Seeds{First: 0, End: 16}) {
				t.Error(err)
				break // attributing every failure takes many builds
			}
		}
	})
}
