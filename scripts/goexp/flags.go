package main

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"slices"

	"goexp"
	"goexp/scripts/fork"
	"goexp/scripts/mode"
	"goexp/scripts/toolchain"
)

// listFlag declares a flag that can be given more than once.
func listFlag(flags *flag.FlagSet, name, usage string) *[]string {
	var values []string
	flags.Func(name, usage, func(value string) error {
		values = append(values, value)
		return nil
	})
	return &values
}

// buildFlags declares the flags that pass to go build, as -name=value.
func buildFlags(flags *flag.FlagSet) *[]string {
	const usage = "as for go build, under every mode"
	var given []string
	keep := func(name string) func(string) error {
		return func(value string) error {
			formatted, err := formatBuildFlag(name, value)
			given = append(given, formatted)
			return err
		}
	}
	for _, name := range []string{"asmflags", "buildmode", "gcflags", "ldflags", "mod", "pgo", "tags"} {
		flags.Func(name, usage, keep(name))
	}
	for _, name := range []string{"cover", "race"} {
		flags.BoolFunc(name, usage, keep(name))
	}
	return &given
}

// formatBuildFlag returns -name=value. It makes the path of a profile absolute,
// since builds run in other directories.
func formatBuildFlag(name, value string) (_ string, err error) {
	if name == "pgo" && !slices.Contains([]string{"", "auto", "off"}, value) {
		if value, err = filepath.Abs(value); err == nil {
			_, err = os.Stat(value)
		}
	}
	return "-" + name + "=" + value, err
}

func replaceFlag(flags *flag.FlagSet) *[]string {
	return listFlag(flags, "replace", "take a workload's module from a local folder, as `MODULE=DIR`; can be repeated")
}

func gorootFlag(flags *flag.FlagSet) *string {
	return flags.String("goroot", "", "patch a copy of the built Go tree in `DIR`, instead of the installed Go or "+toolchain.Release)
}

// newBuilder returns a builder for the fork that this program was built with.
func newBuilder(ctx context.Context, goroot string) (toolchain.Builder, error) {
	base, err := toolchain.NewBase(ctx, goroot)
	if err != nil {
		return toolchain.Builder{}, err
	}
	f, err := fork.Load(goexp.Files)
	return toolchain.Builder{Base: base, Fork: f}, err
}

// A modeSelection is the flags that choose toolchains.
type modeSelection struct {
	names  *[]string
	goroot *string
}

func modeFlags(flags *flag.FlagSet) modeSelection {
	return modeSelection{listFlag(flags, "exp", "use `MODE`; can be repeated (default: every mode that goexp adds)"), gorootFlag(flags)}
}

// resolve returns the chosen modes, each once, and their builder.
func (s modeSelection) resolve(ctx context.Context) (toolchain.Builder, []mode.Mode, error) {
	builder, err := newBuilder(ctx, *s.goroot)
	if err != nil || len(*s.names) == 0 {
		return builder, mode.Defaults(), err
	}
	var modes []mode.Mode
	for _, name := range *s.names {
		m, err := builder.ParseMode(ctx, name)
		if err != nil {
			return builder, nil, err
		}
		if !slices.ContainsFunc(modes, m.Same) {
			modes = append(modes, m)
		}
	}
	return builder, modes, nil
}
