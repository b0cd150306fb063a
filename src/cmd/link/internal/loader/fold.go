// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package loader

import "cmd/internal/objabi"

// folds records the work of ld/fold.go.
type folds struct {
	keptFor []Sym // by symbol: the one that stands for it, itself if it is shared, or else 0
	shared  map[Sym]sharedFunc

	anonymous map[Sym]Sym // for an instance that is inlined in a shared function
}

// A sharedFunc serves several instantiations, so it must not pass for one of them.
type sharedFunc struct {
	name      string
	dwarfInfo Sym
}

func (f *folds) kept(s Sym) Sym {
	if int(s) < len(f.keptFor) && f.keptFor[s] != 0 {
		return f.keptFor[s]
	}
	return s
}

func (f *folds) isShared(s Sym) bool { return s != 0 && int(s) < len(f.keptFor) && f.keptFor[s] == s }

// Fold drops s from the program, and has relocations refer to kept in its place.
func (l *Loader) Fold(s, kept Sym) {
	if l.folds.keptFor == nil {
		l.folds = folds{make([]Sym, l.NSym()), map[Sym]sharedFunc{}, map[Sym]Sym{}}
	}
	l.folds.keptFor[s] = kept
	l.SetAttrReachable(s, false)
}

// Share gives the function s, into which others were folded, a name and a DWARF
// entry of its own. The instances that are inlined in it lose their type arguments.
func (l *Loader) Share(s Sym, name string, dwarfInfo Sym) {
	info := l.FuncInfo(s)
	info.Preload()
	for i := range info.NumInlTree() {
		inlined := info.InlTree(int(i)).Func
		if name := l.SymName(inlined); l.folds.anonymous[inlined] == 0 && objabi.IsInstance(name) {
			alias := l.LookupOrCreateSym(objabi.WithTypeArgs(name, objabi.Folded), 0)
			r, auxs := l.auxs(inlined)
			l.getPayload(alias).objidx, l.getPayload(alias).auxs = r.objidx, auxs
			l.folds.anonymous[inlined] = alias
		}
	}
	l.folds.keptFor[s], l.folds.shared[s] = s, sharedFunc{name, dwarfInfo}
}

// inlined returns the function to name for s, where it is inlined in the function of fi.
func (fi *FuncInfo) inlined(s Sym) Sym {
	if fi.l.folds.isShared(fi.sym) && fi.l.folds.anonymous[s] != 0 {
		return fi.l.folds.anonymous[s]
	}
	return s
}
