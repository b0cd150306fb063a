package proc

import (
	"context"
	"encoding/binary"
	"errors"
	"os"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

func countInHardware(ctx context.Context, c Cmd) (uint64, error) {
	return countEvent(ctx, c, unix.PERF_TYPE_HARDWARE, unix.PERF_COUNT_HW_INSTRUCTIONS)
}

// countEvent runs c, and counts a perf event in its user-space code.
func countEvent(ctx context.Context, c Cmd, kind uint32, event uint64) (uint64, error) {
	// The counter is opened, switched off, on the thread that starts c. The
	// child inherits it, exec switches it on, and exit adds its count to ours.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	attr := unix.PerfEventAttr{
		Type:        kind,
		Config:      event,
		Size:        uint32(unsafe.Sizeof(unix.PerfEventAttr{})),
		Read_format: unix.PERF_FORMAT_TOTAL_TIME_ENABLED | unix.PERF_FORMAT_TOTAL_TIME_RUNNING,
		Bits:        unix.PerfBitDisabled | unix.PerfBitInherit | unix.PerfBitEnableOnExec | unix.PerfBitExcludeKernel | unix.PerfBitExcludeHv,
	}
	fd, err := unix.PerfEventOpen(&attr, 0, -1, -1, unix.PERF_FLAG_FD_CLOEXEC)
	if err != nil {
		return 0, os.NewSyscallError("perf_event_open", err)
	}
	counter := os.NewFile(uintptr(fd), "perf event")
	defer counter.Close()

	if err := c.Run(ctx); err != nil {
		return 0, err
	}
	var reading struct{ Count, Enabled, Running uint64 }
	if err := binary.Read(counter, binary.NativeEndian, &reading); err != nil {
		return 0, err
	}
	if reading.Count == 0 || reading.Running < reading.Enabled {
		return 0, errors.New("the hardware counter did not run throughout; stop any other profiler")
	}
	return reading.Count, nil
}
