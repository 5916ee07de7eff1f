package textual

import (
	"strconv"

	"github.com/coil/coil/internal/object"
)

// quickPercent is Percent for a short str whose directives are all %s or %d, with at most a small width and a - or 0,
// given just as many strs and ints. Otherwise it returns nothing.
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
		var flag byte
		if i++; i < len(template) && (template[i] == '-' || template[i] == '0') {
			flag, i = template[i], i+1
		}
		width := 0
		for ; i < len(template) && template[i]-'0' <= 9 && width < len(buf) && (width > 0 || template[i] != '0'); i++ {
			width = 10*width + int(template[i]-'0')
		}
		if i == len(template) || len(args) == 0 {
			return object.Nothing
		}
		start, length := len(out), 0
		switch v, code, room := args[0], template[i], len(buf)-len(out)-(len(template)-i)-width; {
		case code == 's' && flag != '0' && v.Kind() == object.KindStr && len(v.Str().String()) <= room:
			out, length = append(out, v.Str().String()...), v.Str().Len()
		case v.IsInt() && intRoom <= room && (code == 's' && flag != '0' || code == 'd' && (flag != '0' || v.Int() >= 0)):
			out = strconv.AppendInt(out, v.Int(), 10)
			length = len(out) - start
		default:
			return object.Nothing
		}
		if width > length {
			out = padField(out, start, width-length, flag)
		}
		args = args[1:]
	}
	if len(args) > 0 {
		return object.Nothing
	}
	return t.StrFromBytes(out)
}

// padField pads the field that out ends with, from start on. out has room for that.
func padField(out []byte, start, padding int, flag byte) []byte {
	end, fill := len(out), byte(' ')
	if flag == '0' {
		fill = '0'
	}
	if out = out[:end+padding]; flag == '-' {
		start = end
	}
	copy(out[start+padding:], out[start:end])
	for i := range padding {
		out[start+i] = fill
	}
	return out
}
