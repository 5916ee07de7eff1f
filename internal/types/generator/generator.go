// Package generator gives generators, coroutines and async generators their methods. The VM does the
// resuming; what is here is the protocol around it.
package generator

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/functype"
)

// Short names for what every signature here uses.
type (
	Value     = object.Value
	Thread    = object.Thread
	Member    = object.Member
	Generator = object.Generator
)

var nothing Value

// Define gives the three types their members.
func Define() {
	object.GeneratorType.Define(func() []Member {
		return slices.Concat(introspection("gi_", "yieldfrom"), protocol(Value.Generator), iteration(Value.Generator))
	})
	object.CoroutineType.Define(func() []Member {
		return append(slices.Concat(introspection("cr_", "await"), protocol(Value.Generator)),
			def.Getter("cr_origin", func(*Thread, Value) (Value, error) { return object.None, nil }),
			def.Func1("__await__(self, /)", func(t *Thread, g *Generator) (*wrapper, error) {
				w := object.New[wrapper](t, wrapperType)
				w.coroutine = g
				return w, nil
			}))
	})
	object.AsyncGeneratorType.Define(asyncMembers)
}

// introspection defines the attributes that differ between the types only in their prefix.
func introspection(prefix, delegate string) []Member {
	name := func(t *Thread, g *Generator) (Value, error) {
		return cmp.Or(g.Extra(t).Name, t.Substr(g.Func.Name())), nil
	}
	qualname := func(t *Thread, g *Generator) (Value, error) {
		return cmp.Or(g.Extra(t).Qualname, t.Substr(g.Func.Qualname())), nil
	}
	return []Member{
		def.Generic(),
		def.Attribute("__name__", name, func(t *Thread, g *Generator, v Value) error {
			return functype.SetText(t, &g.Extra(t).Name, v, "__name__")
		}),
		def.Attribute("__qualname__", qualname, func(t *Thread, g *Generator, v Value) error {
			return functype.SetText(t, &g.Extra(t).Qualname, v, "__qualname__")
		}),
		def.Func1("__repr__(self, /)", func(t *Thread, g *Generator) (string, error) {
			shown, err := qualname(t, g)
			return fmt.Sprintf("<%s object %s at %#x>", g.Type().Name, shown.Str(), t.ID(g.Value())), err
		}),
		def.Getter(prefix+"code", func(t *Thread, g *Generator) (Value, error) { return functype.CodeOf(t, g.Code()), nil }),
		def.Getter(prefix+"frame", func(t *Thread, g *Generator) (*object.Frame, error) {
			if g.Status == object.Finished {
				return nil, nil
			}
			return t.Engine.FrameOf(g), nil
		}),
		def.Getter(prefix+"running", func(t *Thread, g *Generator) (bool, error) {
			if g.Type() == object.AsyncGeneratorType {
				return g.Extra(t).RunningAsync, nil
			}
			return g.Status == object.Running, nil
		}),
		def.Getter(prefix+"suspended", func(_ *Thread, g *Generator) (bool, error) { return g.Status == object.Suspended, nil }),
		def.Getter(prefix+delegate, func(t *Thread, g *Generator) (Value, error) {
			if g.Status != object.Suspended {
				return object.None, nil
			}
			return t.Engine.Delegate(g), nil
		}),
	}
}

// resume is send or throw: a return becomes a StopIteration.
func resume(t *Thread, g *Generator, v Value, thrown *object.Exception) (Value, error) {
	result, outcome, err := t.Engine.Resume(g, v, thrown)
	if err == nil && outcome == object.Returned {
		return nothing, ops.Stop(t, result)
	}
	return result, err
}

// protocol defines send, throw and close for a type whose instances drive the generator that of returns.
func protocol(of func(Value) *Generator) []Member {
	return []Member{
		def.Func2("send(self, value, /)", func(t *Thread, self, v Value) (Value, error) { return resume(t, of(self), v, nil) }),
		throwMethod(func(t *Thread, self Value, e *object.Exception) (Value, error) {
			return resume(t, of(self), object.None, e)
		}),
		def.Func1("close(self, /)", func(t *Thread, self Value) (Value, error) { return t.Engine.Close(of(self)) }),
	}
}

func identity(_ *Thread, v Value) (Value, error) { return v, nil }

func iteration(of func(Value) *Generator) []Member {
	return []Member{
		def.Func1("__iter__(self, /)", identity),
		def.Func1("__next__(self, /)", func(t *Thread, self Value) (Value, error) { return resume(t, of(self), object.None, nil) }),
	}
}

// takingException defines a method that takes an exception, or the older type, value and traceback.
func takingException(name string, body func(t *Thread, self, class, value, traceback Value) (Value, error)) Member {
	return def.Func4(name+"(self, type, value=..., traceback=..., /)", func(t *Thread, self, class, value, traceback Value) (Value, error) {
		if !value.IsNothing() {
			warning := "the (type, exc, tb) signature of " + name + "() is deprecated, use the single-arg signature instead."
			if err := ops.Warn(t, object.DeprecationWarning, warning); err != nil {
				return nothing, err
			}
		}
		return body(t, self, class, value.OrNone(), traceback.OrNone())
	})
}

// throwMethod defines throw.
func throwMethod(throw func(*Thread, Value, *object.Exception) (Value, error)) Member {
	return takingException("throw", func(t *Thread, self, class, value, traceback Value) (Value, error) {
		e, err := normalize(t, class, value, traceback)
		if err != nil {
			return nothing, err
		}
		return throw(t, self, e)
	})
}

func normalize(t *Thread, class, value, traceback Value) (*object.Exception, error) {
	tb, ok := object.As[object.Traceback](traceback)
	if !ok && !traceback.Absent() {
		return nil, t.TypeError("throw() third argument must be a traceback object")
	}
	made, err := class, error(nil)
	switch {
	case class.Kind() == object.KindException:
		if !value.Absent() {
			return nil, t.TypeError("instance exception may not have a separate value")
		}
	case class.Kind() != object.KindType || !class.Class().IsSubtype(object.BaseException):
		return nil, t.TypeError("exceptions must be classes or instances deriving from BaseException, not %s", class.TypeName())
	case value.Absent():
		made, err = t.Call(class)
	case value.IsA(class.Class()):
		made = value
	case value.IsA(object.TupleType):
		made, err = t.Call(class, value.Tuple().Items...)
	default:
		made, err = t.Call(class, value)
	}
	if err == nil && made.Kind() != object.KindException {
		err = t.TypeError("calling %s should have returned an instance of BaseException, not %s", ops.Describe(t, class), made.TypeName())
	}
	if failure, ok := err.(*object.Exception); ok {
		return failure, nil // a failure to make the exception is thrown in its place
	} else if err != nil {
		return nil, err
	}
	if tb != nil {
		made.Exception().Traceback = tb
	}
	return made.Exception(), nil
}

// wrapper is the iterator that a coroutine's __await__ returns.
type wrapper struct {
	object.Header
	coroutine *Generator
}

var wrapperType = object.Declare[wrapper]("coroutine_wrapper", object.ObjectType, 0)

func (w *wrapper) Trace(walker *object.Walker) { walker.Add(w.coroutine.Value()) }

func (*wrapper) Members() []Member {
	of := func(v Value) *Generator {
		w, _ := object.As[wrapper](v)
		return w.coroutine
	}
	return slices.Concat(protocol(of), iteration(of))
}

// Send implements ops.Sender.
func (w *wrapper) Send(t *Thread, v Value) (Value, bool, error) {
	return ops.Send(t, w.coroutine.Value(), v)
}
