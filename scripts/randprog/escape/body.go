package escape

// This file generates statements and operands. A parameter named nesting is the
// number of levels of blocks or expressions that may still be opened.

import (
	"fmt"
	"slices"
)

// A scope is what an expression can refer to.
type scope struct {
	pointers, cells []string // expressions of type *int and *Cell
	typeParams      []string

	// A call of callees[:acyclicCount] is unconditional. A call of any other
	// is compiled but never executed, so that every program terminates.
	callees      []*function
	acyclicCount int

	minimizesCost bool // generate the cheapest forms, which stay within the inliner's budget

	// These restrict the cycles of inlinable functions; see Config.GenericValueCycles.
	forbidsRecursion, forbidsGenericValues bool
}

func (s scope) withPointer(expressions ...string) scope {
	s.pointers = slices.Concat(s.pointers, expressions)
	return s
}

func (s scope) withCell(expressions ...string) scope {
	s.cells = slices.Concat(s.cells, expressions)
	return s
}

func (s scope) withParams(sig signature) scope {
	return s.withPointer(sig.pointers...).withCell(sig.cells...)
}

// pickCallee returns a function of s, most often one that it calls unconditionally.
func (g *generator) pickCallee(s scope) *function {
	candidates := s.callees[:s.acyclicCount]
	if !s.forbidsRecursion && g.chance(10) {
		candidates = s.callees
	}
	// The inlining costs of generic cycle members, and of their small callers, differ between packages.
	f := pick(g, candidates...)
	for retries := 5; retries > 0 && (f.role == largeRole || !f.hasDictionary()); retries-- {
		f = pick(g, candidates...)
	}
	return f
}

// generateTypeArgument favors one type, so that packages share instantiations.
func (g *generator) generateTypeArgument(s scope) string {
	switch {
	case len(s.typeParams) > 0 && g.chance(96):
		return pick(g, s.typeParams...)
	case g.chance(96):
		return "int"
	}
	return pick(g, "string", "*int", "Cell")
}

// generatePointer returns an expression of type *int.
func (g *generator) generatePointer(s scope) string {
	if len(s.pointers) == 0 || g.chance(8) {
		return "nil"
	}
	return pick(g, s.pointers...)
}

// generateCell returns an expression of type *Cell.
func (g *generator) generateCell(s scope, nesting int) string {
	if len(s.cells) > 0 && g.chance(40) {
		return pick(g, s.cells...)
	}
	pointer := g.generatePointer(s)
	if nesting > 0 && !s.minimizesCost {
		switch g.IntN(16) {
		case 0:
			return fmt.Sprintf("NewCell(%s)", pointer)
		case 1:
			return fmt.Sprintf("&NewBox(Cell{P: %s}).Value", pointer)
		case 2:
			return fmt.Sprintf("&(&Tagged[%s]{Cell: Cell{P: %s}}).Cell", g.generateTypeArgument(s), pointer)
		case 3:
			return fmt.Sprintf("Identity(%s)", g.generateCell(s, nesting-1))
		case 4:
			return fmt.Sprintf("&Cell{P: %s, Next: %s}", pointer, g.generateCell(s, nesting-1))
		}
	}
	return fmt.Sprintf("&Cell{P: %s}", pointer)
}

// generateReturn returns the last statement of a function with signature sig.
func (g *generator) generateReturn(s scope, sig signature) string {
	if !sig.hasResult {
		return ""
	}
	return "return " + g.generateCell(s, 1) + "\n"
}

// generateStatement returns a statement that verifies the cells it obtains.
func (g *generator) generateStatement(s scope, nesting int) string {
	if nesting > 0 {
		switch g.IntN(16) {
		case 0:
			return "{\nx := Sentinel\n_ = x\n" + g.generateStatement(s.withPointer("&x"), nesting-1) + "}\n"
		case 1:
			iterator := fmt.Sprintf(pick(g, "Once(%s)", "NewBox(%s).All", "(Box[*Cell]{%s}).All"), "("+g.generateCell(s, 1)+")")
			return fmt.Sprintf("for item := range %s {\nVerify(item)\n%s}\n", iterator, g.generateStatement(s.withCell("item"), nesting-1))
		case 2, 3, 4, 5, 6:
			return g.useCall(g.generateClosureCall(s, nesting-1), 90)
		case 7:
			return "Verify(" + g.generateCell(s, 2) + ")\n"
		}
	}
	return g.generateCallStatement(s, g.pickCallee(s), 90)
}

// generateCallStatement returns a statement that calls callee.
func (g *generator) generateCallStatement(s scope, callee *function, verifyPercent int) string {
	statement := g.useCall(g.generateCall(s, callee), verifyPercent)
	if slices.Contains(s.callees[:s.acyclicCount], callee) {
		return statement
	}
	return "if Never {\n" + statement + "}\n"
}

// useCall returns a statement that evaluates c. It passes the result to
// check.Verify with a probability of verifyPercent/100.
func (g *generator) useCall(c call, verifyPercent int) string {
	statement := c.source
	switch {
	case c.hasResult && g.chance(verifyPercent):
		statement = "Verify(" + c.source + ")"
	case c.hasResult && g.chance(10):
		statement = "Sink = " + c.source
	case g.chance(4):
		return c.prologue + "defer " + c.source + "\n"
	}
	switch g.IntN(50) {
	case 0:
		return c.prologue + "defer func() {\n" + statement + "\n}()\n"
	case 1:
		return c.prologue + "{\ndone := make(chan bool)\ngo func() {\ndefer close(done)\n" + statement + "\n}()\n<-done\n}\n"
	}
	return c.prologue + statement + "\n"
}

// generateEntryBody returns statements that call callee with the addresses of local variables.
func (g *generator) generateEntryBody(callee *function) string {
	s := scope{pointers: []string{"&x", "&y"}}
	return "x, y := Sentinel, Sentinel\n_, _ = x, y\n" + g.useCall(g.generateCall(s, callee), 90)
}
