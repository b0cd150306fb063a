package proc

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
)

// An InstructionCounter runs a command, and counts the instructions that it
// executes outside the kernel.
type InstructionCounter struct {
	Name     string
	Slowdown int // roughly
	Count    func(context.Context, Cmd) (uint64, error)
}

// FindInstructionCounter returns the hardware counter if this machine has one,
// and otherwise valgrind.
func FindInstructionCounter(ctx context.Context) (InstructionCounter, error) {
	probe, err := HostGo("local")
	if err != nil {
		return InstructionCounter{}, err
	}
	_, noHardware := countInHardware(ctx, probe.Arg("version"))
	if noHardware == nil {
		return InstructionCounter{"hardware", 1, countInHardware}, nil
	}
	if _, err := exec.LookPath("valgrind"); err != nil {
		return InstructionCounter{}, fmt.Errorf("cannot count instructions: this machine offers no hardware counter (%w), and valgrind is not on PATH; "+
			"install it (apt-get install valgrind), or leave out -instructions", noHardware)
	}
	return InstructionCounter{"valgrind", 50, countInValgrind}, nil
}

var valgrindTotal = regexp.MustCompile(`(?m)^summary: (\d+)`)

func countInValgrind(ctx context.Context, c Cmd) (uint64, error) {
	profile, err := os.CreateTemp("", "goexp-cachegrind")
	if err != nil {
		return 0, err
	}
	profile.Close()
	defer os.Remove(profile.Name())

	// Unlike callgrind, cachegrind keeps no call stack, which goroutines confuse.
	err = c.Program("valgrind", "--quiet", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file="+profile.Name(), c.Path).Arg(c.Args...).Run(ctx)
	if err != nil {
		return 0, err
	}
	data, err := os.ReadFile(profile.Name())
	if err != nil {
		return 0, err
	}
	total := valgrindTotal.FindSubmatch(data)
	if total == nil {
		return 0, fmt.Errorf("valgrind wrote no total for %s", c.Path)
	}
	return strconv.ParseUint(string(total[1]), 10, 64)
}
