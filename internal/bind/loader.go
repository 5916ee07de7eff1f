package bind

import (
	"math"
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/coil/coil/internal/journal"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A loader makes Python values from what a storer wrote, which is input like any other.
type loader struct {
	*Journaled
	t       *Thread
	r       *journal.Reader
	classes []*object.Type
	depth   int
}

func (j *Journaled) load(r *journal.Reader) (Value, error) {
	l := loader{Journaled: j, t: &j.session.Thread, r: r}
	return l.value()
}

func (j *Journaled) damaged() error {
	j.recorder.Differ("a value in the journal is damaged")
	return j.session.Stopped()
}

func (l *loader) value() (Value, error) {
	if err := l.t.Spend(1); err != nil {
		return nothing, err
	}
	if l.depth++; l.depth > deepestStored {
		return nothing, l.damaged()
	}
	v, err := l.tagged(l.r.Byte())
	if l.depth--; l.r.Bad || v.IsNothing() && err == nil {
		return nothing, l.damaged()
	}
	return v, err
}

func (l *loader) float() float64 { return math.Float64frombits(l.r.Uint()) }

// tagged returns nothing for a tag that it does not know.
func (l *loader) tagged(tag byte) (Value, error) {
	switch t, r := l.t, l.r; tag {
	case tagNone:
		return object.None, nil
	case tagTrue, tagFalse:
		return object.Bool(tag == tagTrue), nil
	case tagInt:
		return object.Int64(r.Int()), nil
	case tagFloat:
		return t.FloatOf(object.FloatType, l.float()), nil
	case tagComplex:
		return t.Complex(complex(l.float(), l.float())), nil
	case tagBig, tagStr, tagBytes, tagDecimal:
		return l.text(tag)
	case tagList, tagTuple, tagSet:
		return l.collection(tag, r.Count())
	case tagDict:
		return l.dict(object.DictType)
	case tagRecord:
		return l.dict(l.class())
	case tagFraction:
		return l.construct("fractions", "Fraction", len(fractionFields))
	case tagDatetime:
		return l.construct("datetime", "datetime", len(datetimeFields), foldName)
	case tagTimedelta:
		return l.construct("datetime", "timedelta", len(timedeltaFields))
	case tagNamedZone:
		return l.construct("zoneinfo", "ZoneInfo", 1)
	case tagFixedZone:
		if r.Byte() != tagTuple {
			return nothing, nil
		}
		return l.construct("datetime", "timezone", r.Count())
	case tagHandle:
		return l.values()[r.Uint()], nil
	case tagError:
		raised := l.values()[r.Uint()]
		return l.session.exception(raised, r.Text(), r.Text(), r.Text()).Value(), l.t.Stopped()
	}
	return nothing, nil
}

func (l *loader) text(tag byte) (Value, error) {
	t, data := l.t, l.r.Bytes()
	if err := t.Reserve(len(data)); err != nil {
		return nothing, err
	}
	switch {
	case tag == tagBytes:
		return t.Bytes(string(data)), nil
	case tag == tagBig:
		n := new(big.Int).SetBytes(data)
		if l.r.Bool() {
			n.Neg(n)
		}
		return t.BigInt(n), nil
	case !isStrData(data):
		return nothing, nil
	case tag == tagDecimal:
		return ops.CallImported(t, "decimal", "Decimal", t.Str(string(data)))
	}
	return t.Str(string(data)), nil
}

// isStrData reports whether data is UTF-8, but for the lone surrogates that a str may hold.
func isStrData(data []byte) bool {
	if utf8.Valid(data) {
		return true
	}
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			if size = 3; len(data) < size || data[0] != 0xED || data[1]&0xE0 != 0xA0 || data[2]&0xC0 != 0x80 {
				return false
			}
		}
		data = data[size:]
	}
	return true
}

func (l *loader) collection(tag byte, count int) (Value, error) {
	t := l.t
	list := t.NewList(0)
	defer t.Release(t.Hold(list.Value()))
	if err := list.Grow(t, count); err != nil {
		return nothing, err
	}
	for range count {
		item, err := l.value()
		if err != nil {
			return nothing, err
		}
		list.Items = append(list.Items, item)
	}
	switch tag {
	case tagTuple:
		return t.Tuple(list.Items...), nil
	case tagSet:
		return t.Call(object.SetType.Value(), list.Value())
	}
	return list.Value(), nil
}

// construct calls a class of the library with the next values, the last of them as keywords.
func (l *loader) construct(module, name string, count int, kw ...*object.Str) (Value, error) {
	args, err := l.collection(tagList, count)
	if err != nil {
		return nothing, err
	}
	defer l.t.Release(l.t.Hold(args))
	class, err := ops.ImportAttr(l.t, module, name)
	if err != nil {
		return nothing, err
	}
	return l.t.CallWith(class, nothing, args.List().Items, kw)
}

func (l *loader) dict(class *object.Type) (Value, error) {
	t := l.t
	dict := object.New[object.Dict](t, class)
	defer t.Release(t.Hold(dict.Value()))
	for range l.r.Count() {
		key, err := l.value()
		if err != nil {
			return nothing, err
		}
		mark := t.Hold(key)
		item, err := l.value()
		if err == nil {
			err = dict.Set(t, key, item)
		}
		if t.Release(mark); err != nil {
			return nothing, err
		}
	}
	return dict.Value(), nil
}

func (l *loader) class() *object.Type {
	number := l.r.Uint()
	if number == uint64(len(l.classes)) {
		l.classes = append(l.classes, l.recordClass(l.r.Bytes()))
	} else if number > uint64(len(l.classes)) {
		l.r.Fail()
		return object.DictType
	}
	return l.classes[number]
}

// recordClass returns the class that stands for a struct, which this process need not have.
func (j *Journaled) recordClass(description journal.Data) *object.Type {
	kept := object.State[kept](&j.session.Thread)
	if class := j.recordClasses[string(description)]; class != nil {
		return class
	}
	r, p := journal.Reader{Rest: description}, new(plan)
	p.class = object.DeclareSubtype(strings.ToValidUTF8(r.Text(), "?"), object.DictType, 0)
	if r.Bool() {
		p.marshals = byJSON
	}
	const classSize, fieldSize = 1024, 256
	for len(r.Rest) > 0 && j.session.Reserve(fieldSize) == nil {
		p.fields = append(p.fields, field{name: object.SharedStr(strings.ToValidUTF8(r.Text(), "?"))})
		kept.bytes += fieldSize
	}
	p.class.Define(p.members)
	j.session.Charge(classSize)
	j.recordClasses[string(description)], kept.bytes = p.class, kept.bytes+classSize+len(description)
	return p.class
}

func (j *Journaled) isRecordClass(class *object.Type) bool {
	for _, known := range j.recordClasses {
		if known == class {
			return true
		}
	}
	return false
}
