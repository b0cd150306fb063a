package main

import (
	_ "embed"
	"os"
	"path/filepath"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/testscript"

	"goexp/scripts/toolchain"
)

//go:embed testdata/standin.sh
var standInScript []byte

// installStandIn implements standin DIR VERSION, which writes a miniature GOROOT
// whose go command and compiler are testdata/standin.sh.
func installStandIn(ts *testscript.TestScript, _ bool, args []string) {
	dir := ts.MkAbs(args[0])
	ts.Check(os.RemoveAll(dir))
	program := &fstest.MapFile{Data: standInScript, Mode: 0o777}
	ts.Check(os.CopyFS(dir, fstest.MapFS{
		"VERSION":                             {Data: []byte(args[1] + "\n")},
		"bin/go":                              program,
		toolchain.ToolPath(".", "compile"):    program,
		"src/cmd/go/main.go":                  {Data: []byte("package main\n")},
		"src/internal/buildcfg/zbootstrap.go": {Data: []byte("const defaultGOEXPERIMENT = `nodwarf5`\n")},
		"src/origin.txt":                      {Data: []byte(filepath.Base(dir) + "\n")},
	}))
}
