// Goexp builds Go toolchains with experimental compiler modes, measures code
// under each, and reports the trade-offs. Run goexp --help for its commands.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"goexp/scripts/mode"
	"goexp/scripts/toolchain"
)

// A command is one thing that goexp does.
type command struct {
	name     string // one or two words
	args     string
	summary  string
	details  string
	examples string

	// setup declares the flags, and returns what to run once they are parsed.
	setup func(flags *flag.FlagSet) action
}

type action func(ctx context.Context, args []string) error

var commands = []command{
	compareCommand, explainCommand, benchCommand, reportCommand,
	toolchainCommand,
	conformanceCommand,
	patchApplyCommand, patchBuildCommand, patchExportCommand,
}

// A usageError is a mistake on the command line.
type usageError string

func (e usageError) Error() string { return string(e) }

func main() {
	log.SetFlags(0)
	log.SetPrefix("goexp: ")

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := run(ctx, os.Args[1:])
	stop()
	if err == nil {
		return
	}
	log.Print(err)
	if _, ok := errors.AsType[usageError](err); ok {
		os.Exit(2)
	}
	os.Exit(1)
}

func run(ctx context.Context, args []string) error {
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	for _, c := range commands {
		if words := strings.Fields(c.name); len(args) >= len(words) && slices.Equal(args[:len(words)], words) {
			return c.run(ctx, args[len(words):])
		}
	}
	if len(args) == 0 || slices.Contains([]string{"-h", "-help", "--help"}, args[len(args)-1]) {
		printOverview()
		return nil
	}
	return usageError(fmt.Sprintf("unknown command %q; see goexp --help", strings.Join(args[:min(len(args), 2)], " ")))
}

func (c command) run(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := c.setup(flags)

	// As in go test, flags may follow the operands.
	var operands, literal []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, literal = args[:i], args[i+1:]
	}
	err := flags.Parse(args)
	for err == nil && flags.NArg() > 0 {
		operands = append(operands, flags.Arg(0))
		err = flags.Parse(flags.Args()[1:])
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		c.printHelp(flags)
		return nil
	case err != nil:
		err = usageError(err.Error())
	default:
		err = act(ctx, append(operands, literal...))
	}
	if _, ok := errors.AsType[usageError](err); ok {
		return fmt.Errorf("%w\nusage: goexp %s %s\nSee goexp %[2]s --help", err, c.name, c.args)
	}
	if err == nil {
		return nil
	}
	err = toolchain.AdviseNewerGo(err)
	if goroot := flags.Lookup("goroot"); goroot != nil && goroot.Value.String() != "" {
		return toolchain.AdviseGoroot(err)
	}
	return err
}

// printHelp describes c. It omits the flags that have no usage text.
func (c command) printHelp(flags *flag.FlagSet) {
	fmt.Printf("usage: goexp %s %s\n\n%s\n\n", c.name, c.args, strings.TrimSpace(c.details))
	var defaults strings.Builder
	listed := flag.NewFlagSet(c.name, flag.ContinueOnError)
	listed.SetOutput(&defaults)
	flags.VisitAll(func(f *flag.Flag) {
		if f.Usage != "" {
			listed.Var(f.Value, f.Name, f.Usage)
			listed.Lookup(f.Name).DefValue = f.DefValue
		}
	})
	if listed.PrintDefaults(); defaults.Len() > 0 {
		fmt.Printf("Flags:\n%s\n", &defaults)
	}
	fmt.Printf("Examples:%s\n", c.examples)
}

func printOverview() {
	fmt.Print("goexp measures the compiler designs that Go did not choose.\n\nusage: goexp COMMAND [--help]\n\nCommands:\n")
	for _, c := range commands {
		fmt.Printf("  %-13s %s\n", c.name, c.summary)
	}
	fmt.Printf(`
Modes:
%s

Examples:
  goexp compare ./...                  # what do generics cost my benchmarks?
  "$(goexp toolchain fullstencil)/bin/go" test ./...
`, mode.Table())
}
