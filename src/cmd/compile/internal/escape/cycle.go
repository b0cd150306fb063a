// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

// Stock Go analyzes mutually recursive functions as one graph, in which a caller
// relies on more than its callee's escape summary. That is unsound if the linker
// can replace the callee with another definition that has the same summary (see
// noder/variant.go). It is also imprecise: an argument that flows to any result in
// the cycle escapes, and stenciling reveals cycles that dictionaries hide.
//
// So a cycle that involves an instantiation is solved with summaries alone. Each
// function has its own graph, and starts with a summary in which nothing leaks.
// When a summary grows, its callers gain the new edges and are solved again.
// Summaries only grow and are finite, so this ends at the least fixed point.

package escape

import (
	"slices"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/types"
	"cmd/internal/objabi"
)

// A cycle has a member for each of its functions that captures no variable.
type cycle map[*ir.Name]*cycleMember

// A cycleMember is the graph of a function and of the closures that share its variables.
type cycleMember struct {
	batch
	funcs     []*ir.Func
	arguments []*cycleArgument // those that the cycle passes to this function
	isQueued  bool
}

// A cycleArgument is an argument of a call from one member to another.
type cycleArgument struct {
	caller  escape // the state at the call
	value   *location
	results []hole
	param   *ir.Name
	applied leaks // the part of param's summary that value has edges for
}

// needsSummaries reports whether the cycle fns must be solved by solveCycle: it has
// an instantiation, inlined or not, or reaches one of its methods through a wrapper.
func needsSummaries(fns []*ir.Func) bool {
	return ir.HasVariants() && slices.ContainsFunc(fns, func(fn *ir.Func) bool {
		return ir.IsInstantiation(fn.Sym()) || ir.Any(fn, func(n ir.Node) bool {
			if mark, ok := n.(*ir.InlineMarkStmt); ok {
				return objabi.IsInstance(base.Ctxt.InlTree.InlinedFunction(int(mark.Index)).Name)
			}
			method := ir.GetWrappedMethod(n)
			return method != nil && method.Defn != nil && method.Defn.Esc() < escFuncTagged
		})
	})
}

// solveCycle is like Batch, for mutually recursive functions.
func solveCycle(fns []*ir.Func, reassignOracles map[*ir.Func]*ir.ReassignOracle) {
	var members []*cycleMember
	c := cycle{}
	for _, fn := range fns {
		if !fn.IsClosure() {
			member := &cycleMember{batch: batch{cycle: c}, funcs: listSharedFrames(fn), isQueued: true}
			members, c[fn.Nname] = append(members, member), member
		}
	}
	byGraph := map[*batch]*cycleMember{}
	for _, member := range members {
		member.build(member.funcs, reassignOracles)
		byGraph[&member.batch] = member
	}

	queue := slices.Clone(members)
	for len(queue) > 0 {
		member := queue[0]
		queue, member.isQueued = queue[1:], false
		for _, loc := range member.allLocs {
			loc.walkgen = 0
		}
		member.walkAll()
		for _, argument := range member.arguments {
			summary := member.oldLoc(argument.param).paramEsc
			summary.Optimize()
			if summary == argument.applied {
				continue
			}
			argument.applySummary(summary)
			if caller := byGraph[argument.caller.batch]; !caller.isQueued {
				queue, caller.isQueued = append(queue, caller), true
			}
		}
	}

	for _, member := range members {
		member.finish(member.funcs)
	}
}

// listSharedFrames returns fn and the closures in it, at any depth, that capture variables.
func listSharedFrames(fn *ir.Func) []*ir.Func {
	funcs, seen := []*ir.Func{fn}, map[*ir.Func]bool{}
	for i := 0; i < len(funcs); i++ {
		ir.Visit(funcs[i], func(n ir.Node) {
			if closure, ok := n.(*ir.ClosureExpr); ok && closure.Func.IsClosure() && !seen[closure.Func] {
				funcs, seen[closure.Func] = append(funcs, closure.Func), true
			}
		})
	}
	return funcs
}

// addArgument is like tagHole, for a callee m whose summary is not final.
func (m *cycleMember) addArgument(caller *escape, results []hole, param *types.Field) hole {
	if param.Nname == nil || !param.Type.HasPointers() {
		return caller.discardHole()
	}
	value := caller.newLoc(nil, false)
	m.arguments = append(m.arguments, &cycleArgument{caller: *caller, value: value, results: slices.Clone(results), param: param.Nname.(*ir.Name)})
	return value.asHole()
}

// applySummary adds the edges of summary to the caller's graph.
func (a *cycleArgument) applySummary(summary leaks) {
	a.applied = summary
	outsideCycle := ir.BlankNode
	a.caller.flow(a.caller.tagHole(a.results, outsideCycle, &types.Field{Note: summary.Encode()}), a.value)
}
