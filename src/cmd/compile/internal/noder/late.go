// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Inlining an imported function can reveal an instantiation that this package
// never mentions: a late instantiation. An import emits its code, so stock Go
// discards the body, and escape analysis then assumes that every argument escapes.
// A handwritten function would have brought its escape summary along. To match
// that, a late instantiation keeps its body and is analyzed here. If callers can
// rely on its summary it is emitted here too, since the import may have another
// variant (see variant.go).

package noder

import (
	"slices"

	"cmd/compile/internal/base"
	"cmd/compile/internal/inline/inlheur"
	"cmd/compile/internal/inline/interleaved"
	"cmd/compile/internal/ir"
)

var lateInstantiations []*ir.Func

// addLateInstantiations records fns for analysis, and reports whether their bodies must be kept.
func addLateInstantiations(fns []*ir.Func) bool {
	// With -linkshared some of these are compiled after all (see readBodies),
	// and the newinliner experiment cannot run twice on a package.
	if !ir.HasVariants() || base.Ctxt.Flag_linkshared || inlheur.Enabled() {
		return false
	}
	lateInstantiations = append(lateInstantiations, fns...)
	return true
}

// InlineLateInstantiations inlines calls within the late instantiations, which may
// reveal more of them, and adds them all to target for the passes up to escape analysis.
func InlineLateInstantiations(target *ir.Package) {
	for done := 0; done < len(lateInstantiations); {
		batch := slices.Clone(lateInstantiations[done:])
		done = len(lateInstantiations)

		// The batch's closures are in target since they were read.
		var closures []*ir.Func
		for _, fn := range batch {
			ir.VisitFuncAndClosures(fn, func(n ir.Node) {
				if clo, ok := n.(*ir.ClosureExpr); ok {
					closures = append(closures, clo.Func)
				}
			})
		}

		// The inliner works on all of target, so show it the batch alone.
		finished := target.Funcs
		target.Funcs = slices.Concat(closures, batch)
		interleaved.DevirtualizeAndInlinePackage(target, nil)
		target.Funcs = append(finished, target.Funcs[len(closures):]...)

		// Inlining can reveal method values, and MakeWrappers has already run.
		makeMethodValueWrappers(target)
	}
}

// dropLateInstantiations removes from target those that any definition can replace.
func dropLateInstantiations(target *ir.Package) {
	dropped := make(map[*ir.Func]bool, len(lateInstantiations))
	for _, fn := range lateInstantiations {
		if !needsVariant(fn.Nname) {
			dropped[fn] = true
			fn.Body = nil
		}
	}
	target.Funcs = slices.DeleteFunc(target.Funcs, func(fn *ir.Func) bool { return dropped[fn] })
	lateInstantiations = nil
}
