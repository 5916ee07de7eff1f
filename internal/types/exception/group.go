package exception

import (
	"fmt"
	"slices"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Members returns the exceptions of a group, and nil for any other exception.
func Members(t *Thread, e *Exception) []Value {
	if !e.Value().IsA(object.BaseExceptionGroup) {
		return nil
	}
	members, ok := object.As[object.Tuple](e.Field(t, "exceptions"))
	if !ok || slices.ContainsFunc(members.Items, func(v Value) bool { return v.Kind() != object.KindException }) {
		return nil // a subclass with a slot of this name replaced them
	}
	t.Fuel -= len(members.Items) >> 3
	return members.Items
}

func groupMembers() []Member {
	return []Member{
		def.Generic(),
		def.Raw("__new__(cls, message, exceptions, /)", newGroup),
		def.Getter("message", func(t *Thread, e *Exception) (Value, error) { return e.Field(t, "message"), nil }),
		def.Getter("exceptions", func(t *Thread, e *Exception) (Value, error) { return e.Field(t, "exceptions"), nil }),
		def.Func1("__str__(self, /)", func(t *Thread, e *Exception) (string, error) {
			message, _ := e.Field(t, "message").AsString()
			if n := len(Members(t, e)); n != 1 {
				return fmt.Sprintf("%s (%d sub-exceptions)", message, n), nil
			}
			return message + " (1 sub-exception)", nil
		}),
		def.Func1("__repr__(self, /)", groupRepr),
		def.Func2("derive(self, excs, /)", func(t *Thread, e *Exception, members Value) (Value, error) {
			return t.Call(object.BaseExceptionGroup.Value(), e.Field(t, "message").OrNone(), members)
		}),
		def.Func2("split(self, condition, /)", func(t *Thread, e *Exception, condition Value) (Value, error) {
			parts, err := splitter{t, condition, 2}.checkedSplit(e)
			return t.Tuple(parts[0].OrNone(), parts[1].OrNone()), err
		}),
		def.Func2("subgroup(self, condition, /)", func(t *Thread, e *Exception, condition Value) (Value, error) {
			parts, err := splitter{t, condition, 1}.checkedSplit(e)
			return parts[0], err
		}),
	}
}

func newGroup(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	if given := len(args) - len(kw) - 1; given != 2 {
		return nothing, t.TypeError("BaseExceptionGroup.__new__() takes exactly 2 arguments (%d given)", given)
	}
	cls, message, listed := args[0].Class(), args[1], args[2]
	if !message.IsA(object.StrType) {
		return nothing, t.TypeError("BaseExceptionGroup.__new__() argument 1 must be str, not %s", message.TypeName())
	}
	if listed.Type().Special(object.GetItem).IsNothing() || listed.IsA(object.DictType) {
		return nothing, t.TypeError("second argument (exceptions) must be a sequence")
	}
	members, err := ops.ToTuple(t, listed)
	if err != nil {
		return nothing, err
	}
	if len(members.Items) == 0 {
		return nothing, t.ValueError("second argument (exceptions) must be a non-empty sequence")
	}
	ordinary := true
	for i, member := range members.Items {
		if member.Kind() != object.KindException {
			return nothing, t.ValueError("Item %d of second argument (exceptions) is not an exception", i)
		}
		ordinary = ordinary && member.IsA(object.ExceptionType)
		if err := t.Spend(1); err != nil {
			return nothing, err
		}
	}
	switch {
	case ordinary && cls == object.BaseExceptionGroup:
		cls = object.ExceptionGroup
	case !ordinary && cls == object.ExceptionGroup:
		return nothing, t.TypeError("Cannot nest BaseExceptions in an ExceptionGroup")
	case !ordinary && cls.IsSubtype(object.ExceptionType):
		return nothing, t.TypeError("Cannot nest BaseExceptions in '%s'", cls.Name)
	}
	e := t.NewException(cls, message, listed).WithField(t, "message", message).WithField(t, "exceptions", members.Value())
	if listed.IsA(object.ListType) || listed.IsA(object.TupleType) {
		return e.Value(), nil
	}
	shown, err := ops.Repr(t, listed) // now, since the sequence may change
	return e.WithField(t, shownField, shown.Value()).Value(), err
}

// shownField holds the repr of a group's members if they came in neither a list nor a tuple.
const shownField = "exceptions as shown"

// groupRepr shows the members that the group has, in the kind of sequence that they came in.
func groupRepr(t *Thread, e *Exception) (_ string, err error) {
	shown, ok := object.As[object.Str](e.Field(t, shownField))
	if !ok {
		members := t.Tuple(Members(t, e)...)
		if args := arguments(e); len(args) == 2 && args[1].IsA(object.ListType) {
			members = t.List(Members(t, e)...)
		}
		if shown, err = ops.Repr(t, members); err != nil {
			return "", err
		}
	}
	message, err := ops.Repr(t, e.Field(t, "message").OrNone())
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s(%s, %s)", e.Type().Name, message, shown), nil
}

// splitter divides a group into what matches a condition and the rest.
type splitter struct {
	t         *Thread
	condition Value
	wanted    int // 1 to make only the match, 2 for the rest too
}

func isExceptionClass(v Value) bool {
	return v.Kind() == object.KindType && v.Class().IsSubtype(object.BaseException)
}

// classes returns the classes that the condition names, or false if it is no class or tuple.
func (s splitter) classes() ([]Value, bool) {
	switch s.condition.Kind() {
	case object.KindType:
		return []Value{s.condition}, true
	case object.KindTuple:
		return s.condition.Tuple().Items, true
	}
	return nil, false
}

func (s splitter) checkedSplit(e *Exception) (parts [2]Value, err error) {
	classes, named := s.classes()
	if !named && !ops.IsCallable(s.condition) || slices.ContainsFunc(classes, func(v Value) bool { return s.t.Spend(1) != nil || !isExceptionClass(v) }) {
		return parts, s.t.TypeError("expected an exception type, a tuple of exception types, or a callable (other than a class)")
	}
	return s.split(e)
}

func (s splitter) matches(e Value) (bool, error) {
	if classes, named := s.classes(); named {
		for _, cls := range classes {
			if err := s.t.Spend(1); err != nil || e.IsA(cls.Class()) {
				return err == nil, err
			}
		}
		return false, nil
	}
	verdict, err := s.t.Call(s.condition, e)
	if err != nil {
		return false, err
	}
	return ops.Truth(s.t, verdict)
}

// split returns the match and the rest, either of which may be nothing.
func (s splitter) split(e *Exception) (parts [2]Value, err error) {
	t := s.t
	if yes, err := s.matches(e.Value()); yes || err != nil {
		return [2]Value{e.Value()}, err
	}
	members := Members(t, e)
	if members == nil {
		return [2]Value{1: e.Value()}, nil
	}
	if err := t.Enter(); err != nil {
		return parts, err
	}
	defer t.Leave()
	lists := t.Tuple(t.List(), t.List()).Tuple()
	defer t.Release(t.Hold(lists.Value()))
	for _, member := range members {
		inner, err := s.split(member.Exception())
		for side := 0; side < s.wanted && err == nil; side++ {
			if !inner[side].IsNothing() {
				err = lists.Items[side].List().Append(t, inner[side])
			}
		}
		if err != nil {
			return parts, err
		}
	}
	for side := 0; side < s.wanted && err == nil; side++ {
		if list := lists.Items[side]; len(list.List().Items) > 0 {
			parts[side], err = derive(t, e, list)
		}
	}
	return parts, err
}

// derive makes a group like e, with its traceback, chain and notes, of other members.
func derive(t *Thread, e *Exception, members Value) (Value, error) {
	v, err := ops.CallMethod(t, e.Value(), "derive", members)
	if err != nil {
		return nothing, err
	}
	if !v.IsA(object.BaseExceptionGroup) {
		return nothing, t.TypeError("derive must return an instance of BaseExceptionGroup")
	}
	made := v.Exception()
	made.Traceback, made.Context, made.Cause, made.SuppressContext = e.Traceback, e.Context, e.Cause, e.SuppressContext
	key := t.Intern("__notes__")
	notes, err := ops.LookupAttr(t, e.Value(), key)
	if notes.IsNothing() || notes.Type().Special(object.GetItem).IsNothing() {
		return v, err
	}
	copied, err := ops.ToList(t, notes)
	if err != nil {
		return nothing, err
	}
	return v, ops.SetAttr(t, v, key, copied.Value())
}
