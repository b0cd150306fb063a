// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

// Opaque values in interfaces. A type argument may be an interface itself, or be
// held in the interface's data word, or behind it, so the runtime decides.

import (
	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/typecheck"
	"cmd/compile/internal/types"
	"cmd/internal/src"
)

// ifaceWords returns the two words of the interface in the variable x.
func ifaceWords(x ir.Node) (typeWord, data ir.Node) {
	return as(addrType(), unary(ir.OITAB, x)), typed(addrType(), ir.NewUnaryExpr(base.Pos, ir.OIDATA, x))
}

// box converts an opaque value to an interface.
func (l *lowerer) box(n *ir.ConvExpr) ir.Node {
	base.AssertfAt(n.TypeWord != nil && n.SrcRType != nil, n.Pos(), "no type for %v", n)
	args := l.evaluate(n.SrcRType, n.TypeWord, n.X)
	t, typeWord, data := n.X.Type(), l.fixedTemp(uintptrType()), l.fixedTemp(addrType())
	inRuntime := func() {
		words := l.runtime("opaqueBox", append(args, boolConst(n.Type().IsEmptyInterface())), uintptrType(), addrType())
		l.set(typeWord, words[0])
		l.set(data, words[1])
	}
	if n.Esc() == ir.EscNone {
		l.branch(isSet(l.fact(boxedEntry, t)), func() {
			l.set(typeWord, as(uintptrType(), as(addrType(), args[1])))
			l.set(data, l.allocateInFrame(t, storeAny))
			l.copy(t, data, args[2])
		}, inRuntime)
	} else {
		inRuntime()
	}
	return typed(n.Type(), ir.NewBinaryExpr(base.Pos, ir.OMAKEFACE, typeWord, data))
}

// assert reports whether the interface x holds the type rtype, and sets dst, if
// there is one. With from, the type of x, it panics if not.
func (l *lowerer) assert(dst, x, rtype, from ir.Node) ir.Node {
	args := []ir.Node{rtype, typecheck.Conv(l.operand(l.expr(x)), types.Types[types.TINTER]), nilAddr(), nilAddr()}
	if dst != nil {
		args[2] = l.target(dst, storeAny)
	}
	if from != nil {
		args[3] = from
	}
	return l.runtime("opaqueAssert", args, boolType())[0]
}

// typeSwitch makes the opaque cases of n ones that walk can compile. Each compares
// the operand's type word with itself if it matches, and with nil if not.
func (l *lowerer) typeSwitch(n *ir.SwitchStmt, guard *ir.TypeSwitchGuard) {
	var count int64
	for _, clause := range n.Cases {
		for _, item := range clause.List {
			if isOpaqueValue(item) {
				count++
			}
		}
	}
	var words *ir.Name // in an array, since that many live variables would take quadratic time
	if guard.X = l.expr(guard.X); count > 0 {
		guard.X, words = l.operand(guard.X), l.zeroedTemp(types.NewArray(types.ByteType.PtrTo(), count))
	}
	for _, clause := range n.Cases {
		var bind ir.Nodes
		for i, item := range clause.List {
			if !isOpaqueValue(item) {
				continue
			}
			count--
			rtype, want := item.(*ir.DynamicType).RType, index(words, intConst(count))
			typeWord, _ := ifaceWords(guard.X)
			args := []ir.Node{ir.DeepCopy(src.NoXPos, rtype), typecheck.Conv(guard.X, types.Types[types.TINTER]), typeWord}
			l.set(ir.Copy(want), l.runtime("opaqueMatchCase", args, want.Type())[0])
			dynamic := typed(want.Type(), ir.NewDynamicType(item.Pos(), want))
			if !guard.X.Type().IsEmptyInterface() {
				dynamic.RType, dynamic.ITab = nil, want
			}
			clause.List[i] = dynamic

			if v := clause.Var; v != nil && v.Type().IsOpaque() {
				clause.Var = nil
				bind = l.block(func() {
					l.declare(v)
					l.assert(v, guard.X, rtype, nil)
				})
			}
		}
		clause.Body = append(bind, l.list(clause.Body)...)
	}
}
