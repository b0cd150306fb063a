// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Full stenciling (GOEXPERIMENT=fullstencil).
//
// The writer records a generic body once, in terms of its type parameters.
// Given
//
//	func Min[T interface{ Less(T) bool }](a, b T) T {
//		if b.Less(a) {
//			return b
//		}
//		return a
//	}
//
// the stock reader reads that body for each GC shape, and makes each
// instantiation a call to it with a dictionary:
//
//	func Min[go.shape.int](dict *[2]uintptr, a, b go.shape.int) go.shape.int {
//		if dict[0](b, a) {
//		...
//	func Min[Age](a, b Age) Age { return Min[go.shape.int](&.dict.Min[Age], a, b) }
//
// When stenciling, it reads the body with the type arguments themselves, and
// resolves everything that a dictionary would hold:
//
//	func Min[Age](a, b Age) Age {
//		if Age.Less(b, a) {
//		...
//
// The export data is the same either way, and no shape is ever created. The
// rest of the compiler sees the IR of handwritten code, so the work lies
// where substitution gives a program that nobody could write by hand:
//
//   - this file: references to instantiations, and methods of type parameters;
//   - stencil_assert.go: type assertions that become impossible;
//   - stencil_prune.go: branches and cases that can no longer be taken;
//   - stencil_const.go: expressions that become constant;
//   - late.go: instantiations that only inlining reveals;
//   - variant.go: definitions of one instantiation that differ in what escapes.

package noder

import (
	"internal/buildcfg"
	"strings"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/typecheck"
	"cmd/compile/internal/types"
	"cmd/internal/src"
)

// stencilState is the part of a reader that only stenciling uses.
type stencilState struct {
	delayedCall     bool // the next call to be read is the operand of go or defer
	isDynamicMethod bool // stock Go would load the last method read from the dictionary

	unaddressed []*ir.Name       // each use of a variable whose address had not been taken
	nonConstant map[ir.Node]bool // expressions that stencilValue need not evaluate again
}

func stenciling() bool { return ir.Instantiation() == ir.Stenciled }

// inStencil reports whether r is reading the body of a stenciled instantiation.
func (r *reader) inStencil() bool { return stenciling() && r.hasTypeParams() }

// stencilFunc reads what writer.funcInst wrote, and returns the instantiation.
func (r *reader) stencilFunc() ir.Node {
	if r.Bool() { // the type arguments mention type parameters
		return r.p.objInstIdx(r.dict.subdicts[r.Len()], r.dict, false)
	}
	return r.obj()
}

// stencilMethod reads the dictionary references that end writer.methodExpr,
// and returns the method expression recv.sym.
func (r *reader) stencilMethod(pos src.XPos, recv *types.Type, sym *types.Sym, generic bool) ir.Node {
	var owner objInfo // the generic method, or else the receiver's generic type
	r.isDynamicMethod = false
	switch {
	case r.Bool(): // method of a type parameter
		r.Len()
		r.isDynamicMethod, ir.TypeParamMethods[pos] = true, true
	case r.Bool(): // dynamic subdictionary
		owner, r.isDynamicMethod = r.dict.subdicts[r.Len()], true
	case r.Bool(): // static dictionary
		owner = r.objInfo()
	}
	if !generic {
		return typecheck.NewMethodExpr(pos, recv, sym)
	}
	return genericMethodExpr(pos, r.p.objInstIdx(owner, r.dict, false).(*ir.Name), sym)
}

// genericMethodExpr returns a method expression for fn, an instantiation of
// the generic method sym. Generic methods are in no method set, so it makes
// up a selector, M[targs], from which ir.MethodSym arrives at fn's symbol.
func genericMethodExpr(pos src.XPos, fn *ir.Name, sym *types.Sym) ir.Node {
	recv := fn.Type().Recv().Type
	targs, ok := strings.CutPrefix(fn.Sym().Name, ir.MethodSym(recv, sym).Name)
	base.AssertfAt(ok, pos, "%v is not an instantiation of %v.%v", fn, recv, sym)

	method := types.NewField(fn.Pos(), sym.Pkg.Lookup(sym.Name+targs), fn.Type())
	method.Nname = fn

	expr := ir.NewSelectorExpr(pos, ir.OMETHEXPR, ir.TypeNode(recv), method.Sym)
	expr.Selection = method
	return typed(typecheck.NewMethodType(fn.Type(), recv), expr)
}

// A type argument can have a method through a pointer (T is *V, and V declares
// M) or through an embedded field. The method expression T.M then names a
// wrapper, which finds the real receiver when it is called, whereas the
// handwritten x.M finds it at once.
//
// In a plain call the two moments coincide, so the call is rewritten as by
// hand, and can be inlined. A method value, or the call in a go or defer
// statement, keeps the wrapper: programs can see which moment it is, and
// stock Go uses the wrapper's.

// needsWrapper reports whether method is a stenciled T.M that names a wrapper.
func needsWrapper(method ir.Node) bool {
	expr, ok := method.(*ir.SelectorExpr)
	if !ok || !stenciling() || expr.X.Type().IsInterface() {
		return false
	}
	return !types.Identical(expr.X.Type(), expr.Selection.Type.Recv().Type)
}

// selectMethod returns the callee recv.M, for the method expression T.M.
func selectMethod(recv, method ir.Node) ir.Node {
	return typecheck.XDotMethod(method.Pos(), recv, method.(*ir.SelectorExpr).Sel, true)
}

// needsCurry reports whether a func value for the method that was just read must be a
// closure over the method expression. A generic method has no wrappers. Where stock Go
// makes a closure, a wrapper would allocate more, since it is never inlined.
func (r *reader) needsCurry(method *ir.SelectorExpr) bool {
	return r.isDynamicMethod || ir.IsStencilName(method.Sel.Name)
}

// getSyntheticPos returns the position for the body of a synthetic closure at pos.
// The inliner detects recursion by the calls that a position was inlined through, so
// with pos itself it would never stop inlining a cycle through a method value.
func (r *reader) getSyntheticPos(pos src.XPos) src.XPos {
	if !buildcfg.ChangesGenerics() {
		return pos
	}
	return r.inlPos(pos)
}
