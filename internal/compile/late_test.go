package compile_test

import (
	"errors"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
)

const plenty = 1 << 30

// sameCode compares late code with eager code, and returns how many late bodies it compiled.
func sameCode(t *testing.T, late, eager *bytecode.Code) (bodies int) {
	t.Helper()
	if late == nil || eager == nil {
		if late != eager {
			t.Fatal("only one function has annotations")
		}
		return 0
	}
	if header := late; header.Late != nil {
		var err error
		if late, _, err = header.Late.Compile(plenty); err != nil {
			t.Fatalf("%s: %v", header.Qualname, err)
		}
		if bodies++; !reflect.DeepEqual(headerOf(header), headerOf(eager)) {
			t.Errorf("%s: the header is %+v, want %+v", eager.File.Name, headerOf(header), headerOf(eager))
		}
	}
	// What is lent to another function of the file rests on a guess, which may differ.
	if !lends(late) && !lends(eager) && !reflect.DeepEqual(bodyOf(late), bodyOf(eager)) {
		t.Fatalf("%s: %s is\n%s\nwant\n%s", eager.File.Name, eager.Qualname, bytecode.Disassemble(late), bytecode.Disassemble(eager))
	}
	if lends(late) == lends(eager) {
		for i := range eager.Closures {
			bodies += sameCode(t, late.Closures[i].Code, eager.Closures[i].Code)
		}
	}
	return bodies + sameCode(t, late.Annotate, eager.Annotate)
}

func headerOf(c *bytecode.Code) []any {
	return []any{
		c.Name, c.Qualname, c.FirstLine, c.Doc, c.Flags &^ (bytecode.KeepsLocals | bytecode.Forwards),
		c.Params, c.Positional, c.PosOnly, c.KeywordOnly, c.Defaults, c.Captures,
	}
}

func bodyOf(c *bytecode.Code) []any {
	return append(headerOf(c), c.Flags, c.Registers, c.Instrs, c.Origins, c.Consts, c.Names, c.Keywords, c.Regions, c.Suspensions, c.Locals, c.VarNames, c.CellVars)
}

func lends(c *bytecode.Code) bool {
	return slices.ContainsFunc(c.Instrs, func(in bytecode.Instr) bool { return in.Op == bytecode.Lend }) ||
		slices.ContainsFunc(c.Closures, func(inner bytecode.Closure) bool {
			return c.Flags&(bytecode.TopLevel|bytecode.ClassBody) == 0 && lends(inner.Code)
		})
}

// checkLate holds that compiling late gives the same error, or the same code.
func checkLate(t *testing.T, name, text string, opts compile.Options) (bodies int) {
	t.Helper()
	eager, want := compile.Source(name, text, opts)
	opts.Late = true
	late, got := compile.Source(name, text, opts)
	if want != nil && strings.Contains(want.Error(), "too complex") {
		return 0
	}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%q: got error %v, want %v", text, got, want)
	}
	return sameCode(t, late, eager)
}

// The folder in COIL_CORPUS, such as some site-packages, is tried too.
func TestLateCodeIsEagerCode(t *testing.T) {
	for _, folder := range []string{"../stdlib/pylib/lib/asyncio", "../../testdata/closures", "../../testdata/classes", os.Getenv("COIL_CORPUS")} {
		if folder == "" {
			continue
		}
		bodies, files := 0, os.DirFS(folder)
		err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".py") {
				return err
			}
			text, err := fs.ReadFile(files, name)
			bodies += checkLate(t, name, string(text), compile.Options{})
			return err
		})
		if err != nil || bodies < 10 {
			t.Errorf("%s: %d late bodies, error %v", folder, bodies, err)
		}
	}
}

func TestWhichFunctionsAreLate(t *testing.T) {
	for text, want := range map[string]int{
		"def f(): return 1": 1,
		"if x:\n\t@a\n\t# note\n\t@b(\n1)\n\tasync def f(): yield\n\ty = 2":          1,
		"if x:\n  if y:\n    def f():\n      pass\n  z = 1\n":                        1,
		"def f():\r\n  '''a\r\n  b'''\r\n":                                           1,
		"class A:\n class _B:\n  def f(self, __x: int) -> __y: self.__z = super().g": 2,
		"class A:\n def f(self): __class__ = 1; return lambda: __class__":            1,
		"class A:\n def f(self):\n  class B:\n   def g(self): return __class__":      1,
		"class A:\n def f(self): return [super() for _ in self]":                     1,
		"from __future__ import annotations\nclass A:\n def f(x: list[A]): pass":     2,
		"def f(): return sum(x for x in y)\nsum = 1":                                 1,
		"def f():\n try: pass\n finally: pass":                                       0,
		"def f():\n global x\n x = 1":                                                0,
		"class A:\n def f(x: T): pass\n global T":                                    0,
		"class A[T]:\n def f(self): return T":                                        0,
		"def f(x): return lambda: x\nf(1).__closure__[0].cell_contents = 2":          0,
		"def f(x): return lambda: x\nf(1).__closure__[0].ｃell_contents = 2":          0,
		"if x:\n  \\\ndef f(): pass":                                                 0,
	} {
		if got := checkLate(t, "f.py", text, compile.Options{}); got != want {
			t.Errorf("%q: %d late bodies, want %d", text, got, want)
		}
	}
}

func TestErrorsInALateFunctionComeAtOnce(t *testing.T) {
	for _, body := range []string{
		"1 +", "break", "await x", "nonlocal y", "x = 1; global x", "from a import *", "f(a=1, a=2)", "__debug__ = 1", "del __debug__",
		"lambda a, a: 0", "[(i := 1) for i in x]", "[(j := 1) for i in x for j in x]", "[(yield) for i in x]", "*a = x", "*a, *b = x", "x = *a",
		"class C: return", "def g[T, T](): pass", "x: (yield)", "def g(a: (b := 1)): pass", "async def g(): yield; return 1",
		"match x:\n  case a: pass\n  case b: pass", "match x:\n  case [a, a]: pass", "from __future__ import annotations", "'\\N{nothing}'",
	} {
		for _, future := range []bool{false, true} {
			text := "def f():\n " + body
			if _, err := compile.Source("f.py", text, compile.Options{Late: true, FutureAnnotations: future}); err == nil {
				t.Errorf("%q was accepted", body)
			}
			checkLate(t, "f.py", text, compile.Options{FutureAnnotations: future})
		}
	}
}

func lateFunction(t *testing.T, text string, index int) bytecode.Late {
	t.Helper()
	code, err := compile.Source("f.py", text, compile.Options{Late: true})
	if err != nil {
		t.Fatal(err)
	}
	return code.Closures[index].Code.Late
}

func TestALateFunctionLendsToAnother(t *testing.T) {
	for call, want := range map[string]bool{"apply(1, lambda: n)": true, "apply(1, f=lambda: n)": true, "apply(lambda: n, 1)": false, "n.each(lambda: n)": true, "fold(lambda a, b: n, n)": true} {
		text := "from functools import reduce as fold\ndef g(n): return " + call + "\ndef apply(x, f): return f(x)\nclass A:\n def each(self, f): f()"
		if code, _, err := lateFunction(t, text, 0).Compile(plenty); err != nil || lends(code) != want {
			t.Errorf("%s: error %v, want lending to be %v", call, err, want)
		}
	}
}

func TestOnlyUnsharedCodeShowsWhatItKeeps(t *testing.T) {
	for _, shared := range []bool{false, true} {
		code, err := compile.Source("f.py", "def f(): pass", compile.Options{Late: true, Shared: shared})
		if err != nil {
			t.Fatal(err)
		}
		late := code.Closures[0].Code.Late
		before := late.Kept()
		if whole, _, _ := late.Compile(plenty); before != nil || (late.Kept() == whole) == shared {
			t.Errorf("shared=%v: it kept %p and then %p, having made %p", shared, before, late.Kept(), whole)
		}
	}
}

func TestALateBodyIsTheSameForEveryCaller(t *testing.T) {
	late := lateFunction(t, "def f(a): return [x * a for x in a]", 0)
	if _, _, err := late.Compile(100); !errors.Is(err, meter.ErrTooLarge) {
		t.Errorf("with little memory: %v", err)
	}
	var codes [4]*bytecode.Code
	var costs [4]meter.Tally
	var all sync.WaitGroup
	for i := range codes {
		all.Go(func() { codes[i], costs[i], _ = late.Compile(plenty) })
	}
	all.Wait()
	for i := range codes {
		if codes[i] == nil || codes[i] != codes[0] || costs[i] != costs[0] || costs[i].Steps == 0 {
			t.Errorf("caller %d got %p at a cost of %v, and the first %p at %v", i, codes[i], costs[i], codes[0], costs[0])
		}
	}
	if _, _, err := late.Compile(100); !errors.Is(err, meter.ErrTooLarge) {
		t.Errorf("with little memory, once compiled: %v", err)
	}
}
