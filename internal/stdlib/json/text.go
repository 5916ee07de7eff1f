package json

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
)

// The characters that have an escape of one letter, and those letters.
const (
	shortEscaped = "\"\\\b\f\n\r\t"
	shortEscapes = `"\bfnrt`
)

// plainPrefix returns how many leading bytes of s stand for themselves in a string; ascii excludes those past '~'.
func plainPrefix(s string, ascii bool) int {
	highest := byte(0xFF)
	if ascii {
		highest = '~'
	}
	for i := 0; i < len(s); i++ {
		if c := s[i]; c-' ' > highest-' ' || c == '"' || c == '\\' {
			return i
		}
	}
	return len(s)
}

// text reads a string from just after its opening quote.
func (d *decoder) text(isKey bool) (value, error) {
	end := d.pos + plainPrefix(d.src[d.pos:], false)
	if end == len(d.src) || d.src[end] != '"' {
		return d.escapedText()
	}
	s := d.src[d.pos:end]
	d.pos = end + 1
	if len(s) > maxSharedKey {
		if err := d.t.Reserve(len(s)); err != nil {
			return object.Nothing, err
		}
	} else if isKey {
		slot := &d.keys[object.HashText(s)%uint32(len(d.keys))]
		if *slot == nil || (*slot).String() != s {
			*slot = d.t.Substr(s).Str()
		}
		return (*slot).Value(), nil
	}
	if d.doc.IsASCII() {
		return d.t.CopyStr(s, len(s)).Value(), nil
	}
	return d.t.Substr(s), nil
}

func (d *decoder) escapedText() (value, error) {
	opening := d.pos - 1
	out := d.t.Builder()
	defer out.Discard()
	for out.Err() == nil {
		plain := d.src[d.pos : d.pos+plainPrefix(d.src[d.pos:], false)]
		out.Add(plain)
		d.pos += len(plain)
		err := d.t.Spend(1)
		switch rest := d.src[d.pos:]; {
		case err != nil:
		case rest == "" || rest == `\`:
			return d.fail(opening, "Unterminated string starting at")
		case rest[0] == '"':
			d.pos++
			return out.Str()
		case rest[0] == '\\':
			err = d.escape(&out)
		case d.strict:
			return d.fail(d.pos, "Invalid control character at")
		default:
			out.AddByte(rest[0])
			d.pos++
		}
		if err != nil {
			return object.Nothing, err
		}
	}
	return object.Nothing, out.Err()
}

func (d *decoder) escape(out *object.Builder) error {
	letter := d.src[d.pos+1]
	if letter != 'u' {
		if i := strings.IndexByte(shortEscapes, letter); i >= 0 {
			letter = shortEscaped[i]
		} else if letter != '/' {
			return decodeError(d.t, d.doc, d.pos, `Invalid \escape`)
		}
		out.AddByte(letter)
		d.pos += 2
		return nil
	}
	c := codeUnit(d.src[d.pos:])
	if c < 0 {
		return decodeError(d.t, d.doc, d.pos+1, `Invalid \uXXXX escape`)
	}
	d.pos += 6
	if utf16.IsSurrogate(c) {
		if joined := utf16.DecodeRune(c, codeUnit(d.src[d.pos:])); joined != utf8.RuneError {
			c, d.pos = joined, d.pos+6
		}
	}
	out.AddRune(c)
	return nil
}

// codeUnit returns the value of the \uXXXX that begins s, or -1.
func codeUnit(s string) rune {
	if len(s) < 6 || s[:2] != `\u` {
		return -1
	}
	n, err := strconv.ParseUint(s[2:6], 16, 16)
	if err != nil {
		return -1
	}
	return rune(n)
}

// text writes s as a string.
func (e *encoder) text(s string) error {
	out := &e.out
	if plainPrefix(s, e.ascii) == len(s) {
		if out.Grow(len(s) + 2) {
			out.Buf = append(append(append(out.Buf, '"'), s...), '"')
		}
		return nil
	}
	out.AddByte('"')
	for {
		n := plainPrefix(s, e.ascii)
		if out.Add(s[:n]); n == len(s) || !out.Grow(12) {
			break
		}
		c, size := ustr.Decode(s[n:])
		if i := strings.IndexByte(shortEscaped, s[n]); i >= 0 {
			out.Buf = append(out.Buf, '\\', shortEscapes[i])
		} else if high, low := utf16.EncodeRune(c); c > 0xFFFF {
			out.Buf = appendCodeUnit(appendCodeUnit(out.Buf, high), low)
		} else {
			out.Buf = appendCodeUnit(out.Buf, c)
		}
		if err := e.t.Spend(1); err != nil {
			return err
		}
		s = s[n+size:]
	}
	out.AddByte('"')
	return nil
}

func appendCodeUnit(b []byte, c rune) []byte {
	const digits = "0123456789abcdef"
	return append(b, '\\', 'u', digits[c>>12], digits[c>>8&15], digits[c>>4&15], digits[c&15])
}
