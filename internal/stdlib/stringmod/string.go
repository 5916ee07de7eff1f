// Package stringmod defines _string, which lends str.format's parser to string.Formatter.
package stringmod

import (
	"cmp"

	"github.com/coil/coil/internal/algo/fields"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/strtype"
	"github.com/coil/coil/internal/types/textual"
)

// Module is _string.
var Module = &def.Module{Name: "_string", Members: func() []def.Member {
	return []def.Member{
		def.Func1("formatter_parser(template, /)", parse),
		def.Func1("formatter_field_name_split(name, /)", splitName),
	}
}}

// gather returns an iterator over what next makes of each part of text.
func gather(t *object.Thread, text string, next func(string) (object.Value, string, error)) (object.Value, error) {
	items := t.NewList(0)
	defer t.Release(t.Hold(items.Value()))
	for text != "" {
		item, rest, err := next(text)
		if err = cmp.Or(err, items.Append(t, item), t.Spend(1)); err != nil {
			return object.Nothing, textual.Raise(t, err)
		}
		text = rest
	}
	return ops.Iter(t, items.Value())
}

func parse(t *object.Thread, template string) (object.Value, error) {
	return gather(t, template, func(text string) (object.Value, string, error) {
		var p fields.Piece
		rest, err := p.Next(text)
		name, spec, conversion := object.None, object.None, object.None
		if p.HasField {
			name, spec = t.Substr(p.Name), t.Substr(p.Spec)
		}
		if p.Conversion != 0 {
			conversion = t.Char(p.Conversion)
		}
		return t.Tuple(t.Substr(p.Literal), name, spec, conversion), rest, err
	})
}

func splitName(t *object.Thread, name string) (object.Value, error) {
	first, rest, err := fields.FirstStep(name)
	if err != nil {
		return object.Nothing, textual.Raise(t, err)
	}
	steps, err := gather(t, rest, func(text string) (object.Value, string, error) {
		step, rest, err := fields.NextStep(text)
		return t.Tuple(object.Bool(step.Attribute), strtype.StepKey(t, step)), rest, err
	})
	return t.Tuple(strtype.StepKey(t, first), steps), err
}
