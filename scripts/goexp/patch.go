package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"path/filepath"

	"goexp/scripts/fork"
	"goexp/scripts/toolchain"
)

var patchApplyCommand = command{
	name:    "patch apply",
	args:    "[-reject] [DIR]",
	summary: "make a patched Go tree to edit",
	details: `
Makes DIR (build/tree by default) a Go tree with the checkout's patches/ and
src/, or brings it up to date. It refuses to overwrite edits that are not exported.`,
	examples: `
  goexp patch apply
  goexp patch apply -goroot ~/sdk/gotip -reject build/tip`,

	setup: func(flags *flag.FlagSet) action {
		goroot := gorootFlag(flags)
		reject := flags.Bool("reject", false, "in a new tree, leave hunks that do not apply in .rej files")
		return onTree(func(ctx context.Context, tree fork.Tree) error {
			var err error
			if tree.Exists() && *goroot == "" && !*reject {
				err = tree.Update(ctx)
			} else {
				err = createTree(ctx, tree, *goroot, *reject)
			}
			if err == nil {
				log.Print("edit the tree, then run goexp patch build and goexp patch export")
				fmt.Println(tree.Dir)
			}
			return err
		})
	},
}

// createTree makes tree from the base that goroot selects.
func createTree(ctx context.Context, tree fork.Tree, goroot string, reject bool) error {
	base, err := toolchain.NewBase(ctx, goroot)
	if err != nil {
		return err
	}
	err = tree.Create(ctx, base.CopyEditable, reject)
	if _, ok := errors.AsType[*fork.MismatchError](err); ok && !reject {
		return toolchain.AdviseRelease(fmt.Errorf("%w\nTo port the patches to %s, add -reject", err, base.Version), base.Version)
	}
	return err
}

var patchBuildCommand = command{
	name:    "patch build",
	args:    "[DIR]",
	summary: "build the tools of that tree, compiling only what changed",
	details: `
Builds the go command and tools of the editable tree in DIR (build/tree by
default) with the Go that it was made from, and prints the path of its go command.`,
	examples: `
  goexp patch build && GOEXPERIMENT=fullstencil build/tree/bin/go test slices`,

	setup: func(flags *flag.FlagSet) action {
		goroot := flags.String("goroot", "", "find the Go that the tree was made from in `DIR`, if it has moved")
		return onTree(func(ctx context.Context, tree fork.Tree) error {
			if err := tree.Check(); err != nil {
				return err
			}
			if err := toolchain.BuildEditable(ctx, tree.Dir, *goroot); err != nil {
				return err
			}
			fmt.Println(filepath.Join(tree.Dir, "bin", "go"))
			return nil
		})
	},
}

var patchExportCommand = command{
	name:    "patch export",
	args:    "[-topic NAME] [DIR]",
	summary: "write that tree's changes back to patches/ and src/",
	details: `
Writes the changes in DIR (build/tree by default) to the checkout, and prints
the files that changed. New files go to src/. A hunk stays in its patch, and a
new one joins the nearest in its file. It refuses to overwrite edits made to
patches/ or src/ since the last apply or export.`,
	examples: `
  goexp patch export
  goexp patch export -topic loop-unrolling`,

	setup: func(flags *flag.FlagSet) action {
		topic := flags.String("topic", "", "put new hunks in patches/NN-`NAME`.patch, which is made if need be")
		return onTree(func(ctx context.Context, tree fork.Tree) error {
			changed, err := tree.Export(ctx, *topic)
			for _, name := range changed {
				fmt.Println(name)
			}
			return err
		})
	},
}

// onTree returns an action that runs act on the tree that its operand names.
func onTree(act func(context.Context, fork.Tree) error) action {
	return func(ctx context.Context, args []string) error {
		if len(args) > 1 {
			return usageError("name at most one folder")
		}
		checkout, err := fork.FindCheckout()
		if err != nil {
			return err
		}
		dir, err := filepath.Abs(append(args, filepath.Join(checkout, "build", "tree"))[0])
		if err != nil {
			return err
		}
		return act(ctx, fork.Tree{Dir: dir, Checkout: checkout})
	}
}
