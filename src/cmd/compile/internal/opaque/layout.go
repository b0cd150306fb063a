// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

import (
	"encoding/hex"
	"strconv"
	"strings"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/typecheck"
	"cmd/compile/internal/types"
	"cmd/internal/hash"
	"cmd/internal/src"
)

// A layout is a type without the properties that cannot matter to a dictionary
// entry. In a plan it refers to type parameters. With the type arguments
// substituted it names a witness, so types with equal layouts share one.
//
// Layouts are interned: equal ones are one pointer, and a type that repeats a
// component exponentially often has a layout of linear size.
type layout struct {
	kind   layoutKind
	number int64 // see layoutKind
	elems  []*layout

	name      string      // unique, and at most maxNameLength bytes
	hasParams bool        // it mentions a type parameter
	isOpaque  bool        // its size depends on one
	typ       *types.Type // the result of concreteType, once computed
}

type layoutKind uint8

const (
	basicLayout      layoutKind = iota // number is a key of basicNames
	paramLayout                        // number is the index of a type parameter
	arrayLayout                        // number is the length
	smallArrayLayout                   // an array whose length is 0 if it would exceed ir.MaxImplicitStackVarSize
	structLayout
	blankLayout    // a field named _
	indirectLayout // a witness's parameter that is passed by address, like an opaque one
	sliceLayout
	arrayPointerLayout
	mapLayout
	interfaceLayout // with methods
	channelLayout
	slotLayout  // a slot in a plan; number is the largest size that stays on the stack
	largeLayout // a slot whose value is on the heap
	frameLayout // of concrete layouts and largeLayouts; see frameType
)

var layoutPrefixes = [...]string{
	paramLayout: "$", arrayLayout: "array", smallArrayLayout: "smallarray", blankLayout: "_", indirectLayout: "indirect",
	sliceLayout:        "slice",
	arrayPointerLayout: "ref", mapLayout: "map", interfaceLayout: "iface", channelLayout: "chan",
	slotLayout: "slot", largeLayout: "large", frameLayout: "frame",
}

var basicNames = map[types.Kind]string{
	types.TBOOL: "bool", types.TSTRING: "str", types.TUNSAFEPTR: "ptr", types.TINTER: "any",
	types.TINT8: "i8", types.TINT16: "i16", types.TINT32: "i32", types.TINT64: "i64",
	types.TUINT8: "u8", types.TUINT16: "u16", types.TUINT32: "u32", types.TUINT64: "u64",
	types.TFLOAT32: "f32", types.TFLOAT64: "f64", types.TCOMPLEX64: "c64", types.TCOMPLEX128: "c128",
}

var (
	signedKinds   = map[int64]types.Kind{1: types.TINT8, 2: types.TINT16, 4: types.TINT32, 8: types.TINT64}
	unsignedKinds = map[int64]types.Kind{1: types.TUINT8, 2: types.TUINT16, 4: types.TUINT32, 8: types.TUINT64}

	layoutsByName = map[string]*layout{}
	layoutsByType = map[*types.Type]*layout{}
)

const (
	maxNameLength = 100
	hashPrefix    = "h"
)

// shortenName returns name, or its hash if it is longer than maxNameLength.
func shortenName(name string) string {
	if len(name) <= maxNameLength {
		return name
	}
	sum := hash.Sum32([]byte(name))
	return hashPrefix + hex.EncodeToString(sum[:16])
}

func internLayout(kind layoutKind, number int64, elems ...*layout) *layout {
	l := layout{kind: kind, number: number, elems: elems, hasParams: kind == paramLayout, isOpaque: kind == paramLayout || kind == indirectLayout}
	names := make([]string, len(elems))
	for i, elem := range elems {
		names[i] = elem.name
		l.hasParams = l.hasParams || elem.hasParams
		l.isOpaque = l.isOpaque || elem.isOpaque && kind != sliceLayout && kind != arrayPointerLayout && kind != mapLayout
	}
	switch l.name = layoutPrefixes[kind]; kind {
	case basicLayout:
		l.name = basicNames[types.Kind(number)]
	case paramLayout, arrayLayout, smallArrayLayout, slotLayout:
		l.name += strconv.FormatInt(number, 10)
	}
	if len(elems) > 0 || kind == structLayout {
		l.name = shortenName(l.name + "{" + strings.Join(names, ",") + "}")
	}
	if layoutsByName[l.name] == nil {
		layoutsByName[l.name] = &l
	}
	return layoutsByName[l.name]
}

func basicLayoutOf(kind types.Kind) *layout { return internLayout(basicLayout, int64(kind)) }

// layoutOf keeps what copying, comparing for equality, the garbage collector and
// the calling convention see of t.
func layoutOf(t *types.Type) *layout {
	if layoutsByType[t] == nil {
		layoutsByType[t] = computeLayout(t)
	}
	return layoutsByType[t]
}

func computeLayout(t *types.Type) *layout {
	if index, ok := t.OpaqueIndex(); ok {
		return internLayout(paramLayout, int64(index))
	}
	switch size := t.Size(); {
	case t.IsBoolean(), t.IsFloat(), t.IsComplex(), t.IsString(), t.IsEmptyInterface():
		return basicLayoutOf(t.Kind())
	case t.IsInterface():
		return internLayout(interfaceLayout, 0)
	case t.IsSlice() && t.HasPointers():
		return internLayout(sliceLayout, 0, basicLayoutOf(types.TUINT8))
	case t.IsSlice(): // of memory that the collector does not own
		word := layoutOf(uintptrType())
		return internLayout(structLayout, 0, word, word, word)
	case t.IsArray():
		return internLayout(arrayLayout, t.NumElem(), layoutOf(t.Elem()))
	case t.IsStruct():
		fields := make([]*layout, t.NumFields())
		for i, field := range t.Fields() {
			if fields[i] = layoutOf(field.Type); field.Sym.IsBlank() {
				fields[i] = internLayout(blankLayout, 0, fields[i])
			}
		}
		return internLayout(structLayout, 0, fields...)
	case t.HasPointers():
		return basicLayoutOf(types.TUNSAFEPTR)
	default:
		return basicLayoutOf(unsignedKinds[size])
	}
}

// operandLayoutOf also keeps what operators, conversions and builtins see of t.
func operandLayoutOf(t *types.Type) *layout {
	switch {
	case t.IsSigned():
		return basicLayoutOf(signedKinds[t.Size()])
	case t.IsSlice() && t.Elem().IsInteger():
		return internLayout(sliceLayout, 0, operandLayoutOf(t.Elem()))
	case t.IsSlice():
		return internLayout(sliceLayout, 0, layoutOf(t.Elem()))
	case t.IsPtr() && t.Elem().IsArray():
		return internLayout(arrayPointerLayout, 0, layoutOf(t.Elem()))
	case t.IsMap():
		return internLayout(mapLayout, 0, layoutOf(t.Key()), layoutOf(t.Elem()))
	case t.IsChan():
		return internLayout(channelLayout, 0)
	}
	return layoutOf(t)
}

// tupleLayoutOf returns the layout of a struct with a field for each type in list.
func tupleLayoutOf(reduce func(*types.Type) *layout, list []*types.Type) *layout {
	elems := make([]*layout, len(list))
	for i, t := range list {
		elems[i] = reduce(t)
	}
	return internLayout(structLayout, 0, elems...)
}

// concreteType returns the canonical type with layout l, which has no parameters.
func (l *layout) concreteType() *types.Type {
	if l.typ != nil {
		return l.typ
	}
	l.typ = l.buildType((*layout).concreteType)
	if l.typ.Sym() == nil && strings.HasPrefix(l.name, hashPrefix) {
		// The linker name of an unnamed type would spell out every component.
		named := types.NewNamed(ir.NewDeclNameAt(base.AutogeneratedPos, ir.OTYPE, types.OpaquePkg.Lookup(l.name)))
		named.SetUnderlying(l.typ)
		named.SetIsFullyInstantiated(true) // every package that uses it emits it
		types.CalcSize(named)
		l.typ = named
	}
	return l.typ
}

// buildType returns a type with layout l, whose components come from typeOf.
func (l *layout) buildType(typeOf func(*layout) *types.Type) *types.Type {
	elems := make([]*types.Type, len(l.elems))
	for i, elem := range l.elems {
		elems[i] = typeOf(elem)
	}
	var t *types.Type
	switch l.kind {
	case basicLayout:
		t = types.Types[l.number]
	case arrayLayout, smallArrayLayout:
		length, size := l.number, elems[0].Size()
		if l.kind == smallArrayLayout && size > 0 && length > ir.MaxImplicitStackVarSize/size {
			length = 0
		}
		t = types.NewArray(elems[0], length)
	case structLayout:
		fields := make([]*types.Field, len(elems))
		for i, elem := range elems {
			sym := typecheck.LookupNum("F", i)
			if l.elems[i].kind == blankLayout {
				sym = types.OpaquePkg.Lookup("_")
			}
			fields[i] = types.NewField(src.NoXPos, sym, elem)
		}
		t = types.NewStruct(fields)
	case blankLayout, indirectLayout, slotLayout:
		t = elems[0]
	case sliceLayout:
		t = types.NewSlice(elems[0])
	case arrayPointerLayout:
		t = elems[0].PtrTo()
	case mapLayout:
		t = types.NewMap(elems[0], elems[1])
	case interfaceLayout:
		t = types.ErrorType
	case channelLayout:
		t = types.NewChan(types.ByteType, types.Cboth)
	case largeLayout:
		t = largeSlotType()
	case frameLayout:
		t = frameType(l.elems, elems)
	default:
		base.Fatalf("layout %s has no type", l.name)
	}
	types.CalcSize(t)
	return t
}
