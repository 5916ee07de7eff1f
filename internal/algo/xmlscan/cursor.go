package xmlscan

import (
	"math/bits"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A cursor reads one token from the start of text. The first fault sticks: after it nothing matches and the cursor
// stays, so a reader checks once, at its end. Running out of text is the fault UnclosedToken.
type cursor struct {
	text       string
	at         int
	fault      Code
	final      bool // no more text will come
	namespaces bool // a colon is then no ordinary part of a name
}

func (c *cursor) ok() bool      { return c.fault == 0 }
func (c *cursor) token() string { return c.text[:c.at] }

func (c *cursor) fail(code Code) { c.failAt(code, c.at) }

func (c *cursor) failAt(code Code, at int) {
	if c.ok() {
		c.fault, c.at = code, at
	}
}

// peek returns the next byte, or 0 after a fault.
func (c *cursor) peek() byte {
	if c.at == len(c.text) {
		c.fail(UnclosedToken)
	}
	if !c.ok() {
		return 0
	}
	return c.text[c.at]
}

func (c *cursor) accept(b byte) bool {
	if c.peek() != b || !c.ok() {
		return false
	}
	c.at++
	return true
}

func (c *cursor) expect(literal string) {
	for i := range len(literal) {
		if !c.accept(literal[i]) {
			c.fail(InvalidToken)
		}
	}
}

func isSpace(b byte) bool { return b == ' ' || b == '\n' || b == '\t' || b == '\r' }

// spaces passes white space, and reports whether there was any.
func (c *cursor) spaces() bool {
	start := c.at
	for c.ok() && c.at < len(c.text) && isSpace(c.text[c.at]) {
		c.at++
	}
	return c.at > start
}

func isChar(r rune) bool {
	return r >= ' ' && r < 0xd800 || r < ' ' && isSpace(byte(r)) || r >= 0xe000 && r < 0xfffe || r > 0xffff && r <= unicode.MaxRune
}

// character returns the next character, which XML must allow, without passing it.
func (c *cursor) character() (r rune, size int) {
	if b := c.peek(); b >= ' ' && b < utf8.RuneSelf || !c.ok() {
		return rune(b), 1
	}
	rest := c.text[c.at:]
	switch r, size = utf8.DecodeRuneInString(rest); {
	case rest[0] >= 0xc2 && rest[0] <= 0xf4 && len(rest) < bits.LeadingZeros8(^rest[0]):
		c.fail(PartialChar)
	case r == utf8.RuneError && size == 1, !isChar(r):
		c.fail(InvalidToken)
	}
	return r, size
}

// pass moves over one character.
func (c *cursor) pass() {
	if _, size := c.character(); c.ok() {
		c.at += size
	}
}

// until returns the characters before end, and passes both.
func (c *cursor) until(end string) string {
	start := c.at
	for c.ok() && (c.peek() != end[0] || !strings.HasPrefix(c.text[c.at:], end)) {
		c.pass()
	}
	text := c.text[start:c.at]
	c.expect(end)
	return text
}

// Names follow the fourth edition of XML 1.0, which lists the letters of Unicode 2; later letters are let in too.
func startsName(r rune) bool {
	if r < utf8.RuneSelf {
		return r|0x20 >= 'a' && r|0x20 <= 'z' || r == '_'
	}
	return r >= 0xc0 && r < 0xf900 && (unicode.IsLetter(r) || unicode.Is(unicode.Nl, r))
}

func continuesName(r rune) bool {
	return startsName(r) || r >= '0' && r <= '9' || r == '-' || r == '.' ||
		r >= 0xb7 && r < 0xf900 && (r == 0xb7 || r == 0x387 || unicode.IsMark(r) || unicode.IsDigit(r))
}

// name reads a name. With namespaces, it has at most that many colons, each between two names.
func (c *cursor) name(colons int) string {
	start, first := c.at, true
	for {
		r, size := c.character()
		switch {
		case !c.ok():
			return ""
		case first && startsName(r), !first && continuesName(r), r == ':' && !c.namespaces:
			first = false
		case r == ':' && !first && colons > 0:
			first, colons = true, colons-1
		case first:
			c.fail(InvalidToken)
			return ""
		default:
			return c.text[start:c.at]
		}
		c.at += size
	}
}

// reference reads from & to the semicolon. It returns the text of a character reference, or else an entity's name.
func (c *cursor) reference() (text, name string) {
	start := c.at
	c.expect("&")
	if !c.accept('#') {
		name = c.name(0)
		c.expect(";")
		return "", name
	}
	base, alphabet := 10, "0123456789"
	if c.accept('x') {
		base, alphabet = 16, "0123456789abcdefABCDEF"
	}
	first := c.at
	for strings.IndexByte(alphabet, c.peek()) >= 0 {
		c.at++
	}
	digits := c.text[first:c.at]
	if digits == "" {
		c.fail(InvalidToken)
	}
	c.expect(";")
	code, _ := strconv.ParseUint(digits, base, 24) // too large a number gives the largest, which is no character
	if !isChar(rune(code)) {
		c.failAt(BadCharRef, start)
	}
	return string(rune(code)), ""
}

func predefined(name string) string {
	switch name {
	case "lt":
		return "<"
	case "gt":
		return ">"
	case "amp":
		return "&"
	case "quot":
		return `"`
	case "apos":
		return "'"
	}
	return ""
}

func normalizeLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
