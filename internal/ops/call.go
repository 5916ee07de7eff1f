package ops

import "github.com/coil/coil/internal/object"

// CallOther calls anything but a Python function, for the VM.
func CallOther(t *Thread, fn Value, args []Value, kw []*object.Str) (Value, error) {
	if err := t.Enter(); err != nil {
		return nothing, err
	}
	v, err := callOther(t, fn, args, kw)
	t.Return(v)
	return v, err
}

// Callable is a native object that offers its __call__ directly.
type Callable interface {
	Call(t *Thread, args []Value, kw []*object.Str) (Value, error)
}

// Wrapper is a native callable that only passes its arguments, and some of its own, to another.
type Wrapper interface{ Wrapped() Value }

func callOther(t *Thread, fn Value, args []Value, kw []*object.Str) (Value, error) {
	switch fn.Kind() {
	case object.KindBuiltin, object.KindNativeMethod:
		return fn.Builtin().Fn(t, args, kw)
	case object.KindBoundMethod:
		if m := fn.BoundMethod(); m.Func.Kind() == object.KindNativeMethod {
			return callNativeMethod(t, m.Func.Builtin(), m.Self, args, kw)
		}
		return t.CallWith(fn.BoundMethod().Func, fn.BoundMethod().Self, args, kw)
	case object.KindType:
		if fn.Type() == object.TypeType {
			return Construct(t, fn.Class(), args, kw)
		}
	}
	if callable, ok := fn.Native().(Callable); ok && fn.Type().Flags&object.Heap == 0 {
		return callable.Call(t, args, kw)
	}
	call := fn.Type().Special(object.CallSelf)
	if call.IsNothing() {
		return nothing, t.TypeError("'%s' object is not callable", fn.TypeName())
	}
	return CallSpecialWith(t, call, fn, args, kw)
}

// Construct is type.__call__: it makes an instance of cls and initialises it.
func Construct(t *Thread, cls *Type, args []Value, kw []*object.Str) (Value, error) {
	if cls == object.TypeType && len(args) == 1 && len(kw) == 0 {
		return args[0].Type().Value(), nil
	}
	switch {
	case cls == object.DictType && len(args) == len(kw):
		d := t.NewDictSized(len(kw))
		for i, name := range kw {
			if err := d.Set(t, name.Value(), args[i]); err != nil {
				return nothing, err
			}
		}
		return d.Value(), nil
	case len(kw) > 0:
	case cls == object.ListType && len(args) == 1:
		l, err := NewListOf(t, args[0])
		return l.Value(), err
	case len(args) == 1 && cls == object.DictType && args[0].Kind() == object.KindDict:
		d, err := args[0].Dict().Copy(t)
		return d.Value(), err
	case len(args) == 1 && cls == object.SetType && (args[0].Kind() == object.KindSet || args[0].Kind() == object.KindFrozenSet):
		s := t.NewSetFor(cls, args[0].Set().Len())
		return s.Value(), s.Update(t, args[0].Set())
	case len(args) == 1 && cls == object.SetType:
		v := t.NewSet().Value()
		_, err := CallSpecial(t, cls.Special(object.Init), v, args[0])
		return v, err
	case len(args) == 1 && cls == object.DictType:
		d := t.NewDictSized(4) // as it would grow to with its first item
		mark := t.Hold(d.Value())
		done, err := AddPairs(t, d, args[0])
		if t.Release(mark); !done {
			_, err = CallSpecial(t, cls.Special(object.Init), d.Value(), args[0])
		}
		return d.Value(), err
	case len(args) > 0:
	case cls == object.ListType:
		return t.NewList(0).Value(), nil
	case cls == object.SetType:
		return t.NewSet().Value(), nil
	}
	create := cls.Special(object.NewSelf)
	if create.IsNothing() || cls.Layout != object.ObjectType && IsNative(create, object.ObjectType) {
		return nothing, t.TypeError("cannot create '%s' instances", cls.MessageName())
	}
	create, err := Bind(t, create, nothing, cls)
	if err != nil {
		return nothing, err
	}
	v, err := t.CallWith(create, cls.Value(), args, kw)
	if err != nil || !v.IsA(cls) {
		return v, err
	}
	init := v.Type().Special(object.Init)
	if init.IsNothing() || IsNative(init, object.ObjectType) {
		return v, nil
	}
	result, err := CallSpecialWith(t, init, v, args, kw)
	if err == nil && !result.IsNone() {
		err = InitResultError(t, result)
	}
	return v, err
}

// InitResultError is the error for an __init__ that returned something.
func InitResultError(t *Thread, result Value) error {
	return t.TypeError("__init__() should return None, not '%s'", result.TypeName())
}

// IsNative reports whether method is one that the native type owner defines.
func IsNative(method Value, owner *Type) bool {
	return !method.IsNothing() && (method.Kind() == object.KindNativeMethod || method.Kind() == object.KindBuiltin) &&
		method.Builtin().Owner == owner
}

// TakesSelf reports whether an attribute found on a class is called with the instance first.
func TakesSelf(attr Value) bool {
	return attr.Kind() == object.KindFunction || attr.Kind() == object.KindNativeMethod
}

// CallSpecial calls a method that was found on self's class.
func CallSpecial(t *Thread, method, self Value, args ...Value) (v Value, err error) {
	if method.Kind() == object.KindNativeMethod {
		switch b := method.Builtin(); {
		case len(args) == 0 && b.Unary != nil:
			if err = t.Enter(); err == nil {
				v, err = b.Unary(t, self)
				t.Leave()
			}
			return v, err
		case len(args) == 1 && b.Binary != nil:
			if err = t.Enter(); err == nil {
				v, err = b.Binary(t, self, args[0])
				t.Leave()
			}
			return v, err
		}
	}
	if method.Kind() == object.KindFunction && len(args) == 1 {
		return t.Engine.Call2(method, self, args[0])
	}
	return CallSpecialWith(t, method, self, args, nil)
}

// CallSpecialWith is CallSpecial with keyword arguments.
func CallSpecialWith(t *Thread, method, self Value, args []Value, kw []*object.Str) (Value, error) {
	if method.Kind() == object.KindNativeMethod {
		return callNativeMethod(t, method.Builtin(), self, args, kw)
	}
	if TakesSelf(method) {
		if len(args) == 0 {
			return t.Engine.Call1(method, self)
		}
		return t.CallWith(method, self, args, kw)
	}
	bound, err := Bind(t, method, self, self.Type())
	if err != nil {
		return nothing, err
	}
	return t.CallWith(bound, nothing, args, kw)
}

func callNativeMethod(t *Thread, method *object.Builtin, self Value, args []Value, kw []*object.Str) (Value, error) {
	if err := t.Enter(); err != nil {
		return nothing, err
	}
	all, mark := t.PushArgs(1 + len(args))
	all[0] = self
	for i, arg := range args {
		all[1+i] = arg
	}
	v, err := method.Fn(t, all, kw)
	t.PopArgs(all, mark)
	if t.Return(v); err != nil {
		return nothing, err
	}
	return v, nil
}

// CallNamed calls the special method of self's class with that name, for those that object.Special
// does not list. It returns nothing if there is none.
func CallNamed(t *Thread, self Value, name string, args ...Value) (Value, error) {
	method := self.Type().Lookup(t.Intern(name))
	if method.IsNothing() {
		return nothing, nil
	}
	return CallSpecial(t, method, self, args...)
}

// CallMethod is v.name(*args).
func CallMethod(t *Thread, v Value, name string, args ...Value) (Value, error) {
	method, err := GetAttr(t, v, t.Intern(name))
	if err != nil {
		return nothing, err
	}
	return t.Call(method, args...)
}

// CallKeywords is fn(*args, **kwargs); kwargs may be nil.
func CallKeywords(t *Thread, fn Value, args []Value, kwargs *object.Dict) (Value, error) {
	all, kw, err := Flatten(t, args, kwargs)
	if err != nil {
		return nothing, err
	}
	return t.CallWith(fn, nothing, all, kw)
}

// Flatten turns positional arguments and a dict of keywords into the form that calls take.
func Flatten(t *Thread, args []Value, kwargs *object.Dict) ([]Value, []*object.Str, error) {
	if kwargs == nil || kwargs.Len() == 0 {
		return args, nil, nil
	}
	if err := t.ReserveValues(len(args) + 2*kwargs.Len()); err != nil {
		return nil, nil, err
	}
	all := append(make([]Value, 0, len(args)+kwargs.Len()), args...)
	kw := make([]*object.Str, 0, kwargs.Len())
	for key, v := range kwargs.All() {
		name, ok := object.As[object.Str](key)
		if !ok {
			return nil, nil, t.TypeError("keywords must be strings")
		}
		all, kw = append(all, v), append(kw, name)
	}
	return all, kw, nil
}

// IsCallable is callable(v).
func IsCallable(v Value) bool {
	switch v.Kind() {
	case object.KindFunction, object.KindBuiltin, object.KindNativeMethod, object.KindBoundMethod, object.KindType:
		return true
	}
	return !v.Type().Special(object.CallSelf).IsNothing()
}

// ImportAttr is "from module import name".
func ImportAttr(t *Thread, module, name string) (Value, error) {
	m, err := t.Importer.Import(t, module)
	if err != nil {
		return nothing, err
	}
	return GetAttr(t, m, t.Intern(name))
}

// CallImported calls a function of a module, importing that if need be.
func CallImported(t *Thread, module, name string, args ...Value) (Value, error) {
	fn, err := ImportAttr(t, module, name)
	if err != nil {
		return nothing, err
	}
	return t.Call(fn, args...)
}

// Warn issues a warning against the running line.
func Warn(t *Thread, category *Type, message string) error {
	_, err := CallImported(t, "warnings", "warn", t.Str(message), category.Value())
	return err
}

// Instantiate returns the exception that "raise v" raises, or nil if v is no exception or class of them.
func Instantiate(t *Thread, v Value) (*object.Exception, error) {
	if v.Kind() == object.KindException {
		return v.Exception(), nil
	}
	if v.Kind() != object.KindType || !v.Class().IsSubtype(object.BaseException) {
		return nil, nil
	}
	e, err := t.Call(v)
	if err != nil {
		return nil, err
	}
	if e.Kind() != object.KindException {
		return nil, t.TypeError("calling %s should have returned an instance of BaseException, not %s", Describe(t, v), Describe(t, e.Type().Value()))
	}
	return e.Exception(), nil
}

// RaiseImported returns the error that "raise module.name(*args)" raises, for a class written in Python.
func RaiseImported(t *Thread, module, name string, args ...Value) error {
	v, err := CallImported(t, module, name, args...)
	if err != nil {
		return err
	}
	if v.Kind() != object.KindException {
		return t.TypeError("exceptions must derive from BaseException")
	}
	return v.Exception()
}
