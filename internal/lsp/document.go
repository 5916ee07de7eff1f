package lsp

import (
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/coil/coil/internal/check"
	"github.com/coil/coil/internal/explain"
	"github.com/coil/coil/internal/syntax"
)

// A location is where a document belongs.
type location struct {
	uri        uri.URI // as the client spells it
	path, root string
}

// A document is one version of an editor's text.
type document struct {
	location
	version int32
	lines   []string // without their ends, or a byte order mark
	lineEnd string   // that of the first line
	marked  bool     // the client's text starts with a byte order mark, which its positions count

	findings atomic.Pointer[[]check.Finding] // of the last check, if there has been one

	// These are worked out when they are first needed, by any goroutine.
	mended func() *mended
	report func() *explain.Report // nil if the text could not be mended
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// newDocument makes the version after old, which is nil for the first.
func newDocument(where location, version int32, text string, old *document) *document {
	d := &document{location: where, version: version, lineEnd: "\n"}
	text, d.marked = strings.CutPrefix(strings.ToValidUTF8(text, "\uFFFD"), "\uFEFF")
	if i := strings.IndexAny(text, "\r\n"); i >= 0 && strings.HasPrefix(text[i:], "\r\n") {
		d.lineEnd = "\r\n"
	} else if i >= 0 {
		d.lineEnd = text[i : i+1]
	}
	d.lines = strings.Split(lineEnds.Replace(text), "\n")
	edited := 0
	if old != nil {
		edited = firstDifference(old.lines, d.lines)
	}
	d.mended = sync.OnceValue(func() *mended { return mend(d.path, d.lines, edited) })
	d.report = sync.OnceValue(func() *explain.Report {
		if p := d.mended().plan; p != nil {
			return explain.New(p)
		}
		return nil
	})
	return d
}

// firstDifference returns the number of the first line of b that is not that of a, or 0.
func firstDifference(a, b []string) int {
	for i, line := range b {
		if i == len(a) || a[i] != line {
			return i + 1
		}
	}
	return 0
}

// line returns line n, counting from 1, or "" if there is none.
func (d *document) line(n int) string {
	if n < 1 || n > len(d.lines) {
		return ""
	}
	return d.lines[n-1]
}

// toClient converts a position to the protocol's, which counts UTF-16 units and lines from 0. One past the end
// of its line, or of the text, is moved back to it.
func (d *document) toClient(p explain.Position) protocol.Position {
	if p.Line > len(d.lines) {
		p = explain.Position{Line: len(d.lines), Column: len(d.line(len(d.lines))) + 1}
	}
	units, column := d.markUnits(p.Line), 1
	for _, r := range d.line(p.Line) {
		if column++; column > p.Column {
			break
		}
		units += utf16.RuneLen(r)
	}
	return protocol.Position{Line: uint32(max(p.Line-1, 0)), Character: uint32(units)}
}

func (d *document) rangeToClient(start, end explain.Position) protocol.Range {
	return protocol.Range{Start: d.toClient(start), End: d.toClient(end)}
}

// fromClient returns the position of the character in which p lies, or else of the end of its line.
func (d *document) fromClient(p protocol.Position) explain.Position {
	at := explain.Position{Line: int(p.Line) + 1, Column: 1}
	units := d.markUnits(at.Line)
	for _, r := range d.line(at.Line) {
		if units += utf16.RuneLen(r); units > int(p.Character) {
			break
		}
		at.Column++
	}
	return at
}

func (d *document) markUnits(line int) int {
	if d.marked && line <= 1 {
		return 1
	}
	return 0
}

// after returns the position that follows some text at the start of a line.
func after(line int, text string) explain.Position {
	return explain.Position{Line: line, Column: utf8.RuneCountInString(text) + 1}
}

// start returns where a span of the tree begins.
func (d *document) start(s syntax.Span) explain.Position {
	line := d.line(int(s.Line))
	return after(int(s.Line), line[:min(int(s.Col), len(line))])
}

func (d *document) end(s syntax.Span) explain.Position {
	return d.start(syntax.Span{Line: s.EndLine, Col: s.EndCol})
}
