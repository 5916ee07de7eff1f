package collections

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/dict"
)

type defaultDict struct {
	object.Dict
	factory Value
}

var defaultDictType = object.Declare[defaultDict]("collections.defaultdict", object.DictType, object.Subclassable)

func (d *defaultDict) Trace(w *object.Walker) {
	d.Dict.Trace(w)
	w.Add(d.factory)
}

func (*defaultDict) Members() []object.Member {
	clone := func(t *Thread, self Value) (Value, error) { return defaultDictLike(t, self, self) }
	return append(unions(defaultDictLike, updateDict),
		def.BlankNew(),
		def.Raw("__init__(self, default_factory=None, other=(), /, **kwargs)", initDefaultDict),
		def.Func2("__missing__(self, key, /)", missing),
		def.Attribute("default_factory", func(_ *Thread, d *defaultDict) (Value, error) { return d.factory, nil },
			func(_ *Thread, d *defaultDict, factory Value) error {
				d.factory = factory
				return nil
			}),
		def.Func1("__repr__(self, /)", defaultDictRepr),
		def.Func1("copy(self, /)", clone),
		def.Func1("__copy__(self, /)", clone),
		def.Func1("__reduce__(self, /)", func(t *Thread, d *defaultDict) (Value, error) {
			if d.factory.Absent() {
				return reduceMapping(t, d.Value(), object.None)
			}
			return reduceMapping(t, d.Value(), object.None, d.factory)
		}),
	)
}

func initDefaultDict(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	d, _ := object.As[defaultDict](args[0])
	factory, args := nothing, args[1:]
	if len(args) > len(kw) {
		if factory, args = args[0], args[1:]; !factory.IsNone() && !ops.IsCallable(factory) {
			return nothing, t.TypeError("first argument must be callable or None")
		}
	}
	d.factory = factory
	return object.None, dict.UpdateFromCall(t, "dict", &d.Dict, args, kw)
}

func missing(t *Thread, d *defaultDict, key Value) (Value, error) {
	if d.factory.Absent() {
		return nothing, t.KeyError(key)
	}
	v, err := t.Call(d.factory)
	if err != nil {
		return nothing, err
	}
	return d.SetDefault(t, key, v)
}

func defaultDictLike(t *Thread, self, items Value) (Value, error) {
	d, _ := object.As[defaultDict](self)
	return t.Call(self.Type().Value(), d.factory.OrNone(), items)
}

func updateDict(t *Thread, self, items Value) error {
	d, ok := object.As[object.Dict](self)
	if !ok {
		return t.TypeError("expected a dict, not %s", self.TypeName())
	}
	return dict.Update(t, d, items)
}

func defaultDictRepr(t *Thread, d *defaultDict) (Value, error) {
	items, err := dict.Repr(t, &d.Dict)
	if err != nil {
		return nothing, err
	}
	factory := d.factory.OrNone()
	shown, err := ops.ReprOnce(t, factory, "...", func(b *object.Builder) error { return ops.AddRepr(t, b, factory) })
	if err != nil {
		return nothing, err
	}
	b := t.Builder()
	for _, part := range []string{d.Type().Name, "(", shown.Str().String(), ", ", items.Str().String(), ")"} {
		b.Add(part)
	}
	return b.Str()
}
