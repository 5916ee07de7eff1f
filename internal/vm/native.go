package vm

import (
	"math"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file has the calls that are specialised for one native function.

// nativeForm chooses the instr for a call that has reached b with n arguments.
func nativeForm(b *object.Builtin, n int, atBase bool) opcode {
	switch builtin := b.Module == "builtins" && b.Owner == nil; {
	case b.Module == "math" && b.Name == "sqrt" && n == 1:
		return opCallSqrt
	case !atBase:
	case builtin && b.Name == "len" && n == 1:
		return opCallLen
	case builtin && b.Name == "abs" && n == 1:
		return opCallAbs
	case builtin && b.Name == "isinstance" && n == 2:
		return opCallIsInstance
	case builtin && b.Name == "getattr" && (n == 2 || n == 3):
		return opCallGetAttr
	case builtin && b.Name == "hasattr" && n == 2:
		return opCallHasAttr
	case builtin && b.Name == "min" && n >= 2:
		return opCallMin
	case builtin && b.Name == "max" && n >= 2:
		return opCallMax
	case builtin && b.Name == "next" && n == 1:
		return opCallNext
	case (b.Owner == object.GeneratorType || b.Owner == object.CoroutineType) && b.Name == "send" && n == 2:
		return opCallSend
	case b.Owner == object.DictType && b.Name == "get" && (n == 2 || n == 3):
		return opCallGet
	case b.Owner == object.ListType && b.Name == "append" && n == 2:
		return opCallAppend
	}
	return opCallNative
}

// arguments returns those of a call that was specialised for the Builtin k, if that is still its callee.
func (pc *instr) arguments(base *Value) ([]Value, bool) {
	n := pc.c
	if base.IsNothing() { // the first of a method pair
		base, n = after(base, 1), n-1
	}
	return unsafe.Slice(after(base, 1), n), pc.expects(base)
}

func (vm *VM) callNative(pc *instr, r registers) *instr {
	vm.frame.pc = pc
	args, same := pc.arguments(at(r, pc.b))
	if !same {
		vm.generalise(pc)
		return vm.callFrom(pc)
	}
	if vm.Fuel--; vm.Fuel < 0 {
		return vm.poll(pc)
	}
	v, err := pc.k.Builtin().Fn(&vm.Thread, args, nil)
	if err != nil {
		return vm.fail(err)
	}
	*at(r, pc.a) = v
	return pc.next()
}

// callSame is callNative for the usual case: the callee is in the base register, and there is fuel.
func (vm *VM) callSame(pc *instr, args []Value) *instr {
	vm.frame.pc, vm.Fuel = pc, vm.Fuel-1
	var v Value
	var err error
	b := pc.k.Builtin()
	if b.Quick != nil {
		v, err = b.Quick(&vm.Thread, args)
	}
	if v.IsNothing() && err == nil {
		v, err = b.Fn(&vm.Thread, args, nil)
	}
	if err != nil {
		return vm.fail(err)
	}
	*at(vm.frame.regs, pc.a) = v
	return pc.next()
}

// checkConsumer goes on to a fused loop if the callee is the builtin that the compiler expected.
func (vm *VM) checkConsumer(pc *instr, callee Value) *instr {
	if !isConsumer(callee, bytecode.Consumer(pc.variant)) {
		return pc.target()
	}
	pc.k = callee
	return pc.next()
}

// sole returns the first argument of a specialised call, or nothing if the callee is another.
func (pc *instr) sole(r registers) Value {
	if !pc.expects(at(r, pc.b)) {
		return nothing
	}
	return *at(r, pc.b+object.ValueSize)
}

func (vm *VM) callLen(pc *instr, r registers) *instr {
	v := pc.sole(r)
	if v.IsNothing() || v.Kind() == object.KindInstance {
		return vm.callNative(pc, r)
	}
	vm.frame.pc = pc
	n, err := ops.Len(&vm.Thread, v)
	return vm.put(pc, object.Int(n), err)
}

func (vm *VM) callGet(pc *instr, r registers) *instr {
	table := pc.sole(r)
	if table.IsNothing() || table.Kind() != object.KindDict {
		return vm.callNative(pc, r)
	}
	vm.frame.pc = pc
	v, err := table.Dict().Get(&vm.Thread, *at(r, pc.b+2*object.ValueSize))
	if v.IsNothing() {
		if v = object.None; pc.c == 3 {
			v = *at(r, pc.b+3*object.ValueSize)
		}
	}
	return vm.put(pc, v, err)
}

func (vm *VM) callAbs(pc *instr, r registers) *instr {
	if v := pc.sole(r); v.IsFloat() {
		setWord(at(r, pc.a), object.Float(math.Abs(v.Float())))
		return pc.next()
	}
	return vm.callNative(pc, r)
}

func (vm *VM) callSqrt(pc *instr, r registers) *instr {
	if args, same := pc.arguments(at(r, pc.b)); same {
		if x := exactFloat(&args[0]); x >= 0 {
			setWord(at(r, pc.a), object.Float(math.Sqrt(x)))
			return pc.next()
		}
	}
	return vm.callNative(pc, r)
}

// callExtreme is min or max of several numbers.
func (vm *VM) callExtreme(pc *instr, r registers, greatest bool) *instr {
	args, same := pc.arguments(at(r, pc.b))
	if !same {
		return vm.callNative(pc, r)
	}
	low, high := args[0].Int(), args[0].Int()
	for _, v := range args {
		if !v.IsInt() {
			return vm.extremeFloat(pc, r, args, greatest)
		}
		low, high = min(low, v.Int()), max(high, v.Int())
	}
	if greatest {
		low = high
	}
	setWord(at(r, pc.a), object.Int64(low))
	return pc.next()
}

func (vm *VM) extremeFloat(pc *instr, r registers, args []Value, greatest bool) *instr {
	best := &args[0]
	for i := 1; i < len(args); i++ {
		gap := exactFloat(&args[i]) - exactFloat(best)
		if gap != gap {
			return vm.callNative(pc, r)
		}
		if gap != 0 && gap > 0 == greatest {
			best = &args[i]
		}
	}
	*at(r, pc.a) = *best
	return pc.next()
}

// callIsInstance is isinstance() where the answer follows from the classes.
func (vm *VM) callIsInstance(pc *instr, r registers) *instr {
	v := pc.sole(r)
	if v.IsNothing() {
		return vm.callNative(pc, r)
	}
	classes := unsafe.Slice(at(r, pc.b+2*object.ValueSize), 1)
	if classes[0].Kind() == object.KindTuple && len(classes[0].Tuple().Items) <= maxQuickClasses {
		classes = classes[0].Tuple().Items
	}
	answer := vm.knownInstance(v, classes)
	if answer.IsNothing() {
		return vm.callNative(pc, r)
	}
	*at(r, pc.a) = answer
	return pc.next()
}

const maxQuickClasses = 32

// knownInstance returns whether v is an instance of one of classes, or nothing if Python code has a say.
func (vm *VM) knownInstance(v Value, classes []Value) Value {
	cls := v.Type()
	for _, class := range classes {
		switch {
		case class.Pointer() == cls.Value().Pointer():
			return object.True
		case class.Kind() != object.KindType:
			return nothing
		case class.Type() != object.TypeType && !ops.IsNative(class.Type().Special(object.InstanceCheck), object.TypeType):
			if answer := ops.RememberedInstance(&vm.Thread, cls, class); answer != object.False {
				return answer
			}
		case cls.IsSubtype(class.Class()):
			return object.True
		case cls.Flags&(object.Heap|object.Impersonates) != 0 && !cls.Has(object.OwnsItsClass):
			return nothing
		}
	}
	return object.False
}

// testClasses executes a BuildTuple and the isinstance() that it is for, without the tuple. Otherwise it returns nil.
func (vm *VM) testClasses(pc *instr, r registers) *instr {
	call := pc.next()
	if pc.a != call.b+2*object.ValueSize || pc.c > maxQuickClasses || !call.expects(at(r, call.b)) {
		return nil
	}
	answer := vm.knownInstance(*at(r, call.b+object.ValueSize), unsafe.Slice(at(r, pc.b), pc.c))
	if answer.IsNothing() {
		return nil
	}
	*at(r, call.a) = answer
	return call.next()
}
