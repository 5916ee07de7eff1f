package bigint

import (
	"math/big"
	"math/bits"
)

// These work on the words of natural numbers, least first. x is no shorter than y. The result is the start
// of z, and may have leading zeros.

// AddWords gives x + y. z may be x or y.
func AddWords(z, x, y []big.Word) []big.Word {
	z = z[:len(x)+1]
	var sum, carry uint
	for i, word := range x {
		var other uint
		if i < len(y) {
			other = uint(y[i])
		}
		sum, carry = bits.Add(uint(word), other, carry)
		z[i] = big.Word(sum)
	}
	z[len(x)] = big.Word(carry)
	return z
}

// SubtractWords gives x - y, where x is not the smaller. z may be x or y.
func SubtractWords(z, x, y []big.Word) []big.Word {
	z = z[:len(x)]
	var difference, borrow uint
	for i, word := range x {
		var other uint
		if i < len(y) {
			other = uint(y[i])
		}
		difference, borrow = bits.Sub(uint(word), other, borrow)
		z[i] = big.Word(difference)
	}
	return z
}

// MultiplyWords gives x * y. z shares nothing with them.
func MultiplyWords(z, x, y []big.Word) []big.Word {
	z = z[:len(x)+len(y)]
	clear(z[:len(x)])
	for j, factor := range y {
		var carry uint
		row := z[j:][:len(x)]
		for i, word := range x {
			high, low := bits.Mul(uint(word), uint(factor))
			low, over := bits.Add(low, uint(row[i]), 0)
			high, _ = bits.Add(high, 0, over)
			low, over = bits.Add(low, carry, 0)
			carry, _ = bits.Add(high, 0, over)
			row[i] = big.Word(low)
		}
		z[j+len(x)] = big.Word(carry)
	}
	return z
}
