// Package numfmt converts between numbers and text as Python does.
//
// The Append functions allocate nothing when dst has room and the number is of ordinary size.
package numfmt

import (
	"math"
	"slices"

	"github.com/coil/coil/internal/algo/fmtspec"
	"github.com/coil/coil/internal/algo/meter"
)

// A ValueError is the message of the Python exception of that name.
type ValueError = fmtspec.Error

// An OverflowError is the message of the Python exception of that name.
type OverflowError string

func (e OverflowError) Error() string { return string(e) }

// shortText is the length of text that is too little to be worth reserving.
const shortText = 256

// grow makes room for n more bytes, which a script may have chosen.
func grow(m meter.Meter, dst []byte, n int) ([]byte, error) {
	if n >= 0 && n <= shortText {
		return dst, nil
	}
	if err := m.Reserve(n); err != nil {
		return nil, err
	}
	return slices.Grow(dst, n), m.Spend(n)
}

func appendZeros(dst []byte, n int) []byte {
	for range n {
		dst = append(dst, '0')
	}
	return dst
}

// Parts is a number's text before grouping and padding. All of it is ASCII.
type Parts struct {
	Negative bool
	Prefix   string // such as 0x
	Digits   []byte // before the point; empty for an infinity or NaN
	Rest     []byte // the point, the fraction, and any exponent or suffix
	// PlainFill keeps separators out of a fill of zeros.
	PlainFill bool
}

// Append lays the parts out by the sign, grouping, width and alignment of spec.
func (p *Parts) Append(m meter.Meter, dst []byte, spec *fmtspec.Spec) ([]byte, error) {
	sign := signOf(p.Negative, spec)
	if length := len(p.Digits) + len(p.Rest); sign == "" && p.Prefix == "" && spec.Group == 0 && spec.FracGroup == 0 &&
		length <= shortText && spec.Width <= shortText && len(spec.Fill) == 1 && spec.Align != '<' && spec.Align != '^' {
		for ; length < spec.Width; length++ {
			dst = append(dst, spec.Fill[0])
		}
		if dst = append(dst, p.Digits...); len(p.Rest) > 0 {
			dst = append(dst, p.Rest...)
		}
		return dst, nil
	}
	fraction := 0 // digits after the point that are to be grouped
	if spec.FracGroup != 0 && len(p.Rest) > 0 && p.Rest[0] == '.' {
		fraction = countDigits(p.Rest[1:])
	}
	others := len(sign) + len(p.Prefix) + len(p.Rest) + max(fraction-1, 0)/3
	digits, length, size := len(p.Digits), len(p.Digits), 3
	if spec.Group != 0 && digits > 0 {
		if spec.Type == 'b' || spec.Type == 'o' || spec.Type == 'x' || spec.Type == 'X' {
			size = 4
		}
		if spec.Fill == "0" && spec.Align == '=' && !p.PlainFill { // these zeros are grouped too
			room := min(spec.Width-others, math.MaxInt/2)
			digits = max(digits, room-(room-1)/(size+1))
		}
		length = digits + (digits-1)/size
	}
	before, after := spec.Padding(others + length)
	dst, err := grow(m, dst, others+length)
	if err != nil {
		return nil, err
	}
	if spec.Align == '=' {
		dst = append(append(dst, sign...), p.Prefix...)
	}
	if dst, err = spec.AppendFill(m, dst, before); err != nil {
		return nil, err
	}
	if spec.Align != '=' {
		dst = append(append(dst, sign...), p.Prefix...)
	}
	if spec.Group == 0 {
		dst = append(dst, p.Digits...)
	} else {
		dst = appendGrouped(dst, p.Digits, digits, size, spec.Group)
	}
	rest := p.Rest
	for n := 4; fraction > 3; fraction, n = fraction-3, 3 {
		dst, rest = append(append(dst, rest[:n]...), spec.FracGroup), rest[n:]
	}
	return spec.AppendFill(m, append(dst, rest...), after)
}

// appendGrouped appends digits, with leading zeros to count, in groups of size from the right.
func appendGrouped(dst, digits []byte, count, size int, separator byte) []byte {
	for left := count; left > 0; left-- {
		if left%size == 0 && left < count {
			dst = append(dst, separator)
		}
		if left > len(digits) {
			dst = append(dst, '0')
		} else {
			dst = append(dst, digits[len(digits)-left])
		}
	}
	return dst
}

func signOf(negative bool, spec *fmtspec.Spec) string {
	switch {
	case negative:
		return "-"
	case spec.Sign == '+':
		return "+"
	case spec.Sign == ' ':
		return " "
	}
	return ""
}

func countDigits[T string | []byte](s T) int {
	n := 0
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func toUpper(s []byte) {
	for i, c := range s {
		if c >= 'a' && c <= 'z' {
			s[i] = c - 'a' + 'A'
		}
	}
}
