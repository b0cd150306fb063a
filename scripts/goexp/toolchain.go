package main

import (
	"context"
	"flag"
	"fmt"

	"goexp/scripts/mode"
)

var toolchainCommand = command{
	name:    "toolchain",
	args:    "[-o DIR] MODE",
	summary: "build a Go toolchain with a mode on, and print its GOROOT",
	details: `
Builds a complete Go with MODE on by default, in the user's cache, and prints
its GOROOT. The first toolchain takes a minute or two, and the rest a second.

MODE is one of these, or a comma list as GOEXPERIMENT takes it:

` + mode.Table(),
	examples: `
  "$(goexp toolchain fullstencil)/bin/go" test ./...
  goexp toolchain -o ~/sdk/stencil fullstencil,nogreenteagc`,

	setup: func(flags *flag.FlagSet) action {
		goroot := gorootFlag(flags)
		out := flags.String("o", "", "copy the toolchain to `DIR`, and print that")
		return func(ctx context.Context, args []string) error {
			if len(args) != 1 {
				return usageError("name one mode:\n" + mode.Table())
			}
			builder, err := newBuilder(ctx, *goroot)
			if err != nil {
				return err
			}
			m, err := builder.ParseMode(ctx, args[0])
			if err != nil {
				return err
			}
			t, err := builder.Build(ctx, m)
			if err == nil && *out != "" {
				t, err = t.CopyTo(ctx, *out)
			}
			if err == nil {
				fmt.Println(t.GOROOT)
			}
			return err
		}
	},
}
