package pickle

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func (e *encoder) saveItem(container value, position int, item value) error {
	if err := e.save(item); err != nil {
		return e.noted(err, "%s item %d", typeName(e.t, container), position)
	}
	return nil
}

func (e *encoder) saveEntry(container, key, item value) error {
	defer e.t.Release(e.t.Hold(item))
	if err := e.save(key); err != nil {
		return err
	}
	if err := e.save(item); err != nil {
		return e.noted(err, "%s item %s", typeName(e.t, container), ops.Describe(e.t, key))
	}
	return nil
}

func (e *encoder) saveTuple(v value) error {
	items := v.Tuple().Items
	if len(items) == 0 && e.protocol > 0 {
		e.op(opEmptyTuple)
		return nil
	}
	short := len(items) <= 3 && e.protocol >= 2
	known := len(e.memo)
	if !short {
		e.op(opMark)
	}
	for i, item := range items {
		if err := e.saveItem(v, i, item); err != nil {
			return err
		}
	}
	switch {
	case len(items) == 0:
		e.op(opTuple)
	case len(e.memo) != known && e.isMemoized(v): // it contains itself, and was made on the way: drop these items and use that one
		if pops := len(items); !short && e.protocol > 0 {
			e.op(opPopMark)
		} else {
			if !short {
				pops++
			}
			for range pops {
				e.op(opPop)
			}
		}
		e.recall(v)
	case short:
		e.op(opTuple1 + byte(len(items)-1))
		e.memoize(v)
	default:
		e.op(opTuple)
		e.memoize(v)
	}
	return nil
}

// saveEmpty writes a list or dict with no items yet.
func (e *encoder) saveEmpty(v value, binary, text byte) {
	if e.protocol > 0 {
		e.op(binary)
	} else {
		e.op(opMark)
		e.op(text)
	}
	e.memoize(v)
}

func (e *encoder) saveList(v value) error {
	e.saveEmpty(v, opEmptyList, opList)
	l := v.List()
	if e.protocol == 0 || len(l.Items) == 1 {
		return e.saveAdditions(v, v, false)
	}
	for i := 0; i < len(l.Items); {
		e.op(opMark)
		for end := i + batchSize; i < min(end, len(l.Items)); i++ {
			if err := e.saveItem(v, i, l.Items[i]); err != nil {
				return err
			}
		}
		e.op(opAppends)
	}
	return nil
}

func (e *encoder) saveDict(v value) error {
	e.saveEmpty(v, opEmptyDict, opDict)
	d := v.Dict()
	size := d.Len()
	batched := e.protocol > 0 && size > 1
	for done, at := 0, 0; done < size; done++ {
		var key, item value
		if key, item, at = d.Next(at); key.IsNothing() {
			return e.t.DictRekeyed()
		}
		if batched && done%batchSize == 0 {
			e.op(opMark)
		}
		if err := e.saveEntry(v, key, item); err != nil {
			return err
		} else if d.Len() != size {
			return e.t.DictResized()
		}
		if !batched {
			e.op(opSetItem)
		} else if done == size-1 || done%batchSize == batchSize-1 {
			e.op(opSetItems)
		}
	}
	if batched {
		e.endBatches(size, opSetItems)
	}
	return nil
}

// endBatches writes the empty batch with which CPython follows a last one that is full.
func (e *encoder) endBatches(size int, code byte) {
	if size > 0 && size%batchSize == 0 {
		e.op(opMark)
		e.op(code)
	}
}

func (e *encoder) saveSet(v value) error {
	items, err := ops.ToList(e.t, v)
	if err != nil {
		return err
	}
	if e.protocol < 4 {
		return e.saveCall(v, v.Type().Value(), items.Value())
	}
	defer e.t.Release(e.t.Hold(items.Value()))
	frozen, size := v.Kind() == object.KindFrozenSet, len(items.Items)
	if frozen {
		e.op(opMark)
	} else {
		e.op(opEmptySet)
		e.memoize(v)
	}
	for i, item := range items.Items {
		if !frozen && i%batchSize == 0 {
			e.op(opMark)
		}
		if err := e.save(item); err != nil {
			return e.noted(err, "%s element", typeName(e.t, v))
		} else if v.Set().Len() != size {
			return e.t.Raise(object.RuntimeError, "set changed size during iteration")
		}
		if !frozen && (i == size-1 || i%batchSize == batchSize-1) {
			e.op(opAddItems)
		}
	}
	if !frozen {
		e.endBatches(size, opAddItems)
	} else if e.isMemoized(v) { // as for a tuple that contains itself
		e.op(opPopMark)
		e.recall(v)
	} else {
		e.op(opFrozenSet)
		e.memoize(v)
	}
	return nil
}

// saveAdditions writes what an iterable gives as items to append to container or, with pairs, to assign in it.
func (e *encoder) saveAdditions(container, iterable value, pairs bool) error {
	one, many := byte(opAppend), byte(opAppends)
	if pairs {
		one, many = opSetItem, opSetItems
	}
	it, err := ops.Iter(e.t, iterable)
	if err != nil {
		return err
	}
	mark := e.t.Hold(it)
	defer e.t.Release(mark)
	ahead := e.t.Hold(object.None)
	next, err := ops.Next(e.t, it)
	for i, batched := 0, false; err == nil && !next.IsNothing(); i++ {
		item := next
		if next, err = ops.Next(e.t, it); err != nil {
			break
		}
		e.t.Rehold(ahead, next.OrNone())
		if e.protocol > 0 && !batched && !next.IsNothing() {
			batched = e.op(opMark)
		}
		if pair, ok := object.As[object.Tuple](item); !pairs {
			err = e.saveItem(container, i, item)
		} else if ok && len(pair.Items) == 2 {
			err = e.saveEntry(container, pair.Items[0], pair.Items[1])
		} else {
			err = e.t.TypeError("dict items iterator must return 2-tuples")
		}
		if !batched {
			e.op(one)
		} else if next.IsNothing() || i%batchSize == batchSize-1 {
			e.op(many)
			batched = false
		}
	}
	return err
}
