package conformance

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"goexp/scripts/mode"
)

// A testID names a test.
type testID struct{ Package, Test string }

func (id testID) String() string { return id.Package + " " + id.Test }

// loadExpected reads the tests that assert stock code generation, and so may
// fail under m, with the reason for each. Each experiment has a file of
// "PACKAGE TEST REASON" lines in lists.
func loadExpected(lists fs.FS, m mode.Mode) (map[testID]string, error) {
	reasons := map[testID]string{}
	for _, exp := range m.Flags() {
		name := exp + ".txt"
		data, err := fs.ReadFile(lists, name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for i, line := range strings.Split(string(data), "\n") {
			switch fields := strings.Fields(line); {
			case len(fields) == 0 || strings.HasPrefix(fields[0], "#"):
			case len(fields) < 3:
				return nil, fmt.Errorf("%s:%d: want a package, a test and a reason", name, i+1)
			case fields[1] == wholePackage:
				return nil, fmt.Errorf("%s:%d: a crash or a build failure cannot be listed", name, i+1)
			default:
				reasons[testID{fields[0], fields[1]}] = strings.Join(fields[2:], " ")
			}
		}
	}
	return reasons, nil
}
