package textual

import (
	"math"
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func searchMembers() []def.Member {
	const parameters = "(self, sub, start=None, end=None, /)"
	return []def.Member{
		def.Func4("find"+parameters, finder{name: "find"}.call),
		def.Func4("rfind"+parameters, finder{name: "rfind", last: true}.call),
		def.Func4("index"+parameters, finder{name: "index", required: true}.call),
		def.Func4("rindex"+parameters, finder{name: "rindex", last: true, required: true}.call),
		def.Func4("count"+parameters, count),
		affixTest("startswith(self, prefix, start=None, end=None, /)", strings.HasPrefix),
		affixTest("endswith(self, suffix, start=None, end=None, /)", strings.HasSuffix),
	}
}

// A window is the part of a subject between a search's bounds.
type window struct {
	subject
	part  string
	first int  // the index of part's first item
	valid bool // false if the start is past the end, where not even empty text is found
}

func (w *window) open(t *Thread, self, start, end Value) error {
	if start.IsNone() && end.IsNone() {
		w.subject = subjectOf(self)
		w.part, w.valid = w.text, true
		return nil
	}
	from, err := ops.SliceIndex(t, start, 0)
	if err != nil {
		return err
	}
	to, err := ops.SliceIndex(t, end, math.MaxInt)
	if err != nil {
		return err
	}
	w.subject = subjectOf(self)
	if from < 0 {
		from = max(from+w.length, 0)
	}
	if to < 0 {
		to = max(to+w.length, 0)
	}
	if to = min(to, w.length); from <= to {
		w.part, w.first, w.valid = w.text[w.offset(from):w.offset(to)], from, true
	}
	return nil
}

// needle converts what a method looks for, which in bytes may be one byte's value.
func needle(t *Thread, self, sub Value, method string) (string, error) {
	s := subjectOf(self)
	text, ok := s.operand(sub)
	switch {
	case ok:
		return text, nil
	case s.isStr():
		return s.need(t, sub, method+"() argument 1 must be str, not")
	case !ops.IsIndex(sub):
		return "", t.TypeError("argument should be integer or bytes-like object, not '%s'", sub.TypeName())
	}
	c, err := Byte(t, sub)
	return string([]byte{c}), err
}

// Byte converts an item of a bytearray.
func Byte(t *Thread, v Value) (byte, error) {
	n, err := ops.ClampedInt(t, v)
	if err == nil && uint(n) > math.MaxUint8 {
		err = t.ValueError("byte must be in range(0, 256)")
	}
	return byte(n), err
}

func contains(t *Thread, self, item Value) (bool, error) {
	s := subjectOf(self)
	var sub string
	var err error
	if !s.isStr() && ops.IsIndex(item) {
		sub, err = needle(t, self, item, "")
	} else {
		sub, err = s.need(t, item, "'in <string>' requires string as left operand, not")
	}
	if err != nil {
		return false, err
	}
	at, err := ustr.Index(t, subjectOf(self).text, sub)
	return at >= 0, err
}

type finder struct {
	name           string
	last, required bool
}

func (f finder) call(t *Thread, self, wanted, start, end Value) (int, error) {
	var w window
	sub, err := needle(t, self, wanted, f.name)
	if err == nil {
		err = w.open(t, self, start, end)
	}
	at := -1
	if w.valid && f.last {
		at, err = ustr.LastIndex(t, w.part, sub)
	} else if w.valid {
		at, err = ustr.Index(t, w.part, sub)
	}
	switch {
	case err != nil:
		return 0, err
	case at >= 0 && w.isWide():
		return w.first + ustr.Count(w.part[:at]), t.Spend(at >> 6)
	case at >= 0:
		return w.first + at, nil
	case !f.required:
		return -1, nil
	case w.isStr():
		return 0, t.ValueError("substring not found")
	}
	return 0, t.ValueError("subsection not found")
}

func count(t *Thread, self, wanted, start, end Value) (int, error) {
	var w window
	sub, err := needle(t, self, wanted, "count")
	if err == nil {
		err = w.open(t, self, start, end)
	}
	switch {
	case err != nil || !w.valid:
		return 0, err
	case sub == "":
		return w.count(w.part) + 1, t.Spend(len(w.part) >> 6)
	}
	return ustr.Occurrences(t, w.part, sub, math.MaxInt)
}

func affixTest(signature string, has func(s, affix string) bool) def.Member {
	name, _, _ := strings.Cut(signature, "(")
	general := def.Func4(signature, func(t *Thread, self, wanted, start, end Value) (bool, error) {
		var w window
		if err := w.open(t, self, start, end); err != nil {
			return false, err
		}
		choices, ok := object.As[object.Tuple](wanted)
		if !ok {
			affix, ok := w.operand(wanted)
			if !ok {
				kind := "str"
				if !w.isStr() {
					kind = "bytes"
				}
				return false, t.TypeError("%s first arg must be %s or a tuple of %[2]s, not %s", name, kind, wanted.TypeName())
			}
			return w.valid && has(w.part, affix), t.Spend(len(affix) >> 7)
		}
		for _, choice := range choices.Items {
			affix, ok := w.operand(choice)
			if !ok {
				_, err := w.need(t, choice, "tuple for "+name+" must only contain str, not")
				return false, err
			}
			if err := t.Spend(1 + len(affix)>>7); err != nil || w.valid && has(w.part, affix) {
				return true, err
			}
		}
		return false, nil
	})
	return def.Fast(general, func(t *Thread, args []Value) (Value, error) {
		if len(args) < 2 || len(args) > 3 || args[0].Kind() != object.KindStr {
			return object.Nothing, nil
		}
		s := args[0].Str()
		text, choices := s.String(), args[1:2]
		if len(args) == 3 {
			if !args[2].IsInt() || uint64(args[2].Int()) > uint64(s.Len()) {
				return object.Nothing, nil
			}
			text = text[s.Offset(int(args[2].Int())):]
		}
		if args[1].Kind() == object.KindTuple && len(args[1].Tuple().Items) <= 16 {
			choices = args[1].Tuple().Items
		}
		for _, choice := range choices {
			if choice.Kind() != object.KindStr || choice.Str().Len() > 128 {
				return object.Nothing, nil
			}
			if has(text, choice.Str().String()) {
				return object.True, nil
			}
		}
		return object.False, nil
	})
}

func replace(t *Thread, self, oldValue, newValue Value, most int) (Value, error) {
	s := subjectOf(self)
	old, err := s.need(t, oldValue, "replace() argument 1 must be str, not")
	if err != nil {
		return object.Nothing, err
	}
	substitute, err := s.need(t, newValue, "replace() argument 2 must be str, not")
	if err != nil {
		return object.Nothing, err
	}
	if most < 0 {
		most = math.MaxInt
	}
	n := min(most, s.length+1)
	if old != "" {
		if n, err = ustr.Occurrences(t, s.text, old, most); err != nil {
			return object.Nothing, err
		}
	}
	if n == 0 {
		return s.part(t, s.text), nil
	}
	size := object.SizeOf(n, len(substitute))
	if size >= 0 {
		size += len(s.text) - n*len(old)
	}
	result, data, err := s.build(t, size, s.length+n*(s.count(substitute)-s.count(old)))
	rest := s.text
	for i := 0; i < n && err == nil; i++ {
		at := 0
		switch {
		case len(old) == 1:
			at = strings.IndexByte(rest, old[0])
		case old != "":
			if at, err = ustr.Index(t, rest, old); err != nil {
				return object.Nothing, err
			}
		case i > 0:
			_, at = s.first(rest)
		}
		data, rest = put(put(data, rest[:at]), substitute), rest[at+len(old):]
		err = t.Spend(1)
	}
	copy(data, rest)
	return result, err
}
