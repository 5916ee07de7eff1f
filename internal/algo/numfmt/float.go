package numfmt

import (
	"bytes"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/coil/coil/internal/algo/fmtspec"
	"github.com/coil/coil/internal/algo/meter"
)

// exactDigits is a precision at which every float is exact, so that further digits are zeros.
const exactDigits = 1100

// AppendRepr appends the shortest text that reads back as f, as repr does.
func AppendRepr(dst []byte, f float64) []byte {
	if math.Signbit(f) && f == f {
		dst = append(dst, '-')
	}
	return appendShortest(dst, math.Abs(f), true)
}

// Repr is AppendRepr into a new string.
func Repr(f float64) string {
	var buf [32]byte
	return string(AppendRepr(buf[:0], f))
}

// appendShortest appends f, which has no sign. With dotZero, a whole number ends in ".0".
func appendShortest(dst []byte, f float64, dotZero bool) []byte {
	switch {
	case f != f:
		return append(dst, "nan"...)
	case f > math.MaxFloat64:
		return append(dst, "inf"...)
	case f >= 1e16 || f < 1e-4 && f != 0:
		return strconv.AppendFloat(dst, f, 'e', -1, 64)
	}
	dst = strconv.AppendFloat(dst, f, 'f', -1, 64)
	if dotZero && f == math.Trunc(f) {
		dst = append(dst, ".0"...)
	}
	return dst
}

// CheckFloat reports why float.__format__ refuses spec, if it does.
func CheckFloat(spec *fmtspec.Spec, typeName string) error {
	if spec.Type != 0 && spec.Type != 'n' && !IsFloatType(spec.Type) {
		return fmtspec.UnknownCode(spec.Type, typeName)
	}
	if spec.Precision > math.MaxInt32 {
		return ValueError("precision too big")
	}
	return nil
}

// AppendFloat appends f by a spec that CheckFloat accepts.
func AppendFloat(m meter.Meter, dst []byte, f float64, spec *fmtspec.Spec) ([]byte, error) {
	return appendFloat(m, dst, f, spec, true)
}

func appendFloat(m meter.Meter, dst []byte, f float64, spec *fmtspec.Spec, dotZero bool) ([]byte, error) {
	if spec.Type == 'f' && spec.Width == 0 && spec.Sign == 0 && spec.Group == 0 && spec.FracGroup == 0 && !spec.Alternate && f > 0 {
		if scaled, ok := scaleExactly(f, spec.Precision); ok {
			return appendScaled(dst, scaled, spec.Precision), nil
		}
	}
	var buf [64]byte
	text, err := grow(m, buf[:0], max(spec.Precision, 0))
	if err != nil {
		return nil, err
	}
	text = appendMagnitude(text, math.Abs(f), spec, dotZero)
	whole := countDigits(text)
	p := Parts{Negative: math.Signbit(f) && f == f, Digits: text[:whole], Rest: text[whole:]}
	if spec.NoNegZero && whole > 0 && !bytes.ContainsAny(text, "123456789") {
		p.Negative = false
	}
	return p.Append(m, dst, spec)
}

// appendMagnitude puts f, which has no sign, into the empty text by type, precision and #.
func appendMagnitude(text []byte, f float64, spec *fmtspec.Spec, dotZero bool) []byte {
	precision := spec.Precision
	if precision < 0 {
		precision = 6
	}
	if spec.Type == '%' {
		f *= 100
	}
	finite := f <= math.MaxFloat64
	switch {
	case !finite || spec.Type == 0 && spec.Precision < 0:
		text = appendShortest(text, f, dotZero)
	case spec.Type == 'f' || spec.Type == 'F' || spec.Type == '%':
		text = appendRounded(text, f, 'f', precision)
	case spec.Type == 'e' || spec.Type == 'E':
		text = appendRounded(text, f, 'e', precision)
	default:
		text = appendGeneral(text, f, max(precision, 1), spec.Alternate, dotZero && spec.Type == 0)
	}
	if spec.Alternate && finite && bytes.IndexByte(text, '.') < 0 {
		text = slices.Insert(text, countDigits(text), '.')
	}
	switch spec.Type {
	case '%':
		text = append(text, '%')
	case 'E', 'F', 'G':
		toUpper(text)
	}
	return text
}

func appendRounded(text []byte, f float64, style byte, precision int) []byte {
	if style == 'f' {
		if scaled, ok := scaleExactly(f, precision); ok {
			return appendScaled(text, scaled, precision)
		}
	}
	text = strconv.AppendFloat(text, f, style, min(precision, exactDigits), 64)
	if precision <= exactDigits {
		return text
	}
	end := mantissaEnd(text)
	exponent := string(text[end:])
	return append(appendZeros(text[:end], precision-exactDigits), exponent...)
}

func mantissaEnd(text []byte) int {
	if i := bytes.IndexByte(text, 'e'); i >= 0 {
		return i
	}
	return len(text)
}

// appendGeneral is type g: digits significant digits, in whichever notation suits the size.
func appendGeneral(text []byte, f float64, digits int, keepZeros, dotZero bool) []byte {
	if !keepZeros {
		digits = min(digits, exactDigits)
	}
	text = appendRounded(text, f, 'e', digits-1)
	exp, _ := strconv.Atoi(string(text[mantissaEnd(text)+1:]))
	fixed := exp >= -4 && exp < digits && (!dotZero || exp < digits-1)
	if fixed {
		text = appendRounded(text[:0], f, 'f', digits-1-exp)
	}
	if keepZeros || bytes.IndexByte(text, '.') < 0 {
		return text
	}
	end := mantissaEnd(text)
	mantissa := bytes.TrimRight(text[:end], "0")
	if last := len(mantissa) - 1; mantissa[last] == '.' {
		if fixed && dotZero {
			return append(mantissa, '0')
		}
		mantissa = mantissa[:last]
	}
	return append(mantissa, text[end:]...)
}

// AppendComplexRepr appends z as repr does.
func AppendComplexRepr(dst []byte, z complex128) []byte {
	dst, _ = AppendComplex(meter.None{}, dst, z, &fmtspec.Spec{Precision: -1}) // only a meter can fail it
	return dst
}

// CheckComplex reports why complex.__format__ refuses spec, if it does.
func CheckComplex(spec *fmtspec.Spec, typeName string) error {
	if spec.Type == '%' {
		return fmtspec.UnknownCode(spec.Type, typeName)
	}
	if err := CheckFloat(spec, typeName); err != nil {
		return err
	}
	if spec.Fill == "0" {
		return ValueError("Zero padding is not allowed in complex format specifier")
	}
	if spec.Align == '=' {
		return ValueError("'=' alignment flag is not allowed in complex format specifier")
	}
	return nil
}

// AppendComplex appends z by a spec that CheckComplex accepts.
func AppendComplex(m meter.Meter, dst []byte, z complex128, spec *fmtspec.Spec) ([]byte, error) {
	part := *spec
	part.Width = 0
	showReal := spec.Type != 0 || math.Float64bits(real(z)) != 0
	parens := spec.Type == 0 && showReal
	var text []byte
	var err error
	if parens {
		text = append(text, '(')
	}
	if showReal {
		if text, err = appendFloat(m, text, real(z), &part, false); err != nil {
			return nil, err
		}
		part.Sign = '+'
	}
	if text, err = appendFloat(m, text, imag(z), &part, false); err != nil {
		return nil, err
	}
	text = append(text, 'j')
	if parens {
		text = append(text, ')')
	}
	return spec.AppendPadded(m, dst, string(text), len(text))
}

// scaleExactly returns f times 10**places, rounded half to even, if two words suffice to find that.
func scaleExactly(f float64, places int) (uint64, bool) {
	const mantissaBits, bias = 52, 1023
	word := math.Float64bits(f)
	shift := bias + mantissaBits - word>>mantissaBits // f is its mantissa over 2**shift
	if f == 0 {
		return 0, uint(places) <= maxScaledPlaces
	}
	if uint(places) > maxScaledPlaces || shift-1 >= 63 {
		return 0, false
	}
	high, low := bits.Mul64(word&(1<<mantissaBits-1)|1<<mantissaBits, uint64(math.Pow10(places)))
	if high>>(shift-1) != 0 {
		return 0, false
	}
	scaled, dropped := high<<(64-shift)|low>>shift, low<<(64-shift)
	if dropped > 1<<63 || dropped == 1<<63 && scaled&1 == 1 {
		scaled++
	}
	return scaled, true
}

const maxScaledPlaces = 15

// appendScaled appends n with a point before its last places digits.
func appendScaled(text []byte, n uint64, places int) []byte {
	var buf [24]byte
	at := len(buf)
	for i := 0; n > 0 || i <= places; i++ {
		if at--; i == places && i > 0 {
			buf[at] = '.'
			at--
		}
		buf[at], n = '0'+byte(n%10), n/10
	}
	return append(text, buf[at:]...)
}
