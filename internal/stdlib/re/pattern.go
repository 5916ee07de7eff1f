package re

import (
	"fmt"
	"math"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/regex"
)

type pattern struct {
	object.Header
	source  value
	re      *regex.Regexp `copy:"share"`
	names   []value       // of the named groups, as in re.Names
	isText  bool
	matcher *regex.Matcher `copy:"fresh"`

	// The template that was used last, and its source.
	template    regex.Template `copy:"zero"`
	replacement subject        `copy:"zero"`
}

var patternType = object.Declare[pattern]("re.Pattern", object.ObjectType, 0)

func (p *pattern) Trace(w *object.Walker) {
	w.Add(p.source, p.replacement.source)
	w.Slice(p.names)
	w.Bytes(p.re.Size() + len(p.replacement.data) + 24*len(p.template))
}

func (*pattern) Members() []def.Member {
	return []def.Member{
		def.Fast(windowed("search", (*pattern).search), quickFind(regex.Search)),
		def.Fast(windowed("match", (*pattern).match), quickFind(regex.Anchored)),
		def.Fast(windowed("fullmatch", (*pattern).fullmatch), quickFind(regex.Full)),
		windowed("findall", (*pattern).findall),
		windowed("finditer", (*pattern).finditer),
		windowed("scanner", (*pattern).finditer),
		def.Func3("split(self, /, string, maxsplit=0)", func(t *thread, p *pattern, text value, limit int) (value, error) {
			return p.split(t, text, limit)
		}),
		def.Func4("sub(self, /, repl, string, count=0)", func(t *thread, p *pattern, repl, text value, limit int) (value, error) {
			return p.sub(t, repl, text, limit)
		}),
		def.Func4("subn(self, /, repl, string, count=0)", func(t *thread, p *pattern, repl, text value, limit int) (value, error) {
			return p.subn(t, repl, text, limit)
		}),
		def.Getter("pattern", func(_ *thread, p *pattern) (value, error) { return p.source, nil }),
		def.Getter("flags", func(_ *thread, p *pattern) (int, error) { return int(p.re.Flags), nil }),
		def.Getter("groups", func(_ *thread, p *pattern) (int, error) { return p.re.Groups, nil }),
		def.Getter("groupindex", groupIndex),
		def.Func1("__repr__(self, /)", patternRepr),
		def.Func2("__eq__(self, other, /)", patternsEqual),
		def.Func1("__hash__(self, /)", func(t *thread, p *pattern) (int64, error) {
			hash, err := t.Hash(p.source)
			return hash ^ int64(p.re.Flags), err
		}),
		def.Func1("__reduce__(self, /)", func(t *thread, p *pattern) (value, error) {
			compile, err := ops.ImportAttr(t, "re", "compile")
			return t.Pair(compile.OrNone(), t.Pair(p.source, object.Int(int(p.re.Flags)))), err
		}),
		def.Func1("__copy__(self, /)", itself),
		def.Func2("__deepcopy__(self, memo, /)", deepCopy),
		def.Generic(),
	}
}

func itself(_ *thread, v value) (value, error)      { return v, nil }
func deepCopy(_ *thread, v, _ value) (value, error) { return v, nil }

// A windowMethod works on the part of text from the index pos to endpos.
type windowMethod func(p *pattern, t *thread, text value, pos, endpos int) (value, error)

func windowed(name string, method windowMethod) def.Member {
	return def.Func4(name+"(self, /, string, pos=0, endpos=9223372036854775807)",
		func(t *thread, p *pattern, text value, pos, endpos int) (value, error) {
			return method(p, t, text, pos, endpos)
		})
}

// quickFind is find for an exact str, from an index within it to its end.
func quickFind(mode regex.Mode) func(*thread, []value) (value, error) {
	return func(t *thread, args []value) (value, error) {
		if len(args) < 2 || len(args) > 3 || args[1].Kind() != object.KindStr {
			return object.Nothing, nil
		}
		p, isPattern := object.As[pattern](args[0])
		s, pos := args[1].Str(), 0
		if len(args) == 3 {
			if pos = int(args[2].Int()); !args[2].IsInt() {
				return object.Nothing, nil
			}
		}
		if uint(pos) > uint(s.Len()) || !isPattern || !p.isText {
			return object.Nothing, nil
		}
		at := s.Offset(pos)
		if mode != regex.Search && !p.re.MayMatchAt(s.String(), at) {
			return object.None, nil
		}
		if found, err := p.matcher.Find(t, p.re, s.String(), at, mode); !found {
			return object.None, err
		}
		m := p.newMatch(t, p.matcher.Spans)
		m.source, m.data, m.str, m.pos, m.endpos = args[1], s.String(), s, pos, s.Len()
		return m.Value(), nil
	}
}

func (p *pattern) find(t *thread, text value, pos, endpos int, mode regex.Mode) (value, error) {
	var c cursor
	if err := c.begin(t, p, text, pos, endpos); err != nil {
		return object.Nothing, err
	}
	return c.next(t, mode)
}

func (p *pattern) search(t *thread, text value, pos, endpos int) (value, error) {
	return p.find(t, text, pos, endpos, regex.Search)
}

func (p *pattern) match(t *thread, text value, pos, endpos int) (value, error) {
	return p.find(t, text, pos, endpos, regex.Anchored)
}

func (p *pattern) fullmatch(t *thread, text value, pos, endpos int) (value, error) {
	return p.find(t, text, pos, endpos, regex.Full)
}

func (p *pattern) finditer(t *thread, text value, pos, endpos int) (value, error) {
	s := object.New[scanner](t, scannerType)
	return s.Value(), s.begin(t, p, text, pos, endpos)
}

func (p *pattern) findall(t *thread, text value, pos, endpos int) (value, error) {
	var c cursor
	if err := c.begin(t, p, text, pos, endpos); err != nil {
		return object.Nothing, err
	}
	found, empty := t.NewList(0), object.EmptyStr.Value()
	defer t.Release(t.Hold(found.Value()))
	if !p.isText {
		empty = t.Bytes("")
	}
	for {
		spans, err := c.advance(t, regex.Search)
		if spans == nil || err != nil {
			return found.Value(), err
		}
		var item value
		if p.re.Groups <= 1 {
			item, err = c.group(t, spans, p.re.Groups, empty)
		} else {
			item, err = c.groups(t, spans, empty)
		}
		if err == nil {
			err = found.Append(t, item)
		}
		if err != nil {
			return object.Nothing, err
		}
	}
}

func (p *pattern) split(t *thread, text value, limit int) (value, error) {
	var c cursor
	if err := c.begin(t, p, text, 0, math.MaxInt); err != nil {
		return object.Nothing, err
	}
	parts := t.NewList(0)
	defer t.Release(t.Hold(parts.Value()))
	add := func(part value, err error) error {
		if err != nil {
			return err
		}
		return parts.Append(t, part)
	}
	done := 0
	for n := 0; limit == 0 || n < limit; n++ {
		spans, err := c.advance(t, regex.Search)
		if spans == nil && err == nil {
			break
		}
		if err == nil {
			err = add(c.slice(t, done, spans[0]))
		}
		for g := 1; g <= p.re.Groups && err == nil; g++ {
			err = add(c.group(t, spans, g, object.None))
		}
		if err != nil {
			return object.Nothing, err
		}
		done = spans[1]
	}
	return parts.Value(), add(c.slice(t, done, len(c.data)))
}

func groupIndex(t *thread, p *pattern) (value, error) {
	index := t.NewDict()
	for i, name := range p.re.Names {
		index.SetStr(t, p.names[i].Str(), object.Int(name.Group))
	}
	if index.Len() == 0 {
		return index.Value(), nil
	}
	return ops.CallImported(t, "types", "MappingProxyType", index.Value())
}

func patternsEqual(t *thread, p *pattern, other value) (value, error) {
	q, ok := object.As[pattern](other)
	if !ok {
		return object.NotImplemented, nil
	}
	if p.isText != q.isText || p.re.Flags != q.re.Flags {
		return object.False, nil
	}
	equal, err := t.Equal(p.source, q.source)
	return object.Bool(equal), err
}

func patternRepr(t *thread, p *pattern) (string, error) {
	source, err := shortRepr(t, p.source, 200)
	flags := p.re.Flags &^ regex.Unicode
	var names []string
	for i, name := range [...]string{"IGNORECASE", "LOCALE", "MULTILINE", "DOTALL", "UNICODE", "VERBOSE", "DEBUG", "ASCII"} {
		if flag := regex.IgnoreCase << i; flags&flag != 0 {
			names, flags = append(names, "re."+name), flags&^flag
		}
	}
	if flags != 0 {
		names = append(names, fmt.Sprintf("%#x", int(flags)))
	}
	if names != nil {
		source += ", " + strings.Join(names, "|")
	}
	return "re.compile(" + source + ")", err
}

func shortRepr(t *thread, v value, length int) (string, error) {
	repr, err := ops.Repr(t, v)
	if err != nil {
		return "", err
	}
	return repr.String()[:repr.Offset(min(length, repr.Len()))], nil
}
