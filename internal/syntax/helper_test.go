package syntax_test

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/syntax"
)

func parse(src string) (*syntax.Module, error) {
	return syntax.Parse("test.py", src, syntax.Exec, meter.None{})
}

func mustParse(t testing.TB, src string) *syntax.Module {
	t.Helper()
	mod, err := parse(src)
	if err != nil {
		t.Fatalf("%q: %v", src, err)
	}
	return mod
}

func syntaxError(t testing.TB, src string, err error) *syntax.Error {
	t.Helper()
	var e *syntax.Error
	if !errors.As(err, &e) {
		t.Fatalf("%.80q: got %v, want a syntax error", src, err)
	}
	return e
}

func readFile(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// errorCases reads lines of a quoted source and its error.
func errorCases(t testing.TB) (cases [][2]string) {
	for line := range strings.Lines(readFile(t, "testdata/errors.txt")) {
		quoted, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
		src, err := strconv.Unquote(quoted)
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		cases = append(cases, [2]string{src, want})
	}
	return cases
}

// shape lists the nodes of a tree with their depth and values, but not their places.
func shape(n syntax.Node) string {
	var out strings.Builder
	var visit func(syntax.Node)
	visit = func(n syntax.Node) {
		out.WriteString("(" + strings.TrimPrefix(fmt.Sprintf("%T", n), "*syntax."))
		switch n := n.(type) {
		case *syntax.Name:
			fmt.Fprint(&out, " ", n.ID, [...]string{"", "=", "!"}[n.Ctx])
		case *syntax.Constant:
			fmt.Fprintf(&out, " %T %v", n.Value, n.Value)
		case *syntax.BinOp:
			fmt.Fprint(&out, " ", n.Op)
		}
		syntax.Children(n, visit)
		out.WriteString(")")
	}
	visit(n)
	return out.String()
}
