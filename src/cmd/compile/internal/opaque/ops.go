// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

// The type checker would reject most operations on a placeholder. The reader
// builds them with the functions here, which return nil where the usual way
// will do. The nodes are ordinary ones with unusual types, chosen so that escape
// analysis sees at least the flows that any type argument would have.

import (
	"go/constant"

	"cmd/compile/internal/ir"
	"cmd/compile/internal/typecheck"
	"cmd/compile/internal/types"
	"cmd/internal/src"
)

// Const returns val as a value of the opaque parameter t.
func Const(pos src.XPos, t *types.Type, val constant.Value) ir.Node {
	literalType := map[constant.Kind]*types.Type{
		constant.Bool:    types.Types[types.TBOOL],
		constant.String:  types.Types[types.TSTRING],
		constant.Int:     types.UntypedInt,
		constant.Float:   types.UntypedFloat,
		constant.Complex: types.UntypedComplex,
	}[val.Kind()]
	return convert(pos, t, ir.NewBasicLit(pos, literalType, val))
}

// Zero returns the zero value of the opaque type t.
func Zero(pos src.XPos, t *types.Type) ir.Node {
	return typecheck.Expr(ir.NewCompLitExpr(pos, ir.OCOMPLIT, t, nil))
}

func isZero(n ir.Node) bool {
	return (n.Op() == ir.OSTRUCTLIT || n.Op() == ir.OARRAYLIT) && len(n.(*ir.CompLitExpr).List) == 0
}

// Convert returns t(x).
func Convert(pos src.XPos, t *types.Type, x ir.Node) ir.Node {
	switch {
	case t.IsInterface() || !t.IsOpaqueParam() && !x.Type().IsOpaqueParam() || types.Identical(t, x.Type()):
		return nil
	case ir.IsNil(x) && x.Type().Kind() == types.TNIL:
		return Zero(pos, t)
	case ir.IsConstNode(x):
		return Const(pos, t, x.Val())
	}
	return convert(pos, t, typecheck.DefaultLit(x, nil))
}

func convert(pos src.XPos, t *types.Type, x ir.Node) *ir.ConvExpr {
	return typed(t, ir.NewConvExpr(pos, ir.OCONV, t, x))
}

// Int returns x, which may be nil, in a form that can be an index or a length.
func Int(x ir.Node) ir.Node {
	if x == nil || !x.Type().IsOpaqueParam() {
		return x
	}
	n := convert(x.Pos(), types.Types[types.TINT], x)
	n.SetImplicit(true)
	return n
}

// Operand returns y in a form that can be the right operand of op. An opaque
// shift count becomes an OPLUS, which panics if it is negative.
func Operand(pos src.XPos, op ir.Op, y ir.Node) ir.Node {
	if op != ir.OLSH && op != ir.ORSH || !y.Type().IsOpaqueParam() {
		return y
	}
	return typed(types.Types[types.TUINT64], ir.NewUnaryExpr(pos, ir.OPLUS, y))
}

// isShiftCount reports whether Operand made n.
func isShiftCount(n ir.Node) bool {
	return n.Op() == ir.OPLUS && n.(*ir.UnaryExpr).X.Type().IsOpaqueParam()
}

// Unary returns op x.
func Unary(pos src.XPos, op ir.Op, x ir.Node) ir.Node {
	switch {
	case !x.Type().IsOpaqueParam() || op == ir.OADDR:
		return nil
	case op == ir.OPLUS:
		return nopAt(pos, x.Type(), x)
	}
	return typed(x.Type(), ir.NewUnaryExpr(pos, op, x))
}

// Binary returns x op y.
func Binary(pos src.XPos, op ir.Op, x, y ir.Node) ir.Node {
	if !x.Type().IsOpaqueParam() {
		return nil
	}
	result := x.Type()
	if op.IsCmp() {
		result = types.UntypedBool
	}
	return typed(result, ir.NewBinaryExpr(pos, op, x, defaultCount(y)))
}

// AssignOp returns x op= y.
func AssignOp(pos src.XPos, op ir.Op, x, y ir.Node) ir.Node {
	if !x.Type().IsOpaqueParam() {
		return nil
	}
	n := ir.NewAssignOpStmt(pos, op, x, defaultCount(y))
	n.SetTypecheck(1)
	return n
}

func defaultCount(y ir.Node) ir.Node {
	if y.Type().IsUntyped() {
		return typecheck.DefaultLit(y, types.Types[types.TUINT])
	}
	return y
}

// Index returns x[i], where x may be a string, a slice, an array or a pointer to
// one, of elem. It is *(&x + i), since the element may lie inside x.
func Index(pos src.XPos, x, i ir.Node, elem *types.Type) ir.Node {
	var init ir.Nodes
	if !ir.IsAddressable(x) {
		tmp := typecheck.TempAt(pos, ir.CurFunc, x.Type())
		init.Append(typecheck.Stmt(ir.NewDecl(pos, ir.ODCL, tmp)), typecheck.Stmt(ir.NewAssignStmt(pos, tmp, x)))
		x = tmp
	}
	i = typecheck.DefaultLit(Int(i), types.Types[types.TINT])
	ptr := typed(elem.PtrTo(), ir.NewBinaryExpr(pos, ir.OUNSAFEADD, typecheck.Expr(typecheck.NodAddrAt(pos, x)), i))
	ptr.SetInit(init)
	return typed(elem, ir.NewStarExpr(pos, ptr))
}

// indexed returns the x and i of a pointer that Index made.
func indexed(ptr ir.Node) (x, i ir.Node, ok bool) {
	if ptr.Op() != ir.OUNSAFEADD || !ptr.Type().IsPtr() {
		return nil, nil, false
	}
	sum := ptr.(*ir.BinaryExpr)
	return sum.X.(*ir.AddrExpr).X, sum.Y, true
}

// Slice returns x[low:high], where x may be a string or a slice of bytes.
func Slice(pos src.XPos, x, low, high ir.Node) ir.Node {
	if !x.Type().IsOpaqueParam() {
		return nil
	}
	bound := func(n ir.Node) ir.Node {
		if n == nil {
			return nil
		}
		return typecheck.DefaultLit(n, types.Types[types.TINT])
	}
	return typed(x.Type(), ir.NewSliceExpr(pos, ir.OSLICESTR, x, bound(low), bound(high), nil))
}

// Builtin returns a call of the builtin op. Where it returns nil, it may have
// changed args so that the type checker accepts them.
func Builtin(pos src.XPos, op ir.Op, args []ir.Node, dots bool) ir.Node {
	switch op {
	case ir.OLEN, ir.OCAP, ir.OCLEAR:
		if args[0].Type().IsOpaqueParam() {
			n := typed(types.Types[types.TINT], ir.NewUnaryExpr(pos, op, args[0]))
			if op == ir.OCLEAR {
				n.SetType(nil)
			}
			return n
		}
	case ir.OCLOSE:
		args[0] = prefix(types.NewChan(types.ByteType, types.Cboth), args[0])
	case ir.ODELETE:
		// The dictionary has the map's type, and an opaque element selects the call that uses it.
		args[0] = prefix(types.NewMap(args[1].Type(), args[0].Type()), args[0])
	case ir.OCOPY, ir.OAPPEND:
		if op == ir.OCOPY || dots {
			args[1] = prefix(types.Types[types.TSTRING], args[1])
		}
	case ir.OUNSAFEADD, ir.OUNSAFESLICE, ir.OUNSAFESTRING:
		args[1] = Int(args[1])
	}
	return nil
}

// prefix returns the first bytes of x as a t, if x is an opaque parameter.
func prefix(t *types.Type, x ir.Node) ir.Node {
	if !x.Type().IsOpaqueParam() {
		return x
	}
	return nopAt(x.Pos(), t, x)
}

// CheckNil returns a statement that panics if x is a nil interface.
func CheckNil(pos src.XPos, x ir.Node) ir.Node {
	return typed(nil, ir.NewUnaryExpr(pos, ir.OCHECKNIL, x))
}

// Sizeof returns the size of t, as len(t).
func Sizeof(pos src.XPos, t *types.Type) ir.Node {
	if !t.IsOpaque() {
		return ir.NewUintptr(pos, t.Size())
	}
	return typed(uintptrType(), ir.NewUnaryExpr(pos, ir.OLEN, ir.TypeNode(t)))
}

// Alignof returns the alignment of t, as cap(t).
func Alignof(pos src.XPos, t *types.Type) ir.Node {
	if !t.IsOpaque() {
		return ir.NewUintptr(pos, t.Alignment())
	}
	return typed(uintptrType(), ir.NewUnaryExpr(pos, ir.OCAP, ir.TypeNode(t)))
}

// Offsetof returns the offset of the field of t that path leads to, as a sum of
// a len(t.field) for each step.
func Offsetof(pos src.XPos, t *types.Type, path []int) ir.Node {
	sum := ir.NewUintptr(pos, 0)
	for _, i := range path {
		field := t.Field(i)
		dot := ir.NewSelectorExpr(pos, ir.ODOT, ir.TypeNode(t), field.Sym)
		dot.Selection = field
		offset := typed(uintptrType(), ir.NewUnaryExpr(pos, ir.OLEN, typed(field.Type, dot)))
		sum, t = typed(uintptrType(), ir.NewBinaryExpr(pos, ir.OADD, sum, offset)), field.Type
	}
	return sum
}

// layoutQuery lowers n if Sizeof, Alignof or Offsetof made it.
func (l *lowerer) layoutQuery(n *ir.UnaryExpr) ir.Node {
	if dot, ok := n.X.(*ir.SelectorExpr); ok && dot.X.Op() == ir.OTYPE {
		return l.offsetOf(dot.X.Type(), dot.Sel)
	}
	switch {
	case n.X.Op() != ir.OTYPE:
		return nil
	case n.Op() == ir.OLEN:
		return l.fact(sizeEntry, n.X.Type())
	}
	return l.fact(alignEntry, n.X.Type())
}
