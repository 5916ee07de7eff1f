// Package expat defines _expat, the parser behind the module pyexpat.
package expat

import (
	"errors"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/algo/xmlscan"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/transcode"
)

type (
	value  = object.Value
	thread = object.Thread
)

// Module is _expat.
var Module = &def.Module{Name: "_expat", Members: func() []def.Member {
	return []def.Member{
		def.Const("XMLParserType", parserType.Value()),
		def.Func3("ParserCreate(encoding=None, namespace_separator=None, intern=...)", create),
	}
}}

// pieceSize is the most input that is scanned at once, which bounds the work between polls and the copy that is held.
const pieceSize = 1 << 20

type parser struct {
	object.Header
	scanner  *xmlscan.Parser `copy:"refuse"`
	handlers [handlerCount]value
	names    *object.Dict // interned; may be nil
	base     value
	isChild  bool
	busy     bool

	ordered, specifiedOnly bool
	buffering              bool
	bufferSize             int
	buffer                 []byte // character data that has not been reported
}

var parserType = object.Declare[parser]("pyexpat.xmlparser", object.ObjectType, 0)

func (p *parser) Trace(w *object.Walker) {
	w.Add(p.handlers[:]...)
	if w.Add(p.base); p.names != nil {
		w.Add(p.names.Value())
	}
	w.Bytes(cap(p.buffer) + p.scanner.Size())
	w.Once(p.scanner.Document, p.scanner.Document.Size())
}

func optionalText(t *thread, v value, function, argument string) (string, error) {
	text, ok := v.AsString()
	if !ok && !v.IsNone() {
		return "", t.TypeError("%s() argument '%s' must be str or None, not %s", function, argument, v.TypeName())
	}
	if len(text) > 256 {
		return "", t.ValueError("%s() argument '%s' is too long", function, argument)
	}
	return text, nil
}

func create(t *thread, encoding, separator, names value) (_ *parser, err error) {
	options := xmlscan.Options{Namespaces: !separator.IsNone()}
	if options.Encoding, err = optionalText(t, encoding, "ParserCreate", "encoding"); err != nil {
		return nil, err
	}
	if options.Separator, err = optionalText(t, separator, "ParserCreate", "namespace_separator"); err != nil {
		return nil, err
	}
	if len(options.Separator) > 1 {
		return nil, t.ValueError("namespace_separator must be at most one character, omitted, or None")
	}
	if names.IsNothing() {
		names = t.NewDict().Value()
	}
	dict, ok := object.As[object.Dict](names)
	if !ok && !names.IsNone() {
		return nil, t.TypeError("intern must be a dictionary")
	}
	p := object.New[parser](t, parserType)
	p.scanner, p.base, p.bufferSize = xmlscan.New(options), object.None, 8192
	if ok {
		p.names = dict
	}
	t.Charge(p.scanner.Size())
	return p, nil
}

func createExternal(t *thread, parent *parser, context, encoding value) (*parser, error) {
	if _, ok := context.AsString(); !ok && !context.IsNone() {
		return nil, t.TypeError("ExternalEntityParserCreate() argument 1 must be str or None, not %s", context.TypeName())
	}
	name, err := optionalText(t, encoding, "ExternalEntityParserCreate", "encoding")
	if err != nil {
		return nil, err
	}
	scanner, err := parent.scanner.External(t, context.IsNone(), name)
	if err != nil {
		return nil, err
	}
	p := object.New[parser](t, parserType)
	p.scanner, p.handlers, p.names, p.base, p.isChild = scanner, parent.handlers, parent.names, parent.base, true
	p.ordered, p.specifiedOnly, p.buffering, p.bufferSize = parent.ordered, parent.specifiedOnly, parent.buffering, parent.bufferSize
	t.Charge(scanner.Size())
	return p, nil
}

// charmap asks Python's codecs what each byte means.
func charmap(t *thread, name string) (*[256]rune, error) {
	var bytes [256]byte
	for i := range bytes {
		bytes[i] = byte(i)
	}
	decoded, err := transcode.Decode(t, t.Bytes(string(bytes[:])), name, "replace")
	if err != nil {
		return nil, err
	}
	text, _ := decoded.AsString()
	if ustr.Count(text) != len(bytes) {
		return nil, t.ValueError("multi-byte encodings are not supported")
	}
	var table [256]rune
	for i, r := range []rune(text)[:len(table)] {
		if table[i] = r; r == '\ufffd' {
			table[i] = -1
		}
	}
	return &table, nil
}

func parse(t *thread, p *parser, data value, final bool) (int, error) {
	if p.busy {
		return 0, t.Raise(object.RuntimeError, "cannot call Parse() from within a handler")
	}
	if text, ok := object.As[object.Str](data); ok {
		encoded, err := transcode.Encode(t, text, "utf-8", "strict")
		if err != nil {
			return 0, err
		}
		if data = encoded; !p.scanner.Begun() {
			p.scanner.Encoding = "utf-8"
		}
	}
	input, err := transcode.Snapshot(t, data)
	if err != nil {
		return 0, err
	}
	p.busy = true
	defer func() { p.busy = false }()
	p.scanner.Charmap = func(name string) (*[256]rune, error) { return charmap(t, name) }
	for more := true; more && err == nil; more = input != "" {
		piece := input[:min(len(input), pieceSize)]
		input = input[len(piece):]
		if err = p.scanner.Feed(t, piece, final && input == ""); err == nil {
			err = p.dispatchAll(t)
		}
	}
	if err == nil {
		err = p.flush(t)
	}
	if code, ok := err.(xmlscan.Code); ok {
		return 0, p.raise(t, code)
	}
	if err != nil { // the scanner must not keep an exception, which no walk would find there
		_ = p.scanner.Fail(xmlscan.Aborted)
	}
	return 1, err
}

func (p *parser) raise(t *thread, code xmlscan.Code) error {
	at := p.scanner.Position()
	return ops.RaiseImported(t, "pyexpat", "_error", object.Int(int(code)), object.Int(at.Line), object.Int(at.Column))
}

func parseFile(t *thread, p *parser, file value) (int, error) {
	read, err := ops.LookupAttr(t, file, t.Intern("read"))
	if err == nil && read.IsNothing() {
		err = t.TypeError("argument must have 'read' attribute")
	}
	for done := false; err == nil && !done; {
		var data value
		if data, err = t.Call(read, object.Int(1<<16)); err != nil {
			break
		}
		bytes, ok := data.AsBytes()
		if !ok {
			return 0, t.TypeError("read() did not return a bytes object (type=%s)", data.TypeName())
		}
		done = len(bytes) == 0
		_, err = parse(t, p, data, done)
	}
	return 1, err
}

func (p *parser) errorCode() int {
	var code xmlscan.Code
	errors.As(p.scanner.Err(), &code)
	return int(code)
}
