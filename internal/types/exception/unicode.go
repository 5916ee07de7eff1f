package exception

import (
	"cmp"
	"fmt"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// unicodeMembers serves the three Unicode errors, which differ in what they failed to do.
func unicodeMembers(verb string) []Member {
	names := []string{"encoding", "object", "start", "end", "reason"}
	members := fields(names...)
	if verb == "translate" {
		names = names[1:]
	}
	return append(members,
		initializer(func(t *Thread, e *Exception, args []Value) error {
			if len(args) != len(names) {
				return t.TypeError("function takes exactly %d arguments (%d given)", len(names), len(args))
			}
			for i, v := range args {
				switch name := names[i]; {
				case name == "start" || name == "end":
					n, err := ops.Int(t, v)
					if err != nil {
						return err
					}
					v = object.Int(n)
				case name == "object" && verb == "decode":
					data, ok := v.AsBytes()
					if !ok {
						return t.TypeError("a bytes-like object is required, not '%s'", v.TypeName())
					}
					if !v.IsA(object.BytesType) {
						v = t.Bytes(string(data))
					}
				case !v.IsA(object.StrType):
					return t.TypeError("argument %d must be str, not %s", i+1, v.TypeName())
				}
				e.SetField(t, names[i], v)
			}
			return nil
		}),
		def.Func1("__str__(self, /)", func(t *Thread, e *Exception) (string, error) { return unicodeStr(t, e, verb) }))
}

func unicodeStr(t *Thread, e *Exception, verb string) (string, error) {
	if e.Field(t, "object").IsNothing() {
		return "", nil
	}
	encoding, errEncoding := ops.Str(t, e.Field(t, "encoding").OrNone())
	reason, errReason := ops.Str(t, e.Field(t, "reason").OrNone())
	if err := cmp.Or(errEncoding, errReason); err != nil {
		return "", err
	}
	subject := e.Field(t, "object").OrNone()
	start, _ := e.Field(t, "start").AsInt()
	end, _ := e.Field(t, "end").AsInt()
	single := func(length int) bool { return start >= 0 && start < int64(length) && end == start+1 }
	what := fmt.Sprintf("s in position %d-%d", start, end-1)
	if verb == "decode" {
		data, ok := subject.PeekBytes()
		if !ok {
			return "", t.TypeError("UnicodeError 'object' attribute must be a bytes")
		}
		if single(len(data)) {
			what = fmt.Sprintf(" 0x%02x in position %d", data[start], start)
		}
		what = "byte" + what
	} else {
		text, ok := object.As[object.Str](subject)
		if !ok {
			return "", t.TypeError("UnicodeError 'object' attribute must be a string")
		}
		if single(text.Len()) {
			r, _ := ustr.Decode(text.String()[text.Offset(int(start)):])
			what = fmt.Sprintf(" '%s' in position %d", escape(r), start)
		}
		what = "character" + what
	}
	message := fmt.Sprintf("can't %s %s: %s", verb, what, reason)
	if verb == "translate" {
		return message, nil
	}
	return fmt.Sprintf("'%s' codec %s", encoding, message), nil
}

func escape(r rune) string {
	switch {
	case r <= 0xff:
		return fmt.Sprintf(`\x%02x`, r)
	case r <= 0xffff:
		return fmt.Sprintf(`\u%04x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}
