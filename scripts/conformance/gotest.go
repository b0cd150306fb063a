package conformance

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"goexp/scripts/fsutil"
	"goexp/scripts/proc"
)

// A testSuite is a set of packages to run go test on.
type testSuite struct {
	name     string
	goCmd    proc.Cmd // of the mode, in the folder to run in
	patterns []string
	flags    []string

	buildFlags []string

	// shards lists flags that each select a part of the tests, so that a long
	// package can resume too.
	shards [][]string
}

// A checked is a package's result under the mode, with stock's on each test
// that failed.
type checked struct {
	packageResult
	FailsInStock []string
}

// runSuite runs what an earlier call has not shown to be sound, and tallies the whole.
func (r *run) runSuite(ctx context.Context, s testSuite) (row, error) {
	list, err := s.goCmd.Arg("list", "-f={{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}{{end}}").Arg(s.buildFlags...).Arg(s.patterns...).Output(ctx)
	if err != nil {
		return row{}, err
	}
	if s.shards == nil {
		s.shards = [][]string{nil}
	}

	total := row{name: s.name}
	for i, shard := range s.shards {
		record := func(pkg string) string {
			return filepath.Join(r.dir, "results", url.PathEscape(fmt.Sprint(s.name, " ", pkg, " ", i)))
		}
		var todo []string
		for pkg := range strings.FieldsSeq(list) {
			var saved checked
			data, _ := os.ReadFile(record(pkg))
			if json.Unmarshal(data, &saved) == nil && r.tally(saved).ok() {
				total.add(r.tally(saved))
			} else {
				todo = append(todo, pkg)
			}
		}
		if len(todo) == 0 {
			continue
		}

		log.Printf("%s: %s", s.name, strings.TrimSpace(fmt.Sprint(len(todo), " to test ", strings.Join(shard, " "))))
		err := goTest(ctx, s.goCmd, s, todo, shard, func(result packageResult) error {
			result, err := r.pastPanics(ctx, s, shard, result)
			if err != nil {
				return err
			}
			c, err := r.control(ctx, s, result)
			if err != nil {
				return err
			}
			counts := r.tally(c)
			total.add(counts)
			for _, id := range counts.failures {
				log.Printf("FAIL %s\n%s", id, c.Output[id.Test])
			}
			data, err := json.Marshal(c)
			return errors.Join(err, fsutil.WriteFile(record(c.Package), data))
		})
		if err != nil {
			return row{}, err
		}
	}
	return total, nil
}

// pastPanics runs a package again without each listed test that panicked, since
// the panic ended it, and would hide the tests that follow.
func (r *run) pastPanics(ctx context.Context, s testSuite, flags []string, result packageResult) (packageResult, error) {
	panicked := map[string]string{} // the output of each
	for {
		before := len(panicked)
		for test, output := range result.Output {
			if _, listed := r.expected[testID{result.Package, test}]; listed && strings.Contains(output, "\npanic: ") {
				panicked[test] = output
			}
		}
		if len(panicked) == before {
			break
		}
		skip := "-skip=" + proc.ExactPattern("", slices.Sorted(maps.Keys(panicked))...)
		err := goTest(ctx, s.goCmd, s, []string{result.Package}, append(slices.Clone(flags), skip), func(again packageResult) error {
			result = again
			return nil
		})
		if err != nil {
			return result, err
		}
	}
	for test, output := range panicked {
		result.Tests[test], result.Output[test] = failed, output
	}
	return result, nil
}

// control runs the failures in result under stock Go.
func (r *run) control(ctx context.Context, s testSuite, result packageResult) (checked, error) {
	c := checked{packageResult: result}
	failures := slices.Sorted(maps.Keys(result.Tests))
	failures = slices.DeleteFunc(failures, func(test string) bool { return result.Tests[test] != failed })
	if len(failures) == 0 {
		return c, nil
	}

	var flags []string
	if !slices.Contains(failures, wholePackage) {
		flags = []string{"-run=" + proc.ExactPattern("", failures...)}
	}
	err := goTest(ctx, r.stockCmd.In(s.goCmd.Dir), s, []string{result.Package}, flags, func(stock packageResult) error {
		c.FailsInStock = slices.DeleteFunc(failures, func(test string) bool { return stock.Tests[test] != failed })
		return nil
	})
	return c, err
}

// goTest tests packages, and calls done with the result of each.
func goTest(ctx context.Context, goCmd proc.Cmd, s testSuite, packages, flags []string, done func(packageResult) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	events, output := io.Pipe()
	var stderr strings.Builder
	exited := make(chan error, 1)
	go func() {
		exited <- goCmd.Arg("test", "-json", "-count=1", "-vet=off", "-timeout=30m").
			Arg(s.buildFlags...).Arg(packages...).Arg(s.flags...).Arg(flags...).Stream(ctx, output, &stderr)
		output.Close()
	}()

	finished := 0
	err := readEvents(events, func(result packageResult) error {
		finished++
		return done(result)
	})
	if err != nil {
		cancel()
		events.Close()
		<-exited
		return err
	}
	if err := <-exited; finished != len(packages) {
		return fmt.Errorf("%s: only %d of %d packages finished: %w\n%s", s.name, finished, len(packages), err, &stderr)
	}
	return nil
}
