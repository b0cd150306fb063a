package escape

// This file generates the forms of a call.

import (
	"fmt"
	"slices"
	"strings"
)

// A call is a call expression.
type call struct {
	source    string
	prologue  string // statements that must precede it
	hasResult bool
}

// generateArguments returns a call of the function expression callee, with the
// arguments in leading and then random ones for sig.
func (g *generator) generateArguments(s scope, callee string, sig signature, leading ...string) call {
	args := leading
	for range sig.pointers {
		args = append(args, g.generatePointer(s))
	}
	for range sig.cells {
		args = append(args, g.generateCell(s, 1))
	}
	return call{source: callee + "(" + strings.Join(args, ", ") + ")", hasResult: sig.hasResult}
}

// generateCall returns a call that reaches f, directly or indirectly.
func (g *generator) generateCall(s scope, f *function) call {
	name := f.name + when(f.isGeneric, "["+g.generateTypeArgument(s)+"]")
	canBeValue := !f.hasDictionary() || !s.forbidsGenericValues
	if f.receiver != nil {
		typ, value := g.generateReceiver(s, f.receiver)
		switch form := g.IntN(8); {
		case form == 0 && canBeValue:
			return g.generateMethodExpressionCall(s, f, "("+typ+")."+name, value)
		case form == 1 && !f.isGeneric:
			name, canBeValue = fmt.Sprintf("%s(%s).%s", formatInterface(f), value, name), true
		case 2 <= form && form <= 4 && !f.isGeneric:
			// Shaped code calls f through a dictionary, so stock Go's inliner stops there.
			helper := g.getHelper(f, pick(g, constraintFunction, constraintMethod))
			return g.generateMethodExpressionCall(s, f, helper+"["+typ+"]", value)
		default:
			name = value + "." + name
		}
	}
	if canBeValue && !s.minimizesCost {
		switch g.IntN(14) {
		case 0, 1:
			return g.generateArguments(s, g.getHelper(f, applyFunction), f.signature, name)
		case 2:
			name = "Identity(" + name + ")"
		case 3:
			return g.generateVariableCall(s, name, f.signature)
		}
	}
	return g.generateArguments(s, name, f.signature)
}

// generateMethodExpressionCall returns a call of callee, a function that takes
// receiver and then the parameters of the method f.
func (g *generator) generateMethodExpressionCall(s scope, f *function, callee, receiver string) call {
	if g.chance(50) {
		return g.generateArguments(s, g.getHelper(f, applyMethod), f.signature, callee, receiver)
	}
	return g.generateArguments(s, callee, f.signature, receiver)
}

// generateReceiver returns a type whose method set has r's method, and a value of it.
func (g *generator) generateReceiver(s scope, r *receiver) (typ, value string) {
	typeArguments := when(r.isGeneric, "["+g.generateTypeArgument(s)+"]")
	typ = r.name + typeArguments
	value = typ + "{" + when(g.chance(60), "P: "+g.generatePointer(s)) + "}"
	if g.chance(20) { // promoted method
		typ = r.embedder + typeArguments
		value = fmt.Sprintf("%s{%s: %s}", typ, r.name, value)
	}
	if r.isPointer || g.chance(15) {
		return "*" + typ, "(&" + value + ")"
	}
	return typ, value
}

// generateClosureCall returns a call of a new function literal.
func (g *generator) generateClosureCall(s scope, nesting int) call {
	sig, inner := g.newSignature(smallRole), s
	sig.hasResult = g.chance(40)
	if g.chance(70) { // no captures
		inner.pointers, inner.cells = nil, nil
	}
	inner = inner.withParams(sig)
	literal := "func" + sig.format() + " {\n" +
		when(g.chance(75), "defer func() {}()\n") + // not inlinable
		g.generateStatement(inner, g.IntN(nesting+1)) + g.generateReturn(inner, sig) + "}"
	switch g.IntN(8) {
	case 0:
		return g.generateArguments(s, "Identity("+literal+")", sig)
	case 1, 2:
		return g.generateArguments(s, literal, sig)
	}
	return g.generateVariableCall(s, literal, sig)
}

// generateVariableCall returns a call of a new variable that holds the function value.
func (g *generator) generateVariableCall(s scope, value string, sig signature) call {
	name := "local" + g.newName("Value")
	c := g.generateArguments(s, name, sig)
	c.prologue = name + " := " + value + "\n"
	return c
}

// formatInterface returns an interface type with the method f.
func formatInterface(f *function) string { return "interface{ " + f.name + f.format() + " }" }

// A helperKind is a way for a helper to forward its arguments to a function.
type helperKind int

const (
	applyFunction      helperKind = iota // it calls a function value
	applyMethod                          // it calls a function value with a receiver
	constraintFunction                   // it calls a method of its type parameter
	constraintMethod                     // likewise, and it is a generic method
)

type helperKey struct {
	target *function
	kind   helperKind
}

// getHelper returns an expression for a helper that forwards to f. It declares
// the helper in f's package on first use.
func (g *generator) getHelper(f *function, kind helperKind) string {
	key := helperKey{f, kind}
	if helper, ok := g.helpers[key]; ok {
		return helper
	}
	name := g.newName("Helper")
	g.helpers[key] = name
	header, callee, args := name, "f", slices.Concat(f.pointers, f.cells)
	switch kind {
	case applyFunction:
		header += pick(g, f.format("f func"+f.format()), "[F ~func"+f.format()+"]"+f.format("f F"))
	case applyMethod:
		header += "[R any]" + f.format("f func"+f.format("r R"), "r R")
		args = slices.Insert(args, 0, "r")
	case constraintMethod:
		g.declare(f.pkg, "type %s struct{}", name)
		header, g.helpers[key] = "("+name+") Call", name+"{}.Call"
		fallthrough
	case constraintFunction:
		header += "[R " + formatInterface(f) + "]" + f.format("r R")
		callee = "r." + f.name
	}
	g.declare(f.pkg, "func %s {\n%s%s(%s)\n}", header, when(f.hasResult, "return "), callee, strings.Join(args, ", "))
	return g.helpers[key]
}
