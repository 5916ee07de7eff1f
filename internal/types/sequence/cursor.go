package sequence

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Cursor is a place in any iterable. It walks a list, tuple, str or range itself, with no iterator
// object. No iterator has one of those kinds, so the kind says which it holds.
type Cursor object.SequencePlace

// Open is iter(v).
func Open(t *Thread, v Value) (Cursor, error) {
	switch kind := v.Kind(); {
	case kind == object.KindList, kind == object.KindTuple, kind == object.KindStr, kind == object.KindRange && v.Range().Big == nil:
		return Cursor{From: v}, nil
	}
	it, err := ops.Iter(t, v)
	if err != nil {
		return Ended(), err
	}
	return Cursor{From: it}, nil
}

// OpenAll opens each of values.
func OpenAll(t *Thread, values []Value) (cursors []Cursor, err error) {
	if err := t.ReserveValues(2 * len(values)); err != nil {
		return nil, err
	}
	cursors = make([]Cursor, len(values))
	defer t.Release(t.Hold(nothing))
	for i, v := range values {
		if cursors[i], err = Open(t, v); err != nil {
			return nil, err
		}
		t.Hold(cursors[i].From)
	}
	return cursors, nil
}

// Ended returns a Cursor that has no items.
func Ended() Cursor { return Cursor{From: object.EmptyTuple.Value()} }

// Source returns what the Cursor keeps alive.
func (c *Cursor) Source() Value { return c.From }

// TraceAll shows w a slice of cursors.
func TraceAll(w *object.Walker, cursors []Cursor) {
	w.Bytes(2 * object.ValueSize * len(cursors))
	for i := range cursors {
		w.Add(cursors[i].From)
	}
}

// Ready returns the next item if it lies in a list or tuple, and otherwise nothing. It spends no step.
func (c *Cursor) Ready() Value {
	if kind := c.From.Kind(); kind == object.KindList || kind == object.KindTuple {
		if items := c.From.List().Items; uint(c.At) < uint(len(items)) {
			c.At++
			return items[c.At-1]
		}
	}
	return nothing
}

// Next returns the next item, or nothing at the end or with an error. It spends a step.
func (c *Cursor) Next(t *Thread) (Value, error) {
	// This is ops.Next without its call, as a chain of adapters comes here once for each link.
	if it := c.From; it.Kind() == object.KindOther {
		if next := it.Type().NativeNext(); next != nil && t.EnterQuickly() {
			v, err := next(t, it.Pointer())
			if t.Return(v); err != nil {
				return nothing, ops.UnlessStop(err)
			}
			return v, nil
		}
	}
	if err := t.Spend(1); err != nil {
		return nothing, err
	}
	at := c.At
	switch c.From.Kind() {
	case object.KindList:
		if items := c.From.List().Items; at < len(items) {
			c.At++
			return items[at], nil
		}
	case object.KindTuple:
		if items := c.From.Tuple().Items; at < len(items) {
			c.At++
			return items[at], nil
		}
	case object.KindRange:
		if r := c.From.Range(); int64(at) < r.Len {
			c.At++
			return object.Int64(r.Start + int64(at)*r.Step), nil
		}
	case object.KindStr:
		if s := c.From.Str(); at < s.Len() {
			c.At++
			return t.CharAt(s, at), nil
		}
	case object.KindGenerator:
		return t.Engine.Advance(c.From.Generator())
	default:
		v, err := ops.Next(t, c.From)
		if err != nil {
			return nothing, err
		}
		return v, nil
	}
	*c = Ended()
	return nothing, nil
}

// Iterator returns an iterator object that from now on shares its place with the Cursor.
func (c *Cursor) Iterator(t *Thread) (Value, error) {
	if c.From.Kind() < object.KindStr || c.From.Kind() > object.KindRange {
		return c.From, nil
	}
	it, err := ops.Iter(t, c.From)
	for skip := c.At; skip > 0 && err == nil; skip-- {
		_, err = ops.Next(t, it)
	}
	if err == nil {
		*c = Cursor{From: it}
	}
	return it, err
}
