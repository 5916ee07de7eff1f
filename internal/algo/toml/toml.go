// Package toml parses TOML 1.0 into a tree, with the error messages of Python's tomllib.
package toml

import (
	"errors"
	"fmt"
	"strings"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/algo/ustr"
)

// A Value is a string, bool, Integer, Float, Moment, *Array or *Table.
type Value any

// An Integer is the text of an integer, in Python's syntax.
type Integer string

// A Float is the text of a float, in Python's syntax.
type Float string

// A Moment is a date, a time, or both; only with both can it have an offset from UTC.
type Moment struct {
	HasDate, HasTime, HasOffset       bool
	Year, Month, Day                  int
	Hour, Minute, Second, Microsecond int
	OffsetMinutes                     int
}

// An Array is a list of values.
type Array struct {
	Items  []Value
	sealed bool // written in brackets, not by [[headers]]
}

// A Table maps keys to values.
type Table struct {
	Keys   []string // in source order
	Values map[string]Value
	origin origin
}

// origin says how a table came to be, which decides what may still add to it.
type origin uint8

const (
	implied  origin = iota // as the parent in a header; it may still be declared
	declared               // by its own header
	dotted                 // by a dotted key
	inline                 // in braces; it is complete
)

// An Error is a fault in a document.
type Error struct {
	Msg    string
	Offset int // in bytes
}

func (e *Error) Error() string { return e.Msg }

// MaxDepth bounds the parts of a key, and the nesting of a value.
const MaxDepth = 1000

// ErrTooDeep says that a document nests deeper than MaxDepth.
var ErrTooDeep = errors.New("maximum recursion depth exceeded while parsing TOML")

// nodeSize is about what a table with one entry takes.
const nodeSize = 400

type parser struct {
	meter   meter.Meter
	src     string
	pos     int
	depth   int // of the value being read, below its section
	tables  int
	root    *Table
	section *Table
	header  []string // the key of section
}

// Parse reads a document whose lines end in \n alone. No path in the result is longer than 4*MaxDepth.
func Parse(m meter.Meter, src string) (*Table, error) {
	if err := m.Reserve(16 * len(src)); err != nil { // scalars and the slots that hold them
		return nil, err
	}
	p := &parser{meter: m, src: src, root: &Table{Values: map[string]Value{}}}
	p.section = p.root
	for p.pos < len(src) {
		if err := p.line(); err != nil {
			return nil, err
		}
	}
	return p.root, nil
}

func (p *parser) fail(format string, args ...any) error {
	return &Error{Msg: fmt.Sprintf(format, args...), Offset: p.pos}
}

// peek returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	if p.pos < len(p.src) {
		return p.src[p.pos]
	}
	return 0
}

func (p *parser) accept(s string) bool {
	if !strings.HasPrefix(p.src[p.pos:], s) {
		return false
	}
	p.pos += len(s)
	return true
}

func (p *parser) skip(chars string) {
	p.pos = len(p.src) - len(strings.TrimLeft(p.src[p.pos:], chars))
}

func (p *parser) line() error {
	err := p.meter.Spend(8)
	p.skip(" \t")
	switch c := p.peek(); {
	case err != nil:
	case p.accept("[["):
		err = p.arrayHeader()
	case p.accept("["):
		err = p.tableHeader()
	case isBare(c) || c == '"' || c == '\'':
		err = p.assignment()
	case c != '#' && c != '\n' && p.pos < len(p.src):
		err = p.fail("Invalid statement")
	}
	if err != nil {
		return err
	}
	if err := p.comment(); err != nil {
		return err
	}
	if !p.accept("\n") && p.pos < len(p.src) {
		return p.fail("Expected newline or end of document after a statement")
	}
	return nil
}

// comment skips blanks and a comment, if there is one, but not the end of the line.
func (p *parser) comment() error {
	if p.skip(" \t"); !p.accept("#") {
		return nil
	}
	for ; p.pos < len(p.src) && p.peek() != '\n'; p.pos++ {
		if isControl(p.peek()) {
			return p.fail("Found invalid character %s", p.quoteNext())
		}
	}
	return nil
}

func (p *parser) quoteNext() string { return ustr.Quote(p.src[p.pos : p.pos+1]) }

func isControl(c byte) bool { return c < ' ' && c != '\t' || c == 0x7F }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isBare(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '-' }

// key reads a dotted key and the blanks around it.
func (p *parser) key() ([]string, error) {
	var parts []string
	for len(parts) < MaxDepth {
		p.skip(" \t")
		part, err := p.keyPart()
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
		if p.skip(" \t"); !p.accept(".") {
			return parts, nil
		}
	}
	return nil, ErrTooDeep
}

func (p *parser) keyPart() (string, error) {
	if p.accept(`"`) {
		return p.basicString(false)
	}
	if p.accept("'") {
		return p.literalString("'")
	}
	start := p.pos
	for isBare(p.peek()) {
		p.pos++
	}
	if p.pos == start {
		return "", p.fail("Invalid initial character for a key part")
	}
	return p.src[start:p.pos], nil
}

// pair reads key = value.
func (p *parser) pair() ([]string, Value, error) {
	key, err := p.key()
	if err != nil {
		return nil, nil, err
	}
	if !p.accept("=") {
		return nil, nil, p.fail("Expected '=' after a key in a key/value pair")
	}
	p.skip(" \t")
	p.depth += len(key) - 1
	value, err := p.value()
	p.depth -= len(key) - 1
	return key, value, err
}
