// Package dict gives dict its members, and has its views and mappingproxy.
package dict

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/set"
)

type (
	// Value is any Python value.
	Value = object.Value
	// Thread is the running interpreter.
	Thread = object.Thread
)

var nothing Value

// Define gives dict its members.
func Define() { object.DictType.Define(members) }

func members() []object.Member {
	return []object.Member{
		def.BlankNew(),
		def.Raw("__init__(self, other=(), /, **kwargs)", updater("dict")),
		def.Unhashable(),
		def.Func1("__repr__(self, /)", Repr),
		def.Func2("__eq__(self, value, /)", equality(true)),
		def.Func2("__ne__(self, value, /)", equality(false)),
		def.Func1("__len__(self, /)", func(_ *Thread, d *object.Dict) (int, error) { return d.Len(), nil }),
		def.Func1("__iter__(self, /)", func(t *Thread, d *object.Dict) (Value, error) { return iterate(t, d, Keys, false), nil }),
		def.Func1("__reversed__(self, /)", func(t *Thread, d *object.Dict) (Value, error) { return iterate(t, d, Keys, true), nil }),
		def.Func2("__getitem__(self, key, /)", ops.DictItem),
		def.Proc3("__setitem__(self, key, value, /)", func(t *Thread, d *object.Dict, key, v Value) error {
			return d.Set(t, key, v)
		}),
		def.Proc2("__delitem__(self, key, /)", func(t *Thread, d *object.Dict, key Value) error {
			v, err := d.Delete(t, key)
			if v.IsNothing() && err == nil {
				err = t.KeyError(key)
			}
			return err
		}),
		def.Func2("__contains__(self, key, /)", func(t *Thread, d *object.Dict, key Value) (bool, error) {
			v, err := d.Get(t, key)
			return !v.IsNothing(), err
		}),
		def.Func2("__or__(self, value, /)", merge),
		def.Func2("__ror__(self, value, /)", func(t *Thread, self, other Value) (Value, error) { return merge(t, other, self) }),
		def.Func2("__ior__(self, value, /)", func(t *Thread, d *object.Dict, other Value) (Value, error) {
			return d.Value(), Update(t, d, other)
		}),
		def.Fast(def.Func3("get(self, key, default=None, /)", get), quickGet),
		def.Func3("setdefault(self, key, default=None, /)", func(t *Thread, d *object.Dict, key, v Value) (Value, error) {
			return d.SetDefault(t, key, v)
		}),
		def.Func3("pop(self, key, default=..., /)", Pop),
		def.Func1("popitem(self, /)", func(t *Thread, d *object.Dict) (Value, error) {
			if d.Len() == 0 {
				return nothing, t.Raise(object.KeyError, "popitem(): dictionary is empty")
			}
			key, v := d.Pop(t, true)
			return t.Pair(key, v), nil
		}),
		ViewMethod("keys", KeysType, Keys),
		ViewMethod("values", ValuesType, Values),
		ViewMethod("items", ItemsType, Items),
		def.Raw("update(self, other=(), /, **kwargs)", updater("update")),
		def.Func3("fromkeys(cls, iterable, value=None, /)", FromKeys),
		def.Proc1("clear(self, /)", func(t *Thread, d *object.Dict) error {
			d.Clear(t)
			return nil
		}),
		def.Func1("copy(self, /)", func(t *Thread, d *object.Dict) (*object.Dict, error) {
			out := t.NewDictFor(d)
			return out, Update(t, out, d.Value())
		}),
		def.Generic(),
	}
}

func get(t *Thread, d *object.Dict, key, byDefault Value) (Value, error) {
	v, err := d.Get(t, key)
	if v.IsNothing() {
		return byDefault, err
	}
	return v, nil
}

func quickGet(t *Thread, args []Value) (Value, error) {
	switch {
	case len(args) == 2 && args[0].IsA(object.DictType):
		return get(t, args[0].Dict(), args[1], object.None)
	case len(args) == 3 && args[0].IsA(object.DictType):
		return get(t, args[0].Dict(), args[1], args[2])
	}
	return nothing, nil
}

// Pop is dict.pop; byDefault may be nothing.
func Pop(t *Thread, d *object.Dict, key, byDefault Value) (Value, error) {
	if d.Len() > 0 {
		if v, err := d.Delete(t, key); err != nil || !v.IsNothing() {
			return v, err
		}
	}
	if byDefault.IsNothing() {
		return nothing, t.KeyError(key)
	}
	return byDefault, nil
}

// FromKeys is dict.fromkeys.
func FromKeys(t *Thread, cls, keys, v Value) (Value, error) {
	out, err := t.Call(cls)
	if err != nil {
		return nothing, err
	}
	defer t.Release(t.Hold(out))
	if out.Kind() != object.KindDict {
		return out, ops.Each(t, keys, func(key Value) error { return ops.SetItem(t, out, key, v) })
	}
	return out, set.EachHashed(t, keys, "dict key", func(key Value, hash int64) error { return out.Dict().SetHashed(t, key, hash, v) })
}

func updater(name string) object.NativeFunc {
	return func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
		return object.None, UpdateFromCall(t, name, args[0].Dict(), args[1:], kw)
	}
}

// UpdateFromCall is d.update(*args, **kw), for the function called name.
func UpdateFromCall(t *Thread, name string, d *object.Dict, args []Value, kw []*object.Str) (err error) {
	given := len(args) - len(kw)
	if given > 1 {
		return t.TypeError("%s expected at most 1 argument, got %d", name, given)
	}
	if given == 1 {
		err = Update(t, d, args[0])
	}
	for i := 0; i < len(kw) && err == nil; i++ {
		err = d.Set(t, kw[i].Value(), args[given+i])
	}
	return err
}

// Update is d.update(other), for a mapping or an iterable of pairs.
func Update(t *Thread, d *object.Dict, other Value) error {
	defer t.Release(t.Hold(d.Value()))
	if done, err := ops.AddPairs(t, d, other); done {
		return err
	}
	if source, ok := object.As[object.Dict](other); ok && ops.IsNative(other.Type().Special(object.Iter), object.DictType) {
		if source == d {
			return nil
		}
		return d.Update(t, source)
	}
	if ops.ItemsOf(other) == nil && other.Kind() != object.KindGenerator {
		isMapping, err := ops.EachPair(t, other, func(key, v Value) error { return d.Set(t, key, v) })
		if isMapping || err != nil {
			return err
		}
	}
	position := -1
	return ops.Each(t, other, func(pair Value) error {
		position++
		return ops.AddPair(t, d, pair, position)
	})
}

func merge(t *Thread, a, b Value) (Value, error) {
	if !a.IsA(object.DictType) || !b.IsA(object.DictType) {
		return object.NotImplemented, nil
	}
	out := t.NewDict()
	if err := Update(t, out, a); err != nil {
		return nothing, err
	}
	return out.Value(), Update(t, out, b)
}

func equality(wanted bool) func(*Thread, *object.Dict, Value) (Value, error) {
	return func(t *Thread, d *object.Dict, other Value) (Value, error) {
		e, ok := object.As[object.Dict](other)
		if !ok {
			return object.NotImplemented, nil
		}
		equal, err := t.EqualDicts(d, e)
		return object.Bool(equal == wanted), err
	}
}

// Repr is dict.__repr__.
func Repr(t *Thread, d *object.Dict) (Value, error) {
	return ops.ReprOnce(t, d.Value(), "{...}", func(b *object.Builder) error {
		b.AddByte('{')
		separator := ""
		for key, v := range d.All() {
			b.Add(separator)
			if err := ops.AddRepr(t, b, key); err != nil {
				return err
			}
			b.Add(": ")
			if err := ops.AddRepr(t, b, v); err != nil {
				return err
			}
			separator = ", "
		}
		b.AddByte('}')
		return nil
	})
}
