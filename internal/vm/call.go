package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// callFrom performs a Call, CallDirect or CallMethod.
func (vm *VM) callFrom(pc *instr, kw []*object.Str) *instr {
	base, n := at(vm.frame.regs, pc.b), int(pc.c)
	if pc.src.Op == bytecode.CallMethod {
		if base.IsNothing() {
			base = after(base, 1)
		} else {
			n++
		}
	}
	return vm.callAt(pc, base, n, kw)
}

// callAt calls the register base with the n registers after it.
func (vm *VM) callAt(pc *instr, base *Value, n int, kw []*object.Str) *instr {
	fn, args := *base, unsafe.Slice(after(base, 1), n)
	vm.frame.pc = pc
	switch fn.Kind() {
	case object.KindFunction:
		if vm.Fuel > 0 {
			vm.Fuel--
			return vm.callFunction(fn.Function(), args, kw)
		}
	case object.KindBuiltin, object.KindNativeMethod:
		if fn.IsShared() && (pc.op == opCall || pc.op == opCallMethod) && pc.q == nil {
			pc.op, pc.p = nativeForm(fn.Builtin(), n, base == at(vm.frame.regs, pc.b)), unsafe.Pointer(fn.Builtin())
			if pc.k = object.Int(n); pc.src.Op == bytecode.CallMethod { // if it is in the base register, it has a self
				pc.k = object.Int(pc.c + 1)
			}
		}
	case object.KindBoundMethod:
		if m := fn.BoundMethod(); m.Func.IsShared() && m.Func.Kind() == object.KindNativeMethod && vm.Fuel > 0 {
			vm.Fuel--
			*base = m.Self // for the moment, as the first argument
			v, err := m.Func.Builtin().Fn(&vm.Thread, unsafe.Slice(base, n+1), kw)
			*base = fn
			return vm.put(pc, v, err)
		}
	case object.KindType:
		if cls := fn.Class(); cls.Flags&object.Heap == 0 {
			return vm.constructNative(pc, unsafe.Slice(base, n+1), kw)
		}
		if pc.op == opCall && pc.q == nil {
			vm.studyClass(pc, fn.Class())
		}
	}
	return vm.call(pc, fn, args, kw)
}

// call calls anything for the instruction pc, without recursing if it is written in Python.
func (vm *VM) call(pc *instr, fn Value, args []Value, kw []*object.Str) *instr {
	if err := vm.Spend(1); err != nil {
		return vm.fail(err)
	}
	switch fn.Kind() {
	case object.KindFunction:
		return vm.entered(vm.enter(fn.Function(), nothing, args, kw, toCaller))
	case object.KindBuiltin, object.KindNativeMethod:
		v, err := fn.Builtin().Fn(&vm.Thread, args, kw)
		return vm.put(pc, v, err)
	case object.KindBoundMethod:
		if m := fn.BoundMethod(); m.Func.Kind() == object.KindFunction {
			return vm.entered(vm.enter(m.Func.Function(), m.Self, args, kw, toCaller))
		}
	case object.KindInstance:
		if method := fn.Type().Special(object.CallSelf); isFunction(method) {
			return vm.entered(vm.enter(method.Function(), fn, args, kw, toCaller))
		}
	case object.KindType:
		if init := plainInit(fn.Class()); isFunction(init) {
			return vm.construct(fn.Class(), init.Function(), args, kw)
		}
	}
	v, err := ops.CallOther(&vm.Thread, fn, args, kw)
	return vm.put(pc, v, err)
}

func (vm *VM) entered(start *instr, err error) *instr {
	if err != nil {
		return vm.fail(err)
	}
	return start
}

func (vm *VM) callSpread(pc *instr, fn, positional, keywords Value) *instr {
	if pc.src.X&bytecode.SoleMapping != 0 && (keywords.Kind() != object.KindDict || !isSequence(&positional)) {
		copied := vm.NewDict() // as Python code will run before the call
		mark := vm.Hold(copied.Value())
		err := vm.mergeKeywords(copied, keywords, fn)
		if vm.Release(mark); err != nil {
			return vm.fail(err)
		}
		keywords = copied.Value()
		*vm.frame.reg(pc.src.B + 2) = keywords
	}
	if !isSequence(&positional) && !ops.IsIterable(positional) {
		return vm.fail(vm.TypeError("%s argument after * must be an iterable, not %s", vm.describeCallee(fn), positional.TypeName()))
	}
	tuple, err := ops.ToTuple(&vm.Thread, positional)
	if err != nil {
		return vm.fail(err)
	}
	kwargs, _ := object.As[object.Dict](keywords)
	args, kw, err := ops.Flatten(&vm.Thread, tuple.Items, kwargs)
	if err != nil {
		return vm.fail(err)
	}
	*vm.frame.reg(pc.src.B + 1) = tuple.Value() // so that it is measured during the call
	return vm.call(pc, fn, args, kw)
}

// describeCallee names a callee in an error about its arguments.
func (vm *VM) describeCallee(fn Value) string {
	qualname, _ := ops.LookupAttr(&vm.Thread, fn, vm.Intern("__qualname__"))
	name, ok := qualname.AsString()
	if !ok {
		return ops.Describe(&vm.Thread, fn)
	}
	owner, _ := ops.LookupAttr(&vm.Thread, fn, vm.Intern("__module__"))
	if module, ok := owner.AsString(); ok && module != "builtins" {
		name = module + "." + name
	}
	return name + "()"
}

// callForward hands on the extra arguments that the frame was called with, from where they lie.
func (vm *VM) callForward(pc *instr) *instr {
	f := vm.frame
	f.pc = pc
	fn, args, kw := *at(f.regs, pc.b), f.extra, f.kw
	if pc.x&bytecode.ForwardArgs == 0 {
		args = args[len(args)-len(kw):]
	}
	if pc.x&bytecode.ForwardKeywords == 0 {
		args, kw = args[:len(args)-len(kw)], nil
	}
	if pc.c == 0 && fn.Kind() == object.KindFunction && vm.Fuel > 0 {
		vm.Fuel--
		return vm.callFunction(fn.Function(), args, kw)
	}
	if pc.c == 0 {
		return vm.call(pc, fn, args, kw)
	}
	all, mark := vm.PushArgs(int(pc.c) + len(args))
	copy(all[copy(all, f.run(pc.src.B+1, pc.c)):], args)
	next := vm.call(pc, fn, all, kw)
	vm.PopArgs(all, mark)
	return next
}
