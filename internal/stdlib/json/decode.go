package json

import (
	"math"
	"strconv"
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// workspace is what the decoders and encoders of one thread share.
type workspace struct {
	_ object.Scratch
	// open holds the items read so far of every unfinished array and object, so that each is allocated once,
	// at its final size. An encoder keeps there the containers that it is inside. One that a hook
	// starts works above its caller's part.
	open object.List
	// keys holds recent short keys by hash, so that records share their keys.
	keys [256]*object.Str
}

const (
	maxSharedKey = 64   // bytes
	maxKeptItems = 4096 // the largest capacity of open that outlives a document
)

func (w *workspace) Trace(walker *object.Walker) {
	walker.Slice(w.open.Items)
	for _, key := range w.keys {
		walker.Add(key.Value())
	}
}

// drop forgets the open items from base on.
func (w *workspace) drop(base int) {
	clear(w.open.Items[base:])
	w.open.Items = w.open.Items[:base]
}

type decoder struct {
	*workspace
	t      *thread
	doc    *object.Str
	src    string
	pos    int // in bytes
	strict bool
	// A hook that is nothing has its usual meaning.
	objectHook, parseFloat, parseInt, parseConstant, pairsHook value
}

func newDecoder(t *thread, doc *object.Str) decoder {
	return decoder{workspace: object.Local[workspace](t), t: t, doc: doc, src: doc.String(), strict: true}
}

func (d *decoder) setHooks(hooks []value) {
	unless := func(hook, usual value) value {
		if hook.IsNone() || hook == usual {
			return object.Nothing
		}
		return hook
	}
	float := object.FloatType.Value()
	d.objectHook, d.pairsHook = unless(hooks[0], object.None), unless(hooks[4], object.None)
	d.parseFloat, d.parseInt, d.parseConstant = unless(hooks[1], float), unless(hooks[2], object.IntType.Value()), unless(hooks[3], float)
}

func decodeError(t *thread, doc *object.Str, offset int, message string) error {
	index := ustr.Count(doc.String()[:max(offset, 0)])
	return ops.RaiseImported(t, "json", "JSONDecodeError", t.Str(message), doc.Value(), object.Int(index))
}

func (d *decoder) fail(offset int, message string) (value, error) {
	return object.Nothing, decodeError(d.t, d.doc, offset, message)
}

// document reads the whole text, which holds one value.
func (d *decoder) document() (value, error) {
	d.t.Fuel -= len(d.src) / 64 // blanks and faults included
	d.skipSpace()
	v, err := d.outermost()
	if d.skipSpace(); err == nil && d.pos < len(d.src) {
		return d.fail(d.pos, "Extra data")
	}
	return v, err
}

// from runs read at a character index, and returns its result with the index at which it stopped.
func (d *decoder) from(index int, read func() (value, error)) (value, error) {
	d.pos = d.doc.Offset(min(index, d.doc.Len()))
	start := d.pos
	v, err := read()
	if err != nil {
		return object.Nothing, err
	}
	return d.t.Tuple(v, object.Int(index+ustr.Count(d.src[start:d.pos]))), nil
}

func (d *decoder) outermost() (value, error) {
	defer d.t.Release(d.t.Hold(d.doc.Value()))
	for _, hook := range [...]value{d.objectHook, d.parseFloat, d.parseInt, d.parseConstant, d.pairsHook} {
		if !hook.IsNothing() {
			d.t.Hold(hook)
		}
	}
	base, start := len(d.open.Items), d.pos
	v, err := d.value()
	if d.drop(base); base == 0 && cap(d.open.Items) > maxKeptItems {
		d.open.Items = nil
	}
	if err != nil {
		return object.Nothing, err
	}
	return v, d.t.Spend((d.pos - start) / 64)
}

// skipSpace moves to the next byte that is not white space and returns it, or 0 at the end.
func (d *decoder) skipSpace() byte {
	for ; d.pos < len(d.src); d.pos++ {
		if c := d.src[d.pos]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

func (d *decoder) accept(word string) bool {
	if !strings.HasPrefix(d.src[d.pos:], word) {
		return false
	}
	d.pos += len(word)
	return true
}

func (d *decoder) value() (value, error) {
	if d.pos == len(d.src) {
		return d.fail(d.pos, "Expecting value")
	}
	switch c := d.src[d.pos]; {
	case c == '"':
		d.pos++
		return d.text(false)
	case c == '{' || c == '[':
		return d.container(c)
	case isDigit(d.src, d.pos) || c == '-' && isDigit(d.src, d.pos+1):
		return d.number()
	case d.accept("null"):
		return object.None, nil
	case d.accept("true"):
		return object.True, nil
	case d.accept("false"):
		return object.False, nil
	case d.accept("NaN"):
		return d.constant("NaN", math.NaN())
	case d.accept("Infinity"):
		return d.constant("Infinity", math.Inf(1))
	case d.accept("-Infinity"):
		return d.constant("-Infinity", math.Inf(-1))
	}
	return d.fail(d.pos, "Expecting value")
}

func (d *decoder) constant(name string, f float64) (value, error) {
	if d.parseConstant.IsNothing() {
		return object.Float(f), nil
	}
	return d.t.Call(d.parseConstant, d.t.Str(name))
}

// container reads the array or object that opener begins.
func (d *decoder) container(opener byte) (v value, err error) {
	if err := d.t.Enter(); err != nil {
		return object.Nothing, err
	}
	base := len(d.open.Items)
	switch err = d.items(opener); {
	case err != nil:
	case opener == '[':
		if err = d.t.ReserveValues(len(d.open.Items) - base); err == nil {
			v = d.t.List(d.open.Items[base:]...)
		}
	default:
		v, err = d.object(d.open.Items[base:])
	}
	d.drop(base)
	d.t.Leave()
	return v, err
}

// items adds the items of an array, or the keys and values of an object, to open.
func (d *decoder) items(opener byte) error {
	closer, kind := byte(']'), "array"
	if opener == '{' {
		closer, kind = '}', "object"
	}
	d.pos++
	for next := d.skipSpace(); next != closer; {
		if opener == '{' {
			if err := d.key(next); err != nil {
				return err
			}
		}
		if err := d.push(d.value()); err != nil {
			return err
		}
		if next = d.skipSpace(); next == closer {
			break
		}
		comma := d.pos
		if next != ',' {
			return decodeError(d.t, d.doc, comma, "Expecting ',' delimiter")
		}
		d.pos++
		if next = d.skipSpace(); next == closer {
			return decodeError(d.t, d.doc, comma, "Illegal trailing comma before end of "+kind)
		}
	}
	d.pos++
	return nil
}

func (d *decoder) push(v value, err error) error {
	if err != nil {
		return err
	}
	if err := d.open.Append(d.t, v); err != nil {
		return err
	}
	return d.t.Spend(1)
}

// key reads a key, of which first is the first byte, and moves on to its value.
func (d *decoder) key(first byte) error {
	if first != '"' {
		return decodeError(d.t, d.doc, d.pos, "Expecting property name enclosed in double quotes")
	}
	d.pos++
	if err := d.push(d.text(true)); err != nil {
		return err
	}
	if d.skipSpace() != ':' {
		return decodeError(d.t, d.doc, d.pos, "Expecting ':' delimiter")
	}
	d.pos++
	d.skipSpace()
	return nil
}

// object makes the value of an object from its keys and values, which alternate in items.
func (d *decoder) object(items []value) (value, error) {
	if err := d.t.ReserveValues(2 * len(items)); err != nil {
		return object.Nothing, err
	}
	if !d.pairsHook.IsNothing() {
		pairs := d.t.NewList(len(items) / 2)
		for i := range pairs.Items {
			pairs.Items[i] = d.t.Tuple(items[2*i], items[2*i+1])
		}
		return d.t.Call(d.pairsHook, pairs.Value())
	}
	dict := d.t.NewDictSized(len(items) / 2)
	for i := 0; i < len(items); i += 2 {
		dict.SetStr(d.t, items[i].Str(), items[i+1])
		if err := d.t.Spend(1); err != nil {
			return object.Nothing, err
		}
	}
	if !d.objectHook.IsNothing() {
		return d.t.Call(d.objectHook, dict.Value())
	}
	return dict.Value(), nil
}

func isDigit(s string, i int) bool { return i < len(s) && s[i]-'0' <= 9 }

// readDigits returns where the digits at i end, and n with them appended, which may have overflowed.
func readDigits(s string, i int, n int64) (int, int64) {
	for ; isDigit(s, i); i++ {
		n = n*10 + int64(s[i]-'0')
	}
	return i, n
}

// number reads a number, which is known to have a digit after any sign.
func (d *decoder) number() (value, error) {
	s, start := d.src, d.pos
	i, sign, digits := start, int64(1), int64(0)
	if s[i] == '-' {
		i, sign = i+1, -1
	}
	if s[i] == '0' {
		i++
	} else {
		i, digits = readDigits(s, i, 0)
	}
	point := i
	if isDigit(s, i+1) && s[i] == '.' {
		i, digits = readDigits(s, i+1, digits)
	}
	exponent := i
	if i+1 < len(s) && s[i]|0x20 == 'e' {
		if isDigit(s, i+1) || (s[i+1] == '-' || s[i+1] == '+') && isDigit(s, i+2) {
			i, _ = readDigits(s, i+2, 0)
		}
	}
	d.pos = i
	switch text, whole := s[start:i], i == point; {
	case whole && !d.parseInt.IsNothing():
		return d.t.Call(d.parseInt, d.t.Substr(text))
	case whole && len(text) <= 18:
		return object.Int64(sign * digits), nil
	case whole:
		return d.t.Call(object.IntType.Value(), d.t.Substr(text))
	case !d.parseFloat.IsNothing():
		return d.t.Call(d.parseFloat, d.t.Substr(text))
	case i == exponent && len(text) <= 16: // both operands are exact, so the quotient is correctly rounded
		return object.Float(float64(sign) * float64(digits) / math.Pow10(i-point-1)), nil
	default:
		f, _ := strconv.ParseFloat(text, 64) // out of range gives an infinity, as in Python
		return object.Float(f), nil
	}
}
