package main

import (
	"fmt"
	"runtime"
	"strings"

	"golang.org/x/arch/arm64/arm64asm"
	"golang.org/x/arch/x86/x86asm"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/explain"
	"github.com/coil/coil/internal/jit"
)

// A listing is the vm.TierObserver of dis --machine. It disassembles each unit at once, while its code is there.
type listing struct {
	text    strings.Builder
	sources map[*bytecode.File]explain.Source
}

func (*listing) Refused(jit.Request, error)             {}
func (*listing) Rebound(string)                         {}
func (*listing) Discarded(*jit.Unit, []*jit.Exit, bool) {}

func (l *listing) Compiled(u *jit.Unit) {
	if l.text.Len() > 0 {
		l.text.WriteByte('\n')
	}
	code, bytes := u.Function.Code, u.Code()
	fmt.Fprintf(&l.text, "%s, in %s: %d bytes of %s\n", explain.Entry(u.Request), code.File.Name, len(bytes), runtime.GOARCH)
	offset, shown := 0, ""
	section := func(heading string, end int) {
		for offset < end {
			if heading != shown {
				fmt.Fprintf(&l.text, "  %s\n", heading)
			}
			text, size := disassemble(runtime.GOARCH, bytes[offset:], offset)
			fmt.Fprintf(&l.text, "    %#06x  %s\n", offset, text)
			offset, shown = offset+size, heading
		}
	}
	section("(entry)", int(u.Starts[0]))
	for i, origin := range u.Origins {
		section(l.heading(u.Sources[origin], code.File), int(u.Starts[i+1]))
	}
	section("(the write barrier, and the way out to the interpreter)", len(bytes))
}

// heading gives the line that some code came from.
func (l *listing) heading(at jit.Source, root *bytecode.File) string {
	code := at.Frame.Code
	if _, ok := l.sources[code.File]; !ok {
		l.sources[code.File] = explain.NewSource(code.File.Text)
	}
	line := int(code.Origins[at.PC].Line)
	heading := fmt.Sprintf("%d: %s", line, strings.TrimSpace(l.sources[code.File].Line(line)))
	if code.File != root {
		heading = code.File.Name + ":" + heading
	}
	if at.Frame.Parent != nil {
		heading += "    (" + code.Qualname + ", inlined)"
	}
	return heading
}

// disassemble decodes the first instruction of code, which is at an offset in its unit. Jumps show the offsets of their targets.
func disassemble(arch string, code []byte, offset int) (text string, size int) {
	if arch == "amd64" {
		in, err := x86asm.Decode(code, 64)
		if err != nil {
			return fmt.Sprintf(".byte %#02x", code[0]), 1
		}
		return x86asm.IntelSyntax(in, uint64(offset), nil), in.Len
	}
	in, err := arm64asm.Decode(code)
	if err != nil {
		return fmt.Sprintf(".byte % #x", code[:4]), 4
	}
	text = arm64asm.GNUSyntax(in)
	for _, arg := range in.Args {
		if distance, ok := arg.(arm64asm.PCRel); ok {
			text = strings.Replace(text, distance.String(), fmt.Sprintf("%#x", offset+int(distance)), 1)
		}
	}
	return text, 4
}
