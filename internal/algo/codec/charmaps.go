package codec

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// A codePage is a single-byte encoding; aliases are normalised and separated by spaces.
type codePage struct {
	name, aliases string
	table         *charmap.Charmap
}

func lookupCharmap(key string) (Codec, bool) {
	for _, prefix := range [...]string{"windows", "ibm", "cp"} {
		key = strings.TrimPrefix(key, prefix)
	}
	for _, page := range [...]codePage{
		{"cp1250", "1250", charmap.Windows1250},
		{"cp1251", "1251", charmap.Windows1251},
		{"cp1252", "1252", charmap.Windows1252},
		{"cp1253", "1253", charmap.Windows1253},
		{"cp1254", "1254", charmap.Windows1254},
		{"cp1255", "1255", charmap.Windows1255},
		{"cp1256", "1256", charmap.Windows1256},
		{"cp1257", "1257", charmap.Windows1257},
		{"cp1258", "1258", charmap.Windows1258},
		{"cp037", "037", charmap.CodePage037},
		{"cp437", "437", charmap.CodePage437},
		{"cp850", "850", charmap.CodePage850},
		{"cp852", "852", charmap.CodePage852},
		{"cp855", "855", charmap.CodePage855},
		{"cp858", "858", charmap.CodePage858},
		{"cp860", "860", charmap.CodePage860},
		{"cp862", "862", charmap.CodePage862},
		{"cp863", "863", charmap.CodePage863},
		{"cp865", "865", charmap.CodePage865},
		{"cp866", "866", charmap.CodePage866},
		{"cp874", "874", charmap.Windows874},
		{"cp1140", "1140", charmap.CodePage1140},
		{"iso8859-2", "iso88592 latin2 l2", charmap.ISO8859_2},
		{"iso8859-3", "iso88593 latin3 l3", charmap.ISO8859_3},
		{"iso8859-4", "iso88594 latin4 l4", charmap.ISO8859_4},
		{"iso8859-5", "iso88595 cyrillic", charmap.ISO8859_5},
		{"iso8859-6", "iso88596 arabic", charmap.ISO8859_6},
		{"iso8859-7", "iso88597 greek", charmap.ISO8859_7},
		{"iso8859-8", "iso88598 hebrew", charmap.ISO8859_8},
		{"iso8859-9", "iso88599 latin5 l5", charmap.ISO8859_9},
		{"iso8859-10", "iso885910 latin6 l6", charmap.ISO8859_10},
		{"iso8859-13", "iso885913 latin7 l7", charmap.ISO8859_13},
		{"iso8859-14", "iso885914 latin8 l8", charmap.ISO8859_14},
		{"iso8859-15", "iso885915 latin9 l9", charmap.ISO8859_15},
		{"iso8859-16", "iso885916 latin10 l10", charmap.ISO8859_16},
		{"koi8-r", "koi8r", charmap.KOI8R},
		{"mac-roman", "macroman macintosh", charmap.Macintosh},
		{"mac-cyrillic", "maccyrillic", charmap.MacintoshCyrillic},
	} {
		for alias := range strings.FieldsSeq(page.aliases) {
			if alias == key {
				return Codec{Name: page.name, family: familyCharmap, table: page.table}, true
			}
		}
	}
	return Codec{}, false
}

// holamHaser is in the web's cp1255, but not in Python's.
const holamHaser = 0x5ba

// keepsControl reports whether r is a C1 control that c maps to itself, which the tables of ISO 8859 leave out.
func (c Codec) keepsControl(r rune) bool {
	return r >= 0x80 && r < 0xa0 && strings.HasPrefix(c.Name, "iso8859")
}

func (c Codec) decodeByte(b byte) (rune, bool) {
	r := c.table.DecodeByte(b)
	if r == utf8.RuneError || r == holamHaser {
		return rune(b), c.keepsControl(rune(b))
	}
	return r, true
}

func (c Codec) encodeByte(r rune) (byte, bool) {
	if b, ok := c.table.EncodeRune(r); ok && r != holamHaser {
		return b, true
	}
	return byte(r), c.keepsControl(r)
}
