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
	s, key := pc.site, keyOf(v)
	for i := range s.cases {
		if s.cases[i].key == key {
			return s.cases[i]
		}
	}
	// Code that runs once is not worth a cache.
	if s.misses++; key.p == nil || s.misses == 1 {
		return attrCase{}
	}
	vm.list(pc, object.WatchClass)
	c := study(vm, pc, v)
	c.key = key
	if len(s.cases) == maxCases {
		s.cases[s.misses%maxCases] = c
	} else {
		s.cases = append(s.cases, c)
	}
	pc.specialise(v, c)
	return c
}

// specialise lets run handle the case c inline, if it can.
func (pc *instr) specialise(v Value, c attrCase) {
	op, isInstance := pc.src.Op, v.Kind() == object.KindInstance
	was := *pc
	switch {
	case c.inDict:
		return
	case op == bytecode.LoadAttr && c.action == useSlot && isInstance:
		pc.op, pc.c = opLoadSlot, c.slot
	case op == bytecode.LoadAttr && c.action == useValue && c.key.itself:
		pc.op, pc.q = opLoadCached, unsafe.Pointer(c.value)
	case op == bytecode.LoadAttr && c.action == useValue && isInstance:
		pc.op, pc.q = opLoadClassValue, unsafe.Pointer(c.value)
	case op == bytecode.LoadAttr && c.action == useDescriptor && isInstance && c.value.Type() == object.PropertyType:
		pc.op, pc.q = opLoadProperty, unsafe.Pointer(c.value)
	case op == bytecode.LoadAttr && c.action == useDescriptor && v.Type().Layout == object.TupleType:
		field, ok := c.value.Native().(ops.TupleField)
		if !ok || c.value.Type().Flags&object.Heap != 0 || field.TupleIndex() > math.MaxInt32 {
			return
		}
		pc.op, pc.c, c.key.p = opLoadField, int32(field.TupleIndex()), unsafe.Pointer(v.Type())
	case op != bytecode.LoadAttr && c.action == useMethod && isInstance:
		pc.op, pc.k = opLoadShapeMethod, *c.value
	case op == bytecode.LoadMethod && c.action == useMethod && v.Type().Flags&(object.HasDict|object.HasSlots) == 0 && !c.key.itself:
		pc.op, pc.q = opLoadTypeMethod, unsafe.Pointer(c.value)
	case op == bytecode.LoadMethod && c.action == useValue && c.key.itself:
		pc.op, pc.q = opLoadCachedMethod, unsafe.Pointer(c.value)
	case op == bytecode.StoreAttr && c.action == useSlot && isInstance:
		pc.op, pc.c = opStoreSlot, c.slot
	case op == bytecode.StoreAttr && c.action == addSlot && isInstance:
		pc.op, pc.c, pc.q = opAddSlot, c.slot, unsafe.Pointer(c.shape)
	default:
		return
	}
	pc.p = c.key.p
	// A base class and a subclass often agree on the slot or the method, and then both stay inline.
	if pc.op == opLoadSlot || pc.op == opStoreSlot || pc.op == opLoadShapeMethod {
		if pc.q = nil; pc.op == was.op && pc.c == was.c && pc.k == was.k {
			pc.q = was.p
		}
	}
}

// watchLookup is Type.Lookup for a cache: any change to the MRO's dicts will empty it.
func watchLookup(cls *object.Type, name *object.Str) (found *Value) {
	for _, owner := range cls.MRO {
		if value := owner.Dict().Watch(name, object.WatchClass); found == nil {
			found = value
		}
	}
	return found
}

// isInert reports whether v, found in a class, is no descriptor, watching whatever could change that.
func isInert(v Value, name *object.Str) bool {
	watchLookup(v.Type(), name)
	return v.Type().Special(object.Get).IsNothing()
}

func (vm *VM) studyLoad(pc *instr, v Value) attrCase {
	name, cls := pc.site.name, v.Type()
	found := watchLookup(cls, name)
	switch {
	case v.Kind() == object.KindModule && found == nil && v.Module().Dict != nil:
		vm.list(pc, object.WatchGlobals)
		if value := v.Module().Dict.Watch(name, object.WatchGlobals); value != nil {
			return attrCase{action: useValue, value: value}
		}
	case v.Kind() == object.KindType && found == nil && cls.Special(object.GetAttribute) == object.TypeType.Special(object.GetAttribute):
		if value := watchLookup(v.Class(), name); value != nil {
			if ops.TakesSelf(*value) || isInert(*value, name) {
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
	if found != nil && !isInert(*found, name) && ops.IsDataDescriptor(*found) {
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
	case isInert(*found, name):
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
	if v.Kind() == object.KindInstance {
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
	if hasShape(v, pc.p) {
		if getter := (*object.Property)(pointer((*Value)(pc.q))).Getter; isFunction(getter) {
			return vm.enterGetter(pc, getter, v)
		}
	}
	return vm.loadAttr(pc, *v)
}

// enterGetter calls a property's function with the register self.
func (vm *VM) enterGetter(pc *instr, getter Value, self *Value) *instr {
	vm.frame.pc = pc
	if vm.Fuel > 0 {
		if r := vm.push(getter.Function(), 1, toCaller); r != nil {
			*at(r, 0), vm.Fuel = *self, vm.Fuel-1
			return vm.frame.proto.start
		}
	}
	return vm.call(pc, getter, unsafe.Slice(self, 1), nil)
}

func (vm *VM) loadField(pc *instr, r registers) *instr {
	v := *at(r, pc.b)
	if unsafe.Pointer(v.Type()) != pc.p || uint(pc.c) >= uint(len(v.Tuple().Items)) {
		return vm.loadAttr(pc, v)
	}
	*at(r, pc.a) = v.Tuple().Items[pc.c]
	return pc.next()
}

func (vm *VM) loadAnyAttr(pc *instr, v Value) *instr {
	if pc.src.Op == bytecode.LoadSpecial {
		return vm.step(pc)
	}
	t, name, wantsPair := &vm.Thread, pc.site.name, pc.src.Op == bytecode.LoadMethod
	vm.frame.pc = pc
	c := vm.caseFor(pc, v, (*VM).studyLoad)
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
				return vm.enterGetter(pc, p.Getter, at(vm.frame.regs, pc.b))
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

// putPair finishes a LoadMethod: with a function and its first argument, or with nothing and a callable.
func (vm *VM) putPair(pc *instr, first, second Value, err error) *instr {
	if err != nil {
		return vm.fail(err)
	}
	r := vm.frame.regs
	*at(r, pc.a), *at(r, pc.a+object.ValueSize) = first, second
	return pc.next()
}

func (vm *VM) studyStore(pc *instr, v Value) attrCase {
	name, cls, attrs := pc.site.name, v.Type(), v.Attrs()
	found, hidden := watchLookup(cls, name), false
	if attrs == nil || !ops.HasPlainLookup(cls) || !ops.HasPlainAssignment(cls) {
		return attrCase{}
	}
	if found != nil {
		watchLookup(found.Type(), name)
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
			if setter := (*object.Property)(pointer(c.value)).Setter; isFunction(setter) {
				return vm.enterWith(setter.Function(), v, attr, toNowhere)
			}
		}
		return vm.done(pc, ops.SetThrough(&vm.Thread, *c.value, v, attr))
	default:
		return vm.done(pc, ops.SetAttr(&vm.Thread, v, pc.site.name, attr))
	}
	return pc.next()
}
