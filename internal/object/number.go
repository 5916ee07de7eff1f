package object

import (
	"math"
	"math/big"
)

// BigInt is an int that does not fit in 64 bits, or an instance of a subclass of int.
type BigInt struct {
	Header
	N big.Int
}

// Trace implements Traced.
func (b *BigInt) Trace(w *Walker) { w.Bytes(8 * cap(b.N.Bits())) }

// BigInt makes the int n, which the caller must not change afterwards.
func (t *Thread) BigInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int64(n.Int64())
	}
	return t.IntOf(IntType, n)
}

// CopyBigInt makes the int n, keeping no part of it. A short one takes a single allocation.
func (t *Thread) CopyBigInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int64(n.Int64())
	}
	var b *BigInt
	var room []big.Word
	switch size := len(n.Bits()); {
	case size <= 2:
		both := new(trailed[BigInt, [2]big.Word])
		b, room = &both.head, both.tail[:0]
	case size <= 6:
		both := new(trailed[BigInt, [6]big.Word])
		b, room = &both.head, both.tail[:0]
	default:
		b, room = new(BigInt), make([]big.Word, 0, size)
	}
	b.Header = Header{typ: IntType, kind: KindBigInt}
	b.N.SetBits(room).Set(n)
	t.Charge(IntType.size + 8*cap(room))
	return b.Value()
}

// IntOf makes the instance of cls, int or a subclass, whose value is n.
func (t *Thread) IntOf(cls *Type, n *big.Int) Value {
	if cls == IntType && n.IsInt64() {
		return Int64(n.Int64())
	}
	b := newUnchecked[BigInt](t, cls)
	b.N = *n
	t.Charge(8 * cap(n.Bits()))
	return b.Value()
}

type boxedFloat struct {
	Header
	f float64
}

func (*boxedFloat) Trace(*Walker) {}

// FloatOf makes the instance of cls, float or a subclass, whose value is f. A NaN gets an identity
// of its own, as a payload.
func (t *Thread) FloatOf(cls *Type, f float64) Value {
	if cls != FloatType {
		b := newUnchecked[boxedFloat](t, cls)
		b.f = f
		return b.Value()
	}
	if f != f {
		t.lastID++
		return Value{&floatTag, math.Float64bits(f)&(1<<63) | 0x7ff8<<48 | uint64(t.lastID)}
	}
	return Float(f)
}

// Complex is a complex number.
type Complex struct {
	Header
	C complex128
}

// Trace implements Traced.
func (*Complex) Trace(*Walker) {}

// Complex makes a complex number.
func (t *Thread) Complex(c complex128) Value {
	z := New[Complex](t, ComplexType)
	z.C = c
	return z.Value()
}
