package bigint

import (
	"math/big"

	"github.com/coil/coil/internal/algo/meter"
)

const (
	// gcdWords is the size up to which math/big's quadratic GCD counts as one piece.
	gcdWords = 1024
	// leadBits is how much of two larger numbers is examined to shorten both by half as much.
	leadBits = 4096
)

// A pair is two numbers that Euclid's algorithm transforms together.
type pair [2]*big.Int

// GCD gives the greatest common divisor, which is never negative.
func GCD(m meter.Meter, x, y *big.Int) (*big.Int, error) {
	if words(x) < words(y) {
		x, y = y, x
	}
	if words(y) == 1 {
		return gcdWithWord(x, uint(y.Bits()[0])), Linear(m, x)
	}
	if words(x) <= shortWords && y.Sign() != 0 {
		return shortGCD(x, y), m.Spend(words(x) * words(y))
	}
	p, _, err := shorten(m, pair{abs(x), abs(y)}, pair{new(big.Int), new(big.Int)})
	if err != nil || p[1].Sign() == 0 {
		return p[0], err
	}
	return new(big.Int).GCD(nil, nil, p[0], p[1]), nil
}

// inverse gives the inverse of x, which is in [0, mod), or nil if it has none.
func inverse(m meter.Meter, x, mod *big.Int) (*big.Int, error) {
	// Throughout, p[i] is congruent to co[i] * x.
	p, co, err := shorten(m, pair{mod, x}, pair{new(big.Int), one})
	if err != nil {
		return nil, err
	}
	row := pair{new(big.Int), new(big.Int)}
	if new(big.Int).GCD(row[0], row[1], p[0], p[1]).Cmp(one) != 0 {
		return nil, nil
	}
	z, err := dot(m, row, co)
	if err == nil {
		_, z, err = DivMod(m, z, mod)
	}
	return z, err
}

// shorten reduces p, keeping its divisors, until it is small or holds a zero, and applies the
// same steps to co. It pays for the GCD that remains.
func shorten(m meter.Meter, p, co pair) (_, _ pair, err error) {
	for {
		if p[0].Cmp(p[1]) < 0 {
			p, co = pair{p[1], p[0]}, pair{co[1], co[0]}
		}
		if words(p[0]) <= gcdWords || p[1].Sign() == 0 {
			return p, co, m.Spend(words(p[0]) * words(p[1]))
		}
		rows, err := euclidSteps(m, p)
		if err != nil {
			return p, co, err
		}
		var nextP, nextCo pair
		for i, row := range rows {
			if nextP[i], err = dot(m, row, p); err != nil {
				return p, co, err
			}
			if nextCo[i], err = dot(m, row, co); err != nil {
				return p, co, err
			}
			if nextP[i].Sign() < 0 {
				nextP[i].Neg(nextP[i])
				nextCo[i].Neg(nextCo[i])
			}
		}
		p, co = nextP, nextCo
	}
}

// euclidSteps gives a matrix of determinant ±1 that shortens p: many steps judged from the leading
// bits (Lehmer's method), or else one full division.
func euclidSteps(m meter.Meter, p pair) ([2]pair, error) {
	rows := [2]pair{{big.NewInt(1), new(big.Int)}, {new(big.Int), big.NewInt(1)}}
	step := func(q *big.Int) {
		var t big.Int
		rows[0][0].Sub(rows[0][0], t.Mul(q, rows[1][0]))
		rows[0][1].Sub(rows[0][1], t.Mul(q, rows[1][1]))
		rows[0], rows[1] = rows[1], rows[0]
	}
	drop := uint(p[0].BitLen() - leadBits)
	a, b := new(big.Int).Rsh(p[0], drop), new(big.Int).Rsh(p[1], drop)
	if b.BitLen() <= leadBits/2+wordBits {
		q, _, err := DivMod(m, p[0], p[1])
		if err == nil {
			step(q)
		}
		return rows, err
	}
	for q, r := new(big.Int), new(big.Int); b.BitLen() > leadBits/2+wordBits; a, b, r = b, r, a {
		q.QuoRem(a, b, r)
		step(q)
	}
	return rows, m.Spend(leadBits * 64)
}

func dot(m meter.Meter, a, b pair) (*big.Int, error) {
	x, err := Mul(m, a[0], b[0])
	if err != nil {
		return nil, err
	}
	y, err := Mul(m, a[1], b[1])
	if err != nil {
		return nil, err
	}
	return x.Add(x, y), nil
}
