package xmlscan

import "strings"

// misc reads a token outside the root element.
func (p *Parser) misc(c *cursor) {
	switch {
	case c.spaces():
		p.emit(Other, c.token())
	case c.accept('<'):
		p.markup(c)
	case p.place == inSubset && c.peek() == '%':
		p.paramReference(c)
	case p.place == inSubset && !p.external && len(p.expansions) == 0 && c.accept(']'):
		p.place = afterSubset
		p.emit(Other, c.token())
	case p.place == afterSubset && c.accept('>'):
		p.endDoctype(c.token())
	default:
		c.word()
		p.misplaced(c)
	}
}

// misplaced rejects a token that is sound in itself.
func (p *Parser) misplaced(c *cursor) {
	if p.place == inEpilog {
		c.failAt(JunkAfterRoot, 0)
	}
	c.failAt(Syntax, 0)
}

// markup reads on from "<".
func (p *Parser) markup(c *cursor) {
	switch {
	case c.accept('?'):
		p.instruction(c)
	case !c.accept('!'):
		if r, _ := c.character(); !startsName(r) && r < 0x80 && (r != ':' || p.Namespaces) {
			c.fail(InvalidToken)
		} else if p.place != inProlog {
			p.misplaced(c)
		} else if p.ForeignDTD && c.ok() {
			p.externalSubset()
			c.at = 0 // the tag is read once the handler has had its turn
		} else {
			p.startTag(c)
		}
	case c.peek() == '-':
		p.comment(c)
	case c.accept('['):
		p.misplaced(c)
	default:
		for b := c.peek(); b|0x20 >= 'a' && b|0x20 <= 'z' || b == '_'; b = c.peek() {
			c.at++
		}
		keyword := c.text[len("<!"):c.at]
		if keyword == "" || !isSpace(c.peek()) && c.peek() != '%' {
			c.fail(InvalidToken)
		}
		p.declaration(c, keyword)
	}
}

// A word is a token of a declaration: a punctuation mark, which is its own kind, or one of the kinds below.
type word struct {
	kind       byte
	text       string
	quantifier byte // that follows a name or a closing parenthesis
	at         int
}

const (
	wordName    = 'n'
	wordToken   = 't' // made of a name's characters, but not starting as one
	wordKeyword = '#'
	wordLiteral = '"'
)

func (w word) is(name string) bool { return w.kind == wordName && w.text == name && w.quantifier == 0 }

// word reads the next token of a declaration.
func (c *cursor) word() (w word) {
	if c.spaces(); c.at == len(c.text) && c.final {
		c.fail(NoElements)
	}
	w.kind, w.at = c.peek(), c.at
	followers := ">),[|%"
	switch w.kind {
	case '"', '\'':
		c.at++
		w.kind, w.text, followers = wordLiteral, c.until(c.text[w.at:c.at]), ">%["
	case '%':
		if c.at++; !isSpace(c.peek()) {
			c.name(0)
			c.expect(";")
			c.failAt(ParamEntityRef, w.at)
		}
		return w
	case '(', '|', ',', '[', ']', '>':
		c.at++
		return w
	case '<':
		c.fail(Syntax)
	case ')':
		c.at++
		followers = ">,|)"
	case '#':
		c.at++
		w.text, followers = c.name(0), ">)|%"
	default:
		w.kind, w.text = c.nameToken()
	}
	if c.at == len(c.text) && c.final {
		return w
	}
	if next := c.peek(); (w.kind == wordName || w.kind == ')') && (next == '?' || next == '*' || next == '+') {
		w.quantifier = next
		c.at++
	} else if !isSpace(next) && strings.IndexByte(followers, next) < 0 {
		c.fail(InvalidToken)
	}
	return w
}

func (c *cursor) nameToken() (kind byte, text string) {
	start := c.at
	kind = wordToken
	for c.at < len(c.text) {
		r, size := c.character()
		if !c.ok() || !continuesName(r) && r != ':' {
			break
		}
		if c.at == start && (startsName(r) || r == ':' && !c.namespaces) {
			kind = wordName
		}
		c.at += size
	}
	if c.at == start {
		c.fail(InvalidToken)
	}
	return kind, c.text[start:c.at]
}

// require rejects a word unless it is of that kind.
func (c *cursor) require(w word, kind byte) string {
	if w.kind != kind || w.quantifier != 0 {
		c.failAt(Syntax, w.at)
	}
	return w.text
}

// xmlDeclaration checks and applies the instruction "xml" that c has read.
func (p *Parser) xmlDeclaration(c *cursor) {
	bad := BadXMLDecl
	if p.external {
		bad = BadTextDecl
	}
	d := cursor{text: c.token(), at: len("<?xml"), final: true}
	var values [3]any
	var places [3]int
	name, at, value := d.pseudoAttribute()
	for i, expected := range [...]string{"version", "encoding", "standalone"} {
		if name == expected && (i < 2 || !p.external) {
			values[i], places[i] = value, d.at-len(value)-1
			name, at, value = d.pseudoAttribute()
		} else if isRequired := i == 0 && !p.external || i == 1 && p.external; isRequired {
			d.failAt(bad, at)
		}
	}
	encoding, hasEncoding := values[1].(string)
	standalone := map[any]int{nil: -1, "no": 0, "yes": 1}
	if version, given := values[0].(string); given && (len(version) < 3 || strings.TrimRight(version[2:], "0123456789") != "" || version[:2] != "1.") {
		d.failAt(bad, places[0])
	} else if _, known := standalone[values[2]]; !known {
		d.failAt(bad, places[2])
	} else if hasEncoding && (encoding == "" || !startsName(rune(encoding[0]))) {
		d.failAt(bad, places[1])
	} else if name != "" {
		d.failAt(bad, at)
	}
	if !d.ok() {
		c.failAt(bad, d.at)
		return
	}
	if hasEncoding {
		if code := p.declareEncoding(encoding, p.used+c.at); code != 0 {
			c.failAt(code, places[1])
		} else if p.err != nil {
			p.eventAt += places[1]
		}
	}
	p.standalone = p.standalone || values[2] == "yes"
	p.emit(XMLDecl, c.token(), values[0], values[1], standalone[values[2]])
}

// pseudoAttribute reads name="value" in an XML declaration. At its end the name is "".
func (c *cursor) pseudoAttribute() (name string, at int, value string) {
	spaced := c.spaces()
	if at = c.at; c.text[at:] == "?>" {
		return "", at, ""
	}
	if !spaced {
		c.fail(InvalidToken)
	}
	for b := c.peek(); b != '=' && !isSpace(b) && b < 0x80 && c.text[c.at:] != "?>" && c.ok(); b = c.peek() {
		c.at++
	}
	if name = c.text[at:c.at]; name == "" {
		c.fail(InvalidToken)
	}
	c.spaces()
	c.expect("=")
	c.spaces()
	quote := c.peek()
	if !c.accept('"') {
		c.expect("'")
	}
	start := c.at
	for b := c.peek(); b < 0x80 && continuesName(rune(b)); b = c.peek() {
		c.at++
	}
	value = c.text[start:c.at]
	c.expect(string(rune(quote)))
	return name, at, value
}
