package regex

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
)

const endOfSource = -1

// source reads a pattern or a template, and words its errors.
type source struct {
	chars []rune
	pos   int
	text  bool
	// dangling is the place of a final backslash that escapes nothing, or -1. Python reads one token ahead,
	// so it reports that backslash in preference to any fault in the token before it.
	dangling int
}

func newSource(s string, text bool) source {
	src := source{chars: make([]rune, 0, len(s)), text: text, dangling: -1}
	for i := 0; i < len(s); {
		c, size := charAt(s, i, text)
		src.chars = append(src.chars, c)
		i += size
	}
	if (len(s)-len(strings.TrimRight(s, `\`)))%2 == 1 {
		src.dangling = len(src.chars) - 1
	}
	return src
}

func (s *source) peek() rune {
	if s.pos == len(s.chars) {
		return endOfSource
	}
	return s.chars[s.pos]
}

func (s *source) next() rune {
	c := s.peek()
	if c != endOfSource {
		s.pos++
	}
	return c
}

// token reads one character, or a backslash with the character it escapes, and returns the first.
func (s *source) token() rune {
	c := s.next()
	if c == '\\' {
		s.next()
	}
	return c
}

func (s *source) accept(c rune) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	return true
}

// digits reads at most limit digits of the given base.
func (s *source) digits(base, limit int) string {
	start := s.pos
	for s.pos-start < limit && digitValue(s.peek()) < base {
		s.pos++
	}
	return s.since(start)
}

func digitValue(c rune) int {
	switch {
	case '0' <= c && c <= '9':
		return int(c - '0')
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return int(c|0x20-'a') + 10
	}
	return 16
}

// number converts digits that the caller has checked, saturating at unbounded.
func number(digits string, base int) int64 {
	n, _ := strconv.ParseInt(digits, base, 64) // out of range gives the largest value
	return min(n, unbounded)
}

func isDecimal(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// since returns, as text, what has been read from start on.
func (s *source) since(start int) string { return s.between(start, s.pos) }

func (s *source) between(start, end int) string {
	var b []byte
	for _, c := range s.chars[start:end] {
		b = appendChar(b, c, true)
	}
	return string(b)
}

// name reads up to and past closer. It returns what lay before it and where that began.
func (s *source) name(closer rune, what string) (string, int, error) {
	start := s.pos
	for {
		c := s.token()
		switch {
		case c == closer && s.pos-1 > start:
			return s.between(start, s.pos-1), start, nil
		case c == closer || c == endOfSource && s.pos == start:
			return "", 0, s.errorAt(start, "missing %s", what)
		case c == endOfSource:
			return "", 0, s.errorAt(start, "missing %c, unterminated name", closer)
		}
	}
}

func (s *source) checkGroupName(name string, at int) error {
	if ustr.IsIdentifier(name) && (s.text || ustr.IsASCII(name)) {
		return nil
	}
	return s.errorAt(at, "bad character in group name %s", ustr.Quote(name))
}

// octal finishes an escape of up to three octal digits that began at start.
func (s *source) octal(start int) (rune, error) {
	s.pos = start + 1
	n := number(s.digits(8, 3), 8)
	if n > 0o377 {
		return 0, s.errorAt(start, "octal escape value %s outside of range 0-0o377", s.since(start))
	}
	return rune(n), nil
}

// octalOrGroup reads an escape at start that begins with a digit. It is a character if group is 0.
func (s *source) octalOrGroup(start int) (c rune, group int, err error) {
	s.pos = start + 1
	if octal := s.digits(8, 3); len(octal) == 3 || strings.HasPrefix(octal, "0") {
		c, err = s.octal(start)
		return c, 0, err
	}
	s.pos = start + 1
	return 0, int(number(s.digits(10, 2), 10)), nil
}

// controlEscape maps the letter of an escape such as \n to its character.
func controlEscape(letter rune) (rune, bool) {
	if i := strings.IndexRune("abfnrtv", letter); i >= 0 {
		return rune("\a\b\f\n\r\t\v"[i]), true
	}
	return 0, false
}

func (s *source) danglingError() error {
	return &Error{Msg: "bad escape (end of pattern)", Pos: s.dangling}
}

func (s *source) pastDangling() bool { return s.dangling >= 0 && s.pos >= s.dangling }

func (s *source) errorAt(pos int, format string, args ...any) error {
	if s.pastDangling() {
		return s.danglingError()
	}
	msg := fmt.Sprintf(format, args...)
	if !s.text {
		msg = ustr.EscapeNonASCII(msg)
	}
	return &Error{Msg: msg, Pos: pos}
}
