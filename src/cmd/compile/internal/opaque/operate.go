// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

// Operators on opaque values.

import (
	"slices"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/typecheck"
	"cmd/compile/internal/types"
)

// operateOn emits op for operands that are not yet lowered, and returns its
// result, which has a fixed layout.
func (l *lowerer) operateOn(op ir.Op, result *types.Type, operands ...ir.Node) ir.Node {
	return l.operate(op, typesOf(operands), result, l.evaluate(operands...))
}

// A fastPath does an operation in line, on numbers of one kind, if the entry says
// that the type argument behaves as that kind does.
type fastPath struct {
	entry entryKind
	kind  types.Kind
}

var (
	integerPaths = []fastPath{{integerEntry, types.TUINT64}, {integerEntry, types.TUINT32}}
	signPaths    = []fastPath{{signedEntry, types.TINT64}, {signedEntry, types.TINT32}, {unsignedEntry, types.TUINT64}, {unsignedEntry, types.TUINT32}}
	floatPath    = fastPath{floatEntry, types.TFLOAT64}
)

// fastPaths returns those to try for op, before the witness.
func fastPaths(op ir.Op, params []*types.Type, result *types.Type) []fastPath {
	switch op {
	case ir.OADD, ir.OSUB, ir.OMUL:
		return append(integerPaths, floatPath, fastPath{floatEntry, types.TFLOAT32})
	case ir.ONEG, ir.OLT, ir.OLE, ir.OGT, ir.OGE:
		return append(integerPaths, floatPath)
	case ir.OAND, ir.OOR, ir.OXOR, ir.OANDNOT, ir.OBITNOT, ir.OLSH, ir.OMIN, ir.OMAX:
		return integerPaths
	case ir.OMOD, ir.ORSH:
		return signPaths
	case ir.ODIV:
		return append(signPaths, floatPath)
	case ir.OEQ:
		if params[0].IsOpaqueParam() {
			return []fastPath{{bitsEntry, types.TUINT64}, {bitsEntry, types.TUINT32}, {bitsEntry, types.TUINT8}, floatPath}
		}
	case ir.OCONV:
		if isReal(params[0]) || isReal(result) {
			return []fastPath{{signedEntry, types.TINT64}, {signedEntry, types.TINT32}, {unsignedEntry, types.TUINT64}, floatPath}
		}
	}
	return nil
}

func isReal(t *types.Type) bool { return t.IsInteger() || t.IsFloat() }

// tryPaths emits inLine for the first of paths that suits t, or else slow.
func (l *lowerer) tryPaths(t *types.Type, paths []fastPath, inLine func(*types.Type), slow func()) {
	if l.isCompact() {
		paths = nil
	}
	l.fastPathCount += len(paths)
	var try func(paths []fastPath)
	try = func(paths []fastPath) {
		if len(paths) == 0 {
			slow()
			return
		}
		number := types.Types[paths[0].kind]
		suits := binary(ir.OEQ, l.fact(paths[0].entry, t), ir.NewInt(base.Pos, number.Size()))
		l.branch(suits, func() { inLine(number) }, func() { try(paths[1:]) })
	}
	try(paths)
}

// checkOperation emits the panic that the operation n would raise for args, which are
// its evaluated operands. An assignment does that before it evaluates its target.
func (l *lowerer) checkOperation(n ir.Node, operands, args []ir.Node) {
	check := func() { l.callOperator(checkEntry, n.Op(), typesOf(operands), []*types.Type{n.Type()}, args) }
	last := operands[len(operands)-1]
	switch t := last.Type(); n.Op() {
	case ir.ODIV, ir.OMOD:
		if isNonzeroNumber(last) {
			return
		}
		if l.isCompact() {
			check()
			return
		}
		l.branch(isSet(l.fact(integerEntry, t)), func() {
			l.branch(isSet(deref(types.ByteType, args[1])), nil, check) // a divisor with a nonzero byte cannot panic
		}, nil)
	case ir.OLSH, ir.ORSH:
		l.checkShiftCount(args[1])
	case ir.OCONV: // of a slice to an array
		if t.IsSlice() {
			check()
		} else if t.IsOpaqueParam() {
			l.branch(binary(ir.ONE, l.fact(sizeEntry, t), ir.NewUintptr(base.Pos, types.SliceSize)), nil, check)
		}
	}
}

// checkShiftCount emits a panic for a negative count.
func (l *lowerer) checkShiftCount(count ir.Node) {
	if count.Op() != ir.OLITERAL && count.Type().IsSigned() {
		l.set(ir.BlankNode, binary(ir.OLSH, intConst(1), count))
	}
}

// operate emits op for evaluated args, which end with the address of the result if
// that is opaque. If it is not, operate returns it.
func (l *lowerer) operate(op ir.Op, params []*types.Type, result *types.Type, args []ir.Node) ir.Node {
	var results []*types.Type
	var value ir.Node
	if result != nil {
		if results = append(results, result); !result.IsOpaque() {
			value = l.fixedTemp(result)
		}
	}
	viaWitness := func() {
		var returned []ir.Node
		if op == ir.OEQ {
			returned = l.callWitness(equalEntry, params, results, args)
		} else {
			returned = l.callOperator(operateEntry, op, params, results, args)
		}
		if value != nil {
			l.set(value, returned[0])
		}
	}
	t := params[0]
	if !t.IsOpaque() {
		t = result
	}
	l.tryPaths(t, fastPaths(op, params, result), func(number *types.Type) {
		// With its sign bit flipped, a signed integer is ordered as an unsigned one.
		flip := func(x ir.Node) ir.Node {
			if orders := op.IsCmp() && op != ir.OEQ || op == ir.OMIN || op == ir.OMAX; !orders || !x.Type().IsInteger() {
				return x
			}
			return binary(ir.OXOR, x, typecheck.Conv(l.fact(signBitEntry, t), number))
		}
		operands := slices.Clone(args[:len(params)])
		for i, param := range params {
			if param.IsOpaque() {
				operands[i] = flip(deref(number, operands[i]))
			}
		}
		dst := value
		if dst == nil {
			dst = deref(number, args[len(params)])
		}
		l.set(dst, flip(l.operation(op, operands, dst.Type())))
	}, viaWitness)
	return value
}

func (l *lowerer) compare(op ir.Op, x, y ir.Node) ir.Node {
	if isZero(x) {
		x, y = y, x
	}
	switch {
	case isZero(y) && y.Type().IsOpaqueParam(): // nil, which is in the first word of any type that has it
		return binary(op, deref(addrType(), l.addr(x)), nilAddr())
	case op == ir.ONE:
		return unary(ir.ONOT, l.operateOn(ir.OEQ, boolType(), x, y))
	}
	return l.operateOn(op, boolType(), x, y)
}
