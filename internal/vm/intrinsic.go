package vm

import (
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func (vm *VM) intrinsic(id bytecode.IntrinsicID, args []Value) (Value, error) {
	t := &vm.Thread
	switch id {
	case bytecode.ListExtend:
		if !isSequence(&args[1]) && !ops.IsIterable(args[1]) {
			return nothing, vm.TypeError("Value after * must be an iterable, not %s", args[1].TypeName())
		}
		return nothing, ops.Extend(t, args[0].List(), args[1])
	case bytecode.ListToTuple:
		tuple, err := ops.ToTuple(t, args[0])
		return tuple.Value(), err
	case bytecode.SetUpdate:
		if other, ok := object.As[object.Set](args[1]); ok {
			return nothing, args[0].Set().Update(t, other)
		}
		return nothing, ops.Each(t, args[1], func(v Value) error { return args[0].Set().Add(t, v) })
	case bytecode.DictUpdate:
		isMapping, err := ops.EachPair(t, args[1], func(key, v Value) error { return args[0].Dict().Set(t, key, v) })
		if !isMapping && err == nil {
			err = vm.TypeError("'%s' object is not a mapping", args[1].TypeName())
		}
		return nothing, err
	case bytecode.DictAddPair:
		return nothing, ops.AddPair(t, args[0].Dict(), args[1], int(args[2].Int()))
	case bytecode.MergeKeywords:
		return nothing, vm.mergeKeywords(args[0].Dict(), args[1], args[2])

	case bytecode.Import:
		importer, err := vm.builtin("__import__", object.ImportError)
		if err != nil {
			return nothing, err
		}
		return t.Call(importer, args[0], vm.frame.proto.Globals.Value(), object.None, args[1], args[2])
	case bytecode.ImportFrom:
		return vm.importFrom(args[0], args[1].Str())
	case bytecode.ImportStar:
		return nothing, vm.importStar(args[0], args[1])
	case bytecode.BuildClass:
		return vm.builtin("__build_class__", object.NameError)
	case bytecode.Display:
		if args[0].IsNone() && vm.Modules.GetName(t, "sys").IsNothing() {
			return nothing, nil
		}
		return ops.CallImported(t, "sys", "displayhook", args[0])
	case bytecode.SetupAnnotations:
		key := vm.Intern("__annotations__").Value()
		if v, err := ops.LookupItem(t, args[0], key); !v.IsNothing() || err != nil {
			return nothing, err
		}
		return nothing, ops.SetItem(t, args[0], key, vm.NewDict().Value())

	case bytecode.AssertionError:
		return object.AssertionError.Value(), nil
	case bytecode.NotImplementedError:
		return object.NotImplementedError.Value(), nil
	case bytecode.StopAsyncIteration:
		return object.StopAsyncIteration.Value(), nil
	case bytecode.StopToRuntimeError:
		return vm.stopToRuntimeError(args[0].Exception(), bytecode.Generator).Value(), nil
	case bytecode.AsyncIter:
		return vm.asyncIter(args[0])

	case bytecode.Length:
		n, err := ops.Len(t, args[0])
		return object.Int(n), err
	case bytecode.IsSequence:
		return object.Bool(args[0].Type().Flags&object.MatchSequence != 0), nil
	case bytecode.IsMapping:
		return object.Bool(args[0].Type().Flags&object.MatchMapping != 0), nil
	case bytecode.MatchKeys:
		return vm.matchKeys(args[0], args[1].Tuple().Items)
	case bytecode.MatchRest:
		return vm.matchRest(args[0], args[1].Tuple().Items)
	case bytecode.MatchClass:
		return vm.matchClass(args[0], args[1], int(args[2].Int()), args[3].Tuple().Items)
	case bytecode.SplitGroup:
		return vm.splitGroup(args[0], args[1])
	case bytecode.MergeGroup:
		return vm.mergeGroup(args[0].Exception(), args[1].List().Items)
	case bytecode.BuildTemplate:
		return ops.CallImported(t, "string.templatelib", "_build", args...)
	}
	return ops.CallImported(t, "_typing", typingHelpers[id], args...)
}

var typingHelpers = [bytecode.NumIntrinsics]string{
	bytecode.MakeTypeVar: "make_typevar", bytecode.MakeParamSpec: "make_paramspec",
	bytecode.MakeTypeVarTuple: "make_typevartuple", bytecode.MakeTypeAlias: "make_alias", bytecode.GenericBase: "generic_base",
}

// builtin returns a builtin that a statement is carried out by.
func (vm *VM) builtin(name string, ifMissing *object.Type) (v Value, err error) {
	if builtins := vm.builtins(); !builtins.IsNone() {
		v, err = ops.LookupItem(&vm.Thread, builtins, vm.Intern(name).Value())
	}
	if v.IsNothing() && err == nil {
		err = vm.Raise(ifMissing, "%s not found", name)
	}
	return v, err
}

func (vm *VM) mergeKeywords(kwargs *object.Dict, mapping, callee Value) error {
	t := &vm.Thread
	isMapping, err := ops.EachPair(t, mapping, func(key, v Value) error {
		size := kwargs.Len()
		if err := kwargs.Set(t, key, v); err != nil || kwargs.Len() > size {
			return err
		}
		return vm.TypeError("%s got multiple values for keyword argument %s", vm.describeCallee(callee), ops.Describe(t, key))
	})
	if !isMapping && err == nil {
		err = vm.TypeError("%s argument after ** must be a mapping, not %s", vm.describeCallee(callee), mapping.TypeName())
	}
	return err
}

func (vm *VM) asyncIter(v Value) (Value, error) {
	method := v.Type().Special(object.AIter)
	if method.IsNothing() {
		return nothing, vm.TypeError("'async for' requires an object with __aiter__ method, got %s", v.TypeName())
	}
	it, err := ops.CallSpecial(&vm.Thread, method, v)
	if err == nil && it.Type().Special(object.ANext).IsNothing() {
		err = vm.TypeError("'async for' received an object from __aiter__ that does not implement __anext__: %s", it.TypeName())
	}
	return it, err
}

func (vm *VM) importFrom(module Value, name *object.Str) (Value, error) {
	t := &vm.Thread
	if v, err := ops.LookupAttr(t, module, name); !v.IsNothing() || err != nil {
		return v, err
	}
	moduleName := object.LoadOwn(module, vm.Intern("__name__"))
	prefix, named := moduleName.AsString()
	if !named {
		prefix = "<unknown module name>"
	} else if v := vm.Modules.GetStr(vm.NewStr(prefix + "." + name.String())); !v.IsNothing() {
		return v, nil // a submodule that is still being imported
	}
	path := object.LoadOwn(module, vm.Intern("__file__"))
	where, ok := path.AsString()
	if !ok {
		where = "unknown location"
	}
	source := "'" + prefix + "'"
	for place := range vm.Callers() {
		if module.Kind() == object.KindModule && place.Globals == module.Module().Dict && place.Code.Flags&bytecode.TopLevel != 0 && prefix != "__main__" {
			source = "partially initialized module '" + prefix + "' (most likely due to a circular import)"
		}
	}
	e := vm.NewException(object.ImportError, vm.Str("cannot import name '"+name.String()+"' from "+source+" ("+where+")"))
	return nothing, e.WithField(t, "name", moduleName.OrNone()).WithField(t, "path", path.OrNone()).WithField(t, "name_from", name.Value())
}

func (vm *VM) importStar(module, namespace Value) error {
	t := &vm.Thread
	names, err := ops.LookupAttr(t, module, vm.Intern("__all__"))
	if err != nil {
		return err
	}
	if names.IsNothing() {
		var public []Value
		object.EachOwn(module, false, func(name, _ Value) {
			if s, ok := name.AsString(); ok && !strings.HasPrefix(s, "_") {
				public = append(public, name)
			}
		})
		names = vm.List(public...)
	}
	return ops.Each(t, names, func(item Value) error {
		name, ok := object.As[object.Str](item)
		if !ok {
			return vm.TypeError("Item in __all__ must be str, not %s", item.TypeName())
		}
		v, err := ops.GetAttr(t, module, name)
		if err != nil {
			return err
		}
		return ops.SetItem(t, namespace, item, v)
	})
}
