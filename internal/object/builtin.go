package object

// NativeFunc is a function written in Go. The last len(kw) of args are keyword arguments. args is
// valid only until the function returns, and must not be changed.
type NativeFunc func(t *Thread, args []Value, kw []*Str) (Value, error)

// Builtin is a native function or method. Package def makes them.
type Builtin struct {
	Header
	Name      string
	Module    string
	Signature string     // as written in Python, from the name on
	Owner     *Type      // the type that a method belongs to
	Fn        NativeFunc `copy:"share"`
	// Quick, if set, is what Fn tries first when there are no keywords. If it declines, by returning
	// nothing, it has had no effect.
	Quick func(t *Thread, args []Value) (Value, error) `copy:"refuse"`
	// Unary and Binary, where set, are Fn for one and two positional arguments, which need no slice.
	Unary  func(t *Thread, a Value) (Value, error)    `copy:"refuse"`
	Binary func(t *Thread, a, b Value) (Value, error) `copy:"refuse"`
	// OnlyCalls names a parameter whose argument is called and never kept, so that a closure can be
	// lent to it. OnlyCallsAt is its position, counting self, or -1 if it is keyword-only.
	OnlyCalls   string
	OnlyCallsAt int
	// Refs is what a Builtin made at run time keeps alive through Fn.
	Refs []Value
	// Description is set for a function of the host's, which has no Signature and no docstring of coil's.
	Description Description `copy:"share"`

	returnsSelf bool // it is the __iter__ that DeclareIterator gives
}

// A Description tells introspection about a host function.
type Description interface {
	// Signature returns what follows the name in a def, with annotations and without the colon.
	Signature() string
	Doc() string
	IsAsync() bool
	// Twin returns the Description and the Fn of the function's twin.
	Twin(c *Copier) (Description, NativeFunc)
}

// Trace implements Traced.
func (b *Builtin) Trace(w *Walker) { w.Slice(b.Refs) }

// Qualname returns the name with its owner's, as in "list.append".
func (b *Builtin) Qualname() string {
	if b.Owner != nil {
		return b.Owner.Name + "." + b.Name
	}
	return b.Name
}

// NewBuiltin makes a native function that belongs to one interpreter and refers to refs.
func (t *Thread) NewBuiltin(name string, fn NativeFunc, refs ...Value) Value {
	b := New[Builtin](t, BuiltinType)
	b.Name, b.Fn, b.Refs = name, fn, refs
	return b.Value()
}

// BoundMethod is a callable with its first argument.
type BoundMethod struct {
	Header
	Func, Self Value
}

// Bind makes a bound method.
func (t *Thread) Bind(fn, self Value) Value {
	cls := BoundMethodType
	if k := fn.Kind(); k == KindNativeMethod || k == KindBuiltin && fn.Builtin().Owner != nil {
		cls = BoundBuiltinType
	}
	t.Charge(48)
	m := &BoundMethod{Header{typ: cls, kind: KindBoundMethod}, fn, self}
	return m.Value()
}

// Trace implements Traced.
func (m *BoundMethod) Trace(w *Walker) { w.Add(m.Func, m.Self) }

// GetSet is a computed attribute of a native type. Its callers check that self is an Owner.
type GetSet struct {
	Header
	Name  string
	Owner *Type
	Get   func(t *Thread, self Value) (Value, error) `copy:"share"`
	Set   func(t *Thread, self, v Value) error       `copy:"share"` // nil if read-only; v is nothing for del
}

// Trace implements Traced.
func (g *GetSet) Trace(w *Walker) { w.Add(g.Owner.Value()) }

// Slot describes one name in a class's __slots__; the value is in the hidden slot of that name.
type Slot struct {
	Header
	Name  *Str
	Owner *Type
}

// Trace implements Traced.
func (s *Slot) Trace(w *Walker) { w.Add(s.Name.Value(), s.Owner.Value()) }

// Property is a property. An absent part is nothing.
type Property struct {
	Header
	Getter, Setter, Deleter, Doc, Name Value
	DocFromGetter                      bool
}

// Trace implements Traced.
func (p *Property) Trace(w *Walker) { w.Add(p.Getter, p.Setter, p.Deleter, p.Doc, p.Name) }

// ClassMethod is a classmethod.
type ClassMethod struct {
	Header
	Func Value
}

// Trace implements Traced.
func (m *ClassMethod) Trace(w *Walker) { w.Add(m.Func) }

// StaticMethod is a staticmethod.
type StaticMethod struct {
	Header
	Func Value
}

// Trace implements Traced.
func (m *StaticMethod) Trace(w *Walker) { w.Add(m.Func) }

// Super is a super object. Unbound, it has no Self and no SelfClass.
type Super struct {
	Header
	Class, SelfClass *Type
	Self             Value
}

// Trace implements Traced.
func (s *Super) Trace(w *Walker) { w.Add(s.Class.Value(), s.SelfClass.Value(), s.Self) }

// adopt tells a new member of a native type which type that is.
func adopt(owner *Type, member Value) {
	if m, ok := As[ClassMethod](member); ok {
		member = m.Func
	} else if m, ok := As[StaticMethod](member); ok {
		member = m.Func
	}
	if b, ok := As[Builtin](member); ok && b.Owner == nil {
		b.Owner = owner
	} else if g, ok := As[GetSet](member); ok && g.Owner == nil {
		g.Owner = owner
	}
}

func iteratorMembers(c *Type) []Member {
	method := func(name string, body func(*Thread, Value) (Value, error)) Member {
		b := NewShared[Builtin](NativeMethodType)
		b.Name, b.Signature, b.returnsSelf = name, name+"(self, /)", name == "__iter__"
		b.Fn = func(t *Thread, args []Value, kw []*Str) (Value, error) {
			if len(args) != 1 || len(kw) != 0 || !args[0].IsA(c) {
				return Value{}, t.TypeError("descriptor '%s' takes one '%s' object and nothing else", name, c.Name)
			}
			return body(t, args[0])
		}
		b.Unary = func(t *Thread, self Value) (Value, error) {
			if !self.IsA(c) {
				return b.Fn(t, []Value{self}, nil)
			}
			return body(t, self)
		}
		return Member{name, b.Value()}
	}
	return []Member{
		method("__iter__", func(_ *Thread, self Value) (Value, error) { return self, nil }),
		method("__next__", func(t *Thread, self Value) (Value, error) {
			v, err := c.next(t, self.p)
			if v.p == nil && err == nil {
				err = t.NewException(StopIteration)
			}
			return v, err
		}),
	}
}
