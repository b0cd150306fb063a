// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package runtime

// Under GOEXPERIMENT=puredict, a local whose size depends on a type argument is in a
// slot: a stack object that the generic body reaches only by pointer. See
// cmd/compile/internal/opaque/frametype.go.
//
// A body reuses a slot without initializing it. So each stack scan either scans a slot
// or, if no pointer to it is live, clears it, and a slot never has a dangling pointer.
//
// The value of a slot that is too large for the stack is in a heap object. Escape
// analysis, which did not know the size, lets it point into the stack. The object is
// therefore allocated as pointer-free, and is scanned and adjusted as part of the stack.

import (
	"internal/goarch"
	"internal/runtime/atomic"
	"unsafe"
)

// The recorded size of a slot's stack object is a multiple of a word plus one of these.
const (
	smallSlotTag = 1
	largeSlotTag = 2
	slotTagMask  = goarch.PtrSize - 1
)

// An opaqueLargeSlot is the part of a large slot that is on the stack.
type opaqueLargeSlot struct {
	typ  *_type
	data uintptr // a weak pointer to the value, or 0
	mask uintptr // typ's pointer mask, which is not on the heap
}

// pointerAt returns address as a pointer, for memory that its caller keeps from moving.
func pointerAt(address uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&address)) }

// scanLargeSlots scans the values of the large slots that have been marked since its
// last call, and reports whether there were any. Only this stack can keep them alive.
//
//go:nowritebarrier
func scanLargeSlots(state *stackScanState, gcw *gcWork) (scanned bool) {
	for buf := state.head; buf != nil; buf = buf.next {
		for i := range buf.nobj {
			obj := &buf.obj[i]
			if obj.size&slotTagMask != largeSlotTag {
				continue
			}
			slot := (*opaqueLargeSlot)(pointerAt(state.stack.lo + uintptr(obj.off)))
			if slot.data != 0 && spanOfUnchecked(slot.data).markBitsForBase().isMarked() {
				obj.size -= largeSlotTag // exempt it from later calls, and from clearDeadSlots
				scanblock(slot.data, slot.typ.PtrBytes, (*byte)(pointerAt(slot.mask)), gcw, state)
				scanned = true
			}
		}
	}
	return scanned
}

// clearDeadSlots clears the slots that the scan of a stack did not reach.
//
//go:nowritebarrier
func clearDeadSlots(state *stackScanState) {
	for buf := state.head; buf != nil; buf = buf.next {
		for i := range buf.nobj {
			obj := &buf.obj[i]
			addr := pointerAt(state.stack.lo + uintptr(obj.off))
			switch tag := obj.size & slotTagMask; {
			case tag == largeSlotTag:
				(*opaqueLargeSlot)(addr).data = 0
			case tag == smallSlotTag && obj.r != nil:
				memclrNoHeapPointers(addr, uintptr(obj.r.ptrBytes))
			}
		}
	}
}

// adjustLargeSlot adjusts the stack pointers in the value of the stack object at addr,
// if that is a large slot.
func adjustLargeSlot(adjinfo *adjustinfo, addr uintptr, record *stackObjectRecord) {
	slot := (*opaqueLargeSlot)(pointerAt(addr))
	if record.size&slotTagMask != largeSlotTag || slot.data == 0 {
		return
	}
	for i := range slot.typ.PtrBytes / goarch.PtrSize {
		if *(*byte)(pointerAt(slot.mask + i/8))>>(i%8)&1 == 0 {
			continue
		}
		// A sender on a channel may be storing here, though never a stack pointer.
		word := (*uintptr)(pointerAt(slot.data + i*goarch.PtrSize))
		if p := *word; adjinfo.old.lo <= p && p < adjinfo.old.hi {
			atomic.Casuintptr(word, p, p+adjinfo.delta)
		}
	}
}
