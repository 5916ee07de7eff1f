package itertools

import (
	"cmp"
	"math"

	"github.com/coil/coil/internal/builtins"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
)

var (
	compressType    = object.DeclareIterator[compress]("itertools.compress", object.Subclassable)
	dropWhileType   = object.DeclareIterator[dropWhile]("itertools.dropwhile", object.Subclassable)
	takeWhileType   = object.DeclareIterator[takeWhile]("itertools.takewhile", object.Subclassable)
	filterFalseType = object.DeclareIterator[filterFalse]("itertools.filterfalse", object.Subclassable)
	isliceType      = object.DeclareIterator[islice]("itertools.islice", object.Subclassable)
)

// applied is an iterator that calls a function on what it reads.
type applied struct {
	fed
	fn Value
}

func (a *applied) Trace(w *object.Walker) { w.Add(a.items.Source(), a.fn) }

func (a *applied) self() *applied { return a }

// appliedMembers gives each type that embeds an applied its constructor.
func appliedMembers() []object.Member {
	return []object.Member{def.Lenient(def.Func3("__new__(cls, function, iterable, /)", func(t *Thread, cls *object.Type, fn, iterable Value) (Value, error) {
		a := object.NewBlank(t, cls).Native().(interface{ self() *applied }).self()
		a.fn = fn
		return a.open(t, iterable)
	}))}
}

// test returns the next item, or nothing, and the truth of the function's result for it.
func (a *applied) test(t *Thread) (v Value, passes bool, err error) {
	if v, err = a.items.Next(t); v.IsNothing() {
		return nothing, false, err
	}
	result, err := t.Engine.Call1(a.fn, v)
	if err == nil {
		passes, err = ops.Truth(t, result)
	}
	if err != nil {
		return nothing, false, err
	}
	return v, passes, nil
}

type dropWhile struct {
	applied
	dropped bool
}

func (*dropWhile) Members() []object.Member { return appliedMembers() }

func (d *dropWhile) Next(t *Thread) (Value, error) {
	for !d.dropped {
		if v, passes, err := d.test(t); !passes {
			d.dropped = !v.IsNothing()
			return v, err
		}
	}
	return d.items.Next(t)
}

type takeWhile struct{ applied }

func (*takeWhile) Members() []object.Member { return appliedMembers() }

func (k *takeWhile) Next(t *Thread) (Value, error) {
	v, passes, err := k.test(t)
	if !passes && !v.IsNothing() {
		k.items, v = sequence.Ended(), nothing
	}
	return v, err
}

type filterFalse struct{ applied }

func (*filterFalse) Members() []object.Member { return appliedMembers() }

func (f *filterFalse) Next(t *Thread) (Value, error) {
	for {
		v, err := f.items.Next(t)
		if v.IsNothing() {
			return nothing, err
		}
		if passes, err := builtins.Passes(t, f.fn, v); err != nil || !passes {
			return v, err
		}
	}
}

type compress struct {
	fed
	selectors sequence.Cursor
}

func (c *compress) Trace(w *object.Walker) { w.Add(c.items.Source(), c.selectors.Source()) }

func (c *compress) Next(t *Thread) (Value, error) {
	for {
		v, err := c.items.Next(t)
		if v.IsNothing() {
			return nothing, err
		}
		selector, err := c.selectors.Next(t)
		if selector.IsNothing() {
			return nothing, err
		}
		if selected, err := ops.Truth(t, selector); selected || err != nil {
			return v, err
		}
	}
}

func (*compress) Members() []object.Member {
	return []object.Member{def.Func3("__new__(cls, data, selectors)", func(t *Thread, cls *object.Type, data, selectors Value) (c *compress, err error) {
		c = object.New[compress](t, cls)
		if _, err = c.open(t, data); err == nil {
			c.selectors, err = sequence.Open(t, selectors)
		}
		return c, err
	})}
}

type islice struct {
	fed
	read, wanted, stop, step int
}

func (s *islice) Trace(w *object.Walker) { w.Add(s.items.Source()) }

func (s *islice) Next(t *Thread) (v Value, err error) {
	for s.read < s.wanted || s.read < s.stop {
		if v, err = s.items.Next(t); v.IsNothing() {
			break
		}
		if s.read++; s.read > s.wanted {
			s.wanted += min(s.step, s.stop-s.wanted)
			return v, nil
		}
	}
	s.items = sequence.Ended()
	return nothing, err
}

// sliceBound converts an argument of islice, giving -1 for one that is out of range.
func sliceBound(t *Thread, v Value, byDefault int) (int, error) {
	if v.Absent() {
		return byDefault, nil
	}
	n, err := ops.Int(t, v)
	if object.Raised(err, object.ExceptionType) {
		return -1, nil
	}
	return n, err
}

func newISlice(t *Thread, cls *object.Type, iterable, start, stop, step Value) (_ Value, err error) {
	if stop.IsNothing() {
		start, stop = nothing, start
	}
	const expected = "for islice() must be None or an integer: 0 <= x <= sys.maxsize."
	s := object.New[islice](t, cls)
	if s.stop, err = sliceBound(t, stop, math.MaxInt); err != nil || s.stop == -1 {
		return nothing, cmp.Or(err, t.ValueError("Stop argument "+expected))
	}
	if s.wanted, err = sliceBound(t, start, 0); err != nil || s.wanted < 0 || s.stop < 0 {
		return nothing, cmp.Or(err, t.ValueError("Indices "+expected))
	}
	if s.step, err = sliceBound(t, step, 1); err != nil || s.step < 1 {
		return nothing, cmp.Or(err, t.ValueError("Step for islice() must be a positive integer or None."))
	}
	return s.open(t, iterable)
}

func (*islice) Members() []object.Member {
	return []object.Member{def.Lenient(def.Func5("__new__(cls, iterable, start, stop=..., step=..., /)", newISlice))}
}
