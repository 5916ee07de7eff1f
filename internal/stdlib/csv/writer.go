package csv

import (
	"slices"
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type writer struct {
	object.Header
	dialect *dialect
	write   value
	special [256]bool // the bytes that can begin a character that needs quotes or an escape
}

var writerType = object.Declare[writer]("_csv.writer", object.ObjectType, 0)

func (w *writer) Trace(walker *object.Walker) { walker.Add(w.dialect.Value(), w.write) }

func (*writer) Members() []def.Member {
	return []def.Member{
		def.Getter("dialect", func(_ *thread, w *writer) (*dialect, error) { return w.dialect, nil }),
		def.Func2("writerow(self, row, /)", writeRow),
		def.Proc2("writerows(self, rows, /)", func(t *thread, w *writer, rows value) error {
			return ops.Each(t, rows, func(row value) error {
				_, err := writeRow(t, w, row)
				return err
			})
		}),
	}
}

func newWriter(t *thread, file, base value, changes *object.Dict) (_ *writer, err error) {
	w := object.New[writer](t, writerType)
	if w.write, err = ops.LookupAttr(t, file, t.Intern("write")); err != nil {
		return nil, err
	}
	if w.write.IsNothing() || !ops.IsCallable(w.write) {
		return nil, t.TypeError(`argument 1 must have a "write" method`)
	}
	d, err := newDialect(t, base, changes)
	if err != nil {
		return nil, err
	}
	w.dialect = d
	for _, c := range [...]rune{d.delimiter, d.quote, d.escape, '\r', '\n'} {
		if c != unset {
			w.special[ustr.FromRune(c)[0]] = true
		}
	}
	for _, b := range []byte(d.terminator) {
		w.special[b] = utf8.RuneStart(b)
	}
	return w, nil
}

func writeRow(t *thread, w *writer, row value) (value, error) {
	if !ops.IsIterable(row) {
		return object.Nothing, t.Raise(errorType, "iterable expected, not %s", row.TypeName())
	}
	out := t.Builder()
	defer out.Discard()
	count, last := 0, object.None
	err := ops.Each(t, row, func(field value) error {
		if count, last = count+1, field; count > 1 {
			out.AddRune(w.dialect.delimiter)
		}
		return w.addField(t, &out, field)
	})
	if err == nil && count == 1 && len(out.Buf) == 0 {
		err = w.addEmpty(t, &out, last, "single empty field record must be quoted")
	}
	if err != nil {
		return object.Nothing, err
	}
	out.Add(w.dialect.terminator)
	line, err := out.Str()
	if err != nil {
		return object.Nothing, err
	}
	return t.Call(w.write, line)
}

// addEmpty writes an empty field where it would be lost without quotes.
func (w *writer) addEmpty(t *thread, out *object.Builder, field value, refusal string) error {
	d := w.dialect
	if d.quoting == quoteNone || field.IsNone() && (d.quoting == quoteStrings || d.quoting == quoteNotNull) {
		return t.Raise(errorType, "%s", refusal)
	}
	out.AddRune(d.quote)
	out.AddRune(d.quote)
	return out.Err()
}

// alwaysQuotes reports whether field is quoted whatever its text.
func (d *dialect) alwaysQuotes(t *thread, field value) bool {
	switch d.quoting {
	case quoteNonNumeric:
		cls := field.Type()
		return !ops.IsIndex(field) && !field.IsA(object.ComplexType) &&
			cls.Lookup(t.Intern("__float__")).IsNothing() && cls.Lookup(t.Intern("__int__")).IsNothing()
	case quoteStrings:
		return field.IsA(object.StrType)
	case quoteNotNull:
		return !field.IsNone()
	}
	return d.quoting == quoteAll
}

func (w *writer) addField(t *thread, out *object.Builder, field value) error {
	d := w.dialect
	text, isText := field.AsString()
	if !isText && !field.IsNone() {
		s, err := ops.Str(t, field)
		if err != nil {
			return err
		}
		text = s.String()
	}
	if text == "" && d.delimiter == ' ' && d.skipSpace {
		return w.addEmpty(t, out, field, "empty field must be quoted if delimiter is a space and skipinitialspace is true")
	}
	start := len(out.Buf)
	quoted, err := w.addEscaped(t, out, text)
	if err != nil || !quoted && !d.alwaysQuotes(t, field) {
		return err
	}
	if quote := ustr.Append(make([]byte, 0, utf8.UTFMax), d.quote); out.Grow(2 * len(quote)) {
		out.Buf = append(slices.Insert(out.Buf, start, quote...), quote...)
	}
	return out.Err()
}

// addEscaped writes text with its escapes, and reports whether it also needs quotes.
func (w *writer) addEscaped(t *thread, out *object.Builder, text string) (quoted bool, err error) {
	d, done := w.dialect, 0
	for i := 0; i < len(text); i++ {
		if !w.special[text[i]] {
			continue
		}
		c, _ := ustr.Decode(text[i:])
		prefix := rune(unset)
		switch breaks := c == d.delimiter || c == '\r' || c == '\n' || d.inTerminator(c); {
		case c == d.quote && d.doubleQuote && d.quoting != quoteNone:
			prefix, quoted = d.quote, true
		case c == d.quote || c == d.escape || breaks && d.quoting == quoteNone:
			if prefix = d.escape; prefix == unset {
				return false, t.Raise(errorType, "need to escape, but no escapechar set")
			}
		case breaks:
			quoted = true
		}
		if prefix != unset {
			out.Add(text[done:i])
			out.AddRune(prefix)
			done = i
		}
		if err := t.Spend(1 + len(d.terminator)>>6); err != nil {
			return false, err
		}
	}
	if out.Add(text[done:]); out.Err() != nil {
		return false, out.Err()
	}
	return quoted, t.Spend(len(text) / 16)
}
