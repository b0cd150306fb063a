// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

//go:build goexperiment.puredict

package runtime

// Interpreters for the tables in large generic functions. See
// cmd/compile/internal/opaque/program.go for their format.

import (
	"internal/byteorder"
	"internal/goarch"
	"unsafe"
)

const opaqueFieldSize = 4

// opaqueTableField returns the field at a byte offset in table.
func opaqueTableField(table string, offset int) int32 {
	return int32(byteorder.LEUint32(unsafe.Slice(unsafe.StringData(table), len(table))[offset:]))
}

// opaqueWord returns the address of a word in the array at words.
func opaqueWord(words unsafe.Pointer, index int32) unsafe.Pointer {
	return add(words, uintptr(index)*goarch.PtrSize)
}

// opaqueOperand returns the address for the operand at a byte offset in table. plan is the
// address of the dictionary's first planned entry, and addresses that of an array of addresses.
func opaqueOperand(plan, addresses unsafe.Pointer, table string, offset int) unsafe.Pointer {
	switch operand := opaqueTableField(table, offset); {
	case operand < 0:
		return nil
	case operand&1 != 0:
		return opaqueWord(plan, operand>>1)
	default:
		return *(*unsafe.Pointer)(opaqueWord(addresses, operand>>1))
	}
}

// opaqueRunProgram calls the witness of each instruction in code.
func opaqueRunProgram(plan unsafe.Pointer, code string, addresses unsafe.Pointer) {
	for ; code != ""; code = code[4*opaqueFieldSize:] {
		witness := opaqueWord(plan, opaqueTableField(code, 0))
		x := opaqueOperand(plan, addresses, code, opaqueFieldSize)
		y := opaqueOperand(plan, addresses, code, 2*opaqueFieldSize)
		result := opaqueOperand(plan, addresses, code, 3*opaqueFieldSize)
		if y == nil {
			(*(*func(x, result unsafe.Pointer))(unsafe.Pointer(&witness)))(x, result)
		} else {
			(*(*func(x, y, result unsafe.Pointer))(unsafe.Pointer(&witness)))(x, y, result)
		}
	}
}

// opaqueFillElements copies operands into the array of elem at dst. table has an
// index and an operand for each.
func opaqueFillElements(plan unsafe.Pointer, table string, addresses unsafe.Pointer, elem *_type, dst unsafe.Pointer) {
	for ; table != ""; table = table[2*opaqueFieldSize:] {
		element := add(dst, uintptr(opaqueTableField(table, 0))*elem.Size_)
		typedmemmove(elem, element, opaqueOperand(plan, addresses, table, opaqueFieldSize))
	}
}

// opaqueFindCase returns the index in cases of the first constant that equals *tag, or -1.
func opaqueFindCase(plan unsafe.Pointer, cases string, equal func(x, y unsafe.Pointer) bool, tag unsafe.Pointer) int {
	for i := range len(cases) / opaqueFieldSize {
		if equal(tag, opaqueWord(plan, opaqueTableField(cases, i*opaqueFieldSize))) {
			return i
		}
	}
	return -1
}
