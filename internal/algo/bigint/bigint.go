// Package bigint is math/big under a meter, with Python's conventions for signs.
//
// math/big cannot be interrupted, so an operation that would take more than a few milliseconds
// is split into smaller ones, with the meter asked before each. Large results and their
// temporaries are reserved before any work; charging a small result is left to the caller.
// Operands are never changed, and a result may share memory with one.
package bigint

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/coil/coil/internal/algo/meter"
)

const (
	wordBits = bits.UintSize
	// smallWords is the size below which an operation is not worth metering.
	smallWords = 16
	// pieceCost bounds, in units of cost, one call to math/big: about 10 ms.
	pieceCost = 1 << 20
)

var one = big.NewInt(1)

func words(x *big.Int) int { return len(x.Bits()) }

// cost estimates the steps to multiply numbers of a and b words by Karatsuba's method.
func cost(a, b int) int {
	if a < b {
		a, b = b, a
	}
	if b <= smallWords {
		return a * (b/4 + 1)
	}
	return int(min(float64(a)*math.Pow(float64(b), 0.585), 1<<30))
}

// reserveBits reserves copies numbers of n bits each.
func reserveBits(m meter.Meter, n float64, copies int) error {
	size := n / 8 * float64(copies)
	if size >= math.MaxInt/2 {
		return m.Reserve(-1)
	}
	return m.Reserve(int(size))
}

// Linear accounts for one pass that reads or makes a number the size of x.
func Linear(m meter.Meter, x *big.Int) error {
	n := words(x)
	if n <= smallWords {
		return nil
	}
	if err := m.Reserve(n * (wordBits / 8)); err != nil {
		return err
	}
	return m.Spend(n / 2)
}

// view is the non-negative number made of ws, which it shares and cannot grow into.
func view(ws []big.Word) *big.Int { return new(big.Int).SetBits(ws[:len(ws):len(ws)]) }

func abs(x *big.Int) *big.Int { return view(x.Bits()) }

// split cuts the magnitude of x at word k, without copying.
func split(x *big.Int, k int) (high, low *big.Int) {
	ws := x.Bits()
	k = min(k, len(ws))
	return view(ws[k:]), view(ws[:k])
}

// join gives high shifted left by k words, plus low.
func join(high, low *big.Int, k int) *big.Int {
	z := new(big.Int).Lsh(high, uint(k)*wordBits)
	return z.Add(z, low)
}

// Lsh gives x << n.
func Lsh(m meter.Meter, x *big.Int, n uint64) (*big.Int, error) {
	if x.Sign() == 0 {
		return x, nil
	}
	if n > smallWords*wordBits || words(x) > smallWords {
		if err := reserveBits(m, float64(x.BitLen())+float64(n), 1); err != nil {
			return nil, err
		}
		if err := m.Spend((words(x) + int(n/wordBits)) / 2); err != nil {
			return nil, err
		}
	}
	return new(big.Int).Lsh(x, uint(n)), nil
}

// Mul gives x * y.
func Mul(m meter.Meter, x, y *big.Int) (*big.Int, error) {
	n := words(x) + words(y)
	if n <= smallWords {
		return new(big.Int).Mul(x, y), nil
	}
	copies := 1
	if cost(words(x), words(y)) > pieceCost {
		copies = 3
	}
	if err := reserveBits(m, float64(n)*wordBits, copies); err != nil {
		return nil, err
	}
	return mul(m, x, y)
}

// mul is Mul with memory already reserved. Its recursion is logarithmic in the size.
func mul(m meter.Meter, x, y *big.Int) (*big.Int, error) {
	if c := cost(words(x), words(y)); c <= pieceCost {
		if err := m.Spend(c); err != nil {
			return nil, err
		}
		return new(big.Int).Mul(x, y), nil
	}
	if words(x) < words(y) {
		x, y = y, x
	}
	k := words(x) / 2
	var z *big.Int
	var err error
	if words(y) <= k {
		z, err = mulLopsided(m, x, abs(y), k)
	} else {
		z, err = karatsuba(m, x, y, k)
	}
	if err == nil && x.Sign() != y.Sign() {
		z.Neg(z)
	}
	return z, err
}

func mulLopsided(m meter.Meter, x, y *big.Int, k int) (*big.Int, error) {
	x1, x0 := split(x, k)
	high, err := mul(m, x1, y)
	if err != nil {
		return nil, err
	}
	low, err := mul(m, x0, y)
	if err != nil {
		return nil, err
	}
	return join(high, low, k), nil
}

func karatsuba(m meter.Meter, x, y *big.Int, k int) (*big.Int, error) {
	x1, x0 := split(x, k)
	xs := new(big.Int).Add(x1, x0)
	y1, y0, ys := x1, x0, xs // math/big squares faster when it sees one operand twice
	if x != y {
		y1, y0 = split(y, k)
		ys = new(big.Int).Add(y1, y0)
	}
	mid, err := mul(m, xs, ys)
	if err != nil {
		return nil, err
	}
	high, err := mul(m, x1, y1)
	if err != nil {
		return nil, err
	}
	low, err := mul(m, x0, y0)
	if err != nil {
		return nil, err
	}
	mid.Sub(mid, high).Sub(mid, low)
	return join(join(high, mid, k), low, k), nil
}

// Product gives first * (first+1) * ... over count factors.
func Product(m meter.Meter, first *big.Int, count uint64) (*big.Int, error) {
	last := new(big.Int).SetUint64(count)
	if err := reserveBits(m, float64(last.Add(last, first).BitLen())*float64(count), 3); err != nil {
		return nil, err
	}
	return product(m, first, 0, count)
}

func product(m meter.Meter, base *big.Int, from, to uint64) (*big.Int, error) {
	if to-from == 1 || to-from <= 16 && words(base) <= 1 {
		z, factor := big.NewInt(1), new(big.Int)
		for i := from; i < to; i++ {
			z.Mul(z, factor.Add(factor.SetUint64(i), base))
		}
		return z, m.Spend(64)
	}
	if to == from {
		return one, nil
	}
	mid := from + (to-from)/2
	left, err := product(m, base, from, mid)
	if err != nil {
		return nil, err
	}
	right, err := product(m, base, mid, to)
	if err != nil {
		return nil, err
	}
	return mul(m, left, right)
}
