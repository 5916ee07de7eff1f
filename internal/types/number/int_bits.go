package number

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func magnitude(n int64) uint64 { return uint64(max(n, -n)) }

func bitLength(_ *thread, v value) (int, error) {
	if n, ok := v.AsInt(); ok {
		return bits.Len64(magnitude(n)), nil
	}
	return Big(v).BitLen(), nil
}

func bitCount(t *thread, v value) (count int, _ error) {
	if n, ok := v.AsInt(); ok {
		return bits.OnesCount64(magnitude(n)), nil
	}
	words := Big(v).Bits()
	for _, w := range words {
		count += bits.OnesCount(uint(w))
	}
	return count, t.Spend(len(words) >> 1)
}

func isLittleEndian(t *thread, order string) (bool, error) {
	if order != "little" && order != "big" {
		return false, t.ValueError("byteorder must be either 'little' or 'big'")
	}
	return order == "little", nil
}

func flipBits(data []byte) {
	for i := range data {
		data[i] ^= 0xFF
	}
}

func toBytes(t *thread, v value, length int, order string, signed bool) (value, error) {
	little, err := isLittleEndian(t, order)
	if err != nil {
		return nothing, err
	}
	if length < 0 {
		return nothing, t.ValueError("length argument must be non-negative")
	}
	n, negative := Big(v), sign(v) < 0
	if negative && !signed {
		return nothing, overflow(t, "can't convert negative int to unsigned")
	}
	if negative {
		n = new(big.Int).Not(n)
	}
	needed := n.BitLen()
	if signed && sign(v) != 0 {
		needed++
	}
	if (needed+7)/8 > length {
		return nothing, overflow(t, "int too big to convert")
	}
	if err := t.Reserve(length); err != nil {
		return nothing, err
	}
	data := n.FillBytes(make([]byte, length))
	if negative {
		flipBits(data)
	}
	if little {
		slices.Reverse(data)
	}
	return t.Bytes(string(data)), t.Spend(length >> 3)
}

func fromBytes(t *thread, cls *object.Type, source value, order string, signed bool) (value, error) {
	little, err := isLittleEndian(t, order)
	if err != nil {
		return nothing, err
	}
	if source.Kind() != object.KindBytes {
		if source, err = convertToBytes(t, source); err != nil {
			return nothing, err
		}
	}
	data, _ := source.AsBytes()
	if err := t.Reserve(len(data)); err != nil {
		return nothing, err
	}
	var buf [32]byte
	if data = append(buf[:0], data...); little {
		slices.Reverse(data)
	}
	negative := signed && len(data) > 0 && data[0] >= 0x80
	if negative {
		flipBits(data)
	}
	var n big.Int
	if n.SetBytes(data); negative {
		n.Not(&n)
	}
	t.Fuel -= len(data) >> 3
	return asClass(t, cls, t.BigInt(&n))
}

// convertToBytes is bytes(v), but takes neither a count nor a str.
func convertToBytes(t *thread, v value) (value, error) {
	if v.Type().Lookup(t.Intern("__bytes__")).IsNothing() {
		if _, ok := v.AsBytes(); ok {
			return v, nil
		}
		if v.IsA(object.StrType) || !ops.IsIterable(v) {
			return nothing, t.TypeError("cannot convert '%s' object to bytes", v.TypeName())
		}
	}
	return t.Call(object.BytesType.Value(), v)
}
