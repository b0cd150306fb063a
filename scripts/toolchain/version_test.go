package toolchain

import (
	"errors"
	"strings"
	"testing"
)

func TestSupportedVersions(t *testing.T) {
	later := Release + "0"
	for goVersion, expected := range map[string]bool{
		Release:                         true,
		later:                           true,
		Release + " X:nodwarf5":         true,
		Release + "-X:nodwarf5":         true,
		later + " (Vendor 1.el9)":       true,
		later + "-vendor":               true,
		"go" + Language + ".0":          false,
		"go" + Language + "rc2":         false,
		"go" + Language:                 false,
		"go1.26.99":                     false,
		"go1.99.9":                      false,
		later + "-devel_0123abc Mon":    false,
		"devel " + later:                false,
		Release + "-goexp.0123456789ab": false,
		Release + "-goexp.devel":        false,
		"":                              false,
	} {
		if got := isSupported(trimVersion(goVersion)); got != expected {
			t.Errorf("%q: supported is %v, expected %v", goVersion, got, expected)
		}
	}
}

func TestAdviseNewerGoNamesTheHighestRequirement(t *testing.T) {
	number := strings.TrimPrefix(Release, "go")
	var text string
	for _, required := range []string{number + "1", number + "3", number + "2"} {
		text += "go: module example.com/m@v1.0.0 requires go >= " + required + " (running go " + number + "; GOTOOLCHAIN=local)\n"
	}
	if got := AdviseNewerGo(errors.New(text)).Error(); !strings.Contains(got, "GOTOOLCHAIN="+Release+"3.") {
		t.Errorf("got %s", got)
	}
	if other := errors.New("undefined: x"); AdviseNewerGo(other) != other {
		t.Error("an unrelated error got advice")
	}
}
