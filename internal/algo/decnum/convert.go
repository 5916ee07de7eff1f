package decnum

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/coil/coil/internal/algo/bigint"
)

// Parse reads a numeric string and fits it to the context.
func (c *Calc) Parse(s string) Decimal {
	var d Decimal
	if s != "" && (s[0] == '+' || s[0] == '-') {
		d.Neg, s = s[0] == '-', s[1:]
	}
	whole, s := cutDigits(s)
	fraction := ""
	if s != "" && s[0] == '.' {
		if fraction, s = cutDigits(s[1:]); whole == "" && fraction == "" {
			return c.invalid(ConversionSyntax)
		}
	} else if whole == "" {
		return c.parseSpecial(d, strings.ToLower(s))
	}
	if s != "" {
		if s[0]|0x20 != 'e' || !isExponent(s[1:]) {
			return c.invalid(ConversionSyntax)
		}
		d.Exp, _ = strconv.ParseInt(s[1:], 10, 63) // out of range gives a bound, itself out of every range
	}
	d.coef, d.Exp = c.parseNat(whole, fraction), d.Exp-int64(len(fraction))
	return c.Fit(d)
}

func isExponent(s string) bool {
	if s != "" && (s[0] == '+' || s[0] == '-') {
		s = s[1:]
	}
	digits, rest := cutDigits(s)
	return digits != "" && rest == ""
}

func cutDigits(s string) (digits, rest string) {
	n := 0
	for n < len(s) && s[n] >= '0' && s[n] <= '9' {
		n++
	}
	return s[:n], s[n:]
}

func (c *Calc) parseSpecial(d Decimal, s string) Decimal {
	if s == "inf" || s == "infinity" {
		return infinity(d.Neg)
	}
	if d.Form = QuietNaN; strings.HasPrefix(s, "s") {
		d.Form, s = SignalingNaN, s[1:]
	}
	s, ok := strings.CutPrefix(s, "nan")
	payload, rest := cutDigits(s)
	if !ok || rest != "" || int64(len(strings.TrimLeft(payload, "0"))) > c.maxPayload() {
		return c.invalid(ConversionSyntax)
	}
	d.coef = c.parseNat(payload, "")
	return d
}

// Adopt is Fit for a conversion, in which a payload that is too long is an error.
func (c *Calc) Adopt(d Decimal) Decimal {
	if d.IsNaN() && !d.coef.isZero() && c.digits(d.coef) > c.maxPayload() {
		return c.invalid(ConversionSyntax)
	}
	return c.Fit(d)
}

// FromFloat gives f exactly.
func (c *Calc) FromFloat(f float64) Decimal {
	switch {
	case f != f:
		return Decimal{Form: QuietNaN}
	case math.IsInf(f, 0):
		return infinity(f < 0)
	case f == math.Trunc(f):
		return FromBig(bigint.FromFloat(f)).WithSign(math.Signbit(f))
	}
	frac, exp := math.Frexp(math.Abs(f))
	mantissa := uint64(frac * (1 << 53))
	twos := bits.TrailingZeros64(mantissa)
	places := 53 - exp - twos
	fives := natOf(new(big.Int).Rsh(c.pow10(int64(places)).big(), uint(places)))
	return Decimal{coef: c.mul(nat{small: mantissa >> twos}, fives), Exp: -int64(places), Neg: f < 0}
}

// Float gives the float nearest to d.
func (c *Calc) Float(d Decimal) float64 {
	var f float64
	switch adjusted := c.Adjusted(d); {
	case d.IsNaN():
		f = math.Float64frombits(0x7FF8 << 48)
	case d.IsZero() || adjusted < -400:
	case d.Form == Infinite || adjusted > 400:
		f = math.Inf(1)
	case d.coef.isSmall() && d.coef.small < 1<<53 && d.Exp <= 0 && d.Exp >= -22:
		f = float64(d.coef.small) / math.Pow10(int(-d.Exp))
	default:
		f = must(bigint.TrueDiv(c.Meter, c.shiftUp(d.coef, max(d.Exp, 0)).big(), c.pow10(max(-d.Exp, 0)).big()))
	}
	if d.Neg {
		return -f
	}
	return f
}

func (d Decimal) signedCoef() *big.Int {
	if d.Neg {
		return new(big.Int).Neg(d.coef.big())
	}
	return d.coef.big()
}

// Int rounds finite d to an integer.
func (c *Calc) Int(d Decimal, mode Rounding) *big.Int {
	d, _ = c.rescale(d, 0, mode)
	return d.signedCoef()
}

// Ratio gives finite d in lowest terms.
func (c *Calc) Ratio(d Decimal) (num, den *big.Int) {
	if d.Exp >= 0 || d.IsZero() {
		return c.Int(d, Down), big.NewInt(1)
	}
	scale := c.pow10(-d.Exp)
	common := natOf(must(bigint.GCD(c.Meter, d.coef.big(), scale.big())))
	d.coef, _ = c.quoRem(d.coef, common)
	scale, _ = c.quoRem(scale, common)
	return d.signedCoef(), scale.big()
}

// Residue gives the magnitude of finite d modulo a prime, which is how Python hashes numbers.
func (c *Calc) Residue(d Decimal, prime uint64) uint64 {
	p := nat{small: prime}
	_, r := c.quoRem(d.coef, p)
	residue, factor, n := r.small, uint64(10), d.Exp
	if n < 0 { // the inverse of ten is whichever of (k*prime+1)/10 is whole
		k := uint64(1)
		for (k*(prime%10)+1)%10 != 0 {
			k++
		}
		factor, n = k*(prime/10)+(k*(prime%10)+1)/10, -n
	}
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			residue = mulMod(residue, factor, prime)
		}
		factor = mulMod(factor, factor, prime)
	}
	return residue
}

func mulMod(x, y, m uint64) uint64 {
	high, low := bits.Mul64(x, y)
	return bits.Rem64(high, low, m)
}

// Digits gives the coefficient as text, which for a NaN with no payload is empty.
func (c *Calc) Digits(d Decimal) []byte {
	if d.IsNaN() && d.coef.isZero() {
		return nil
	}
	return c.appendNat(nil, d.coef)
}
