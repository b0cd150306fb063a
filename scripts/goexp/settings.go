package main

import (
	"context"
	"fmt"
	"go/version"
	"log"
	"regexp"
	"strings"

	"goexp/scripts/build"
	"goexp/scripts/proc"
	"goexp/scripts/toolchain"
)

// moduleFlags are the build flags that describe the current module, and so
// cannot apply to a workload in another.
var moduleFlags = []string{"mod", "modfile", "overlay"}

// resolveBuildFlags returns commandLine with the flags in GOFLAGS, except those
// named in excluded. It logs each of the user's Go settings that does not apply.
func resolveBuildFlags(ctx context.Context, base *toolchain.Base, commandLine, excluded []string) (build.Flags, error) {
	settings, err := proc.LoadSettings()
	if err != nil {
		return build.Flags{}, err
	}
	for _, setting := range settings.ListIgnored() {
		log.Printf("ignoring %s: only -exp and -goroot configure the compiler", setting)
	}
	applied, ignored, err := build.ParseGOFLAGS(ctx, base.GOROOT, settings.Get("GOFLAGS"), excluded)
	if err != nil {
		return build.Flags{}, err
	}
	if ignored != nil {
		log.Printf("ignoring %s in GOFLAGS", strings.Join(ignored, " "))
	}
	for i, flag := range applied {
		if profile, ok := strings.CutPrefix(flag, "-pgo="); ok {
			if applied[i], err = formatBuildFlag("pgo", profile); err != nil {
				return build.Flags{}, fmt.Errorf("bad -pgo in GOFLAGS: %w", err)
			}
		}
	}
	return build.Flags{GOFLAGS: applied, CommandLine: commandLine}, nil
}

// logToolchainLine logs a toolchain line in the current go.work or go.mod that
// would make the go command switch from base.
func logToolchainLine(ctx context.Context, base *toolchain.Base) error {
	goCmd, err := proc.Go(base.GOROOT)
	if err != nil {
		return err
	}
	for _, kind := range []string{"work", "mod"} {
		out, err := goCmd.Arg(kind, "edit", "-print").Output(ctx)
		if err != nil {
			continue // there is no such file, or the build will report its error
		}
		if match := toolchainLine.FindStringSubmatch(out); match != nil && version.Compare(match[1], base.Version) > 0 {
			log.Printf("ignoring toolchain %s in go.%s: the base is %s", match[1], kind, base.Version)
		}
		break
	}
	return nil
}

var toolchainLine = regexp.MustCompile(`(?m)^toolchain (\S+)`)
