package vm

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file gets and sets attributes by the cases that attrcache.go finds.

// loadAttr performs a LoadAttr, a LoadMethod or a LoadSpecial. It settles the usual hits of a site's cases, and calls only
// as its last act, so that Go spills nothing.
func (vm *VM) loadAttr(pc *instr, v Value) *instr {
	s, attrs := pc.site, v.Attrs()
	if s == nil || v.Kind() == object.KindModule {
		return vm.loadAnyAttr(pc, v)
	}
	var c *attrCase
	if key := keyWith(v, attrs); s.isMegamorphic() {
		c = vm.shared.find(key, s.name, false)
	} else {
		c = s.find(key)
	}
	switch op := pc.src.Op; {
	case c == nil || op == bytecode.LoadSpecial:
		return vm.loadAnyAttr(pc, v)
	case c.inDict:
	case op == bytecode.LoadMethod:
		if c.action == useMethod {
			pair := at(vm.frame.regs, pc.a)
			*pair, *after(pair, 1) = *c.value, v
			return pc.next()
		}
	case c.action == useSlot && !attrs.Slot(int(c.slot)).IsNothing():
		*at(vm.frame.regs, pc.a) = *attrs.Slot(int(c.slot))
		return pc.next()
	case c.action == useValue && !c.value.IsNothing():
		*at(vm.frame.regs, pc.a) = *c.value
		return pc.next()
	case c.action == useDescriptor && c.value.Type() == object.PropertyType && isFunction(c.value.Property().Getter):
		return vm.enterGetter(pc, c.value.Property().Getter, v)
	}
	return vm.loadByCase(pc, v, c)
}

func (vm *VM) loadAnyAttr(pc *instr, v Value) *instr {
	if pc.src.Op == bytecode.LoadSpecial {
		return vm.loadSpecial(pc, v)
	}
	return vm.loadByCase(pc, v, vm.caseFor(pc, v))
}

func (vm *VM) loadByCase(pc *instr, v Value, c *attrCase) *instr {
	op, r := pc.src.Op, vm.frame.regs
	switch attr := c.plainValue(v, pc.site.name); {
	case !attr.IsNothing() && op == bytecode.LoadAttr:
		*at(r, pc.a) = attr
	case !attr.IsNothing():
		*at(r, pc.a), *at(r, pc.a+object.ValueSize) = nothing, attr
	case c.action == useMethod && op == bytecode.LoadMethod:
		*at(r, pc.a), *at(r, pc.a+object.ValueSize) = *c.value, v
	default:
		return vm.computeAttr(pc, v, c)
	}
	return pc.next()
}

// plainValue returns the attribute if it is simply stored somewhere, and otherwise nothing.
func (c *attrCase) plainValue(v Value, name *object.Str) (attr Value) {
	if c.inDict {
		d := v.Attrs().RealDict()
		if found := d.At(int(c.entry), name); found != nil {
			return *found
		}
		if at := d.Position(name); at >= 0 {
			c.entry = uint16(at)
			_, attr, _ = d.Next(at)
			return attr
		}
	}
	switch c.action {
	case useSlot:
		return *v.Attrs().Slot(int(c.slot))
	case useValue:
		return *c.value
	}
	return nothing
}

func (vm *VM) loadProperty(pc *instr, r registers) *instr {
	v := at(r, pc.b)
	if hasShape(v, pc.shape) {
		if getter := pc.value.Property().Getter; isFunction(getter) {
			return vm.enterGetter(pc, getter, *v)
		}
	}
	return vm.loadAttr(pc, *v)
}

// readsAsProperty reports whether an instance that reads a descriptor of that class only calls its getter.
func readsAsProperty(cls *object.Type) bool {
	if cls.Layout != object.PropertyType || cls == object.PropertyType {
		return cls == object.PropertyType
	}
	get := cls.Special(object.Get)
	return get.Kind() == object.KindNativeMethod && get.Builtin().Name == "__get__" && get.Builtin().Owner.Layout == object.PropertyType
}

// enterGetter calls a property's function with self.
func (vm *VM) enterGetter(pc *instr, getter Value, self Value) *instr {
	if vm.Fuel--; vm.Fuel < 0 {
		return vm.poll(pc)
	}
	vm.frame.pc = pc
	if r := vm.pushPlain(getter.Function(), 1, destination{result: pc.a}); r != nil {
		*at(r, 0) = self
		return vm.frame.proto.start
	}
	return vm.entered(vm.enter(getter.Function(), self, nil, nil, destination{result: pc.a}))
}

func (vm *VM) loadField(pc *instr, r registers) *instr {
	v := *at(r, pc.b)
	if v.Type() != pc.k.Class() || uint(pc.c) >= uint(len(v.Tuple().Items)) {
		return vm.loadAttr(pc, v)
	}
	*at(r, pc.a) = v.Tuple().Items[pc.c]
	return pc.next()
}

// computeAttr is loadAttr for an attribute that is bound, computed or missing.
func (vm *VM) computeAttr(pc *instr, v Value, c *attrCase) *instr {
	t, name, wantsPair := &vm.Thread, pc.site.name, pc.src.Op == bytecode.LoadMethod
	vm.frame.pc = pc
	var attr Value
	var err error
	switch {
	case c.action == useMethod:
		attr = vm.Bind(*c.value, v)
	case c.action == useDescriptor && readsAsProperty(c.value.Type()) && !wantsPair && isFunction(c.value.Property().Getter):
		return vm.enterGetter(pc, c.value.Property().Getter, v)
	case c.action == useDescriptor || c.action == useClassDescriptor:
		self, cls := v, v.Type()
		if c.action == useClassDescriptor {
			self, cls = nothing, v.Class()
		}
		if m, ok := object.As[object.ClassMethod](*c.value); ok && wantsPair && m.Type() == object.ClassMethodType && !m.Func.IsNothing() {
			return vm.putPair(pc, m.Func, cls.Value(), nil)
		}
		attr, err = ops.Bind(t, *c.value, self, cls)
	case c.action == useMetaDescriptor:
		attr, err = ops.Bind(t, *c.value, v, v.Type())
	case c.action == useDict && !wantsPair && isFunction(v.Type().Special(object.GetAttr)):
		return vm.enterWith(v.Type().Special(object.GetAttr).Function(), v, name.Value(), destination{result: pc.a})
	case c.action == useDict && isBoundFunction(v):
		attr = vm.CachedAttr(v.BoundMethod().Func, name)
	case c.action == useDict && v.Type().Special(object.GetAttr).IsNothing():
		return vm.noAttribute(pc, v, name)
	case v.Type() == object.SuperType:
		s, _ := object.As[object.Super](v)
		first, second := superPair(s.Class, s.SelfClass, s.Self, name)
		if wantsPair && !second.IsNothing() {
			return vm.putPair(pc, first, second, nil)
		}
		if attr = second; !first.IsNothing() {
			attr = vm.Bind(first, second)
		}
	}
	if attr.IsNothing() && err == nil {
		attr, err = ops.GetAttr(t, v, name)
	}
	if wantsPair {
		return vm.putPair(pc, nothing, attr, err)
	}
	return vm.put(pc, attr, err)
}

// isBoundFunction reports whether v is a method whose __getattr__ asks a Python function.
func isBoundFunction(v Value) bool {
	return v.Type() == object.BoundMethodType && isFunction(v.BoundMethod().Func)
}

// noAttribute raises the AttributeError for v.name.
func (vm *VM) noAttribute(pc *instr, v Value, name *object.Str) *instr {
	if handler := vm.blindHandler(pc, object.AttributeError); handler != nil {
		return handler
	}
	return vm.fail(ops.NoAttribute(&vm.Thread, v, name))
}

// CachedAttr implements object.Engine.
func (vm *VM) CachedAttr(v Value, name *object.Str) Value {
	if vm.genericOnly {
		return nothing
	}
	return vm.sharedCase(v, keyOf(v), name, false).plainValue(v, name)
}

// callGetAttr is getattr or hasattr.
func (vm *VM) callGetAttr(pc *instr, r registers, onlyAsks bool) *instr {
	v, key := pc.sole(r), *at(r, pc.b+2*object.ValueSize)
	if v.IsNothing() || key.Kind() != object.KindStr || key.Str().Len() > maxInterned || vm.Fuel <= 0 {
		return vm.callNative(pc, r)
	}
	vm.frame.pc, vm.Fuel = pc, vm.Fuel-1
	name, mayMiss := key.Str(), onlyAsks || pc.c == 3
	receiver := keyWith(v, v.Attrs())
	c := vm.shared.find(receiver, name, false)
	if c == nil {
		c = vm.sharedCase(v, receiver, name, false)
	}
	if c.action == useDict && mayMiss && isBoundFunction(v) {
		v = v.BoundMethod().Func
		c = vm.sharedCase(v, keyOf(v), name, false)
	}
	attr := c.plainValue(v, name)
	var err error
	switch {
	case !attr.IsNothing():
	case c.action == useDict && v.Type().Special(object.GetAttr).IsNothing():
	case c.action == useMethod && onlyAsks:
		attr = *c.value
	case c.action == useMethod:
		attr = vm.Bind(*c.value, v)
	case c.action == useDescriptor:
		if attr, err = ops.Bind(&vm.Thread, *c.value, v, v.Type()); mayMiss && object.Raised(err, object.AttributeError) {
			attr, err = nothing, nil
		}
	case mayMiss:
		attr, err = ops.LookupAttr(&vm.Thread, v, name)
	default:
		attr, err = ops.GetAttr(&vm.Thread, v, name)
	}
	switch {
	case err != nil:
		return vm.fail(err)
	case onlyAsks:
		attr = object.Bool(!attr.IsNothing())
	case !attr.IsNothing():
	case mayMiss:
		attr = *at(r, pc.b+3*object.ValueSize)
	default:
		return vm.noAttribute(pc, v, name)
	}
	*at(r, pc.a) = attr
	return pc.next()
}

// loadSpecial finds a context manager's method.
func (vm *VM) loadSpecial(pc *instr, manager Value) *instr {
	cls, which := manager.Type(), object.Enter+object.Special(pc.variant)
	method := cls.Special(which)
	if method.IsNothing() || !ops.TakesSelf(method) {
		return vm.generic(pc)
	}
	if manager.Kind() == object.KindInstance && pc.form() == opLoadSpecial {
		s := vm.siteOf(vm.frame.proto, pc)
		s.name = vm.Intern(which.String())
		c := attrCase{key: keyOf(manager), holder: cls.Value(), action: useMethod, value: vm.bindingOf(pc, cls)}
		s.remember(c)
		pc.specialise(manager, &c)
	}
	return vm.putPair(pc, method, manager, nil)
}

func (vm *VM) storeAttr(pc *instr, v, attr Value) *instr {
	vm.frame.pc = pc
	switch c := vm.caseFor(pc, v); {
	case c.action == addSlot:
		v.Attrs().Append(&vm.Thread, c.shape, attr)
	case c.action == addFirst && vm.addFirstSlot(c, v, pc.site.name, attr):
	case c.action == useSlot:
		*v.Attrs().Slot(int(c.slot)) = attr
	case c.action == useDict:
		v.Attrs().RealDict().SetStr(&vm.Thread, pc.site.name, attr)
	case c.action == useDescriptor:
		if c.value.Type() == object.PropertyType {
			if setter := c.value.Property().Setter; isFunction(setter) {
				return vm.enterWith(setter.Function(), v, attr, destination{exit: toNowhere})
			}
		}
		return vm.done(pc, ops.SetThrough(&vm.Thread, *c.value, v, attr))
	default:
		return vm.done(pc, ops.SetAttr(&vm.Thread, v, pc.site.name, attr))
	}
	return pc.next()
}

// addFirstSlot stores by a case that is addFirst, and reports whether v can have slots.
func (vm *VM) addFirstSlot(c *attrCase, v Value, name *object.Str, attr Value) bool {
	if c.value == nil {
		return object.StoreOwn(&vm.Thread, v, name, attr)
	}
	slot, _ := object.As[object.Slot](*c.value)
	return object.StoreSlot(&vm.Thread, v, slot.Name, attr)
}
