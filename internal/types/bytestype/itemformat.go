package bytestype

import (
	"encoding/binary"
	"math"
	"math/big"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// An itemFormat is a code of the module struct. Items are little-endian, with the sizes of 64-bit Linux.
type itemFormat byte

// size returns the bytes in an item, or 0 if f is not a format.
func (f itemFormat) size() int {
	switch f {
	case 'B', 'b', 'c', '?':
		return 1
	case 'H', 'h':
		return 2
	case 'I', 'i', 'f':
		return 4
	case 'L', 'l', 'Q', 'q', 'N', 'n', 'd':
		return 8
	}
	return 0
}

func (f itemFormat) signed() bool { return f >= 'a' }

func (f itemFormat) load(t *Thread, item []byte) Value {
	var padded [8]byte
	copy(padded[:], item)
	word, unused := binary.LittleEndian.Uint64(padded[:]), 64-8*len(item)
	switch {
	case f == 'c':
		return t.Bytes(string(item))
	case f == '?':
		return object.Bool(word != 0)
	case f == 'f':
		return object.Float(float64(math.Float32frombits(uint32(word))))
	case f == 'd':
		return object.Float(math.Float64frombits(word))
	case f.signed():
		return object.Int(int64(word) << unused >> unused)
	case word > math.MaxInt64:
		return t.BigInt(new(big.Int).SetUint64(word))
	}
	return object.Int(int64(word))
}

// pack returns the word whose low bytes are v as an item.
func (f itemFormat) pack(t *Thread, v Value) (word uint64, err error) {
	valid := true
	switch f {
	case '?':
		truth, err := ops.Truth(t, v)
		return uint64(object.Bool(truth).Int()), err
	case 'c':
		b, ok := object.As[object.Bytes](v)
		if !ok {
			return 0, f.wrongType(t)
		}
		if valid = len(b.S) == 1; valid {
			word = uint64(b.S[0])
		}
	case 'f', 'd':
		var x float64
		x, err = ops.Float(t, v)
		if word = math.Float64bits(x); f == 'f' {
			word = uint64(math.Float32bits(float32(x)))
		}
	default:
		if v, err = ops.Index(t, v); err == nil {
			word, valid = f.packInt(v)
		}
	}
	if object.Raised(err, object.TypeError) {
		return 0, f.wrongType(t)
	}
	if !valid {
		return 0, t.ValueError("memoryview: invalid value for format '%c'", f)
	}
	return word, err
}

func (f itemFormat) packInt(v Value) (word uint64, fits bool) {
	unused := 64 - 8*f.size()
	if n, ok := v.AsInt(); ok && f.signed() {
		return uint64(n), n<<unused>>unused == n
	} else if ok {
		return uint64(n), n >= 0 && uint64(n)<<unused>>unused == uint64(n)
	}
	n, _ := v.AsBig()
	return n.Uint64(), !f.signed() && unused == 0 && n.IsUint64()
}

func (f itemFormat) wrongType(t *Thread) error {
	return t.TypeError("memoryview: invalid type for format '%c'", f)
}
