package collections

import (
	"math"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/dict"
	"github.com/coil/coil/internal/types/sequence"
)

// An OrderedDict is stored as a dict, which can already move an item to either end. Its methods
// go through __setitem__ and the like where CPython's do, for the sake of subclasses.
var (
	orderedType       = object.DeclareSubtype("collections.OrderedDict", object.DictType, object.Subclassable|object.HasDict)
	orderedKeysType   = object.DeclareSubtype("odict_keys", dict.KeysType, 0)
	orderedValuesType = object.DeclareSubtype("odict_values", dict.ValuesType, 0)
	orderedItemsType  = object.DeclareSubtype("odict_items", dict.ItemsType, 0)
)

func orderedViewMembers() []object.Member {
	iterator := func(backward bool) func(*Thread, Value) (Value, error) {
		return func(t *Thread, self Value) (Value, error) {
			view := dict.ViewOf(self)
			return dict.IterateOrdered(t, view.Dict, view.Part, backward), nil
		}
	}
	return []object.Member{def.Func1("__iter__(self, /)", iterator(false)), def.Func1("__reversed__(self, /)", iterator(true))}
}

func orderedMembers() []object.Member {
	iterator := func(backward bool) func(*Thread, *object.Dict) (Value, error) {
		return func(t *Thread, d *object.Dict) (Value, error) {
			return dict.IterateOrdered(t, d, dict.Keys, backward), nil
		}
	}
	like := func(t *Thread, self, items Value) (Value, error) { return t.Call(self.Type().Value(), items) }
	return append(unions(like, assignAll),
		def.Raw("__init__(self, other=(), /, **kwargs)", updateOrdered),
		def.Raw("update(self, other=(), /, **kwargs)", updateOrdered),
		def.Func2("__ior__(self, value, /)", func(t *Thread, self, other Value) (Value, error) { return self, assignAll(t, self, other) }),
		def.Unhashable(),
		def.Func2("__eq__(self, value, /)", orderedEquality(true)),
		def.Func2("__ne__(self, value, /)", orderedEquality(false)),
		def.Func1("__repr__(self, /)", orderedRepr),
		def.Func1("__iter__(self, /)", iterator(false)),
		def.Func1("__reversed__(self, /)", iterator(true)),
		def.Getter("__dict__", func(t *Thread, self Value) (*object.Dict, error) { return object.OwnDict(t, self), nil }),
		dict.ViewMethod("keys", orderedKeysType, dict.Keys),
		dict.ViewMethod("values", orderedValuesType, dict.Values),
		dict.ViewMethod("items", orderedItemsType, dict.Items),
		def.Proc3("move_to_end(self, /, key, last=True)", moveToEnd),
		def.Func2("popitem(self, /, last=True)", func(t *Thread, d *object.Dict, last bool) (Value, error) {
			if d.Len() == 0 {
				return nothing, t.Raise(object.KeyError, "dictionary is empty")
			}
			key, v := d.Pop(t, last)
			return t.Pair(key, v), nil
		}),
		def.Func3("pop(self, /, key, default=...)", dict.Pop),
		def.Func3("setdefault(self, /, key, default=None)", orderedSetDefault),
		def.Func3("fromkeys(cls, /, iterable, value=None)", dict.FromKeys),
		def.Func1("copy(self, /)", func(t *Thread, self Value) (Value, error) {
			out, err := t.Call(self.Type().Value())
			if err != nil {
				return nothing, err
			}
			return out, assignAll(t, out, self)
		}),
		def.Func1("__reduce__(self, /)", func(t *Thread, self Value) (Value, error) {
			state, err := sequence.State(t, self)
			if err != nil {
				return nothing, err
			}
			return reduceMapping(t, self, state)
		}),
	)
}

func moveToEnd(t *Thread, d *object.Dict, key Value, last bool) error {
	end, _, _ := d.Next(0)
	if last {
		end, _, _ = d.Previous(math.MaxInt)
	}
	if end == key {
		return nil
	}
	found, err := d.MoveToEnd(t, key, last)
	if !found && err == nil {
		err = t.KeyError(key)
	}
	return err
}

func orderedSetDefault(t *Thread, self, key, byDefault Value) (Value, error) {
	found, err := ops.Contains(t, self, key)
	switch {
	case err != nil:
		return nothing, err
	case found:
		return ops.GetItem(t, self, key)
	}
	return byDefault, ops.SetItem(t, self, key, byDefault)
}

// assignAll does self[key] = value for each item of a mapping or an iterable of pairs.
func assignAll(t *Thread, self, items Value) error {
	defer t.Release(t.Hold(self))
	assign := func(key, v Value) error { return ops.SetItem(t, self, key, v) }
	if isMapping, err := ops.EachPair(t, items, assign); isMapping || err != nil {
		return err
	}
	return ops.Each(t, items, func(v Value) error {
		pair, err := ops.ToTuple(t, v)
		switch {
		case err != nil:
			return err
		case len(pair.Items) > 2:
			return t.ValueError("too many values to unpack (expected 2)")
		case len(pair.Items) == 1:
			return t.ValueError("need more than 1 value to unpack")
		case len(pair.Items) == 0:
			return t.ValueError("need more than 0 values to unpack")
		}
		return assign(pair.Items[0], pair.Items[1])
	})
}

func updateOrdered(t *Thread, args []Value, kw []*object.Str) (_ Value, err error) {
	given := len(args) - len(kw)
	if given > 2 {
		return nothing, t.TypeError("expected at most 1 argument, got %d", given-1)
	}
	if given == 2 {
		err = assignAll(t, args[0], args[1])
	}
	for i := 0; i < len(kw) && err == nil; i++ {
		err = ops.SetItem(t, args[0], kw[i].Value(), args[given+i])
	}
	return object.None, err
}

func orderedEquality(wanted bool) func(*Thread, *object.Dict, Value) (Value, error) {
	return func(t *Thread, d *object.Dict, other Value) (Value, error) {
		e, ok := object.As[object.Dict](other)
		if !ok {
			return object.NotImplemented, nil
		}
		equal, err := t.EqualDicts(d, e)
		if equal && other.IsA(orderedType) {
			equal, err = sameOrder(t, d, e)
		}
		return object.Bool(equal == wanted), err
	}
}

func sameOrder(t *Thread, d, e *object.Dict) (bool, error) {
	at := 0
	for key := range d.All() {
		var other Value
		if other, _, at = e.Next(at); other.IsNothing() {
			return false, nil
		}
		if equal, err := t.Equal(key, other); err != nil || !equal {
			return false, err
		}
		if err := t.Spend(1); err != nil {
			return false, err
		}
	}
	return true, nil
}

func orderedRepr(t *Thread, d *object.Dict) (Value, error) {
	if d.Len() == 0 {
		return t.Str(d.Type().Name + "()"), nil
	}
	return ops.ReprOnce(t, d.Value(), "...", func(b *object.Builder) error {
		plain := t.NewDict()
		if err := dict.Update(t, plain, d.Value()); err != nil {
			return err
		}
		b.Add(d.Type().Name + "(")
		defer b.AddByte(')')
		return ops.AddRepr(t, b, plain.Value())
	})
}
