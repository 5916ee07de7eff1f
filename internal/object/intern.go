package object

import (
	"hash/maphash"
	"slices"
	"weak"

	"github.com/coil/coil/internal/algo/ustr"
)

// internTable has the one Str for each interned text. It must not keep them alive, or names that the
// script compiles would add up; nor may a walk drop one that Go code still holds, or the text would get a
// second Str. So those that a walk does not reach are held weakly, until Go's collector settles it.
// Nothing can tell an entry that it has freed from one that it has not, so runs still repeat.
type internTable struct {
	recent    [64]*Str // some of interned, since Go code asks for the same few names again and again
	interned  map[string]*Str
	given     *Dict                          // as keys, those from InternStr that Intern has not asked for; a script may give millions
	unreached map[uint64][]weak.Pointer[Str] // by a secret hash, since the text as a key would keep its Str alive
}

const (
	internEntrySize = 32
	// recentlyGiven is how many of the latest given Strs a walk may hold weakly. A weak pointer takes microseconds,
	// so older ones are dropped outright: at worst, one that only a builtin at work holds then gets an equal twin.
	recentlyGiven = 4096
)

// Intern returns the interpreter's one Str for name.
func (t *Thread) Intern(name string) *Str {
	t.Fuel -= len(name) >> 6
	place := &t.recent[0]
	if n := len(name); n > 0 {
		place = &t.recent[(n+5*int(name[n/2])+3*int(name[n/4]))%len(t.recent)]
	}
	s := *place
	if s != nil && s.s == name {
		return s
	}
	if s = t.knownInterned(name); s == nil {
		s = t.addInterned(t.CopyStr(name, ustr.Count(name)))
	}
	*place = s
	return s
}

// InternStr is Intern, for which s itself serves if its text is new.
func (t *Thread) InternStr(s *Str) *Str {
	t.Fuel -= len(s.s) >> 6
	if known := t.knownInterned(s.s); known != nil {
		return known
	}
	if t.given == nil {
		t.given = t.NewDict()
	}
	if known := t.given.GetStr(s); known.p != nil {
		return known.Str()
	}
	if len(t.unreached) > 0 {
		s = t.revive(s)
	}
	t.given.insert(t, s.Value(), s.Hash(), s.Value())
	return s
}

func (t *Thread) knownInterned(name string) *Str {
	if t.template != nil {
		if s := t.template.interned[name]; s != nil {
			return s
		}
	}
	return t.interned[name]
}

func (t *Thread) addInterned(s *Str) *Str {
	t.Charge(internEntrySize)
	if len(t.unreached) > 0 {
		s = t.revive(s)
	}
	if t.given != nil {
		if known := t.given.DeleteStr(t, s); known.p != nil {
			s = known.Str()
		}
	}
	if t.interned == nil {
		t.interned = map[string]*Str{}
	}
	t.interned[s.s] = s
	return s
}

// revive returns the unreached Str that equals s, or else s.
func (table *internTable) revive(s *Str) *Str {
	entries := table.unreached[maphash.String(printSeed, s.s)]
	for i, entry := range entries {
		if old := entry.Value(); old != nil && old.s == s.s {
			entries[i] = weak.Pointer[Str]{}
			return old
		}
	}
	return s
}

// weaken ends a memory walk. A Str whose id has been seen stays, and counts.
func (t *Thread) weaken(w *Walker) {
	clear(t.recent[:])
	for hash, entries := range t.unreached {
		entries = slices.DeleteFunc(entries, func(entry weak.Pointer[Str]) bool { return entry.Value() == nil })
		if t.unreached[hash] = entries; len(entries) == 0 {
			delete(t.unreached, hash)
		}
	}
	stays := func(s *Str) bool { return w.Reached(s.Value()) || s.id != 0 }
	for text, s := range t.interned {
		if stays(s) {
			w.Add(s.Value())
			w.Bytes(internEntrySize)
		} else {
			t.holdWeakly(s)
			delete(t.interned, text)
		}
	}
	if t.given == nil {
		return
	}
	entries := t.given.entries
	t.given = t.NewDict()
	for at, e := range entries {
		switch text := e.key.value(); {
		case text.p == nil:
		case stays(text.Str()):
			t.given.insert(t, text, e.key.hash(), text)
		case at >= len(entries)-recentlyGiven:
			t.holdWeakly(text.Str())
		}
	}
	w.Add(t.given.Value())
}

func (table *internTable) holdWeakly(s *Str) {
	if table.unreached == nil {
		table.unreached = map[uint64][]weak.Pointer[Str]{}
	}
	hash := maphash.String(printSeed, s.s)
	table.unreached[hash] = append(table.unreached[hash], weak.Make(s))
}
