package bigint

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/coil/coil/internal/algo/meter"
)

// leafDigits is the length of text that math/big converts as one piece.
const leafDigits = 4096

// Append appends the digits of x's magnitude in base 10 or a power of two, in lower case.
func Append(m meter.Meter, dst []byte, x *big.Int, base int) ([]byte, error) {
	x = abs(x)
	if words(x) <= smallWords {
		return x.Append(dst, base), nil
	}
	size := x.BitLen()/(bits.Len(uint(base))-1) + 1
	if err := m.Reserve(2 * size); err != nil {
		return nil, err
	}
	if base != 10 {
		if err := m.Spend(size); err != nil {
			return nil, err
		}
		return x.Append(dst, base), nil
	}
	powers, err := squares(m, 10, int(float64(x.BitLen())*0.30103)+1)
	if err != nil {
		return nil, err
	}
	return appendDecimal(m, slices.Grow(dst, size), x, powers, 0)
}

// squares gives base ** (leafDigits << i) for each i that has that exponent below digits.
func squares(m meter.Meter, base, digits int) (powers []*big.Int, err error) {
	for n := leafDigits; n < digits; n *= 2 {
		var p *big.Int
		if n == leafDigits {
			p, err = PowUint(m, big.NewInt(int64(base)), leafDigits)
		} else {
			p, err = PowUint(m, powers[len(powers)-1], 2)
		}
		if err != nil {
			return nil, err
		}
		powers = append(powers, p)
	}
	return powers, nil
}

// appendDecimal appends x, with leading zeros to width digits.
func appendDecimal(m meter.Meter, dst []byte, x *big.Int, powers []*big.Int, width int) ([]byte, error) {
	if len(powers) == 0 {
		digits := x.Text(10)
		for range width - len(digits) {
			dst = append(dst, '0')
		}
		return append(dst, digits...), m.Spend(8 * len(digits))
	}
	top := len(powers) - 1
	if x.Cmp(powers[top]) < 0 && width == 0 {
		return appendDecimal(m, dst, x, powers[:top], 0)
	}
	high, low, err := quoRem(m, x, powers[top])
	if err != nil {
		return nil, err
	}
	if dst, err = appendDecimal(m, dst, high, powers[:top], width/2); err != nil {
		return nil, err
	}
	return appendDecimal(m, dst, low, powers[:top], leafDigits<<top)
}

// Parse reads digits, which are one or more and all valid in base.
func Parse(m meter.Meter, digits string, base int) (*big.Int, error) {
	if len(digits) > leafDigits {
		if err := reserveBits(m, float64(len(digits))*float64(bits.Len(uint(base-1))), 3); err != nil {
			return nil, err
		}
	}
	powers, err := squares(m, base, len(digits))
	if err != nil {
		return nil, err
	}
	return parse(m, digits, base, powers)
}

func parse(m meter.Meter, digits string, base int, powers []*big.Int) (*big.Int, error) {
	if len(powers) == 0 {
		z, _ := new(big.Int).SetString(digits, base)
		return z, m.Spend(8 * len(digits))
	}
	top := len(powers) - 1
	cut := len(digits) - leafDigits<<top
	if cut <= 0 {
		return parse(m, digits, base, powers[:top])
	}
	high, err := parse(m, digits[:cut], base, powers[:top])
	if err != nil {
		return nil, err
	}
	low, err := parse(m, digits[cut:], base, powers[:top])
	if err != nil {
		return nil, err
	}
	if base&(base-1) == 0 {
		high.Lsh(high, uint(powers[top].BitLen()-1))
	} else if high, err = mul(m, high, powers[top]); err != nil {
		return nil, err
	}
	return high.Add(high, low), nil
}
