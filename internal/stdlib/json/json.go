// Package json is the Go part of Python's json: the decoder, the encoder, loads and dumps.
package json

import (
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type (
	value  = object.Value
	thread = object.Thread
)

// Module is _json, which the shipped package json wraps.
var Module = &def.Module{Name: "_json", Members: members}

func members() []def.Member {
	return []def.Member{
		def.Fast(def.Bound("loads(s, *, cls=None, object_hook=None, parse_float=None, parse_int=None, "+
			"parse_constant=None, object_pairs_hook=None, **kw)", loads), plainLoads),
		def.Fast(def.Bound("dumps(obj, *, skipkeys=False, ensure_ascii=True, check_circular=True, allow_nan=True, "+
			"sort_keys=False, indent=None, default=None, separators=None, cls=None, **kw)", dumps), plainDumps),
		def.Func2("decode(decoder, s, /)", func(t *thread, source value, doc *object.Str) (value, error) {
			d, err := configuredDecoder(t, source, doc)
			if err != nil {
				return object.Nothing, err
			}
			return d.document()
		}),
		def.Func3("raw_decode(decoder, s, idx, /)", rawDecode),
		def.Func3("scanstring(s, end, strict=True, /)", scanString),
		def.Func2("encode(encoder, o, /)", encodeWith),
		def.Func1("encode_basestring(s, /)", func(t *thread, s string) (value, error) {
			return (&encoder{t: t}).encode(t.Str(s))
		}),
		def.Func1("encode_basestring_ascii(s, /)", func(t *thread, s string) (value, error) {
			return (&encoder{t: t, ascii: true}).encode(t.Str(s))
		}),
		def.Func1("detect_encoding(b, /)", func(_ *thread, b []byte) (string, error) { return encodingOf(b), nil }),
	}
}

// The options of loads and the attributes of a JSONDecoder, in the order that decoder.setHooks takes.
var hookNames = [...]string{"object_hook", "parse_float", "parse_int", "parse_constant", "object_pairs_hook"}

// The options of dumps and the attributes of a JSONEncoder, in the order that encoder.configure takes.
var optionNames = [...]string{"skipkeys", "ensure_ascii", "check_circular", "allow_nan", "sort_keys", "indent", "default"}

func plainLoads(t *thread, args []value) (value, error) {
	if len(args) != 1 {
		return object.Nothing, nil
	}
	doc, err := documentOf(t, args[0])
	if err != nil {
		return object.Nothing, err
	}
	d := newDecoder(t, doc)
	return d.document()
}

func loads(t *thread, args []value) (value, error) {
	doc, err := documentOf(t, args[0])
	if err != nil {
		return object.Nothing, err
	}
	class, hooks, extra := args[1], args[2:7], args[7].Dict()
	if class.IsNone() && extra.Len() == 0 {
		d := newDecoder(t, doc)
		d.setHooks(hooks)
		return d.document()
	}
	for i, hook := range hooks {
		if !hook.IsNone() {
			extra.SetName(t, hookNames[i], hook)
		}
	}
	return throughClass(t, class, "JSONDecoder", extra, "decode", doc.Value())
}

// throughClass returns class(**options).method(argument). The class None stands for the one named standard.
func throughClass(t *thread, class value, standard string, options *object.Dict, method string, argument value) (_ value, err error) {
	if class.IsNone() {
		if class, err = ops.ImportAttr(t, "json", standard); err != nil {
			return object.Nothing, err
		}
	}
	instance, err := ops.CallKeywords(t, class, nil, options)
	if err != nil {
		return object.Nothing, err
	}
	return ops.CallMethod(t, instance, method, argument)
}

// documentOf returns the text of the argument of loads.
func documentOf(t *thread, v value) (*object.Str, error) {
	if doc, ok := object.As[object.Str](v); ok {
		if strings.HasPrefix(doc.String(), "\ufeff") {
			return nil, decodeError(t, doc, 0, "Unexpected UTF-8 BOM (decode using utf-8-sig)")
		}
		return doc, nil
	}
	if !v.IsA(object.BytesType) && !v.IsA(object.ByteArrayType) {
		return nil, t.TypeError("the JSON object must be str, bytes or bytearray, not %s", v.Type().Name)
	}
	data, _ := v.AsBytes()
	text, err := ops.CallMethod(t, v, "decode", t.Intern(encodingOf(data)).Value(), t.Intern("surrogatepass").Value())
	if err != nil {
		return nil, err
	}
	return ops.Str(t, text)
}

// encodingOf tells UTF-8, UTF-16 and UTF-32 apart by a byte order mark, or by where the zero bytes are.
func encodingOf(data []byte) string {
	head := string(data[:min(len(data), 4)])
	zero := func(i int) bool { return head[i] == 0 }
	switch wide := len(head) == 4; {
	case head == "\x00\x00\xfe\xff" || head == "\xff\xfe\x00\x00":
		return "utf-32"
	case strings.HasPrefix(head, "\xfe\xff") || strings.HasPrefix(head, "\xff\xfe"):
		return "utf-16"
	case strings.HasPrefix(head, "\ufeff"):
		return "utf-8-sig"
	case !wide && len(head) != 2:
	case wide && zero(0) && zero(1):
		return "utf-32-be"
	case zero(0):
		return "utf-16-be"
	case wide && zero(1) && zero(2) && zero(3):
		return "utf-32-le"
	case zero(1):
		return "utf-16-le"
	}
	return "utf-8"
}

// attributes fills out with the attributes of v that have the given names.
func attributes(t *thread, v value, out []value, names ...string) (err error) {
	for i, name := range names {
		if out[i], err = ops.GetAttr(t, v, t.Intern(name)); err != nil {
			return err
		}
	}
	return nil
}

// configuredDecoder returns a decoder that follows the attributes of a JSONDecoder.
func configuredDecoder(t *thread, source value, doc *object.Str) (d decoder, err error) {
	var found [len(hookNames) + 1]value
	if err := attributes(t, source, found[:], append(hookNames[:], "strict")...); err != nil {
		return d, err
	}
	d = newDecoder(t, doc)
	d.setHooks(found[:])
	d.strict, err = ops.Truth(t, found[len(hookNames)])
	return d, err
}

func rawDecode(t *thread, source value, doc *object.Str, index int) (value, error) {
	d, err := configuredDecoder(t, source, doc)
	if err != nil {
		return object.Nothing, err
	}
	if index < 0 {
		return object.Nothing, t.ValueError("idx cannot be negative")
	}
	return d.from(index, d.outermost)
}

func scanString(t *thread, doc *object.Str, index int, strict bool) (value, error) {
	if index < 0 || index > doc.Len() {
		return object.Nothing, t.ValueError("end is out of bounds")
	}
	d := newDecoder(t, doc)
	d.strict = strict
	return d.from(index, func() (value, error) { return d.text(false) })
}

func plainDumps(t *thread, args []value) (value, error) {
	if len(args) != 1 {
		return object.Nothing, nil
	}
	e := encoder{t: t, ascii: true, checkCircular: true, allowNaN: true, itemSeparator: ", ", keySeparator: ": "}
	return e.encode(args[0])
}

func dumps(t *thread, args []value) (value, error) {
	options, separators, class, extra := args[1:8], args[8], args[9], args[10].Dict()
	if !class.IsNone() || extra.Len() > 0 {
		for i, option := range options {
			extra.SetName(t, optionNames[i], option)
		}
		extra.SetName(t, "separators", separators)
		return throughClass(t, class, "JSONEncoder", extra, "encode", args[0])
	}
	e := encoder{t: t, itemSeparator: ", ", keySeparator: ": "}
	if err := e.configure(options); err != nil {
		return object.Nothing, err
	}
	if e.indented {
		e.itemSeparator = ","
	}
	if !separators.IsNone() {
		pair, err := ops.ToTuple(t, separators)
		if err == nil {
			err = e.setSeparators(pair.Items)
		}
		if err != nil {
			return object.Nothing, err
		}
	}
	return e.encode(args[0])
}

// encodeWith encodes v as the attributes of a JSONEncoder say.
func encodeWith(t *thread, source, v value) (value, error) {
	var found [len(optionNames) + 2]value
	e := encoder{t: t}
	err := attributes(t, source, found[:], append(optionNames[:], "item_separator", "key_separator")...)
	if err == nil {
		err = e.configure(found[:])
	}
	if err == nil {
		err = e.setSeparators(found[len(optionNames):])
	}
	if err != nil {
		return object.Nothing, err
	}
	return e.encode(v)
}
