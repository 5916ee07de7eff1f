package object

import "unsafe"

// Module is a module.
type Module struct {
	Header
	Dict *Dict
}

// NewModule makes a module that has only a __name__.
func (t *Thread) NewModule(name string) *Module {
	m := New[Module](t, ModuleType)
	m.Dict = t.NewDict()
	m.Dict.SetName(t, "__name__", t.Str(name))
	return m
}

// Trace implements Traced.
func (m *Module) Trace(w *Walker) { w.Add(m.Dict.Value()) }

func sideAttrs(h *Header) **Instance {
	return (**Instance)(unsafe.Add(unsafe.Pointer(h), -int(unsafe.Sizeof(h))))
}

// Attrs returns the slots of v, or nil if it has none yet.
func (v Value) Attrs() *Instance {
	switch h := v.p; {
	case h.kind == KindInstance:
		return v.Instance()
	case h.flags&flagSideAttrs != 0:
		return *sideAttrs(h)
	case h.kind == KindFunction && v.Function().extra != nil:
		return v.Function().extra.attrs
	}
	return nil
}

// makeAttrs returns the slots of v, or nil if it can have none.
func makeAttrs(t *Thread, v Value) *Instance {
	if in := v.Attrs(); in != nil {
		return in
	}
	var home **Instance
	switch {
	case v.p.flags&flagSideAttrs != 0:
		home = sideAttrs(v.p)
	case v.p.kind == KindFunction:
		home = &v.Function().Extra(t).attrs
	default:
		return nil
	}
	*home = newInstance(t, v.p.typ, max(v.p.typ.slotHint, 2))
	(*home).Shape = t.rootShape(v.p.typ)
	return *home
}

// LoadOwn returns the attribute in v's own __dict__, or nothing. v is not a class.
func LoadOwn(v Value, name *Str) Value {
	if v.p.typ.Layout == ModuleType {
		if d := v.Module().Dict; d != nil {
			return d.GetStr(name)
		}
		return Value{}
	}
	in := v.Attrs()
	if in == nil {
		return Value{}
	}
	if in.Shape.HasDict() {
		return in.Slot(in.Shape.dictSlot).Dict().GetStr(name)
	}
	if i := in.Shape.Find(name, false); i >= 0 {
		return *in.Slot(i)
	}
	return Value{}
}

// StoreOwn sets an attribute in v's own __dict__, and reports whether it has one.
func StoreOwn(t *Thread, v Value, name *Str, attr Value) bool {
	if v.p.typ.Layout == ModuleType {
		OwnDict(t, v).SetStr(t, name, attr)
		return true
	}
	if v.p.typ.Flags&HasDict == 0 {
		return false
	}
	in := makeAttrs(t, v)
	if in != nil {
		in.store(t, name, attr)
	}
	return in != nil
}

// DeleteOwn removes an attribute from v's own __dict__, and reports whether it was there.
func DeleteOwn(t *Thread, v Value, name *Str) bool {
	return LoadOwn(v, name).p != nil && OwnDict(t, v).DeleteStr(t, name).p != nil
}

// OwnDict returns v's __dict__, or nil if it has none. From then on v's attributes are slower.
func OwnDict(t *Thread, v Value) *Dict {
	if v.p.typ.Layout == ModuleType {
		if v.Module().Dict == nil {
			v.Module().Dict = t.NewDict()
		}
		return v.Module().Dict
	}
	if v.p.typ.Flags&HasDict == 0 {
		return nil
	}
	if in := makeAttrs(t, v); in != nil {
		return in.dict(t)
	}
	return nil
}

// SetOwnDict replaces v's __dict__, and reports whether it can be replaced.
func SetOwnDict(t *Thread, v Value, d *Dict) bool {
	if v.p.typ.Layout == ModuleType || OwnDict(t, v) == nil {
		return false
	}
	in := v.Attrs()
	*in.Slot(in.Shape.dictSlot) = d.Value()
	return true
}

// EachOwn visits the attributes in v's __dict__ in order, and with hidden also its hidden slots,
// without changing how they are stored. visit must not change v.
func EachOwn(v Value, hidden bool, visit func(name, attr Value)) {
	var d *Dict
	if in := v.Attrs(); in != nil {
		path := make([]*Shape, in.Shape.count)
		for s := in.Shape; s.name != nil; s = s.parent {
			path[s.count-1] = s
		}
		for i, s := range path {
			if s.name == dictSlotName {
				d = in.Slot(i).Dict()
			} else if (hidden || !s.hidden) && in.Slot(i).p != nil {
				visit(s.name.Value(), *in.Slot(i))
			}
		}
	}
	if v.p.typ.Layout == ModuleType {
		d = v.Module().Dict
	}
	if d != nil {
		for name, attr := range d.All() {
			visit(name, attr)
		}
	}
}

// LoadSlot returns the hidden slot of v with that name, or nothing.
func LoadSlot(v Value, name *Str) Value {
	if in := v.Attrs(); in != nil {
		if i := in.Shape.Find(name, true); i >= 0 {
			return *in.Slot(i)
		}
	}
	return Value{}
}

// StoreSlot sets a hidden slot, or empties it if attr is nothing. It reports whether v can have slots.
func StoreSlot(t *Thread, v Value, name *Str, attr Value) bool {
	in := makeAttrs(t, v)
	if in == nil {
		return false
	}
	if i := in.Shape.Find(name, true); i >= 0 {
		*in.Slot(i) = attr
		return true
	}
	return in.extend(t, name, true, attr)
}

// SetClass assigns v.__class__. The caller has checked that the two classes have one layout.
func SetClass(t *Thread, v Value, cls *Type) {
	// Caches know a class or module by itself, and a class's attribute by whether it is a descriptor.
	matters := v.p.kind == KindType || cls.Layout == ModuleType || cls.makesDescriptors() || v.p.typ.makesDescriptors()
	if in := v.Attrs(); in != nil {
		in.reshape(t, cls, func(name *Str, attr Value) { in.store(t, name, attr) })
	}
	v.p.typ, v.p.kind = cls, cls.instanceKind
	if cls.Flags&Finalizes != 0 {
		t.WatchQuietly(v)
	}
	if matters {
		t.Engine.InvalidateAll()
	}
}
