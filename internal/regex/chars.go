package regex

import (
	"unicode"
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/ustr"
)

// charAt decodes the character at pos, which must be inside s.
func charAt(s string, pos int, text bool) (c rune, size int) {
	if b := s[pos]; b < utf8.RuneSelf || !text {
		return rune(b), 1
	}
	return ustr.Decode(s[pos:])
}

// previous returns where the character that ends at pos begins.
func previous(s string, pos int, text bool) int {
	pos--
	for text && pos > 0 && !utf8.RuneStart(s[pos]) {
		pos--
	}
	return pos
}

func appendChar(b []byte, c rune, text bool) []byte {
	if text {
		return ustr.Append(b, c)
	}
	return append(b, byte(c))
}

func isASCIILetter(c rune) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// In the functions below, wide chooses Unicode's classes and cases over ASCII's.

func isDigit(c rune, wide bool) bool {
	if c < utf8.RuneSelf {
		return '0' <= c && c <= '9'
	}
	return wide && ustr.IsDecimal(c)
}

func isSpace(c rune, wide bool) bool {
	return c == ' ' || '\t' <= c && c <= '\r' || wide && ustr.IsSpace(c)
}

func isWord(c rune, wide bool) bool {
	if c < utf8.RuneSelf {
		return isASCIILetter(c) || '0' <= c && c <= '9' || c == '_'
	}
	return wide && ustr.IsAlnum(c)
}

func lower(c rune, wide bool) rune {
	if c < utf8.RuneSelf || wide {
		return ustr.ToLower(c)
	}
	return c
}

// nextCase steps round the cycle of characters that match one another when case is ignored.
func nextCase(c rune, wide bool) rune {
	if !wide {
		if isASCIILetter(c) {
			return c ^ 0x20
		}
		return c
	}
	// Python joins characters that share a lower or an upper case, which simple folding does not always do.
	for _, pair := range [...][2]rune{{0x390, 0x1FD3}, {0x3B0, 0x1FE3}, {0xFB05, 0xFB06}} {
		if c == pair[0] || c == pair[1] {
			return pair[0] + pair[1] - c
		}
	}
	switch c {
	case 'i':
		return 'İ'
	case 'İ':
		return 'ı'
	case 'ı':
		return 'I'
	}
	if next := unicode.SimpleFold(c); next != c {
		return next
	}
	// What is left are the plain pairs that are newer than Go's tables.
	if upper := ustr.ToUpper(c); upper != c && ustr.ToLower(upper) == c {
		return upper
	}
	return ustr.ToLower(c)
}
