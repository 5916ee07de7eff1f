package exception

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// classOfErrno returns the subclass of OSError for an errno. The numbers are Linux's on every host.
func classOfErrno(errno int64) *object.Type {
	switch errno {
	case 1, 13:
		return object.PermissionError
	case 2:
		return object.FileNotFoundError
	case 3:
		return object.ProcessLookupError
	case 4:
		return object.InterruptedError
	case 10:
		return object.ChildProcessError
	case 11, 114, 115:
		return object.BlockingIOError
	case 17:
		return object.FileExistsError
	case 20:
		return object.NotADirectoryError
	case 21:
		return object.IsADirectoryError
	case 32, 108:
		return object.BrokenPipeError
	case 103:
		return object.ConnectionAbortedError
	case 104:
		return object.ConnectionResetError
	case 110:
		return object.TimeoutError
	case 111:
		return object.ConnectionRefusedError
	}
	return object.OSError
}

// parsesInInit reports whether a class has its own __init__ but not its own __new__, so that the
// arguments of the call may not be those meant for OSError.
func parsesInInit(cls *object.Type) bool {
	return !ops.IsNative(cls.Special(object.Init), object.OSError) && ops.IsNative(cls.Special(object.NewSelf), object.OSError)
}

func osErrorMembers() []Member {
	return append(fields("errno", "strerror", "filename", "filename2"),
		def.Raw("__new__(cls, /, *args)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			cls, args := args[0].Class(), args[1:]
			if parsesInInit(cls) {
				return t.NewException(cls).Value(), nil
			}
			if cls == object.OSError && len(args) >= 2 && len(args) <= 5 {
				errno, _ := args[0].AsInt()
				cls = classOfErrno(errno)
			}
			e := t.NewException(cls)
			return e.Value(), parseOSError(t, e, args, kw)
		}),
		def.Raw("__init__(self, /, *args)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			if !parsesInInit(args[0].Type()) {
				return object.None, nil
			}
			return object.None, parseOSError(t, args[0].Exception(), args[1:], kw)
		}),
		def.Func1("__str__(self, /)", osErrorStr),
		def.Func1("__reduce__(self, /)", func(t *Thread, e *Exception) (Value, error) {
			args := slices.Clip(arguments(e))
			if file := e.Field(t, "filename"); len(args) == 2 && !file.Absent() {
				if args = append(args, file); !e.Field(t, "filename2").Absent() {
					args = append(args, object.None, e.Field(t, "filename2"))
				}
			}
			return reduce(t, e, args, nil)
		}),
		def.Attribute("characters_written", charactersWritten, func(t *Thread, e *Exception, v Value) (err error) {
			if v.IsNothing() {
				_, err = charactersWritten(t, e)
			} else {
				v, err = ops.Index(t, v)
			}
			if err == nil {
				e.SetField(t, "characters_written", v)
			}
			return err
		}))
}

func charactersWritten(t *Thread, e *Exception) (Value, error) {
	if v := e.Field(t, "characters_written"); !v.IsNothing() {
		return v, nil
	}
	return nothing, t.Raise(object.AttributeError, "characters_written")
}

func parseOSError(t *Thread, e *Exception, args []Value, kw []*object.Str) error {
	if len(kw) > 0 {
		return t.TypeError("%s() takes no keyword arguments", e.Type().Name)
	}
	if len(args) >= 2 && len(args) <= 5 {
		e.SetField(t, "errno", args[0])
		e.SetField(t, "strerror", args[1])
		switch {
		case len(args) == 2 || args[2].IsNone():
		case e.Type() == object.BlockingIOError && ops.IsIndex(args[2]):
			e.SetField(t, "characters_written", args[2])
		default:
			if e.SetField(t, "filename", args[2]); len(args) == 5 {
				e.SetField(t, "filename2", args[4])
			}
			args = args[:2]
		}
	}
	setArguments(t, e, args)
	return nil
}

func osErrorStr(t *Thread, e *Exception) (*object.Str, error) {
	errno, reason, file := e.Field(t, "errno"), e.Field(t, "strerror"), e.Field(t, "filename")
	if file.Absent() && (errno.IsNothing() || reason.IsNothing()) {
		return baseStr(t, e)
	}
	var text strings.Builder
	for i, part := range [...]struct {
		before string
		v      Value
	}{{"[Errno ", errno}, {"] ", reason}, {": ", file}, {" -> ", e.Field(t, "filename2")}} {
		show := ops.Str
		if i >= 2 {
			if show = ops.Repr; part.v.Absent() {
				break
			}
		}
		s, err := show(t, part.v.OrNone())
		if err != nil {
			return nil, err
		}
		if err := t.ReserveText(text.Len() + len(s.String())); err != nil {
			return nil, err
		}
		text.WriteString(part.before + s.String())
	}
	return t.NewStr(text.String()), nil
}
