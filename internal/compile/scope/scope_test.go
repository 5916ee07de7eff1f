package scope_test

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

func analyze(t *testing.T, src string, opts scope.Options) (*scope.Info, error) {
	t.Helper()
	mod, err := syntax.Parse("test.py", src, syntax.Exec, meter.None{})
	if err != nil {
		t.Fatalf("%q: %v", src, err)
	}
	return scope.Analyze(mod, opts)
}

// find returns the first Scope with a qualified name.
func find(t *testing.T, src, qualname string, opts scope.Options) *scope.Scope {
	t.Helper()
	info, err := analyze(t, src, opts)
	if err != nil {
		t.Fatalf("%q: %v", src, err)
	}
	for queue := []*scope.Scope{info.Module}; len(queue) > 0; queue = append(queue[1:], queue[0].Children...) {
		if queue[0].Qualname == qualname {
			return queue[0]
		}
	}
	t.Fatalf("%q has no %s", src, qualname)
	return nil
}

func names(vars []*scope.Var) string {
	var list []string
	for _, v := range vars {
		list = append(list, v.Name)
	}
	return strings.Join(list, " ")
}

func TestLookup(t *testing.T) {
	for _, c := range []struct {
		src, scope, name string
		access           scope.Access
		owner            string
	}{
		{"x = 1", "<module>", "x", scope.Namespace, ""},
		{"x\ndef f(): global x", "<module>", "x", scope.Global, ""},
		{"def f(): x: int", "f", "x", scope.Local, "f"},
		{"def f(): (x): int; x", "f", "x", scope.Global, ""},
		{"def f(x):\n def g():\n  global x\n  lambda: x", "f.<locals>.g.<locals>.<lambda>", "x", scope.Global, ""},
		{"def f(x):\n class C: x", "f.<locals>.C", "x", scope.ClassOrFree, "f"},
		{"def f(x):\n class C: x = x", "f.<locals>.C", "x", scope.Namespace, ""},
		{"def f(x):\n class C:\n  x = 1\n  def m(): x", "f.<locals>.C.m", "x", scope.Free, "f"},
		{"def f(x): [x for x in x]", "f.<locals>.<listcomp>", "x", scope.Local, "f.<locals>.<listcomp>"},
		{"def f(): [x := 1 for _ in y]", "f.<locals>.<listcomp>", "x", scope.Local, "f"},
		{"def f(): (x := 1 for _ in y)", "f.<locals>.<genexpr>", "x", scope.Free, "f"},
		{"[x := 1 for _ in y]", "<listcomp>", "x", scope.Global, ""},
		{"[x for _ in y]", "<listcomp>", "x", scope.Namespace, ""},
		{"[lambda: x for x in y]", "<lambda>", "x", scope.Free, "<listcomp>"},
		{"class C: x = [x for _ in y]", "C.<listcomp>", "x", scope.Global, ""},
		{"class C:\n def m(s): super()", "C.m", "__class__", scope.Free, "C"},
		{"class _C:\n def m(__x): lambda: _C__x", "_C.m", "__x", scope.Local, "_C.m"},
		{"def f(x):\n class C: y: x", "f.<locals>.C.__annotate__", "x", scope.ClassOrFree, "f"},
		{"def f(x):\n class C: x: x", "f.<locals>.C.__annotate__", "x", scope.ClassOrGlobal, ""},
		{"type A[T] = T", "A", "T", scope.Free, "<generic parameters of A>"},
		{"class C[__T]: __T", "C", "__T", scope.ClassOrFree, "<generic parameters of C>"},
	} {
		ref, owner := find(t, c.src, c.scope, scope.Options{}).Lookup(c.name), ""
		if ref.Var != nil {
			owner = ref.Var.Scope.Qualname
		}
		if ref.Access != c.access || owner != c.owner {
			t.Errorf("%q: %s has access %d and owner %q", c.src, c.name, ref.Access, owner)
		}
	}
}

func TestFreeVariables(t *testing.T) {
	const annotated = "def f(a, b):\n def g():\n  def h(x: a): v: b"
	for _, c := range []struct {
		src, want string
		opts      scope.Options
	}{
		{src: "def f(b, a, c):\n def g(): b; lambda: a", want: "a b"},
		{src: "def f(a):\n def g(): [a for a in ()]", want: ""},
		{src: "def f(a):\n def g(): [a for a in a]", want: "a"},
		{src: "def f(a):\n def g():\n  class C: x: a", want: "a"},
		{src: "def f(a):\n def g():\n  class C: x.y: a", want: "a"},
		{src: annotated, want: "a"},
		{src: annotated, opts: scope.Options{DropAnnotations: true}},
		{src: "from __future__ import annotations\n" + annotated},
	} {
		if got := names(find(t, c.src, "f.<locals>.g", c.opts).Free); got != c.want {
			t.Errorf("%q: got %q, want %q", c.src, got, c.want)
		}
	}
}

func TestFacts(t *testing.T) {
	f := find(t, "async def f(a, *r, k):\n x = [vars() for _ in k]\n yield lambda: a", "f", scope.Options{})
	got := fmt.Sprint(names(f.Params), "|", names(f.Vars), "|", f.Generator, f.Coroutine, f.Introspects, f.Vars[0].Captured, f.Vars[1].Captured)
	if want := "a k r|a k r x|true true true true false"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	c := find(t, "class C:\n if a: x: int\n def m(self): self.b = self.a = self.b = vars(self)", "C", scope.Options{})
	got = fmt.Sprint(c.StaticAttributes, len(c.Annotated), " ", names(c.Annotations.Free), " ", c.Children[1].Introspects)
	if want := "[a b] 1 __classdict__ __conditional_annotations__ false"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !find(t, "[x async for x in y]", "<module>", scope.Options{TopLevelAwait: true}).Coroutine {
		t.Error("a module that awaits is no coroutine")
	}
}

// The expected errors are those of CPython 3.14.
func TestErrors(t *testing.T) {
	data, err := os.ReadFile("testdata/errors.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		quoted, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
		src, _ := strconv.Unquote(quoted)
		var e *syntax.Error
		if _, err := analyze(t, src, scope.Options{}); !errors.As(err, &e) {
			t.Errorf("%s: got %v, want %s", quoted, err, want)
		} else if got := fmt.Sprintf("%d:%d %s: %s", e.Line, e.Offset, e.Kind, e.Msg); got != want {
			t.Errorf("%s:\n got %s\nwant %s", quoted, got, want)
		}
	}
}

var errSpent = errors.New("spent")

type budget struct{ bytes int }

func (*budget) Spend(int) error { return nil }

func (b *budget) Reserve(n int) error {
	if b.bytes -= n; b.bytes < 0 {
		return errSpent
	}
	return nil
}

// Qualified names grow with the square of the nesting.
func TestMeterStopsAnalysis(t *testing.T) {
	if _, err := analyze(t, strings.Repeat("lambda: ", 1000)+"0", scope.Options{Meter: &budget{4 << 20}}); !errors.Is(err, errSpent) {
		t.Errorf("got %v", err)
	}
}
