package bind

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// The common decimal types are known by their methods, so that coil imports none of them.
type (
	// scaledDecimal is shopspring/decimal and its imitators.
	scaledDecimal interface {
		Coefficient() *big.Int
		Exponent() int32
	}
	// sqlDecimal is what database/sql asks of a decimal. cockroachdb/apd and ericlagergren/decimal have it.
	sqlDecimal interface {
		Decompose(buf []byte) (form byte, negative bool, coefficient []byte, exponent int32)
	}
	// The rest, of govalues, inf.v0 and udecimal, show their scale in String.
	wordDecimal interface {
		fmt.Stringer
		Coef() uint64
		Scale() int
	}
	unscaledDecimal interface {
		fmt.Stringer
		UnscaledBig() *big.Int
	}
	otherDecimal interface {
		fmt.Stringer
		InexactFloat64() float64
	}
)

// isNumberType reports whether typ is a Decimal or a Fraction in Python. A struct that only inherits
// the methods is not: it may hold more, or hide the number.
func isNumberType(typ reflect.Type) bool {
	switch reflect.Zero(reflect.PointerTo(typ)).Interface().(type) {
	case *big.Float, *big.Rat:
		return true
	case scaledDecimal, sqlDecimal, wordDecimal, unscaledDecimal, otherDecimal:
		return typ.Kind() != reflect.Struct || !slices.ContainsFunc(slices.Collect(typ.Fields()), isEmbedded)
	}
	return false
}

func isEmbedded(f reflect.StructField) bool { return f.Anonymous }

// wrapsNumber reports whether typ is a struct around a number, such as a nullable decimal. If it
// marshals to digits, they are a Decimal.
func wrapsNumber(typ reflect.Type) bool {
	return typ.Kind() == reflect.Struct && slices.ContainsFunc(slices.Collect(typ.Fields()), func(f reflect.StructField) bool {
		return isNumberType(f.Type) || f.Type.Kind() == reflect.Pointer && isNumberType(f.Type.Elem())
	})
}

// maxFloatBits bounds the precision and exponent of a big.Float, whose conversions cannot be interrupted.
const maxFloatBits = 1 << 17

// number converts a pointer to a type for which isNumberType holds.
func (e *encoder) number(n any) (Value, error) {
	switch n := n.(type) {
	case *big.Rat:
		if err := e.t.Reserve((n.Num().BitLen() + n.Denom().BitLen()) / 8); err != nil {
			return nothing, err
		}
		return ops.CallImported(e.t, "fractions", "Fraction", e.t.CopyBigInt(n.Num()), e.t.CopyBigInt(n.Denom()))
	case *big.Float:
		if exp := n.MantExp(nil); max(exp, -exp) > maxFloatBits || n.Prec() > maxFloatBits {
			return nothing, refuse(object.OverflowError, "the big.Float is too large to convert")
		}
		return e.decimal(n.Text('g', -1))
	}
	var digits string
	if err := e.callHost(fmt.Sprintf("of %T", n), func() { digits = decimalText(n) }); err != nil {
		return nothing, err
	}
	return e.decimal(digits)
}

// decimalText keeps the scale, which String may drop: 1.50 is not 1.5 on an invoice.
func decimalText(n any) string {
	switch n := n.(type) {
	case scaledDecimal:
		return fmt.Sprintf("%dE%d", n.Coefficient(), n.Exponent())
	case sqlDecimal:
		form, negative, coefficient, exponent := n.Decompose(nil)
		text := [...]string{fmt.Sprintf("%dE%d", new(big.Int).SetBytes(coefficient), exponent), "Infinity", "NaN"}[min(form, 2)]
		if negative {
			return "-" + text
		}
		return text
	}
	return n.(fmt.Stringer).String()
}

func (e *encoder) decimal(digits string) (Value, error) {
	text, err := e.text(digits)
	if err != nil {
		return nothing, err
	}
	return ops.CallImported(e.t, "decimal", "Decimal", text)
}

// prepareNumber returns the text to give to the receiver's UnmarshalText. A big.Float gets room for all of it.
func prepareNumber(receiver any, text string) (string, error) {
	const bitsPerDigit = 4 // more than log2(10)
	switch receiver.(type) {
	case *big.Float, *big.Rat:
		if len(text) > maxFloatBits/bitsPerDigit {
			return "", refuse(object.OverflowError, "the number has too many digits to convert")
		}
	}
	if f, ok := receiver.(*big.Float); ok {
		*f = *new(big.Float).SetMode(f.Mode()).SetPrec(max(f.Prec(), 64, uint(len(text))*bitsPerDigit))
		return strings.Replace(text, "Infinity", "Inf", 1), nil
	}
	return text, nil
}
