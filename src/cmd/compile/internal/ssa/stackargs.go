// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ssa

// The optimizer has grown up with register arguments, and some of its rewrites
// stop at the stores and loads that stand for them on the stack. This file gives
// those rewrites back under GOEXPERIMENT=noregabiargs and noregabi, so that the
// modes measure the convention and not its neglect. It adds none that the
// register ABI lacks.

import (
	"internal/buildcfg"

	"cmd/compile/internal/ir"
	"cmd/compile/internal/types"
)

// stackArgsOnAMD64 reports whether one of the two modes is on.
var stackArgsOnAMD64 = buildcfg.GOARCH == "amd64" && !buildcfg.Experiment.RegabiArgs

// optStackArgs runs once calls have been expanded.
func optStackArgs(f *Func) {
	addrUses := map[*ir.Name]int32{}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op == OpLocalAddr {
				addrUses[v.Aux.(*ir.Name)] += v.Uses
			}
		}
	}
	applyRewrite(f, func(*Block) bool { return false }, func(v *Value) bool {
		return inlineMemclr(v) || skipTemporary(v, addrUses)
	}, removeDeadValues)
}

// inlineMemclr turns the call that v ends into a Zero, if it is one of
// memclrNoHeapPointers with a constant size.
func inlineMemclr(v *Value) bool {
	if v.Op != OpSelectN || !v.Type.IsMemory() {
		return false
	}
	call := v.Args[0]
	if call.Op != OpStaticCall || call.Uses != 1 || !isSameCall(call.Aux, "runtime.memclrNoHeapPointers") {
		return false
	}
	storesArg := func(store *Value, offset int64) bool {
		return store.Op == OpStore && store.Uses == 1 && isArgSlot(store.Args[0], offset)
	}
	storeSize := call.MemoryArg()
	if !storesArg(storeSize, 8) || !storesArg(storeSize.MemoryArg(), 0) {
		return false
	}
	storePtr := storeSize.MemoryArg()
	size, ptr, mem := storeSize.Args[1], storePtr.Args[1], storePtr.MemoryArg()
	if size.Op != OpConst64 || !isInlinableMemclr(v.Block.Func.Config, size.AuxInt) {
		return false
	}
	v.reset(OpZero)
	v.Aux, v.AuxInt = types.Types[types.TUINT8], size.AuxInt
	v.AddArg2(ptr, mem)
	return clobber(call, storeSize, storePtr)
}

// isArgSlot reports whether ptr is at offset in the area for outgoing arguments.
func isArgSlot(ptr *Value, offset int64) bool {
	if ptr.Op == OpOffPtr {
		ptr, offset = ptr.Args[0], offset-ptr.AuxInt
	}
	return ptr.Op == OpSP && offset == 0
}

// skipTemporary makes v copy an argument or a result straight from its source,
// if it goes through a temporary that has no other use. That is then dead.
func skipTemporary(v *Value, addrUses map[*ir.Name]int32) bool {
	if v.Op != OpMove || v.Args[1].Op != OpLocalAddr {
		return false
	}
	dst, tmp := v.Args[0], v.Args[1].Aux.(*ir.Name)
	toResult := dst.Op == OpLocalAddr && dst.Aux.(*ir.Name).Class == ir.PPARAMOUT
	if !toResult && !isVolatile(dst) || tmp.Class != ir.PAUTO || addrUses[tmp] != 2 {
		return false
	}

	// Only earlier arguments of the same call may be written in between.
	fill, afterArgs := v.MemoryArg(), false
	for fill.Block == v.Block {
		if (fill.Op == OpStore || fill.Op == OpMove || fill.Op == OpZero) && isVolatile(fill.Args[0]) {
			afterArgs = true
		} else if fill.Op != OpVarDef || !toResult || fill.Aux != dst.Aux {
			break
		}
		fill = fill.MemoryArg()
	}
	if fill.Op != OpMove || fill.AuxInt != v.AuxInt || !isSamePtr(fill.Args[0], v.Args[1]) {
		return false
	}

	src := fill.Args[1]
	switch {
	case isVolatile(src) && (afterArgs || !toResult):
		return false // a callee's result, where the arguments go
	case toResult && !isVolatile(src):
		return false // it may be part of the result
	case !fitsRegisterABI(tmp.Type()) && (isVolatile(src) || !isStackPtr(src)):
		return false // the register ABI keeps this copy too
	}
	v.SetArg(1, src)
	addrUses[tmp]--
	return true
}

// fitsRegisterABI reports whether the register ABI can pass a t in registers.
func fitsRegisterABI(t *types.Type) bool {
	ints, floats := t.Registers()
	return int(ints) <= len(paramIntRegAMD64) && int(floats) <= len(paramFloatRegAMD64)
}

// loadsResult reports whether v, after lowering, reads the result of a call from
// the stack. Like a result in a register, it is scheduled right after the call.
// Otherwise it holds up the next call's stores, and unrelated values are
// computed in the gap and spilled.
func (v *Value) loadsResult() bool {
	return stackArgsOnAMD64 && len(v.Args) == 2 && v.Args[0].Op == OpSP && v.Aux == nil &&
		v.Args[1].Op == OpSelectN && v.Args[1].Type.IsMemory() && v.needRegister()
}
