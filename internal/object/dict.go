package object

import (
	"iter"
	"math"
	"slices"
	"unsafe"
)

// Dict is a dict: entries in insertion order, and for all but small ones an index over them.
// The zero Dict is empty.
type Dict struct {
	Header
	entries []dictEntry `copy:"share"` // a deleted entry has no key
	index   []int32     `copy:"share"` // open addressing: 0 is free, deletedIndex was used, else the entry's position + 1
	live    int32
	first   int32  // no live entry comes before this one
	filled  int32  // the places of index that are not free
	version uint16 // changes whenever the keys do
	roles   DictRole
	exotic  bool // some key is not an exact str
}

type dictEntry struct {
	key   tableKey
	value Value
}

const (
	maxScanned     = 8 // a dict with no more entries than this has no index
	deletedIndex   = -1
	collidingIndex = -2 // see Dict.collisions
	dictEntrySize  = int(unsafe.Sizeof(dictEntry{}))
)

// NewDict makes an empty dict.
func (t *Thread) NewDict() *Dict {
	t.Charge(int(unsafe.Sizeof(Dict{})))
	return &Dict{Header: Header{typ: DictType, kind: KindDict}}
}

// NewDictSized makes an empty dict with room for n items. A script-chosen n is reserved first.
func (t *Thread) NewDictSized(n int) *Dict {
	var d *Dict
	switch {
	case n <= 0:
		return t.NewDict()
	case n == 1:
		p := new(trailed[Dict, [1]dictEntry])
		d, p.head.entries = &p.head, p.tail[:0]
	case n == 2:
		p := new(trailed[Dict, [2]dictEntry])
		d, p.head.entries = &p.head, p.tail[:0]
	case n == 3:
		p := new(trailed[Dict, [3]dictEntry])
		d, p.head.entries = &p.head, p.tail[:0]
	case n == 4:
		p := new(trailed[Dict, [4]dictEntry])
		d, p.head.entries = &p.head, p.tail[:0]
	case n <= 6:
		p := new(trailed[Dict, [6]dictEntry])
		d, p.head.entries = &p.head, p.tail[:0]
	case n <= maxScanned:
		p := new(trailed[Dict, [maxScanned]dictEntry])
		d, p.head.entries = &p.head, p.tail[:0]
	default:
		d = new(Dict)
		d.resize(n)
	}
	t.Charge(int(unsafe.Sizeof(Dict{})) + cap(d.entries)*dictEntrySize)
	d.typ, d.kind = DictType, KindDict
	return d
}

// Len returns the number of items.
func (d *Dict) Len() int { return int(d.live) }

// Version changes whenever a key is added or removed.
func (d *Dict) Version() uint16 { return d.version }

// Get returns the value for key, or nothing.
func (d *Dict) Get(t *Thread, key Value) (Value, error) {
	if key.p.kind == KindStr && !d.exotic {
		t.Fuel -= len(key.Str().s) >> 8
		return d.GetStr(key.Str()), nil
	}
	if key.p == &intTag && key.n < HashModulus && len(d.index) > 1 {
		if at := d.index[home(int64(key.n), len(d.index)-1)]; at == 0 {
			return Value{}, nil
		} else if at > 0 && d.entries[at-1].key == (tableKey{key.p, key.n}) {
			return d.entries[at-1].value, nil
		}
	}
	hash := knownHash(key)
	if hash == 0 {
		var err error
		if hash, err = t.KeyHash(key, "dict key"); err != nil {
			return Value{}, err
		}
	}
	if key.p.kind == KindTuple && len(d.index) > 1 { // atHome, without its call
		if at := d.index[home(hash, len(d.index)-1)]; at == 0 {
			return Value{}, nil
		} else if at > 0 {
			if e := &d.entries[at-1]; e.key.word == uint64(hash) && samePair(e.key.p, key.p) {
				return e.value, nil
			}
		}
	}
	if e := d.atHome(makeKey(key, hash)); e != nil {
		return e.value, nil
	}
	return d.GetHashed(t, key, hash)
}

// GetHashed is Get for a key whose hash is known.
func (d *Dict) GetHashed(t *Thread, key Value, hash int64) (Value, error) {
	if p := d.pending(); p != nil {
		if e, sure := p.search(makeKey(key, hash), false); sure && e != nil {
			return e.value, nil
		} else if sure {
			return Value{}, nil
		}
	}
	at, err := d.find(t, key, hash)
	if at < 0 {
		return Value{}, err
	}
	return d.entries[at].value, nil
}

// Count adds one to the value for key, or sets it to 1. It reports false if that value is not a small int.
func (d *Dict) Count(t *Thread, key Value, hash int64) (bool, error) {
	at, err := d.find(t, key, hash)
	switch {
	case err != nil:
		return true, err
	case at < 0:
		return true, d.add(t, key, hash, Int64(1))
	}
	count := &d.entries[at].value
	if !count.IsInt() || count.Int() == math.MaxInt64 {
		return false, nil
	}
	count.n++
	return true, nil
}

// GetIdentical returns the value for that very key, or nothing if finding it would take a comparison.
func (d *Dict) GetIdentical(key Value, hash int64) Value {
	if at := d.firstWithHash(hash); at >= 0 && d.entries[at].key.value() == key {
		return d.entries[at].value
	}
	return Value{}
}

// GetStr returns the value for a name, or nothing.
func (d *Dict) GetStr(key *Str) Value {
	if e := d.strEntry(key, false); e != nil {
		return e.value
	}
	return Value{}
}

// Set sets the value for key.
func (d *Dict) Set(t *Thread, key, value Value) error {
	if key.p.kind == KindStr && !d.exotic {
		t.Fuel -= len(key.Str().s) >> 8
		if e := d.strEntry(key.Str(), true); e != nil {
			e.value = value
			return nil
		}
		return d.add(t, key, key.Str().Hash(), value)
	}
	hash := knownHash(key)
	if hash == 0 {
		var err error
		if hash, err = t.KeyHash(key, "dict key"); err != nil {
			return err
		}
	}
	if e := d.atHome(makeKey(key, hash)); e != nil {
		e.value = value
		return nil
	}
	return d.SetHashed(t, key, hash, value)
}

// SetHashed is Set for a key whose hash is known.
func (d *Dict) SetHashed(t *Thread, key Value, hash int64, value Value) error {
	at, err := d.find(t, key, hash)
	if at >= 0 {
		d.entries[at].value = value
		return nil
	}
	if err != nil {
		return err
	}
	return d.add(t, key, hash, value)
}

// SetDefault returns the value for key, having set it to value if there was none.
func (d *Dict) SetDefault(t *Thread, key, value Value) (Value, error) {
	hash, err := t.KeyHash(key, "dict key")
	if err != nil {
		return Value{}, err
	}
	if v, err := d.GetHashed(t, key, hash); err != nil || v.p != nil {
		return v, err
	}
	return value, d.add(t, key, hash, value)
}

// add is insert within the memory limit.
func (d *Dict) add(t *Thread, key Value, hash int64, value Value) error {
	if len(d.entries) == cap(d.entries) && d.live > 1024 {
		if err := t.Reserve(int(d.live) * dictEntrySize); err != nil {
			return err
		}
	}
	d.insert(t, key, hash, value)
	return nil
}

// IsFull reports whether another key would make d grow.
func (d *Dict) IsFull() bool { return int(d.live) == cap(d.entries) }

// Expect lets a full dict grow further than usual, as up to n more keys are on their way. They may
// repeat or be filtered out, so it takes no more than eight times the room.
func (d *Dict) Expect(t *Thread, n int) error {
	d.complete()
	live := d.Len()
	size := min(live+n, 8*live, live+1<<16)
	if live < 32 || size <= 2*live {
		return nil
	}
	if err := t.Reserve(size * (dictEntrySize + 8)); err != nil {
		return err
	}
	d.resize(size)
	d.keysMoved(t)
	return nil
}

// SetStr sets the value for a name.
func (d *Dict) SetStr(t *Thread, key *Str, value Value) {
	if e := d.strEntry(key, true); e != nil {
		e.value = value
		return
	}
	d.insert(t, key.Value(), key.Hash(), value)
}

// GetName is GetStr for a name in Go source.
func (d *Dict) GetName(t *Thread, name string) Value { return d.GetStr(t.Intern(name)) }

// SetName is SetStr for a name in Go source.
func (d *Dict) SetName(t *Thread, name string, value Value) { d.SetStr(t, t.Intern(name), value) }

func (d *Dict) insert(t *Thread, key Value, hash int64, value Value) {
	if len(d.entries) == cap(d.entries) || d.index != nil && int(d.filled) >= cap(d.entries) {
		if d.addPending(dictEntry{makeKey(key, hash), value}) {
			d.keyAdded(t, key)
			return
		}
		d.complete()
		if wanted := max(4, 2*int(d.live)); wanted <= cap(d.entries) && cap(d.entries) <= 2*wanted {
			d.compact()
		} else {
			d.regrow(wanted)
			t.Charge(d.tableSize())
		}
		d.keysMoved(t)
	}
	at := len(d.entries)
	d.entries = d.entries[:at+1]
	e := &d.entries[at]
	e.key, e.value = makeKey(key, hash), value
	if d.index != nil && !d.linkAtHome(hash, at) {
		t.Fuel -= d.link(at) >> 2
	}
	d.live++
	d.exotic = d.exotic || key.p.kind != KindStr
	d.keyChanged(t, key)
}

func (d *Dict) keyAdded(t *Thread, key Value) {
	d.live++
	d.exotic = d.exotic || key.p.kind != KindStr
	d.keyChanged(t, key)
}

// Delete removes key and returns its value, or nothing.
func (d *Dict) Delete(t *Thread, key Value) (Value, error) {
	hash, err := t.KeyHash(key, "dict key")
	if err != nil {
		return Value{}, err
	}
	return d.DeleteHashed(t, key, hash)
}

// DeleteHashed is Delete for a key whose hash is known.
func (d *Dict) DeleteHashed(t *Thread, key Value, hash int64) (Value, error) {
	at, err := d.find(t, key, hash)
	if at < 0 {
		return Value{}, err
	}
	return d.take(t, at), nil
}

// DeleteStr removes a name and returns its value, or nothing.
func (d *Dict) DeleteStr(t *Thread, key *Str) Value {
	if at := d.findStr(key); at >= 0 {
		return d.take(t, at)
	}
	return Value{}
}

// take is remove, which also closes the gaps once they would dominate an iteration.
func (d *Dict) take(t *Thread, at int) Value {
	v := d.remove(t, at).value
	if len(d.entries) > 1024 && int(d.live) < len(d.entries)/16 {
		d.resize(max(4, 2*int(d.live)))
		t.Charge(cap(d.entries) * dictEntrySize)
		d.keysMoved(t)
	}
	return v
}

func (d *Dict) remove(t *Thread, at int) dictEntry {
	e := d.entries[at]
	hash := e.key.hash()
	if c := d.collisions(); c != nil {
		c.remove(at, hash)
	} else if d.index != nil {
		mask, perturb := len(d.index)-1, uint64(hash)
		i := home(hash, mask)
		for int(d.index[i]) != at+1 {
			perturb >>= 5
			i = (i*5 + int(perturb) + 1) & mask
		}
		d.index[i] = deletedIndex
	}
	d.entries[at] = dictEntry{}
	d.live--
	for int(d.first) < len(d.entries) && d.entries[d.first].key.p == nil {
		d.first++
	}
	d.keyChanged(t, e.key.value())
	return e
}

// Pop removes the last item, or the first, in constant time. The key is nothing if there is none.
func (d *Dict) Pop(t *Thread, last bool) (key, value Value) {
	if d.live == 0 {
		return Value{}, Value{}
	}
	d.complete()
	at := int(d.first)
	if last {
		_, _, at = d.Previous(len(d.entries))
	}
	e := d.remove(t, at)
	if last { // only here are places used again, so an iterator notices a key that was deleted and put back
		d.entries, d.first = d.entries[:at], min(d.first, int32(at))
	}
	return e.key.value(), e.value
}

// MoveToEnd makes key the last item, or the first, and reports whether it is there.
func (d *Dict) MoveToEnd(t *Thread, key Value, last bool) (bool, error) {
	hash, err := t.KeyHash(key, "dict key")
	if err != nil {
		return false, err
	}
	at, err := d.find(t, key, hash)
	if at < 0 {
		return false, err
	}
	e := d.remove(t, at)
	if last {
		d.insert(t, e.key.value(), e.key.hash(), e.value)
		return true, nil
	}
	if d.first == 0 || int(d.filled) >= cap(d.entries) {
		gap := int(d.live)/2 + 1
		d.rebuild(gap, 2*gap+int(d.live))
		t.Charge(cap(d.entries) * dictEntrySize)
		d.keysMoved(t)
	}
	d.first--
	d.entries[d.first] = e
	if d.live++; d.index != nil {
		d.link(int(d.first))
	}
	return true, nil
}

// Clear removes every item.
func (d *Dict) Clear(t *Thread) {
	d.keysMoved(t)
	d.dropEntries()
	d.noteMove()
	d.entries, d.index, d.live, d.first, d.filled, d.exotic = nil, nil, 0, 0, 0, false
}

// Next returns the first item at or after position at, and the position after it. Start from 0; the
// key is nothing at the end. It is safe whatever happened to the dict meanwhile.
func (d *Dict) Next(at int) (key, value Value, next int) {
	d.complete()
	return d.next(at)
}

// next is Next for a dict that is complete.
func (d *Dict) next(at int) (key, value Value, next int) {
	for at = max(at, int(d.first)); at < len(d.entries); at++ {
		if e := &d.entries[at]; e.key.p != nil {
			return e.key.value(), e.value, at + 1
		}
	}
	return Value{}, Value{}, at
}

// Previous returns the last item before position at, and its position. Start from math.MaxInt.
func (d *Dict) Previous(at int) (key, value Value, previous int) {
	d.complete()
	if at > len(d.entries) && at != math.MaxInt { // the entries have moved since
		return Value{}, Value{}, 0
	}
	for at = min(at, len(d.entries)) - 1; at >= int(d.first); at-- {
		if e := &d.entries[at]; e.key.p != nil {
			return e.key.value(), e.value, at
		}
	}
	return Value{}, Value{}, 0
}

// HashBefore returns the hash of the item that Next just returned along with position next.
func (d *Dict) HashBefore(next int) int64 { return d.entries[next-1].key.hash() }

// All yields the items in order.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		for key, value, at := d.Next(0); key.p != nil && yield(key, value); {
			key, value, at = d.next(at)
		}
	}
}

// Update sets every item of other.
func (d *Dict) Update(t *Thread, other *Dict) error {
	if d.live == 0 && other.live > 0 {
		if err := t.Reserve(other.Len() * (dictEntrySize + 8)); err != nil {
			return err
		}
		d.copyFrom(other)
		d.keysMoved(t)
		return nil
	}
	size, moves := other.live, other.WatchMoves()
	for key, value, at := other.Next(0); key.p != nil; key, value, at = other.next(at) {
		if err := d.SetHashed(t, key, other.HashBefore(at), value); err != nil {
			return err
		}
		if other.live != size || other.Moves() != moves {
			return t.Raise(RuntimeError, "dict mutated during update")
		}
		if err := t.Spend(1); err != nil {
			return err
		}
	}
	return nil
}

// copyFrom gives an empty dict the items of other, and its index too if that fits them.
func (d *Dict) copyFrom(other *Dict) {
	other.complete()
	n := other.Len()
	d.noteMove()
	d.live, d.first, d.exotic = other.live, 0, other.exotic
	if n == len(other.entries) && n > maxScanned && n == int(other.filled) && cap(other.entries) <= 2*n && other.collisions() == nil {
		d.entries, d.index, d.filled = slices.Clone(other.entries)[:n:n], slices.Clone(other.index), other.filled
		return
	}
	if d.entries = d.entries[:0]; cap(d.entries) < n || d.index != nil {
		d.entries = make([]dictEntry, 0, max(n, 4))
	}
	for _, e := range other.entries[other.first:] {
		if e.key.p != nil {
			d.entries = append(d.entries, e)
		}
	}
	d.reindex()
}

// Copy returns a new dict with the same items.
func (d *Dict) Copy(t *Thread) (*Dict, error) {
	out := t.NewDictFor(d)
	return out, out.Update(t, d)
}

// NewDictFor makes an empty dict that is about to be updated from other.
func (t *Thread) NewDictFor(other *Dict) *Dict {
	if other.Len() > maxScanned {
		return t.NewDict()
	}
	return t.NewDictSized(other.Len())
}

func (d *Dict) tableSize() int {
	size := cap(d.entries)*dictEntrySize + 4*len(d.index)
	if c := d.collisions(); c != nil {
		size += c.size()
	}
	return size
}

// Trace implements Traced.
func (d *Dict) Trace(w *Walker) {
	if p := d.pending(); p != nil && w.number != 0 {
		p.trace(w)
		return
	}
	d.complete()
	w.Bytes(d.tableSize())
	if d.flags&flagClassTable != 0 {
		d.traceClassTable(w)
		return
	}
	for i := range d.entries {
		w.Add(d.entries[i].key.value(), d.entries[i].value)
	}
}
