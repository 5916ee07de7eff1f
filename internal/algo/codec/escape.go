package codec

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/coil/coil/internal/algo/ucd"
	"github.com/coil/coil/internal/algo/ustr"
)

func appendEscaped(b []byte, r rune, raw bool) []byte {
	if raw && r < 0x100 || r >= ' ' && r < 0x7f && r != '\\' {
		return append(b, byte(r))
	}
	if i := strings.IndexRune("\\\t\n\r", r); i >= 0 {
		return append(b, '\\', `\tnr`[i])
	}
	return ustr.AppendEscape(b, r)
}

// scanEscape reads one Latin-1 byte or one escape of a Python string literal.
func scanEscape(data string, raw bool) unit {
	backslash := unit{r: '\\', size: 1}
	switch {
	case data[0] != '\\':
		return unit{r: rune(data[0]), size: 1}
	case len(data) == 1 && raw:
		return unit{r: '\\', size: 1, incomplete: true}
	case len(data) == 1:
		return unit{size: 1, reason: `\ at end of string`, incomplete: true}
	case data[1] == 'u':
		return scanHex(data, 4, raw)
	case data[1] == 'U':
		return scanHex(data, 8, raw)
	case raw && data[1] == '\\':
		return unit{r: '\\', twice: true, size: 2}
	case raw:
		return backslash
	case data[1] == 'x':
		return scanHex(data, 2, raw)
	case data[1] == 'N':
		return scanName(data)
	case data[1] == '\n':
		return unit{r: noRune, size: 2}
	}
	if i := strings.IndexByte(`\'"abfnrtv`, data[1]); i >= 0 {
		return unit{r: rune("\\'\"\a\b\f\n\r\t\v"[i]), size: 2}
	}
	octal := unit{size: 1}
	for ; octal.size < min(4, len(data)) && data[octal.size]&^7 == '0'; octal.size++ {
		octal.r = octal.r<<3 | rune(data[octal.size]&7)
	}
	if octal.size == 1 {
		return backslash
	}
	octal.incomplete = octal.size == len(data) && octal.size < 4
	return octal
}

func scanHex(data string, digits int, raw bool) unit {
	field := data[2:min(2+digits, len(data))]
	if rest := strings.TrimLeft(field, "0123456789abcdefABCDEF"); rest != "" || len(field) < digits {
		reason := "truncated " + data[:2] + strings.Repeat("X", digits) + " escape"
		return unit{size: 2 + len(field) - len(rest), reason: reason, incomplete: rest == ""}
	}
	point, _ := strconv.ParseUint(field, 16, 32)
	switch {
	case point <= unicode.MaxRune:
		return unit{r: rune(point), size: 2 + digits}
	case raw:
		return unit{size: 2 + digits, reason: `\Uxxxxxxxx out of range`}
	}
	return unit{size: 2 + digits, reason: "illegal Unicode character"}
}

func scanName(data string) unit {
	const malformed = `malformed \N character escape`
	if !strings.HasPrefix(data[2:], "{") {
		return unit{size: 2, reason: malformed, incomplete: len(data) == 2}
	}
	name, _, closed := strings.Cut(data[3:], "}")
	if !closed || name == "" {
		return unit{size: 3 + len(name), reason: malformed, incomplete: !closed}
	}
	if r, ok := ucd.Lookup(name); ok {
		return unit{r: r, size: 4 + len(name)}
	}
	return unit{size: 4 + len(name), reason: "unknown Unicode character name"}
}
