package escape

// This file generates the declarations of functions and methods.

import (
	"fmt"
	"strings"
)

// A signature has parameters of type *int, then of type *Cell, and at most one
// result, a *Cell.
type signature struct {
	pointers, cells []string // parameter names
	hasResult       bool
}

// newSignature returns a signature for a function with the given role. Each
// argument adds to the cost of a call, so only large functions have many.
func (g *generator) newSignature(role role) signature {
	sig, pointerCount := signature{hasResult: g.chance(85)}, pick(g, 1, 1, 1, 1, 1, 2)
	if role == largeRole {
		sig.hasResult, pointerCount = g.chance(25), 2+g.IntN(3)
	}
	for range pointerCount {
		sig.pointers = append(sig.pointers, fmt.Sprint("p", len(sig.pointers)))
	}
	if g.chance(10) {
		sig.cells = []string{"c"}
	}
	return sig
}

// format returns sig as Go source, with the parameters in leading before its own.
func (sig signature) format(leading ...string) string {
	params := leading
	for _, name := range sig.pointers {
		params = append(params, name+" *int")
	}
	for _, name := range sig.cells {
		params = append(params, name+" *Cell")
	}
	if sig.hasResult {
		return "(" + strings.Join(params, ", ") + ") *Cell"
	}
	return "(" + strings.Join(params, ", ") + ")"
}

// A role determines the size of a function's body.
type role int

const (
	cycleRole role = iota // one call, in a cycle whose order of inlining decides which members are inlinable
	smallRole             // at most one call, and an inlining cost near the budget
	largeRole             // any statements
)

// A function is a declared function or method.
type function struct {
	signature
	pkg, name string
	role      role
	isGeneric bool      // it has the type parameter T
	receiver  *receiver // nil unless it is a method
}

// hasDictionary reports whether f or its receiver type has a type parameter.
func (f *function) hasDictionary() bool {
	return f.isGeneric || f.receiver != nil && f.receiver.isGeneric
}

// A receiver is a type with the underlying type of Cell, and one method.
type receiver struct {
	name      string
	embedder  string // the name of a struct type that embeds it
	isGeneric bool   // it and embedder have the type parameter R
	isPointer bool   // the method has a pointer receiver
}

// when returns text if condition is true, and otherwise "".
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// newFunction returns a function of package pkg, and declares its receiver type.
func (g *generator) newFunction(pkg string, role role, isGeneric bool) *function {
	f := &function{signature: g.newSignature(role), pkg: pkg, name: g.newName("Func"), role: role, isGeneric: isGeneric}
	if g.chance(25) {
		r := &receiver{name: g.newName("Type"), embedder: g.newName("Embedder"), isGeneric: f.isGeneric && g.chance(60), isPointer: g.chance(40)}
		f.receiver, f.isGeneric = r, f.isGeneric && (!r.isGeneric || g.chance(25))
		typeParams := when(r.isGeneric, "[R any]")
		g.declare(pkg, "type %s%s Cell", r.name, typeParams)
		g.declare(pkg, "type %s%s struct {\nint\n%s%s\n}", r.embedder, typeParams, r.name, when(r.isGeneric, "[R]"))
	}
	return f
}

// enterFunction returns s with f's parameters and type parameters in it.
func enterFunction(f *function, s scope) scope {
	s = s.withParams(f.signature)
	if f.isGeneric {
		s.typeParams = append(s.typeParams, "T")
	}
	if r := f.receiver; r != nil {
		s = s.withPointer("r.P")
		if r.isPointer {
			s = s.withCell("(*Cell)(r)")
		}
		if r.isGeneric {
			s.typeParams = append(s.typeParams, "R")
		}
	}
	return s
}

// declareFunction declares f with a body that suits its role. A cycle member calls next.
//
// The inliner's budget is 80. A call that it cannot inline costs 57 plus its
// operands, and one that it can costs as much as the callee.
func (g *generator) declareFunction(f *function, s scope, next *function) {
	s = enterFunction(f, s)
	isNoInline := g.chance(5) || f.role == largeRole && g.chance(50)
	s.forbidsRecursion = !isNoInline && !g.genericValueCycles
	s.minimizesCost = f.role != largeRole && g.chance(60)
	// A pointer that a small function passes on usually escapes in every
	// definition, which hides the differences between them.
	callScope := s
	if g.chance(75) {
		callScope.pointers, callScope.cells = nil, nil
	}

	var body string
	switch {
	case f.role == cycleRole:
		callScope.forbidsGenericValues = !g.genericValueCycles
		body = g.generateCallStatement(callScope, next, 0) + when(g.chance(15), g.generatePadding(3, 6))
	case f.role == largeRole:
		// Most statements use a single pointer, so that each can escape independently.
		for _, pointer := range s.pointers {
			inner := s
			if g.chance(85) {
				inner.pointers = []string{pointer}
			}
			body += g.generateStatement(inner, 2)
		}
	case g.chance(15):
		body = g.generatePadding(65, 78)
	default:
		body = g.generateCallStatement(callScope, g.pickCallee(s), 0) + when(g.chance(75), g.generatePadding(4, 14))
	}

	header := when(isNoInline, "//go:noinline\n") + "func "
	if r := f.receiver; r != nil {
		header += "(r " + when(r.isPointer, "*") + r.name + when(r.isGeneric, "[R]") + ") "
	}
	header += f.name + when(f.isGeneric, "[T any]") + f.format()
	g.declare(f.pkg, "%s {\n%s%s}", header, body, g.generateReturn(s, f.signature))
}

// generatePadding returns a statement with an inlining cost in [minCost, maxCost].
// The assignment costs 3, and each operator 1.
func (g *generator) generatePadding(minCost, maxCost int) string {
	cost := minCost + g.IntN(maxCost-minCost+1)
	return "Padding = " + strings.Repeat("^", cost-3) + "Padding\n"
}
