package decimal

import (
	"strings"
	"sync"

	"github.com/coil/coil/internal/algo/decnum"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

var baseException = object.DeclareException("decimal.DecimalException", object.ArithmeticError)

// A condition ties an exception class to decnum's bit for it.
type condition struct {
	bit   decnum.Condition
	class *object.Type
}

// conditions is in order of precedence, the kinds of invalid operation first.
var conditions = sync.OnceValue(func() []condition {
	declare := func(name string, base *object.Type, more ...*object.Type) *object.Type {
		return object.DeclareException("decimal."+name, base, more...)
	}
	invalid := declare("InvalidOperation", baseException)
	inexact, rounded, subnormal := declare("Inexact", baseException), declare("Rounded", baseException), declare("Subnormal", baseException)
	return []condition{
		{decnum.InvalidOperation, invalid},
		{decnum.ConversionSyntax, declare("ConversionSyntax", invalid)},
		{decnum.DivisionImpossible, declare("DivisionImpossible", invalid)},
		{decnum.DivisionUndefined, declare("DivisionUndefined", invalid, object.ZeroDivisionError)},
		{decnum.InvalidContext, declare("InvalidContext", invalid)},
		{decnum.FloatOperation, declare("FloatOperation", baseException, object.TypeError)},
		{decnum.DivisionByZero, declare("DivisionByZero", baseException, object.ZeroDivisionError)},
		{decnum.Overflow, declare("Overflow", inexact, rounded)},
		{decnum.Underflow, declare("Underflow", inexact, rounded, subnormal)},
		{decnum.Subnormal, subnormal},
		{decnum.Inexact, inexact},
		{decnum.Rounded, rounded},
		{decnum.Clamped, declare("Clamped", baseException)},
	}
})

// signals are the conditions that have a flag and a trap. The first covers every invalid operation.
var signals = sync.OnceValue(func() []condition {
	return append([]condition{{decnum.Invalid, conditions()[0].class}}, conditions()[5:]...)
})

// classes lists the members of table that are in set.
func classes(t *thread, table []condition, set decnum.Condition) value {
	var list []value
	for _, c := range table {
		if set&c.bit != 0 {
			list = append(list, c.class.Value())
		}
	}
	return t.List(list...)
}

// signal sets the flags for what was raised, and raises the foremost signal that is trapped.
func (c *context) signal(t *thread, raised decnum.Condition) error {
	c.flags |= raised
	trapped := raised & c.traps
	if trapped == 0 {
		return nil
	}
	for _, s := range signals() {
		if trapped&s.bit != 0 {
			return t.NewException(s.class, classes(t, conditions(), trapped))
		}
	}
	return nil
}

func signalBit(t *thread, class value) (decnum.Condition, error) {
	for _, s := range signals() {
		if s.class.Value() == class {
			return s.bit, nil
		}
	}
	return 0, t.KeyError(t.Str("valid values for signals are:\n  [InvalidOperation, FloatOperation, DivisionByZero,\n" +
		"   Overflow, Underflow, Subnormal, Inexact, Rounded,\n   Clamped]"))
}

// readSignals converts a list of signals, or a mapping from every signal to a truth value.
func readSignals(t *thread, v value) (set decnum.Condition, err error) {
	if v.IsA(object.ListType) {
		err = ops.Each(t, v, func(class value) error {
			bit, err := signalBit(t, class)
			set |= bit
			return err
		})
		return set, err
	}
	count := 0
	isMapping, err := ops.EachPair(t, v, func(class, state value) error {
		bit, err := signalBit(t, class)
		if err != nil {
			return err
		}
		on, err := ops.Truth(t, state)
		if count++; on {
			set |= bit
		}
		return err
	})
	switch {
	case err != nil:
	case !isMapping:
		err = t.TypeError("argument must be a signal dict")
	case count != len(signals()):
		err = t.KeyError(t.Str("invalid signal dict"))
	}
	return set, err
}

// signalNames shows a set in the order of a Context's repr.
func signalNames(set decnum.Condition) string {
	var names []string
	for _, i := range [...]int{8, 0, 2, 6, 1, 3, 7, 5, 4} {
		if s := signals()[i]; set&s.bit != 0 {
			names = append(names, s.class.Name)
		}
	}
	return strings.Join(names, ", ")
}

// signalSet defines flags or traps: a live mapping, over a private attribute that is a plain dict.
func signalSet(name string, field func(*context) *decnum.Condition) []member {
	assign := func(t *thread, c *context, v value) error {
		if v.IsNothing() {
			return undeletable(t)
		}
		set, err := readSignals(t, v)
		if err == nil {
			*field(c) = set
		}
		return err
	}
	view := func(t *thread, c *context) (value, error) {
		return ops.CallImported(t, "decimal._signals", "SignalDict", c.Value(), t.Str("_"+name))
	}
	snapshot := func(t *thread, c *context) (*object.Dict, error) {
		d := t.NewDict()
		for _, s := range signals() {
			if err := d.Set(t, s.class.Value(), object.Bool(*field(c)&s.bit != 0)); err != nil {
				return nil, err
			}
		}
		return d, nil
	}
	return []member{
		def.Attribute(name, view, assign),
		def.Attribute("_"+name, snapshot, assign),
		def.Proc1("clear_"+name+"(self, /)", func(_ *thread, c *context) error {
			*field(c) = 0
			return nil
		}),
	}
}
