// Package htmlmod is the module _html, which decodes character references.
package htmlmod

import (
	"html"
	"strconv"
	"strings"
	"unicode"

	"github.com/coil/coil/internal/def"
)

// Module is _html.
var Module = &def.Module{Name: "_html", Members: func() []def.Member {
	return []def.Member{def.Func1("unescape(s)", unescape)}
}}

// longestName bounds a named reference, with its & and its semicolon.
const longestName = 34

func unescape(t *def.Thread, s string) (def.Value, error) {
	b := t.Builder()
	for s != "" && b.Err() == nil {
		plain := strings.IndexByte(s, '&')
		if plain < 0 {
			b.Add(s)
			break
		}
		b.Add(s[:plain])
		var text string
		text, s = cutReference(s[plain:])
		b.Add(text)
		if err := t.Spend(8 + plain/16); err != nil {
			b.Discard()
			return def.Value{}, err
		}
	}
	return b.Str()
}

// cutReference decodes what follows the & that s starts with.
func cutReference(s string) (text, rest string) {
	prefix, base, alphabet := len("&#"), 10, "0123456789"
	switch {
	case strings.HasPrefix(s, "&#x"), strings.HasPrefix(s, "&#X"):
		prefix, base, alphabet = len("&#x"), 16, "0123456789abcdefABCDEF"
	case !strings.HasPrefix(s, "&#"):
		for _, missing := range [...][2]string{{"&nGt;", "\u226b\u20d2"}, {"&nLt;", "\u226a\u20d2"}} { // from Go's table
			if rest, ok := strings.CutPrefix(s, missing[0]); ok {
				return missing[1], rest
			}
		}
		end := 1
		for end < min(len(s), longestName) && s[end] != '&' && s[end] < 0x80 {
			end++
		}
		return html.UnescapeString(s[:end]), s[end:]
	}
	// Go's own reading of numbers overflows, and misses a single digit with no semicolon.
	rest = strings.TrimLeft(s[prefix:], alphabet)
	digits := s[prefix : len(s)-len(rest)]
	if digits == "" {
		return s[:prefix], rest
	}
	code, _ := strconv.ParseUint(digits, base, 21) // too large a number gives the largest, which is no character either
	rest = strings.TrimPrefix(rest, ";")
	if isForbidden(rune(code)) {
		return "", rest
	}
	return html.UnescapeString("&#" + strconv.FormatUint(code, 10) + ";"), rest
}

// isForbidden reports whether Python drops a reference to r.
func isForbidden(r rune) bool {
	isControl := 0 < r && r < ' ' && !strings.ContainsRune("\t\n\f\r", r) || r == 0x7f
	return isControl || unicode.Is(unicode.Noncharacter_Code_Point, r)
}
