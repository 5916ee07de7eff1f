// Package codec converts between Python text (see package ustr) and bytes in a named encoding.
//
// Bytes are passed as Go strings. Every conversion charges its meter for its work and its result.
package codec

import (
	"strings"

	"golang.org/x/text/encoding/charmap"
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
)

// A Codec is an encoding. It is a small immutable value.
type Codec struct {
	Name      string // as codecs.lookup reports it
	family    family
	bigEndian bool
	marked    bool // a stream starts with a byte order mark
	table     *charmap.Charmap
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
	case "utf8", "u8", "utf", "cp65001":
		return UTF8(), true
	case "utf8sig":
		return Codec{Name: "utf-8-sig", marked: true}, true
	case "ascii", "usascii", "us", "646", "ansix341968":
		return Codec{Name: "ascii", family: familyASCII}, true
	case "latin1", "latin", "l1", "iso88591", "8859", "cp819":
		return Codec{Name: "iso8859-1", family: familyLatin1}, true
	case "utf16", "u16":
		return Codec{Name: "utf-16", family: familyUTF16, marked: true}, true
	case "utf16le":
		return Codec{Name: "utf-16-le", family: familyUTF16}, true
	case "utf16be":
		return Codec{Name: "utf-16-be", family: familyUTF16, bigEndian: true}, true
	case "utf32", "u32":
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
	return lookupCharmap(key)
}

func normalize(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("-_ .", r) {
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
		return "charmap"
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
