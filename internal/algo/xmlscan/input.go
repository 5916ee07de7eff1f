package xmlscan

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/meter"
)

// A Position counts lines from 1, characters within a line from 0, and the bytes of the input as it was given.
type Position struct {
	Line, Column, Byte int
}

// invalid stands in the text for input that is no character, so that the error comes in its turn.
const invalid = 0xff

// input is the document's bytes, and their text in UTF-8.
type input struct {
	text    string
	used    int    // how much of text has been read
	pending []byte // not yet decoded
	final   bool
	starved bool // what is left of text is no whole token

	sniffed   bool
	wide      bool // UTF-16
	bigEndian bool
	charmap   *[256]rune

	position  Position // of text[counted]
	counted   int
	afterCR   bool
	announced bool // the encoding is settled, whatever the document declares
}

// Begun reports whether any input has been given.
func (p *Parser) Begun() bool { return p.sniffed || len(p.pending) > 0 }

// Feed adds input, once Next has returned nil.
func (p *Parser) Feed(m meter.Meter, data string, final bool) error {
	if p.place == finished {
		return Finished
	}
	p.meter, p.fed = m, p.fed+len(data)
	if p.pending, p.final = p.appendText(p.pending, data), final; p.err != nil {
		return p.err
	}
	// Waiting for an unfinished token's text to double keeps a long token linear.
	if !final && (!p.Eager && len(p.pending) < len(p.text)-p.used || !p.sniffed && len(p.pending) < 3) {
		return nil
	}
	p.advance(p.used)
	if !p.sniffed {
		p.sniff()
	}
	p.decode()
	return p.err
}

// sniff tells the encoding from the first bytes, and skips a byte order mark.
func (p *Parser) sniff() {
	start := string(p.pending[:min(3, len(p.pending))])
	p.sniffed = true
	mark := 0
	switch {
	case strings.HasPrefix(start, "\xfe\xff"), strings.HasPrefix(start, "\xff\xfe"):
		p.wide, p.bigEndian, mark = true, start[0] == 0xfe, 2
	case start == "\xef\xbb\xbf":
		mark = 3
	case len(start) > 1 && (start[0] == 0 || start[1] == 0):
		p.wide, p.bigEndian = true, start[0] == 0
	}
	if mark > 0 {
		p.pending, p.position.Byte, p.position.Column = p.pending[mark:], mark, 1
	}
	p.announced = p.Encoding != ""
	if p.announced && !p.wide && mark == 0 {
		if name := strings.ToUpper(p.Encoding); strings.HasPrefix(name, "UTF-16") {
			p.wide, p.bigEndian = true, name != "UTF-16LE"
		} else {
			p.loadCharmap(p.Encoding)
		}
	}
}

func (p *Parser) loadCharmap(name string) {
	if strings.EqualFold(name, "UTF-8") {
		return
	}
	table, err := p.Charmap(name)
	if p.check(err) && table['<'] != '<' {
		p.check(UnknownEncoding)
	}
	p.charmap = table
}

// declareEncoding switches to the encoding that is named by a declaration, which ends at text[end].
func (p *Parser) declareEncoding(name string, end int) Code {
	upper := strings.ToUpper(name)
	switch {
	case p.announced:
	case p.wide != strings.HasPrefix(upper, "UTF-16"), upper == "UTF-16BE" && !p.bigEndian, upper == "UTF-16LE" && p.bigEndian:
		return IncorrectEncoding
	case !p.wide:
		if p.loadCharmap(name); p.err == nil && p.charmap != nil {
			rest := p.appendText(nil, p.text[end:])
			p.text, p.pending = p.text[:end], append(rest, p.pending...)
			p.text += p.decoded()
		}
	}
	return 0
}

// decode drops the text that has been read, and adds what is pending.
func (p *Parser) decode() {
	if rest := p.text[p.used:]; p.reserve(len(rest)) && p.check(p.meter.Spend(len(rest)/64)) {
		p.text, p.used, p.counted, p.eventAt, p.starved = rest+p.decoded(), 0, 0, 0, false
	}
}

// decoded takes the whole characters from pending.
func (p *Parser) decoded() string {
	data := p.pending
	if !p.reserve(len(data)) {
		return ""
	}
	if p.pending = nil; !p.wide && p.charmap == nil {
		return string(data)
	}
	var text []byte
	var one [utf8.UTFMax]byte
	for len(data) > 0 && p.check(p.meter.Spend(1)) {
		r, size := p.character(data)
		if size == 0 {
			if p.pending = append(p.pending, data...); p.final && len(data) > 1 {
				text = append(text, 0xe0) // the start of a character, and no more
			}
			break
		}
		if data = data[size:]; utf8.ValidRune(r) {
			text = p.appendText(text, string(utf8.AppendRune(one[:0], r)))
		} else {
			text = p.appendText(text, string([]byte{invalid}))
		}
	}
	return string(text)
}

// character decodes the start of data. Its size is 0 if more is needed.
func (in *input) character(data []byte) (r rune, size int) {
	if !in.wide {
		return in.charmap[data[0]], 1
	}
	unit := func(at int) rune {
		if in.bigEndian {
			return rune(data[at])<<8 | rune(data[at+1])
		}
		return rune(data[at+1])<<8 | rune(data[at])
	}
	switch {
	case len(data) < 2:
		return 0, 0
	case unit(0)&0xfc00 != 0xd800:
		return unit(0), 2
	case len(data) < 4:
		return 0, 0
	case unit(2)&0xfc00 != 0xdc00:
		return -1, 2
	}
	return utf16.DecodeRune(unit(0), unit(2)), 4
}

// advance counts on to text[to]. It never goes back.
func (in *input) advance(to int) Position {
	at := &in.position
	for ; in.counted < to; in.counted++ {
		b := in.text[in.counted]
		switch {
		case b == '\n' && in.afterCR:
		case b == '\n', b == '\r':
			at.Line, at.Column = at.Line+1, 0
		case utf8.RuneStart(b):
			at.Column++
		}
		in.afterCR = b == '\r'
		switch {
		case in.wide && b >= 0xf0:
			at.Byte += 4
		case in.wide && utf8.RuneStart(b):
			at.Byte += 2
		case !in.wide && (in.charmap == nil || utf8.RuneStart(b)):
			at.Byte++
		}
	}
	return *at
}
