package number

import (
	"math"
	"math/bits"
	"slices"

	"github.com/coil/coil/internal/algo/bigint"
	"github.com/coil/coil/internal/algo/fmtspec"
	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func floatMembers() []member {
	toWhole := func(round func(float64) float64) func(*thread, float64) (value, error) {
		return func(t *thread, f float64) (value, error) { return Truncate(t, round(f)) }
	}
	same := func(_ *thread, f float64) (float64, error) { return f, nil }
	return slices.Concat(
		operators(floatArithmetic, bytecode.Add, bytecode.Sub, bytecode.Mul, bytecode.TrueDiv, bytecode.FloorDiv,
			bytecode.Mod, bytecode.DivMod),
		powers(floatPow),
		def.Comparisons(floatCompare),
		Aliases(same, "__float__", "__pos__", "conjugate"),
		Aliases(Truncate, "__int__", "__trunc__"),
		[]member{
			def.Text("__doc__", "float(x=0): a floating-point number, from a number or text."),
			def.Fast(def.Lenient(def.Func2("__new__(cls, x=0, /)", newFloat)), floatFromText),
			def.Func2("from_number(cls, number, /)", func(t *thread, cls *object.Type, f float64) (value, error) {
				return asClass(t, cls, object.Float(f))
			}),
			def.Func2("fromhex(cls, string, /)", fromHex),
			def.Func2("__getformat__(cls, typestr, /)", getFormat),
			def.Func1("__repr__(self, /)", func(t *thread, f float64) (value, error) {
				var buf [32]byte
				return t.StrFromBytes(numfmt.AppendRepr(buf[:0], f)), nil
			}),
			def.Func2("__format__(self, format_spec, /)", floatFormat),
			def.Func1("__hash__(self, /)", func(t *thread, v value) (int64, error) {
				f, _ := v.AsFloat()
				return hashPart(t, v, f), nil
			}),
			def.Func1("__bool__(self, /)", func(_ *thread, f float64) (bool, error) { return f != 0, nil }),
			def.Func1("__neg__(self, /)", func(_ *thread, f float64) (float64, error) { return -f, nil }),
			def.Func1("__abs__(self, /)", func(_ *thread, f float64) (float64, error) { return math.Abs(f), nil }),
			def.Func1("__floor__(self, /)", toWhole(math.Floor)),
			def.Func1("__ceil__(self, /)", toWhole(math.Ceil)),
			def.Func2("__round__(self, ndigits=None, /)", floatRound),
			def.Func1("__getnewargs__(self, /)", func(t *thread, f float64) (value, error) { return t.Tuple(object.Float(f)), nil }),
			def.Func1("as_integer_ratio(self, /)", floatRatio),
			def.Func1("is_integer(self, /)", func(_ *thread, f float64) (bool, error) { return f-math.Trunc(f) == 0, nil }),
			def.Func1("hex(self, /)", func(_ *thread, f float64) (string, error) { return numfmt.Hex(f), nil }),
			def.Getter("real", same),
			def.Getter("imag", constant(object.Float(0))),
		})
}

// isReal reports whether ops.Float knows v's type.
func isReal(v value) bool { return !v.Type().Special(object.ToFloat).IsNothing() || ops.IsIndex(v) }

// floatFromText is float() of a short, valid str.
func floatFromText(t *thread, args []value) (value, error) {
	if len(args) != 2 || args[0] != object.FloatType.Value() || args[1].Kind() != object.KindStr || !args[1].Str().IsASCII() {
		return nothing, nil
	}
	switch text := args[1].Str().String(); {
	case text == "inf":
		return object.Float(math.Inf(1)), nil
	case text == "-inf":
		return object.Float(math.Inf(-1)), nil
	case len(text) <= 64:
		if f, ok := numfmt.ParseFloat(text); ok {
			return t.FloatOf(object.FloatType, f), nil
		}
	}
	return nothing, nil
}

func newFloat(t *thread, cls *object.Type, x value) (value, error) {
	if x.IsFloat() && cls == object.FloatType {
		return x, nil
	}
	if x.IsInt() && cls == object.FloatType {
		return object.Float(float64(x.Int())), nil
	}
	f, err := toFloat(t, x)
	return t.FloatOf(cls, f), err
}

// toFloat is float(x), which unlike ops.Float heeds the __float__ of a subclass of float.
func toFloat(t *thread, x value) (float64, error) {
	if method := x.Type().Special(object.ToFloat); !method.IsNothing() && x.Kind() != object.KindInt {
		v, err := ops.CallSpecial(t, method, x)
		if err != nil {
			return 0, err
		}
		f, ok := v.AsFloat()
		if !ok {
			return 0, t.TypeError("%s.__float__ returned non-float (type %s)", x.TypeName(), v.TypeName())
		}
		return f, warnOfSubclass(t, x.TypeName()+".__float__", v, object.FloatType)
	}
	if ops.IsIndex(x) {
		return ops.Float(t, x)
	}
	text, ok := numberText(t, x)
	if !ok {
		return 0, t.TypeError("float() argument must be a string or a real number, not '%s'", x.TypeName())
	}
	if f, ok := numfmt.ParseFloat(text); ok {
		return f, nil
	}
	return 0, unconvertible(t, "float", x)
}

func unconvertible(t *thread, to string, text value) error {
	shown, err := ops.Repr(t, text)
	if err != nil {
		return err
	}
	return t.ValueError("could not convert string to %s: %s", to, shown)
}

func fromHex(t *thread, cls *object.Type, text string) (value, error) {
	t.Fuel -= len(text) >> 2
	f, err := numfmt.ParseHex(text)
	if err != nil {
		return nothing, textError(t, err)
	}
	return asClass(t, cls, t.FloatOf(object.FloatType, f))
}

func getFormat(t *thread, _ value, name string) (string, error) {
	if name != "double" && name != "float" {
		return "", t.ValueError("__getformat__() argument 1 must be 'double' or 'float'")
	}
	return "IEEE, little-endian", nil
}

func floatFormat(t *thread, v value, format string) (value, error) {
	if format == "" {
		return plainText(t, v)
	}
	t.Fuel -= len(format) >> 4
	spec, err := fmtspec.Parse(format, fmtspec.Float, v.TypeName())
	if err == nil {
		err = numfmt.CheckFloat(&spec, v.TypeName())
	}
	if err != nil {
		return nothing, textError(t, err)
	}
	var buf [64]byte
	f, _ := v.AsFloat()
	text, err := numfmt.AppendFloat(t, buf[:0], f, &spec)
	return finishText(t, text, err)
}

// hashPart hashes a float within owner. A NaN hashes as the owner's identity.
func hashPart(t *thread, owner value, f float64) int64 {
	if f != f {
		return ops.IdentityHash(t, owner)
	}
	return object.HashFloat(f)
}

// Truncate is int(f).
func Truncate(t *thread, f float64) (value, error) {
	switch {
	case math.Abs(f) < 1<<63:
		return object.Int64(int64(f)), nil
	case f != f:
		return nothing, t.ValueError("cannot convert float NaN to integer")
	case math.IsInf(f, 0):
		return nothing, overflow(t, "cannot convert float infinity to integer")
	}
	return t.BigInt(bigint.FromFloat(f)), nil
}

func floatRound(t *thread, f float64, ndigits value) (value, error) {
	if ndigits.IsNone() {
		return Truncate(t, math.RoundToEven(f))
	}
	places, err := ops.ClampedInt(t, ndigits)
	if err != nil {
		return nothing, err
	}
	rounded := numfmt.Round(f, places)
	if math.IsInf(rounded, 0) && rounded != f {
		return nothing, overflow(t, "rounded value too large to represent")
	}
	return object.Float(rounded), nil
}

func floatRatio(t *thread, f float64) (value, error) {
	switch {
	case f != f:
		return nothing, t.ValueError("cannot convert NaN to integer ratio")
	case math.IsInf(f, 0):
		return nothing, overflow(t, "cannot convert Infinity to integer ratio")
	case f == math.Trunc(f):
		whole, err := Truncate(t, f)
		return t.Tuple(whole, object.Int(1)), err
	}
	frac, exp := math.Frexp(f)
	mantissa := int64(frac * (1 << 53))
	twos := bits.TrailingZeros64(uint64(mantissa))
	bottom, err := intArithmetic(t, bytecode.LShift, object.Int(1), object.Int(53-exp-twos))
	return t.Tuple(object.Int64(mantissa>>twos), bottom), err
}
