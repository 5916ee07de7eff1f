package syntax_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/syntax"
)

func TestTrees(t *testing.T) {
	for _, c := range [][2]string{
		{"a - b - c * d", "(BinOp -(BinOp -(Name a)(Name b))(BinOp *(Name c)(Name d)))"},
		{"-a ** -b ** c", "(UnaryOp(BinOp **(Name a)(UnaryOp(BinOp **(Name b)(Name c)))))"},
		{"not a in b or c", "(BoolOp(UnaryOp(Compare(Name a)(Name b)))(Name c))"},
		{"a, *b = c.d = e", "(Assign(Tuple(Name a=)(Starred(Name b=)))(Attribute(Name c))(Name e))"},
		{"del a, [b]", "(Delete(Name a!)(List(Name b!)))"},
		{"with (a, b): pass", "(With(WithItem(Name a))(WithItem(Name b))(Pass))"},
		{"with (a, b) as c: pass", "(With(WithItem(Tuple(Name a)(Name b))(Name c=))(Pass))"},
		{"match (a)", "(Call(Name match)(Name a))"},
		{"match -a:\n case b: pass", "(Match(UnaryOp(Name a))(MatchCase(MatchAs)(Pass)))"},
		{"a[*b]", "(Subscript(Name a)(Tuple(Starred(Name b))))"},
		{"ﬁ", "(Name fi)"},
		{"9223372036854775807", "(Constant int64 9223372036854775807)"},
		{"0o1_000000000000000000000", "(Constant *big.Int 9223372036854775808)"},
		{"1e400, 09.5j", "(Tuple(Constant float64 +Inf)(Constant complex128 (0+9.5i)))"},
		{`'\N{EM DASH}\101' r'\n' "\q"`, `(Constant string —A\n\q)`},
		{`'\ud800'`, "(Constant string \xed\xa0\x80)"},
		{`b'\xff\u1'`, "(Constant syntax.Bytes \xff\\u1)"},
		{`'a' f'{{{b = :{c}}'`, "(JoinedStr(Constant string a{b = )(FormattedValue(Name b)(JoinedStr(FormattedValue(Name c)))))"},
		{"f'{a # note\n=}'", "(JoinedStr(Constant string a \n=)(FormattedValue(Name a)))"},
	} {
		var n syntax.Node = mustParse(t, c[0]).Body[0]
		if s, ok := n.(*syntax.ExprStmt); ok {
			n = s.Value
		}
		if got := shape(n); got != c[1] {
			t.Errorf("%q:\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestSpansAndComments(t *testing.T) {
	mod := mustParse(t, "@d\ndef f():  # one\n    return ('é' +\n        x).y\n\n# two")
	var got []string
	syntax.Inspect(mod.Body[0], func(n syntax.Node) bool {
		got = append(got, fmt.Sprint(n.Pos()))
		return true
	})
	const want = "[{2 0 4 12} {1 1 1 2} {3 4 4 12} {3 11 4 12} {3 12 4 9} {3 12 3 16} {4 8 4 9}]"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
	if got := fmt.Sprint(mod.Comments); got != "[{{2 10 2 15} # one} {{6 0 6 5} # two}]" {
		t.Errorf("comments: %s", got)
	}
}

// The expected errors are those of CPython 3.14.
func TestErrors(t *testing.T) {
	for _, c := range errorCases(t) {
		_, err := parse(c[0])
		e := syntaxError(t, c[0], err)
		if got := fmt.Sprintf("%d:%d %s: %s", e.Line, e.Offset, e.Kind, e.Msg); got != c[1] {
			t.Errorf("%q:\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestKeywordTypos(t *testing.T) {
	for src, want := range map[string]string{
		"whille True:\n  pass":               "while",
		"x = 1\ndef f():\n  retrun x\n":      "return",
		"if a:\n  b\nelseif c:\n  d":         "elif",
		"from os improt path":                "import",
		"f(lamda x: x)":                      "lambda",
		"@d\nClass C:\n  pass":               "class",
		"async def f():\n  x = awiat g()\n ": "await",
		"apples oranges":                     "",
	} {
		_, err := parse(src)
		if want != "" {
			want = ". Did you mean '" + want + "'?"
		}
		if got := syntaxError(t, src, err).Msg; got != "invalid syntax"+want {
			t.Errorf("%q: got %s", src, got)
		}
	}
}

func TestModes(t *testing.T) {
	for _, c := range []struct {
		mode syntax.Mode
		src  string
		ok   bool
	}{
		{syntax.Eval, "a, b\n\n", true},
		{syntax.Eval, "", false},
		{syntax.Eval, "a = 1", false},
		{syntax.Eval, "*a, b", false},
		{syntax.Eval, "a\nb", false},
		{syntax.Single, "a; b\n# done\n", true},
		{syntax.Single, "if a:\n  b\n  c", true},
		{syntax.Single, "a\nb", false},
	} {
		if _, err := syntax.Parse("", c.src, c.mode, meter.None{}); (err == nil) != c.ok {
			t.Errorf("mode %d, %q: %v", c.mode, c.src, err)
		}
	}
}

func TestNeedsMore(t *testing.T) {
	for want, sources := range map[bool][]string{
		true:  {"if a:", "if a: b", "def f():\n  x", "try:\n  a", "@d", "(1,", "[\n", "'''a\n", "a + \\", "f'''{a", "match a:"},
		false: {"", "a", "# note", "a +", "if a:\n  b\n", "if a:\n", "(1]", "'a", "if a"},
	} {
		for _, src := range sources {
			if syntax.NeedsMore(src) != want {
				t.Errorf("NeedsMore(%q) = %v", src, !want)
			}
		}
	}
}

func depthOf(n syntax.Node) (depth int) {
	syntax.Children(n, func(child syntax.Node) { depth = max(depth, depthOf(child)) })
	return depth + 1
}

func TestDepthIsBounded(t *testing.T) {
	r := strings.Repeat
	for name, build := range map[string]func(n int) string{
		"sum":         func(n int) string { return "x" + r("+x", n) },
		"power":       func(n int) string { return "x" + r("**x", n) },
		"negation":    func(n int) string { return r("-", n) + "x" },
		"not":         func(n int) string { return r("not ", n) + "x" },
		"methods":     func(n int) string { return "x" + r(".f()", n) },
		"lambda":      func(n int) string { return r("lambda: ", n) + "x" },
		"default":     func(n int) string { return r("lambda a=", n) + "x" + r(": 0", n) },
		"conditional": func(n int) string { return r("a if b else ", n) + "x" },
		"elif":        func(n int) string { return "if a: b\n" + r("elif a: b\n", n) },
		"clauses":     func(n int) string { return "[x" + r(" for x in y", n) + "]" },
		"with":        func(n int) string { return "with a" + r(", a", n) + ": b" },
		"pattern":     func(n int) string { return "match x:\n case a" + r(".a", n) + ": b" },
		"grouped":     func(n int) string { return r("(", 100) + "x" + r(r("+x", n/100)+")", 100) },
	} {
		if depth := depthOf(mustParse(t, build(1000))); depth > syntax.MaxDepth {
			t.Errorf("%s: depth %d", name, depth)
		}
		_, err := parse(build(syntax.MaxDepth + 100))
		if msg := syntaxError(t, name, err).Msg; !strings.Contains(msg, "too deeply nested") {
			t.Errorf("%s: %s", name, msg)
		}
	}
}

func TestOtherLimits(t *testing.T) {
	r := strings.Repeat
	var indented strings.Builder
	for i := range 101 {
		indented.WriteString(r(" ", i) + "if a:\n")
	}
	for _, c := range [][2]string{
		{r("[", 201) + r("]", 201), "too many nested parentheses"},
		{r("f'{", 150) + "1" + r("}'", 150), "too many nested f-strings"},
		{indented.String(), "too many levels of indentation"},
		{r("9", 4301), "Exceeds the limit (4300 digits)"},
		{r(" ", syntax.MaxSourceSize+1), "source is too large"},
	} {
		_, err := parse(c[0])
		if msg := syntaxError(t, c[0], err).Msg; !strings.HasPrefix(msg, c[1]) {
			t.Errorf("got %s, want %s", msg, c[1])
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

func TestMeterStopsParsing(t *testing.T) {
	for _, src := range []string{strings.Repeat("a\n", 50_000), "with (" + strings.Repeat("a,", 50_000) + "): b"} {
		if _, err := syntax.Parse("", src, syntax.Exec, &budget{1 << 20}); !errors.Is(err, errSpent) {
			t.Errorf("%.10q: got %v", src, err)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	src := strings.Repeat(readFile(b, "testdata/every_form.txt"), 10)
	b.SetBytes(int64(len(src)))
	b.ReportAllocs()
	for b.Loop() {
		mustParse(b, src)
	}
	b.ReportMetric(float64(strings.Count(src, "\n")*b.N)/b.Elapsed().Seconds(), "lines/s")
}
