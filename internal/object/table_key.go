package object

import "unsafe"

// A tableKey is a key of a dict or a set together with its hash, in the space of one Value. An object
// does not use its Value's word, so the hash goes there. An int or a float keeps its payload, from which
// the hash follows; a bool's payload is its hash.
type tableKey struct {
	p    *Header
	word uint64
}

func makeKey(v Value, hash int64) tableKey {
	if v.p == &intTag || v.p == &floatTag {
		return tableKey{v.p, v.n}
	}
	return tableKey{v.p, uint64(hash)}
}

// value returns the key, or nothing for a place without one. It does not read the object, which may not be in the cache.
func (k tableKey) value() Value {
	if k.p == &intTag || k.p == &floatTag || k.p == &boolTag {
		return Value{k.p, k.word}
	}
	return Value{p: k.p}
}

func (k tableKey) hash() int64 { return k.hashBy(numberHash) }

// hashBy is apart from hash so that both are inlined: Go counts the call of a parameter as cheap.
func (k tableKey) hashBy(ofNumber func(tableKey) int64) int64 {
	if k.p == &floatTag || k.p == &intTag && k.word >= HashModulus {
		return ofNumber(k)
	}
	return int64(k.word)
}

func numberHash(k tableKey) int64 {
	if k.p == &intTag {
		return HashInt(int64(k.word))
	}
	return HashFloat(Value{k.p, k.word}.Float())
}

// plainlyMatches reports whether k is sought, or is plainlyEqual to it.
func (k tableKey) plainlyMatches(sought tableKey) bool {
	return k.word == sought.word && (k.p == sought.p || plainlyEqual(k.p, sought.p))
}

// plainlyEqual reports whether a, which may be nil, and b are equal short strs, or short tuples of those and of
// identical items. That settles nearly every match of a key without the care that running Python code takes.
func plainlyEqual(a, b *Header) bool {
	if a == nil {
		return false
	}
	x, y := Value{p: a}, Value{p: b}
	if y.IsPlainTuple() {
		return plainlyHolds(x, y.Tuple().Items)
	}
	return sameShortText(x, y)
}

// samePair reports whether a, which may be nil, and b are tuples of the same two items. Most tuples that are keys
// are pairs of ints, and this is small enough to be inlined.
func samePair(a, b *Header) bool {
	if a == nil || a.kind != KindTuple || b.kind != KindTuple {
		return false
	}
	x, y := (*Tuple)(unsafe.Pointer(a)).Items, (*Tuple)(unsafe.Pointer(b)).Items
	return len(x) == 2 && len(y) == 2 && x[0] == y[0] && x[1] == y[1]
}

// IsPlainTuple reports whether v is known to hash and compare as a tuple does, like most named tuples.
func (v Value) IsPlainTuple() bool {
	return v.p.kind == KindTuple || v.p.kind == KindOther && v.p.typ.Has(PlainTuple)
}

// plainlyHolds is plainlyEqual for a tuple that has not been built.
func plainlyHolds(tuple Value, y []Value) bool {
	if !tuple.IsPlainTuple() {
		return false
	}
	x := tuple.Tuple().Items
	if len(x) != len(y) || len(x) > 32 {
		return false
	}
	for i := range x {
		if x[i] != y[i] && !sameShortText(x[i], y[i]) && !sameFlatTuple(x[i], y[i]) {
			return false
		}
	}
	return true
}

func sameFlatTuple(a, b Value) bool {
	if !a.IsPlainTuple() || !b.IsPlainTuple() {
		return false
	}
	x, y := a.Tuple().Items, b.Tuple().Items
	if len(x) != len(y) || len(x) > 8 {
		return false
	}
	for i := range x {
		if x[i] != y[i] {
			return false
		}
	}
	return true
}

// shortText is the most bytes that are compared without spending a step.
const shortText = 256

func sameShortText(a, b Value) bool {
	return a.p.kind == KindStr && b.p.kind == KindStr && len(a.Str().s) <= shortText && a.Str().s == b.Str().s
}
