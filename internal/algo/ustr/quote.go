package ustr

import "strings"

const hexDigits = "0123456789abcdef"

// Quote returns Python's repr of the text s. The result is at most 4*len(s)+2 bytes.
func Quote(s string) string { return string(AppendQuote(make([]byte, 0, len(s)+2), s)) }

// AppendQuote appends Python's repr of the text s to b.
func AppendQuote(b []byte, s string) []byte {
	quote := quoteFor(s)
	b = append(b, quote)
	for s != "" {
		if c := s[0]; c >= ' ' && c < 0x7f && c != quote && c != '\\' {
			b, s = append(b, c), s[1:]
			continue
		}
		r, size := Decode(s)
		switch {
		case r < 0x80:
			b = appendQuotedByte(b, byte(r), quote)
		case IsPrintable(r):
			b = Append(b, r)
		default:
			b = AppendEscape(b, r)
		}
		s = s[size:]
	}
	return append(b, quote)
}

// QuoteBytes returns Python's repr of the bytes s, with its b prefix.
func QuoteBytes(s string) string {
	quote := quoteFor(s)
	b := append(make([]byte, 0, len(s)+3), 'b', quote)
	for i := range len(s) {
		b = appendQuotedByte(b, s[i], quote)
	}
	return string(append(b, quote))
}

func quoteFor(s string) byte {
	if strings.IndexByte(s, '\'') >= 0 && strings.IndexByte(s, '"') < 0 {
		return '"'
	}
	return '\''
}

func appendQuotedByte(b []byte, c, quote byte) []byte {
	switch {
	case c == quote || c == '\\':
		return append(b, '\\', c)
	case c >= ' ' && c < 0x7f:
		return append(b, c)
	case c == '\n':
		return append(b, `\n`...)
	case c == '\r':
		return append(b, `\r`...)
	case c == '\t':
		return append(b, `\t`...)
	}
	return AppendEscape(b, rune(c))
}

// AppendEscape appends the shortest of \xhh, \uhhhh and \Uhhhhhhhh that spells r.
func AppendEscape(b []byte, r rune) []byte {
	letter, digits := byte('U'), 8
	if r < 0x100 {
		letter, digits = 'x', 2
	} else if r < 0x10000 {
		letter, digits = 'u', 4
	}
	b = append(b, '\\', letter)
	for shift := 4 * (digits - 1); shift >= 0; shift -= 4 {
		b = append(b, hexDigits[r>>shift&0xf])
	}
	return b
}

// EscapeNonASCII escapes every code point above U+007F, which turns repr(x) into ascii(x).
func EscapeNonASCII(s string) string {
	if IsASCII(s) {
		return s
	}
	b := make([]byte, 0, 2*len(s))
	for s != "" {
		r, size := Decode(s)
		if r < 0x80 {
			b = append(b, byte(r))
		} else {
			b = AppendEscape(b, r)
		}
		s = s[size:]
	}
	return string(b)
}

// QuotedSize returns a bound on the size of Quote(s) that is close for ordinary text.
func QuotedSize(s string) int {
	size := len(s) + 2
	for s != "" {
		r, n := Decode(s)
		if r == '\\' || r == '\'' {
			size++
		} else if !IsPrintable(r) {
			size += 3 * n
		}
		s = s[n:]
	}
	return size
}
