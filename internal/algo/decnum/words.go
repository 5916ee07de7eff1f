package decnum

import (
	"cmp"
	"math/big"
	"math/bits"
	"sync"

	"github.com/coil/coil/internal/algo/bigint"
)

// words is a natural number in base 2**64, least word first, with no leading zero. Each operation
// builds its result in the spare capacity of z, which is enough, and which no operand shares unless said.
type words []big.Word

const (
	// maxPower is the greatest power of ten in the table, and maxWords the longest operand of Quick.
	maxPower = 330
	maxWords = 8
	// scratchWords holds an operand times any power in the table, with words to spare for carries.
	scratchWords = maxWords + maxPower*10/3/64 + 4
	wordDigits   = int64(len(tens) - 1)
)

// powers are those of ten. They are shared, and never changed.
var powers = sync.OnceValue(func() *[maxPower + 1]big.Int {
	var table [maxPower + 1]big.Int
	table[0].SetInt64(1)
	for n := range maxPower {
		table[n+1].SetBits(make(words, 0, len(table[n].Bits())+1).mulWord(table[n].Bits(), 10))
	}
	return &table
})

// shortPowers are the first powers again. They take next to no time to make, so reading them needs no guard.
var shortPowers = func() (table [78][4]big.Word) {
	table[0][0] = 1
	var room [5]big.Word
	for n := range len(table) - 1 {
		copy(table[n+1][:], words(room[:0]).mulWord(table[n][:], 10))
	}
	return table
}()

// power gives 10**n, up to maxPower.
func power(n int64) words {
	if uint64(n) < uint64(len(shortPowers)) {
		return shortPowers[n][:n*217706>>22+1] // times log2(10) / 64
	}
	return powers()[n].Bits()
}

func (z words) trimmed() words {
	for len(z) > 0 && z[len(z)-1] == 0 {
		z = z[:len(z)-1]
	}
	return z
}

func (z words) compare(y words) int {
	if len(z) != len(y) {
		return cmp.Compare(len(z), len(y))
	}
	for i := len(z) - 1; i >= 0; i-- {
		if z[i] != y[i] {
			return cmp.Compare(z[i], y[i])
		}
	}
	return 0
}

// digits gives the length in decimal, which is 0 for zero. Past maxPower it is only a lower bound.
func (z words) digits() int64 {
	if len(z) == 0 {
		return 0
	}
	n := (64*len(z) - bits.LeadingZeros(uint(z[len(z)-1]))) * 315653 >> 20 // times log10(2)
	if len(z) == 1 && uint64(z[0]) >= tens[n] || len(z) > 1 && n <= maxPower && z.compare(power(int64(n))) >= 0 {
		n++
	}
	return int64(n)
}

// add may share z with x or y.
func (z words) add(x, y words) words {
	if len(x) < len(y) {
		x, y = y, x
	}
	return words(bigint.AddWords(z, x, y)).trimmed()
}

// sub gives x - y, where x is not the smaller. It may share z with either.
func (z words) sub(x, y words) words {
	return words(bigint.SubtractWords(z, x, y)).trimmed()
}

// mulWord may share z with x.
func (z words) mulWord(x words, y uint) words {
	z = z[:len(x)+1]
	var carry uint
	for i, w := range x {
		high, low := bits.Mul(uint(w), y)
		low, over := bits.Add(low, carry, 0)
		z[i], carry = big.Word(low), high+over
	}
	z[len(x)] = big.Word(carry)
	return z.trimmed()
}

func (z words) mul(x, y words) words {
	if len(x) < len(y) {
		x, y = y, x
	}
	return words(bigint.MultiplyWords(z, x, y)).trimmed()
}

// shiftUp gives x with n zeros appended, or x itself for none.
func (z words) shiftUp(x words, n int64) words {
	switch {
	case n == 0:
		return x
	case n <= wordDigits:
		return z.mulWord(x, uint(tens[n]))
	}
	return z.mul(x, power(n))
}

// divWord may share z with x.
func (z words) divWord(x words, y uint) (_ words, rest uint) {
	z = z[:len(x)]
	for i := len(x) - 1; i >= 0; i-- {
		var q uint
		if w := uint(x[i]); rest == 0 && w < y {
			rest = w
		} else {
			q, rest = bits.Div(rest, w, y)
		}
		z[i] = big.Word(q)
	}
	return z.trimmed(), rest
}

// div is long division (Knuth's algorithm D), which works in u and v. u may be shared with x.
func (z words) div(x, y, u, v words) (_ words, exact bool) {
	if len(y) == 1 {
		q, rest := z.divWord(x, uint(y[0]))
		return q, rest == 0
	}
	if len(x) < len(y) {
		return z[:0], len(x) == 0
	}
	// With the divisor's top bit set, a guess from the leading words is at most two too large.
	n, scale := len(y), uint(1)<<bits.LeadingZeros(uint(y[len(y)-1]))
	u, v, z = u.mulWord(x, scale)[:len(x)+1], v.mulWord(y, scale), z[:len(x)-len(y)+1]
	for j := len(z) - 1; j >= 0; j-- {
		guess, window := ^uint(0), u[j:j+n+1]
		if window[n] < v[n-1] {
			guess, _ = bits.Div(uint(window[n]), uint(window[n-1]), uint(v[n-1]))
		}
		var carry, borrow, w uint
		for i := range v {
			high, low := bits.Mul(uint(v[i]), guess)
			low, over := bits.Add(low, carry, 0)
			w, borrow = bits.Sub(uint(window[i]), low, borrow)
			window[i], carry = big.Word(w), high+over
		}
		// The top word is zero once what is left is not negative.
		for window[n] -= big.Word(carry + borrow); window[n] != 0; window[n] += big.Word(carry) {
			guess, carry = guess-1, 0
			for i := range v {
				w, carry = bits.Add(uint(window[i]), uint(v[i]), carry)
				window[i] = big.Word(w)
			}
		}
		z[j] = big.Word(guess)
	}
	return z.trimmed(), len(u[:n].trimmed()) == 0
}

// toNat copies z, in at most one allocation.
func (z words) toNat() nat {
	switch len(z) {
	case 0:
		return nat{}
	case 1:
		return nat{small: uint64(z[0])}
	case 2:
		return nat{upper: uint64(z[1]), small: uint64(z[0])}
	case 3, 4:
		n := new(struct {
			big.Int
			room [4]big.Word
		})
		return nat{large: n.SetBits(append(n.room[:0], z...))}
	}
	n := new(struct {
		big.Int
		room [maxWords]big.Word
	})
	return nat{large: n.SetBits(append(n.room[:0], z...))}
}
