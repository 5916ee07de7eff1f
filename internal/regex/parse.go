package regex

import (
	"math"
	"strings"
	"unicode"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/algo/ucd"
	"github.com/coil/coil/internal/algo/ustr"
)

// maxNesting bounds the depth of groups, and so the recursion of the parser and the code generator.
const maxNesting = 500

type parser struct {
	source
	meter meter.Meter
	re    *Regexp
	flags Flags // in force here
	depth int

	captures []*node // by group number; nil while the group is open
	// firstBehind is the number of the first group opened in the enclosing lookbehind, or 0 outside one.
	firstBehind int
	conditions  []reference // numbered conditions, which may name a group that comes later
	behindError error       // reported only if the rest of the pattern is sound
	sets        map[setKey]*charSet
}

type reference struct{ group, pos int }

func parse(m meter.Meter, re *Regexp, pattern string) (*node, error) {
	p := &parser{
		source: newSource(pattern, re.text), meter: m, re: re, flags: re.Flags,
		captures: []*node{nil}, sets: map[setKey]*charSet{},
	}
	tree, err := p.choice()
	if err != nil {
		return nil, err
	}
	if p.pastDangling() {
		return nil, p.danglingError()
	}
	if err := re.settleFlags(); err != nil {
		return nil, err
	}
	if p.peek() != endOfSource {
		return nil, p.errorAt(p.pos, "unbalanced parenthesis")
	}
	for _, ref := range p.conditions {
		if ref.group > re.Groups {
			return nil, p.errorAt(ref.pos, "invalid group reference %d", ref.group)
		}
	}
	return tree, p.behindError
}

// unicode reports whether classes and case are those of Unicode here, not of ASCII.
func (p *parser) unicode() bool { return p.text && p.flags&ASCII == 0 }

func (p *parser) choice() (*node, error) {
	var branches []*node
	for {
		branch, err := p.sequence(p.depth == 0 && branches == nil)
		if err != nil {
			return nil, err
		}
		branches = append(branches, branch)
		if !p.accept('|') {
			return choiceOf(branches), nil
		}
	}
}

// sequence parses up to the next | or ). Global flags may open it if it is the pattern's first.
func (p *parser) sequence(first bool) (*node, error) {
	var parts []*node
	unrepeatable := "nothing to repeat" // why the last part takes no quantifier; empty if it does
	for {
		if err := p.meter.Spend(16); err != nil {
			return nil, err
		}
		p.skipVerbose()
		start, c := p.pos, p.peek()
		if c == endOfSource || c == '|' || c == ')' {
			return sequenceOf(parts), nil
		}
		repeat, err := p.quantifier()
		if err != nil {
			return nil, err
		}
		if repeat != nil {
			if unrepeatable != "" {
				return nil, p.errorAt(start, "%s", unrepeatable)
			}
			p.finishRepeat(repeat, parts[len(parts)-1])
			parts[len(parts)-1], unrepeatable = repeat, "multiple repeat"
			continue
		}
		part, err := p.atom(first && parts == nil)
		if err != nil {
			return nil, err
		}
		if part == nil { // a comment or global flags
			continue
		}
		parts, unrepeatable = append(parts, part), ""
		if part.kind == nodeAnchor && c != '(' {
			unrepeatable = "nothing to repeat"
		}
	}
}

func (p *parser) skipVerbose() {
	for p.flags&Verbose != 0 {
		switch c := p.peek(); {
		case c == '#':
			for c != '\n' && c != endOfSource {
				c = p.token()
			}
		case strings.ContainsRune(" \t\n\r\v\f", c):
			p.pos++
		default:
			return
		}
	}
}

// quantifier reads *, +, ? or {m,n} if one is next. A brace that opens no quantifier is left as a literal.
func (p *parser) quantifier() (*node, error) {
	start := p.pos
	switch p.next() {
	case '*':
		return &node{kind: nodeRepeat, max: unbounded}, nil
	case '+':
		return &node{kind: nodeRepeat, min: 1, max: unbounded}, nil
	case '?':
		return &node{kind: nodeRepeat, max: 1}, nil
	case '{':
		lo := p.digits(10, math.MaxInt)
		hi := lo
		if p.accept(',') {
			hi = p.digits(10, math.MaxInt)
		}
		if p.pos > start+1 && p.accept('}') {
			return p.counted(lo, hi, start)
		}
	}
	p.pos = start
	return nil, nil
}

func (p *parser) counted(lo, hi string, start int) (*node, error) {
	n := &node{kind: nodeRepeat, min: number(lo, 10), max: number(hi, 10)}
	if n.min > maxCount || n.max > maxCount {
		return nil, ErrRepeatTooLarge
	}
	if hi == "" {
		n.max = unbounded
	}
	if n.min > n.max {
		return nil, p.errorAt(start+1, "min repeat greater than max repeat")
	}
	return n, nil
}

func (p *parser) finishRepeat(repeat, body *node) {
	repeat.parts, repeat.width = []*node{body}, body.width.times(repeat.min, repeat.max)
	if p.accept('?') {
		repeat.greed = lazy
	} else if p.accept('+') {
		repeat.greed = possessive
	}
}

func (p *parser) atom(first bool) (*node, error) {
	start := p.pos
	switch c := p.next(); c {
	case '(':
		return p.group(start, first)
	case '[':
		return p.bracketSet(start)
	case '\\':
		return p.escape(start)
	case '.':
		if p.flags&DotAll != 0 {
			return p.sharedSet(setKey{char: noChar, negated: true})
		}
		return p.sharedSet(setKey{char: '\n', negated: true})
	case '^':
		if p.flags&Multiline != 0 {
			return p.anchor(atLineStart), nil
		}
		return p.anchor(atStart), nil
	case '$':
		if p.flags&Multiline != 0 {
			return p.anchor(atLineEnd), nil
		}
		return p.anchor(atEndOrFinalNewline), nil
	default:
		return p.literal(c)
	}
}

// alphabet returns the flags that an anchor or a backreference needs when it runs.
func (p *parser) alphabet() Flags {
	if p.unicode() {
		return p.flags&IgnoreCase | Unicode
	}
	return p.flags & IgnoreCase
}

func (p *parser) anchor(a anchor) *node {
	return &node{kind: nodeAnchor, anchor: a, flags: p.alphabet()}
}

func (p *parser) literal(c rune) (*node, error) {
	if p.flags&IgnoreCase != 0 && nextCase(c, p.unicode()) != c {
		return p.sharedSet(setKey{char: c, fold: true})
	}
	return &node{kind: nodeChar, char: c, width: oneChar}, nil
}

// escape parses what follows a backslash outside brackets.
func (p *parser) escape(start int) (*node, error) {
	c := p.next()
	switch c {
	case 'A':
		return p.anchor(atStart), nil
	case 'Z', 'z':
		return p.anchor(atEnd), nil
	case 'b':
		return p.anchor(atBoundary), nil
	case 'B':
		return p.anchor(atNonBoundary), nil
	}
	if class := classOf(c); class != 0 {
		return p.sharedSet(setKey{char: noChar, classes: class})
	}
	var group int
	var err error
	if digitValue(c) < 10 {
		c, group, err = p.octalOrGroup(start)
	} else {
		c, err = p.escapedChar(c, start)
	}
	switch {
	case err != nil:
		return nil, err
	case group == 0:
		return p.literal(c)
	case group > p.re.Groups:
		return nil, p.errorAt(start+1, "invalid group reference %d", group)
	}
	return p.backref(group, start)
}

// escapedChar finishes an escape that stands for one character; c followed the backslash at start.
func (p *parser) escapedChar(c rune, start int) (rune, error) {
	if control, ok := controlEscape(c); ok {
		return control, nil
	}
	switch {
	case c == 'x':
		return p.hexEscape(2, start)
	case c == 'u' && p.text:
		return p.hexEscape(4, start)
	case c == 'U' && p.text:
		return p.hexEscape(8, start)
	case c == 'N' && p.text:
		return p.namedEscape(start)
	case digitValue(c) < 8:
		return p.octal(start)
	case c == endOfSource || isASCIILetter(c) || digitValue(c) < 10:
		return 0, p.errorAt(start, "bad escape %s", p.since(start))
	}
	return c, nil
}

func (p *parser) hexEscape(length, start int) (rune, error) {
	digits := p.digits(16, length)
	if len(digits) < length {
		return 0, p.errorAt(start, "incomplete escape %s", p.since(start))
	}
	n := number(digits, 16)
	if n > unicode.MaxRune {
		return 0, p.errorAt(start, "bad escape %s", p.since(start))
	}
	return rune(n), nil
}

func (p *parser) namedEscape(start int) (rune, error) {
	if !p.accept('{') {
		return 0, p.errorAt(p.pos, "missing {")
	}
	name, _, err := p.name('}', "character name")
	if err != nil {
		return 0, err
	}
	c, ok := ucd.Lookup(name)
	if !ok {
		return 0, p.errorAt(start, "undefined character name %s", ustr.Quote(name))
	}
	return c, nil
}
