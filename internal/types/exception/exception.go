// Package exception gives the builtin exception classes their members.
//
// Native code raises without running __init__, and a script may assign anything to a field, so a
// field may be missing or of any type wherever it is read.
package exception

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/descriptor"
)

// Short names for what every signature here uses.
type (
	Value     = object.Value
	Thread    = object.Thread
	Member    = object.Member
	Exception = object.Exception
)

var nothing Value

// Define gives the exception classes their members.
func Define() {
	object.BaseException.Define(baseMembers)
	object.BaseExceptionGroup.Define(groupMembers)
	object.OSError.Define(osErrorMembers)
	object.SyntaxError.Define(syntaxErrorMembers)
	object.ImportError.Define(importErrorMembers)
	object.UnicodeEncodeError.Define(func() []Member { return unicodeMembers("encode") })
	object.UnicodeDecodeError.Define(func() []Member { return unicodeMembers("decode") })
	object.UnicodeTranslateError.Define(func() []Member { return unicodeMembers("translate") })
	object.AttributeError.Define(func() []Member { return append(keywordFields("AttributeError", "name", "obj"), reducer("name")) })
	object.NameError.Define(func() []Member { return keywordFields("NameError", "name") })
	object.StopIteration.Define(func() []Member {
		return []Member{computedField("value", func(t *Thread, e *Exception) Value { return e.StopValue(t) })}
	})
	object.SystemExit.Define(func() []Member { return []Member{computedField("code", onlyArgumentOrAll)} })
	object.KeyError.Define(func() []Member {
		return []Member{def.Func1("__str__(self, /)", func(t *Thread, e *Exception) (*object.Str, error) {
			if args := arguments(e); len(args) == 1 {
				return ops.Repr(t, args[0])
			}
			return baseStr(t, e)
		})}
	})
}

func arguments(e *Exception) []Value {
	if e.Args == nil {
		return nil
	}
	return e.Args.Items
}

func onlyArgumentOrAll(_ *Thread, e *Exception) Value {
	switch args := arguments(e); len(args) {
	case 0:
		return object.None
	case 1:
		return args[0]
	}
	return e.Args.Value()
}

func baseMembers() []Member {
	return []Member{
		def.Raw("__new__(cls, /, *args, **kwargs)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			return t.NewException(args[0].Class(), args[1:len(args)-len(kw)]...).Value(), nil
		}),
		initializer(nil),
		descriptor.Dict(),
		def.Func1("__str__(self, /)", baseStr),
		def.Func1("__repr__(self, /)", func(t *Thread, e *Exception) (string, error) {
			shown, form := t.Tuple(arguments(e)...), "%s%s"
			if args := arguments(e); len(args) == 1 {
				shown, form = args[0], "%s(%s)"
			}
			s, err := ops.Repr(t, shown)
			if err != nil {
				return "", err
			}
			return fmt.Sprintf(form, e.Type().Name, s), nil
		}),
		def.Func2("with_traceback(self, tb, /)", func(t *Thread, e *Exception, tb Value) (*Exception, error) { return e, setTraceback(t, e, tb) }),
		def.Proc2("add_note(self, note, /)", addNote),
		reducer(),
		def.Proc2("__setstate__(self, state, /)", setState),
		def.Attribute("args", func(t *Thread, e *Exception) (Value, error) { return cmp.Or(e.Args, object.EmptyTuple).Value(), nil },
			func(t *Thread, e *Exception, v Value) error {
				if v.IsNothing() {
					return t.TypeError("args may not be deleted")
				}
				args, err := ops.ToTuple(t, v)
				if err == nil {
					e.Args = args
				}
				return err
			}),
		def.Attribute("__traceback__", func(_ *Thread, e *Exception) (*object.Traceback, error) { return e.Traceback, nil }, setTraceback),
		def.Attribute("__context__", func(_ *Thread, e *Exception) (*Exception, error) { return e.Context, nil },
			func(t *Thread, e *Exception, v Value) error { return link(t, &e.Context, v, "context") }),
		def.Attribute("__cause__", func(_ *Thread, e *Exception) (*Exception, error) { return e.Cause, nil },
			func(t *Thread, e *Exception, v Value) error {
				err := link(t, &e.Cause, v, "cause")
				e.SuppressContext = e.SuppressContext || err == nil
				return err
			}),
		def.Attribute("__suppress_context__", func(_ *Thread, e *Exception) (bool, error) { return e.SuppressContext, nil },
			func(t *Thread, e *Exception, v Value) error {
				if !v.IsBool() {
					return t.TypeError("attribute value type must be bool")
				}
				e.SuppressContext = v == object.True
				return nil
			}),
	}
}

// initializer defines an __init__ without keywords that sets args, and then calls more unless that is nil.
func initializer(more func(t *Thread, e *Exception, args []Value) error) Member {
	return def.Raw("__init__(self, /, *args)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
		e := args[0].Exception()
		if len(kw) > 0 {
			return nothing, t.TypeError("%s() takes no keyword arguments", e.Type().Name)
		}
		if setArguments(t, e, args[1:]); more == nil {
			return object.None, nil
		}
		return object.None, more(t, e, args[1:])
	})
}

func setArguments(t *Thread, e *Exception, args []Value) {
	if !slices.Equal(arguments(e), args) {
		e.Args = t.Tuple(args...).Tuple()
	}
}

func baseStr(t *Thread, e *Exception) (*object.Str, error) {
	if len(arguments(e)) == 0 {
		return t.NewStr(""), nil
	}
	return ops.Str(t, onlyArgumentOrAll(t, e))
}

func setTraceback(t *Thread, e *Exception, v Value) error {
	tb, ok := object.As[object.Traceback](v)
	if v.IsNothing() {
		return t.TypeError("__traceback__ may not be deleted")
	}
	if !ok && !v.IsNone() {
		return t.TypeError("__traceback__ must be a traceback or None")
	}
	e.Traceback = tb
	return nil
}

func link(t *Thread, to **Exception, v Value, role string) error {
	other, ok := object.As[Exception](v)
	if v.IsNothing() {
		return t.TypeError("__%s__ may not be deleted", role)
	}
	if !ok && !v.IsNone() {
		return t.TypeError("exception %s must be None or derive from BaseException", role)
	}
	*to = other
	return nil
}

func addNote(t *Thread, e Value, note *object.Str) error {
	key := t.Intern("__notes__")
	notes, err := ops.LookupAttr(t, e, key)
	if err != nil {
		return err
	}
	if notes.IsNothing() {
		return ops.SetAttr(t, e, key, t.List(note.Value()))
	}
	if !notes.IsA(object.ListType) {
		return t.TypeError("Cannot add note: __notes__ is not a list")
	}
	return notes.List().Append(t, note.Value())
}

// reducer defines a __reduce__ whose state is the __dict__ and those of the fields that are set.
func reducer(fields ...string) Member {
	return def.Func1("__reduce__(self, /)", func(t *Thread, e *Exception) (Value, error) {
		return reduce(t, e, arguments(e), fields)
	})
}

func reduce(t *Thread, e *Exception, args []Value, fields []string) (Value, error) {
	state, err := object.OwnDict(t, e.Value()).Copy(t)
	if err != nil {
		return nothing, err
	}
	for _, name := range fields {
		if v := e.Field(t, name); !v.Absent() {
			state.SetName(t, name, v)
		}
	}
	if state.Len() == 0 {
		return t.Tuple(e.Type().Value(), t.Tuple(args...)), nil
	}
	return t.Tuple(e.Type().Value(), t.Tuple(args...), state.Value()), nil
}

func setState(t *Thread, e, state Value) error {
	if state.IsNone() {
		return nil
	}
	if !state.IsA(object.DictType) {
		return t.TypeError("state is not a dictionary")
	}
	_, err := ops.EachPair(t, state, func(key, v Value) error {
		name, ok := object.As[object.Str](key)
		if !ok {
			return t.TypeError("attribute name must be string, not '%s'", key.TypeName())
		}
		return ops.SetAttr(t, e, name, v)
	})
	return err
}
