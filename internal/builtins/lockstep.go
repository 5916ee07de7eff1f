package builtins

import (
	"fmt"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
)

var (
	zipType = object.DeclareIterator[zipper]("zip", object.Subclassable)
	mapType = object.DeclareIterator[mapper]("map", object.Subclassable)
)

// lockstep takes one item at a time from each of several iterables, for zip and map. It begins as object.Zipper does.
type lockstep struct {
	object.Header
	sources []sequence.Cursor
	few     [2]sequence.Cursor // the storage of sources, if that is enough
	strict  bool
}

// open reads the constructor's iterables, which are followed by the values of its keywords.
func (l *lockstep) open(t *Thread, args []Value, kw []*object.Str) (err error) {
	given, base := len(args)-len(kw), l.Type().Layout
	for i, keyword := range kw {
		if keyword.String() == "strict" {
			l.strict, err = ops.Truth(t, args[given+i])
		} else if l.Type().Special(object.Init) == base.Special(object.Init) {
			err = t.TypeError("%s() got an unexpected keyword argument '%s'", base.Name, keyword)
		}
		if err != nil {
			return err
		}
	}
	if given > len(l.few) {
		l.sources, err = sequence.OpenAll(t, args[:given])
		return err
	}
	for i := 0; i < given && err == nil; i++ {
		l.few[i], err = sequence.Open(t, args[i])
	}
	l.sources = l.few[:given]
	return err
}

// fill puts one item from each source in out, and reports whether all had one.
func (l *lockstep) fill(t *Thread, out []Value) (bool, error) {
	for i := range l.sources {
		v, err := l.sources[i].Next(t)
		if v.IsNothing() {
			return false, l.ended(t, i, err)
		}
		out[i] = v
	}
	return len(out) > 0, nil
}

// takeTwo is fill for two sources. a is nothing at the end.
func (l *lockstep) takeTwo(t *Thread) (a, b Value, err error) {
	if a = l.few[0].Ready(); a.IsNothing() {
		if a, err = l.few[0].Next(t); a.IsNothing() {
			return nothing, nothing, l.ended(t, 0, err)
		}
	}
	if b = l.few[1].Ready(); b.IsNothing() {
		if b, err = l.few[1].Next(t); b.IsNothing() {
			return nothing, nothing, l.ended(t, 1, err)
		}
	}
	return a, b, nil
}

// ended returns the error, if any, now that source i has given nothing but err.
func (l *lockstep) ended(t *Thread, i int, err error) error {
	if err != nil || !l.strict {
		return err
	}
	relation := "shorter"
	if i == 0 {
		relation = "longer"
		for v := nothing; v.IsNothing(); {
			if i++; i == len(l.sources) {
				return nil
			}
			if v, err = l.sources[i].Next(t); err != nil {
				return err
			}
		}
	}
	earlier := "argument 1"
	if i > 1 {
		earlier = fmt.Sprintf("arguments 1-%d", i)
	}
	return t.ValueError("%s() argument %d is %s than %s", l.Type().Layout.Name, i+1, relation, earlier)
}

func (l *lockstep) reduce(t *Thread, args ...Value) (Value, error) {
	for i := range l.sources {
		it, err := l.sources[i].Iterator(t)
		if err != nil {
			return nothing, err
		}
		args = append(args, it)
	}
	if l.strict {
		return t.Tuple(l.Type().Value(), t.Tuple(args...), object.True), nil
	}
	return t.Tuple(l.Type().Value(), t.Tuple(args...)), nil
}

func (l *lockstep) setState(strict bool) error {
	l.strict = strict
	return nil
}

type zipper struct{ lockstep }

func (z *zipper) Trace(w *object.Walker) { sequence.TraceAll(w, z.sources) }

func (z *zipper) Next(t *Thread) (Value, error) {
	if a, b, ok, err := z.NextPair(t); ok {
		if a.IsNothing() {
			return nothing, err
		}
		return t.Pair(a, b), nil
	}
	out := t.NewTuple(len(z.sources))
	mark := t.Hold(out.Value())
	full, err := z.fill(t, out.Items)
	if t.Release(mark); !full {
		return nothing, err
	}
	return out.Value(), nil
}

// NextPair is Next without the tuple. It declines for a subclass, and unless there are two iterables.
func (z *zipper) NextPair(t *Thread) (a, b Value, ok bool, err error) {
	if len(z.sources) != 2 || z.Type() != zipType {
		return nothing, nothing, false, nil
	}
	a, b, err = z.takeTwo(t)
	return a, b, true, err
}

func (*zipper) Members() []object.Member {
	return []object.Member{
		def.Raw("__new__(cls, /, *iterables, strict=False)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			z := object.New[zipper](t, args[0].Class())
			return z.Value(), z.open(t, args[1:], kw)
		}),
		def.Func1("__reduce__(self, /)", func(t *Thread, z *zipper) (Value, error) { return z.reduce(t) }),
		def.Proc2("__setstate__(self, state, /)", func(_ *Thread, z *zipper, strict bool) error { return z.setState(strict) }),
	}
}

type mapper struct {
	lockstep
	fn Value
}

func (m *mapper) Trace(w *object.Walker) {
	w.Add(m.fn)
	sequence.TraceAll(w, m.sources)
}

func (m *mapper) Next(t *Thread) (Value, error) {
	if len(m.sources) == 1 {
		if v := m.few[0].Ready(); !v.IsNothing() {
			return sequence.Apply(t, m.fn, v)
		}
		v, err := m.few[0].Next(t)
		if v.IsNothing() {
			return nothing, err
		}
		return sequence.Apply(t, m.fn, v)
	}
	if len(m.sources) == 2 {
		return m.nextOfTwo(t)
	}
	args, mark := t.PushArgs(len(m.sources))
	defer t.PopArgs(args, mark)
	args[0] = object.None // so that they count as in use
	if full, err := m.fill(t, args); !full {
		return nothing, err
	}
	return t.Engine.Call(m.fn, args, nil)
}

func (m *mapper) nextOfTwo(t *Thread) (Value, error) {
	a, b, err := m.takeTwo(t)
	if a.IsNothing() {
		return nothing, err
	}
	return sequence.Apply2(t, m.fn, a, b)
}

func (*mapper) Members() []object.Member {
	return []object.Member{
		def.Raw("__new__(cls, function, iterable, /, *iterables, strict=False)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			if len(args)-len(kw) < 3 {
				return nothing, t.TypeError("map() must have at least two arguments.")
			}
			m := object.New[mapper](t, args[0].Class())
			m.fn = args[1]
			return m.Value(), m.open(t, args[2:], kw)
		}),
		def.Func1("__reduce__(self, /)", func(t *Thread, m *mapper) (Value, error) { return m.reduce(t, m.fn) }),
		def.Proc2("__setstate__(self, state, /)", func(_ *Thread, m *mapper, strict bool) error { return m.setState(strict) }),
	}
}
