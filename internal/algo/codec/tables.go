package codec

import (
	"bufio"
	"compress/gzip"
	"embed"
	"encoding/binary"
	"maps"
	"math/bits"
	"strings"
	"sync"
)

// files is made by tools/codecs/tables.py. Each line of names.txt is an encoding's name and its aliases.
// NAME.gz holds a line with the name that Python reports and the name of a base table, if there is one; then two
// lists of changes, in varints. The first makes the decoding map from the base's, and the second makes the encoding
// map from the inverse of that. A code is its bytes read as a big-endian number.
//
//go:embed tables
var files embed.FS

// Names returns the text of names.txt.
func Names() string {
	text, _ := files.ReadFile("tables/names.txt") // it is embedded
	return string(text)
}

// An encoding is a line of names.txt. Its table, which is nil if it has none, is unpacked when it is first wanted,
// and then shared by all instances.
type encoding struct {
	name  string
	table func() *table
}

var encodings = sync.OnceValue(func() map[string]encoding {
	all := map[string]encoding{}
	for line := range strings.Lines(Names()) {
		names := strings.Fields(line)
		e := encoding{names[0], sync.OnceValue(func() *table { return loadTable(names[0]) })}
		for _, name := range names {
			all[normalize(name)] = e
		}
	}
	return all
})

// A table is an encoding in which each character has a code of its own, of one to four bytes.
type table struct {
	name      string
	multibyte bool
	single    [256]rune // -1 if the byte is no character alone
	asIs      [128]bool // the ASCII character is its own code, which saves a look in encoding
	decoding  map[uint32]uint32
	encoding  map[uint32]uint32
}

func loadTable(name string) *table {
	file, err := files.Open("tables/" + name + ".gz")
	if err != nil {
		return nil
	}
	unpacked, _ := gzip.NewReader(file) // it is embedded
	data := bufio.NewReader(unpacked)
	header, _ := data.ReadString('\n')
	names := strings.Fields(header)
	t := &table{name: names[0], decoding: map[uint32]uint32{}, encoding: map[uint32]uint32{}}
	if len(names) > 1 {
		maps.Copy(t.decoding, loadTable(names[1]).decoding)
	}
	applyChanges(t.decoding, data)
	for code, r := range t.decoding {
		t.encoding[r], t.multibyte = max(code, t.encoding[r]), t.multibyte || code > 0xff
	}
	applyChanges(t.encoding, data)
	for b := range t.single {
		t.single[b] = -1
		if r, ok := t.decoding[uint32(b)]; ok {
			t.single[b] = rune(r)
		}
	}
	for r := range uint32(len(t.asIs)) {
		code, ok := t.encoding[r]
		t.asIs[r] = ok && code == r
	}
	return t
}

// applyChanges reads a count, the steps between that many keys, and the steps between their values. -1 deletes.
func applyChanges(to map[uint32]uint32, data *bufio.Reader) {
	next := func() int64 {
		n, _ := binary.ReadVarint(data)
		return n
	}
	keys := make([]uint32, next())
	var key, value int64
	for i := range keys {
		key += next()
		keys[i] = uint32(key)
	}
	for _, key := range keys {
		if value += next(); value < 0 {
			delete(to, key)
		} else {
			to[key] = uint32(value)
		}
	}
}

// GB 18030 numbers the characters beyond U+FFFF in order, with four digits of these origins and bases.
var (
	astralOrigins = [4]rune{0x90, '0', 0x81, '0'}
	astralBases   = [4]rune{0xe4 - 0x90, 10, 126, 10}
)

func (t *table) scan(data string) unit {
	if r := t.single[data[0]]; r >= 0 {
		return unit{r: r, size: 1}
	}
	if !t.multibyte {
		return unit{size: 1, reason: "character maps to <undefined>"}
	}
	size := 2
	if t.name == "euc_jp" && data[0] == 0x8f {
		size = 3
	} else if t.name == "gb18030" && len(data) > 1 && data[1] >= '0' && data[1] <= '9' {
		size = 4
	}
	if len(data) < size {
		return unit{size: len(data), reason: "incomplete multibyte sequence", incomplete: true}
	}
	code, astral, isAstral := uint32(0), rune(0), size == 4
	for i := range size {
		digit := rune(data[i]) - astralOrigins[i]
		code, astral = code<<8|uint32(data[i]), astral*astralBases[i]+digit
		isAstral = isAstral && digit >= 0 && digit < astralBases[i]
	}
	if r, ok := t.decoding[code]; ok {
		return unit{r: rune(r), size: size}
	}
	if isAstral && astral < 0x100000 {
		return unit{r: 0x10000 + astral, size: size}
	}
	return unit{size: 1, reason: "illegal multibyte sequence"}
}

func (t *table) code(r rune) (code uint32, ok bool) {
	if int(r) < len(t.asIs) && t.asIs[r] {
		return uint32(r), true
	}
	if r <= 0xffff || t.name != "gb18030" {
		code, ok = t.encoding[uint32(r)]
		return code, ok
	}
	r -= 0x10000
	for i := 3; i >= 0; i-- {
		code, r = code>>8|uint32(astralOrigins[i]+r%astralBases[i])<<24, r/astralBases[i]
	}
	return code, true
}

func (t *table) append(to []byte, r rune) []byte {
	code, _ := t.code(r)
	for shift := (bits.Len32(code|1) - 1) &^ 7; shift >= 0; shift -= 8 {
		to = append(to, byte(code>>shift))
	}
	return to
}
