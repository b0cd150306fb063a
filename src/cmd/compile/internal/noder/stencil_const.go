// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package noder

import (
	"go/constant"
	"go/token"

	"cmd/compile/internal/ir"
	"cmd/compile/internal/types"
)

var (
	comparisonTokens = map[ir.Op]token.Token{
		ir.OEQ: token.EQL, ir.ONE: token.NEQ,
		ir.OLT: token.LSS, ir.OLE: token.LEQ,
		ir.OGT: token.GTR, ir.OGE: token.GEQ,
	}
	arithmeticTokens = map[ir.Op]token.Token{
		ir.OADD: token.ADD, ir.OSUB: token.SUB, ir.OMUL: token.MUL,
		ir.ODIV: token.QUO_ASSIGN, // go/constant's integer division
		ir.OMOD: token.REM,
		ir.OAND: token.AND, ir.OOR: token.OR, ir.OXOR: token.XOR, ir.OANDNOT: token.AND_NOT,
	}
)

// foldInStencil returns n, an expression of type typ that is not a constant in
// the source, or its value if the type arguments fix that. The conversion keeps
// later passes from treating the value as a constant, and so from rejecting a
// division by it, or assuming that it differs from a switch's other cases.
func (r *reader) foldInStencil(n ir.Node, typ *types.Type) ir.Node {
	if !r.inStencil() {
		return n
	}
	v := r.stencilValue(n)
	if v == nil {
		return n
	}
	if v.Kind() == constant.Int {
		if _, fits := constant.Int64Val(v); !fits { // ssagen takes a literal index to be an int64
			return n
		}
	}
	return typed(typ, Implicit(ir.NewConvExpr(n.Pos(), ir.OCONVNOP, typ, ir.NewBasicLit(n.Pos(), typ, v))))
}

// stencilValue returns the value of the integer or boolean expression n if
// the type arguments fix it, as they do unsafe.Sizeof(x) == 8 and ^T(0) < 0.
// It returns nil if n varies, has an effect, overflows or panics: those are
// left for run time.
func (r *reader) stencilValue(n ir.Node) constant.Value {
	typ := n.Type()
	if len(n.Init()) != 0 || typ == nil || !typ.IsInteger() && !typ.IsBoolean() || r.nonConstant[n] {
		return nil
	}
	v := r.evalStencilOp(n)
	if v == nil && n.Op() != ir.ONAME {
		if r.nonConstant == nil {
			r.nonConstant = map[ir.Node]bool{}
		}
		r.nonConstant[n] = true
	}
	if v != nil && typ.IsInteger() && (typ.IsUntyped() || ir.ConstOverflow(v, typ)) {
		return nil
	}
	return v
}

func (r *reader) evalStencilOp(n ir.Node) constant.Value {
	switch n := n.(type) {
	case *ir.BasicLit:
		return n.Val()
	case *ir.ConvExpr:
		return r.stencilValue(n.X)
	case *ir.UnaryExpr:
		return r.evalStencilUnary(n)
	case *ir.BinaryExpr:
		if y := r.stencilValue(n.Y); y != nil { // first, since long chains nest on the left
			if x := r.stencilValue(n.X); x != nil {
				return evalStencilBinary(n.Op(), x, y)
			}
		}
	case *ir.LogicalExpr:
		x := r.stencilValue(n.X)
		if x == nil || ir.Any(n.Y, declares) {
			return nil
		}
		if constant.BoolVal(x) == (n.Op() == ir.OOROR) {
			return x
		}
		return r.stencilValue(n.Y)
	}
	return nil
}

// declares reports whether n adds a temporary or a closure to its function,
// which would be left dangling if n were dropped.
func declares(n ir.Node) bool { return n.Op() == ir.ODCL || n.Op() == ir.OCLOSURE }

func (r *reader) evalStencilUnary(n *ir.UnaryExpr) constant.Value {
	if n.Op() == ir.OLEN || n.Op() == ir.OCAP {
		if n.X.Op() == ir.ONAME && n.X.Type().IsArray() {
			return constant.MakeInt64(n.X.Type().NumElem())
		}
		return nil
	}

	x := r.stencilValue(n.X)
	if x == nil {
		return nil
	}
	switch n.Op() {
	case ir.ONOT:
		return constant.UnaryOp(token.NOT, x, 0)
	case ir.ONEG:
		return constant.UnaryOp(token.SUB, x, 0)
	case ir.OBITNOT:
		return constant.UnaryOp(token.XOR, x, unsignedBits(n.Type()))
	}
	return nil
}

// unsignedBits returns the width of typ if it is unsigned, and otherwise 0.
func unsignedBits(typ *types.Type) uint {
	if typ.IsUnsigned() {
		return uint(8 * typ.Size())
	}
	return 0
}

func evalStencilBinary(op ir.Op, x, y constant.Value) constant.Value {
	if tok, ok := comparisonTokens[op]; ok {
		return constant.MakeBool(constant.Compare(x, tok, y))
	}
	if (op == ir.ODIV || op == ir.OMOD) && constant.Sign(y) == 0 {
		return nil
	}
	if tok, ok := arithmeticTokens[op]; ok {
		return constant.BinaryOp(x, tok, y)
	}
	if count, ok := constant.Uint64Val(y); ok && count < 64 {
		switch op {
		case ir.OLSH:
			return constant.Shift(x, token.SHL, uint(count))
		case ir.ORSH:
			return constant.Shift(x, token.SHR, uint(count))
		}
	}
	return nil
}
