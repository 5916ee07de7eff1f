package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// An ErrorKind names the Python exception that an Error becomes.
type ErrorKind uint8

// The kinds of Error.
const (
	SyntaxError ErrorKind = iota
	IndentationError
	TabError
)

func (k ErrorKind) String() string {
	return [...]string{"SyntaxError", "IndentationError", "TabError"}[k]
}

// An Error is a fault in source text.
type Error struct {
	Kind     ErrorKind
	Msg      string
	Filename string
	Span
	Text string // the line on which the span starts, without its line end

	// Incomplete reports that the source ended too early: a REPL should ask for another line.
	Incomplete bool

	// Offset and EndOffset are the attributes of Python's exception: they count characters, from 1.
	Offset, EndOffset int

	inToken bool // the lexer found it: an Incomplete source ends inside brackets or a string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", e.Filename, e.Line, e.Offset, e.Kind, e.Msg)
}

// PythonText returns the attribute text of Python's exception, which has no line end for a malformed token.
func (e *Error) PythonText() string {
	if e.inToken && e.Msg != "invalid syntax" {
		return e.Text
	}
	return e.Text + "\n"
}

// Errorf returns a SyntaxError at a place in the module.
func (m *Module) Errorf(at Span, format string, args ...any) *Error {
	e := &Error{Msg: fmt.Sprintf(format, args...), Span: at}
	m.locate(e)
	return e
}

// locate fills in what follows from an error's span.
func (m *Module) locate(e *Error) {
	line := m.LineText(int(e.Line))
	e.Filename, e.Text = m.Filename, strings.ToValidUTF8(line, "\uFFFD")
	e.Offset = characterOffset(line, int(e.Col))
	e.EndOffset = characterOffset(m.LineText(int(e.EndLine)), int(e.EndCol))
}

// LineText returns line n of the source without its line end, or "" if there is none.
func (m *Module) LineText(n int) string {
	for line := range strings.Lines(m.Source) {
		if n--; n == 0 {
			return strings.TrimSuffix(line, "\n")
		}
	}
	return ""
}

func characterOffset(line string, col int) int {
	inLine := max(0, min(col, len(line)))
	return utf8.RuneCountInString(line[:inLine]) + col - inLine + 1
}
