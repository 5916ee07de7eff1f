package vm

import (
	"math"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file has the calls of classes.

// studyClass specialises a call for cls, if that needs only an allocation and a call of __init__.
func (vm *VM) studyClass(pc *instr, cls *object.Type) {
	if !isFunction(plainInit(cls)) {
		vm.generalise(pc)
		return
	}
	s := vm.siteOf(vm.frame.proto, pc)
	s.name, s.cases = nameInit, append(s.cases[:0], attrCase{holder: cls.Value()})
	vm.bindingOf(pc, cls.Type())
	pc.k, pc.value = cls.Value(), vm.bindingOf(pc, cls)
	pc.become(opCallClass)
}

var nameInit = object.SharedStr("__init__")

func (vm *VM) callClass(pc *instr, r registers) *instr {
	base, n := at(r, pc.b), int(pc.c)
	vm.frame.pc = pc
	if !pc.expects(base) || base.Class().Flags&object.Abstract != 0 || vm.Fuel <= 0 {
		return vm.callAt(pc, base, n, nil)
	}
	vm.Fuel--
	init := pc.value.Function()
	if r = vm.pushPlain(init, n+1, destination{result: pc.a, exit: toConstructor}); r == nil {
		return vm.construct(pc, base.Class(), init, unsafe.Slice(after(base, 1), n), nil)
	}
	f, self := vm.frame, object.NewUnwatchedInstance(&vm.Thread, base.Class()).Header.Value()
	f.self, *at(r, 0) = self, self
	for i := 1; i <= n; i++ {
		*after(at(r, 0), i) = *after(base, i)
	}
	return f.proto.start
}

// construct makes an instance of cls, and pushes a frame for its plainInit.
func (vm *VM) construct(pc *instr, cls *object.Type, init *object.Function, args []Value, kw []*object.Str) *instr {
	return vm.initialise(pc, object.NewUnwatchedInstance(&vm.Thread, cls).Value(), init, args, kw)
}

func (vm *VM) initialise(pc *instr, self Value, init *object.Function, args []Value, kw []*object.Str) *instr {
	start, err := vm.enter(init, self, args, kw, destination{result: pc.a, exit: toConstructor})
	if err != nil {
		return vm.fail(err)
	}
	vm.frame.self = self
	return start
}

// callHeapClass calls a class that a script made, unless its metaclass has a say or anything is unusual.
// Then it returns nil.
func (vm *VM) callHeapClass(pc *instr, cls *object.Type, args []Value, kw []*object.Str) *instr {
	if cls.Flags&(object.Abstract|object.Heap) != object.Heap || !hasPlainCall(cls) {
		return nil
	}
	create, init := cls.Special(object.NewSelf), cls.Special(object.Init)
	isPlain := cls.Layout == object.ObjectType && ops.IsNative(create, object.ObjectType)
	switch {
	case cls.Flags&object.Finalizes != 0 && isPlain:
		return vm.constructTracked(pc, cls, args, kw, nil)
	case cls.Flags&object.Finalizes != 0:
		return nil
	case isPlain && isFunction(init):
		return vm.construct(pc, cls, init.Function(), args, kw)
	case isPlain && len(args) == 0 && ops.IsNative(init, object.ObjectType):
		return vm.put(pc, object.NewUnwatchedInstance(&vm.Thread, cls).Value(), nil)
	case isPlainException(cls, create, init, kw):
		return vm.put(pc, vm.NewException(cls, args...).Value(), nil)
	case create.IsNothing() || ops.IsNative(create, object.ObjectType):
		return nil
	case create.Kind() == object.KindBuiltin:
		self, err := vm.CallWith(create, cls.Value(), args, kw)
		return vm.afterNew(pc, cls, self, err, args, kw)
	case create.Type() == object.StaticMethodType:
		if m, _ := object.As[object.StaticMethod](create); isFunction(m.Func) {
			self, err := vm.callFromGo(m.Func, cls.Value(), args, kw)
			return vm.afterNew(pc, cls, self, err, args, kw)
		}
	}
	return nil
}

// afterNew goes on with the call of a class, given what its __new__ returned.
func (vm *VM) afterNew(pc *instr, cls *object.Type, self Value, err error, args []Value, kw []*object.Str) *instr {
	if err != nil || !self.IsA(cls) {
		return vm.put(pc, self, err)
	}
	switch init := self.Type().Special(object.Init); {
	case init.IsNothing() || ops.IsNative(init, object.ObjectType):
	case isFunction(init) && !self.IsTracked():
		return vm.initialise(pc, self, init.Function(), args, kw)
	default:
		var result Value
		if result, err = ops.CallSpecialWith(&vm.Thread, init, self, args, kw); err == nil && !result.IsNone() {
			return vm.badInitResult(result)
		}
	}
	return vm.put(pc, self, err)
}

// isPlainException reports whether a call of cls, which has that __new__ and __init__, only sets args.
func isPlainException(cls *object.Type, create, init Value, kw []*object.Str) bool {
	return len(kw) == 0 && ops.IsNative(create, object.BaseException) && ops.IsNative(init, object.BaseException) &&
		cls.Layout == object.BaseException.Layout
}

func (vm *VM) badInitResult(v Value) *instr { return vm.fail(ops.InitResultError(&vm.Thread, v)) }

// isPlainClass reports whether calling cls only makes an instance and calls its __init__.
func isPlainClass(cls *object.Type) bool {
	return cls.Layout == object.ObjectType && cls.Flags&(object.Abstract|object.Heap) == object.Heap &&
		ops.IsNative(cls.Special(object.NewSelf), object.ObjectType) && hasPlainCall(cls)
}

// hasPlainCall reports whether the metaclass of cls leaves __call__ to type.
func hasPlainCall(cls *object.Type) bool {
	return cls.Type() == object.TypeType || ops.IsNative(cls.Type().Special(object.CallSelf), object.TypeType)
}

// plainInit returns the __init__ of a plain class whose instances are not watched, or nothing.
func plainInit(cls *object.Type) Value {
	if !isPlainClass(cls) || cls.Flags&object.Finalizes != 0 {
		return nothing
	}
	return cls.Special(object.Init)
}

// constructNative calls the native type all[0] with the rest of all.
func (vm *VM) constructNative(pc *instr, all []Value, kw []*object.Str) *instr {
	cls, args, plain := all[0].Class(), all[1:], pc.form() == opCall
	if cls == object.RangeType && pc.variant&bytecode.FeedsLoop != 0 && len(kw) == 0 {
		if cursor := vm.rangeCursor(args); !cursor.IsNothing() {
			if plain {
				pc.become(opCallRange)
			}
			return vm.put(pc, cursor, nil)
		}
	}
	if len(args) == 1 && len(kw) == 0 {
		convertsNumber := args[0].Kind() <= object.KindFloat && (cls == object.IntType || cls == object.FloatType || cls == object.BoolType)
		if plain && (cls == object.TypeType || convertsNumber) {
			pc.become(opCallConvert)
		}
		if cls == object.TypeType {
			return vm.put(pc, args[0].Type().Value(), nil)
		}
	}
	switch {
	case len(args) == 0 && cls == object.SetType:
		return vm.put(pc, vm.NewSet().Value(), nil)
	case len(args) == 0 && cls == object.DictType:
		return vm.put(pc, vm.NewDict().Value(), nil)
	case len(args) == 1 && len(kw) == 0 && cls == object.ListType && isSequence(&args[0]) && len(args[0].List().Items) <= maxQuickSlice:
		return vm.put(pc, vm.List(args[0].List().Items...), nil)
	}
	create, init := cls.Special(object.NewSelf), cls.Special(object.Init)
	switch {
	case cls == object.SuperType && len(args) == 2 && len(kw) == 0 && searchedClass(args[0], args[1]) != nil:
		return vm.put(pc, vm.newSuper(args[0].Class(), args[1]), nil)
	case isPlainException(cls, create, init, kw):
		if plain {
			pc.k = all[0]
			pc.become(opCallException)
		}
		return vm.put(pc, vm.NewException(cls, args...).Value(), nil)
	case ops.IsNative(create, cls) && ops.IsNative(init, object.ObjectType) && cls != object.ObjectType:
		if plain && cls != object.RangeType {
			pc.k, pc.value = all[0], cls.SpecialAt(object.NewSelf)
			pc.become(opCallNew)
		}
		return vm.call(pc, create, all, kw)
	}
	return vm.call(pc, all[0], args, kw)
}

func (vm *VM) callRange(pc *instr, r registers) *instr {
	if base := at(r, pc.b); *base == object.RangeType.Value() {
		if cursor := vm.rangeCursor(unsafe.Slice(after(base, 1), pc.c)); !cursor.IsNothing() {
			*at(r, pc.a) = cursor
			return pc.next()
		}
	}
	return vm.callFrom(pc)
}

func (vm *VM) callNew(pc *instr, r registers) *instr {
	base := at(r, pc.b)
	if !pc.expects(base) || vm.Fuel <= 0 {
		return vm.callAt(pc, base, int(pc.c), nil)
	}
	vm.frame.pc, vm.Fuel = pc, vm.Fuel-1
	v, err := pc.value.Builtin().Fn(&vm.Thread, unsafe.Slice(base, pc.c+1), nil)
	return vm.put(pc, v, err)
}

func (vm *VM) callException(pc *instr, r registers) *instr {
	base := at(r, pc.b)
	if !pc.expects(base) || vm.Fuel <= 0 {
		return vm.callAt(pc, base, int(pc.c), nil)
	}
	vm.Fuel--
	*at(r, pc.a) = vm.NewException(base.Class(), unsafe.Slice(after(base, 1), pc.c)...).Value()
	return pc.next()
}

// callConvert is type(x), or int(x), float(x) or bool(x) of a number.
func (vm *VM) callConvert(pc *instr, r registers) *instr {
	cls, v := at(r, pc.b).Pointer(), at(r, pc.b+object.ValueSize)
	switch x := exactFloat(v); {
	case cls == object.TypeType.Value().Pointer():
		*at(r, pc.a) = v.Type().Value()
	case cls == object.IntType.Value().Pointer() && math.Abs(x) < 1<<63:
		setWord(at(r, pc.a), object.Int64(int64(x)))
	case cls == object.FloatType.Value().Pointer() && x == x:
		setWord(at(r, pc.a), object.Float(x))
	case cls == object.BoolType.Value().Pointer() && isIntegral(v):
		setWord(at(r, pc.a), object.Bool(v.Int() != 0))
	default:
		return vm.callAt(pc, at(r, pc.b), 1, nil)
	}
	return pc.next()
}
