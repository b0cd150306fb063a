// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Package inventory lets a package leave out the code and type descriptors that
// one of its imports holds (GOEXPERIMENT=dedupgenerics).
//
// Nobody owns an instantiation, a wrapper of an unnamed type or such a type's
// descriptor. Stock Go emits one in every package that mentions it, and the linker
// keeps one copy. Here a package exports a hash of each. A compiler sees only its
// direct imports, so each passes on the instantiations of all packages below it. Of
// the rest, which are many more and cost little each, it lists only those that it uses.
//
// A function is left out only at the last moment, so inlining and escape analysis
// are as they would be. Its hash covers all that makes one copy unfit to stand in
// for another: its escape summary, and the flags that shape its code.
package inventory

import (
	"encoding/binary"
	"fmt"
	"internal/buildcfg"
	"internal/pkgbits"
	"maps"
	"slices"
	"sync"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/internal/hash"
	"cmd/internal/obj"
	"cmd/internal/objabi"
)

// A collision among 100,000 keys has a chance of 1 in 10^9, and would fail the link.
const keySize = 8

var (
	instances = map[string]string{} // the keys that each package below this one holds, joined
	imported  []string              // those, and the other keys of the direct imports

	newInstances, others []byte // this package's keys

	heldFuncs = map[*ir.Func]bool{}
)

// Enabled reports whether the experiment is on.
func Enabled() bool { return buildcfg.Experiment.DedupGenerics }

var heldKeys = sync.OnceValue(func() map[uint64]struct{} {
	total := 0
	for _, keys := range imported {
		total += len(keys) / keySize
	}
	held := make(map[uint64]struct{}, total)
	for _, keys := range imported {
		for ; keys != ""; keys = keys[keySize:] {
			held[binary.LittleEndian.Uint64([]byte(keys[:keySize]))] = struct{}{}
		}
	}
	return held
})

// heldElsewhere reports whether an import holds the given variant of sym.
// If none does, this package must emit it.
func heldElsewhere(sym *obj.LSym, variant string) bool {
	// A shared library cannot refer to all of another's symbols (see noder.readBodies).
	if !Enabled() || base.Ctxt.Flag_linkshared {
		return false
	}
	sum := hash.Sum32([]byte(sym.Name + variant))
	_, held := heldKeys()[binary.LittleEndian.Uint64(sum[:])]
	if !objabi.IsInstance(sym.Name) {
		others = append(others, sum[:keySize]...)
	} else if !held {
		newInstances = append(newInstances, sum[:keySize]...)
	}
	return held
}

// SkipType reports whether to leave out the descriptor sym, which any package may emit.
func SkipType(sym *obj.LSym) bool { return heldElsewhere(sym, "") }

// SkipFunc reports whether to leave out fn. A closure goes with the function around it.
func SkipFunc(fn *ir.Func) bool {
	for fn.ClosureParent != nil {
		fn = fn.ClosureParent
	}
	// The runtime's check for write barriers needs all of its call graph.
	if !Enabled() || !fn.Dupok() || len(fn.Body) == 0 || base.Flag.CompilingRuntime {
		return false
	}
	held, asked := heldFuncs[fn]
	if !asked {
		sym := fn.Linksym()
		held = heldElsewhere(sym, fmt.Sprintln("", fn.ABI, base.Ctxt.Variants[sym],
			base.Flag.Cfg.Instrumenting, base.Flag.N, base.Flag.LowerL, base.Debug.Checkptr, base.Flag.Spectre, base.Flag.B, base.Flag.Dwarf))
		heldFuncs[fn] = held
	}
	return held
}

// Read reads the lists in an import's export data.
func Read(r *pkgbits.Decoder) {
	if !Enabled() {
		return
	}
	for range r.Len() {
		if path, keys := r.String(), r.String(); instances[path] == "" {
			instances[path], imported = keys, append(imported, keys)
		}
	}
	imported = append(imported, r.String())
}

// Write exports this package's lists.
func Write(w *pkgbits.Encoder) {
	if !Enabled() {
		return
	}
	if len(newInstances) > 0 {
		instances[base.Ctxt.Pkgpath] = string(newInstances)
	}
	w.Len(len(instances))
	for _, path := range slices.Sorted(maps.Keys(instances)) {
		w.String(path)
		w.String(instances[path])
	}
	w.String(string(others))
}
