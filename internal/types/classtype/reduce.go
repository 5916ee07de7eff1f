package classtype

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

var reduceName, getStateName = object.SharedStr("__reduce__"), object.SharedStr("__getstate__")

// reduceObject is object.__reduce_ex__: the recipe from which copy and pickle make v again.
func reduceObject(t *Thread, v Value, protocol int) (Value, error) {
	if own := object.LoadOwn(v, reduceName); !own.IsNothing() || !ops.IsNative(v.Type().Lookup(reduceName), object.ObjectType) {
		return ops.CallMethod(t, v, "__reduce__")
	} else if protocol < 2 {
		return ops.CallImported(t, "copyreg", "_reduce_ex", v, object.Int(protocol))
	}
	cls := v.Type()
	args, keywords, err := newArguments(t, v)
	if err != nil {
		return nothing, err
	}
	isList, isDict := v.IsA(object.ListType), v.IsA(object.DictType)
	getState := cls.Lookup(getStateName)
	stockState := ops.IsNative(getState, object.ObjectType)
	if args == nil && stockState && cls.Layout != object.ObjectType && !isList && !isDict { // its native part would be lost
		return nothing, t.TypeError("cannot pickle '%s' object", cls.MessageName())
	}
	recipe := t.NewTuple(5)
	parts := recipe.Items
	for i := range parts {
		parts[i] = object.None
	}
	defer t.Release(t.Hold(recipe.Value()))
	constructor := "__newobj__"
	if args == nil {
		parts[1] = t.Tuple(cls.Value())
	} else if keywords == nil || keywords.Len() == 0 {
		parts[1] = t.Tuple(append([]Value{cls.Value()}, args.Items...)...)
	} else {
		constructor, parts[1] = "__newobj_ex__", t.Tuple(cls.Value(), args.Value(), keywords.Value())
	}
	if parts[0], err = ops.ImportAttr(t, "copyreg", constructor); err != nil {
		return nothing, err
	} else if stockState && object.LoadOwn(v, getStateName).IsNothing() {
		parts[2], err = objectState(t, v)
	} else {
		parts[2], err = ops.CallMethod(t, v, "__getstate__")
	}
	if err == nil && isList {
		parts[3], err = ops.Iter(t, v)
	}
	if err == nil && isDict {
		if parts[4], err = ops.CallMethod(t, v, "items"); err == nil {
			parts[4], err = ops.Iter(t, parts[4])
		}
	}
	return recipe.Value(), err
}

// newArguments returns what v wants passed to __new__. Both are nil if it does not say.
func newArguments(t *Thread, v Value) (*object.Tuple, *object.Dict, error) {
	both, err := ops.CallNamed(t, v, "__getnewargs_ex__")
	if err != nil {
		return nil, nil, err
	}
	if both.IsNothing() {
		given, err := ops.CallNamed(t, v, "__getnewargs__")
		args, ok := object.As[object.Tuple](given)
		if err == nil && !ok && !given.IsNothing() {
			err = t.TypeError("__getnewargs__ should return a tuple, not '%s'", given.TypeName())
		}
		return args, nil, err
	}
	pair, ok := object.As[object.Tuple](both)
	if !ok {
		return nil, nil, t.TypeError("__getnewargs_ex__ should return a tuple, not '%s'", both.TypeName())
	} else if len(pair.Items) != 2 {
		return nil, nil, t.ValueError("__getnewargs_ex__ should return a tuple of len 2, not %d", len(pair.Items))
	}
	args, ok := object.As[object.Tuple](pair.Items[0])
	if !ok {
		return nil, nil, t.TypeError("first item of the tuple returned by __getnewargs_ex__ must be a tuple, not '%s'", pair.Items[0].TypeName())
	}
	keywords, ok := object.As[object.Dict](pair.Items[1])
	if !ok {
		return nil, nil, t.TypeError("second item of the tuple returned by __getnewargs_ex__ must be a dict, not '%s'", pair.Items[1].TypeName())
	}
	return args, keywords, nil
}

// objectState is object.__getstate__: a copy of v's __dict__, or None, paired with its slots if any is set.
func objectState(t *Thread, v Value) (Value, error) {
	attributes := t.NewList(0) // gathered first, as hashing a key may change v
	defer t.Release(t.Hold(attributes.Value()))
	attributes.Items = make([]Value, 0, 16)
	object.EachOwn(v, false, func(name, attr Value) { attributes.Items = append(attributes.Items, name, attr) })
	if err := t.ReserveValues(4 * len(attributes.Items)); err != nil {
		return nothing, err
	}
	state := object.None
	if len(attributes.Items) > 0 {
		state = t.NewDictSized(len(attributes.Items) / 2).Value()
		t.Hold(state)
	}
	for items := attributes.Items; len(items) > 0; items = items[2:] {
		if err := state.Dict().Set(t, items[0], items[1]); err != nil {
			return nothing, err
		}
	}
	if v.Type().Flags&object.HasSlots == 0 {
		return state, nil
	}
	return ops.CallImported(t, "copyreg", "_with_slots", v, state)
}
