package syntax

import (
	"fmt"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"unicode"

	"github.com/coil/coil/internal/algo/ucd"
	"github.com/coil/coil/internal/algo/ustr"
)

// numberValue returns the value of the current token, whose form the lexer has checked.
func (p *parser) numberValue() any {
	text := p.text(&p.tok)
	if len(text) == 1 {
		return int64(text[0] - '0')
	}
	text = strings.ToLower(strings.ReplaceAll(text, "_", ""))
	switch {
	case strings.HasPrefix(text, "0x"):
		return binaryInteger(text[2:], 4)
	case strings.HasPrefix(text, "0o"):
		return binaryInteger(text[2:], 3)
	case strings.HasPrefix(text, "0b"):
		return binaryInteger(text[2:], 1)
	case strings.ContainsAny(text, ".ej"):
		digits, imaginary := strings.CutSuffix(text, "j")
		f, _ := strconv.ParseFloat(digits, 64) // out of range gives infinity, as in Python
		if imaginary {
			return complex(0, f)
		}
		return f
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n
	}
	if len(text) > maxDecimalDigits {
		p.errorHere("Exceeds the limit (%d digits) for integer string conversion: value has %d digits; "+
			"use sys.set_int_max_str_digits() to increase the limit - Consider hexadecimal for huge "+
			"integer literals to avoid decimal conversion limits.", maxDecimalDigits, len(text))
	}
	n, _ := new(big.Int).SetString(text, 10)
	return n
}

// binaryInteger reads digits of width bits each in linear time, which big.Int.SetString does not promise.
func binaryInteger(digits string, width int) any {
	if n, err := strconv.ParseInt(digits, 1<<width, 64); err == nil {
		return n
	}
	words := make([]big.Word, len(digits)*width/bits.UintSize+2)
	for i := range len(digits) {
		digit, at := big.Word(digitValue(digits[len(digits)-1-i])), i*width
		word, shift := at/bits.UintSize, at%bits.UintSize
		words[word] |= digit << shift
		words[word+1] |= digit >> (bits.UintSize - shift)
	}
	return new(big.Int).SetBits(words)
}

// stringValue returns the value of the current token, a plain string or bytes literal.
func (p *parser) stringValue() (value string, isBytes bool) {
	text, raw := p.text(&p.tok), false
	for ; text[0] != '"' && text[0] != '\''; text = text[1:] {
		raw = raw || text[0]|0x20 == 'r'
		isBytes = isBytes || text[0]|0x20 == 'b'
	}
	quote := len(quoteAt(text))
	text = text[quote : len(text)-quote]
	if isBytes && !ustr.IsASCII(text) {
		p.errorHere("bytes can only contain ASCII literal characters")
	}
	if !raw {
		text = p.unescape(text, isBytes)
	}
	return text, isBytes
}

// unescape replaces backslash escapes. One that means nothing stands for itself.
func (p *parser) unescape(text string, isBytes bool) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); {
		plain := strings.IndexByte(text[i:len(text)-1], '\\')
		if plain < 0 {
			return string(append(out, text[i:]...))
		}
		out, i = append(out, text[i:i+plain]...), i+plain
		r, size, fault := escape(text[i:], isBytes)
		switch {
		case fault != "" && isBytes:
			p.errorHere(`(value error) invalid \x escape at position %d`, i)
		case fault != "":
			p.errorHere("(unicode error) 'unicodeescape' codec can't decode bytes in position %d-%d: %s", i, i+size-1, fault)
		case r < 0:
		case isBytes:
			out = append(out, byte(r))
		default:
			out = ustr.Append(out, r)
		}
		i += size
	}
	return string(out)
}

// escape decodes the escape that s starts with. A joined line gives -1.
func escape(s string, isBytes bool) (r rune, size int, fault string) {
	c := s[1]
	if i := strings.IndexByte(`\'"abfnrtv`, c); i >= 0 {
		return rune("\\'\"\a\b\f\n\r\t\v"[i]), 2, ""
	}
	switch {
	case c == '\n':
		return -1, 2, ""
	case digitValue(c) < 8:
		for size = 1; size < min(4, len(s)) && digitValue(s[size]) < 8; size++ {
			r = r<<3 | rune(digitValue(s[size]))
		}
		return r, size, ""
	case c == 'x':
		return hexEscape(s, 2)
	case isBytes:
	case c == 'u':
		return hexEscape(s, 4)
	case c == 'U':
		return hexEscape(s, 8)
	case c == 'N':
		return namedEscape(s)
	}
	return '\\', 1, ""
}

func hexEscape(s string, digits int) (r rune, size int, fault string) {
	for size = 2; size < 2+digits; size++ {
		if size == len(s) || digitValue(s[size]) >= 16 {
			return 0, size, fmt.Sprintf("truncated %s%s escape", s[:2], strings.Repeat("X", digits))
		}
		r = r<<4 | rune(digitValue(s[size]))
	}
	if uint32(r) > unicode.MaxRune {
		return 0, size, "illegal Unicode character"
	}
	return r, size, ""
}

func namedEscape(s string) (r rune, size int, fault string) {
	const malformed = `malformed \N character escape`
	if !strings.HasPrefix(s, `\N{`) {
		return 0, 2, malformed
	}
	end := strings.IndexByte(s, '}')
	switch end {
	case -1:
		return 0, len(s), malformed
	case 3:
		return 0, 3, malformed
	}
	r, ok := ucd.Lookup(s[3:end])
	if !ok {
		return 0, end + 1, "unknown Unicode character name"
	}
	return r, end + 1, ""
}
