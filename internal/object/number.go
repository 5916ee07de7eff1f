package object

import (
	"math"
	"math/big"
	"unsafe"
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

// CopyBigInt makes the int n in a single allocation, keeping no part of it.
func (t *Thread) CopyBigInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int64(n.Int64())
	}
	b, words := t.allocBigInt(len(n.Bits()))
	copy(words, n.Bits())
	if b.N.SetBits(words); n.Sign() < 0 {
		b.N.Neg(&b.N)
	}
	return b.Value()
}

// IntOfWords makes an int from a copy of its magnitude, which may have leading zeros.
func (t *Thread) IntOfWords(words []big.Word, negative bool) Value {
	for len(words) > 0 && words[len(words)-1] == 0 {
		words = words[:len(words)-1]
	}
	switch {
	case len(words) == 0:
		return Int64(0)
	case len(words) == 1 && negative && words[0] <= 1<<63:
		return Int64(-int64(words[0]))
	case len(words) == 1 && words[0] < 1<<63:
		return Int64(int64(words[0]))
	}
	b, room := t.allocBigInt(len(words))
	copy(room, words)
	if b.N.SetBits(room); negative {
		b.N.Neg(&b.N)
	}
	return b.Value()
}

// BuildMagnitude makes a positive int of so many words, and returns them to fill in. The last may not be zero,
// nor the int fit in 64 bits.
func (t *Thread) BuildMagnitude(size int) (Value, []big.Word) {
	b, words := t.allocBigInt(size)
	words[size-1] = 1 // so that none is trimmed
	b.N.SetBits(words)
	return b.Value(), words
}

// Uint128 makes the int high*2**64 + low.
func (t *Thread) Uint128(high, low uint64) Value {
	if high == 0 && int64(low) >= 0 {
		return Int64(int64(low))
	}
	b, words := t.allocBigInt(2)
	words[0], words[1] = big.Word(low), big.Word(high)
	b.N.SetBits(words)
	return b.Value()
}

// A ScratchInt is room for an int that nothing will keep.
type ScratchInt struct {
	n    BigInt
	room []big.Word
}

// Size returns the bytes that s has grown to.
func (s *ScratchInt) Size() int { return 8 * len(s.room) }

// LendInt has the next big int that is computed made in s, which may be nil. It is good until s is lent again.
func (t *Thread) LendInt(s *ScratchInt) { t.lentInt = s }

// allocBigInt makes an int, whose N must be set to the words returned and to no other memory. They are not cleared.
func (t *Thread) allocBigInt(words int) (*BigInt, []big.Word) {
	if s := t.lentInt; s != nil {
		if t.lentInt = nil; len(s.room) < words {
			s.room = make([]big.Word, words+words/2)
			t.Charge(s.Size())
		}
		s.n.typ, s.n.kind = IntType, KindBigInt
		return &s.n, s.room[:words:words]
	}
	const head = int(unsafe.Sizeof(BigInt{}))
	t.Charge(head + 8*words)
	b := (*BigInt)(allocRawLeaf[[6]uint64](head + 8*words))
	b.typ, b.kind = IntType, KindBigInt
	return b, unsafe.Slice((*big.Word)(unsafe.Add(unsafe.Pointer(b), head)), words)
}

// IntOf makes the instance of cls, int or a subclass, whose value is n.
func (t *Thread) IntOf(cls *Type, n *big.Int) Value {
	if cls == IntType && n.IsInt64() {
		return Int64(n.Int64())
	}
	b := (*BigInt)(allocate(t, cls, nil))
	b.N = *n
	t.Charge(8 * cap(n.Bits()))
	return b.Value()
}

type boxedFloat struct {
	Header
	f float64
}

func (*boxedFloat) Trace(*Walker) {}

// FloatOf makes the instance of cls, float or a subclass, whose value is f. A NaN with no payload, or Go's,
// gets an identity of its own in its place.
func (t *Thread) FloatOf(cls *Type, f float64) Value {
	if cls != FloatType {
		b := (*boxedFloat)(allocate(t, cls, nil))
		b.f = f
		return b.Value()
	}
	if word := FloatBits(f); word&^signBit == plainNaN || word&^signBit == goNaN {
		t.lastID++
		return Value{&floatTag, word&signBit | plainNaN | identityMark | uint64(t.lastID)}
	}
	return Float(f)
}

const (
	signBit  = 1 << 63
	plainNaN = 0x7ff8 << 48
	goNaN    = plainNaN | 1 // what package math returns
	// identityMark, an arbitrary pattern, says that the lower half of a NaN is an identity and not data.
	identityMark = 0x5c011 << 32
)

// FloatBits is math.Float64bits without the identity that FloatOf gives a NaN.
func FloatBits(f float64) uint64 {
	word := math.Float64bits(f)
	if word&^(signBit|math.MaxUint32) == plainNaN|identityMark {
		return word & (signBit | plainNaN)
	}
	return word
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
	t.Charge(int(unsafe.Sizeof(Complex{})))
	z := (*Complex)(unsafe.Pointer(new([unsafe.Sizeof(Complex{}) / 8]uint64))) // a leaf: see allocLeaf
	z.typ, z.C = ComplexType, c
	return z.Value()
}

// Complex returns the value of a complex number. It does not check.
func (v Value) Complex() complex128 { return (*Complex)(unsafe.Pointer(v.p)).C }

// Big returns the value of KindBigInt, which the caller must not change. It does not check.
func (v Value) Big() *big.Int { return &(*BigInt)(unsafe.Pointer(v.p)).N }

// BuildBigInt makes the int that compute leaves in z, in one allocation. z has room for that
// many words.
func (t *Thread) BuildBigInt(words int, compute func(z *big.Int)) Value {
	b, room := t.allocBigInt(words)
	z := &t.bigResult
	compute(z.SetBits(room[:0]))
	switch {
	case z.IsInt64():
		return Int64(z.Int64())
	case &z.Bits()[0] != &room[0] || len(z.Bits()) < words/2: // a leaf must not point elsewhere, nor hide spare room
		return t.CopyBigInt(z)
	}
	b.N = *z
	return b.Value()
}
