package codec

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/algo/ustr"
)

// Decode returns the text of a whole stream. The result may share data's memory.
func (c Codec) Decode(m meter.Meter, data string, errors Errors) (string, error) {
	d := c.NewDecoder()
	d.lenient = true
	text, _, err := d.Decode(m, data, errors, true)
	return text, err
}

// A Decoder decodes a stream piece by piece. It holds no input, so a copy is a snapshot of its state.
type Decoder struct {
	codec   Codec
	started bool // the place of a byte order mark is behind
	lenient bool // UTF-16 and UTF-32 without a mark are little-endian, not an error
	shift   int  // the state of a foreign decoder
}

// NewDecoder returns a decoder at the start of a stream.
func (c Codec) NewDecoder() Decoder { return Decoder{codec: c, started: !c.marked} }

// State packs the decoder's state into two bits, of which 0 is the start of a stream.
func (d *Decoder) State() int {
	switch {
	case !d.codec.marked || !d.started:
		return 0
	case d.codec.bigEndian:
		return 2
	}
	return 1
}

// SkipStart tells the decoder that what follows is not the start of the stream.
func (d *Decoder) SkipStart() { d.started, d.shift = true, 0 }

// IsShiftedAfter reports whether what follows data could be read only by a decoder that has seen data.
func (d Decoder) IsShiftedAfter(m meter.Meter, data string, errors Errors) (bool, error) {
	if d.codec.foreign == nil {
		return false, nil
	}
	_, used, err := d.Decode(m, data, errors, false)
	return d.shift != 0 || used < len(data), err
}

// SetState returns to a state that [Decoder.State] gave.
func (d *Decoder) SetState(state int) {
	if d.codec.marked {
		d.started, d.codec.bigEndian = state != 0, state == 2
	}
}

// Decode returns the text of data[:used]. Unless final is set, an incomplete sequence at the end is left for
// the caller to pass again with what follows it. The result may share data's memory.
func (d *Decoder) Decode(m meter.Meter, data string, errors Errors, final bool) (text string, used int, err error) {
	if d.codec.foreign != nil {
		text, used, d.shift, err = d.codec.foreign.Decode(m, data, errors.Name, final, d.shift)
		return text, used, err
	}
	if !d.started {
		if used = d.skipMark(data, final); !d.started {
			return "", 0, nil
		}
		if size := d.codec.unitSize(); used == 0 && size > 1 && len(data) >= size && !d.lenient {
			d.started = false
			return "", 0, &Error{Encoding: d.codec.Name, Decoding: true, Input: data, End: size, Reason: "Stream does not start with BOM"}
		}
	}
	c := d.codec
	if c.family == familyUTF8 {
		// Positions in errors count from after the mark.
		text, n, err := c.decodeUTF8(m, data[used:], errors, final)
		return text, used + n, err
	}
	if c.ExtendsASCII() && ustr.IsASCII(data) {
		return data, len(data), m.Spend(len(data) / 32)
	}
	return c.decodeFrom(m, data, used, errors, final)
}

func (d *Decoder) skipMark(data string, final bool) int {
	little, big := "\xef\xbb\xbf", "\xef\xbb\xbf"
	switch d.codec.family {
	case familyUTF16:
		little, big = "\xff\xfe", "\xfe\xff"
	case familyUTF32:
		little, big = "\xff\xfe\x00\x00", "\x00\x00\xfe\xff"
	}
	if len(data) < len(little) && (data == "" || !final && (strings.HasPrefix(little, data) || strings.HasPrefix(big, data))) {
		return 0
	}
	d.started = true
	if !strings.HasPrefix(data, little) && !strings.HasPrefix(data, big) {
		return 0
	}
	d.codec.bigEndian = !strings.HasPrefix(data, little)
	return len(little)
}

func (c Codec) decodeUTF8(m meter.Meter, data string, errors Errors, final bool) (string, int, error) {
	whole := data
	if !final {
		for i := len(data) - 1; i >= max(0, len(data)-3) && data[i] >= utf8.RuneSelf; i-- {
			if utf8.RuneStart(data[i]) {
				if scanUTF8(data[i:]).incomplete {
					whole = data[:i]
				}
				break
			}
		}
	}
	if utf8.ValidString(whole) {
		return whole, len(whole), m.Spend(len(whole) / 32)
	}
	return c.decodeFrom(m, data, 0, errors, final)
}

// A unit is the outcome of reading at one position: a code point, or the reason why size bytes are not one.
type unit struct {
	r          rune
	twice      bool // the input stands for two of r
	size       int
	reason     string
	incomplete bool // more input could change the outcome
}

// noRune is the code point of valid input that stands for nothing.
const noRune = -1

func (c Codec) decodeFrom(m meter.Meter, data string, at int, errors Errors, final bool) (string, int, error) {
	out := output{meter: m}
	for at < len(data) {
		u := c.scan(data[at:])
		if u.incomplete && !final {
			break
		}
		if u.reason != "" {
			var err error
			if at, err = c.repair(&out, data, at, u, errors); err != nil {
				return "", 0, err
			}
		} else {
			if at += u.size; u.r != noRune {
				out.bytes = ustr.Append(out.bytes, u.r)
			}
			if u.twice {
				out.bytes = ustr.Append(out.bytes, u.r)
			}
		}
		if err := out.tick(); err != nil {
			return "", 0, err
		}
	}
	return string(out.bytes), at, out.charge()
}

func (c Codec) scan(data string) unit {
	switch c.family {
	case familyUTF8:
		return scanUTF8(data)
	case familyASCII:
		if data[0] >= utf8.RuneSelf {
			return unit{size: 1, reason: "ordinal not in range(128)"}
		}
	case familyCharmap:
		return c.table.scan(data)
	case familyUTF16:
		return c.scanUTF16(data)
	case familyUTF32:
		return c.scanUTF32(data)
	case familyEscape, familyRawEscape:
		return scanEscape(data, c.family == familyRawEscape)
	}
	return unit{r: rune(data[0]), size: 1}
}

func scanUTF8(data string) unit {
	if r, size := utf8.DecodeRuneInString(data); r != utf8.RuneError || size > 1 {
		return unit{r: r, size: size}
	}
	if data[0] < 0xc2 || data[0] > 0xf4 {
		return unit{size: 1, reason: "invalid start byte"}
	}
	if !utf8.FullRuneInString(data) {
		return unit{size: len(data), reason: "unexpected end of data", incomplete: true}
	}
	size := 1
	for !utf8.FullRuneInString(data[:size+1]) {
		size++
	}
	// The start of a surrogate may yet be completed for the handler surrogatepass.
	return unit{size: size, reason: "invalid continuation byte", incomplete: len(data) == 2 && data[0] == 0xed && data[1]&0xe0 == 0xa0}
}

func (c Codec) readUnit(data string) (unit uint32) {
	size := c.unitSize()
	for i := range size {
		if !c.bigEndian {
			i = size - 1 - i
		}
		unit = unit<<8 | uint32(data[i])
	}
	return unit
}

func (c Codec) scanUTF16(data string) unit {
	if len(data) < 2 {
		return unit{size: len(data), reason: "truncated data", incomplete: true}
	}
	first := rune(c.readUnit(data))
	switch {
	case !ustr.IsSurrogate(first):
		return unit{r: first, size: 2}
	case first >= 0xdc00:
		return unit{size: 2, reason: "illegal encoding"}
	case len(data) < 4:
		return unit{size: len(data), reason: "unexpected end of data", incomplete: true}
	}
	if r := utf16.DecodeRune(first, rune(c.readUnit(data[2:]))); r != utf8.RuneError {
		return unit{r: r, size: 4}
	}
	return unit{size: 2, reason: "illegal UTF-16 surrogate"}
}

func (c Codec) scanUTF32(data string) unit {
	if len(data) < 4 {
		return unit{size: len(data), reason: "truncated data", incomplete: true}
	}
	point := c.readUnit(data)
	switch {
	case point > unicode.MaxRune:
		return unit{size: 4, reason: "code point not in range(0x110000)"}
	case ustr.IsSurrogate(rune(point)):
		return unit{size: 4, reason: "code point in surrogate code point range(0xd800, 0xe000)"}
	}
	return unit{r: rune(point), size: 4}
}

// repair deals with the bad unit at data[at:], and returns where to go on.
func (c Codec) repair(out *output, data string, at int, u unit, errors Errors) (int, error) {
	end := at + u.size
	switch errors.Name {
	case "ignore":
		return end, nil
	case "replace":
		out.bytes = ustr.Append(out.bytes, utf8.RuneError)
		return end, nil
	case "backslashreplace":
		for i := at; i < end; i++ {
			out.bytes = ustr.AppendEscape(out.bytes, rune(data[i]))
		}
		return end, nil
	case "surrogateescape":
		i := at
		for ; i < end && data[i] >= utf8.RuneSelf; i++ {
			out.bytes = ustr.Append(out.bytes, 0xdc00+rune(data[i]))
		}
		if i > at {
			return i, nil
		}
	case "surrogatepass":
		if r, size := c.scanSurrogate(data[at:]); ustr.IsSurrogate(r) {
			out.bytes = ustr.Append(out.bytes, r)
			return at + size, nil
		}
	}
	label := c.label()
	if c.marked && c.bigEndian && c.unitSize() > 1 {
		label += "-be"
	} else if c.marked && c.unitSize() > 1 {
		label += "-le"
	}
	repair, err := errors.lastResort(&Error{Encoding: label, Decoding: true, Input: data, Start: at, End: end, Reason: u.reason})
	out.bytes = append(out.bytes, repair.Text...)
	return repair.Resume, err
}

func (c Codec) scanSurrogate(data string) (rune, int) {
	if size := c.unitSize(); size > 1 && len(data) >= size {
		return rune(c.readUnit(data)), size
	}
	if c.family == familyUTF8 {
		return ustr.Decode(data)
	}
	return noRune, 0
}
