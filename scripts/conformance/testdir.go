package conformance

import (
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"strings"

	"goexp/scripts/fsutil"
	"goexp/scripts/proc"
)

// A TestDir is the test/ directory of a Go release.
type TestDir struct {
	Path    string
	Version string // of the release
}

// FindTestDir returns the test/ directory at path, or the installed Go's if path
// is empty. It must be of the same minor version as baseVersion, since its tests
// assert that version's diagnostics and generated code.
func FindTestDir(path, baseVersion string) (TestDir, error) {
	if path == "" {
		settings, err := proc.LoadSettings()
		if err != nil {
			return TestDir{}, err
		}
		path = filepath.Join(settings.Installed.GOROOT, "test")
	}
	expected := version.Lang(baseVersion)
	advice := fmt.Sprintf("name the test/ directory of a %s source tree with -testdir", expected)
	if !fsutil.Exists(filepath.Join(path, "typeparam")) {
		return TestDir{}, fmt.Errorf("%s is not Go's test/ directory; %s", path, advice)
	}
	data, err := os.ReadFile(filepath.Join(path, "..", "VERSION"))
	fields := strings.Fields(string(data))
	if err != nil || len(fields) == 0 {
		return TestDir{}, fmt.Errorf("%s has no readable VERSION file beside it; %s", path, advice)
	}
	if version.Lang(fields[0]) != expected {
		return TestDir{}, fmt.Errorf("%s is from %s, and the base is %s; %s", path, fields[0], baseVersion, advice)
	}
	return TestDir{path, fields[0]}, nil
}
