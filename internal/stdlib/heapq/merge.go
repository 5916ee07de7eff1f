package heapq

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// merger is the iterator that merge returns.
type merger struct {
	object.Header
	iterables *object.Tuple // nil once opened
	key       Value
	order     order
	// heads is a heap with a [key, position, item, iterator] for each input that has not ended.
	// Positions are distinct, so comparison stops there. The top's item has been given out.
	heads   *object.List
	running bool
}

var mergerType = object.DeclareIterator[merger]("heapq.merge", 0)

func merge(t *Thread, iterables *object.Tuple, key Value, reverse bool) (*merger, error) {
	m := object.New[merger](t, mergerType)
	m.iterables, m.key, m.order, m.heads = iterables, key, order(reverse), t.NewList(0)
	return m, nil
}

func (m *merger) Trace(w *object.Walker) { w.Add(m.iterables.Value(), m.key, m.heads.Value()) }

func (m *merger) Next(t *Thread) (_ Value, err error) {
	if m.running {
		return nothing, t.ValueError("generator already executing")
	}
	m.running = true
	if m.iterables != nil {
		err = m.open(t)
	} else if len(m.heads.Items) > 0 {
		err = m.refill(t)
	}
	if m.running, m.iterables = false, nil; err != nil || len(m.heads.Items) == 0 {
		m.heads.Items = nil
		return nothing, err
	}
	return m.heads.Items[0].Tuple().Items[2], nil
}

func (m *merger) open(t *Thread) error {
	for i, iterable := range m.iterables.Items {
		it, err := ops.Iter(t, iterable)
		if err != nil {
			return err
		}
		if m.order == largestFirst {
			i = -i
		}
		head := t.Tuple(object.None, object.Int(i), object.None, it)
		more, err := m.read(t, head.Tuple().Items)
		if more {
			err = m.heads.Append(t, head)
		}
		if err != nil {
			return err
		}
	}
	return m.order.heapify(t, m.heads)
}

// read puts the next item of its input in a head, which no script can see.
func (m *merger) read(t *Thread, head []Value) (more bool, err error) {
	v, err := ops.Next(t, head[3])
	if err != nil || v.IsNothing() {
		return false, err
	}
	head[2] = v
	head[0], err = keyOf(t, m.key, v)
	return err == nil, err
}

func (m *merger) refill(t *Thread) error {
	more, err := m.read(t, m.heads.Items[0].Tuple().Items)
	if more {
		return m.order.sink(t, m.heads, 0)
	}
	if err == nil {
		_, err = m.order.pop(t, m.heads)
	}
	return err
}
