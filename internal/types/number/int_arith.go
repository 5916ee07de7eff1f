package number

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/coil/coil/internal/algo/bigint"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func intArithmetic(t *thread, op bytecode.Operator, a, b value) (value, error) {
	if !isInt(a) || !isInt(b) {
		return object.NotImplemented, nil
	}
	if y, ok := b.AsInt(); ok {
		if v := withSmall(t, op, a, y); !v.IsNothing() {
			return v, nil
		}
	}
	s := object.State[scratch](t)
	x, y := ops.BigOperand(a, &s.x), ops.BigOperand(b, &s.y)
	if len(x.Bits())+len(y.Bits()) <= scratchWords && s.compute(op, x, y) {
		return t.CopyBigInt(&s.z), nil
	}
	if op == bytecode.Mul {
		return BigResult(t)(bigint.Mul(t, x, y))
	}
	x, y = Big(a), Big(b) // a result may share an operand's memory
	switch op {
	case bytecode.TrueDiv, bytecode.FloorDiv, bytecode.Mod, bytecode.DivMod:
		return bigDivide(t, op, x, y)
	case bytecode.LShift, bytecode.RShift:
		return bigShift(t, op, x, y)
	}
	if len(y.Bits()) > len(x.Bits()) {
		a = b
	}
	if err := bigint.Linear(t, Big(a)); err != nil {
		return nothing, err
	}
	var z big.Int
	linear(op, &z, x, y)
	return t.BigInt(&z), nil
}

// linear sets z to x op y, and reports whether op is one that takes a single pass.
func linear(op bytecode.Operator, z, x, y *big.Int) bool {
	switch op {
	case bytecode.Add:
		z.Add(x, y)
	case bytecode.Sub:
		z.Sub(x, y)
	case bytecode.And:
		z.And(x, y)
	case bytecode.Or:
		z.Or(x, y)
	case bytecode.Xor:
		z.Xor(x, y)
	default:
		return false
	}
	return true
}

// A scratch lets arithmetic on numbers of a few words, as in hashes and generators, allocate only
// its result.
type scratch struct {
	_             object.Scratch
	x, y, z, rest big.Int
}

const scratchWords = 12

func (*scratch) Trace(*object.Walker) {}

// compute sets z to x op y, unless that could fail, be large, or be no int.
func (s *scratch) compute(op bytecode.Operator, x, y *big.Int) bool {
	shift := y.IsUint64() && y.Uint64() <= 64*scratchWords
	switch {
	case op == bytecode.Mul:
		s.z.Mul(x, y)
	case op == bytecode.FloorDiv && y.Sign() > 0:
		s.z.DivMod(x, y, &s.rest)
	case op == bytecode.Mod && y.Sign() > 0:
		s.rest.DivMod(x, y, &s.z)
	case op == bytecode.LShift && shift:
		s.z.Lsh(x, uint(y.Uint64()))
	case op == bytecode.RShift && shift:
		s.z.Rsh(x, uint(y.Uint64()))
	default:
		return linear(op, &s.z, x, y)
	}
	return true
}

// withSmall computes a op y where no new big integer is needed, or gives nothing.
func withSmall(t *thread, op bytecode.Operator, a value, y int64) value {
	if x, ok := a.AsInt(); ok {
		if op != bytecode.DivMod {
			return ops.SmallArithmetic(op, object.Int64(x), object.Int64(y))
		}
		q := ops.SmallArithmetic(bytecode.FloorDiv, object.Int64(x), object.Int64(y))
		if q.IsNothing() {
			return nothing
		}
		return t.Tuple(q, object.Int64(x-q.Int()*y))
	}
	switch x := Big(a); {
	case y <= 0 || x.Sign() < 0:
	case op == bytecode.And:
		return object.Int64(int64(bigint.Chunk(x, 0)) & y)
	case op == bytecode.Mod:
		t.Fuel -= len(x.Bits())
		return object.Int64(int64(bigint.Residue(x, uint64(y))))
	}
	return nothing
}

func bigDivide(t *thread, op bytecode.Operator, x, y *big.Int) (value, error) {
	if y.Sign() == 0 {
		return nothing, divisionByZero(t)
	}
	if op == bytecode.TrueDiv {
		f, err := bigint.TrueDiv(t, x, y)
		if math.IsInf(f, 0) {
			return nothing, overflow(t, "integer division result too large for a float")
		}
		return object.Float(f), err
	}
	switch q, r, err := bigint.DivMod(t, x, y); {
	case err != nil:
		return nothing, err
	case op == bytecode.FloorDiv:
		return t.BigInt(q), nil
	case op == bytecode.Mod:
		return t.BigInt(r), nil
	default:
		return t.Tuple(t.BigInt(q), t.BigInt(r)), nil
	}
}

func bigShift(t *thread, op bytecode.Operator, x, count *big.Int) (value, error) {
	switch {
	case count.Sign() < 0:
		return nothing, t.ValueError("negative shift count")
	case x.Sign() == 0 || op == bytecode.RShift && (!count.IsInt64() || count.Int64() > int64(x.BitLen())):
		return object.Int(min(x.Sign(), 0)), nil
	case op == bytecode.RShift:
		z := new(big.Int).Rsh(x, uint(count.Int64()))
		return t.BigInt(z), t.Spend(len(z.Bits()) >> 1)
	case !count.IsUint64():
		return nothing, overflow(t, "too many digits in integer")
	}
	return BigResult(t)(bigint.Lsh(t, x, count.Uint64()))
}

func intPow(t *thread, a, b, mod value) (value, error) {
	switch {
	case !isInt(a) || !isInt(b) || !mod.IsNone() && !isInt(mod):
		return object.NotImplemented, nil
	case !mod.IsNone():
		return intPowMod(t, a, b, mod)
	case sign(b) < 0:
		return floatPow(t, a, b, mod)
	}
	x, smallX := a.AsInt()
	n, fits := b.AsInt()
	if fits = fits && smallX; fits {
		result := int64(1)
		for ; fits && n > 0; n >>= 1 {
			if n&1 == 1 {
				result, fits = ops.MulInts(result, x)
			}
			if fits && n > 1 {
				x, fits = ops.MulInts(x, x)
			}
		}
		if fits {
			return object.Int64(result), nil
		}
	}
	return BigResult(t)(bigint.Pow(t, Big(a), Big(b)))
}

func intPowMod(t *thread, a, b, mod value) (value, error) {
	x, smallX := a.AsInt()
	n, smallN := b.AsInt()
	if m, ok := mod.AsInt(); ok && smallX && smallN && n > math.MinInt64 && m > 0 {
		if x %= m; x < 0 {
			x += m
		}
		if n < 0 {
			if x, n = inverseMod(x, m), -n; x < 0 {
				return nothing, notInvertible(t)
			}
		}
		result := 1 % m
		for ; n > 0; n, x = n>>1, mulMod(x, x, m) {
			if n&1 == 1 {
				result = mulMod(result, x, m)
			}
		}
		return object.Int64(result), nil
	}
	if sign(mod) == 0 {
		return nothing, t.ValueError("pow() 3rd argument cannot be 0")
	}
	z, err := bigint.PowMod(t, Big(a), Big(b), Big(mod))
	if z == nil && err == nil {
		err = notInvertible(t)
	}
	return BigResult(t)(z, err)
}

// mulMod gives x * y % m, for x and y in [0, m).
func mulMod(x, y, m int64) int64 {
	high, low := bits.Mul64(uint64(x), uint64(y))
	_, r := bits.Div64(high, low, uint64(m))
	return int64(r)
}

func intNeg(t *thread, v value) (value, error) {
	return intArithmetic(t, bytecode.Sub, object.Int(0), v)
}

func intInvert(t *thread, v value) (value, error) {
	return intArithmetic(t, bytecode.Sub, object.Int(-1), v)
}

func intAbs(t *thread, v value) (value, error) {
	if sign(v) < 0 {
		return intNeg(t, v)
	}
	return ops.Index(t, v)
}

func intRound(t *thread, v, ndigits value) (value, error) {
	if ndigits.IsNone() {
		return ops.Index(t, v)
	}
	places, err := ops.ClampedInt(t, ndigits)
	if err != nil {
		return nothing, err
	}
	if places >= 0 {
		return ops.Index(t, v)
	}
	x := Big(v)
	if places < -x.BitLen() {
		return object.Int(0), nil
	}
	unit, err := bigint.PowUint(t, big.NewInt(10), uint64(-places))
	if err != nil {
		return nothing, err
	}
	q, r, err := bigint.DivMod(t, x, unit)
	if err != nil {
		return nothing, err
	}
	z := new(big.Int).Sub(x, r)
	if half := r.Lsh(r, 1).Cmp(unit); half > 0 || half == 0 && q.Bit(0) == 1 {
		z.Add(z, unit)
	}
	return t.BigInt(z), nil
}

func notInvertible(t *thread) error {
	return t.ValueError("base is not invertible for the given modulus")
}

// inverseMod returns the inverse of 0 <= x < m by Euclid's extended algorithm, or -1 if there is none.
// No coefficient passes m in size, so none overflows.
func inverseMod(x, m int64) int64 {
	a, b, inA, inB := m, x, int64(0), int64(1) // a and b are those multiples of x, modulo m
	for b != 0 {
		q := a / b
		a, b, inA, inB = b, a-q*b, inB, inA-q*inB
	}
	switch {
	case a != 1:
		return -1
	case inA < 0:
		return inA + m
	}
	return inA
}
