package vm

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file has the operators on sets. It spares the set that is made only to be counted:
//
//	len(a & b)        if a - b: ...

func isExactSet(v Value) bool { return v.Kind() == object.KindSet || v.Kind() == object.KindFrozenSet }

// combineSets executes an operator on two exact sets.
func (vm *VM) combineSets(pc *instr, a, b Value) *instr {
	if err := vm.Spend(1); err != nil {
		return vm.fail(err)
	}
	if pc.src.Op == bytecode.InPlace && bytecode.Operator(pc.variant) == bytecode.Or && a.Kind() == object.KindSet {
		return vm.put(pc, a, a.Set().Update(&vm.Thread, b.Set()))
	}
	if pc.use != kept {
		if next := vm.countSet(pc, a.Set(), b.Set()); next != nil {
			return next
		}
	}
	special := object.Forward(bytecode.Operator(pc.variant))
	if pc.src.Op == bytecode.InPlace && a.Kind() == object.KindSet {
		special = object.InPlace(bytecode.Operator(pc.variant))
	}
	method := a.Type().Special(special)
	if method.IsNothing() || !vm.EnterQuickly() {
		return vm.anyBinary(pc, a, b)
	}
	v, err := method.Builtin().Binary(&vm.Thread, a, b)
	vm.Leave()
	return vm.put(pc, v, err)
}

// countSet executes pc, an operator on two exact sets, and the len or the test after it. It returns nil unless
// that is all that the result is for, and the elements are plain to compare.
func (vm *VM) countSet(pc *instr, a, b *object.Set) *instr {
	f, use := vm.frame, pc.next()
	if pc.use == unstudied {
		pc.use = f.proto.useOfOperator(pc)
	}
	if pc.use == kept || pc.use == asOperand || !pc.isPlain() || !use.isPlain() ||
		pc.use == asSoleArgument && (use.form() != opCallLen || !use.expects(f.reg(use.src.B))) {
		return nil
	}
	count := a.CountCommon(&vm.Thread, b)
	if count < 0 {
		return nil
	}
	switch bytecode.Operator(pc.variant) {
	case bytecode.Sub:
		count = a.Len() - count
	case bytecode.Or:
		count = a.Len() + b.Len() - count
	case bytecode.Xor:
		count = a.Len() + b.Len() - 2*count
	}
	if pc.use == asSoleArgument {
		return vm.put(use, object.Int(count), nil)
	}
	return vm.branch(use, count > 0 == use.jumpIf, nil)
}

// useOfSet returns asSoleArgument if the result of pc is only that of a call, joined if it is only tested, and otherwise kept.
func (p *proto) useOfSet(pc *instr) resultUse {
	reg, use, i := pc.src.A, pc.next().src, p.index(pc)+1
	switch op := bytecode.Operator(pc.variant); {
	case pc.src.Op != bytecode.Binary, op != bytecode.And && op != bytecode.Sub && op != bytecode.Or && op != bytecode.Xor:
	case use.Op == bytecode.Call && use.B+1 == reg && use.C == 1 && use.D == bytecode.None:
		return asSoleArgument
	case (use.Op == bytecode.JumpIfTrue || use.Op == bytecode.JumpIfFalse) && use.A == reg && p.Code.LocalAt(reg, i) == nil:
		for next := range p.Code.Successors(i) {
			if p.isLive(next, reg) {
				return kept
			}
		}
		return joined
	}
	return kept
}
