package dict

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
	"github.com/coil/coil/internal/types/set"
)

// View is the result of keys(), values() or items().
type View struct {
	object.Header
	Dict *object.Dict
	Part Part
}

// setView is a View of keys or items, which acts as a set.
type setView struct{ View }

// The types of the views.
var (
	KeysType   = object.Declare[setView]("dict_keys", object.ObjectType, 0)
	ValuesType = object.Declare[View]("dict_values", object.ObjectType, 0)
	ItemsType  = object.Declare[setView]("dict_items", object.ObjectType, 0)
)

// ViewMethod defines the method name, which makes a view of class cls.
func ViewMethod(name string, cls *object.Type, part Part) object.Member {
	create := func(t *Thread, d *object.Dict) (Value, error) {
		var view *View
		if part == Values {
			view = object.New[View](t, cls)
		} else {
			view = &object.New[setView](t, cls).View
		}
		view.Dict, view.Part = d, part
		return view.Value(), nil
	}
	return def.Fast(def.Func1(name+"(self, /)", create), func(t *Thread, args []Value) (Value, error) {
		if len(args) != 1 || args[0].Kind() != object.KindDict || cls.Base != object.ObjectType {
			return nothing, nil
		}
		return create(t, args[0].Dict())
	})
}

// ViewOf returns the View that v is.
func ViewOf(v Value) *View {
	if view, ok := object.As[setView](v); ok {
		return &view.View
	}
	view, _ := object.As[View](v)
	return view
}

// Trace implements object.Traced.
func (v *View) Trace(w *object.Walker) { w.Add(v.Dict.Value()) }

// Cursor returns the view's unboxed iterator, or nothing.
func (v *View) Cursor() Value {
	return v.Dict.Cursor(v.Part)
}

// Members lists what every view has.
func (*View) Members() []object.Member {
	iterator := func(backward bool) func(*Thread, Value) (Value, error) {
		return func(t *Thread, self Value) (Value, error) {
			view := ViewOf(self)
			return iterate(t, view.Dict, view.Part, backward), nil
		}
	}
	return []object.Member{
		def.Func1("__len__(self, /)", func(_ *Thread, self Value) (int, error) { return ViewOf(self).Dict.Len(), nil }),
		def.Func1("__iter__(self, /)", iterator(false)),
		def.Func1("__reversed__(self, /)", iterator(true)),
		def.Func1("__repr__(self, /)", viewRepr),
		def.Getter("mapping", func(t *Thread, self Value) (Value, error) { return NewProxy(t, ViewOf(self).Dict.Value()), nil }),
	}
}

func viewRepr(t *Thread, self Value) (Value, error) {
	return ops.ReprOnce(t, self, "...", func(b *object.Builder) error {
		items, err := ops.ToList(t, self)
		if err != nil {
			return err
		}
		b.Add(self.TypeName() + "([")
		defer b.Add("])")
		return sequence.AddReprs(t, b, &items.Items)
	})
}

func (*setView) Members() []object.Member {
	members := append(new(View).Members(),
		def.Unhashable(),
		def.Func2("__contains__(self, key, /)", viewContains),
		def.Func2("__and__(self, value, /)", viewIntersection),
		def.Func2("__rand__(self, value, /)", viewIntersection),
		def.Func2("isdisjoint(self, other, /)", viewIsDisjoint),
	)
	members = append(members, def.Comparisons(compareView)...)
	members = append(members, viewOperator("or", throughSet(set.Update))...)
	members = append(members, viewOperator("sub", throughSet(set.DifferenceUpdate))...)
	return append(members, viewOperator("xor", viewSymmetricDifference)...)
}

func viewContains(t *Thread, view *setView, item Value) (bool, error) {
	if view.Part == Keys {
		v, err := view.Dict.Get(t, item)
		return !v.IsNothing(), err
	}
	pair, ok := object.As[object.Tuple](item)
	if !ok || len(pair.Items) != 2 {
		return false, nil
	}
	v, err := view.Dict.Get(t, pair.Items[0])
	if v.IsNothing() {
		return false, err
	}
	return t.Equal(v, pair.Items[1])
}

// setSize returns the size of a set or a set-like view, or -1.
func setSize(v Value) int {
	if s, ok := object.As[object.Set](v); ok {
		return s.Len()
	}
	if view, ok := object.As[setView](v); ok {
		return view.Dict.Len()
	}
	return -1
}

// eachWhere visits the items of source for which being in filter is as wanted.
func eachWhere(t *Thread, source, filter Value, wanted bool, visit func(Value) error) error {
	return ops.Each(t, source, func(v Value) error {
		if found, err := ops.Contains(t, filter, v); err != nil || found != wanted {
			return err
		}
		return visit(v)
	})
}

// noneWhere reports whether eachWhere would visit nothing.
func noneWhere(t *Thread, source, filter Value, wanted bool) (bool, error) {
	none := true
	err := eachWhere(t, source, filter, wanted, func(Value) error {
		none = false
		return ops.Break
	})
	return none, err
}

func compareView(t *Thread, op bytecode.Comparison, self, other Value) (Value, error) {
	if setSize(other) < 0 {
		return object.NotImplemented, nil
	}
	return set.Compare(op, setSize(self), setSize(other), func(swapped bool) (bool, error) {
		if swapped {
			return noneWhere(t, other, self, false)
		}
		return noneWhere(t, self, other, false)
	})
}

func viewIsDisjoint(t *Thread, self, other Value) (bool, error) {
	if setSize(other) > setSize(self) {
		self, other = other, self
	}
	return noneWhere(t, other, self, true)
}

func viewIntersection(t *Thread, self, other Value) (Value, error) {
	if setSize(other) > setSize(self) && other.Kind() != object.KindFrozenSet {
		self, other = other, self
	}
	out := t.NewSet()
	defer t.Release(t.Hold(out.Value()))
	return out.Value(), eachWhere(t, other, self, true, func(v Value) error { return out.Add(t, v) })
}

// viewSymmetricDifference hashes only the items that differ, so equal values need not be hashable.
func viewSymmetricDifference(t *Thread, a, b Value) (Value, error) {
	if !a.IsA(ItemsType) || !b.IsA(ItemsType) {
		return throughSet(set.SymmetricDifferenceUpdate)(t, a, b)
	}
	out := t.NewSet()
	defer t.Release(t.Hold(out.Value()))
	add := func(v Value) error { return out.Add(t, v) }
	if err := eachWhere(t, b, a, false, add); err != nil {
		return nothing, err
	}
	return out.Value(), eachWhere(t, a, b, false, add)
}

type binary = func(t *Thread, a, b Value) (Value, error)

func throughSet(update func(*Thread, *object.Set, Value) error) binary {
	return func(t *Thread, a, b Value) (Value, error) {
		if a.Type() == KeysType && ViewOf(a).Dict.Type() == object.DictType {
			a = ViewOf(a).Dict.Value()
		}
		out, err := set.From(t, object.SetType, a)
		if err != nil {
			return nothing, err
		}
		return out.Value(), update(t, out, b)
	}
}

func viewOperator(name string, apply binary) []object.Member {
	return []object.Member{
		def.Func2("__"+name+"__(self, value, /)", apply),
		def.Func2("__r"+name+"__(self, value, /)", func(t *Thread, self, other Value) (Value, error) { return apply(t, other, self) }),
	}
}
