package fmtspec

import (
	"math"
	"slices"

	"github.com/coil/coil/internal/algo/meter"
)

// smallPad is the padding, in code points, that is too little to be worth reserving.
const smallPad = 256

// Padding gives how many fills go before and after text of length code points.
// Alignment '=' counts as '>': the caller puts the sign first.
func (s *Spec) Padding(length int) (before, after int) {
	pad := max(s.Width-length, 0)
	switch s.Align {
	case '<':
		return 0, pad
	case '^':
		return pad / 2, pad - pad/2
	}
	return pad, 0
}

// AppendFill appends n copies of the fill, reserving their memory first.
func (s *Spec) AppendFill(m meter.Meter, dst []byte, n int) ([]byte, error) {
	if n > smallPad {
		size := -1
		if n < math.MaxInt/8 {
			size = n * len(s.Fill)
		}
		if err := m.Reserve(size); err != nil {
			return nil, err
		}
		dst = slices.Grow(dst, size)
		start := len(dst)
		dst = append(dst, s.Fill...)
		for done := len(s.Fill); done < size; done = len(dst) - start {
			dst = append(dst, dst[start:start+min(done, size-done)]...)
		}
		return dst, nil
	}
	for range n {
		dst = append(dst, s.Fill...)
	}
	return dst, nil
}

// AppendPadded appends text, which is length code points long, padded to the width.
func (s *Spec) AppendPadded(m meter.Meter, dst []byte, text string, length int) ([]byte, error) {
	before, after := s.Padding(length)
	dst, err := s.AppendFill(m, dst, before)
	if err != nil {
		return nil, err
	}
	return s.AppendFill(m, append(dst, text...), after)
}

// AppendText appends text, which is length code points long, as str.__format__ does: it checks
// that a Spec of Kind Text suits a string, cuts the text to the precision, and pads it.
func (s *Spec) AppendText(m meter.Meter, dst []byte, text string, length int, typeName string) ([]byte, error) {
	switch {
	case s.Type != 's':
		return nil, UnknownCode(s.Type, typeName)
	case s.Sign == ' ':
		return nil, Error("Space not allowed in string format specifier")
	case s.Sign != 0:
		return nil, Error("Sign not allowed in string format specifier")
	case s.NoNegZero:
		return nil, Error("Negative zero coercion (z) not allowed in string format specifier")
	case s.Alternate:
		return nil, Error("Alternate form (#) not allowed in string format specifier")
	case s.Align == '=':
		return nil, Error("'=' alignment not allowed in string format specifier")
	}
	if s.Precision >= 0 && s.Precision < length {
		end := s.Precision
		if length != len(text) {
			end = 0
			for range s.Precision {
				_, n := decode(text[end:])
				end += n
			}
		}
		text, length = text[:end], s.Precision
	}
	return s.AppendPadded(m, dst, text, length)
}
