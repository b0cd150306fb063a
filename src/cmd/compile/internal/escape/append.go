// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// An append whose result does not escape has a buffer on the stack, which it uses
// once in each call of its function. If the function is inlined into a loop, all
// iterations but the first therefore allocate, and stenciling inlines calls that stock
// Go cannot. So the buffer is released at the start of each inlined call around the
// append, provided that no variable from outside that call's loop can point to it.

package escape

import (
	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
)

// An inlinedCall is a call that was inlined into a loop.
type inlinedCall struct {
	loopDepth int
	appends   []*ir.CallExpr // those in it that are in holderDepths
}

var (
	// inlinedCalls is indexed like the inlining tree.
	inlinedCalls = map[int]*inlinedCall{}

	// holderDepths has, for each append whose buffer may be released, the least loop
	// depth of a location that points to the buffer.
	holderDepths = map[*ir.CallExpr]int{}
)

// addInlinedCall records the loop depth of the call that starts at mark.
func (e *escape) addInlinedCall(mark *ir.InlineMarkStmt) {
	if e.loopDepth > 1 && ir.Instantiation() == ir.Stenciled {
		inlinedCalls[int(mark.Index)] = &inlinedCall{loopDepth: e.loopDepth}
	}
}

// addAppend tracks the buffer of call, if call was inlined into or through a stencil.
func (e *escape) addAppend(call *ir.CallExpr) {
	var enclosing []*inlinedCall
	involvesStencil := ir.IsStencilName(e.curfn.Sym().Name)
	for i := base.Ctxt.InnermostPos(call.Pos()).Base().InliningIndex(); i >= 0; i = base.Ctxt.InlTree.Parent(i) {
		involvesStencil = involvesStencil || ir.IsStencilName(base.Ctxt.InlTree.InlinedFunction(i).Name)
		if inlinedCalls[i] != nil {
			enclosing = append(enclosing, inlinedCalls[i])
		}
	}
	if !involvesStencil || enclosing == nil {
		return
	}
	holderDepths[call] = e.loopDepth
	// The holders of a result that escapes are not all visited. Only package slice
	// can give it a buffer, which nothing but the first operand then points to.
	if slice, ok := call.Args[0].(*ir.Name); ok && slice.Class != ir.PEXTERN {
		holderDepths[call] = min(e.loopDepth, e.oldLoc(slice).loopDepth)
	}
	for _, inlined := range enclosing {
		inlined.appends = append(inlined.appends, call)
	}
}

// addHolder records that the address of store, which may be a buffer, flows to holder.
func addHolder(holder, store *location) {
	if call, ok := store.n.(*ir.CallExpr); ok && holder.curfn == store.curfn && holder.loopDepth < holderDepths[call] {
		holderDepths[call] = holder.loopDepth
	}
}

// HasOwnBuffer reports whether the buffer of the append call may be released, and so
// must not be shared with other appends to the same variable.
func HasOwnBuffer(call *ir.CallExpr) bool { return holderDepths[call] > 1 && !call.UseBuf }

// ListReleasedBuffers returns the appends whose buffers are unreachable at mark.
func ListReleasedBuffers(mark *ir.InlineMarkStmt) (appends []*ir.CallExpr) {
	if inlined := inlinedCalls[int(mark.Index)]; inlined != nil {
		for _, call := range inlined.appends {
			if HasOwnBuffer(call) && holderDepths[call] >= inlined.loopDepth {
				appends = append(appends, call)
			}
		}
	}
	return appends
}
