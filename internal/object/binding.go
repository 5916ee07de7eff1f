package object

// This file tells the VM's caches of changes to the dicts that they point into.

// DictRole says as what a dict has been looked in by the VM's caches.
type DictRole uint8

// The roles.
const (
	AsNamespace DictRole = 1 << iota // globals, builtins or a module's attributes
	AsClass
	AsCode // with no dict and no name: some function has been given other code
)

// Binding returns where the value for a name is, or nil. The answer holds until Engine.Invalidate is
// called for d and that name.
func (d *Dict) Binding(name *Str, role DictRole) *Value {
	d.NoteRole(role)
	if e := d.strEntry(name, true); e != nil {
		return &e.value
	}
	return nil
}

// NoteRole has changes to d reported, as Binding does.
func (d *Dict) NoteRole(role DictRole) {
	if d.flags&flagShared == 0 {
		d.roles |= role
	}
}

// Position returns where a name is among d's entries, or -1. It is a guess for At: other dicts that were
// filled alike have it there too.
func (d *Dict) Position(name *Str) int { return d.findStr(name) }

// At returns where the value of the entry at a position is, if its key is that very name, and otherwise nil.
func (d *Dict) At(position int, name *Str) *Value {
	if uint(position) < uint(len(d.entries)) && d.entries[position].key.p == &name.Header {
		return &d.entries[position].value
	}
	return nil
}

// keyChanged follows adding or removing a key.
func (d *Dict) keyChanged(t *Thread, key Value) {
	d.version++
	if d.roles != 0 {
		d.invalidate(t, key)
	}
}

// keysMoved follows moving the entries or adding many, and comes before removing them all.
func (d *Dict) keysMoved(t *Thread) {
	d.version++
	if d.roles != 0 {
		for key := range d.All() {
			d.invalidate(t, key)
		}
	}
}

func (d *Dict) invalidate(t *Thread, key Value) {
	if name, ok := key.AsString(); ok {
		t.Engine.Invalidate(d, d.roles, name)
	}
}

// IsInert reports whether v, found in a class, is simply the attribute. Whatever could make it a
// descriptor empties every cache: see Type.SetAttr and SetClass.
func IsInert(v Value) bool { return !v.p.typ.makesDescriptors() }

func (c *Type) makesDescriptors() bool {
	return c.Special(Get).p != nil || c.Special(SetDescriptor).p != nil || c.Special(Delete).p != nil
}

// invalidate follows a change of the binding of name in c from old to v, either of which may be nothing.
func (c *Type) invalidate(t *Thread, name *Str, old, v Value) {
	special, isSpecial := SpecialNamed(name.s)
	switch {
	case isSpecial && (special == Get || special == SetDescriptor || special == Delete):
		t.Engine.InvalidateAll() // an instance of c may be an attribute of any class
	case c.dict.roles == 0:
	case isSpecial && special.decidesLookups():
		t.Engine.InvalidateAll()
	case isSpecial || old.p == nil || v.p == nil || !IsInert(old) || !IsInert(v):
		c.dict.invalidate(t, name.Value())
	}
}

// decidesLookups reports whether caches for other names rely on what a class has for s.
func (s Special) decidesLookups() bool {
	switch s {
	case GetAttribute, GetAttr, SetAttr, DelAttr, ClaimedClass, NewSelf, CallSelf:
		return true
	}
	return false
}
