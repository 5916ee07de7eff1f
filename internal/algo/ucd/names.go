package ucd

import (
	"compress/gzip"
	_ "embed"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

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
	table := names()
	for _, span := range table.ideographs {
		if span[0] <= r && r <= span[1] {
			return fmt.Sprintf("%s%X", ideographPrefix, r)
		}
	}
	if i, ok := slices.BinarySearch(table.points, r); ok {
		return table.name(i)
	}
	return ""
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
	table, groups := names(), byLength()
	if len(name) < len(groups) {
		for _, i := range groups[len(name)] {
			if table.name(int(i)) == name {
				return table.points[i], true
			}
		}
	}
	return 0, false
}

// packedNames is made by tools/unicode/names.py, which describes it.
//
//go:embed names.gz
var packedNames string

// A nameTable has the names that no rule gives.
type nameTable struct {
	ideographs [][2]rune // the first and last of each run that is named by number
	points     []rune    // in order
	starts     []int32   // where the name of each point starts in text; then the end
	text       string
}

func (t *nameTable) name(i int) string { return t.text[t.starts[i]:t.starts[i+1]] }

var names = sync.OnceValue(func() *nameTable {
	unpacked, _ := gzip.NewReader(strings.NewReader(packedNames)) // it is embedded
	data, _ := io.ReadAll(unpacked)
	number := func() int {
		n, size := binary.Uvarint(data)
		data = data[size:]
		return int(n)
	}
	t := &nameTable{ideographs: make([][2]rune, number())}
	for i := range t.ideographs {
		t.ideographs[i] = [2]rune{rune(number()), rune(number())}
	}
	t.points = make([]rune, number())
	t.starts = make([]int32, len(t.points)+1)
	var text strings.Builder
	text.Grow(number())
	point, previous := 0, 0
	for i := range t.points {
		point += number()
		shared, own := number(), number()
		text.WriteString(text.String()[previous:][:shared])
		text.Write(data[:own])
		data, previous = data[own:], int(t.starts[i])
		t.points[i], t.starts[i+1] = rune(point), int32(text.Len())
	}
	t.text = text.String()
	return t
})

// byLength groups the indexes of the listed names by length, which is quicker to build than a map or a sorted table.
var byLength = sync.OnceValue(func() *[128][]int32 {
	table, groups := names(), new([128][]int32)
	for i := range table.points {
		length := len(table.name(i))
		groups[length] = append(groups[length], int32(i))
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
