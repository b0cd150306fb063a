// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The variants of a symbol have different names in object files, so each is
// linked for the references that name it. SymName omits the suffix, and so do the
// symbol table, pclntab and DWARF. See cmd/compile/internal/noder/variant.go.

package loader

import (
	"internal/buildcfg"

	"cmd/internal/objabi"
)

// resolveVariants binds each ordinary name that has no definition to its first
// variant, for references that rely on no escape summary. It must run after all
// definitions are loaded, or a larger duplicate could replace that variant.
//
// A variant is hidden from the dynamic linker, which matches ordinary names. The
// exception is a function that was bound here: another module never calls it in
// place of a definition of its own, as it would use another module's data.
func (l *Loader) resolveVariants() {
	if !buildcfg.ChangesGenerics() {
		return
	}
	for s := Sym(l.npkgsyms); int(s) < l.NSym(); s++ {
		r, index := l.toLocal(s)
		definition := r.Sym(index)
		fullName := definition.Name(r.Reader)
		name := objabi.TrimVariant(fullName)
		if len(name) == len(fullName) {
			continue
		}
		symbols := l.symsByName[abiToVer(definition.ABI(), r.version)]
		if symbols[name] == 0 && objabi.SymKind(definition.Type()).IsText() {
			symbols[name] = s
		} else {
			l.SetAttrLocal(s, true)
		}
	}
}
