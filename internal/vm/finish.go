package vm

import "github.com/coil/coil/internal/object"

// This file has the ways in which a quick form finishes an instr of the current frame.

// put finishes pc with its result or its error.
func (vm *VM) put(pc *instr, v Value, err error) *instr {
	if err != nil {
		return vm.fail(err)
	}
	*at(vm.frame.regs, pc.a) = v
	return pc.next()
}

// putPair finishes a LoadMethod: with a function and its first argument, or with nothing and a callable.
func (vm *VM) putPair(pc *instr, first, second Value, err error) *instr {
	if err != nil {
		return vm.fail(err)
	}
	r := vm.frame.regs
	*at(r, pc.a), *at(r, pc.a+object.ValueSize) = first, second
	return pc.next()
}

// done finishes an instruction that has no result.
func (vm *VM) done(pc *instr, err error) *instr {
	if err != nil {
		return vm.fail(err)
	}
	return pc.next()
}

// branch finishes a conditional jump.
func (vm *VM) branch(pc *instr, taken bool, err error) *instr {
	switch {
	case err != nil:
		return vm.fail(err)
	case taken:
		return pc.target()
	}
	return pc.next()
}

// poll passes a safe point for an instr whose step has used up the fuel, and then executes it again.
func (vm *VM) poll(pc *instr) *instr {
	vm.frame.pc = pc
	if err := vm.safePoint(); err != nil {
		return vm.fail(err)
	}
	vm.Fuel++ // for the step that is about to be counted again
	return pc
}

// safePoint checks the limits, and does what must wait until no instruction is half done.
func (vm *VM) safePoint() error {
	if err := vm.Poll(); err != nil {
		return err
	}
	vm.noteRecentHeat()
	if vm.CollectionIsDue() {
		vm.collect(vm.horizon(true), false)
	}
	if work := vm.TakeWork(); work != nil && vm.Stopped() == nil {
		vm.atSafePoint = true
		err := work()
		vm.atSafePoint = false
		return err
	}
	return vm.Stopped()
}
