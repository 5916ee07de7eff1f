// Package re is the Go part of Python's re: patterns, matches, and the functions that compile through a cache.
package re

import (
	"math"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/regex"
)

type (
	value  = object.Value
	thread = object.Thread
)

// Module is _re, which the shipped module re wraps.
var Module = &def.Module{Name: "_re", Members: members}

func members() []def.Member {
	return []def.Member{
		def.Class(patternType),
		def.Class(matchType),
		def.Func2("compile(pattern, flags=0)", compile),
		def.Func1("escape(pattern)", escape),
		def.Func1("match_lengths(pattern, /)", func(t *thread, p *pattern) (value, error) {
			least, most, bounded := p.re.Lengths()
			if !bounded {
				return t.Tuple(object.Int(least), object.None), nil
			}
			return t.Tuple(object.Int(least), object.Int(most)), nil
		}),
		def.Proc0("purge()", func(t *thread) error {
			object.State[state](t).cache = nil
			return nil
		}),
		shortcut("search", (*pattern).search),
		shortcut("match", (*pattern).match),
		shortcut("fullmatch", (*pattern).fullmatch),
		shortcut("findall", (*pattern).findall),
		shortcut("finditer", (*pattern).finditer),
		replacingShortcut("sub", (*pattern).sub),
		replacingShortcut("subn", (*pattern).subn),
		keywordFrom(2, "maxsplit", def.Func4("split(pattern, string, maxsplit=0, flags=0)",
			func(t *thread, source, text value, limit int, flags value) (value, error) {
				p, err := compile(t, source, flags)
				if err != nil {
					return object.Nothing, err
				}
				return p.split(t, text, limit)
			})),
	}
}

func shortcut(name string, method windowMethod) def.Member {
	return def.Func3(name+"(pattern, string, flags=0)", func(t *thread, source, text, flags value) (value, error) {
		p, err := compile(t, source, flags)
		if err != nil {
			return object.Nothing, err
		}
		return method(p, t, text, 0, math.MaxInt)
	})
}

func replacingShortcut(name string, method func(*pattern, *thread, value, value, int) (value, error)) def.Member {
	return keywordFrom(3, "count", def.Func5(name+"(pattern, repl, string, count=0, flags=0)",
		func(t *thread, source, repl, text value, limit int, flags value) (value, error) {
			p, err := compile(t, source, flags)
			if err != nil {
				return object.Nothing, err
			}
			return method(p, t, repl, text, limit)
		}))
}

// keywordFrom makes a function warn when its parameter at index comes by position: that is often a misplaced flag.
func keywordFrom(index int, name string, m def.Member) def.Member {
	b := m.Value.Builtin()
	call := b.Fn
	b.Fn = func(t *thread, args []value, kw []*object.Str) (value, error) {
		given := len(args) - len(kw)
		if given <= index {
			return call(t, args, kw)
		}
		for _, key := range kw {
			if key.String() == name || key.String() == "flags" && given > index+1 {
				return object.Nothing, t.TypeError("%s() got multiple values for argument '%s'", b.Name, key)
			}
		}
		if given > index+2 {
			return object.Nothing, t.TypeError("%s() takes from %d to %d positional arguments but %d were given", b.Name, index, index+2, given)
		}
		if err := ops.Warn(t, object.DeprecationWarning, "'"+name+"' is passed as positional argument"); err != nil {
			return object.Nothing, err
		}
		return call(t, args, kw)
	}
	return m
}

const maxCached = 512

type cacheKey struct {
	source string
	class  *object.Type
	flags  int
}

type state struct {
	cache map[cacheKey]*pattern
	// matcher serves every pattern: no Python code runs during a match.
	matcher *regex.Matcher `copy:"fresh"`
}

func (s *state) Trace(w *object.Walker) {
	for _, p := range s.cache {
		w.Add(p.Value())
	}
}

func compile(t *thread, source, flagsArg value) (*pattern, error) {
	flags, err := ops.Int(t, flagsArg)
	if err != nil {
		return nil, err
	}
	text, isText := source.AsString()
	if !isText {
		if p, ok := object.As[pattern](source); ok && flags == 0 {
			return p, nil
		} else if ok {
			return nil, t.ValueError("cannot process flags argument with a compiled pattern")
		}
		b, ok := object.As[object.Bytes](source)
		if !ok {
			return nil, t.TypeError("first argument must be string or compiled pattern")
		}
		text = b.S
	}
	s, key := object.State[state](t), cacheKey{text, source.Type(), flags}
	if p := s.cache[key]; p != nil {
		return p, t.Spend(len(text) / 64)
	}
	workspace := t.Workspace()
	defer workspace.Close()
	compiled, err := regex.Compile(workspace, text, isText, regex.Flags(flags))
	if err != nil {
		return nil, raise(t, err, source)
	}
	p := object.New[pattern](t, patternType)
	if s.matcher == nil {
		s.matcher = new(regex.Matcher)
	}
	p.source, p.re, p.isText, p.matcher = source, compiled, isText, s.matcher
	for _, name := range compiled.Names {
		p.names = append(p.names, t.Substr(name.Name))
	}
	for _, warning := range compiled.Warnings {
		if err := ops.Warn(t, object.FutureWarning, warning); err != nil {
			return nil, err
		}
	}
	if s.cache == nil || len(s.cache) == maxCached {
		s.cache = map[cacheKey]*pattern{}
	}
	s.cache[key] = p
	return p, nil
}

// raise turns an error of package regex about source into its Python exception.
func raise(t *thread, err error, source value) error {
	switch fault := err.(type) {
	case *regex.Error:
		args := []value{t.Str(fault.Msg), source, object.Int(fault.Pos)}
		if fault.Pos < 0 {
			args = args[:1]
		}
		return ops.RaiseImported(t, "re", "PatternError", args...)
	case regex.FlagError:
		return t.ValueError("%s", fault.Error())
	case regex.UnknownGroupError:
		return t.Raise(object.IndexError, "%s", fault.Error())
	}
	switch err {
	case regex.ErrTooDeep:
		return t.Raise(object.RecursionError, "%s", err.Error())
	case regex.ErrRepeatTooLarge:
		return t.Raise(object.OverflowError, "%s", err.Error())
	}
	return err
}

func escape(t *thread, v value) (value, error) {
	s, err := subjectOf(t, v)
	if err != nil {
		return object.Nothing, err
	}
	out := t.Builder()
	defer out.Discard()
	for i := 0; i < len(s.data); i++ {
		if strings.IndexByte("\t\n\v\f\r #$&()*+-.?[\\]^{|}~", s.data[i]) >= 0 {
			out.AddByte('\\')
		}
		out.AddByte(s.data[i])
		if err := t.Spend(1); err != nil {
			return object.Nothing, err
		}
	}
	return s.finish(&out)
}
