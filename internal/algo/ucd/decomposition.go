package ucd

import (
	"bufio"
	"compress/gzip"
	_ "embed"
	"fmt"
	"strconv"
	"strings"
	"sync"
)

// packedDecompositions is made by tools/unicode/decompositions.py, which describes it.
//
//go:embed decompositions.gz
var packedDecompositions string

var decompositions = sync.OnceValue(func() map[rune]string {
	table, point := map[rune]string{}, 0
	text, _ := gzip.NewReader(strings.NewReader(packedDecompositions)) // it is embedded
	for lines := bufio.NewScanner(text); lines.Scan(); {
		field, mapping, _ := strings.Cut(lines.Text(), ";")
		step, _ := strconv.Atoi(field)
		point += step
		table[rune(point)] = mapping
	}
	return table
})

// Decomposition returns one step of r's decomposition as UnicodeData.txt has it, such as "<super> 0032", or "".
func Decomposition(r rune) string {
	const first, last, vowels, finals = 0xac00, 0xd7a3, 21, 28
	if r < first || r > last {
		return decompositions()[r]
	}
	n := r - first // a Hangul syllable, which is given in full
	text := fmt.Sprintf("%04X %04X", 0x1100+n/(vowels*finals), 0x1161+n/finals%vowels)
	if n%finals != 0 {
		text += fmt.Sprintf(" %04X", 0x11a7+n%finals)
	}
	return text
}
