package bind

import (
	"crypto/sha256"
	"hash"
	"math"
	"math/big"
	"slices"
	"strings"
	"sync"

	"github.com/coil/coil/internal/journal"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// The tags of values in a journal, which docs/journals.md specifies.
const (
	tagNone, tagTrue, tagFalse      = 'N', 'T', 'F'
	tagInt, tagBig                  = 'i', 'I'
	tagFloat, tagComplex            = 'f', 'c'
	tagStr, tagBytes                = 's', 'b'
	tagList, tagTuple, tagSet       = 'l', 't', 'e'
	tagDict, tagRecord              = 'd', 'r'
	tagDecimal, tagFraction         = 'D', 'Q'
	tagDatetime, tagTimedelta       = 'w', 'W'
	tagNamedZone, tagFixedZone      = 'z', 'Z'
	tagHandle, tagError             = 'R', 'x'
	tagDate, tagObject, tagInstance = 'y', 'o', 'O' // only in a digest
)

const (
	deepestStored = 2 * maxDepth
	mostDigested  = 1 << 22 // values
)

var (
	datetimeFields  = []string{"year", "month", "day", "hour", "minute", "second", "microsecond", "tzinfo", "fold"}
	timedeltaFields = []string{"days", "seconds", "microseconds"}
	fractionFields  = []string{"numerator", "denominator"}
)

// recordPlans maps the class of a struct to its plan.
var recordPlans sync.Map

// A verbatim stands, in a draft, for what only the real interpreter can make: a handle or an exception.
type verbatim struct {
	object.Header
	data journal.Data
}

var verbatimType = object.Declare[verbatim]("coil.Verbatim", object.ObjectType, 0)

func (v *verbatim) Trace(w *object.Walker) { w.Bytes(len(v.data)) }

func newVerbatim(t *Thread, data journal.Data) Value {
	v := object.New[verbatim](t, verbatimType)
	v.data = data
	return v.Value()
}

// A storer writes Python values in the journal's form. It runs none of the script's code.
type storer struct {
	decoder
	out journal.Data
	// hash, if it is set, takes the output as it comes. Then any value can be written: as far as is needed to
	// tell a replay that differs, and within a bound.
	hash    hash.Hash
	classes []*object.Type // of the records so far
	path    []Value
	count   int
	err     error

	// object is the first value that was not data. active is set if decoding some value could run the
	// script's code, or use up an iterator.
	object Value
	active bool
}

func (s *Session) storer() *storer { return &storer{decoder: decoder{Session: s, t: &s.Thread}} }

// survey goes through any values, for their digest or to learn what they are.
func (s *Session) survey(values []Value) *storer {
	w := s.storer()
	w.hash = sha256.New()
	w.items(values)
	return w
}

func (w *storer) digest() string {
	w.hash.Write(w.out)
	return string(w.hash.Sum(nil)[:sha256.Size/2])
}

func (w *storer) tag(tag byte) { w.out = w.out.Byte(tag) }

func (w *storer) text(tag byte, s string) {
	if w.err = w.t.Reserve(len(s)); w.err == nil {
		w.out = w.out.Byte(tag).Text(s)
	}
}

func (w *storer) items(values []Value) {
	w.out = w.out.Uint(uint64(len(values)))
	for _, v := range values {
		if w.write(v); w.exhausted() {
			return
		}
	}
}

func (w *storer) exhausted() bool { return w.err != nil || w.hash != nil && w.count > mostDigested }

func (w *storer) write(v Value) {
	if w.count++; w.err == nil {
		w.err = w.t.Spend(1)
	}
	if w.hash != nil && len(w.out) > 4096 {
		w.hash.Write(w.out)
		w.out = w.out[:0]
	}
	switch class := v.Type(); {
	case w.exhausted() || len(w.path) >= deepestStored:
		w.opaque(v)
	case v.IsNone():
		w.tag(tagNone)
	case v == object.True:
		w.tag(tagTrue)
	case v == object.False:
		w.tag(tagFalse)
	case class == object.IntType:
		w.integer(v)
	case class == object.FloatType:
		f, _ := v.AsFloat()
		w.out = w.out.Byte(tagFloat).Uint(math.Float64bits(f))
	case class == object.ComplexType:
		z, _ := object.As[object.Complex](v)
		w.out = w.out.Byte(tagComplex).Uint(math.Float64bits(real(z.C))).Uint(math.Float64bits(imag(z.C)))
	case class == object.StrType:
		w.text(tagStr, v.Str().String())
	case class == object.BytesType || class == object.ByteArrayType:
		data, _ := v.PeekBytes()
		w.text(tagBytes, data)
	case class == verbatimType:
		given, _ := object.As[verbatim](v)
		w.out = append(w.out, given.data...)
	case slices.Contains(w.path, v):
		w.opaque(v)
	default:
		w.path = append(w.path, v)
		w.compound(v)
		w.path = w.path[:len(w.path)-1]
	}
}

func (w *storer) integer(v Value) {
	if n, ok := v.AsInt(); ok {
		w.out = w.out.Byte(tagInt).Int(n)
		return
	}
	n, _ := v.AsBig()
	w.text(tagBig, string(new(big.Int).Abs(n).Bytes()))
	w.out = w.out.Bool(n.Sign() < 0)
}

// is reports whether the class of v is exactly one of the library's.
func (w *storer) is(v Value, module, class string) bool {
	if v.Type().Name != class {
		return false
	}
	m := w.Modules.GetName(w.t, module)
	return !m.IsNothing() && object.LoadOwn(m, w.t.Intern(class)) == v.Type().Value()
}

func (w *storer) compound(v Value) {
	class := v.Type()
	// A subclass of a builtin is written as that, in a digest.
	if class.Flags&object.Heap != 0 && v.Kind() != object.KindInstance && !w.is(v, "zoneinfo", "ZoneInfo") && !w.is(v, "fractions", "Fraction") {
		w.mark(v, w.enumValue(v) == v)
	}
	dict, isDict := object.As[object.Dict](v)
	text, isStr := v.AsString()
	switch {
	case isStr:
		w.text(tagStr, text)
	case class.Layout == object.IntType:
		w.integer(v)
	case class.Layout == object.ListType:
		list, _ := object.As[object.List](v)
		w.tag(tagList)
		w.items(list.Items)
	case class.Layout == object.TupleType:
		tuple, _ := object.As[object.Tuple](v)
		w.tag(tagTuple)
		w.items(tuple.Items)
	case class == object.SetType || class == object.FrozenSetType:
		w.out = w.out.Byte(tagSet).Uint(uint64(v.Set().Len()))
		for key := range v.Set().All() {
			if w.write(key); w.exhausted() {
				break
			}
		}
	case isDict:
		w.dictHead(v)
		w.pairs(dict)
	case w.is(v, "decimal", "Decimal"):
		if digits, err := ops.Str(w.t, v); err != nil {
			w.err = err
		} else {
			w.text(tagDecimal, digits.String())
		}
	case w.is(v, "fractions", "Fraction"):
		w.attributes(tagFraction, v, fractionFields)
	case w.is(v, "datetime", "datetime"):
		w.attributes(tagDatetime, v, datetimeFields)
	case w.is(v, "datetime", "date"):
		w.attributes(tagDate, v, datetimeFields[:3])
	case w.is(v, "datetime", "timedelta"):
		w.attributes(tagTimedelta, v, timedeltaFields)
	case w.is(v, "zoneinfo", "ZoneInfo"):
		w.attributes(tagNamedZone, v, []string{"key"})
	case w.is(v, "datetime", "timezone"):
		w.tag(tagFixedZone)
		w.result(ops.CallMethod(w.t, v, "__getinitargs__"))
	default:
		w.other(v)
	}
}

func (w *storer) result(v Value, err error) {
	if err != nil {
		w.err = err
	} else {
		w.write(v)
	}
}

func (w *storer) attributes(tag byte, v Value, names []string) {
	w.tag(tag)
	for _, name := range names {
		w.result(ops.GetAttr(w.t, v, w.t.Intern(name)))
	}
}

// dictHead describes the class of a record the first time, and gives its number after that. In a digest a
// record is a dict, so that the host may rename a struct.
func (w *storer) dictHead(v Value) {
	known, isRecord := recordPlans.Load(v.Type())
	if !isRecord || w.hash != nil {
		if v.Type() != object.DictType && !isRecord && w.journal != nil && !w.journal.isRecordClass(v.Type()) {
			w.mark(v, true)
		}
		w.tag(tagDict)
		return
	}
	if i := slices.Index(w.classes, v.Type()); i >= 0 {
		w.out = w.out.Byte(tagRecord).Uint(uint64(i))
		return
	}
	p := known.(*plan)
	class := journal.Data(nil).Text(p.class.Name).Bool(p.marshals == byJSON)
	for _, f := range p.fields {
		class = class.Text(f.name.String())
	}
	w.out = w.out.Byte(tagRecord).Uint(uint64(len(w.classes))).Text(string(class))
	w.classes = append(w.classes, v.Type())
}

func (w *storer) pairs(dict *object.Dict) {
	w.out = w.out.Uint(uint64(dict.Len()))
	for key, item := range dict.All() {
		w.write(key)
		if w.write(item); w.exhausted() {
			return
		}
	}
}

// other writes what is not data. Of the library's objects it writes no insides, which may change between releases.
func (w *storer) other(v Value) {
	switch kind := v.Kind(); {
	case w.hash == nil:
		w.opaque(v)
	case kind == object.KindFunction || kind == object.KindBuiltin:
		w.mark(v, false)
		w.tag(tagObject)
	case w.enumValue(v) != v:
		w.mark(v, false)
		w.write(w.enumValue(v))
	case kind == object.KindInstance && w.isRecord(v) && v.Type().Flags&object.HasDict != 0:
		w.mark(v, !w.isPassive(v.Type()))
		w.text(tagInstance, v.Type().Name)
		w.pairs(object.OwnDict(w.t, v))
	default:
		w.opaque(v)
	}
}

func (w *storer) opaque(v Value) {
	w.mark(v, true)
	w.tag(tagObject)
}

func (w *storer) mark(v Value, active bool) {
	if w.active = w.active || active; w.object.IsNothing() {
		w.object = v
	}
}

// isPassive reports whether reading the attributes of an instance, or trying it as a container or a
// number, runs nothing. It errs towards false.
func (w *storer) isPassive(class *object.Type) bool {
	const hooks = " __getattr__ __getattribute__ __getitem__ __iter__ __len__ __index__ __float__ __slots__ "
	for _, base := range class.MRO[:len(class.MRO)-1] {
		if base.Flags&object.Heap == 0 {
			return false
		}
		for key, v := range base.Dict().All() {
			name, _ := key.AsString()
			isPlain := v.Kind() == object.KindFunction || v.IsNone() || v.IsBool() || v.IsInt() || v.IsFloat() || v.Kind() == object.KindStr
			if isSpecial := strings.HasPrefix(name, "__"); !isSpecial && !isPlain || isSpecial && strings.Contains(hooks, " "+name+" ") {
				return false
			}
		}
	}
	return true
}
