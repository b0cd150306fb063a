// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Folding (GOEXPERIMENT=dedupgenerics) keeps one copy of the instantiations of a
// generic that no program can tell apart, such as those of a sort for *A and *B.
//
// Two are equivalent if they have the same code, stack maps, line table and inline
// tree, and refer to symbols that are the same or are equivalent in turn. To find
// them, those that are alike in themselves start in one class, and a class is split
// until its members all refer to the same classes. That folds mutual recursion too.
//
// Only instantiations of one generic are folded, so a traceback, which prints F[...],
// stays true. Symbols, profiles and DWARF name the copy F[go.folded.N], for N copies.

package ld

import (
	"encoding/binary"
	"fmt"
	"internal/abi"
	"internal/buildcfg"
	"slices"
	"strings"

	"cmd/internal/dwarf"
	"cmd/internal/obj"
	"cmd/internal/objabi"
	"cmd/link/internal/loader"
	"cmd/link/internal/sym"
)

// A foldable is a function of an instantiation, or data that only points to one.
type foldable struct {
	sym     loader.Sym
	targets []loader.Sym // of its relocations
}

// A foldClass holds symbols that are not known to differ, in the order that they were loaded.
type foldClass []*foldable

func (ctxt *Link) foldInstances() {
	// Another module could refer to any symbol by name.
	if !buildcfg.Experiment.DedupGenerics || ctxt.DynlinkingGo() {
		return
	}
	ldr := ctxt.loader
	// Code that was compiled with -N is for a debugger, which needs its variables.
	forDebugging := map[*sym.Library]bool{}
	for _, lib := range ctxt.Library {
		if flags := ldr.Lookup(dwarf.CUInfoPrefix+"producer."+lib.Pkg, 0); flags != 0 {
			forDebugging[lib] = slices.Contains(strings.Fields(string(ldr.Data(flags))), "-N")
		}
	}
	var all foldClass
	for s := loader.Sym(1); int(s) < ldr.NDef(); s++ {
		if ldr.AttrReachable(s) && isFoldable(ldr, s) && !forDebugging[ldr.SymUnit(s).Lib] {
			all = append(all, &foldable{sym: s})
		}
	}

	// A class is known by its first member, and a symbol in none by itself.
	first := map[loader.Sym]loader.Sym{}
	classes := []foldClass{all}
	split := func(key func([]byte, *foldable) []byte) (changed bool) {
		var parts []foldClass
		for _, class := range classes {
			more := class.split(key)
			parts, changed = append(parts, more...), changed || len(more) != 1 || len(more[0]) != len(class)
		}
		clear(first)
		for _, class := range parts {
			for _, member := range class {
				first[member.sym] = class[0].sym
			}
		}
		classes = parts
		return changed
	}
	split(func(key []byte, f *foldable) []byte {
		return appendInts(append(key, objabi.WithTypeArgs(ldr.SymName(f.sym), "")...), ldr.SymSize(f.sym))
	})
	split(func(key []byte, f *foldable) []byte { return f.describe(ctxt, key) })
	for split(func(key []byte, f *foldable) []byte {
		for _, target := range f.targets {
			if class, ok := first[target]; ok {
				target = class
			}
			key = appendInts(key, target)
		}
		return key
	}) {
	}

	names := map[string]int{}
	for _, class := range classes {
		kept := class[0].sym
		for _, member := range class[1:] {
			ldr.Fold(member.sym, kept)
		}
		if ldr.SymType(kept).IsText() {
			list := fmt.Sprint(objabi.Folded, ".", len(class))
			name := objabi.WithTypeArgs(ldr.SymName(kept), list)
			if names[name]++; names[name] > 1 {
				name = objabi.WithTypeArgs(name, fmt.Sprint(list, ".", names[name]))
			}
			ldr.Share(kept, name, ctxt.sharedDIE(kept, name))
		}
	}
}

// isFoldable leaves out the code of the FIPS module, whose kind is another.
func isFoldable(ldr *loader.Loader, s loader.Sym) bool {
	kind := ldr.SymType(s)
	if kind != sym.STEXT && kind != sym.SRODATA || ldr.IsExternal(s) {
		return false
	}
	name := ldr.SymName(s)
	if kind == sym.STEXT {
		info := ldr.FuncInfo(s)
		return objabi.IsInstance(name) && info.Valid()
	}
	isJumpTable := strings.HasSuffix(strings.TrimRight(name, "0123456789"), ".jump")
	return (isJumpTable || strings.HasSuffix(name, "·f")) && objabi.IsInstance(name)
}

// split returns the parts of c that share a key, other than those of one member.
func (c foldClass) split(key func([]byte, *foldable) []byte) (parts []foldClass) {
	var buffer []byte
	indexes := map[string]int{}
	for _, member := range c {
		buffer = key(buffer[:0], member)
		i, ok := indexes[string(buffer)]
		if !ok {
			i, parts = len(parts), append(parts, nil)
			indexes[string(buffer)] = i
		}
		parts[i] = append(parts[i], member)
	}
	return slices.DeleteFunc(parts, func(part foldClass) bool { return len(part) == 1 })
}

func appendInts[N ~int | ~int32 | ~int64 | ~uint32](key []byte, values ...N) []byte {
	for _, value := range values {
		key = binary.AppendVarint(key, int64(value))
	}
	return key
}

func appendSized[S string | []byte](key []byte, s S) []byte {
	return append(appendInts(key, len(s)), s...)
}

// describe appends all that can be observed of f, other than its targets, which it collects.
func (f *foldable) describe(ctxt *Link, key []byte) []byte {
	ldr := ctxt.loader
	contents := func(s loader.Sym) {
		key = appendSized(appendInts(key, ldr.SymSize(s)), ldr.Data(s))
		for i, relocs := 0, ldr.Relocs(s); i < relocs.Count(); i++ {
			// Markers that name a symbol were for deadcode, which is over.
			if r := relocs.At(i); !r.IsMarker() || r.Sym() == 0 {
				key = appendInts(key, int64(r.Off()), int64(r.Siz()), int64(r.Reloc.Type()), r.Add())
				f.targets = append(f.targets, r.Sym())
			}
		}
		key = appendInts(key, -1)
	}
	contents(f.sym)
	key = appendInts(key, ldr.SymVersion(f.sym), int(ldr.SymAlign(f.sym)))
	info := ldr.FuncInfo(f.sym)
	if !info.Valid() {
		return key
	}
	info.Preload()
	key = fmt.Append(key, ldr.IsNoSplit(f.sym))
	key = appendInts(key, info.Args(), info.Locals(), int(info.FuncID()), int(info.FuncFlag()), int(info.StartLine()))

	funcdata := ldr.Funcdata(f.sym, nil)
	key = appendInts(key, len(funcdata))
	for _, data := range funcdata {
		if key = fmt.Append(key, data != 0); data != 0 {
			contents(data)
		}
	}

	// Equal tables are one symbol, but each package numbers files in its own way.
	pcsp, pcfile, pcline, pcinline, pcdata := ldr.PcdataAuxs(f.sym, nil)
	key = appendInts(appendInts(appendInts(key, pcsp, pcline, pcinline), len(pcdata)), pcdata...)
	files := ldr.SymUnit(f.sym).FileTable
	ranges := obj.NewPCIter(uint32(ctxt.Arch.MinLC))
	for ranges.Init(ldr.Data(pcfile)); !ranges.Done; ranges.Next() {
		key = appendSized(appendInts(key, ranges.NextPC), files[ranges.Value])
	}
	for i := range info.NumInlTree() {
		call := info.InlTree(int(i))
		key = appendInts(key, call.Parent, call.Line, call.ParentPC)
		key = appendSized(appendSized(key, files[call.File]), objabi.WithTypeArgs(ldr.SymName(call.Func), ""))
	}
	return key
}

// sharedDIE returns a DWARF entry for fn with no variables and no inlined calls,
// since their types and names would be those of one instantiation.
func (ctxt *Link) sharedDIE(fn loader.Sym, name string) loader.Sym {
	ldr, arch := ctxt.loader, ctxt.Arch
	if original, _, _, _ := ldr.GetFuncDwarfAuxSyms(fn); original == 0 {
		return 0
	}
	die := ldr.MakeSymbolUpdater(ldr.CreateExtSym("", 0))
	die.SetType(sym.SDWARFFCN)
	info := ldr.FuncInfo(fn)
	isWrapper := info.FuncID() == abi.FuncIDWrapper
	if isWrapper {
		die.AddUleb(dwarf.DW_ABRV_WRAPPER)
	} else {
		die.AddUleb(dwarf.DW_ABRV_FUNCTION)
	}
	die.Addstring(name)
	if buildcfg.Experiment.Dwarf5 {
		die.AddSymRef(arch, fn, 0, objabi.R_DWTXTADDR_U4, 4)
		die.AddUleb(uint64(ldr.SymSize(fn)))
	} else {
		die.AddAddrPlus(arch, fn, 0)
		die.AddAddrPlus(arch, fn, ldr.SymSize(fn))
	}
	die.AddBytes([]byte{1, dwarf.DW_OP_call_frame_cfa})
	if !isWrapper {
		_, pcfile, _, _, _ := ldr.PcdataAuxs(fn, nil)
		file := obj.NewPCIter(uint32(arch.MinLC))
		file.Init(ldr.Data(pcfile))
		die.AddUint32(arch, uint32(1+file.Value))
		die.AddUleb(uint64(info.StartLine()))
	}
	die.AddBytes([]byte{1, 0}) // a trampoline, or external; and no children
	return die.Sym()
}
