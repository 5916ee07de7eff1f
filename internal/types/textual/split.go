package textual

import (
	"math"
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

func splitMembers() []def.Member {
	return []def.Member{
		def.Func3("split(self, /, sep=None, maxsplit=-1)", splitter(false)),
		def.Func3("rsplit(self, /, sep=None, maxsplit=-1)", splitter(true)),
		def.Func2("splitlines(self, /, keepends=False)", splitLines),
		def.Func2("partition(self, sep, /)", partitioner(false)),
		def.Func2("rpartition(self, sep, /)", partitioner(true)),
	}
}

// A collector gathers the parts of a subject. A short list is made once, at its final size.
type collector struct {
	subject
	few  [16]Value
	n    int
	list *object.List
	hold int
	err  error
}

// add appends a part, and reports whether to go on.
func (c *collector) add(t *Thread, text string) bool {
	v := c.part(t, text)
	if c.n < len(c.few) {
		c.few[c.n] = v
		c.n++
		return true
	}
	if c.list == nil {
		c.list = t.List(c.few[:]...).List()
		c.hold = t.Hold(c.list.Value())
	}
	if c.err = c.list.Append(t, v); c.err == nil {
		c.err = t.Spend(1)
	}
	return c.err == nil
}

func (c *collector) result(t *Thread) (*object.List, error) {
	if c.list == nil {
		c.list = t.List(c.few[:c.n]...).List()
	} else {
		t.Release(c.hold)
	}
	if c.err != nil {
		return nil, c.err
	}
	return c.list, t.Spend(len(c.text) >> 4)
}

func splitter(fromEnd bool) func(*Thread, Value, Value, int) (Value, error) {
	return func(t *Thread, self, separator Value, most int) (Value, error) {
		c := collector{subject: subjectOf(self)}
		if most < 0 {
			most = math.MaxInt
		}
		switch {
		case !separator.IsNone():
			sep, err := c.separator(t, separator)
			if err != nil {
				return object.Nothing, err
			}
			c.splitAt(t, sep, most, fromEnd)
		case fromEnd || c.isWide():
			c.splitWordsByItem(t, most, fromEnd)
		default:
			c.splitWords(t, most)
		}
		list, err := c.result(t)
		if err == nil && fromEnd {
			slices.Reverse(list.Items)
		}
		return list.Value(), err
	}
}

func (s subject) separator(t *Thread, v Value) (string, error) {
	sep, err := s.need(t, v, "must be str or None, not")
	if err == nil && sep == "" {
		err = t.ValueError("empty separator")
	}
	return sep, err
}

func (c *collector) splitAt(t *Thread, sep string, most int, fromEnd bool) {
	rest := c.text
	for ; most > 0; most-- {
		var at int
		switch {
		case fromEnd:
			at, c.err = ustr.LastIndex(t, rest, sep)
		case len(sep) == 1:
			at = strings.IndexByte(rest, sep[0])
		default:
			at, c.err = ustr.Index(t, rest, sep)
		}
		if c.err != nil {
			return
		}
		if at < 0 {
			break
		}
		part := rest[:at]
		if rest = rest[at+len(sep):]; fromEnd {
			part, rest = rest, part
		}
		if !c.add(t, part) {
			return
		}
	}
	c.add(t, rest)
}

func (c *collector) splitWords(t *Thread, most int) {
	spaces := c.spaces()
	for rest := spaces.trimLeft(c.text); rest != ""; most-- {
		end := 0
		for end < len(rest) && (rest[end] > ' ' || !spaces.has(rest[end])) {
			end++
		}
		if most == 0 {
			end = len(rest)
		}
		if !c.add(t, rest[:end]) {
			return
		}
		rest = spaces.trimLeft(rest[end:])
	}
}

func (c *collector) splitWordsByItem(t *Thread, most int, fromEnd bool) {
	spaces := c.spaces()
	// cut splits off the run of spaces, or of other items, at the end where the work is.
	cut := func(text string, space bool) (run, rest string) {
		for rest = text; rest != ""; {
			r, size := c.first(rest)
			if fromEnd {
				r, size = c.last(rest)
			}
			if space != (size == 1 && spaces.has(byte(r)) || size > 1 && ustr.IsSpace(r)) {
				break
			}
			if fromEnd {
				rest = rest[:len(rest)-size]
			} else {
				rest = rest[size:]
			}
		}
		if fromEnd {
			return text[len(rest):], rest
		}
		return text[:len(text)-len(rest)], rest
	}
	for _, rest := cut(c.text, true); rest != ""; most-- {
		word, after := rest, ""
		if most > 0 {
			word, after = cut(rest, false)
		}
		if !c.add(t, word) {
			return
		}
		_, rest = cut(after, true)
	}
}

func splitLines(t *Thread, self Value, keepEnds bool) (*object.List, error) {
	c := collector{subject: subjectOf(self)}
	for rest := c.text; rest != ""; {
		end, next := lineEnd(rest, c.isStr())
		if keepEnds {
			end = next
		}
		if !c.add(t, rest[:end]) {
			break
		}
		rest = rest[next:]
	}
	return c.result(t)
}

// lineEnd returns where the first line of s ends, without and with its terminator.
func lineEnd(s string, isStr bool) (end, next int) {
	for i := range len(s) {
		switch c := s[i]; {
		case c >= ' ' && c < 0xc2:
		case c == '\r' && strings.HasPrefix(s[i+1:], "\n"):
			return i, i + 2
		case c == '\n' || c == '\r':
			return i, i + 1
		case isStr:
			switch r, size := ustr.Decode(s[i:]); r {
			case '\v', '\f', 0x1c, 0x1d, 0x1e, 0x85, 0x2028, 0x2029:
				return i, i + size
			}
		}
	}
	return len(s), len(s)
}

func partitioner(fromEnd bool) func(*Thread, Value, Value) (Value, error) {
	return func(t *Thread, self, separator Value) (Value, error) {
		s := subjectOf(self)
		if _, err := s.need(t, separator, "must be str, not"); err != nil {
			return object.Nothing, err
		}
		sep, err := s.separator(t, separator)
		if err != nil {
			return object.Nothing, err
		}
		var at int
		if fromEnd {
			at, err = ustr.LastIndex(t, s.text, sep)
		} else {
			at, err = ustr.Index(t, s.text, sep)
		}
		switch {
		case at < 0 && fromEnd:
			return t.Tuple(s.part(t, ""), s.part(t, ""), s.part(t, s.text)), err
		case at < 0:
			return t.Tuple(s.part(t, s.text), s.part(t, ""), s.part(t, "")), err
		case self.Type().Layout == object.ByteArrayType:
			separator = s.make(t, sep)
		}
		return t.Tuple(s.part(t, s.text[:at]), separator, s.part(t, s.text[at+len(sep):])), err
	}
}
