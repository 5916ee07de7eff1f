package decnum

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/coil/coil/internal/text/bigint"
)

// A nat is a natural number. large is nil exactly when the number fits in small.
type nat struct {
	small uint64
	large *big.Int
}

var tens = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

var natOne = nat{small: 1}

func natOf(n *big.Int) nat {
	if n.IsUint64() {
		return nat{small: n.Uint64()}
	}
	return nat{large: n}
}

func (a nat) big() *big.Int {
	if a.large != nil {
		return a.large
	}
	return new(big.Int).SetUint64(a.small)
}

func (a nat) isZero() bool { return a == nat{} }

func (a nat) isOdd() bool { return a.small&1 == 1 || a.large != nil && a.large.Bit(0) == 1 }

func (a nat) compare(b nat) int {
	switch {
	case a.large == nil && b.large == nil:
		return cmp.Compare(a.small, b.small)
	case a.large == nil:
		return -1
	case b.large == nil:
		return 1
	}
	return a.large.Cmp(b.large)
}

func (c *Calc) add(a, b nat) nat {
	if sum, carry := bits.Add64(a.small, b.small, 0); carry == 0 && a.large == nil && b.large == nil {
		return nat{small: sum}
	}
	sum := new(big.Int).Add(a.big(), b.big())
	check(bigint.Linear(c.Meter, sum))
	return nat{large: sum}
}

// sub gives a - b, where a is not the smaller.
func (c *Calc) sub(a, b nat) nat {
	if a.large == nil {
		return nat{small: a.small - b.small}
	}
	check(bigint.Linear(c.Meter, a.large))
	return natOf(new(big.Int).Sub(a.large, b.big()))
}

func (c *Calc) mul(a, b nat) nat {
	if high, low := bits.Mul64(a.small, b.small); high == 0 && a.large == nil && b.large == nil {
		return nat{small: low}
	}
	return natOf(must(bigint.Mul(c.Meter, a.big(), b.big())))
}

func (c *Calc) quoRem(a, b nat) (q, r nat) {
	if a.large == nil && b.large == nil {
		return nat{small: a.small / b.small}, nat{small: a.small % b.small}
	}
	bigQ, bigR, err := bigint.DivMod(c.Meter, a.big(), b.big())
	check(err)
	return natOf(bigQ), natOf(bigR)
}

func (c *Calc) pow10(n int64) nat {
	const last = int64(len(tens) - 1)
	switch {
	case n <= last:
		return nat{small: tens[n]}
	case n <= 4*last:
		return c.mul(c.pow10(n-last), nat{small: tens[last]})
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
	if a.large == nil {
		n := bits.Len64(a.small) * 1233 >> 12
		if a.small >= tens[n] {
			n++
		}
		return int64(max(n, 1))
	}
	ws := a.large.Bits()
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
	if a.large != nil {
		twos = int(a.large.TrailingZeroBits())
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
	if a.large == nil {
		return strconv.AppendUint(dst, a.small, 10)
	}
	return must(bigint.Append(c.Meter, dst, a.large, 10))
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
