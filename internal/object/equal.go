package object

// Equal reports whether a is b or a == b, which is how containers compare their items.
func (t *Thread) Equal(a, b Value) (bool, error) {
	if a == b {
		return true, nil
	}
	if kind := a.p.kind; kind != b.p.kind {
		if Unlike(a, b) {
			return false, nil
		}
	} else {
		switch kind {
		case KindInt, KindBool:
			return false, nil
		case KindFloat:
			return a.Float() == b.Float(), nil
		case KindStr:
			t.Fuel -= len(a.Str().s) >> 8
			return a.Str().s == b.Str().s, nil
		case KindTuple, KindList:
			if equal, known := equalScalars(a.List().Items, b.List().Items); known {
				return equal, nil
			}
		case KindDict:
			return t.EqualDicts(a.Dict(), b.Dict())
		case KindSet, KindFrozenSet:
			return t.equalSets(a.Set(), b.Set())
		case KindInstance, KindType:
			if a.p.typ.Has(EqualByIdentity) && b.p.typ.Has(EqualByIdentity) {
				return false, nil
			}
		}
	}
	return t.Engine.Equal(a, b)
}

// equalScalars compares two short sequences, unless that takes more than ints, short strs and identical items.
func equalScalars(x, y []Value) (equal, known bool) {
	if len(x) != len(y) {
		return false, true
	}
	for i, a := range x {
		switch b := y[i]; {
		case i == 16:
			return false, false
		case a == b:
		case a.IsInt() && b.IsInt():
			return false, true
		case a.p.kind != KindStr || b.p.kind != KindStr || len(a.Str().s) > shortText:
			return false, false
		case a.Str().s != b.Str().s:
			return false, true
		}
	}
	return true, true
}

// EqualDicts reports whether two dicts have the same items, in any order.
func (t *Thread) EqualDicts(a, b *Dict) (equal bool, err error) {
	if a.live != b.live {
		return false, nil
	}
	if err := t.Enter(); err != nil {
		return false, err
	}
	equal = true
	a.complete()
	for at := int(a.first); at < len(a.entries) && equal && err == nil; at++ {
		e := a.entries[at]
		if e.key.p == nil {
			continue
		}
		var other Value
		if at < len(b.entries) && b.entries[at].key == e.key { // dicts that were built alike need no search
			other = b.entries[at].value
		} else {
			other, err = b.GetHashed(t, e.key.value(), e.key.hash())
		}
		if equal = other.p != nil; equal && other != e.value {
			equal, err = t.Equal(e.value, other)
		}
		if err == nil {
			err = t.Spend(1)
		}
	}
	t.Leave()
	return equal && err == nil, err
}

func (t *Thread) equalSets(a, b *Set) (bool, error) {
	if a.live != b.live {
		return false, nil
	}
	if err := t.Enter(); err != nil {
		return false, err
	}
	equal, err := a.AllAre(t, b, true)
	t.Leave()
	return equal, err
}

// families numbers the builtin kinds of data, alike for those whose values can be equal. Other kinds have 0.
var families = [32]uint8{
	KindNone: 1, KindBool: 2, KindInt: 2, KindFloat: 2, KindBigInt: 2, KindStr: 3, KindBytes: 4,
	KindTuple: 5, KindList: 6, KindDict: 7, KindSet: 8, KindFrozenSet: 8,
}

// Unlike reports whether a and b are of builtin types whose values are never equal, such as str and int.
func Unlike(a, b Value) bool {
	x, y := families[a.p.kind&31], families[b.p.kind&31]
	return x != y && x != 0 && y != 0
}
