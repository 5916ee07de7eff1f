package codec

import (
	"fmt"
	"unicode/utf16"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/algo/ucd"
	"github.com/coil/coil/internal/algo/ustr"
)

const byteOrderMark = 0xfeff

// Encode returns text in the encoding c, as a whole stream. The result may share text's memory.
func (c Codec) Encode(m meter.Meter, text string, errors Errors) (string, error) {
	return c.encode(m, text, errors, c.marked || c.foreign != nil)
}

// EncodeMore is [Codec.Encode] for text that continues a stream, so it writes no byte order mark.
func (c Codec) EncodeMore(m meter.Meter, text string, errors Errors) (string, error) {
	return c.encode(m, text, errors, false)
}

func (c Codec) encode(m meter.Meter, text string, errors Errors, mark bool) (string, error) {
	if c.foreign != nil {
		return c.foreign.Encode(m, text, errors.Name, mark)
	}
	if !mark && (c.family == familyUTF8 && ustr.IndexSurrogate(text) < 0 || c.ExtendsASCII() && ustr.IsASCII(text)) {
		return text, m.Spend(len(text) / 32)
	}
	e := encoder{Codec: c, output: output{meter: m}, errors: errors, text: text}
	if mark {
		e.put(byteOrderMark)
	}
	for e.offset < len(text) {
		if r, size := ustr.Decode(text[e.offset:]); e.accepts(r) {
			e.put(r)
			e.offset += size
			e.index++
		} else if err := e.repair(); err != nil {
			return "", err
		}
		if err := e.tick(); err != nil {
			return "", err
		}
	}
	return string(e.bytes), e.charge()
}

type encoder struct {
	Codec
	output
	errors        Errors
	text          string
	offset, index int // the position in text, in bytes and in code points
}

func (e *encoder) accepts(r rune) bool {
	switch e.family {
	case familyASCII:
		return r < 0x80
	case familyLatin1:
		return r < 0x100
	case familyCharmap:
		_, ok := e.table.code(r)
		return ok
	case familyEscape, familyRawEscape:
		return true
	}
	return !ustr.IsSurrogate(r)
}

func (e *encoder) put(r rune) {
	switch e.family {
	case familyUTF8:
		e.bytes = ustr.Append(e.bytes, r)
	case familyASCII, familyLatin1:
		e.bytes = append(e.bytes, byte(r))
	case familyCharmap:
		e.bytes = e.table.append(e.bytes, r)
	case familyUTF16:
		if r > 0xffff {
			var high rune
			high, r = utf16.EncodeRune(r)
			e.putUnit(high)
		}
		e.putUnit(r)
	case familyUTF32:
		e.putUnit(r)
	case familyEscape, familyRawEscape:
		e.bytes = appendEscaped(e.bytes, r, e.family == familyRawEscape)
	}
}

func (e *encoder) putUnit(unit rune) {
	size := e.unitSize()
	for i := range size {
		if e.bigEndian {
			i = size - 1 - i
		}
		e.bytes = append(e.bytes, byte(unit>>(8*i)))
	}
}

// putText writes a replacement, and reports whether all of it can be encoded.
func (e *encoder) putText(text string) bool {
	return ustr.All(text, e.accepts) && ustr.All(text, func(r rune) bool { e.put(r); return true })
}

// repair deals with the code point at the current position, which the encoding lacks.
func (e *encoder) repair() error {
	if r, size := ustr.Decode(e.text[e.offset:]); e.repairStandard(r) {
		e.offset += size
		e.index++
		return nil
	}
	fault := e.fault()
	repair, err := e.errors.lastResort(fault)
	if err != nil {
		return err
	}
	if repair.IsBytes {
		e.bytes = append(e.bytes, repair.Text...)
	} else if !e.putText(repair.Text) {
		return fault
	}
	if repair.Resume < e.index {
		e.offset, e.index = 0, 0
	}
	e.offset += ustr.Offset(e.text[e.offset:], repair.Resume-e.index)
	e.index = repair.Resume
	return nil
}

func (e *encoder) repairStandard(r rune) bool {
	switch e.errors.Name {
	case "ignore":
		return true
	case "replace":
		return e.putText("?")
	case "xmlcharrefreplace":
		return e.putText(fmt.Sprintf("&#%d;", r))
	case "namereplace":
		if name := ucd.Name(r); name != "" {
			return e.putText(`\N{` + name + "}")
		}
		fallthrough
	case "backslashreplace":
		return e.putText(string(ustr.AppendEscape(nil, r)))
	case "surrogateescape":
		if r >= 0xdc80 && r <= 0xdcff && e.unitSize() == 1 {
			e.bytes = append(e.bytes, byte(r))
			return true
		}
	case "surrogatepass":
		if e.family == familyUTF8 || e.unitSize() > 1 {
			e.put(r)
			return true
		}
	}
	return false
}

func (e *encoder) fault() *Error {
	fault := &Error{Encoding: e.label(), Input: e.text, Start: e.index, End: e.index + 1}
	if e.family == familyCharmap && e.table.multibyte {
		fault.Reason = "illegal multibyte sequence"
		return fault
	}
	if e.unitSize() == 1 {
		lacks := func(r rune) bool { return !e.accepts(r) }
		before, rest := e.text[:e.offset], e.text[e.offset:]
		fault.End = e.index + ustr.Count(rest[:len(rest)-len(ustr.TrimLeft(rest, lacks))])
		if e.family == familyCharmap && IsStandard(e.errors.Name) { // CPython repairs a whole run or none of it
			fault.Start -= ustr.Count(before[len(ustr.TrimRight(before, lacks)):])
		}
	}
	switch e.family {
	case familyASCII:
		fault.Reason = "ordinal not in range(128)"
	case familyLatin1:
		fault.Reason = "ordinal not in range(256)"
	case familyCharmap:
		fault.Reason = "character maps to <undefined>"
	default:
		fault.Reason = "surrogates not allowed"
	}
	return fault
}
