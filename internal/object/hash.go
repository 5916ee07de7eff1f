package object

import (
	"math"
	"math/bits"
)

// HashModulus is the prime modulo which numbers hash, so that equal numbers of any type hash alike.
const HashModulus = 1<<61 - 1

// HashText hashes the contents of a str or bytes. It is never 0, and the same in every run.
func HashText(s string) uint32 {
	const k1, k2 = 0x9e3779b97f4a7c15, 0xd6e8feb86659fd93
	h := uint64(len(s))*k1 + k2
	for ; len(s) > 8; s = s[8:] {
		h = mix(h^word(s), k1) + h>>7
	}
	var tail uint64
	if n := len(s); n >= 4 { // two halves, which may overlap
		tail = halfWord(s)<<32 | halfWord(s[n-4:])
	} else if n > 0 {
		tail = uint64(s[0])<<16 | uint64(s[n/2])<<8 | uint64(s[n-1])
	}
	h = mix(mix(h^tail, k1), k2)
	return max(uint32(h), 1)
}

func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func halfWord(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

// HashInt returns hash(n).
func HashInt(n int64) int64 {
	if uint64(n+HashModulus-1) >= 2*HashModulus-1 {
		n %= HashModulus
	}
	if n == -1 {
		return -2
	}
	return n
}

// HashFloat returns hash(f).
func HashFloat(f float64) int64 {
	switch {
	case math.Abs(f) < 1<<62 && float64(int64(f)) == f:
		return HashInt(int64(f))
	case f != f:
		return int64(uint32(math.Float64bits(f)))
	case math.IsInf(f, 0):
		return int64(math.Copysign(314159, f))
	}
	fraction, exponent := math.Frexp(math.Abs(f))
	mantissa, shift := uint64(fraction*(1<<53)), uint(((exponent-53)%61+61)%61)
	h := int64((mantissa<<shift)&HashModulus | mantissa>>(61-shift)) // times a power of two is a rotation
	if f < 0 {
		h = -h
	}
	return HashInt(h)
}

// Hash returns hash(v).
func (t *Thread) Hash(v Value) (int64, error) {
	switch v.p.kind {
	case KindInt, KindBool:
		return HashInt(int64(v.n)), nil
	case KindStr:
		return v.Str().Hash(), nil
	case KindFloat:
		return HashFloat(v.Float()), nil
	case KindTuple:
		return t.hashTuple(v.Tuple())
	case KindNone:
		return NoneHash, nil
	case KindFrozenSet:
		if hash := v.Set().FrozenHash(); hash != 0 {
			return hash, nil
		}
	case KindOther:
		if v.p.typ.Has(PlainTuple) {
			return t.hashTuple(v.Tuple())
		}
		if v.p.typ.Has(PlainStr) {
			return v.Str().Hash(), nil
		}
	case KindInstance, KindType, KindFunction:
		if v.p.typ.Has(HashedByIdentity) {
			return t.ID(v) >> 4, nil
		}
	}
	return t.Engine.Hash(v)
}

// NoneHash is CPython's, so that a set of numbers and None iterates in the same order.
const NoneHash = 0xFCA86420

// knownHash returns the hash of an int that is its own, or of a tuple that has kept it, and otherwise 0.
func knownHash(v Value) int64 {
	if v.p == &intTag && v.n < HashModulus {
		return int64(v.n)
	}
	if v.p.kind == KindTuple {
		return v.Tuple().hash
	}
	return 0
}

func (t *Thread) hashTuple(p *Tuple) (int64, error) {
	if p.hash != 0 {
		return p.hash, nil
	}
	var err error
	hash := PlainHash(p.Items)
	if hash == 0 {
		hash, err = t.HashItems(p.Items)
	}
	if p.flags&flagShared == 0 {
		p.hash = hash
	}
	return hash, err
}

// HashItems hashes a tuple's items with the rounds of xxHash, as CPython does: a set of tuples of
// ints then prints in the same order.
func (t *Thread) HashItems(items []Value) (int64, error) {
	acc := uint64(tupleSeed)
	for _, item := range items {
		h := int64(item.n)
		if item.p.kind == KindStr {
			h = item.Str().Hash()
		} else if item.p.kind >= KindType && item.p.typ.Has(HashedByIdentity) {
			h = t.ID(item) >> 4
		} else if !item.IsInt() || item.n >= HashModulus {
			err := t.Enter()
			if err != nil {
				return 0, err
			}
			h, err = t.Hash(item)
			if t.Leave(); err != nil {
				return 0, err
			}
		}
		acc = tupleRound(acc, h)
	}
	t.Fuel -= len(items) >> 2
	return tupleHash(acc, len(items)), nil
}

const tupleSeed = 2870177450012600261

func tupleRound(acc uint64, hash int64) uint64 {
	return bits.RotateLeft64(acc+uint64(hash)*14029467366897019727, 31) * 11400714785074694791
}

func tupleHash(acc uint64, size int) int64 {
	if acc += uint64(size) ^ (tupleSeed ^ 3527539); acc == math.MaxUint64 {
		return 1546275796
	}
	return int64(acc)
}

// PlainHash is HashItems for a few ints, short strs, bools, Nones, and tuples that are of ints or have kept their hash.
// For any other items it is 0.
func PlainHash(items []Value) int64 {
	if len(items) > 8 {
		return 0
	}
	acc := uint64(tupleSeed)
	for _, item := range items {
		switch {
		case item.IsInt():
			acc = tupleRound(acc, HashInt(item.Int()))
		case item.p.kind == KindStr && len(item.Str().s) <= shortText:
			acc = tupleRound(acc, item.Str().Hash())
		case item.IsNone():
			acc = tupleRound(acc, NoneHash)
		case item.IsBool():
			acc = tupleRound(acc, item.Int())
		case item.IsPlainTuple() && (item.Tuple().hash != 0 || item.Tuple().hashInts()):
			acc = tupleRound(acc, item.Tuple().hash)
		default:
			return 0
		}
	}
	return tupleHash(acc, len(items))
}

// hashInts keeps the hash of a tuple of a few ints, and reports whether it is one.
func (p *Tuple) hashInts() bool {
	if len(p.Items) > 8 || p.flags&flagShared != 0 {
		return false
	}
	acc := uint64(tupleSeed)
	for _, item := range p.Items {
		if !item.IsInt() {
			return false
		}
		acc = tupleRound(acc, HashInt(item.Int()))
	}
	p.hash = tupleHash(acc, len(p.Items))
	return true
}

// KeepHash gives a new tuple the PlainHash of its items.
func (p *Tuple) KeepHash(hash int64) {
	if p.flags&flagShared == 0 {
		p.hash = hash
	}
}

// ID returns id(v). Objects are numbered as they are first asked about, so a run repeats exactly.
// Unboxed and shared values get a number derived from what they are.
func (t *Thread) ID(v Value) int64 {
	h := v.p
	if h.flags&flagShared == 0 || h.id != 0 { // what a template shares keeps the number that it had
		if h.id == 0 {
			t.lastID++
			h.id = t.lastID
		}
		return 0x7f00_0000_0000 + int64(h.id)*16
	}
	if h.kind >= KindNone && h.kind <= KindFloat {
		return 1<<62 | int64(mix(v.n+uint64(h.kind)<<56+1, 0x9e3779b97f4a7c15)>>2)
	}
	id, ok := t.sharedIDs[h]
	if !ok {
		if t.sharedIDs == nil {
			t.sharedIDs = map[*Header]int64{}
		}
		id = 0x5500_0000_0000 + int64(len(t.sharedIDs)+1)*16
		t.sharedIDs[h] = id
	}
	return id
}

// KeyHash is Hash with the error that CPython gives for a bad key; role is "dict key" or "set element".
func (t *Thread) KeyHash(key Value, role string) (hash int64, err error) {
	switch {
	case key.IsInt():
		return HashInt(key.Int()), nil
	case key.p.kind == KindStr:
		return key.Str().Hash(), nil
	case key.p.kind == KindTuple:
		hash, err = t.hashTuple(key.Tuple())
	default:
		hash, err = t.Hash(key)
	}
	if err != nil {
		err = t.badKey(err, key, role)
	}
	return hash, err
}

func (t *Thread) badKey(err error, key Value, role string) error {
	if e, ok := err.(*Exception); ok && e.typ == TypeError {
		return t.TypeError("cannot use '%s' as a %s (%s)", key.TypeName(), role, e.Message())
	}
	return err
}
