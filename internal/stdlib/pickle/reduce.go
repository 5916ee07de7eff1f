package pickle

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// saveObject writes what has no opcode of its own: by name, or as the recipe that reducing it gives.
func (e *encoder) saveObject(v value) error {
	t := e.t
	recipe, err := object.NotImplemented, error(nil)
	if !e.override.IsNothing() {
		if recipe, err = t.Call(e.override, v); err != nil {
			return err
		}
	}
	if recipe == object.NotImplemented {
		if v.Type() == object.TypeType || v.Kind() == object.KindFunction {
			return e.saveDefinition(v)
		}
		if recipe, err = e.reduce(v); err != nil {
			return err
		} else if recipe.IsNothing() {
			return e.saveDefinition(v)
		}
	}
	defer t.Release(t.Hold(recipe))
	if name, ok := object.As[object.Str](recipe); ok {
		return e.saveGlobal(v, name)
	}
	if parts, ok := object.As[object.Tuple](recipe); ok {
		err = e.saveRecipe(v, parts.Items)
	} else {
		err = e.fail("__reduce__ must return a string or tuple, not %s", typeName(t, recipe))
	}
	if err != nil {
		return e.noted(err, "%s object", typeName(t, v))
	}
	return nil
}

// reduce returns the recipe for v, or nothing for a class that has no reducer.
func (e *encoder) reduce(v value) (_ value, err error) {
	t := e.t
	if e.reducers.IsNothing() {
		if e.reducers = e.dispatchTable; e.reducers.IsNothing() {
			if e.reducers, err = ops.ImportAttr(t, "copyreg", "dispatch_table"); err != nil {
				return object.Nothing, err
			}
		}
	}
	reducer, err := ops.LookupItem(t, e.reducers, v.Type().Value())
	if err != nil {
		return object.Nothing, err
	} else if !reducer.IsNothing() {
		return t.Call(reducer, v)
	} else if v.Kind() == object.KindType {
		return object.Nothing, nil
	}
	if reducer, err = ops.LookupAttr(t, v, reduceExName); err != nil {
		return object.Nothing, err
	} else if !reducer.IsNothing() {
		return t.Call(reducer, object.Int(e.protocol))
	}
	if reducer, err = lookup(t, v, "__reduce__"); err != nil {
		return object.Nothing, err
	} else if !reducer.IsNothing() {
		return t.Call(reducer)
	}
	return object.Nothing, e.fail("Can't pickle %s object", typeName(t, v))
}

// saveCall writes v as the result of fn(*args).
func (e *encoder) saveCall(v, fn value, args ...value) error {
	arguments := e.t.Tuple(args...)
	defer e.t.Release(e.t.Hold(arguments))
	return e.saveRecipe(v, []value{fn, arguments})
}

func (e *encoder) saveRecipe(v value, parts []value) error {
	t := e.t
	if len(parts) < 2 || len(parts) > 6 {
		return e.fail("tuple returned by __reduce__ must contain 2 through 6 elements")
	}
	all := [6]value{2: object.None, object.None, object.None, object.None}
	copy(all[:], parts)
	fn, state, items, entries, setter := all[0], all[2], all[3], all[4], all[5]
	args, isTuple := object.As[object.Tuple](all[1])
	const wrong = "%s item of the tuple returned by __reduce__ must be %s, not %s"
	switch {
	case !ops.IsCallable(fn):
		return e.fail(wrong, "first", "callable", typeName(t, fn))
	case !isTuple:
		return e.fail(wrong, "second", "a tuple", typeName(t, all[1]))
	case !items.IsNone() && !ops.IsIterator(items):
		return e.fail(wrong, "fourth", "an iterator", typeName(t, items))
	case !entries.IsNone() && !ops.IsIterator(entries):
		return e.fail(wrong, "fifth", "an iterator", typeName(t, entries))
	case !setter.IsNone() && !ops.IsCallable(setter):
		return e.fail(wrong, "sixth", "callable", typeName(t, setter))
	}
	known := len(e.memo)
	err := e.saveConstruction(v, fn, args)
	if err != nil {
		return err
	}
	if len(e.memo) != known && e.isMemoized(v) { // its arguments led back to it
		e.op(opPop)
		e.recall(v)
	} else if !v.IsInt() && !v.IsFloat() {
		e.memoize(v)
	}
	if !items.IsNone() {
		err = e.saveAdditions(v, items, false)
	}
	if err == nil && !entries.IsNone() {
		err = e.saveAdditions(v, entries, true)
	}
	if err != nil || state.IsNone() {
		return err
	}
	if setter.IsNone() {
		return e.saveParts(v, opBuild, part{state, "state"})
	}
	if err := e.saveParts(v, opTuple2, part{setter, "state setter"}, part{v, "object"}, part{state, "state"}); err != nil {
		return err
	}
	e.op(opReduce)
	e.op(opPop)
	return nil
}

// part is an operand of an instruction, and what a note on an error calls it.
type part struct {
	value value
	role  string
}

// saveParts writes some parts of the recipe for v, and the instruction that takes them.
func (e *encoder) saveParts(v value, code byte, parts ...part) error {
	for _, p := range parts {
		if err := e.save(p.value); err != nil {
			return e.noted(err, "%s %s", typeName(e.t, v), p.role)
		}
	}
	e.op(code)
	return nil
}

// saveConstruction writes the call fn(*args) that makes v. Calls of copyreg's two constructors have opcodes.
func (e *encoder) saveConstruction(v, fn value, args *object.Tuple) error {
	if e.protocol >= 2 {
		name, err := ops.LookupAttr(e.t, fn, nameName)
		if err != nil {
			return err
		}
		switch text, _ := name.AsString(); text {
		case "__newobj__":
			return e.saveNew(v, args.Items)
		case "__newobj_ex__":
			return e.saveNewWithKeywords(v, args.Items)
		}
	}
	return e.saveParts(v, opReduce, part{fn, "reconstructor"}, part{args.Value(), "reconstructor arguments"})
}

func (e *encoder) saveNew(v value, args []value) error {
	t := e.t
	if len(args) == 0 {
		return e.fail("__newobj__ expected at least 1 argument, got 0")
	} else if args[0].Kind() != object.KindType {
		return e.fail("first argument to __newobj__() must be a class, not %s", typeName(t, args[0]))
	}
	if args[0] != v.Type().Value() {
		if cls, err := lookup(t, v, "__class__"); err != nil {
			return err
		} else if cls != args[0] {
			return e.fail("first argument to __newobj__() must be %s, not %s", ops.Describe(t, cls.OrNone()), ops.Describe(t, args[0]))
		}
	}
	return e.saveParts(v, opNewObj, part{args[0], "class"}, part{t.Tuple(args[1:]...), "__new__ arguments"})
}

func (e *encoder) saveNewWithKeywords(v value, args []value) error {
	t := e.t
	if len(args) != 3 {
		return e.fail("__newobj_ex__ expected 3 arguments, got %d", len(args))
	}
	cls := args[0]
	positional, isTuple := object.As[object.Tuple](args[1])
	keywords, isDict := object.As[object.Dict](args[2])
	switch {
	case cls.Kind() != object.KindType:
		return e.fail("first argument to __newobj_ex__() must be a class, not %s", typeName(t, cls))
	case !isTuple:
		return e.fail("second argument to __newobj_ex__() must be a tuple, not %s", typeName(t, args[1]))
	case !isDict:
		return e.fail("third argument to __newobj_ex__() must be a dict, not %s", typeName(t, args[2]))
	case e.protocol >= 4:
		return e.saveParts(v, opNewObjEx, part{cls, "class"}, part{args[1], "__new__ arguments"}, part{args[2], "__new__ arguments"})
	}
	// Older protocols cannot pass keywords, but a partial can carry them.
	partial, err := ops.ImportAttr(t, "functools", "partial")
	if err != nil {
		return err
	}
	constructor, err := ops.GetAttr(t, cls, newName)
	if err == nil {
		constructor, err = ops.CallKeywords(t, partial, append([]value{constructor, cls}, positional.Items...), keywords)
	}
	if err != nil {
		return err
	}
	return e.saveParts(v, opReduce, part{constructor, "reconstructor"}, part{object.EmptyTuple.Value(), "reconstructor arguments"})
}
