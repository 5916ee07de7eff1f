package bigint

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/coil/coil/internal/algo/meter"
)

// DivMod gives the quotient rounded down and the remainder with the sign of y, which is not zero.
func DivMod(m meter.Meter, x, y *big.Int) (q, r *big.Int, err error) {
	if words(x) <= smallWords {
		q, r = new(big.Int).QuoRem(x, y, new(big.Int))
	} else {
		if err := reserveBits(m, float64(words(x))*wordBits, 2); err != nil {
			return nil, nil, err
		}
		if q, r, err = quoRem(m, abs(x), abs(y)); err != nil {
			return nil, nil, err
		}
		if x.Sign() != y.Sign() {
			q.Neg(q)
		}
		if x.Sign() < 0 {
			r.Neg(r)
		}
	}
	if r.Sign() != 0 && r.Sign() != y.Sign() {
		if err := Linear(m, y); err != nil {
			return nil, nil, err
		}
		q.Sub(q, one)
		r.Add(r, y)
	}
	if cap(r.Bits()) > 2*words(r)+smallWords { // a short remainder must not keep the dividend's room
		r = new(big.Int).Set(r)
	}
	return q, r, nil
}

// quoRem divides non-negative numbers. It halves a long quotient, and finds a short one from the
// leading words alone.
func quoRem(m meter.Meter, x, y *big.Int) (q, r *big.Int, err error) {
	n := max(words(x)-words(y)+1, 1)
	if c := cost(n, words(y)); c <= pieceCost/4 || n <= 4 {
		if err := m.Spend(2 * c); err != nil {
			return nil, nil, err
		}
		q, r = new(big.Int).QuoRem(x, y, new(big.Int))
		return q, r, nil
	}
	if words(y) > n+2 {
		return quoRemShort(m, x, y, words(y)-n-1)
	}
	k := n / 2
	x1, x0 := split(x, k)
	high, r, err := quoRem(m, x1, y)
	if err != nil {
		return nil, nil, err
	}
	low, r, err := quoRem(m, join(r, x0, k), y)
	if err != nil {
		return nil, nil, err
	}
	return join(high, low, k), r, nil
}

// quoRemShort guesses the quotient without the low k words; the guess is at most one too large.
func quoRemShort(m meter.Meter, x, y *big.Int, k int) (q, r *big.Int, err error) {
	x1, x0 := split(x, k)
	y1, y0 := split(y, k)
	if q, r, err = quoRem(m, x1, y1); err != nil {
		return nil, nil, err
	}
	owed, err := mul(m, q, y0)
	if err != nil {
		return nil, nil, err
	}
	r = join(r, x0, k)
	for r.Sub(r, owed); r.Sign() < 0; r.Add(r, y) {
		q.Sub(q, one)
	}
	return q, r, nil
}

// Float64 gives the float nearest to x, ties to even; an infinity if x is out of range.
func Float64(x *big.Int) float64 {
	if x.BitLen() > 1024 {
		return math.Inf(x.Sign())
	}
	f, _ := x.Float64()
	return f
}

// Frexp gives x rounded to frac * 2**exp, with the magnitude of frac in [0.5, 1), at any size.
func Frexp(x *big.Int) (frac float64, exp int) {
	k := max(words(x)-4, 0)
	top, rest := split(x, k)
	if rest.Sign() != 0 {
		top = new(big.Int).Or(top, one) // breaks a tie that the lost words would
	}
	frac, exp = math.Frexp(Float64(top))
	return frac * float64(x.Sign()), exp + k*wordBits
}

// FromFloat gives the integer part of a finite float.
func FromFloat(f float64) *big.Int {
	if math.Abs(f) < 1<<63 {
		return big.NewInt(int64(f))
	}
	frac, exp := math.Frexp(f)
	z := big.NewInt(int64(frac * (1 << 53)))
	return z.Lsh(z, uint(exp-53))
}

// TrueDiv gives the float nearest to x / y, or an infinity if that is out of range. y is not zero.
func TrueDiv(m meter.Meter, x, y *big.Int) (float64, error) {
	sign := 1.0
	if (x.Sign() < 0) != (y.Sign() < 0) {
		sign = -1
	}
	gap := x.BitLen() - y.BitLen()
	switch {
	case x.Sign() == 0 || gap < -1080:
		return math.Copysign(0, sign), nil
	case gap > 1025:
		return math.Inf(int(sign)), nil
	}
	// A quotient of 60 bits or so, made odd if inexact, rounds as the true one does.
	shift := 60 - gap
	x, y = abs(x), abs(y)
	var err error
	if shift > 0 {
		x, err = Lsh(m, x, uint64(shift))
	} else {
		y, err = Lsh(m, y, uint64(-shift))
	}
	if err != nil {
		return 0, err
	}
	q, r, err := DivMod(m, x, y)
	if err != nil {
		return 0, err
	}
	var exact big.Float
	exact.SetUint64(q.Uint64() | uint64(r.Sign()))
	f, _ := exact.SetMantExp(&exact, -shift).Float64()
	return sign * f, nil
}

// Sqrt gives the floor of the square root of x, which is not negative.
func Sqrt(m meter.Meter, x *big.Int) (*big.Int, error) {
	if words(x) <= shortWords-1 {
		return shortSqrt(x), m.Spend(words(x) * words(x))
	}
	if err := Linear(m, x); err != nil {
		return nil, err
	}
	// The root of the top half has half of the bits right, and one Newton step doubles them.
	k := uint(x.BitLen()/4 - 1)
	root, err := Sqrt(m, new(big.Int).Rsh(x, 2*k))
	if err != nil {
		return nil, err
	}
	root.Lsh(root.Add(root, one), k)
	q, _, err := DivMod(m, x, root)
	if err != nil {
		return nil, err
	}
	for root.Rsh(root.Add(root, q), 1); ; root.Sub(root, one) {
		square, err := Mul(m, root, root)
		if err != nil || square.Cmp(x) <= 0 {
			return root, err
		}
	}
}

// Residue gives the magnitude of x modulo n, in one pass and without allocating.
func Residue(x *big.Int, n uint64) (r uint64) {
	for _, w := range slices.Backward(x.Bits()) {
		_, r = bits.Div64(r>>(64-wordBits), r<<(wordBits-1)<<1|uint64(w), n)
	}
	return r
}

// shortSqrt is Newton's method from just above a float's root, which has some 50 bits right already.
func shortSqrt(x *big.Int) *big.Int {
	if x.Sign() == 0 {
		return new(big.Int)
	}
	var quotient, rest big.Int
	drop := uint(max(x.BitLen()-63, 0)+1) &^ 1
	top := quotient.Rsh(x, drop).Uint64()
	root := new(big.Int).SetUint64(uint64(math.Sqrt(float64(top))*(1<<20)) + 4)
	root.Rsh(root.Lsh(root, drop/2), 20)
	for {
		if quotient.QuoRem(x, root, &rest); quotient.Cmp(root) >= 0 {
			return root
		}
		root.Rsh(root.Add(root, &quotient), 1)
	}
}

// Chunk gives the n-th 64 bits of x's magnitude, from the lowest.
func Chunk(x *big.Int, n int) (chunk uint64) {
	const per = 64 / wordBits
	for i := n * per; i < min(words(x), (n+1)*per); i++ {
		chunk |= uint64(x.Bits()[i]) << (i % per * wordBits)
	}
	return chunk
}
