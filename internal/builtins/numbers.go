package builtins

import (
	"math"
	"slices"
	"strconv"

	"github.com/coil/coil/internal/algo/bigint"
	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func numberFunctions() []object.Member {
	return []object.Member{
		unary("abs(x, /)", Abs),
		def.Fast(def.Func2("divmod(x, y, /)", func(t *Thread, a, b Value) (Value, error) {
			return ops.Binary(t, bytecode.DivMod, a, b)
		}), quickDivMod),
		def.Func3("pow(base, exp, mod=None)", Pow),
		def.Func2("round(number, ndigits=None)", round),
		def.Func1("bin(number, /)", inBase(2, "0b")),
		def.Func1("oct(number, /)", inBase(8, "0o")),
		def.Func1("hex(number, /)", inBase(16, "0x")),
		unary("chr(i, /)", chr),
		unary("ord(character, /)", ord),
	}
}

// Abs is abs(v).
func Abs(t *Thread, v Value) (Value, error) {
	switch {
	case v.IsInt() && v.Int() != math.MinInt64:
		return object.Int64(max(v.Int(), -v.Int())), nil
	case v.IsFloat():
		return object.Float(math.Abs(v.Float())), nil
	}
	method := v.Type().Special(object.Abs)
	if method.IsNothing() {
		return nothing, t.TypeError("bad operand type for abs(): '%s'", v.TypeName())
	}
	return ops.CallSpecial(t, method, v)
}

func quickDivMod(t *Thread, args []Value) (Value, error) {
	if len(args) != 2 || !args[0].IsInt() || !args[1].IsInt() || args[0].Int() < 0 || args[1].Int() <= 0 {
		return nothing, nil
	}
	x, y := args[0].Int(), args[1].Int()
	return t.Pair(object.Int64(x/y), object.Int64(x%y)), nil
}

// Pow is pow().
func Pow(t *Thread, base, exp, mod Value) (Value, error) {
	if mod.IsNone() {
		return ops.Binary(t, bytecode.Pow, base, exp)
	}
	v, err := ops.Dispatch(t, bytecode.Pow, base, exp, mod)
	if err != nil || v != object.NotImplemented {
		return v, err
	}
	if mod.Type().Layout == object.FloatType && base.IsA(object.IntType) && exp.IsA(object.IntType) {
		return nothing, t.TypeError("pow() 3rd argument not allowed unless all arguments are integers")
	}
	return nothing, t.TypeError("unsupported operand type(s) for ** or pow(): '%s', '%s', '%s'", base.TypeName(), exp.TypeName(), mod.TypeName())
}

var nameRound = object.SharedStr("__round__")

func round(t *Thread, v, digits Value) (Value, error) {
	if digits.IsNone() && v.IsFloat() && math.Abs(v.Float()) < 1<<62 {
		return object.Int64(int64(math.RoundToEven(v.Float()))), nil
	}
	method := v.Type().Lookup(nameRound)
	switch {
	case method.IsNothing():
		return nothing, t.TypeError("type %s doesn't define __round__ method", v.TypeName())
	case digits.IsNone():
		return ops.CallSpecial(t, method, v)
	}
	return ops.CallSpecial(t, method, v, digits)
}

func inBase(base int, prefix string) func(*Thread, Value) (Value, error) {
	return func(t *Thread, v Value) (Value, error) {
		v, err := ops.Index(t, v)
		if err != nil {
			return nothing, err
		}
		text := append(make([]byte, 0, 72), prefix...)
		if v.IsInt() {
			text = strconv.AppendInt(text, v.Int(), base)
		} else {
			n, _ := v.AsBig()
			if n.Sign() < 0 {
				text = append(text, '-')
			}
			if text, err = bigint.Append(t, slices.Clone(text), n, base); err != nil {
				return nothing, err
			}
		}
		if text[2] == '-' {
			text[0], text[1], text[2] = '-', prefix[0], prefix[1]
		}
		if err := t.ReserveText(len(text)); err != nil {
			return nothing, err
		}
		return t.StrFromBytes(text), nil
	}
}

func chr(t *Thread, v Value) (Value, error) {
	code, err := ops.ClampedInt(t, v)
	if err != nil {
		return nothing, err
	}
	if code < 0 || code > 0x10ffff {
		return nothing, t.ValueError("chr() arg not in range(0x110000)")
	}
	return t.Char(rune(code)), nil
}

func ord(t *Thread, v Value) (Value, error) {
	var length int
	switch v.Type().Layout {
	case object.StrType:
		if length = v.Str().Len(); length == 1 {
			code, _ := ustr.Decode(v.Str().String())
			return object.Int(code), nil
		}
	case object.BytesType, object.ByteArrayType:
		b, _ := v.AsBytes()
		if length = len(b); length == 1 {
			return object.Int(b[0]), nil
		}
	default:
		return nothing, t.TypeError("ord() expected string of length 1, but %s found", v.TypeName())
	}
	return nothing, t.TypeError("ord() expected a character, but string of length %d found", length)
}
