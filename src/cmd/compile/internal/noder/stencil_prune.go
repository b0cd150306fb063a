// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// The writer leaves out the branches that a constant condition rules out, so
// they cost no inlining budget and make nothing escape. In a generic body the
// condition may be constant only once the type arguments are known, so the
// reader does the same for stencils. It also removes the cases of a type
// switch that substitution has made impossible or has repeated.

package noder

import (
	"go/constant"
	"go/token"
	"slices"

	"cmd/compile/internal/dwarfgen"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/typecheck"
	"cmd/compile/internal/types"
)

// A checkpoint lets the reader forget code that it read, having no way to
// skip it in the bitstream.
type checkpoint struct {
	r         *reader
	scopes    dwarfgen.ScopeMarker
	numLocals int // len(r.curfn.Dcl)
	numFuncs  int // len(typecheck.Target.Funcs), which gains the closures
	numUses   int // len(r.unaddressed)
}

func (r *reader) checkpoint() checkpoint {
	return checkpoint{r, r.marker, len(r.curfn.Dcl), len(typecheck.Target.Funcs), len(r.unaddressed)}
}

// recordUse notes a use of the variable v, which may take its address, and returns v.
func (r *reader) recordUse(v *ir.Name) *ir.Name {
	if r.inStencil() {
		for _, name := range [...]*ir.Name{v, v.Canonical()} {
			if !name.Addrtaken() {
				r.unaddressed = append(r.unaddressed, name)
			}
		}
	}
	return v
}

// rollBack undoes the effects of all that was read since c.
func (c checkpoint) rollBack() {
	c.r.curfn.Dcl, c.r.marker = c.r.curfn.Dcl[:c.numLocals], c.scopes

	// Other new functions, such as those that compare types, are made only once.
	funcs := typecheck.Target.Funcs
	kept := slices.DeleteFunc(funcs[c.numFuncs:], func(fn *ir.Func) bool { return fn.OClosure != nil })
	typecheck.Target.Funcs = funcs[:c.numFuncs+len(kept)]

	for _, name := range c.r.unaddressed[c.numUses:] {
		name.SetAddrtaken(false)
	}
	c.r.unaddressed = c.r.unaddressed[:c.numUses]
}

// stencilCond reports the value of cond, if the type arguments fix it.
func (r *reader) stencilCond(cond ir.Node) (value, ok bool) {
	if !r.inStencil() {
		return false, false
	}
	v := r.stencilValue(cond)
	return v != nil && constant.BoolVal(v), v != nil
}

// decidedIf reads both branches of an if statement, and returns init followed
// by the one that is taken.
func (r *reader) decidedIf(init ir.Nodes, taken bool) ir.Node {
	branch := func(live bool, read func() []ir.Node) {
		if live {
			init.Append(read()...)
			return
		}
		start := r.checkpoint()
		read()
		start.rollBack()
	}
	branch(taken, r.blockStmt)
	branch(!taken, func() []ir.Node { return r.stmts() })
	r.closeAnotherScope()
	return block(init)
}

// A casePruner collects the live clauses of one switch statement, as they are
// read. A nil casePruner leaves the statement alone.
type casePruner struct {
	r      *reader
	clause checkpoint // the start of the clause being read
	live   []*ir.CaseClause

	// Type switches.
	iface    *types.Type
	matched  map[string]bool  // the link strings of the types in live clauses
	narrowed []*ir.CaseClause // clauses that listed several types, and now have one

	// Expression switches.
	tag     constant.Value
	decided bool // live[0] is always taken, and nothing else is
}

func (r *reader) newCasePruner(tag ir.Node) *casePruner {
	if !r.inStencil() {
		return nil
	}
	p := &casePruner{r: r}
	switch tag := tag.(type) {
	case nil:
		p.tag = constant.MakeBool(true)
	case *ir.TypeSwitchGuard:
		p.iface, p.matched = tag.X.Type(), map[string]bool{}
	default:
		if p.tag = r.stencilValue(tag); p.tag == nil {
			return nil
		}
	}
	return p
}

// begin marks the start of a clause, whose scope is open.
func (p *casePruner) begin() {
	if p != nil {
		p.clause = p.r.checkpoint()
	}
}

// add takes the clause that was just read.
func (p *casePruner) add(clause *ir.CaseClause) {
	if p == nil {
		return
	}
	if p.iface != nil && p.keepTypes(clause) || p.iface == nil && p.keepValues(clause) {
		p.live = append(p.live, clause)
	} else {
		p.clause.rollBack()
	}
}

// keepTypes removes the types that cannot match from a clause of a type
// switch, and reports whether the clause can still be taken.
func (p *casePruner) keepTypes(clause *ir.CaseClause) bool {
	listed := len(clause.List)
	clause.List = slices.DeleteFunc(clause.List, func(n ir.Node) bool {
		if ir.IsNil(n) {
			return false
		}
		name := n.Type().LinkString()
		if cannotHold(p.iface, n.Type()) || p.matched[name] {
			return true
		}
		p.matched[name] = true
		return false
	})
	if listed > 1 && len(clause.List) == 1 && !ir.IsNil(clause.List[0]) {
		p.narrowed = append(p.narrowed, clause)
	}
	return listed == 0 || len(clause.List) != 0
}

// keepValues reports whether a clause of a switch on a constant can be taken.
// Once a clause is kept that may or may not be taken, so are all the others.
func (p *casePruner) keepValues(clause *ir.CaseClause) bool {
	if p.decided {
		return false
	}
	if len(p.live) != 0 || len(clause.List) == 0 {
		return true
	}
	matches := false
	for _, n := range clause.List {
		v := p.r.stencilValue(n)
		if v == nil {
			return true
		}
		matches = matches || constant.Compare(p.tag, token.EQL, v)
	}
	p.decided = matches && !ir.Any(clause, func(n ir.Node) bool { return n.Op() == ir.OFALL })
	return matches
}

// finish gives sw its live clauses.
func (p *casePruner) finish(sw *ir.SwitchStmt) {
	if p == nil {
		return
	}
	sw.Cases = p.live
	if p.decided {
		// Leave no path around the clause, which may hold the only return.
		sw.Tag, sw.Cases[0].List = nil, nil
	}
	if guard, ok := sw.Tag.(*ir.TypeSwitchGuard); ok && len(sw.Cases) == 0 {
		guard.Tag = nil // declared, and now not used
	}

	// The variable of a clause with one type has that type, but a narrowed
	// clause's body expects the interface. So list the type twice, which walk
	// accepts, once typecheck, which does not, has seen the clause without it.
	vars := make([]*ir.Name, len(p.narrowed))
	for i, clause := range p.narrowed {
		vars[i], clause.Var = clause.Var, nil
	}
	typecheck.Stmt(sw)
	for i, clause := range p.narrowed {
		clause.Var = vars[i]
		clause.List.Append(clause.List[0])
	}
}
