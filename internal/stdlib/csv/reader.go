package csv

import (
	"slices"
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// place is where in a record the reader is.
type place uint8

const (
	beforeRecord place = iota
	beforeField
	inPlain
	afterPlainEscape
	afterEscapedBreak // in a plain field that has held a line break, so that the end of a line does not end it
	inQuotes
	afterQuotedEscape
	afterQuote // which either closed the field or is the first of two
	afterRecord
)

// endOfLine follows the characters of each line.
const endOfLine = -2

type reader struct {
	object.Header
	dialect *dialect
	lines   value
	state   *state
	lineNum int
	busy    bool

	place  place
	record *object.List
	field  []byte
	length int // of field, in characters
	quoted bool
}

var readerType = object.DeclareIterator[reader]("_csv.reader", 0)

func (r *reader) Trace(w *object.Walker) {
	w.Add(r.dialect.Value(), r.lines, r.record.Value())
	w.Bytes(cap(r.field))
}

func (*reader) Members() []def.Member {
	return []def.Member{
		def.Getter("dialect", func(_ *thread, r *reader) (*dialect, error) { return r.dialect, nil }),
		def.Getter("line_num", func(_ *thread, r *reader) (int, error) { return r.lineNum, nil }),
	}
}

func newReader(t *thread, file, base value, changes *object.Dict) (_ *reader, err error) {
	r := object.New[reader](t, readerType)
	r.state = stateOf(t)
	if r.lines, err = ops.Iter(t, file); err == nil {
		r.dialect, err = newDialect(t, base, changes)
	}
	return r, err
}

// Next reads lines until a record is complete.
func (r *reader) Next(t *thread) (value, error) {
	if r.busy {
		return object.Nothing, t.Raise(errorType, "iterator has already advanced the reader")
	}
	r.busy = true
	defer func() { r.busy = false }()
	width := 0 // records tend to be alike
	if r.record != nil {
		width = min(len(r.record.Items), 256)
	}
	r.place, r.record, r.field, r.length, r.quoted = beforeRecord, t.NewList(width), r.field[:0], 0, false
	r.record.Items = r.record.Items[:0]
	for {
		line, err := ops.Next(t, r.lines)
		switch {
		case err != nil:
		case !line.IsNothing():
			err = r.readLine(t, line)
		case r.length == 0 && r.place != inQuotes:
			return object.Nothing, nil
		case r.dialect.strict:
			err = t.Raise(errorType, "unexpected end of data")
		default:
			err = r.endField(t, beforeRecord)
		}
		if err != nil {
			return object.Nothing, err
		}
		if r.place == beforeRecord {
			return r.record.Value(), nil
		}
	}
}

func (r *reader) readLine(t *thread, v value) error {
	line, ok := v.AsString()
	if !ok {
		return t.Raise(errorType, "iterator should return strings, not %s (the file should be opened in text mode)", v.TypeName())
	}
	r.lineNum++
	if room := cap(r.field) - len(r.field); room <= len(line) {
		if err := t.Reserve(2*len(r.field) + len(line)); err != nil {
			return err
		}
		r.field = slices.Grow(r.field, len(line)+1)
	}
	for line != "" {
		if r.place == inPlain || r.place == inQuotes {
			run := r.dialect.ordinaryPrefix(line, r.place == inQuotes)
			r.field, r.length, line = append(r.field, line[:run]...), r.length+run, line[run:]
			if err := t.Spend(run / 16); err != nil {
				return err
			}
			if line == "" {
				break
			}
		}
		c, size := ustr.Decode(line)
		if err := r.step(t, c); err != nil {
			return err
		}
		line = line[size:]
	}
	return r.step(t, endOfLine)
}

// ordinaryPrefix returns how many leading bytes of s are ASCII and mean nothing special in a field.
func (d *dialect) ordinaryPrefix(s string, quoted bool) int {
	closer := d.delimiter
	if quoted {
		closer = d.quote
	}
	for i := 0; i < len(s); i++ {
		if c := rune(s[i]); c == closer || c == d.escape || c <= '\r' || c >= utf8.RuneSelf {
			return i
		}
	}
	return len(s)
}

// step takes one character, or endOfLine.
func (r *reader) step(t *thread, c rune) error {
	if r.length > r.state.fieldLimit && r.length > 0 {
		return t.Raise(errorType, "field larger than field limit (%d)", r.state.fieldLimit)
	}
	d, isBreak := r.dialect, c == '\n' || c == '\r'
	isQuote := c == d.quote && d.quoting != quoteNone
	switch r.place {
	case beforeRecord, afterRecord:
		switch {
		case c == endOfLine:
			r.place = beforeRecord
		case isBreak:
			r.place = afterRecord
		case r.place == afterRecord:
			return t.Raise(errorType, "new-line character seen in unquoted field - do you need to open the file with newline=''?")
		default:
			r.place = beforeField
			return r.step(t, c)
		}
	case beforeField:
		if isQuote {
			r.place, r.quoted = inQuotes, true
		} else if c != ' ' || !d.skipSpace {
			r.place = inPlain
			return r.stepPlain(t, c)
		}
	case inPlain:
		return r.stepPlain(t, c)
	case afterEscapedBreak:
		if c != endOfLine {
			return r.stepPlain(t, c)
		}
	case afterPlainEscape:
		if r.add(c, inPlain); isBreak {
			r.place = afterEscapedBreak
		}
	case afterQuotedEscape:
		r.add(c, inQuotes)
	case inQuotes:
		switch {
		case c == d.escape:
			r.place = afterQuotedEscape
		case isQuote && d.doubleQuote:
			r.place = afterQuote
		case isQuote:
			r.place = inPlain
		case c != endOfLine:
			r.add(c, inQuotes)
		}
	case afterQuote:
		switch {
		case isQuote:
			r.add(c, inQuotes)
		case c == d.delimiter || isBreak || c == endOfLine:
			return r.stepPlain(t, c)
		case d.strict:
			return t.Raise(errorType, "'%s' expected after '%s'", ustr.FromRune(d.delimiter), ustr.FromRune(d.quote))
		default:
			r.add(c, inPlain)
		}
	}
	return t.Spend(1)
}

func (r *reader) stepPlain(t *thread, c rune) error {
	switch c {
	case endOfLine:
		return r.endField(t, beforeRecord)
	case '\n', '\r':
		return r.endField(t, afterRecord)
	case r.dialect.delimiter:
		return r.endField(t, beforeField)
	case r.dialect.escape:
		r.place = afterPlainEscape
	default:
		r.add(c, r.place)
	}
	return t.Spend(1)
}

func (r *reader) add(c rune, next place) {
	if c == endOfLine {
		c = '\n'
	}
	r.field, r.length, r.place = ustr.Append(r.field, c), r.length+1, next
}

func (r *reader) endField(t *thread, next place) (err error) {
	v, how := t.StrFromBytes(r.field), r.dialect.quoting
	switch {
	case r.quoted:
	case r.length == 0 && (how == quoteStrings || how == quoteNotNull):
		v = object.None
	case r.length > 0 && (how == quoteStrings || how == quoteNonNumeric):
		if v, err = t.Call(object.FloatType.Value(), v); err != nil {
			return err
		}
	}
	r.field, r.length, r.quoted, r.place = r.field[:0], 0, false, next
	if err := r.record.Append(t, v); err != nil {
		return err
	}
	return t.Spend(1)
}
