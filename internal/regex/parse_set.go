package regex

import (
	"fmt"

	"github.com/coil/coil/internal/algo/ustr"
)

const noChar = -1

// setKey describes a set simple enough to be shared by all its uses in a pattern.
type setKey struct {
	char                   rune
	classes                class
	negated, fold, unicode bool
}

func (p *parser) sharedSet(key setKey) (*node, error) {
	key.unicode = p.unicode()
	if set := p.sets[key]; set != nil {
		return &node{kind: nodeSet, set: set, width: oneChar}, nil
	}
	set := &charSet{classes: key.classes, negated: key.negated, fold: key.fold}
	if key.char != noChar {
		set.ranges = []charRange{{key.char, key.char}}
	}
	p.sets[key] = set
	return p.finishSet(set)
}

func (p *parser) finishSet(set *charSet) (*node, error) {
	if err := p.meter.Reserve(charSetSize); err != nil {
		return nil, err
	}
	set.unicode = p.unicode()
	set.finish(p.text)
	return &node{kind: nodeSet, set: set, width: oneChar}, p.meter.Spend(256 + len(set.ranges))
}

// member is a character or a class between brackets.
type member struct {
	char  rune
	class class
	token string // its first token, which is all that Python quotes in an error
}

// bracketSet parses what follows the [ at start.
func (p *parser) bracketSet(start int) (*node, error) {
	if p.peek() == '[' {
		p.warn("nested set", p.pos)
	}
	set := &charSet{negated: p.accept('^'), fold: p.flags&IgnoreCase != 0}
	for first := true; first || !p.accept(']'); first = false {
		if err := p.meter.Spend(16); err != nil {
			return nil, err
		}
		if !first {
			p.warnOfOperator()
		}
		if err := p.memberOrRange(set, start); err != nil {
			return nil, err
		}
	}
	return p.finishSet(set)
}

func (p *parser) memberOrRange(set *charSet, start int) error {
	lo, err := p.member(start)
	if err != nil {
		return err
	}
	if !p.accept('-') {
		set.add(lo)
		return nil
	}
	switch p.peek() {
	case ']':
		set.add(lo)
		set.add(member{char: '-'})
		return nil
	case '-':
		p.warn("set difference", p.pos-1)
	}
	hi, err := p.member(start)
	if err != nil {
		return err
	}
	if lo.class != 0 || hi.class != 0 || hi.char < lo.char {
		quoted := lo.token + "-" + hi.token
		return p.errorAt(p.pos-ustr.Count(quoted), "bad character range %s", quoted)
	}
	set.ranges = append(set.ranges, charRange{lo.char, hi.char})
	return nil
}

func (p *parser) member(setStart int) (m member, err error) {
	start, c := p.advance()
	m.token = p.since(start)
	switch c {
	case endOfSource:
		return m, p.errorAt(setStart, "unterminated character set")
	case '\\':
		p.pos = start + 1
		c = p.next()
		if m.class = classOf(c); m.class == 0 {
			m.char, err = p.escapedChar(c, start)
		}
	default:
		m.char = c
	}
	return m, err
}

func (p *parser) warnOfOperator() {
	if p.pos+1 >= len(p.chars) || p.chars[p.pos] != p.chars[p.pos+1] {
		return
	}
	switch p.peek() {
	case '-':
		p.warn("set difference", p.pos)
	case '&':
		p.warn("set intersection", p.pos)
	case '~':
		p.warn("set symmetric difference", p.pos)
	case '|':
		p.warn("set union", p.pos)
	}
}

func (p *parser) warn(what string, pos int) {
	p.re.Warnings = append(p.re.Warnings, fmt.Sprintf("Possible %s at position %d", what, pos))
}
