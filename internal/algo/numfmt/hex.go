package numfmt

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// Hex gives f as float.hex does.
func Hex(f float64) string {
	if math.IsInf(f, 0) || f != f {
		return Repr(f)
	}
	sign := ""
	if math.Signbit(f) {
		sign = "-"
	}
	if f == 0 {
		return sign + "0x0.0p+0"
	}
	bits := math.Float64bits(f)
	exp := int(bits >> 52 & 0x7FF)
	return fmt.Sprintf("%s0x%d.%013xp%+d", sign, min(exp, 1), bits&(1<<52-1), max(exp, 1)-1023)
}

// ParseHex reads text as float.fromhex does.
func ParseHex(text string) (float64, error) {
	const invalid = ValueError("invalid hexadecimal floating-point string")
	s := strings.Trim(text, asciiSpace)
	if f, n := scanSpecial(s); n > 0 && n == len(s) {
		return f, nil
	}
	s, negative := cutSign(s)
	if len(s) > 1 && s[0] == '0' && s[1]|0x20 == 'x' {
		s = s[2:]
	}
	var exp int64
	if i := strings.IndexAny(s, "pP"); i >= 0 {
		digits, _ := cutSign(s[i+1:])
		if digits == "" || countDigits(digits) != len(digits) {
			return 0, invalid
		}
		exp, _ = strconv.ParseInt(s[i+1:], 10, 48) // out of range gives the nearest bound
		s = s[:i]
	}
	whole, fraction, _ := strings.Cut(s, ".")
	if whole == "" && fraction == "" {
		return 0, invalid
	}
	exp -= 4 * int64(len(fraction))
	var mantissa uint64 // the leading digits, made odd if later ones are not all zero
	for _, digits := range [...]string{whole, fraction} {
		for i := range len(digits) {
			switch d := digitValue(digits[i]); {
			case d >= 16:
				return 0, invalid
			case mantissa>>60 == 0:
				mantissa = mantissa<<4 | uint64(d)
			default:
				mantissa |= uint64(min(d, 1))
				exp += 4
			}
		}
	}
	exact := new(big.Float).SetUint64(mantissa)
	f, _ := exact.SetMantExp(exact, int(min(max(exp, -2000), 2000))).Float64()
	if math.IsInf(f, 0) {
		return 0, OverflowError("hexadecimal value too large to represent as a float")
	}
	if negative {
		f = -f
	}
	return f, nil
}
