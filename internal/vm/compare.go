package vm

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file has the comparisons and tests of truth that run cannot finish inline.

func (vm *VM) compareAt(pc *instr, r registers) *instr {
	a, b := pc.operand(r, pc.b), pc.operand(r, pc.c)
	if x, y := exactFloat(a), exactFloat(b); x == x && y == y {
		setWord(at(r, pc.a), object.Bool(ops.CompareFloats(bytecode.Comparison(pc.src.X), x, y)))
		return pc.next()
	}
	return vm.compare(pc, *a, *b)
}

func (vm *VM) compare(pc *instr, a, b Value) *instr {
	vm.frame.pc = pc
	v, err := ops.Compare(&vm.Thread, bytecode.Comparison(pc.src.X), a, b)
	return vm.put(pc, v, err)
}

func (vm *VM) jumpCompare(pc *instr) *instr {
	f, src := vm.frame, pc.src
	f.pc = pc
	holds, err := ops.Holds(&vm.Thread, bytecode.Comparison(src.X), f.in(src.A), f.in(src.B))
	return vm.branch(pc, holds == (src.Op == bytecode.JumpIfCompare), err)
}

// jumpOrder tests a < b or a <= b, which is quick for an int and a float.
func (vm *VM) jumpOrder(pc *instr, a, b *Value, orEqual bool) *instr {
	gap := exactFloat(b) - exactFloat(a)
	if gap != gap {
		return vm.jumpCompare(pc)
	}
	return vm.branch(pc, (gap > 0 || gap == 0 && orEqual) == pc.jumpIf, nil)
}

func (vm *VM) jumpWithin(pc *instr, r registers) *instr {
	vm.frame.pc = pc
	found, err := ops.Contains(&vm.Thread, pc.either(r, pc.b), pc.either(r, pc.a))
	return vm.branch(pc, found == pc.jumpIf, err)
}

func (vm *VM) jumpEqual(pc *instr, a, b Value) *instr {
	var equal bool
	if a.Kind() == object.KindStr && b.Kind() == object.KindStr && a.Str().Len() <= 1024 {
		equal = a == b || a.Str().String() == b.Str().String()
	} else if x, y := exactFloat(&a), exactFloat(&b); x == x && y == y {
		equal = x == y
	} else if kind := a.Kind(); kind == b.Kind() && kind >= object.KindTuple && kind <= object.KindFrozenSet {
		vm.frame.pc = pc
		equal, err := vm.Thread.Equal(a, b)
		return vm.branch(pc, equal == pc.jumpIf, err)
	} else if equal = a == b; !ops.IdentityDecides(a, b) {
		return vm.jumpCompare(pc)
	}
	return vm.branch(pc, equal == pc.jumpIf, nil)
}

func (vm *VM) jumpTruth(pc *instr, v Value) *instr {
	vm.frame.pc = pc
	truth, err := ops.Truth(&vm.Thread, v)
	return vm.branch(pc, truth == pc.jumpIf, err)
}

func (vm *VM) not(pc *instr, r registers) *instr {
	vm.frame.pc = pc
	truth, err := ops.Truth(&vm.Thread, *at(r, pc.b))
	return vm.put(pc, object.Bool(!truth), err)
}
