// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

import (
	"go/constant"
	"slices"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/typecheck"
	"cmd/compile/internal/types"
)

// withInit lowers the statements that precede n, and then n.
func (l *lowerer) withInit(n ir.Node, lower func(ir.Node) ir.Node) ir.Node {
	outer := ir.SetPos(n)
	init := l.list(ir.TakeInit(n))
	n = ir.InitExpr(init, l.seq(func() ir.Node {
		l.spillCalls(n)
		return lower(n)
	}))
	base.Pos = outer
	return n
}

// expr lowers n, whose type is not opaque. It emits nothing: the statements that
// n needs are part of the result.
func (l *lowerer) expr(n ir.Node) ir.Node {
	if n == nil {
		return nil
	}
	base.AssertfAt(!n.Type().IsOpaque() || n.Op() == ir.OTYPE, n.Pos(), "opaque value: %v", n)
	switch n.Op() {
	case ir.ONAME, ir.OLITERAL:
		return n
	case ir.OCLOSURE, ir.OMETHVALUE, ir.OSLICELIT: // lowering splits statements, and their storage must outlast the parts
		n.(interface{ SetTransient(bool) }).SetTransient(false)
	}
	return l.withInit(n, func(n ir.Node) ir.Node {
		if lowered := l.specialExpr(n); lowered != nil {
			return lowered
		}
		ir.EditChildren(n, l.expr)
		return n
	})
}

// specialExpr returns nil if only the operands of n need lowering.
func (l *lowerer) specialExpr(n ir.Node) ir.Node {
	if isLoweredCall(n) {
		return l.call(n.(*ir.CallExpr))[0]
	}
	if lowered := l.containerExpr(n); lowered != nil {
		return lowered
	}
	switch n := n.(type) {
	case *ir.ClosureExpr:
		return l.closure(n)
	case *ir.InlinedCallExpr:
		n.Body = l.list(n.Body)
		return n
	case *ir.SelectorExpr, *ir.IndexExpr:
		if isInsideOpaque(n) {
			return deref(n.Type(), l.addr(n))
		}
		if n, ok := n.(*ir.IndexExpr); ok && n.Op() == ir.OINDEX {
			check := l.block(func() { l.checkUnsigned(n) })
			n.X, n.Index = l.expr(n.X), ir.InitExpr(check, l.expr(n.Index))
			return n
		}
	case *ir.SliceExpr:
		l.checkUnsigned(n)
	case *ir.AddrExpr:
		if n.Op() == ir.OPTRLIT && n.X.Type().IsOpaque() {
			l.stmts(ir.TakeInit(n.X))
			object := l.allocate(n.X.Type(), n)
			l.fillLiteral(object, n.X.(*ir.CompLitExpr))
			return as(n.Type(), l.addr(object))
		}
		if n.X.Type().IsOpaque() || isInsideOpaque(n.X) {
			return as(n.Type(), l.addr(n.X))
		}
	case *ir.ConvExpr:
		return l.convExpr(n)
	case *ir.UnaryExpr:
		return l.unaryExpr(n)
	case *ir.BinaryExpr:
		if x, i, ok := indexed(n); ok {
			return as(n.Type(), l.operateOn(ir.OINDEX, addrType(), x, withoutInt(i)))
		}
		if n.Op().IsCmp() && n.X.Type().IsOpaque() {
			result := l.compare(n.Op(), n.X, n.Y)
			if n.Type().IsUntyped() {
				return result
			}
			return as(n.Type(), result)
		}
	}
	return nil
}

func (l *lowerer) convExpr(n *ir.ConvExpr) ir.Node {
	from, to := n.X.Type(), n.Type()
	switch {
	case to.IsPtr() && to.Elem().IsOpaque() && from.IsUnsafePtr():
		addr := l.expr(n.X)
		if ir.ShouldCheckPtr(l.fn, 1) && !to.Elem().IsArray() { // of an array, only a slice may be meant
			addr = l.operand(addr)
			l.runtime("checkptrAlignment", []ir.Node{addr, l.pointerFact(rtypeEntry, to.Elem()), ir.NewUintptr(base.Pos, 1)})
		}
		return as(to, addr)
	case !from.IsOpaque():
		return nil
	case n.Op() == ir.OCONVIFACE:
		return l.box(n)
	case n.Op() == ir.OCONVNOP: // see prefix
		return deref(to, l.addr(n.X))
	}
	return l.operateOn(ir.OCONV, to, n.X)
}

func (l *lowerer) unaryExpr(n *ir.UnaryExpr) ir.Node {
	if n.Op() == ir.OLEN || n.Op() == ir.OCAP {
		if lowered := l.layoutQuery(n); lowered != nil {
			return lowered
		}
	}
	switch t := n.X.Type(); {
	case n.Op() == ir.ONEW && t.IsOpaque():
		if n.Esc() != ir.EscNone {
			return as(n.Type(), l.newObject(t))
		}
		return as(n.Type(), l.allocateIfSmall(t, 1, func() ir.Node { return l.newObject(t) }))
	case t.IsOpaqueParam():
		return l.operateOn(n.Op(), n.Type(), n.X)
	case t.IsOpaque(): // the length of an array
		l.discard(n.X)
		return intConst(t.NumElem())
	}
	return nil
}

// isInsideOpaque reports whether n is a field or an element whose offset may depend
// on a type argument, or that is part of a value that is only in memory.
func isInsideOpaque(n ir.Node) bool {
	switch n.Op() {
	case ir.ODOT:
		return n.(*ir.SelectorExpr).X.Type().IsOpaque()
	case ir.ODOTPTR:
		return n.(*ir.SelectorExpr).X.Type().Elem().IsOpaque()
	case ir.OINDEX:
		return n.Type().IsOpaque()
	}
	return false
}

// addr returns the address of n's value, for an n that is opaque, inside
// something opaque, or a temporary. Like expr, it emits nothing.
func (l *lowerer) addr(n ir.Node) ir.Node {
	if name, ok := n.(*ir.Name); ok {
		if !n.Type().IsOpaque() {
			return addressOf(name)
		}
		return l.varAddr(name)
	}
	return l.withInit(n, func(n ir.Node) ir.Node {
		switch n.Op() {
		case ir.ODEREF:
			return nonNil(l.expr(n.(*ir.StarExpr).X))
		case ir.ODOT:
			n := n.(*ir.SelectorExpr)
			return add(l.addr(n.X), l.offsetOf(n.X.Type(), n.Sel))
		case ir.ODOTPTR:
			n := n.(*ir.SelectorExpr)
			return add(nonNil(l.expr(n.X)), l.offsetOf(n.X.Type().Elem(), n.Sel))
		case ir.OINDEX:
			return l.elementAddr(n.(*ir.IndexExpr))
		case ir.OINDEXMAP:
			value, _ := l.mapRead(n.(*ir.IndexExpr))
			return l.addr(value)
		case ir.OCONVNOP:
			return l.addr(n.(*ir.ConvExpr).X)
		case ir.OSLICE2ARR:
			ptr := typed(n.Type().PtrTo(), ir.NewConvExpr(n.Pos(), ir.OSLICE2ARRPTR, nil, l.expr(n.(*ir.ConvExpr).X)))
			if n.Type().NumElem() == 0 { // the slice may be nil
				l.set(ir.BlankNode, ptr)
				return l.zeroAddr(n.Type())
			}
			return as(addrType(), ptr)
		case ir.OINLCALL:
			n := n.(*ir.InlinedCallExpr)
			l.stmts(n.Body)
			return l.addr(n.ReturnVars[0])
		}
		if isZero(n) {
			return l.zeroAddr(n.Type())
		}
		if number, ok := numberIn(n); ok {
			return l.entryAddr(l.planConst(n.Type(), number))
		}
		base.AssertfAt(isComputed(n), n.Pos(), "cannot lower %v (%v)", n, n.Op())
		return l.addr(l.compute(nil, n))
	})
}

// numberIn returns the value of n, if Const made it from a number.
func numberIn(n ir.Node) (constant.Value, bool) {
	if conv, ok := n.(*ir.ConvExpr); ok && n.Op() == ir.OCONV && conv.X.Op() == ir.OLITERAL && conv.X.Type().IsUntyped() {
		return conv.X.Val(), true
	}
	return nil, false
}

func isNonzeroNumber(n ir.Node) bool {
	number, ok := numberIn(n)
	return ok && constant.Sign(number) != 0
}

// isOperation reports whether a witness computes the opaque n. It reads its
// operands before it writes the result.
func isOperation(n ir.Node) bool {
	switch n.Op() {
	case ir.OADD, ir.OSUB, ir.OMUL, ir.ODIV, ir.OMOD, ir.OAND, ir.OOR, ir.OXOR, ir.OANDNOT, ir.OLSH, ir.ORSH, ir.ONEG, ir.OBITNOT:
		return true
	case ir.OCONV:
		_, isNumber := numberIn(n)
		return !isNumber
	case ir.OMIN, ir.OMAX:
		return len(n.(*ir.CallExpr).Args) == 2
	}
	return false
}

// isComputed reports whether the opaque n has no storage of its own.
func isComputed(n ir.Node) bool {
	switch n.Op() {
	case ir.OCALLFUNC, ir.OCALLINTER, ir.OSTRUCTLIT, ir.OARRAYLIT, ir.ODYNAMICDOTTYPE, ir.ORECV, ir.OMIN, ir.OMAX, ir.OSLICESTR:
		return true
	}
	return isOperation(n)
}

// compute emits dst = n, and returns dst, which is a new temporary if it was nil.
// Unless n is an operation, nothing can see dst but the operands of an indirect call.
func (l *lowerer) compute(dst, n ir.Node) ir.Node {
	l.beginExpr(n)
	ir.SetPos(n)
	if l.isCompact() && (dst == nil || dst.Op() == ir.ONAME) && l.programLength(n) >= minProgramLength {
		if dst == nil {
			dst = l.temp(n.Type())
		}
		l.runProgram([]ir.Node{dst}, []ir.Node{n})
		return dst
	}
	if isOperation(n) {
		return l.computeOperation(dst, n, operandsOfOperation(n)...)
	}
	if n, ok := n.(*ir.SliceExpr); ok {
		n.Low, n.High = withoutInt(n.Low), withoutInt(n.High)
		l.fix(sliceOperands(n), always)
		if n.Low == nil {
			n.Low = intConst(0)
		}
		if n.High == nil {
			n.High = l.operateOn(ir.OLEN, intType(), n.X)
		}
		return l.computeOperation(dst, n, n.X, n.Low, n.High)
	}
	if n.Op() == ir.OCALLFUNC || n.Op() == ir.OCALLINTER {
		return l.call(n.(*ir.CallExpr), dst)[0]
	}
	if n.Op() == ir.ORECV {
		dst, _ = l.receive(dst, n.(*ir.UnaryExpr).X)
		return dst
	}

	if dst == nil {
		dst = l.temp(n.Type())
	}
	switch n := n.(type) {
	case *ir.CompLitExpr:
		l.target(dst, storeZero)
		l.fillLiteral(dst, n)
	case *ir.DynamicTypeAssertExpr:
		l.assert(dst, n.X, n.RType, n.SrcRType)
	case *ir.CallExpr: // min or max
		t, args := n.Type(), l.evaluate(n.Args...)
		result := l.operand(l.target(dst, storeAny))
		l.copy(t, result, args[0])
		for _, arg := range args[1:] {
			l.operate(n.Op(), []*types.Type{t, t}, t, []ir.Node{result, arg, result})
		}
	}
	return dst
}

func operandsOfOperation(n ir.Node) []ir.Node {
	switch n := n.(type) {
	case *ir.BinaryExpr:
		return []ir.Node{n.X, n.Y}
	case *ir.ConvExpr:
		return []ir.Node{n.X}
	case *ir.UnaryExpr:
		return []ir.Node{n.X}
	}
	return n.(*ir.CallExpr).Args
}

// computeOperation is compute for an n that a witness computes from operands.
func (l *lowerer) computeOperation(dst, n ir.Node, operands ...ir.Node) ir.Node {
	temps := len(l.frame.temps)
	args := l.evaluate(operands...)
	ir.SetPos(n)
	var result ir.Node
	switch {
	case dst == nil:
		dst = l.resultTemp(n.Type(), temps)
		result = l.addr(dst)
	case slices.Contains(operands, dst): // its address is live already
		result = l.addr(dst)
	case dst.Op() != ir.ONAME:
		l.checkOperation(n, operands, args)
		fallthrough
	default:
		result = l.target(dst, storeAny)
	}
	result = l.operand(result)
	ir.SetPos(n)
	l.operate(n.Op(), typesOf(operands), n.Type(), append(args, result))
	return dst
}

// fillLiteral stores the elements of n in dst, which is new and zero.
func (l *lowerer) fillLiteral(dst ir.Node, n *ir.CompLitExpr) {
	var dsts, srcs []ir.Node
	var next int64
	for _, value := range n.List {
		var element ir.Node
		if key, ok := value.(*ir.StructKeyExpr); ok {
			if element, value = ir.BlankNode, key.Value; !key.Field.Sym.IsBlank() {
				element = typecheck.XDotField(base.Pos, dst, key.Field.Sym)
			}
		} else {
			if key, ok := value.(*ir.KeyExpr); ok {
				next, value = typecheck.IndexConst(key.Key), key.Value
			}
			element = index(dst, intConst(next))
			next++
		}
		dsts, srcs = append(dsts, element), append(srcs, value)
	}
	if l.isLarge && dst.Type().IsArray() && len(dsts) >= minProgramLength && l.fillElements(dst, dsts, srcs) {
		return
	}
	l.assignAll(dsts, srcs, true)
}
