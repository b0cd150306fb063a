// Sweet writes the input of one of the Sweet benchmarks in
// golang.org/x/benchmarks, in place of Sweet's large asset archive. It writes
// the same bytes every time.
//
// Usage:
//
//	go run ./gen/sweet BENCHMARK DIR
package main

import (
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// files maps the names of files to their contents.
type files map[string][]byte

var generators = map[string]func(*rand.Rand) (files, error){
	"biogo-igor":    alignments,
	"biogo-krishna": genome,
	"bleve-index":   wiki,
	"gopher-lua":    lua,
	"markdown":      markdown,
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 || generators[os.Args[1]] == nil {
		log.Fatalf("usage: sweet %s DIR", strings.Join(slices.Sorted(maps.Keys(generators)), "|"))
	}
	benchmark, dir := os.Args[1], os.Args[2]
	out, err := generators[benchmark](rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		log.Fatalf("generating the input of %s: %v", benchmark, err)
	}
	for name, data := range out {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// between returns a number from lo to hi, inclusive.
func between(r *rand.Rand, lo, hi int) int { return lo + r.IntN(hi-lo+1) }
