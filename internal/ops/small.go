package ops

import (
	"math"
	"math/bits"

	"github.com/coil/coil/internal/algo/fmath"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// maxExactFloat is the largest int below which every int is exactly a float.
const maxExactFloat = 1 << 53

// SmallArithmetic computes a op b for unboxed numbers, where that is simple, cannot fail and gives an
// unboxed number. Otherwise it returns nothing.
func SmallArithmetic(op bytecode.Operator, a, b Value) Value {
	var x, y float64
	switch aInt, bInt := a.IsInt() || a.IsBool(), b.IsInt() || b.IsBool(); {
	case aInt && bInt:
		if a.IsBool() && b.IsBool() && op >= bytecode.And {
			return nothing
		}
		return smallInts(op, a.Int(), b.Int())
	case a.IsFloat() && b.IsFloat():
		x, y = a.Float(), b.Float()
	case a.IsFloat() && bInt:
		x, y = a.Float(), float64(b.Int())
	case aInt && b.IsFloat():
		x, y = float64(a.Int()), b.Float()
	default:
		return nothing
	}
	switch {
	case op == bytecode.Add:
		return object.Float(x + y)
	case op == bytecode.Sub:
		return object.Float(x - y)
	case op == bytecode.Mul:
		return object.Float(x * y)
	case op == bytecode.TrueDiv && y != 0:
		return object.Float(x / y)
	case op == bytecode.Pow && y == 2 && math.Abs(x) < 1e150:
		return object.Float(x * x)
	case op == bytecode.Mod && x > 0 && y > 0 && fmath.IsFinite(x):
		return object.Float(fmath.Mod(x, y))
	}
	return nothing
}

func smallInts(op bytecode.Operator, x, y int64) Value {
	switch op {
	case bytecode.Add:
		if sum := x + y; (sum^x)&(sum^y) >= 0 {
			return object.Int64(sum)
		}
	case bytecode.Sub:
		if diff := x - y; (x^y)&(x^diff) >= 0 {
			return object.Int64(diff)
		}
	case bytecode.Mul:
		if product, ok := MulInts(x, y); ok {
			return object.Int64(product)
		}
	case bytecode.TrueDiv:
		if y != 0 && uint64(x+maxExactFloat) <= 2*maxExactFloat && uint64(y+maxExactFloat) <= 2*maxExactFloat {
			return object.Float(float64(x) / float64(y))
		}
	case bytecode.FloorDiv, bytecode.Mod:
		if y == 0 || y == -1 {
			break
		}
		quotient, remainder := x/y, x%y
		if remainder != 0 && remainder^y < 0 {
			quotient, remainder = quotient-1, remainder+y
		}
		if op == bytecode.Mod {
			return object.Int64(remainder)
		}
		return object.Int64(quotient)
	case bytecode.Pow:
		if uint64(y) < 64 {
			return smallPower(x, y)
		}
	case bytecode.LShift:
		if uint64(y) < 63 && x<<y>>y == x {
			return object.Int64(x << y)
		}
	case bytecode.RShift:
		if y >= 0 {
			return object.Int64(x >> y)
		}
	case bytecode.And:
		return object.Int64(x & y)
	case bytecode.Or:
		return object.Int64(x | y)
	case bytecode.Xor:
		return object.Int64(x ^ y)
	}
	return nothing
}

func smallPower(base, exponent int64) Value {
	result, fits := int64(1), true
	for ; exponent > 0 && fits; exponent >>= 1 {
		if exponent&1 == 1 {
			result, fits = MulInts(result, base)
		}
		if exponent > 1 && fits {
			base, fits = MulInts(base, base)
		}
	}
	if !fits {
		return nothing
	}
	return object.Int64(result)
}

// MulInts returns x*y, and whether that fits.
func MulInts(x, y int64) (int64, bool) {
	hi, lo := bits.Mul64(uint64(x), uint64(y))
	return int64(lo), int64(hi)-x>>63&y-y>>63&x == int64(lo)>>63
}

// ComplexArithmetic computes a op b for two exact complex numbers, where op is +, - or *. Otherwise it
// returns nothing.
func ComplexArithmetic(t *Thread, op bytecode.Operator, a, b Value) Value {
	switch z, w := a.Complex(), b.Complex(); op {
	case bytecode.Add:
		return t.Complex(z + w)
	case bytecode.Sub:
		return t.Complex(z - w)
	case bytecode.Mul:
		return t.Complex(fmath.CMul(z, w))
	}
	return nothing
}
