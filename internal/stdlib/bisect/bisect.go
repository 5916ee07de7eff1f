// Package bisect is the module of that name.
package bisect

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/list"
)

type (
	// Value is any Python value.
	Value = object.Value
	// Thread is the running interpreter.
	Thread = object.Thread
)

var nothing Value

// Module is bisect.
var Module = &def.Module{Name: "bisect", Members: func() []object.Member {
	const params = "(a, x, lo=0, hi=None, *, key=None)"
	bisectRight := def.Func5("bisect_right"+params, right.search)
	insortRight := def.Func5("insort_right"+params, right.insert)
	return []object.Member{
		def.Func5("bisect_left"+params, left.search), bisectRight, def.Const("bisect", bisectRight.Value),
		def.Func5("insort_left"+params, left.insert), insortRight, def.Const("insort", insortRight.Value),
	}
}}

// side says where a value goes among equal ones.
type side bool

const left, right side = false, true

func (s side) search(t *Thread, items, x Value, low int, hi, key Value) (high int, err error) {
	if low < 0 {
		return 0, t.ValueError("lo must be non-negative")
	}
	if high = -1; !hi.IsNone() {
		high, err = ops.Int(t, hi)
	}
	if high == -1 && err == nil {
		high, err = ops.Len(t, items)
	}
	for low < high && err == nil {
		middle := int(uint(low+high) >> 1)
		var before bool
		if before, err = s.goesBefore(t, x, items, middle, key); before {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low, err
}

func (s side) goesBefore(t *Thread, x, items Value, at int, key Value) (bool, error) {
	v, err := ops.GetItem(t, items, object.Int(at))
	if err == nil && !key.IsNone() {
		v, err = t.Call(key, v)
	}
	if err != nil {
		return false, err
	}
	if s == right {
		return list.Less(t, x, v)
	}
	after, err := list.Less(t, v, x)
	return !after, err
}

func (s side) insert(t *Thread, items, x Value, low int, hi, key Value) (_ Value, err error) {
	sought := x
	if !key.IsNone() {
		if sought, err = t.Call(key, x); err != nil {
			return nothing, err
		}
	}
	at, err := s.search(t, items, sought, low, hi, key)
	switch {
	case err != nil:
	case items.Kind() == object.KindList:
		err = list.Insert(t, items.List(), at, x)
	default:
		_, err = ops.CallMethod(t, items, "insert", object.Int(at), x)
	}
	return object.None, err
}
