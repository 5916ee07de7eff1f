// Package copymod implements _copy: the deep copies of the commonest objects, made as their reductions
// would make them. copy.py follows the reductions of all others.
package copymod

import (
	"slices"
	"sync"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type value = object.Value

var nothing value

// Module is _copy.
var Module = &def.Module{Name: "_copy", Members: func() []def.Member {
	return []def.Member{
		def.Bound("deep(x, memo, reducers, other, /)", func(t *def.Thread, args []value) (value, error) {
			c := copier{t: t, memo: args[1], reducers: args[2], other: args[3]}
			return c.copy(args[0])
		}),
		def.Bound("shallow(x, reducers, /)", func(t *def.Thread, args []value) (value, error) {
			c := copier{t: t, reducers: args[1]}
			if plain, err := c.isPlain(args[0]); !plain || err != nil {
				return object.None, err
			}
			return c.instance(args[0])
		}),
	}
}}

// A copier holds only the arguments of the call that made it, and what the memo holds.
type copier struct {
	t         *def.Thread
	memo      value // maps the id of each original to its copy; nothing for a shallow copy
	reducers  value // copyreg.dispatch_table
	other     value // other(x, memo) copies what the copier does not know
	originals value // the memo's list that keeps them alive, so that no later object gets an id again
}

func isAtom(v value) bool {
	switch v.Kind() {
	case object.KindNone, object.KindBool, object.KindInt, object.KindFloat, object.KindBigInt, object.KindStr,
		object.KindBytes, object.KindFunction, object.KindType:
		return true
	}
	return false
}

func (c *copier) recall(x value) (value, error) {
	return ops.LookupItem(c.t, c.memo, object.Int64(c.t.ID(x)))
}

func (c *copier) remember(x, twin value) (err error) {
	t := c.t
	if err := ops.SetItem(t, c.memo, object.Int64(t.ID(x)), twin); err != nil {
		return err
	}
	if c.originals.IsNothing() {
		if c.originals, err = c.recall(c.memo); err != nil {
			return err
		}
		if c.originals.IsNothing() {
			c.originals = t.List()
			if err := ops.SetItem(t, c.memo, object.Int64(t.ID(c.memo)), c.originals); err != nil {
				return err
			}
		}
	}
	if c.originals.Kind() == object.KindList {
		return c.originals.List().Append(t, x)
	}
	_, err = ops.CallMethod(t, c.originals, "append", x)
	return err
}

func (c *copier) copy(x value) (value, error) {
	if isAtom(x) {
		return x, nil
	}
	twin, err := c.recall(x)
	if err != nil || !twin.IsNothing() {
		return twin, err
	}
	if err := c.t.Enter(); err != nil {
		return nothing, err
	}
	mark := c.t.Hold(x)
	twin, err = c.copyAnew(x)
	c.t.Release(mark)
	c.t.Leave()
	return twin, err
}

func (c *copier) copyAnew(x value) (twin value, err error) {
	plain := false
	switch x.Kind() {
	case object.KindList:
		twin = c.t.List()
		c.t.Hold(twin)
		if err := c.remember(x, twin); err != nil {
			return nothing, err
		}
		return twin, c.items(twin.List(), &x.List().Items)
	case object.KindDict:
		return c.dict(x)
	case object.KindTuple:
		twin, err = c.tuple(x)
	default:
		if plain, err = c.isPlain(x); plain && x.Kind() == object.KindInstance {
			return c.instance(x)
		} else if plain {
			twin, err = c.set(x)
		} else if err == nil {
			twin, err = c.t.Call(c.other, x, c.memo)
		}
	}
	if err == nil && twin != x {
		c.t.Hold(twin)
		err = c.remember(x, twin)
	}
	return twin, err
}

// items appends copies of the items, which making them may change.
func (c *copier) items(twin *object.List, items *[]value) error {
	err := twin.Grow(c.t, len(*items))
	for i := 0; err == nil && i < len(*items); i++ {
		var item value
		if item, err = c.copy((*items)[i]); err == nil {
			err = twin.Append(c.t, item)
		}
		if err == nil {
			err = c.t.Spend(1)
		}
	}
	return err
}

func (c *copier) tuple(x value) (value, error) {
	items := &x.Tuple().Items
	if !slices.ContainsFunc(*items, func(v value) bool { return !isAtom(v) }) {
		return x, c.t.Spend(len(*items) >> 2)
	}
	parts := c.t.List().List()
	c.t.Hold(parts.Value())
	if err := c.items(parts, items); err != nil {
		return nothing, err
	}
	if twin, err := c.recall(x); err != nil || !twin.IsNothing() { // it contains itself, and was copied on the way
		return twin, err
	}
	if slices.Equal(parts.Items, *items) {
		return x, nil
	}
	return c.t.Tuple(parts.Items...), c.t.ReserveValues(len(parts.Items))
}

func (c *copier) set(x value) (value, error) {
	keys, err := ops.NewListOf(c.t, x)
	if err != nil {
		return nothing, err
	}
	c.t.Hold(keys.Value())
	for i, key := range keys.Items {
		if keys.Items[i], err = c.copy(key); err != nil {
			return nothing, err
		}
	}
	return c.t.Call(x.Type().Value(), keys.Value())
}

func (c *copier) dict(x value) (value, error) {
	t, d := c.t, x.Dict()
	twin := t.NewDictSized(min(d.Len(), 64))
	t.Hold(twin.Value())
	if err := c.remember(x, twin.Value()); err != nil {
		return nothing, err
	}
	pair, mark := t.PushArgs(2)
	defer t.PopArgs(pair, mark)
	for cursor := d.Cursor(object.DictItems); ; {
		var err error
		if pair[0], pair[1], _, err = t.NextOfDict(&cursor); err != nil || pair[0].IsNothing() {
			return twin.Value(), err
		}
		if pair[1], err = c.copy(pair[1]); err != nil {
			return nothing, err
		}
		if pair[0], err = c.copy(pair[0]); err == nil {
			err = twin.Set(t, pair[0], pair[1])
		}
		if err == nil {
			err = t.Spend(1)
		}
		if err != nil {
			return nothing, err
		}
	}
}

// hooks are the attributes by which an object has a say in how it is copied.
var hooks = sync.OnceValue(func() (names []*object.Str) {
	for _, name := range [...]string{
		"__deepcopy__", "__reduce_ex__", "__reduce__", "__getstate__", "__setstate__", "__getnewargs__", "__getnewargs_ex__",
		"__getattr__", "__getattribute__", "__new__", "__class__", "__slotnames__",
	} {
		names = append(names, object.SharedStr(name))
	}
	return names
})

// isPlain reports whether x has no say in how it is copied, and is a set or only has attributes in a __dict__.
func (c *copier) isPlain(x value) (bool, error) {
	cls := x.Type()
	if isSet := x.Kind() == object.KindSet || x.Kind() == object.KindFrozenSet; !isSet || c.memo.IsNothing() {
		if x.Kind() != object.KindInstance || cls.Flags&(object.HasDict|object.HasSlots|object.Abstract) != object.HasDict || hasHooks(x) {
			return false, c.t.Spend(len(cls.MRO))
		}
	}
	c.t.Fuel -= len(cls.MRO)
	reducer, err := ops.LookupItem(c.t, c.reducers, cls.Value())
	return reducer.IsNothing() && err == nil, err
}

func hasHooks(x value) bool {
	for _, name := range hooks() {
		for _, owner := range x.Type().MRO {
			if owner != object.ObjectType && !owner.Dict().GetStr(name).IsNothing() {
				return true
			}
		}
		if !object.LoadOwn(x, name).IsNothing() {
			return true
		}
	}
	return false
}

// instance copies all the attributes before it sets any, as a reduction does. It gives neither object a
// real __dict__, which would slow them from then on.
func (c *copier) instance(x value) (_ value, err error) {
	t, deep := c.t, !c.memo.IsNothing()
	twin := object.NewInstance(t, x.Type()).Value()
	defer t.Release(t.Hold(twin))
	if deep {
		if err := c.remember(x, twin); err != nil {
			return nothing, err
		}
	}
	if x.Instance().Shape.HasDict() {
		state := object.OwnDict(t, x).Value()
		if deep {
			if state, err = c.copy(state); err != nil {
				return nothing, err
			}
		}
		_, err = ops.CallMethod(t, object.OwnDict(t, twin).Value(), "update", state)
		return twin, err
	}
	room, mark := t.PushArgs(2 * x.Instance().Shape.Count())
	defer t.PopArgs(room, mark)
	state := room[:0]
	object.EachOwn(x, false, func(name, attr value) { state = append(state, name, attr) })
	for i := 1; deep && i < len(state); i += 2 {
		if state[i], err = c.copy(state[i]); err != nil {
			return nothing, err
		}
	}
	for i := 0; i < len(state); i += 2 {
		object.StoreOwn(t, twin, state[i].Str(), state[i+1])
	}
	return twin, t.Spend(len(state))
}
