package textual

import (
	"strings"
	"unicode/utf8"

	"github.com/coil/coil/internal/object"
)

func padder(align byte) func(*Thread, Value, int, Value) (Value, error) {
	return func(t *Thread, self Value, width int, fillChar Value) (Value, error) {
		s := subjectOf(self)
		unit, err := s.fillUnit(t, fillChar, align)
		if err != nil {
			return object.Nothing, err
		}
		if width <= s.length {
			return s.part(t, s.text), nil
		}
		pad := width - s.length
		before := pad
		switch align {
		case '<':
			before = 0
		case '^':
			before = pad/2 + pad&width&1
		}
		size := object.SizeOf(pad, len(unit))
		if size >= 0 {
			size += len(s.text)
		}
		result, data, err := s.build(t, size, width)
		if err != nil {
			return object.Nothing, err
		}
		fill(data[:before*len(unit)], unit)
		fill(put(data[before*len(unit):], s.text), unit)
		return result, nil
	}
}

func (s subject) fillUnit(t *Thread, v Value, align byte) (string, error) {
	unit, ok := s.operand(v)
	switch {
	case ok && s.count(unit) == 1:
		return unit, nil
	case ok && s.isStr():
		return "", t.TypeError("The fill character must be exactly one character long")
	case s.isStr():
		return "", t.TypeError("The fill character must be a unicode character, not %s", v.TypeName())
	}
	method := map[byte]string{'<': "ljust", '>': "rjust", '^': "center"}[align]
	if ok {
		return "", t.TypeError("%s(): argument 2 must be a byte string of length 1, not a %s object of length %d", method, v.TypeName(), len(unit))
	}
	name := v.TypeName()
	if v.IsNone() {
		name = "None"
	}
	return "", t.TypeError("%s() argument 2 must be a byte string of length 1, not %s", method, name)
}

// zfill pads self to width with zeros, placed after any sign.
func zfill(t *Thread, self Value, width int) (Value, error) {
	s := subjectOf(self)
	if width <= s.length {
		return s.part(t, s.text), nil
	}
	pad, digits := width-s.length, s.text
	result, data, err := s.build(t, pad+len(digits), width)
	if err != nil {
		return object.Nothing, err
	}
	if digits != "" && (digits[0] == '+' || digits[0] == '-') {
		data, digits = put(data, digits[:1]), digits[1:]
	}
	fill(data[:pad], "0")
	copy(data[pad:], digits)
	return result, nil
}

func expandTabs(t *Thread, self Value, tabSize int) (Value, error) {
	if tabSize != int(int32(tabSize)) {
		return object.Nothing, t.Raise(object.OverflowError, "Python int too large to convert to C int")
	}
	s, b := subjectOf(self), t.Builder()
	defer b.Discard()
	for rest, column := s.text, 0; b.Err() == nil; {
		run, after, found := strings.Cut(rest, "\t")
		if err := t.Spend(1 + len(run)>>4); err != nil {
			return object.Nothing, err
		}
		if !found && len(run) == len(s.text) {
			return s.part(t, run), nil
		}
		if b.Add(run); !found {
			break
		}
		for i := range len(run) {
			if run[i] == '\n' || run[i] == '\r' {
				column = 0
			} else if !s.isWide() || utf8.RuneStart(run[i]) {
				column++
			}
		}
		if tabSize > 0 {
			addFill(&b, " ", tabSize-column%tabSize)
		}
		rest, column = after, 0
	}
	return s.finish(t, &b)
}

// addFill appends n copies of a one-byte unit, if n is positive.
func addFill(b *object.Builder, unit string, n int) {
	if start := len(b.Buf); n > 0 && b.Grow(n) {
		b.Buf = b.Buf[:start+n]
		fill(b.Buf[start:], unit)
	}
}
