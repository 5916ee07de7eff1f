package vm

import (
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// cursor returns what a loop over v advances: a list, tuple, str, bytes, set or dict itself, whose position goes
// in the Value's spare word; an unboxed range; or an iterator.
func (vm *VM) cursor(v Value) (Value, error) {
	switch v.Kind() {
	case object.KindList, object.KindTuple, object.KindStr, object.KindBytes, object.KindRangeCursor:
		return v, nil
	case object.KindSet, object.KindFrozenSet:
		if word := v.Word(); *word == 0 {
			*word = v.Set().Cursor()
		}
		return v, nil
	case object.KindDict:
		if cursor := v.Dict().Cursor(object.DictKeys); !cursor.IsNothing() {
			return cursor, nil
		}
	case object.KindOther:
		if v.Type().Has(object.OwnIterator) {
			return v, nil
		}
		if cursor := ops.ViewCursor(v); !cursor.IsNothing() {
			return cursor, nil
		}
	case object.KindRange:
		if r := v.Range(); r.Big == nil {
			if cursor := vm.RangeCursor(r.Start, r.Stop, r.Step); !cursor.IsNothing() {
				return cursor, nil
			}
		}
	}
	return ops.Iter(&vm.Thread, v)
}

// isUnboxedCursor reports whether v is a cursor that is no object, or one that has a position.
func isUnboxedCursor(v Value) bool {
	return v.IsRangeCursor() || v.Kind() > object.KindFloat && *v.Word() != 0
}

func (vm *VM) getIter(pc *instr, r registers) *instr {
	vm.frame.pc = pc
	cursor, err := vm.cursor(pc.either(r, pc.b))
	return vm.put(pc, cursor, err)
}

// rangeCursor returns the cursor for a loop over range(*args), or nothing if it needs the object.
func (vm *VM) rangeCursor(args []Value) Value {
	switch {
	case len(args) == 1 && args[0].IsInt():
		return vm.RangeCursor(0, args[0].Int(), 1)
	case len(args) == 2 && bothInts(&args[0], &args[1]):
		return vm.RangeCursor(args[0].Int(), args[1].Int(), 1)
	case len(args) == 3 && bothInts(&args[0], &args[1]) && args[2].IsInt():
		return vm.RangeCursor(args[0].Int(), args[1].Int(), args[2].Int())
	}
	return nothing
}

// forNext advances a cursor that is an iterator.
func (vm *VM) forNext(pc *instr, it Value) *instr {
	f := vm.frame
	f.pc = pc
	if pc.use == unstudied {
		pc.use = f.proto.useOfItem(pc)
	}
	switch it.Kind() {
	case object.KindDict:
		return vm.nextEntry(pc, f.regs)
	case object.KindGenerator:
		if it.Generator().Status <= object.Suspended {
			return vm.resumeForLoop(pc, it.Generator())
		}
	case object.KindStr:
		return vm.nextChar(pc, it.Str().String(), at(f.regs, pc.a).Word())
	case object.KindBytes:
		if s, word := it.Bytes().S, at(f.regs, pc.a).Word(); *word < uint64(len(s)) {
			*word++
			*at(f.regs, pc.b) = object.Int(s[*word-1])
			return pc.target()
		}
		return pc.next()
	case object.KindSet, object.KindFrozenSet:
		return vm.nextElement(pc, it.Set(), at(f.regs, pc.a).Word())
	}
	if pc.use == unpacked && it.Type().Flags&object.Heap == 0 {
		if pairs, ok := it.Native().(ops.PairIterator); ok {
			if a, b, ok, err := pairs.NextPair(&vm.Thread); ok || err != nil {
				if object.Raised(err, object.StopIteration) {
					return pc.next()
				}
				if a.IsNothing() || err != nil {
					return vm.done(pc, err)
				}
				return pc.givePair(f.regs, a, b)
			}
		}
	}
	var v Value
	var err error
	if next := it.Type().NativeNext(); next != nil && vm.EnterQuickly() { // ops.Next without its call
		v, err = next(&vm.Thread, it.Pointer())
		vm.Return(v)
	} else {
		v, err = ops.Next(&vm.Thread, it)
	}
	if err != nil {
		return vm.done(pc, ops.UnlessStop(err))
	}
	if v.IsNothing() {
		return pc.next()
	}
	*at(f.regs, pc.b) = v
	return pc.target()
}

// givePair finishes a ForNext whose item is unpacked, and its Unpack.
func (pc *instr) givePair(r registers, a, b Value) *instr {
	unpack := pc.target()
	*at(r, unpack.a), *at(r, unpack.a+object.ValueSize) = a, b
	return unpack.next()
}

func (vm *VM) nextEntry(pc *instr, r registers) *instr {
	key, v, part, err := vm.NextOfDict(at(r, pc.a))
	switch {
	case key.IsNothing():
		return vm.done(pc, err)
	case part == object.DictItems && pc.use == unpacked:
		return pc.givePair(r, key, v)
	}
	*at(r, pc.b) = vm.DictItem(key, v, part)
	return pc.target()
}

func (vm *VM) nextChar(pc *instr, s string, offset *uint64) *instr {
	if *offset >= uint64(len(s)) {
		return pc.next()
	}
	char, size := object.ASCIIChar(s[*offset]), 1
	if s = s[*offset:]; s[0] >= utf8.RuneSelf {
		_, size = ustr.Decode(s)
		char = vm.CopyStr(s[:size], 1).Value()
	}
	*offset += uint64(size)
	*at(vm.frame.regs, pc.b) = char
	return pc.target()
}

func (vm *VM) nextElement(pc *instr, s *object.Set, word *uint64) *instr {
	v, err := vm.NextOfSet(s, word)
	if v.IsNothing() {
		return vm.done(pc, err)
	}
	*at(vm.frame.regs, pc.b) = v
	return pc.target()
}

func (p *proto) useOfItem(pc *instr) resultUse {
	if unpack := pc.target(); unpack.form() == opUnpack2 && unpack.b == pc.b && (unpack.a == pc.b || !p.isLive(p.index(unpack)+1, pc.src.B)) {
		return unpacked
	}
	return kept
}

// advance is ForNext for any cursor.
func (vm *VM) advance(pc *instr, cursor *Value, item *Value) *instr {
	switch word := cursor.Word(); {
	case cursor.IsRangeCursor():
		if int32(*word>>32) == int32(*word) {
			return pc.next()
		}
		*item = object.Int64(int64(*word) >> 32)
		*word += cursor.RangeStride()
	case isSequence(cursor):
		items := cursor.List().Items
		if *word >= uint64(len(items)) {
			return pc.next()
		}
		*item = items[*word]
		*word++
	default:
		return vm.forNext(pc, *cursor)
	}
	return pc.target()
}
