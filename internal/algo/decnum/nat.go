package decnum

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/coil/coil/internal/algo/bigint"
)

// A nat is a natural number. One that fits in 128 bits, as the default 28 digits do, is in upper
// and small and needs no allocation; any other is in large alone.
type nat struct {
	upper, small uint64
	large        *big.Int
}

var tens = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

var natOne = nat{small: 1}

func natOf(n *big.Int) nat {
	if n.BitLen() > 128 {
		return nat{large: n}
	}
	return nat{upper: bigint.Chunk(n, 1), small: bigint.Chunk(n, 0)}
}

func (a nat) big() *big.Int {
	if a.large != nil {
		return a.large
	}
	n := new(struct {
		big.Int
		room [2]big.Word
	})
	n.room = [2]big.Word{big.Word(a.small), big.Word(a.upper)}
	return n.SetBits(n.room[:])
}

func (a nat) isZero() bool { return a == nat{} }

// isSmall reports whether a is in small alone.
func (a nat) isSmall() bool { return a.upper == 0 && a.large == nil }

func (a nat) isOdd() bool { return a.small&1 == 1 || a.large != nil && a.large.Bit(0) == 1 }

func (a nat) compare(b nat) int {
	switch {
	case a.large != nil && b.large != nil:
		return a.large.Cmp(b.large)
	case a.large != nil:
		return 1
	case b.large != nil:
		return -1
	case a.upper != b.upper:
		return cmp.Compare(a.upper, b.upper)
	}
	return cmp.Compare(a.small, b.small)
}

func (c *Calc) add(a, b nat) nat {
	low, carry := bits.Add64(a.small, b.small, 0)
	if high, carry := bits.Add64(a.upper, b.upper, carry); carry == 0 && a.large == nil && b.large == nil {
		return nat{upper: high, small: low}
	}
	sum := new(big.Int).Add(a.big(), b.big())
	check(bigint.Linear(c.Meter, sum))
	return nat{large: sum}
}

// sub gives a - b, where a is not the smaller.
func (c *Calc) sub(a, b nat) nat {
	if a.large == nil {
		low, borrow := bits.Sub64(a.small, b.small, 0)
		return nat{upper: a.upper - b.upper - borrow, small: low}
	}
	check(bigint.Linear(c.Meter, a.large))
	return natOf(new(big.Int).Sub(a.large, b.big()))
}

func (c *Calc) mul(a, b nat) nat {
	if a.isSmall() {
		a, b = b, a
	}
	if a.large == nil && b.isSmall() {
		middle, low := bits.Mul64(a.small, b.small)
		over, high := bits.Mul64(a.upper, b.small)
		if high, carry := bits.Add64(high, middle, 0); over|carry == 0 {
			return nat{upper: high, small: low}
		}
	}
	return natOf(must(bigint.Mul(c.Meter, a.big(), b.big())))
}

func (c *Calc) quoRem(a, b nat) (q, r nat) {
	switch {
	case a.large != nil || b.large != nil:
		bigQ, bigR, err := bigint.DivMod(c.Meter, a.big(), b.big())
		check(err)
		return natOf(bigQ), natOf(bigR)
	case b.upper == 0:
		q.upper = a.upper / b.small
		q.small, r.small = bits.Div64(a.upper%b.small, a.small, b.small)
		return q, r
	}
	// Dividing by b's leading 64 bits gives the quotient or one more; so one less is safe.
	shift := bits.LeadingZeros64(b.upper)
	guess, _ := bits.Div64(a.upper>>1, a.upper<<63|a.small>>1, b.upper<<shift|b.small>>(64-shift))
	q.small = max(guess>>(63-shift), 1) - 1
	if r = c.sub(a, c.mul(q, b)); r.compare(b) >= 0 {
		q.small, r = q.small+1, c.sub(r, b)
	}
	return q, r
}

func (c *Calc) pow10(n int64) nat {
	switch {
	case n <= wordDigits:
		return nat{small: tens[n]}
	case n <= 2*wordDigits:
		return c.mul(nat{small: tens[n-wordDigits]}, nat{small: tens[wordDigits]})
	case n <= maxPower:
		return nat{large: &powers()[n]}
	}
	return nat{large: must(bigint.PowUint(c.Meter, big.NewInt(10), uint64(n)))}
}

// shiftUp gives a with n zeros appended.
func (c *Calc) shiftUp(a nat, n int64) nat {
	if n == 0 || a.isZero() {
		return a
	}
	return c.mul(a, c.pow10(n))
}

// cut splits off the last n digits of a.
func (c *Calc) cut(a nat, n int64) (high, low nat) {
	if n >= c.digits(a) {
		return nat{}, a
	}
	return c.quoRem(a, c.pow10(n))
}

// digits gives the length of a in decimal, which is 1 for zero.
func (c *Calc) digits(a nat) int64 {
	// 1233/4096 is just under log10(2).
	if a.isSmall() {
		n := bits.Len64(a.small) * 1233 >> 12
		if a.small >= tens[n] {
			n++
		}
		return int64(max(n, 1))
	}
	if a.large == nil {
		n := int64(64+bits.Len64(a.upper)) * 1233 >> 12
		if a.compare(c.pow10(n)) >= 0 {
			n++
		}
		return n
	}
	ws := a.large.Bits()
	if len(ws) <= 2*maxWords {
		return words(ws).digits()
	}
	top := float64(ws[len(ws)-1]) + float64(ws[len(ws)-2])/(1<<bits.UintSize)
	log := math.Log10(top) + float64(len(ws)-1)*(bits.UintSize*math.Ln2/math.Ln10)
	n := math.Round(log)
	if math.Abs(log-n) > log*1e-13 {
		return int64(log) + 1
	}
	if a.compare(c.pow10(int64(n))) < 0 {
		return int64(n)
	}
	return int64(n) + 1
}

// stripZeros removes up to limit trailing zeros from a, which is not zero, and counts them.
func (c *Calc) stripZeros(a nat, limit int64) (nat, int64) {
	twos := bits.TrailingZeros64(a.small)
	if twos == 64 {
		twos = int(a.big().TrailingZeroBits())
	}
	limit = max(min(limit, int64(twos)), 0)
	count := int64(0)
	for step := int64(1) << bits.Len64(uint64(limit)) >> 1; step > 0; step >>= 1 {
		if count+step <= limit {
			if high, low := c.cut(a, step); low.isZero() {
				a, count = high, count+step
			}
		}
	}
	return a, count
}

func (c *Calc) appendNat(dst []byte, a nat) []byte {
	if a.isSmall() {
		return strconv.AppendUint(dst, a.small, 10)
	}
	if a.large == nil && a.upper < tens[wordDigits] {
		high, low := bits.Div64(a.upper, a.small, tens[wordDigits])
		dst = strconv.AppendUint(dst, high, 10)
		return strconv.AppendUint(append(dst, "000000000000000000"[:wordDigits-c.digits(nat{small: low})]...), low, 10)
	}
	return must(bigint.Append(c.Meter, dst, a.big(), 10))
}

// parseNat reads the decimal digits of high and then low.
func (c *Calc) parseNat(high, low string) nat {
	if len(high)+len(low) >= len(tens) {
		return natOf(must(bigint.Parse(c.Meter, high+low, 10)))
	}
	var n uint64
	for _, s := range [...]string{high, low} {
		for i := range len(s) {
			n = n*10 + uint64(s[i]-'0')
		}
	}
	return nat{small: n}
}
