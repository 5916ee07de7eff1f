// Package unicodedata defines the module of that name.
package unicodedata

import (
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/coil/coil/internal/algo/ucd"
	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// Short names for what every function uses.
type (
	Value  = object.Value
	Thread = object.Thread
)

// Module is unicodedata.
var Module = &def.Module{Name: "unicodedata", Members: members}

func members() []def.Member {
	return []def.Member{
		def.Text("unidata_version", ucd.Version),
		property("category", ucd.Category),
		property("bidirectional", ucd.Bidirectional),
		property("east_asian_width", ucd.EastAsianWidth),
		property("decomposition", ucd.Decomposition),
		property("combining", ucd.Combining),
		property("mirrored", func(r rune) int64 { return object.Bool(ucd.Mirrored(r)).Int() }),
		optional("name", "no such name", func(t *Thread, r rune) (Value, bool) {
			name := ucd.Name(r)
			return t.Substr(name), name != ""
		}),
		optional("decimal", "not a decimal", func(_ *Thread, r rune) (Value, bool) {
			return object.Int(ustr.DecimalValue(r)), ustr.IsDecimal(r)
		}),
		optional("digit", "not a digit", func(_ *Thread, r rune) (Value, bool) {
			value, _ := ucd.Numeric(r)
			return object.Int(int(value)), ustr.IsDigit(r)
		}),
		optional("numeric", "not a numeric character", func(_ *Thread, r rune) (Value, bool) {
			value, ok := ucd.Numeric(r)
			return object.Float(value), ok
		}),
		def.Func1("lookup(name, /)", func(t *Thread, name string) (Value, error) {
			if r, ok := ucd.Lookup(name); ok {
				return t.Char(r), nil
			}
			return object.Nothing, t.Raise(object.KeyError, "undefined character name '%s'", name)
		}),
		def.Func2("normalize(form, unistr, /)", normalize),
		def.Func2("is_normalized(form, unistr, /)", func(t *Thread, form string, s *object.Str) (bool, error) {
			normal, err := normalize(t, form, s)
			return err == nil && normal.Str().String() == s.String(), err
		}),
	}
}

func character(t *Thread, function, argument string, v Value) (rune, error) {
	s, ok := object.As[object.Str](v)
	if !ok {
		return 0, t.TypeError("%s() %s must be a unicode character, not %s", function, argument, v.TypeName())
	}
	if s.Len() != 1 {
		return 0, t.TypeError("%s(): %s must be a unicode character, not a string of length %d", function, argument, s.Len())
	}
	r, _ := ustr.Decode(s.String())
	return r, nil
}

func property[R any](name string, get func(rune) R) def.Member {
	return def.Func1(name+"(chr, /)", func(t *Thread, v Value) (R, error) {
		r, err := character(t, name, "argument", v)
		return get(r), err
	})
}

// optional defines a property that not every character has.
func optional(name, complaint string, get func(*Thread, rune) (Value, bool)) def.Member {
	return def.Func2(name+"(chr, default=..., /)", func(t *Thread, v, fallback Value) (Value, error) {
		r, err := character(t, name, "argument 1", v)
		if err != nil {
			return object.Nothing, err
		}
		if value, ok := get(t, r); ok {
			return value, nil
		}
		if fallback.IsNothing() {
			return object.Nothing, t.ValueError("%s", complaint)
		}
		return fallback, nil
	})
}

func normalize(t *Thread, name string, s *object.Str) (Value, error) {
	which := slices.Index([]string{"NFC", "NFD", "NFKC", "NFKD"}, name)
	if which < 0 {
		return object.Nothing, t.ValueError("invalid normalization form")
	}
	if s.IsASCII() {
		return t.StrOf(object.StrType, s).Value(), nil
	}
	b := t.Builder()
	defer b.Discard()
	var segments norm.Iter
	segments.InitString([...]norm.Form{norm.NFC, norm.NFD, norm.NFKC, norm.NFKD}[which], s.String())
	for !segments.Done() && b.Err() == nil {
		b.AddBytes(segments.Next())
		if err := t.Spend(1); err != nil {
			return object.Nothing, err
		}
	}
	return b.Str()
}
