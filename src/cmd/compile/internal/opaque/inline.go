// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

// A generic is inlined only into the body of another, at that one's placeholders,
// so the copies do not grow in number with the instantiations. What is inlined is
// the view, which the caller's plan then serves.

import (
	"cmd/compile/internal/ir"
)

// Inlinee returns fn, ready to be considered for inlining into caller, or nil if
// that would be a second body. weigh sets the Inl field of a local function.
func Inlinee(caller, fn *ir.Func, weigh func(*ir.Func)) *ir.Func {
	b := bodies[fn]
	if b == nil {
		return fn
	}
	for caller.ClosureParent != nil {
		caller = caller.ClosureParent
	}
	if bodies[caller] == nil || !b.dependent[fn] {
		return nil
	}
	if b.fn.Nname.Defn != nil && !b.weighed {
		b.weighed = true // first, since it may call itself
		weigh(b.fn)
	}
	if inl := b.fn.Inl; inl != nil && fn.Inl == nil {
		fn.Inl = &ir.Inline{Cost: inl.Cost, CanDelayResults: inl.CanDelayResults}
	}
	return fn
}

// Origin returns the function that tracebacks and debuggers see for an inlined fn.
func Origin(fn *ir.Func) *ir.Func {
	if b := bodies[fn]; b != nil {
		return b.fn
	}
	return fn
}

// HasClosure reports whether fn is a body with a closure, which inlining would repeat.
func HasClosure(fn *ir.Func) bool {
	return bodies[fn] != nil && ir.Any(fn, func(n ir.Node) bool { return n.Op() == ir.OCLOSURE })
}
