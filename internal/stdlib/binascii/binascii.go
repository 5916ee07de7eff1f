// Package binascii is Python's binascii.
package binascii

import (
	"encoding/base64"
	"encoding/hex"
	"hash/crc32"
	"math"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type (
	value  = object.Value
	thread = object.Thread
)

// Module is binascii.
var Module = &def.Module{Name: "binascii", Members: members}

var (
	errorType      = object.DeclareSubtype("binascii.Error", object.ValueError, object.Subclassable)
	incompleteType = object.DeclareSubtype("binascii.Incomplete", object.ExceptionType, object.Subclassable)
)

func members() []def.Member {
	return []def.Member{
		def.Class(errorType),
		def.Class(incompleteType),
		def.Func2("b2a_base64(data, /, *, newline=True)", toBase64),
		def.Func2("a2b_base64(data, /, *, strict_mode=False)", fromBase64),
		def.Func3("b2a_hex(data, sep=..., bytes_per_sep=1)", toHex),
		def.Func3("hexlify(data, sep=..., bytes_per_sep=1)", toHex),
		def.Func1("a2b_hex(hexstr, /)", fromHex),
		def.Func1("unhexlify(hexstr, /)", fromHex),
		def.Func2("b2a_uu(data, /, *, backtick=False)", toUU),
		def.Func1("a2b_uu(data, /)", fromUU),
		def.Func4("b2a_qp(data, quotetabs=False, istext=True, header=False)", toQuotedPrintable),
		def.Func2("a2b_qp(data, header=False)", fromQuotedPrintable),
		def.Func2("crc32(data, crc=0, /)", CRC32),
		def.Func2("crc_hqx(data, crc, /)", crcHQX),
	}
}

// encoded returns the bytes of something to decode, which may be ASCII text, having reserved room for the result.
func encoded(t *thread, v value) (string, error) {
	if s, ok := object.As[object.Str](v); ok && s.IsASCII() {
		return s.String(), t.Reserve(s.Len())
	} else if ok {
		return "", t.ValueError("string argument should contain only ASCII characters")
	}
	data, ok := v.AsBytes()
	if !ok {
		return "", t.TypeError("argument should be bytes, buffer or ASCII string, not '%s'", v.TypeName())
	}
	if err := t.Reserve(2 * len(data)); err != nil {
		return "", err
	}
	return string(data), nil
}

func fail(t *thread, message string) (value, error) {
	return object.Nothing, t.Raise(errorType, "%s", message)
}

func toBase64(t *thread, data []byte, newline bool) (value, error) {
	out := t.Builder()
	if out.Grow(base64.StdEncoding.EncodedLen(len(data)) + 1) {
		out.Buf = base64.StdEncoding.AppendEncode(out.Buf, data)
	}
	if newline {
		out.AddByte('\n')
	}
	return out.Bytes()
}

func isBase64(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '+' || c == '/' }

func fromBase64(t *thread, v value, strict bool) (value, error) {
	text, err := encoded(t, v)
	if err != nil {
		return object.Nothing, err
	}
	digits, pads := make([]byte, 0, len(text)), 0 // pads counts those since the last digit
	for i := 0; i < len(text); i++ {
		missing := -len(digits) & 3
		switch c := text[i]; {
		case c == '=' && strict && i == 0:
			return fail(t, "Leading padding not allowed")
		case c == '=' && strict && missing == 3:
			i = len(text)
		case c == '=' && strict && pads == missing:
			return fail(t, "Excess padding not allowed")
		case c == '=':
			pads++
		case !isBase64(c):
			if strict {
				return fail(t, "Only base64 data is allowed")
			}
		case strict && pads > 0 && pads == missing:
			return fail(t, "Excess data after padding")
		case strict && pads > 0:
			return fail(t, "Discontinuous padding not allowed")
		default:
			digits, pads = append(digits, c), 0
		}
	}
	if len(digits)%4 == 1 {
		return object.Nothing, t.Raise(errorType,
			"Invalid base64-encoded string: number of data characters (%d) cannot be 1 more than a multiple of 4", len(digits))
	}
	data, err := base64.RawStdEncoding.AppendDecode(nil, digits)
	if err != nil || pads < -len(digits)&3 {
		return fail(t, "Incorrect padding")
	}
	return t.Bytes(string(data)), t.Spend(len(text) / 8)
}

func toHex(t *thread, data []byte, separator value, group int) (value, error) {
	between := ""
	if !separator.IsNothing() {
		var err error
		if between, err = encoded(t, separator); err != nil {
			return object.Nothing, err
		}
		if len(between) != 1 {
			return object.Nothing, t.ValueError("sep must be length 1.")
		}
	}
	size := max(group, -group)
	if between == "" || size <= 0 {
		size = len(data) + 1
	}
	next := size
	if group > 0 && len(data)%size > 0 { // groups are counted from the right
		next = len(data) % size
	}
	out := t.Builder()
	if out.Grow(2*len(data) + len(data)/size) {
		for ; len(data) > next; data, next = data[next:], size {
			out.Buf = append(hex.AppendEncode(out.Buf, data[:next]), between...)
		}
		out.Buf = hex.AppendEncode(out.Buf, data)
	}
	return out.Bytes()
}

func fromHex(t *thread, v value) (value, error) {
	text, err := encoded(t, v)
	if err != nil {
		return object.Nothing, err
	}
	if len(text)%2 == 1 {
		return fail(t, "Odd-length string")
	}
	data, err := hex.DecodeString(text)
	if err != nil {
		return fail(t, "Non-hexadecimal digit found")
	}
	return t.Bytes(string(data)), nil
}

// Low32 returns the low 32 bits of any integer, as checksums take their starting value.
func Low32(t *object.Thread, v object.Value) (uint32, error) {
	v, err := ops.Index(t, v)
	if err == nil {
		v, err = ops.Binary(t, bytecode.And, v, object.Int64(math.MaxUint32))
	}
	return uint32(v.Int()), err
}

// CRC32 is crc32, which zlib offers too.
func CRC32(t *object.Thread, data []byte, start object.Value) (int64, error) {
	crc, err := Low32(t, start)
	if err != nil {
		return 0, err
	}
	return int64(crc32.Update(crc, crc32.IEEETable, data)), t.Spend(len(data) / 32)
}

func crcHQX(t *thread, data []byte, start value) (int, error) {
	low, err := Low32(t, start)
	crc := uint16(low)
	for i := 0; i < len(data) && err == nil; i++ {
		crc ^= uint16(data[i]) << 8
		for range 8 {
			crc = crc<<1 ^ 0x1021*(crc>>15)
		}
		err = t.Spend(1)
	}
	return int(crc), err
}
