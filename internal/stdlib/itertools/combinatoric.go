package itertools

import (
	"slices"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
)

var (
	productType      = object.DeclareIterator[product]("itertools.product", object.Subclassable)
	permutationsType = object.DeclareIterator[permutations]("itertools.permutations", object.Subclassable)
	combinationsType = object.DeclareIterator[combinations]("itertools.combinations", object.Subclassable)
	multisetsType    = object.DeclareIterator[multisets]("itertools.combinations_with_replacement", object.Subclassable)
)

// odometer gives tuples chosen from a pool by indexes that advance in lexicographic order.
type odometer struct {
	object.Header
	pool          *object.Tuple
	indexes       []int
	size          int // of the tuples
	started, done bool
}

func (o *odometer) Trace(w *object.Walker) {
	w.Add(o.pool.Value())
	w.Bytes(8 * len(o.indexes))
}

// fill reads the pool, and checks the size of the tuples.
func (o *odometer) fill(t *Thread, iterable Value, size int) (err error) {
	if size < 0 {
		return t.ValueError("r must be non-negative")
	}
	o.size = size
	o.pool, err = ops.ToTuple(t, iterable)
	return err
}

// start makes n indexes, each step more than the last, unless there is no tuple to give.
func (o *odometer) start(t *Thread, n, step int, empty bool) error {
	if o.done = empty; empty {
		return nil
	}
	if err := t.Reserve(object.SizeOf(n, 8+object.ValueSize)); err != nil {
		return err
	}
	o.indexes = make([]int, n)
	for i := range o.indexes {
		o.indexes[i] = i * step
	}
	return nil
}

// turn moves to the next indexes by advance, which reports whether there are any.
func (o *odometer) turn(t *Thread, advance func() bool) bool {
	if o.started && !o.done {
		o.done = !advance()
	}
	o.started = true
	t.Fuel -= len(o.indexes) >> 3
	return !o.done
}

func (o *odometer) next(t *Thread, advance func() bool) (Value, error) {
	if !o.turn(t, advance) {
		return nothing, nil
	}
	out := t.NewTuple(o.size)
	for i := range out.Items {
		out.Items[i] = o.pool.Items[o.indexes[i]]
	}
	return out.Value(), nil
}

// advanceRising advances indexes of which each is at least gap more than the last.
func (o *odometer) advanceRising(gap int) bool {
	highest := len(o.pool.Items) - 1
	for i := o.size - 1; i >= 0; i, highest = i-1, highest-gap {
		if o.indexes[i] < highest {
			for o.indexes[i]++; i+1 < o.size; i++ {
				o.indexes[i+1] = o.indexes[i] + gap
			}
			return true
		}
	}
	return false
}

type combinations struct{ odometer }

func (c *combinations) advance() bool { return c.advanceRising(1) }

func (c *combinations) Next(t *Thread) (Value, error) { return c.next(t, c.advance) }

// NextPair is Next without the tuple. It declines for a subclass, and for another size.
func (c *combinations) NextPair(t *Thread) (a, b Value, ok bool, err error) {
	if ok = c.size == 2 && c.Type() == combinationsType; ok && c.turn(t, c.advance) {
		a, b = c.pool.Items[c.indexes[0]], c.pool.Items[c.indexes[1]]
	}
	return a, b, ok, nil
}

func (*combinations) Members() []object.Member {
	return []object.Member{def.Func3("__new__(cls, iterable, r)", func(t *Thread, cls *object.Type, iterable Value, r int) (*combinations, error) {
		c := object.New[combinations](t, cls)
		if err := c.fill(t, iterable, r); err != nil {
			return nil, err
		}
		return c, c.start(t, r, 1, r > len(c.pool.Items))
	})}
}

type multisets struct{ odometer }

func (m *multisets) Next(t *Thread) (Value, error) {
	return m.next(t, func() bool { return m.advanceRising(0) })
}

func (*multisets) Members() []object.Member {
	return []object.Member{def.Func3("__new__(cls, iterable, r)", func(t *Thread, cls *object.Type, iterable Value, r int) (*multisets, error) {
		m := object.New[multisets](t, cls)
		if err := m.fill(t, iterable, r); err != nil {
			return nil, err
		}
		return m, m.start(t, r, 0, r > 0 && len(m.pool.Items) == 0)
	})}
}

// permutations has an index for every item of the pool; those past size are unused, and ascend.
type permutations struct{ odometer }

func (p *permutations) Next(t *Thread) (Value, error) { return p.next(t, p.advance) }

// advance turns the unused indexes round, making this the last full permutation with its start, and
// steps to the next full permutation.
func (p *permutations) advance() bool {
	x := p.indexes
	slices.Reverse(x[p.size:])
	pivot := len(x) - 2
	for pivot >= 0 && x[pivot] > x[pivot+1] {
		pivot--
	}
	if pivot < 0 {
		return false
	}
	successor := len(x) - 1
	for x[successor] < x[pivot] {
		successor--
	}
	x[pivot], x[successor] = x[successor], x[pivot]
	slices.Reverse(x[pivot+1:])
	return true
}

func newPermutations(t *Thread, cls *object.Type, iterable, r Value) (*permutations, error) {
	pool, err := ops.ToTuple(t, iterable)
	if err != nil {
		return nil, err
	}
	size := len(pool.Items)
	if !r.IsNone() {
		if !r.IsA(object.IntType) {
			return nil, t.TypeError("Expected int as r")
		}
		if size, err = ops.Int(t, r); err != nil {
			return nil, err
		}
	}
	p := object.New[permutations](t, cls)
	if err := p.fill(t, pool.Value(), size); err != nil {
		return nil, err
	}
	return p, p.start(t, len(pool.Items), 1, size > len(pool.Items))
}

func (*permutations) Members() []object.Member {
	return []object.Member{def.Func3("__new__(cls, iterable, r=None)", newPermutations)}
}

// product's pool has a tuple for each index.
type product struct{ odometer }

func (p *product) advance() bool {
	for i := p.size - 1; i >= 0; i-- {
		if p.indexes[i]++; p.indexes[i] < len(p.pool.Items[i].Tuple().Items) {
			return true
		}
		p.indexes[i] = 0
	}
	return false
}

// step is turn, which mostly moves only the last index.
func (p *product) step(t *Thread) bool {
	if last := p.size - 1; p.started && !p.done && uint(last) < 8 && p.indexes[last]+1 < len(p.pool.Items[last].Tuple().Items) {
		p.indexes[last]++
		return true
	}
	return p.turn(t, p.advance)
}

func (p *product) Next(t *Thread) (Value, error) {
	if !p.step(t) {
		return nothing, nil
	}
	out := t.NewTuple(p.size)
	for i, at := range p.indexes {
		out.Items[i] = p.pool.Items[i].Tuple().Items[at]
	}
	return out.Value(), nil
}

// NextPair is Next without the tuple. It declines for a subclass, and for another size.
func (p *product) NextPair(t *Thread) (a, b Value, ok bool, err error) {
	if ok = p.size == 2 && p.Type() == productType; ok && p.step(t) {
		a, b = p.pool.Items[0].Tuple().Items[p.indexes[0]], p.pool.Items[1].Tuple().Items[p.indexes[1]]
	}
	return a, b, ok, nil
}

func newProduct(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	iterables, repeat, err := onlyKeyword(t, args, kw, "repeat")
	times := 1
	if !repeat.IsNothing() {
		times, err = ops.Int(t, repeat)
	}
	switch {
	case err != nil:
		return nothing, err
	case times < 0:
		return nothing, t.ValueError("repeat argument cannot be negative")
	case object.SizeOf(times, 8*len(iterables)) < 0:
		return nothing, t.Raise(object.OverflowError, "repeat argument too large")
	}
	p := object.New[product](t, args[0].Class())
	if p.size, err = sequence.RepeatedSize(t, len(iterables), times); err != nil {
		return nothing, err
	}
	defer t.Release(t.Hold(p.Value()))
	p.pool = t.NewTuple(p.size)
	factors, empty := p.pool.Items[:min(p.size, len(iterables))], false
	for i := range factors {
		factor, err := ops.ToTuple(t, iterables[i])
		if err != nil {
			return nothing, err
		}
		factors[i], empty = factor.Value(), empty || len(factor.Items) == 0
	}
	sequence.Tile(p.pool.Items, factors)
	return p.Value(), p.start(t, p.size, 0, empty)
}

func (*product) Members() []object.Member {
	return []object.Member{def.Raw("__new__(cls, /, *iterables, repeat=1)", newProduct)}
}
