package decnum

import (
	"cmp"
	"math/big"
	"math/bits"
)

// Quick does the common arithmetic in scratch space of its own, in a short and bounded time: on finite
// operands of up to about 150 digits, with a result well within range. Each method that reports true
// has left what the Calc method of that name would give in Result and Raised; if not, a Calc must do the work.
type Quick struct {
	Result Decimal
	Raised Condition

	a, b    [2]big.Word
	x, y, z [scratchWords]big.Word
}

// set makes d, which is finite, another number. It goes field by field, as CopyResult does: a processor
// stalls on a wide read of what it has just written in narrow parts.
func (d *Decimal) set(coef nat, exp int64, neg bool) {
	d.coef.upper, d.coef.small, d.Exp, d.Neg = coef.upper, coef.small, exp, neg
	if d.coef.large != coef.large {
		d.coef.large = coef.large
	}
}

// CopyResult sets z, which is zero, to the Result.
func (q *Quick) CopyResult(z *Decimal) {
	r := &q.Result
	z.set(nat{r.coef.upper, r.coef.small, r.coef.large}, r.Exp, r.Neg)
}

// IsShort reports whether the Size of d is zero.
func (d *Decimal) IsShort() bool { return d.coef.large == nil }

// SetInt sets d, which is finite, to n.
func (d *Decimal) SetInt(n int64) { d.set(nat{small: uint64(max(n, -n))}, 0, n < 0) }

// view gives the coefficient of an operand that Quick takes.
func view(d *Decimal, room *[2]big.Word) (words, bool) {
	if large := d.coef.large; large != nil {
		return large.Bits(), d.Form == Finite && len(large.Bits()) <= maxWords
	}
	room[0], room[1] = big.Word(d.coef.small), big.Word(d.coef.upper)
	return words(room[:]).trimmed(), d.Form == Finite
}

func bothSmall(a, b *Decimal) bool {
	return a.Form|b.Form == Finite && a.coef.isSmall() && b.coef.isSmall()
}

// inRange reports whether no result of up to Prec digits with that exponent is subnormal, overflows or is clamped.
func (c *Context) inRange(exp int64) bool { return exp >= c.Emin && exp <= c.Emax-c.Prec }

// finishWord is finish for an exact coefficient of one word, as amounts of money have.
func (q *Quick) finishWord(c *Context, coef uint64, exp int64, neg bool) bool {
	if c.Prec <= wordDigits && coef >= tens[c.Prec] {
		q.z[0] = big.Word(coef)
		return q.finish(c, q.z[:1], false, exp, neg)
	}
	q.Raised = 0
	q.Result.set(nat{small: coef}, exp, neg)
	return c.inRange(exp)
}

// finish rounds to the precision. If sticky, coef is too long, and more digits that are not all zero follow it.
func (q *Quick) finish(c *Context, coef words, sticky bool, exp int64, neg bool) bool {
	digits := coef.digits()
	if q.Raised = 0; digits > maxPower {
		return false
	}
	if drop := digits - c.Prec; drop > 0 {
		if coef, exp = q.round(coef, drop, sticky, neg, c.Rounding), exp+drop; coef.compare(power(c.Prec)) == 0 {
			coef, exp = power(c.Prec-1), exp+1 // all nines rounded up
		}
	}
	q.Result.set(coef.toNat(), exp, neg)
	return c.inRange(exp)
}

// round drops the last digits of coef, at least one, and leaves the result in z.
func (q *Quick) round(coef words, drop int64, sticky, neg bool, mode Rounding) words {
	var rest uint
	z := words(q.z[:0])
	for ; drop > wordDigits; drop -= wordDigits {
		coef, rest = z.divWord(coef, uint(tens[wordDigits]))
		sticky = sticky || rest != 0
	}
	coef, rest = z.divWord(coef, uint(tens[drop]))
	if q.Raised = Rounded; rest == 0 && !sticky {
		return coef
	}
	q.Raised |= Inexact
	half := cmp.Compare(rest, uint(tens[drop]/2))
	if half == 0 && sticky {
		half = 1
	}
	var last uint // the last digit kept, or at least its parity
	if mode == ZeroFiveUp {
		_, last = words(q.y[:0]).divWord(coef, 10)
	} else if len(coef) > 0 {
		last = uint(coef[0] & 1)
	}
	if mode.roundsAway(neg, half, uint64(last)) {
		return z.add(coef, words{1})
	}
	return coef
}

// aligned gives both coefficients at the lesser exponent.
func (q *Quick) aligned(a, b *Decimal) (x, y words, ok bool) {
	x, okA := view(a, &q.a)
	y, okB := view(b, &q.b)
	exp := min(a.Exp, b.Exp)
	if !okA || !okB || max(a.Exp, b.Exp)-exp > maxPower {
		return nil, nil, false
	}
	return words(q.x[:0]).shiftUp(x, a.Exp-exp), words(q.y[:0]).shiftUp(y, b.Exp-exp), true
}

// alignedWords is aligned for coefficients that then have at most 63 bits.
func alignedWords(a, b *Decimal) (x, y uint64, ok bool) {
	if a.Exp == b.Exp {
		return a.coef.small, b.coef.small, bothSmall(a, b) && (a.coef.small|b.coef.small)>>63 == 0
	}
	exp := min(a.Exp, b.Exp)
	if !bothSmall(a, b) || max(a.Exp, b.Exp)-exp > wordDigits {
		return 0, 0, false
	}
	overX, x := bits.Mul64(a.coef.small, tens[a.Exp-exp])
	overY, y := bits.Mul64(b.coef.small, tens[b.Exp-exp])
	return x, y, overX|overY|(x|y)>>63 == 0
}

// Add tries a + b.
func (q *Quick) Add(c *Context, a, b *Decimal) bool { return q.sum(c, a, b, b.Neg) }

// Sub tries a - b.
func (q *Quick) Sub(c *Context, a, b *Decimal) bool { return q.sum(c, a, b, !b.Neg) }

func (q *Quick) sum(c *Context, a, b *Decimal, negB bool) bool {
	exp := min(a.Exp, b.Exp)
	if x, y, ok := alignedWords(a, b); ok {
		switch {
		case a.Neg == negB:
			return q.finishWord(c, x+y, exp, negB)
		case x > y:
			return q.finishWord(c, x-y, exp, a.Neg)
		case x < y:
			return q.finishWord(c, y-x, exp, negB)
		}
		return q.finishWord(c, 0, exp, c.Rounding == Floor)
	}
	x, y, ok := q.aligned(a, b)
	switch z := words(q.z[:0]); {
	case !ok:
		return false
	case a.Neg == negB:
		return q.finish(c, z.add(x, y), false, exp, negB)
	case x.compare(y) > 0:
		return q.finish(c, z.sub(x, y), false, exp, a.Neg)
	case x.compare(y) < 0:
		return q.finish(c, z.sub(y, x), false, exp, negB)
	}
	return q.finishWord(c, 0, exp, c.Rounding == Floor)
}

// Plus tries 0 + a. Like Minus and Abs, it ignores its second operand.
func (q *Quick) Plus(c *Context, a, _ *Decimal) bool { return q.sum(c, &Decimal{Exp: a.Exp}, a, a.Neg) }

// Minus tries 0 - a.
func (q *Quick) Minus(c *Context, a, _ *Decimal) bool {
	return q.sum(c, &Decimal{Exp: a.Exp}, a, !a.Neg)
}

// Abs tries to give the magnitude of a.
func (q *Quick) Abs(c *Context, a, _ *Decimal) bool { return q.sum(c, &Decimal{Exp: a.Exp}, a, false) }

// truncDiv divides words, if the quotient is within the precision.
func truncDiv(c *Context, a, b *Decimal) (quotient, rest uint64, ok bool) {
	x, y, ok := alignedWords(a, b)
	if !ok || y == 0 {
		return 0, 0, false
	}
	return x / y, x % y, c.Prec > wordDigits || x/y < tens[c.Prec]
}

// DivInt tries to give the integer part of a / b.
func (q *Quick) DivInt(c *Context, a, b *Decimal) bool {
	quotient, _, ok := truncDiv(c, a, b)
	return ok && q.finishWord(c, quotient, 0, a.Neg != b.Neg)
}

// Rem tries to give what DivInt leaves.
func (q *Quick) Rem(c *Context, a, b *Decimal) bool {
	_, rest, ok := truncDiv(c, a, b)
	return ok && q.finishWord(c, rest, min(a.Exp, b.Exp), a.Neg)
}

// Mul tries a * b.
func (q *Quick) Mul(c *Context, a, b *Decimal) bool {
	exp, neg := a.Exp+b.Exp, a.Neg != b.Neg
	if over, product := bits.Mul64(a.coef.small, b.coef.small); over == 0 && bothSmall(a, b) {
		return q.finishWord(c, product, exp, neg)
	}
	x, okA := view(a, &q.a)
	y, okB := view(b, &q.b)
	return okA && okB && q.finish(c, words(q.z[:0]).mul(x, y), false, exp, neg)
}

// Div tries a / b.
func (q *Quick) Div(c *Context, a, b *Decimal) bool {
	x, okA := view(a, &q.a)
	y, okB := view(b, &q.b)
	if !okA || !okB || len(y) == 0 {
		return false
	}
	ideal, neg, length := a.Exp-b.Exp, a.Neg != b.Neg, x.digits()
	if length < wordDigits && len(y) == 1 { // the quotient may end within a word
		shift := wordDigits - length
		if scaled := a.coef.small * tens[shift]; scaled%b.coef.small == 0 {
			coef, zeros := stripWord(scaled/b.coef.small, shift)
			return q.finishWord(c, coef, ideal-shift+zeros, neg)
		}
	}
	shift := max(c.Prec+1+y.digits()-length, 0)
	if shift > maxPower {
		return false
	}
	coef, exact := words(q.z[:0]).div(words(q.x[:0]).shiftUp(x, shift), y, q.x[:0], q.y[:0])
	for step := int64(16); exact && step > 0; { // an exact quotient is as near to the ideal exponent as it can be
		if step <= shift && len(coef) > 0 && bits.TrailingZeros(uint(coef[0])) >= int(step) {
			if shorter, rest := words(q.x[:0]).divWord(coef, uint(tens[step])); rest == 0 {
				coef, shift = append(coef[:0], shorter...), shift-step
				continue
			}
		}
		step /= 2
	}
	return len(coef) > 0 && q.finish(c, coef, !exact, ideal-shift, neg)
}

// stripWord removes up to limit trailing zeros, and counts them. The divisors are constants, for speed.
func stripWord(n uint64, limit int64) (_ uint64, count int64) {
	for ; count+4 <= limit && n%1e4 == 0; count += 4 {
		n /= 1e4
	}
	for ; count < limit && n%10 == 0; count++ {
		n /= 10
	}
	return n, count
}

// Quantize tries to round a to the exponent of b.
func (q *Quick) Quantize(c *Context, a, b *Decimal) bool {
	drop := b.Exp - a.Exp
	if drop > 0 && drop <= wordDigits && bothSmall(a, b) && a.coef.small != 0 {
		return q.quantizeWord(c, a, drop)
	}
	coef, ok := view(a, &q.a)
	switch q.Raised = 0; {
	case !ok || b.Form != Finite || !c.inRange(b.Exp) || drop > maxPower || drop < -maxPower/2:
		return false
	case drop <= 0:
		coef = words(q.z[:0]).shiftUp(coef, -drop)
	case len(coef) > 0:
		coef = q.round(coef, drop, false, a.Neg, c.Rounding)
	}
	q.Result.set(coef.toNat(), b.Exp, a.Neg)
	return coef.digits() <= c.Prec
}

func (q *Quick) quantizeWord(c *Context, a *Decimal, drop int64) bool {
	kept, rest, exp := a.coef.small/tens[drop], a.coef.small%tens[drop], a.Exp+drop
	if q.Raised = Rounded; rest != 0 {
		if q.Raised |= Inexact; c.Rounding.roundsAway(a.Neg, cmp.Compare(rest, tens[drop]/2), kept) {
			kept++
		}
	}
	q.Result.set(nat{small: kept}, exp, a.Neg)
	return c.inRange(exp) && (c.Prec > wordDigits || kept < tens[c.Prec])
}

// Cmp tries to order a and b. It sets neither Result nor Raised.
func (q *Quick) Cmp(a, b *Decimal) (order int, ok bool) {
	if x, y, ok := alignedWords(a, b); ok {
		order = cmp.Compare(x, y)
	} else if x, y, ok := q.aligned(a, b); ok {
		order = x.compare(y)
	} else {
		return 0, false
	}
	if a.Neg != b.Neg && (!a.coef.isZero() || !b.coef.isZero()) {
		order = 1
	}
	if a.Neg {
		return -order, true
	}
	return order, true
}

// Parse tries to read a sign and up to 18 digits with a point among them, exactly.
func (q *Quick) Parse(s string) bool {
	d := Decimal{Neg: s != "" && s[0] == '-'}
	if d.Neg {
		s = s[1:]
	}
	if len(s) == 0 || len(s) > int(wordDigits) || s == "." {
		return false
	}
	hasPoint := false
	for i := range len(s) {
		switch digit := s[i] - '0'; {
		case digit <= 9:
			d.coef.small = d.coef.small*10 + uint64(digit)
		case s[i] == '.' && !hasPoint:
			hasPoint, d.Exp = true, int64(i+1-len(s))
		default:
			return false
		}
	}
	q.Result.set(d.coef, d.Exp, d.Neg)
	q.Raised = 0
	return true
}

// Int tries to round d to an integer of 63 bits.
func (q *Quick) Int(d *Decimal, mode Rounding) (int64, bool) {
	c := Context{Prec: wordDigits - 1, Emax: MaxEmax, Rounding: mode}
	if !q.Quantize(&c, d, &Decimal{}) {
		return 0, false
	}
	if d.Neg {
		return -int64(q.Result.coef.small), true
	}
	return int64(q.Result.coef.small), true
}
