package vm

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/keeps"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file decides what an instruction does to the tracked objects that it reads. Unless it is known to
// keep no reference, they are disowned.

// isNative reports whether no protocol can hand v to Python code: it is a generator, an adapter or a file.
func isNative(v Value) bool { return v.Type().Flags&object.Heap == 0 }

// handOn comes before f executes pc. It returns the next instr if it has done the work of pc, else nil.
func (vm *VM) handOn(f *frame, pc *instr) *instr {
	var buffer [4]holding
	read, in, i := buffer[:0], pc.src, f.proto.index(pc)
	if onlyAdvances(f.proto.Code, i) {
		return nil
	}
	for reg := range f.proto.Code.Reads(i) {
		h := f.holdingOf(reg)
		if h == nil || h.reads > maxReads {
			continue
		}
		if h.reads++; h.reads > maxReads {
			h.value.SetOwned(false)
		}
		read = append(read, *h)
	}
	if len(read) == 0 {
		return nil
	}
	if in.Op == bytecode.Return {
		return vm.returnTracked(f, read[0])
	}
	for _, h := range read {
		vm.launch(f, h)
	}
	if in.Op.IsCall() {
		return vm.callTracked(f, pc, read)
	}
	for _, h := range read {
		if next, kept := vm.useTracked(f, pc, h); next != nil {
			return next
		} else if kept {
			h.value.SetOwned(false)
		}
	}
	return nil
}

// useTracked is handOn for one operand of anything but a call or a return.
func (vm *VM) useTracked(f *frame, pc *instr, h holding) (next *instr, kept bool) {
	in, v := pc.src, h.value
	switch in.Op {
	case bytecode.Move, bytecode.CheckBound, bytecode.JumpIfUnbound, bytecode.Lend, bytecode.Promote, bytecode.JumpUnlessBuiltin:
		return nil, false
	case bytecode.JumpIfTrue, bytecode.JumpIfFalse, bytecode.Unary:
		isTest := in.Op != bytecode.Unary || bytecode.UnaryOperator(in.X) == bytecode.Not
		return nil, !isTest || !v.Type().Special(object.Truth).IsNothing() || !v.Type().Special(object.Len).IsNothing()
	case bytecode.Compare, bytecode.JumpIfCompare, bytecode.JumpUnless:
		left := in.A
		if in.Op == bytecode.Compare {
			left = in.B
		}
		op := bytecode.Comparison(in.X)
		return nil, op < bytecode.Is || op >= bytecode.Within && (h.reg == left || !isNative(v))
	case bytecode.GetIter, bytecode.Unpack, bytecode.UnpackStar, bytecode.YieldFrom:
		return nil, !isNative(v)
	case bytecode.Intrinsic:
		id := bytecode.IntrinsicID(in.X)
		return nil, !isNative(v) || id != bytecode.AsyncIter && id != bytecode.ListExtend && id != bytecode.SetUpdate
	case bytecode.LoadAttr, bytecode.LoadMethod, bytecode.LoadSpecial, bytecode.CallSuper:
		return vm.loadFromTracked(f, pc, h)
	case bytecode.StoreAttr, bytecode.StoreItem, bytecode.StoreCell, bytecode.ListAppend, bytecode.SetAdd, bytecode.DictSet:
		return nil, vm.storeTracked(f, in, h)
	case bytecode.DeleteAttr, bytecode.DeleteItem, bytecode.DeleteCell:
		f.hinted = true
	case bytecode.StoreGlobal:
		vm.guard(f.proto.Globals, f.proto.names[in.A])
		f.quieten(v)
	case bytecode.StoreName:
		if names := *f.reg(in.C); names.Kind() == object.KindDict && h.reg == in.B {
			vm.guard(names.Dict(), f.proto.names[in.A])
			f.quieten(v)
		}
	case bytecode.BuildTuple, bytecode.BuildList, bytecode.BuildSet, bytecode.BuildDict, bytecode.MakeCell, bytecode.MakeHostCell,
		bytecode.MakeFunction, bytecode.LendFunction:
		f.wrapper = in.A
		f.quieten(v)
	case bytecode.Yield:
		v.SetOwned(false)
		f.quieten(v)
		next = vm.generic(pc)
		vm.launch(vm.frame, holding{value: v})
	}
	return next, true
}

// quieten says that v has just been stored, so that the end of its temporaries is no hint.
func (f *frame) quieten(v Value) {
	if e := f.handled(); e != nil && e.Value() == v { // the clause keeps it longer than its name does
		return
	}
	for i := range f.holdings {
		if h := &f.holdings[i]; h.value == v && (h.reg == inFlight || f.proto.Code.LocalAt(h.reg, f.proto.index(f.pc)) == nil) {
			h.quiet = true
		}
	}
}

// storeTracked is useTracked for an instruction that puts something into the object in its A.
func (vm *VM) storeTracked(f *frame, in *bytecode.Instr, h holding) (kept bool) {
	container := f.in(in.A)
	if h.reg != in.A || h.reg == in.B || in.Op != bytecode.StoreAttr && in.Op.Info().C == bytecode.In && h.reg == in.C {
		f.quieten(h.value)
		vm.storeInto(f, container)
		return true
	}
	switch in.Op {
	case bytecode.StoreAttr:
		cls, name := container.Type(), f.proto.names[in.C]
		f.hinted = f.hinted || object.LoadOwn(container, name).IsTracked() || object.LoadSlot(container, name).IsTracked()
		found := cls.Lookup(name)
		if !found.IsNothing() && found.Type() == object.SlotType {
			return !ops.HasPlainAssignment(cls)
		}
		return !ops.HasPlainAssignment(cls) || cls.Flags&object.HasDict == 0 || !found.IsNothing() && ops.IsDataDescriptor(found)
	case bytecode.StoreCell:
		f.hinted = f.hinted || container.Cell().Ref.IsTracked()
	case bytecode.StoreItem:
		f.hinted = true
	}
	return true
}

// storeInto tracks a container that is being given a tracked object.
func (vm *VM) storeInto(f *frame, container Value) {
	if mayReachWatched(container) && !container.IsTracked() {
		container.Track()
		vm.launch(f, holding{value: container, quiet: true})
		vm.guardNamesOf(f.proto.Globals, container)
	}
}

// loadFromTracked is useTracked for an attribute or a method. A method is never bound, so that the call
// sees its receiver.
func (vm *VM) loadFromTracked(f *frame, pc *instr, h holding) (next *instr, kept bool) {
	in, v, cls := pc.src, h.value, h.value.Type()
	var found Value
	switch in.Op {
	case bytecode.CallSuper:
		load, class := pc.next().src, *f.reg(in.C)
		if load.Op != bytecode.LoadMethod || load.B != in.A || load.A != in.A || *f.reg(in.B) != object.SuperType.Value() ||
			h.reg != in.D || class.IsNothing() || class.Kind() != object.KindType {
			return nil, true
		}
		if found = ops.SuperLookup(class.Class(), cls, f.proto.names[load.C]); found.IsNothing() || !ops.TakesSelf(found) {
			return nil, true
		}
		f.pc = pc.next()
		vm.expect(f)
		return vm.putPair(f.pc, found, v, nil), false
	case bytecode.LoadSpecial:
		found = cls.Special(object.Enter + object.Special(in.X))
	default:
		name := f.proto.names[in.C]
		if !ops.HasPlainLookup(cls) {
			return nil, true
		}
		found = cls.Lookup(name)
		if (found.IsNothing() || !ops.IsDataDescriptor(found)) && !object.LoadOwn(v, name).IsNothing() {
			return nil, false
		}
	}
	switch {
	case found.IsNothing():
		return nil, true // the AttributeError has the object
	case ops.TakesSelf(found) && in.Op != bytecode.LoadAttr:
		return vm.putPair(pc, found, v, nil), false
	case ops.TakesSelf(found):
		f.wrapper = in.A
		return nil, true
	case found.Type() == object.PropertyType && in.Op == bytecode.LoadAttr && isFunction(found.Property().Getter) &&
		cls.Special(object.GetAttr).IsNothing():
		vm.Fuel--
		return vm.enterOwning(found.Property().Getter.Function(), v, nil, nil, destination{result: pc.a}, []holding{h}), false
	case found.Type() == object.SlotType:
		slot, _ := object.As[object.Slot](found)
		return nil, object.LoadSlot(v, slot.Name).IsNothing()
	}
	return nil, !object.IsInert(found) && found.Type() != object.GetSetType && found.Type() != object.StaticMethodType &&
		found.Type() != object.ClassMethodType
}

// enterOwning is enter for arguments of which some are tracked. The callee follows those that become its named
// parameters, if it may come to keep them or be the last to have them.
func (vm *VM) enterOwning(fn *object.Function, self Value, args []Value, kw []*object.Str, to destination, tracked []holding) *instr {
	start, err := vm.enter(fn, self, args, kw, to)
	if err != nil {
		return vm.fail(err)
	}
	f, caller, code := vm.frame, vm.frame.prev, fn.Proto.Code
	f.pc = start
	named := f.run(0, int32(code.Positional+code.KeywordOnly))
	count := func(values []Value, v Value) (n int) {
		for _, other := range values {
			if other.Pointer() == v.Pointer() {
				n++
			}
		}
		return n
	}
	for _, h := range tracked {
		if count(named, h.value) < count(args, h.value)+count([]Value{self}, h.value) {
			h.value.SetOwned(false) // it is in *args or **kwargs
		}
	}
	for _, h := range tracked {
		if h.value.Kind() == object.KindCoroutine && strings.HasPrefix(code.File.Name, object.LibraryRoot) {
			h.value.SetOwned(false) // it is becoming a task, and nothing would come of following it
			caller.quieten(h.value)
			continue
		}
		if !h.isOwned() && code.Flags&bytecode.Resumable == 0 && to.exit != toConstructor && !caller.isLastOf(h) {
			continue
		}
		for reg, v := range named {
			if v.Pointer() == h.value.Pointer() && (f.exit&holds == 0 || f.holdingOf(int32(reg)) == nil) {
				vm.hold(f, 0, int32(reg), h)
			}
		}
		if call := caller.pc.src; call.Op.IsCall() && h.reg > call.B && count(named, h.value) > 0 {
			caller.giveAway(h)
		}
	}
	return start
}

// callTracked is handOn for a call.
func (vm *VM) callTracked(f *frame, pc *instr, read []holding) *instr {
	in := pc.src
	all := f.callRegisters(in)
	fn, args := all[0], all[1:]
	if in.Op == bytecode.CallSpread || in.Op == bytecode.CallForward || fn.IsOwned() && fn.Kind() != object.KindInstance {
		disownAll(read)
		return nil
	}
	var kw []*object.Str
	if in.D != bytecode.None {
		kw = f.proto.keywords[in.D]
	}
	vm.Fuel--
	to := destination{result: pc.a, use: pc.use}
	switch method := fn.Type().Special(object.CallSelf); {
	case fn.Kind() == object.KindFunction:
		return vm.enterOwning(fn.Function(), nothing, args, kw, to, read)
	case fn.Kind() == object.KindBoundMethod && isFunction(fn.BoundMethod().Func):
		return vm.enterOwning(fn.BoundMethod().Func.Function(), fn.BoundMethod().Self, args, kw, to, read)
	case fn.Kind() == object.KindInstance && isFunction(method):
		return vm.enterOwning(method.Function(), fn, args, kw, to, read)
	case fn.Kind() == object.KindType && isPlainClass(fn.Class()):
		if next := vm.constructTracked(pc, fn.Class(), args, kw, read); next != nil {
			return next
		}
	}
	if fn.Kind() == object.KindBoundMethod && fn.BoundMethod().Func.Kind() == object.KindNativeMethod {
		fn, args = fn.BoundMethod().Func, slices.Concat([]Value{fn.BoundMethod().Self}, args)
	}
	return vm.callNativeTracked(f, pc, fn, args, kw, read)
}

// callRegisters returns the callee of a call, and the registers after it.
func (f *frame) callRegisters(in *bytecode.Instr) []Value {
	all := f.run(in.B, in.Op.Info().Head+in.C)
	if all[0].IsNothing() { // the first of a method pair
		return all[1:]
	}
	return all
}

// constructTracked calls a plain class that has a __del__, or is given tracked objects. It returns nil if
// the __init__ is not one that it knows how to call.
func (vm *VM) constructTracked(pc *instr, cls *object.Type, args []Value, kw []*object.Str, tracked []holding) *instr {
	f, init := vm.frame, cls.Special(object.Init)
	if !isFunction(init) && (!ops.IsNative(init, object.ObjectType) || len(args) > 0) {
		return nil
	}
	self := object.NewUnwatchedInstance(&vm.Thread, cls).Value()
	if cls.Flags&object.Finalizes != 0 {
		vm.WatchQuietly(self)
		vm.urgency.noteBirth(self)
		h := own(self)
		vm.launch(f, h)
		tracked = append(tracked, h)
	}
	if !isFunction(init) {
		return vm.put(pc, self, nil)
	}
	start := vm.enterOwning(init.Function(), self, args, kw, destination{result: pc.a, exit: toConstructor}, tracked)
	if vm.frame.prev == f {
		vm.frame.self = self
	}
	return start
}

// callNativeTracked makes the call itself, so as to see the result.
func (vm *VM) callNativeTracked(f *frame, pc *instr, fn Value, args []Value, kw []*object.Str, read []holding) *instr {
	name, positional := nativeName(fn), args[:len(args)-len(kw)]
	var parts []*owned
	escapes := false
	for _, h := range read {
		use := useOfArgument(fn, name, positional, h.value)
		if slices.Contains(args[len(positional):], h.value) || !h.isOwned() && use == keeps.Wrapped {
			use = keeps.MayBeKept
		}
		switch use {
		case keeps.Wrapped:
			parts = append(parts, h.owned)
		case keeps.MayBeKept:
			h.value.SetOwned(false)
			escapes = true
		}
	}
	if fn.Kind() == object.KindNativeMethod && len(args) > 0 && escapes {
		if args[0].IsTracked() && removers[fn.Builtin().Name] {
			f.hinted = true
		} else if adders[fn.Builtin().Name] {
			for _, h := range read {
				f.quieten(h.value)
			}
			vm.storeInto(f, args[0])
		}
	}
	v, err := ops.CallOther(&vm.Thread, fn, args, kw)
	isNew := err == nil && !v.IsTracked() && v.Kind() == object.KindOther && !v.IsShared()
	switch {
	case isNew && len(parts) > 0 && isNative(v):
		adapter := own(v)
		for _, part := range parts {
			part.holders++
		}
		adapter.owned.parts = parts
		vm.launch(f, adapter)
	case isNew && escapes && (v.Type().NativeNext() != nil || ops.IsCallable(v)):
		f.wrapper = pc.src.A
		vm.urgency.noteAdapter(v, read)
	case len(parts) > 0 && (err != nil || v != parts[0].value): // iter() gives an iterator back as it is
		for _, part := range parts {
			part.value.SetOwned(false)
		}
	}
	return vm.put(pc, v, err)
}

// returnTracked is handOn for a Return.
func (vm *VM) returnTracked(f *frame, h holding) *instr {
	if f.proto.Code.Flags&bytecode.Resumable != 0 || !passesStraightOn(f, h.value) {
		h.value.SetOwned(false)
	}
	f.quieten(h.value)
	if held := f.holdingOf(h.reg); held != nil {
		held.quiet = true
	}
	h.quiet = h.quiet && !h.isOwned()
	return vm.leaveWith(h)
}

// leaveWith is leave for a tracked result, which goes to the instruction that gets it.
func (vm *VM) leaveWith(h holding) *instr {
	f := vm.frame
	if f.exit&resumed == 0 {
		vm.launch(f.prev, h)
		return vm.leave(h.value)
	}
	next := vm.leave(h.value)
	vm.launch(vm.frame, h)
	return next
}

// passesStraightOn reports whether the result v of f goes to the instruction of its caller, with no native
// code between that could keep it. It does not ask how f was entered, since that differs between tiers.
func passesStraightOn(f *frame, v Value) bool {
	caller, fn := f.prev, *f.reg(-1)
	if caller.proto == &noCode {
		return false
	}
	in := caller.pc.src
	isIterOf := func(operand Value) bool {
		return isNative(v) && !operand.IsNothing() && (operand.Type().Special(object.Iter) == fn || operand.Type().Special(object.AIter) == fn)
	}
	switch in.Op {
	case bytecode.LoadAttr:
		found := caller.in(in.B).Type().Lookup(caller.proto.names[in.C])
		return !found.IsNothing() && found.Type() == object.PropertyType && found.Property().Getter == fn
	case bytecode.GetIter, bytecode.Unpack, bytecode.UnpackStar, bytecode.YieldFrom, bytecode.JumpIfCompare, bytecode.JumpUnless:
		return isIterOf(caller.in(in.B))
	case bytecode.Compare:
		return isIterOf(caller.in(in.C))
	case bytecode.Intrinsic:
		return bytecode.IntrinsicID(in.X) == bytecode.AsyncIter && isIterOf(*caller.reg(in.B))
	}
	if !in.Op.IsCall() {
		return false
	}
	if f.exit&exitKinds == toCaller { // its registers may have overlaid the call's
		return true
	}
	all := caller.callRegisters(in)
	callee := unwrapped(all[0])
	if callee == fn || callee.Kind() == object.KindInstance && callee.Type().Special(object.CallSelf) == fn {
		return true
	}
	// A builtin that takes one iterable, and is done with it when it returns.
	name := nativeName(all[0])
	use := keeps.Argument(name, len(all)-2, len(all)-1)
	return (use == keeps.Consumed || use == keeps.Wrapped && name == "iter") && in.Op != bytecode.CallSpread && in.Op != bytecode.CallForward &&
		isIterOf(all[len(all)-1])
}
