package xmlscan

import (
	"maps"
	"strings"
)

const (
	xmlNamespace   = "http://www.w3.org/XML/1998/namespace"
	xmlnsNamespace = "http://www.w3.org/2000/xmlns/"
)

// elements holds the open elements and the namespaces that they declare.
type elements struct {
	names    []byte
	starts   []int             // of each name in names
	uris     map[string]string // by prefix; "" is no namespace
	bindings []binding
	bound    int // bytes in uris and bindings
}

// A binding is a declaration, with what it hides.
type binding struct {
	prefix, hidden string
	depth, size    int
}

func (e *elements) depth() int { return len(e.starts) }
func (e *elements) size() int  { return cap(e.names) + 8*cap(e.starts) + e.bound }

func (e *elements) inherit() elements { return elements{uris: maps.Clone(e.uris), bound: e.bound} }

func (e *elements) isInnermost(name string) bool {
	return string(e.names[e.starts[len(e.starts)-1]:]) == name
}

func (e *elements) open(p *Parser, name string) {
	if len(e.starts) == cap(e.starts) {
		p.reserve(16 * len(e.starts))
	}
	e.starts = append(e.starts, len(e.names))
	e.names = p.appendText(e.names, name)
}

func (e *elements) close(p *Parser) {
	for n := len(e.bindings) - 1; n >= 0 && e.bindings[n].depth == e.depth(); n-- {
		b := e.bindings[n]
		if e.uris[b.prefix] = b.hidden; b.hidden == "" {
			delete(e.uris, b.prefix)
		}
		e.bindings[n] = binding{}
		e.bindings, e.bound = e.bindings[:n], e.bound-b.size
		p.emit(EndNamespace, "", orNil(b.prefix))
	}
	last := len(e.starts) - 1
	e.names, e.starts = e.names[:e.starts[last]], e.starts[:last]
}

func orNil(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func (p *Parser) bind(c *cursor, prefix, uri string) {
	switch {
	case prefix != "" && uri == "":
		c.failAt(UndeclaredPrefix, 0)
	case prefix == "xmlns":
		c.failAt(ReservedXMLNS, 0)
	case prefix == "xml" && uri != xmlNamespace:
		c.failAt(ReservedXML, 0)
	case prefix != "xml" && uri == xmlNamespace, uri == xmlnsNamespace:
		c.failAt(ReservedURI, 0)
	case p.Separator != "" && strings.Contains(" }|^\t\n\"<>\\`{", p.Separator) && strings.Contains(uri, p.Separator):
		c.failAt(Syntax, 0) // no URI has such a character, and the name could not be split again
	}
	const overhead = 256 // the binding, the map's entry and the event
	e := &p.elements
	if !p.reserve(overhead) {
		return
	}
	if e.uris == nil {
		e.uris = map[string]string{}
	}
	b := binding{p.keep(prefix), e.uris[prefix], e.depth(), overhead + len(prefix) + len(uri)}
	e.uris[b.prefix], e.bindings, e.bound = p.keep(uri), append(e.bindings, b), e.bound+b.size
	p.emit(StartNamespace, "", orNil(prefix), orNil(uri))
}

// applyNamespaces turns a tag's xmlns attributes into bindings, and expands the other names.
func (p *Parser) applyNamespaces(c *cursor, element string, specified int) (string, int) {
	kept, stillSpecified, prefixed := p.attributes[:0], 0, false
	for i, a := range p.attributes {
		if a.Name == "xmlns" || strings.HasPrefix(a.Name, "xmlns:") {
			p.bind(c, a.Name[min(len("xmlns:"), len(a.Name)):], a.Value)
		} else if kept = append(kept, a); i < specified {
			stillSpecified++
		}
	}
	p.attributes = kept
	for i, a := range kept {
		kept[i].Name = p.expandName(c, a.Name, false)
		prefixed, p.expanded = prefixed || kept[i].Name != a.Name, p.expanded+len(kept[i].Name)
	}
	if prefixed && p.repeatedAttribute() >= 0 {
		c.failAt(DuplicateAttribute, 0)
	}
	return p.expandName(c, element, true), stillSpecified
}

func (p *Parser) expandName(c *cursor, name string, isElement bool) string {
	prefix, local, hasPrefix := strings.Cut(name, ":")
	if !hasPrefix {
		prefix, local = "", name
	}
	uri := p.elements.uris[prefix]
	switch {
	case prefix == "xml":
		uri = xmlNamespace
	case hasPrefix && uri == "":
		c.failAt(UnboundPrefix, 0)
		return name
	case !hasPrefix && (!isElement || uri == ""):
		return name
	}
	if !p.check(p.meter.Reserve(len(uri) + len(name))) {
		return name
	}
	if p.Triplets && hasPrefix {
		return p.Opener + uri + p.Separator + local + p.Separator + prefix
	}
	return p.Opener + uri + p.Separator + local
}
