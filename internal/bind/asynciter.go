package bind

import (
	"reflect"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file is a Go iterator in "async for". The next item is fetched beside the script and kept in the
// pull until Next takes it, so that none is lost if the task that asked is cancelled.

// A pulled is one answer of a Go iterator.
type pulled struct {
	item [2]reflect.Value
	more bool
}

func nextLater(t *Thread, it *hostIterator) (Value, error) {
	return ops.CallImported(t, "asyncio._host", "next_of", it.Value())
}

// fetch reports whether Next would have to wait. If so, future is settled when it is worth asking again.
func fetch(t *Thread, it *hostIterator, future Value) (bool, error) {
	p := it.pull
	if p.ahead != nil || p.done || p.abandoned || p.running {
		return false, nil
	}
	t.Charge(object.ValueSize)
	if p.waiting = append(p.waiting, future); p.fetching {
		return true, nil
	}
	it.start(t)
	p.fetching = true
	c := object.State[calls](t)
	c.watch(t, p.session)
	c.fetching = append(c.fetching, it)
	got := new(pulled)
	t.Host.Go(p.name, func() { got.item, got.more = p.turns.next() }, func(fault *Panic) error {
		defer t.Release(t.Hold(it.Value()))
		c.fetched(it)
		if p.fetching = false; fault != nil {
			return t.Stop(fault)
		}
		for p.ahead = got; len(p.waiting) > 0; p.waiting = p.waiting[1:] {
			if _, err := ops.CallImported(t, "asyncio._host", "settle", p.waiting[0], object.None, object.None); err != nil {
				return err
			}
		}
		return nil
	})
	return true, nil
}
