// Package collections is the module _collections, the native part of collections.
package collections

import (
	"fmt"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type (
	// Value is any Python value.
	Value = object.Value
	// Thread is the running interpreter.
	Thread = object.Thread
)

var (
	nothing Value
	nameGet = object.SharedStr("get")
)

// Module is _collections.
var Module = &def.Module{Name: "_collections", Members: func() []object.Member {
	orderedType.Define(orderedMembers)
	for _, cls := range []*object.Type{orderedKeysType, orderedValuesType, orderedItemsType} {
		cls.Define(orderedViewMembers)
	}
	return []object.Member{
		def.Class(dequeType), def.Class(defaultDictType), def.Class(orderedType), def.Class(fieldType),
		def.Class(dequeForwardType), def.Class(dequeBackwardType),
		def.Proc2("_count_elements(mapping, iterable, /)", countElements),
	}
}}

func countElements(t *Thread, mapping, iterable Value) error {
	cls, one := mapping.Type(), object.Int64(1)
	d, plain := object.As[object.Dict](mapping)
	if !plain || !ops.IsNative(cls.Lookup(nameGet), object.DictType) || !ops.IsNative(cls.Special(object.SetItem), object.DictType) {
		return ops.Each(t, iterable, func(key Value) error {
			n, err := ops.CallMethod(t, mapping, "get", key, object.Int64(0))
			if err == nil {
				n, err = ops.Binary(t, bytecode.Add, n, one)
			}
			if err != nil {
				return err
			}
			return ops.SetItem(t, mapping, key, n)
		})
	}
	return ops.Each(t, iterable, func(key Value) error {
		hash, err := t.KeyHash(key, "dict key")
		if err != nil {
			return err
		}
		if done, err := d.Count(t, key, hash); done {
			return err
		}
		n, err := d.GetHashed(t, key, hash)
		if n.IsNothing() {
			n = one
		} else {
			n, err = ops.Binary(t, bytecode.Add, n, one)
		}
		if err != nil {
			return err
		}
		return d.SetHashed(t, key, hash, n)
	})
}

// field is the descriptor of one field of a named tuple.
type field struct {
	object.Header
	index int
	doc   Value
}

var fieldType = object.Declare[field]("collections._tuplegetter", object.ObjectType, 0)

func (f *field) Trace(w *object.Walker) { w.Add(f.doc) }

// TupleIndex implements ops.TupleField.
func (f *field) TupleIndex() int { return f.index }

func getField(t *Thread, f *field, v, _ Value) (Value, error) {
	if v.IsNone() {
		return f.Value(), nil
	}
	p, ok := object.As[object.Tuple](v)
	if !ok {
		return nothing, t.TypeError("descriptor for index '%d' for tuple subclasses doesn't apply to '%s' object", f.index, v.TypeName())
	}
	if uint(f.index) >= uint(len(p.Items)) {
		return nothing, t.Raise(object.IndexError, "tuple index out of range")
	}
	return p.Items[f.index], nil
}

func (*field) Members() []object.Member {
	return []object.Member{
		def.Func3("__new__(cls, index, doc, /)", func(t *Thread, cls *object.Type, index int, doc Value) (*field, error) {
			f := object.New[field](t, cls)
			f.index, f.doc = index, doc
			return f, nil
		}),
		def.Func3("__get__(self, instance, owner=None, /)", getField),
		def.Proc3("__set__(self, instance, value, /)", func(t *Thread, _, _, _ Value) error {
			return t.Raise(object.AttributeError, "can't set attribute")
		}),
		def.Proc2("__delete__(self, instance, /)", func(t *Thread, _, _ Value) error {
			return t.Raise(object.AttributeError, "can't delete attribute")
		}),
		def.Attribute("__doc__", func(_ *Thread, f *field) (Value, error) { return f.doc, nil }, func(_ *Thread, f *field, doc Value) error {
			f.doc = doc.OrNone()
			return nil
		}),
		def.Func1("__repr__(self, /)", func(t *Thread, f *field) (string, error) {
			return fmt.Sprintf("_tuplegetter(%d, %s)", f.index, ops.Describe(t, f.doc)), nil
		}),
		def.Func1("__reduce__(self, /)", func(t *Thread, f *field) (Value, error) {
			return t.Tuple(f.Type().Value(), t.Tuple(object.Int(f.index), f.doc)), nil
		}),
	}
}

// reduceMapping is the __reduce__ of a dict subclass that is made from args and then given its items.
func reduceMapping(t *Thread, self, state Value, args ...Value) (Value, error) {
	items, err := ops.CallMethod(t, self, "items")
	if err == nil {
		items, err = ops.Iter(t, items)
	}
	return t.Tuple(self.Type().Value(), t.Tuple(args...), state, object.None, items), err
}

// unions defines | for a dict subclass. like makes an instance of self's class from a dict, and
// update adds another's items to it.
func unions(like func(t *Thread, self, items Value) (Value, error), update func(t *Thread, self, items Value) error) []object.Member {
	union := func(t *Thread, self, a, b Value) (Value, error) {
		if !a.IsA(object.DictType) || !b.IsA(object.DictType) {
			return object.NotImplemented, nil
		}
		out, err := like(t, self, a)
		if err != nil {
			return nothing, err
		}
		return out, update(t, out, b)
	}
	return []object.Member{
		def.Func2("__or__(self, value, /)", func(t *Thread, self, other Value) (Value, error) { return union(t, self, self, other) }),
		def.Func2("__ror__(self, value, /)", func(t *Thread, self, other Value) (Value, error) { return union(t, self, other, self) }),
	}
}
