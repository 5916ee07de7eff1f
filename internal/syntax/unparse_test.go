package syntax_test

import (
	"testing"

	"github.com/coil/coil/internal/syntax"
)

func TestUnparseKeepsEveryForm(t *testing.T) {
	src := readFile(t, "testdata/every_form.txt")
	if got := syntax.Unparse(mustParse(t, src)); got != src {
		t.Errorf("got:\n%s", got)
	}
}

// The expected text is that of CPython's stringified annotations.
func TestUnparseExpressions(t *testing.T) {
	for _, c := range [][2]string{
		{`dict[(str,"a")]|None`, `dict[str, 'a'] | None`},
		{"((a+b))*(c*d)", "(a + b) * (c * d)"},
		{"2**-x", "2 ** (-x)"},
		{"lambda *a:(yield)", "lambda*a: (yield)"},
		{"(a:=1+2)", "(a := (1 + 2))"},
		{"a[*b]", "a[*b,]"},
		{"a[::]", "a[:]"},
		{"(1).real,1e400j", "(1 .real, 1e309j)"},
		{`f'{a["x"]!r:>{w}}{b=}'`, `f"{a['x']!r:>{w}}b={b!r}"`},
	} {
		if got := syntax.Unparse(mustParse(t, c[0]).Body[0].(*syntax.ExprStmt).Value); got != c[1] {
			t.Errorf("%s: got %s, want %s", c[0], got, c[1])
		}
	}
}

// FuzzParse checks that no source panics, and that a printed tree parses to the same tree.
func FuzzParse(f *testing.F) {
	f.Add(readFile(f, "testdata/every_form.txt"))
	for i, c := range errorCases(f) {
		if i%4 == 0 {
			f.Add(c[0])
		}
	}
	f.Fuzz(func(t *testing.T, data string) {
		syntax.NeedsMore(data)
		mod, err := decodeAndParse(data)
		if err != nil {
			_ = syntaxError(t, data, err) // any syntax error will do
			return
		}
		printed := syntax.Unparse(mod)
		if want, got := shape(mod), shape(mustParse(t, printed)); got != want {
			t.Errorf("%q printed as %q:\n got %s\nwant %s", data, printed, got, want)
		}
	})
}
