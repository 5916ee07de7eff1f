// Package functools is the module _functools, the native part of functools.
package functools

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
)

type (
	// Value is any Python value.
	Value = object.Value
	// Thread is the running interpreter.
	Thread = object.Thread
)

var nothing Value

// Module is _functools.
var Module = &def.Module{Name: "_functools", Members: func() []object.Member {
	return append(ownMembers(),
		def.OnlyCalls(def.Func3("reduce(function, iterable, /, initial=...)", reduce), "function"),
		def.Func1("cmp_to_key(mycmp)", func(t *Thread, compare Value) (*comparedKey, error) { return newKey(t, compare, nothing), nil }),
		def.Const("Placeholder", placeholder),
		def.Class(placeholderType), def.Class(partialType), def.Class(cacheType),
	)
}}

func reduce(t *Thread, fn, iterable, total Value) (Value, error) {
	if !ops.IsIterable(iterable) {
		return nothing, t.TypeError("reduce() arg 2 must support iteration")
	}
	items, err := sequence.Open(t, iterable)
	if err != nil {
		return nothing, err
	}
	defer t.Release(t.Hold(items.Source()))
	for err == nil {
		mark := t.Hold(total)
		var v Value
		if v, err = items.Next(t); v.IsNothing() {
			break
		}
		if total.IsNothing() {
			total = v
		} else {
			total, err = t.Call(fn, total, v)
		}
		t.Release(mark)
	}
	if total.IsNothing() && err == nil {
		err = t.TypeError("reduce() of empty iterable with no initial value")
	}
	return total, err
}

// comparedKey is what cmp_to_key returns and, once it has an item, what calling that returns.
type comparedKey struct {
	object.Header
	compare, item Value
}

var comparedKeyType = object.Declare[comparedKey]("functools.KeyWrapper", object.ObjectType, 0)

func newKey(t *Thread, compare, item Value) *comparedKey {
	k := object.New[comparedKey](t, comparedKeyType)
	k.compare, k.item = compare, item
	return k
}

func (k *comparedKey) Trace(w *object.Walker) { w.Add(k.compare, k.item) }

func (*comparedKey) Members() []object.Member {
	return append(def.Comparisons(compareKeys),
		def.Unhashable(),
		def.Func2("__call__(self, obj)", func(t *Thread, k *comparedKey, item Value) (*comparedKey, error) {
			return newKey(t, k.compare, item), nil
		}),
		def.Getter("obj", func(_ *Thread, k *comparedKey) (Value, error) { return k.item, nil }),
	)
}

func compareKeys(t *Thread, op bytecode.Comparison, k *comparedKey, other Value) (Value, error) {
	o, ok := object.As[comparedKey](other)
	if !ok {
		return nothing, t.TypeError("other argument must be K instance")
	}
	if k.item.IsNothing() || o.item.IsNothing() {
		return nothing, t.Raise(object.AttributeError, "object")
	}
	order, err := t.Call(k.compare, k.item, o.item)
	if err != nil {
		return nothing, err
	}
	return ops.Compare(t, op, order, object.Int64(0))
}

// wrapperMembers lists what makes a callable act as a function does: it binds, and has a __dict__.
func wrapperMembers() []object.Member {
	return []object.Member{
		def.Func3("__get__(self, instance, owner=None, /)", func(t *Thread, self, instance, _ Value) (Value, error) {
			if instance.IsNone() {
				return self, nil
			}
			return t.Bind(self, instance), nil
		}),
		def.Attribute("__dict__", func(t *Thread, self Value) (*object.Dict, error) { return object.OwnDict(t, self), nil }, setDict),
	}
}

func setDict(t *Thread, self, v Value) error {
	if v.IsNothing() {
		return t.TypeError("cannot delete __dict__")
	}
	d, ok := object.As[object.Dict](v)
	if !ok {
		return t.TypeError("__dict__ must be set to a dictionary, not a '%s'", v.TypeName())
	}
	object.SetOwnDict(t, self, d)
	return nil
}
