package exception

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// computedField defines a field that reads as byDefault says until it is assigned.
func computedField(name string, byDefault func(*Thread, *Exception) Value) Member {
	return def.Attribute(name, func(t *Thread, e *Exception) (Value, error) {
		if v := e.Field(t, name); !v.IsNothing() || byDefault == nil {
			return v, nil
		}
		return byDefault(t, e), nil
	}, func(t *Thread, e *Exception, v Value) error {
		e.SetField(t, name, v.OrNone())
		return nil
	})
}

// fields defines fields that start as None.
func fields(names ...string) []Member {
	members := make([]Member, len(names))
	for i, name := range names {
		members[i] = computedField(name, nil)
	}
	return members
}

// keywordFields defines fields, and an __init__ that takes them as keywords.
func keywordFields(class string, names ...string) []Member {
	signature := "__init__(self, /, *args, " + strings.Join(names, "=None, ") + "=None)"
	return append(fields(names...), def.Raw(signature, func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
		e, given := args[0].Exception(), len(args)-len(kw)
		setArguments(t, e, args[1:given])
		for _, name := range names {
			if !e.Field(t, name).IsNothing() {
				e.SetField(t, name, nothing)
			}
		}
		for i, name := range kw {
			if !slices.Contains(names, name.String()) {
				return nothing, t.TypeError("%s() got an unexpected keyword argument '%s'", class, name)
			}
			e.SetField(t, name.String(), args[given+i])
		}
		return object.None, nil
	}))
}

func importErrorMembers() []Member {
	return append(keywordFields("ImportError", "name", "path", "name_from"),
		reducer("name", "path", "name_from"),
		computedField("msg", func(_ *Thread, e *Exception) Value {
			if args := arguments(e); len(args) == 1 {
				return args[0]
			}
			return object.None
		}),
		def.Func1("__str__(self, /)", func(t *Thread, e *Exception) (*object.Str, error) {
			if message, ok := object.As[object.Str](e.Field(t, "msg")); ok {
				return message, nil
			}
			return baseStr(t, e)
		}))
}

func syntaxMessage(t *Thread, e *Exception) Value {
	if v := e.Field(t, "msg"); !v.IsNothing() || len(arguments(e)) == 0 {
		return v.OrNone()
	}
	return arguments(e)[0]
}

func syntaxErrorMembers() []Member {
	details := []string{"filename", "lineno", "offset", "text", "end_lineno", "end_offset", "_metadata"}
	return append(fields(details...),
		computedField("msg", syntaxMessage), computedField("print_file_and_line", nil),
		initializer(func(t *Thread, e *Exception, args []Value) error {
			if len(args) > 0 {
				e.SetField(t, "msg", args[0])
			}
			if len(args) != 2 {
				return nil
			}
			given, err := ops.ToTuple(t, args[1])
			if err != nil {
				return err
			}
			switch n := len(given.Items); {
			case n < 4:
				return t.TypeError("function takes at least 4 arguments (%d given)", n)
			case n > len(details):
				return t.TypeError("function takes at most %d arguments (%d given)", len(details), n)
			case n == 5:
				return t.TypeError("end_offset must be provided when end_lineno is provided")
			}
			for i, name := range details {
				if e.SetField(t, name, nothing); i < len(given.Items) {
					e.SetField(t, name, given.Items[i])
				}
			}
			return nil
		}),
		def.Func1("__str__(self, /)", func(t *Thread, e *Exception) (*object.Str, error) {
			var where []string
			if file, ok := e.Field(t, "filename").AsString(); ok {
				where = append(where, file[strings.LastIndexByte(file, '/')+1:])
			}
			if line := e.Field(t, "lineno"); line.IsInt() {
				where = append(where, fmt.Sprint("line ", line.Int()))
			}
			message, err := ops.Str(t, syntaxMessage(t, e))
			if err != nil || where == nil {
				return message, err
			}
			return t.NewStr(message.String() + " (" + strings.Join(where, ", ") + ")"), nil
		}))
}
