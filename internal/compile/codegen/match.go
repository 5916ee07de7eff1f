package codegen

import (
	"slices"

	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// A matcher generates one case's pattern. Names are bound only once all of it has matched, so their
// values wait in temporaries.
type matcher struct {
	*unit
	waiting map[string]int32
}

func (u *unit) match(s *syntax.Match) {
	subject, end := u.push(s.Subject), u.newLabel()
	for _, c := range s.Cases {
		m, next := matcher{u, map[string]int32{}}, u.newLabel()
		plan.PatternNames(c.Pattern, func(name string, _ syntax.Pattern) { m.waiting[name] = u.temp() })
		m.pattern(c.Pattern, subject, next)
		plan.PatternNames(c.Pattern, func(name string, at syntax.Pattern) { u.store(at, name, m.waiting[name]) })
		u.release(subject + 1)
		if c.Guard != nil {
			u.jumpIf(c.Guard, false, next)
		}
		u.block(c.Body)
		u.jump(u.last(), end)
		u.mark(next)
	}
	u.mark(end)
}

func (m matcher) pattern(p syntax.Pattern, subject int32, fail label) {
	defer m.release(m.top)
	switch p := p.(type) {
	case *syntax.MatchValue:
		m.jumpIfCompare(p, subject, bc.Eq, m.operand(p.Value), false, fail)
	case *syntax.MatchSingleton:
		m.jumpIfCompare(p, subject, bc.Is, m.constant(literal(p.Value)), false, fail)
	case *syntax.MatchStar:
		m.capture(p, p.Name, subject)
	case *syntax.MatchAs:
		if p.Pattern != nil {
			m.pattern(p.Pattern, subject, fail)
		}
		m.capture(p, p.Name, subject)
	case *syntax.MatchOr:
		matched := m.newLabel()
		for _, alternative := range p.Patterns {
			next := m.newLabel()
			m.pattern(alternative, subject, next)
			m.jump(p, matched)
			m.mark(next)
		}
		m.jump(p, fail)
		m.mark(matched)
	case *syntax.MatchSequence:
		m.sequence(p, subject, fail)
	case *syntax.MatchMapping:
		m.mapping(p, subject, fail)
	case *syntax.MatchClass:
		found := m.intrinsicValue(p, bc.MatchClass, subject, m.operand(p.Cls), m.integer(len(p.Patterns)), m.strings(p.KwdAttrs))
		m.jumpIfCompare(p, found, bc.Is, m.none(), true, fail)
		m.each(p, slices.Concat(p.Patterns, p.KwdPatterns), found, fail)
	}
}

func (m matcher) capture(at syntax.Node, name string, value int32) {
	if name != "" {
		m.move(at, m.waiting[name], value)
	}
}

func isWildcard(p syntax.Pattern) bool {
	switch p := p.(type) {
	case *syntax.MatchAs:
		return p.Name == "" && p.Pattern == nil
	case *syntax.MatchStar:
		return p.Name == ""
	}
	return false
}

func starIndex(patterns []syntax.Pattern) int {
	return slices.IndexFunc(patterns, func(p syntax.Pattern) bool {
		_, ok := p.(*syntax.MatchStar)
		return ok
	})
}

// each matches the items of a value that is known to have the right number.
func (m matcher) each(at syntax.Node, patterns []syntax.Pattern, value int32, fail label) {
	if !slices.ContainsFunc(patterns, func(p syntax.Pattern) bool { return !isWildcard(p) }) {
		return
	}
	in := bc.Instr{Op: bc.Unpack, A: m.temps(len(patterns)), B: value, C: int32(len(patterns))}
	if star := starIndex(patterns); star >= 0 {
		in.Op, in.D = bc.UnpackStar, int32(star)
	}
	m.emit(at, in)
	for i, p := range patterns {
		m.pattern(p, in.A+int32(i), fail)
	}
}

func (m matcher) sequence(p *syntax.MatchSequence, subject int32, fail label) {
	m.jumpIfTruth(p, m.intrinsicValue(p, bc.IsSequence, subject), false, fail)
	star, n := starIndex(p.Patterns), len(p.Patterns)
	if star < 0 {
		m.jumpIfCompare(p, m.intrinsicValue(p, bc.Length, subject), bc.Eq, m.integer(n), false, fail)
	} else if n > 1 {
		m.jumpIfCompare(p, m.intrinsicValue(p, bc.Length, subject), bc.Ge, m.integer(n-1), false, fail)
	}
	if star < 0 || !isWildcard(p.Patterns[star]) {
		m.each(p, p.Patterns, subject, fail)
		return
	}
	// Around *_ the items are fetched by index, so a long sequence is not walked.
	item := m.temp()
	for i, sub := range p.Patterns {
		if isWildcard(sub) {
			continue
		}
		index := item
		if i < star {
			index = m.integer(i)
		} else {
			m.intrinsic(p, bc.Length, item, subject)
			m.emit(p, bc.Instr{Op: bc.Binary, X: uint8(bc.Sub), A: item, B: item, C: m.integer(n - i)})
		}
		m.emit(p, bc.Instr{Op: bc.LoadItem, A: item, B: subject, C: index})
		m.pattern(sub, item, fail)
	}
}

func (m matcher) mapping(p *syntax.MatchMapping, subject int32, fail label) {
	m.jumpIfTruth(p, m.intrinsicValue(p, bc.IsMapping, subject), false, fail)
	if len(p.Keys) > 0 {
		m.jumpIfCompare(p, m.intrinsicValue(p, bc.Length, subject), bc.Ge, m.integer(len(p.Keys)), false, fail)
	}
	keys := m.operand(&syntax.Tuple{Span: p.Span, Elts: p.Keys})
	if len(p.Keys) > 0 {
		values := m.intrinsicValue(p, bc.MatchKeys, subject, keys)
		m.jumpIfCompare(p, values, bc.Is, m.none(), true, fail)
		m.each(p, p.Patterns, values, fail)
	}
	if p.Rest != "" {
		m.intrinsic(p, bc.MatchRest, m.waiting[p.Rest], subject, keys)
	}
}
