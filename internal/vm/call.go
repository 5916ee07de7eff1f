package vm

import (
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// callFrom performs a Call or CallMethod without keywords.
func (vm *VM) callFrom(pc *instr) *instr {
	base, n := at(vm.frame.regs, pc.b), int(pc.c)
	if base.IsNothing() { // the first of a method pair
		base, n = after(base, 1), n-1
	}
	return vm.callAt(pc, base, n, nil)
}

// callKeywords performs a Call or CallMethod that has keywords.
func (vm *VM) callKeywords(pc *instr, r registers) *instr {
	f, base, n := vm.frame, at(r, pc.b), int(pc.c)
	if base.IsNothing() {
		base, n = after(base, 1), n-1
	}
	kw, args := f.proto.keywords[pc.src.D], unsafe.Slice(after(base, 1), n)
	switch kind := base.Kind(); {
	case vm.Fuel <= 0:
	case kind == object.KindFunction:
		f.pc, vm.Fuel = pc, vm.Fuel-1
		return vm.callInPlace(base, args, kw, pc.toRegister())
	case kind == object.KindBuiltin || kind == object.KindNativeMethod:
		f.pc, vm.Fuel = pc, vm.Fuel-1
		v, err := base.Builtin().Fn(&vm.Thread, args, kw)
		return vm.put(pc, v, err)
	}
	return vm.callAt(pc, base, n, kw)
}

// callAt calls the register base with the n registers after it.
func (vm *VM) callAt(pc *instr, base *Value, n int, kw []*object.Str) *instr {
	fn, args := *base, unsafe.Slice(after(base, 1), n)
	if vm.Fuel--; vm.Fuel < 0 {
		return vm.poll(pc)
	}
	vm.frame.pc = pc
	switch fn.Kind() {
	case object.KindFunction:
		if p := protoOf(fn.Function()); n < int(p.arity) && kw == nil && vm.pushWithDefaults(base, p, n, pc.toRegister()) {
			return p.start
		}
		return vm.callInPlace(base, args, kw, pc.toRegister())
	case object.KindBuiltin, object.KindNativeMethod:
		if fn.IsShared() && pc.maySpecialise() {
			pc.k = fn
			pc.become(nativeForm(fn.Builtin(), n, base == at(vm.frame.regs, pc.b)))
		}
	case object.KindBoundMethod:
		// This hides the callee from horizon, which would hold up clean-up for as long as a thread waits in it.
		if m := fn.BoundMethod(); m.Func.IsShared() && m.Func.Kind() == object.KindNativeMethod && vm.Scheduler == nil && !passesForCallee(m.Self) {
			*base = m.Self // for the moment, as the first argument
			v, err := m.Func.Builtin().Fn(&vm.Thread, unsafe.Slice(base, n+1), kw)
			*base = fn
			return vm.put(pc, v, err)
		}
	case object.KindType:
		if cls := fn.Class(); cls.Flags&object.Heap == 0 {
			return vm.constructNative(pc, unsafe.Slice(base, n+1), kw)
		} else if cls.Layout == object.TupleType && kw == nil {
			if record := vm.newRecord(cls, args); !record.IsNothing() {
				return vm.put(pc, record, nil)
			}
		}
		if pc.src.Op == bytecode.Call && pc.maySpecialise() {
			vm.studyClass(pc, fn.Class())
		}
	}
	return vm.call(pc, fn, args, kw)
}

// pushWithDefaults is callInPlace for fewer arguments than p's arity. If it reports false, it has changed nothing.
func (vm *VM) pushWithDefaults(base *Value, p *proto, n int, to destination) bool {
	f, defaults, missing := vm.frame, base.Function().Defaults(), int(p.arity)-n
	if missing > len(defaults) || !f.fits(uintptr(unsafe.Pointer(base))+object.ValueSize, p) {
		return false
	}
	for i, v := range defaults[len(defaults)-missing:] {
		*after(base, 1+n+i) = v
	}
	vm.push(unsafe.Pointer(after(base, 1)), f.limit, p, to)
	return true
}

// passesForCallee reports whether v, seen in a call's first register, could be taken for the Python code that is running.
func passesForCallee(v Value) bool {
	kind := v.Kind()
	return kind == object.KindFunction || kind == object.KindBoundMethod || kind == object.KindType || kind == object.KindInstance
}

// maySpecialise reports whether a call expects no one callee, and has never been wrong to.
func (pc *instr) maySpecialise() bool {
	form := pc.form()
	return (form == opCall || form == opCallMethod) && (pc.site == nil || !pc.site.polymorphic)
}

// generalise makes a call whose callee varies expect none, for good.
func (vm *VM) generalise(pc *instr) {
	vm.siteOf(vm.frame.proto, pc).polymorphic = true
	pc.k = nothing
	pc.become(plainCall(pc.src))
}

// call calls anything for the instruction pc, without recursing if it is written in Python.
// Its step has been counted.
func (vm *VM) call(pc *instr, fn Value, args []Value, kw []*object.Str) *instr {
	switch fn.Kind() {
	case object.KindFunction:
		return vm.entered(vm.enter(fn.Function(), nothing, args, kw, pc.toRegister()))
	case object.KindBuiltin, object.KindNativeMethod:
		v, err := fn.Builtin().Fn(&vm.Thread, args, kw)
		return vm.put(pc, v, err)
	case object.KindBoundMethod:
		if m := fn.BoundMethod(); m.Func.Kind() == object.KindFunction {
			return vm.entered(vm.enter(m.Func.Function(), m.Self, args, kw, pc.toRegister()))
		}
	case object.KindInstance:
		if method := fn.Type().Special(object.CallSelf); isFunction(method) {
			return vm.entered(vm.enter(method.Function(), fn, args, kw, pc.toRegister()))
		}
	case object.KindType:
		if next := vm.callHeapClass(pc, fn.Class(), args, kw); next != nil {
			return next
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

func (vm *VM) callSpread(pc *instr) *instr {
	if vm.Fuel--; vm.Fuel < 0 {
		return vm.poll(pc)
	}
	f := vm.frame
	f.pc = pc
	if next := vm.spreadInPlace(pc); next != nil {
		return next
	}
	args, kw, err := vm.spread(f, pc.src)
	if err != nil {
		return vm.fail(err)
	}
	return vm.call(pc, *at(f.regs, pc.b), args, kw)
}

// spreadInPlace is callSpread for a sequence and a small dict, with nothing allocated for them. Otherwise it returns nil.
func (vm *VM) spreadInPlace(pc *instr) *instr {
	base := at(vm.frame.regs, pc.b)
	positional, keywords := *after(base, 1), *after(base, 2)
	hasKeywords := !keywords.IsNone() || pc.variant&bytecode.SoleMapping != 0
	if !isSequence(&positional) || hasKeywords && keywords.Kind() != object.KindDict {
		return nil
	}
	items := positional.List().Items
	if hasKeywords = hasKeywords && keywords.Dict().Len() > 0; !hasKeywords && (positional.Kind() == object.KindTuple || isFunction(*base)) {
		return vm.call(pc, *base, items, nil) // a function has bound them before a list can change
	}
	var kw []*object.Str
	if hasKeywords {
		if kw = vm.keywordNames(keywords.Dict()); kw == nil {
			return nil
		}
	}
	if len(items) > maxQuickKeywords {
		return nil
	}
	args, mark := vm.PushArgs(len(items) + len(kw))
	object.CopyValues(args, items)
	for i, at := len(items), 0; i < len(args); i++ {
		_, args[i], at = keywords.Dict().Next(at)
	}
	next := vm.call(pc, *base, args, kw)
	vm.PopArgs(args, mark)
	return next
}

// keywordNames returns the keys of a small dict that has some, or nil unless they are all strs. A frame may
// keep the result, which therefore never changes; the next call with the same names shares it.
func (vm *VM) keywordNames(d *object.Dict) []*object.Str {
	if d.Len() > maxQuickKeywords {
		return nil
	}
	names := make([]*object.Str, 0, maxQuickKeywords)
	for key, _, at := d.Next(0); !key.IsNothing(); key, _, at = d.Next(at) {
		if key.Kind() != object.KindStr || key.Str().Len() > maxInterned {
			return nil
		}
		names = append(names, key.Str())
	}
	recent := &vm.recentKeywords[len(names)%len(vm.recentKeywords)]
	if !slices.Equal(*recent, names) {
		vm.Charge(8 * len(names))
		*recent = append([]*object.Str(nil), names...)
	}
	return *recent
}

// spread returns the arguments of a CallSpread.
func (vm *VM) spread(f *frame, in *bytecode.Instr) (args []Value, kw []*object.Str, err error) {
	fn, positional, keywords := *f.reg(in.B), *f.reg(in.B + 1), *f.reg(in.B + 2)
	if in.X&bytecode.SoleMapping != 0 && (keywords.Kind() != object.KindDict || !isSequence(&positional)) {
		copied := vm.NewDict() // as Python code will run before the call
		mark := vm.Hold(copied.Value())
		err := vm.mergeKeywords(copied, keywords, fn)
		if vm.Release(mark); err != nil {
			return nil, nil, err
		}
		keywords = copied.Value()
		*f.reg(in.B + 2) = keywords
	}
	if !isSequence(&positional) && !ops.IsIterable(positional) {
		return nil, nil, vm.TypeError("%s argument after * must be an iterable, not %s", vm.describeCallee(fn), positional.TypeName())
	}
	tuple, err := ops.ToTuple(&vm.Thread, positional)
	if err != nil {
		return nil, nil, err
	}
	*f.reg(in.B + 1) = tuple.Value() // so that it is measured during the call
	kwargs, _ := object.As[object.Dict](keywords)
	return ops.Flatten(&vm.Thread, tuple.Items, kwargs)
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

// forwarded returns those of f's extra arguments that a CallForward with these flags hands on.
func (f *frame) forwarded(flags uint8) ([]Value, []*object.Str) {
	args, kw := f.extra, f.kw
	if flags&bytecode.ForwardArgs == 0 {
		args = args[len(args)-len(kw):]
	}
	if flags&bytecode.ForwardKeywords == 0 {
		args, kw = args[:len(args)-len(kw)], nil
	}
	return args, kw
}

// callForward hands on the extra arguments that the frame was called with, from where they lie.
func (vm *VM) callForward(pc *instr) *instr {
	if vm.Fuel--; vm.Fuel < 0 {
		return vm.poll(pc)
	}
	f := vm.frame
	f.pc = pc
	fn := *at(f.regs, pc.b)
	args, kw := f.forwarded(pc.variant)
	if pc.c == 0 && fn.Kind() == object.KindFunction {
		return vm.callFunction(fn.Function(), args, kw, pc.toRegister())
	}
	callee, self := fn, nothing
	if fn.Kind() == object.KindBoundMethod {
		callee, self = fn.BoundMethod().Func, fn.BoundMethod().Self
	}
	if callee.Kind() == object.KindFunction && vm.pushForwarding(callee.Function(), self, f.run(pc.src.B+1, pc.c), args, kw, pc.toRegister()) {
		return vm.frame.proto.start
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
