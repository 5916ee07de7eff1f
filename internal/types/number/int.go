package number

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/coil/coil/internal/algo/bigint"
	"github.com/coil/coil/internal/algo/fmtspec"
	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func intMembers() []member {
	zero, one := constant(object.Int(0)), constant(object.Int(1))
	return slices.Concat(
		operators(intArithmetic, bytecode.Add, bytecode.Sub, bytecode.Mul, bytecode.TrueDiv, bytecode.FloorDiv, bytecode.Mod,
			bytecode.DivMod, bytecode.LShift, bytecode.RShift, bytecode.And, bytecode.Or, bytecode.Xor),
		powers(intPow),
		def.Comparisons(intCompare),
		Aliases(ops.Index, "__int__", "__index__", "__pos__", "__trunc__", "__floor__", "__ceil__", "conjugate"),
		[]member{
			def.Text("__doc__", "int(x=0) or int(text, base=10): an integer of any size."),
			def.Fast(def.Func3("__new__(cls, x=..., /, base=...)", newInt), func(t *thread, args []value) (value, error) {
				if len(args) != 2 || args[0] != object.IntType.Value() {
					return nothing, nil
				}
				return toInt(t, args[1])
			}),
			def.Func1("__repr__(self, /)", intRepr),
			def.Func2("__format__(self, format_spec, /)", intFormat),
			def.Func1("__hash__(self, /)", intHash),
			def.Func1("__bool__(self, /)", func(_ *thread, v value) (bool, error) { return sign(v) != 0, nil }),
			def.Func1("__float__(self, /)", intToFloat),
			def.Func1("__neg__(self, /)", intNeg),
			def.Func1("__abs__(self, /)", intAbs),
			def.Func1("__invert__(self, /)", intInvert),
			def.Func2("__round__(self, ndigits=None, /)", intRound),
			def.Func1("__getnewargs__(self, /)", func(t *thread, v value) (value, error) {
				v, err := ops.Index(t, v)
				return t.Tuple(v), err
			}),
			def.Func1("as_integer_ratio(self, /)", func(t *thread, v value) (value, error) {
				v, err := ops.Index(t, v)
				return t.Tuple(v, object.Int(1)), err
			}),
			def.Func1("is_integer(self, /)", constant(object.True)),
			def.Func1("bit_length(self, /)", bitLength),
			def.Func1("bit_count(self, /)", bitCount),
			def.Func4("to_bytes(self, /, length=1, byteorder='big', *, signed=False)", toBytes),
			def.Func4("from_bytes(cls, /, bytes, byteorder='big', *, signed=False)", fromBytes),
			def.Getter("real", ops.Index),
			def.Getter("imag", zero),
			def.Getter("numerator", ops.Index),
			def.Getter("denominator", one),
		})
}

func isInt(v value) bool { return v.Type().Layout == object.IntType }

// Big gives the value of any int, which the caller must not change.
func Big(v value) *big.Int {
	n, _ := v.AsBig()
	return n
}

func sign(v value) int {
	if n, ok := v.AsInt(); ok {
		return cmp.Compare(n, 0)
	}
	return Big(v).Sign()
}

// BigResult makes an int of what a function of package bigint returned.
func BigResult(t *thread) func(*big.Int, error) (value, error) {
	return func(n *big.Int, err error) (value, error) {
		if err != nil {
			return nothing, err
		}
		return t.BigInt(n), nil
	}
}

func newInt(t *thread, cls *object.Type, x, base value) (v value, err error) {
	switch {
	case x.IsNothing() && base.IsNothing():
		v = object.Int(0)
	case x.IsNothing():
		err = t.TypeError("int() missing string argument")
	case base.IsNothing():
		v, err = toInt(t, x)
	default:
		v, err = intInBase(t, x, base)
	}
	if err != nil || cls == object.IntType {
		return v, err
	}
	return t.IntOf(cls, Big(v)), nil
}

// toInt is int(x).
func toInt(t *thread, x value) (value, error) {
	switch x.Kind() {
	case object.KindInt, object.KindBigInt:
		return x, nil
	case object.KindFloat:
		return Truncate(t, x.Float())
	}
	if method := x.Type().Special(object.ToInt); !method.IsNothing() {
		v, err := ops.CallSpecial(t, method, x)
		if err != nil {
			return nothing, err
		}
		if !isInt(v) {
			return nothing, t.TypeError("__int__ returned non-int (type %s)", v.TypeName())
		}
		if err := warnOfSubclass(t, "__int__", v, object.IntType); err != nil {
			return nothing, err
		}
		return ops.Index(t, v)
	}
	if ops.IsIndex(x) {
		return ops.Index(t, x)
	}
	if text, ok := numberText(t, x); ok {
		return parseInt(t, x, text, 10)
	}
	return nothing, t.TypeError("int() argument must be a string, a bytes-like object or a real number, not '%s'", x.TypeName())
}

func intInBase(t *thread, x, baseValue value) (value, error) {
	base, err := ops.ClampedInt(t, baseValue)
	if err != nil {
		return nothing, err
	}
	if base < 0 || base == 1 || base > 36 {
		return nothing, t.ValueError("int() base must be >= 2 and <= 36, or 0")
	}
	if !x.IsA(object.StrType) && !x.IsA(object.BytesType) && !x.IsA(object.ByteArrayType) {
		return nothing, t.TypeError("int() can't convert non-string with explicit base")
	}
	text, _ := numberText(t, x)
	return parseInt(t, x, text, base)
}

func parseInt(t *thread, x value, text string, base int) (value, error) {
	small, large, err := numfmt.ParseInt(t, text, base, t.MaxIntDigits)
	switch {
	case err == nil && large == nil:
		return object.Int64(small), nil
	case err == nil:
		return t.BigInt(large), nil
	case !errors.Is(err, numfmt.ErrSyntax):
		return nothing, textError(t, err)
	}
	const longest = 200
	if _, ok := x.AsString(); !ok {
		x = t.Bytes(text[:min(len(text), longest)])
	}
	shown, err := ops.Repr(t, x)
	if err != nil {
		return nothing, err
	}
	return nothing, t.ValueError("invalid literal for int() with base %d: %s", base, t.StrSlice(shown, 0, min(shown.Len(), longest)).Str())
}

func intRepr(t *thread, v value) (value, error) {
	var buf [64]byte
	if n, ok := v.AsInt(); ok {
		return t.StrFromBytes(strconv.AppendInt(buf[:0], n, 10)), nil
	}
	text, err := numfmt.AppendBigRepr(t, buf[:0], Big(v), t.MaxIntDigits)
	return finishText(t, text, err)
}

func intFormat(t *thread, v value, format string) (value, error) {
	if format == "" {
		return plainText(t, v)
	}
	t.Fuel -= len(format) >> 4
	spec, err := fmtspec.Parse(format, fmtspec.Int, v.TypeName())
	if err == nil {
		err = numfmt.CheckInt(&spec, v.TypeName())
	}
	if err != nil {
		return nothing, textError(t, err)
	}
	var buf [64]byte
	var text []byte
	if n, ok := v.AsInt(); ok {
		text, err = numfmt.AppendInt(t, buf[:0], n, &spec)
	} else {
		text, err = numfmt.AppendBig(t, buf[:0], Big(v), &spec, t.MaxIntDigits)
	}
	return finishText(t, text, err)
}

func intHash(t *thread, v value) (int64, error) {
	if n, ok := v.AsInt(); ok {
		return object.HashInt(n), nil
	}
	n := Big(v)
	return object.HashInt(int64(n.Sign()) * int64(bigint.Residue(n, object.HashModulus))), t.Spend(len(n.Bits()))
}

func intToFloat(t *thread, v value) (float64, error) {
	if n, ok := v.AsInt(); ok {
		return float64(n), nil
	}
	f := bigint.Float64(Big(v))
	if math.IsInf(f, 0) {
		return 0, overflow(t, "int too large to convert to float")
	}
	return f, nil
}

func intCompare(t *thread, op bytecode.Comparison, a, b value) (value, error) {
	if !isInt(b) {
		return object.NotImplemented, nil
	}
	x, smallX := a.AsInt()
	y, smallY := b.AsInt()
	var order int
	switch {
	case smallX && smallY:
		order = cmp.Compare(x, y)
	case smallX:
		order = -sign(b)
	case smallY:
		order = sign(a)
	default:
		t.Fuel -= len(Big(a).Bits()) >> 2
		order = Big(a).Cmp(Big(b))
	}
	return object.Bool(op.Holds(order)), nil
}

func boolMembers() []member {
	return append(operators(boolArithmetic, bytecode.And, bytecode.Or, bytecode.Xor),
		def.Text("__doc__", "bool(object=False): True if the object is true, else False."),
		def.Func2("__new__(cls, object=False, /)", func(_ *thread, _ value, truth bool) (bool, error) { return truth, nil }),
		def.Func1("__repr__(self, /)", func(_ *thread, b bool) (string, error) {
			if b {
				return "True", nil
			}
			return "False", nil
		}),
		def.Func1("__invert__(self, /)", func(t *thread, b value) (int64, error) {
			return ^b.Int(), ops.Warn(t, object.DeprecationWarning, "Bitwise inversion '~' on bool is deprecated and will be "+
				"removed in Python 3.16. This returns the bitwise inversion of the underlying int object and is usually not what "+
				"you expect from negating a bool. Use the 'not' operator for boolean negation or ~int(x) if you really want the "+
				"bitwise inversion of the underlying int.")
		}))
}

func boolArithmetic(t *thread, op bytecode.Operator, a, b value) (value, error) {
	if a.IsBool() && b.IsBool() {
		return object.Bool(ops.SmallArithmetic(op, object.Int64(a.Int()), object.Int64(b.Int())).Int() != 0), nil
	}
	return intArithmetic(t, op, a, b)
}
