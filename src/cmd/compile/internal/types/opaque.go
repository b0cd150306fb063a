// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package types

import (
	"slices"
	"strconv"
	"strings"

	"cmd/internal/src"
)

// Under GOEXPERIMENT=puredict a generic is compiled once, with a placeholder for
// each type parameter. See package opaque.

// OpaquePkg holds what the compiler generates for that mode.
var OpaquePkg = NewPkg("go.opaque", "go.opaque")

func init() { OpaquePkg.Prefix = "go:opaque" }

// PlaceholderPrefix starts the name, in ShapePkg, of every placeholder.
const PlaceholderPrefix = "$"

// NewOpaque returns the underlying type of the placeholder for type parameter
// index, when its layout is unknown. To escape analysis it holds pointers. It has
// two, so that the back end does not take a pointer to it for one to a pointer.
func NewOpaque(index int) *Type {
	words := NewArray(NewPtr(Types[TUINT8]), 2)
	t := NewStruct([]*Field{NewField(src.NoXPos, OpaquePkg.Lookup(strconv.Itoa(index)), words)})
	t.SetHasShape(true)
	return t
}

// OpaqueIndex returns the index of the type parameter that t stands for, if t is
// a placeholder of unknown layout.
func (t *Type) OpaqueIndex() (index int, ok bool) {
	if t == nil || !t.HasShape() || !t.IsStruct() || t.NumFields() != 1 {
		return 0, false
	}
	sym := t.Field(0).Sym
	if sym == nil || sym.Pkg != OpaquePkg {
		return 0, false
	}
	index, err := strconv.Atoi(sym.Name)
	return index, err == nil
}

// IsOpaqueParam reports whether t is a placeholder of unknown layout.
func (t *Type) IsOpaqueParam() bool {
	_, ok := t.OpaqueIndex()
	return ok
}

// IsOpaque reports whether the layout of t depends on a type argument.
func (t *Type) IsOpaque() bool {
	switch {
	case t == nil || !t.HasShape():
		return false
	case t.IsArray():
		return t.Elem().IsOpaque()
	case !t.IsStruct():
		return false
	}
	opaque, ok := opaqueStructs[t]
	if !ok {
		opaque = t.IsOpaqueParam() || slices.ContainsFunc(t.Fields(), func(field *Field) bool { return field.Type.IsOpaque() })
		if t.widthCalculated() { // so no field is incomplete
			opaqueStructs[t] = opaque
		}
	}
	return opaque
}

// opaqueStructs caches IsOpaque, which the concurrent back end does not call.
var opaqueStructs = map[*Type]bool{}

// maxOpaqueWidth bounds the nominal size of an opaque type, which must reach no limit.
// A pointer mask of this size is not computed at compile time.
const maxOpaqueWidth = 1 << 24

// limitOpaqueWidth reduces the calculated size of t to maxOpaqueWidth, if t is opaque.
func (t *Type) limitOpaqueWidth() {
	if t.width > maxOpaqueWidth && t.IsOpaque() {
		t.width, t.ptrBytes = maxOpaqueWidth, min(t.ptrBytes, maxOpaqueWidth)
	}
}

// sizedLength returns the length from which to calculate the size of the array t.
func (t *Type) sizedLength() int64 {
	if t.NumElem() > maxOpaqueWidth && t.IsOpaque() {
		return maxOpaqueWidth
	}
	return t.NumElem()
}

// IsPlaceholder reports whether t stands for a type parameter, opaque or not.
func (t *Type) IsPlaceholder() bool {
	return t.IsShape() && t.Sym() != nil && strings.HasPrefix(t.Sym().Name, PlaceholderPrefix)
}

// MentionsPlaceholder reports whether t is written in terms of a placeholder.
func (t *Type) MentionsPlaceholder() bool {
	return t.HasShape() && strings.Contains(t.LinkString(), ShapePkg.Prefix+"."+PlaceholderPrefix)
}
