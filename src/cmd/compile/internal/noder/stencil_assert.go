// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package noder

import (
	"cmd/compile/internal/ir"
	"cmd/compile/internal/reflectdata"
	"cmd/compile/internal/typecheck"
	"cmd/compile/internal/types"
	"cmd/internal/src"
)

// cannotHold reports whether typ is a concrete type that no value of the
// interface type iface can have. Asserting to it is an error in handwritten
// code; in an instantiation it compiles, and fails when it runs.
func cannotHold(iface, typ *types.Type) bool {
	return !typ.IsInterface() && !typecheck.Implements(typ, iface)
}

// stencilITab returns the address of the itab for typ and iface, or nil if
// there can be none. An itab must not be emitted for such a pair: methods are
// matched by name alone, and the runtime believes every itab in the binary.
func stencilITab(pos src.XPos, typ, iface *types.Type) ir.Node {
	if cannotHold(iface, typ) {
		return nil
	}
	return reflectdata.ITabAddrAt(pos, typ, iface)
}

// failingAssert returns x.(typ), where x cannot hold typ. It asserts on
// any(x), which needs no itab, while ifaceRType keeps the name of x's own type
// in the panic.
func failingAssert(pos src.XPos, x ir.Node, typ *types.Type, ifaceRType ir.Node) ir.Node {
	eface := typecheck.Expr(ir.NewConvExpr(pos, ir.OCONV, types.Types[types.TINTER], x))

	// Given a bare address, walk would make the assertion static, and lose SrcRType.
	rtype := typecheck.ConvNop(reflectdata.TypePtrAt(pos, typ), types.Types[types.TUNSAFEPTR])

	assert := ir.NewDynamicTypeAssertExpr(pos, ir.ODYNAMICDOTTYPE, eface, rtype)
	assert.SrcRType = ifaceRType
	return typed(typ, assert)
}
