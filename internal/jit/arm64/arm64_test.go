package arm64

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"golang.org/x/arch/arm64/arm64asm"

	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/jit/lir"
)

var stateAddress int64 = 0x7000_0000

var (
	r0, r1, r7 = register(lir.Register, 0), register(lir.Register, 1), register(lir.Register, 7)
	f0, f1     = register(lir.FloatRegister, 0), register(lir.FloatRegister, 1)
)

func register(kind lir.OperandKind, r uint8) lir.Operand { return lir.Operand{Kind: kind, Reg: r} }

func at(base, width uint8, offset int64) lir.Operand {
	return lir.Operand{Kind: lir.Memory, Reg: base, Width: width, Value: offset}
}

func move(to, from lir.Operand) lir.Instr { return lir.Instr{Op: lir.Move, Dst: to, A: from} }

func compute(op graph.Op, to, x, y lir.Operand) lir.Instr {
	return lir.Instr{Op: lir.Compute, Arith: op, Dst: to, A: x, B: y, Label: lir.NoLabel}
}

func checked(op graph.Op, to, x, y lir.Operand) lir.Instr {
	return lir.Instr{Op: lir.Compute, Arith: op, Dst: to, A: x, B: y}
}

func branch(cond graph.Cond, x, y lir.Operand) lir.Instr {
	return lir.Instr{Op: lir.Branch, Cond: cond, A: x, B: y}
}

// encoded returns the code of one instruction, which has label 0 just before it.
func encoded(in lir.Instr) []byte {
	code := Encode(&lir.Program{Instrs: []lir.Instr{{Op: lir.Mark}, in}, Labels: 1, State: uintptr(stateAddress)})
	return code.Bytes[:code.Starts[2]]
}

func disassemble(t *testing.T, code []byte) string {
	var text []string
	for word := range slices.Chunk(code, 4) {
		decoded, err := arm64asm.Decode(word)
		if err != nil {
			t.Fatalf("% x: %v", word, err)
		}
		text = append(text, strings.TrimSpace(arm64asm.GNUSyntax(decoded)))
	}
	return strings.ReplaceAll(strings.Join(text, "; "), ".+0xfffffffffffffff", "back ")
}

func TestInstructions(t *testing.T) {
	for want, in := range map[string]lir.Instr{
		"mov x5, #0x0":                                   move(r0, immediate(0)),
		"mov x5, #0xfffffffffffffffe":                    move(r0, immediate(-2)),
		"mov x12, #0x5678; movk x12, #0x1234, lsl #32":   move(r7, immediate(0x1234_0000_5678)),
		"ldrb w5, [x6,#4095]":                            move(r0, at(1, 1, 4095)),
		"ldurh w5, [x6,#1]":                              move(r0, at(1, 2, 1)),
		"ldursw x5, [x3,#-256]":                          move(r0, at(lir.FrameRegister, 4, -256)),
		"ldr x5, [x1,#4096]":                             move(r0, at(lir.NoRegister, 8, stateAddress+4096)),
		"add x27, x6, #0x8, lsl #12; ldr x5, [x27,#8]":   move(r0, at(1, 8, 32776)),
		"mov x27, #0xffffffff80000000; ldr x5, [x6,x27]": move(r0, at(1, 8, -1<<31)),
		"mov x27, #0x123400000000; str x6, [x27]":        move(at(lir.NoRegister, 8, 0x1234<<32), r1),
		"strh wzr, [x5]":                                 move(at(0, 2, 0), immediate(0)),
		"str d1, [x5,#8]":                                move(at(0, 8, 8), f1),
		"fmov x5, d1":                                    move(r0, f1),
		"sub x5, x6, #0x8":                               compute(graph.Add, r0, r1, immediate(-8)),
		"adds x5, x5, x6; b.vs back c":                   checked(graph.Add, r0, r0, r1),
		"smulh x27, x5, x6; mul x5, x5, x6; cmp x27, x5, asr #63; b.ne back 4": checked(graph.Mul, r0, r0, r1),
		"lsl x5, x6, #3":                   compute(graph.ShiftLeft, r0, r1, immediate(3)),
		"asr x5, x6, #63":                  compute(graph.ShiftRight, r0, r1, immediate(63)),
		"udiv x12, x5, x6":                 compute(graph.Div, r7, r0, r1),
		"fdiv d0, d1, d0":                  compute(graph.FloatDiv, f0, f1, f0),
		"fcvtzs x5, d1":                    compute(graph.FloatToInt, r0, f1, lir.Operand{}),
		"ldrb w16, [x5]; cbnz x16, back c": branch(graph.NotEqual, at(0, 1, 0), immediate(0)),
		"tst x5, #0x6; b.eq back c":        branch(graph.NoBits, r0, immediate(6)),
		"fcmp d0, d1; b.mi back c":         branch(graph.FloatLess, f0, f1),
		"cmp x5, x6; cset x5, ls":          {Op: lir.Set, Cond: graph.BelowOrEqual, Dst: r0, A: r0, B: r1},
		"subs x4, x4, #0x1; b.lt back c":   {Op: lir.Spend},
	} {
		if got := disassemble(t, encoded(in)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// Each of the 5,334 masks that an instruction can hold is encoded, and nothing one bit away from one is mistaken for it.
func TestMasks(t *testing.T) {
	masks := map[uint64]bool{}
	for size := 2; size <= 64; size *= 2 {
		for ones := 1; ones < size; ones++ {
			var mask uint64
			for start := 0; start < 64; start += size {
				mask |= (1<<ones - 1) << start
			}
			for rotation := range size {
				masks[bits.RotateLeft64(mask, rotation)] = true
			}
		}
	}
	for mask := range masks {
		got := disassemble(t, encoded(compute(graph.And, r0, r1, immediate(int64(mask)))))
		if want := fmt.Sprintf("and x5, x6, #%#x", mask); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
		for bit := range 64 {
			if near := mask ^ 1<<bit; new(encoder).logicImmediate(opAnd, 0, 0, int64(near)) != masks[near] {
				t.Fatalf("%#x is misjudged", near)
			}
		}
	}
}
