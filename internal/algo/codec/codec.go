// Package codec converts between Python text (see package ustr) and bytes in a named encoding.
//
// Bytes are passed as Go strings. Every conversion charges its meter for its work and its result.
package codec

import (
	"strings"

	"github.com/coil/coil/internal/algo/meter"
)

type family uint8

const (
	familyUTF8 family = iota
	familyASCII
	familyLatin1
	familyCharmap
	familyUTF16
	familyUTF32
	familyEscape
	familyRawEscape
	familyForeign
)

// A Codec is an encoding. It is a small immutable value.
type Codec struct {
	Name      string // as codecs.lookup reports it
	family    family
	bigEndian bool
	marked    bool    // a stream starts with a byte order mark
	table     *table  `copy:"share"`
	foreign   Foreign `copy:"boxed"`
}

// A Foreign converts the pieces of one stream in an encoding that this package lacks. It must be comparable.
// A decoder's state is 0 at the start of the stream.
type Foreign interface {
	Encode(m meter.Meter, text, errors string, first bool) (string, error)
	Decode(m meter.Meter, data, errors string, final bool, state int) (text string, used, after int, err error)
}

// Delegate returns a codec that leaves its work to f.
func Delegate(name string, f Foreign) Codec {
	return Codec{Name: name, family: familyForeign, foreign: f}
}

// UTF8 returns the default codec.
func UTF8() Codec { return Codec{Name: "utf-8"} }

// IsUTF8 reports whether c is plain UTF-8, in which text without surrogates is its own encoding.
func (c Codec) IsUTF8() bool { return c.family == familyUTF8 && !c.marked }

// ExtendsASCII reports whether ASCII text is its own encoding in c.
func (c Codec) ExtendsASCII() bool { return c.family <= familyLatin1 && !c.marked }

// Lookup finds a codec by any of its names, ignoring case and punctuation.
func Lookup(name string) (Codec, bool) {
	if name == "utf-8" {
		return UTF8(), true
	}
	if len(name) > maxName {
		return Codec{}, false
	}
	key := normalize(name)
	switch key {
	case "utf8":
		return UTF8(), true
	case "utf8sig":
		return Codec{Name: "utf-8-sig", marked: true}, true
	case "ascii", "usascii":
		return Codec{Name: "ascii", family: familyASCII}, true
	case "latin1", "iso88591":
		return Codec{Name: "iso8859-1", family: familyLatin1}, true
	case "utf16":
		return Codec{Name: "utf-16", family: familyUTF16, marked: true}, true
	case "utf16le":
		return Codec{Name: "utf-16-le", family: familyUTF16}, true
	case "utf16be":
		return Codec{Name: "utf-16-be", family: familyUTF16, bigEndian: true}, true
	case "utf32":
		return Codec{Name: "utf-32", family: familyUTF32, marked: true}, true
	case "utf32le":
		return Codec{Name: "utf-32-le", family: familyUTF32}, true
	case "utf32be":
		return Codec{Name: "utf-32-be", family: familyUTF32, bigEndian: true}, true
	case "unicodeescape":
		return Codec{Name: "unicode-escape", family: familyEscape}, true
	case "rawunicodeescape":
		return Codec{Name: "raw-unicode-escape", family: familyRawEscape}, true
	}
	e, known := encodings()[key]
	switch {
	case known && e.table() != nil:
		return Codec{Name: e.table().name, family: familyCharmap, table: e.table()}, true
	case known && normalize(e.name) != key:
		return Lookup(e.name)
	}
	return Codec{}, false
}

func normalize(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("-_ .:", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// label is how errors name the codec.
func (c Codec) label() string {
	switch c.family {
	case familyUTF8:
		return "utf-8"
	case familyLatin1:
		return "latin-1"
	case familyCharmap:
		if !c.table.multibyte {
			return "charmap"
		}
	case familyEscape, familyRawEscape:
		return normalize(c.Name)
	}
	return c.Name
}

// unitSize is the number of bytes in one code unit.
func (c Codec) unitSize() int {
	switch c.family {
	case familyUTF16:
		return 2
	case familyUTF32:
		return 4
	}
	return 1
}

// maxName is far longer than the name of any encoding, however it is spelt.
const maxName = 256
