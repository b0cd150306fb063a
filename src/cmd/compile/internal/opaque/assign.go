// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

import (
	"slices"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/types"
)

// plainWord is the one kind of value that is moved in line. Moves are too
// common to pay for more.
var plainWord = []fastPath{{plainEntry, types.TINT64}}

// copy emits *dst = *src, for an opaque t.
func (l *lowerer) copy(t *types.Type, dst, src ir.Node) {
	addrs := l.operands(dst, src)
	dst, src = addrs[0], addrs[1]
	l.tryPaths(t, plainWord, func(word *types.Type) { l.set(deref(word, dst), deref(word, src)) }, func() {
		l.callWitness(copyEntry, []*types.Type{t}, []*types.Type{t}, []ir.Node{src, dst})
	})
}

func (l *lowerer) clear(t *types.Type, dst ir.Node) {
	dst = l.operand(dst)
	l.tryPaths(t, plainWord, func(word *types.Type) { l.set(deref(word, dst), nil) }, func() {
		l.callWitness(clearEntry, nil, []*types.Type{t}, []ir.Node{dst})
	})
}

func (l *lowerer) swap(x, y ir.Node) {
	t, addrs := x.Type(), l.evaluate(x, y)
	l.tryPaths(t, plainWord, func(word *types.Type) {
		words := l.operands(deref(word, addrs[0]), deref(word, addrs[1]))
		l.set(deref(word, addrs[0]), words[1])
		l.set(deref(word, addrs[1]), words[0])
	}, func() {
		l.callWitness(swapEntry, []*types.Type{t, t}, nil, addrs)
	})
}

// saved returns a temporary copy of the t at addr.
func (l *lowerer) saved(t *types.Type, addr ir.Node) *ir.Name {
	addr = l.operand(addr)
	tmp := l.temp(t)
	l.copy(t, l.addr(tmp), addr)
	return tmp
}

// spill returns the address of a copy of a lowered value, which must not be written.
func (l *lowerer) spill(value ir.Node) ir.Node {
	if l.isOperand[value] && value.Type().Size() > ir.MaxImplicitStackVarSize { // not worth a second copy
		return addressOf(value)
	}
	tmp := l.fixedTemp(value.Type())
	l.set(tmp, value)
	return addressOf(tmp)
}

// inMemory returns the address of what evaluate returned for a t.
func (l *lowerer) inMemory(t *types.Type, value ir.Node) ir.Node {
	if t.IsOpaque() {
		return value
	}
	return l.spill(value)
}

// root returns the variable that n is a part of, or the expression that yields it.
func root(n ir.Node) ir.Node {
	n = ir.OuterValue(n)
	if call, ok := n.(*ir.InlinedCallExpr); ok {
		return root(call.ReturnVars[0])
	}
	return n
}

// isStable reports whether n's storage changes only by assignment to its root.
func isStable(n ir.Node) bool {
	switch n := root(n); n.Op() {
	case ir.ONAME:
		name := n.(*ir.Name).Canonical()
		return name.Class != ir.PEXTERN && !name.Addrtaken()
	case ir.ODEREF, ir.ODOTPTR, ir.OINDEX, ir.OSLICE2ARR:
		return false
	}
	return true // it is computed into a temporary
}

// isUnseen reports whether dst can be written while srcs are still being evaluated.
func (l *lowerer) isUnseen(dst ir.Node, srcs ...ir.Node) bool {
	name, ok := dst.(*ir.Name)
	if !ok || !isStable(name) || name.Class == ir.PPARAMOUT && l.hasDefer {
		return false
	}
	return !slices.ContainsFunc(srcs, func(src ir.Node) bool { return ir.Any(src, func(n ir.Node) bool { return n == dst }) })
}

// isConstant reports whether n is a variable that is set once, where it is declared.
func (l *lowerer) isConstant(n ir.Node) bool {
	name, ok := n.(*ir.Name)
	if !ok || !isStable(name) {
		return false
	}
	switch name = name.Canonical(); name.Class {
	case ir.PPARAM:
		return l.writes[name] == 0
	case ir.PAUTO:
		return l.writes[name] == 1
	}
	return false
}

// share makes the declaration dst := src free, if neither ever changes.
func (l *lowerer) share(dst, src ir.Node) bool {
	name, ok := dst.(*ir.Name)
	if _, placed := l.places[name]; !ok || placed || name.Esc() == ir.EscHeap || !l.isConstant(name) {
		return false
	}
	switch {
	case src == nil:
		decl := blockOf(nil)
		l.out.Append(decl)
		l.places[name] = place{ptr: l.fixedTemp(addrType()), zeroDecl: decl}
	case l.isConstant(src) && src.Esc() != ir.EscHeap:
		l.places[name] = l.placeOf(src.(*ir.Name))
	default:
		return false
	}
	return true
}

// assign emits dst = src, for expressions that are not yet lowered. A nil src is zero.
// Unless dst is a variable, spillCalls has been applied to both.
func (l *lowerer) assign(dst, src ir.Node) {
	switch {
	case ir.IsBlank(dst):
		if src != nil {
			l.discard(src)
		}
	case isOpaqueMapIndex(dst):
		l.mapAssign(dst.(*ir.IndexExpr), src)
	case !dst.Type().IsOpaque():
		isLargeElement := isOpaqueMapIndex(src) && isLargeFixed(src.Type()) // its lookup comes first anyway
		if dst.Op() != ir.ONAME && src != nil && src.Op() != ir.ONAME && !ir.IsZero(src) && !isLargeElement {
			l.fix([]*ir.Node{&src}, always) // it must panic before dst does
		}
		l.set(l.expr(dst), l.expr(src))
	case l.share(dst, src):
	case l.borrows[dst]:
		l.borrow(dst.(*ir.Name), src)
	case l.isConstantZero(src):
		l.target(dst, storeZero)
	case isOperation(src), isComputed(src) && l.isUnseen(dst, src), isIndirectCall(src) && l.isUnseen(dst):
		l.compute(dst, src)
	case l.callInPlace(dst, src):
	default:
		from := l.operand(l.addr(src))
		l.copy(dst.Type(), l.target(dst, storeAny), from)
	}
}

// isConstantZero reports whether the opaque src is nil, or is zero and has no effects.
func (l *lowerer) isConstantZero(src ir.Node) bool {
	if name, ok := src.(*ir.Name); ok {
		return l.places[name].zeroDecl != nil
	}
	return src == nil || isZero(src) && len(src.Init()) == 0
}

// discard evaluates n for its effects.
func (l *lowerer) discard(n ir.Node) {
	if n.Type().IsOpaque() {
		l.set(ir.BlankNode, l.addr(n))
	} else {
		l.set(ir.BlankNode, l.expr(n))
	}
}

// operandsOf returns the places in the target n that are evaluated before any
// assignment of its statement happens.
func operandsOf(n ir.Node) []*ir.Node {
	switch n := n.(type) {
	case *ir.StarExpr:
		return []*ir.Node{&n.X}
	case *ir.SelectorExpr:
		if n.Op() == ir.ODOTPTR {
			return []*ir.Node{&n.X}
		}
		return operandsOf(n.X)
	case *ir.IndexExpr:
		i := &n.Index
		if withoutInt(*i) != *i { // see checkUnsigned
			i = &n.Index.(*ir.ConvExpr).X
		}
		if n.X.Type().IsArray() {
			return append(operandsOf(n.X), i)
		}
		return []*ir.Node{&n.X, i}
	}
	return nil
}

// placesIn returns the place of each expression in list.
func placesIn(list []ir.Node) (places []*ir.Node) {
	for i := range list {
		places = append(places, &list[i])
	}
	return places
}

// sliceOperands returns the places of what n slices, and of the bounds that it has.
func sliceOperands(n *ir.SliceExpr) []*ir.Node {
	return slices.DeleteFunc([]*ir.Node{&n.X, &n.Low, &n.High, &n.Max}, func(p *ir.Node) bool { return *p == nil })
}

// fix evaluates the expressions at places, and leaves variables there. It copies
// an opaque value unless keep says that its storage will last.
func (l *lowerer) fix(places []*ir.Node, keep func(ir.Node) bool) {
	places = slices.DeleteFunc(places, func(p *ir.Node) bool { return l.isConstant(*p) && (*p).Type().IsOpaque() })
	exprs, kept := make([]ir.Node, len(places)), make([]bool, len(places))
	for i, p := range places {
		exprs[i], kept[i] = *p, keep(*p)
		if kept[i] && isLargeFixed(exprs[i].Type()) && ir.IsAddressable(*p) {
			exprs[i] = addressOf(*p)
		}
	}
	for i, value := range l.evaluate(exprs...) {
		switch t := (*places[i]).Type(); {
		case t.IsOpaque() && !kept[i]:
			*places[i] = l.saved(t, value)
		case t.IsOpaque() || exprs[i] != *places[i]:
			*places[i] = l.valueAt(t, value)
		default:
			*places[i] = value
		}
	}
}

// isLargeFixed reports whether t has a fixed layout, and is too large to copy to the stack.
func isLargeFixed(t *types.Type) bool { return !t.IsOpaque() && t.Size() > ir.MaxStackVarSize }

func always(ir.Node) bool { return true }

// assignAll emits dsts = srcs. With fresh, no source can overlap a target.
func (l *lowerer) assignAll(dsts, srcs []ir.Node, fresh bool) {
	stmt := ir.NewAssignListStmt(base.Pos, ir.OAS2, slices.Clone(dsts), slices.Clone(srcs))
	if len(dsts) != 1 || dsts[0].Op() != ir.ONAME {
		l.spillCalls(stmt)
	}
	if dsts, srcs = stmt.Lhs, stmt.Rhs; len(dsts) == 1 {
		l.assign(dsts[0], srcs[0])
		return
	}
	if len(dsts) == 2 && dsts[0].Type().IsOpaque() && ir.IsAddressable(dsts[0]) && ir.IsAddressable(dsts[1]) &&
		ir.SameSafeExpr(dsts[0], srcs[1]) && ir.SameSafeExpr(dsts[1], srcs[0]) && !slices.ContainsFunc(append(dsts[:2:2], srcs...), hasInit) {
		l.swap(dsts[0], dsts[1])
		return
	}

	places := placesIn(srcs) // they panic first
	for _, dst := range dsts {
		places = append(places, operandsOf(dst)...)
	}
	fresh = fresh || l.cannotChange(dsts, srcs...)
	lent := map[ir.Node]bool{}
	for i, dst := range dsts {
		src := srcs[i]
		lent[src] = lent[src] || l.borrows[dst] || src.Op() != ir.ONAME && isLargeFixed(src.Type()) && l.cannotChange(dsts[:i], src)
	}
	l.fix(places, func(n ir.Node) bool {
		return fresh || lent[n] || isStable(n) && !slices.ContainsFunc(dsts, func(dst ir.Node) bool { return root(dst) == root(n) })
	})
	for i, dst := range dsts {
		l.assign(dst, srcs[i])
	}
}

// cannotChange reports whether assigning to dsts leaves the values of srcs as they are.
func (l *lowerer) cannotChange(dsts []ir.Node, srcs ...ir.Node) bool {
	return !slices.ContainsFunc(dsts, func(dst ir.Node) bool { return !ir.IsBlank(dst) && !l.isUnseen(dst, srcs...) })
}

// forward returns the targets for the values of a return statement. In return f(),
// the reader's temporaries become the results themselves, and their targets blank.
func (l *lowerer) forward(values []ir.Node) []ir.Node {
	dsts := ir.ToNodes(l.results)
	for i, value := range values {
		if value.Op() == ir.OCONVNOP {
			value = value.(*ir.ConvExpr).X
		}
		tmp, isVar := value.(*ir.Name)
		_, placed := l.places[tmp]
		if isVar && !placed && tmp.AutoTemp() && tmp.Type().IsOpaque() && l.isConstant(tmp) && tmp.Curfn == l.fn && tmp.Esc() != ir.EscHeap &&
			l.isUnseen(dsts[i], values...) {
			l.places[tmp], dsts[i] = l.placeOf(l.results[i]), ir.BlankNode
		}
	}
	return dsts
}

func hasInit(n ir.Node) bool {
	return ir.Any(n, func(n ir.Node) bool { return len(n.Init()) > 0 })
}

// assignOp emits x op= y, where x is opaque or in an opaque map, or is a map element
// that is shifted by an opaque count.
func (l *lowerer) assignOp(n *ir.AssignOpStmt) {
	t := n.X.Type()
	if n.X.Op() != ir.OINDEXMAP {
		args := l.evaluate(n.X, n.Y)
		l.operate(n.AsOp, []*types.Type{t, n.Y.Type()}, t, append(args, args[0]))
		return
	}
	operand := &n.Y
	if isShiftCount(n.Y) && !base.Flag.Cfg.Instrumenting { // as in stock, a negative count panics after the key is added
		operand = &n.Y.(*ir.UnaryExpr).X
	}
	l.fix(append([]*ir.Node{operand}, operandsOf(n.X)...), always)
	elem := n.X.(*ir.IndexExpr)
	if !isOpaqueMapIndex(elem) {
		l.emit(ir.NewAssignOpStmt(base.Pos, ir.OOR, ir.Copy(elem), ir.NewZero(base.Pos, t)))
		l.emit(ir.NewAssignOpStmt(base.Pos, n.AsOp, elem, l.expr(n.Y)))
		return
	}
	elem.RType = l.operand(elem.RType)
	var target ir.Node
	if n.AsOp == ir.ODIV || n.AsOp == ir.OMOD || base.Flag.Cfg.Instrumenting { // as in stock, a panic adds no key
		target, _ = l.mapRead(elem)
		defer func() { l.mapAssign(elem, target) }()
	} else {
		target = l.valueAt(t, l.mapSlot(elem.RType, elem.X, elem.Index))
	}
	if t.IsOpaque() {
		l.assignOp(ir.NewAssignOpStmt(base.Pos, n.AsOp, target, n.Y))
	} else {
		l.emit(ir.NewAssignOpStmt(base.Pos, n.AsOp, target, l.expr(n.Y)))
	}
}

// valueAt returns the t at an address that operands returned.
func (l *lowerer) valueAt(t *types.Type, addr ir.Node) ir.Node {
	if t.IsOpaque() {
		return l.at(t, addr)
	}
	return deref(t, addr)
}
