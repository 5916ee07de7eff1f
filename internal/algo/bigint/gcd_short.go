package bigint

import (
	"math/big"
	"math/bits"
)

// shortWords is the size up to which a GCD is found in place, since math/big's would mostly allocate.
const shortWords = 16

// gcdWithWord is the GCD of x and a word that is not zero.
func gcdWithWord(x *big.Int, y uint) *big.Int {
	var rest uint
	for i := words(x) - 1; i >= 0; i-- {
		_, rest = bits.Div(rest, uint(x.Bits()[i]), y)
	}
	for rest != 0 {
		y, rest = rest, y%rest
	}
	z := new(struct {
		big.Int
		room [1]big.Word
	})
	z.room[0] = big.Word(y)
	return z.SetBits(z.room[:])
}

// shortGCD is Lehmer's method for two numbers of up to shortWords.
func shortGCD(x, y *big.Int) *big.Int {
	s := new(struct {
		a, b, quotient big.Int
		room           [3][shortWords + 2]big.Word
	})
	a, b := s.a.SetBits(s.room[0][:0]).Abs(x), s.b.SetBits(s.room[1][:0]).Abs(y)
	s.quotient.SetBits(s.room[2][:0])
	for {
		if a.Cmp(b) < 0 {
			a, b = b, a
		}
		switch words(b) {
		case 0:
			return new(big.Int).Set(a)
		case 1:
			return gcdWithWord(a, uint(b.Bits()[0]))
		}
		if !lehmerStep(a, b) {
			s.quotient.QuoRem(a, b, a)
		}
	}
}

// lehmerStep does, to a >= b, all the steps of Euclid's algorithm that their leading bits decide, if any.
func lehmerStep(a, b *big.Int) bool {
	n := words(a)
	if words(b) < n-1 {
		return false
	}
	as, bs := a.Bits(), b.Bits()[:n]
	clear(bs[words(b):])
	shift := bits.LeadingZeros(uint(as[n-1]))
	x, y := uint(as[n-1])<<shift|uint(as[n-2])>>(wordBits-shift), uint(bs[n-1])<<shift|uint(bs[n-2])>>(wordBits-shift)
	// After an even number of steps x is p*a - q*b and y is s*b - r*a; after an odd number, their negatives.
	// While y stays well above the cofactors, the bits left out cannot make either of those negative.
	p, q, r, s, steps := uint(1), uint(0), uint(0), uint(1), 0
	for ; y>>34 != 0; steps++ {
		quotient, rest := x/y, x%y
		if rest>>34 == 0 {
			break
		}
		x, y, p, q, r, s = y, rest, r, s, p+quotient*r, q+quotient*s
	}
	if steps == 0 {
		return false
	}
	if steps%2 == 1 {
		as, bs, p, q, r, s = bs, as, q, p, s, r
	}
	var first, second difference
	for i := range n {
		as[i], bs[i] = first.next(p, as[i], q, bs[i]), second.next(s, bs[i], r, as[i])
	}
	a.SetBits(a.Bits()[:n])
	b.SetBits(b.Bits()[:n])
	return true
}

// A difference holds the carries of p*a - q*b, which is worked out from the least word up.
type difference struct{ plus, minus, borrow uint }

func (d *difference) next(p uint, a big.Word, q uint, b big.Word) big.Word {
	highA, lowA := bits.Mul(p, uint(a))
	lowA, overA := bits.Add(lowA, d.plus, 0)
	highB, lowB := bits.Mul(q, uint(b))
	lowB, overB := bits.Add(lowB, d.minus, 0)
	w, borrow := bits.Sub(lowA, lowB, d.borrow)
	*d = difference{highA + overA, highB + overB, borrow}
	return big.Word(w)
}
