// Package conformance runs Go's own tests under a mode, with stock Go as the
// control, and has the compiler compile itself.
package conformance

import (
	"context"
	"debug/buildinfo"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strconv"

	"goexp/scripts/fsutil"
	"goexp/scripts/proc"
	"goexp/scripts/toolchain"
	"goexp/scripts/workload"
)

// A Config says what to check.
type Config struct {
	Toolchain toolchain.Toolchain
	Base      *toolchain.Base
	TestDir   TestDir
	Lists     fs.FS // the differences that each experiment is allowed

	Libraries []workload.Workload // modules whose tests must pass too
	Replace   workload.Replacements
}

type run struct {
	Config
	dir             string // kept between runs, so that one can resume
	goCmd, stockCmd proc.Cmd
	expected        map[testID]string
}

// Run runs every check that has not yet passed with this toolchain, and returns
// a Markdown table of them all.
func Run(ctx context.Context, config Config) (table string, ok bool, err error) {
	r := &run{Config: config}
	if r.expected, err = loadExpected(r.Lists, r.Toolchain.Mode); err != nil {
		return "", false, err
	}
	if r.dir, err = fsutil.CacheDir("conformance", r.Toolchain.Version, string(r.Toolchain.Mode), r.TestDir.Version); err != nil {
		return "", false, err
	}
	unlock, err := fsutil.Lock(ctx, r.dir, r.dir)
	if err != nil {
		return "", false, err
	}
	defer unlock()
	if err := r.makeGOROOTs(ctx); err != nil {
		return "", false, err
	}

	bootstrap, selfBuilt, err := r.makeBash(ctx)
	if err != nil {
		return "", false, err
	}

	const numShards = 8
	var shards [][]string
	for i := range numShards {
		shards = append(shards, []string{"-shard=" + strconv.Itoa(i), "-shards=" + strconv.Itoa(numShards)})
	}
	suites := []testSuite{
		{name: "test/ folder of " + r.TestDir.Version, goCmd: r.goCmd, patterns: []string{"cmd/internal/testdir"}, shards: shards},
		{name: "go test -short std", goCmd: r.goCmd, patterns: []string{"std"}, flags: []string{"-short"}},
		// Some of these run their own binary as the compiler, which the go command
		// accepts only if it too was built under the mode.
		{name: "go test -short cmd/compile/...", goCmd: selfBuilt, patterns: []string{"cmd/compile/..."}, flags: []string{"-short"}},
	}
	for _, w := range r.Libraries {
		source, err := w.Fetch(ctx, r.goCmd, r.Replace, r.dir)
		if err != nil {
			return "", false, fmt.Errorf("fetching %s (-replace takes it from a folder): %w", w.Module, err)
		}
		suites = append(suites, testSuite{name: source.Origin, goCmd: r.goCmd.In(source.Root), patterns: w.Packages, buildFlags: source.GoFlags, flags: []string{"-short"}})
	}
	var rows []row
	for _, suite := range suites {
		row, err := r.runSuite(ctx, suite)
		if err != nil {
			return "", false, err
		}
		rows = append(rows, row)
	}
	random, err := r.randomPrograms(ctx)
	if err != nil {
		return "", false, err
	}
	table, ok = r.table(append(rows, random, bootstrap))
	return table, ok, nil
}

// makeGOROOTs copies the mode's toolchain and the stock one, with the test/ folder in each.
func (r *run) makeGOROOTs(ctx context.Context) error {
	withTests := func(name, goroot string) (string, error) {
		dir := filepath.Join(r.dir, name)
		return dir, fsutil.Publish(ctx, dir, fsutil.Exists, func(staging string) error {
			tests := filepath.Join(staging, "test")
			if err := os.CopyFS(staging, fsutil.FollowLinks(goroot)); err != nil {
				return err
			}
			if err := os.RemoveAll(tests); err != nil {
				return err
			}
			return os.CopyFS(tests, fsutil.FollowLinks(r.TestDir.Path))
		})
	}

	stock, err := withTests("stock", r.Base.GOROOT)
	if err != nil {
		return err
	}
	if r.stockCmd, err = proc.Go(stock); err != nil {
		return err
	}
	if r.Toolchain.GOROOT, err = withTests("go", r.Toolchain.GOROOT); err != nil {
		return err
	}
	r.goCmd, err = r.Toolchain.Go()
	r.goCmd, r.stockCmd = r.goCmd.In(r.dir).With("GOWORK=off"), r.stockCmd.In(r.dir).With("GOWORK=off")
	return err
}

// makeBash has the patched tree build itself with the mode on. Its last
// compiler is compiled by one that was itself compiled under the mode, and
// make.bash checks that building once more would change nothing. It returns the
// go command that it built, or r's if it fails.
func (r *run) makeBash(ctx context.Context) (row, proc.Cmd, error) {
	result := row{name: "make.bash"}
	dir := filepath.Join(r.dir, "bootstrap")
	err := fsutil.Publish(ctx, dir, fsutil.Exists, func(goroot string) error {
		log.Print("make.bash")
		if err := os.CopyFS(goroot, os.DirFS(r.Toolchain.GOROOT)); err != nil {
			return err
		}
		stock := filepath.Join(r.dir, "stock")
		script := r.stockCmd.Program("bash", "make.bash").In(filepath.Join(goroot, "src")).
			With("GOROOT_BOOTSTRAP="+stock, "GOEXPERIMENT="+r.Toolchain.Mode.GOEXPERIMENT())
		if err := script.Run(ctx); err != nil {
			return err
		}
		info, err := buildinfo.ReadFile(toolchain.ToolPath(goroot, "compile"))
		if err != nil {
			return err
		}
		return r.Toolchain.CheckVersion(info.GoVersion)
	})
	if ctx.Err() != nil {
		return result, proc.Cmd{}, context.Cause(ctx)
	}
	if err != nil {
		log.Printf("FAIL make.bash\n%v", err)
		result.failures = []testID{{"src", "make.bash"}}
		return result, r.goCmd, nil
	}
	result.passed = 1
	selfBuilt := r.Toolchain
	selfBuilt.GOROOT = dir
	goCmd, err := selfBuilt.Go()
	return result, goCmd.In(r.dir).With("GOWORK=off"), err
}
