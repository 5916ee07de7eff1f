package re

import (
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/regex"
	"github.com/coil/coil/internal/types/bytestype"
)

// subject is a str or a bytes-like object as the matcher sees it. Offsets into data are in bytes; indexes are Python's.
type subject struct {
	source value
	data   string
	str    *object.Str // nil for bytes
	// buffer is set if data is memory that source may change, or move away from. Any bytes are safe to match.
	buffer *byte `copy:"share"`
	size   int   // of all that buffer keeps alive
}

func subjectOf(t *thread, v value) (subject, error) {
	if v.Kind() == object.KindStr {
		return subject{source: v, data: v.Str().String(), str: v.Str()}, nil
	}
	if s, ok := object.As[object.Str](v); ok {
		return subject{source: v, data: s.String(), str: s}, nil
	}
	if b, ok := object.As[object.Bytes](v); ok {
		return subject{source: v, data: b.S}, nil
	}
	b, ok := v.AsBytes()
	if !ok {
		return subject{}, t.TypeError("expected string or bytes-like object, got '%s'", v.TypeName())
	}
	s := subject{source: v}
	if len(b) > 0 {
		s.data, _ = v.PeekBytes()
		s.buffer, s.size = &b[0], cap(b)
		if view, ok := object.As[bytestype.View](v); ok {
			s.size = max(s.size, view.Underlying())
		}
	}
	return s, nil
}

func (s *subject) trace(w *object.Walker) {
	w.Add(s.source)
	if s.buffer != nil {
		w.Once(s.buffer, s.size)
	}
}

// Copied implements object.Copied: data must not stay in memory that the original's source may change.
func (s *subject) Copied(c *object.Copier) {
	if s.buffer != nil {
		c.Charge(len(s.data))
		s.data, s.buffer, s.size = strings.Clone(s.data), new(byte), len(s.data)
	}
}

func (s *subject) length() int {
	if s.str != nil {
		return s.str.Len()
	}
	return len(s.data)
}

func (s *subject) offset(index int) int {
	if s.str != nil {
		return s.str.Offset(index)
	}
	return index
}

func (s *subject) index(offset int) int {
	if offset <= 0 || s.length() == len(s.data) {
		return offset
	}
	return s.str.Index(offset)
}

// slice returns the text between two offsets.
func (s *subject) slice(t *thread, from, to int) (value, error) {
	if k := s.source.Kind(); to-from == len(s.data) && (k == object.KindStr || k == object.KindBytes) {
		return s.source, nil
	}
	if to-from > 256 {
		if err := t.Reserve(to - from); err != nil {
			return object.Nothing, err
		}
	}
	switch part := s.data[from:to]; {
	case s.buffer != nil: // as it is now
		now, _ := s.source.PeekBytes()
		return t.Bytes(strings.Clone(now[min(from, len(now)):min(to, len(now))])), nil
	case s.str == nil:
		return t.Bytes(strings.Clone(part)), nil
	case s.str.IsASCII():
		return t.CopyStr(part, len(part)).Value(), nil
	default:
		return t.Substr(part), nil
	}
}

// group returns the text of group g in spans, or absent if it took no part.
func (s *subject) group(t *thread, spans []int, g int, absent value) (value, error) {
	if spans[2*g] < 0 {
		return absent, nil
	}
	return s.slice(t, spans[2*g], spans[2*g+1])
}

// groups returns the tuple of all groups but the whole match.
func (s *subject) groups(t *thread, spans []int, absent value) (_ value, err error) {
	tuple := t.NewTuple(len(spans)/2 - 1)
	defer t.Release(t.Hold(tuple.Value()))
	for i := range tuple.Items {
		if tuple.Items[i], err = s.group(t, spans, i+1, absent); err != nil {
			return object.Nothing, err
		}
	}
	return tuple.Value(), nil
}

// expand writes template, with the groups in spans filled in.
func (s *subject) expand(t *thread, out *object.Builder, template regex.Template, spans []int) error {
	for _, piece := range template {
		out.Add(piece.Text)
		if g := piece.Group; g >= 0 && spans[2*g] >= 0 {
			out.Add(s.data[spans[2*g]:spans[2*g+1]])
		}
	}
	if err := out.Err(); err != nil {
		return err
	}
	return t.Spend(len(template))
}

// finish returns what out holds, as the same kind of string as s.
func (s *subject) finish(out *object.Builder) (value, error) {
	if s.str == nil {
		return out.Bytes()
	}
	return out.Str()
}

// mismatch is the error for joining piece, the nth, to a string of another kind.
func (s *subject) mismatch(t *thread, n int, piece value) error {
	if s.str == nil {
		return t.TypeError("sequence item %d: expected a bytes-like object, %s found", n, piece.TypeName())
	}
	return t.TypeError("sequence item %d: expected str instance, %s found", n, piece.TypeName())
}

// A cursor finds one match after another in part of a subject.
type cursor struct {
	subject
	pattern     *pattern
	pos, endpos int // indexes
	at, end     int // offsets
	mode        regex.Mode
}

func (c *cursor) begin(t *thread, p *pattern, text value, pos, endpos int) (err error) {
	if text.Kind() == object.KindStr {
		c.source, c.data, c.str = text, text.Str().String(), text.Str()
	} else {
		c.subject, err = subjectOf(t, text)
	}
	switch {
	case err != nil:
		return err
	case p.isText && c.str == nil:
		return t.TypeError("cannot use a string pattern on a bytes-like object")
	case !p.isText && c.str != nil:
		return t.TypeError("cannot use a bytes pattern on a string-like object")
	}
	c.pattern, c.pos, c.endpos = p, min(max(pos, 0), c.length()), min(max(endpos, 0), c.length())
	c.at, c.end = c.offset(c.pos), c.offset(c.endpos)
	return nil
}

// advance returns the spans of the next match, or nil. They are good until any pattern is used again.
func (c *cursor) advance(t *thread, mode regex.Mode) ([]int, error) {
	m := c.pattern.matcher
	found, err := m.Find(t, c.pattern.re, c.data[:c.end], c.at, mode|c.mode)
	if !found {
		if err == nil {
			c.at = c.end + 1
		}
		return nil, err
	}
	if c.at, c.mode = m.Spans[1], 0; m.Spans[0] == m.Spans[1] {
		c.mode = regex.NotEmpty
	}
	return m.Spans, t.Spend(1)
}

// next returns the next Match, or nothing.
func (c *cursor) next(t *thread, mode regex.Mode) (value, error) {
	spans, err := c.advance(t, mode)
	if spans == nil || err != nil {
		return object.Nothing, err
	}
	return c.newMatch(t, spans).Value(), nil
}

func (c *cursor) newMatch(t *thread, spans []int) *match {
	m := c.pattern.newMatch(t, spans)
	m.subject, m.pos, m.endpos = c.subject, c.pos, c.endpos
	return m
}

// newMatch makes the Match that was just found. The caller says in what.
func (p *pattern) newMatch(t *thread, spans []int) *match {
	m := object.New[match](t, matchType)
	m.pattern, m.last = p, p.matcher.LastGroup
	m.spans = append(m.inline[:0], spans...)
	t.Charge(8 * len(spans))
	return m
}

// scanner is the result of Pattern.finditer and of Pattern.scanner.
type scanner struct {
	object.Header
	cursor
}

var scannerType = object.DeclareIterator[scanner]("re.MatchIterator", 0)

func (s *scanner) Trace(w *object.Walker) {
	s.trace(w)
	w.Add(s.pattern.Value())
}

func (s *scanner) Next(t *thread) (value, error) { return s.next(t, regex.Search) }

func (*scanner) Members() []def.Member {
	return []def.Member{
		def.Func1("search(self, /)", func(t *thread, s *scanner) (value, error) { return s.next(t, regex.Search) }),
		def.Func1("match(self, /)", func(t *thread, s *scanner) (value, error) { return s.next(t, regex.Anchored) }),
		def.Getter("pattern", func(_ *thread, s *scanner) (*pattern, error) { return s.pattern, nil }),
	}
}
