package itertools

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
)

var (
	accumulateType = object.DeclareIterator[accumulate]("itertools.accumulate", object.Subclassable)
	batchedType    = object.DeclareIterator[batched]("itertools.batched", object.Subclassable)
	chainType      = object.DeclareIterator[chain]("itertools.chain", object.Subclassable)
	pairwiseType   = object.DeclareIterator[pairwise]("itertools.pairwise", object.Subclassable)
	starMapType    = object.DeclareIterator[starMap]("itertools.starmap", object.Subclassable)
	zipLongestType = object.DeclareIterator[zipLongest]("itertools.zip_longest", object.Subclassable)
)

type accumulate struct {
	fed
	fn, initial, total Value
}

func (a *accumulate) Trace(w *object.Walker) { w.Add(a.items.Source(), a.fn, a.initial, a.total) }

func (a *accumulate) Next(t *Thread) (Value, error) {
	if !a.initial.IsNone() {
		a.total, a.initial = a.initial, object.None
		return a.total, nil
	}
	v, err := a.items.Next(t)
	switch {
	case v.IsNothing() || a.total.IsNothing():
	case a.fn.IsNone() && v.IsInt() && a.total.IsInt() && (v.Int()|a.total.Int())>>62 == 0:
		v = object.Int64(a.total.Int() + v.Int())
	case a.fn.IsNone():
		v, err = ops.Binary(t, bytecode.Add, a.total, v)
	default:
		v, err = sequence.Apply2(t, a.fn, a.total, v)
	}
	if err == nil && !v.IsNothing() {
		a.total = v
	}
	return v, err
}

func (*accumulate) Members() []object.Member {
	return []object.Member{def.Func4("__new__(cls, iterable, func=None, *, initial=None)", func(t *Thread, cls *object.Type, iterable, fn, initial Value) (Value, error) {
		a := object.New[accumulate](t, cls)
		a.fn, a.initial = fn, initial
		return a.open(t, iterable)
	})}
}

type batched struct {
	fed
	size   int
	strict bool
}

func (b *batched) Trace(w *object.Walker) { w.Add(b.items.Source()) }

// shortBatch is the size up to which a batch waits in borrowed space, so that only its tuple is allocated.
const shortBatch = 16

func (b *batched) Next(t *Thread) (out Value, err error) {
	if b.size > shortBatch {
		return b.nextLong(t)
	}
	batch, mark := t.PushArgs(b.size)
	batch[0] = object.None // so that they count as in use
	n := 0
	for ; n < len(batch); n++ {
		v := b.items.Ready()
		if v.IsNothing() {
			if v, err = b.items.Next(t); v.IsNothing() {
				break
			}
		}
		batch[n] = v
	}
	ok := n == len(batch)
	if !ok {
		ok, err = b.keepsLast(t, n, err)
	}
	if ok {
		out = t.FinalTuple(batch[:n])
	}
	t.PopArgs(batch, mark)
	return out, err
}

// keepsLast reports whether to give a batch of only n items, after which the source gave nothing but err.
func (b *batched) keepsLast(t *Thread, n int, err error) (bool, error) {
	if err == nil && n > 0 {
		if !b.strict {
			return true, nil
		}
		err = t.ValueError("batched(): incomplete batch")
	}
	b.items = sequence.Ended()
	return false, err
}

func (b *batched) nextLong(t *Thread) (Value, error) {
	batch := t.NewListWithRoom(shortBatch)
	defer t.Release(t.Hold(batch.Value()))
	for len(batch.Items) < b.size {
		v, err := b.items.Next(t)
		if v.IsNothing() {
			if ok, err := b.keepsLast(t, len(batch.Items), err); !ok {
				return nothing, err
			}
			break
		}
		if err := batch.Append(t, v); err != nil {
			return nothing, err
		}
	}
	out, err := ops.ToTuple(t, batch.Value())
	return out.Value(), err
}

func (*batched) Members() []object.Member {
	return []object.Member{def.Func4("__new__(cls, iterable, n, *, strict=False)", func(t *Thread, cls *object.Type, iterable Value, n int, strict bool) (Value, error) {
		if n < 1 {
			return nothing, t.ValueError("n must be at least one")
		}
		b := object.New[batched](t, cls)
		b.size, b.strict = n, strict
		return b.open(t, iterable)
	})}
}

type chain struct {
	fed
	current sequence.Cursor
}

func (c *chain) Trace(w *object.Walker) { w.Add(c.items.Source(), c.current.Source()) }

func (c *chain) Next(t *Thread) (Value, error) {
	if v := c.current.Ready(); !v.IsNothing() {
		return v, nil
	}
	for {
		if v, err := c.current.Next(t); err != nil || !v.IsNothing() {
			return v, err
		}
		c.current = sequence.Ended()
		iterable, err := c.items.Next(t)
		if !iterable.IsNothing() {
			c.current, err = sequence.Open(t, iterable)
		}
		if err != nil || iterable.IsNothing() {
			c.items = sequence.Ended()
			return nothing, err
		}
	}
}

func newChain(t *Thread, cls *object.Type, iterables Value) (Value, error) {
	c := object.New[chain](t, cls)
	c.current = sequence.Ended()
	return c.open(t, iterables)
}

func (*chain) Members() []object.Member {
	return []object.Member{
		def.Lenient(def.Func2("__new__(cls, /, *iterables)", newChain)),
		def.Func2("from_iterable(cls, iterable, /)", newChain),
		def.Generic(),
	}
}

type pairwise struct {
	fed
	last Value
}

func (p *pairwise) Trace(w *object.Walker) { w.Add(p.items.Source(), p.last) }

func (p *pairwise) advance(t *Thread) (a, b Value, err error) {
	if p.last.IsNothing() {
		p.last, err = p.items.Next(t)
	}
	if a = p.last; !a.IsNothing() {
		if b = p.items.Ready(); b.IsNothing() {
			b, err = p.items.Next(t)
		}
	}
	if p.last = b; b.IsNothing() {
		p.items, a = sequence.Ended(), nothing
	}
	return a, b, err
}

func (p *pairwise) Next(t *Thread) (Value, error) {
	a, b, err := p.advance(t)
	if a.IsNothing() {
		return nothing, err
	}
	return t.Pair(a, b), nil
}

// NextPair is Next without the tuple. It declines for a subclass.
func (p *pairwise) NextPair(t *Thread) (a, b Value, ok bool, err error) {
	if ok = p.Type() == pairwiseType; ok {
		a, b, err = p.advance(t)
	}
	return a, b, ok, err
}

func (*pairwise) Members() []object.Member {
	return []object.Member{def.Lenient(def.Func2("__new__(cls, iterable, /)", func(t *Thread, cls *object.Type, iterable Value) (Value, error) {
		return object.New[pairwise](t, cls).open(t, iterable)
	}))}
}

type starMap struct{ applied }

func (*starMap) Members() []object.Member { return appliedMembers() }

func (s *starMap) Next(t *Thread) (Value, error) {
	if source := s.items.Source(); source.Kind() == object.KindOther && source.Type().Flags&object.Heap == 0 {
		if pairs, ok := source.Native().(ops.PairIterator); ok && t.EnterQuickly() {
			a, b, ok, err := pairs.NextPair(t)
			if t.Leave(); ok || err != nil {
				if a.IsNothing() || err != nil {
					return nothing, ops.UnlessStop(err)
				}
				return sequence.Apply2(t, s.fn, a, b)
			}
		}
	}
	v, err := s.items.Next(t)
	if v.IsNothing() {
		return nothing, err
	}
	args, err := ops.ToTuple(t, v)
	if err != nil {
		return nothing, err
	}
	if len(args.Items) == 2 {
		return sequence.Apply2(t, s.fn, args.Items[0], args.Items[1])
	}
	return t.Call(s.fn, args.Items...)
}

type zipLongest struct {
	object.Header
	sources []sequence.Cursor // the zero Cursor for one that has ended
	active  int
	fill    Value
}

func (z *zipLongest) Trace(w *object.Walker) {
	w.Add(z.fill)
	sequence.TraceAll(w, z.sources)
}

func (z *zipLongest) Next(t *Thread) (Value, error) {
	out := t.NewTuple(len(z.sources))
	defer t.Release(t.Hold(out.Value()))
	t.Fuel -= len(z.sources) >> 2
	for i := 0; i < len(z.sources) && z.active > 0; i++ {
		source := &z.sources[i]
		if out.Items[i] = z.fill; source.Source().IsNothing() {
			continue
		}
		switch v, err := source.Next(t); {
		case err != nil:
			z.active = 0
			return nothing, err
		case !v.IsNothing():
			out.Items[i] = v
		case !source.Source().IsNothing(): // else it re-entered this iterator, which has counted it
			*source = sequence.Cursor{}
			z.active--
		}
	}
	if z.active <= 0 {
		return nothing, nil
	}
	return out.Value(), nil
}

func (*zipLongest) Members() []object.Member {
	return []object.Member{def.Raw("__new__(cls, /, *iterables, fillvalue=None)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
		iterables, fill, err := onlyKeyword(t, args, kw, "fillvalue")
		if err != nil {
			return nothing, err
		}
		z := object.New[zipLongest](t, args[0].Class())
		z.fill, z.active = fill.OrNone(), len(iterables)
		z.sources, err = sequence.OpenAll(t, iterables)
		return z.Value(), err
	})}
}
