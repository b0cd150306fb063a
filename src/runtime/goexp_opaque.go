// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build goexperiment.puredict

package runtime

// The compiler calls these for values whose type a generic body does not know.

import (
	"internal/abi"
	"internal/goarch"
	"internal/runtime/math"
	"internal/runtime/sys"
	"unsafe"
)

func opaqueNew(t *_type) unsafe.Pointer { return mallocgc(t.Size_, t, true) }

// An opaqueSlotInfo is the part of a dictionary that describes a slot of a large function.
type opaqueSlotInfo struct {
	distance  uintptr // from the slot up to the frame's address
	typ       *_type
	largeType *_type // typ if the slot is large, and otherwise nil
}

// opaqueLocateSlot returns the address of the value of a slot in frame, which it clears if zero is set.
func opaqueLocateSlot(frame unsafe.Pointer, info *opaqueSlotInfo, zero bool) unsafe.Pointer {
	addr := unsafe.Pointer(uintptr(frame) - info.distance)
	if info.largeType != nil {
		return opaqueLargeStorage((*opaqueLargeSlot)(addr), info.largeType, zero)
	}
	if zero {
		memclrNoHeapPointers(addr, info.typ.Size_)
	}
	return addr
}

// opaqueMoveToSlot moves the value of another slot, at src, to a slot in frame, and returns its address.
func opaqueMoveToSlot(frame unsafe.Pointer, info *opaqueSlotInfo, src unsafe.Pointer) unsafe.Pointer {
	dst := opaqueLocateSlot(frame, info, false)
	memmove(dst, src, info.typ.Size_)
	memclrNoHeapPointers(src, info.typ.PtrBytes)
	return dst
}

// opaqueLargeStorage returns the address of slot's value, a t. It allocates the value
// if need be, and otherwise clears it if zero is set.
func opaqueLargeStorage(slot *opaqueLargeSlot, t *_type, zero bool) unsafe.Pointer {
	data := pointerAt(slot.data)
	if data != nil {
		if zero {
			memclrNoHeapPointersChunked(t.Size_, data)
		}
		return data
	}
	if t.Pointers() {
		slot.mask = uintptr(unsafe.Pointer(getGCMask(t)))
	}
	slot.typ = t
	data = mallocgc(max(t.Size_, maxSmallSize+1), nil, true) // alone in its span
	slot.data = uintptr(data)
	return data
}

// opaqueBox returns the words of an interface that holds the t at v. typeWord is the
// first of them; but if t is an interface, and the result is not empty, it is the
// result's type.
func opaqueBox(t *_type, typeWord, v unsafe.Pointer, empty bool) (uintptr, unsafe.Pointer) {
	if raceenabled {
		raceReadObjectPC(t, v, sys.GetCallerPC(), abi.FuncPCABIInternal(opaqueBox))
	}
	var data unsafe.Pointer
	switch {
	case t.Kind() == abi.Interface:
		held := *(*eface)(v)
		if held._type != nil && len((*interfacetype)(unsafe.Pointer(t)).Methods) > 0 {
			held._type = (*iface)(v).tab.Type
		}
		if held._type == nil || empty {
			return uintptr(unsafe.Pointer(held._type)), held.data
		}
		return uintptr(unsafe.Pointer(getitab((*interfacetype)(typeWord), held._type, false))), held.data
	case t.IsDirectIface():
		data = *(*unsafe.Pointer)(v)
	case t.Size_ == 0:
		data = unsafe.Pointer(&zerobase)
	case t.Kind() == abi.String:
		data = convTstring(*(*string)(v))
	case t.Kind() == abi.Slice:
		data = convTslice(*(*[]byte)(v))
	case t.Pointers():
		data = convT(t, v)
	case t.Size_ == 1:
		data = unsafe.Pointer(&staticuint64s[*(*uint8)(v)])
		if goarch.BigEndian {
			data = add(data, 7)
		}
	case t.Size_ == 2 && t.Align_ == 2:
		data = convT16(*(*uint16)(v))
	case t.Size_ == 4 && t.Align_ == 4:
		data = convT32(*(*uint32)(v))
	case t.Size_ == 8 && t.Align_ == 8:
		data = convT64(*(*uint64)(v))
	default:
		data = convTnoptr(t, v)
	}
	return uintptr(typeWord), data
}

// opaqueAssert reports whether x holds a t, and stores that or zero at dst, if it
// is not nil. If from, the static type of x, is not nil, failure is a panic.
func opaqueAssert(t *_type, x any, dst unsafe.Pointer, from *_type) bool {
	held := *efaceOf(&x)
	value := unsafe.Pointer(&held)
	var ok bool
	var converted iface
	if t.Kind() == abi.Interface {
		inter := (*interfacetype)(unsafe.Pointer(t))
		if ok = held._type != nil; !ok && from != nil {
			panicnildottype(t)
		}
		if ok && len(inter.Methods) > 0 {
			converted = iface{getitab(inter, held._type, from == nil), held.data}
			value, ok = unsafe.Pointer(&converted), converted.tab != nil
		}
	} else {
		if ok = held._type == t; !ok && from != nil {
			panicdottypeE(held._type, t, from)
		}
		if value = held.data; t.IsDirectIface() {
			value = unsafe.Pointer(&held.data)
		}
	}
	switch {
	case dst == nil:
	case ok:
		typedmemmove(t, dst, value)
	default:
		typedmemclr(t, dst)
	}
	return ok
}

// opaqueMatchCase returns typeWord if x holds a t, and otherwise nil.
func opaqueMatchCase(t *_type, x any, typeWord *byte) *byte {
	if opaqueAssert(t, x, nil, nil) {
		return typeWord
	}
	return nil
}

func opaqueCopy(elem *_type, dst, src slice) int {
	if elem.Pointers() {
		return typedslicecopy(elem, dst.array, dst.len, src.array, src.len)
	}
	return slicecopy(dst.array, dst.len, src.array, src.len, elem.Size_)
}

func opaqueClear(elem *_type, s slice) {
	size := uintptr(s.len) * elem.Size_
	if size == 0 {
		return
	}
	if raceenabled {
		racewriterangepc(s.array, size, sys.GetCallerPC(), abi.FuncPCABIInternal(opaqueClear))
	}
	if elem.Pointers() {
		memclrHasPointers(s.array, size)
	} else {
		memclrNoHeapPointers(s.array, size)
	}
}

// opaqueGrow returns s with n more elements, and those elements. n is not zero.
func opaqueGrow(elem *_type, s slice, n int) (grown, added slice) {
	grown = slice{s.array, s.len + n, s.cap}
	if uint(grown.len) > uint(s.cap) {
		grown = growslice(s.array, grown.len, s.cap, n, elem)
	}
	return grown, slice{add(grown.array, uintptr(s.len)*elem.Size_), n, n}
}

// opaqueAppend is append(s, more...).
func opaqueAppend(elem *_type, s, more slice) slice {
	if more.len == 0 {
		return s
	}
	s, added := opaqueGrow(elem, s, more.len)
	opaqueCopy(elem, added, more)
	return s
}

// opaqueExtend is append(s, make([]elem, n)...).
func opaqueExtend(elem *_type, s slice, n int) slice {
	if n < 0 {
		panicmakeslicelen()
	}
	if n == 0 {
		return s
	}
	s, added := opaqueGrow(elem, s, n)
	opaqueClear(elem, added)
	return s
}

// opaqueCheckSlice makes the checks of unsafe.Slice, on behalf of its caller.
func opaqueCheckSlice(elem *_type, ptr unsafe.Pointer, n int) {
	size, overflow := math.MulUintptr(elem.Size_, uintptr(n))
	switch {
	case n > 0 && ptr == nil:
		panicunsafeslicenilptr1(sys.GetCallerPC())
	case n < 0 || overflow || size > -uintptr(ptr):
		panicunsafeslicelen1(sys.GetCallerPC())
	}
}
