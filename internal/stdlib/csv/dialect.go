package csv

import (
	"slices"
	"strconv"
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type quoting int

const (
	quoteMinimal quoting = iota
	quoteAll
	quoteNonNumeric
	quoteNone
	quoteStrings
	quoteNotNull
)

// unset is the quote or escape character of a dialect that has none.
const unset = -1

type dialect struct {
	object.Header
	delimiter, quote, escape       rune
	terminator                     string
	quoting                        quoting
	doubleQuote, skipSpace, strict bool
}

var dialectType = object.Declare[dialect]("_csv.Dialect", object.ObjectType, 0)

func (d *dialect) Trace(w *object.Walker) { w.Bytes(len(d.terminator)) }

func (*dialect) Members() []def.Member {
	char := func(t *thread, c rune) (value, error) {
		if c == unset {
			return object.None, nil
		}
		return t.Char(c), nil
	}
	unpicklable := func(t *thread, _ value, _ *object.Tuple) error {
		return t.TypeError("cannot pickle 'Dialect' instances")
	}
	return []def.Member{
		def.Func3("__new__(cls, dialect=None, **fmtparams)", func(t *thread, _, base value, changes *object.Dict) (*dialect, error) {
			return newDialect(t, base, changes)
		}),
		def.Getter("delimiter", func(t *thread, d *dialect) (value, error) { return char(t, d.delimiter) }),
		def.Getter("quotechar", func(t *thread, d *dialect) (value, error) { return char(t, d.quote) }),
		def.Getter("escapechar", func(t *thread, d *dialect) (value, error) { return char(t, d.escape) }),
		def.Getter("lineterminator", func(_ *thread, d *dialect) (string, error) { return d.terminator, nil }),
		def.Getter("quoting", func(_ *thread, d *dialect) (int, error) { return int(d.quoting), nil }),
		def.Getter("doublequote", func(_ *thread, d *dialect) (bool, error) { return d.doubleQuote, nil }),
		def.Getter("skipinitialspace", func(_ *thread, d *dialect) (bool, error) { return d.skipSpace, nil }),
		def.Getter("strict", func(_ *thread, d *dialect) (bool, error) { return d.strict, nil }),
		def.Proc2("__reduce__(self, /, *args)", unpicklable),
		def.Proc2("__reduce_ex__(self, /, *args)", unpicklable),
	}
}

// newDialect makes the dialect of base, which is a name or has attributes, with changes, which it consumes.
func newDialect(t *thread, base value, changes *object.Dict) (_ *dialect, err error) {
	if named := changes.DeleteStr(t, t.Intern("dialect")); !named.IsNothing() {
		if !base.IsNone() {
			return nil, t.TypeError("argument for function given by name ('dialect') and position (1)")
		}
		base = named
	}
	if base.IsA(object.StrType) {
		if base, err = registered(t, base); err != nil {
			return nil, err
		}
	}
	if d, ok := object.As[dialect](base); ok && changes.Len() == 0 {
		return d, nil
	}
	d := object.New[dialect](t, dialectType)
	d.delimiter, d.quote, d.escape, d.terminator, d.doubleQuote = ',', '"', unset, "\r\n", true
	for _, name := range [...]string{
		"delimiter", "doublequote", "escapechar", "lineterminator", "quotechar", "quoting", "skipinitialspace", "strict",
	} {
		v := changes.DeleteStr(t, t.Intern(name))
		if v.IsNothing() {
			v, err = ops.LookupAttr(t, base, t.Intern(name))
		}
		if err == nil && !v.IsNothing() {
			err = d.set(t, name, v)
		}
		if err != nil {
			return nil, err
		}
	}
	if name, _, _ := changes.Next(0); !name.IsNothing() {
		return nil, t.TypeError("this function got an unexpected keyword argument %s", ops.Describe(t, name))
	}
	return d, d.check(t)
}

func (d *dialect) set(t *thread, name string, v value) (err error) {
	switch name {
	case "delimiter":
		d.delimiter, err = character(t, name, v, false)
	case "escapechar":
		d.escape, err = character(t, name, v, true)
	case "quotechar":
		if d.quote, err = character(t, name, v, true); d.quote == unset {
			d.quoting = quoteNone // unless quoting, which is set later, says otherwise
		}
	case "lineterminator":
		var ok bool
		if d.terminator, ok = v.AsString(); !ok {
			return t.TypeError(`"lineterminator" must be a string, not %s`, v.TypeName())
		}
	case "quoting":
		if !v.IsInt() {
			return t.TypeError(`"quoting" must be an integer, not %s`, v.TypeName())
		}
		d.quoting = quoting(v.Int())
	case "doublequote":
		d.doubleQuote, err = ops.Truth(t, v)
	case "skipinitialspace":
		d.skipSpace, err = ops.Truth(t, v)
	case "strict":
		d.strict, err = ops.Truth(t, v)
	}
	return err
}

func character(t *thread, name string, v value, optional bool) (rune, error) {
	wanted, got := "a unicode character", v.TypeName()
	if optional && v.IsNone() {
		return unset, nil
	} else if optional {
		wanted += " or None"
	}
	if s, ok := object.As[object.Str](v); ok && s.Len() == 1 {
		c, _ := ustr.Decode(s.String())
		return c, nil
	} else if ok {
		got = "a string of length " + strconv.Itoa(s.Len())
	}
	return 0, t.TypeError("%q must be %s, not %s", name, wanted, got)
}

func (d *dialect) inTerminator(c rune) bool { return strings.Contains(d.terminator, ustr.FromRune(c)) }

// check refuses a dialect whose files could not be read back.
func (d *dialect) check(t *thread) error {
	if d.quoting < quoteMinimal || d.quoting > quoteNotNull {
		return t.TypeError(`bad "quoting" value`)
	}
	if d.quote == unset && d.quoting != quoteNone {
		return t.TypeError("quotechar must be set if quoting enabled")
	}
	names, chars := [...]string{"delimiter", "escapechar", "quotechar"}, [...]rune{d.delimiter, d.escape, d.quote}
	for i, c := range chars {
		switch twin := slices.Index(chars[:i], c); {
		case c == unset:
		case c == '\r' || c == '\n' || c == ' ' && d.skipSpace && i > 0:
			return t.ValueError("bad %s value", names[i])
		case d.inTerminator(c):
			return t.ValueError("bad %s or lineterminator value", names[i])
		case twin >= 0:
			return t.ValueError("bad %s or %s value", names[twin], names[i])
		}
	}
	return nil
}
