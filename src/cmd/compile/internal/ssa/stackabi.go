// Copyright 2027 The goexp Authors. All rights reserved.
// Use of this source code is governed by a BSD-style
// license that can be found in the LICENSE file.

package ssa

import (
	"internal/buildcfg"
	"slices"
)

// Positions in registersAMD64.
const (
	amd64R13 register = 13
	amd64R14 register = 14
	amd64X13 register = 29
	amd64X15 register = 31
)

// applyStackConvention adjusts amd64's configuration for
// GOEXPERIMENT=noregabiargs and noregabi. One compiler serves every mode, so
// this happens at run time, and the generated tables describe the register ABI.
//
// ABIInternal stays the ABI of Go functions, with no registers for arguments.
// So the optimizations that are keyed to it still apply.
func (c *Config) applyStackConvention() {
	if buildcfg.Experiment.RegabiArgs {
		return
	}
	c.intParamRegs, c.floatParamRegs = nil, nil
	if !buildcfg.Experiment.RegabiWrappers {
		c.freeFixedRegisters()
	}
}

// freeFixedRegisters hands R14 and X15 to the allocator.
func (c *Config) freeFixedRegisters() {
	c.hasGReg = false
	c.registers = slices.Clone(c.registers)
	c.registers[amd64R14].name = "R14"

	// No instruction singles out R13 or X13, so a mask with one of them stands
	// for its whole class of registers.
	widen := func(mask *regMask) {
		if mask.hasReg(amd64R13) {
			*mask = mask.addReg(amd64R14)
		}
		if mask.hasReg(amd64X13) {
			*mask = mask.addReg(amd64X15)
		}
	}
	widen(&c.gpRegMask)
	widen(&c.fpRegMask)
	for op := range opcodeTable {
		if !Op(op).isAMD64() {
			continue
		}
		regs := &opcodeTable[op].reg
		masks := []*regMask{&regs.clobbers}
		for i := range regs.inputs {
			masks = append(masks, &regs.inputs[i].regs)
		}
		for i := range regs.outputs {
			masks = append(masks, &regs.outputs[i].regs)
		}
		for _, mask := range masks {
			widen(mask)
			if Op(op).ReadsZeroX15() {
				*mask = mask.removeReg(amd64X15)
			}
		}
		if Op(op).ReadsZeroX15() {
			regs.clobbers = regs.clobbers.addReg(amd64X15)
		}
	}
}

// isAMD64 relies on the generator's order of architectures.
func (op Op) isAMD64() bool { return OpAMD64ADDSS <= op && op < OpARMADD }

// ReadsZeroX15 reports whether op's instructions take a zero from X15.
func (op Op) ReadsZeroX15() bool {
	switch op {
	case OpAMD64MOVOstoreconst, OpAMD64LoweredZero, OpAMD64LoweredZeroLoop, OpAMD64PSHUFBbroadcast:
		return true
	}
	return false
}

// WritesX15 reports whether v, after register allocation, may change X15.
func (v *Value) WritesX15() bool {
	if opcodeTable[v.Op].reg.clobbers.hasReg(amd64X15) {
		return true
	}
	isX15 := func(home Location) bool {
		r, ok := home.(*Register)
		return ok && register(r.num) == amd64X15
	}
	home := v.Block.Func.getHome(v.ID)
	if pair, ok := home.(LocPair); ok {
		return isX15(pair[0]) || isX15(pair[1])
	}
	return isX15(home)
}
