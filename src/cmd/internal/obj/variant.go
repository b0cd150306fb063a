// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package obj

import "cmd/internal/objabi"

// SetVariant makes this object define, or refer to, variant v of s.
func (ctxt *Link) SetVariant(s *LSym, v objabi.Variant) {
	if ctxt.Variants == nil {
		ctxt.Variants = map[*LSym]objabi.Variant{}
	}
	ctxt.Variants[s] = v
}

// appendVariants gives the symbols their names in the object file. Diagnostics,
// listings and DWARF are complete by then, and have the ordinary names.
func (ctxt *Link) appendVariants() {
	for s, v := range ctxt.Variants {
		s.Name += v.Suffix()
	}
}

// unbindMethodTables makes itabs and method tables refer to ordinary names, which the
// linker resolves to one variant. An itab's weak reference to a method is kept only if
// the type's method table has the same symbol, and either can come from any package.
// An itab must also have the same content hash in every package.
func (ctxt *Link) unbindMethodTables() {
	ordinary := map[*LSym]*LSym{}
	for _, s := range ctxt.Data {
		for i := range s.R {
			r := &s.R[i]
			if r.Type != objabi.R_WEAKADDR && r.Type != objabi.R_METHODOFF {
				continue
			}
			if _, ok := ctxt.Variants[r.Sym]; !ok {
				continue
			}
			if ordinary[r.Sym] == nil {
				ordinary[r.Sym] = &LSym{Name: r.Sym.Name}
				ordinary[r.Sym].SetABI(r.Sym.ABI())
			}
			r.Sym = ordinary[r.Sym]
		}
	}
}
