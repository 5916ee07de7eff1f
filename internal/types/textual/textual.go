// Package textual implements the methods that str, bytes and bytearray share, each once, over a Go string.
//
// A bytearray is read in place, so a method converts the arguments that can run Python code before it
// takes its subject.
package textual

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/fields"
	"github.com/coil/coil/internal/algo/fmtspec"
	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// Short names for what every method uses.
type (
	Value  = object.Value
	Thread = object.Thread
)

// Members returns the shared methods for cls, which is str, bytes or bytearray.
func Members(cls *object.Type) []def.Member {
	space, replaceSignature := "b' '", "replace(self, old, new, count=-1, /)"
	if cls == object.StrType {
		space, replaceSignature = "' '", "replace(self, old, new, /, count=-1)"
	}
	members := []def.Member{
		def.Func1("__len__(self, /)", func(_ *Thread, self Value) (int, error) { return subjectOf(self).length, nil }),
		def.Func2("__getitem__(self, key, /)", getItem),
		def.Func2("__contains__(self, key, /)", contains),
		def.Func2("__mul__(self, value, /)", Repeat),
		def.Func2("__rmul__(self, value, /)", Repeat),
		def.Func2("__mod__(self, value, /)", Percent),
		def.Func2("__rmod__(self, value, /)", func(t *Thread, self, template Value) (Value, error) {
			if !template.IsA(cls) {
				return object.NotImplemented, nil
			}
			return Percent(t, template, self)
		}),
		def.Fast(def.Func2("join(self, iterable, /)", join), quickJoin),
		def.Func4(replaceSignature, replace),
		def.Func3("center(self, width, fillchar="+space+", /)", padder('^')),
		def.Func3("ljust(self, width, fillchar="+space+", /)", padder('<')),
		def.Func3("rjust(self, width, fillchar="+space+", /)", padder('>')),
		def.Func2("zfill(self, width, /)", zfill),
		def.Func2("expandtabs(self, /, tabsize=8)", expandTabs),
	}
	return slices.Concat(members, comparisons(), searchMembers(), splitMembers(), trimMembers(), caseMembers())
}

// A subject is the receiver of a method, or a part of it.
type subject struct {
	value  Value // the whole receiver
	text   string
	length int // of the whole receiver, in code points or bytes
}

func subjectOf(v Value) subject {
	if v.Type().Layout == object.StrType {
		return subject{v, v.Str().String(), v.Str().Len()}
	}
	data, _ := v.PeekBytes()
	return subject{v, data, len(data)}
}

func (s subject) isStr() bool { return s.value.Type().Layout == object.StrType }

// isWide reports whether some items take more than one byte.
func (s subject) isWide() bool { return s.length != len(s.text) }

// count returns the number of items in text of the subject's kind.
func (s subject) count(text string) int {
	if s.isStr() {
		return ustr.Count(text)
	}
	return len(text)
}

// offset returns where item i starts.
func (s subject) offset(i int) int {
	if s.isWide() {
		return s.value.Str().Offset(i)
	}
	return i
}

// operand returns the contents of an argument of the subject's kind.
func (s subject) operand(v Value) (string, bool) {
	if s.isStr() {
		return v.AsString()
	}
	return v.PeekBytes()
}

// need is operand with an error, which for a str is message and the name of v's type.
func (s subject) need(t *Thread, v Value, message string) (string, error) {
	text, ok := s.operand(v)
	switch {
	case ok:
		return text, nil
	case !s.isStr():
		return "", notBytesLike(t, v)
	case v.IsNone() && strings.Contains(message, "()"):
		return "", t.TypeError("%s None", message)
	}
	return "", t.TypeError("%s %s", message, v.TypeName())
}

func notBytesLike(t *Thread, v Value) error {
	return t.TypeError("a bytes-like object is required, not '%s'", v.TypeName())
}

// part returns a part of the subject as an object of its base type.
func (s subject) part(t *Thread, text string) Value {
	kind := s.value.Kind()
	switch {
	case len(text) == len(s.text) && (kind == object.KindStr || kind == object.KindBytes):
		return s.value
	case s.isWide():
		return t.Substr(text)
	case s.isStr():
		return t.CopyStr(text, len(text)).Value()
	}
	return s.make(t, text)
}

// make returns a copy of text as an object of the subject's base type.
func (s subject) make(t *Thread, text string) Value {
	switch s.value.Type().Layout {
	case object.StrType:
		return t.Substr(text)
	case object.BytesType:
		return t.CopyBytes(text)
	}
	t.Charge(len(text))
	return NewByteArray(t, []byte(text))
}

// build makes an object of the subject's base type, and returns its bytes to fill in.
func (s subject) build(t *Thread, size, length int) (Value, []byte, error) {
	switch s.value.Type().Layout {
	case object.StrType:
		text, data, err := t.BuildStr(size, length)
		return text.Value(), data, err
	case object.BytesType:
		return t.BuildBytes(size)
	}
	if err := t.Reserve(size); err != nil {
		return object.Nothing, nil, err
	}
	data := make([]byte, size)
	return NewByteArray(t, data), data, nil
}

// finish ends a Builder with an object of the subject's base type.
func (s subject) finish(t *Thread, b *object.Builder) (Value, error) {
	if s.isStr() {
		return b.Str()
	}
	data, err := b.Text()
	return s.make(t, data), err
}

// NewByteArray makes a bytearray that owns data, for which the caller has charged.
func NewByteArray(t *Thread, data []byte) Value {
	b := object.New[object.ByteArray](t, object.ByteArrayType)
	b.B = data
	return b.Value()
}

// Raise turns an error of the formatting packages into its exception. Any other is returned as it is.
func Raise(t *Thread, err error) error {
	switch err.(type) {
	case fmtspec.Error, fields.Error:
		return t.ValueError("%s", err.Error())
	case numfmt.OverflowError:
		return t.Raise(object.OverflowError, "%s", err.Error())
	}
	return err
}
