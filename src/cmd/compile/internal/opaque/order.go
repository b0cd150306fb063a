// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

// The order of evaluation.
//
// Stock evaluates a statement in two phases. Package walk first moves its calls,
// receives and a few other operations into temporaries, from left to right. The loads,
// the operators and their panics come after that, an assignment's right side before its
// left. A lowered operator is a list of statements, which walk would put in the first
// phase, so lowering runs that phase itself wherever an opaque value takes part:
//
//	a[i] = x/y + f()        t1 := f()
//	                        t2 := x / y
//	                        a[i] = t2 + t1

import (
	"slices"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
)

// isCallLike reports whether walk evaluates n in the first phase.
func isCallLike(n ir.Node) bool {
	switch n.Op() {
	case ir.OCALLFUNC, ir.OCALLINTER, ir.OINLCALL, ir.ORECV, ir.ORECOVER, ir.OANDAND, ir.OOROR,
		ir.OAPPEND, ir.OCAP, ir.OCOMPLEX, ir.OCOPY, ir.OIMAG, ir.OLEN, ir.OMAX, ir.OMIN, ir.ONEW, ir.OREAL,
		ir.OMAKECHAN, ir.OMAKEMAP, ir.OMAKESLICE, ir.OMAPLIT, ir.OSTR2BYTES, ir.OSTR2RUNES, ir.ODOTTYPE,
		ir.OSLICE, ir.OSLICEARR, ir.OSLICESTR, ir.OSLICE3, ir.OSLICE3ARR:
		return true
	case ir.OCONVNOP: // the uintptr in unsafe.Pointer(f()) must not outlast the call
		x := n.(*ir.ConvExpr).X
		return n.Type().IsUnsafePtr() && x.Type().IsUintptr() && (x.Op() == ir.OCALLFUNC || x.Op() == ir.OCALLINTER)
	}
	return false
}

// isOpaqueAccess reports whether n is an opaque value, or is stored within one.
func isOpaqueAccess(n ir.Node) bool {
	return n.Type().IsOpaque() || isInsideOpaque(n) || isOpaqueMapIndex(n)
}

// editOperands is ir.EditChildren without n's init statements.
func editOperands(n ir.Node, edit func(ir.Node) ir.Node) {
	init := ir.TakeInit(n)
	ir.EditChildren(n, edit)
	if len(init) > 0 {
		n.(ir.InitNode).SetInit(init)
	}
}

// beginExpr emits the init statements of n, and the first phase of its operands.
func (l *lowerer) beginExpr(n ir.Node) {
	l.stmts(ir.TakeInit(n))
	l.spillCalls(n)
}

// spillCalls emits the first phase for the operands of root, and replaces its
// results by temporaries, if the second phase has an opaque access or is reordered.
func (l *lowerer) spillCalls(root ir.Node) {
	switch root.Op() {
	case ir.ONAME, ir.OLITERAL, ir.ONIL, ir.OTYPE:
		return
	case ir.OKEY, ir.OSTRUCTKEY, ir.ODOTINTER: // not values, so no statement can precede them
		return
	case ir.OANDAND, ir.OOROR, ir.OINLCALL, ir.OMAPLIT: // each part is evaluated separately
		return
	case ir.OAPPEND: // append(s, make(...)...) does not allocate
		if call := root.(*ir.CallExpr); call.IsDDD && call.Args[1].Op() == ir.OMAKESLICE {
			return
		}
	}
	if _, visited := l.isCallFree[root]; visited {
		return
	}

	hasOpaqueAccess := isOpaqueAccess(root)
	var scan, spill func(ir.Node) ir.Node
	scan = func(n ir.Node) ir.Node {
		if !isCallLike(n) {
			hasOpaqueAccess = hasOpaqueAccess || isOpaqueAccess(n)
			l.isCallFree[n] = false
			editOperands(n, scan)
		}
		return n
	}
	spill = func(n ir.Node) ir.Node {
		if isCallLike(n) {
			return l.spillCall(n)
		}
		l.stmts(ir.TakeInit(n))
		l.isCallFree[n] = true
		ir.EditChildren(n, spill)
		return n
	}
	l.isCallFree[root] = false
	editOperands(root, scan)
	if hasOpaqueAccess || hasCallInTarget(root) {
		editOperands(root, spill)
	}
}

// hasCallInTarget reports whether n is an assignment with a call on its left side.
// Lowering may evaluate the right side first, so the calls must precede both.
func hasCallInTarget(n ir.Node) bool {
	var targets []ir.Node
	switch n := n.(type) {
	case *ir.AssignListStmt:
		targets = n.Lhs
	case *ir.AssignOpStmt:
		targets = []ir.Node{n.X}
	}
	return slices.ContainsFunc(targets, func(target ir.Node) bool { return ir.Any(target, isCallLike) })
}

// spillCall emits the call-like n, and returns a variable with its result.
func (l *lowerer) spillCall(n ir.Node) (result ir.Node) {
	outer := ir.SetPos(n)
	switch call, isInlined := n.(*ir.InlinedCallExpr); {
	case isInlined:
		l.stmts(ir.TakeInit(call))
		l.stmts(call.Body)
		result = call.SingleResult()
	case n.Type().IsOpaque():
		result = l.compute(nil, n)
	default:
		result = l.operand(l.expr(n))
	}
	base.Pos = outer
	l.isCallFree[result] = true
	return result
}

// evaluate evaluates exprs: the value of each, or its address if it is opaque.
func (l *lowerer) evaluate(exprs ...ir.Node) []ir.Node {
	inOrder := true
	for _, x := range exprs {
		inOrder = inOrder && (l.isCallFree[x] || x.Op() == ir.ONAME || x.Op() == ir.OLITERAL)
	}
	list := make([]ir.Node, len(exprs))
	for i, x := range exprs {
		if x.Type().IsOpaque() {
			list[i] = l.addr(x)
		} else {
			list[i] = l.expr(x)
		}
		if inOrder {
			list[i] = l.operand(list[i])
		}
	}
	return l.operands(list...)
}
