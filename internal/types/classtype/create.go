package classtype

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

const matchKinds = object.MatchSequence | object.MatchMapping

// newClass is type.__new__.
func newClass(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	meta, given := args[0].Class(), len(args)-len(kw)-1
	if given != 3 {
		if meta == object.TypeType {
			return nothing, t.TypeError("type() takes 1 or 3 arguments")
		}
		return nothing, t.TypeError("type.__new__() takes exactly 3 arguments (%d given)", given)
	}
	for i, wanted := range [...]*Type{object.StrType, object.TupleType, object.DictType} {
		if !args[i+1].IsA(wanted) {
			return nothing, t.TypeError("type.__new__() argument %d must be %s, not %s", i+1, wanted.Name, args[i+1].TypeName())
		}
	}
	listed := args[2].Tuple().Items
	if err := checkAncestry(t, len(listed)); err != nil {
		return nothing, err
	}
	for _, base := range listed {
		if base.Kind() != object.KindType {
			if entries, err := ops.LookupAttr(t, base, t.Intern("__mro_entries__")); err != nil || !entries.IsNothing() {
				return nothing, cmp.Or(err, t.TypeError("type() doesn't support MRO entry resolution; use types.new_class()"))
			}
		}
	}
	winner, err := mostDerived(t, meta, listed)
	if err != nil {
		return nothing, err
	}
	if winner != meta && !ops.IsNative(winner.Special(object.NewSelf), object.TypeType) {
		create, err := ops.GetAttr(t, winner.Value(), t.Intern("__new__"))
		if err != nil {
			return nothing, err
		}
		return t.CallWith(create, winner.Value(), args[1:], kw)
	}
	if winner.Layout != object.TypeType {
		return nothing, t.TypeError("bases must be types")
	}
	cls, err := create(t, winner, args[1], listed, args[3].Dict())
	if err != nil {
		return nothing, err
	}
	defer t.Release(t.Hold(cls.Value()))
	if err := setNames(t, cls); err != nil {
		return nothing, err
	}
	hook := ops.SuperLookup(cls, cls, t.Intern("__init_subclass__"))
	if hook.IsNothing() { // an mro method put the class last
		return cls.Value(), nil
	}
	if hook, err = ops.Bind(t, hook, nothing, cls); err == nil {
		_, err = t.CallWith(hook, nothing, args[4:], kw)
	}
	return cls.Value(), err
}

// mostDerived returns the metaclass that derives from meta and from those of all the bases.
func mostDerived(t *Thread, meta *Type, bases []Value) (*Type, error) {
	for _, base := range bases {
		if other := base.Type(); !meta.IsSubtype(other) {
			if !other.IsSubtype(meta) {
				return nil, t.TypeError("metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the metaclasses of all its bases")
			}
			meta = other
		}
	}
	return meta, nil
}

func checkName(t *Thread, name Value) error {
	text := name.Str().String()
	t.Fuel -= len(text) >> 6
	if strings.Contains(text, "\x00") {
		return t.ValueError("type name must not contain null characters")
	}
	if !utf8.ValidString(text) {
		_, err := t.Call(object.StrType.Lookup(t.Intern("encode")), name) // for its error about the surrogate
		return err
	}
	return nil
}

func create(t *Thread, meta *Type, name Value, listed []Value, body *object.Dict) (*Type, error) {
	if len(listed) == 0 {
		listed = []Value{object.ObjectType.Value()}
	}
	bases, best, err := checkBases(t, listed)
	if err = cmp.Or(err, checkName(t, name)); err != nil {
		return nil, err
	}
	dict := t.NewDictSized(body.Len() + 3)
	if err := dict.Update(t, body); err != nil {
		return nil, err
	}
	cls := object.NewClass(t, meta, name.Str().String(), best, dict)
	defer t.Release(t.Hold(cls.Value()))
	cls.Flags &^= matchKinds
	for _, base := range bases {
		if cls.Flags |= base.Flags & (object.HasDict | object.HasSlots); cls.Flags&matchKinds == 0 {
			cls.Flags |= base.Flags & matchKinds
		}
	}
	if err := complete(t, cls, bases); err != nil {
		return nil, err
	}
	mro, err := resolveOrder(t, cls, bases)
	if err == nil {
		cls.SetBases(t, bases, mro)
	}
	return cls, err
}

// complete turns the namespace of a class body into the dict of cls.
func complete(t *Thread, cls *Type, bases []*Type) error {
	dict := cls.Dict()
	lacks := func(name string) bool { return dict.GetName(t, name).IsNothing() }
	if lacks("__module__") {
		for caller := range t.Engine.Callers() {
			if module := caller.Globals.GetName(t, "__name__"); !module.IsNothing() {
				dict.SetName(t, "__module__", module)
			}
			break
		}
	}
	if qualname := dict.DeleteStr(t, t.Intern("__qualname__")); !qualname.IsNothing() {
		var ok bool
		if cls.Qualname, ok = qualname.AsString(); !ok {
			return t.TypeError("type __qualname__ must be a str, not %s", qualname.TypeName())
		}
	}
	for _, name := range [...]string{"__new__", "__init_subclass__", "__class_getitem__"} {
		if fn := dict.GetName(t, name); !fn.IsNothing() && fn.Kind() == object.KindFunction {
			wrapper := object.ClassMethodType
			if name == "__new__" {
				wrapper = object.StaticMethodType
			}
			method, err := t.Call(wrapper.Value(), fn)
			if err != nil {
				return err
			}
			dict.SetName(t, name, method)
		}
	}
	if err := cmp.Or(takeCell(t, dict, "__classcell__", cls.Value()), takeCell(t, dict, "__classdictcell__", dict.Value())); err != nil {
		return err
	}
	if err := addStorage(t, cls, bases); err != nil {
		return err
	}
	if lacks("__doc__") {
		dict.SetName(t, "__doc__", object.None)
	}
	if lacks("__hash__") && !lacks("__eq__") {
		dict.SetName(t, "__hash__", object.None)
	}
	return nil
}

func takeCell(t *Thread, dict *object.Dict, name string, v Value) error {
	switch cell := dict.DeleteStr(t, t.Intern(name)); {
	case cell.IsNothing():
	case cell.Kind() != object.KindCell:
		return t.TypeError("%s must be a nonlocal cell, not %s", name, ops.Describe(t, cell.Type().Value()))
	default:
		*cell.Cell().Ref = v
	}
	return nil
}

// setNames calls the __set_name__ of each attribute of a new class.
func setNames(t *Thread, cls *Type) error {
	attributes, err := cls.Dict().Copy(t)
	if err != nil {
		return err
	}
	defer t.Release(t.Hold(attributes.Value()))
	for name, attr := range attributes.All() {
		if err := t.Spend(1); err != nil {
			return err
		}
		_, err := ops.CallNamed(t, attr, "__set_name__", cls.Value(), name)
		if e, ok := err.(*object.Exception); ok {
			note := fmt.Sprintf("Error calling __set_name__ on '%s' instance %s in '%s'", attr.TypeName(), ops.Describe(t, name), cls.Name)
			if _, failed := ops.CallMethod(t, e.Value(), "add_note", t.Str(note)); failed != nil {
				return failed
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
