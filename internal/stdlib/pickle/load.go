package pickle

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/transcode"
)

// load runs one pickle, and returns what it made.
func (u *unpickler) load(t *thread) (value, error) {
	if u.running {
		return object.Nothing, t.Raise(object.RuntimeError, "Unpickler object is already used")
	}
	u.running, u.protocol = true, 0
	defer func() { u.running, u.stack, u.marks, u.floor = false, nil, nil, 0 }()
	for in := &u.input; ; {
		if in.rest == "" {
			if err := in.ensure(t, 1); err != nil {
				return object.Nothing, err
			} else if in.rest == "" {
				return object.Nothing, t.Raise(object.EOFError, "Ran out of input")
			}
		}
		code := in.rest[0]
		if in.rest = in.rest[1:]; code == opStop {
			result, err := u.top(t, 1)
			if err != nil {
				return object.Nothing, err
			}
			return result[0], in.settle(t)
		}
		made, err := u.step(t, code)
		if err == nil && !made.IsNothing() {
			err = push(t, &u.stack, made)
		}
		if err == nil {
			err = t.Spend(1)
		}
		if err != nil {
			return object.Nothing, err
		}
	}
}

// widths gives the size of the number that follows an opcode: its operand, or the length of that.
var widths = [256]uint8{
	opBinInt1: 1, opBinInt2: 2, opBinInt: 4, opLong1: 1, opLong4: 4,
	opShortBinUnicode: 1, opBinUnicode: 4, opBinUnicode8: 8, opShortBinBytes: 1, opBinBytes: 4, opBinBytes8: 8,
	opShortBinString: 1, opBinString: 4, opByteArray8: 8,
	opBinGet: 1, opLongBinGet: 4, opBinPut: 1, opLongBinPut: 4, opExt1: 1, opExt2: 2, opExt4: 4,
}

// step runs one instruction, and returns the value to push, if any.
func (u *unpickler) step(t *thread, code byte) (value, error) {
	in, width := &u.input, int(widths[code])
	switch code {
	case opNone:
		return object.None, nil
	case opNewTrue, opNewFalse:
		return object.Bool(code == opNewTrue), nil
	case opBinInt1, opBinInt2, opBinInt:
		n, err := in.number(t, width)
		return object.Int(int32(n)), err
	case opBinFloat:
		n, err := in.number(t, 8)
		return t.FloatOf(object.FloatType, math.Float64frombits(bits.ReverseBytes64(n))), err
	case opShortBinUnicode, opBinUnicode, opBinUnicode8, opShortBinBytes, opBinBytes, opBinBytes8,
		opShortBinString, opBinString, opByteArray8, opLong1, opLong4:
		data, err := in.counted(t, width)
		if err != nil {
			return object.Nothing, err
		}
		return u.fromData(t, code, data)
	case opInt, opLong, opFloat, opString, opUnicode, opPersID, opGet, opPut:
		line, err := in.line(t)
		if err != nil {
			return object.Nothing, err
		}
		return u.fromLine(t, code, line)
	case opEmptyTuple:
		return object.EmptyTuple.Value(), nil
	case opEmptyList:
		return t.List(), nil
	case opEmptyDict:
		return t.NewDict().Value(), nil
	case opEmptySet:
		return t.NewSet().Value(), nil
	case opMark:
		u.floor = len(u.stack)
		return object.Nothing, push(t, &u.marks, u.floor)
	case opMemoize:
		return object.Nothing, u.memoizeTop(t, u.memoSize())
	case opBinGet, opLongBinGet, opBinPut, opLongBinPut:
		index, err := in.length(t, width)
		if err != nil {
			return object.Nothing, err
		} else if code == opBinGet || code == opLongBinGet {
			return u.get(t, index)
		}
		return object.Nothing, u.memoizeTop(t, index)
	case opProto:
		n, err := in.length(t, 1)
		if u.protocol = n; n > highestProtocol {
			err = t.ValueError("unsupported pickle protocol: %d", n)
		}
		return object.Nothing, err
	case opFrame:
		n, err := in.length(t, 8)
		if err == nil {
			err = in.ensure(t, n)
		}
		if err == nil && n > len(in.rest) {
			err = truncated(t)
		}
		return object.Nothing, err
	case opGlobal:
		return u.readGlobal(t)
	case opExt1, opExt2, opExt4:
		n, err := in.number(t, width)
		if err != nil {
			return object.Nothing, err
		}
		return u.extension(t, int32(n))
	case opNextBuffer:
		return u.nextBuffer(t)
	}
	return u.combine(t, code)
}

func (u *unpickler) memoizeTop(t *thread, index int) error {
	top, err := u.top(t, 1)
	if err != nil {
		return err
	}
	return u.put(t, index, top[0])
}

// fromData makes the value of an instruction that gives the length of its operand.
func (u *unpickler) fromData(t *thread, code byte, data string) (value, error) {
	switch code {
	case opShortBinBytes, opBinBytes, opBinBytes8:
		return t.CopyBytes(data), nil
	case opShortBinString, opBinString:
		return u.oldString(t, t.CopyBytes(data))
	case opByteArray8:
		return t.Call(object.ByteArrayType.Value(), t.Bytes(data))
	case opLong1, opLong4:
		return decodeInt(t, data), nil
	}
	return decodeText(t, data, "surrogatepass")
}

func decodeText(t *thread, data, errors string) (value, error) {
	if utf8.ValidString(data) {
		return t.Substr(data), nil
	}
	return transcode.Decode(t, t.CopyBytes(data), "utf-8", errors)
}

// decodeInt reads two's complement, lowest byte first.
func decodeInt(t *thread, data string) value {
	var flip byte
	if data != "" && data[len(data)-1] >= 0x80 {
		flip = 0xFF
	}
	if len(data) <= 8 {
		n := int64(int8(flip))
		for i := len(data) - 1; i >= 0; i-- {
			n = n<<8 | int64(data[i])
		}
		return object.Int(n)
	}
	digits := make([]byte, len(data))
	for i := range digits {
		digits[i] = data[len(data)-1-i] ^ flip
	}
	n := new(big.Int).SetBytes(digits)
	if flip != 0 {
		n.Not(n)
	}
	return t.BigInt(n)
}

// oldString turns Python 2's str into what the options ask for.
func (u *unpickler) oldString(t *thread, data value) (value, error) {
	if u.encoding == "bytes" {
		return data, nil
	}
	return transcode.Decode(t, data, u.encoding, u.errors)
}

// fromLine runs an instruction of protocol 0, whose operand is a line of text.
func (u *unpickler) fromLine(t *thread, code byte, line string) (value, error) {
	switch code {
	case opUnicode:
		return transcode.Decode(t, t.CopyBytes(line), "raw-unicode-escape", "strict")
	case opString:
		if len(line) < 2 || line[0] != line[len(line)-1] || line[0] != '\'' && line[0] != '"' {
			return object.Nothing, t.Raise(unpicklingError, "the STRING opcode argument must be quoted")
		}
		data, err := ops.CallImported(t, "_compat_pickle", "unescape", t.CopyBytes(line[1:len(line)-1]))
		if err != nil {
			return object.Nothing, err
		}
		return u.oldString(t, data)
	case opPersID:
		if strings.ContainsFunc(line, func(r rune) bool { return r >= utf8.RuneSelf }) {
			return object.Nothing, t.Raise(unpicklingError, "persistent IDs in protocol 0 must be ASCII strings")
		}
		return u.persistent(t, t.Substr(line))
	}
	if line == "" {
		return object.Nothing, truncated(t)
	} else if code == opFloat {
		return t.Call(object.FloatType.Value(), t.CopyBytes(line))
	} else if code == opInt && (line == "00" || line == "01") {
		return object.Bool(line == "01"), nil
	} else if code == opLong {
		line = strings.TrimSuffix(line, "L")
	}
	n, err := parseInt(t, line)
	if err != nil || code == opInt || code == opLong {
		return n, err
	}
	switch index, err := ops.Int(t, n); {
	case err != nil:
		return object.Nothing, err
	case code == opGet:
		return u.get(t, index)
	case index < 0:
		return object.Nothing, t.ValueError("negative PUT argument")
	default:
		return object.Nothing, u.memoizeTop(t, index)
	}
}

func parseInt(t *thread, text string) (value, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return object.Int(n), nil
	}
	return t.Call(object.IntType.Value(), t.CopyBytes(text))
}

// readGlobal reads the names of a module and of something in it, and finds that.
func (u *unpickler) readGlobal(t *thread) (value, error) {
	var names [2]value
	for i := range names {
		line, err := u.input.line(t)
		if err == nil && line == "" {
			err = truncated(t)
		}
		if err == nil {
			names[i], err = decodeText(t, line, "strict")
		}
		if err != nil {
			return object.Nothing, err
		}
	}
	return u.find(t, names[0], names[1])
}

// find goes through the method, which a subclass may override to refuse a name.
func (u *unpickler) find(t *thread, module, name value) (value, error) {
	return ops.CallMethod(t, u.Value(), "find_class", module, name)
}

func (u *unpickler) persistent(t *thread, id value) (value, error) {
	return ops.CallMethod(t, u.Value(), "persistent_load", id)
}

func (u *unpickler) extension(t *thread, code int32) (value, error) {
	if code <= 0 {
		return object.Nothing, t.Raise(unpicklingError, "EXT specifies code <= 0")
	}
	return ops.CallImported(t, "copyreg", "_extension_object", object.Int(code), u.Value())
}

func (u *unpickler) nextBuffer(t *thread) (value, error) {
	if u.buffers.IsNothing() {
		return object.Nothing, t.Raise(unpicklingError, "pickle stream refers to out-of-band data but no *buffers* argument was given")
	}
	next, err := ops.Next(t, u.buffers)
	if err == nil && next.IsNothing() {
		err = t.Raise(unpicklingError, "not enough out-of-band buffers")
	}
	return next, err
}
