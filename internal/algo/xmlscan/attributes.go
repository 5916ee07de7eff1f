package xmlscan

import "strings"

// completeAttributes normalises the values of a tag's attributes and adds the defaults. It returns how many there were.
func (p *Parser) completeAttributes(c *cursor, element string) (specified int) {
	specified = len(p.attributes)
	if at := p.repeatedAttribute(); at >= 0 {
		c.failAt(DuplicateAttribute, at)
	}
	declared := p.attlists[element]
	for i := range p.attributes {
		a := &p.attributes[i]
		a.Value = p.normalize(c, a.Value, declared != nil && declared.tokenized[a.Name])
	}
	if declared == nil || !p.check(p.meter.Spend(len(declared.defaults))) {
		return specified
	}
	given := make(map[string]bool, specified)
	for _, a := range p.attributes {
		given[a.Name] = true
	}
	for _, a := range declared.defaults {
		if !given[a.Name] {
			p.attributes = append(p.attributes, a)
		}
	}
	return specified
}

// repeatedAttribute returns where in the tag a name comes a second time, or -1.
func (p *Parser) repeatedAttribute() int {
	if len(p.attributes) < 2 {
		return -1
	}
	seen := map[string]bool{} // on the stack, while it is small
	for _, a := range p.attributes {
		if seen[a.Name] {
			return a.at
		}
		seen[a.Name] = true
	}
	return -1
}

// normalize expands the references in an attribute's value, and makes its white space blanks.
// In a tokenized value, one blank is left between words and none around them.
func (p *Parser) normalize(tag *cursor, value string, tokenized bool) string {
	if !tokenized && !strings.ContainsAny(value, "&<\t\r\n") {
		return value
	}
	var out []byte
	stack := []expansion{{entity: &entity{}, rest: strings.ReplaceAll(value, "\r\n", "\n")}}
	for len(stack) > 0 && tag.ok() && p.check(p.meter.Spend(1)) {
		top := &stack[len(stack)-1]
		text := ""
		switch plain := strings.IndexAny(top.rest, "&< \t\r\n"); {
		case top.rest == "":
			top.entity.open, stack = false, stack[:len(stack)-1]
		case plain < 0:
			text, top.rest = top.rest, ""
		case plain > 0:
			text, top.rest = top.rest[:plain], top.rest[plain:]
		case isSpace(top.rest[0]):
			text, top.rest = " ", top.rest[1:]
		default:
			var e *entity
			if text, e = p.attributeReference(tag, &top.rest); e != nil && p.enter(e, tag.at) {
				stack = append(stack, expansion{entity: e, rest: e.text})
			}
		}
		if !tokenized || text != " " || len(out) > 0 && out[len(out)-1] != ' ' {
			out, p.expanded = p.appendText(out, text), p.expanded+len(text)
		}
	}
	if tokenized {
		return strings.TrimSuffix(string(out), " ")
	}
	return string(out)
}

// attributeReference takes a reference from the start of rest, and returns its text or the entity to read.
func (p *Parser) attributeReference(tag *cursor, rest *string) (string, *entity) {
	c := cursor{text: *rest, final: true, namespaces: p.Namespaces}
	text, name := c.reference()
	*rest = c.text[c.at:]
	switch e := p.entities[name]; {
	case c.fault == BadCharRef:
		tag.failAt(BadCharRef, 0)
	case !c.ok():
		tag.failAt(InvalidToken, 0)
	case text != "" || predefined(name) != "":
		return text + predefined(name), nil
	case e == nil:
		if p.isComplete() {
			tag.failAt(UndefinedEntity, 0)
		}
	case e.unparsed:
		tag.failAt(BinaryEntity, 0)
	case e.external:
		tag.failAt(ExternalInAttribute, 0)
	default:
		return "", e
	}
	return "", nil
}
