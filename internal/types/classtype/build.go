package classtype

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// BuildClass defines __build_class__, which a class statement calls.
func BuildClass() Member {
	return def.Func2("__build_class__(*args, **kwds)", func(t *Thread, args *object.Tuple, keywords *object.Dict) (Value, error) {
		switch {
		case len(args.Items) < 2:
			return nothing, t.TypeError("__build_class__: not enough arguments")
		case args.Items[0].Kind() != object.KindFunction:
			return nothing, t.TypeError("__build_class__: func must be a function")
		case !args.Items[1].IsA(object.StrType):
			return nothing, t.TypeError("__build_class__: name is not a string")
		}
		return build(t, args.Items[0].Function(), args.Items[1], args.Items[2:], keywords)
	})
}

func build(t *Thread, body *object.Function, name Value, written []Value, keywords *object.Dict) (Value, error) {
	defer t.Release(t.Hold(keywords.Value()))
	resolved, changed, err := resolveEntries(t, written)
	if err != nil {
		return nothing, err
	}
	meta := keywords.DeleteStr(t, t.Intern("metaclass"))
	if meta.IsNothing() {
		if meta = object.TypeType.Value(); len(resolved) > 0 {
			meta = resolved[0].Type().Value()
		}
	}
	if meta.Kind() == object.KindType {
		winner, err := mostDerived(t, meta.Class(), resolved)
		if err != nil {
			return nothing, err
		}
		meta = winner.Value()
	}
	bases := t.Tuple(resolved...)
	space, err := prepare(t, meta, name, bases, keywords)
	if err != nil {
		return nothing, err
	}
	t.Hold(space)
	var cell Value
	if body.Proto.Code.Flags&bytecode.ClassBody != 0 {
		cell, err = t.Call(body.Value(), space)
	} else {
		cell, err = t.Call(body.Value())
	}
	if err == nil && changed {
		err = ops.SetItem(t, space, t.Intern("__orig_bases__").Value(), t.Tuple(written...))
	}
	if err != nil {
		return nothing, err
	}
	cls, err := ops.CallKeywords(t, meta, []Value{name, bases, space}, keywords)
	if err != nil || cls.Kind() != object.KindType || cell.Kind() != object.KindCell {
		return cls, err
	}
	switch filled := *cell.Cell().Ref; filled {
	case cls:
		return cls, nil
	case nothing:
		return nothing, t.Raise(object.RuntimeError, "__class__ not set defining %s as %s. Was __classcell__ propagated to type.__new__?",
			ops.Describe(t, name), ops.Describe(t, cls))
	default:
		return nothing, t.TypeError("__class__ set to %s defining %s as %s", ops.Describe(t, filled), ops.Describe(t, name), ops.Describe(t, cls))
	}
}

// resolveEntries replaces each base that is no class with what its __mro_entries__ returns.
func resolveEntries(t *Thread, written []Value) (bases []Value, changed bool, err error) {
	if err := checkAncestry(t, len(written)); err != nil {
		return nil, false, err
	}
	for _, base := range written {
		var entries Value
		if base.Kind() != object.KindType {
			if entries, err = ops.LookupAttr(t, base, t.Intern("__mro_entries__")); !entries.IsNothing() {
				entries, err = t.Call(entries, t.Tuple(written...))
			}
		}
		switch {
		case err != nil:
			return nil, false, err
		case entries.IsNothing():
			bases = append(bases, base)
		case !entries.IsA(object.TupleType):
			return nil, false, t.TypeError("__mro_entries__ must return a tuple")
		default:
			if err := checkAncestry(t, len(bases)+len(entries.Tuple().Items)); err != nil {
				return nil, false, err
			}
			bases, changed = append(bases, entries.Tuple().Items...), true
			t.Hold(entries) // until the class is built
		}
	}
	return bases, changed, nil
}

func prepare(t *Thread, meta, name, bases Value, keywords *object.Dict) (Value, error) {
	if meta == object.TypeType.Value() {
		return t.NewDict().Value(), nil
	}
	method, err := ops.LookupAttr(t, meta, t.Intern("__prepare__"))
	if method.IsNothing() {
		return t.NewDict().Value(), err
	}
	space, err := ops.CallKeywords(t, method, []Value{name, bases}, keywords)
	if err == nil && space.Type().Special(object.GetItem).IsNothing() {
		owner := "<metaclass>"
		if meta.Kind() == object.KindType {
			owner = meta.Class().Name
		}
		err = t.TypeError("%s.__prepare__() must return a mapping, not %s", owner, space.TypeName())
	}
	return space, err
}
