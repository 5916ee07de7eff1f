package object

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/coil/coil/internal/algo/ustr"
)

// Exception is a Python exception, and the Go error that raises it. The fields of particular
// classes, such as OSError's errno, are hidden slots: see Field.
type Exception struct {
	Header
	Args            *Tuple
	Cause, Context  *Exception
	Traceback       *Traceback
	SuppressContext bool
	// Raised is set once the VM has chained it to the exception being handled; catching clears it.
	Raised bool
	// Unwinding is set from when it leaves a frame until it is caught.
	Unwinding bool
}

// Trace implements Traced.
func (e *Exception) Trace(w *Walker) {
	w.Add(e.Args.Value(), e.Cause.Value(), e.Context.Value(), e.Traceback.Value())
}

// Message returns the exception's only argument if that is a str. It runs no Python code.
func (e *Exception) Message() string {
	if e.Args == nil || len(e.Args.Items) != 1 {
		return ""
	}
	s, _ := e.Args.Items[0].AsString()
	return s
}

func (e *Exception) Error() string { return e.typ.Name + ": " + e.Message() }

// Field returns a field such as "errno" or "name", or nothing.
func (e *Exception) Field(t *Thread, name string) Value { return LoadSlot(e.Value(), t.Intern(name)) }

// SetField sets a field.
func (e *Exception) SetField(t *Thread, name string, v Value) {
	StoreSlot(t, e.Value(), t.Intern(name), v)
}

// WithField sets a field, and returns e.
func (e *Exception) WithField(t *Thread, name string, v Value) *Exception {
	e.SetField(t, name, v)
	return e
}

// StopValue returns the value of a StopIteration: its field if that was set, else its first argument.
func (e *Exception) StopValue(t *Thread) Value {
	if e.Value().Attrs() != nil {
		if v := e.Field(t, "value"); v.p != nil {
			return v
		}
	}
	if e.Args == nil || len(e.Args.Items) == 0 {
		return None
	}
	return e.Args.Items[0]
}

// NewException makes an exception of a native class without running its __init__.
func (t *Thread) NewException(cls *Type, args ...Value) *Exception {
	e := New[Exception](t, cls)
	e.Args = t.Tuple(args...).Tuple()
	return e
}

// maxQuoted is the size of the longest text that Raise puts in a message whole.
const maxQuoted = 1 << 16

// Raise makes an exception of a native class with a formatted message.
func (t *Thread) Raise(cls *Type, format string, args ...any) error {
	var buffer [128]byte
	if text, ok := appendSimply(buffer[:0], format, args); ok {
		message := unsafe.String(unsafe.SliceData(text), len(text))
		return t.NewException(cls, t.CopyStr(message, len(message)).Value())
	}
	for i, arg := range args {
		if s, ok := arg.(*Str); ok {
			arg = s.s
		}
		if s, ok := arg.(string); ok && len(s) > maxQuoted {
			t.Fuel -= len(s) >> 4 // it was read
			args[i] = s[:ustr.Offset(s, maxQuoted/4)] + "..."
		}
	}
	return t.NewException(cls, t.Str(fmt.Sprintf(format, args...)))
}

// appendSimply is fmt.Appendf for a short ASCII message whose verbs are all %s of a text. Scripts often
// catch errors by the thousand, and read none.
func appendSimply(text []byte, format string, args []any) ([]byte, bool) {
	for _, arg := range args {
		before, rest, _ := strings.Cut(format, "%")
		s, ok := arg.(string)
		if str, isStr := arg.(*Str); isStr {
			s, ok = str.s, true
		}
		if !ok || !strings.HasPrefix(rest, "s") || len(text)+len(format)+len(s) > cap(text) {
			return nil, false
		}
		text, format = append(append(text, before...), s...), rest[1:]
	}
	if len(text)+len(format) > cap(text) || strings.Contains(format, "%") {
		return nil, false
	}
	text = append(text, format...)
	return text, !slices.ContainsFunc(text, func(c byte) bool { return c >= utf8.RuneSelf })
}

// NewAttributeError makes the AttributeError for a name of obj.
func (t *Thread) NewAttributeError(obj Value, name *Str, format string, args ...any) *Exception {
	e := t.Raise(AttributeError, format, args...).(*Exception)
	fields := allocTrailed[Instance](2)
	t.Charge(instanceSize + 2*ValueSize)
	fields.typ, fields.kind, fields.room, fields.Shape, fields.slots = e.typ, e.kind, 2, t.rootShape(e.typ), &trailer(fields, 2)[0]
	*sideAttrs(&e.Header) = fields
	fields.extend(t, nameField, true, name.Value())
	fields.extend(t, objField, true, obj)
	return e
}

var nameField, objField = SharedStr("name"), SharedStr("obj")

// TypeError makes a TypeError.
func (t *Thread) TypeError(format string, args ...any) error {
	return t.Raise(TypeError, format, args...)
}

// ValueError makes a ValueError.
func (t *Thread) ValueError(format string, args ...any) error {
	return t.Raise(ValueError, format, args...)
}

// KeyError makes the KeyError for key.
func (t *Thread) KeyError(key Value) error { return t.NewException(KeyError, key) }

// Raised reports whether err is a Python exception of class cls.
func Raised(err error, cls *Type) bool {
	e, ok := err.(*Exception)
	return ok && e.Value().IsA(cls)
}
