package lsp_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"github.com/coil/coil/internal/check"
	"github.com/coil/coil/internal/golden"
	"github.com/coil/coil/internal/lsp"
)

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func openSample(t *testing.T) *buffer {
	return start(t, "").open(fileURI(filepath.Join(t.TempDir(), "sample.py")), golden.Read(t, "testdata/sample.py"))
}

func TestHints(t *testing.T) {
	b := openSample(t)
	same(t, "hints", b.hints(),
		"int: ‹heap · copies step · shares count›", "self.values()) ‹fused · reads scale›", "names): ‹coroutine of 168 bytes›",
		"self[n] ‹borrowed · copies self›", "rows(path): ‹generator of 88 bytes›", "line) ‹heap · generator of 72 bytes›", "i ‹heap · shares i›")
	b.set("def f(a, b, c, d, e):\n    return lambda: (a, b, c, d, e)\n")
	same(t, "many captures", b.hints(), "e) ‹heap · copies a, b, c and 2 more›")

	var outside []object
	b.ask("textDocument/inlayHint", object{"textDocument": b.id(), "range": span{End: position{Line: 1}}}, &outside)
	if len(outside) > 0 {
		t.Errorf("the first line has %v", outside)
	}
}

func TestHovers(t *testing.T) {
	b := openSample(t)
	var all strings.Builder
	for _, at := range []string{
		"bump(", "count = 0", "step):", "step * times", "bump\n", "for x in", "lambda n", "await", "rows(path", "yield first",
		"counter(", "times:", "range(3)", "how: often",
	} {
		word, text := b.hover(b.find(at))
		fmt.Fprintf(&all, "== at %q: %s\n%s", at, word, text)
	}
	golden.Check(t, "testdata/hovers.golden", all.String())
}

func TestHoverIsPlainUnlessMarkdownIsOffered(t *testing.T) {
	e := connect(t)
	e.ask("initialize", object{"capabilities": object{}}, nil)
	b := e.open("untitled:1", "def f(n): return lambda: n\n")
	if _, text := b.hover(b.find("lambda")); !strings.HasPrefix(text, "- <lambda> is on the heap") || strings.Contains(text, "`") {
		t.Error(text)
	}
}

// Every answer covers the same text, however that is encoded and whatever the buffer is called.
func TestPositions(t *testing.T) {
	const source = "é = '😀😀'; hooks = [lambda: 𠀀 for 𠀀 in é]\ndef 名(n):\n\tdef g():\n\t\tn += len('😀')\n\treturn g\n"
	folder := filepath.Join(t.TempDir(), "my wörk #1")
	for name, c := range map[string]struct{ uri, mark, lineEnd string }{
		"plain":    {fileURI(filepath.Join(folder, "a b.py")), "", "\n"},
		"crlf":     {fileURI(filepath.Join(folder, "a+b@c.py")), "", "\r\n"},
		"cr":       {"git:/a.py?%7B%22ref%22%7D", "", "\r"},
		"bom":      {"untitled:Untitled-1", "\uFEFF", "\r\n"},
		"nameless": {"file://", "", "\n"},
	} {
		t.Run(name, func(t *testing.T) {
			b := start(t, fileURI(folder)).open(c.uri, c.mark+strings.ReplaceAll(source, "\n", c.lineEnd))
			same(t, "findings", b.findings(), "late-binding: 𠀀", "missing-nonlocal: n")
			same(t, "hints", b.hints(), "𠀀 ‹heap · shares 𠀀›", "g(): ‹heap›")
			inside := b.find("𠀀")
			inside.Character++
			if word, text := b.hover(inside); word != "𠀀" || !strings.Contains(text, "captures 𠀀 by reference") {
				t.Errorf("the hover of %q is %s", word, text)
			}
			b.apply(b.actions(b.find("hooks"))[0])
			same(t, "after one fix", b.findings(), "missing-nonlocal: n")
			b.apply(b.actions(b.find("n +="))[0])
			same(t, "after both", b.findings())
			fixed := strings.NewReplacer("lambda:", "lambda 𠀀=𠀀:", "g():\n", "g():\n\t\tnonlocal n\n").Replace(source)
			same(t, "the text", []string{b.text}, c.mark+strings.ReplaceAll(fixed, "\n", c.lineEnd))
		})
	}
}

// The user types each line of the sample afresh, a character at a time.
func TestTheRestSurvivesAHalfTypedLine(t *testing.T) {
	b := openSample(t)
	whole, lines := b.hints(), strings.Split(b.text, "\n")
	for i, line := range lines {
		for typed := len(line) - 1; typed > len(line)-len(strings.TrimLeft(line, " ")); typed -= 2 {
			b.set(strings.Join(slices.Concat(lines[:i], []string{line[:typed]}, lines[i+1:]), "\n"))
			// The line's own hint may go, and that of a function which it defines or makes a generator.
			got := b.hints()
			if len(got) < len(whole)-2 || i > 15 && got[0] != whole[0] || i < len(lines)-3 && got[len(got)-1] != whole[len(whole)-1] {
				t.Errorf("with line %d as %q, the hints are %q", i+1, line[:typed], got)
			}
		}
	}
}

func TestFindingsSurviveSyntaxErrors(t *testing.T) {
	const rest = "def rows():\n    '''Rows.'''\n    yield 1\nhooks = [lambda: i for i in (1, 2)]\n"
	b := start(t, "").open("untitled:1", rest)
	for _, broken := range []string{
		"x = (1,\n", "def f(a, \n", "def f():\n", "x = 'abc\n", "x = '''abc\n", "  x = 1\n", "rows(\n", "return\n", "x = 1 +* 2\ny = $\nz = )\n",
		"def f():\n    nonlocal x\n", "try:\n    pass\n", "x = {\n    1: ,\n    2 3: [\n}\n", "\x00\n", "@\n", "x = \\\n",
		"\"\"\nIt's prose.\n\"\"\"\n", "x =\n    1: [\n        2],\n}\n", "def f(a, b=1\n      c):\n    pass\n",
	} {
		b.set(rest)
		b.set(broken + rest)
		if got := b.findings(); len(got) != 2 || !strings.HasPrefix(got[0], check.SyntaxError) || got[1] != "late-binding: i" {
			t.Errorf("after %q the findings are %q", broken, got)
		}
		same(t, broken, b.hints(), "rows(): ‹generator of 56 bytes›", "i ‹heap · shares i›")
	}
}

func TestAnyTextIsAnswered(t *testing.T) {
	b, random := openSample(t), rand.New(rand.NewPCG(1, 2))
	sample, junk := []rune(b.text), []rune("()[]{}'\"\\#:\n\r\t\f 😀\uFEFF\x00@=")
	texts := []string{"", "\uFEFF", "\r", strings.Repeat("(", 5000), strings.Repeat("$\n", 5000), strings.Repeat("lambda: ", 5000), "def f(:\n", "if x:"}
	for range 40 {
		text := slices.Clone(sample)
		for range 1 + random.IntN(5) {
			at := random.IntN(len(text))
			text = slices.Replace(text, at, min(len(text), at+random.IntN(9)), junk[random.IntN(len(junk))])
		}
		texts = append(texts, string(text))
	}
	for _, text := range texts {
		b.set(text)
		b.hints() // fails if a position is not in the text
		at := position{random.IntN(70), random.IntN(70)}
		b.hover(at)
		b.actions(at)
	}
	b.set("f(x for x in y")
	same(t, "at last", b.findings(), "syntax-error: (")
}

func TestOtherBuffersAndClosing(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "saved.py"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	e := start(t, fileURI(folder))
	b := e.open(fileURI(filepath.Join(folder, "sub", "main.py")), "import saved\nimport later\n")
	same(t, "at first", b.findings(), "unavailable-import: later")
	same(t, "untitled", e.open("untitled:1", "import saved\n").findings())

	if err := os.WriteFile(filepath.Join(folder, "later.py"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	e.tell("textDocument/didSave", object{"textDocument": object{"uri": fileURI(filepath.Join(folder, "later.py"))}})
	same(t, "once it is saved", b.findings())

	b.set("1 +")
	b.findings()
	e.tell("textDocument/didClose", object{"textDocument": b.id()})
	if n := e.await(func(n notice) bool { return n.URI == b.uri }); n.Diagnostics == nil || len(n.Diagnostics) > 0 {
		t.Errorf("a closed document has %v", n.Diagnostics)
	}
	same(t, "hints when closed", b.hints())
}

func TestLifeCycle(t *testing.T) {
	e := connect(t)
	refused := func(method string, params any, want jsonrpc2.Code) {
		t.Helper()
		if got, _ := errors.AsType[*jsonrpc2.Error](e.call(method, params, nil)); got == nil || got.Code != want {
			t.Errorf("%s: got %v, want code %d", method, got, want)
		}
	}
	refused("textDocument/hover", object{}, jsonrpc2.ServerNotInitialized)
	e.ask("initialize", object{"capabilities": object{}}, nil)
	refused("initialize", object{}, jsonrpc2.InvalidRequest)
	refused("textDocument/rename", object{}, jsonrpc2.MethodNotFound)
	refused("textDocument/hover", object{"position": "here"}, jsonrpc2.InvalidParams)
	e.tell("$/cancelRequest", object{"id": 1})
	e.tell("textDocument/didOpen", object{"textDocument": 7})
	e.await(func(n notice) bool { return n.method == "window/logMessage" })
	e.ask("shutdown", nil, nil)
	refused("textDocument/hover", object{}, jsonrpc2.InvalidRequest)
	if e.tell("exit", nil); <-e.ended != nil {
		t.Error("an orderly end is an error")
	}

	e = start(t, "")
	if e.tell("exit", nil); !errors.Is(<-e.ended, lsp.ErrNoShutdown) {
		t.Error("exit without shutdown is no error")
	}
	for _, input := range []string{"", "nonsense\r\n\r\n", "Content-Length: 3\r\n\r\n{{{", "Content-Length: 99\r\n\r\n{"} {
		if lsp.Serve(t.Context(), strings.NewReader(input), new(strings.Builder), new(check.Checker), "") == nil {
			t.Errorf("%q is no error", input)
		}
	}
}

func TestUnsavedTextOfAnotherFileCounts(t *testing.T) {
	folder := t.TempDir()
	e := start(t, fileURI(folder))
	library := e.open(fileURI(filepath.Join(folder, "store.py")), "async def save(): pass\nx = (\n")
	b := e.open(fileURI(filepath.Join(folder, "main.py")), "from store import save\nasync def main():\n    save()\n")
	same(t, "findings", b.findings(), "missing-await: save()")
	library.set("def save(): pass\n")
	e.tell("textDocument/didSave", object{"textDocument": library.id()})
	same(t, "once it is an ordinary function", b.findings())
}

func TestSettings(t *testing.T) {
	folder := t.TempDir()
	settle := func(text string) {
		if err := os.WriteFile(filepath.Join(folder, "pyproject.toml"), []byte("[tool.coil]\n"+text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	settle("ignore = 7")
	b := start(t, "").open(fileURI(filepath.Join(folder, "a.py")), "import nowhere\n")
	if n := b.await(func(n notice) bool { return n.method == "window/showMessage" }); !strings.Contains(n.Message, "pyproject.toml") {
		t.Error(n.Message)
	}
	same(t, "with faulty settings", b.findings(), "unavailable-import: nowhere")
	b.set("import elsewhere\n")
	same(t, "with no second complaint", b.findings(), "unavailable-import: elsewhere")
	settle(`ignore = ["unavailable-import"]`)
	b.set("import nowhere\n")
	same(t, "with sound settings", b.findings())
}
