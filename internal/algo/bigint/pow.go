package bigint

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/coil/coil/internal/algo/meter"
)

// Pow gives x ** n for n that is not negative.
func Pow(m meter.Meter, x, n *big.Int) (*big.Int, error) {
	switch {
	case n.Sign() == 0:
		return big.NewInt(1), nil
	case x.BitLen() <= 1 && n.Bit(0) == 0:
		return abs(x), nil
	case x.BitLen() <= 1:
		return x, nil
	case !n.IsInt64():
		return nil, m.Reserve(-1)
	}
	return PowUint(m, x, n.Uint64())
}

// PowUint gives x ** n.
func PowUint(m meter.Meter, x *big.Int, n uint64) (*big.Int, error) {
	if n == 0 {
		return big.NewInt(1), nil
	}
	twos := x.TrailingZeroBits()
	if float64(x.BitLen())*float64(n) > smallWords*wordBits && x.Sign() != 0 {
		frac, exp := Frexp(x)
		log := math.Log2(math.Abs(frac)) + float64(exp)
		// The odd part needs room to be multiplied in; the twos are one shift.
		if err := reserveBits(m, (log+2*(log-float64(twos)))*float64(n), 1); err != nil {
			return nil, err
		}
	}
	odd := new(big.Int).Rsh(x, twos)
	z := odd
	var err error
	for i := bits.Len64(n) - 2; i >= 0; i-- {
		if z, err = mul(m, z, z); err == nil && n>>i&1 == 1 {
			z, err = mul(m, z, odd)
		}
		if err != nil {
			return nil, err
		}
	}
	if twos == 0 {
		return z, nil
	}
	return Lsh(m, z, uint64(twos)*n)
}

// PowMod gives x ** n modulo mod, with the sign of mod, which is not zero.
// It gives nil if n is negative and x has no inverse.
func PowMod(m meter.Meter, x, n, mod *big.Int) (*big.Int, error) {
	size := abs(mod)
	if size.BitLen() == 1 {
		return new(big.Int), nil
	}
	_, x, err := DivMod(m, x, size)
	if err != nil {
		return nil, err
	}
	if n.Sign() < 0 {
		if x, err = inverse(m, x, size); x == nil {
			return nil, err
		}
	}
	z, err := powMod(m, x, abs(n), size)
	if err == nil && mod.Sign() < 0 && z.Sign() != 0 {
		z = new(big.Int).Add(z, mod)
	}
	return z, err
}

func powMod(m meter.Meter, x, n, mod *big.Int) (*big.Int, error) {
	w := float64(words(mod) + 4)
	if c := w * w * float64(n.BitLen()+16); c <= 16*pieceCost {
		if err := m.Spend(int(c) / 4); err != nil {
			return nil, err
		}
		return new(big.Int).Exp(x, n, mod), nil
	}
	if err := reserveBits(m, float64(mod.BitLen()), 8); err != nil {
		return nil, err
	}
	mulMod := func(a, b *big.Int) (*big.Int, error) {
		z, err := mul(m, a, b)
		if err == nil {
			_, z, err = quoRem(m, z, mod)
		}
		return z, err
	}
	z := big.NewInt(1)
	var err error
	for i := n.BitLen() - 1; i >= 0 && err == nil; i-- {
		if z, err = mulMod(z, z); err == nil && n.Bit(i) == 1 {
			z, err = mulMod(z, x)
		}
	}
	return z, err
}
