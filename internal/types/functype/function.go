package functype

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/descriptor"
)

// changed returns what has been assigned to f's attributes, without making room for any.
func changed(f *Function) (x object.FuncExtra) {
	if extra := f.PeekExtra(); extra != nil {
		x = *extra
	}
	return x
}

func functionMembers() []Member {
	return []Member{
		def.Bound("__new__(cls, /, code, globals, name=None, argdefs=None, closure=None, kwdefaults=None)", newFunction),
		callMember(), descriptor.Dict(), descriptor.Get(ops.Bind),
		def.Func1("__repr__(self, /)", func(t *Thread, f *Function) (string, error) {
			return fmt.Sprintf("<function %s at %#x>", f.Qualname(), t.ID(f.Value())), nil
		}),
		def.Attribute("__name__", func(t *Thread, f *Function) (Value, error) { return text(t, changed(f).Name, f.Name()), nil },
			func(t *Thread, f *Function, v Value) error { return SetText(t, &f.Extra(t).Name, v, "__name__") }),
		def.Attribute("__qualname__", func(t *Thread, f *Function) (Value, error) { return text(t, changed(f).Qualname, f.Qualname()), nil },
			func(t *Thread, f *Function, v Value) error {
				return SetText(t, &f.Extra(t).Qualname, v, "__qualname__")
			}),
		def.Attribute("__doc__", func(t *Thread, f *Function) (Value, error) { return doc(t, f), nil },
			func(t *Thread, f *Function, v Value) error { f.Extra(t).Doc = v.OrNone(); return nil }),
		def.Attribute("__module__", func(_ *Thread, f *Function) (Value, error) {
			return cmp.Or(changed(f).Module, f.Proto.Module), nil
		}, func(t *Thread, f *Function, v Value) error { f.Extra(t).Module = v.OrNone(); return nil }),
		def.Attribute("__defaults__", func(t *Thread, f *Function) (Value, error) { return defaults(t, f), nil },
			func(t *Thread, f *Function, v Value) error {
				if !v.Absent() && !v.IsA(object.TupleType) {
					return t.TypeError("__defaults__ must be set to a tuple object")
				}
				f.Extra(t).Defaults = v.OrNone()
				return nil
			}),
		def.Attribute("__kwdefaults__", func(_ *Thread, f *Function) (*object.Dict, error) { return changed(f).KwDefaults, nil },
			func(t *Thread, f *Function, v Value) error {
				d, ok := object.As[object.Dict](v)
				if !ok && !v.Absent() {
					return t.TypeError("__kwdefaults__ must be set to a dict object")
				}
				f.Extra(t).KwDefaults = d
				return nil
			}),
		def.Attribute("__type_params__", func(t *Thread, f *Function) (Value, error) { return cmp.Or(changed(f).TypeParams, t.Tuple()), nil },
			func(t *Thread, f *Function, v Value) error {
				if v.IsNothing() || !v.IsA(object.TupleType) {
					return t.TypeError("__type_params__ must be set to a tuple")
				}
				f.Extra(t).TypeParams = v
				return nil
			}),
		def.Attribute("__annotate__", func(t *Thread, f *Function) (Value, error) { return annotate(t, f), nil }, setAnnotate),
		def.Attribute("__annotations__", annotations, setAnnotations),
		def.Attribute("__code__", func(t *Thread, f *Function) (Value, error) { return CodeOf(t, f.Proto.Code), nil }, setCode),
		def.Getter("__closure__", closure),
		descriptor.ReadOnly("__globals__", func(f *Function) *object.Dict { return f.Proto.Globals }),
		def.Getter("__builtins__", func(t *Thread, f *Function) (Value, error) {
			if !f.Proto.Builtins.IsNothing() {
				return f.Proto.Builtins, nil
			}
			return t.OwnBuiltins().Value(), nil
		}),
	}
}

func builtinsOf(t *Thread, globals *object.Dict) Value {
	if own := globals.GetName(t, "__builtins__"); !own.IsNothing() && own.IsA(object.DictType) {
		return own
	}
	return t.OwnBuiltins().Value()
}

func text(t *Thread, assigned Value, compiled string) Value {
	if assigned.IsNothing() {
		return t.Intern(compiled).Value()
	}
	return assigned
}

// SetText assigns an attribute that must be a str.
func SetText(t *Thread, field *Value, v Value, attribute string) error {
	if v.IsNothing() || !v.IsA(object.StrType) {
		return t.TypeError("%s must be set to a string object", attribute)
	}
	*field = v
	return nil
}

func doc(t *Thread, f *Function) Value {
	if code := f.Proto.Code; code.Flags&bytecode.HasDoc != 0 && changed(f).Doc.IsNothing() {
		t.Fuel -= len(code.Doc) >> 4
		return t.Intern(bytecode.CleanDoc(code.Doc)).Value()
	}
	return changed(f).Doc.OrNone()
}

func defaults(t *Thread, f *Function) Value {
	if assigned := changed(f).Defaults; !assigned.IsNothing() || len(f.Proto.Defaults) == 0 {
		return assigned.OrNone()
	}
	return t.Tuple(f.Proto.Defaults...)
}

func annotate(t *Thread, f *Function) Value {
	if code := f.Proto.Code.Annotate; code != nil && changed(f).Annotate.IsNothing() {
		f.Extra(t).Annotate = t.Engine.NewFunction(code, f.Proto.Globals).Value()
	}
	return changed(f).Annotate.OrNone()
}

func setAnnotate(t *Thread, f *Function, v Value) error {
	if v.IsNothing() {
		return t.TypeError("__annotate__ cannot be deleted")
	}
	if err := descriptor.CheckAnnotate(t, v); err != nil {
		return err
	}
	if f.Extra(t).Annotate = v; !v.IsNone() {
		f.Extra(t).Annotations = nothing
	}
	return nil
}

func annotations(t *Thread, f *Function) (Value, error) {
	if known := changed(f).Annotations; !known.IsNothing() {
		return known, nil
	}
	v, err := descriptor.Evaluate(t, annotate(t, f))
	if err == nil {
		f.Extra(t).Annotations = v
	}
	return v, err
}

func setAnnotations(t *Thread, f *Function, v Value) error {
	if v.Absent() {
		v = nothing
	} else if !v.IsA(object.DictType) {
		return t.TypeError("__annotations__ must be set to a dict object")
	}
	x := f.Extra(t)
	x.Annotations, x.Annotate = v, object.None
	return nil
}

func closure(t *Thread, f *Function) (*object.Tuple, error) {
	captures := f.Captures()
	if len(captures) == 0 {
		return nil, nil
	}
	cells := t.NewTuple(len(captures))
	for i, v := range captures {
		if f.Proto.Code.Captures[i].ByValue {
			v = t.NewCopiedCell(v).Value()
		}
		cells.Items[i] = v
	}
	return cells, nil
}

func checkRunnable(t *Thread, code *bytecode.Code) error {
	if code.Flags&(bytecode.ClassBody|bytecode.TopLevel) != 0 {
		return t.TypeError("making a function of the code of a module or class body is not supported")
	}
	if len(code.Instrs) == 0 {
		return t.TypeError("the code of %s cannot be run: it was inlined into its caller", code.Qualname)
	}
	return nil
}

func setCode(t *Thread, f *Function, v Value) error {
	given, ok := object.As[object.Code](v)
	if !ok {
		return t.TypeError("__code__ must be set to a code object")
	}
	if err := cmp.Or(f.Proto.Complete(t), given.Complete(t)); err != nil {
		return err
	}
	old, code := f.Proto.Code, given.Code
	if len(old.Captures) != len(code.Captures) {
		return t.ValueError("%s() requires a code object with %d free vars, not %d", f.Name(), len(old.Captures), len(code.Captures))
	}
	if err := cmp.Or(checkRunnable(t, code), checkRunnable(t, old)); err != nil {
		return err
	}
	if !slices.EqualFunc(old.Captures, code.Captures, func(a, b bytecode.Capture) bool { return a.ByValue == b.ByValue }) {
		return t.ValueError("assigning a __code__ that copies other variables than the function does is not supported")
	}
	// A suspended generator finds its instructions through its function.
	if old.Flags&bytecode.Resumable != 0 && &old.Instrs[0] != &code.Instrs[0] {
		return t.ValueError("replacing the __code__ of a generator or coroutine function is not supported")
	}
	x := f.Extra(t)
	x.Name, x.Qualname = text(t, x.Name, old.Name), text(t, x.Qualname, old.Qualname)
	x.Doc, x.Defaults, x.Annotate = doc(t, f), defaults(t, f), annotate(t, f)
	x.Module = cmp.Or(x.Module, f.Proto.Module, object.None)
	p := t.Engine.NewFunction(code, f.Proto.Globals).Proto
	p.Builtins, f.Proto = f.Proto.Builtins, p
	t.Engine.Invalidate(nil, object.AsCode, "")
	adoptCode(t, f, given)
	return nil
}

func adoptCode(t *Thread, f *Function, code *object.Code) {
	object.State[codeObjects](t).keep(code)
	if code.Code.Flags&bytecode.Awaitable != 0 {
		f.MarkAwaitable()
	}
}

func newFunction(t *Thread, args []Value) (Value, error) {
	code, isCode := object.As[object.Code](args[1])
	globals, isDict := object.As[object.Dict](args[2])
	name, positional, cells, keyword := args[3], args[4], args[5], args[6]
	switch {
	case !isCode:
		return nothing, t.TypeError("function() argument 'code' must be code, not %s", args[1].TypeName())
	case !isDict:
		return nothing, t.TypeError("function() argument 'globals' must be dict, not %s", args[2].TypeName())
	case !name.IsNone() && !name.IsA(object.StrType):
		return nothing, t.TypeError("arg 3 (name) must be None or string")
	case !positional.IsNone() && !positional.IsA(object.TupleType):
		return nothing, t.TypeError("arg 4 (defaults) must be None or tuple")
	case cells.IsNone() && len(code.Code.Captures) > 0:
		return nothing, t.TypeError("arg 5 (closure) must be tuple")
	case !cells.IsNone() && !cells.IsA(object.TupleType):
		return nothing, t.TypeError("arg 5 (closure) must be None or tuple")
	case !keyword.IsNone() && !keyword.IsA(object.DictType):
		return nothing, t.TypeError("arg 6 (kwdefaults) must be None or dict")
	}
	if err := code.Complete(t); err != nil {
		return nothing, err
	}
	if err := checkRunnable(t, code.Code); err != nil {
		return nothing, err
	}
	f := t.Engine.NewFunction(code.Code, globals)
	x := f.Extra(t)
	x.Defaults, x.Annotate = positional, object.None
	if x.KwDefaults, _ = object.As[object.Dict](keyword); !name.IsNone() {
		x.Name = name
	}
	if adoptCode(t, f, code); cells.IsNone() {
		return f.Value(), nil
	}
	return f.Value(), capture(t, f, cells.Tuple().Items)
}

func capture(t *Thread, f *Function, cells []Value) error {
	code := f.Proto.Code
	if len(cells) != len(code.Captures) {
		return t.ValueError("%s requires closure of length %d, not %d", code.Name, len(code.Captures), len(cells))
	}
	for i, v := range cells {
		if v.Kind() != object.KindCell {
			return t.TypeError("arg 5 (closure) expected cell, found %s", v.TypeName())
		}
		if code.Captures[i].ByValue {
			if v = *v.Cell().Ref; v.IsNothing() {
				return t.ValueError("%s copies its variable '%s', so an empty cell for it is not supported", code.Name, code.Captures[i].Name)
			}
			cells[i].Cell().MarkCopied()
		}
		f.Captures()[i] = v
	}
	return nil
}
