package classtype

import (
	"cmp"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/descriptor"
)

// A class body leaves its annotations to the function __annotate_func__, whose result is kept in
// __annotations_cache__. The plain names take precedence if the body itself binds them.

// own returns the first of two names that the dict of cls has, or nothing.
func own(t *Thread, cls *Type, name, fallback string) (Value, error) {
	if cls.Flags&object.Heap == 0 {
		return nothing, ops.NoAttribute(t, cls.Value(), t.Intern(name))
	}
	v := cmp.Or(cls.Dict().GetName(t, name), cls.Dict().GetName(t, fallback))
	if v.IsNothing() {
		return nothing, nil
	}
	return ops.Bind(t, v, nothing, cls)
}

func annotate(t *Thread, cls *Type) (Value, error) {
	return own(t, cls, "__annotate__", "__annotate_func__")
}

func setAnnotate(t *Thread, cls *Type, v Value) error {
	if err := descriptor.CheckAnnotate(t, v); err != nil {
		return err
	}
	if cls.SetAttr(t, t.Intern("__annotate_func__"), v); !v.IsNone() {
		cls.SetAttr(t, t.Intern("__annotations_cache__"), nothing)
	}
	return nil
}

func annotations(t *Thread, cls *Type) (Value, error) {
	if known, err := own(t, cls, "__annotations__", "__annotations_cache__"); err != nil || !known.IsNothing() {
		return known, err
	}
	fn, err := ops.GetAttr(t, cls.Value(), t.Intern("__annotate__"))
	if err != nil {
		return nothing, err
	}
	v, err := descriptor.Evaluate(t, fn)
	if err == nil {
		cls.SetAttr(t, t.Intern("__annotations_cache__"), v)
	}
	return v, err
}

func setAnnotations(t *Thread, cls *Type, v Value) error {
	key := t.Intern("__annotations__")
	if cls.Dict().GetStr(key).IsNothing() {
		key = t.Intern("__annotations_cache__")
	}
	if v.IsNothing() && cls.Dict().GetStr(key).IsNothing() {
		return t.Raise(object.AttributeError, "__annotations__")
	}
	for _, stale := range [...]string{"__annotations_cache__", "__annotate_func__", "__annotate__"} {
		cls.SetAttr(t, t.Intern(stale), nothing)
	}
	cls.SetAttr(t, key, v)
	return nil
}
