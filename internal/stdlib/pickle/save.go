package pickle

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/transcode"
)

// encoder is one dump at work.
type encoder struct {
	*pickler
	output
	persistentID, override value // hooks, or nothing
	reducers               value // the dispatch table, once it is needed
}

// batchSize is how many items go on the reader's stack before they are added to their container.
const batchSize = 1000

func (e *encoder) save(v value) error {
	if !e.persistentID.IsNothing() {
		id, err := e.t.Call(e.persistentID, v)
		if err != nil {
			return err
		} else if !id.IsNone() {
			return e.savePersistent(id)
		}
	}
	return e.saveItself(v)
}

func (e *encoder) savePersistent(id value) error {
	if e.protocol > 0 {
		err := e.saveItself(id)
		e.op(opBinPersID)
		return err
	}
	text, err := ops.Str(e.t, id)
	if err != nil {
		return err
	} else if !text.IsASCII() {
		return e.fail("persistent IDs in protocol 0 must be ASCII strings")
	}
	e.line(opPersID, text.String())
	return nil
}

func (e *encoder) fail(format string, args ...any) error {
	return e.t.Raise(picklingError, format, args...)
}

// noted adds to a Python exception a note of where in the data it arose.
func (e *encoder) noted(err error, format string, args ...any) error {
	if raised, ok := err.(*object.Exception); ok {
		if _, failed := ops.CallMethod(e.t, raised.Value(), "add_note", e.t.Str("when serializing "+fmt.Sprintf(format, args...))); failed != nil && e.t.Stopped() != nil {
			return failed
		}
	}
	return err
}

func (e *encoder) saveItself(v value) error {
	if err := e.endOfObject(); err != nil {
		return err
	}
	switch v.Kind() {
	case object.KindNone:
		e.op(opNone)
	case object.KindBool:
		e.saveBool(v == object.True)
	case object.KindInt:
		e.saveInt(v.Int())
	case object.KindBigInt:
		return e.saveBigInt(v)
	case object.KindFloat:
		return e.saveFloat(v)
	default:
		if e.recall(v) {
			break
		} else if v.Kind() == object.KindStr {
			return e.saveStr(v)
		}
		if err := e.t.Enter(); err != nil {
			return err
		}
		mark := e.t.Hold(v)
		err := e.saveCompound(v)
		e.t.Release(mark)
		e.t.Leave()
		return err
	}
	return e.t.Spend(1)
}

func (e *encoder) saveCompound(v value) error {
	switch v.Kind() {
	case object.KindBytes:
		return e.saveBytes(v, v.Bytes().S)
	case object.KindTuple:
		return e.saveTuple(v)
	case object.KindList:
		return e.saveList(v)
	case object.KindDict:
		return e.saveDict(v)
	case object.KindSet, object.KindFrozenSet:
		return e.saveSet(v)
	}
	switch v.Type() {
	case object.ByteArrayType:
		return e.saveByteArray(v)
	case bufferType:
		return e.saveBuffer(v)
	}
	return e.saveObject(v)
}

// recall writes a reference to v if v has been written before.
func (e *encoder) recall(v value) bool {
	index, ok := e.memo[v.Pointer()]
	if ok {
		e.memoOp(opGet, opBinGet, opLongBinGet, index)
	}
	return ok
}

func (e *encoder) isMemoized(v value) bool {
	_, ok := e.memo[v.Pointer()]
	return ok
}

// memoize has the reader remember v, which is on top of its stack.
func (e *encoder) memoize(v value) {
	if e.fast {
		return
	}
	index := len(e.memo)
	if e.remember(e.t, v, index); e.protocol >= 4 {
		e.op(opMemoize)
	} else {
		e.memoOp(opPut, opBinPut, opLongBinPut, index)
	}
}

func (e *encoder) memoOp(text, short, long byte, index int) {
	switch {
	case e.protocol == 0:
		e.line(text, strconv.Itoa(index))
	case index < 256:
		e.number(short, 1, uint64(index))
	default:
		e.number(long, 4, uint64(index))
	}
}

func (e *encoder) saveBool(b bool) {
	switch {
	case e.protocol >= 2 && b:
		e.op(opNewTrue)
	case e.protocol >= 2:
		e.op(opNewFalse)
	case b:
		e.line(opInt, "01")
	default:
		e.line(opInt, "00")
	}
}

func (e *encoder) saveInt(n int64) {
	fits := n == int64(int32(n))
	switch {
	case fits && e.protocol == 0:
		e.line(opInt, strconv.FormatInt(n, 10))
	case n>>8 == 0:
		e.number(opBinInt1, 1, uint64(n))
	case n>>16 == 0:
		e.number(opBinInt2, 2, uint64(n))
	case fits:
		e.number(opBinInt, 4, uint64(n))
	case e.protocol < 2:
		e.line(opLong, strconv.FormatInt(n, 10)+"L")
	default:
		size := bits.Len64(uint64(n^n>>63))/8 + 1
		e.number(opLong1, 1, uint64(size))
		for i := range size {
			e.AddByte(byte(n >> (8 * i)))
		}
	}
}

func (e *encoder) saveBigInt(v value) error {
	if e.protocol < 2 {
		text, err := ops.Repr(e.t, v)
		if err == nil {
			e.line(opLong, text.String()+"L")
		}
		return err
	}
	n := v.Big()
	if err := e.t.Reserve(n.BitLen() / 2); err != nil {
		return err
	}
	flip := byte(0)
	if n.Sign() < 0 { // two's complement
		n, flip = new(big.Int).Not(n), 0xFF
	}
	digits := n.FillBytes(make([]byte, n.BitLen()/8+1))
	slices.Reverse(digits)
	for i := range digits {
		digits[i] ^= flip
	}
	if len(digits) < 256 {
		e.number(opLong1, 1, uint64(len(digits)))
	} else {
		e.number(opLong4, 4, uint64(len(digits)))
	}
	e.AddBytes(digits)
	return e.t.Spend(1)
}

func (e *encoder) saveFloat(v value) error {
	if e.protocol == 0 {
		text, err := ops.Repr(e.t, v)
		if err == nil {
			e.line(opFloat, text.String())
		}
		return err
	}
	f := v.Float()
	if f != f { // a NaN's payload is its identity, which is no part of its value
		f = math.Copysign(math.Float64frombits(0x7FF8<<48), f)
	}
	e.number(opBinFloat, 8, bits.ReverseBytes64(math.Float64bits(f)))
	return e.t.Spend(1)
}

func (e *encoder) saveStr(v value) (err error) {
	switch s := v.Str().String(); {
	case e.protocol == 0:
		e.saveEscaped(s)
	case len(s) < 256 && e.protocol >= 4:
		err = e.counted(opShortBinUnicode, 1, s)
	default:
		err = e.counted(opBinUnicode, 4, s)
	}
	if e.memoize(v); err != nil {
		return err
	}
	return e.t.Spend(1)
}

// saveEscaped writes text as one line of Latin-1.
func (e *encoder) saveEscaped(s string) {
	e.op(opUnicode)
	for s != "" && e.Grow(10) {
		r, size := ustr.Decode(s)
		switch s = s[size:]; {
		case r > 0xFFFF:
			e.Buf = fmt.Appendf(e.Buf, `\U%08x`, r)
		case r > 0xFF || r == '\\' || r == 0 || r == '\n' || r == '\r' || r == 0x1A:
			e.Buf = fmt.Appendf(e.Buf, `\u%04x`, r)
		default:
			e.Buf = append(e.Buf, byte(r))
		}
	}
	e.AddByte('\n')
}

// saveBytes writes data as bytes, which stand for v.
func (e *encoder) saveBytes(v value, data string) (err error) {
	switch {
	case e.protocol < 3 && data == "":
		return e.saveCall(v, object.BytesType.Value())
	case e.protocol < 3:
		encode, err := ops.ImportAttr(e.t, "_codecs", "encode")
		if err != nil {
			return err
		}
		text, err := transcode.Decode(e.t, v, "latin-1", "strict")
		if err != nil {
			return err
		}
		return e.saveCall(v, encode, text, e.t.Intern("latin1").Value())
	case len(data) < 256:
		err = e.counted(opShortBinBytes, 1, data)
	case uint64(len(data)) <= math.MaxUint32:
		err = e.counted(opBinBytes, 4, data)
	case e.protocol >= 4:
		err = e.counted(opBinBytes8, 8, data)
	default:
		return e.t.Raise(object.OverflowError, "serializing a bytes object larger than 4 GiB requires pickle protocol 4 or higher")
	}
	e.memoize(v)
	return err
}

func (e *encoder) saveByteArray(v value) error {
	data, err := transcode.Snapshot(e.t, v)
	switch {
	case err != nil:
		return err
	case e.protocol < 5 && data == "":
		return e.saveCall(v, object.ByteArrayType.Value())
	case e.protocol < 5:
		return e.saveCall(v, object.ByteArrayType.Value(), e.t.Bytes(data))
	}
	err = e.counted(opByteArray8, 8, data)
	e.memoize(v)
	return err
}

func (e *encoder) saveBuffer(v value) error {
	if e.protocol < 5 {
		return e.fail("PickleBuffer can only be pickled with protocol >= 5")
	}
	b, _ := object.As[buffer](v)
	view, err := b.newView(e.t)
	if err != nil {
		return err
	} else if !viewIs(e.t, view, "contiguous") {
		return e.fail("PickleBuffer can not be pickled when pointing to a non-contiguous buffer")
	}
	readOnly, inBand := viewIs(e.t, view, "readonly"), true
	if !e.onBuffer.IsNothing() {
		answer, err := e.t.Call(e.onBuffer, v)
		if err == nil {
			inBand, err = ops.Truth(e.t, answer)
		}
		if err != nil {
			return err
		}
	}
	if !inBand {
		if e.op(opNextBuffer); readOnly {
			e.op(opReadOnlyBuffer)
		}
		return nil
	} else if !readOnly {
		return e.saveByteArray(v)
	}
	data, err := transcode.Snapshot(e.t, v)
	if err != nil {
		return err
	}
	return e.saveBytes(v, data)
}
