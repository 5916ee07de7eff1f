package graph

import (
	"math"
	"math/bits"
)

// Holds reports whether c holds of two words, or of the floats that have those bits.
func (c Cond) Holds(a, b int64) bool {
	x, y := math.Float64frombits(uint64(a)), math.Float64frombits(uint64(b))
	var holds bool
	switch c &^ 1 {
	case Equal:
		holds = a == b
	case Less:
		holds = a < b
	case LessOrEqual:
		holds = a <= b
	case Below:
		holds = uint64(a) < uint64(b)
	case BelowOrEqual:
		holds = uint64(a) <= uint64(b)
	case NoBits:
		holds = a&b == 0
	case FloatEqual:
		holds = x == y
	case FloatLess:
		holds = x < y
	case FloatLessOrEqual:
		holds = x <= y
	}
	return holds != (c&1 != 0)
}

// Swapped returns the relation between words that holds with the two exchanged.
func (c Cond) Swapped() Cond {
	return [...]Cond{Equal, NotEqual, Greater, LessOrEqual, GreaterOrEqual, Less, Above, BelowOrEqual, AboveOrEqual, Below, NoBits, SomeBits}[c]
}

// Evaluate returns the result of an arithmetic operation other than Set, and whether it overflowed.
func (op Op) Evaluate(a, b int64) (result int64, overflows bool) {
	x, y := math.Float64frombits(uint64(a)), math.Float64frombits(uint64(b))
	switch op {
	case Add:
		return a + b, (a+b^a)&(a+b^b) < 0
	case Sub:
		return a - b, (a^b)&(a^(a-b)) < 0
	case Mul:
		high, low := bits.Mul64(uint64(a), uint64(b))
		return int64(low), int64(high)-a>>63&b-b>>63&a != int64(low)>>63
	case MulHigh:
		high, _ := bits.Mul64(uint64(a), uint64(b))
		return int64(high), false
	case Div:
		return int64(uint64(a) / max(uint64(b), 1)), false
	case And:
		return a & b, false
	case Or:
		return a | b, false
	case Xor:
		return a ^ b, false
	case ShiftLeft:
		return a << (b & 63), false
	case ShiftRight:
		return a >> (b & 63), false
	case ShiftRightUnsigned:
		return int64(uint64(a) >> (b & 63)), false
	case FloatToInt:
		return int64(x), false
	case Bits, FromBits:
		return a, false
	case FloatAdd:
		x += y
	case FloatSub:
		x -= y
	case FloatMul:
		x *= y
	case FloatDiv:
		x /= y
	case FloatSqrt:
		x = math.Sqrt(x)
	case IntToFloat:
		x = float64(a)
	}
	return int64(math.Float64bits(x)), false
}
