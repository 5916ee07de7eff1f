package ops

import (
	"math/big"

	"github.com/coil/coil/internal/algo/bigint"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file works on the words of big ints itself, where math/big would spend longer preparing than computing.

// fewWords is the size of the longest operand of shortArithmetic.
const fewWords = 12

// magnitude returns the words and the sign of an exact int. A small one is put in room.
func magnitude(v Value, room *[1]big.Word) (words []big.Word, negative bool) {
	if !v.IsInt() {
		return v.Big().Bits(), v.Big().Sign() < 0
	}
	if room[0] = big.Word(max(v.Int(), -v.Int())); room[0] == 0 {
		return nil, false
	}
	return room[:], v.Int() < 0
}

// shortArithmetic is LongArithmetic for sums, products and right shifts of a few words.
func (s *longScratch) shortArithmetic(t *Thread, op bytecode.Operator, a, b Value) Value {
	x, xNegative := magnitude(a, &s.small[0])
	y, yNegative := magnitude(b, &s.small[1])
	if max(len(x), len(y)) > fewWords {
		return nothing
	}
	z := s.remainder[:]
	switch op {
	case bytecode.Add, bytecode.Sub:
		yNegative = yNegative != (op == bytecode.Sub)
		if len(x) < len(y) || xNegative != yNegative && len(x) == len(y) && isLess(x, y) {
			x, y, xNegative, yNegative = y, x, yNegative, xNegative
		}
		if xNegative == yNegative {
			return t.IntOfWords(bigint.AddWords(z, x, y), xNegative)
		}
		return t.IntOfWords(bigint.SubtractWords(z, x, y), xNegative)
	case bytecode.Mul:
		if len(x) < len(y) {
			x, y = y, x
		}
		t.Fuel -= len(x) * len(y) >> 5
		return t.IntOfWords(bigint.MultiplyWords(z, x, y), xNegative != yNegative)
	case bytecode.RShift:
		if count := uint(b.Int()); b.IsInt() && !xNegative && count < uint(len(x))*64 {
			x, z = x[count/64:], z[:len(x)-int(count/64)]
			var above big.Word
			for i := len(x) - 1; i >= 0; i-- {
				z[i], above = x[i]>>(count%64)|above<<1<<(63-count%64), x[i]
			}
			return t.IntOfWords(z, false)
		}
	}
	return nothing
}

// isLess compares two numbers of one length.
func isLess(x, y []big.Word) bool {
	for i := len(x) - 1; i >= 0; i-- {
		if x[i] != y[i] {
			return x[i] < y[i]
		}
	}
	return false
}

// bitwiseOr is x | y for magnitudes, of which one is a big int's. Sets of bits do little else.
func bitwiseOr(t *object.Thread, x, y []big.Word) Value {
	if len(x) < len(y) {
		x, y = y, x
	}
	v, z := t.BuildMagnitude(len(x))
	copy(z[len(y):], x[len(y):])
	x, z = x[:len(y)], z[:len(y)]
	for i, word := range y {
		z[i] = x[i] | word
	}
	return v
}
