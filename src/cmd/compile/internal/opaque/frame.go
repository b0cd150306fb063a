// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

// The storage of opaque variables and temporaries.
//
// A value in a slot is addressed through a pointer variable, which is set from the
// frame's address each time that the value is overwritten whole. The garbage
// collector scans a slot only while a pointer to it is live, and zeroes it otherwise.
// So every read must use a pointer that was computed before the value was written.

import (
	"math"
	"slices"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/typecheck"
	"cmd/compile/internal/types"
)

// A frame is the storage of a function's opaque locals.
type frame struct {
	param *ir.Name // its address; nil until there is a slot
	entry int      // in the plan: the witness that declares it
	slots []*slot

	temps     []*ir.Name          // those in use, innermost statement last
	freeSlots map[*layout][]*slot // of the other temporaries, by their slotLayout
	loopDepth int                 // positive if the current statement can run more than once
}

// A slot is a field of a frame.
type slot struct {
	layout   *layout // a slotLayout
	index    int
	entry    int  // in the plan: its slotEntry
	isTemp   bool // it serves one statement at a time
	useCount int  // the calls of locate so far
}

// A place is where an opaque variable is.
type place struct {
	ptr  ir.Node // a variable with its address
	slot *slot   // if it is in the frame

	// For a constant zero: the statement at its declaration, which is empty until ptr is needed.
	zeroDecl *ir.BlockStmt
}

// noSizeLimit is the limit of a slot whose value stock too would keep on the stack.
const noSizeLimit = math.MaxInt64

// HasDynamicSize reports whether the size of the variable or allocation n depends on
// a type argument. Escape analysis ignores that size, and a dictionary decides.
func HasDynamicSize(n ir.Node) bool {
	if op := n.Op(); op == ir.ONEW || op == ir.OPTRLIT || op == ir.OMAKESLICE {
		return n.Type().Elem().IsOpaque()
	}
	return n.Type().IsOpaque()
}

// newSlot adds a slot for a value, which is on the heap if its size exceeds limit.
func (l *lowerer) newSlot(value *layout, limit int64) *slot {
	f := &l.frame
	if f.param == nil {
		f.param, f.freeSlots = l.newParam(typecheck.Lookup(".frame")), map[*layout][]*slot{}
		f.entry = l.appendEntry(entry{})
	}
	s := &slot{layout: internLayout(slotLayout, limit, value), index: len(f.slots), entry: l.appendEntry(entry{})}
	f.slots = append(f.slots, s)
	if l.isLarge {
		l.appendSlotInfo(s)
	}
	return s
}

// finishFrame plans witness, which declares the frame, and returns its index.
func (l *lowerer) finishFrame(witness entry) int {
	if l.frame.param == nil {
		return l.plan(witness)
	}
	var layouts []*layout
	for _, s := range l.frame.slots {
		layouts = append(layouts, s.layout)
	}
	witness.frame = internLayout(structLayout, 0, layouts...)
	for _, s := range l.frame.slots {
		l.generic.plan[s.entry] = entry{kind: slotEntry, frame: witness.frame, number: s.index}
	}
	l.generic.plan[l.frame.entry] = witness
	return l.frame.entry
}

// slotAt returns the address that is distance bytes below frame. It subtracts from a
// uintptr, because the back end would fold an addition into each use of the result,
// and then no pointer to the slot would be live.
func slotAt(frame, distance ir.Node) ir.Node {
	addr := nopAt(base.Pos, addrType(), binary(ir.OSUB, as(uintptrType(), frame), distance))
	addr.SetCheckPtr(true) // as if checked
	return addr
}

// A storeKind says what is about to be written to a slot.
type storeKind uint8

const (
	storeAny    storeKind = iota
	storeZero             // which locate writes itself
	storeResult           // of a call or a receive, during which an earlier value must keep nothing alive
)

// locate sets p.ptr to the storage of p.slot, for a t that is about to be overwritten.
func (l *lowerer) locate(p place, t *types.Type, store storeKind) {
	if p.slot.useCount++; store == storeResult && !l.isStale(p.slot) {
		store = storeAny
	}
	isSmall := l.isBasic[t] || p.slot.layout.number == noSizeLimit
	if l.isCompact() && (!isSmall || store != storeAny) {
		l.locateCompactly(p, store)
		return
	}
	l.set(p.ptr, slotAt(l.frame.param, l.word(p.slot.entry)))
	onStack := func() {
		if store == storeZero {
			l.clear(t, p.ptr)
		} else if store == storeResult {
			l.dropPointers(t, p.ptr)
		}
	}
	if isSmall {
		onStack()
		return
	}
	large := l.plan(entry{kind: largeEntry, typ: p.slot.layout})
	l.branch(binary(ir.OEQ, l.word(large), ir.NewUintptr(base.Pos, 0)), onStack, func() {
		l.set(p.ptr, l.largeStorage(p.ptr, deref(addrType(), l.entryAddr(large)), store != storeAny))
	})
}

// isStale reports whether s, which has just been located, can hold an earlier value.
func (l *lowerer) isStale(s *slot) bool { return s.useCount > 1 || l.frame.loopDepth > 0 }

// largeStorage returns the address of the value, of type rtype, of the large slot at addr.
func (l *lowerer) largeStorage(addr, rtype ir.Node, zero bool) ir.Node {
	return l.runtime("opaqueLargeStorage", []ir.Node{addr, rtype, boolConst(zero)}, addrType())[0]
}

// dropPointers zeroes the pointers of the t in the slot at addr.
func (l *lowerer) dropPointers(t *types.Type, addr ir.Node) {
	size := int64(minSlotWords * types.PtrSize)
	l.clearSlotPrefix(addr, size)
	if l.isBasic[t] {
		return
	}
	l.branch(binary(ir.OLE, l.fact(pointerBytesEntry, t), ir.NewUintptr(base.Pos, size)), nil, func() {
		l.callWitness(clearEntry, nil, []*types.Type{t}, []ir.Node{addr})
	})
}

// clearSlotPrefix zeroes size bytes of the slot at addr, which needs no write barrier.
func (l *lowerer) clearSlotPrefix(addr ir.Node, size int64) {
	words := types.NewArray(uintptrType(), size/int64(types.PtrSize))
	types.CalcSize(words)
	l.set(deref(words, addr), nil)
}

// target returns the address of dst, which is about to be overwritten whole. The
// addresses of the operands must have been evaluated, since one may be dst.
func (l *lowerer) target(dst ir.Node, store storeKind) ir.Node {
	if name, ok := dst.(*ir.Name); ok && dst.Type().IsOpaque() {
		if p := l.placeOf(name); p.slot != nil && !p.slot.isTemp {
			l.locate(p, dst.Type(), store)
			return p.ptr
		}
	}
	if store != storeZero {
		return l.addr(dst)
	}
	addr := l.operand(l.addr(dst))
	l.clear(dst.Type(), addr)
	return addr
}

// variable returns a new opaque variable at p.
func (l *lowerer) variable(t *types.Type, p place) *ir.Name {
	name := ir.NewNameAt(base.Pos, typecheck.Lookup(".opaque"), t)
	name.Class, name.Curfn = ir.PAUTO, l.fn
	l.places[name] = p
	return name
}

// at returns the opaque t at an address that operands returned.
func (l *lowerer) at(t *types.Type, addr ir.Node) *ir.Name {
	name := l.variable(t, place{ptr: addr})
	name.SetAddrtaken(true)
	return name
}

// temp returns a variable of any type, for the rest of the current statement.
func (l *lowerer) temp(t *types.Type) *ir.Name {
	if !t.IsOpaque() {
		return l.fixedTemp(t)
	}
	return l.opaqueTemp(t, ir.MaxStackVarSize, storeAny)
}

func (l *lowerer) opaqueTemp(t *types.Type, limit int64, store storeKind) *ir.Name {
	tmp := l.reserveTemp(t, limit)
	l.locate(l.places[tmp], t, store)
	return tmp
}

// reserveTemp returns an opaque temporary whose address is yet to be set.
func (l *lowerer) reserveTemp(t *types.Type, limit int64) *ir.Name {
	f, key := &l.frame, internLayout(slotLayout, limit, layoutOf(t))
	p := place{ptr: l.operandTemp(addrType())}
	if free := f.freeSlots[key]; len(free) > 0 {
		p.slot, f.freeSlots[key] = free[len(free)-1], free[:len(free)-1]
	} else {
		p.slot = l.newSlot(layoutOf(t), limit)
		p.slot.isTemp = true
	}
	tmp := l.variable(t, p)
	f.temps = append(f.temps, tmp)
	return tmp
}

// releaseTemps frees the slots of all but the first count temporaries.
func (l *lowerer) releaseTemps(count int) {
	f := &l.frame
	for _, tmp := range f.temps[count:] {
		s := l.places[tmp].slot
		f.freeSlots[s.layout] = append(f.freeSlots[s.layout], s)
	}
	f.temps = f.temps[:count]
}

// resultTemp returns a temporary for the result, a t, of an operation that reads its
// operands first. Their temporaries, which follow the first count, are reused or released.
func (l *lowerer) resultTemp(t *types.Type, count int) *ir.Name {
	operands := l.frame.temps[count:]
	i := slices.IndexFunc(operands, func(tmp *ir.Name) bool { return tmp.Type() == t })
	if i < 0 {
		l.releaseTemps(count)
		return l.temp(t)
	}
	operands[0], operands[i] = operands[i], operands[0]
	l.releaseTemps(count + 1)
	return operands[0]
}

// zeroedTemp returns a zero temporary of fixed layout.
func (l *lowerer) zeroedTemp(t *types.Type) *ir.Name {
	tmp := l.fixedTemp(t)
	l.set(tmp, nil)
	return tmp
}

// calleeTemp returns a temporary that a callee can store in. limit is as for newSlot.
func (l *lowerer) calleeTemp(t *types.Type, limit int64, store storeKind) *ir.Name {
	if t.IsOpaque() { // a frame always holds valid values
		return l.opaqueTemp(t, limit, store)
	}
	return l.zeroedTemp(t)
}

// receiveTemp returns a temporary for an element of a channel, which is never large.
func (l *lowerer) receiveTemp(t *types.Type) *ir.Name {
	return l.calleeTemp(t, noSizeLimit, storeResult)
}

// allocateInFrame returns the address of storage for a t that no variable names.
func (l *lowerer) allocateInFrame(t *types.Type, store storeKind) ir.Node {
	p := place{ptr: l.operandTemp(addrType()), slot: l.newSlot(layoutOf(t), ir.MaxImplicitStackVarSize)}
	l.locate(p, t, store)
	return p.ptr
}

// allocate returns a new zero t, where escape analysis put n.
func (l *lowerer) allocate(t *types.Type, n ir.Node) *ir.Name {
	if n.Esc() != ir.EscNone {
		return l.at(t, l.newObject(t))
	}
	return l.at(t, l.allocateInFrame(t, storeZero))
}

// allocateIfSmall returns the address of count new zero elems, to which nothing on the
// stack is ever stored. As in stock, they are in the frame only if they are small.
func (l *lowerer) allocateIfSmall(elem *types.Type, count int64, onHeap func() ir.Node) ir.Node {
	array := internLayout(smallArrayLayout, count, layoutOf(elem))
	p := place{ptr: l.fixedTemp(addrType()), slot: l.newSlot(array, noSizeLimit)}
	l.branch(isSet(l.word(l.plan(entry{kind: sizeEntry, typ: array}))), func() {
		l.locate(p, elem, storeAny)
		witness := entry{kind: clearEntry, typ: internLayout(structLayout, 0), results: internLayout(structLayout, 0, array)}
		l.invoke(l.witnessAt(l.plan(witness)), []ir.Node{p.ptr}, nil)
	}, func() { l.set(p.ptr, onHeap()) })
	return p.ptr
}

func (l *lowerer) newObject(t *types.Type) ir.Node {
	return l.runtime("opaqueNew", []ir.Node{l.pointerFact(rtypeEntry, t)}, addrType())[0]
}

// declare starts a new instance of the opaque variable name.
func (l *lowerer) declare(name *ir.Name) {
	if name.Esc() == ir.EscHeap {
		l.set(l.placeOf(name).ptr, l.newObject(name.Type()))
	}
}

func (l *lowerer) placeOf(name *ir.Name) place {
	p, ok := l.places[name]
	if !ok {
		base.AssertfAt(name.Class != ir.PEXTERN && !name.IsClosureVar(), base.Pos, "no place for %v", name)
		if p.ptr = l.fixedTemp(addrType()); name.Esc() != ir.EscHeap {
			limit := ir.MaxStackVarSize
			if name.Class == ir.PPARAM {
				limit = noSizeLimit
			}
			p.slot = l.newSlot(layoutOf(name.Type()), limit)
		}
		l.places[name] = p
	}
	return p
}

func (l *lowerer) varAddr(name *ir.Name) ir.Node {
	p := l.placeOf(name)
	if p.zeroDecl != nil && len(p.zeroDecl.List) == 0 {
		p.zeroDecl.List = l.block(func() { l.set(p.ptr, l.zeroAddr(name.Type())) })
	}
	return p.ptr
}
