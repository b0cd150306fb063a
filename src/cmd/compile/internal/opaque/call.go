// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package opaque

import (
	"slices"

	"cmd/compile/internal/base"
	"cmd/compile/internal/ir"
	"cmd/compile/internal/rttype"
	"cmd/compile/internal/staticdata"
	"cmd/compile/internal/types"
	"cmd/internal/obj"
	"cmd/internal/objabi"
)

// directCalls are the calls of bodies. Whether one has a frame, and so which symbol
// to call, is known only when it has been lowered.
var directCalls []directCall

type directCall struct {
	callee *ir.Name
	body   *Body
}

// callee returns the name by which to call b with signature sig.
func (b *Body) callee(sig *types.Type) ir.Node {
	name := funcName(b.fn.Sym(), sig)
	directCalls = append(directCalls, directCall{name, b})
	return name
}

// isLoweredCall reports whether n is a call that passes anything by address.
func isLoweredCall(n ir.Node) bool {
	if n.Op() != ir.OCALLFUNC && n.Op() != ir.OCALLINTER {
		return false
	}
	call := n.(*ir.CallExpr)
	return calledBody(call) != nil || hasOpaqueParams(call.Fun.Type())
}

// isIndirectCall reports whether a witness makes the call n, whose result is opaque.
// It reads the arguments before it writes the result.
func isIndirectCall(n ir.Node) bool { return isLoweredCall(n) && calledBody(n.(*ir.CallExpr)) == nil }

// maxStaleResults is the number of bits in the mask of a callEntry.
const maxStaleResults = 31

func resultTypes(call ir.Node) []*types.Type {
	switch t := call.Type(); {
	case t == nil:
		return nil
	case t.IsFuncArgStruct():
		return fieldTypes(t.Fields())
	default:
		return []*types.Type{t}
	}
}

// call emits n, and returns variables with its results. dsts may offer some, for
// opaque results, that nothing else can see.
func (l *lowerer) call(n *ir.CallExpr, dsts ...ir.Node) []ir.Node {
	l.beginExpr(n)
	body := calledBody(n)
	var params []*types.Type
	var args, last []ir.Node
	sig := n.Fun.Type()
	if body != nil {
		sig, args = body.sig, l.bodyArgs(body, n.Args)
	} else {
		params, args, last = l.indirectArgs(n)
	}

	// A call witness has the results on its stack anyway, and drops stale pointers faster.
	limit, store := ir.MaxStackVarSize, storeResult
	if body == nil {
		limit, store = noSizeLimit, storeAny
	}
	results := make([]ir.Node, sig.NumResults())
	var returned []*types.Type
	var staleResults int
	for i, t := range resultTypes(n) {
		if !sig.Result(i).Type.IsOpaque() {
			returned = append(returned, t)
			continue
		}
		if i >= len(dsts) || dsts[i] == nil {
			results[i] = l.calleeTemp(t, limit, store)
			last = append(last, l.addr(results[i]))
		} else if results[i] = dsts[i]; slices.Contains(n.Args, dsts[i]) { // its address is live already
			last = append(last, l.addr(dsts[i]))
		} else {
			last = append(last, l.target(dsts[i], store))
		}
		if s := l.places[results[i].(*ir.Name)].slot; s != nil && i < maxStaleResults && (l.isStale(s) || slices.Contains(n.Args, results[i])) {
			staleResults |= 1 << i
		}
	}
	ir.SetPos(n)
	args = append(args, last...)
	if body != nil {
		return fillGaps(results, l.invoke(body.callee, args, returned, n.KeepAlive...))
	}
	witness := entry{kind: callEntry, typ: tupleLayoutOf(layoutOf, params), results: tupleLayoutOf(layoutOf, fieldTypes(sig.Results())), number: staleResults}
	return fillGaps(results, l.callPlanned(l.plan(witness), args, returned, n.KeepAlive...))
}

// bodyArgs evaluates the arguments of a call to body.
func (l *lowerer) bodyArgs(body *Body, exprs []ir.Node) []ir.Node {
	stable := make([]bool, len(exprs))
	for i, x := range exprs {
		stable[i] = isStable(x)
	}
	args := l.evaluate(exprs...)
	for i, param := range body.sig.RecvParams() {
		switch t := exprs[i].Type(); {
		case !param.Type.IsOpaque():
		case !t.IsOpaque():
			args[i] = l.spill(args[i])
		case !stable[i]:
			args[i] = l.addr(l.saved(t, args[i]))
		}
	}
	return args
}

// indirectArgs evaluates the operands of a call through a func value or an
// interface, and returns their types too. The witness loads them at once, so they need no copies.
func (l *lowerer) indirectArgs(n *ir.CallExpr) (params []*types.Type, args, last []ir.Node) {
	params = fieldTypes(n.Fun.Type().Params())
	var target ir.Node
	if n.Op() == ir.OCALLINTER {
		method := n.Fun.(*ir.SelectorExpr)
		args = l.evaluate(append([]ir.Node{method.X}, n.Args...)...)
		itab, data := ifaceWords(args[0])
		ir.SetPos(n)
		target = l.operand(add(nonNil(itab), intConst(rttype.ITab.OffsetOf("Fun")+method.Offset())))
		args[0], params = data, append([]*types.Type{addrType()}, params...)
		l.fn.Linksym().AddRel(base.Ctxt, obj.Reloc{Type: objabi.R_USENAMEDMETHOD, Sym: staticdata.StringSymNoCommon(method.Sel.Name)})
	} else {
		args = l.evaluate(append([]ir.Node{n.Fun}, n.Args...)...)
		ir.SetPos(n)
		target, args = l.operand(nonNil(as(addrType(), args[0]))), args[1:]
	}
	return params, args, []ir.Node{target}
}

// callWitness emits a call of the witness with the given parameters and results.
// args ends with the addresses for the opaque results, and it returns the others.
func (l *lowerer) callWitness(kind entryKind, params, results []*types.Type, args []ir.Node) []ir.Node {
	return l.callOperator(kind, ir.OXXX, params, results, args)
}

// callOperator is callWitness for the kinds that take an operator.
func (l *lowerer) callOperator(kind entryKind, op ir.Op, params, results []*types.Type, args []ir.Node) []ir.Node {
	var returned []*types.Type
	for _, t := range results {
		if !t.IsOpaque() {
			returned = append(returned, t)
		}
	}
	return l.callPlanned(l.planWitness(kind, op, params, results), args, returned)
}
