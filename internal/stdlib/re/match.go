package re

import (
	"fmt"
	"slices"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/regex"
)

type match struct {
	object.Header
	subject
	pattern     *pattern
	pos, endpos int
	last        int   // the group that closed last, or 0
	spans       []int // offsets, in inline if they fit
	inline      [6]int
}

var matchType = object.Declare[match]("re.Match", object.ObjectType, 0)

func (m *match) Trace(w *object.Walker) {
	m.trace(w)
	w.Add(m.pattern.Value())
	w.Bytes(8 * len(m.spans))
}

func (*match) Members() []def.Member {
	return []def.Member{
		def.Fast(def.Raw("group(self, /, *groups)", matchGroup), quickGroup),
		def.Func2("__getitem__(self, group, /)", matchItem),
		def.Func2("groups(self, /, default=None)", func(t *thread, m *match, absent value) (value, error) {
			return m.groups(t, m.spans, absent)
		}),
		def.Func2("groupdict(self, /, default=None)", groupDict),
		bound("start", 0), bound("end", 1),
		def.Func2("span(self, group=0, /)", func(t *thread, m *match, key value) (value, error) {
			g, err := m.groupNumber(t, key)
			return m.span(t, g), err
		}),
		def.Func2("expand(self, /, template)", matchExpand),
		def.Getter("string", func(_ *thread, m *match) (value, error) { return m.source, nil }),
		def.Getter("re", func(_ *thread, m *match) (*pattern, error) { return m.pattern, nil }),
		def.Getter("pos", func(_ *thread, m *match) (int, error) { return m.pos, nil }),
		def.Getter("endpos", func(_ *thread, m *match) (int, error) { return m.endpos, nil }),
		def.Getter("lastindex", func(_ *thread, m *match) (value, error) {
			if m.last == 0 {
				return object.None, nil
			}
			return object.Int(m.last), nil
		}),
		def.Getter("lastgroup", lastGroup),
		def.Getter("regs", func(t *thread, m *match) (*object.Tuple, error) {
			regs := t.NewTuple(len(m.spans) / 2)
			for g := range regs.Items {
				regs.Items[g] = m.span(t, g)
			}
			return regs, t.Spend(len(m.spans))
		}),
		def.Func1("__repr__(self, /)", matchRepr),
		def.Func1("__copy__(self, /)", itself),
		def.Func2("__deepcopy__(self, memo, /)", deepCopy),
		def.Generic(),
	}
}

// bound defines start or end, whichever is at that side of a span.
func bound(name string, side int) def.Member {
	general := def.Func2(name+"(self, group=0, /)", func(t *thread, m *match, key value) (int, error) {
		g, err := m.groupNumber(t, key)
		return m.index(m.spans[2*g+side]), err
	})
	return def.Fast(general, func(_ *thread, args []value) (value, error) {
		if m := soleMatch(args); m != nil {
			return object.Int(m.index(m.spans[side])), nil
		}
		return object.Nothing, nil
	})
}

func quickGroup(t *thread, args []value) (value, error) {
	if m := soleMatch(args); m != nil {
		return m.slice(t, m.spans[0], m.spans[1])
	}
	return object.Nothing, nil
}

// soleMatch returns the self of a call that has no other argument, or nil.
func soleMatch(args []value) *match {
	if len(args) != 1 {
		return nil
	}
	m, _ := object.As[match](args[0])
	return m
}

// groupNumber returns the group that key numbers or names; with an error, 0.
func (m *match) groupNumber(t *thread, key value) (int, error) {
	if key.IsInt() && uint64(key.Int()) < uint64(len(m.spans)/2) {
		return int(key.Int()), nil
	}
	if name, ok := key.AsString(); ok {
		if names := m.pattern.re.Names; len(names) <= 8 { // quicker than hashing
			for i := range names {
				if names[i].Name == name {
					return names[i].Group, nil
				}
			}
		}
		if g, ok := m.pattern.re.Group(name); ok {
			return g, nil
		}
	} else if key.IsInt() || ops.IsIndex(key) {
		if g, err := ops.ClampedInt(t, key); err != nil {
			return 0, err
		} else if 0 <= g && g <= m.pattern.re.Groups {
			return g, nil
		}
	}
	return 0, t.Raise(object.IndexError, "no such group")
}

func (m *match) span(t *thread, g int) value {
	return t.Pair(object.Int(m.index(m.spans[2*g])), object.Int(m.index(m.spans[2*g+1])))
}

func matchItem(t *thread, m *match, key value) (value, error) {
	g, err := m.groupNumber(t, key)
	if err != nil {
		return object.Nothing, err
	}
	return m.group(t, m.spans, g, object.None)
}

func matchGroup(t *thread, args []value, kw []*object.Str) (_ value, err error) {
	m, _ := object.As[match](args[0])
	switch {
	case len(kw) > 0:
		return object.Nothing, t.TypeError("Match.group() takes no keyword arguments")
	case len(args) == 1:
		return m.group(t, m.spans, 0, object.None)
	case len(args) == 2:
		return matchItem(t, m, args[1])
	}
	texts := t.NewTuple(len(args) - 1)
	defer t.Release(t.Hold(texts.Value()))
	for i, key := range args[1:] {
		if texts.Items[i], err = matchItem(t, m, key); err != nil {
			return object.Nothing, err
		}
	}
	return texts.Value(), nil
}

func groupDict(t *thread, m *match, absent value) (*object.Dict, error) {
	names := m.pattern.re.Names
	texts := t.NewDictSized(len(names))
	defer t.Release(t.Hold(texts.Value()))
	for i, name := range names {
		text, err := m.group(t, m.spans, name.Group, absent)
		if err != nil {
			return nil, err
		}
		texts.SetStr(t, m.pattern.names[i].Str(), text)
	}
	return texts, t.Spend(len(names))
}

func lastGroup(_ *thread, m *match) (value, error) {
	byGroup := func(name regex.Name, group int) int { return name.Group - group }
	if i, ok := slices.BinarySearchFunc(m.pattern.re.Names, m.last, byGroup); ok {
		return m.pattern.names[i], nil
	}
	return object.None, nil
}

func matchExpand(t *thread, m *match, repl value) (value, error) {
	template, isText, err := m.pattern.parseTemplate(t, repl)
	if err != nil {
		return object.Nothing, err
	}
	if isText != m.pattern.isText {
		return object.Nothing, m.mismatch(t, 0, repl)
	}
	out := t.Builder()
	defer out.Discard()
	if err := m.expand(t, &out, template, m.spans); err != nil {
		return object.Nothing, err
	}
	return m.finish(&out)
}

func matchRepr(t *thread, m *match) (string, error) {
	text, err := m.group(t, m.spans, 0, object.None)
	if err != nil {
		return "", err
	}
	repr, err := shortRepr(t, text, 50)
	return fmt.Sprintf("<re.Match object; span=(%d, %d), match=%s>", m.index(m.spans[0]), m.index(m.spans[1]), repr), err
}
