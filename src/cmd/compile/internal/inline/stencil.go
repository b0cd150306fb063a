// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Stenciling makes calls inlinable that stock Go leaves as calls. Inlining one must
// not prevent the inlining of another, since what that one returns would then be
// allocated, and must not make the compiler's work grow without bound.

package inline

import (
	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/internal/src"
)

// maxExpansionCost limits the total cost of the callees that depend on stenciling
// and are inlined for one call in the source. A function pays a fixed cost for a
// closure in it, so the inlining budget alone allows exponential growth.
const maxExpansionCost = 10000

var (
	// expansionCosts has that total, by the outermost call's index in the inlining tree.
	expansionCosts = map[int]int32{}

	// typeParamCalls has the position of each inlined call to a method of a type parameter.
	typeParamCalls = map[src.XPos]bool{}
)

// isCostStencilDependent reports whether the cost of v's function can differ from stock Go's.
func (v *hairyVisitor) isCostStencilDependent() bool {
	if ir.Instantiation() != ir.Stenciled {
		return false
	}
	return v.hasCappedCall || ir.IsInstantiation(v.curFunc.Sym()) || ir.Any(v.curFunc, func(n ir.Node) bool {
		callee := ir.StaticCalleeName(n)
		return callee != nil && ir.IsInstantiation(callee.Sym())
	})
}

func isTypeParamCall(call *ir.CallExpr) bool {
	return len(ir.TypeParamMethods) != 0 && ir.TypeParamMethods[ir.StaticValue(call.Fun).Pos()]
}

// chargeInlinedCall returns the cost to v's function of call, which will be inlined.
// If stock Go might not inline it, that is at most the cost of a call.
func (v *hairyVisitor) chargeInlinedCall(call *ir.CallExpr, callee *ir.Func) int32 {
	if callee.Inl.DependsOnStenciling || isTypeParamCall(call) {
		v.hasCappedCall = true
		return min(callee.Inl.Cost, inlineExtraCallCost)
	}
	return callee.Inl.Cost
}

// reserveExpansion records that call is about to be inlined, and reports whether
// that is within maxExpansionCost.
func reserveExpansion(call *ir.CallExpr, callee *ir.Func) bool {
	if isTypeParamCall(call) {
		typeParamCalls[call.Pos()] = true
	} else if !callee.Inl.DependsOnStenciling {
		return true
	}
	outermost := -1
	for i := base.Ctxt.InnermostPos(call.Pos()).Base().InliningIndex(); i >= 0; i = base.Ctxt.InlTree.Parent(i) {
		outermost = i
	}
	if outermost < 0 {
		return true
	}
	expansionCosts[outermost] += callee.Inl.Cost
	return expansionCosts[outermost] <= maxExpansionCost
}

// countSharedFrames returns how many of the inlined calls around call, from the
// innermost, are checked for recursion. In stock Go a method of a type parameter
// starts a new frame, so only a call of such a method is checked against them all.
// That cuts a cycle where stock Go does.
func countSharedFrames(call *ir.CallExpr) (count int) {
	checksAll := isTypeParamCall(call)
	for i := base.Ctxt.InnermostPos(call.Pos()).Base().InliningIndex(); i >= 0; i = base.Ctxt.InlTree.Parent(i) {
		if !checksAll && typeParamCalls[base.Ctxt.InlTree.CallPos(i)] {
			break
		}
		count++
	}
	return count
}
