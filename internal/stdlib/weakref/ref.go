package weakref

import (
	"fmt"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// ref is weakref.ref. It remembers its hash, so that it can be found in a dict after its target has died.
type ref struct {
	object.WeakRef
	hash   int64
	hashed bool
}

// Trace keeps a code object alive. It stands for compiled code, whose functions do not hold it.
func (r *ref) Trace(w *object.Walker) {
	r.WeakRef.Trace(w)
	if target := r.Get(); !target.IsNothing() && target.Type() == object.CodeType {
		w.Add(target)
	}
}

var refType = object.Declare[ref]("weakref.ReferenceType", object.ObjectType, object.Subclassable)

func (*ref) Members() []object.Member {
	return append(def.Comparisons(compareRefs),
		def.Raw("__new__(cls, object, callback=None, /)", newRef),
		def.Raw("__init__(self, object, callback=None, /)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			if len(kw) > 0 {
				return nothing, t.TypeError("ref() takes no keyword arguments")
			}
			return object.None, checkCount(t, "__init__", len(args)-1)
		}),
		def.Raw("__call__(self, /)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			r, _ := object.As[ref](args[0])
			return r.Call(t, args[1:], kw)
		}),
		def.Func1("__hash__(self, /)", hashRef),
		def.Func1("__repr__(self, /)", refRepr),
		def.Getter("__callback__", func(_ *Thread, r *ref) (Value, error) {
			if r.Get().IsNothing() {
				return object.None, nil
			}
			return r.Callback, nil
		}),
		def.Generic(),
	)
}

func checkCount(t *Thread, name string, given int) error {
	switch {
	case given < 1:
		return t.TypeError("%s expected at least 1 argument, got 0", name)
	case given > 2:
		return t.TypeError("%s expected at most 2 arguments, got %d", name, given)
	}
	return nil
}

// newRef leaves keywords to a subclass's __init__.
func newRef(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	cls, given := args[0].Class(), args[1:len(args)-len(kw)]
	if err := checkCount(t, "__new__", len(given)); err != nil {
		return nothing, err
	}
	callback := nothing
	if len(given) == 2 {
		callback = given[1]
	}
	if old := reused(t, cls, given[0]); callback.Absent() && !old.IsNothing() {
		return old, nil
	}
	return refer(t, &object.New[ref](t, cls).WeakRef, given[0], callback)
}

// Call implements ops.Callable.
func (r *ref) Call(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	switch {
	case len(kw) > 0:
		return nothing, t.TypeError("weakref() takes no keyword arguments")
	case len(args) > 0:
		return nothing, t.TypeError("weakref expected 0 arguments, got %d", len(args))
	case r.Get().IsNothing():
		return object.None, nil
	}
	return r.Get(), nil
}

func hashRef(t *Thread, r *ref) (_ int64, err error) {
	if r.hashed {
		return r.hash, nil
	}
	target := r.Get()
	if target.IsNothing() {
		return 0, t.TypeError("weak object has gone away")
	}
	defer t.Release(t.Hold(target))
	r.hash, err = ops.Hash(t, target)
	r.hashed = err == nil
	return r.hash, err
}

func compareRefs(t *Thread, op bytecode.Comparison, r *ref, with Value) (Value, error) {
	other, ok := object.As[ref](with)
	if !ok || op != bytecode.Eq && op != bytecode.Ne {
		return object.NotImplemented, nil
	}
	a, b := r.Get(), other.Get()
	if a.IsNothing() || b.IsNothing() {
		return object.Bool((r == other) == (op == bytecode.Eq)), nil
	}
	defer t.Release(t.Hold(a))
	t.Hold(b)
	return ops.Compare(t, op, a, b)
}

var nameName = object.SharedStr("__name__")

func refRepr(t *Thread, r *ref) (string, error) {
	text, target := describe(t, "weakref", &r.WeakRef), r.Get()
	if target.IsNothing() {
		return text + ">", nil
	}
	defer t.Release(t.Hold(target))
	if found := target.Type().Lookup(nameName); !found.IsNothing() {
		name, err := ops.Bind(t, found, target, target.Type())
		if err != nil {
			return "", err
		}
		if s, ok := name.AsString(); ok {
			text += " (" + s + ")"
		}
	}
	return text + ">", nil
}

// describe returns the start of a repr.
func describe(t *Thread, kind string, r *object.WeakRef) string {
	text, target := fmt.Sprintf("<%s at %#x; ", kind, t.ID(r.Value())), r.Get()
	if target.IsNothing() {
		return text + "dead"
	}
	name := strings.TrimPrefix(ops.QualifiedName(t, target.Type()), "__main__.")
	return fmt.Sprintf("%sto '%s' at %#x", text, name, t.ID(target))
}
