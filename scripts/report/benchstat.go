package report

import (
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"goexp/scripts/fsutil"
	"goexp/scripts/proc"
	"goexp/scripts/raw"
)

const benchstatPackage = "golang.org/x/perf/cmd/benchstat"

// benchstat writes the real benchstat's table of results.
func benchstat(ctx context.Context, w io.Writer, results []*raw.Results, moduleFiles fs.FS) error {
	program, err := findBenchstat(ctx, moduleFiles)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "goexp-benchstat")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	cmd := proc.Cmd{Path: program, Dir: dir}.With("GOGC=300", "GOMEMLIMIT=220MiB") // quicker on a large run
	if keys := selectTableKeys(results); keys != "" {
		cmd = cmd.Arg("-table="+keys, "-ignore=.config")
	}
	cmd = cmd.Arg("--")
	for i, r := range results {
		if r.Mode == raw.Repeat && i > 0 {
			continue // benchstat has no use for a noise floor
		}
		name := strconv.Itoa(i)
		if err := os.WriteFile(filepath.Join(dir, name), r.Cleaned, 0o666); err != nil {
			return err
		}
		cmd = cmd.Arg(strings.ReplaceAll(r.Mode, "=", "-") + "=" + name)
	}
	out, err := cmd.Output(ctx)
	io.WriteString(w, out)
	return err
}

// selectTableKeys returns the configuration keys by which benchstat must split
// its tables to compare what the report compares, or "" for every key.
// benchstatSignature must match the header that these keys produce.
func selectTableKeys(results []*raw.Results) string {
	base := results[0]
	switch {
	case raw.AllNative(results) && base.Mismatches == nil:
		return ""
	case raw.AllNative(results):
		return "goexp-format,workload,pkg"
	}
	// Other tools record the mode as configuration, which would give each its own table.
	hasOtherSettings := func(r *raw.Results) bool { return !slices.Equal(r.Settings, base.Settings) }
	if base.Mismatches != nil || slices.ContainsFunc(results, hasOtherSettings) {
		return "pkg,shortname"
	}
	return "goos,goarch,pkg,shortname"
}

var pinnedPerf = regexp.MustCompile(`golang.org/x/perf (\S+)`)

// findBenchstat returns the pinned benchstat: the one that make dist puts
// beside goexp, or else one that it builds into the cache.
func findBenchstat(ctx context.Context, moduleFiles fs.FS) (string, error) {
	gomod, err := fs.ReadFile(moduleFiles, "go.mod")
	if err != nil {
		return "", err
	}
	version := string(pinnedPerf.FindSubmatch(gomod)[1])

	self, _ := os.Executable()
	shipped := filepath.Join(filepath.Dir(self), "benchstat")
	if info, err := buildinfo.ReadFile(shipped); err == nil && info.Path == benchstatPackage && info.Main.Version == version {
		return shipped, nil
	}

	dir, err := fsutil.CacheDir("benchstat", version)
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "benchstat"), fsutil.Publish(ctx, dir, fsutil.Exists, func(staging string) error {
		gosum, readErr := fs.ReadFile(moduleFiles, "go.sum")
		goCmd, goErr := proc.HostGo("auto")
		if err := errors.Join(readErr, goErr,
			os.WriteFile(filepath.Join(staging, "go.mod"), gomod, 0o666),
			os.WriteFile(filepath.Join(staging, "go.sum"), gosum, 0o666)); err != nil {
			return err
		}
		if err := goCmd.In(staging).Arg("build", "-o", "benchstat", benchstatPackage).Run(ctx); err != nil {
			return fmt.Errorf("building benchstat: %w", err)
		}
		return nil
	})
}
