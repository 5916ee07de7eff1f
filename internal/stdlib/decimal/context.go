package decimal

import (
	"fmt"
	"slices"

	"github.com/coil/coil/internal/algo/decnum"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/number"
)

type context struct {
	object.Header
	settings
}

type settings struct {
	decnum.Context
	flags, traps decnum.Condition
	lowerCase    bool
}

var contextType = object.Declare[context]("decimal.Context", object.ObjectType, object.Subclassable)

// roundingNames is in the order of decnum's modes.
var roundingNames = [...]string{
	"ROUND_UP", "ROUND_DOWN", "ROUND_CEILING", "ROUND_FLOOR", "ROUND_HALF_UP", "ROUND_HALF_DOWN", "ROUND_HALF_EVEN", "ROUND_05UP",
}

func (*context) Trace(*object.Walker) {}

func (*context) Members() []member {
	list := []member{
		def.Raw("__new__(cls, /, *args, **kwargs)", func(t *thread, args []value, _ []*object.Str) (value, error) {
			c := object.New[context](t, args[0].Class())
			c.settings = templates(t)[0].settings
			return c.Value(), nil
		}),
		def.Bound("__init__(self, /, prec=None, rounding=None, Emin=None, Emax=None, capitals=None, clamp=None, flags=None, traps=None)", initContext),
		def.Func1("__repr__(self, /)", func(_ *thread, c *context) (string, error) {
			return fmt.Sprintf("Context(prec=%d, rounding=%s, Emin=%d, Emax=%d, capitals=%d, clamp=%d, flags=[%s], traps=[%s])",
				c.Prec, roundingNames[c.Rounding], c.Emin, c.Emax, digit(!c.lowerCase), digit(c.Clamp), signalNames(c.flags), signalNames(c.traps)), nil
		}),
		def.Func1("__reduce__(self, /)", func(t *thread, c *context) (value, error) {
			return t.Tuple(c.Type().Value(), t.Tuple(object.Int(c.Prec), t.Str(roundingNames[c.Rounding]), object.Int(c.Emin), object.Int(c.Emax),
				object.Int(digit(!c.lowerCase)), object.Int(digit(c.Clamp)), classes(t, signals(), c.flags), classes(t, signals(), c.traps))), nil
		}),
		setting("prec", 1, decnum.MaxPrec, "valid range for prec is [1, MAX_PREC]",
			func(c *context) int64 { return c.Prec }, func(c *context, n int64) { c.Prec = n }),
		setting("Emin", decnum.MinEmin, 0, "valid range for Emin is [MIN_EMIN, 0]",
			func(c *context) int64 { return c.Emin }, func(c *context, n int64) { c.Emin = n }),
		setting("Emax", 0, decnum.MaxEmax, "valid range for Emax is [0, MAX_EMAX]",
			func(c *context) int64 { return c.Emax }, func(c *context, n int64) { c.Emax = n }),
		setting("capitals", 0, 1, "valid values for capitals are 0 or 1",
			func(c *context) int64 { return digit(!c.lowerCase) }, func(c *context, n int64) { c.lowerCase = n == 0 }),
		setting("clamp", 0, 1, "valid values for clamp are 0 or 1",
			func(c *context) int64 { return digit(c.Clamp) }, func(c *context, n int64) { c.Clamp = n == 1 }),
		def.Attribute("rounding", func(_ *thread, c *context) (string, error) { return roundingNames[c.Rounding], nil }, setRounding),
		def.Func1("Etiny(self, /)", func(_ *thread, c *context) (int64, error) { return c.Etiny(), nil }),
		def.Func1("Etop(self, /)", func(_ *thread, c *context) (int64, error) { return c.Etop(), nil }),
	}
	return slices.Concat(list,
		number.Aliases(func(t *thread, c *context) (*context, error) { return newContext(t, c.settings), nil }, "copy", "__copy__"),
		signalSet("flags", func(c *context) *decnum.Condition { return &c.flags }),
		signalSet("traps", func(c *context) *decnum.Condition { return &c.traps }),
		contextOperations())
}

func digit(b bool) int64 { return object.Bool(b).Int() }

func (s *settings) exponentLetter() byte {
	if s.lowerCase {
		return 'e'
	}
	return 'E'
}

func newContext(t *thread, s settings) *context {
	c := object.New[context](t, contextType)
	c.settings = s
	return c
}

// freshCopy copies a context without its flags.
func freshCopy(t *thread, c *context) *context {
	c = newContext(t, c.settings)
	c.flags = 0
	return c
}

func initContext(t *thread, args []value) (value, error) {
	for i, name := range [...]string{"prec", "rounding", "Emin", "Emax", "capitals", "clamp", "flags", "traps"} {
		if v := args[i+1]; !v.IsNone() {
			if err := ops.SetThrough(t, contextType.Lookup(t.Intern(name)), args[0], v); err != nil {
				return nothing, err
			}
		}
	}
	return object.None, nil
}

func undeletable(t *thread) error {
	return t.Raise(object.AttributeError, "context attributes cannot be deleted")
}

// setting defines an attribute that is an integer from least to most.
func setting(name string, least, most int64, complaint string, get func(*context) int64, set func(*context, int64)) member {
	return def.Attribute(name, func(_ *thread, c *context) (int64, error) { return get(c), nil }, func(t *thread, c *context, v value) error {
		n, small := v.AsInt()
		switch {
		case v.IsNothing():
			return undeletable(t)
		case !v.IsA(object.IntType):
			return t.TypeError("an integer is required")
		case !small || n < least || n > most:
			return t.ValueError("%s", complaint)
		}
		set(c, n)
		return nil
	})
}

func roundingNamed(v value) (decnum.Rounding, bool) {
	name, _ := v.AsString()
	for mode := len(roundingNames) - 1; mode >= 0; mode-- { // the usual ones are late
		if roundingNames[mode] == name {
			return decnum.Rounding(mode), true
		}
	}
	return 0, false
}

func readRounding(t *thread, v value) (decnum.Rounding, error) {
	if mode, ok := roundingNamed(v); ok {
		return mode, nil
	}
	return 0, t.TypeError("valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n" +
		"   ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]")
}

func setRounding(t *thread, c *context, v value) error {
	if v.IsNothing() {
		return undeletable(t)
	}
	mode, err := readRounding(t, v)
	if err == nil {
		c.Rounding = mode
	}
	return err
}

const maxIEEEBits = 512

func ieeeContext(t *thread, size int64) (*context, error) {
	if size <= 0 || size > maxIEEEBits || size%32 != 0 {
		return nil, t.ValueError("argument must be a multiple of 32, with a maximum of %d", maxIEEEBits)
	}
	emax := int64(3) << (size/16 + 3)
	return newContext(t, settings{Context: decnum.Context{Prec: size/32*9 - 2, Emin: 1 - emax, Emax: emax, Rounding: decnum.HalfEven, Clamp: true}}), nil
}
