package vm

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file spares the big int that is made only for the next operator:
//
//	a * b % MODULUS        (h ^ byte) * PRIME & MASK        bits |= bits << n
//
// Such a result is put in scratch space, and the next operator is executed at once.
//
// Invariant: no register ever holds a scratch int. The arithmetic in between keeps no operand, returns none
// as it is, and runs no Python code.

// scratchInts are used in turn, since a result may not overwrite its operand.
type scratchInts struct {
	_    object.Scratch
	ints [2]object.ScratchInt
}

func (s *scratchInts) Trace(w *object.Walker) { w.Bytes(s.ints[0].Size() + s.ints[1].Size()) }

// bigChain executes pc, an operator on two exact ints, and those after it that take its result. It returns
// nil if pc needs the general method.
func (vm *VM) bigChain(pc *instr, a, b Value) *instr {
	f, t := vm.frame, &vm.Thread
	var scratch *scratchInts
	var producer *instr // of the operand that is in scratch space, if any
	var pending Value
	for turn := 0; ; turn ^= 1 {
		use, other := f.takerOf(pc)
		if use != nil {
			if scratch == nil {
				scratch = object.State[scratchInts](t)
			}
			t.LendInt(&scratch.ints[turn])
		}
		v := ops.ExactArithmetic(t, bytecode.Operator(pc.src.X), a, b)
		t.LendInt(nil)
		switch {
		case v.IsNothing() && producer == nil:
			return nil
		case v.IsNothing():
			return vm.put(producer, t.CopyBigInt(pending.Big()), nil)
		case use == nil || v.IsInt():
			return vm.put(pc, v, nil)
		}
		if a, b = v, other; use.src.C == pc.src.A {
			a, b = b, a
		}
		producer, pending, pc = pc, v, use
	}
}

// takerOf returns the operator that alone reads the result of pc, and its other operand, if that is an exact int.
// Only the load of that operand from a global may lie between them.
func (f *frame) takerOf(pc *instr) (use *instr, other Value) {
	if pc.use == unstudied {
		pc.use = f.proto.useOfOperator(pc)
	}
	if use = pc.next(); pc.use != asOperand || !pc.isPlain() || !use.isPlain() {
		return nil, nothing
	}
	switch src := use.src; {
	case src.Op == bytecode.LoadGlobal:
		if use.form() != opLoadGlobal || !use.next().isPlain() {
			return nil, nothing
		}
		other, use = *use.value, use.next()
	case src.B == pc.src.A:
		other = f.in(src.C)
	default:
		other = f.in(src.B)
	}
	if other.Type() != object.IntType {
		return nil, nothing
	}
	return use, other
}

// useOfOperator says what becomes of the result of a Binary or an InPlace: asOperand, or as useOfSet does.
func (p *proto) useOfOperator(pc *instr) resultUse {
	reg, i := pc.src.A, p.index(pc)+1
	use := p.instrs[i].src
	if load := use; load.Op == bytecode.LoadGlobal {
		if i, use = i+1, p.instrs[i+1].src; load.A == reg || use.B != reg || use.C != load.A || !p.endsAt(i, load.A) {
			return kept
		}
	}
	if op := bytecode.Operator(use.X); (use.Op == bytecode.Binary || use.Op == bytecode.InPlace) && op != bytecode.TrueDiv && op != bytecode.Pow &&
		(use.B == reg) != (use.C == reg) && p.endsAt(i, reg) {
		return asOperand
	}
	return p.useOfSet(pc)
}
