// Package xmlscan reads XML 1.0 in pieces, and reports the events, error codes and positions that expat does.
// (encoding/xml blocks for input, reads no DTD and accepts much that is not well formed.)
//
// It opens nothing: a reference to an external entity is only an event. Nesting, of elements and of entities,
// is kept in slices, so depth costs memory, which Size reports, and no Go stack.
package xmlscan

import (
	"strings"

	"github.com/coil/coil/internal/algo/meter"
)

// Options may be set between events, but for Namespaces, Separator and Encoding, which hold from the first Feed.
type Options struct {
	Namespaces     bool
	Opener         string // a name in a namespace is Opener + URI + Separator + local name
	Separator      string
	Triplets       bool   // and then Separator + prefix
	Encoding       string // overrides the document's own
	KeepReferences bool   // report references to internal entities as skipped, and do not expand them
	ParamEntities  int    // read parameter entities: 0 never, 1 unless the document is standalone, 2 always
	ForeignDTD     bool   // a document that names no external subset is taken to have one
	Eager          bool   // scan an unfinished token again at each Feed, not only when the input has doubled

	// Charmap returns the characters of a single-byte encoding, with -1 for a byte that is none.
	Charmap func(name string) (*[256]rune, error)
}

// A Guard stops a document that costs more than Factor times its own size, once the cost has reached Threshold.
type Guard struct {
	Threshold uint64
	Factor    float64
}

func (g Guard) trips(cost, input int) bool {
	return uint64(cost) >= g.Threshold && float64(cost) > g.Factor*float64(input)
}

// Document is what a parser shares with the parsers of its external entities.
type Document struct {
	Expansion, Allocation Guard
	fed                   int // bytes of input
	direct, indirect      int // bytes read from the input, and from entities
	dtd
}

// A place is where in the grammar the parser is.
type place uint8

const (
	inProlog place = iota
	inSubset
	afterSubset
	inContent
	inCDATA
	inEpilog
	finished
)

// An expansion is an internal entity that is being read.
type expansion struct {
	entity *entity
	rest   string
	depth  int // of elements, at its start
}

// A Parser turns the input given to Feed into the events that Next returns.
type Parser struct {
	Options
	*Document
	input
	meter meter.Meter

	place      place
	external   bool // it reads an external entity or subset, not a document
	started    bool // an XML declaration may no longer come
	sawDoctype bool
	doctypeID  [2]any // the system and public ids of the external subset
	subset     []byte
	expansions []expansion
	elements   elements
	attributes []Attribute
	expanded   int // bytes made for the attributes of the latest tag

	queue   []Event
	handed  int // how much of queue Next has returned
	eventAt int
	err     error
}

// New returns a parser at the start of a document.
func New(options Options) *Parser {
	return &Parser{
		Options:  options,
		Document: &Document{Expansion: Guard{8 << 20, 100}, Allocation: Guard{64 << 20, 100}},
		input:    input{position: Position{Line: 1}},
	}
}

// External returns a parser for text that the caller supplies for an external entity, or for an external subset.
func (p *Parser) External(m meter.Meter, isSubset bool, encoding string) (*Parser, error) {
	if err := m.Reserve(p.elements.size()); err != nil {
		return nil, err
	}
	child := New(p.Options)
	child.Document, child.Encoding, child.external, child.place = p.Document, encoding, true, inContent
	child.elements = p.elements.inherit()
	if isSubset {
		child.place, p.skipping = inSubset, false
	}
	return child, nil
}

// Size estimates the bytes that the parser holds, apart from its Document.
func (p *Parser) Size() int {
	const fixed, perExpansion, perAttribute, perEvent = 512, 32, 40, 128
	return fixed + len(p.text) + cap(p.pending) + cap(p.subset) + p.elements.size() + p.expanded +
		perExpansion*cap(p.expansions) + perAttribute*cap(p.attributes) + perEvent*cap(p.queue)
}

// InternalSubset returns what has stood between the brackets of the document type declaration.
func (p *Parser) InternalSubset() string { return normalizeLines(string(p.subset)) }

// Err returns what stopped the parser, if anything has.
func (p *Parser) Err() error { return p.err }

// Fail stops the parser at the latest event.
func (p *Parser) Fail(code Code) error {
	p.queue, p.handed, p.err = nil, 0, code
	return code
}

// Position returns where the latest event, or the error, is in the input. Within an entity that is its reference.
func (p *Parser) Position() Position { return p.advance(p.eventAt) }

// Context returns the input from the latest event on.
func (p *Parser) Context() string { return p.text[p.eventAt:] }

// Next returns the next event, which is valid until the next call, or nil when the input so far is used up.
// An error is a Code, or comes from m or from Charmap; it is returned from then on.
func (p *Parser) Next(m meter.Meter) (*Event, error) {
	p.meter = m
	for p.handed == len(p.queue) {
		clear(p.queue)
		p.queue, p.handed = p.queue[:0], 0
		if p.err != nil || p.starved || p.place == finished {
			return nil, p.err
		}
		p.step()
	}
	event := &p.queue[p.handed]
	p.handed, p.eventAt = p.handed+1, event.at
	return event, nil
}

// step reads one token and queues its events, or else finds an error or the end of the input.
// A token's reader changes nothing until the whole token is there, since it may be scanned again.
func (p *Parser) step() {
	c := cursor{text: p.text[p.used:], final: p.final, namespaces: p.Namespaces}
	level, wasInSubset := len(p.expansions)-1, p.place == inSubset && !p.external
	if level >= 0 {
		if c.text, c.final = p.expansions[level].rest, true; c.text == "" {
			p.endExpansion()
			return
		}
	} else if p.eventAt = p.used; c.text == "" {
		p.endInput()
		return
	}
	switch p.place {
	case inContent:
		p.content(&c)
	case inCDATA:
		p.cdata(&c)
	default:
		p.misc(&c)
	}
	p.check(p.meter.Spend(1 + c.at/16))
	switch {
	case p.err != nil:
	case c.fault != 0:
		p.reject(&c, level < 0)
	case level >= 0:
		p.expansions[level].rest = c.text[c.at:]
	default:
		if wasInSubset && p.place == inSubset {
			p.subset = p.appendText(p.subset, c.token())
		}
		p.used, p.direct, p.started = p.used+c.at, p.direct+c.at, true
	}
	if c.fault != 0 || p.err != nil {
		p.queue = p.queue[:0]
	}
}

func (p *Parser) reject(c *cursor, inInput bool) {
	if c.fault == UnclosedToken || c.fault == PartialChar {
		if p.starved = !c.final; p.starved {
			return
		}
	} else if inInput {
		p.eventAt += c.at
	}
	p.err = c.fault
}

// check keeps the first error from outside the grammar.
func (p *Parser) check(err error) bool {
	if p.err == nil {
		p.err = err
	}
	return p.err == nil
}

// reserve charges for memory that the document makes the parser keep.
func (p *Parser) reserve(bytes int) bool {
	if p.direct > 0 && p.Allocation.trips(p.Size()+p.Document.Size()+bytes, p.fed) {
		return p.check(NoMemory)
	}
	return p.check(p.meter.Reserve(bytes))
}

func (p *Parser) appendText(to []byte, text string) []byte {
	if len(to)+len(text) > cap(to) && !p.reserve(2*len(to)+len(text)) {
		return to
	}
	return append(to, text...)
}

// keep returns a copy of text that does not hold on to the input.
func (p *Parser) keep(text string) string {
	if !p.reserve(len(text)) {
		return ""
	}
	return strings.Clone(text)
}

func (p *Parser) endInput() {
	switch {
	case !p.final:
		p.starved = true
	case p.place == inCDATA:
		p.err = UnclosedCDATA
	case len(p.pending) > 0: // half a unit of UTF-16
		p.err = UnclosedToken
	case p.external && p.elements.depth() > 0:
		p.err = AsyncEntity
	case p.external || p.place == inEpilog:
		p.place = finished
	default:
		p.err = NoElements
	}
}

// enter marks an entity as being read, unless that is a loop or one expansion too many.
func (p *Parser) enter(e *entity, tokenSize int) bool {
	if e.open {
		return p.check(RecursiveEntity)
	}
	p.indirect += len(e.text)
	if direct := p.direct + tokenSize; p.Expansion.trips(direct+p.indirect, direct) {
		return p.check(Amplification)
	}
	e.open = true
	return true
}

func (p *Parser) expand(e *entity, c *cursor) {
	if p.enter(e, c.at) {
		p.expansions = append(p.expansions, expansion{e, e.text, p.elements.depth()})
	}
}

func (p *Parser) endExpansion() {
	last := p.expansions[len(p.expansions)-1]
	last.entity.open, p.expansions = false, p.expansions[:len(p.expansions)-1]
	if p.place == inCDATA {
		p.err = UnclosedCDATA
	} else if last.depth != p.elements.depth() {
		p.err = AsyncEntity
	}
}

func (p *Parser) emit(kind Kind, source string, args ...any) *Event {
	p.queue = append(p.queue, Event{Kind: kind, Source: source, Args: args, at: p.eventAt})
	return &p.queue[len(p.queue)-1]
}
