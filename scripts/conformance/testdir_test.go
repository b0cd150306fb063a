package conformance

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestTestDirMustBeOfTheSameMinorVersion(t *testing.T) {
	for goVersion, expected := range map[string]bool{"go1.27.0": true, "go1.27.9": true, "go1.26.8": false, "go1.28.0": false} {
		root := t.TempDir()
		err := os.CopyFS(root, fstest.MapFS{"VERSION": {Data: []byte(goVersion + "\ntime 0\n")}, "test/typeparam/a.go": {}})
		if err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(root, "test")
		dir, err := FindTestDir(path, "go1.27.5")
		if isAccepted := err == nil && dir == (TestDir{path, goVersion}); isAccepted != expected {
			t.Errorf("%s: got %+v and error %v", goVersion, dir, err)
		}
	}
}
