package arm64

import (
	"encoding/binary"
	"math/bits"

	"github.com/coil/coil/internal/jit/lir"
)

// This file has the processor's formats.

// reg is the processor's number for a register of either sort.
type reg uint32

const (
	link reg = 30
	zero reg = 31 // but the stack pointer as a base, and as the source of an addition with an immediate
)

// These take three registers, of which an operation on one value has 0 for the last.
const (
	opAdd, opSub                   = 0x8b000000, 0xcb000000
	opAnd, opOr, opXor             = 0x8a000000, 0xaa000000, 0xca000000
	opTest                         = 0xea000000
	opMul, opDiv                   = 0x9b007c00, 0x9ac00800
	opMulHigh, opMulHighSigned     = 0x9bc07c00, 0x9b407c00
	opLeft, opRight, opRightSigned = 0x9ac02000, 0x9ac02400, 0x9ac02800
	opSelect, opSelectOrIncrement  = 0x9a800000, 0x9a800400 // with a condition at bit 12

	opFloatAdd, opFloatSub     = 0x1e602800, 0x1e603800
	opFloatMul, opFloatDiv     = 0x1e600800, 0x1e601800
	opFloatMove, opFloatSqrt   = 0x1e604000, 0x1e61c000
	opIntToFloat, opFloatToInt = 0x9e620000, 0x9e780000
	opBits, opFromBits         = 0x9e660000, 0x9e670000
	opFloatCompare             = 0x1e602000

	opJumpTo, opCall, opReturn = 0xd61f0000, 0xd63f0000, 0xd65f0000

	setsFlags  = 1 << 29 // of opAdd and opSub
	subtracts  = opAdd ^ opSub
	signOfLast = 2<<22 | 63<<10 // the last register is first shifted right by 63
	signedLast = 1<<21 | 6<<13  // the last register is 32 bits, to be extended
)

// These take an immediate or a distance.
const (
	opMoveNot, opMoveZero, opMoveKeep = 0x92800000, 0xd2800000, 0xf2800000
	opField, opFieldSigned            = 0xd3400000, 0x93400000

	opJump, opJumpAndLink       = 0x14000000, 0x94000000
	opJumpIf                    = 0x54000000
	opJumpIfZero, opJumpNotZero = 0xb4000000, 0xb5000000
	opAddress                   = 0x10000000

	opStorePair = 0xa9000000
	opNothing   = 0xd503201f
)

// These are accesses to memory with a signed offset of 9 bits. The top two bits are for the log of the width.
const (
	opStore, opLoad, opLoadSigned = 0x38000000, 0x38400000, 0x38800000
	opStoreFloat, opLoadFloat     = 0x3c000000, 0x3c400000

	scaledOffset   = 1 << 24    // instead, 12 bits without a sign, which count widths
	registerOffset = 0x00206800 // instead, a register
)

// The conditions. Each is next to its negation.
const (
	ccEqual        = 0x0
	ccNotEqual     = 0x1
	ccBelow        = 0x3
	ccNegative     = 0x4
	ccOverflow     = 0x6
	ccBelowOrEqual = 0x9
	ccLess         = 0xb
	ccLessOrEqual  = 0xd
)

// reach is how far a conditional jump, or opAddress, can refer.
const reach = 1 << 20

type encoder struct {
	code   []byte
	places []int32 // by label; -1 until it is placed
	fixups []fixup
	isLong bool // the code is longer than reach, so what would need that takes several instructions
}

// fixup is an instruction that lacks the distance to a label.
type fixup struct {
	at    int32
	label lir.Label
}

func (e *encoder) word(w uint32) { e.code = binary.LittleEndian.AppendUint32(e.code, w) }

func (e *encoder) op(opcode uint32, to, x, y reg) { e.word(opcode | uint32(y<<16|x<<5|to)) }

// addImmediate emits opAdd or opSub with n in the instruction, and reports whether it fits there.
func (e *encoder) addImmediate(opcode uint32, to, x reg, n int64) bool {
	if opcode ^= opAdd ^ 0x91000000; n < 0 { // the flags come out the same
		opcode, n = opcode^subtracts, -n
	}
	switch {
	case n&^0xfff == 0:
		e.op(opcode|uint32(n)<<10, to, x, 0)
	case n&^0xfff000 == 0:
		e.op(opcode|1<<22|uint32(n)>>12<<10, to, x, 0)
	default:
		return false
	}
	return true
}

// logicImmediate is as addImmediate, for opAnd, opOr, opXor and opTest. What fits is one run of ones,
// rotated within a field whose size is a power of two, and repeated in every such field.
func (e *encoder) logicImmediate(opcode uint32, to, x reg, n int64) bool {
	if n == 0 || n == -1 {
		return false
	}
	// Rotate the start of a run down to bit 0. A field is then that run and the zeros after it.
	start := bits.TrailingZeros64(uint64(n) &^ bits.RotateLeft64(uint64(n), 1))
	pattern := bits.RotateLeft64(uint64(n), -start)
	ones := bits.TrailingZeros64(^pattern)
	size := min(ones+bits.TrailingZeros64(pattern>>ones), 64)
	if size&(size-1) != 0 || bits.RotateLeft64(pattern, size) != pattern {
		return false
	}
	fields := size>>6<<12 | -start&(size-1)<<6 | (-2*size|(ones-1))&63
	e.op(opcode^opAnd^0x92000000|uint32(fields)<<10, to, x, 0)
	return true
}

// constant loads n, and leaves the flags as they are.
func (e *encoder) constant(r reg, n int64) {
	zeros, ones := 0, 0
	for shift := 0; shift < 64; shift += 16 {
		switch uint16(n >> shift) {
		case 0:
			zeros++
		case 0xffff:
			ones++
		}
	}
	if max(zeros, ones) < 3 && e.logicImmediate(opOr, r, zero, n) {
		return
	}
	// The first instruction fills the other three quarters of the register.
	opcode, fill := uint32(opMoveZero), uint16(0)
	if ones > zeros {
		opcode, fill = opMoveNot, 0xffff
	}
	for quarter := range uint32(4) {
		part := uint16(n >> (16 * quarter))
		if part == fill && (quarter > 0 || max(zeros, ones) < 4) {
			continue
		}
		if opcode == opMoveNot {
			part = ^part
		}
		e.word(opcode | quarter<<21 | uint32(part)<<5 | uint32(r))
		opcode = opMoveKeep
	}
}

// accessImmediate emits a load or a store with the offset in the instruction, and reports whether it fits there.
func (e *encoder) accessImmediate(opcode uint32, r, base reg, offset int64) bool {
	switch scale := opcode >> 30; {
	case offset&^(0xfff<<scale) == 0:
		e.op(opcode|scaledOffset|uint32(offset)>>scale<<10, r, base, 0)
	case -256 <= offset && offset < 256:
		e.op(opcode|uint32(offset)&0x1ff<<12, r, base, 0)
	default:
		return false
	}
	return true
}

func (e *encoder) newLabel() lir.Label {
	e.places = append(e.places, -1)
	return lir.Label(len(e.places) - 1)
}

func (e *encoder) place(label lir.Label) { e.places[label] = int32(len(e.code)) }

// refer emits an instruction that has the distance to a label.
func (e *encoder) refer(instruction uint32, label lir.Label) {
	e.fixups = append(e.fixups, fixup{int32(len(e.code)), label})
	e.word(instruction)
}

func (e *encoder) jump(label lir.Label) { e.refer(opJump, label) }

// jumpEither emits a conditional jump, given that and its negation.
func (e *encoder) jumpEither(taken, negated uint32, label lir.Label) {
	if !e.isLong {
		e.refer(taken, label)
		return
	}
	e.word(negated | 2<<5)
	e.jump(label)
}

func (e *encoder) jumpIf(cc uint32, label lir.Label) { e.jumpEither(opJumpIf|cc, opJumpIf|cc^1, label) }

// jumpOn emits opJumpIfZero or opJumpNotZero.
func (e *encoder) jumpOn(opcode uint32, r reg, label lir.Label) {
	e.jumpEither(opcode|uint32(r), opcode^opJumpIfZero^opJumpNotZero|uint32(r), label)
}

func (e *encoder) loadAddress(r reg, label lir.Label) {
	if !e.isLong {
		e.refer(opAddress|uint32(r), label)
		return
	}
	e.word(opAddress | uint32(r))
	e.refer(opMoveZero|uint32(addressScratch), label)
	e.word(opMoveKeep | 1<<21 | uint32(addressScratch))
	e.op(opAdd|signedLast, r, r, addressScratch)
}

// align pads to 16 bytes.
func (e *encoder) align() {
	for len(e.code)%16 != 0 {
		e.word(opNothing)
	}
}

func (e *encoder) resolve() {
	patch := func(at int32, field uint32) {
		binary.LittleEndian.PutUint32(e.code[at:], binary.LittleEndian.Uint32(e.code[at:])|field)
	}
	for _, f := range e.fixups {
		if e.places[f.label] < 0 {
			panic("arm64: a label was never placed")
		}
		switch distance := uint32(e.places[f.label] - f.at); binary.LittleEndian.Uint32(e.code[f.at:]) &^ 31 {
		case opJump, opJumpAndLink:
			patch(f.at, distance>>2&(1<<26-1))
		case opMoveZero: // of loadAddress, which counts from the instruction before
			patch(f.at, (distance+4)&0xffff<<5)
			patch(f.at+4, (distance+4)>>16<<5)
		default:
			patch(f.at, distance>>2&(1<<19-1)<<5)
		}
	}
}
