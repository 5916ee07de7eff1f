package lir_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
	"unsafe"

	"golang.org/x/arch/arm64/arm64asm"
	"golang.org/x/arch/x86/x86asm"

	"github.com/coil/coil/internal/jit/lir"
)

// decoders return the length of the first instruction, and the distances from its start to where it may lead.
var decoders = map[string]func(*testing.T, []byte) (length int, targets []int){
	"amd64": func(t *testing.T, code []byte) (length int, targets []int) {
		in, err := x86asm.Decode(code, 64)
		if err != nil || in.Op == 0 {
			t.Fatalf("% x does not decode: %v", code[:min(len(code), 15)], err)
		}
		for _, arg := range in.Args {
			if slices.Contains([]x86asm.Arg{x86asm.RSP, x86asm.ESP, x86asm.RBP, x86asm.EBP, x86asm.R14, x86asm.R14L, x86asm.X15}, arg) {
				t.Fatalf("%v uses a register of Go's", in)
			}
			if distance, ok := arg.(x86asm.Rel); ok {
				targets = append(targets, in.Len+int(distance))
			} else if m, ok := arg.(x86asm.Mem); ok && m.Base == x86asm.RIP {
				targets = append(targets, in.Len+int(int32(m.Disp)))
			}
		}
		return in.Len, targets
	},
	"arm64": func(t *testing.T, code []byte) (length int, targets []int) {
		in, err := arm64asm.Decode(code)
		if err != nil {
			t.Fatalf("% x does not decode: %v", code[:4], err)
		}
		for _, arg := range in.Args {
			if m, ok := arg.(arm64asm.MemImmediate); ok {
				arg = m.Base
			}
			if arg != nil && slices.Contains([]string{"SP", "X18", "X28", "X29", "W18", "W28", "W29"}, arg.String()) {
				t.Fatalf("%v uses a register of Go's", in)
			}
			if distance, ok := arg.(arm64asm.PCRel); ok {
				targets = append(targets, int(distance))
			}
		}
		return 4, targets
	},
}

// eachEncoding gives check the code for random graphs, from each back end.
func eachEncoding(t *testing.T, check func(t *testing.T, name string, code lir.Code, hidden []int64)) {
	for name, backEnd := range backEnds {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(100) {
				w := newWorld(seed)
				g, hidden := randomGraph(seed, w, 100)
				p := lower(t, g, backEnd.target)
				p.State = uintptr(unsafe.Pointer(&w.near.state))
				check(t, name, backEnd.encode(p), hidden)
			}
		})
	}
}

func TestRandomCodeDecodes(t *testing.T) {
	eachEncoding(t, func(t *testing.T, name string, code lir.Code, _ []int64) {
		isStart, wanted := make([]bool, len(code.Bytes)), slices.Clone(code.Starts)
		for at := 0; at < len(code.Bytes); {
			length, targets := decoders[name](t, code.Bytes[at:])
			for _, distance := range targets {
				wanted = append(wanted, int32(at+distance))
			}
			isStart[at], at = true, at+length
		}
		for _, at := range wanted {
			if at < 0 || int(at) >= len(isStart) || !isStart[at] {
				t.Fatalf("no instruction starts at %d", at)
			}
		}
	})
}

func TestHiddenConstantsStayOutOfCode(t *testing.T) {
	count := 0
	eachEncoding(t, func(t *testing.T, name string, code lir.Code, hidden []int64) {
		exposed := slices.Clone(code.Bytes)
		if name == "arm64" { // it would come in quarters, one to an instruction
			for word := range slices.Chunk(code.Bytes, 4) {
				exposed = binary.LittleEndian.AppendUint16(exposed, uint16(binary.LittleEndian.Uint32(word)>>5))
			}
		}
		for _, n := range hidden {
			whole := binary.LittleEndian.AppendUint64(nil, uint64(n))
			if count++; bytes.Contains(exposed, whole[:4]) || bytes.Contains(exposed, whole[4:]) {
				t.Fatalf("half of %#x is in the code", n)
			}
		}
	})
	if count < 1000 {
		t.Errorf("only %d constants were tried", count)
	}
}
