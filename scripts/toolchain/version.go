package toolchain

import (
	"errors"
	"fmt"
	"go/version"
	"regexp"
	"strings"
)

// Release is the version of Go that the patches are written for and tested with.
const Release = "go1.27.5"

// Language is the language version of Release, as a go.mod's go line spells it.
var Language = strings.TrimPrefix(version.Lang(Release), "go")

// forkSeparator joins the base's version and the ID in a toolchain's version.
const forkSeparator = "-goexp."

var releasePattern = regexp.MustCompile(`^go\d+\.\d+\.\d+$`)

// trimVersion removes what a distribution appends to a release's version, as in
// "go1.27.5-X:nodwarf5" or "go1.27.5 (Vendor 1)". It keeps the suffix of a
// development version or a goexp toolchain, which is not that release.
func trimVersion(goVersion string) string {
	goVersion, _, _ = strings.Cut(goVersion, " ")
	if strings.Contains(goVersion, "devel") || strings.Contains(goVersion, forkSeparator) {
		return goVersion
	}
	goVersion, _, _ = strings.Cut(goVersion, "-")
	return goVersion
}

// isSupported reports whether goVersion is Release or a later patch release of it.
func isSupported(goVersion string) bool {
	return releasePattern.MatchString(goVersion) &&
		version.Lang(goVersion) == version.Lang(Release) && version.Compare(goVersion, Release) >= 0
}

// A selectionAdvice is an error that advises installing or selecting another Go.
type selectionAdvice struct{ error }

func (a selectionAdvice) Unwrap() error { return a.error }

// AdviseGoroot adds to err, if it advises another Go, that -goroot would override
// that choice. It is for a command that was given the flag.
func AdviseGoroot(err error) error {
	if _, ok := errors.AsType[selectionAdvice](err); ok {
		return fmt.Errorf("%w\n-goroot overrides the installed Go and GOTOOLCHAIN, so omit it or name another Go with it", err)
	}
	return err
}

// AdviseRelease adds to err, which shows that goexp does not fit the base of
// goVersion, how to use Release instead. goVersion may be a toolchain's.
func AdviseRelease(err error, goVersion string) error {
	base, _, _ := strings.Cut(goVersion, forkSeparator)
	if base == Release {
		return err
	}
	return selectionAdvice{fmt.Errorf("%w\ngoexp is tested with %s, not %s. Upgrade goexp, or run it with GOTOOLCHAIN=%[2]s; "+
		"if your module's go line is newer than that, lower it with go mod edit -go=%[4]s", err, Release, base, strings.TrimPrefix(Release, "go"))}
}

// tooNewPattern matches the go command's error for a go.mod, a go.work or a
// dependency that needs a newer Go.
var tooNewPattern = regexp.MustCompile(`requires go >= (\S+) \(running go ([^;)]+)`)

// AdviseNewerGo adds what to do to err, if it says that a module needs a newer
// Go than the base. It returns any other err unchanged.
func AdviseNewerGo(err error) error {
	var required, running string
	for _, match := range tooNewPattern.FindAllStringSubmatch(err.Error(), -1) {
		if version.Compare("go"+match[1], required) > 0 {
			required, running = "go"+match[1], match[2]
		}
	}
	if required == "" {
		return err
	}
	advise := func(remedy string) error {
		return fmt.Errorf("%w\nThe base is go%s, and the module needs %s. %s. Alternatively, lower the go line "+
			"(go mod edit -go=%[2]s, go work edit -go=%[2]s), and require versions of dependencies that accept it", err, running, required, remedy)
	}
	if isSupported(required) {
		return selectionAdvice{advise(fmt.Sprintf("Install %s, or run goexp with GOTOOLCHAIN=%[1]s", required))}
	}
	return advise(fmt.Sprintf("This goexp supports only Go %s. Upgrade goexp", Language))
}
