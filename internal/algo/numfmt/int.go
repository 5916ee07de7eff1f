package numfmt

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/bigint"
	"github.com/coil/coil/internal/algo/fmtspec"
	"github.com/coil/coil/internal/algo/meter"
)

// DefaultMaxDigits is the first value of the limit on decimal conversions. A limit of 0 is none.
const DefaultMaxDigits = 4300

// IsFloatType reports whether an int must be converted to float for this presentation type.
func IsFloatType(code rune) bool {
	switch code {
	case 'e', 'E', 'f', 'F', 'g', 'G', '%':
		return true
	}
	return false
}

// CheckInt reports why int.__format__ refuses spec, if it does. The % operator needs no check.
func CheckInt(spec *fmtspec.Spec, typeName string) error {
	switch spec.Type {
	case 'd', 'b', 'o', 'x', 'X', 'c', 'n':
	default:
		if IsFloatType(spec.Type) {
			return CheckFloat(spec, typeName)
		}
		return fmtspec.UnknownCode(spec.Type, typeName)
	}
	switch {
	case spec.Precision >= 0:
		return ValueError("Precision not allowed in integer format specifier")
	case spec.NoNegZero:
		return ValueError("Negative zero coercion (z) not allowed in integer format specifier")
	case spec.Type == 'c' && spec.Sign != 0:
		return ValueError("Sign not allowed with integer format specifier 'c'")
	case spec.Type == 'c' && spec.Alternate:
		return ValueError("Alternate form (#) not allowed with integer format specifier 'c'")
	}
	return nil
}

// AppendInt appends n by spec. With an integer type, a precision is the least number of digits.
func AppendInt(m meter.Meter, dst []byte, n int64, spec *fmtspec.Spec) ([]byte, error) {
	switch {
	case spec.Type == 'c':
		return appendChar(m, dst, n, spec)
	case IsFloatType(spec.Type):
		return AppendFloat(m, dst, float64(n), spec)
	}
	magnitude := uint64(n)
	if n < 0 {
		magnitude = -magnitude
	}
	var buf [64]byte
	return appendDigits(m, dst, n < 0, strconv.AppendUint(buf[:0], magnitude, baseOf(spec.Type)), spec)
}

// AppendBig is AppendInt for any size. More than maxDigits decimal digits are a ValueError.
func AppendBig(m meter.Meter, dst []byte, n *big.Int, spec *fmtspec.Spec, maxDigits int) ([]byte, error) {
	switch {
	case n.IsInt64():
		return AppendInt(m, dst, n.Int64(), spec)
	case spec.Type == 'c':
		return nil, OverflowError("Python int too large to convert to C long")
	case IsFloatType(spec.Type):
		f := bigint.Float64(n)
		if math.IsInf(f, 0) {
			return nil, OverflowError("int too large to convert to float")
		}
		return AppendFloat(m, dst, f, spec)
	}
	base := baseOf(spec.Type)
	limited := base == 10 && maxDigits > 0
	if limited && float64(n.BitLen()-1)*0.301 > float64(maxDigits) {
		return nil, tooManyDigits(maxDigits, "")
	}
	digits, err := bigint.Append(m, nil, n, base)
	if err != nil {
		return nil, err
	}
	if limited && len(digits) > maxDigits {
		return nil, tooManyDigits(maxDigits, "")
	}
	return appendDigits(m, dst, n.Sign() < 0, digits, spec)
}

// AppendBigRepr appends n in decimal, as repr does.
func AppendBigRepr(m meter.Meter, dst []byte, n *big.Int, maxDigits int) ([]byte, error) {
	return AppendBig(m, dst, n, &fmtspec.Spec{Type: 'd'}, maxDigits)
}

func tooManyDigits(limit int, detail string) error {
	return ValueError(fmt.Sprintf("Exceeds the limit (%d digits) for integer string conversion%s; "+
		"use sys.set_int_max_str_digits() to increase the limit", limit, detail))
}

func baseOf(code rune) int {
	switch code {
	case 'b':
		return 2
	case 'o':
		return 8
	case 'x', 'X':
		return 16
	}
	return 10
}

func appendDigits(m meter.Meter, dst []byte, negative bool, digits []byte, spec *fmtspec.Spec) ([]byte, error) {
	if spec.Type == 'X' {
		toUpper(digits)
	}
	if spec.Precision > len(digits) {
		padded, err := grow(m, nil, spec.Precision)
		if err != nil {
			return nil, err
		}
		digits = append(appendZeros(padded, spec.Precision-len(digits)), digits...)
	}
	p := Parts{Negative: negative, Digits: digits}
	if spec.Alternate {
		switch spec.Type {
		case 'b':
			p.Prefix = "0b"
		case 'o':
			p.Prefix = "0o"
		case 'x':
			p.Prefix = "0x"
		case 'X':
			p.Prefix = "0X"
		}
	}
	return p.Append(m, dst, spec)
}

func appendChar(m meter.Meter, dst []byte, n int64, spec *fmtspec.Spec) ([]byte, error) {
	if n < 0 || n > utf8.MaxRune {
		return nil, OverflowError("%c arg not in range(0x110000)")
	}
	char := string(rune(n))
	if !utf8.ValidRune(rune(n)) {
		char = string([]byte{0xED, 0x80 | byte(n>>6&0x3F), 0x80 | byte(n&0x3F)})
	}
	return spec.AppendPadded(m, dst, char, 1)
}
