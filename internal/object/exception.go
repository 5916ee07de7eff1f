package object

import (
	"fmt"
	"strings"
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
	if len(args) != 1 || args[0].p.kind != KindStr || len(args[0].Str().s) > maxRecentMessage {
		e.Args = t.Tuple(args...).Tuple()
		return e
	}
	place := &t.recentMessages[len(args[0].Str().s)%len(t.recentMessages)]
	if *place == nil || (*place).Items[0] != args[0] {
		*place = t.Tuple(args[0]).Tuple()
	}
	e.Args = *place
	return e
}

// maxQuoted is the size of the longest text that Raise puts in a message whole.
const maxQuoted = 1 << 16

// Raise makes an exception of a native class with a formatted message.
func (t *Thread) Raise(cls *Type, format string, args ...any) error {
	var buffer [maxRecentMessage]byte
	if text, ok := appendSimply(buffer[:0], format, args); ok {
		e := New[Exception](t, cls)
		e.Args = t.messageArgs(text)
		return e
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

// appendSimply is fmt.Appendf for a short message whose verbs are all %s of a text. Scripts often
// catch errors by the thousand, and read none.
func appendSimply(text []byte, format string, args []any) ([]byte, bool) {
	for _, arg := range args {
		verb := strings.IndexByte(format, '%')
		s, ok := arg.(string)
		if str, isStr := arg.(*Str); isStr {
			s, ok = str.s, true
		}
		if !ok || verb < 0 || !strings.HasPrefix(format[verb:], "%s") || len(text)+len(format)+len(s) > cap(text) {
			return nil, false
		}
		text, format = append(append(text, format[:verb]...), s...), format[verb+2:]
	}
	if len(text)+len(format) > cap(text) || strings.IndexByte(format, '%') >= 0 {
		return nil, false
	}
	text = append(text, format...)
	return text, true
}

// recentMessages has the Args of some errors that were made lately. A script that catches an error
// in a loop meets the same text each time, and neither a tuple nor a str can change.
type recentMessages [8]*Tuple

const maxRecentMessage = 128 // bytes

func (r *recentMessages) trace(w *Walker) {
	for _, args := range r {
		w.Add(args.Value())
	}
}

// messageArgs returns the Args of an exception with a short message. It does not keep text.
func (t *Thread) messageArgs(text []byte) *Tuple {
	message, place := unsafe.String(unsafe.SliceData(text), len(text)), &t.recentMessages[len(text)%len(t.recentMessages)]
	if *place == nil || (*place).Items[0].Str().s != message {
		*place = t.Tuple(t.CopyStr(message, ustr.Count(message)).Value()).Tuple()
	}
	return *place
}

// joinedArgs returns the Args of an exception whose message is the parts, one after another.
func (t *Thread) joinedArgs(parts []string) *Tuple {
	text := make([]byte, 0, maxRecentMessage)
	for _, part := range parts {
		if len(part) > maxQuoted {
			t.Fuel -= len(part) >> 4
			text = append(append(text, part[:ustr.Offset(part, maxQuoted/4)]...), "..."...)
		} else {
			text = append(text, part...)
		}
	}
	if len(text) > maxRecentMessage {
		return t.Tuple(t.Str(string(text))).Tuple()
	}
	return t.messageArgs(text)
}

// RaiseJoined is Raise for the errors that scripts catch most: its message is the parts, none of which
// moves to the heap.
func (t *Thread) RaiseJoined(cls *Type, parts ...string) error {
	e := New[Exception](t, cls)
	e.Args = t.joinedArgs(parts)
	return e
}

// NewAttributeError makes the AttributeError for a name of obj, whose message is the parts.
func (t *Thread) NewAttributeError(obj Value, name *Str, parts ...string) *Exception {
	whole := new(struct {
		withSideAttrs[Exception]
		fields Instance
		slots  [2]Value
	})
	t.Charge(int(unsafe.Sizeof(*whole)))
	e, fields := &whole.object, &whole.fields
	e.typ, e.kind, e.flags, e.Args, whole.attrs = AttributeError, KindException, flagSideAttrs, t.joinedArgs(parts), fields
	fields.typ, fields.kind, fields.room, fields.Shape, fields.slots = e.typ, e.kind, 2, t.rootShape(e.typ), &whole.slots[0]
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
