package textual

import (
	"strconv"

	"github.com/coil/coil/internal/object"
)

// quickPercent is Percent for a short str whose directives are all a plain %s or %d, given just as many
// strs and ints. Otherwise it returns nothing.
func quickPercent(t *Thread, template string, args []Value) Value {
	var buf [192]byte
	const intRoom = 20
	if len(template) > len(buf)/2 {
		return object.Nothing
	}
	out := buf[:0]
	for i := 0; i < len(template); i++ {
		if template[i] != '%' {
			out = append(out, template[i])
			continue
		}
		if i++; i == len(template) || len(args) == 0 {
			return object.Nothing
		}
		switch v, code, room := args[0], template[i], len(buf)-len(out)-(len(template)-i); {
		case code == 's' && v.Kind() == object.KindStr && len(v.Str().String()) <= room:
			out = append(out, v.Str().String()...)
		case (code == 's' || code == 'd') && v.IsInt() && intRoom <= room:
			out = strconv.AppendInt(out, v.Int(), 10)
		default:
			return object.Nothing
		}
		args = args[1:]
	}
	if len(args) > 0 {
		return object.Nothing
	}
	return t.StrFromBytes(out)
}
