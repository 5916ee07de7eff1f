package strtype

import (
	"unicode"
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func translate(t *Thread, s string, table Value) (Value, error) {
	b := t.Builder()
	defer b.Discard()
	var known [utf8.RuneSelf]Value // what the table gave for each ASCII character
	for s != "" && b.Err() == nil {
		r, size := ustr.Decode(s)
		s = s[size:]
		var image Value
		if size == 1 {
			image = known[r]
		}
		err := t.Spend(1)
		if image.IsNothing() && err == nil {
			if image, err = lookUp(t, table, r); size == 1 {
				known[r] = image
			}
		}
		switch {
		case err != nil:
			return object.Nothing, err
		case image.IsInt():
			b.AddRune(rune(image.Int()))
		case !image.IsNone():
			b.Add(image.Str().String())
		}
	}
	return b.Str()
}

// lookUp returns what r becomes: a code point, a str or None.
func lookUp(t *Thread, table Value, r rune) (image Value, err error) {
	if table.Kind() == object.KindDict {
		image, err = table.Dict().Get(t, object.Int(r))
	} else {
		image, err = ops.GetItem(t, table, object.Int(r))
	}
	switch {
	case object.Raised(err, object.LookupError) || err == nil && image.IsNothing():
		return object.Int(r), nil
	case err != nil || image.IsNone() || image.IsA(object.StrType):
		return image, err
	case !image.IsA(object.IntType):
		return image, t.TypeError("character mapping must return integer, None or str")
	}
	if point, ok := image.AsInt(); ok && point >= 0 && point <= unicode.MaxRune {
		return object.Int(point), nil
	}
	return image, t.ValueError("character mapping must be in range(0x110000)")
}

func makeTable(t *Thread, from Value, to, dropped *object.Str) (*object.Dict, error) {
	if to == nil {
		return copyTable(t, from)
	}
	keys, ok := object.As[object.Str](from)
	if !ok {
		return nil, t.TypeError("first maketrans argument must be a string if there is a second argument")
	}
	if keys.Len() != to.Len() {
		return nil, t.ValueError("the first two maketrans arguments must have equal length")
	}
	table, images := t.NewDict(), to.String()
	defer t.Release(t.Hold(table.Value()))
	var err error
	add := func(key rune) bool {
		image := object.None
		if r, size := ustr.Decode(images); size > 0 {
			image, images = object.Int(r), images[size:]
		}
		if err = table.Set(t, object.Int(key), image); err == nil {
			err = t.Spend(1)
		}
		return err == nil
	}
	if ustr.All(keys.String(), add) && dropped != nil {
		ustr.All(dropped.String(), add)
	}
	return table, err
}

func copyTable(t *Thread, from Value) (*object.Dict, error) {
	if from.Kind() != object.KindDict {
		return nil, t.TypeError("if you give only one argument to maketrans it must be a dict")
	}
	table := t.NewDict()
	for key, image := range from.Dict().All() {
		if s, ok := object.As[object.Str](key); ok {
			if s.Len() != 1 {
				return nil, t.ValueError("string keys in translate table must be of length 1")
			}
			r, _ := ustr.Decode(s.String())
			key = object.Int(r)
		} else if !key.IsA(object.IntType) {
			return nil, t.TypeError("keys in translate table must be strings or integers")
		}
		if err := table.Set(t, key, image); err != nil {
			return nil, err
		}
	}
	return table, t.Spend(table.Len())
}
