package xmlscan

import (
	"slices"
	"strings"
)

type entity struct {
	text               string
	system, public     any
	external, unparsed bool
	open               bool // it is being read
}

// An attlist is what has been declared of one element's attributes.
type attlist struct {
	tokenized map[string]bool // has every attribute
	defaults  []Attribute
}

// dtd is what the document type declaration says.
type dtd struct {
	entities   map[string]*entity // a parameter entity's name starts with %
	attlists   map[string]*attlist
	standalone bool
	indirected bool // there is an external subset or a reference to a parameter entity
	skipping   bool // declarations are ignored, since one that was not read might have come first
	size       int
}

// Size estimates the bytes that the declarations hold.
func (d *Document) Size() int { return d.size }

// isComplete reports whether every entity must have been declared in what was read.
func (d *dtd) isComplete() bool { return d.standalone || !d.indirected }

// remember charges for a declaration that is kept.
func (p *Parser) remember(bytes int) bool {
	const overhead = 256
	p.size += overhead + bytes
	return p.reserve(overhead)
}

func (p *Parser) readsParamEntities() bool {
	return p.ParamEntities == 2 || p.ParamEntities == 1 && !p.standalone
}

// declaration reads on from "<!" and a keyword.
func (p *Parser) declaration(c *cursor, keyword string) {
	switch inDTD := p.place == inSubset; {
	case !c.ok():
	case keyword == "DOCTYPE" && p.place == inProlog && !p.sawDoctype:
		p.doctype(c)
	case keyword == "ENTITY" && inDTD:
		p.entityDeclaration(c)
	case keyword == "ATTLIST" && inDTD:
		p.attlistDeclaration(c)
	case keyword == "ELEMENT" && inDTD:
		name := c.require(c.word(), wordName)
		model := p.contentModel(c)
		c.require(c.word(), '>')
		p.emit(ElementDecl, c.token(), name, model)
	case keyword == "NOTATION" && inDTD:
		name := c.require(c.word(), wordName)
		system, public, next := c.externalID(c.word(), true)
		if system == nil && public == nil {
			c.failAt(Syntax, next.at)
		}
		c.require(next, '>')
		p.emit(NotationDecl, c.token(), name, system, public)
	default:
		p.misplaced(c)
	}
}

// externalID reads the ids that w may introduce, and returns the word after them.
func (c *cursor) externalID(w word, publicSuffices bool) (system, public any, next word) {
	if w.is("PUBLIC") {
		literal := c.word()
		id := c.require(literal, wordLiteral)
		if bad := strings.IndexFunc(id, func(r rune) bool { return r > 'z' || strings.ContainsRune("\t\"&<>[\\]^`", r) }); bad >= 0 {
			c.failAt(BadPublicID, literal.at+1+bad)
		}
		public = strings.Join(strings.Fields(id), " ")
	} else if !w.is("SYSTEM") {
		return nil, nil, w
	}
	if w = c.word(); w.kind != wordLiteral && public != nil && publicSuffices {
		return nil, public, w
	}
	return c.require(w, wordLiteral), public, c.word()
}

func (p *Parser) doctype(c *cursor) {
	name := c.require(c.word(), wordName)
	system, public, last := c.externalID(c.word(), false)
	hasSubset := 1
	if last.kind != '[' {
		hasSubset = 0
		c.require(last, '>')
	}
	if !c.ok() {
		return
	}
	p.sawDoctype, p.place, p.doctypeID = true, inSubset, [2]any{p.keepID(system), p.keepID(public)}
	if system != nil {
		if p.indirected = true; !p.standalone && !p.readsParamEntities() {
			p.emit(NotStandalone, "")
		}
	}
	if p.emit(StartDoctype, c.token(), name, system, public, hasSubset); hasSubset == 0 {
		p.endDoctype("")
	}
}

func (p *Parser) keepID(id any) any {
	if text, ok := id.(string); ok && p.remember(len(text)) {
		return p.keep(text)
	}
	return nil
}

func (p *Parser) endDoctype(source string) {
	if p.doctypeID[0] != nil || p.ForeignDTD {
		p.externalSubset()
	}
	p.place = inProlog
	p.emit(EndDoctype, source)
}

func (p *Parser) externalSubset() {
	if p.ForeignDTD = false; p.readsParamEntities() {
		p.indirected = true
		p.emit(ExternalEntity, "", nil, p.doctypeID[0], p.doctypeID[1])
	}
}

func (p *Parser) paramReference(c *cursor) {
	c.expect("%")
	if isSpace(c.peek()) {
		c.failAt(Syntax, 0)
	}
	name := c.name(0)
	if c.expect(";"); !c.ok() {
		return
	}
	p.indirected = true
	switch e := p.entities["%"+name]; {
	case !p.readsParamEntities():
		if p.emit(Other, c.token()); !p.standalone {
			p.emit(NotStandalone, "")
		}
	case e == nil && p.standalone:
		c.failAt(UndefinedEntity, 0)
	case e == nil:
		p.emit(SkippedEntity, c.token(), name, 1)
	case e.external:
		p.emit(ExternalEntity, c.token(), nil, e.system, e.public)
	default:
		p.expand(e, c)
		return
	}
	p.skipping = !p.standalone
}

func (p *Parser) entityDeclaration(c *cursor) {
	w, sigil := c.word(), ""
	if w.kind == '%' {
		w, sigil = c.word(), "%"
	}
	name := c.require(w, wordName)
	var e entity
	var value, notation any
	if w = c.word(); w.kind == wordLiteral {
		e.text = p.entityValue(c, w)
		value, w = e.text, c.word()
	} else if e.system, e.public, w = c.externalID(w, false); e.system == nil {
		c.failAt(Syntax, w.at)
	} else if e.external = true; w.is("NDATA") && sigil == "" {
		notation, e.unparsed = c.require(c.word(), wordName), true
		w = c.word()
	}
	c.require(w, '>')
	if !c.ok() || p.skipping || p.entities[sigil+name] != nil || predefined(sigil+name) != "" {
		p.emit(Other, c.token())
	} else if p.remember(len(name) + len(e.text)) {
		if p.entities == nil {
			p.entities = map[string]*entity{}
		}
		e.system, e.public = p.keepID(e.system), p.keepID(e.public)
		p.entities[p.keep(sigil+name)] = &e
		p.emit(EntityDecl, c.token(), name, len(sigil), value, e.system, e.public, notation)
	}
}

// entityValue expands the character references of a literal. References to entities wait until it is used.
func (p *Parser) entityValue(c *cursor, literal word) string {
	var out []byte
	v := cursor{text: literal.text, final: true, namespaces: p.Namespaces}
	for v.at < len(v.text) && v.ok() && p.err == nil {
		start := v.at
		switch v.peek() {
		case '%':
			v.at++
			v.name(0)
			v.expect(";")
			v.failAt(ParamEntityRef, start)
		case '&':
			text, name := v.reference()
			if name != "" {
				text = v.text[start:v.at]
			}
			out = p.appendText(out, text)
		default:
			for v.at < len(v.text) && v.text[v.at] != '%' && v.text[v.at] != '&' {
				v.at++
			}
			out = p.appendText(out, normalizeLines(v.text[start:v.at]))
		}
		if v.fault == UnclosedToken {
			v.fault, v.at = InvalidToken, start
		}
	}
	if !v.ok() {
		c.failAt(v.fault, literal.at+1+v.at)
	}
	return string(out)
}

func (p *Parser) attlistDeclaration(c *cursor) {
	element, first := c.require(c.word(), wordName), len(p.queue)
	for w := c.word(); w.kind != '>' && c.ok() && p.reserve(256); w = c.word() {
		name, kind := c.require(w, wordName), c.attributeType()
		var value any
		required := 0
		if w = c.word(); w.kind == wordKeyword && (w.text == "REQUIRED" || w.text == "FIXED") {
			required = 1
		}
		if w.kind == wordKeyword && w.text == "FIXED" {
			w = c.word()
			c.require(w, wordLiteral)
		}
		if w.kind != wordKeyword || w.text != "REQUIRED" && w.text != "IMPLIED" {
			if text := c.require(w, wordLiteral); c.ok() && !p.skipping {
				value = p.normalize(c, text, kind != "CDATA")
			}
		}
		p.emit(AttlistDecl, "", element, name, kind, value, required)
	}
	if !c.ok() || p.skipping || len(p.queue) == first {
		p.queue = p.queue[:first]
		p.emit(Other, c.token())
		return
	}
	p.queue[first].Source = c.token()
	for _, event := range p.queue[first:] {
		p.declareAttribute(element, event.Args[1].(string), event.Args[2] != "CDATA", event.Args[3])
	}
}

// declareAttribute keeps the first declaration of an attribute.
func (p *Parser) declareAttribute(element, name string, tokenized bool, value any) {
	if p.attlists == nil {
		p.attlists = map[string]*attlist{}
	}
	list := p.attlists[element]
	if list == nil {
		p.remember(len(element))
		list = &attlist{tokenized: map[string]bool{}}
		p.attlists[p.keep(element)] = list
	}
	text, hasDefault := value.(string)
	if _, known := list.tokenized[name]; known || !p.remember(len(name)+len(text)) {
		return
	}
	name = p.keep(name)
	if list.tokenized[name] = tokenized; hasDefault {
		list.defaults = append(list.defaults, Attribute{Name: name, Value: p.keep(text)})
	}
}

func (c *cursor) attributeType() string {
	w := c.word()
	if slices.ContainsFunc([]string{"CDATA", "ID", "IDREF", "IDREFS", "ENTITY", "ENTITIES", "NMTOKEN", "NMTOKENS"}, w.is) {
		return w.text
	}
	var text strings.Builder
	if w.is("NOTATION") {
		text.WriteString(w.text)
		w = c.word()
	}
	for c.require(w, '('); w.kind != ')' && c.ok(); {
		text.WriteByte(w.kind)
		if w = c.word(); w.kind != wordToken {
			c.require(w, wordName)
		}
		text.WriteString(w.text)
		if w = c.word(); w.kind != '|' {
			c.require(w, ')')
		}
	}
	return text.String() + ")"
}

// The types of Model.
const (
	modelEmpty = iota + 1
	modelAny
	modelMixed
	modelName
	modelChoice
	modelSequence
)

func (p *Parser) contentModel(c *cursor) *Model {
	w := c.word()
	switch {
	case w.is("EMPTY"):
		return &Model{Type: modelEmpty}
	case w.is("ANY"):
		return &Model{Type: modelAny}
	}
	c.require(w, '(')
	root := &Model{}
	open, wantsItem := []*Model{root}, true
	for len(open) > 0 && c.ok() && p.reserve(96) {
		w, group := c.word(), open[len(open)-1]
		quantifier := strings.IndexByte("?*+", w.quantifier) + 1
		isMixed := group.Type == modelMixed
		p.expanded += 96
		switch {
		case wantsItem && w.kind == wordKeyword && w.text == "PCDATA" && root.Children == nil && !isMixed:
			group.Type, wantsItem = modelMixed, false
		case wantsItem && w.kind == wordName && (!isMixed || quantifier == 0):
			group.Children, wantsItem = append(group.Children, &Model{Type: modelName, Quantifier: quantifier, Name: w.text}), false
		case wantsItem && w.kind == '(' && !isMixed:
			inner := &Model{}
			group.Children, open = append(group.Children, inner), append(open, inner)
		case wantsItem:
			c.failAt(Syntax, w.at)
		case w.kind == '|' && isMixed:
			wantsItem = true
		case w.kind == '|' && group.Type != modelSequence:
			group.Type, wantsItem = modelChoice, true
		case w.kind == ',' && !isMixed && group.Type != modelChoice:
			group.Type, wantsItem = modelSequence, true
		case w.kind == ')' && (!isMixed || w.quantifier == '*' || quantifier == 0 && group.Children == nil):
			if group.Quantifier, open = quantifier, open[:len(open)-1]; group.Type == 0 {
				group.Type = modelSequence
			}
		default:
			c.failAt(Syntax, w.at)
		}
	}
	return root
}
