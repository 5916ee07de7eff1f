package lsp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"

	"github.com/coil/coil/internal/check"
	"github.com/coil/coil/internal/lsp"
)

// The client has its own few types, so that the tests see what is on the wire.
type (
	object   = map[string]any
	position struct {
		Line      int `json:"line"`
		Character int `json:"character"`
	}
	span struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	diagnostic struct {
		Range         span
		Severity      int
		Code, Message string
	}
	notice struct {
		method, URI, Message string
		Version              int
		Diagnostics          []diagnostic
	}
	action struct {
		Title string
		Edit  struct {
			Changes map[string][]struct {
				Range   span
				NewText string
			}
		}
	}
)

// patience only keeps a hang from lasting as long as the whole test may.
const patience = 2 * time.Minute

type editor struct {
	*testing.T
	conn    jsonrpc2.Conn
	notices chan notice
	ended   chan error
}

func connect(t *testing.T) *editor {
	ours, theirs := net.Pipe()
	e := &editor{t, jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(ours)), make(chan notice, 10_000), make(chan error, 1)}
	go func() { e.ended <- lsp.Serve(context.Background(), theirs, theirs, new(check.Checker), "test") }()
	e.conn.Go(t.Context(), func(_ context.Context, r *jsonrpc2.Request) (any, error) {
		n := notice{method: strings.Clone(r.Method())}
		err := json.Unmarshal(r.Params(), &n)
		e.notices <- n
		return nil, err
	})
	t.Cleanup(func() { _ = ours.Close() })
	return e
}

// start connects to a server and initialises it, with a workspace folder unless that is "".
func start(t *testing.T, folder string) *editor {
	e := connect(t)
	params := object{"processId": nil, "rootUri": nil, "capabilities": object{"textDocument": object{"hover": object{"contentFormat": []string{"markdown"}}}}}
	if folder != "" {
		params["workspaceFolders"] = []object{{"uri": folder, "name": "work"}}
	}
	e.ask("initialize", params, nil)
	e.tell("initialized", object{})
	return e
}

func (e *editor) call(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(e.Context(), patience)
	defer cancel()
	var raw jsonrpc2.RawMessage
	if _, err := e.conn.Call(ctx, method, params, &raw); err != nil || result == nil || len(raw) == 0 {
		return err
	}
	return json.Unmarshal(raw, result)
}

func (e *editor) ask(method string, params, result any) {
	e.Helper()
	if err := e.call(method, params, result); err != nil {
		e.Fatalf("%s: %v", method, err)
	}
}

func (e *editor) tell(method string, params any) {
	e.Helper()
	if err := e.conn.Notify(e.Context(), method, params); err != nil {
		e.Fatal(err)
	}
}

func (e *editor) await(wanted func(notice) bool) notice {
	e.Helper()
	for deadline := time.After(patience); ; {
		select {
		case n := <-e.notices:
			if wanted(n) {
				return n
			} else if n.Message != "" {
				e.Errorf("%s: %s", n.method, n.Message)
			}
		case <-deadline:
			e.Fatal("the server did not send what was awaited")
		}
	}
}

type buffer struct {
	*editor
	uri, text string
	version   int
}

func (e *editor) open(uri, text string) *buffer {
	e.tell("textDocument/didOpen", object{"textDocument": object{"uri": uri, "languageId": "python", "version": 1, "text": text}})
	return &buffer{e, uri, text, 1}
}

func (b *buffer) id() object { return object{"uri": b.uri} }

func (b *buffer) set(text string) {
	b.text, b.version = text, b.version+1
	b.tell("textDocument/didChange", object{"textDocument": object{"uri": b.uri, "version": b.version}, "contentChanges": []object{{"text": text}}})
}

// offset returns the byte of the text at a position, which must be in it.
func (b *buffer) offset(p position) int {
	b.Helper()
	at := position{}
	for i, r := range b.text + "\n" {
		if at == p {
			return i
		}
		if at.Character += utf16.RuneLen(r); r == '\n' || r == '\r' && !strings.HasPrefix(b.text[i:], "\r\n") {
			at = position{at.Line + 1, 0}
		}
	}
	b.Fatalf("%v is outside the text", p)
	return 0
}

// find returns the position of the first occurrence of some text.
func (b *buffer) find(text string) position {
	before, _, _ := strings.Cut(b.text, text)
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(before), "\n")
	return position{len(lines) - 1, len(utf16.Encode([]rune(lines[len(lines)-1])))}
}

func (b *buffer) covered(s span) string { return b.text[b.offset(s.Start):b.offset(s.End)] }

// findings waits for the diagnostics of the present version, and gives each as its code and the text that it covers.
func (b *buffer) findings() (list []string) {
	b.Helper()
	for _, d := range b.await(func(n notice) bool { return n.URI == b.uri && n.Version == b.version }).Diagnostics {
		list = append(list, d.Code+": "+b.covered(d.Range))
	}
	return list
}

// hints gives each hint after the end of what precedes it on its line.
func (b *buffer) hints() (list []string) {
	b.Helper()
	var hints []struct {
		Position position
		Label    string
	}
	b.ask("textDocument/inlayHint", object{"textDocument": b.id(), "range": span{End: position{Line: 1 << 20}}}, &hints)
	for _, h := range hints {
		words := strings.Fields(b.covered(span{position{Line: h.Position.Line}, h.Position}))
		list = append(list, fmt.Sprintf("%s ‹%s›", words[len(words)-1], h.Label))
	}
	return list
}

// hover returns the word that is explained at a position, and the explanation.
func (b *buffer) hover(at position) (word, text string) {
	b.Helper()
	var hover *struct {
		Contents struct{ Value string }
		Range    span
	}
	if b.ask("textDocument/hover", object{"textDocument": b.id(), "position": at}, &hover); hover == nil {
		return "", ""
	}
	return b.covered(hover.Range), hover.Contents.Value
}

func (b *buffer) actions(at position) (actions []action) {
	b.Helper()
	b.ask("textDocument/codeAction", object{"textDocument": b.id(), "range": span{at, at}, "context": object{"diagnostics": []any{}}}, &actions)
	return actions
}

func (b *buffer) apply(a action) {
	text := b.text
	for _, edit := range slices.Backward(a.Edit.Changes[b.uri]) {
		text = text[:b.offset(edit.Range.Start)] + edit.NewText + text[b.offset(edit.Range.End):]
	}
	b.set(text)
}

func same(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}
