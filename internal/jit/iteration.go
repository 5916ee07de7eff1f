package jit

import (
	"math"
	"unsafe"

	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file has the cursors of loops.

// selfCursors has the kinds of which GetIter makes no other cursor than the value itself.
var selfCursors = sequences | kinds(object.KindStr, object.KindBytes, object.KindRangeCursor, object.KindGenerator)

func (b *builder) getIter() {
	v := b.get(b.in.B)
	b.byKind(v.p, b.site.Kinds[0], selfCursors, func(object.Kind) { b.finish(v) })
}

func (b *builder) forNext() {
	in, cursor := b.in, b.get(b.in.A)
	// turn finishes, given when there is an item and how to get it with the cursor's next word.
	turn := func(more condition, advance func() (item value, word node)) {
		b.spend(true)
		b.branch(more, func() {
			item, word := advance()
			b.set(in.A, value{cursor.p, word})
			b.set(in.B, item)
			b.s.warm = false
			b.goTo(int(in.D))
		}, func() {
			b.s.warm = false
			b.next()
		})
	}
	b.byKind(cursor.p, b.site.Kinds[0], selfCursors|kinds(object.KindDict, object.KindSet, object.KindFrozenSet, object.KindOther), func(kind object.Kind) {
		at := b.asWord(cursor.w)
		following := func() node { return b.op(graph.Add, at, b.int(1)) }
		switch kind {
		case object.KindGenerator:
			b.resumeGenerator(cursor.p, b.none(), Destination{Result: in.B, Kind: Resumed | ToLoop})
		case object.KindRangeCursor:
			item := b.op(graph.ShiftRight, at, b.int(32))
			turn(notEqual(b.op(graph.ShiftLeft, b.op(graph.Xor, item, at), b.int(32)), b.int(0)), func() (value, node) {
				return b.boxInt(item), b.op(graph.Add, at, b.stride(cursor.p))
			})
		case object.KindStr:
			b.checkASCII(cursor.p)
			turn(below(at, b.length(cursor.p, kind)), func() (value, node) { return b.char(cursor.p, at), following() })
		case object.KindBytes:
			turn(below(at, b.length(cursor.p, kind)), func() (value, node) { return b.byteAt(cursor.p, at), following() })
		case object.KindDict:
			b.nextOfDict(cursor)
		case object.KindSet, object.KindFrozenSet:
			word := b.help(nextElementHelper, cursor).w
			item := b.secondResult()
			turn(notEqual(item.p, b.null()), func() (value, node) { return item, word })
		case object.KindOther:
			b.nextOfPairs(cursor.p)
		default:
			turn(below(at, b.length(cursor.p, kind)), func() (value, node) { return b.loadValue(b.itemAddress(cursor.p, kind, at)), following() })
		}
	})
}

// giveItem begins a turn. The interpreter unpacks a pair by itself, so what follows may not have been seen to run.
func (b *builder) giveItem(item value) {
	b.set(b.in.B, item)
	b.s.warm = true
	b.goTo(int(b.in.D))
}

// nextOfDict is Thread.NextOfDict, for a dict that has no deleted entries and has not changed.
func (b *builder) nextOfDict(cursor value) {
	d, word := cursor.p, b.asWord(cursor.w)
	part := object.DictKeys
	for part <= object.DictItems && b.site.Dicts != 1<<part {
		part++
	}
	if part > object.DictItems {
		b.abandon()
	}
	field := func(shift, bits int64) node {
		return b.op(graph.And, b.op(graph.ShiftRightUnsigned, word, b.int(shift)), b.int(1<<bits-1))
	}
	size, at := b.length(d, object.KindDict), field(0, object.CursorPositionBits)
	moves := b.op(graph.ShiftRight, b.loadWord(d, object.RoomOffset, 1, tables), b.int(1))
	stamp := b.op(graph.Or, b.op(graph.ShiftLeft, moves, b.int(object.CursorSizeBits)), size)
	b.check(equal(field(object.CursorStampShift, object.CursorStampBits+2), b.op(graph.Or, stamp, b.int(int64(part+1)<<object.CursorStampBits))))
	b.check(equal(b.loadWord(d, object.EntriesOffset+8, 8, tables), size))
	b.spend(true)
	b.branch(below(at, size), func() {
		entry := b.op(graph.Add, b.loadPointer(d, object.EntriesOffset, tables), b.op(graph.Mul, at, b.int(object.DictEntrySize)))
		key, item := b.loadValue(entry, 0, tables), b.loadValue(entry, object.EntryValueOffset, entries)
		isNumber := b.int(0) // any other key has its hash in its word
		for _, kind := range []object.Kind{object.KindBool, object.KindInt, object.KindFloat} {
			isNumber = b.op(graph.Or, isNumber, b.flag(equal(key.p, b.tags[kind])))
		}
		switch key.w = b.op(graph.And, key.w, b.op(graph.Sub, b.int(0), isNumber)); part {
		case object.DictKeys:
			item = key
		case object.DictItems:
			item = b.newTuple([]value{key, item})
		}
		b.set(b.in.A, value{d, b.op(graph.Add, word, b.int(1))})
		b.giveItem(item)
	}, func() {
		b.s.warm = false
		b.next()
	})
}

// The part of a dict cursor comes just above its stamp.
var _ = [1]struct{}{}[object.CursorPartShift-object.CursorStampShift-object.CursorStampBits]

const placeAt = int64(unsafe.Offsetof(object.SequencePlace{}.At))

// nextOfPairs advances an enumerate, or a zip of two, over lists or tuples. Their ends are left to Go.
func (b *builder) nextOfPairs(it node) {
	const items, count = int64(unsafe.Offsetof(object.Enumerator{}.Items)), int64(unsafe.Offsetof(object.Enumerator{}.Count))
	const sources = int64(unsafe.Offsetof(object.Zipper{}.Sources))
	seen := b.site.Kinds
	switch {
	case (seen[1]|seen[2])&^sequences != 0:
		b.giveUp()
	case b.site.isOnly(object.EnumerateType):
		b.checkIs(b.classOf(it), b.site.Target)
		n := b.loadValue(it, count, iterators)
		b.check(b.is(n.p, object.KindInt))
		following := b.checked(graph.Add, b.asWord(n.w), b.int(1))
		b.atPlace(b.plus(it, items), seen[1], func(take func() value) {
			b.spend(true)
			b.store(it, count+8, 8, following, iterators)
			b.giveItem(b.newTuple([]value{b.boxInt(n.w), take()}))
		})
	case b.site.isOnly(object.ZipType):
		b.checkIs(b.classOf(it), b.site.Target)
		b.check(equal(b.loadWord(it, sources+8, 8, settled), b.int(2)))
		places := b.loadPointer(it, sources, settled)
		b.atPlace(places, seen[1], func(takeFirst func() value) {
			b.atPlace(b.plus(places, int64(unsafe.Sizeof(object.SequencePlace{}))), seen[2], func(takeSecond func() value) {
				b.spend(true)
				b.giveItem(b.newTuple([]value{takeFirst(), takeSecond()}))
			})
		})
	default:
		b.giveUp()
	}
}

// atPlace goes on if a SequencePlace has another item, which take then gives.
func (b *builder) atPlace(place node, seen KindSet, then func(take func() value)) {
	from, at := b.loadPointer(place, 0, settled), b.loadWord(place, placeAt, 8, iterators)
	b.byKind(from, seen, sequences, func(kind object.Kind) {
		b.branch(below(at, b.length(from, kind)), func() {
			then(func() value {
				b.store(place, placeAt, 8, b.op(graph.Add, at, b.int(1)), iterators)
				return b.loadValue(b.itemAddress(from, kind, at))
			})
		}, func() {
			b.site.Strays = nil
			b.stepTo([]int{b.pc + 1})
		})
	})
}

// stride returns what advances the word of a range cursor. See object.RangeCursor.
func (b *builder) stride(tag node) node {
	step := b.loadWord(tag, object.IDOffset, 4, fixed)
	if isConst(step) && (step.Aux == 1 || step.Aux == -1) {
		return b.int(step.Aux << 32)
	}
	return b.op(graph.ShiftLeft, step, b.int(32))
}

// rangeCursor is range() of one to three arguments, for a loop.
func (b *builder) rangeCursor(args []value) {
	const half = 1 << 30
	bounds := []node{b.int(0), nil, b.int(1)}
	for i, arg := range args {
		b.check(b.is(arg.p, object.KindInt))
		b.checkRange(b.asWord(arg.w), -half, half-1)
		bounds[i+1/len(args)] = b.asWord(arg.w)
	}
	start, stop, step := bounds[0], bounds[1], bounds[2]
	if !isConst(step) || step.Aux != 1 && step.Aux != -1 {
		cursor := b.help(rangeHelper, b.boxInt(start), b.boxInt(stop), b.boxInt(step))
		b.finish(value{b.assume(cursor.p, object.KindRangeCursor).p, cursor.w})
		return
	}
	isEmpty := condition{graph.Less, stop, start}
	if step.Aux < 0 {
		isEmpty.cond = graph.Greater
	}
	stop = b.op(graph.And, b.choose(isEmpty, start, stop), b.int(math.MaxUint32))
	b.finish(value{b.object(b.Layout.Thread.RangeCursor(0, 0, step.Aux)), b.op(graph.Or, b.op(graph.ShiftLeft, start, b.int(32)), stop)})
}
