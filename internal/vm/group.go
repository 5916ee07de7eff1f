package vm

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// splitGroup returns what an except* clause for classes takes of e, and what it leaves.
func (vm *VM) splitGroup(e, classes Value) (Value, error) {
	t := &vm.Thread
	if takesGroups, err := vm.namesGroup(classes); err != nil {
		return nothing, err
	} else if takesGroups {
		return nothing, vm.TypeError("catching ExceptionGroups with except* is not allowed. Use except instead.")
	}
	matches, err := vm.matchesException(e, classes)
	switch isGroup := e.IsA(object.BaseExceptionGroup); {
	case err != nil:
		return nothing, err
	case matches && isGroup:
		return vm.Tuple(e, object.None), nil
	case matches:
		group, err := t.Call(object.BaseExceptionGroup.Value(), object.EmptyStr.Value(), vm.Tuple(e))
		if err != nil {
			return nothing, err
		}
		for place := range vm.Callers() {
			group.Exception().Traceback = vm.NewTraceback(nil, place)
			break
		}
		return vm.Tuple(group, object.None), nil
	case !isGroup:
		return vm.Tuple(object.None, e), nil
	}
	return vm.split(e, classes)
}

func (vm *VM) namesGroup(classes Value) (bool, error) {
	choices := []Value{classes}
	if tuple, ok := object.As[object.Tuple](classes); ok {
		choices = tuple.Items
	}
	for _, choice := range choices {
		if choice.Kind() == object.KindType && choice.Class().IsSubtype(object.BaseExceptionGroup) {
			return true, nil
		}
		if err := vm.Spend(1); err != nil {
			return false, err
		}
	}
	return false, nil
}

// split calls a group's split method, which a subclass may have replaced, and checks the result.
func (vm *VM) split(group, condition Value) (Value, error) {
	pair, err := ops.CallMethod(&vm.Thread, group, "split", condition)
	switch {
	case err != nil:
		return nothing, err
	case pair.Kind() != object.KindTuple:
		return nothing, vm.TypeError("%s.split must return a tuple, not %s", group.TypeName(), pair.TypeName())
	case len(pair.Tuple().Items) < 2:
		return nothing, vm.TypeError("%s.split must return a 2-tuple, got tuple of size %d", group.TypeName(), len(pair.Tuple().Items))
	}
	parts := pair.Tuple().Items[:2]
	for _, part := range parts {
		if !part.IsNone() && part.Kind() != object.KindException {
			return nothing, vm.TypeError("%s.split must return exceptions or None, not %s", group.TypeName(), part.TypeName())
		}
	}
	return vm.Tuple(parts...), nil
}

// mergeGroup returns what leaves a try statement with except* clauses: the new exceptions among
// outcomes, and the parts of original that were raised again or not handled, in its own structure.
func (vm *VM) mergeGroup(original *object.Exception, outcomes []Value) (Value, error) {
	var raised []Value
	again := map[Value]bool{}
	for _, v := range outcomes {
		switch e := asException(v); {
		case e == nil:
		case !original.Value().IsA(object.BaseExceptionGroup):
			return v, nil // at most one clause ran
		case e.Traceback == original.Traceback && e.Cause == original.Cause && e.Context == original.Context:
			if err := vm.collectLeaves(v, again); err != nil {
				return nothing, err
			}
		default:
			raised = append(raised, v)
		}
	}
	if len(again) > 0 {
		isAgain := vm.NewBuiltin("is_reraised", func(_ *object.Thread, args []Value, _ []*object.Str) (Value, error) {
			return object.Bool(len(args) == 1 && again[args[0]]), nil
		})
		kept, err := vm.Thread.Call(object.BaseExceptionGroup.Lookup(vm.Intern("subgroup")), original.Value(), isAgain)
		if err != nil {
			return nothing, err
		}
		if !kept.IsNone() {
			raised = append(raised, kept)
		}
	}
	switch len(raised) {
	case 0:
		return object.None, nil
	case 1:
		return raised[0], nil
	}
	return vm.Thread.Call(object.BaseExceptionGroup.Value(), object.EmptyStr.Value(), vm.List(raised...))
}

func (vm *VM) collectLeaves(e Value, leaves map[Value]bool) error {
	members, isGroup := object.As[object.Tuple](e.Exception().Field(&vm.Thread, "exceptions"))
	if !isGroup || !e.IsA(object.BaseExceptionGroup) {
		leaves[e] = true
		return nil
	}
	if err := vm.Enter(); err != nil {
		return err
	}
	defer vm.Leave()
	vm.Fuel -= len(members.Items)
	for _, member := range members.Items {
		if err := vm.collectLeaves(member, leaves); err != nil {
			return err
		}
	}
	return nil
}
