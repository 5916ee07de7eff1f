package object

import (
	"cmp"
	"math/bits"
	"reflect"
	"unsafe"
)

// This file copies the types of this package that tags cannot describe, most of them because something follows them
// in their allocation.

// shell returns an object's bytes in new memory, and the plan that detaches them.
func (c *Copier) shell(h *Header) (*Header, *copyPlan) {
	v, layout := h.Value(), h.typ.Layout
	plan := layout.copyPlan()
	switch {
	case layout == ObjectType:
		return &c.instanceShell((*Instance)(unsafe.Pointer(h))).Header, plan
	case h.kind == KindFunction:
		return &trailedShell(c, v.Function(), v.Function().Captures()).Header, plan
	case h.kind >= KindGenerator && h.kind <= KindAsyncGenerator:
		return &trailedShell(c, v.Generator(), v.Generator().Slots()).Header, plan
	case h.kind == KindCell:
		return &c.cellShell(v.Cell()).Header, plan
	case h.kind == KindStr:
		c.Charge(strSize)
		return &plainStr(v.Str()).Header, plan
	}
	var twin unsafe.Pointer
	if h.flags&flagSideAttrs == 0 {
		twin = c.allocate(plan)
	} else {
		c.Charge(int(attrsSize + plan.size))
		twin = unsafe.Add(mallocgc(attrsSize+plan.size, layout.native.withAttrs, true), attrsSize)
	}
	typedmemmove(plan.goType, twin, unsafe.Pointer(h))
	return (*Header)(twin), plan
}

func (c *Type) copyPlan() *copyPlan {
	plan := c.plan.Load()
	if plan == nil {
		plan = planFor(reflect.TypeOf(c.native.sample).Elem())
		c.plan.Store(plan)
	}
	return plan
}

// trailedShell is shell for a struct and the values that follow it.
func trailedShell[H any](c *Copier, original *H, tail []Value) *H {
	c.Charge(int(unsafe.Sizeof(*original)) + len(tail)*ValueSize)
	twin := allocTrailed[H](len(tail))
	*twin = *original
	copy(trailer(twin, len(tail)), tail)
	return twin
}

func (c *Copier) instanceShell(in *Instance) *Instance {
	if in.Shape == nil {
		return trailedShell(c, in, nil)
	}
	slots := unsafe.Slice(in.slots, in.Shape.count)
	if len(slots) > maxInline {
		twin := trailedShell(c, in, nil)
		twin.slots = &append(make([]Value, 0, max(in.Room(), 1<<bits.Len(uint(len(slots)-1)))), slots...)[0]
		c.Charge(len(slots) * ValueSize)
		return twin
	}
	twin := trailedShell(c, in, slots)
	twin.slots, twin.room = unsafe.SliceData(trailer(twin, len(slots))), uint8(len(slots))
	return twin
}

// attrs returns the twin of an Instance, which may be the side table of an object of any type.
func (c *Copier) attrs(in *Instance) *Instance {
	if in == nil || in.typ.Layout == ObjectType {
		return (*Instance)(unsafe.Pointer(c.object(in.Value().p)))
	}
	twin := c.instanceShell(in)
	c.schedule(unsafe.Pointer(twin), ObjectType.copyPlan())
	return twin
}

// cellShell keeps a host cell's function beside it only while that has yet to be made, which fills its captures.
func (c *Copier) cellShell(cell *Cell) *Cell {
	if cell.flags&flagHost == 0 || cell.Host().Captures()[0].p != nil {
		twin := trailedShell(c, cell, nil)
		twin.flags &^= flagHost
		return twin
	}
	twin := trailedShell(c, (*hostedCell)(unsafe.Pointer(cell)), cell.Host().Captures())
	c.schedule(unsafe.Pointer(&twin.fn), FunctionType.copyPlan())
	return &twin.cell
}

// plainStr returns a str with the header and the very text of s. A leaf has no aux to read.
func plainStr(s *Str) *Str {
	twin := &Str{Header: s.Header, s: s.s, length: s.length, hash: s.hash}
	twin.flags &^= flagLeaf
	return twin
}

// maxSharedDepth bounds the recursion of share. Deeper tuples are copied like lists.
const maxSharedDepth = 32

// share returns a shared twin of an object that can never change, and otherwise nil.
func (c *Copier) share(h *Header) (twin *Header) {
	if h.flags&flagTracked != 0 || c.unshareable[h] { // a tracked one may have weak references
		return nil
	}
	switch v := h.Value(); h.typ {
	case StrType:
		if !v.Str().IsASCII() && len(v.Str().s) > maxInlineText { // indexing it builds a table
			return nil
		}
		s := plainStr(v.Str())
		s.Hash()
		twin = &s.Header
	case TupleType:
		items, ok := c.shareAll(v.Tuple().Items)
		if !ok {
			return nil
		}
		twin = &(&Tuple{Header: *h, Items: items, hash: cmp.Or(v.Tuple().hash, PlainHash(items))}).Header
	case FrozenSetType:
		set := *v.Set()
		keys, ok := c.shareAll(unsafe.Slice((*Value)(unsafe.Pointer(unsafe.SliceData(set.table))), len(set.table)))
		if !ok || set.colliding != nil {
			return nil
		}
		if set.table != nil {
			set.table = unsafe.Slice((*setEntry)(unsafe.Pointer(unsafe.SliceData(keys))), len(keys))
		}
		twin = &set.Header
	case IntType, BytesType, ComplexType, RangeType:
		plan := h.typ.copyPlan()
		twin = (*Header)(mallocgc(plan.size, plan.goType, true))
		typedmemmove(plan.goType, unsafe.Pointer(twin), unsafe.Pointer(h))
		c.detach(unsafe.Pointer(twin), plan)
	default:
		return nil
	}
	twin.mark, twin.flags = 0, flagShared
	return twin
}

// shareAll returns the twins of values, if all of them are shared. It makes none that is not, as that could lead
// back to the tuple that it is asked for.
func (c *Copier) shareAll(values []Value) (twins []Value, ok bool) {
	if c.depth == maxSharedDepth {
		return nil, false
	}
	c.depth++
	defer func() { c.depth-- }()
	twins = make([]Value, len(values))
	for i, v := range values {
		if twins[i] = v; v.p == nil || v.IsShared() {
			continue
		}
		twin := (*Header)(c.twins.find(unsafe.Pointer(v.p)))
		if twin == nil {
			if twin = c.share(v.p); twin == nil {
				c.unshareable[v.p] = true // or each tuple that holds it would go through it again
				return nil, false
			}
			c.twins.add(unsafe.Pointer(v.p), unsafe.Pointer(twin))
		}
		if twins[i].p = twin; twin.flags&flagShared == 0 {
			return nil, false
		}
	}
	return twins, true
}

// coreStep returns the last step for one of this package's structs, or nil. As methods, these would be compiled again
// for each struct that embeds one.
func coreStep(t reflect.Type) func(*Copier, unsafe.Pointer) {
	switch t {
	case reflect.TypeFor[Instance]():
		return func(c *Copier, p unsafe.Pointer) {
			if in := (*Instance)(p); in.Shape != nil {
				c.detachValues(unsafe.Slice(in.slots, in.Shape.count))
			}
		}
	case reflect.TypeFor[Function]():
		return func(c *Copier, p unsafe.Pointer) { c.detachValues((*Function)(p).Captures()) }
	case reflect.TypeFor[Generator]():
		return func(c *Copier, p unsafe.Pointer) { c.detachGenerator((*Generator)(p)) }
	case reflect.TypeFor[Cell]():
		return func(c *Copier, p unsafe.Pointer) {
			if cell := (*Cell)(p); cell.Ref != nil {
				cell.value, cell.Ref = c.Value(*cell.Ref), &cell.value
			}
		}
	case reflect.TypeFor[Frame]():
		return func(c *Copier, p unsafe.Pointer) {
			if g, ok := (*Frame)(p).Activation.(*Generator); ok {
				(*Frame)(p).Activation = c.Value(g.Value()).Generator()
			}
		}
	case reflect.TypeFor[Type]():
		return func(c *Copier, p unsafe.Pointer) { c.detachClass((*Type)(p)) }
	case reflect.TypeFor[Dict]():
		return func(c *Copier, p unsafe.Pointer) { c.detachDict((*Dict)(p)) }
	case reflect.TypeFor[Set]():
		return func(c *Copier, p unsafe.Pointer) {
			if s := (*Set)(p); s.colliding != nil {
				c.Charge(s.indexCollisions())
			}
		}
	case reflect.TypeFor[Builtin]():
		return func(c *Copier, p unsafe.Pointer) {
			if b := (*Builtin)(p); b.Description == nil {
				c.Refuse("the builtin function " + b.Name)
			} else {
				b.Description, b.Fn = b.Description.Twin(c)
			}
		}
	}
	return nil
}

func (c *Copier) detachValues(values []Value) {
	for i, v := range values {
		values[i].p = c.object(v.p)
	}
}

func (c *Copier) detachGenerator(g *Generator) {
	// The twin of its function may not have been detached yet, but the code is the same either way.
	c.detachValues(g.Slots())
	c.Later(func() { c.Thread.Engine.Adopt(g) })
}
