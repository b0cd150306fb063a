// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

import (
	"slices"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/typecheck"
	"cmd/compile/internal/types"
)

// A lowerer lowers one function.
type lowerer struct {
	fn      *ir.Func
	generic *Generic // nil in code that only calls bodies
	outer   *lowerer // of the function around a closure
	dictVar *ir.Name

	out    ir.Nodes // the statements so far
	frame  frame
	places map[*ir.Name]place
	usage

	isOperand  map[ir.Node]bool // see operandTemp
	isCallFree map[ir.Node]bool // for each node that spillCalls has visited

	// See compact.go.
	isLarge        bool
	fastPathCount  int
	programLengths map[ir.Node]int
	sharedReturn   *sharedReturn

	results     []*ir.Name
	heapResults map[*ir.Name]*ir.Name // where each that escapes is to be copied
	hasDefer    bool
}

var lowered = map[*ir.Func]bool{}

func newLowerer(fn *ir.Func, generic *Generic, outer *lowerer) *lowerer {
	lowered[fn] = true
	l := &lowerer{fn: fn, generic: generic, outer: outer, places: map[*ir.Name]place{}, heapResults: map[*ir.Name]*ir.Name{}}
	l.isOperand, l.isCallFree = map[ir.Node]bool{}, map[ir.Node]bool{}
	if outer != nil {
		l.usage = outer.usage
	} else if generic != nil {
		l.usage = analyzeUsage(fn)
	}
	return l
}

func hasOpaqueParams(sig *types.Type) bool {
	return sig.HasShape() && slices.ContainsFunc(sig.ParamsResults(), func(f *types.Field) bool { return f.Type.IsOpaque() })
}

func (l *lowerer) newParam(sym *types.Sym) *ir.Name {
	name := ir.NewNameAt(l.fn.Pos(), sym, addrType())
	name.Class, name.Curfn = ir.PPARAM, l.fn
	name.SetEsc(ir.EscNone)
	return name
}

func (l *lowerer) addrParam(of *ir.Name) *ir.Name {
	param := l.newParam(typecheck.Lookup("&" + of.Sym().Name))
	l.isOperand[param] = true
	return param
}

// dict returns the dictionary, which a closure captures if it has not yet.
func (l *lowerer) dict() *ir.Name {
	if l.dictVar == nil {
		outer := l.outer.dict()
		if i := slices.IndexFunc(l.fn.ClosureVars, func(v *ir.Name) bool { return v.Canonical() == outer.Canonical() }); i >= 0 {
			l.dictVar = l.fn.ClosureVars[i]
		} else {
			l.dictVar = ir.NewClosureVar(l.fn.Pos(), l.fn, outer)
		}
	}
	return l.dictVar
}

// lowerFunc lowers the statements and the signature of l.fn.
func (l *lowerer) lowerFunc() {
	fn := l.fn
	l.hasDefer = ir.Any(fn, func(n ir.Node) bool { return n.Op() == ir.ODEFER || isDeferRangeFunc(n) })
	l.isLarge, l.programLengths = isLargeFunc(fn), map[ir.Node]int{}
	ir.WithFunc(fn, func() {
		params := l.lowerParams()
		outs, results := l.lowerResults()
		l.stmts(fn.Body)
		l.emitSharedReturn()
		if fn.Body = l.out; len(fn.Body) == 0 {
			fn.Body.Append(typecheck.Stmt(ir.NewBlockStmt(fn.Pos(), nil)))
		}

		if params = append(params, outs...); l.frame.param != nil {
			params = append(params, l.frame.param)
		}
		if l.generic != nil {
			l.setSignature(params, results)
		}
	})
	verify(fn)
}

// isDeferRangeFunc reports whether n lets a loop body defer calls for its function.
func isDeferRangeFunc(n ir.Node) bool {
	name, ok := n.(*ir.Name)
	return ok && name.Sym().Pkg == ir.Pkgs.Runtime && name.Sym().Name == "deferrangefunc"
}

// lowerParams returns the new parameters, and copies each opaque argument that
// the function changes or keeps.
func (l *lowerer) lowerParams() (params []*ir.Name) {
	for _, field := range l.fn.Type().RecvParams() {
		param := field.Nname.(*ir.Name)
		if !param.Type().IsOpaque() {
			params = append(params, param)
			continue
		}
		addr := l.addrParam(param)
		params = append(params, addr)
		if param.Esc() == ir.EscHeap || param.Addrtaken() || l.writes[param] > 0 {
			l.declare(param)
			l.copy(param.Type(), l.target(param, storeAny), addr)
		} else {
			l.places[param] = place{ptr: addr}
		}
	}
	return params
}

// lowerResults returns the parameters for the opaque results, and the other results.
func (l *lowerer) lowerResults() (outs, fixed []*ir.Name) {
	for _, field := range l.fn.Type().Results() {
		result := field.Nname.(*ir.Name)
		l.results = append(l.results, result)
		if !result.Type().IsOpaque() {
			fixed = append(fixed, result)
			continue
		}
		out := l.addrParam(result)
		outs = append(outs, out)
		if result.Esc() == ir.EscHeap {
			l.declare(result)
			l.heapResults[result] = out
			continue
		}
		l.places[result] = place{ptr: out}
		if field.Sym != nil || l.hasDefer { // it can be returned without being set
			l.assign(result, nil)
		}
	}
	if len(l.heapResults) > 0 && l.hasDefer {
		l.deferCopyOut()
	}
	return outs, fixed
}

// copyOut copies the results that are on the heap to the caller.
func (l *lowerer) copyOut() {
	for _, result := range l.results {
		if out := l.heapResults[result]; out != nil {
			l.copy(result.Type(), out, l.varAddr(result))
		}
	}
}

// emitReturn emits a return statement, for results that have been assigned.
func (l *lowerer) emitReturn() {
	l.copyOut()
	l.emit(ir.NewReturnStmt(base.Pos, nil))
}

// deferCopyOut has copyOut run after all other deferred calls.
func (l *lowerer) deferCopyOut() {
	fn := ir.NewClosureFunc(base.Pos, base.Pos, ir.ODEFER, signature(nil, nil), l.fn, typecheck.Target, 0)
	fn.DeclareParams(true)
	fn.SetWrapper(true)
	fn.OClosure.SetEsc(ir.EscNone)
	inner := newLowerer(fn, l.generic, l)
	for _, result := range l.results {
		if out := l.heapResults[result]; out != nil {
			inner.results = append(inner.results, result)
			inner.heapResults[result] = inner.capture(out)
			inner.places[result] = place{ptr: inner.capture(l.varAddr(result))}
		}
	}
	ir.WithFunc(fn, inner.copyOut)
	fn.Body = inner.out
	clear(l.heapResults)

	stmt := ir.NewGoDeferStmt(base.Pos, ir.ODEFER, typecheck.Call(base.Pos, fn.OClosure, nil, false))
	stmt.SetEsc(ir.EscNever)
	l.emit(stmt)
}

func (l *lowerer) setSignature(params, results []*ir.Name) {
	fields := func(names []*ir.Name) (fields []*types.Field) {
		for _, name := range names {
			field := types.NewField(name.Pos(), name.Sym(), name.Type())
			field.Nname = name
			fields = append(fields, field)
		}
		return fields
	}
	sig := types.NewSignature(nil, fields(params), fields(results))
	types.CalcSize(sig)
	l.fn.Nname.SetType(sig)
	locals := slices.DeleteFunc(l.fn.Dcl, func(name *ir.Name) bool { return name.Class != ir.PAUTO || name.Type().IsOpaque() })
	l.fn.Dcl = slices.Insert(locals, 0, slices.Concat(params, results)...)
}

// capture evaluates addr in the outer function, and returns the closure's copy.
func (l *lowerer) capture(addr ir.Node) *ir.Name {
	outer := l.outer.fixedTemp(addrType())
	l.outer.set(outer, addr)
	outer.SetByval(true)
	return ir.NewClosureVar(l.fn.Pos(), l.fn, outer)
}

// closure lowers a function literal. It captures an opaque variable by address.
func (l *lowerer) closure(n *ir.ClosureExpr) ir.Node {
	fn, sig := n.Func, n.Func.Type()
	inner := newLowerer(fn, l.generic, l)
	captured := fn.ClosureVars
	fn.ClosureVars = slices.DeleteFunc(slices.Clone(captured), func(v *ir.Name) bool { return v.Type().IsOpaque() })
	for _, v := range captured {
		if v.Type().IsOpaque() {
			inner.places[v] = place{ptr: inner.capture(l.varAddr(v.Outer))}
		}
	}
	inner.lowerFunc()
	if !hasOpaqueParams(sig) && inner.frame.param == nil {
		return n
	}
	stub := inner.finishFrame(entry{
		kind:    stubEntry,
		typ:     tupleLayoutOf(layoutOf, fieldTypes(sig.Params())),
		results: tupleLayoutOf(layoutOf, fieldTypes(sig.Results())),
		closure: sourceOf(fn),
	})
	return l.stubbed(n, l.word(stub))
}

// stubbed does walk's work for n, with stub in front of the usual closure.
func (l *lowerer) stubbed(n *ir.ClosureExpr, stub ir.Node) ir.Node {
	fn := n.Func
	if fn.IsClosure() {
		fn.SetNeedctxt(true)
		fn.SetWalked(true)
		l.fn.Closures = append(l.fn.Closures, fn)
	}

	values := []ir.Node{stub, typed(uintptrType(), ir.NewUnaryExpr(base.Pos, ir.OCFUNC, fn.Nname))}
	for _, v := range fn.ClosureVars {
		if v.Byval() {
			values = append(values, v.Outer)
		} else {
			values = append(values, typecheck.Expr(typecheck.NodAddr(v.Outer)))
		}
	}
	var fields []*types.Field
	for i, value := range values {
		fields = append(fields, types.NewField(base.Pos, typecheck.LookupNum("X", i), value.Type()))
		values[i] = ir.NewStructKeyExpr(base.Pos, fields[i], value)
	}
	t := types.NewStruct(fields)
	t.SetNoalg(true)
	types.CalcSize(t)

	ptr := typed(t.PtrTo(), ir.NewAddrExpr(base.Pos, typed(t, ir.NewCompLitExpr(base.Pos, ir.OSTRUCTLIT, t, values))))
	ptr.SetOp(ir.OPTRLIT)
	ptr.SetEsc(n.Esc())
	return as(n.Type(), ptr)
}
