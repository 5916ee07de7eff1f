package expat

import (
	"slices"

	"github.com/coil/coil/internal/algo/xmlscan"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A handler's index is the kind of its event, but for these.
const (
	defaultExpand = xmlscan.Other + 1 + iota
	unparsedEntity
	handlerCount
)

func handlerAttributes() (members []def.Member) {
	for kind, name := range [handlerCount]string{
		xmlscan.StartElement: "StartElementHandler", xmlscan.EndElement: "EndElementHandler",
		xmlscan.Text: "CharacterDataHandler", xmlscan.Instruction: "ProcessingInstructionHandler",
		xmlscan.Comment: "CommentHandler", xmlscan.XMLDecl: "XmlDeclHandler",
		xmlscan.StartCDATA: "StartCdataSectionHandler", xmlscan.EndCDATA: "EndCdataSectionHandler",
		xmlscan.StartNamespace: "StartNamespaceDeclHandler", xmlscan.EndNamespace: "EndNamespaceDeclHandler",
		xmlscan.StartDoctype: "StartDoctypeDeclHandler", xmlscan.EndDoctype: "EndDoctypeDeclHandler",
		xmlscan.ElementDecl: "ElementDeclHandler", xmlscan.AttlistDecl: "AttlistDeclHandler",
		xmlscan.EntityDecl: "EntityDeclHandler", unparsedEntity: "UnparsedEntityDeclHandler",
		xmlscan.NotationDecl: "NotationDeclHandler", xmlscan.ExternalEntity: "ExternalEntityRefHandler",
		xmlscan.SkippedEntity: "SkippedEntityHandler", xmlscan.NotStandalone: "NotStandaloneHandler",
		xmlscan.Other: "DefaultHandler", defaultExpand: "DefaultHandlerExpand",
	} {
		get := func(_ *thread, p *parser) (value, error) { return p.handlers[kind], nil }
		members = append(members, def.Attribute(name, get, func(t *thread, p *parser, v value) error {
			return p.setHandler(t, xmlscan.Kind(kind), v)
		}))
	}
	return members
}

func (p *parser) setHandler(t *thread, kind xmlscan.Kind, handler value) error {
	switch {
	case handler.IsNothing():
		return t.Raise(object.RuntimeError, "Cannot delete attribute")
	case handler.IsNone():
		handler = object.Nothing
	}
	switch kind {
	case xmlscan.Text:
		if err := p.flush(t); err != nil {
			return err
		}
	case xmlscan.Other, defaultExpand: // the one set last is in force
		p.scanner.KeepReferences = kind == xmlscan.Other
	}
	p.handlers[kind] = handler
	return nil
}

// flush reports the character data that has been buffered.
func (p *parser) flush(t *thread) error {
	if len(p.buffer) == 0 {
		return nil
	}
	text := t.StrFromBytes(p.buffer)
	p.buffer = p.buffer[:0]
	return p.call(t, xmlscan.Text, text)
}

// call calls a handler, if it is still set.
func (p *parser) call(t *thread, kind xmlscan.Kind, args ...value) error {
	if p.handlers[kind].IsNothing() {
		return nil
	}
	result, err := t.Call(p.handlers[kind], args...)
	if err != nil || kind != xmlscan.ExternalEntity && kind != xmlscan.NotStandalone {
		return err
	}
	goOn, err := ops.Int(t, result)
	switch {
	case err != nil || goOn != 0:
		return err
	case kind == xmlscan.ExternalEntity:
		return p.scanner.Fail(xmlscan.ExternalHandling)
	}
	return p.scanner.Fail(xmlscan.RefusedStandalone)
}

func (p *parser) dispatchAll(t *thread) error {
	for {
		event, err := p.scanner.Next(t)
		if event == nil {
			return err
		}
		if err := p.dispatch(t, event); err != nil {
			return err
		}
	}
}

func (p *parser) dispatch(t *thread, event *xmlscan.Event) error {
	kind := event.Kind
	if kind == xmlscan.EntityDecl && event.Args[5] != nil && !p.handlers[unparsedEntity].IsNothing() {
		kind = unparsedEntity
	}
	if kind == xmlscan.Other || p.handlers[kind].IsNothing() {
		return p.byDefault(t, event.Source)
	}
	if kind == xmlscan.Text {
		return p.text(t, event.Text)
	}
	if err := p.flush(t); err != nil {
		return err
	}
	if kind != xmlscan.StartElement && kind != xmlscan.EndElement {
		return p.declare(t, kind, event.Args)
	}
	name, err := p.intern(t, event.Text)
	if err != nil {
		return err
	}
	if kind == xmlscan.EndElement {
		return p.call(t, kind, name)
	}
	attributes, err := p.attributes(t, event)
	if err != nil {
		return err
	}
	return p.call(t, kind, name, attributes)
}

func (p *parser) byDefault(t *thread, source string) error {
	kind := defaultExpand
	if p.scanner.KeepReferences {
		kind = xmlscan.Other
	}
	if source == "" || p.handlers[kind].IsNothing() {
		return nil
	}
	if err := p.flush(t); err != nil {
		return err
	}
	return p.call(t, kind, t.Substr(source))
}

func (p *parser) text(t *thread, text string) error {
	if len(p.buffer)+len(text) > p.bufferSize {
		if err := p.flush(t); err != nil {
			return err
		}
	}
	if !p.buffering || len(text) > p.bufferSize {
		return p.call(t, xmlscan.Text, t.Substr(text))
	}
	if len(p.buffer)+len(text) > cap(p.buffer) {
		if err := t.Reserve(2*len(p.buffer) + len(text)); err != nil {
			return err
		}
	}
	p.buffer = append(p.buffer, text...)
	return nil
}

func (p *parser) intern(t *thread, text string) (value, error) {
	name := t.Substr(text)
	if p.names == nil {
		return name, nil
	}
	return p.names.SetDefault(t, name, name)
}

func (p *parser) attributes(t *thread, event *xmlscan.Event) (all value, err error) {
	attributes := event.Attributes
	if p.specifiedOnly {
		attributes = attributes[:event.Specified]
	}
	if p.ordered {
		all = t.List()
	} else {
		all = t.NewDictSized(len(attributes)).Value()
	}
	defer t.Release(t.Hold(all))
	for _, a := range attributes {
		name, err := p.intern(t, a.Name)
		if err == nil {
			err = t.ReserveText(len(a.Value))
		}
		switch {
		case err != nil:
		case all.Kind() == object.KindDict:
			err = all.Dict().Set(t, name, t.Substr(a.Value))
		default:
			if err = all.List().Append(t, name); err == nil {
				err = all.List().Append(t, t.Substr(a.Value))
			}
		}
		if err != nil {
			return all, err
		}
	}
	return all, nil
}

// declare calls one of the rarer handlers, some of which are also told the base URI.
func (p *parser) declare(t *thread, kind xmlscan.Kind, given []any) (err error) {
	args := make([]value, len(given))
	for i, arg := range given {
		if args[i], err = convert(t, arg); err != nil {
			return err
		}
	}
	switch kind {
	case xmlscan.EntityDecl:
		args = slices.Insert(args, 3, p.base)
	case unparsedEntity:
		args = slices.Replace(args, 1, 3, p.base)
	case xmlscan.NotationDecl, xmlscan.ExternalEntity:
		args = slices.Insert(args, 1, p.base)
	}
	return p.call(t, kind, args...)
}

func convert(t *thread, arg any) (value, error) {
	switch arg := arg.(type) {
	case string:
		return t.Substr(arg), nil
	case int:
		return object.Int(arg), nil
	case *xmlscan.Model:
		return convertModel(t, arg)
	}
	return object.None, nil
}

func convertModel(t *thread, model *xmlscan.Model) (value, error) {
	if err := t.Enter(); err != nil {
		return object.Nothing, err
	}
	defer t.Leave()
	children := t.List()
	defer t.Release(t.Hold(children))
	for _, child := range model.Children {
		v, err := convertModel(t, child)
		if err == nil {
			err = children.List().Append(t, v)
		}
		if err != nil {
			return object.Nothing, err
		}
	}
	name, err := convert(t, model.Name)
	return t.Tuple(object.Int(model.Type), object.Int(model.Quantifier), name, t.Tuple(children.List().Items...)), err
}
