// Package strtype defines str. The methods that it shares with bytes are in package textual.
package strtype

import (
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/textual"
	"github.com/coil/coil/internal/types/transcode"
)

// Short names for what every method uses.
type (
	Value  = object.Value
	Thread = object.Thread
)

// Define gives str its members.
func Define() { object.StrType.Define(members) }

func members() []def.Member {
	return addQuickPaths(append(textual.Members(object.StrType),
		def.Fast(def.Func4("__new__(cls, object=..., encoding=..., errors=...)", construct), constructQuickly),
		def.Func1("__repr__(self, /)", repr),
		def.Func1("__str__(self, /)", func(t *Thread, s *object.Str) (*object.Str, error) { return t.StrOf(object.StrType, s), nil }),
		def.Func1("__hash__(self, /)", func(_ *Thread, s *object.Str) (int64, error) { return s.Hash(), nil }),
		def.Func1("__iter__(self, /)", iterate),
		def.Func1("__getnewargs__(self, /)", func(t *Thread, s *object.Str) (Value, error) {
			return t.Tuple(t.StrOf(object.StrType, s).Value()), nil
		}),
		def.Func2("__add__(self, value, /)", concat),
		def.Func2("__format__(self, format_spec, /)", formatSelf),
		def.Raw("format(self, /, *args, **kwargs)", format),
		def.Func2("format_map(self, mapping, /)", formatMap),
		def.Func3("encode(self, /, encoding='utf-8', errors='strict')", transcode.Encode),
		def.Func2("translate(self, table, /)", translate),
		def.Func3("maketrans(x, y=..., z=..., /)", makeTable),
		textual.Casefold(),
		textual.ClassTest("isdecimal", ustr.IsDecimal),
		textual.ClassTest("isnumeric", ustr.IsNumeric),
		def.Func1("isidentifier(self, /)", func(t *Thread, s string) (bool, error) {
			return ustr.IsIdentifier(s), t.Spend(len(s) >> 4)
		}),
		def.Func1("isprintable(self, /)", func(t *Thread, s string) (bool, error) {
			return ustr.All(s, ustr.IsPrintable), t.Spend(len(s) >> 4)
		}),
	))
}

func constructQuickly(t *Thread, args []Value) (Value, error) {
	if len(args) != 2 || args[0] != object.StrType.Value() {
		return object.Nothing, nil
	}
	s, err := ops.Str(t, args[1])
	return s.Value(), err
}

func construct(t *Thread, cls *object.Type, v, encoding, handler Value) (s *object.Str, err error) {
	names := [2]string{"utf-8", "strict"}
	for i, option := range [2]Value{encoding, handler} {
		if name, ok := option.AsString(); ok {
			names[i] = name
		} else if !option.IsNothing() {
			return nil, t.TypeError("str() argument '%s' must be str, not %s", [2]string{"encoding", "errors"}[i], option.TypeName())
		}
	}
	switch {
	case v.IsNothing():
		s = object.EmptyStr
	case encoding.IsNothing() && handler.IsNothing():
		s, err = ops.Str(t, v)
	default:
		s, err = decode(t, v, names[0], names[1])
	}
	if err != nil || cls == object.StrType {
		return s, err
	}
	return t.StrOf(cls, s), nil
}

func decode(t *Thread, v Value, encoding, errors string) (*object.Str, error) {
	if v.IsA(object.StrType) {
		return nil, t.TypeError("decoding str is not supported")
	}
	if _, ok := v.AsBytes(); !ok {
		return nil, t.TypeError("decoding to str: need a bytes-like object, %s found", v.TypeName())
	}
	text, err := transcode.Decode(t, v, encoding, errors)
	s, _ := object.As[object.Str](text)
	return s, err
}

func repr(t *Thread, s string) (Value, error) {
	b, size := t.Builder(), 4*len(s)+2
	if len(s) > quickSize {
		size = ustr.QuotedSize(s)
	}
	if b.Grow(size) {
		b.Buf = ustr.AppendQuote(b.Buf, s)
	}
	return b.Str()
}

func concat(t *Thread, s *object.Str, other Value) (Value, error) {
	if tail, ok := object.As[object.Str](other); ok {
		return t.Concat(s, tail)
	}
	return object.NotImplemented, nil
}

type iterator struct {
	object.Header
	text *object.Str
	at   int // in bytes
}

var (
	iteratorType      = object.DeclareIterator[iterator]("str_iterator", 0)
	asciiIteratorType = object.DeclareIterator[iterator]("str_ascii_iterator", 0)
)

func iterate(t *Thread, s *object.Str) (*iterator, error) {
	cls := iteratorType
	if s.IsASCII() {
		cls = asciiIteratorType
	}
	it := object.New[iterator](t, cls)
	it.text = s
	return it, nil
}

func (it *iterator) Next(t *Thread) (Value, error) {
	s := it.text.String()
	if it.at >= len(s) {
		return object.Nothing, nil
	}
	if c := s[it.at]; c < utf8.RuneSelf {
		it.at++
		return object.ASCIIChar(c), nil
	}
	_, size := ustr.Decode(s[it.at:])
	it.at += size
	return t.CopyStr(s[it.at-size:it.at], 1).Value(), nil
}

func (it *iterator) Trace(w *object.Walker) { w.Add(it.text.Value()) }

func (*iterator) Members() []def.Member {
	return []def.Member{
		def.Func1("__length_hint__(self, /)", func(t *Thread, it *iterator) (int, error) {
			rest := it.text.String()[it.at:]
			return ustr.Count(rest), t.Spend(len(rest) >> 6)
		}),
		def.Func1("__reduce__(self, /)", func(t *Thread, it *iterator) (Value, error) {
			return t.Tuple(t.Builtins.GetName(t, "iter").OrNone(), t.Tuple(it.text.Value()), object.Int(ustr.Count(it.text.String()[:it.at]))), t.Spend(it.at >> 6)
		}),
		def.Proc2("__setstate__(self, state, /)", func(_ *Thread, it *iterator, at int) error {
			it.at = it.text.Offset(min(max(at, 0), it.text.Len()))
			return nil
		}),
	}
}
