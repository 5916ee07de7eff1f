package object

import (
	"math/bits"
	"unsafe"
)

// Instance holds attributes in slots whose names are in a Shape. It is the instance of a plain
// class, and also the side table of a native object that has attributes.
//
// A slot is visible, and so part of __dict__, or hidden: a name in __slots__, a native field, or the
// __dict__ itself. Once an Instance has a real __dict__, all its slots are hidden.
type Instance struct {
	Header
	Shape *Shape
	slots *Value `copy:"share"`
}

// Shape names the slots of an Instance. Each class has its own tree of them, so a Shape implies a class.
type Shape struct {
	parent   *Shape
	name     *Str
	hidden   bool
	count    int // name is that of slot count-1
	dictSlot int // where the __dict__ is, or -1
	children []*Shape
}

const (
	shapeSize    = int(unsafe.Sizeof(Shape{}))
	instanceSize = int(unsafe.Sizeof(Instance{}))
	// An instance moves to a real __dict__ rather than pass either of these.
	maxVisibleSlots   = 64
	maxShapesPerClass = 512
)

var dictSlotName = SharedStr("__dict__")

func newRootShape() *Shape { return &Shape{dictSlot: -1} }

// Find returns the slot with that name, or -1.
func (s *Shape) Find(name *Str, hidden bool) int {
	for ; s.name != nil; s = s.parent {
		if s.names(name, hidden) {
			return s.count - 1
		}
	}
	return -1
}

func (s *Shape) names(name *Str, hidden bool) bool {
	return s.hidden == hidden && (s.name == name || s.name.s == name.s)
}

// HasDict reports whether instances keep their visible attributes in a real dict.
func (s *Shape) HasDict() bool { return s.dictSlot >= 0 }

// Child returns the Shape with one more slot of that name, if an instance has ever had it.
func (s *Shape) Child(name *Str, hidden bool) *Shape {
	for _, child := range s.children {
		if child.names(name, hidden) {
			return child
		}
	}
	return nil
}

// Count returns the number of slots.
func (s *Shape) Count() int { return s.count }

func (s *Shape) traceNames(w *Walker) {
	for pending := append(make([]*Shape, 0, 16), s); len(pending) > 0; {
		last := pending[len(pending)-1]
		pending = append(pending[:len(pending)-1], last.children...)
		w.Add(last.name.Value())
	}
}

// NewInstance makes an instance of cls, whose Layout is object.
func NewInstance(t *Thread, cls *Type) *Instance {
	in := NewUnwatchedInstance(t, cls)
	if cls.Flags&Finalizes != 0 {
		t.Watch(in.Value())
	}
	return in
}

// NewUnwatchedInstance is NewInstance for a caller that sees to the class's __del__ itself.
func NewUnwatchedInstance(t *Thread, cls *Type) *Instance { return newInstance(t, cls, cls.slotHint) }

// newInstance makes an Instance with room for n slots, up to maxInline.
func newInstance(t *Thread, cls *Type, n int) *Instance {
	t.Charge(instanceSize + n*ValueSize)
	in := (*Instance)(allocations[InstanceHead][n].allocate())
	if n > 0 {
		in.slots = (*Value)(unsafe.Add(unsafe.Pointer(in), instanceSize))
	}
	in.typ, in.kind, in.room, in.Shape = cls, cls.instanceKind, uint8(n), cls.rootShape
	return in
}

// Slot points at slot i, which the Shape has.
func (in *Instance) Slot(i int) *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(in.slots), i*ValueSize))
}

// RealDict returns the __dict__ of an Instance whose Shape HasDict.
func (in *Instance) RealDict() *Dict { return in.Slot(in.Shape.dictSlot).Dict() }

// Room returns how many slots the Instance can have without growing.
func (in *Instance) Room() int { return int(in.room) }

// extend adds a slot, or reports that a visible one must go to a dict.
func (in *Instance) extend(t *Thread, name *Str, hidden bool, v Value) bool {
	s, cls := in.Shape, in.typ
	next := s.Child(name, hidden)
	if next == nil {
		shapes := &t.nativeShapes
		if cls.Flags&Heap != 0 {
			shapes = &cls.shapes
		}
		if !hidden && (s.count >= maxVisibleSlots || *shapes >= maxShapesPerClass || name.typ != StrType) {
			return false
		}
		*shapes++
		t.Charge(shapeSize)
		next = &Shape{parent: s, name: name, hidden: hidden, count: s.count + 1, dictSlot: s.dictSlot}
		if name == dictSlotName {
			next.dictSlot = s.count
		}
		s.children = append(s.children, next)
		if cls.Flags&Heap != 0 {
			cls.slotHint = max(cls.slotHint, min(next.count, maxInline))
		}
	}
	in.Append(t, next, v)
	return true
}

// Append gives the Instance the Shape next, a Child of its own, with v in the new slot.
func (in *Instance) Append(t *Thread, next *Shape, v Value) {
	s := in.Shape
	// room stops at 255; past that the slots are full at each power of two.
	if s.count >= int(in.room) && (in.room < 255 || s.count&(s.count-1) == 0) {
		grown := make([]Value, max(2, 1<<bits.Len(uint(s.count))))
		t.Charge(len(grown) * ValueSize)
		old := unsafe.Slice(in.slots, s.count)
		copy(grown, old)
		clear(old)
		in.slots, in.room = &grown[0], uint8(min(len(grown), 255))
	}
	in.Shape = next
	*in.Slot(s.count) = v
}

// reshape rebuilds the slots under class cls, handing each visible one to visible.
func (in *Instance) reshape(t *Thread, cls *Type, visible func(*Str, Value)) {
	path := make([]*Shape, in.Shape.count)
	for s := in.Shape; s.name != nil; s = s.parent {
		path[s.count-1] = s
	}
	slots := unsafe.Slice(in.slots, len(path))
	values := append([]Value(nil), slots...)
	clear(slots)
	in.typ, in.Shape = cls, t.rootShape(cls)
	for i, s := range path {
		if s.hidden {
			in.extend(t, s.name, true, values[i])
		}
	}
	for i, s := range path {
		if !s.hidden {
			visible(s.name, values[i])
		}
	}
}

func (in *Instance) dict(t *Thread) *Dict {
	if !in.Shape.HasDict() {
		d := t.NewDictSized(in.Shape.count)
		in.reshape(t, in.typ, func(name *Str, v Value) { d.SetStr(t, name, v) })
		in.extend(t, dictSlotName, true, d.Value())
	}
	return in.Slot(in.Shape.dictSlot).Dict()
}

func (in *Instance) store(t *Thread, name *Str, v Value) {
	if !in.Shape.HasDict() {
		if i := in.Shape.Find(name, false); i >= 0 {
			*in.Slot(i) = v
			return
		}
		if in.extend(t, name, false, v) {
			return
		}
	}
	in.dict(t).SetStr(t, name, v)
}

// Trace implements Traced.
func (in *Instance) Trace(w *Walker) {
	if in.Shape != nil {
		w.Bytes(max(int(in.room), in.Shape.count) * ValueSize)
		w.Add(unsafe.Slice(in.slots, in.Shape.count)...)
	}
}

func (t *Thread) rootShape(cls *Type) *Shape {
	if cls.Flags&Heap != 0 {
		return cls.rootShape
	}
	root := t.nativeRoots[cls]
	if root == nil {
		if t.nativeRoots == nil {
			t.nativeRoots = map[*Type]*Shape{}
		}
		if root = t.inheritRootShape(cls); root == nil {
			root = newRootShape()
		}
		t.nativeRoots[cls] = root
	}
	return root
}
