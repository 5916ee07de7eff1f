package bigint

import (
	"math/big"
	"math/bits"
)

// ShortWords is the size of the longest dividend of DivideShort.
const ShortWords = 24

// DivideShort divides magnitudes of a few words, for which the preparations of math/big take longer than the
// work. y has at least two words, and no more than x. The results are put in q and r, and may have leading zeros.
// It is Knuth's algorithm D.
func DivideShort(q, r *[ShortWords + 1]big.Word, x, y []big.Word) (quotient, remainder []big.Word) {
	// Shift both until the divisor's top bit is set, so that a word guessed from the top is at most two too large.
	var room [ShortWords + 1]big.Word
	n, shift := len(y), uint(bits.LeadingZeros(uint(y[len(y)-1])))
	shiftLeft(room[:n+1], y, shift)
	shiftLeft(r[:len(x)+1], x, shift)
	divisor := room[:n]
	top, second := uint(divisor[n-1]), uint(divisor[n-2])
	for j := len(x) - n; j >= 0; j-- {
		window := r[j : j+n+1]
		if window[n] == 0 && uint(window[n-1]) < top {
			q[j] = 0
			continue
		}
		guess := ^uint(0)
		if uint(window[n]) < top {
			var rest uint
			guess, rest = bits.Div(uint(window[n]), uint(window[n-1]), top)
			if high, low := bits.Mul(guess, second); high > rest || high == rest && low > uint(window[n-2]) {
				guess--
			}
		}
		owed := subtractMultiple(window[:n], divisor, guess)
		// Once the guess is right, what is left is less than the divisor, so its top word is 0.
		for window[n] -= big.Word(owed); window[n] != 0; guess-- {
			var sum, carry uint
			for i, word := range divisor {
				sum, carry = bits.Add(uint(window[i]), uint(word), carry)
				window[i] = big.Word(sum)
			}
			window[n] += big.Word(carry)
		}
		q[j] = big.Word(guess)
	}
	for i := range n {
		r[i] = r[i]>>(shift%wordBits) | r[i+1]<<1<<((wordBits-1-shift)%wordBits)
	}
	return q[:len(x)-n+1], r[:n]
}

// subtractMultiple takes factor times y from x, which is as long, and returns what is owed by the next word.
// Inlined, its loop would have too few registers.
//
//go:noinline
func subtractMultiple(x, y []big.Word, factor uint) (owed uint) {
	x = x[:len(y)]
	for i, word := range y {
		high, low := bits.Mul(factor, uint(word))
		left, borrow := bits.Sub(uint(x[i]), low, 0)
		high, _ = bits.Add(high, 0, borrow)
		left, borrow = bits.Sub(left, owed, 0)
		owed, _ = bits.Add(high, 0, borrow)
		x[i] = big.Word(left)
	}
	return owed
}

// shiftLeft fills out, which has one word more than x.
func shiftLeft(out, x []big.Word, shift uint) {
	var carried big.Word
	for i, word := range x {
		out[i], carried = word<<(shift%wordBits)|carried, word>>1>>((wordBits-1-shift)%wordBits)
	}
	out[len(x)] = carried
}
