package ucd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/runenames"

	"github.com/coil/coil/internal/algo/ustr"
)

const (
	ideographPrefix = "CJK UNIFIED IDEOGRAPH-"
	syllablePrefix  = "HANGUL SYLLABLE "

	firstSyllable, lastSyllable = 0xac00, 0xd7a3
	vowelCount, tailCount       = 21, 28
)

// The parts of a Hangul syllable's name.
var (
	leads  = [...]string{"G", "GG", "N", "D", "DD", "R", "M", "B", "BB", "S", "SS", "", "J", "JJ", "C", "K", "T", "P", "H"}
	vowels = [vowelCount]string{
		"A", "AE", "YA", "YAE", "EO", "E", "YEO", "YE", "O", "WA", "WAE", "OE", "YO", "U", "WEO", "WE", "WI", "YU", "EU", "YI", "I",
	}
	tails = [tailCount]string{
		"", "G", "GG", "GS", "N", "NJ", "NH", "D", "L", "LG", "LM", "LB", "LS", "LT", "LP", "LH",
		"M", "B", "BS", "S", "SS", "NG", "J", "C", "K", "T", "P", "H",
	}
)

// Name returns the name of r, or "" if it has none.
func Name(r rune) string {
	if r >= firstSyllable && r <= lastSyllable {
		i := r - firstSyllable
		return syllablePrefix + leads[i/(vowelCount*tailCount)] + vowels[i/tailCount%vowelCount] + tails[i%tailCount]
	}
	name := runenames.Name(r)
	switch {
	case strings.HasPrefix(name, "<CJK Ideograph"):
		return fmt.Sprintf("%s%X", ideographPrefix, r)
	case strings.HasPrefix(name, "<"):
		return ""
	}
	return name
}

// Lookup returns the code point with the given name or common alias, ignoring case.
func Lookup(name string) (rune, bool) {
	name = ustr.UpperASCII(name)
	if r, ok := alias(name); ok {
		return r, true
	}
	if digits, ok := strings.CutPrefix(name, ideographPrefix); ok {
		r, err := strconv.ParseUint(digits, 16, 21)
		return rune(r), err == nil && Name(rune(r)) == name
	}
	if strings.HasPrefix(name, syllablePrefix) {
		r, ok := syllables()[name]
		return r, ok
	}
	points := byLength()
	if len(name) >= len(points) {
		return 0, false
	}
	candidates := points[len(name)]
	i := slices.IndexFunc(candidates, func(n named) bool { return n.name == name })
	if i < 0 {
		return 0, false
	}
	return candidates[i].point, true
}

type named struct {
	name  string
	point rune
}

// byLength groups the listed names by length, which is quicker to build than a map or a sorted table.
var byLength = sync.OnceValue(func() (groups [128][]named) {
	for i, run := range runs {
		end := rune(unicode.MaxRune + 1)
		if i+1 < len(runs) {
			end = rune(runs[i+1] >> runShift)
		}
		if category := records[run&(1<<runShift-1)].category; category == "Cn" || category == "Co" {
			continue
		}
		for r := rune(run >> runShift); r < end; r++ {
			if name := runenames.Name(r); name != "" && name[0] != '<' {
				groups[len(name)] = append(groups[len(name)], named{name, r})
			}
		}
	}
	return groups
})

var syllables = sync.OnceValue(func() map[string]rune {
	points := make(map[string]rune)
	for r := rune(firstSyllable); r <= lastSyllable; r++ {
		points[Name(r)] = r
	}
	return points
})

// alias knows the aliases of the control and spacing characters that programs spell out.
func alias(name string) (rune, bool) {
	switch name {
	case "NULL", "NUL":
		return 0, true
	case "ALERT", "BEL":
		return '\a', true
	case "BACKSPACE", "BS":
		return '\b', true
	case "CHARACTER TABULATION", "HORIZONTAL TABULATION", "HT", "TAB":
		return '\t', true
	case "LINE FEED", "NEW LINE", "END OF LINE", "LF", "NL", "EOL":
		return '\n', true
	case "LINE TABULATION", "VERTICAL TABULATION", "VT":
		return '\v', true
	case "FORM FEED", "FF":
		return '\f', true
	case "CARRIAGE RETURN", "CR":
		return '\r', true
	case "ESCAPE", "ESC":
		return 0x1b, true
	case "SP":
		return ' ', true
	case "DELETE", "DEL":
		return 0x7f, true
	case "NEXT LINE", "NEL":
		return 0x85, true
	case "NBSP":
		return 0xa0, true
	case "SHY":
		return 0xad, true
	case "ZWSP":
		return 0x200b, true
	case "ZWNJ":
		return 0x200c, true
	case "ZWJ":
		return 0x200d, true
	case "BYTE ORDER MARK", "BOM", "ZWNBSP":
		return 0xfeff, true
	}
	return 0, false
}
