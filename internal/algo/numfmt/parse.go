package numfmt

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/bigint"
	"github.com/coil/coil/internal/algo/fmtspec"
	"github.com/coil/coil/internal/algo/meter"
)

// ErrSyntax says that text is not a number. The caller words the message, which quotes the text.
var ErrSyntax = errors.New("malformed number")

const asciiSpace = " \t\n\v\f\r"

// ToASCII maps the digits and spaces of all scripts to ASCII, and other foreign text to '?'.
// It prepares a str for the Parse functions; bytes go to them as they are.
func ToASCII(s string) string {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return strings.Map(foldRune, s)
		}
	}
	return s
}

func foldRune(r rune) rune {
	if r < utf8.RuneSelf {
		return r
	}
	if unicode.IsSpace(r) {
		return ' '
	}
	if d := fmtspec.DigitValue(r); d >= 0 {
		return '0' + rune(d)
	}
	return '?'
}

func trimSpace(s string) string {
	if s != "" && s[0] > ' ' && s[len(s)-1] > ' ' {
		return s
	}
	return strings.Trim(s, asciiSpace)
}

func cutSign(s string) (rest string, negative bool) {
	if s != "" && (s[0] == '+' || s[0] == '-') {
		return s[1:], s[0] == '-'
	}
	return s, false
}

// digitValue gives the value of c in base 36, or 36.
func digitValue(c byte) int {
	if isDigit(c) {
		return int(c - '0')
	}
	if c |= 0x20; c >= 'a' && c <= 'z' {
		return int(c-'a') + 10
	}
	return 36
}

// ParseInt reads text as int(text, base) does, for base 0 or 2 to 36. The result is large if that
// is not nil, else small. More than maxDigits digits are a ValueError, but in a power-of-two base.
func ParseInt(m meter.Meter, text string, base, maxDigits int) (small int64, large *big.Int, err error) {
	s, negative := cutSign(trimSpace(text))
	if len(s) > 2 && s[0] == '0' {
		if named := baseOf(rune(s[1] | 0x20)); named != 10 && (base == 0 || base == named) {
			base, s = named, strings.TrimPrefix(s[2:], "_")
		}
	}
	if base == 0 {
		if base = 10; s != "" && s[0] == '0' && strings.Trim(s, "0_") != "" {
			return 0, nil, ErrSyntax
		}
	}
	if s == "" {
		return 0, nil, ErrSyntax
	}
	count, fits := 0, true
	for i := range len(s) {
		if s[i] == '_' && i > 0 && i < len(s)-1 && s[i-1] != '_' {
			continue
		}
		d := digitValue(s[i])
		if d >= base {
			return 0, nil, ErrSyntax
		}
		count++
		fits = fits && small < math.MaxInt64/37
		small = small*int64(base) + int64(d)
	}
	if maxDigits > 0 && count > maxDigits && base&(base-1) != 0 {
		return 0, nil, tooManyDigits(maxDigits, fmt.Sprintf(": value has %d digits", count))
	}
	if fits {
		if negative {
			small = -small
		}
		return small, nil, nil
	}
	if large, err = bigint.Parse(m, strings.ReplaceAll(s, "_", ""), base); err != nil {
		return 0, nil, err
	}
	if negative {
		large.Neg(large)
	}
	if large.IsInt64() {
		return large.Int64(), nil, nil
	}
	return 0, large, nil
}

// DropUnderscores removes the underscores of s, and reports whether each stood between two digits.
func DropUnderscores(s string) (string, bool) {
	if strings.IndexByte(s, '_') < 0 {
		return s, true
	}
	for i := range len(s) {
		if s[i] == '_' && (i == 0 || i == len(s)-1 || !isDigit(s[i-1]) || !isDigit(s[i+1])) {
			return s, false
		}
	}
	return strings.ReplaceAll(s, "_", ""), true
}

// ParseFloat reads text as float(text) does.
func ParseFloat(text string) (float64, bool) {
	s, ok := DropUnderscores(trimSpace(text))
	f, n := scanFloat(s)
	return f, ok && n > 0 && n == len(s)
}

// scanFloat reads the longest float that begins s and gives its length, which is 0 if there is none.
func scanFloat(s string) (float64, int) {
	rest, negative := cutSign(s)
	whole := rest[:countDigits(rest)]
	rest = rest[len(whole):]
	fraction, exponent := "", ""
	if rest != "" && rest[0] == '.' {
		fraction = rest[1 : 1+countDigits(rest[1:])]
		rest = rest[1+len(fraction):]
	}
	if whole == "" && fraction == "" {
		return scanSpecial(s)
	}
	if rest != "" && rest[0]|0x20 == 'e' {
		if digits, _ := cutSign(rest[1:]); countDigits(digits) > 0 {
			end := len(rest) - len(digits) + countDigits(digits)
			exponent, rest = rest[1:end], rest[end:]
		}
	}
	n := len(s) - len(rest)
	if n > 700 {
		return parseLongFloat(negative, whole, fraction, exponent), n
	}
	f, _ := strconv.ParseFloat(s[:n], 64) // out of range gives an infinity, as in Python
	return f, n
}

// parseLongFloat first moves the point to the front, since strconv miscounts very long whole parts
// and cuts exponents short.
func parseLongFloat(negative bool, whole, fraction, exponent string) float64 {
	exp, _ := strconv.ParseInt(exponent, 10, 48) // absent gives 0; out of range, the nearest bound
	digits := strings.TrimLeft(whole+fraction, "0")
	exp += int64(len(digits) - len(fraction))
	f, _ := strconv.ParseFloat("0."+digits+"e"+strconv.FormatInt(exp, 10), 64)
	if negative {
		return -f
	}
	return f
}

func scanSpecial(s string) (float64, int) {
	rest, negative := cutSign(s)
	for _, word := range [...]string{"infinity", "inf", "nan"} {
		if len(rest) >= len(word) && strings.EqualFold(rest[:len(word)], word) {
			f := math.Inf(1)
			if word == "nan" {
				f = math.Float64frombits(0x7FF8 << 48)
			}
			if negative {
				f = math.Copysign(f, -1)
			}
			return f, len(s) - len(rest) + len(word)
		}
	}
	return 0, 0
}

// ParseComplex reads text, already free of underscores, as complex(text) does.
func ParseComplex(text string) (complex128, bool) {
	s := trimSpace(text)
	if len(s) > 1 && s[0] == '(' && s[len(s)-1] == ')' {
		s = trimSpace(s[1 : len(s)-1])
	}
	re, n := scanFloat(s)
	if n > 0 && n == len(s) {
		return complex(re, 0), true
	}
	if n > 0 && (s[n] == '+' || s[n] == '-') {
		s = s[n:]
	} else {
		re = 0
	}
	if s == "" || s[len(s)-1]|0x20 != 'j' {
		return 0, false
	}
	switch s = s[:len(s)-1]; s {
	case "", "+":
		return complex(re, 1), true
	case "-":
		return complex(re, -1), true
	}
	im, n := scanFloat(s)
	return complex(re, im), n == len(s)
}
