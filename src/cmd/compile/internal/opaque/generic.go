// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

import (
	"strings"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/typecheck"
	"cmd/compile/internal/types"
	"cmd/internal/objabi"
)

// Applies reports whether the generics of the package at path have one body.
// The runtime's cannot, since they run where there is no stack to spare, or no
// write barrier. unique and hash/maphash rely on an intrinsic that looks at the
// type argument. Those stay shaped.
func Applies(path string) bool {
	return ir.Instantiation() == ir.Opaque &&
		!objabi.LookupPkgSpecial(path).Runtime && path != "unique" && path != "hash/maphash"
}

// A Generic is a generic function, method or type. It has one kind of dictionary.
type Generic struct {
	plan   []entry
	bodies []*Body // of the function, or of the type's methods

	planned map[entry]int // the index of each entry that can be shared
}

// A Body is the one function that serves every instantiation.
type Body struct {
	// These are exported with the generic.
	arguments  *layout // the tuple of the receiver, the parameters and the results
	escapeTags []string
	hasFrame   bool
	inl        *ir.Inline

	generic *Generic
	fn      *ir.Func    // without statements, if it is imported
	sig     *types.Type // before lowering

	weighed   bool              // for inlining
	dependent map[*ir.Func]bool // whether a view's type arguments mention a placeholder
}

var bodies = map[*ir.Func]*Body{}

// Body returns g's i'th body.
func (g *Generic) Body(i int) *Body {
	for len(g.bodies) <= i {
		g.bodies = append(g.bodies, &Body{generic: g, dependent: map[*ir.Func]bool{}})
	}
	return g.bodies[i]
}

// Define makes fn, which is instantiated with placeholders, the function of b.
func (b *Body) Define(fn *ir.Func) {
	b.fn, b.sig, fn.Inl = fn, fn.Type(), b.inl
	b.AddView(fn, true)
	for i, tag := range b.escapeTags {
		b.sig.RecvParams()[i].Note = tag
	}
}

// AddView records that fn is b at some type arguments, which are dependent if
// they mention a placeholder.
func (b *Body) AddView(fn *ir.Func, dependent bool) { bodies[fn], b.dependent[fn] = b, dependent }

// entry returns the symbol that callers call.
func (b *Body) entry() *types.Sym {
	sym := b.fn.Sym()
	if !b.hasFrame {
		return sym
	}
	return sym.Pkg.Lookup(variantName(sym.Name, "entry"))
}

// variantName returns the name of another symbol that tracebacks and runtime.FuncForPC
// report as name. They leave out what is in brackets.
func variantName(name, variant string) string {
	end := strings.LastIndex(name, "]")
	if end < 0 { // a closure of a non-generic function that was inlined in a body
		return name + "[;" + variant + "]"
	}
	return name[:end] + ";" + variant + name[end:]
}

// callsBody holds the functions that Bind changed, and those around them.
var callsBody = map[*ir.Func]bool{}

// Bind points each call of a view at its body, so that escape analysis sees
// the true call graph. The arguments and results keep the view's types.
func Bind(funcs []*ir.Func) {
	if len(bodies) == 0 {
		return
	}
	for _, fn := range funcs {
		if b := bodies[fn.WrappedFunc]; b != nil {
			fn.WrappedFunc = b.fn
		}
		ir.VisitList(fn.Body, func(n ir.Node) {
			call, ok := n.(*ir.CallExpr)
			if !ok || call.Op() != ir.OCALLFUNC {
				return
			}
			if b := calledBody(call); b != nil {
				call.Fun = b.fn.Nname
				callsBody[fn] = true
			}
		})
	}
}

func calledBody(call *ir.CallExpr) *Body {
	if callee := ir.StaticCalleeName(call.Fun); callee != nil {
		return bodies[callee.Func]
	}
	return nil
}

// Lower rewrites funcs, after escape analysis, so that no opaque value is left.
func Lower(funcs []*ir.Func) {
	if len(bodies) == 0 {
		return
	}
	for _, fn := range funcs {
		if b := bodies[fn]; b != nil {
			lowerBody(b)
		} else if fn.OClosure == nil {
			lowerPlain(fn)
		}
	}
	for _, fn := range funcs {
		// Static data can refer to a closure that captures nothing.
		if fn.OClosure != nil && !fn.IsClosure() && !lowered[fn] && !hasOpaqueParams(fn.Type()) {
			lowerPlain(fn)
		}
	}
	for _, call := range directCalls {
		call.callee.SetSym(call.body.entry())
		call.callee.Sym().SetFunc(true)
	}
}

func lowerPlain(fn *ir.Func) {
	needed := callsBody[fn]
	ir.VisitFuncAndClosures(fn, func(n ir.Node) {
		if closure, ok := n.(*ir.ClosureExpr); ok && callsBody[closure.Func] {
			needed = true
		}
	})
	if needed {
		newLowerer(fn, nil, nil).lowerFunc()
	}
}

func lowerBody(b *Body) {
	b.inl, b.escapeTags = b.fn.Inl, nil
	for _, param := range b.sig.RecvParams() {
		b.escapeTags = append(b.escapeTags, param.Note)
	}
	b.arguments = tupleLayoutOf(layoutOf, fieldTypes(b.sig.RecvParamsResults()))
	l := newLowerer(b.fn, b.generic, nil)
	dictIndex := b.sig.NumRecvs()
	l.dictVar = b.sig.RecvParams()[dictIndex].Nname.(*ir.Name)
	l.dictVar.SetByval(true)
	l.lowerFunc()
	if b.hasFrame = l.frame.param != nil; !b.hasFrame {
		return
	}

	// The entry point hands the body to the witness that declares its frame.
	params, results := fieldTypes(b.fn.Type().Params()), fieldTypes(b.fn.Type().Results())
	params = params[:len(params)-1]
	l.finishFrame(entry{kind: runEntry, typ: tupleLayoutOf(layoutOf, params), results: tupleLayoutOf(layoutOf, results)})
	defineFunc(base.AutogeneratedPos, b.entry(), params, results, func(entry *lowerer, args []ir.Node) []ir.Node {
		entry.generic, entry.dictVar = b.generic, args[dictIndex].(*ir.Name)
		return entry.invoke(entry.witnessAt(l.frame.entry), append(args, typecheck.Expr(b.fn.Nname)), results)
	})
}
