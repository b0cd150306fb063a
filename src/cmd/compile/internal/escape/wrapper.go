// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package escape

import (
	"internal/buildcfg"

	"cmd/compile/internal/ir"
	"cmd/compile/internal/types"
)

// boundReceivers has the summary of the receiver of each method value wrapper,
// which is a hidden parameter and so has no tag.
var boundReceivers = map[*ir.Func]leaks{}

// recordBoundReceiver adds fn to boundReceivers, if it is a method value wrapper.
func (b *batch) recordBoundReceiver(fn *ir.Func) {
	if fn.OClosure == nil && len(fn.ClosureVars) == 1 {
		boundReceivers[fn] = b.oldLoc(fn.ClosureVars[0]).paramEsc
	}
}

// usesUnnamedParams reports whether fn is a closure that the reader made for a method
// expression. With no dictionary to capture, it is called through its summary.
func usesUnnamedParams(fn *ir.Func) bool {
	return fn.OClosure != nil && fn.Wrapper() && buildcfg.ChangesGenerics()
}

// SatisfiesSummary reports whether wrapper leaks no more than the escape summary
// of method allows. Both must have been analyzed.
func SatisfiesSummary(wrapper *ir.Func, method *types.Field) bool {
	if receiver, isBound := boundReceivers[wrapper]; isBound {
		// A call of a method value assumes that the other arguments escape.
		return parseLeaks(method.Type.Recv().Note).subsumes(receiver)
	}
	for i, param := range wrapper.Type().RecvParams() {
		if param.Type.HasPointers() && !parseLeaks(method.Type.RecvParams()[i].Note).subsumes(parseLeaks(param.Note)) {
			return false
		}
	}
	return true
}

// subsumes reports whether l allows every flow in other.
func (l leaks) subsumes(other leaks) bool {
	combined := l
	for i := range other {
		if derefs := other.get(i); derefs >= 0 {
			combined.add(i, derefs)
		}
	}
	combined.Optimize()
	return combined == l
}
