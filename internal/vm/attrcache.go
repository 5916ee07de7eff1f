package vm

import (
	"math"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file has the inline caches of attributes, at three levels: one or two shapes in the instr, a few
// cases in its site, and a table for the whole interpreter. That serves the sites that see many classes,
// and getattr.

// attrCase is how one kind of receiver gets or sets the attribute of a site.
type attrCase struct {
	key    attrKey
	holder Value // the receiver's class, or the class or module that it is
	action attrAction
	inDict bool   // the receiver's real __dict__ comes first
	entry  uint16 // where in such a dict the name last was; only a hint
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
	useMetaDescriptor  // of a class, found in its metaclass
	useDict            // the receiver's real __dict__ alone
	addFirst           // for a store into a native object that has no slots yet; value is the Slot, if it has one
	unsettled          // for a store that is about to make a new Shape, and so is not remembered
)

// maxCases is the most kinds of receiver that one site remembers. It looks for others in the shared cache.
const maxCases = 4

func keyOf(v Value) attrKey { return keyWith(v, v.Attrs()) }

// keyWith is keyOf, given v.Attrs().
func keyWith(v Value, attrs *object.Instance) attrKey {
	switch {
	case v.Kind() == object.KindType || v.Kind() == object.KindModule:
		return attrKey{unsafe.Pointer(v.Pointer()), true}
	case attrs != nil:
		return attrKey{p: unsafe.Pointer(attrs.Shape)}
	}
	return attrKey{p: unsafe.Pointer(v.Type())}
}

// noCase is for a receiver that is not cached. Nothing writes to it.
var noCase attrCase

// caseFor returns the site's case for v, which holds until any Python code runs.
func (vm *VM) caseFor(pc *instr, v Value) *attrCase {
	s, key := pc.site, keyWith(v, v.Attrs())
	if s == nil || s.name == nil {
		s = vm.namedSite(pc)
	}
	if s.isMegamorphic() && v.Kind() != object.KindModule {
		if c := vm.shared.find(key, s.name, pc.src.Op == bytecode.StoreAttr); c != nil {
			return c
		}
		return vm.sharedCase(v, key, s.name, pc.src.Op == bytecode.StoreAttr)
	}
	if c := s.find(key); c != nil {
		return c
	}
	if len(s.cases) == maxCases && v.Kind() != object.KindModule {
		s.polymorphic = true
		return vm.sharedCase(v, key, s.name, pc.src.Op == bytecode.StoreAttr)
	}
	return vm.learn(pc, v, key)
}

// isMegamorphic reports whether an attribute's site has seen more kinds of receiver than it can keep.
func (s *site) isMegamorphic() bool { return s.polymorphic && len(s.cases) == maxCases }

func (s *site) find(key attrKey) *attrCase {
	for i := range s.cases {
		if s.cases[i].key == key {
			return &s.cases[i]
		}
	}
	return nil
}

func (vm *VM) learn(pc *instr, v Value, key attrKey) *attrCase {
	s, storing := pc.site, pc.src.Op == bytecode.StoreAttr
	c := study(v, key, s.name, storing)
	if c.action == unsettled {
		return &noCase
	}
	if v.Kind() == object.KindModule && !storing && v.Module().Dict != nil && v.Type().Lookup(s.name).IsNothing() {
		if c.value = vm.bindingIn(pc, v.Module().Dict); c.value != nil {
			c.action = useValue
		}
	}
	vm.dependOn(pc, c.holder)
	pc.specialise(v, &c)
	return s.remember(c)
}

func study(v Value, key attrKey, name *object.Str, storing bool) (c attrCase) {
	if storing {
		c = studyStore(v, name)
	} else {
		c = studyLoad(v, name)
	}
	c.key, c.holder = key, v.Type().Value()
	if key.itself {
		c.holder = v
	}
	return c
}

func (s *site) remember(c attrCase) *attrCase {
	if len(s.cases) < maxCases {
		s.cases = append(s.cases, c)
		return &s.cases[len(s.cases)-1]
	}
	s.misses++
	s.cases[s.misses%maxCases] = c
	return &s.cases[s.misses%maxCases]
}

// sharedCases is a table with one place for each pair of a receiver's key and a name. It is among no
// dependants: a change to any class that a cache has looked in begins a new epoch, which empties it.
type sharedCases struct {
	entries []sharedCase
	epoch   uint32
	misses  int
}

type sharedCase struct {
	attrCase
	name    *object.Str
	epoch   uint32
	storing bool
}

// The table starts small, for the sake of short runs, and grows as it misses.
const leastSharedCases, mostSharedCases = 16, 4096

func (table *sharedCases) place(key attrKey, name *object.Str) uint {
	return uint((uint64(uintptr(key.p))+uint64(name.KnownHash()))*0x9e3779b97f4a7c15>>40) & uint(len(table.entries)-1)
}

// find is the hit of sharedCase for the very same name, small enough to be inlined. Otherwise it returns nil.
func (table *sharedCases) find(key attrKey, name *object.Str, storing bool) *attrCase {
	if i := table.place(key, name); i < uint(len(table.entries)) {
		if e := &table.entries[i]; e.key == key && e.name == name && e.epoch == table.epoch && e.storing == storing {
			return &e.attrCase
		}
	}
	return nil
}

func (vm *VM) sharedCase(v Value, key attrKey, name *object.Str, storing bool) *attrCase {
	table := &vm.shared
	if len(table.entries) < mostSharedCases && table.misses >= 2*len(table.entries) {
		size := max(leastSharedCases, 4*len(table.entries))
		table.entries = make([]sharedCase, size) // not charged, since where an entry goes depends on addresses
	}
	name.Hash() // for place
	e := &table.entries[table.place(key, name)]
	if e.key != key || e.epoch != table.epoch || e.storing != storing || e.name != name && e.name.String() != name.String() {
		if name.Len() > maxInterned {
			return &noCase
		}
		table.misses++
		*e = sharedCase{study(v, key, name, storing), name, table.epoch, storing}
		if e.action == unsettled {
			e.key = attrKey{}
		}
	}
	return &e.attrCase
}

func (table *sharedCases) empty() {
	if table.epoch++; table.epoch == 0 {
		clear(table.entries)
	}
}

// specialise lets run handle the case c inline, if it can.
func (pc *instr) specialise(v Value, c *attrCase) {
	op, isInstance := pc.src.Op, v.Kind() == object.KindInstance
	form, slot, k, alt := opGeneric, pc.c, c.holder, c.shape
	switch {
	case c.inDict && op == bytecode.LoadAttr && isInstance, c.action == useDict && op == bytecode.StoreAttr && isInstance:
		if at := v.Instance().RealDict().Position(pc.site.name); at >= 0 {
			form, slot = opLoadEntry, int32(at)
			if op == bytecode.StoreAttr {
				form = opStoreEntry
			}
		}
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

func studyLoad(v Value, name *object.Str) attrCase {
	cls := v.Type()
	found := classBinding(cls, name)
	switch {
	case v.Kind() == object.KindType && cls.Special(object.GetAttribute) == object.TypeType.Special(object.GetAttribute):
		return studyClassAttr(v.Class(), name, found)
	case ops.HasPlainLookup(cls):
		return studyObject(v, name, found)
	}
	return attrCase{}
}

func studyClassAttr(cls *object.Type, name *object.Str, inMeta *Value) attrCase {
	value := classBinding(cls, name)
	switch hasHook := !cls.Type().Special(object.GetAttr).IsNothing(); {
	case inMeta != nil && inMeta.Type() == object.GetSetType && !hasHook:
		return attrCase{action: useMetaDescriptor, value: inMeta}
	case inMeta != nil && ops.IsDataDescriptor(*inMeta):
	case value == nil && inMeta == nil:
		return attrCase{action: useDict}
	case value == nil && ops.TakesSelf(*inMeta):
		return attrCase{action: useMethod, value: inMeta}
	case value == nil:
	case ops.TakesSelf(*value) || object.IsInert(*value):
		return attrCase{action: useValue, value: value}
	case !hasHook: // an AttributeError must reach __getattr__
		return attrCase{action: useClassDescriptor, value: value}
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

func studyStore(v Value, name *object.Str) attrCase {
	cls, attrs := v.Type(), v.Attrs()
	found, hidden := classBinding(cls, name), false
	if !ops.HasPlainLookup(cls) || !ops.HasPlainAssignment(cls) {
		return attrCase{}
	}
	if found != nil {
		if slot, ok := object.As[object.Slot](*found); ok && v.IsA(slot.Owner) {
			name, hidden = slot.Name, true
		} else if ops.IsDataDescriptor(*found) {
			return attrCase{action: useDescriptor, value: found}
		}
	}
	switch {
	case !hidden && cls.Flags&object.HasDict == 0:
		return attrCase{}
	case attrs == nil && hidden:
		return attrCase{action: addFirst, value: found}
	case attrs == nil:
		return attrCase{action: addFirst}
	case !hidden && attrs.Shape.HasDict():
		return attrCase{action: useDict}
	}
	if next := attrs.Shape.Child(name, hidden); next != nil {
		return attrCase{action: addSlot, slot: int32(attrs.Shape.Count()), shape: next}
	}
	if slot := attrs.Shape.Find(name, hidden); slot >= 0 {
		return slotCase(slot)
	}
	return attrCase{action: unsettled}
}
