package decnum

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/coil/coil/internal/algo/fmtspec"
	"github.com/coil/coil/internal/algo/numfmt"
)

// Append appends d in scientific notation, or in engineering notation, with e as the exponent's letter.
func (c *Calc) Append(dst []byte, d Decimal, e byte, engineering bool) []byte {
	if d.Neg {
		dst = append(dst, '-')
	}
	if d.Form != Finite {
		return c.appendSpecial(dst, d)
	}
	point := c.Adjusted(d) + 1
	exp := int64(0)
	if d.Exp > 0 || point <= -6 {
		exp = point - 1
		if over := (exp%3 + 3) % 3; engineering && d.IsZero() {
			exp += (3 - over) % 3
		} else if engineering {
			exp -= over
		}
	}
	dst = c.appendPlain(dst, d.coef, point-exp)
	if exp != 0 {
		dst = appendExponent(dst, e, exp)
	}
	return dst
}

func (c *Calc) appendSpecial(dst []byte, d Decimal) []byte {
	switch d.Form {
	case Infinite:
		return append(dst, "Infinity"...)
	case SignalingNaN:
		dst = append(dst, 's')
	}
	return append(append(dst, "NaN"...), c.Digits(d)...)
}

// appendPlain appends coef with the point after that many digits, adding zeros to reach it.
func (c *Calc) appendPlain(dst []byte, coef nat, point int64) []byte {
	if point <= 0 {
		return c.appendNat(c.appendZeros(append(dst, "0."...), -point), coef)
	}
	start := len(dst)
	dst = c.appendNat(dst, coef)
	if length := int64(len(dst) - start); point >= length {
		return c.appendZeros(dst, point-length)
	}
	return slices.Insert(dst, start+int(point), '.')
}

func (c *Calc) appendZeros(dst []byte, n int64) []byte {
	if n <= 8 {
		return append(dst, "00000000"[:n]...)
	}
	zeros := fmtspec.Spec{Fill: "0"}
	return must(zeros.AppendFill(c.Meter, dst, int(min(n, math.MaxInt))))
}

func appendExponent(dst []byte, e byte, exp int64) []byte {
	if dst = append(dst, e); exp >= 0 {
		dst = append(dst, '+')
	}
	return strconv.AppendInt(dst, exp, 10)
}

// Format appends d by spec, whose type is one of e E f F g G %, rounding as the context does.
// zeroPad says that the fill came from the flag 0, which is grouped, and pads only digits.
func (c *Calc) Format(dst []byte, d Decimal, spec fmtspec.Spec, zeroPad bool) []byte {
	text := make([]byte, 0, 48)
	if d.Form == Finite {
		text, d = c.formatFinite(text, d, &spec)
	} else {
		text = c.appendSpecial(text, d)
		if zeroPad {
			spec.Fill, spec.Align = " ", '>'
		}
	}
	if spec.Type == '%' {
		text = append(text, '%')
	}
	whole := 0
	for whole < len(text) && text[whole]-'0' <= 9 {
		whole++
	}
	if spec.Alternate && whole > 0 && !bytes.ContainsRune(text, '.') {
		text = slices.Insert(text, whole, '.')
	}
	parts := numfmt.Parts{Negative: d.Neg && (!spec.NoNegZero || !d.IsZero()), Digits: text[:whole], Rest: text[whole:]}
	parts.PlainFill = !zeroPad
	return must(parts.Append(c.Meter, dst, &spec))
}

// formatFinite appends the text of d's magnitude, and gives d as it was rounded.
func (c *Calc) formatFinite(dst []byte, d Decimal, spec *fmtspec.Spec) ([]byte, Decimal) {
	precision := int64(spec.Precision)
	letter := 'E' | byte(spec.Type)&0x20
	switch spec.Type {
	case 'g', 'G':
		if digits := max(precision, 1); precision >= 0 && c.digits(d.coef) > digits {
			d = c.toDigits(d, digits)
		}
		return c.Append(dst, d.WithSign(false), letter, false), d
	case 'e', 'E':
		if precision >= 0 && d.IsZero() {
			return appendExponent(c.appendPlain(dst, d.coef, 1-precision), letter, d.Exp+precision), d
		}
		if precision >= 0 {
			d = c.toDigits(d, precision+1)
		}
		return appendExponent(c.appendPlain(dst, d.coef, 1), letter, c.Adjusted(d)), d
	case '%':
		d.Exp += 2
	}
	if precision >= 0 {
		d, _ = c.rescale(d, -precision, c.Rounding)
	} else if d.IsZero() {
		d.Exp = min(d.Exp, 0)
	}
	return c.appendPlain(dst, d.coef, c.Adjusted(d)+1), d
}

// toDigits rounds or pads d, which is not zero, to exactly n digits.
func (c *Calc) toDigits(d Decimal, n int64) Decimal {
	if d, _ = c.rescale(d, c.Adjusted(d)+1-n, c.Rounding); c.digits(d.coef) > n {
		d, _ = c.rescale(d, d.Exp+1, Down)
	}
	return d
}
