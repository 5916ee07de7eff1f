// Package tuple gives tuple its members.
package tuple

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

// Define gives tuple its members.
func Define() { object.TupleType.Define(members) }

func members() []object.Member {
	return append(def.Comparisons(compare),
		def.Fast(def.Lenient(def.Func2("__new__(cls, iterable=(), /)", New)), quickNew),
		def.Func1("__repr__(self, /)", repr),
		def.Func1("__hash__(self, /)", func(t *Thread, p *object.Tuple) (int64, error) { return t.HashItems(p.Items) }),
		def.Func1("__len__(self, /)", func(_ *Thread, p *object.Tuple) (int, error) { return len(p.Items), nil }),
		def.Func1("__iter__(self, /)", sequence.IterTuple),
		def.Func2("__getitem__(self, key, /)", getItem),
		def.Func2("__contains__(self, key, /)", func(t *Thread, p *object.Tuple, v Value) (bool, error) {
			return ops.ItemsContain(t, &p.Items, v)
		}),
		def.Func2("__add__(self, value, /)", concat),
		def.Func2("__mul__(self, value, /)", repeat),
		def.Func2("__rmul__(self, value, /)", repeat),
		def.Func1("__getnewargs__(self, /)", func(t *Thread, p *object.Tuple) (Value, error) {
			return t.Tuple(t.Tuple(p.Items...)), nil
		}),
		def.Func4("index(self, value, start=..., stop=..., /)", func(t *Thread, p *object.Tuple, v, start, stop Value) (int, error) {
			return sequence.Index(t, "tuple", &p.Items, v, start, stop)
		}),
		def.Func2("count(self, value, /)", func(t *Thread, p *object.Tuple, v Value) (int, error) {
			return sequence.Count(t, &p.Items, v)
		}),
		def.Generic(),
	)
}

// New is tuple.__new__.
func New(t *Thread, cls *object.Type, iterable Value) (*object.Tuple, error) {
	p, err := ops.ToTuple(t, iterable)
	if err != nil || cls == object.TupleType {
		return p, err
	}
	return t.TupleOf(cls, p), nil
}

// quickNew is New for tuple itself, and as the constructor of a named tuple calls it.
func quickNew(t *Thread, args []Value) (Value, error) {
	if len(args) == 2 && args[0] == object.TupleType.Value() {
		p, err := ops.ToTuple(t, args[1])
		return p.Value(), err
	}
	if len(args) != 2 || args[1].Kind() != object.KindTuple || args[0].Kind() != object.KindType {
		return nothing, nil
	}
	if cls := args[0].Class(); cls.Layout == object.TupleType && cls != object.TupleType {
		return t.TupleOf(cls, args[1].Tuple()).Value(), nil
	}
	return nothing, nil
}

func compare(t *Thread, op bytecode.Comparison, p *object.Tuple, other Value) (Value, error) {
	if q, ok := object.As[object.Tuple](other); ok {
		return ops.CompareItems(t, op, &p.Items, &q.Items)
	}
	return object.NotImplemented, nil
}

func repr(t *Thread, p *object.Tuple) (Value, error) {
	return ops.ReprOnce(t, p.Value(), "(...)", func(b *object.Builder) error {
		b.AddByte('(')
		err := sequence.AddReprs(t, b, &p.Items)
		if len(p.Items) == 1 {
			b.AddByte(',')
		}
		b.AddByte(')')
		return err
	})
}

func getItem(t *Thread, p *object.Tuple, key Value) (Value, error) {
	if key.Kind() != object.KindSlice {
		return sequence.Item(t, "tuple", &p.Items, key)
	}
	bounds, err := ops.SliceBounds(t, key.Slice())
	if err != nil {
		return nothing, err
	}
	start, _, count := bounds.Fit(len(p.Items))
	if count == len(p.Items) && bounds.Step == 1 && p.Type() == object.TupleType {
		return p.Value(), nil
	}
	if err := t.ReserveValues(count); err != nil {
		return nothing, err
	}
	out := t.NewTuple(count)
	sequence.Gather(out.Items, p.Items, start, bounds.Step)
	return out.Value(), nil
}

func concat(t *Thread, p *object.Tuple, other Value) (Value, error) {
	q, ok := object.As[object.Tuple](other)
	if !ok {
		return object.NotImplemented, nil
	}
	if len(q.Items) == 0 && p.Type() == object.TupleType {
		return p.Value(), nil
	}
	if len(p.Items) == 0 && q.Type() == object.TupleType {
		return other, nil
	}
	size := len(p.Items) + len(q.Items)
	if err := t.ReserveValues(size); err != nil {
		return nothing, err
	}
	out := t.NewTuple(size)
	object.CopyValues(out.Items, p.Items)
	object.CopyValues(out.Items[len(p.Items):], q.Items)
	return out.Value(), nil
}

func repeat(t *Thread, p *object.Tuple, count Value) (Value, error) {
	if !ops.IsIndex(count) {
		return object.NotImplemented, nil
	}
	times, err := sequence.Size(t, count, object.OverflowError)
	if err != nil || times == 1 && p.Type() == object.TupleType {
		return p.Value(), err
	}
	size, err := sequence.RepeatedSize(t, len(p.Items), times)
	if err != nil {
		return nothing, err
	}
	out := t.NewTuple(size)
	sequence.Tile(out.Items, p.Items)
	return out.Value(), nil
}
