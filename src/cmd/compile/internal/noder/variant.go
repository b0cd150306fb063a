// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Variants keep this invariant when several packages compile one instantiation:
//
//	Every reference binds to code that satisfies the escape summary which the
//	referrer was compiled against, and a valid program always links.
//
// The definitions need not agree on what escapes: that depends on what was inlined,
// and so on each package's flags and order of inlining. Stock Go links the largest.
// If that one stores an argument in a heap object, and a caller was compiled against
// one that does not, the heap points into a stack.
//
// Here the summary is part of a definition's identity. Its hash is the symbol's
// variant, a suffix of the name in the object file, so definitions that differ are
// all linked, each for the callers that analyzed it. A reference with no variant
// assumes that every argument escapes, and binds to any of them.
//
// These are all the ways in which code reaches a function by name:
//
//   - A call relies on the callee's summary alone, also in a cycle (escape/cycle.go).
//   - A func value F·f has the variant of F.
//   - A closure is identified by its content. Its func value is private to the package.
//   - A wrapper (T.M-fm, (*T).M or a promoted method) is called with the summary of its
//     method, and has that variant. Having inlined the method it could leak more, so it
//     is checked, and if necessary replaced by one that calls the method.
//   - Calls through itabs, method tables and dictionaries rely on no summary.
//     The first two use the ordinary name (cmd/internal/obj/variant.go).
//   - Only assembly and //go:linkname need ABI wrappers, and never for an instantiation.
//
// The linker's part is in cmd/link/internal/loader/variant.go.

package noder

import (
	"fmt"
	"slices"

	"cmd/compile/internal/base"
	"cmd/compile/internal/escape"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/types"
)

// A wrapperKey identifies the wrapper of method for a receiver type.
type wrapperKey struct {
	receiver      *types.Type
	method        *types.Field
	isMethodValue bool
}

func (k wrapperKey) getSym() *types.Sym {
	if k.isMethodValue {
		return ir.MethodSymSuffix(k.receiver, k.method.Sym, "-fm")
	}
	return ir.MethodSym(k.receiver, k.method.Sym)
}

var (
	// wrapperKeys describes each wrapper that this package defines.
	wrapperKeys = map[*ir.Func]wrapperKey{}

	// isForwarding is set while defineForwarder makes a wrapper.
	isForwarding bool
)

// AssignVariants establishes the invariant, from the results of escape analysis.
func AssignVariants(target *ir.Package) {
	if !ir.HasVariants() {
		return
	}
	dropLateInstantiations(target)
	replaceLeakingWrappers(target)
	defineMissingWrappers(target)
	for _, fn := range target.Funcs {
		definition := fn.Nname
		if key, isWrapper := wrapperKeys[fn]; isWrapper {
			definition, _ = key.method.Nname.(*ir.Name)
		}
		if needsVariant(definition) {
			var tags []string
			for _, param := range definition.Type().RecvParams() {
				tags = append(tags, param.Note)
			}
			base.Ctxt.SetVariant(fn.Linksym(), ir.HashVariant(fmt.Sprintf("%q", tags)))
		}
	}
}

// needsVariant reports whether fn is an instantiation whose summary lets a caller
// keep an argument on the stack. fn is nil for a method of an interface.
func needsVariant(fn *ir.Name) bool {
	return fn != nil && fn.Func.OClosure == nil && ir.IsInstantiation(fn.Sym()) &&
		slices.ContainsFunc(fn.Type().RecvParams(), func(param *types.Field) bool { return param.Note != "" })
}

// replaceLeakingWrappers replaces each wrapper that does not satisfy the summary of its method.
func replaceLeakingWrappers(target *ir.Package) {
	var leaking []wrapperKey
	target.Funcs = slices.DeleteFunc(target.Funcs, func(fn *ir.Func) bool {
		key, isWrapper := wrapperKeys[fn]
		if !isWrapper || escape.SatisfiesSummary(fn, key.method) {
			return false
		}
		leaking = append(leaking, key)
		fn.Body = nil
		return true
	})
	for _, key := range leaking {
		defineForwarder(target, key)
	}
}

// defineMissingWrappers defines each wrapper that target refers to, if it needs a
// variant. An import has a definition, but not necessarily of that variant.
func defineMissingWrappers(target *ir.Package) {
	defined := map[*types.Sym]bool{}
	for fn := range wrapperKeys {
		defined[fn.Sym()] = true
	}
	for _, fn := range target.Funcs {
		ir.Visit(fn, func(n ir.Node) {
			if !needsVariant(ir.GetWrappedMethod(n)) {
				return
			}
			selector := n.(*ir.SelectorExpr)
			key := wrapperKey{selector.X.Type(), selector.Selection, n.Op() == ir.OMETHVALUE}
			if sym := key.getSym(); !defined[sym] {
				defined[sym] = true
				defineForwarder(target, key)
			}
		})
	}
}

// defineForwarder adds to target a wrapper that inlines nothing, and analyzes it.
func defineForwarder(target *ir.Package, key wrapperKey) {
	isForwarding = true
	defer func() { isForwarding = false }()

	if key.isMethodValue {
		key.getSym().SetUniq(false)
		wrapMethodValue(key.receiver, key.method, target, true)
	} else {
		key.getSym().SetSiggen(false)
		receiver, derefs := key.receiver, 0
		for receiver.IsPtr() {
			receiver, derefs = receiver.Elem(), derefs+1
		}
		methodWrapper(derefs, receiver, key.method, target)
	}
	forwarder := target.Funcs[len(target.Funcs)-1]
	base.Assertf(forwarder.Sym() == key.getSym(), "no forwarder for %v", key.getSym())
	escape.Batch([]*ir.Func{forwarder}, map[*ir.Func]*ir.ReassignOracle{})
}
