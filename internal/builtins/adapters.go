package builtins

import (
	"math"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
)

var (
	enumerateType = object.DeclareIterator[enumerator]("enumerate", object.Subclassable)
	filterType    = object.DeclareIterator[filter]("filter", object.Subclassable)
	reversedType  = object.DeclareIterator[reverser]("reversed", object.Subclassable)
)

// enumerator is laid out as object.Enumerator.
type enumerator struct {
	object.Header
	items sequence.Cursor
	count Value
}

func init() { object.EnumerateType, object.ZipType = enumerateType, zipType }

func (e *enumerator) Trace(w *object.Walker) { w.Add(e.items.Source(), e.count) }

func (e *enumerator) advance(t *Thread) (count, v Value, err error) {
	if v, err = e.items.Next(t); v.IsNothing() {
		return nothing, nothing, err
	}
	if count = e.count; count.IsInt() && count.Int() < math.MaxInt64 {
		e.count = object.Int64(count.Int() + 1)
		return count, v, nil
	}
	following, err := ops.Binary(t, bytecode.Add, count, object.Int64(1))
	if err != nil {
		return nothing, nothing, err
	}
	e.count = following
	return count, v, nil
}

func (e *enumerator) Next(t *Thread) (Value, error) {
	count, v, err := e.advance(t)
	if count.IsNothing() {
		return nothing, err
	}
	return t.Pair(count, v), nil
}

// NextPair is Next without the tuple, for a caller that has spent a step. It declines for a subclass.
func (e *enumerator) NextPair(t *Thread) (count, v Value, ok bool, err error) {
	if e.Type() != enumerateType {
		return nothing, nothing, false, nil
	}
	if count = e.count; count.IsInt() && count.Int() < math.MaxInt64 {
		if v = e.items.Ready(); !v.IsNothing() {
			*e.count.Word()++
			return count, v, true, nil
		}
	}
	count, v, err = e.advance(t)
	return count, v, true, err
}

func enumerate(t *Thread, cls *object.Type, iterable, start Value) (_ Value, err error) {
	e := object.New[enumerator](t, cls)
	if e.count, err = ops.Index(t, start); err == nil {
		e.items, err = sequence.Open(t, iterable)
	}
	return e.Value(), err
}

func (*enumerator) Members() []object.Member {
	return []object.Member{
		def.Fast(def.Func3("__new__(cls, iterable, start=0)", enumerate), func(t *Thread, args []Value) (Value, error) {
			if len(args) != 2 || args[0] != enumerateType.Value() {
				return nothing, nil
			}
			return enumerate(t, enumerateType, args[1], object.Int64(0))
		}),
		def.Func1("__reduce__(self, /)", func(t *Thread, e *enumerator) (Value, error) {
			it, err := e.items.Iterator(t)
			return t.Tuple(e.Type().Value(), t.Tuple(it, e.count)), err
		}),
		def.Generic(),
	}
}

type filter struct {
	object.Header
	test  Value
	items sequence.Cursor
}

func (f *filter) Trace(w *object.Walker) { w.Add(f.test, f.items.Source()) }

func (f *filter) Next(t *Thread) (Value, error) {
	for {
		v, err := f.items.Next(t)
		if v.IsNothing() {
			return nothing, err
		}
		if passes, err := Passes(t, f.test, v); err != nil {
			return nothing, err
		} else if passes {
			return v, nil
		}
	}
}

// Passes is bool(test(v)), or bool(v) if test is None.
func Passes(t *Thread, test, v Value) (_ bool, err error) {
	if !test.IsNone() {
		if v, err = sequence.Apply(t, test, v); err != nil || v.IsBool() {
			return v == object.True, err
		}
	}
	return ops.Truth(t, v)
}

func (*filter) Members() []object.Member {
	return []object.Member{
		def.Lenient(def.Func3("__new__(cls, function, iterable, /)", func(t *Thread, cls *object.Type, test, iterable Value) (f *filter, err error) {
			f = object.New[filter](t, cls)
			f.test = test
			f.items, err = sequence.Open(t, iterable)
			return f, err
		})),
		def.Func1("__reduce__(self, /)", func(t *Thread, f *filter) (Value, error) {
			it, err := f.items.Iterator(t)
			return t.Tuple(f.Type().Value(), t.Tuple(f.test, it)), err
		}),
	}
}

// reverser walks backwards over what has a __len__ and a __getitem__.
type reverser struct {
	object.Header
	items Value // () once exhausted
	left  int
}

func (r *reverser) Trace(w *object.Walker) { w.Add(r.items) }

func (r *reverser) Next(t *Thread) (v Value, err error) {
	if r.left > 0 {
		r.left--
		if v, err = ops.GetItem(t, r.items, object.Int(r.left)); err == nil {
			return v, nil
		}
	}
	r.items, r.left = object.EmptyTuple.Value(), 0
	if object.Raised(err, object.IndexError) {
		err = nil
	}
	return nothing, err
}

func reversed(t *Thread, cls *object.Type, items Value) (_ Value, err error) {
	method := items.Type().Special(object.Reversed)
	if !method.Absent() {
		return ops.CallSpecial(t, method, items)
	}
	if method.IsNone() || items.Type().Special(object.GetItem).IsNothing() {
		return nothing, t.TypeError("'%s' object is not reversible", items.TypeName())
	}
	r := object.New[reverser](t, cls)
	r.items = items
	r.left, err = ops.Len(t, items)
	return r.Value(), err
}

func (*reverser) Members() []object.Member {
	return []object.Member{
		def.Lenient(def.Func2("__new__(cls, sequence, /)", reversed)),
		def.Func1("__length_hint__(self, /)", func(t *Thread, r *reverser) (int, error) {
			if length, err := ops.Len(t, r.items); err != nil || length < r.left {
				return 0, err
			}
			return r.left, nil
		}),
		def.Func1("__reduce__(self, /)", func(t *Thread, r *reverser) (Value, error) {
			return t.Tuple(r.Type().Value(), t.Tuple(r.items), object.Int(r.left-1)), nil
		}),
		def.Proc2("__setstate__(self, state, /)", func(t *Thread, r *reverser, at int) error {
			length, err := ops.Len(t, r.items)
			r.left = max(min(at, length-1)+1, 0)
			return err
		}),
	}
}
