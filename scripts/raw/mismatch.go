package raw

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A property is something that results must share to be comparable. Its value
// completes the phrase "results from different".
type property string

const (
	cpuProperty    property = "CPUs"
	goosProperty   property = "operating systems (GOOS)"
	goarchProperty property = "architectures (GOARCH)"
	runProperty    property = "goexp runs"
	procsProperty  property = "GOMAXPROCS values"
)

// machineProperties maps a configuration key to the property that it records.
var machineProperties = map[string]property{"cpu": cpuProperty, "goos": goosProperty, "goarch": goarchProperty}

// An observation is a value of a property, and the first file that has it.
type observation struct{ value, file string }

// observations holds the distinct values of each property.
type observations map[property][]observation

func (o observations) add(p property, value, file string) {
	const maxValues = 8
	isKnown := slices.ContainsFunc(o[p], func(known observation) bool { return known.value == value })
	if !isKnown && len(o[p]) < maxValues {
		o[p] = append(o[p], observation{value, file})
	}
}

// findMismatches describes each property that has several values in results,
// within one file or across files. A file that omits a property matches any value.
func findMismatches(results []*Results) (mismatches []string) {
	all := observations{}
	for _, r := range results {
		for p, values := range r.observed {
			for _, o := range values {
				all.add(p, o.value, o.file)
			}
		}
		if !r.Native && len(r.Samples) > 0 {
			all.add(runProperty, "none", r.Files[0])
		}
	}
	if ids := slices.Collect(maps.Keys(findProcsConflicts(results))); ids != nil {
		first := slices.MinFunc(ids, func(a, b PackageID) int {
			return cmp.Or(cmp.Compare(a.Workload, b.Workload), cmp.Compare(a.Path, b.Path))
		})
		for _, r := range results {
			if procs := r.Procs[first]; procs != 0 {
				all.add(procsProperty, fmt.Sprint(procs), r.Mode)
			}
		}
	}
	for _, p := range []property{cpuProperty, goosProperty, goarchProperty, runProperty, procsProperty} {
		if len(all[p]) < 2 {
			continue
		}
		var values []string
		for _, o := range all[p] {
			values = append(values, o.value+" in "+o.file)
		}
		mismatches = append(mismatches, fmt.Sprintf("different %s: %s", p, strings.Join(values, ", ")))
	}
	return mismatches
}

// alignResults reads mismatched results again, so that the same benchmark has
// the same Series in each: without its workload if only some files record one,
// and without its GOMAXPROCS suffix where that differs.
func alignResults(dir string, results []*Results) (err error) {
	ignoreWorkloads := !AllNative(results)
	for i, r := range results {
		if ignoreWorkloads && r.Native {
			if results[i], err = (&parser{ignoreWorkloads: true}).read(dir, r.Input); err != nil {
				return err
			}
		}
	}
	dropContradictedGuesses(results)
	conflicts := findProcsConflicts(results)
	if len(conflicts) == 0 {
		return nil
	}
	for i, r := range results {
		p := &parser{ignoreWorkloads: ignoreWorkloads, trimmedProcs: map[PackageID]int{}}
		for id := range conflicts {
			p.trimmedProcs[id] = r.Procs[id]
		}
		if results[i], err = p.read(dir, r.Input); err != nil {
			return err
		}
		results[i].Procs = r.Procs
		for id := range conflicts {
			if r.Procs[id] != 0 {
				r.Procs[id] = 1 // what remains of a name is literal
			}
		}
	}
	return nil
}

// AllNative reports whether goexp wrote every one of results.
func AllNative(results []*Results) bool {
	return !slices.ContainsFunc(results, func(r *Results) bool { return !r.Native })
}
