package bind

import (
	"context"
	"encoding/json"
	"math"
	"math/big"
	"reflect"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A decoder makes one Go value from a Python value.
type decoder struct {
	*Session
	t     *Thread
	ctx   context.Context // for the iterators that it makes
	guard guard[*object.Header]
	// shared is the text that the result shares with the script. It costs nothing until the host writes it out.
	shared int64
	// strict is set for the arguments of a host function, in which a key that matches no field is a mistake.
	strict bool
	// inStruct is set below a struct, where what the target holds already are defaults.
	inStruct bool
}

// converted is the Go memory that conversions in progress have made. It counts as the script's until the
// host has it for good.
type converted struct {
	_     object.Scratch
	bytes int
}

func (c *converted) Trace(w *object.Walker) { w.Bytes(c.bytes) }

// decode sets dst, whose plan has passed its check. Its faults are mismatches. What it allocates stays
// counted until the caller's deferred uncount.
func (s *Session) decode(ctx context.Context, p *plan, v Value, dst reflect.Value) error {
	if decodeScalar(p, v, dst) {
		return nil
	}
	d := decoder{Session: s, t: &s.Thread, ctx: ctx}
	return d.decode(p, v, dst)
}

func (s *Session) counted() int {
	if s.converted == nil {
		return 0
	}
	return s.converted.bytes
}

func (s *Session) uncount(mark int) {
	if s.converted != nil {
		s.converted.bytes = mark
	}
}

func (d *decoder) reserve(bytes int) error {
	if d.converted == nil {
		d.converted = object.State[converted](d.t)
	}
	err := d.t.Reserve(bytes)
	if err == nil {
		d.converted.bytes += bytes
	}
	return err
}

// allocate returns a new, settable value.
func (d *decoder) allocate(typ reflect.Type) (reflect.Value, error) {
	if err := d.reserve(int(typ.Size())); err != nil {
		return reflect.Value{}, err
	}
	return reflect.New(typ).Elem(), nil
}

// decodeScalar does the plainest conversions, which read nothing that can change and so need no Thread.
func decodeScalar(p *plan, v Value, dst reflect.Value) bool {
	switch {
	case p.unmarshals != byForm:
		return false
	case p.form == formInt && v.IsInt() && !dst.OverflowInt(v.Int()):
		dst.SetInt(v.Int())
	case p.form == formFloat && v.IsFloat() && !dst.OverflowFloat(v.Float()):
		dst.SetFloat(v.Float())
	case p.form == formBool && v.IsBool():
		dst.SetBool(v == object.True)
	case p.form == formString && v.Kind() == object.KindStr && v.Str().IsASCII():
		dst.SetString(v.Str().String())
	default:
		return false
	}
	return true
}

func expected(what string, v Value) error {
	return refuse(object.TypeError, "expected %s, got %s", what, v.TypeName())
}

func overflow(dst reflect.Value) error {
	return refuse(object.OverflowError, "the number is out of range for %s", dst.Type())
}

func (d *decoder) decode(p *plan, v Value, dst reflect.Value) error {
	if err := d.guard.count(d.t); err != nil {
		return err
	}
	if p.form == formRef {
		dst.Set(reflect.ValueOf(d.Ref(v)).Convert(p.typ))
		return nil
	}
	if v.IsNone() && p.nillable() {
		dst.SetZero()
		return nil
	}
	if o, ok := object.As[hostObject](v); ok && o.receiver.Type().AssignableTo(p.typ) {
		dst.Set(o.receiver)
		return nil
	}
	if p.form <= formString || p.unmarshals != byForm {
		v = d.enumValue(v)
	}
	if p.unmarshals != byForm {
		if done, err := d.unmarshal(p, v, dst); done {
			return err
		}
	}
	switch p.form {
	case formBool:
		if !v.IsBool() {
			return expected("bool", v)
		}
		dst.SetBool(v == object.True)
		return nil
	case formInt, formUint, formBig:
		return d.integer(p, v, dst)
	case formFloat, formComplex:
		return d.float(p, v, dst)
	case formString, formNumber:
		return d.text(p, v, dst)
	case formJSON:
		text, err := d.appendJSON(nil, nil, v)
		dst.SetBytes(text)
		return err
	case formTime:
		return set(dst, d.time, v)
	case formDuration:
		return set(dst, d.duration, v)
	case formPointer:
		return d.pointer(p, v, dst)
	case formInterface:
		return d.dynamic(p, v, dst)
	case formFunc:
		if !ops.IsCallable(v) {
			return expected("a callable", v)
		}
		dst.Set(d.Ref(v).function(p))
		return nil
	case formSeq:
		if !ops.IsIterable(v) {
			return expected("an iterable", v)
		}
		dst.Set(d.Ref(v).sequence(d.ctx, p))
		return nil
	case formBytes:
		if data, ok := v.PeekBytes(); ok {
			return d.bytes(data, dst)
		}
		return expected("bytes", v)
	}
	return d.container(p, v, dst)
}

// pointer decodes into a new target. Defaults are copied to it, as the old one may be shared.
func (d *decoder) pointer(p *plan, v Value, dst reflect.Value) error {
	target, err := d.allocate(p.elem.typ)
	if err != nil {
		return err
	}
	if form := p.elem.form; !dst.IsNil() && !p.elem.opaque && p.elem.marshals != byNumber && (form == formRecord || form == formDict || form == formPointer) {
		target.Set(dst.Elem())
	}
	if err := d.t.Enter(); err != nil { // a type can point to itself
		return err
	}
	defer d.t.Leave()
	if err = d.decode(p.elem, v, target); err == nil {
		dst.Set(target.Addr())
	}
	return err
}

func set[T any](dst reflect.Value, convert func(Value) (T, error), v Value) error {
	result, err := convert(v)
	if err == nil {
		dst.Set(reflect.ValueOf(result))
	}
	return err
}

func (p *plan) nillable() bool {
	switch p.typ.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Func, reflect.Interface:
		return p.form != formJSON
	}
	return false
}

// enumValue returns the value of a member of an enum, and anything else as it is.
func (d *decoder) enumValue(v Value) Value {
	if v.Kind() == object.KindInstance && d.isA(v, "enum", "Enum") {
		if value := object.LoadOwn(v, d.t.Intern("_value_")); !value.IsNothing() {
			return value
		}
	}
	return v
}

// isA reports whether v is an instance of a class of the library. It imports nothing and runs no code.
func (d *decoder) isA(v Value, module, class string) bool {
	if m := d.Modules.GetName(d.t, module); !m.IsNothing() {
		cls, ok := object.As[object.Type](object.LoadOwn(m, d.t.Intern(class)))
		return ok && v.IsA(cls)
	}
	return false
}

func isDecimal(v Value) bool {
	layout := v.Type().Layout
	return layout.Name == "Decimal" && layout.Module == "decimal"
}

func (d *decoder) integer(p *plan, v Value, dst reflect.Value) error {
	if n, ok := v.AsInt(); ok && p.form == formInt && !dst.OverflowInt(n) {
		dst.SetInt(n)
		return nil
	}
	n, ok := v.AsBig()
	switch {
	case !ok:
		return expected("int", v)
	case p.form == formBig:
		if err := d.reserve(n.BitLen() / 8); err != nil {
			return err
		}
		dst.Set(reflect.ValueOf(new(big.Int).Set(n)).Elem()) // not into its old digits, which a default may share
	case p.form == formUint && n.IsUint64() && !dst.OverflowUint(n.Uint64()):
		dst.SetUint(n.Uint64())
	default:
		return overflow(dst)
	}
	return nil
}

func (d *decoder) float(p *plan, v Value, dst reflect.Value) error {
	var z complex128
	if c, ok := object.As[object.Complex](v); ok && p.form == formComplex {
		z = c.C
	} else if !v.IsA(object.FloatType) && !v.IsA(object.IntType) && !isDecimal(v) && !d.isA(v, "fractions", "Fraction") {
		return expected("a number", v)
	} else if f, err := ops.Float(d.t, v); object.Raised(err, object.OverflowError) {
		return overflow(dst)
	} else if err != nil {
		return err
	} else if math.IsInf(f, 0) && isDecimal(v) && !strings.Contains(ops.Describe(d.t, v), "Inf") { // float() lets that pass
		return overflow(dst)
	} else {
		z = complex(f, 0)
	}
	switch {
	case p.form == formFloat && !dst.OverflowFloat(real(z)):
		dst.SetFloat(real(z))
	case p.form == formComplex && !dst.OverflowComplex(z):
		dst.SetComplex(z)
	default:
		return overflow(dst)
	}
	return nil
}

func (d *decoder) text(p *plan, v Value, dst reflect.Value) error {
	if isDecimal(v) || p.form == formNumber && (v.IsA(object.IntType) && !v.IsBool() || v.IsFloat()) {
		digits, err := ops.Str(d.t, v)
		if err != nil {
			return err
		}
		if v = digits.Value(); p.form == formNumber && !isJSONNumber(digits.String()) {
			return refuse(object.ValueError, "%.20s is not a JSON number", digits)
		}
	} else if p.form == formNumber {
		return expected("a number", v)
	}
	s, err := d.str(v)
	dst.SetString(s)
	return err
}

func isJSONNumber(s string) bool {
	return s != "" && strings.Contains("-0123456789", s[:1]) && json.Valid([]byte(s))
}

func (d *decoder) str(v Value) (string, error) {
	s, ok := v.AsString()
	if !ok {
		return "", expected("str", v)
	}
	if d.shared += int64(len(s)); d.shared > d.Limits.Memory {
		return "", refuse(object.ValueError, "the same text is shared too many times to copy")
	}
	if !v.Str().IsASCII() && !utf8.ValidString(s) {
		return "", refuse(object.ValueError, "the str has a lone surrogate, which UTF-8 cannot hold")
	}
	return s, d.t.Spend(len(s) >> 8)
}

func (d *decoder) bytes(data string, dst reflect.Value) error {
	if dst.Kind() == reflect.Array {
		if len(data) != dst.Len() {
			return refuse(object.ValueError, "expected %d bytes, got %d", dst.Len(), len(data))
		}
		copy(dst.Bytes(), data)
		return nil
	}
	err := d.reserve(len(data))
	if err == nil {
		dst.SetBytes([]byte(data))
	}
	return err
}

// dynamic decodes into an interface, as the Go type that suits v.
func (d *decoder) dynamic(p *plan, v Value, dst reflect.Value) error {
	if p.typ.NumMethod() > 0 {
		return expected(p.typ.String(), v)
	}
	if v = d.enumValue(v); v.IsNone() {
		dst.SetZero()
		return nil
	}
	typ := d.naturalType(v)
	if typ == nil {
		dst.Set(reflect.ValueOf(d.API.Wrap(d.Ref(v))))
		return nil
	}
	target, err := d.allocate(typ)
	if err == nil {
		if err = d.decode(planOf(typ), v, target); err == nil {
			dst.Set(target)
		}
	}
	return err
}

// naturalType returns the Go type that v has in an any, or nil if v is not data.
func (d *decoder) naturalType(v Value) reflect.Type {
	switch v.Type().Layout {
	case object.StrType:
		return reflect.TypeFor[string]()
	case object.FloatType:
		return reflect.TypeFor[float64]()
	case object.ComplexType:
		return reflect.TypeFor[complex128]()
	case object.BytesType, object.ByteArrayType:
		return reflect.TypeFor[[]byte]()
	case object.ListType, object.TupleType, object.SetType, object.FrozenSetType, object.RangeType:
		return reflect.TypeFor[[]any]()
	}
	if dict, ok := object.As[object.Dict](v); ok {
		for key := range dict.All() {
			if _, ok := key.AsString(); !ok {
				return reflect.TypeFor[map[any]any]()
			}
		}
		return reflect.TypeFor[map[string]any]()
	}
	switch _, small := v.AsInt(); {
	case v.IsBool():
		return reflect.TypeFor[bool]()
	case small:
		return reflect.TypeFor[int64]()
	case v.IsA(object.IntType):
		return reflect.TypeFor[*big.Int]()
	case isDecimal(v):
		return reflect.TypeFor[json.Number]()
	case d.isA(v, "datetime", "date"):
		return reflect.TypeFor[time.Time]()
	case d.isA(v, "datetime", "timedelta"):
		return reflect.TypeFor[time.Duration]()
	case d.isA(v, "collections", "deque"):
		return reflect.TypeFor[[]any]()
	case d.isRecord(v):
		return reflect.TypeFor[map[string]any]()
	}
	return nil
}

func isFinite(f float64) bool { return !math.IsNaN(f) && !math.IsInf(f, 0) }
