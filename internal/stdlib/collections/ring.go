package collections

import (
	"cmp"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/sequence"
)

// deque is a ring buffer. The zero deque is empty and unbounded.
type deque struct {
	object.Header
	ring       []Value // its length is a power of two; unused places hold nothing
	head, size int
	maxLen     int
	bounded    bool
	changes    uint64 // counts what invalidates an iterator
}

const minRing = 8

func (d *deque) Trace(w *object.Walker) { w.Slice(d.ring) }

// at returns the place of item i, which may be just outside the items.
func (d *deque) at(i int) *Value { return &d.ring[(d.head+i)&(len(d.ring)-1)] }

// Len implements ops.Store.
func (d *deque) Len() int { return d.size }

// CopyTo implements ops.Store.
func (d *deque) CopyTo(out []Value) {
	n := copy(out, d.ring[d.head:min(d.head+d.size, len(d.ring))])
	copy(out[n:d.size], d.ring)
}

func (d *deque) resize(capacity int) {
	ring := make([]Value, capacity)
	d.CopyTo(ring)
	d.ring, d.head = ring, 0
}

// push adds v at one end, dropping an item from the other if the deque is at its bound.
func (d *deque) push(t *Thread, v Value, left bool) error {
	if d.bounded && d.size >= d.maxLen {
		if d.size == 0 {
			return nil
		}
		d.take(t, !left)
	}
	if d.size == len(d.ring) {
		capacity := max(2*d.size, minRing)
		if err := t.ReserveGrowth(d.size*object.ValueSize, capacity*object.ValueSize); err != nil {
			return err
		}
		d.resize(capacity)
	}
	if left {
		d.head = (d.head - 1) & (len(d.ring) - 1)
		d.ring[d.head] = v
	} else {
		*d.at(d.size) = v
	}
	d.size++
	d.changes++
	return nil
}

// take removes an item from one end of a deque that has some.
func (d *deque) take(t *Thread, left bool) (v Value) {
	d.size--
	d.changes++
	place := d.at(d.size)
	if left {
		place, d.head = d.at(0), (d.head+1)&(len(d.ring)-1)
	}
	if v, *place = *place, nothing; len(d.ring) > 1024 && d.size < len(d.ring)/8 {
		t.Charge(len(d.ring) / 2 * object.ValueSize)
		d.resize(len(d.ring) / 2)
	}
	return v
}

func (d *deque) clear() {
	d.ring, d.head, d.size = nil, 0, 0
	d.changes++
}

// rotate moves n items from the right end to the left, going whichever way round is shorter.
func (d *deque) rotate(t *Thread, n int) error {
	if d.size < 2 {
		return nil
	}
	d.changes++
	if n %= d.size; n > d.size/2 {
		n -= d.size
	} else if n < -d.size/2 {
		n += d.size
	}
	from, to, step := d.size-1, -1, -1
	if n < 0 {
		from, to, step, n = 0, d.size, 1, -n
	}
	for range n {
		v := *d.at(from)
		*d.at(from) = nothing
		*d.at(to) = v
		d.head = (d.head + step) & (len(d.ring) - 1)
	}
	return t.Spend(n >> 2)
}

// slide moves the item at from to to, shifting those between.
func (d *deque) slide(t *Thread, from, to int) error {
	v, step := *d.at(from), cmp.Compare(to, from)
	for i := from; i != to; i += step {
		*d.at(i) = *d.at(i + step)
	}
	*d.at(to) = v
	return t.Spend((to - from) * step >> 2)
}

func (d *deque) insertAt(t *Thread, i int, v Value) error {
	end := d.size
	if i < d.size/2 {
		end = 0
	}
	if err := d.push(t, v, end == 0); err != nil {
		return err
	}
	return d.slide(t, end, i)
}

func (d *deque) removeAt(t *Thread, i int) error {
	end := d.size - 1
	if i < d.size/2 {
		end = 0
	}
	err := d.slide(t, i, end)
	d.take(t, end == 0)
	return err
}

func (d *deque) toList(t *Thread) (*object.List, error) {
	if err := t.ReserveValues(d.size); err != nil {
		return nil, err
	}
	l := t.NewList(d.size)
	d.CopyTo(l.Items)
	return l, nil
}

type dequeIterator struct {
	object.Header
	deque          *deque
	at, step, left int
	changes        uint64
}

var (
	dequeForwardType  = object.DeclareIterator[dequeIterator]("collections._deque_iterator", 0)
	dequeBackwardType = object.DeclareIterator[dequeIterator]("collections._deque_reverse_iterator", 0)
)

func iterateDeque(t *Thread, cls *object.Type, d *deque) (*dequeIterator, error) {
	it := object.New[dequeIterator](t, cls)
	it.deque, it.step, it.left, it.changes = d, 1, d.size, d.changes
	if cls == dequeBackwardType {
		it.at, it.step = d.size-1, -1
	}
	return it, nil
}

func (it *dequeIterator) Trace(w *object.Walker) { w.Add(object.ValueOf(it.deque)) }

func (it *dequeIterator) Next(t *Thread) (Value, error) {
	if it.deque.changes != it.changes {
		it.left = 0
		return nothing, t.Raise(object.RuntimeError, mutated)
	}
	if it.left == 0 {
		return nothing, nil
	}
	v := *it.deque.at(it.at)
	it.at, it.left = it.at+it.step, it.left-1
	return v, nil
}

func (*dequeIterator) Members() []object.Member {
	return []object.Member{
		def.Func3("__new__(cls, deque, index=0, /)", func(t *Thread, cls *object.Type, d *deque, skip int) (*dequeIterator, error) {
			it, err := iterateDeque(t, cls, d)
			skip = min(max(skip, 0), it.left)
			it.at, it.left = it.at+skip*it.step, it.left-skip
			return it, err
		}),
		def.Func1("__length_hint__(self, /)", func(_ *Thread, it *dequeIterator) (int, error) { return it.left, nil }),
		def.Func1("__reduce__(self, /)", func(t *Thread, it *dequeIterator) (Value, error) {
			copied := *it
			return sequence.Remaining(t, copied.Next)
		}),
	}
}
