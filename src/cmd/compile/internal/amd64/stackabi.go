// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package amd64

// Code generation for GOEXPERIMENT=noregabi, in which no register has a fixed
// meaning. g is loaded from thread-local storage. X15 is still the source of
// zeros, but is cleared when one is needed, and is allocatable in between.

import (
	"internal/buildcfg"

	"cmd/compile/internal/objw"
	"cmd/compile/internal/ssa"
	"cmd/compile/internal/ssagen"
	"cmd/internal/obj"
	"cmd/internal/obj/x86"
)

// initStackConvention puts this file's generators in front of the usual ones.
func initStackConvention(arch *ssagen.ArchInfo) {
	if buildcfg.Experiment.RegabiWrappers {
		return
	}
	arch.SSAMarkMoves = startBlockWithoutFixedRegs
	arch.SSAGenValue = genValueWithoutFixedRegs
	arch.ZeroRange = zeroRangeWithoutFixedRegs
}

func startBlockWithoutFixedRegs(s *ssagen.State, b *ssa.Block) {
	if s.ZeroInX15 == nil {
		s.ZeroInX15 = make([]bool, b.Func.NumBlocks())
	}
	// A predecessor that is yet to be generated counts as not having it.
	zero := len(b.Preds) > 0
	for _, pred := range b.Preds {
		zero = zero && s.ZeroInX15[pred.Block().ID]
	}
	s.ZeroInX15[b.ID] = zero
	ssaMarkMoves(s, b)
}

func genValueWithoutFixedRegs(s *ssagen.State, v *ssa.Value) {
	zero := &s.ZeroInX15[v.Block.ID]
	if v.Op.ReadsZeroX15() {
		if !*zero {
			zeroX15(s)
		}
		*zero = true
	} else if v.WritesX15() {
		*zero = false
	}

	switch v.Op {
	case ssa.OpAMD64LoweredGetG:
		getgFromTLS(s, v.Reg())
	case ssa.OpAMD64CALLstatic: // nothing to restore between ABI0 and ABIInternal
		s.Call(v)
	case ssa.OpAMD64CALLtail, ssa.OpAMD64CALLtailinter:
		s.TailCall(v)
	default:
		ssaGenValue(s, v)
	}
}

// zeroRangeWithoutFixedRegs runs in the prologue, where X15 holds nothing.
// *cleared is nonzero once an earlier range has cleared it.
func zeroRangeWithoutFixedRegs(pp *objw.Progs, p *obj.Prog, off, cnt int64, cleared *uint32) *obj.Prog {
	if *cleared == 0 && cnt == 8 {
		return pp.Append(p, x86.AMOVQ, obj.TYPE_CONST, 0, 0, obj.TYPE_MEM, x86.REG_SP, off)
	}
	if *cleared == 0 && cnt > 0 {
		p = pp.Append(p, x86.AXORPS, obj.TYPE_REG, x86.REG_X15, 0, obj.TYPE_REG, x86.REG_X15, 0)
		*cleared = 1
	}
	return zerorange(pp, p, off, cnt, cleared)
}
