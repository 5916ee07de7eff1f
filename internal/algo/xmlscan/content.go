package xmlscan

import "strings"

// maxRecodedText is the most bytes in one Text event of a document that is not in UTF-8, as in expat.
const maxRecodedText = 1024

// content reads a token within the root element.
func (p *Parser) content(c *cursor) {
	switch c.text[0] {
	case '&':
		p.reference(c)
	case '<':
		switch c.at++; {
		case c.accept('/'):
			p.endTag(c)
		case c.accept('?'):
			p.instruction(c)
		case !c.accept('!'):
			p.startTag(c)
		case c.accept('['):
			if c.expect("CDATA["); c.ok() {
				p.place = inCDATA
				p.emit(StartCDATA, c.token())
			}
		default:
			p.comment(c)
		}
	default:
		p.characters(c)
	}
}

func (p *Parser) cdata(c *cursor) {
	if strings.HasPrefix(c.text, "]]>") {
		c.at, p.place = len("]]>"), inContent
		p.emit(EndCDATA, c.token())
	} else {
		p.characters(c)
	}
}

// characters reads a line end, or text up to one.
func (p *Parser) characters(c *cursor) {
	if first := c.text[0]; first == '\n' || first == '\r' {
		if c.at++; first == '\r' && (c.at < len(c.text) || !c.final) {
			c.accept('\n')
		}
		p.emit(Text, c.token()).Text = "\n"
		return
	}
	end := len(c.text)
	if p.wide || p.charmap != nil {
		end = min(end, maxRecodedText)
	}
	for c.at < end && c.ok() {
		b, rest := c.text[c.at], c.text[c.at:]
		if b == '\n' || b == '\r' || (b == '<' || b == '&') && p.place == inContent {
			break
		}
		switch {
		case b == ']' && strings.HasPrefix(rest, "]]>"):
			if p.place == inContent {
				c.failAt(InvalidToken, c.at+len("]]"))
				return
			}
			end = c.at
		case b == ']' && !c.final && strings.HasPrefix("]]", rest):
			c.fail(UnclosedToken)
		case b >= ' ' && b < 0x80:
			c.at++
		default:
			c.pass()
		}
	}
	if c.at > 0 { // the fault is met again, as the next token
		c.fault = 0
		p.emit(Text, c.token()).Text = c.token()
	}
}

func (p *Parser) reference(c *cursor) {
	text, name := c.reference()
	if text += predefined(name); !c.ok() {
		return
	}
	switch e := p.entities[name]; {
	case text != "":
		p.emit(Text, c.token()).Text = text
	case e == nil && p.isComplete():
		c.failAt(UndefinedEntity, 0)
	case e == nil, !e.external && p.KeepReferences:
		p.emit(SkippedEntity, c.token(), name, 0)
	case e.unparsed:
		c.failAt(BinaryEntity, 0)
	case e.external:
		p.emit(ExternalEntity, c.token(), name, e.system, e.public)
	default:
		p.expand(e, c)
	}
}

// comment reads on from "<!".
func (p *Parser) comment(c *cursor) {
	c.expect("--")
	text := c.until("--")
	if c.expect(">"); c.ok() {
		p.emit(Comment, c.token(), normalizeLines(text))
	}
}

// instruction reads on from "<?".
func (p *Parser) instruction(c *cursor) {
	target, data := c.name(0), ""
	if target != "xml" && strings.EqualFold(target, "xml") {
		c.fail(InvalidToken)
	}
	if c.spaces() {
		data = c.until("?>")
	} else {
		c.expect("?>")
	}
	switch {
	case !c.ok():
	case target != "xml":
		p.emit(Instruction, c.token(), target, normalizeLines(data))
	case p.place == inEpilog:
		c.failAt(JunkAfterRoot, 0)
	case p.started:
		c.failAt(MisplacedXMLDecl, 0)
	default:
		p.xmlDeclaration(c)
	}
}

// startTag reads on from "<".
func (p *Parser) startTag(c *cursor) {
	name, attributes := c.name(1), p.attributes[:0]
	for c.spaces() && c.peek() != '>' && c.peek() != '/' && p.err == nil {
		if len(attributes) == cap(attributes) {
			p.reserve(80 * len(attributes))
		}
		a := Attribute{at: c.at}
		a.Name = c.name(1)
		c.spaces()
		c.expect("=")
		c.spaces()
		a.Value = c.attributeValue()
		attributes = append(attributes, a)
	}
	isEmpty := c.accept('/')
	p.attributes, p.expanded = attributes, 0
	if c.expect(">"); !c.ok() || p.err != nil {
		return
	}
	specified := p.completeAttributes(c, name)
	p.elements.open(p, name)
	if p.Namespaces {
		name, specified = p.applyNamespaces(c, name, specified)
	}
	start := p.emit(StartElement, c.token())
	start.Text, start.Attributes, start.Specified = name, p.attributes, specified
	if p.place = inContent; isEmpty && c.ok() && p.err == nil {
		if len(p.expansions) == 0 {
			p.eventAt += c.at
		}
		p.closeElement(name, "")
	}
}

// attributeValue checks a quoted value, and returns it as it is written.
func (c *cursor) attributeValue() string {
	quote := c.peek()
	if quote != '"' && quote != '\'' {
		c.fail(InvalidToken)
		return ""
	}
	c.at++
	start := c.at
	for b := c.peek(); b != quote && c.ok(); b = c.peek() {
		switch {
		case b == '<':
			c.fail(InvalidToken)
		case b == '&':
			c.reference()
		case b >= ' ' && b < 0x80:
			c.at++
		default:
			c.pass()
		}
	}
	value := c.text[start:c.at]
	c.accept(quote)
	return value
}

// endTag reads on from "</".
func (p *Parser) endTag(c *cursor) {
	name := c.name(len(c.text))
	c.spaces()
	c.expect(">")
	switch depth := p.elements.depth(); {
	case !c.ok():
	case depth == 0, len(p.expansions) > 0 && p.expansions[len(p.expansions)-1].depth == depth:
		c.failAt(AsyncEntity, 0)
	case !p.elements.isInnermost(name):
		c.failAt(TagMismatch, len("</"))
	case p.Namespaces:
		p.closeElement(p.expandName(c, name, true), c.token())
	default:
		p.closeElement(name, c.token())
	}
}

func (p *Parser) closeElement(name, source string) {
	p.emit(EndElement, source).Text = name
	if p.elements.close(p); p.elements.depth() == 0 && !p.external {
		p.place = inEpilog
	}
}
