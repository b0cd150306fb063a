// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

// Copying an opaque value takes a call or a branch, and a frame to hold the copy.
// A variable that is set once can borrow its source's storage instead, if it is
// last used before anything could change that.

import (
	"slices"
	"strings"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/types"
)

// A usage counts what a body and its closures do with each variable.
type usage struct {
	writes   map[*ir.Name]int // statements that assign to it; a range counts twice
	mentions map[*ir.Name]int // other than in its declaration
	borrows  map[ir.Node]bool
	isBasic  map[*types.Type]bool // whether an operator shows that a type parameter is a number or a string
}

// targets returns what the statement n assigns to.
func targets(n ir.Node) (list []ir.Node) {
	switch n := n.(type) {
	case *ir.AssignStmt:
		list = []ir.Node{n.X}
	case *ir.AssignOpStmt:
		list = []ir.Node{n.X}
	case *ir.AssignListStmt:
		return n.Lhs
	case *ir.RangeStmt:
		list = []ir.Node{n.Key, n.Key, n.Value, n.Value}
	case *ir.CaseClause:
		if n.Var != nil {
			list = []ir.Node{n.Var}
		}
	}
	return slices.DeleteFunc(list, func(n ir.Node) bool { return n == nil })
}

// basicOperandType returns the type of n's operand or result that can only be a number or a string, or nil.
func basicOperandType(n ir.Node) *types.Type {
	switch n.Op() {
	case ir.OLT, ir.OLE, ir.OGT, ir.OGE:
		return n.(*ir.BinaryExpr).X.Type()
	case ir.OASOP:
		return n.(*ir.AssignOpStmt).X.Type()
	case ir.OCONV:
		if !isReal(n.(*ir.ConvExpr).X.Type()) {
			return nil
		}
	}
	if isOperation(n) {
		return n.Type()
	}
	return nil
}

func analyzeUsage(fn *ir.Func) usage {
	u := usage{map[*ir.Name]int{}, map[*ir.Name]int{}, map[ir.Node]bool{}, map[*types.Type]bool{}}
	ir.VisitFuncAndClosures(fn, func(n ir.Node) {
		switch n := n.(type) {
		case *ir.Name:
			u.mentions[n.Canonical()]++
		case *ir.Decl:
			u.mentions[n.X]--
		}
		u.isBasic[basicOperandType(n)] = true
		for _, target := range targets(n) {
			if name, ok := ir.OuterValue(target).(*ir.Name); ok {
				u.writes[name.Canonical()]++
			}
		}
	})
	if base.Flag.N == 0 && !base.Flag.Cfg.Instrumenting {
		u.findBorrowsIn(fn.Body)
		ir.VisitFuncAndClosures(fn, u.findBorrows)
	}
	return u
}

// findBorrows considers the variables that n, or a list in n, declares.
func (u usage) findBorrows(n ir.Node) {
	switch n := n.(type) {
	case *ir.ClosureExpr:
		u.findBorrowsIn(n.Func.Body)
	case *ir.BlockStmt:
		u.findBorrowsIn(n.List)
	case *ir.IfStmt:
		u.findBorrowsIn(n.Body)
		u.findBorrowsIn(n.Else)
	case *ir.ForStmt:
		u.findBorrowsIn(n.Body)
	case *ir.RangeStmt:
		u.findBorrowsIn(n.Body)
		if n.X.Type().IsSlice() && n.Value != nil && n.Value.Type().IsOpaque() {
			u.consider(n, n.Value, n.Body)
		}
	case *ir.InlinedCallExpr:
		u.findBorrowsIn(n.Body)
		for _, init := range n.Init() {
			args, ok := init.(*ir.AssignListStmt)
			if !ok || len(args.Lhs) != len(args.Rhs) {
				continue
			}
			for i, param := range args.Lhs {
				if name, ok := param.(*ir.Name); ok && name.InlFormal() && name.Type().IsOpaque() && canLend(args.Rhs[i], n) {
					u.consider(args, param, n.Body)
				}
			}
		}
	}
}

// canLend reports whether the storage of arg lasts through call, which does not name it
// as a target.
func canLend(arg ir.Node, call *ir.InlinedCallExpr) bool {
	lender, isVar := ir.OuterValue(arg).(*ir.Name)
	if !isVar {
		return !isStable(arg)
	}
	return !ir.Any(call, func(n ir.Node) bool {
		return slices.ContainsFunc(targets(n), func(target ir.Node) bool { return ir.OuterValue(target) == lender })
	})
}

func (u usage) findBorrowsIn(list ir.Nodes) {
	for i, n := range list {
		if n, ok := n.(*ir.AssignStmt); ok && n.Y != nil && n.Y.Type().IsOpaque() && !isStable(n.Y) {
			u.consider(n, n.X, list[i+1:])
		}
	}
}

// consider lets dst borrow, if stmt declares it and is alone in setting it, and scope
// has all its uses.
func (u usage) consider(stmt, dst ir.Node, scope ir.Nodes) {
	name, ok := dst.(*ir.Name)
	if !ok || !name.Type().IsOpaque() || !isStable(name) || name.Esc() == ir.EscHeap {
		return
	}
	declares := slices.ContainsFunc(stmt.Init(), func(n ir.Node) bool { return n.Op() == ir.ODCL && n.(*ir.Decl).X == name })
	others := slices.DeleteFunc(slices.Clone(targets(stmt)), func(n ir.Node) bool { return n == dst })
	if !declares || u.writes[name] != len(targets(stmt))-len(others) {
		return
	}
	loan := loan{borrower: name, unread: u.mentions[name] - 1}
	for _, n := range scope {
		if loan.unread == 0 || loan.follow(n) {
			break
		}
		loan.pending = 0
	}
	u.borrows[name] = loan.unread == 0
}

// A loan follows the scope of a borrower, up to the first thing that may change its value.
type loan struct {
	borrower *ir.Name
	unread   int // uses that are not known to come before that
	pending  int // uses in the current statement, whose loads may come after its calls
	visited  int // nodes
}

// maxLoanNodes bounds the nodes visited for each variable, so that the analysis takes linear time.
const maxLoanNodes = 1000

// endsAt reports whether the loan ends at n, apart from its operands, and counts n.
func (l *loan) endsAt(n ir.Node) bool {
	l.visited++
	return l.visited > maxLoanNodes || endsLoans(n)
}

// follow reports whether the loan ends in n.
func (l *loan) follow(n ir.Node) bool {
	if n == l.borrower {
		l.unread--
		l.pending++
		return false
	}
	outside := l.pending
	switch n := n.(type) {
	case *ir.ForStmt, *ir.RangeStmt, *ir.SelectStmt, *ir.SwitchStmt: // the parts do not run once, in order
		if ir.Any(n, l.endsAt) {
			l.unread += outside
			return true
		}
	case *ir.IfStmt:
		if slices.ContainsFunc(n.Init(), l.follow) || l.follow(n.Cond) {
			return true
		}
		l.pending = outside
		return slices.ContainsFunc(n.Body, l.follow) || slices.ContainsFunc(n.Else, l.follow)
	}
	if ir.DoChildren(n, l.follow) {
		return true
	}
	if l.endsAt(n) { // after it has read its own operands
		l.unread += outside
		return true
	}
	if _, isExpr := n.(ir.Expr); !isExpr {
		l.pending = outside
	}
	return false
}

// endsLoans reports whether n, apart from its operands, may change memory that a pointer can reach.
func endsLoans(n ir.Node) bool {
	switch n.Op() {
	case ir.OCALLFUNC, ir.OCALLINTER, ir.ORECV, ir.OSEND, ir.OCLOSE, ir.OSELECT, ir.OAPPEND, ir.OCOPY, ir.OCLEAR, ir.ODELETE:
		return true
	case ir.ORANGE:
		if n.(*ir.RangeStmt).X.Type().IsChan() {
			return true
		}
	case ir.OLABEL:
		return mayStartLoop(n)
	}
	return slices.ContainsFunc(targets(n), func(target ir.Node) bool {
		name, isVar := ir.OuterValue(target).(*ir.Name)
		return !ir.IsBlank(target) && (!isVar || !isStable(name))
	})
}

// mayStartLoop reports whether n is a label that a later goto can jump to, as it cannot
// to the one that ends an inlined call.
func mayStartLoop(n ir.Node) bool {
	return n.Op() == ir.OLABEL && !strings.HasPrefix(n.Sym().Name, ".i")
}

// borrow lowers the declaration of a variable that borrows src.
func (l *lowerer) borrow(name *ir.Name, src ir.Node) {
	l.places[name] = place{ptr: l.operand(l.addr(src))}
	name.SetAddrtaken(true) // it is no more stable than its lender
}
