package proc

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// keptSettings are the Go settings that children get, besides those of cgo.
var keptSettings = strings.Fields(`
	GOAUTH GOINSECURE GONOPROXY GONOSUMDB GOPRIVATE GOPROXY GOSUMDB GOVCS
	GOCACHE GOCACHEPROG GOMODCACHE GOPATH GOTMPDIR
	GOAMD64 AR CC CXX FC PKG_CONFIG`)

func isKept(key string) bool {
	return slices.Contains(keptSettings, key) || strings.HasPrefix(key, "CGO_")
}

// droppedSettings change what the go command builds, or with what.
var droppedSettings = strings.Fields(`
	GO111MODULE GOARCH GOBIN GOEXPERIMENT GOFIPS140 GOFLAGS GOOS GOROOT GOTOOLCHAIN
	GOCLOBBERDEADHASH GOCOMPILEDEBUG GOSSAFUNC GO_EXTLINK_ENABLED GO_GCFLAGS GO_LDFLAGS`)

func isDropped(key string) bool { return slices.Contains(droppedSettings, key) }

// An Installation is a Go, as its go command describes it.
type Installation struct {
	GOROOT  string
	Version string `json:"GOVERSION"`
}

func queryInstallation(ctx context.Context, goCmd Cmd) (Installation, error) {
	// go env fails on an experiment that it does not know, even one in go.env.
	out, err := goCmd.With("GOEXPERIMENT=none").Arg("env", "-json", "GOROOT", "GOVERSION").Output(ctx)
	if err != nil {
		return Installation{}, err
	}
	var found Installation
	if err := json.Unmarshal([]byte(out), &found); err != nil {
		return Installation{}, fmt.Errorf("reading go env: %w", err)
	}
	return found, nil
}

// FetchToolchain returns the Go that the installed go command runs under
// GOTOOLCHAIN=name. The go command downloads and verifies it if necessary.
func FetchToolchain(ctx context.Context, name string) (Installation, error) {
	goCmd, err := HostGo(name)
	if err != nil {
		return Installation{}, err
	}
	return queryInstallation(ctx, goCmd)
}

// Settings are the user's Go configuration.
type Settings struct {
	Installed Installation // the go on PATH, before any toolchain switch

	userFile   map[string]string // written by go env -w
	gorootFile map[string]string // the installed go.env
}

// LoadSettings returns the user's Go configuration. It reads the files itself:
// go env omits some keys, and fails on a GOEXPERIMENT that names one of our modes.
var LoadSettings = sync.OnceValues(func() (*Settings, error) {
	installed, err := queryInstallation(context.Background(), newHostGo(isolatedEnviron(), "local"))
	if err != nil {
		return nil, err
	}
	s := &Settings{Installed: installed}
	if s.gorootFile, err = readGoEnv(installed.GOROOT); err != nil {
		return nil, err
	}
	path := os.Getenv("GOENV")
	if dir, err := os.UserConfigDir(); path == "" && err == nil {
		path = filepath.Join(dir, "go", "env")
	}
	if path != "" && path != "off" {
		s.userFile, err = readEnvFile(path, true)
	}
	return s, err
})

// readGoEnv returns the settings in goroot's go.env.
func readGoEnv(goroot string) (map[string]string, error) {
	return readEnvFile(filepath.Join(goroot, "go.env"), false)
}

// readEnvFile returns the kept and dropped settings in a file, if it exists. Of
// duplicate keys, the go command takes the last in the user's file, and the
// first in go.env.
func readEnvFile(path string, lastWins bool) (map[string]string, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	values := map[string]string{}
	for line := range strings.SplitSeq(string(data), "\n") {
		key, value, ok := strings.Cut(line, "=")
		if _, isDuplicate := values[key]; ok && (isKept(key) || isDropped(key)) && (lastWins || !isDuplicate) {
			values[key] = value
		}
	}
	return values, nil
}

// Get returns the value of key with the go command's precedence: the
// environment, then go env -w, then go.env.
func (s *Settings) Get(key string) string {
	value, ok := s.userFile[key]
	if !ok {
		value = s.gorootFile[key]
	}
	return cmp.Or(os.Getenv(key), value)
}

// ListIgnored returns the KEY=VALUE settings that would affect the user's go
// command, and that children do not get. It omits GOFLAGS and GOTOOLCHAIN, which
// the driver interprets.
func (s *Settings) ListIgnored() (ignored []string) {
	implied := map[string]string{
		"GO111MODULE": "on", "GOARCH": runtime.GOARCH, "GOFIPS140": "off", "GOOS": runtime.GOOS, "GOROOT": s.Installed.GOROOT,
	}
	for _, key := range droppedSettings {
		value := s.Get(key)
		if value != "" && value != implied[key] && !slices.Contains([]string{"GOBIN", "GOFLAGS", "GOTOOLCHAIN"}, key) {
			ignored = append(ignored, key+"="+value)
		}
	}
	return ignored
}

// ListDefaults returns the KEY=VALUE lines of go.env for a toolchain that is
// made from the Go at goroot. The installed Go's settings override goroot's.
func (s *Settings) ListDefaults(goroot string) ([]string, error) {
	values, err := readGoEnv(goroot)
	if err != nil {
		return nil, err
	}
	maps.Copy(values, s.gorootFile)
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if isKept(key) || key == "GOFLAGS" {
			lines = append(lines, key+"="+values[key])
		}
	}
	return lines, nil
}
