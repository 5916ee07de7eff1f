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
			return vm.entered(vm.enter(fn.Function(), nothing, args, kw, toCaller))
		}
	case object.KindBuiltin, object.KindNativeMethod:
		if fn.IsShared() && (pc.op == opCall || pc.op == opCallMethod) && pc.q == nil {
			pc.op, pc.p = nativeForm(fn.Builtin(), n, base == at(vm.frame.regs, pc.b)), unsafe.Pointer(fn.Builtin())
			if pc.k = object.Int(n); pc.src.Op == bytecode.CallMethod { // if it is in the base register, it has a self
				pc.k = object.Int(pc.c + 1)
			}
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
			self := object.NewInstance(&vm.Thread, fn.Class()).Value()
			start, err := vm.enter(init.Function(), self, args, kw, toConstructor)
			if err != nil {
				return vm.fail(err)
			}
			vm.frame.self = self
			return start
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

// studyClass specialises a call for cls, if that needs only an allocation and a call of __init__.
func (vm *VM) studyClass(pc *instr, cls *object.Type) {
	init := plainInit(cls)
	if !isFunction(init) {
		pc.q = unsafe.Pointer(pc) // see callNative
		return
	}
	if pc.site == nil {
		pc.site = &site{cold: opCall}
	}
	vm.list(pc, object.WatchClass)
	watchLookup(cls, nameBuiltins)
	watchLookup(cls.Type(), nameBuiltins)
	pc.op, pc.p, pc.k = opCallClass, unsafe.Pointer(cls), init
}

func (vm *VM) callClass(pc *instr, base *Value) *instr {
	n := int(pc.c)
	vm.frame.pc = pc
	if pointer(base) == pc.p && base.Class().Flags&object.Abstract == 0 && vm.Fuel > 0 {
		if r := vm.push(pc.k.Function(), n+1, toConstructor); r != nil {
			vm.Fuel--
			f, self := vm.frame, object.NewInstance(&vm.Thread, base.Class()).Header.Value()
			f.self, *at(r, 0) = self, self
			for i := 1; i <= n; i++ {
				*after(at(r, 0), i) = *after(base, i)
			}
			return f.proto.start
		}
	}
	return vm.callAt(pc, base, n, nil)
}

// plainInit returns cls's __init__ if calling cls does nothing else of note.
func plainInit(cls *object.Type) Value {
	if cls.Layout != object.ObjectType || cls.Flags&(object.Abstract|object.Heap) != object.Heap ||
		!ops.IsNative(cls.Special(object.NewSelf), object.ObjectType) ||
		cls.Type() != object.TypeType && !ops.IsNative(cls.Type().Special(object.CallSelf), object.TypeType) {
		return nothing
	}
	return cls.Special(object.Init)
}

// constructNative calls the native type all[0] with the rest of all.
func (vm *VM) constructNative(pc *instr, all []Value, kw []*object.Str) *instr {
	cls, args := all[0].Class(), all[1:]
	if cls == object.RangeType && pc.x&bytecode.FeedsLoop != 0 && len(kw) == 0 {
		if cursor := rangeCursor(args); !cursor.IsNothing() {
			if pc.op == opCall {
				pc.op = opCallRange
			}
			return vm.put(pc, cursor, nil)
		}
	}
	if len(args) == 1 && len(kw) == 0 {
		switch cls {
		case object.TypeType:
			return vm.put(pc, args[0].Type().Value(), nil)
		case object.IntType, object.StrType, object.FloatType, object.TupleType:
			return vm.call(pc, cls.Special(object.NewSelf), all, nil)
		}
	}
	create, init := cls.Special(object.NewSelf), cls.Special(object.Init)
	switch {
	case len(kw) == 0 && ops.IsNative(create, object.BaseException) && ops.IsNative(init, object.BaseException):
		return vm.put(pc, vm.NewException(cls, args...).Value(), nil)
	case ops.IsNative(create, cls) && ops.IsNative(init, object.ObjectType) && cls != object.ObjectType:
		return vm.call(pc, create, all, kw)
	}
	return vm.call(pc, all[0], args, kw)
}

// nativeForm chooses the instr for a call that has reached b with n arguments.
func nativeForm(b *object.Builtin, n int, atBase bool) opcode {
	switch builtin := b.Module == "builtins" && b.Owner == nil; {
	case !atBase:
	case builtin && b.Name == "len" && n == 1:
		return opCallLen
	case builtin && b.Name == "abs" && n == 1:
		return opCallAbs
	case builtin && b.Name == "isinstance" && n == 2:
		return opCallIsInstance
	case builtin && b.Name == "min" && n >= 2:
		return opCallMin
	case builtin && b.Name == "max" && n >= 2:
		return opCallMax
	case builtin && b.Name == "next" && n == 1:
		return opCallNext
	case (b.Owner == object.GeneratorType || b.Owner == object.CoroutineType) && b.Name == "send" && n == 2:
		return opCallSend
	case b.Owner == object.ListType && b.Name == "append" && n == 2:
		return opCallAppend
	}
	return opCallNative
}

// arguments returns those of a call that was specialised for the Builtin pc.p, if that is still its callee.
func (pc *instr) arguments(base *Value) ([]Value, bool) {
	n := pc.c
	if pc.src.Op == bytecode.CallMethod {
		if base.IsNothing() {
			base = after(base, 1)
		} else {
			n++
		}
	}
	return unsafe.Slice(after(base, 1), n), pointer(base) == pc.p
}

func (vm *VM) callNative(pc *instr, base *Value) *instr {
	f := vm.frame
	f.pc = pc
	args, same := pc.arguments(base)
	if !same {
		// The callee varies, so the general form is for good; q, otherwise unused, records that.
		if pc.op, pc.q = opCall, pc.p; pc.src.Op == bytecode.CallMethod {
			pc.op = opCallMethod
		}
		return pc
	}
	if vm.Fuel--; vm.Fuel < 0 {
		return vm.poll(pc)
	}
	v, err := (*object.Builtin)(pc.p).Fn(&vm.Thread, args, nil)
	if err != nil {
		return vm.fail(err)
	}
	*at(f.regs, pc.a) = v
	return pc.next()
}

// callSame is callNative for the usual case: the callee is in the base register, and there is fuel.
func (vm *VM) callSame(pc *instr, args []Value) *instr {
	vm.frame.pc, vm.Fuel = pc, vm.Fuel-1
	var v Value
	var err error
	if quick := (*object.Builtin)(pc.p).Quick; quick != nil {
		v, err = quick(&vm.Thread, args)
	}
	if v.IsNothing() && err == nil {
		v, err = (*object.Builtin)(pc.p).Fn(&vm.Thread, args, nil)
	}
	if err != nil {
		return vm.fail(err)
	}
	*at(vm.frame.regs, pc.a) = v
	return pc.next()
}

// callExtreme is min or max of several ints.
func (vm *VM) callExtreme(pc *instr, base *Value) *instr {
	args, same := pc.arguments(base)
	if !same {
		return vm.callNative(pc, base)
	}
	best := args[0].Int()
	for _, v := range args {
		switch {
		case !v.IsInt():
			return vm.callNative(pc, base)
		case pc.op == opCallMin:
			best = min(best, v.Int())
		default:
			best = max(best, v.Int())
		}
	}
	return vm.put(pc, object.Int64(best), nil)
}

// callIsInstance is isinstance() where the answer follows from the two classes.
func (vm *VM) callIsInstance(pc *instr, base *Value) *instr {
	if v, class := *after(base, 1), *after(base, 2); pointer(base) == pc.p && class.Type() == object.TypeType {
		if is := v.IsA(class.Class()); is || v.Type().Flags&object.Heap == 0 {
			return vm.put(pc, object.Bool(is), nil)
		}
	}
	return vm.callNative(pc, base)
}

// superMethod finds the method of super().name(...) without making the super object. It remembers
// the answer for the last class of self, in p, and the class that it began after, in q.
func (vm *VM) superMethod(pc *instr) *instr {
	f, in, load := vm.frame, pc.src, pc.next()
	class, self := *f.reg(in.C), *f.reg(in.D)
	if *f.reg(in.B) != object.SuperType.Value() || class.IsNothing() || self.IsNothing() || self.Kind() == object.KindType {
		return vm.step(pc)
	}
	if unsafe.Pointer(self.Type()) != pc.p || pointer(&class) != pc.q {
		if class.Kind() != object.KindType {
			return vm.step(pc)
		}
		method := ops.SuperLookup(class.Class(), self.Type(), load.site.name)
		if method.IsNothing() || !ops.TakesSelf(method) {
			return vm.step(pc)
		}
		if pc.site == nil {
			pc.site = &site{cold: pc.op}
		}
		vm.list(pc, object.WatchClass)
		watchLookup(self.Type(), load.site.name)
		pc.p, pc.q, pc.k = unsafe.Pointer(self.Type()), pointer(&class), method
	}
	return vm.putPair(load, pc.k, self, nil)
}

func (vm *VM) callSpread(pc *instr, fn, positional, keywords Value) *instr {
	if !ops.IsIterable(positional) {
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
		return vm.entered(vm.enter(fn.Function(), nothing, args, kw, toCaller))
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

func (vm *VM) callSuper(callee, class, self Value) (Value, error) {
	if callee != object.SuperType.Value() {
		return vm.Call(callee, nil, nil)
	}
	if self.IsNothing() {
		return nothing, vm.Raise(object.RuntimeError, "super(): arg[0] deleted")
	}
	if class.IsNothing() || class.Kind() != object.KindType {
		return nothing, vm.badClassCell(class)
	}
	if self.Kind() == object.KindType || !self.IsA(class.Class()) {
		return vm.Thread.Call(callee, class, self)
	}
	s := object.New[object.Super](&vm.Thread, object.SuperType)
	s.Class, s.Self, s.SelfClass = class.Class(), self, self.Type()
	return s.Value(), nil
}

func (vm *VM) badClassCell(class Value) error {
	if class.IsNothing() {
		return vm.Raise(object.RuntimeError, "super(): empty __class__ cell")
	}
	return vm.Raise(object.RuntimeError, "super(): __class__ is not a type (%s)", class.TypeName())
}

// guard goes on to a fused loop if the callee is the builtin that the compiler expected.
func (vm *VM) guard(pc *instr, callee *Value) *instr {
	consumer, name := bytecode.Consumer(pc.x), ""
	switch {
	case callee.IsNothing() || !callee.IsShared():
	case callee.Kind() == object.KindType && callee.Class().Module == "builtins":
		name = callee.Class().Name
	case callee.Kind() == object.KindBuiltin && callee.Builtin().Module == "builtins",
		ops.IsNative(*callee, object.StrType):
		name = callee.Builtin().Name
	}
	if name != consumer.String() {
		return pc.target()
	}
	pc.p = pointer(callee)
	return pc.next()
}
