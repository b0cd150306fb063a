// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

// Compact code for large functions.
//
// With its fast paths, an opaque operator costs the back end as much as thirty plain
// ones, and some of its passes are quadratic in the number of branches. So a large
// function has those branches only in its first loops. Elsewhere it calls the witness
// or the runtime at once, and a sequence of operators that cannot panic, or a switch on
// constants, is one call of the runtime with a table of dictionary indexes.

import (
	bin "encoding/binary"
	"go/constant"
	"math"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/types"
)

const (
	maxOrdinaryNodes = 400 // the opaque nodes, apart from variables, in a function that is not large
	maxLoopFastPaths = 128 // in a large function
	minProgramLength = 3   // fewer operators are cheaper as calls
)

// isLargeFunc reports whether fn has more than maxOrdinaryNodes opaque expressions and assignments.
func isLargeFunc(fn *ir.Func) bool {
	count := 0
	return ir.Any(fn, func(n ir.Node) bool {
		if n.Op() != ir.ONAME && isOpaqueValue(n) {
			count++
		}
		for _, target := range targets(n) {
			if isOpaqueValue(target) {
				count++
			}
		}
		return count > maxOrdinaryNodes
	})
}

// isCompact reports whether the current statement is to have compact code.
func (l *lowerer) isCompact() bool {
	return l.isLarge && (l.frame.loopDepth == 0 || l.fastPathCount >= maxLoopFastPaths)
}

// A table is an operand of runtime.opaqueRunProgram or runtime.opaqueFindCase.
type table []byte

func (t *table) append(values ...int) {
	for _, value := range values {
		*t = bin.LittleEndian.AppendUint32(*t, uint32(value))
	}
}

func (t table) literal() ir.Node {
	return ir.NewBasicLit(base.Pos, types.Types[types.TSTRING], constant.MakeString(string(t)))
}

// An instruction is a witness's index in the plan, two operands and a result. An operand
// is twice an index in the program's addresses, or twice an index in the plan plus one.
const noOperand = -1

// A program is a sequence of instructions that is being built.
type program struct {
	*lowerer
	code      table
	addresses []ir.Node
	variables map[ir.Node]int       // the operand for each variable
	scratch   map[*types.Type][]int // the operands of unused temporaries
}

// programOperands returns the operands of n, if n can be an instruction.
func programOperands(n ir.Node) []ir.Node {
	if !isOperation(n) || n.Op() == ir.OCONV {
		return nil
	}
	operands := operandsOfOperation(n)
	switch last := operands[len(operands)-1]; n.Op() {
	case ir.ODIV, ir.OMOD:
		if !isNonzeroNumber(last) {
			return nil
		}
	case ir.OLSH, ir.ORSH: // a constant count that every integer type can represent
		if !ir.IsSmallIntConst(last) || ir.Int64Val(last) < 0 || ir.Int64Val(last) > math.MaxInt8 {
			return nil
		}
		return []ir.Node{operands[0], Const(last.Pos(), n.Type(), last.Val())}
	}
	return operands
}

// programLength returns the number of instructions that compute the opaque n, or -1 if none can.
func (l *lowerer) programLength(n ir.Node) int {
	if _, isNumber := numberIn(n); len(n.Init()) > 0 {
		return -1
	} else if isNumber || n.Op() == ir.ONAME {
		return 0
	}
	length, ok := l.programLengths[n]
	if !ok {
		operands := programOperands(n)
		if length = 1; operands == nil {
			length = -1
		}
		for _, x := range operands {
			operandLength := l.programLength(x)
			if length += operandLength; operandLength < 0 {
				length = -1
				break
			}
		}
		l.programLengths[n] = length
	}
	return length
}

// programAssignment returns the two sides of stmt, if it can be part of a program.
func (l *lowerer) programAssignment(stmt ir.Node) (dst, src ir.Node, ok bool) {
	switch stmt := stmt.(type) {
	case *ir.AssignStmt:
		dst, src = stmt.X, stmt.Y
	case *ir.AssignOpStmt:
		dst, src = stmt.X, typed(stmt.X.Type(), ir.NewBinaryExpr(stmt.Pos(), stmt.AsOp, stmt.X, stmt.Y))
	}
	if src == nil || dst.Op() != ir.ONAME || ir.IsBlank(dst) || !dst.Type().IsOpaque() || l.borrows[dst] {
		return nil, nil, false
	}
	for _, init := range stmt.Init() {
		if init.Op() != ir.ODCL || init.(*ir.Decl).X != dst || dst.Esc() == ir.EscHeap {
			return nil, nil, false
		}
	}
	return dst, src, l.programLength(src) >= 0
}

// stmtsAsProgram emits a prefix of list as a program, and returns its length, which may be 0.
func (l *lowerer) stmtsAsProgram(list ir.Nodes) int {
	var dsts, srcs []ir.Node
	length := 0
	for _, stmt := range list {
		dst, src, ok := l.programAssignment(stmt)
		if !ok {
			break
		}
		dsts, srcs, length = append(dsts, dst), append(srcs, src), length+max(1, l.programLength(src))
	}
	if length < minProgramLength {
		return 0
	}
	outer, temps := ir.SetPos(list[0]), len(l.frame.temps)
	l.runProgram(dsts, srcs)
	l.releaseTemps(temps)
	base.Pos = outer
	return len(dsts)
}

// runProgram emits the assignments of srcs to the variables dsts, in order.
func (l *lowerer) runProgram(dsts, srcs []ir.Node) {
	p := program{lowerer: l, variables: map[ir.Node]int{}, scratch: map[*types.Type][]int{}}
	for i, dst := range dsts {
		p.appendInstructions(dst, srcs[i])
	}
	addresses := l.zeroedTemp(types.NewArray(addrType(), int64(len(p.addresses))))
	for i, addr := range p.addresses {
		l.set(index(addresses, intConst(int64(i))), addr)
	}
	l.runtime("opaqueRunProgram", []ir.Node{l.entryAddr(0), p.code.literal(), addressOf(addresses)})
}

func (p *program) appendAddress(addr ir.Node) int {
	p.addresses = append(p.addresses, p.operand(addr))
	return 2 * (len(p.addresses) - 1)
}

// appendInstructions computes n into the variable dst, or a temporary if dst is nil, and returns that operand.
func (p *program) appendInstructions(dst, n ir.Node) int {
	t := n.Type()
	kind, op, operands := operateEntry, n.Op(), programOperands(n)
	store := storeSmall
	if operands == nil {
		kind, op, operands, store = copyEntry, ir.OXXX, []ir.Node{n}, storeAny
	}
	args, scratch := []int{noOperand, noOperand}, []int(nil)
	for i, x := range operands {
		if number, ok := numberIn(x); ok {
			args[i] = 2*p.planConst(t, number) + 1
		} else if x.Op() != ir.ONAME {
			args[i] = p.appendInstructions(nil, x)
			scratch = append(scratch, args[i])
		} else if args[i], ok = p.variables[x]; !ok {
			args[i] = p.appendAddress(p.addr(x))
			p.variables[x] = args[i]
		}
	}
	free := append(p.scratch[t], scratch...)

	result, ok := p.variables[dst]
	switch {
	case ok:
	case dst != nil:
		result = p.appendAddress(p.target(dst, store))
		p.variables[dst] = result
	case len(free) > 0:
		result, free = free[len(free)-1], free[:len(free)-1]
	default:
		result = p.appendAddress(p.addr(p.opaqueTemp(t, store)))
	}
	p.scratch[t] = free
	p.code.append(p.planWitness(kind, op, typesOf(operands), []*types.Type{t}), args[0], args[1], result)
	return result
}

// switchOnIndex rewrites n as a switch on the index of the first case that equals
// its opaque tag, if all cases are numbers.
func (l *lowerer) switchOnIndex(n *ir.SwitchStmt) {
	var values []*ir.Node
	for _, clause := range n.Cases {
		values = append(values, placesIn(clause.List)...)
	}
	for _, value := range values {
		if _, ok := numberIn(*value); !ok {
			return
		}
	}
	t := n.Tag.Type()
	var cases table
	for i, value := range values {
		number, _ := numberIn(*value)
		cases.append(l.planConst(t, number))
		*value = intConst(int64(i))
	}
	equal := l.planWitness(equalEntry, ir.OXXX, []*types.Type{t, t}, []*types.Type{boolType()})
	n.Tag = l.runtime("opaqueFindCase", []ir.Node{l.entryAddr(0), cases.literal(), l.entryAddr(equal), l.addr(n.Tag)}, intType())[0]
}
