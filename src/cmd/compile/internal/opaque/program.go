// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

// Tables that the runtime interprets, in place of code for each operator, element or
// case of a large function. runtime/goexp_opaque_tables.go reads them.

import (
	bin "encoding/binary"
	"go/constant"
	"math"
	"slices"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/types"
)

// minProgramLength is the fewest instructions that are cheaper as a program than as calls.
const minProgramLength = 2

// A table is a list of 32-bit fields.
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
	readsLeft map[ir.Node]int       // of each variable that only the program uses, and a temporary holds
}

func (l *lowerer) newProgram() *program {
	return &program{lowerer: l, variables: map[ir.Node]int{}, scratch: map[*types.Type][]int{}, readsLeft: map[ir.Node]int{}}
}

// programOperands returns the operands of n, if n can be an instruction.
func programOperands(n ir.Node) []ir.Node {
	if !isOperation(n) {
		return nil
	}
	operands := operandsOfOperation(n)
	switch last := operands[len(operands)-1]; n.Op() {
	case ir.OCONV: // of a number that no instruction changes
		if !isReal(last.Type()) || !isRepeatable(last) || ir.Any(last, isOpaqueValue) {
			return nil
		}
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
			if !isOpaqueValue(x) {
				continue
			}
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
	p, reads := l.newProgram(), map[ir.Node]int{}
	ir.VisitList(srcs, func(n ir.Node) { reads[n]++ })
	for i, dst := range dsts {
		if name := dst.Name(); l.isConstant(name) && name.Class == ir.PAUTO && l.mentions[name] == reads[name]+1 {
			p.readsLeft[dst] = reads[dst]
		}
		p.appendInstructions(dst, srcs[i])
		ir.Visit(srcs[i], p.countRead)
	}
	p.interpret("opaqueRunProgram")
}

// countRead frees the temporary that holds n, if this was its last read.
func (p *program) countRead(n ir.Node) {
	if count, ok := p.readsLeft[n]; ok {
		if p.readsLeft[n]--; count == 1 {
			p.scratch[n.Type()] = append(p.scratch[n.Type()], p.variables[n])
		}
	}
}

// interpret emits a call of the runtime's function name with p, and then with extra.
func (p *program) interpret(name string, extra ...ir.Node) {
	addresses := p.zeroedTemp(types.NewArray(addrType(), int64(len(p.addresses))))
	for i, addr := range p.addresses {
		p.set(index(addresses, intConst(int64(i))), addr)
	}
	p.runtime(name, append([]ir.Node{p.entryAddr(0), p.code.literal(), addressOf(addresses)}, extra...))
}

// leafOperand returns the operand for the number or variable n.
func (p *program) leafOperand(n ir.Node) int {
	if number, ok := numberIn(n); ok {
		return 2*p.planConst(n.Type(), number) + 1
	}
	if _, ok := p.variables[n]; !ok {
		p.variables[n] = p.appendAddress(p.addr(n))
	}
	return p.variables[n]
}

func (p *program) appendAddress(addr ir.Node) int {
	p.addresses = append(p.addresses, p.operand(addr))
	return 2 * (len(p.addresses) - 1)
}

// appendInstructions computes n into the variable dst, or a temporary if dst is nil, and returns that operand.
func (p *program) appendInstructions(dst, n ir.Node) int {
	t := n.Type()
	kind, op, operands := operateEntry, n.Op(), programOperands(n)
	if operands == nil {
		kind, op, operands = copyEntry, ir.OXXX, []ir.Node{n}
	}
	args, scratch := []int{noOperand, noOperand}, []int(nil)
	for i, x := range operands {
		switch {
		case !isOpaqueValue(x):
			args[i] = p.appendAddress(p.spill(x))
		case p.programLength(x) > 0:
			args[i] = p.appendInstructions(nil, x)
			scratch = append(scratch, args[i])
		default:
			args[i] = p.leafOperand(x)
		}
	}
	free := append(p.scratch[t], scratch...)

	result, isKnown := p.variables[dst]
	_, isLocal := p.readsLeft[dst]
	switch {
	case isKnown:
	case dst != nil && !isLocal:
		result = p.appendAddress(p.target(dst, storeAny))
	case len(free) > 0:
		result, free = free[len(free)-1], free[:len(free)-1]
	default:
		result = p.appendAddress(p.addr(p.temp(t)))
	}
	if dst != nil {
		p.variables[dst] = result
	}
	p.scratch[t] = free
	byAddress := func(t *types.Type) *layout {
		if t.IsOpaque() {
			return layoutOf(t)
		}
		return internLayout(indirectLayout, 0, operandLayoutOf(t))
	}
	witness := entry{kind: kind, typ: tupleLayoutOf(byAddress, typesOf(operands)), results: tupleLayoutOf(byAddress, []*types.Type{t}), number: int(op)}
	p.code.append(p.plan(witness), args[0], args[1], result)
	return result
}

// fillElements stores srcs in dsts, which are elements of array at constant indexes, if
// each source is a number or a variable. It reports whether it did.
func (l *lowerer) fillElements(array ir.Node, dsts, srcs []ir.Node) bool {
	if array.Type().NumElem() > math.MaxInt32 || slices.ContainsFunc(srcs, func(src ir.Node) bool { return l.programLength(src) != 0 }) {
		return false
	}
	p := l.newProgram()
	for i, dst := range dsts {
		p.code.append(int(ir.Int64Val(dst.(*ir.IndexExpr).Index)), p.leafOperand(srcs[i]))
	}
	p.interpret("opaqueFillElements", l.pointerFact(rtypeEntry, array.Type().Elem()), l.addr(array))
	return true
}

// switchOnIndex rewrites n as a switch on the index of the first case that equals
// its opaque tag, if all cases are numbers.
func (l *lowerer) switchOnIndex(n *ir.SwitchStmt) {
	var values []*ir.Node
	for _, clause := range n.Cases {
		values = append(values, placesIn(clause.List)...)
	}
	if len(values) == 0 { // the tag need not be comparable
		return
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
