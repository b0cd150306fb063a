package proc

import (
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// Few test machines have hardware counters, so this counts a software event
// through the same code.
func TestCounterFollowsTheChild(t *testing.T) {
	cpuTime := func(bytes string) uint64 {
		cmd := Cmd{Path: "dd"}.Arg("if=/dev/zero", "of=/dev/null", "count=1", "conv=swab", "bs="+bytes)
		n, err := countEvent(t.Context(), cmd, unix.PERF_TYPE_SOFTWARE, unix.PERF_COUNT_SW_TASK_CLOCK)
		if err != nil && strings.HasPrefix(err.Error(), "perf_event_open") {
			t.Skip(err)
		} else if err != nil {
			t.Fatal(err)
		}
		return n
	}
	if small, large := cpuTime("2"), cpuTime("256M"); large < 5*small {
		t.Errorf("counted %d for a little work, and %d for a lot", small, large)
	}
}
