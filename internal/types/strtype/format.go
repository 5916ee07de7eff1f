package strtype

import (
	"github.com/coil/coil/internal/algo/fields"
	"github.com/coil/coil/internal/algo/fmtspec"
	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/textual"
)

func formatSelf(t *Thread, s *object.Str, spec string) (Value, error) {
	if spec == "" {
		text, err := ops.Str(t, s.Value())
		return text.Value(), err
	}
	b := t.Builder()
	defer b.Discard()
	if err := addText(t, &b, s, spec); err != nil {
		return object.Nothing, textual.Raise(t, err)
	}
	return b.Str()
}

func addText(t *Thread, b *object.Builder, s *object.Str, specText string) error {
	name := s.Value().TypeName()
	t.Fuel -= len(specText) >> 4
	spec, err := fmtspec.Parse(specText, fmtspec.Text, name)
	if err == nil && b.Grow(len(s.String())) {
		err = b.Adopt(spec.AppendText(t, b.Buf, s.String(), s.Len(), name))
	}
	return err
}

// addNumber formats an unboxed number straight into b. It leaves unusual and wrong specs to __format__.
func addNumber(t *Thread, b *object.Builder, v Value, specText string) (done bool, err error) {
	if specText == "" || !b.Grow(32) {
		return false, nil
	}
	if v.IsFloat() {
		t.Fuel -= len(specText) >> 4
		spec, err := fmtspec.Parse(specText, fmtspec.Float, "float")
		if err != nil || numfmt.CheckFloat(&spec, "float") != nil {
			return false, nil
		}
		return true, b.Adopt(numfmt.AppendFloat(t, b.Buf, v.Float(), &spec))
	}
	t.Fuel -= len(specText) >> 4
	spec, err := fmtspec.Parse(specText, fmtspec.Int, "int")
	if err != nil || spec.Type != 'd' || numfmt.CheckInt(&spec, "int") != nil {
		return false, nil
	}
	return true, b.Adopt(numfmt.AppendInt(t, b.Buf, v.Int(), &spec))
}

func format(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	positional := len(args) - len(kw)
	f := formatter{t: t, args: args[1:positional], names: kw, named: args[positional:]}
	if len(kw) > mostNamesSearched {
		if err := t.ReserveValues(3 * len(kw)); err != nil {
			return object.Nothing, err
		}
		f.index = t.NewDictSized(len(kw))
		defer t.Release(t.Hold(f.index.Value()))
		for i, name := range kw {
			f.index.SetStr(t, name, f.named[i])
		}
		t.Fuel -= len(kw)
	}
	return f.run(args[0].Str().String(), 0)
}

func formatMap(t *Thread, template string, mapping Value) (Value, error) {
	f := formatter{t: t, mapping: mapping}
	return f.run(template, 0)
}

type formatter struct {
	t           *Thread
	args, named []Value
	names       []*object.Str
	index       *object.Dict // of named, if they are many
	mapping     Value        // in place of all the above, for format_map
	automatic   int          // how many fields had no number
	manual      bool         // whether any had one
}

// mostNamesSearched is how many keyword arguments are searched in turn for each field.
const mostNamesSearched = 32

// maxSpecDepth is how deep fields may nest in specifications.
const maxSpecDepth = 1

func (f *formatter) run(template string, depth int) (Value, error) {
	if depth > maxSpecDepth {
		return object.Nothing, f.t.ValueError("Max string recursion exceeded")
	}
	b := f.t.Builder()
	defer b.Discard()
	var piece fields.Piece
	for template != "" && b.Err() == nil {
		var err error
		template, err = piece.Next(template)
		if b.Add(piece.Literal); err == nil && piece.HasField {
			err = f.addField(&b, &piece, depth)
		}
		if err == nil {
			err = f.t.Spend(1)
		}
		if err != nil {
			return object.Nothing, textual.Raise(f.t, err)
		}
	}
	return b.Str()
}

func (f *formatter) addField(b *object.Builder, piece *fields.Piece, depth int) error {
	v, err := f.resolve(piece.Name)
	if err != nil {
		return err
	}
	switch c := piece.Conversion; {
	case c == 's' || c == 'r' || c == 'a':
		text, err := textual.Convert(f.t, v, c)
		if err != nil {
			return err
		}
		v = text.Value()
	case c > ' ' && c < 0x7f:
		return f.t.ValueError("Unknown conversion specifier %c", c)
	case c != 0:
		return f.t.ValueError(`Unknown conversion specifier \x%x`, c)
	}
	spec := piece.Spec
	if piece.Nested {
		expanded, err := f.run(spec, depth+1)
		if err != nil {
			return err
		}
		spec = expanded.Str().String()
	}
	switch {
	case v.Kind() == object.KindStr && spec == "":
		b.Add(v.Str().String())
		return nil
	case v.Kind() == object.KindStr:
		return addText(f.t, b, v.Str(), spec)
	case v.IsInt() && spec == "":
		return ops.AddRepr(f.t, b, v)
	case v.IsInt() || v.IsFloat():
		if done, err := addNumber(f.t, b, v, spec); done {
			return err
		}
	}
	text, err := ops.Format(f.t, v, f.t.Substr(spec).Str())
	if err == nil {
		b.Add(text.String())
	}
	return err
}

func (f *formatter) resolve(name string) (Value, error) {
	step, rest, err := fields.FirstStep(name)
	if err != nil {
		return object.Nothing, err
	}
	v, err := f.argument(step)
	for rest != "" && err == nil {
		if step, rest, err = fields.NextStep(rest); err == nil {
			err = f.t.Spend(1)
		}
		switch {
		case err != nil:
		case step.Attribute:
			v, err = ops.GetAttr(f.t, v, f.t.Substr(step.Name).Str())
		default:
			v, err = ops.GetItem(f.t, v, StepKey(f.t, step))
		}
	}
	return v, err
}

// StepKey returns the int or str that a step of a field's name looks up.
func StepKey(t *Thread, step fields.Step) Value {
	if step.Index >= 0 {
		return object.Int(step.Index)
	}
	return t.Substr(step.Name)
}

func (f *formatter) argument(step fields.Step) (Value, error) {
	index := step.Index
	switch {
	case step.Name == "" && f.manual:
		return object.Nothing, f.t.ValueError("cannot switch from manual field specification to automatic field numbering")
	case step.Name == "":
		index = f.automatic
		f.automatic++
	case index < 0:
		return f.keyword(step.Name)
	case f.automatic > 0:
		return object.Nothing, f.t.ValueError("cannot switch from automatic field numbering to manual field specification")
	default:
		f.manual = true
	}
	if !f.mapping.IsNothing() {
		return object.Nothing, f.t.ValueError("Format string contains positional fields")
	}
	if index >= len(f.args) {
		return object.Nothing, f.t.Raise(object.IndexError, "Replacement index %d out of range for positional args tuple", index)
	}
	return f.args[index], nil
}

func (f *formatter) keyword(name string) (Value, error) {
	if !f.mapping.IsNothing() {
		return ops.GetItem(f.t, f.mapping, f.t.Substr(name))
	}
	if f.index != nil {
		return ops.DictItem(f.t, f.index, f.t.Substr(name))
	}
	for i, candidate := range f.names {
		if candidate.String() == name {
			return f.named[i], f.t.Spend(i >> 2)
		}
	}
	return object.Nothing, f.t.KeyError(f.t.Substr(name))
}
