package textual

import (
	"strings"
	"unicode"

	"github.com/coil/coil/internal/algo/fields"
	"github.com/coil/coil/internal/algo/fmtspec"
	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Percent is template % values.
func Percent(t *Thread, template, values Value) (Value, error) {
	if template.Kind() == object.KindStr {
		args := []Value{values}
		if values.Kind() == object.KindTuple {
			args = values.Tuple().Items
		}
		if v := quickPercent(t, template.Str().String(), args); !v.IsNothing() {
			return v, nil
		}
	}
	p := percent{subject: subjectOf(template), t: t, out: t.Builder()}
	defer p.out.Discard()
	if template.Type().Layout == object.ByteArrayType { // a conversion could change it
		if err := t.Reserve(len(p.text)); err != nil {
			return object.Nothing, err
		}
		p.text = strings.Clone(p.text)
	}
	if tuple, ok := object.As[object.Tuple](values); ok {
		p.args = tuple.Items
	} else {
		p.single = values
		_, sameKind := p.operand(values)
		if !sameKind && !values.IsA(object.StrType) && !values.Type().Special(object.GetItem).IsNothing() {
			p.mapping = values
		}
	}
	if err := p.run(); err != nil {
		return object.Nothing, Raise(t, err)
	}
	return p.finish(t, &p.out)
}

type percent struct {
	subject
	fields.Directive
	t       *Thread
	out     object.Builder
	args    []Value // the items of a tuple that are still unused
	single  Value   // the only argument, until it is used
	mapping Value
}

func (p *percent) run() (err error) {
	for rest := p.text; ; {
		at := strings.IndexByte(rest, '%')
		if at < 0 {
			p.out.Add(rest)
			break
		}
		p.out.Add(rest[:at])
		if rest = rest[at+1:]; rest != "" && rest[0] == '%' {
			p.out.AddByte('%')
			rest = rest[1:]
		} else if rest, err = p.directive(rest); err != nil {
			return err
		}
		if err := p.t.Spend(1); err != nil {
			return err
		}
		if err := p.out.Err(); err != nil {
			return err
		}
	}
	if (len(p.args) > 0 || !p.single.IsNothing()) && p.mapping.IsNothing() {
		kind := "bytes"
		if p.isStr() {
			kind = "string"
		}
		return p.t.TypeError("not all arguments converted during %s formatting", kind)
	}
	return nil
}

func (p *percent) nextArgument() (v Value, err error) {
	switch {
	case len(p.args) > 0:
		v, p.args = p.args[0], p.args[1:]
	case !p.single.IsNothing():
		v, p.single = p.single, object.Nothing
	default:
		err = p.t.TypeError("not enough arguments for format string")
	}
	return v, err
}

func (p *percent) directive(text string) (rest string, err error) {
	if text != "" && text[0] == '(' {
		if text, err = p.selectByKey(text); err != nil {
			return "", err
		}
	}
	if rest, err = p.Parse(text); err != nil {
		return "", err
	}
	if err := p.takeAmounts(); err != nil {
		return "", err
	}
	if rest == "" {
		return "", p.t.ValueError("incomplete format")
	}
	v, err := p.nextArgument()
	if err != nil {
		return "", err
	}
	switch code := rest[0]; {
	case code == 's' || code == 'r' || code == 'a' || code == 'b' && !p.isStr():
		err = p.addText(v, code)
	case code == 'd' || code == 'i' || code == 'u' || code == 'x' || code == 'X' || code == 'o':
		err = p.addInt(v, code)
	case code|0x20 >= 'e' && code|0x20 <= 'g':
		err = p.addFloat(v, code)
	case code == 'c':
		err = p.addChar(v)
	default:
		r, _ := p.first(rest)
		shown := r
		if r < 0x1f && p.isStr() || r > '~' {
			shown = '?'
		}
		err = p.t.ValueError("unsupported format character '%c' (%#x) at index %d", shown, r, p.length-p.count(rest))
	}
	return rest[1:], err
}

func (p *percent) selectByKey(text string) (string, error) {
	if p.mapping.IsNothing() {
		return "", p.t.TypeError("format requires a mapping")
	}
	name, rest, err := fields.Key(text)
	if err != nil {
		return "", err
	}
	var key Value
	if p.isStr() {
		key = p.t.Substr(name)
	} else {
		key = p.t.Bytes(strings.Clone(name))
	}
	p.single, err = ops.GetItem(p.t, p.mapping, key)
	return rest, err
}

// takeAmounts replaces each * of the directive with an argument.
func (p *percent) takeAmounts() (err error) {
	if p.Width == fields.FromArgument {
		if p.Width, err = p.takeAmount(); err != nil {
			return err
		}
		if p.Width < 0 {
			p.Left, p.Width = true, -p.Width
		}
	}
	if p.Precision == fields.FromArgument {
		if p.Precision, err = p.takeAmount(); err == nil && p.Precision != int(int32(p.Precision)) {
			err = p.t.Raise(object.OverflowError, "Python int too large to convert to C int")
		}
		p.Precision = max(p.Precision, 0)
	}
	return err
}

func (p *percent) takeAmount() (int, error) {
	v, err := p.nextArgument()
	if err != nil {
		return 0, err
	}
	if !v.IsA(object.IntType) {
		return 0, p.t.TypeError("* wants int")
	}
	return ops.Int(p.t, v)
}

func (p *percent) addPadded(text string, length int) {
	if !p.Left && p.Width > length {
		addFill(&p.out, " ", p.Width-length)
	}
	if p.out.Add(text); p.Left && p.Width > length {
		addFill(&p.out, " ", p.Width-length)
	}
}

func (p *percent) addText(v Value, code byte) error {
	var s subject
	if p.isStr() || code == 'r' || code == 'a' {
		if !p.isStr() {
			code = 'a'
		}
		text, err := Convert(p.t, v, rune(code))
		if err != nil {
			return err
		}
		s = subjectOf(text.Value())
	} else {
		data, err := ToBytes(p.t, v)
		if err != nil {
			return err
		}
		if data.IsNothing() {
			return p.t.TypeError("%%b requires a bytes-like object, or an object that implements __bytes__, not '%s'", v.TypeName())
		}
		s = subjectOf(data)
	}
	if p.Precision >= 0 && p.Precision < s.length {
		p.addPadded(s.text[:s.offset(p.Precision)], p.Precision)
	} else {
		p.addPadded(s.text, s.length)
	}
	return nil
}

// Convert applies the conversion s, r or a.
func Convert(t *Thread, v Value, code rune) (*object.Str, error) {
	if code == 's' {
		return ops.Str(t, v)
	}
	text, err := ops.Repr(t, v)
	if err != nil || code == 'r' || text.IsASCII() {
		return text, err
	}
	if err := t.ReserveText(3 * len(text.String())); err != nil {
		return nil, err
	}
	return t.NewStr(ustr.EscapeNonASCII(text.String())), nil
}

// ToBytes returns the result of v's __bytes__, else v if it is bytes-like, else nothing.
func ToBytes(t *Thread, v Value) (Value, error) {
	if v.Kind() == object.KindBytes {
		return v, nil
	}
	data, err := ops.CallNamed(t, v, "__bytes__")
	if err != nil {
		return object.Nothing, err
	}
	if data.IsNothing() {
		if _, ok := v.AsBytes(); ok {
			return v, nil
		}
	} else if !data.IsA(object.BytesType) {
		return object.Nothing, t.TypeError("__bytes__ returned non-bytes (type %s)", data.TypeName())
	}
	return data, nil
}

func (p *percent) numberSpec(code byte) fmtspec.Spec {
	spec := fmtspec.Spec{Fill: " ", Width: max(p.Width, 0), Precision: p.Precision, Type: rune(code), Align: '>', Alternate: p.Alternate}
	if p.Left {
		spec.Align = '<'
	} else if p.Zero {
		spec.Fill, spec.Align = "0", '='
	}
	if p.Plus {
		spec.Sign = '+'
	} else if p.Space {
		spec.Sign = ' '
	}
	return spec
}

func (p *percent) addInt(v Value, code byte) (err error) {
	if v.IsInt() && code == 'd' && p.Directive == (fields.Directive{Width: fields.Absent, Precision: fields.Absent}) {
		return ops.AddRepr(p.t, &p.out, v)
	}
	spec := p.numberSpec(code)
	if code == 'i' || code == 'u' {
		spec.Type = 'd'
	}
	if !v.IsInt() {
		if v, err = p.toInt(v, code, spec.Type == 'd'); err != nil {
			return err
		}
	}
	if !p.out.Grow(32) {
		return p.out.Err()
	}
	if n, ok := v.AsInt(); ok {
		return p.out.Adopt(numfmt.AppendInt(p.t, p.out.Buf, n, &spec))
	}
	n, _ := v.AsBig()
	return p.out.Adopt(numfmt.AppendBig(p.t, p.out.Buf, n, &spec, p.t.MaxIntDigits))
}

func (p *percent) toInt(v Value, code byte, truncates bool) (n Value, err error) {
	switch {
	case v.IsA(object.IntType):
		return v, nil
	case truncates && (ops.IsIndex(v) || !v.Type().Special(object.ToInt).IsNothing()):
		n, err = p.t.Call(object.IntType.Value(), v)
	default:
		n, err = ops.Index(p.t, v)
	}
	if !object.Raised(err, object.TypeError) {
		return n, err
	}
	wanted := "an integer"
	if truncates {
		wanted = "a real number"
	}
	return n, p.t.TypeError("%%%c format: %s is required, not %s", code, wanted, v.TypeName())
}

func (p *percent) addFloat(v Value, code byte) error {
	f, err := ops.Float(p.t, v)
	if !p.isStr() && object.Raised(err, object.ExceptionType) {
		return p.t.TypeError("float argument required, not %s", v.TypeName())
	}
	if err != nil {
		return err
	}
	if !p.out.Grow(32) {
		return p.out.Err()
	}
	spec := p.numberSpec(code)
	return p.out.Adopt(numfmt.AppendFloat(p.t, p.out.Buf, f, &spec))
}

func (p *percent) addChar(v Value) error {
	wanted, limit, limitText := "an integer in range(256) or a single byte", 0x100, "256"
	if p.isStr() {
		wanted, limit, limitText = "an int or a unicode character", unicode.MaxRune+1, "0x110000"
	}
	text, ok := p.operand(v)
	switch {
	case ok && p.count(text) != 1:
		kind := v.Type().Layout.Name + " object"
		if p.isStr() {
			kind = "string"
		}
		return p.t.TypeError("%%c requires %s, not a %s of length %d", wanted, kind, p.count(text))
	case !ok && !ops.IsIndex(v):
		return p.t.TypeError("%%c requires %s, not %s", wanted, strings.TrimPrefix(ops.QualifiedName(p.t, v.Type()), "__main__."))
	case !ok:
		n, err := ops.ClampedInt(p.t, v)
		if err != nil {
			return err
		}
		if n < 0 || n >= limit {
			return p.t.Raise(object.OverflowError, "%%c arg not in range(%s)", limitText)
		}
		if text = string([]byte{byte(n)}); p.isStr() {
			text = ustr.FromRune(rune(n))
		}
	}
	p.addPadded(text, 1)
	return nil
}
