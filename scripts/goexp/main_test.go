package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/goproxytest"
	"github.com/rogpeppe/go-internal/testscript"

	"goexp"
	"goexp/scripts/fsutil"
	"goexp/scripts/mode"
	"goexp/scripts/toolchain"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"goexp": main}) }

// TestScripts runs the transcripts in testdata/script. They share the user's
// caches, and their only module proxy is one that serves testdata/mod.
func TestScripts(t *testing.T) {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	// What needs the network happens here, before the scripts lose it.
	dir := t.TempDir()
	for _, name := range []string{"baseline.txt", "other.txt"} {
		check(os.WriteFile(filepath.Join(dir, name), []byte("BenchmarkX 1 1 ns/op\n"), 0o666))
	}
	check(run(t.Context(), []string{"report", dir}))
	builder, err := newBuilder(t.Context(), "")
	check(err)

	proxy, err := goproxytest.NewServer("testdata/mod", "")
	check(err)
	t.Cleanup(proxy.Close)
	out, err := exec.Command("go", "env", "-json", "GOCACHE", "GOPATH", "GOMODCACHE").Output()
	check(err)
	var env map[string]string
	check(json.Unmarshal(out, &env))
	env["XDG_CACHE_HOME"], err = os.UserCacheDir()
	check(err)
	env["GOPROXY"], env["PROXY"], env["BASE"] = "off", proxy.URL, builder.Base.GOROOT
	env["RELEASE"], env["GO_LANGUAGE"] = toolchain.Release, toolchain.Language
	env["LATER"] = toolchain.Release + "0" // a later patch release
	baseline, err := builder.Build(t.Context(), mode.Baseline)
	check(err)
	env["BASELINE"], env["BASELINE_VERSION"] = baseline.GOROOT, baseline.Version

	root := filepath.Join(t.TempDir(), "with a space")
	check(os.Mkdir(root, 0o777))
	testscript.Run(t, testscript.Params{
		Dir:         "testdata/script",
		WorkdirRoot: root,
		Setup: func(e *testscript.Env) error {
			for key, value := range env {
				e.Setenv(key, value)
			}
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "tested" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return builder.Base.Version == toolchain.Release, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"await": await, "standin": installStandIn, "change": change, "checkout": checkout, "edit": edit, "gone": gone, "tree": tree,
		},
	})
}

// await FILE REGEXP waits until the file matches.
func await(ts *testscript.TestScript, _ bool, args []string) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	for pattern := regexp.MustCompile(args[1]); ; time.Sleep(20 * time.Millisecond) {
		if data, _ := os.ReadFile(ts.MkAbs(args[0])); pattern.Match(data) {
			return
		}
		ts.Check(ctx.Err())
	}
}

// change DIR MODE BENCHMARK UNIT prints that entry of the folder's report.json.
func change(ts *testscript.TestScript, _ bool, args []string) {
	var report struct{ Changes []map[string]any }
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(filepath.Join(args[0], "report.json"))), &report))
	for _, c := range report.Changes {
		if slices.Equal([]any{c["mode"], c["benchmark"], c["unit"]}, []any{args[1], args[2], args[3]}) {
			fmt.Fprintln(ts.Stdout(), c["verdict"], c["base"], "to", c["value"])
			return
		}
	}
	ts.Fatalf("report.json has no such change")
}

// checkout DIR copies the fork there.
func checkout(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range []string{"patches", "src"} {
		sub, err := fs.Sub(goexp.Files, name)
		ts.Check(err)
		ts.Check(os.CopyFS(filepath.Join(ts.MkAbs(args[0]), name), sub))
	}
}

// edit FILE OLD NEW replaces the first OLD in the file.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s has no %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, args[1], args[2], 1)), 0o666))
}

// gone FILE checks that the processes whose IDs the file lists have ended.
func gone(ts *testscript.TestScript, _ bool, args []string) {
	for pid := range strings.FieldsSeq(ts.ReadFile(args[0])) {
		_, err := strconv.Atoi(pid)
		ts.Check(err)
		for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
			stat, err := os.ReadFile("/proc/" + pid + "/stat")
			if err != nil || strings.Contains(string(stat), ") Z ") {
				break
			}
			if time.Since(start) > 10*time.Second {
				ts.Fatalf("still running: %s", stat)
			}
		}
	}
}

// tree DIR prints a hash of the folder's files.
func tree(ts *testscript.TestScript, _ bool, args []string) {
	hash, err := fsutil.HashTree(os.DirFS(ts.MkAbs(args[0])))
	ts.Check(err)
	fmt.Fprintln(ts.Stdout(), hash)
}
