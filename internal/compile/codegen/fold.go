package codegen

import (
	"math"
	"math/big"

	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/syntax"
)

// Folding is bounded, so that it stays linear and never makes a large constant from a short text.
const (
	maxFoldDepth = 12
	maxFoldBits  = 128
	maxFoldBytes = 4096
)

// fold returns the value of an expression of constants that cannot fail.
func fold(e syntax.Expr, depth int) (bc.Const, bool) {
	switch e := e.(type) {
	case *syntax.Constant:
		return literal(e.Value), true
	case *syntax.Name:
		return true, e.ID == "__debug__"
	case *syntax.Tuple:
		if depth > 0 {
			return foldAll(e.Elts, depth-1)
		}
	case *syntax.UnaryOp:
		if depth > 0 {
			if k, ok := fold(e.Operand, depth-1); ok {
				return foldUnary(e.Op, k)
			}
		}
	case *syntax.BinOp:
		if depth > 0 {
			if b, ok := fold(e.Right, depth-1); ok {
				if a, ok := fold(e.Left, depth-1); ok {
					return foldBinary(a, e.Op, b)
				}
			}
		}
	}
	return nil, false
}

func foldAll(list []syntax.Expr, depth int) (bc.Tuple, bool) {
	tuple := bc.Tuple{}
	for _, e := range list {
		k, ok := fold(e, depth)
		if !ok {
			return nil, false
		}
		tuple = append(tuple, k)
	}
	return tuple, true
}

func literal(value any) bc.Const {
	switch v := value.(type) {
	case syntax.None:
		return nil
	case syntax.Ellipsis:
		return bc.Ellipsis{}
	case syntax.Bytes:
		return bc.Bytes(v)
	}
	return value
}

// truth returns whether a constant is true, for the kinds that tests are written with.
func truth(k bc.Const) (holds, known bool) {
	switch k := k.(type) {
	case nil:
		return false, true
	case bool:
		return k, true
	case int64:
		return k != 0, true
	case string:
		return k != "", true
	}
	return false, false
}

func foldUnary(op syntax.UnaryOperator, k bc.Const) (bc.Const, bool) {
	if op == syntax.Not {
		holds, known := truth(k)
		return !holds, known
	}
	switch k := k.(type) {
	case float64:
		return -k, op == syntax.USub
	case complex128:
		return -k, op == syntax.USub
	}
	n, ok := integer(k)
	switch {
	case !ok:
		return nil, false
	case op == syntax.USub:
		return narrow(new(big.Int).Neg(n))
	case op == syntax.Invert:
		return narrow(new(big.Int).Not(n))
	}
	return k, true
}

func integer(k bc.Const) (*big.Int, bool) {
	switch k := k.(type) {
	case int64:
		return big.NewInt(k), true
	case *big.Int:
		return k, k.BitLen() <= maxFoldBits
	}
	return nil, false
}

func narrow(n *big.Int) (bc.Const, bool) {
	if n.IsInt64() {
		return n.Int64(), true
	}
	return n, n.BitLen() <= maxFoldBits
}

func foldBinary(a bc.Const, op syntax.Operator, b bc.Const) (bc.Const, bool) {
	if x, ok := a.(string); ok {
		if y, ok := b.(string); ok && op == syntax.Add && len(x)+len(y) <= maxFoldBytes {
			return x + y, true
		}
		return nil, false
	}
	if x, ok := integer(a); ok && op != syntax.Div {
		if y, ok := integer(b); ok {
			return foldInts(x, op, y)
		}
	}
	x, okX := exactFloat(a)
	y, okY := exactFloat(b)
	result := math.NaN()
	switch op {
	case syntax.Add:
		result = x + y
	case syntax.Sub:
		result = x - y
	case syntax.Mult:
		result = x * y
	case syntax.Div:
		result = x / y
	}
	return result, okX && okY && !math.IsNaN(result) && !math.IsInf(result, 0)
}

func exactFloat(k bc.Const) (float64, bool) {
	if n, ok := k.(int64); ok {
		return float64(n), -1<<53 <= n && n <= 1<<53
	}
	f, ok := k.(float64)
	return f, ok
}

func foldInts(x *big.Int, op syntax.Operator, y *big.Int) (bc.Const, bool) {
	z := new(big.Int)
	small := y.IsUint64() && y.Uint64() <= maxFoldBits
	switch {
	case op == syntax.Add:
		z.Add(x, y)
	case op == syntax.Sub:
		z.Sub(x, y)
	case op == syntax.Mult:
		z.Mul(x, y)
	case op == syntax.BitAnd:
		z.And(x, y)
	case op == syntax.BitOr:
		z.Or(x, y)
	case op == syntax.BitXor:
		z.Xor(x, y)
	case op == syntax.FloorDiv && y.Sign() > 0: // Euclidean division is floored for a positive divisor
		z.Div(x, y)
	case op == syntax.Mod && y.Sign() > 0:
		z.Mod(x, y)
	case op == syntax.LShift && small:
		z.Lsh(x, uint(y.Uint64()))
	case op == syntax.RShift && small:
		z.Rsh(x, uint(y.Uint64()))
	case op == syntax.Pow && small:
		z.Exp(x, y, nil)
	default:
		return nil, false
	}
	return narrow(z)
}
