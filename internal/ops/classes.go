package ops

import "github.com/coil/coil/internal/object"

var nameBases = object.SharedStr("__bases__")

// IsInstance is isinstance(v, classes).
func IsInstance(t *Thread, v, classes Value) (bool, error) {
	if classes == v.Type().Value() {
		return true, nil
	}
	return check(t, v, classes, object.InstanceCheck, IsInstance, DefaultIsInstance)
}

// IsSubclass is issubclass(cls, classes).
func IsSubclass(t *Thread, cls, classes Value) (bool, error) {
	return check(t, cls, classes, object.SubclassCheck, IsSubclass, DefaultIsSubclass)
}

type relation func(t *Thread, v, classes Value) (bool, error)

func check(t *Thread, v, classes Value, hook object.Special, again, byDefault relation) (bool, error) {
	if classes.Type() == object.TypeType {
		return byDefault(t, v, classes)
	}
	if choices, ok := object.As[object.Tuple](classes); ok {
		return anyOf(t, v, choices.Items, again)
	}
	method := classes.Type().Special(hook)
	if method.IsNothing() || IsNative(method, object.TypeType) {
		return byDefault(t, v, classes)
	}
	if hook == object.InstanceCheck {
		if answer := RememberedInstance(t, v.Type(), classes); !answer.IsNothing() {
			return answer == object.True, nil
		}
	}
	result, err := CallSpecial(t, method, classes, v)
	if err != nil {
		return false, err
	}
	return Truth(t, result)
}

var nameAnswers = object.SharedStr("_abc_answers")

// RememberedInstance is the quick path of ABCMeta.__instancecheck__: the bool that says whether an abstract
// class has found that cls derives from it, or nothing. It runs no Python code.
func RememberedInstance(t *Thread, cls *Type, abc Value) Value {
	if abc.Kind() != object.KindType || abc.Type().Special(object.InstanceCheck) != t.ABCInstanceCheck ||
		!cls.Has(object.OwnsItsClass) || !cls.Type().Has(object.EqualByIdentity) || !cls.Type().Has(object.HashedByIdentity) {
		return nothing
	}
	answers := abc.Class().Dict().GetStr(nameAnswers)
	if answers.IsNothing() || answers.Kind() != object.KindDict {
		return nothing
	}
	if answer := answers.Dict().GetIdentical(cls.Value(), IdentityHash(t, cls.Value())); answer.IsBool() {
		return answer
	}
	return nothing
}

func anyOf(t *Thread, v Value, choices []Value, related relation) (bool, error) {
	if err := t.Enter(); err != nil {
		return false, err
	}
	defer t.Leave()
	for _, choice := range choices {
		if yes, err := related(t, v, choice); yes || err != nil {
			return yes, err
		}
		if err := t.Spend(1); err != nil {
			return false, err
		}
	}
	return false, nil
}

// DefaultIsInstance is type.__instancecheck__, which also believes __class__.
func DefaultIsInstance(t *Thread, v, cls Value) (bool, error) {
	if cls.Kind() == object.KindType {
		if v.IsA(cls.Class()) {
			return true, nil
		}
		if v.Type().Flags&(object.Heap|object.Impersonates) == 0 {
			return false, nil
		}
	} else if err := needClass(t, cls, "isinstance() arg 2 must be a type, a tuple of types, or a union"); err != nil {
		return false, err
	}
	claimed, err := LookupAttr(t, v, nameClass)
	switch {
	case claimed.IsNothing() || claimed == v.Type().Value():
		return false, err
	case cls.Kind() == object.KindType:
		return claimed.Kind() == object.KindType && claimed.Class().IsSubtype(cls.Class()), nil
	}
	return derives(t, claimed, cls)
}

// DefaultIsSubclass is type.__subclasscheck__, which takes anything with __bases__ for a class.
func DefaultIsSubclass(t *Thread, sub, cls Value) (bool, error) {
	if sub.Kind() == object.KindType && cls.Kind() == object.KindType {
		return sub.Class().IsSubtype(cls.Class()), nil
	}
	if err := needClass(t, sub, "issubclass() arg 1 must be a class"); err != nil {
		return false, err
	}
	if err := needClass(t, cls, "issubclass() arg 2 must be a class, a tuple of classes, or a union"); err != nil {
		return false, err
	}
	return derives(t, sub, cls)
}

func basesOf(t *Thread, cls Value) (*object.Tuple, error) {
	v, err := LookupAttr(t, cls, nameBases)
	bases, _ := object.As[object.Tuple](v)
	return bases, err
}

func needClass(t *Thread, cls Value, message string) error {
	bases, err := basesOf(t, cls)
	if bases == nil && err == nil {
		err = t.TypeError("%s", message)
	}
	return err
}

func derives(t *Thread, sub, cls Value) (bool, error) {
	if sub == cls {
		return true, nil
	}
	bases, err := basesOf(t, sub)
	if bases == nil {
		return false, err
	}
	return anyOf(t, cls, bases.Items, func(t *Thread, cls, base Value) (bool, error) { return derives(t, base, cls) })
}
