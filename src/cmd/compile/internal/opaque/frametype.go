// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

// The struct that a witness declares for a body's slots. runtime/goexp_opaque_slots.go
// is the other side of this format.

import (
	"slices"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/typecheck"
	"cmd/compile/internal/types"
	"cmd/internal/src"
)

// The names of a frame's fields.
var (
	smallSlotSym = types.OpaquePkg.Lookup("smallSlot")
	largeSlotSym = types.OpaquePkg.Lookup("largeSlot")
	paddingSym   = types.OpaquePkg.Lookup("padding")
	frameEndSym  = types.OpaquePkg.Lookup("frameEnd")
)

// minSlotWords is the number of words that can be written in a slot of any type.
const minSlotWords = 2

// resolveSlot returns the layout of a slot for a t, which is on the heap if its size exceeds limit.
func resolveSlot(t *types.Type, limit int64) *layout {
	if t.Size() > limit {
		return internLayout(largeLayout, 0)
	}
	return layoutOf(t)
}

// largeSlotType returns a type with the layout of runtime.opaqueLargeSlot.
func largeSlotType() *types.Type {
	return tupleLayoutOf(layoutOf, []*types.Type{addrType(), uintptrType(), uintptrType()}).concreteType()
}

// frameType returns a struct with each of slots, followed by its padding, and then
// a last field, whose address stands for the frame and keeps no slot alive.
func frameType(slots []*layout, slotTypes []*types.Type) *types.Type {
	var fields []*types.Field
	for i, t := range slotTypes {
		sym := smallSlotSym
		if slots[i].kind == largeLayout {
			sym = largeSlotSym
		}
		// At least one word, for StackObjectTag, which also aligns the next slot.
		padding := types.NewArray(uintptrType(), max(1, minSlotWords-t.Size()/int64(types.PtrSize)))
		fields = append(fields, types.NewField(src.NoXPos, sym, t), types.NewField(src.NoXPos, paddingSym, padding))
	}
	t := types.NewStruct(append(fields, types.NewField(src.NoXPos, frameEndSym, types.ByteType)))
	t.SetNoalg(true)
	return t
}

// slotDistance returns the number of bytes from slot index of frame up to the frame's address.
func slotDistance(frame *types.Type, index int) int64 {
	return frame.Field(frame.NumFields()-1).Offset - frame.Field(2*index).Offset
}

// declareFrame emits the declaration of a frame, and returns its address.
func (l *lowerer) declareFrame(frame *layout) ir.Node {
	t := frame.concreteType()
	storage := l.fixedTemp(t)
	if t.HasPointers() {
		l.set(storage, nil)
	}
	return addressOf(typecheck.DotField(base.Pos, storage, t.NumFields()-1))
}

// SplitFrames returns the stack objects vars with each frame replaced by its slots
// that have pointers, so that the garbage collector finds each one live or dead.
func SplitFrames(vars []*ir.Name) []*ir.Name {
	for i := len(vars) - 1; i >= 0; i-- {
		v, t := vars[i], vars[i].Type()
		if !t.IsStruct() || t.Field(t.NumFields()-1).Sym != frameEndSym {
			continue
		}
		var slots []*ir.Name
		for _, field := range t.Fields() {
			if field.Type.HasPointers() {
				slot := ir.NewNameAt(v.Pos(), field.Sym, field.Type)
				slot.SetFrameOffset(v.FrameOffset() + field.Offset)
				slots = append(slots, slot)
			}
		}
		vars = slices.Replace(vars, i, i+1, slots...)
	}
	return vars
}

// StackObjectTag returns what to add to the recorded size of the stack object v,
// so that the runtime recognizes a slot. Any other size is a multiple of a word.
func StackObjectTag(v *ir.Name) int64 {
	switch v.Sym() {
	case smallSlotSym:
		return 1
	case largeSlotSym:
		return 2
	}
	return 0
}
