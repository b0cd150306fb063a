// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// See noder/variant.go for the design.

package ir

import (
	"cmp"
	"internal/buildcfg"
	"slices"

	"cmd/compile/internal/base"
	"cmd/compile/internal/types"
	"cmd/internal/hash"
	"cmd/internal/obj"
	"cmd/internal/objabi"
)

// HasVariants reports whether an instantiation's escape summary is part of its identity.
func HasVariants() bool { return Instantiation() == Stenciled || buildcfg.Experiment.DedupGenerics }

// IsInstantiation reports whether the function sym is an instantiation, stenciled or
// shaped, or a closure or a wrapper that belongs to one.
func IsInstantiation(sym *types.Sym) bool {
	return objabi.IsInstance(sym.Name) && !base.ReservedImports[sym.Pkg.Path]
}

// HashVariant returns the variant that identity describes.
func HashVariant(identity string) objabi.Variant {
	sum := hash.Sum32([]byte(identity))
	return objabi.Variant(sum[:])
}

// SetFuncValueVariant ensures that funcValue, which is fn·f, is only replaced by a
// symbol that points to an equivalent of this package's definition of fn.
func SetFuncValueVariant(funcValue, fn *obj.LSym) {
	if variant, ok := base.Ctxt.Variants[fn]; ok {
		base.Ctxt.SetVariant(funcValue, variant)
	} else if fn.ContentAddressable() && buildcfg.ChangesGenerics() {
		// Different closures have one name, if a function is inlined more than once.
		base.Ctxt.SetVariant(funcValue, HashVariant(base.Ctxt.Pkgpath+" "+fn.Name))
	}
}

// GetWrappedMethod returns the method that n reaches through a wrapper, if n is a
// method value or a method expression. It returns nil for a method of an interface.
func GetWrappedMethod(n Node) *Name {
	if n.Op() != OMETHVALUE && n.Op() != OMETHEXPR {
		return nil
	}
	method := MethodExprName(n)
	if method != nil && n.Op() == OMETHEXPR && types.Identical(n.(*SelectorExpr).X.Type(), method.Type().Recv().Type) {
		return nil
	}
	return method
}

// sortCycle sorts mutually recursive functions, if all are instantiations. What is
// inlined in a cycle depends on the order, and packages that enter it at different
// functions would make needless variants.
func sortCycle(cycle []*Func) {
	if HasVariants() && !slices.ContainsFunc(cycle, func(fn *Func) bool { return fn.OClosure == nil && !IsInstantiation(fn.Sym()) }) {
		slices.SortStableFunc(cycle, func(a, b *Func) int {
			return cmp.Or(cmp.Compare(a.Sym().Pkg.Path, b.Sym().Pkg.Path), cmp.Compare(a.Sym().Name, b.Sym().Name))
		})
	}
}
