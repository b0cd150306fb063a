package build

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"goexp/scripts/proc"
)

// The flags of go test that goexp passes from GOFLAGS to its builds. Any other
// selects an action, an output or a compiler, or is for the test binary.
var (
	boolFlags  = strings.Fields("asan cover linkshared modcacherw msan race")
	valueFlags = strings.Fields(`asmflags buildmode covermode coverpkg gcflags installsuffix ldflags
		mod modfile overlay p pgo tags toolexec`)
)

// impliedFlags describe every build by goexp, so they are neither passed nor ignored.
var impliedFlags = []string{"-buildvcs=false", "-compiler=gc", "-trimpath", "-trimpath=true", "-vet=off"}

// goFlagPattern matches one flag of GOFLAGS. As in the go command, only a quote
// at the start of a flag groups words, and there are no escapes.
var goFlagPattern = regexp.MustCompile(`"([^"]*)"|'([^']*)'|([^ \t\r\n]+)`)

// splitQuoted returns the words of GOFLAGS, or of a value such as that of -ldflags.
func splitQuoted(text string) (words []string) {
	for _, match := range goFlagPattern.FindAllStringSubmatch(text, -1) {
		words = append(words, strings.Join(match[1:], ""))
	}
	return words
}

// ParseGOFLAGS returns the flags in goflags that apply to a build, as -name or
// -name=value, and the rest. It also ignores the flags named in excluded. The go
// command at goroot checks goflags, so what go test rejects is an error.
func ParseGOFLAGS(ctx context.Context, goroot, goflags string, excluded []string) (applied, ignored []string, err error) {
	goCmd, err := proc.Go(goroot)
	if err != nil {
		return nil, nil, err
	}
	// A blank value, unlike an empty one, overrides go.env.
	if err := goCmd.With("GOFLAGS=" + goflags + " ").Arg("version").Run(ctx); err != nil {
		if failure, ok := errors.AsType[*proc.Error](err); ok {
			err = errors.New(strings.TrimSpace(failure.Output))
		}
		return nil, nil, fmt.Errorf("bad GOFLAGS: %w", err)
	}
	for _, word := range splitQuoted(goflags) {
		flag := "-" + strings.TrimLeft(word, "-")
		name, _, hasValue := strings.Cut(flag[1:], "=")
		takesValue := slices.Contains(valueFlags, name)
		switch {
		case slices.Contains(impliedFlags, flag):
		case takesValue && !hasValue:
			return nil, nil, fmt.Errorf("bad GOFLAGS: %s needs a value, as %[1]s=VALUE", flag)
		case (takesValue || slices.Contains(boolFlags, name)) && !slices.Contains(excluded, name):
			applied = append(applied, flag)
		default:
			ignored = append(ignored, flag)
		}
	}
	return applied, ignored, nil
}

// Flags are the user's build flags. A workload's own flags override those from
// GOFLAGS, and the command line overrides both.
type Flags struct {
	GOFLAGS     []string
	CommandLine []string
}

// mergeFlags returns flags with extraLDFlags in effect for every binary, and
// without -overlay, whose last value it returns.
//
// A binary gets only the last -ldflags whose pattern matches it. So extraLDFlags
// are both the first -ldflags and the end of each later one.
func mergeFlags(flags []string, extraLDFlags string) (merged []string, overlay string) {
	if extraLDFlags != "" {
		merged = append(merged, "-ldflags="+extraLDFlags)
	}
	for _, flag := range flags {
		switch name, value, _ := strings.Cut(strings.TrimLeft(flag, "-"), "="); {
		case name == "overlay":
			overlay = value
		case name == "ldflags" && extraLDFlags != "":
			merged = append(merged, flag+" "+extraLDFlags)
		default:
			merged = append(merged, flag)
		}
	}
	return merged, overlay
}
