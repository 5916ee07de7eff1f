package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file has what run calls for the common cases that it cannot finish inline.

func (vm *VM) binary(pc *instr, a, b Value) *instr {
	op, f := bytecode.Operator(pc.x), vm.frame
	if a.Kind() <= object.KindFloat {
		if v := ops.SmallArithmetic(op, a, b); !v.IsNothing() {
			*at(f.regs, pc.a) = v
			return pc.next()
		}
	}
	f.pc = pc
	if a.Kind() != object.KindInstance {
		if v := vm.quickBinary(pc, a, b); !v.IsNothing() {
			*at(f.regs, pc.a) = v
			return pc.next()
		}
	}
	if cls := a.Type(); a.Kind() == object.KindInstance && (b.Type() == cls || b.Type().Flags&object.Heap == 0) &&
		(pc.src.Op == bytecode.Binary || cls.Special(object.InPlace(op)).IsNothing()) {
		if method := cls.Special(object.Forward(op)); isFunction(method) {
			return vm.enterWith(method.Function(), a, b, toOperator)
		}
	}
	if err := vm.Spend(1); err != nil {
		return vm.fail(err)
	}
	if pc.src.Op == bytecode.InPlace {
		v, err := ops.InPlace(&vm.Thread, op, a, b)
		return vm.put(pc, v, err)
	}
	v, err := ops.Binary(&vm.Thread, op, a, b)
	return vm.put(pc, v, err)
}

// quickBinary returns a op b for the boxed operands that are most common, or nothing.
func (vm *VM) quickBinary(pc *instr, a, b Value) Value {
	op := bytecode.Operator(pc.x)
	if a.Type() == object.IntType && b.Type() == object.IntType {
		return ops.WideArithmetic(&vm.Thread, op, a, b)
	}
	if op != bytecode.Add || !isSequence(&a) || a.Kind() != b.Kind() {
		return nothing
	}
	var sum Value
	switch x, y := a.List().Items, b.List().Items; {
	case len(x)+len(y) > maxQuickSlice:
		return nothing
	case a.Kind() == object.KindTuple:
		sum = vm.NewTuple(len(x) + len(y)).Value()
	case pc.src.Op == bytecode.Binary:
		sum = vm.NewList(len(x) + len(y)).Value()
	default:
		return nothing
	}
	object.CopyValues(sum.List().Items, a.List().Items)
	object.CopyValues(sum.List().Items[len(a.List().Items):], b.List().Items)
	return sum
}

// enterWith pushes a frame for a special method that takes one argument.
func (vm *VM) enterWith(method *object.Function, self, arg Value, exit exitKind) *instr {
	if err := vm.Spend(1); err != nil {
		return vm.fail(err)
	}
	if r := vm.push(method, 2, exit); r != nil {
		*at(r, 0), *at(r, object.ValueSize) = self, arg
		return vm.frame.proto.start
	}
	return vm.entered(vm.enter(method, self, []Value{arg}, nil, exit))
}

func isFunction(v Value) bool { return !v.IsNothing() && v.Kind() == object.KindFunction }

// operatorDeclined goes on after the left operand's method returned NotImplemented.
func (vm *VM) operatorDeclined(pc *instr) *instr {
	f := vm.frame
	v, err := ops.AfterForward(&vm.Thread, bytecode.Operator(pc.x), pc.src.Op == bytecode.InPlace, f.in(pc.src.B), f.in(pc.src.C))
	return vm.put(pc, v, err)
}

func (vm *VM) compare(pc *instr, a, b Value) *instr {
	vm.frame.pc = pc
	v, err := ops.Compare(&vm.Thread, bytecode.Comparison(pc.src.X), a, b)
	return vm.put(pc, v, err)
}

func (vm *VM) jumpCompare(pc *instr) *instr {
	f, src := vm.frame, pc.src
	f.pc = pc
	op, a, b := bytecode.Comparison(src.X), f.in(src.A), f.in(src.B)
	var holds bool
	var err error
	switch {
	case op >= bytecode.Within:
		holds, err = ops.Contains(&vm.Thread, b, a)
		holds = holds == (op == bytecode.Within)
	case a.IsFloat() && b.IsInt() && fits32(b.Int()) && op <= bytecode.Ge:
		holds = ops.CompareFloats(op, a.Float(), float64(b.Int()))
	default:
		holds, err = ops.Holds(&vm.Thread, op, a, b)
	}
	return vm.branch(pc, holds == (src.Op == bytecode.JumpIfCompare), err)
}

func (vm *VM) jumpEqual(pc *instr, a, b Value) *instr {
	if a.Kind() != object.KindStr || b.Kind() != object.KindStr || a.Str().Len() > 1024 {
		return vm.jumpCompare(pc)
	}
	return vm.branch(pc, (a == b || a.Str().String() == b.Str().String()) == pc.want, nil)
}

func (vm *VM) jumpTruth(pc *instr, v Value) *instr {
	vm.frame.pc = pc
	truth, err := ops.Truth(&vm.Thread, v)
	return vm.branch(pc, truth == pc.want, err)
}

func (vm *VM) loadItem(pc *instr, v, key Value) *instr {
	if v.Kind() == object.KindStr && key.IsInt() && v.Str().IsASCII() && uint64(key.Int()) < uint64(len(v.Str().String())) {
		*at(vm.frame.regs, pc.a) = object.ASCIIChar(v.Str().String()[key.Int()])
		return pc.next()
	}
	vm.frame.pc = pc
	if v.Kind() == object.KindDict {
		item, err := v.Dict().Get(&vm.Thread, key)
		if item.IsNothing() && err == nil {
			err = vm.KeyError(key)
		}
		return vm.put(pc, item, err)
	}
	if v.Kind() == object.KindInstance {
		if method := v.Type().Special(object.GetItem); isFunction(method) {
			return vm.enterWith(method.Function(), v, key, toCaller)
		}
	}
	item, err := ops.GetItem(&vm.Thread, v, key)
	return vm.put(pc, item, err)
}

func (vm *VM) storeItem(pc *instr, v, key, item Value) *instr {
	vm.frame.pc = pc
	if v.Kind() == object.KindDict {
		return vm.done(pc, v.Dict().Set(&vm.Thread, key, item))
	}
	return vm.done(pc, ops.SetItem(&vm.Thread, v, key, item))
}

func (vm *VM) buildTuple(pc *instr, r registers) *instr {
	if pc.c == 2 {
		*at(r, pc.a) = vm.Pair(*at(r, pc.b), *at(r, pc.b+object.ValueSize))
		return pc.next()
	}
	*at(r, pc.a) = vm.Tuple(unsafe.Slice(at(r, pc.b), pc.c)...)
	return pc.next()
}

// returnTuple builds a tuple to return, unless the caller is about to unpack it and keep nothing else.
func (vm *VM) returnTuple(pc *instr, r registers) *instr {
	f := vm.frame
	if f.exit != toCaller || !f.prev.pc.unpacked || f.prev.pc.next().c != pc.c {
		return vm.buildTuple(pc, r)
	}
	// The targets are below the callee's registers, or overlap only those that have been read.
	unpack := f.prev.pc.next()
	for i := range pc.c {
		*at(f.prev.regs, unpack.a+i*object.ValueSize) = *at(r, pc.b+i*object.ValueSize)
	}
	vm.frame = f.prev
	return unpack.next()
}

func (vm *VM) buildList(pc *instr, r registers) *instr {
	if jump := pc.next(); pc.c == 0 && jump.op == opJump && jump.target().op == opForNext {
		// A comprehension over a short sequence gets its room at once.
		if source := at(r, jump.target().a); isSequence(source) && len(source.List().Items) <= 16 {
			l := vm.NewList(len(source.List().Items))
			l.Items = l.Items[:0]
			*at(r, pc.a) = l.Value()
			return jump
		}
	}
	*at(r, pc.a) = vm.List(unsafe.Slice(at(r, pc.b), pc.c)...)
	return pc.next()
}
