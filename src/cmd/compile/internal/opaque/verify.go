// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

import (
	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
)

// verify stops the compiler if fn still depends on the layout of a placeholder.
// The back end would compile that without complaint, and wrongly.
func verify(fn *ir.Func) {
	ir.VisitList(fn.Body, func(n ir.Node) {
		if usesLayout(n) {
			base.FatalfAt(n.Pos(), "%v (%v) was not lowered in %v", n, n.Op(), fn)
		}
	})
}

func usesLayout(n ir.Node) bool {
	if n.Type().IsOpaque() || isInsideOpaque(n) || isOpaqueMapIndex(n) || isLoweredCall(n) {
		return true
	}
	switch n.Op() {
	case ir.OSLICE, ir.OSLICE3, ir.OSLICEARR, ir.OSLICE3ARR, ir.OAPPEND, ir.OSLICELIT, ir.OMAPLIT, ir.OMAKESLICE, ir.OMAKEMAP, ir.OUNSAFESLICE:
		return hasOpaqueElems(n.Type())
	case ir.OCOPY:
		return hasOpaqueElems(n.(*ir.BinaryExpr).X.Type())
	case ir.OCLEAR:
		return hasOpaqueElems(n.(*ir.UnaryExpr).X.Type())
	case ir.ODELETE:
		return hasOpaqueElems(n.(*ir.CallExpr).Args[0].Type())
	case ir.ORANGE:
		return hasOpaqueElems(n.(*ir.RangeStmt).X.Type())
	case ir.OMETHVALUE, ir.OMETHEXPR:
		return n.(*ir.SelectorExpr).X.Type().MentionsPlaceholder()
	case ir.ONAME:
		b := bodies[n.(*ir.Name).Func]
		return b != nil
	}
	return false
}
