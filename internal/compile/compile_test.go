package compile_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/syntax"
)

func TestBrokenPromiseIsASyntaxErrorInBothModes(t *testing.T) {
	const text = "import closures\ndef f():\n    @closures.no_escape\n    def g(): pass\n    return g\n"
	for _, noOpt := range []bool{false, true} {
		_, err := compile.Source("f.py", text, compile.Options{NoOpt: noOpt})
		if fault, ok := errors.AsType[*syntax.Error](err); !ok || fault.Line != 5 || !strings.Contains(fault.Msg, "g is returned") {
			t.Errorf("NoOpt=%v: got %v", noOpt, err)
		}
	}
}

// nestedFinally doubles in size with each level.
func nestedFinally(depth int) string {
	text := ""
	for i := range depth {
		pad := strings.Repeat(" ", i)
		text += pad + "try: f()\n" + pad + "finally:\n"
	}
	return text + strings.Repeat(" ", depth) + "f()\n"
}

func TestDuplicatedCodeIsBounded(t *testing.T) {
	if _, err := compile.Source("f.py", nestedFinally(8), compile.Options{}); err != nil {
		t.Fatal(err)
	}
	_, err := compile.Source("f.py", nestedFinally(18), compile.Options{})
	if fault, ok := errors.AsType[*syntax.Error](err); !ok || !strings.Contains(fault.Msg, "too complex") {
		t.Errorf("got %v", err)
	}
}

func TestInliningAndFusionDoNotBlowUp(t *testing.T) {
	chain, fused := "def f():\n def g0(): return 1\n", "x"
	for i := range 60 {
		chain += fmt.Sprintf(" def g%d(): return g%d() + g%d()\n", i+1, i, i)
		fused = "sum(" + fused + " for x in y)"
	}
	for _, text := range []string{chain + " return g60()\n", fused} {
		if _, err := compile.Source("f.py", text, compile.Options{}); err != nil {
			t.Error(err)
		}
	}
}

func TestMoreVariablesThanAreTracked(t *testing.T) {
	text := "def f():\n"
	for i := range 300 {
		text += fmt.Sprintf(" v%d = %d\n", i, i)
	}
	p, err := compile.Analyze("f.py", text+" return v299, lambda: (v0, v299)\n", compile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if all := p.Functions[1].Variables; !all[0].ByValue || all[299].ByValue {
		t.Errorf("by value: first %v, last %v", all[0].ByValue, all[299].ByValue)
	}
}

var errSpent = errors.New("out of steps")

type allowance struct{ steps int }

func (a *allowance) Reserve(int) error { return nil }

func (a *allowance) Spend(steps int) error {
	if a.steps -= steps; a.steps < 0 {
		return errSpent
	}
	return nil
}

func TestTheMeterStopsCodeGeneration(t *testing.T) {
	_, err := compile.Source("f.py", nestedFinally(12), compile.Options{Meter: &allowance{50_000}})
	if !errors.Is(err, errSpent) {
		t.Errorf("got %v", err)
	}
}

// FuzzSource holds that any text is either refused as a syntax error or gives code that verifies, early or late.
func FuzzSource(f *testing.F) {
	for _, text := range sources(f, "testdata/*/*.py") {
		f.Add(text, uint8(0))
		for part := range strings.SplitSeq(text, "\n\n\n") {
			f.Add(part, uint8(len(part)))
		}
	}
	f.Fuzz(func(t *testing.T, text string, bits uint8) {
		_, err := compile.Source("f.py", text, compile.Options{
			Mode:              [4]syntax.Mode{syntax.Exec, syntax.Exec, syntax.Single, syntax.Eval}[bits&3],
			NoOpt:             bits&4 != 0,
			DropAnnotations:   bits&8 != 0,
			ReturnLast:        bits&16 != 0,
			TopLevelAwait:     bits&32 != 0,
			FutureAnnotations: bits&64 != 0,
		})
		if _, refused := errors.AsType[*syntax.Error](err); err != nil && !refused {
			t.Fatal(err)
		}
		checkLate(t, "f.py", text, compile.Options{DropAnnotations: bits&8 != 0, FutureAnnotations: bits&64 != 0})
	})
}

func BenchmarkSource(b *testing.B) {
	text := ""
	for _, part := range sources(b, "testdata/code/*.py") {
		text += part
	}
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := compile.Source("f.py", text, compile.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
