package def

import (
	"slices"
	"sync"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Bound defines a function of any number of parameters, which gets one Value for each. It must return
// something.
func Bound(signature string, fn func(t *Thread, args []Value) (Value, error)) Member {
	s := parse(signature)
	return s.member(-1, func(t *Thread, args []Value, kw []*object.Str) (v Value, err error) {
		if !s.fits(args, kw) {
			bound, mark := t.PushArgs(len(s.params))
			defer t.PopArgs(bound, mark)
			if err := s.bind(t, args, kw, bound); err != nil {
				return v, err
			}
			args = bound
		}
		if s.receiver != "" && !s.isOwnInstance(args[0]) && !s.isOwnClass(args[0]) {
			if err := s.checkReceiver(t, args[0]); err != nil {
				return v, err
			}
		}
		return fn(t, args)
	})
}

// Raw defines a function that binds its own arguments, and must return something. Only its self or
// cls is checked.
func Raw(signature string, fn object.NativeFunc) Member {
	s := parse(signature)
	if s.receiver == "" {
		return s.member(-1, fn)
	}
	return s.member(-1, func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
		if len(args) == len(kw) {
			return object.Nothing, t.TypeError("unbound method %s() needs an argument", s.builtin.Qualname())
		}
		if !s.isOwnInstance(args[0]) {
			if err := s.checkReceiver(t, args[0]); err != nil {
				return object.Nothing, err
			}
		}
		return fn(t, args, kw)
	})
}

// Fast puts a quick path in front of a function or method. quick sees only calls without keywords,
// checks everything itself, self included, and returns nothing to decline.
//
//go:noinline
func Fast(m Member, quick func(t *Thread, args []Value) (Value, error)) Member {
	b := m.Value.Builtin()
	general := b.Fn
	b.Quick = quick
	b.Fn = func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
		if len(kw) == 0 {
			if v, err := quick(t, args); err != nil || !v.IsNothing() {
				return v, err
			}
		}
		return general(t, args, kw)
	}
	return m
}

// OnlyCalls promises that a function or method calls its parameter name and never keeps it.
func OnlyCalls(m Member, name string) Member {
	b := m.Value.Builtin()
	s := parse(b.Signature)
	b.OnlyCalls, b.OnlyCallsAt = name, slices.IndexFunc(s.params[:s.positional], func(p param) bool { return p.name == name })
	return m
}

// Getter defines a read-only attribute. S and R are converted as a function's self and result are.
func Getter[S, R any](name string, get func(*Thread, S) (R, error)) Member {
	return Attribute(name, get, nil)
}

// Attribute defines a computed attribute. set gets nothing for del.
func Attribute[S, R any](name string, get func(*Thread, S) (R, error), set func(*Thread, S, Value) error) Member {
	g := object.NewShared[object.GetSet](object.GetSetType)
	toSelf, finish := argument[S](parse(name+"(self)"), 0), result[R]()
	toSelf.method = nil // whoever binds the attribute has checked its owner
	g.Name = name
	g.Get = func(t *Thread, v Value) (Value, error) {
		self, err := toSelf.from(t, v, nil)
		if err != nil {
			return object.Nothing, err
		}
		r, err := get(t, self)
		if err != nil {
			return object.Nothing, err
		}
		return finish(t, r), nil
	}
	if set != nil {
		g.Set = func(t *Thread, v, attr Value) error {
			self, err := toSelf.from(t, v, nil)
			if err != nil {
				return err
			}
			return set(t, self, attr)
		}
	}
	return Member{Name: name, Value: g.Value()}
}

// Const defines a constant: an unboxed value, a native type or another shared object.
//
//go:noinline
func Const(name string, v Value) Member {
	if !v.IsShared() {
		panic("def: constant " + name + " is not shared")
	}
	return Member{Name: name, Value: v}
}

// Text defines a constant str.
func Text(name, text string) Member { return Const(name, object.SharedStr(text).Value()) }

// Class lists a native type in a module, under its own name.
//
//go:noinline
func Class(cls *object.Type) Member { return Const(cls.Name, cls.Value()) }

// Unhashable is the member of a type whose instances cannot be hashed.
func Unhashable() Member { return Const("__hash__", object.None) }

// Generic is the member of a type that can be subscripted, as list[int].
func Generic() Member { return Func2("__class_getitem__(cls, item, /)", ops.GenericAlias) }

// Module is a module written in Go. It costs nothing until it is imported.
type Module struct {
	Name string
	// Members lists what all interpreters share. It is called once in a process.
	Members func() []Member
	// Init, if set, adds what belongs to one interpreter.
	Init func(t *Thread, m *object.Module) error

	once   sync.Once
	shared *object.Dict
}

// Load makes the module for one interpreter.
func (m *Module) Load(t *Thread) (*object.Module, error) {
	module := object.New[object.Module](t, object.ModuleType)
	var err error
	if module.Dict, err = m.Shared().Copy(t); err == nil && m.Init != nil {
		err = m.Init(t, module)
	}
	return module, err
}

// Shared returns the members that all interpreters share, in a dict that must not be changed.
func (m *Module) Shared() *object.Dict {
	m.once.Do(func() {
		members := []Member{Text("__name__", m.Name), Const("__doc__", object.None), Text("__package__", "")}
		if m.Members != nil {
			members = append(members, m.Members()...)
		}
		m.shared = object.NewShared[object.Dict](object.DictType)
		var scratch Thread
		for i, member := range members {
			if wrapper, ok := object.As[object.ClassMethod](member.Value); ok { // its first parameter happens to be cls
				members[i].Value = wrapper.Func
			}
			if b, ok := object.As[object.Builtin](members[i].Value); ok && b.Module == "" && b.Owner == nil {
				b.Module = m.Name
			}
			m.shared.SetStr(&scratch, object.SharedStr(member.Name), members[i].Value)
		}
	})
	return m.shared
}
