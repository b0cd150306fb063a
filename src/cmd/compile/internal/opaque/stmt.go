// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

import (
	"slices"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/reflectdata"
	"cmd/compile/internal/typecheck"
	"cmd/compile/internal/types"
)

func (l *lowerer) stmts(list ir.Nodes) {
	for len(list) > 0 {
		count := 0
		if l.isCompact() {
			count = l.stmtsAsProgram(list)
		}
		if count == 0 {
			l.stmt(list[0])
		}
		list = list[max(count, 1):]
	}
}

// list returns the lowered form of a list of statements.
func (l *lowerer) list(list ir.Nodes) ir.Nodes { return l.block(func() { l.stmts(list) }) }

// stmt emits the lowered form of n.
func (l *lowerer) stmt(n ir.Node) {
	if n == nil {
		return
	}
	outer, temps := ir.SetPos(n), len(l.frame.temps)
	l.stmts(ir.TakeInit(n))
	isLoop := n.Op() == ir.OFOR || n.Op() == ir.ORANGE
	if isLoop || mayStartLoop(n) {
		l.frame.loopDepth++
	}
	switch n.(type) {
	case *ir.AssignOpStmt, *ir.SendStmt, *ir.CallExpr:
		l.spillCalls(n)
	}
	if !l.specialStmt(n) && !l.containerStmt(n) {
		if n.Op() == ir.OAS || n.Op() == ir.OAS2 || n.Op() == ir.ORETURN {
			l.spillCalls(n)
		}
		l.out.Append(l.plainStmt(n))
	}
	if isLoop {
		l.frame.loopDepth--
	}
	l.releaseTemps(temps)
	base.Pos = outer
}

// isSpecialTarget reports whether an assignment to n cannot be left to walk.
func isSpecialTarget(n ir.Node) bool { return n != nil && ir.Any(n, isOpaqueAccess) }

func isOpaqueValue(n ir.Node) bool { return n != nil && n.Type().IsOpaque() }

// specialStmt emits n, if it cannot keep its form.
func (l *lowerer) specialStmt(n ir.Node) bool {
	switch n := n.(type) {
	case *ir.Decl:
		if !n.X.Type().IsOpaque() {
			return false
		}
		l.declare(n.X)
	case *ir.AssignStmt:
		if !isSpecialTarget(n.X) && !isOpaqueValue(n.Y) {
			return false
		}
		l.assignAll(ir.Nodes{n.X}, ir.Nodes{n.Y}, false)
	case *ir.AssignOpStmt:
		if !isOpaqueValue(n.X) && !isOpaqueMapIndex(n.X) && (n.X.Op() != ir.OINDEXMAP || !isShiftCount(n.Y)) {
			return false
		}
		l.assignOp(n)
	case *ir.AssignListStmt:
		return len(n.Rhs) > 0 && l.assignList(n)
	case *ir.ReturnStmt:
		if !slices.ContainsFunc(l.results, func(result *ir.Name) bool { return result.Type().IsOpaque() }) {
			return false
		}
		if l.jumpToReturn(n.Results) {
			break
		}
		if len(n.Results) > 0 {
			l.assignAll(l.forward(n.Results), n.Results, false)
		}
		ir.SetPos(n)
		l.emitReturn()
	case *ir.RangeStmt:
		return l.rangeStmt(n)
	case *ir.SelectStmt:
		return l.selectStmt(n)
	case *ir.InlinedCallExpr:
		l.stmts(n.Body)
	case *ir.CallExpr:
		switch {
		case isLoweredCall(n):
			l.call(n)
		case (n.Op() == ir.OPRINT || n.Op() == ir.OPRINTLN) && slices.ContainsFunc(n.Args, isOpaqueValue):
			l.print(n)
		default:
			return false
		}
	case ir.Expr:
		if check, ok := n.(*ir.UnaryExpr); ok && n.Op() == ir.OCHECKNIL && check.X.Type().IsOpaque() {
			l.branch(isSet(l.fact(ifaceEntry, check.X.Type())), func() { l.set(ir.BlankNode, nonNil(deref(addrType(), l.addr(check.X)))) }, nil)
			break
		}
		if !n.Type().IsOpaque() && (n.Op() != ir.OCOPY || !hasOpaqueElems(n.(*ir.BinaryExpr).X.Type())) {
			return false
		}
		l.discard(n)
	default:
		return false
	}
	return true
}

// plainStmt lowers the parts of n.
func (l *lowerer) plainStmt(n ir.Node) ir.Node {
	switch n := n.(type) {
	case *ir.BlockStmt:
		n.List = l.list(n.List)
	case *ir.IfStmt:
		n.Cond, n.Body, n.Else = l.expr(n.Cond), l.list(n.Body), l.list(n.Else)
	case *ir.ForStmt:
		n.Cond, n.Body = l.expr(n.Cond), l.list(n.Body)
		if n.Post != nil {
			n.Post = blockOf(l.list(ir.Nodes{n.Post}))
		}
	case *ir.RangeStmt:
		n.X, n.Key, n.Value, n.Body = l.expr(n.X), l.expr(n.Key), l.expr(n.Value), l.list(n.Body)
	case *ir.SwitchStmt:
		l.switchStmt(n)
	case *ir.SelectStmt:
		for _, clause := range n.Cases {
			if comm := clause.Comm; comm != nil {
				init := l.list(ir.TakeInit(comm))
				l.plainStmt(comm).(ir.InitNode).SetInit(init)
			}
			clause.Body = l.list(clause.Body)
		}
	case *ir.AssignListStmt:
		if len(n.Rhs) == len(n.Lhs) {
			ir.EditChildren(n, l.expr)
			break
		}
		for i, dst := range n.Lhs {
			n.Lhs[i] = l.expr(dst)
		}
		src := n.Rhs[0].(ir.InitNode) // it has several values, and must keep its form
		init := l.block(func() {
			l.stmts(ir.TakeInit(src))
			if n.Op() == ir.OAS2FUNC {
				l.spillCalls(src)
			}
		})
		l.plainStmt(src)
		src.SetInit(init)
	case *ir.GoDeferStmt:
		l.plainStmt(n.Call)
	case *ir.TailCallStmt:
		l.plainStmt(n.Call)
	default:
		ir.EditChildren(n, l.expr)
	}
	return n
}

func (l *lowerer) assignList(n *ir.AssignListStmt) bool {
	var values []ir.Node
	switch src := n.Rhs[0]; {
	case len(n.Lhs) == len(n.Rhs):
		if !slices.ContainsFunc(n.Lhs, isSpecialTarget) && !slices.ContainsFunc(n.Rhs, isOpaqueValue) {
			return false
		}
		values = n.Rhs
	case src.Op() == ir.OINLCALL:
		l.stmt(src)
		values = src.(*ir.InlinedCallExpr).ReturnVars
	case isLoweredCall(src):
		dsts := make([]ir.Node, len(n.Lhs))
		for i, dst := range n.Lhs {
			if dst.Type().IsOpaque() && l.isUnseen(dst, src) {
				dsts[i] = dst
			}
		}
		values = l.call(src.(*ir.CallExpr), dsts...)
	case isOpaqueMapIndex(src):
		value, ok := l.mapRead(src.(*ir.IndexExpr))
		values = []ir.Node{value, ok}
	case n.Op() == ir.OAS2FUNC || !src.Type().IsOpaque():
		return false
	default:
		l.stmts(ir.TakeInit(src))
		if assertion, ok := src.(*ir.DynamicTypeAssertExpr); ok {
			value := l.temp(src.Type())
			values = []ir.Node{value, l.assert(value, assertion.X, assertion.RType, nil)}
		} else {
			value, ok := l.receive(nil, src.(*ir.UnaryExpr).X)
			values = []ir.Node{value, ok}
		}
	}
	if len(n.Lhs) == len(n.Rhs) {
		l.assignAll(n.Lhs, values, false)
		return true
	}
	for i, dst := range n.Lhs { // the reader made them temporaries
		if dst != values[i] {
			l.assign(dst, okAs(dst, values[i]))
		}
	}
	return true
}

// okAs gives the result of a comma-ok expression the boolean type of dst.
func okAs(dst, value ir.Node) ir.Node {
	if !ir.IsBlank(dst) && dst.Type().IsBoolean() {
		return as(dst.Type(), value)
	}
	return value
}

func (l *lowerer) print(n *ir.CallExpr) {
	l.fix(placesIn(n.Args), always)
	plain := func(op ir.Op, args ...ir.Node) { l.emit(ir.NewCallExpr(base.Pos, op, nil, args)) }
	l.runtime("printlock", nil)
	for i, arg := range n.Args {
		if i > 0 && n.Op() == ir.OPRINTLN {
			plain(ir.OPRINT, ir.NewString(base.Pos, " "))
		}
		if arg.Type().IsOpaque() {
			l.operateOn(ir.OPRINT, nil, arg)
		} else {
			plain(ir.OPRINT, arg)
		}
	}
	plain(n.Op())
	l.runtime("printunlock", nil)
}

func (l *lowerer) switchStmt(n *ir.SwitchStmt) {
	if guard, ok := n.Tag.(*ir.TypeSwitchGuard); ok {
		l.typeSwitch(n, guard)
		return
	}
	var tag ir.Node
	if isOpaqueValue(n.Tag) && l.isLarge {
		l.switchOnIndex(n)
	}
	if isOpaqueValue(n.Tag) {
		tag, n.Tag = l.saved(n.Tag.Type(), l.addr(n.Tag)), nil
	}
	n.Tag = l.expr(n.Tag)
	for _, clause := range n.Cases {
		for i, value := range clause.List {
			if tag != nil {
				value = typed(boolType(), ir.NewBinaryExpr(value.Pos(), ir.OEQ, tag, value))
			}
			clause.List[i] = l.expr(value)
		}
		clause.Body = l.list(clause.Body)
	}
}

// rangeStmt emits n as a plain loop, if it is over opaque elements.
func (l *lowerer) rangeStmt(n *ir.RangeStmt) bool {
	t := n.X.Type()
	if !hasOpaqueElems(t) {
		if slices.ContainsFunc(targets(n), isSpecialTarget) {
			assign := ir.NewAssignListStmt(n.Pos(), ir.OAS2, nil, nil)
			for _, target := range []*ir.Node{&n.Key, &n.Value} {
				if *target != nil && !ir.IsBlank(*target) {
					assign.Lhs.Append(*target)
					*target = l.fixedTemp((*target).Type())
					assign.Rhs.Append(*target)
				}
			}
			n.Body.Prepend(assign)
		}
		return false
	}

	loop := ir.NewForStmt(n.Pos(), nil, nil, nil, nil, false)
	loop.Label = n.Label
	loop.SetTypecheck(1)
	var next func() (key, value ir.Node)
	switch {
	case t.IsChan():
		var value ir.Node
		channel := l.operand(l.expr(n.X))
		loop.Cond = l.seq(func() (ok ir.Node) {
			value, ok = l.receive(nil, channel)
			return ok
		})
		next = func() (ir.Node, ir.Node) { return value, nil }
	case t.IsMap():
		iter := l.zeroedTemp(reflectdata.MapIterType())
		l.runtime("mapIterStart", []ir.Node{n.RType, l.expr(n.X), addressOf(iter)})
		field := func(i int) ir.Node { return as(addrType(), typecheck.DotField(base.Pos, iter, i)) }
		loop.Cond = binary(ir.ONE, field(0), nilAddr())
		loop.Post = blockOf(l.block(func() { l.runtime("mapIterNext", []ir.Node{addressOf(iter)}) }))
		next = func() (ir.Node, ir.Node) {
			addrs := l.operands(field(0), field(1))
			return l.valueAt(t.Key(), addrs[0]), l.valueAt(t.Elem(), addrs[1])
		}
	default:
		x, length := l.rangeOperand(n)
		i := l.zeroedTemp(intType())
		loop.Cond = binary(ir.OLT, i, length)
		loop.Post = typecheck.Stmt(ir.NewAssignOpStmt(base.Pos, ir.OADD, i, intConst(1)))
		next = func() (ir.Node, ir.Node) {
			if x == nil {
				return i, nil
			}
			element := index(x, i)
			element.SetBounded(true)
			return i, element
		}
	}

	loop.Body = l.block(func() {
		var dsts, srcs []ir.Node
		add := func(dst, src, typeWord, srcRType ir.Node) {
			if dst == nil || ir.IsBlank(dst) {
				return
			}
			if dst.Type().IsInterface() && !types.Identical(dst.Type(), src.Type()) {
				conv := ir.NewConvExpr(n.Pos(), ir.OCONV, dst.Type(), src)
				conv.TypeWord, conv.SrcRType = typeWord, srcRType
				src = typecheck.Expr(conv)
			}
			dsts, srcs = append(dsts, dst), append(srcs, src)
		}
		key, value := next()
		add(n.Key, key, n.KeyTypeWord, n.KeySrcRType)
		add(n.Value, value, n.ValueTypeWord, n.ValueSrcRType)
		l.assignAll(dsts, srcs, false)
		l.stmts(n.Body)
	})
	l.emit(loop)
	return true
}

// rangeOperand evaluates the slice or array of n. x is nil if only its length is used.
func (l *lowerer) rangeOperand(n *ir.RangeStmt) (x, length ir.Node) {
	t := n.X.Type()
	if t.IsSlice() {
		x = l.operand(l.expr(n.X))
		return x, unary(ir.OLEN, x)
	}
	array := t
	if t.IsPtr() {
		array = t.Elem()
	}
	switch {
	case n.Value != nil && !ir.IsBlank(n.Value) && t.IsPtr():
		x = l.operand(l.expr(n.X))
	case n.Value != nil && !ir.IsBlank(n.Value):
		x = l.saved(t, l.addr(n.X))
	case ir.Any(n.X, func(n ir.Node) bool {
		return n.Op() == ir.OCALLFUNC || n.Op() == ir.OCALLINTER || n.Op() == ir.OINLCALL || n.Op() == ir.ORECV
	}):
		l.discard(n.X)
	}
	return x, intConst(array.NumElem())
}

// selectStmt emits n as a call of the runtime and a switch, if a case has opaque elements.
func (l *lowerer) selectStmt(n *ir.SelectStmt) bool {
	channelOf := func(comm ir.Node) *ir.Node {
		if send, ok := comm.(*ir.SendStmt); ok {
			return &send.Chan
		}
		return &comm.(*ir.AssignListStmt).Rhs[0].(*ir.UnaryExpr).X
	}
	var sends, receives, count int64
	special := false
	for _, clause := range n.Cases {
		if comm := clause.Comm; comm != nil {
			count++
			recv, ok := comm.(*ir.AssignListStmt)
			special = special || hasOpaqueElems((*channelOf(comm)).Type()) || ok && slices.ContainsFunc(recv.Lhs, isSpecialTarget)
		}
	}
	if !special {
		return false
	}

	// The runtime wants the sends first, as pairs of a channel and an address.
	cases := l.zeroedTemp(types.NewArray(addrType(), 2*count))
	order := l.fixedTemp(types.NewArray(types.Types[types.TUINT16], 2*count))
	pcs, received := l.fixedTemp(types.NewArray(uintptrType(), count)), l.fixedTemp(boolType())
	dispatch := ir.NewSwitchStmt(n.Pos(), nil, nil)
	dispatch.Label = n.Label
	for _, clause := range n.Cases {
		ir.SetPos(clause)
		arm := ir.NewCaseStmt(clause.Pos(), nil, clause.Body)
		dispatch.Cases = append(dispatch.Cases, arm)
		if clause.Comm == nil {
			continue
		}
		channel := channelOf(clause.Comm)
		var i int64
		var value ir.Node
		if send, ok := clause.Comm.(*ir.SendStmt); ok {
			i, sends = sends, sends+1
			l.stmts(ir.TakeInit(send))
			l.fix([]*ir.Node{channel, &send.Value}, isComputed) // a later case may assign to a variable
			value = l.inMemory(send.Value.Type(), l.evaluate(send.Value)[0])
		} else {
			receives++
			i = count - receives
			recv := clause.Comm.(*ir.AssignListStmt)
			var declarations ir.Nodes
			for _, init := range append(ir.TakeInit(recv), ir.TakeInit(recv.Rhs[0])...) {
				if init.Op() == ir.ODCL {
					declarations.Append(init)
				} else {
					l.stmt(init)
				}
			}
			l.fix([]*ir.Node{channel}, always)
			tmp := l.receiveTemp((*channel).Type().Elem())
			value = l.addr(tmp)
			assign := ir.NewAssignListStmt(clause.Pos(), ir.OAS2, recv.Lhs, []ir.Node{tmp, okAs(recv.Lhs[1], received)})
			arm.Body = slices.Concat(declarations, ir.Nodes{typecheck.Stmt(assign)}, arm.Body)
		}
		arm.List = ir.Nodes{intConst(i)}
		l.set(index(cases, intConst(2*i)), as(addrType(), *channel))
		l.set(index(cases, intConst(2*i+1)), value)
		if base.Flag.Race {
			l.runtime("selectsetpc", []ir.Node{addressOf(index(pcs, intConst(i)))})
		}
	}

	ir.SetPos(n)
	args := []ir.Node{addressOf(cases), addressOf(order), nilAddr(), intConst(sends), intConst(receives), boolConst(int(count) == len(n.Cases))}
	if base.Flag.Race {
		args[2] = addressOf(pcs)
	}
	outcome := l.runtime("selectgo", args, intType(), boolType())
	l.set(received, outcome[1])
	dispatch.Tag = outcome[0]
	if int(count) == len(n.Cases) { // so that, like the select, it cannot be passed by
		dispatch.Cases[count-1].List = nil
	}
	dispatch.SetTypecheck(1)
	l.stmt(dispatch)
	return true
}
