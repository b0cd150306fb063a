package measure

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"goexp/scripts/proc"
	"goexp/scripts/raw"
	"goexp/scripts/toolchain"
)

// runtimeKnobs are variables that pass to the workloads and change their speed.
var runtimeKnobs = []string{"GOAMD64", "GODEBUG", "GOGC", "GOMAXPROCS", "GOMEMLIMIT"}

// id identifies all that must stay the same for samples to belong together,
// apart from the binaries, which the journal checks one by one.
func (r *run) id(version string, knobs []string) string {
	text, _ := json.Marshal([]any{r.Config, version, cpuModel(), runtime.GOMAXPROCS(0), knobs, r.counter.Name}) // plain data
	return fmt.Sprintf("%.8x", sha256.Sum256(text))
}

// settings describes the run for its readers.
func (r *run) settings(toolchains toolchain.Builder, knobs []string) []raw.Setting {
	loadavg, _ := os.ReadFile("/proc/loadavg")
	load, _, _ := strings.Cut(string(loadavg), " ")
	return slices.DeleteFunc([]raw.Setting{
		{Key: "goos", Value: runtime.GOOS},
		{Key: "goarch", Value: runtime.GOARCH},
		{Key: "cpu", Value: cpuModel()},
		{Key: "cores", Value: strconv.Itoa(runtime.NumCPU())},
		{Key: "load", Value: load},
		{Key: "date", Value: time.Now().UTC().Format(time.RFC3339)},
		{Key: "base", Value: toolchains.Base.Version},
		{Key: "base-status", Value: toolchains.Base.Status()},
		{Key: "patch-hash", Value: toolchains.ID()},
		{Key: "benchtime", Value: r.Benchtime},
		{Key: "build-flags", Value: r.Flags.FormatRedacted()},
		{Key: "environment", Value: strings.Join(knobs, " ")},
		{Key: "instruction-counter", Value: r.counter.Name},
	}, func(s raw.Setting) bool { return s.Value == "" })
}

// listKnobSettings returns the runtimeKnobs that are set, as KEY=VALUE.
func listKnobSettings() (knobs []string, err error) {
	settings, err := proc.LoadSettings()
	if err != nil {
		return nil, err
	}
	for _, key := range runtimeKnobs {
		if value := settings.Get(key); value != "" {
			knobs = append(knobs, key+"="+value)
		}
	}
	return knobs, nil
}

var cpuModelLine = regexp.MustCompile(`(?m)^model name\s*: (.*)$`)

func cpuModel() string {
	cpuinfo, _ := os.ReadFile("/proc/cpuinfo")
	if match := cpuModelLine.FindSubmatch(cpuinfo); match != nil {
		return string(match[1])
	}
	return ""
}
