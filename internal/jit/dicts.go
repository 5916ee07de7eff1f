package jit

import (
	"math"

	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file looks in dicts and sets. The very key, in the first place to look, is found in machine code, and the rest by helpers.

// findEntry goes on with where the value of a key is, or else on one path for all the ways of not finding it.
func (b *builder) findEntry(d node, key value, seen KindSet, found func(base node, offset int64), otherwise func()) {
	kind, known := b.kindOf(key.p)
	if !known && seen.Has(object.KindStr) {
		kind = object.KindStr
	} else if !known && seen.Has(object.KindInt) {
		kind = object.KindInt
	}
	isScanned := b.site.Dicts&(Indexed|Scanned) == Scanned && isConst(b.s.resolve(key.p)) && kind == object.KindStr
	if kind != object.KindStr && kind != object.KindInt || b.site.Dicts&Indexed == 0 && !isScanned || isVirtual(b.s.resolve(key.p)) {
		otherwise()
		return
	}
	var missed []*state
	holds := func(c condition) bool {
		c, holds, known := b.decide(c)
		if !known {
			missed = append(missed, b.fork(c))
		} else if !holds {
			missed, b.s = append(missed, b.s), nil
		}
		return holds || !known
	}
	if entry, offset := b.probe(d, key, kind, isScanned, holds); entry != nil {
		b.path(func() { found(entry, offset+object.EntryValueOffset) })
	}
	if len(missed) > 0 {
		b.merge(missed)
		otherwise()
	}
}

// probe returns where the entry of a key is, provided that each condition holds. See Dict.atHome.
func (b *builder) probe(d node, key value, kind object.Kind, isScanned bool, holds func(condition) bool) (entry node, offset int64) {
	if isScanned {
		offset = int64(b.site.Position) * object.DictEntrySize
		if !holds(below(b.int(int64(b.site.Position)), b.loadWord(d, object.EntriesOffset+8, 8, tables))) {
			return nil, 0
		}
		if entry = b.loadPointer(d, object.EntriesOffset, tables); !holds(equal(b.loadPointer(entry, offset, tables), key.p)) {
			return nil, 0
		}
		return entry, offset
	}
	size := b.loadWord(d, object.IndexOffset+8, 8, tables)
	if !holds(b.is(key.p, kind)) || !holds(notEqual(size, b.int(0))) {
		return nil, 0
	}
	hash := b.asWord(key.w)
	if kind == object.KindStr {
		hash = b.op(graph.And, b.loadWord(key.p, object.StrHashOffset, 4, unknowable), b.int(math.MaxUint32))
	}
	home := hash
	for _, shift := range object.HomeShifts {
		if kind == object.KindInt || shift < 32 {
			home = b.op(graph.Xor, home, b.op(graph.ShiftRight, hash, b.int(shift)))
		}
	}
	home = b.op(graph.ShiftLeft, b.op(graph.And, home, b.op(graph.Sub, size, b.int(1))), b.int(2))
	at := b.loadWord(b.op(graph.Add, b.loadPointer(d, object.IndexOffset, tables), home), 0, 4, tables)
	if !holds(condition{graph.Greater, at, b.int(0)}) {
		return nil, 0
	}
	entry = b.op(graph.Add, b.loadPointer(d, object.EntriesOffset, tables), b.op(graph.Mul, b.op(graph.Sub, at, b.int(1)), b.int(object.DictEntrySize)))
	if !holds(equal(b.loadPointer(entry, 0, tables), key.p)) || kind == object.KindInt && !holds(equal(b.loadWord(entry, 8, 8, tables), hash)) {
		return nil, 0
	}
	return entry, 0
}

// getFromDict finishes with the value of a key, or else with absent unless that is nothing.
func (b *builder) getFromDict(d, key, absent value, seen KindSet) {
	absent.p, key.p = b.real(absent.p), b.real(key.p) // the paths that miss are merged, which renames what is virtual
	b.findEntry(d.p, key, seen, func(base node, offset int64) { b.finish(b.loadValue(base, offset, entries)) },
		func() { b.finish(b.help(getItemHelper, d, key, absent)) })
}

// setInDict is a StoreItem or a DictSet.
func (b *builder) setInDict() {
	in, seen := b.in, b.site.Kinds[1]
	if seen&^plainKeys != 0 {
		b.abandon()
	}
	b.findEntry(b.get(in.A).p, b.get(in.B), seen, func(base node, offset int64) {
		b.storeValues(base, offset, entries, b.get(in.C))
		b.next()
	}, func() {
		b.help(setItemHelper, b.get(in.A), b.get(in.B), b.get(in.C))
		b.forget(tables, entries)
		b.next()
	})
}

// newDict makes a dict of keys and values that come in turn. No key is there twice, and each is a short str.
func (b *builder) newDict(items []value) value {
	d := b.assume(b.help(dictHelper, b.boxInt(b.int(int64(len(items)/2)))).p, object.KindDict)
	for ; len(items) > 0; items = items[2:] {
		b.help(setItemHelper, d, items[0], items[1])
	}
	return d
}

func (b *builder) addToSet(set, key value, seen KindSet) {
	if seen&^plainKeys != 0 {
		b.abandon()
	}
	b.careful = true // it declines whenever the set must grow
	b.help(addHelper, set, key)
	b.forget(tables)
}

// isDict reports whether the one class of the site's first operand derives from dict, and subscripts as it does.
func (site *Site) isDict() bool {
	return !site.ManyTargets && !site.Target.IsNothing() && site.Target.Kind() == object.KindType && site.Target.Class().Has(object.PlainDict)
}
