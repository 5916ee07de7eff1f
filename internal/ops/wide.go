package ops

import (
	"math/bits"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// asWide returns an exact int that fits in 128 bits with no sign.
func asWide(v Value) (high, low uint64, ok bool) {
	if v.IsInt() {
		return 0, uint64(v.Int()), v.Int() >= 0
	}
	if v.Kind() != object.KindBigInt {
		return 0, 0, false
	}
	n := v.Big()
	words := n.Bits()
	if len(words) == 2 {
		high = uint64(words[1])
	}
	return high, uint64(words[0]), len(words) <= 2 && n.Sign() > 0
}

// WideArithmetic computes a op b where all three fit in 128 bits with no sign, as they do in most
// hash functions and random generators. Otherwise it returns nothing.
func WideArithmetic(t *Thread, op bytecode.Operator, a, b Value) Value {
	xHigh, x, xFits := asWide(a)
	yHigh, y, yFits := asWide(b)
	if !xFits || !yFits {
		return nothing
	}
	var high, low, carry uint64
	switch {
	case op == bytecode.And:
		high, low = xHigh&yHigh, x&y
	case op == bytecode.Or:
		high, low = xHigh|yHigh, x|y
	case op == bytecode.Xor:
		high, low = xHigh^yHigh, x^y
	case op == bytecode.Add:
		low, carry = bits.Add64(x, y, 0)
		high, carry = bits.Add64(xHigh, yHigh, carry)
	case op == bytecode.Sub:
		low, carry = bits.Sub64(x, y, 0)
		high, carry = bits.Sub64(xHigh, yHigh, carry)
	case op == bytecode.Mod && yHigh == 1 && y == 0:
		low = x
	case yHigh != 0:
		return nothing
	case op == bytecode.Mul && xHigh == 0:
		high, low = bits.Mul64(x, y)
	case op == bytecode.Mod && y != 0:
		low = bits.Rem64(xHigh, x, y)
	case op == bytecode.FloorDiv && y != 0:
		high = xHigh / y
		low, _ = bits.Div64(xHigh%y, x, y)
	case op == bytecode.LShift && xHigh == 0 && y <= 64:
		high, low = x>>(64-y), x<<y
	case op == bytecode.RShift && y <= 64:
		high, low = xHigh>>y, x>>y|xHigh<<(64-y)
	default:
		return nothing
	}
	if carry != 0 {
		return nothing
	}
	return t.Uint128(high, low)
}
