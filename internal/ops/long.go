package ops

import (
	"math/big"
	"math/bits"

	"github.com/coil/coil/internal/algo/bigint"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file has the arithmetic on big ints that allocates only its result. The methods of int are its generic form.

const (
	// maxLongWords bounds the operands of LongArithmetic, which does not poll.
	maxLongWords = 4096
	// maxLongWork bounds the product of two operands' words, where the time grows with that.
	maxLongWork = 1 << 14
)

// ExactArithmetic computes a op b for two exact ints by the quickest way that suits them, or returns nothing.
// The result is new, and nothing of the operands is kept.
func ExactArithmetic(t *Thread, op bytecode.Operator, a, b Value) Value {
	if v := WideArithmetic(t, op, a, b); !v.IsNothing() {
		return v
	}
	return LongArithmetic(t, op, a, b)
}

// LongArithmetic computes a op b for exact ints of moderate size, where that cannot fail. Otherwise it
// returns nothing.
func LongArithmetic(t *Thread, op bytecode.Operator, a, b Value) Value {
	s := object.State[longScratch](t)
	if op <= bytecode.Mul || op == bytecode.RShift {
		if v := s.shortArithmetic(t, op, a, b); !v.IsNothing() {
			return v
		}
	}
	x, y := BigOperand(a, &s.x), BigOperand(b, &s.y)
	m, n := len(x.Bits()), len(y.Bits())
	words := max(m, n) + 1
	if words > maxLongWords {
		return nothing
	}
	t.Fuel -= words >> 4
	switch count := uint64(b.Int()); {
	case op == bytecode.Add:
		return t.BuildBigInt(words, func(z *big.Int) { z.Add(x, y) })
	case op == bytecode.Sub:
		return t.BuildBigInt(words, func(z *big.Int) { z.Sub(x, y) })
	case op == bytecode.Mul && m*n <= maxLongWork:
		t.Fuel -= m * n >> 5
		return t.BuildBigInt(m+n+1, func(z *big.Int) { z.Mul(x, y) })
	case op == bytecode.Or && words > 2 && x.Sign() >= 0 && y.Sign() >= 0:
		return bitwiseOr(t, x.Bits(), y.Bits())
	case op == bytecode.Or:
		return t.BuildBigInt(words, func(z *big.Int) { z.Or(x, y) })
	case op == bytecode.Xor:
		return t.BuildBigInt(words, func(z *big.Int) { z.Xor(x, y) })
	case op == bytecode.And && x.Sign() >= 0 && y.Sign() >= 0:
		if b.IsInt() && m > 0 {
			return object.Int64(int64(x.Bits()[0]) & b.Int())
		}
		return t.BuildBigInt(min(m, n)+1, func(z *big.Int) { z.And(x, y) })
	case op == bytecode.LShift && b.IsInt() && count < maxLongWords*64:
		return t.BuildBigInt(m+int(count/64)+1, func(z *big.Int) { z.Lsh(x, uint(count)) })
	case op == bytecode.RShift && b.IsInt() && count < uint64(m)*64:
		return t.BuildBigInt(m-int(count/64)+1, func(z *big.Int) { z.Rsh(x, uint(count)) })
	case (op == bytecode.FloorDiv || op == bytecode.Mod) && y.Sign() > 0:
		return s.divide(t, op, x, y)
	case op == bytecode.Pow && b.IsInt() && count-1 < 4096 && uint64(x.BitLen())*count <= 4096:
		t.Fuel -= x.BitLen() * int(count) >> 6
		return t.CopyBigInt(s.power(x, count))
	}
	return nothing
}

// longScratch is room for small operands, and for results that are copied out.
type longScratch struct {
	_                   object.Scratch
	x, y, first, second big.Int
	small               [2][1]big.Word
	quotient, remainder [max(bigint.ShortWords, 2*fewWords) + 1]big.Word
}

func (s *longScratch) Trace(w *object.Walker) {
	w.Bytes(8 * (cap(s.first.Bits()) + cap(s.second.Bits())))
}

// divide is x // y or x % y, for a positive y.
func (s *longScratch) divide(t *Thread, op bytecode.Operator, x, y *big.Int) Value {
	if q, ok := shortQuotient(x, y); ok {
		if op == bytecode.FloorDiv {
			return object.Int64(q)
		}
		return t.CopyBigInt(s.first.Sub(x, s.second.Mul(y, s.first.SetInt64(q))))
	}
	m, n := len(x.Bits()), len(y.Bits())
	work := max(m-n+1, 1) * n
	if work > maxLongWork {
		return nothing
	}
	t.Fuel -= work >> 3
	if x.Sign() > 0 && 2 <= n && n <= m && m <= bigint.ShortWords {
		result, remainder := bigint.DivideShort(&s.quotient, &s.remainder, x.Bits(), y.Bits())
		if op == bytecode.Mod {
			result = remainder
		}
		return t.IntOfWords(result, false)
	}
	if s.first.DivMod(x, y, &s.second); op == bytecode.Mod {
		return t.CopyBigInt(&s.second)
	}
	return t.CopyBigInt(&s.first)
}

// shortQuotient finds x // y from the leading bits alone, if those settle it. With both cut to x' and y' at
// the same bit, the quotient lies between x' // (y'+1) and x' // y'.
func shortQuotient(x, y *big.Int) (int64, bool) {
	if len(x.Bits()) > len(y.Bits())+1 {
		return 0, false
	}
	cut := y.BitLen() - 63
	if x.Sign() < 0 || cut <= 0 || x.BitLen()-cut > 63+48 {
		return 0, false
	}
	high, low, divisor := bitsFrom(x, cut+64), bitsFrom(x, cut), bitsFrom(y, cut)
	most, _ := bits.Div64(high, low, divisor)
	least, _ := bits.Div64(high, low, divisor+1)
	return int64(most), most == least
}

// bitsFrom returns the 64 bits of x's magnitude from that one up.
func bitsFrom(x *big.Int, bit int) (result uint64) {
	words, at, shift := x.Bits(), bit/64, uint(bit%64)
	if at < len(words) {
		result = uint64(words[at]) >> shift
	}
	if at+1 < len(words) {
		result |= uint64(words[at+1]) << (64 - shift)
	}
	return result
}

// power returns x ** n, for a positive n, in the scratch space.
func (s *longScratch) power(x *big.Int, n uint64) *big.Int {
	z, spare := s.first.Set(x), &s.second
	for i := bits.Len64(n) - 2; i >= 0; i-- {
		if z, spare = spare.Mul(z, z), z; n>>i&1 == 1 {
			z, spare = spare.Mul(z, x), z
		}
	}
	return z
}

// BigOperand returns the value of any int, which the caller must not change. A small one is put in room.
func BigOperand(v Value, room *big.Int) *big.Int {
	if v.IsInt() {
		return room.SetInt64(v.Int())
	}
	n, _ := v.AsBig()
	return n
}
