// Package lsp is the language server: check's findings as diagnostics with quick fixes, and explain's decisions as
// inlay hints and hovers. It runs none of the code that it is shown.
//
// Invariants:
//
//  1. Messages are handled one at a time and in order, so a request sees every edit that came before it.
//     Only diagnostics are worked out on the side, once the typing pauses.
//  2. A document's text never changes: an edit makes a new document.
//  3. No fault in a message, or in the analysis of a text, ends the server.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"runtime/debug"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/coil/coil/internal/check"
)

// ErrNoShutdown is the end of a session that the client left without a shutdown request.
var ErrNoShutdown = errors.New("the editor left without asking the server to shut down")

// Serve speaks the protocol until the client sends exit or closes in. It takes over the checker.
func Serve(ctx context.Context, in io.Reader, out io.Writer, checker *check.Checker, version string) error {
	ctx, exit := context.WithCancel(ctx)
	defer exit()
	conn := jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(duplex{in, out}), jsonrpc2.WithCodec(codec{}))
	s := &server{client: client{conn}, exit: exit, version: version, documents: map[uri.URI]*document{}}
	s.publisher = newPublisher(s.client, checker)
	published := make(chan struct{})
	go func() {
		defer close(published)
		s.publisher.run(ctx)
	}()
	conn.Go(ctx, s.handle)
	<-conn.Done()
	exit()
	<-published
	if err := conn.Err(); err != nil || s.stage == shutDown {
		return err
	}
	return ErrNoShutdown
}

// A duplex leaves its two ends open, for their owner to close.
type duplex struct {
	io.Reader
	io.Writer
}

func (duplex) Close() error { return nil }

// codec knows the protocol's unions. The library's own server would link in every method of the protocol.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// A client is the editor.
type client struct{ conn jsonrpc2.Conn }

func (c client) notify(ctx context.Context, method string, params any) {
	_ = c.conn.Notify(ctx, method, params) // a failed write ends the connection, which Serve reports
}

func (c client) log(ctx context.Context, err error) {
	c.notify(ctx, protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: err.Error()})
}

// recovering turns a panic of work into its error.
func recovering[T any](work func() (T, error)) (result T, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%w: %v\n%s", jsonrpc2.ErrInternal, fault, debug.Stack())
		}
	}()
	return work()
}

type stage uint8

const (
	starting stage = iota
	serving
	shutDown
)

// A server's fields belong to the goroutine that reads messages.
type server struct {
	client
	exit      func()
	version   string
	publisher *publisher

	stage     stage
	markdown  bool     // the client can show it in a hover
	folders   []string // of the workspace
	documents map[uri.URI]*document
}

func (s *server) handle(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	result, err := recovering(func() (any, error) { return s.dispatch(ctx, request) })
	if err != nil && !request.IsCall() { // to return it would end the connection
		s.log(ctx, fmt.Errorf("%s: %w", request.Method(), err))
		return nil, nil
	}
	return result, err
}

func (s *server) dispatch(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	method, params := request.Method(), request.Params()
	switch {
	case method == protocol.MethodExit:
		s.exit()
		return nil, nil
	case s.stage == starting && method == protocol.MethodInitialize:
		return call(params, s.initialize)
	case s.stage != serving && !request.IsCall():
		return nil, nil
	case s.stage == starting:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
	case s.stage == shutDown, method == protocol.MethodInitialize:
		return nil, jsonrpc2.ErrInvalidRequest
	}
	switch method {
	case protocol.MethodShutdown:
		s.stage = shutDown
		return nil, nil
	case protocol.MethodTextDocumentDidOpen:
		return call(params, func(p *protocol.DidOpenTextDocumentParams) (any, error) { return nil, s.didOpen(p, params) })
	case protocol.MethodTextDocumentDidChange:
		return call(params, s.didChange)
	case protocol.MethodTextDocumentDidClose:
		return call(params, s.didClose)
	case protocol.MethodTextDocumentDidSave, protocol.MethodWorkspaceDidChangeWatchedFiles:
		s.publisher.refresh()
		return nil, nil
	case protocol.MethodTextDocumentCodeAction:
		return call(params, s.codeActions)
	case protocol.MethodTextDocumentInlayHint:
		return call(params, s.inlayHints)
	case protocol.MethodTextDocumentHover:
		return call(params, s.hover)
	}
	return jsonrpc2.MethodNotFoundHandler(ctx, request)
}

// call decodes the parameters of a method for it.
func call[P any](raw []byte, method func(*P) (any, error)) (any, error) {
	params := new(P)
	if err := protocol.Unmarshal(raw, params); err != nil {
		return nil, fmt.Errorf("%w: %w", jsonrpc2.ErrInvalidParams, err)
	}
	return method(params)
}

func (s *server) initialize(p *protocol.InitializeParams) (any, error) {
	folders, _ := p.WorkspaceFolders.Get()
	if root := p.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // some clients send nothing else
		folders = append(folders, protocol.WorkspaceFolder{URI: *root})
	}
	for _, folder := range folders {
		if folder.URI.IsFile() {
			s.folders = append(s.folders, filepath.Clean(folder.URI.FsPath()))
		}
	}
	if can := p.Capabilities.TextDocument; can != nil && can.Hover != nil {
		s.markdown = slices.Contains(can.Hover.ContentFormat, protocol.MarkupKindMarkdown)
	}
	s.stage = serving
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "coil", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true),
			},
			CodeActionProvider: &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}},
			InlayHintProvider:  protocol.Boolean(true),
			HoverProvider:      protocol.Boolean(true),
		},
	}, nil
}

func (s *server) didOpen(p *protocol.DidOpenTextDocumentParams, raw []byte) error {
	// Decoding normalises a URI, and a client may know its document only by its own spelling.
	var spelt struct{ TextDocument struct{ URI string } }
	if err := json.Unmarshal(raw, &spelt); err != nil {
		return err
	}
	item := p.TextDocument
	where := location{uri: uri.URI(spelt.TextDocument.URI)}
	where.path, where.root = s.locate(item.URI)
	s.documents[item.URI] = newDocument(where, item.Version, item.Text, nil)
	s.publisher.update(s.documents[item.URI])
	return nil
}

// locate returns the path of a document, and the innermost folder of the workspace that holds it, if any.
// One that is no file gets a path that cannot be imported, in the first folder.
func (s *server) locate(u uri.URI) (path, root string) {
	if path = filepath.Clean(u.FsPath()); !u.IsFile() || filepath.Dir(path) == path { // Neovim's unnamed buffer is "file://"
		if path = "<" + url.QueryEscape(string(u)) + ">"; len(s.folders) > 0 {
			return filepath.Join(s.folders[0], path), s.folders[0]
		}
		if absolute, err := filepath.Abs(path); err == nil {
			path = absolute
		}
		return path, ""
	}
	for _, folder := range s.folders {
		if inside, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(inside) && len(folder) > len(root) {
			root = folder
		}
	}
	return path, root
}

func (s *server) didChange(p *protocol.DidChangeTextDocumentParams) (any, error) {
	old := s.documents[p.TextDocument.URI]
	if old == nil || len(p.ContentChanges) == 0 {
		return nil, nil
	}
	whole, ok := p.ContentChanges[len(p.ContentChanges)-1].(*protocol.TextDocumentContentChangeWholeDocument)
	if !ok {
		return nil, errors.New("the server asked for the whole text, and was sent a part")
	}
	s.documents[p.TextDocument.URI] = newDocument(old.location, p.TextDocument.Version, whole.Text, old)
	s.publisher.update(s.documents[p.TextDocument.URI])
	return nil, nil
}

func (s *server) didClose(p *protocol.DidCloseTextDocumentParams) (any, error) {
	if d := s.documents[p.TextDocument.URI]; d != nil {
		delete(s.documents, p.TextDocument.URI)
		s.publisher.close(d)
	}
	return nil, nil
}
