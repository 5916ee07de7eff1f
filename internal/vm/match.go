package vm

import (
	"slices"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// matchKeys returns the values of a mapping pattern's keys, or None if one is missing.
func (vm *VM) matchKeys(subject Value, keys []Value) (Value, error) {
	t := &vm.Thread
	values, seen := vm.NewTuple(len(keys)), vm.NewSet()
	defer vm.Release(vm.Hold(values.Value()))
	absent := seen.Value() // nothing that the subject could hold
	if subject.Kind() != object.KindDict {
		absent = object.NewInstance(t, object.ObjectType).Value()
	}
	for i, key := range keys {
		err := seen.Add(t, key)
		if err == nil && seen.Len() == i {
			err = vm.ValueError("mapping pattern checks duplicate key (%s)", ops.Describe(t, key))
		}
		var v Value
		if err == nil && subject.Kind() == object.KindDict {
			v, err = subject.Dict().Get(t, key)
		} else if err == nil {
			v, err = ops.CallMethod(t, subject, "get", key, absent)
		}
		if err != nil || v.IsNothing() || v == absent {
			return object.None, err
		}
		values.Items[i] = v
	}
	return values.Value(), nil
}

func (vm *VM) matchRest(subject Value, keys []Value) (Value, error) {
	t, rest := &vm.Thread, vm.NewDict()
	defer vm.Release(vm.Hold(rest.Value()))
	_, err := ops.EachPair(t, subject, func(key, v Value) error { return rest.Set(t, key, v) })
	for i := 0; i < len(keys) && err == nil; i++ {
		_, err = rest.Delete(t, keys[i])
	}
	return rest.Value(), err
}

// matchClass returns the attributes that a class pattern's subpatterns match, or None.
func (vm *VM) matchClass(subject, class Value, positional int, keywords []Value) (Value, error) {
	t := &vm.Thread
	if class.Kind() != object.KindType {
		return nothing, vm.TypeError("called match pattern must be a class")
	}
	if isInstance, err := ops.IsInstance(t, subject, class); !isInstance || err != nil {
		return object.None, err
	}
	names, err := vm.positionalNames(class.Class(), positional)
	if err != nil {
		return nothing, err
	}
	if len(keywords) > 0 {
		names = slices.Concat(names, keywords)
	}
	attrs := vm.NewTuple(len(names))
	defer vm.Release(vm.Hold(attrs.Value()))
	for i, name := range names {
		if name.IsNothing() {
			attrs.Items[i] = subject
			continue
		}
		if name.Kind() != object.KindStr {
			return nothing, vm.TypeError("__match_args__ elements must be strings (got %s)", name.TypeName())
		}
		if err := vm.Spend(i >> 2); err != nil {
			return nothing, err
		}
		if slices.ContainsFunc(names[:i], func(other Value) bool { return !other.IsNothing() && other.Str().String() == name.Str().String() }) {
			return nothing, vm.TypeError("%s() got multiple sub-patterns for attribute '%s'", class.Class().Name, name.Str())
		}
		if attrs.Items[i], err = ops.LookupAttr(t, subject, name.Str()); attrs.Items[i].IsNothing() || err != nil {
			return object.None, err
		}
	}
	return attrs.Value(), nil
}

// positionalNames returns the attributes that n positional subpatterns stand for. Nothing stands
// for the subject itself.
func (vm *VM) positionalNames(cls *object.Type, n int) ([]Value, error) {
	if n == 0 {
		return nil, nil
	}
	var names []Value
	switch listed, err := ops.LookupAttr(&vm.Thread, cls.Value(), vm.Intern("__match_args__")); {
	case err != nil:
		return nil, err
	case listed.IsNothing():
		if cls.Flags&object.MatchSelf != 0 {
			names = []Value{nothing}
		}
	case listed.Kind() != object.KindTuple:
		return nil, vm.TypeError("%s.__match_args__ must be a tuple (got %s)", cls.Name, listed.TypeName())
	default:
		names = listed.Tuple().Items
	}
	if n > len(names) {
		return nil, vm.TypeError("%s() accepts %d positional sub-pattern%s (%d given)", cls.Name, len(names), plural(len(names)), n)
	}
	return names[:n], nil
}
