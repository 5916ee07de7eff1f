package object

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
)

// Type is a class. A native one is immutable and shared; one that a script made has the flag Heap.
type Type struct {
	Header
	Name, Qualname string
	Module         string // of a native type, or a class that stands for one; a class keeps __module__ in its dict
	Flags          TypeFlags
	Bases, MRO     []*Type
	Base           *Type // the base that decides the layout
	Layout         *Type // the native type whose Go struct instances have
	// SlotNames lists the __slots__ that this class itself adds.
	SlotNames []*Str

	lineage      uint64 // the lineageBit of each class of MRO: see setMRO
	instanceKind Kind
	token        any `copy:"share"` // a nil pointer to the Go struct; nil for int and float, which are mostly unboxed
	size         int
	native       nativeStruct             `copy:"share"` // set only in a type that is its own Layout
	next         NextFunc                 `copy:"share"`
	plan         atomic.Pointer[copyPlan] `copy:"share"`

	members atomic.Pointer[func() []Member] `copy:"share"`
	once    sync.Once
	dict    *Dict
	table   atomic.Pointer[specialTable] `copy:"share"`

	subclasses []*Type      `copy:"share"`
	origin     *classOrigin `copy:"zero"` // of a twin
	rootShape  *Shape
	shapes     int // how many grew from rootShape
	slotHint   int // the most slots that an instance has needed
}

// TypeFlags describe a Type.
type TypeFlags uint16

// The flags of a Type.
const (
	Subclassable TypeFlags = 1 << iota
	HasDict                // instances have a __dict__
	HasSlots               // some class in the MRO has non-empty __slots__
	Heap
	Abstract      // has abstract methods
	MatchSequence // sequence patterns apply
	MatchMapping  // mapping patterns apply
	MatchSelf     // a class pattern's one positional is the subject itself
	Finalizes     // a Heap class that has a __del__, so that its instances are watched
	Impersonates  // a native type whose instances give another __class__, as those of any Heap class may

	inheritedFlags = HasDict | HasSlots | MatchSequence | MatchMapping | MatchSelf
)

// Member is one attribute of a native type or module. Its Value must be shared or unboxed.
type Member struct {
	Name  string
	Value Value
}

// NextFunc advances a native iterator, returning nothing at its end.
type NextFunc func(t *Thread, iterator *Header) (Value, error)

// DeclareSubtype makes a native type with its base's Go struct, such as an exception class.
// It has no members of its own unless Define gives it some.
func DeclareSubtype(name string, base *Type, flags TypeFlags) *Type {
	c := &Type{Header: Header{typ: TypeType, kind: KindType, flags: flagShared}, Flags: flags, Module: "builtins"}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		c.Module, name = name[:dot], name[dot+1:]
	}
	c.Name, c.Qualname = name, name
	c.inherit(base)
	c.setMRO(append(append(make([]*Type, 0, len(base.MRO)+1), c), base.MRO...))
	c.Bases = c.MRO[1:2:2]
	return c
}

func (c *Type) inherit(base *Type) {
	c.Base, c.Layout, c.token = base, base.Layout, base.token
	c.Flags |= base.Flags & inheritedFlags
	if base.instanceKind == KindType || base.instanceKind == KindException {
		c.instanceKind = base.instanceKind
	}
}

// Define gives a native type its members, for a type that is declared below the package that
// implements it. It must come before the type's first use; only the first call counts.
func (c *Type) Define(members func() []Member) { c.members.CompareAndSwap(nil, &members) }

// Dict returns the class's own attributes. Change them only through SetAttr.
func (c *Type) Dict() *Dict {
	if c.Flags&Heap == 0 {
		c.once.Do(c.buildDict)
	}
	return c.dict
}

func (c *Type) buildDict() {
	var members []Member
	if c.next != nil {
		members = iteratorMembers(c)
	}
	if own, ok := c.native.sample.(interface{ Members() []Member }); ok {
		members = append(members, own.Members()...)
	} else if define := c.members.Load(); define != nil {
		members = append(members, (*define)()...)
	}
	d := NewShared[Dict](DictType)
	d.resize(len(members) + 1)
	var scratch Thread
	d.SetStr(&scratch, SharedStr("__doc__"), None)
	for _, m := range members {
		adopt(c, m.Value)
		d.SetStr(&scratch, SharedStr(m.Name), m.Value)
	}
	c.dict = d
}

// Lookup finds a name along the MRO, or returns nothing.
func (c *Type) Lookup(name *Str) Value {
	for _, owner := range c.MRO {
		if v := owner.Dict().GetStr(name); v.p != nil {
			return v
		}
	}
	return Value{}
}

// IsSubtype reports whether c is base or derives from it.
func (c *Type) IsSubtype(base *Type) bool {
	if c.lineage&base.lineageBit() == 0 {
		return false
	}
	for _, ancestor := range c.MRO {
		if ancestor == base {
			return true
		}
	}
	return false
}

// setMRO is the only way to assign MRO. Most tests of a class fail, and a Bloom filter of its ancestors spares
// those the search.
func (c *Type) setMRO(mro []*Type) {
	c.MRO, c.lineage = mro, 0
	for _, ancestor := range mro {
		c.lineage |= ancestor.lineageBit()
	}
}

// lineageBit is a hash of c's address, which never changes. It decides no answer, so runs still repeat.
func (c *Type) lineageBit() uint64 {
	return 1 << (uint64(uintptr(unsafe.Pointer(c))) * 0x9e3779b97f4a7c15 >> 58)
}

// MessageName returns the name that error messages use: qualified for a native type of a module.
func (c *Type) MessageName() string {
	if c.Module == "" || c.Module == "builtins" {
		return c.Name
	}
	return c.Module + "." + c.Name
}

// NewClass allocates a class that owns dict. The caller has checked the bases, and goes on to add
// flags and to call SetBases.
func NewClass(t *Thread, metaclass *Type, name string, base *Type, dict *Dict) *Type {
	t.Charge(int(unsafe.Sizeof(Type{})+unsafe.Sizeof(specialTable{})) + 2*len(name))
	c := &Type{Header: Header{typ: metaclass, kind: KindType}, Name: name, Qualname: name, Flags: Heap | Subclassable, dict: dict}
	c.inherit(base)
	c.setMRO(append([]*Type{c}, base.MRO...))
	if c.Layout == ObjectType {
		c.instanceKind = KindInstance
	}
	c.rootShape = newRootShape()
	t.Births++
	t.classes = append(t.classes, watch{&c.Header, t.Births})
	t.pileUp(pilePerWatched >> t.discount)
	return c
}

// SetBases gives a class its bases and MRO, at first or anew. Every class in mro must have a layout
// that c's starts with.
func (c *Type) SetBases(t *Thread, bases, mro []*Type) {
	if !slices.Equal(bases, c.Bases) {
		for _, old := range c.Bases {
			t.Fuel -= len(t.Subclasses(old)) >> 3
			t.setSubclasses(old, slices.DeleteFunc(t.Subclasses(old), func(sub *Type) bool { return sub == c }))
		}
		for _, base := range bases {
			t.setSubclasses(base, append(t.Subclasses(base), c))
		}
	}
	if c.Bases != nil {
		t.Engine.InvalidateAll()
	}
	t.Charge(8 * len(mro))
	isNew := c.Bases == nil
	c.Bases = bases
	c.setMRO(mro)
	c.forgetSpecials(t)
	c.noteFinalizer(t, isNew)
}

// Subclasses returns the classes that this interpreter derived directly from c. The list does not
// keep them alive: an exact collection drops those that nothing else reaches.
func (t *Thread) Subclasses(c *Type) []*Type {
	if t.copier != nil {
		t.inheritSubclasses(c)
	}
	if c.Flags&Heap != 0 {
		return c.subclasses
	}
	return t.nativeSubclasses[c]
}

func (t *Thread) setSubclasses(c *Type, subclasses []*Type) {
	if c.Flags&Heap != 0 {
		c.subclasses = subclasses
		return
	}
	if t.nativeSubclasses == nil {
		t.nativeSubclasses = map[*Type][]*Type{}
	}
	t.nativeSubclasses[c] = subclasses
}

// SetAttr sets an attribute of a Heap class, or deletes it if v is nothing.
func (c *Type) SetAttr(t *Thread, name *Str, v Value) {
	old := c.dict.GetStr(name)
	if v.p == nil {
		c.dict.DeleteStr(t, name)
	} else {
		c.dict.SetStr(t, name, v)
	}
	if _, special := SpecialNamed(name.s); special {
		c.forgetSpecials(t)
	}
	if name.s == nameDel.s {
		c.noteFinalizer(t, false)
	}
	c.invalidate(t, name, old, v)
}

// forgetSpecials drops the tables of c and its descendants. A class has one only if its bases do.
func (c *Type) forgetSpecials(t *Thread) {
	if c.origin != nil {
		c.origin.copier.specialsChanged = true
	}
	for pending := []*Type{c}; len(pending) > 0; {
		last := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if last.table.Swap(nil) != nil {
			t.Fuel -= len(last.MRO) + len(last.subclasses) // for making the table again
			pending = append(pending, t.Subclasses(last)...)
		}
	}
}

// Trace implements Traced.
func (c *Type) Trace(w *Walker) {
	if c.table.Load() != nil {
		w.Bytes(int(unsafe.Sizeof(specialTable{})))
	}
	w.Bytes(8*len(c.MRO) + len(c.Name) + len(c.Qualname) + c.shapes*shapeSize)
	w.Add(c.dict.Value(), c.Base.Value())
	for _, ancestors := range [...][]*Type{c.MRO, c.Bases} { // an mro method may leave out a base
		for _, ancestor := range ancestors {
			w.Add(ancestor.Value())
		}
	}
	for _, name := range c.SlotNames {
		w.Add(name.Value())
	}
	c.rootShape.traceNames(w)
}
