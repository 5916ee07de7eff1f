package amd64

import (
	"strings"
	"testing"

	"golang.org/x/arch/x86/x86asm"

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

func TestInstructions(t *testing.T) {
	for want, in := range map[string]lir.Instr{
		"mov r8d, 0x5":                                   move(r0, immediate(5)),
		"mov r8, -0x2":                                   move(r0, immediate(-2)),
		"mov rdx, 0x123456789a":                          move(r7, immediate(0x123456789a)),
		"movzx r8d, byte ptr [r12]":                      move(r0, at(4, 1, 0)),
		"movzx r8d, word ptr [r13]":                      move(r0, at(5, 2, 0)),
		"movsxd r8, dword ptr [rdi-0x80]":                move(r0, at(lir.FrameRegister, 4, -128)),
		"mov r8, qword ptr [rbx+0x1000]":                 move(r0, at(lir.NoRegister, 8, stateAddress+0x1000)),
		"mov rcx, 0x123456789a; mov qword ptr [rcx], r9": move(at(lir.NoRegister, 8, 0x123456789a), r1),
		"mov byte ptr [r8+0x80], dl":                     move(at(0, 1, 128), r7),
		"mov word ptr [r8], 0x1234":                      move(at(0, 2, 0), immediate(0x1234)),
		"movsd qword ptr [r8+0x8], xmm1":                 move(at(0, 8, 8), f1),
		"movq r8, xmm1":                                  move(r0, f1),
		"lea r8, ptr [r9+0x8]":                           compute(graph.Add, r0, r1, immediate(8)),
		"mov rax, r9; sub rax, r8; mov r8, rax":          compute(graph.Sub, r0, r1, r0),
		"imul r8, r9; jo .-0x6":                          checked(graph.Mul, r0, r0, r1),
		"sar r8, 0x3":                                    compute(graph.ShiftRight, r0, r0, immediate(3)),
		"mov rax, r8; mov rcx, r9; mov edx, 0x0; div rcx; mov rdx, rax": compute(graph.Div, r7, r0, r1),
		"movaps xmm14, xmm1; divsd xmm14, xmm0; movaps xmm0, xmm14":     compute(graph.FloatDiv, f0, f1, f0),
		"cvttsd2si r8, xmm1":                      compute(graph.FloatToInt, r0, f1, lir.Operand{}),
		"cmp byte ptr [r8], 0x7; jnz .-0x6":       branch(graph.NotEqual, at(0, 1, 0), immediate(7)),
		"test r9, r8; jz .-0x5":                   branch(graph.NoBits, r0, r1),
		"ucomisd xmm1, xmm0; jnbe .-0x6":          branch(graph.FloatLess, f0, f1),
		"ucomisd xmm1, xmm0; jp .-0x6; jnz .-0x8": branch(graph.FloatNotEqual, f0, f1),
		"sub rsi, 0x1; jl .-0x6":                  {Op: lir.Spend},
	} {
		var got []string
		for code := encoded(in); len(code) > 0; {
			decoded, err := x86asm.Decode(code, 64)
			if err != nil {
				t.Fatalf("%s: %v", want, err)
			}
			got, code = append(got, x86asm.IntelSyntax(decoded, 0, nil)), code[decoded.Len:]
		}
		if text := strings.Join(got, "; "); text != want {
			t.Errorf("got %s, want %s", text, want)
		}
	}
}
