package explain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/pprof/profile"

	"goexp/scripts/build"
	"goexp/scripts/proc"
	"goexp/scripts/workload"
)

// profile runs the target, if it should be run, and fills in s.cpu.
func (e *explainer) profile(ctx context.Context, builder *build.Builder, binary string, s *side) error {
	path := filepath.Join(e.scratch, string(s.mode)+".pprof")
	// Preemption signals would skew the samples on a busy machine.
	cmd := builder.Exec(e.target, binary).With("GODEBUG=" + strings.TrimPrefix(os.Getenv("GODEBUG")+",asyncpreemptoff=1", ","))
	switch {
	case e.target.Kind == workload.Test:
		log.Printf("running its benchmarks under %s", s.mode)
		pattern := cmp.Or(e.Bench, ".")
		var err error
		s.benchmarks, err = runBenchmarks(ctx, cmd.Arg("-test.run=^$", "-test.v", "-test.bench="+pattern, "-test.benchtime="+e.Benchtime, "-test.benchmem", "-test.cpuprofile="+path))
		if err != nil {
			return fmt.Errorf("the benchmarks fail under %s: %w", s.mode, err)
		}
		if s.benchmarks == nil {
			if e.Bench != "" {
				return fmt.Errorf("no benchmark in %s matches %q; see what there is with go test -list Benchmark", e.target.ImportPath, pattern)
			}
			return nil
		}
	case e.RunMain:
		log.Printf("running it under %s", s.mode)
		if err := builder.Profiled(ctx, e.target, binary, path); err != nil {
			return err
		}
		if err := cmd.In(e.target.Root).Arg(e.Args...).Stream(ctx, os.Stderr, os.Stderr); err != nil {
			return fmt.Errorf("%s fails under %s: %w", e.target.ImportPath, s.mode, err)
		}
	default:
		return nil
	}

	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	p, err := profile.ParseData(data)
	if err != nil {
		return fmt.Errorf("reading the CPU profile: %w", err)
	}
	s.cpu, s.sampleCount = e.sources.shares(p), countSamples(p)
	return nil
}

// runBenchmarks runs a test binary, and returns the result lines of package
// testing, without any that a benchmark printed.
func runBenchmarks(ctx context.Context, cmd proc.Cmd) (results []string, err error) {
	prefix := build.NewEventPrefix()
	out, err := cmd.With(build.EventVariable + "=" + prefix).CombinedOutput(ctx)
	var transcript strings.Builder
	for line := range strings.Lines(out) {
		text, kind, operand := build.CutEvent(line, prefix)
		transcript.WriteString(text)
		switch kind {
		case build.ResultEvent:
			results = append(results, operand)
		case build.FailEvent: // a failure after the first iteration can leave the exit status 0
			err = cmp.Or(err, errors.New(strings.TrimSpace(operand)+" failed"))
		}
	}
	if exit, ok := errors.AsType[*proc.Error](err); ok {
		err = exit.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, strings.TrimSpace(transcript.String()))
	}
	return results, nil
}

func countSamples(p *profile.Profile) (count int64) {
	for _, sample := range p.Sample {
		count += sample.Value[0]
	}
	return count
}

// shares returns the share of p's samples that have each declaration on their
// stack. Callees count, since a mode may inline them.
func (s *sources) shares(p *profile.Profile) map[string]float64 {
	total := float64(countSamples(p))
	shares := map[string]float64{}
	for _, sample := range p.Sample {
		seen := map[*decl]bool{}
		for _, location := range sample.Location {
			for _, line := range location.Line {
				f, _ := s.trimmedFile(line.Function.Filename)
				if d := s.declAt(f, int(line.Line)); d != nil && !seen[d] {
					seen[d] = true
					shares[d.id] += float64(sample.Value[0]) / total
				}
			}
		}
	}
	return shares
}
