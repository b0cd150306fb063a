// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ir

import (
	"encoding/hex"
	"internal/buildcfg"

	"cmd/compile/internal/base"
	"cmd/compile/internal/types"
	"cmd/internal/hash"
	"cmd/internal/objabi"
	"cmd/internal/src"
)

// An InstStrategy is a way to compile the instantiations of a generic.
type InstStrategy uint8

const (
	// Shaped instantiations share one body per GC shape, which takes a
	// dictionary. This is how stock Go compiles generics.
	Shaped InstStrategy = iota

	// Stenciled instantiations each have a body of their own.
	// See noder/stencil.go.
	Stenciled

	// Opaque instantiations all share one body. See package opaque.
	Opaque
)

// Instantiation reports how instantiations are compiled.
func Instantiation() InstStrategy {
	if buildcfg.Experiment.FullStencil {
		return Stenciled
	}
	if buildcfg.Experiment.PureDict {
		return Opaque
	}
	return Shaped
}

// IsStencilName reports whether the function with the given symbol name is
// a stenciled instantiation, or a closure within one.
func IsStencilName(name string) bool {
	return Instantiation() == Stenciled && objabi.IsInstance(name)
}

// TypeParamMethods has the position of each method expression that selects a method
// of a type parameter in a stencil.
var TypeParamMethods = map[src.XPos]bool{}

// StencilSym returns the symbol to use for the function or method sym. It is
// sym itself, unless sym is a stencil with a list of type arguments longer
// than -d=maxshapelen. Such a list is replaced by its hash, as a long shape
// name is. Types keep their full names, which reflection shows.
func StencilSym(sym *types.Sym) *types.Sym {
	limit := base.Debug.MaxShapeLen
	if limit == 0 || len(sym.Name) <= limit || !IsStencilName(sym.Name) {
		return sym
	}
	return sym.Pkg.Lookup(objabi.ReplaceTypeArgs(sym.Name, func(list string) string {
		if len(list) <= max(limit, hex.EncodedLen(hash.Size32)) {
			return list
		}
		sum := hash.Sum32([]byte(list))
		return hex.EncodeToString(sum[:])
	}))
}
