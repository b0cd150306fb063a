package conformance

import (
	"context"
	"fmt"
	"log"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"goexp/scripts/fsutil"
	"goexp/scripts/randprog"
	"goexp/scripts/randprog/escape"
)

const (
	randomSeeds, seedsPerProgram       = 2000, 100
	escapeSeeds, escapeSeedsPerProgram = 600, 50
)

// A randomProgram is a range of seeds that are built together.
type randomProgram struct {
	name      string
	seedCount int
	check     func(ctx context.Context, dir string) error // dir is empty
}

// randomPrograms checks random generic programs. It counts seeds, and keeps a
// directory for each program that passes, so as not to repeat it.
func (r *run) randomPrograms(ctx context.Context) (row, error) {
	result := row{name: "seeds of random generic programs"}
	log.Print(result.name)
	for _, program := range append(r.listDifferentialPrograms(), r.listEscapePrograms()...) {
		err := fsutil.Publish(ctx, filepath.Join(r.dir, "random", program.name), fsutil.Exists, func(dir string) error {
			return program.check(ctx, dir)
		})
		switch {
		case ctx.Err() != nil:
			return result, context.Cause(ctx)
		case err != nil:
			log.Printf("FAIL %s\n%v", program.name, err)
			result.failures = append(result.failures, testID{"randprog", program.name})
		default:
			result.passed += program.seedCount
		}
	}
	return result, nil
}

// listDifferentialPrograms returns the programs whose output must equal stock's.
func (r *run) listDifferentialPrograms() (programs []randomProgram) {
	for first := 0; first < randomSeeds; first += seedsPerProgram {
		name := fmt.Sprintf("seeds %d to %d", first, first+seedsPerProgram-1)
		programs = append(programs, randomProgram{name, seedsPerProgram, func(ctx context.Context, dir string) error {
			if err := randprog.Write(dir, first, first+seedsPerProgram); err != nil {
				return err
			}
			var got, want string
			var both errgroup.Group
			both.Go(func() (err error) { got, err = randprog.Output(ctx, r.goCmd, dir); return })
			both.Go(func() (err error) { want, err = randprog.Output(ctx, r.stockCmd, dir); return })
			if err := both.Wait(); err != nil {
				return err
			}
			return randprog.Compare(got, want)
		}})
	}
	return programs
}

// listEscapePrograms returns the programs that check their own pointers. They
// use the mode's configurations in rotation.
func (r *run) listEscapePrograms() (programs []randomProgram) {
	configs := escape.GetConfigs(r.goCmd, r.Toolchain.Mode)
	if len(configs) == 0 {
		return nil
	}
	for first := 0; first < escapeSeeds; first += escapeSeedsPerProgram {
		config, seeds := configs[len(programs)%len(configs)], escape.Seeds{First: first, End: first + escapeSeedsPerProgram}
		name := fmt.Sprintf("escape seeds %d to %d", seeds.First, seeds.End-1)
		programs = append(programs, randomProgram{name, escapeSeedsPerProgram, func(ctx context.Context, _ string) error {
			for err := range config.Check(ctx, seeds) {
				return err // attributing every failure takes many builds
			}
			return nil
		}})
	}
	return programs
}
