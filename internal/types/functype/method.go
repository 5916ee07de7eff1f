package functype

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/coil/coil/internal/algo/docstring"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/descriptor"
)

// native returns the parts of a native function or method, bound or not.
func native(v Value) (b *object.Builtin, self Value) {
	if v.Kind() == object.KindBoundMethod {
		return v.BoundMethod().Func.Builtin(), v.BoundMethod().Self
	}
	return v.Builtin(), nothing
}

func nativeDoc() Member {
	return def.Getter("__doc__", func(t *Thread, v Value) (Value, error) {
		b, _ := native(v)
		if b.Description != nil {
			return descriptor.Doc(t, b.Description.Doc()), nil
		} else if b.Owner == nil {
			return descriptor.Doc(t, docstring.Global(b.Module, b.Name)), nil
		}
		return descriptor.Doc(t, docstring.Member(b.Owner.Module, b.Owner.Name, b.Name)), nil
	})
}

func nativeMembers() []Member {
	return []Member{
		callMember(),
		descriptor.ReadOnly("__name__", func(v Value) string { b, _ := native(v); return b.Name }),
		descriptor.ReadOnly("__qualname__", func(v Value) string {
			b, self := native(v)
			if !self.IsNothing() && self.Kind() == object.KindType {
				return self.Class().Qualname + "." + b.Name
			}
			return b.Qualname()
		}),
		nativeDoc(),
		def.Getter("__text_signature__", func(t *Thread, v Value) (Value, error) {
			b, _ := native(v)
			if b.Description != nil {
				return t.Str(b.Description.Signature()), nil
			}
			_, params, ok := strings.Cut(b.Signature, "(")
			if !ok {
				return object.None, nil
			}
			if rest, isClass := strings.CutPrefix(params, "cls"); isClass && b.Owner != nil {
				params = "$type" + rest
			} else if strings.HasPrefix(params, "self") {
				params = "$" + params
			}
			return t.Str("(" + strings.ReplaceAll(params, "=...", "=<unrepresentable>")), nil
		}),
		def.Func1("__reduce__(self, /)", func(t *Thread, v Value) (Value, error) {
			b, self := native(v)
			if self = cmp.Or(self, b.Owner.Value()); self.IsNothing() {
				return t.Str(b.Name), nil
			}
			return reduceToAttribute(t, self, t.Str(b.Name)), nil
		}),
	}
}

func reduceToAttribute(t *Thread, owner, name Value) Value {
	return t.Tuple(t.Builtins.GetName(t, "getattr").OrNone(), t.Tuple(owner, name))
}

// builtinMembers serves native functions and, by inheritance, bound native methods.
func builtinMembers() []Member {
	return append(append(nativeMembers(), equalityMembers()...),
		def.Getter("__module__", func(t *Thread, v Value) (Value, error) {
			if b, _ := native(v); b.Module != "" {
				return t.Str(b.Module), nil
			}
			return object.None, nil
		}),
		def.Getter("__self__", func(t *Thread, v Value) (Value, error) {
			b, self := native(v)
			return cmp.Or(self, b.Owner.Value(), t.Modules.GetName(t, b.Module)), nil
		}),
		def.Func1("__repr__(self, /)", func(t *Thread, v Value) (string, error) {
			b, self := native(v)
			if self = cmp.Or(self, b.Owner.Value()); self.IsNothing() {
				return "<built-in function " + b.Name + ">", nil
			}
			return fmt.Sprintf("<built-in method %s of %s object at %#x>", b.Name, self.TypeName(), t.ID(self)), nil
		}))
}

func nativeMethodMembers() []Member {
	return append(nativeMembers(),
		descriptor.Get(func(t *Thread, b *object.Builtin, instance Value, owner *object.Type) (Value, error) {
			if !instance.IsNothing() && b.Owner != nil && !instance.IsA(b.Owner) {
				return nothing, t.TypeError("descriptor '%s' for '%s' objects doesn't apply to a '%s' object", b.Name, b.Owner.MessageName(), instance.TypeName())
			}
			return ops.Bind(t, b.Value(), instance, owner)
		}),
		descriptor.ReadOnly("__objclass__", func(b *object.Builtin) *object.Type { return b.Owner }),
		def.Func1("__repr__(self, /)", func(_ *Thread, b *object.Builtin) (string, error) {
			noun := "method"
			if _, special := object.SpecialNamed(b.Name); special {
				noun = "slot wrapper"
			}
			return fmt.Sprintf("<%s '%s' of '%s' objects>", noun, b.Name, cmp.Or(b.Owner, object.ObjectType).MessageName()), nil
		}))
}

// equalityMembers makes methods equal if they bind equal functions to the same object.
func equalityMembers() []Member {
	return []Member{
		def.Func2("__eq__(self, other, /)", func(t *Thread, a, b Value) (Value, error) {
			if a.Kind() != object.KindBoundMethod || b.Kind() != object.KindBoundMethod {
				return t.Call(object.ObjectType.Special(object.Eq), a, b)
			}
			equal, err := t.Equal(a.BoundMethod().Func, b.BoundMethod().Func)
			return object.Bool(equal && a.BoundMethod().Self == b.BoundMethod().Self), err
		}),
		def.Func1("__hash__(self, /)", func(t *Thread, v Value) (int64, error) {
			if v.Kind() != object.KindBoundMethod {
				return ops.IdentityHash(t, v), nil
			}
			h, err := t.Hash(v.BoundMethod().Func)
			return h*31 + ops.IdentityHash(t, v.BoundMethod().Self), err
		}),
	}
}

func boundMethodMembers() []Member {
	return append(equalityMembers(), callMember(),
		def.Func3("__new__(cls, function, instance, /)", func(t *Thread, _, fn, self Value) (*object.BoundMethod, error) {
			if !ops.IsCallable(fn) {
				return nil, t.TypeError("first argument must be callable")
			}
			if self.IsNone() {
				return nil, t.TypeError("instance must not be None")
			}
			m := object.New[object.BoundMethod](t, object.BoundMethodType)
			m.Func, m.Self = fn, self
			return m, nil
		}),
		descriptor.Get(func(_ *Thread, m, _ Value, _ *object.Type) (Value, error) { return m, nil }),
		descriptor.ReadOnly("__func__", func(m *object.BoundMethod) Value { return m.Func }),
		descriptor.ReadOnly("__self__", func(m *object.BoundMethod) Value { return m.Self }),
		def.Getter("__doc__", func(t *Thread, m *object.BoundMethod) (Value, error) {
			if err := t.Enter(); err != nil { // methods can bind methods to any depth
				return nothing, err
			}
			defer t.Leave()
			return ops.LookupAttr(t, m.Func, t.Intern("__doc__"))
		}),
		def.Func2("__getattr__(self, name, /)", func(t *Thread, m *object.BoundMethod, name *object.Str) (Value, error) {
			return ops.GetAttr(t, m.Func, name)
		}),
		def.Func1("__reduce__(self, /)", func(t *Thread, m *object.BoundMethod) (Value, error) {
			name, err := ops.GetAttr(t, m.Func, t.Intern("__name__"))
			return reduceToAttribute(t, m.Self, name.OrNone()), err
		}),
		def.Func1("__repr__(self, /)", func(t *Thread, m *object.BoundMethod) (string, error) {
			name, err := ops.LookupAttr(t, m.Func, t.Intern("__qualname__"))
			if err == nil && name.IsNothing() {
				name, err = ops.LookupAttr(t, m.Func, t.Intern("__name__"))
			}
			if err != nil {
				return "", err
			}
			self, err := ops.Repr(t, m.Self)
			if err != nil {
				return "", err
			}
			shown, _ := name.AsString()
			return "<bound method " + cmp.Or(shown, "?") + " of " + self.String() + ">", nil
		}))
}
