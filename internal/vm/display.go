package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/object"
)

// This file builds tuples, lists, sets and dicts.

func (vm *VM) buildTuple(pc *instr, r registers) *instr {
	if pc.next().op == opCallIsInstance {
		if next := vm.testClasses(pc, r); next != nil {
			return next
		}
	}
	if pc.use != kept {
		if next := vm.addDisplay(pc, object.KindTuple, unsafe.Slice(at(r, pc.b), pc.c)); next != nil {
			return next
		}
	}
	*at(r, pc.a) = vm.FinalTuple(unsafe.Slice(at(r, pc.b), pc.c))
	return pc.next()
}

// returnTuple builds a tuple to return, unless the caller is about to unpack it and keep nothing else.
func (vm *VM) returnTuple(pc *instr, r registers) *instr {
	f := vm.frame
	if f.exit != toCaller || f.use != unpacked || !f.prev.takeUnpacked(unsafe.Slice(at(r, pc.b), pc.c)) {
		return vm.buildTuple(pc, r)
	}
	return vm.pop(f).pc.next()
}

// takeUnpacked does the Unpack after f's call, and moves f on to it, if that wants just these items. Its
// targets are below the callee's registers, or overlap only those that have been read.
func (f *frame) takeUnpacked(items []Value) bool {
	unpack := f.pc.next()
	if int(unpack.c) != len(items) {
		return false
	}
	for i := range items {
		*after(at(f.regs, unpack.a), i) = items[i]
	}
	f.pc = unpack
	return true
}

func (vm *VM) listAppend(pc *instr, r registers) *instr {
	vm.frame.pc = pc
	return vm.done(pc, at(r, pc.a).List().Append(&vm.Thread, pc.either(r, pc.b)))
}

func (vm *VM) buildList(pc *instr, r registers) *instr {
	if jump := pc.next(); pc.c == 0 && jump.op == opJump && jump.target().form() == opForNext {
		// A comprehension over a short sequence gets its room at once.
		if source := at(r, jump.target().a); isSequence(source) && len(source.List().Items) <= 16 {
			*at(r, pc.a) = vm.NewListWithRoom(len(source.List().Items)).Value()
			return jump
		}
	}
	if pc.c == 0 { // most get a few items, for which a second allocation would cost more than this room
		*at(r, pc.a) = vm.NewListWithRoom(3).Value()
		return pc.next()
	}
	if pc.use != kept {
		if next := vm.addDisplay(pc, object.KindList, unsafe.Slice(at(r, pc.b), pc.c)); next != nil {
			return next
		}
	}
	*at(r, pc.a) = vm.List(unsafe.Slice(at(r, pc.b), pc.c)...)
	return pc.next()
}

func (vm *VM) buildSet(items []Value) (Value, error) {
	set := vm.NewSet()
	for _, item := range items {
		if err := set.Add(&vm.Thread, item); err != nil {
			return nothing, err
		}
	}
	return set.Value(), nil
}

func (vm *VM) buildDict(items []Value) (Value, error) {
	d := vm.NewDictSized(len(items) / 2)
	for i := 0; i < len(items); i += 2 {
		if err := d.Set(&vm.Thread, items[i], items[i+1]); err != nil {
			return nothing, err
		}
	}
	return d.Value(), nil
}

func (vm *VM) setAdd(pc *instr, r registers) *instr {
	vm.frame.pc = pc
	return vm.done(pc, at(r, pc.a).Set().Add(&vm.Thread, pc.either(r, pc.b)))
}

func (vm *VM) dictSet(pc *instr, r registers) *instr {
	vm.frame.pc = pc
	d := at(r, pc.a).Dict()
	if loop := pc.next(); d.IsFull() && loop.form() == opForNext {
		if err := d.Expect(&vm.Thread, 1+itemsLeft(at(r, loop.a))); err != nil {
			return vm.fail(err)
		}
	}
	return vm.done(pc, d.Set(&vm.Thread, pc.either(r, pc.b), pc.either(r, pc.c)))
}

// itemsLeft returns how many more items a cursor has, or 0 if that is not known.
func itemsLeft(cursor *Value) int {
	switch word := *cursor.Word(); {
	case cursor.IsRangeCursor():
		return (int(int32(word)) - int(int32(word>>32))) / int(int32(cursor.RangeStride()>>32))
	case isSequence(cursor):
		return max(len(cursor.List().Items)-int(word), 0)
	}
	return 0
}
