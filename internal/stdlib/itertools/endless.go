package itertools

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
)

var (
	countType  = object.DeclareIterator[count]("itertools.count", object.Subclassable)
	cycleType  = object.DeclareIterator[cycle]("itertools.cycle", object.Subclassable)
	repeatType = object.DeclareIterator[repeat]("itertools.repeat", object.Subclassable)
)

type count struct {
	object.Header
	next, step Value
}

func (c *count) Trace(w *object.Walker) { w.Add(c.next, c.step) }

func (c *count) Next(t *Thread) (Value, error) {
	v := c.next
	following, err := ops.Binary(t, bytecode.Add, v, c.step)
	if err != nil {
		return nothing, err
	}
	c.next = following
	return v, nil
}

func isNumber(v Value) bool {
	return ops.IsIndex(v) || v.IsA(object.ComplexType) ||
		!v.Type().Special(object.ToInt).IsNothing() || !v.Type().Special(object.ToFloat).IsNothing()
}

func (*count) Members() []object.Member {
	return []object.Member{
		def.Func3("__new__(cls, start=0, step=1)", func(t *Thread, cls *object.Type, start, step Value) (*count, error) {
			if !isNumber(start) || !isNumber(step) {
				return nil, t.TypeError("a number is required")
			}
			c := object.New[count](t, cls)
			if c.next, c.step = start, step; start.IsBool() {
				c.next = object.Int64(start.Int())
			}
			return c, nil
		}),
		def.Func1("__repr__(self, /)", func(t *Thread, c *count) (Value, error) {
			if step, ok := c.step.AsInt(); ok && step == 1 {
				return callRepr(t, c.Value(), c.next)
			}
			return callRepr(t, c.Value(), c.next, c.step)
		}),
	}
}

type cycle struct {
	fed
	saved   *object.List
	at      int
	drained bool
}

func (c *cycle) Trace(w *object.Walker) { w.Add(c.items.Source(), c.saved.Value()) }

func (c *cycle) Next(t *Thread) (Value, error) {
	if !c.drained {
		v, err := c.items.Next(t)
		if err != nil {
			return nothing, err
		}
		if !v.IsNothing() {
			return v, c.saved.Append(t, v)
		}
		c.items, c.drained = sequence.Ended(), true
	}
	if len(c.saved.Items) == 0 {
		return nothing, nil
	}
	if c.at >= len(c.saved.Items) {
		c.at = 0
	}
	c.at++
	return c.saved.Items[c.at-1], nil
}

func (*cycle) Members() []object.Member {
	return []object.Member{def.Lenient(def.Func2("__new__(cls, iterable, /)", func(t *Thread, cls *object.Type, iterable Value) (Value, error) {
		c := object.New[cycle](t, cls)
		c.saved = t.NewList(0)
		return c.open(t, iterable)
	}))}
}

type repeat struct {
	object.Header
	item Value
	left int // negative for no end
}

func (r *repeat) Trace(w *object.Walker) { w.Add(r.item) }

func (r *repeat) Next(*Thread) (Value, error) {
	if r.left == 0 {
		return nothing, nil
	}
	if r.left > 0 {
		r.left--
	}
	return r.item, nil
}

func (*repeat) Members() []object.Member {
	return []object.Member{
		def.Func3("__new__(cls, object, times=...)", func(t *Thread, cls *object.Type, item, times Value) (r *repeat, err error) {
			r = object.New[repeat](t, cls)
			if r.item, r.left = item, -1; !times.IsNothing() {
				r.left, err = ops.Int(t, times)
				r.left = max(r.left, 0)
			}
			return r, err
		}),
		def.Func1("__repr__(self, /)", func(t *Thread, r *repeat) (Value, error) {
			if r.left < 0 {
				return callRepr(t, r.Value(), r.item)
			}
			return callRepr(t, r.Value(), r.item, object.Int(r.left))
		}),
		def.Func1("__length_hint__(self, /)", func(t *Thread, r *repeat) (int, error) {
			if r.left < 0 {
				return 0, t.TypeError("len() of unsized object")
			}
			return r.left, nil
		}),
	}
}
