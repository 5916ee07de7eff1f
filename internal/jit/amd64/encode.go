package amd64

import (
	"encoding/binary"

	"github.com/coil/coil/internal/jit/lir"
)

// This file has the processor's formats.

// reg is the processor's number for a register of either sort.
type reg uint8

const (
	ax reg = iota
	cx
	dx
	bx
	sp
	bp
	si
	di
	r8
	r9
	r10
	r11
	r12
	r13
	_ // g
	r15

	absolute reg = 16 // as a base: none
)

// rm is a register, or memory at a register plus a displacement.
type rm struct {
	reg      reg
	isMemory bool
	offset   int32
}

func direct(r reg) rm { return rm{reg: r} }

// form is an opcode of up to two bytes, with its prefix and what it asks of REX.
type form struct {
	prefix byte
	rex    byte
	opcode uint16
}

const (
	rexAny  = 0x40 // so that the low byte of any register can be named
	rexWide = 0x48
)

func wide(opcode uint16) form   { return form{rex: rexWide, opcode: opcode} }
func double(opcode uint16) form { return form{prefix: 0xf2, opcode: opcode} }

// sized returns the form that works on width bytes, given the opcode for one. That for more comes next.
func sized(opcode uint16, width uint8) form {
	switch width {
	case 1:
		return form{rex: rexAny, opcode: opcode}
	case 2:
		return form{prefix: 0x66, opcode: opcode + 1}
	case 4:
		return form{opcode: opcode + 1}
	}
	return wide(opcode + 1)
}

// The conditions of jumps. Each is next to its negation.
const (
	ccOverflow     = 0x0
	ccBelow        = 0x2
	ccAboveOrEqual = 0x3
	ccEqual        = 0x4
	ccBelowOrEqual = 0x6
	ccAbove        = 0x7
	ccSign         = 0x8
	ccParity       = 0xa
	ccLess         = 0xc
	ccLessOrEqual  = 0xe
)

type encoder struct {
	code   []byte
	places []int32 // by label; -1 until it is placed
	fixups []fixup
}

// fixup is a displacement of 32 bits that ends at an offset.
type fixup struct {
	end   int32
	label lir.Label
}

func fits8(n int64) bool  { return n == int64(int8(n)) }
func fits32(n int64) bool { return n == int64(int32(n)) }

func (e *encoder) bytes(b ...byte) { e.code = append(e.code, b...) }

func (e *encoder) immediate(n int64, width uint8) {
	e.code = binary.LittleEndian.AppendUint64(e.code, uint64(n))[:len(e.code)+int(width)]
}

// op emits an instruction whose ModRM has r, a register or more of the opcode, and m.
func (e *encoder) op(f form, r reg, m rm) {
	if f.prefix != 0 {
		e.bytes(f.prefix)
	}
	if rex := f.rex | byte(r>>3&1<<2|m.reg>>3&1); rex != 0 {
		e.bytes(rexAny | rex)
	}
	if f.opcode > 0xff {
		e.bytes(byte(f.opcode >> 8))
	}
	e.bytes(byte(f.opcode))
	modRM, width := byte(r&7<<3|m.reg&7), uint8(0)
	switch {
	case !m.isMemory:
		e.bytes(0xc0 | modRM)
		return
	case m.reg == absolute:
		e.bytes(modRM|byte(sp), 0x25)
		e.immediate(int64(m.offset), 4)
		return
	case !fits8(int64(m.offset)):
		modRM, width = modRM|0x80, 4
	case m.offset != 0 || m.reg&7 == bp:
		modRM, width = modRM|0x40, 1
	}
	if e.bytes(modRM); m.reg&7 == sp {
		e.bytes(0x24)
	}
	e.immediate(int64(m.offset), width)
}

// opImmediate emits one of the eight operations that share their opcodes, from add to cmp.
func (e *encoder) opImmediate(which reg, m rm, width uint8, n int64) {
	f := sized(0x80, width)
	if width > 1 && fits8(n) {
		f.opcode, width = 0x83, 1
	}
	e.op(f, which, m)
	e.immediate(n, min(width, 4))
}

func (e *encoder) newLabel() lir.Label {
	e.places = append(e.places, -1)
	return lir.Label(len(e.places) - 1)
}

func (e *encoder) place(label lir.Label) { e.places[label] = int32(len(e.code)) }

// refer emits the distance to a label.
func (e *encoder) refer(label lir.Label) {
	e.immediate(0, 4)
	e.fixups = append(e.fixups, fixup{int32(len(e.code)), label})
}

// jumpBy emits the short opcode if the label is close behind, and otherwise the long one.
func (e *encoder) jumpBy(label lir.Label, short byte, long ...byte) {
	if back := int64(e.places[label]) - int64(len(e.code)+2); e.places[label] >= 0 && fits8(back) {
		e.bytes(short, byte(back))
		return
	}
	e.bytes(long...)
	e.refer(label)
}

func (e *encoder) jump(label lir.Label)            { e.jumpBy(label, 0xeb, 0xe9) }
func (e *encoder) jumpIf(cc byte, label lir.Label) { e.jumpBy(label, 0x70|cc, 0x0f, 0x80|cc) }

func (e *encoder) loadAddress(r reg, label lir.Label) {
	e.bytes(rexWide|byte(r>>3<<2), 0x8d, byte(r&7<<3|bp))
	e.refer(label)
}

// align pads to 16 bytes, with as few instructions as will do.
func (e *encoder) align() {
	nops := [...]string{"", "\x90", "\x66\x90", "\x0f\x1f\x00", "\x0f\x1f\x40\x00", "\x0f\x1f\x44\x00\x00",
		"\x66\x0f\x1f\x44\x00\x00", "\x0f\x1f\x80\x00\x00\x00\x00", "\x0f\x1f\x84\x00\x00\x00\x00\x00"}
	for len(e.code)%16 != 0 {
		e.code = append(e.code, nops[min(-len(e.code)&15, 8)]...)
	}
}

func (e *encoder) resolve() {
	for _, f := range e.fixups {
		if e.places[f.label] < 0 {
			panic("amd64: a label was never placed")
		}
		binary.LittleEndian.PutUint32(e.code[f.end-4:], uint32(e.places[f.label]-f.end))
	}
}
