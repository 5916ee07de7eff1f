package structs

import (
	"math"
	"math/big"
	"slices"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func (l *layout) store(field []byte, word uint64) {
	for i := range field {
		field[i] = byte(word >> (8 * i))
	}
	if l.bigEndian {
		slices.Reverse(field)
	}
}

func (l *layout) load(field []byte) (word uint64) {
	for i, b := range field {
		if l.bigEndian {
			word = word<<8 | uint64(b)
		} else {
			word |= uint64(b) << (8 * i)
		}
	}
	return word
}

// isSigned tells the signed integer codes, which are the lower-case ones.
func isSigned(code byte) bool { return code >= 'a' }

func (l *layout) packField(t *thread, code byte, field []byte, v value) error {
	switch code {
	case '?':
		truth, err := ops.Truth(t, v)
		if truth {
			field[0] = 1
		}
		return err
	case 'c':
		b, ok := object.As[object.Bytes](v)
		if !ok || len(b.S) != 1 {
			return t.Raise(errorType, "char format requires a bytes object of length 1")
		}
		field[0] = b.S[0]
	case 's', 'p':
		if !v.IsA(object.BytesType) && !v.IsA(object.ByteArrayType) {
			return t.Raise(errorType, "argument for '%c' must be a bytes object", code)
		}
		if data, _ := v.AsBytes(); code == 's' {
			copy(field, data)
		} else if len(field) > 0 {
			field[0] = byte(min(copy(field[1:], data), 255))
		}
	case 'e', 'f', 'd':
		f, err := ops.Float(t, v)
		if err != nil {
			return notA(t, "float", err)
		}
		return l.packFloat(t, field, f)
	case 'F', 'D':
		return l.packComplex(t, field, v)
	default:
		return l.packInt(t, code, field, v)
	}
	return nil
}

// notA rewords the exception of a failed conversion.
func notA(t *thread, kind string, err error) error {
	if object.Raised(err, object.ExceptionType) {
		return t.Raise(errorType, "required argument is not a %s", kind)
	}
	return err
}

func (l *layout) packInt(t *thread, code byte, field []byte, v value) (err error) {
	if !v.IsInt() {
		if !ops.IsIndex(v) {
			return t.Raise(errorType, "required argument is not an integer")
		}
		if v, err = ops.Index(t, v); err != nil {
			return err
		}
	}
	least, most := int64(0), uint64(math.MaxUint64)>>(64-8*len(field))
	if isSigned(code) {
		least, most = -int64(most>>1)-1, most>>1
	} else if code == 'P' {
		least = math.MinInt64
	}
	if n, ok := v.AsInt(); ok && n >= least && (n < 0 || uint64(n) <= most) {
		l.store(field, uint64(n))
	} else if n, _ := v.AsBig(); n.IsUint64() && n.Uint64() <= most {
		l.store(field, n.Uint64())
	} else {
		return t.Raise(errorType, "'%c' format requires %d <= number <= %d", code, least, most)
	}
	return nil
}

func (l *layout) packComplex(t *thread, field []byte, v value) error {
	if v.IsA(object.StrType) {
		return t.Raise(errorType, "required argument is not a complex")
	}
	v, err := t.Call(object.ComplexType.Value(), v)
	if err != nil {
		return notA(t, "complex", err)
	}
	z, _ := object.As[object.Complex](v)
	if err := l.packFloat(t, field[:len(field)/2], real(z.C)); err != nil {
		return err
	}
	return l.packFloat(t, field[len(field)/2:], imag(z.C))
}

func (l *layout) packFloat(t *thread, field []byte, f float64) error {
	if f != f {
		l.store(field, narrowNaN(object.FloatBits(f), len(field)))
		return nil
	}
	code := 'f'
	switch len(field) {
	case 8:
		l.store(field, math.Float64bits(f))
	case 4:
		l.store(field, uint64(math.Float32bits(float32(f))))
	default:
		code = 'e'
		l.store(field, halfBits(f))
	}
	if math.IsInf(l.float(field), 0) && !math.IsInf(f, 0) {
		return t.Raise(object.OverflowError, "float too large to pack with %c format", code)
	}
	return nil
}

func (l *layout) float(field []byte) float64 {
	word := l.load(field)
	if wide, ok := widenNaN(word, len(field)); ok {
		return math.Float64frombits(wide)
	}
	switch len(field) {
	case 8:
		return math.Float64frombits(word)
	case 4:
		return float64(math.Float32frombits(uint32(word)))
	default:
		return halfFrom(word)
	}
}

// A NaN changes size by its bits, since the processor's conversion would quieten a signalling one.

const doubleFraction = 52

// floatLayout returns the position of the sign, the bits of the fraction and the infinity of a float of size bytes.
func floatLayout(size int) (sign, fraction int, infinity uint64) {
	sign, fraction = 8*size-1, [...]int{2: 10, 4: 23, 8: doubleFraction}[size]
	return sign, fraction, 1<<sign - 1<<fraction
}

func narrowNaN(word uint64, size int) uint64 {
	sign, fraction, infinity := floatLayout(size)
	payload := word & (1<<doubleFraction - 1) >> (doubleFraction - fraction)
	if payload == 0 { // which would be an infinity
		payload = 1 << (fraction - 1)
	}
	return word>>63<<sign | infinity | payload
}

func widenNaN(word uint64, size int) (wide uint64, isNaN bool) {
	sign, fraction, infinity := floatLayout(size)
	payload := word & (1<<fraction - 1)
	return word>>sign<<63 | 0x7FF<<doubleFraction | payload<<(doubleFraction-fraction), word&infinity == infinity && payload != 0
}

// The sign bit and the infinity of IEEE 754 binary16.
const halfSign, halfInfinity = 0x8000, 0x7C00

func halfBits(f float64) uint64 {
	sign, size := math.Float64bits(f)>>48&halfSign, math.Abs(f)
	if size >= 65520 {
		return sign | halfInfinity
	}
	// A significand that rounds up to 2048 carries into the exponent, as it should.
	exponent := max(math.Ilogb(size), -14)
	return sign | (uint64(exponent+14)<<10 + uint64(math.RoundToEven(math.Ldexp(size, 10-exponent))))
}

func halfFrom(word uint64) float64 {
	size := math.Inf(1)
	if magnitude := word &^ halfSign; magnitude < halfInfinity {
		steps := max(magnitude>>10, 1) - 1
		size = math.Ldexp(float64(magnitude-steps<<10), int(steps)-24)
	}
	return math.Copysign(size, -float64(word&halfSign)+1)
}

func (l *layout) unpackField(t *thread, code byte, field []byte) value {
	switch code {
	case '?':
		return object.Bool(field[0] != 0)
	case 'c', 's':
		return t.Bytes(string(field))
	case 'p':
		if len(field) > 0 {
			field = field[1:min(len(field), 1+int(field[0]))]
		}
		return t.Bytes(string(field))
	case 'e', 'f', 'd':
		f := l.float(field)
		if math.Float64bits(f)&(1<<(doubleFraction-1)-1) != 0 { // any payload stays
			return object.Float(f)
		}
		return t.FloatOf(object.FloatType, f)
	case 'F', 'D':
		return t.Complex(complex(l.float(field[:len(field)/2]), l.float(field[len(field)/2:])))
	}
	switch word, spare := l.load(field), 64-8*len(field); {
	case isSigned(code):
		return object.Int64(int64(word<<spare) >> spare)
	case word > math.MaxInt64:
		return t.BigInt(new(big.Int).SetUint64(word))
	default:
		return object.Int64(int64(word))
	}
}
