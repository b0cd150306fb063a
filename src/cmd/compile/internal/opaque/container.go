// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

// Slices, maps and channels of opaque elements.

import (
	"slices"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/reflectdata"
	"cmd/compile/internal/typecheck"
	"cmd/compile/internal/types"
)

// hasOpaqueElems reports whether t is a container, or a pointer to an array, whose
// keys or elements are opaque.
func hasOpaqueElems(t *types.Type) bool {
	switch {
	case t == nil || !t.HasShape():
		return false
	case t.IsPtr():
		return t.Elem().IsArray() && t.Elem().IsOpaque()
	case t.IsMap():
		return t.Key().IsOpaque() || t.Elem().IsOpaque()
	}
	return (t.IsSlice() || t.IsArray() || t.IsChan()) && t.Elem().IsOpaque()
}

func isOpaqueMapIndex(n ir.Node) bool {
	return n != nil && n.Op() == ir.OINDEXMAP && hasOpaqueElems(n.(*ir.IndexExpr).X.Type())
}

// containerExpr lowers n, which is not opaque, if it works on opaque elements.
func (l *lowerer) containerExpr(n ir.Node) ir.Node {
	t := n.Type()
	switch n.Op() {
	case ir.OINDEXMAP:
		if isOpaqueMapIndex(n) {
			value, _ := l.mapRead(n.(*ir.IndexExpr))
			return value
		}
	case ir.OCOPY:
		if n := n.(*ir.BinaryExpr); hasOpaqueElems(n.X.Type()) {
			return l.runtime("opaqueCopy", l.evaluate(n.RType, n.X, n.Y), intType())[0]
		}
	}
	if !hasOpaqueElems(t) {
		return nil
	}
	switch n.Op() {
	case ir.OSLICE, ir.OSLICE3, ir.OSLICEARR, ir.OSLICE3ARR:
		return l.reslice(n.(*ir.SliceExpr))
	case ir.OAPPEND:
		return l.appendTo(n.(*ir.CallExpr))
	case ir.OSLICELIT:
		n := n.(*ir.CompLitExpr)
		array := l.allocate(types.NewArray(t.Elem(), n.Len), n)
		l.fillLiteral(array, n)
		return sliceHeader(t, l.addr(array), intConst(n.Len), intConst(n.Len))
	case ir.OMAKESLICE:
		return l.makeSlice(n.(*ir.MakeExpr))
	case ir.OUNSAFESLICE:
		n := n.(*ir.BinaryExpr)
		args := l.operands(n.RType, as(addrType(), l.expr(n.X)), typecheck.Conv(l.expr(n.Y), types.Types[types.TINT64]))
		l.runtime("opaqueCheckSlice", slices.Clone(args))
		if ir.ShouldCheckPtr(l.fn, 1) {
			l.runtime("unsafeslicecheckptr", slices.Clone(args))
		}
		return sliceHeader(t, args[1], toInt(args[2]), toInt(args[2]))
	case ir.OMAKEMAP:
		n := n.(*ir.MakeExpr)
		return l.makeMap(t, n.RType, toInt(l.expr(n.Len)))
	case ir.OMAPLIT:
		n := n.(*ir.CompLitExpr)
		rtype := l.operand(n.RType)
		m := l.makeMap(t, rtype, intConst(int64(len(n.List))))
		for _, pair := range n.List {
			elem := typed(t.Elem(), ir.NewIndexExpr(base.Pos, m, pair.(*ir.KeyExpr).Key))
			elem.RType = rtype
			elem.SetOp(ir.OINDEXMAP)
			temps := len(l.frame.temps)
			l.assignAll(ir.Nodes{elem}, ir.Nodes{pair.(*ir.KeyExpr).Value}, false)
			l.releaseTemps(temps)
		}
		return m
	}
	return nil
}

// withoutElems returns a slice, or a pointer to an array, as one whose elements have
// no size. Indexing or slicing that checks the bounds, and leaves the address.
func withoutElems(x ir.Node, t *types.Type) ir.Node {
	empty := emptyType()
	if t.IsSlice() {
		return as(types.NewSlice(empty), x)
	}
	return as(types.NewArray(empty, t.NumElem()).PtrTo(), x)
}

func (l *lowerer) times(i ir.Node, elem *types.Type) ir.Node {
	return binary(ir.OMUL, toInt(i), toInt(l.fact(sizeEntry, elem)))
}

// withoutInt returns the operand of n, if Int made it, and otherwise n.
func withoutInt(n ir.Node) ir.Node {
	if conv, ok := n.(*ir.ConvExpr); ok && conv.Implicit() && conv.X.Type().IsOpaqueParam() && len(conv.Init()) == 0 {
		return conv.X
	}
	return n
}

// checkUnsigned has the panic of the index or slice expression n name a huge bound
// of an unsigned type parameter as it is, and not as the negative int that Int makes of it.
func (l *lowerer) checkUnsigned(n ir.Node) {
	operands := func(n ir.Node) []*ir.Node {
		if n, ok := n.(*ir.IndexExpr); ok {
			return []*ir.Node{&n.X, &n.Index}
		}
		return sliceOperands(n.(*ir.SliceExpr))
	}
	places := operands(n)
	original := make([]*types.Type, len(places))
	for i := 1; i < len(places); i++ {
		original[i] = withoutInt(*places[i]).Type()
	}
	if !slices.ContainsFunc(original, (*types.Type).IsOpaqueParam) {
		return
	}
	t := (*places[0]).Type()
	if t.IsArray() && !t.IsOpaque() {
		l.fix(operands(n)[1:], always)
	} else {
		l.fix(operands(n), always)
	}

	for i := len(places) - 1; i > 0; i-- { // in the order of the checks
		if !original[i].IsOpaqueParam() {
			continue
		}
		probe := ir.Copy(n)
		parts := operands(probe)
		*parts[i] = typecheck.Conv(*parts[i], uintptrType())
		switch {
		case t.IsArray():
			*parts[0] = l.zeroedTemp(types.NewArray(emptyType(), t.NumElem()))
		case t.IsPtr():
			*parts[0] = withoutElems(*parts[0], t.Elem())
		case t.IsSlice():
			*parts[0] = withoutElems(*parts[0], t)
		}
		probe.SetType(nil)
		probe.SetTypecheck(0)
		if slice, ok := probe.(*ir.SliceExpr); ok && slice.Max != nil {
			slice.SetOp(ir.OSLICE3)
		} else if ok {
			slice.SetOp(ir.OSLICE)
		}
		l.branch(binary(ir.OGE, *places[i], intConst(0)), nil, func() {
			l.branch(isSet(l.fact(unsignedEntry, original[i])), func() { l.set(ir.BlankNode, probe) }, nil)
		})
	}
}

func (l *lowerer) elementAddr(n *ir.IndexExpr) ir.Node {
	l.checkUnsigned(n)
	var x ir.Node
	if n.X.Type().IsArray() {
		x = l.addr(n.X)
	} else {
		x = l.expr(n.X)
	}
	x, i := withoutElems(x, n.X.Type()), l.expr(n.Index)
	if !isRepeatable(i) {
		both := l.operands(x, i)
		x, i = both[0], both[1]
	}
	checked := index(x, i)
	checked.SetBounded(n.Bounded())
	return add(addressOf(checked), l.times(ir.DeepCopy(base.Pos, i), n.Type()))
}

// isRepeatable reports whether evaluating i twice gives one value, even in a race.
func isRepeatable(i ir.Node) bool {
	return !ir.Any(i, func(n ir.Node) bool {
		switch n.Op() {
		case ir.ONAME:
			return !isStable(n)
		case ir.OLITERAL, ir.OADD, ir.OSUB, ir.OMUL, ir.OAND, ir.OCONV, ir.OCONVNOP:
			return len(n.Init()) > 0
		case ir.OLEN:
			return len(n.Init()) > 0 || !n.(*ir.UnaryExpr).X.Type().IsSlice()
		}
		return true
	})
}

func (l *lowerer) reslice(n *ir.SliceExpr) ir.Node {
	t, of := n.Type(), n.X.Type()
	if of.IsPtr() {
		of = of.Elem()
	}
	l.checkUnsigned(n)
	l.fix(sliceOperands(n), always)
	n.X = withoutElems(n.X, of)
	n.SetType(types.NewSlice(emptyType()))
	low, s := n.Low, l.operand(n)
	if low == nil {
		return as(t, s)
	}
	// An empty slice must not point past the end.
	mask := binary(ir.ORSH, unary(ir.ONEG, unary(ir.OCAP, s)), ir.NewInt(base.Pos, int64(8*types.PtrSize-1)))
	data := add(sliceData(s), binary(ir.OAND, l.times(low, t.Elem()), mask))
	return sliceHeader(t, data, unary(ir.OLEN, s), unary(ir.OCAP, s))
}

func (l *lowerer) makeSlice(n *ir.MakeExpr) ir.Node {
	t := n.Type()
	sizes := []ir.Node{toInt(l.expr(n.Len))}
	capacity := n.Len
	if n.Cap != nil {
		sizes, capacity = append(sizes, toInt(l.expr(n.Cap))), n.Cap
	}
	sizes = l.operands(sizes...)
	length, last := sizes[0], sizes[len(sizes)-1]
	// Escape analysis takes whatever is stored in a slice to be on the heap.
	onHeap := func() ir.Node { return l.runtime("makeslice", []ir.Node{n.RType, length, last}, addrType())[0] }
	if n.Esc() != ir.EscNone || !ir.IsSmallIntConst(capacity) {
		return sliceHeader(t, onHeap(), length, last)
	}
	unsigned := func(x ir.Node) ir.Node { return typecheck.Conv(x, types.Types[types.TUINT]) }
	l.branch(binary(ir.OLE, unsigned(length), unsigned(last)), nil, func() { onHeap() }) // to panic
	return sliceHeader(t, l.allocateIfSmall(t.Elem(), ir.Int64Val(capacity), onHeap), length, last)
}

func (l *lowerer) appendTo(n *ir.CallExpr) ir.Node {
	t, added := n.Type(), n.Args[1:]
	if n.IsDDD {
		if made, ok := added[0].(*ir.MakeExpr); ok && made.Op() == ir.OMAKESLICE && made.Cap == nil && len(made.Init()) == 0 {
			return l.runtime("opaqueExtend", l.operands(n.RType, l.expr(n.Args[0]), toInt(l.expr(made.Len))), t)[0]
		}
		return l.runtime("opaqueAppend", l.evaluate(n.RType, n.Args[0], added[0]), t)[0]
	}

	l.fix(placesIn(n.Args), func(x ir.Node) bool { return len(added) == 1 || isStable(x) })
	s, count := l.fixedTemp(t), intConst(int64(len(added)))
	l.set(s, n.Args[0])
	start := l.operand(unary(ir.OLEN, s))
	end := l.operand(binary(ir.OADD, start, count))
	fits := binary(ir.OLE, typecheck.Conv(end, uintptrType()), typecheck.Conv(unary(ir.OCAP, s), uintptrType()))
	l.branch(fits, func() { l.set(s, sliceHeader(t, sliceData(s), end, unary(ir.OCAP, s))) }, func() {
		l.set(s, l.runtime("growslice", []ir.Node{sliceData(s), end, unary(ir.OCAP, s), count, n.RType}, t)[0])
	})
	for i, x := range added {
		l.copy(t.Elem(), add(sliceData(s), l.times(binary(ir.OADD, start, intConst(int64(i))), t.Elem())), l.addr(x))
	}
	return s
}

func (l *lowerer) makeMap(t *types.Type, rtype, hint ir.Node) ir.Node {
	return l.runtime("makemap", []ir.Node{rtype, hint, nilAddr()}, t)[0]
}

// mapRead returns temporaries with the element n and whether it is there. A large
// element is not copied: the map stores it indirectly, so it does not move.
func (l *lowerer) mapRead(n *ir.IndexExpr) (value, ok ir.Node) {
	l.beginExpr(n)
	args := l.evaluate(n.RType, n.X, n.Index)
	args[2] = l.inMemory(n.Index.Type(), args[2])
	ir.SetPos(n)
	if isLargeFixed(n.Type()) {
		zero := as(addrType(), reflectdata.ZeroAddr(n.Type().Size()))
		found := l.runtime("mapaccess2_fat", append(args, zero), addrType(), boolType())
		return deref(n.Type(), found[0]), found[1]
	}
	found := l.runtime("mapaccess2", args, addrType(), boolType())
	value = l.temp(n.Type())
	l.branch(found[1], func() { l.assign(value, l.valueAt(n.Type(), found[0])) }, func() { l.assign(value, nil) })
	return value, found[1]
}

// mapSlot returns the address for m[key], for operands that fix left.
func (l *lowerer) mapSlot(rtype, m, key ir.Node) ir.Node {
	return l.runtime("mapassign", []ir.Node{rtype, m, l.inMemory(key.Type(), l.evaluate(key)[0])}, addrType())[0]
}

func (l *lowerer) mapAssign(n *ir.IndexExpr, src ir.Node) {
	l.stmts(ir.TakeInit(n))
	m, key := n.X, n.Index
	l.fix([]*ir.Node{&src, &m, &key}, always) // src panics first
	l.assign(l.valueAt(n.Type(), l.mapSlot(n.RType, m, key)), src)
}

// receive emits dst = <-channel. It returns dst, which is a new temporary if it
// was nil, and whether the channel was open.
func (l *lowerer) receive(dst, channel ir.Node) (value, ok ir.Node) {
	channel = l.operand(l.expr(channel))
	if dst == nil {
		dst = l.receiveTemp(channel.Type().Elem())
	}
	return dst, l.runtime("chanrecv2", []ir.Node{channel, l.target(dst, storeResult)}, boolType())[0]
}

// containerStmt emits n, if it is a statement that works on opaque elements.
func (l *lowerer) containerStmt(n ir.Node) bool {
	switch n := n.(type) {
	case *ir.SendStmt:
		if hasOpaqueElems(n.Chan.Type()) {
			l.fix([]*ir.Node{&n.Chan, &n.Value}, isStable) // a receiver may copy it much later
			l.runtime("chansend1", []ir.Node{n.Chan, l.addr(n.Value)})
			return true
		}
	case *ir.CallExpr:
		if n.Op() == ir.ODELETE && hasOpaqueElems(n.Args[0].Type()) {
			args := l.evaluate(n.RType, n.Args[0], n.Args[1])
			args[2] = l.inMemory(n.Args[1].Type(), args[2])
			l.runtime("mapdelete", args)
			return true
		}
	case *ir.UnaryExpr:
		switch t := n.X.Type(); {
		case n.Op() != ir.OCLEAR:
			return false
		case t.IsOpaqueParam():
			l.operateOn(ir.OCLEAR, nil, n.X)
		case !hasOpaqueElems(t):
			return false
		case t.IsMap():
			l.runtime("mapclear", []ir.Node{l.pointerFact(rtypeEntry, t), l.expr(n.X)})
		default:
			l.runtime("opaqueClear", []ir.Node{l.pointerFact(rtypeEntry, t.Elem()), l.expr(n.X)})
		}
		return true
	}
	return false
}
