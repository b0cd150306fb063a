// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

// A plan has an entry for each word that lowering adds to a dictionary.

import (
	"go/constant"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/types"
)

// An entry describes a word of a dictionary. Its kind says which fields are set.
type entry struct {
	kind    entryKind
	typ     *layout // for a witness, the tuple of its parameters
	results *layout // the tuple of a witness's results
	frame   *layout // a tuple of slotLayouts
	number  int
	value   constant.Value
	closure *closureSource
}

type entryKind uint8

const (
	// Metadata of typ.
	sizeEntry entryKind = iota
	alignEntry
	pointerBytesEntry // the length of the prefix that has pointers
	signBitEntry      // the sign bit of a signed integer, and otherwise zero
	ifaceEntry        // whether it is an interface
	boxedEntry        // whether an interface holds it behind a pointer
	zeroEntry         // the address of its zero value, or nil if its size exceeds maxZeroSize
	rtypeEntry        // a descriptor of its layout
	largeEntry        // that descriptor if the slotLayout typ is on the heap, and otherwise nil

	// The size of typ if it is as described, and otherwise zero.
	plainEntry // without pointers
	bitsEntry  // equal if its bits are
	integerEntry
	signedEntry
	unsignedEntry
	floatEntry

	offsetEntry // the offset of typ's field with index number
	slotEntry   // the distance from frame's slot with index number up to the frame's address
	constEntry  // value as a typ, in two words
	spareEntry  // the second of them

	// Witnesses.
	copyEntry
	clearEntry
	swapEntry
	equalEntry
	operateEntry // number is an ir.Op
	checkEntry   // panics where that operateEntry would, and stores no result
	callEntry    // calls a func value; number is the mask of results whose slots it first clears
	runEntry     // declares frame, and calls a body with it
	stubEntry    // declares frame, if there is one, and enters closure
)

// A closureSource is the symbol and the position of a function literal.
type closureSource struct {
	pkgPath, name         string
	filename, absFilename string
	line                  uint
}

func sourceOf(fn *ir.Func) *closureSource {
	pos := base.Ctxt.InnermostPos(fn.Pos())
	return &closureSource{fn.Sym().Pkg.Path, fn.Sym().Name, pos.RelFilename(), pos.AbsFilename(), pos.RelLine()}
}

// plan returns the index of e, which it adds if need be.
func (l *lowerer) plan(e entry) int {
	g := l.generic
	base.AssertfAt(g != nil, base.Pos, "opaque value in %v, which has no dictionary", l.fn)
	i, ok := g.planned[e]
	if !ok {
		if g.planned == nil {
			g.planned = map[entry]int{}
		}
		i = l.appendEntry(e)
		g.planned[e] = i
		if e.kind == constEntry {
			l.appendEntry(entry{kind: spareEntry})
		}
	}
	return i
}

// appendEntry adds e without sharing it, so that it can be completed later, and returns its index.
func (l *lowerer) appendEntry(e entry) int {
	base.AssertfAt(l.generic != nil, base.Pos, "opaque value in %v, which has no dictionary", l.fn)
	l.generic.plan = append(l.generic.plan, e)
	return len(l.generic.plan) - 1
}

// entryAddr returns the address of the plan's i'th entry in the dictionary.
func (l *lowerer) entryAddr(i int) ir.Node {
	dict := l.dict()
	return add(as(addrType(), dict), intConst(dict.Type().Elem().Size()+int64(i*types.PtrSize)))
}

func (l *lowerer) word(i int) ir.Node { return deref(uintptrType(), l.entryAddr(i)) }

// witnessAt returns a witness. An entry holds a code address, so it serves as a closure.
func (l *lowerer) witnessAt(i int) callee { return funcValue(l.entryAddr(i)) }

// fact returns the metadata of t that kind selects.
func (l *lowerer) fact(kind entryKind, t *types.Type) ir.Node {
	return l.word(l.plan(entry{kind: kind, typ: layoutOf(t)}))
}

// pointerFact is fact for metadata that is an address.
func (l *lowerer) pointerFact(kind entryKind, t *types.Type) ir.Node {
	typ := layoutOf(t)
	if t.IsMap() {
		typ = operandLayoutOf(t)
	}
	return deref(addrType(), l.entryAddr(l.plan(entry{kind: kind, typ: typ})))
}

// offsetOf returns the offset of a field of t.
func (l *lowerer) offsetOf(t *types.Type, name *types.Sym) ir.Node {
	typ, isConstant := layoutOf(t), true
	for i, field := range t.Fields() {
		isConstant = isConstant && !typ.elems[i].isOpaque
		switch {
		case field.Sym != name:
		case isConstant || i == 0:
			return ir.NewUintptr(base.Pos, field.Offset)
		default:
			return l.word(l.plan(entry{kind: offsetEntry, typ: typ, number: i}))
		}
	}
	base.FatalfAt(base.Pos, "%v has no field %v", t, name)
	return nil
}

// planConst returns the index of the entry that holds the number value as a t.
func (l *lowerer) planConst(t *types.Type, value constant.Value) int {
	return l.plan(entry{kind: constEntry, typ: layoutOf(t), value: value})
}

// planWitness returns the index of a witness. op is ir.OXXX unless kind takes an operator.
func (l *lowerer) planWitness(kind entryKind, op ir.Op, params, results []*types.Type) int {
	reduce := kind.reduction()
	return l.plan(entry{kind: kind, typ: tupleLayoutOf(reduce, params), results: tupleLayoutOf(reduce, results), number: int(op)})
}

// zeroAddr returns the address of a zero t, which must not be written.
func (l *lowerer) zeroAddr(t *types.Type) ir.Node {
	return l.seq(func() ir.Node {
		addr := l.fixedTemp(addrType())
		l.set(addr, l.pointerFact(zeroEntry, t))
		l.branch(binary(ir.ONE, addr, nilAddr()), nil, func() { l.set(addr, l.newObject(t)) })
		return addr
	})
}
