package vm

import (
	"math"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// attrCase is how one kind of receiver gets or sets the attribute of a site.
type attrCase struct {
	key    attrKey
	holder Value // the receiver's class, or the class or module that it is
	action attrAction
	inDict bool // the receiver's real __dict__ comes first
	slot   int32
	value  *Value        // in a class's or module's dict
	shape  *object.Shape // the receiver's after addSlot
}

// attrKey is a Shape, the Type of an object that has no attributes of its own, or a class or module itself.
type attrKey struct {
	p      unsafe.Pointer
	itself bool
}

type attrAction uint8

const (
	uncached  attrAction = iota
	useSlot              // if it holds something
	addSlot              // for a store
	useValue             // as it is
	useMethod            // bound to the receiver
	useDescriptor
	useClassDescriptor // bound to no instance
	useDict            // the receiver's real __dict__ alone
)

// maxCases is the most kinds of receiver that one site remembers.
const maxCases = 12

func keyOf(v Value) attrKey {
	switch v.Kind() {
	case object.KindInstance:
		return attrKey{p: unsafe.Pointer(v.Instance().Shape)}
	case object.KindType, object.KindModule:
		return attrKey{unsafe.Pointer(v.Pointer()), true}
	}
	if attrs := v.Attrs(); attrs != nil {
		if v.Type().Flags&object.Heap == 0 {
			return attrKey{} // native types share their Shapes
		}
		return attrKey{p: unsafe.Pointer(attrs.Shape)}
	}
	return attrKey{p: unsafe.Pointer(v.Type())}
}

// caseFor returns the site's case for v, learning it with study if it is new.
func (vm *VM) caseFor(pc *instr, v Value, study func(*VM, *instr, Value) attrCase) attrCase {
	s, key := vm.namedSite(pc), keyOf(v)
	for i := range s.cases {
		if s.cases[i].key == key {
			return s.cases[i]
		}
	}
	if key.p == nil {
		return attrCase{}
	}
	c := study(vm, pc, v)
	if c.key, c.holder = key, v.Type().Value(); key.itself {
		c.holder = v
	}
	vm.dependOn(pc, c.holder)
	s.remember(c)
	pc.specialise(v, c)
	return c
}

func (s *site) remember(c attrCase) {
	if len(s.cases) < maxCases {
		s.cases = append(s.cases, c)
		return
	}
	s.misses++
	s.cases[s.misses%maxCases] = c
}

// specialise lets run handle the case c inline, if it can.
func (pc *instr) specialise(v Value, c attrCase) {
	op, isInstance := pc.src.Op, v.Kind() == object.KindInstance
	form, slot, k, alt := opGeneric, pc.c, c.holder, c.shape
	switch {
	case c.inDict:
	case op == bytecode.LoadAttr && c.action == useSlot && isInstance:
		form, slot = opLoadSlot, c.slot
	case op == bytecode.LoadAttr && c.action == useValue && c.key.itself:
		form = opLoadCached
	case op == bytecode.LoadAttr && c.action == useValue && isInstance:
		form = opLoadClassValue
	case op == bytecode.LoadAttr && c.action == useDescriptor && isInstance && c.value.Type() == object.PropertyType:
		form = opLoadProperty
	case op == bytecode.LoadAttr && c.action == useDescriptor && v.Type().Layout == object.TupleType:
		if field, ok := c.value.Native().(ops.TupleField); ok && c.value.Type().Flags&object.Heap == 0 && field.TupleIndex() <= math.MaxInt32 {
			form, slot = opLoadField, int32(field.TupleIndex())
		}
	case op != bytecode.LoadAttr && c.action == useMethod && isInstance:
		form, k = opLoadShapeMethod, *c.value
	case op == bytecode.LoadMethod && c.action == useMethod && pc.b == constant:
		form = opLoadConstMethod
	case op == bytecode.LoadMethod && c.action == useMethod && v.Type().Flags&(object.HasDict|object.HasSlots) == 0 && !c.key.itself:
		form = opLoadTypeMethod
	case op == bytecode.LoadMethod && c.action == useValue && c.key.itself:
		form = opLoadCachedMethod
	case op == bytecode.StoreAttr && c.action == useSlot && isInstance:
		form, slot = opStoreSlot, c.slot
	case op == bytecode.StoreAttr && c.action == addSlot && isInstance:
		form, slot = opAddSlot, c.slot
	}
	if form == opGeneric {
		return
	}
	// A base class and a subclass often agree on the slot or the method, and then both stay inline.
	if form == pc.form() && ((form == opLoadSlot || form == opStoreSlot) && slot == pc.c || form == opLoadShapeMethod && k == pc.k) {
		alt = pc.shape
	}
	if pc.b != constant {
		pc.k = k
	}
	if isInstance {
		pc.shape = v.Instance().Shape
	}
	pc.c, pc.value, pc.site.altShape = slot, c.value, alt
	pc.become(form)
}

func (vm *VM) studyLoad(pc *instr, v Value) attrCase {
	name, cls := pc.site.name, v.Type()
	found := vm.bindingOf(pc, cls)
	switch {
	case v.Kind() == object.KindModule && found == nil && v.Module().Dict != nil:
		if value := vm.bindingIn(pc, v.Module().Dict); value != nil {
			return attrCase{action: useValue, value: value}
		}
	case v.Kind() == object.KindType && found == nil && cls.Special(object.GetAttribute) == object.TypeType.Special(object.GetAttribute):
		if value := vm.bindingOf(pc, v.Class()); value != nil {
			if ops.TakesSelf(*value) || object.IsInert(*value) {
				return attrCase{action: useValue, value: value}
			}
			return attrCase{action: useClassDescriptor, value: value}
		}
	case ops.HasPlainLookup(cls):
		return studyObject(v, name, found)
	}
	return attrCase{}
}

func studyObject(v Value, name *object.Str, found *Value) attrCase {
	attrs := v.Attrs()
	if found != nil && !found.Type().Special(object.Get).IsNothing() && ops.IsDataDescriptor(*found) {
		if slot, ok := object.As[object.Slot](*found); ok && attrs != nil && v.IsA(slot.Owner) {
			return slotCase(attrs.Shape.Find(slot.Name, true))
		}
		if name.String() == "__class__" && v.Type().Has(object.OwnsItsClass) {
			return attrCase{action: useValue, value: new(v.Type().Value())}
		}
		if !v.Type().Special(object.GetAttr).IsNothing() {
			return attrCase{} // an AttributeError must reach __getattr__
		}
		return attrCase{action: useDescriptor, value: found}
	}
	c := attrCase{value: found, inDict: attrs != nil && attrs.Shape.HasDict()}
	switch {
	case attrs != nil && attrs.Shape.Find(name, false) >= 0:
		return slotCase(attrs.Shape.Find(name, false))
	case found == nil:
		c.action = useDict
	case ops.TakesSelf(*found):
		c.action = useMethod
	case object.IsInert(*found):
		c.action = useValue
	case v.Type().Special(object.GetAttr).IsNothing():
		c.action = useDescriptor
	}
	return c
}

func slotCase(slot int) attrCase {
	if slot < 0 {
		return attrCase{}
	}
	return attrCase{action: useSlot, slot: int32(slot)}
}

// loadAttr performs a LoadAttr or a LoadMethod.
func (vm *VM) loadAttr(pc *instr, v Value) *instr {
	if v.Kind() == object.KindInstance && pc.site != nil {
		for i := range pc.site.cases {
			c := &pc.site.cases[i]
			if c.key.p != unsafe.Pointer(v.Instance().Shape) || c.inDict {
				continue
			}
			r := vm.frame.regs
			if c.action == useMethod && pc.src.Op == bytecode.LoadMethod {
				*at(r, pc.a), *at(r, pc.a+object.ValueSize) = *c.value, v
				return pc.next()
			}
			if c.action == useSlot && pc.src.Op == bytecode.LoadAttr && !v.Instance().Slot(int(c.slot)).IsNothing() {
				*at(r, pc.a) = *v.Instance().Slot(int(c.slot))
				return pc.next()
			}
			if c.action == useValue && pc.src.Op == bytecode.LoadAttr {
				*at(r, pc.a) = *c.value
				return pc.next()
			}
		}
	}
	return vm.loadAnyAttr(pc, v)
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

func (vm *VM) loadAnyAttr(pc *instr, v Value) *instr {
	if pc.src.Op == bytecode.LoadSpecial {
		return vm.loadSpecial(pc, v)
	}
	vm.frame.pc = pc
	c := vm.caseFor(pc, v, (*VM).studyLoad)
	t, name, wantsPair := &vm.Thread, pc.site.name, pc.src.Op == bytecode.LoadMethod
	var attr Value
	var err error
	if c.inDict {
		attr = object.LoadOwn(v, name)
	}
	switch {
	case !attr.IsNothing():
	case c.action == useSlot:
		attr = *v.Attrs().Slot(int(c.slot))
	case c.action == useValue:
		attr = *c.value
	case c.action == useMethod && wantsPair:
		return vm.putPair(pc, *c.value, v, nil)
	case c.action == useMethod:
		attr = vm.Bind(*c.value, v)
	case c.action == useDescriptor:
		if c.value.Type() == object.PropertyType && !wantsPair {
			if p, _ := object.As[object.Property](*c.value); isFunction(p.Getter) {
				return vm.enterGetter(pc, p.Getter, v)
			}
		}
		attr, err = ops.Bind(t, *c.value, v, v.Type())
	case c.action == useClassDescriptor:
		if m, ok := object.As[object.ClassMethod](*c.value); ok && wantsPair && m.Type() == object.ClassMethodType && !m.Func.IsNothing() {
			return vm.putPair(pc, m.Func, v, nil)
		}
		attr, err = ops.Bind(t, *c.value, nothing, v.Class())
	case wantsPair && v.Type() == object.SuperType:
		s, _ := object.As[object.Super](v)
		if method := ops.SuperLookup(s.Class, s.SelfClass, name); !method.IsNothing() && ops.TakesSelf(method) && s.Self != s.SelfClass.Value() {
			return vm.putPair(pc, method, s.Self, nil)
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
		pc.specialise(manager, c)
	}
	return vm.putPair(pc, method, manager, nil)
}

func (vm *VM) studyStore(pc *instr, v Value) attrCase {
	name, cls, attrs := pc.site.name, v.Type(), v.Attrs()
	found, hidden := vm.bindingOf(pc, cls), false
	if attrs == nil || !ops.HasPlainLookup(cls) || !ops.HasPlainAssignment(cls) {
		return attrCase{}
	}
	if found != nil {
		if slot, ok := object.As[object.Slot](*found); ok && v.IsA(slot.Owner) {
			name, hidden = slot.Name, true
		} else if ops.IsDataDescriptor(*found) {
			return attrCase{action: useDescriptor, value: found}
		}
	}
	if !hidden && attrs.Shape.HasDict() {
		return attrCase{action: useDict}
	}
	if next := attrs.Shape.Child(name, hidden); next != nil {
		return attrCase{action: addSlot, slot: int32(attrs.Shape.Count()), shape: next}
	}
	return slotCase(attrs.Shape.Find(name, hidden))
}

func (vm *VM) storeAttr(pc *instr, v, attr Value) *instr {
	vm.frame.pc = pc
	switch c := vm.caseFor(pc, v, (*VM).studyStore); {
	case c.action == addSlot && int(c.slot) < v.Attrs().Room():
		v.Attrs().Shape = c.shape
		fallthrough
	case c.action == useSlot:
		*v.Attrs().Slot(int(c.slot)) = attr
	case c.action == useDict:
		object.StoreOwn(&vm.Thread, v, pc.site.name, attr)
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
