package regex

import (
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
)

// group parses what follows the ( at start. It returns nil for a comment or global flags.
func (p *parser) group(start int, first bool) (*node, error) {
	if p.depth++; p.depth > maxNesting {
		return nil, ErrTooDeep
	}
	defer func() { p.depth-- }()
	if !p.accept('?') {
		return p.capture(start)
	}
	switch c := p.token(); {
	case c == ':':
		return p.body(start)
	case c == '>':
		body, err := p.body(start)
		if err != nil {
			return nil, err
		}
		return wrap(nodeAtomic, body), nil
	case c == '#':
		return nil, p.comment(start)
	case c == '(':
		return p.conditional(start)
	case c == '=' || c == '!':
		return p.lookahead(start, c == '!')
	case c == '<' && (p.peek() == '=' || p.peek() == '!'):
		return p.lookbehind(start, p.next() == '!')
	case c == 'P' && p.accept('<'):
		return p.namedCapture(start)
	case c == 'P' && p.accept('='):
		return p.namedBackref()
	case c == '-' || flagOf(c) != 0:
		return p.inlineFlags(c, start, first)
	case c == endOfSource || (c == 'P' || c == '<') && p.token() == endOfSource:
		return nil, p.errorAt(p.pos, "unexpected end of pattern")
	}
	return nil, p.errorAt(start+1, "unknown extension %s", p.since(start+1))
}

// body parses the inside of the group that opened at start, and its closing parenthesis.
func (p *parser) body(start int) (*node, error) {
	body, err := p.choice()
	if err != nil {
		return nil, err
	}
	return body, p.closeGroup(start)
}

func (p *parser) closeGroup(start int) error {
	if !p.accept(')') {
		return p.errorAt(start, "missing ), unterminated subpattern")
	}
	return nil
}

func (p *parser) comment(start int) error {
	for {
		switch p.token() {
		case ')':
			return nil
		case endOfSource:
			return p.errorAt(start, "missing ), unterminated comment")
		}
	}
}

func (p *parser) capture(start int) (*node, error) {
	p.re.Groups++
	group := p.re.Groups
	p.captures = append(p.captures, nil)
	body, err := p.body(start)
	if err != nil {
		return nil, err
	}
	n := wrap(nodeCapture, body)
	n.group, p.captures[group] = group, n
	return n, nil
}

func (p *parser) namedCapture(start int) (*node, error) {
	name, at, err := p.name('>', "group name")
	if err != nil {
		return nil, err
	}
	if err := p.checkGroupName(name, at); err != nil {
		return nil, err
	}
	group := p.re.Groups + 1
	if earlier, ok := p.re.groupOf[name]; ok {
		return nil, p.errorAt(at, "redefinition of group name %s as group %d; was group %d", ustr.Quote(name), group, earlier)
	}
	if p.re.groupOf == nil {
		p.re.groupOf = map[string]int{}
	}
	p.re.groupOf[name] = group
	p.re.Names = append(p.re.Names, Name{name, group})
	return p.capture(start)
}

func (p *parser) groupNamed(name string, at int) (int, error) {
	if err := p.checkGroupName(name, at); err != nil {
		return 0, err
	}
	group, ok := p.re.groupOf[name]
	if !ok {
		return 0, p.errorAt(at, "unknown group name %s", ustr.Quote(name))
	}
	return group, nil
}

func (p *parser) namedBackref() (*node, error) {
	name, at, err := p.name(')', "group name")
	if err != nil {
		return nil, err
	}
	group, err := p.groupNamed(name, at)
	if err != nil {
		return nil, err
	}
	return p.backref(group, at)
}

func (p *parser) backref(group, at int) (*node, error) {
	target := p.captures[group]
	if target == nil {
		return nil, p.errorAt(at, "cannot refer to an open group")
	}
	n := &node{kind: nodeBackref, group: group, flags: p.alphabet(), width: target.width}
	return n, p.checkBehind(group)
}

// checkBehind refuses a reference, from inside a lookbehind, to a group that was not closed before it.
func (p *parser) checkBehind(group int) error {
	switch {
	case p.firstBehind == 0:
		return nil
	case group > p.re.Groups || p.captures[group] == nil:
		return p.errorAt(p.pos, "cannot refer to an open group")
	case group >= p.firstBehind:
		return p.errorAt(p.pos, "cannot refer to group defined in the same lookbehind subpattern")
	}
	return nil
}

func (p *parser) lookahead(start int, negated bool) (*node, error) {
	body, err := p.body(start)
	if err != nil {
		return nil, err
	}
	return &node{kind: nodeLook, negated: negated, parts: []*node{body}}, nil
}

func (p *parser) lookbehind(start int, negated bool) (*node, error) {
	if p.firstBehind == 0 {
		p.firstBehind = p.re.Groups + 1
		defer func() { p.firstBehind = 0 }()
	}
	n, err := p.lookahead(start, negated)
	if err != nil {
		return nil, err
	}
	n.behind = true
	switch w := n.parts[0].width; {
	case p.behindError != nil:
	case w.lo > maxCount+1:
		p.behindError = &Error{Msg: "looks too much behind", Pos: -1}
	case w.lo != w.hi:
		p.behindError = &Error{Msg: "look-behind requires fixed-width pattern", Pos: -1}
	}
	return n, nil
}

func (p *parser) conditional(start int) (*node, error) {
	group, err := p.condition()
	if err != nil {
		return nil, err
	}
	if err := p.checkBehind(group); err != nil {
		return nil, err
	}
	yes, err := p.sequence(false)
	if err != nil {
		return nil, err
	}
	no := sequenceOf(nil)
	if p.accept('|') {
		if no, err = p.sequence(false); err != nil {
			return nil, err
		}
		if p.peek() == '|' {
			return nil, p.errorAt(p.pos, "conditional backref with more than two branches")
		}
	}
	n := &node{kind: nodeConditional, group: group, parts: []*node{yes, no}, width: yes.width.or(no.width)}
	return n, p.closeGroup(start)
}

// maxGroup is the first number that Python refuses as a group at sight.
const maxGroup = 1<<30 - 1

// condition reads the group that a conditional tests.
func (p *parser) condition() (int, error) {
	name, at, err := p.name(')', "group name")
	if err != nil {
		return 0, err
	}
	if !isDecimal(name) {
		return p.groupNamed(name, at)
	}
	group := number(name, 10)
	if group == 0 {
		return 0, p.errorAt(at, "bad group number")
	}
	if group >= maxGroup {
		return 0, p.errorAt(at, "invalid group reference %s", strings.TrimLeft(name, "0"))
	}
	p.conditions = append(p.conditions, reference{int(group), at})
	return int(group), nil
}

func flagOf(letter rune) Flags {
	if i := strings.IndexRune("iLmsuxa", letter); i >= 0 {
		return [...]Flags{IgnoreCase, Locale, Multiline, DotAll, Unicode, Verbose, ASCII}[i]
	}
	return 0
}

// inlineFlags parses (?on) or (?on-off:...), of which c is the first character after the question mark.
func (p *parser) inlineFlags(c rune, start int, first bool) (*node, error) {
	on, c, err := p.flagsOn(c)
	if err != nil {
		return nil, err
	}
	if c == ')' {
		if !first {
			return nil, p.errorAt(start, "global flags not at the start of the expression")
		}
		p.flags |= on
		p.re.Flags |= on
		return nil, nil
	}
	var off Flags
	if c == '-' {
		if off, err = p.flagsOff(); err != nil {
			return nil, err
		}
	}
	if on&off != 0 {
		return nil, p.errorAt(p.pos-1, "bad inline flags: flag turned on and off")
	}
	if on&alphabetFlags != 0 {
		off |= alphabetFlags
	}
	outer := p.flags
	p.flags = p.flags&^off | on
	defer func() { p.flags = outer }()
	return p.body(start)
}

// flagsOn reads the flags to turn on, from c, and returns them with the character that ended them.
func (p *parser) flagsOn(c rune) (on Flags, closer rune, err error) {
	for at := p.pos; !strings.ContainsRune(")-:", c); at, c = p.advance() {
		flag := flagOf(c)
		switch {
		case flag == 0:
			return 0, 0, p.notAFlag(c, at, "missing -, : or )")
		case flag == Locale && p.text:
			return 0, 0, p.errorAt(p.pos, "bad inline flags: cannot use 'L' flag with a str pattern")
		case flag == Unicode && !p.text:
			return 0, 0, p.errorAt(p.pos, "bad inline flags: cannot use 'u' flag with a bytes pattern")
		case flag&alphabetFlags != 0 && on&alphabetFlags&^flag != 0:
			return 0, 0, p.errorAt(p.pos, "bad inline flags: flags 'a', 'u' and 'L' are incompatible")
		}
		on |= flag
	}
	return on, c, nil
}

// flagsOff reads the flags to turn off, and the colon after them.
func (p *parser) flagsOff() (off Flags, err error) {
	for {
		at, c := p.advance()
		flag := flagOf(c)
		switch {
		case flag == 0 && off == 0:
			return 0, p.notAFlag(c, at, "missing flag")
		case c == ':':
			return off, nil
		case flag == 0:
			return 0, p.notAFlag(c, at, "missing :")
		case flag&alphabetFlags != 0:
			return 0, p.errorAt(p.pos, "bad inline flags: cannot turn off flags 'a', 'u' and 'L'")
		}
		off |= flag
	}
}

// advance reads a token and returns where it began.
func (p *parser) advance() (at int, c rune) {
	at = p.pos
	return at, p.token()
}

func (p *parser) notAFlag(c rune, at int, expected string) error {
	if c != endOfSource && ustr.IsAlpha(c) {
		return p.errorAt(at, "unknown flag")
	}
	return p.errorAt(at, "%s", expected)
}
