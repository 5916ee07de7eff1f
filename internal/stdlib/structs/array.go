package structs

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// ArrayModule is _array, which has the base of array.array.
var ArrayModule = &def.Module{Name: "_array", Members: func() []def.Member { return []def.Member{def.Class(packedType)} }}

// packed reads and writes single items of an array. It leaves slices, conversions and errors to the
// methods _get, _set and _append of its subclass.
type packed struct {
	object.Header
	data  *object.ByteArray
	code  byte
	shift uint8 // an item has 1<<shift bytes
}

var packedType = object.Declare[packed]("_array.Packed", object.ObjectType, object.Subclassable)

const typecodes = "bBhHiIlLqQfd"

var itemShifts = [len(typecodes)]uint8{0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 2, 3}

func (p *packed) Trace(w *object.Walker) { w.Add(p.data.Value()) }

// Contents makes an array a bytes-like object.
func (p *packed) Contents() []byte { return p.data.B }

// Storage makes it a writable one.
func (p *packed) Storage() []byte { return p.data.B }

// WrapsView has memoryview ask __buffer__, which knows the format of the items.
func (*packed) WrapsView() {}

func (p *packed) length() int { return len(p.data.B) >> p.shift }

// item returns the bytes at a position, or nil if that is no int in range.
func (p *packed) item(position object.Value) []byte {
	i := int(position.Int())
	if i < 0 {
		i += p.length()
	}
	if !position.IsInt() || uint(i) >= uint(p.length()) {
		return nil
	}
	return p.data.B[i<<p.shift : (i+1)<<p.shift]
}

func (p *packed) isSigned() bool { return p.code >= 'a' }

func (p *packed) decode(t *object.Thread, item []byte) object.Value {
	var word uint64
	switch len(item) {
	case 1:
		word = uint64(item[0])
	case 2:
		word = uint64(binary.LittleEndian.Uint16(item))
	case 4:
		word = uint64(binary.LittleEndian.Uint32(item))
	default:
		word = binary.LittleEndian.Uint64(item)
	}
	switch unused := 64 - 8*uint(len(item)); {
	case p.code == 'd':
		return object.Float(math.Float64frombits(word))
	case p.code == 'f':
		return object.Float(float64(math.Float32frombits(uint32(word))))
	case p.isSigned():
		return object.Int64(int64(word) << unused >> unused)
	}
	return t.Uint128(0, word)
}

// encode writes v if it is an unboxed number that fits.
func (p *packed) encode(item []byte, v object.Value) bool {
	word, unused := uint64(v.Int()), 64-8*uint(len(item))
	switch {
	case p.code == 'd' || p.code == 'f':
		x := v.Float()
		if v.IsInt() {
			x = float64(v.Int())
		} else if !v.IsFloat() {
			return false
		}
		if word = math.Float64bits(x); p.code == 'f' {
			word = uint64(math.Float32bits(float32(x)))
		}
	case !v.IsInt(),
		p.isSigned() && v.Int()<<unused>>unused != v.Int(),
		!p.isSigned() && (v.Int() < 0 || word<<unused>>unused != word):
		return false
	}
	switch len(item) {
	case 1:
		item[0] = byte(word)
	case 2:
		binary.LittleEndian.PutUint16(item, uint16(word))
	case 4:
		binary.LittleEndian.PutUint32(item, uint32(word))
	default:
		binary.LittleEndian.PutUint64(item, word)
	}
	return true
}

// Item implements ops.Packed.
func (p *packed) Item(t *object.Thread, position object.Value) object.Value {
	if item := p.item(position); item != nil {
		return p.decode(t, item)
	}
	return object.Nothing
}

// SetItem implements ops.Packed.
func (p *packed) SetItem(position, v object.Value) bool {
	item := p.item(position)
	return item != nil && p.encode(item, v)
}

// fill gives an empty array the items of a short list or tuple if they are all unboxed numbers that fit, and
// reports whether it did.
func fill(t *object.Thread, p *packed, iterable object.Value) (bool, error) {
	const most = 256
	items := ops.ItemsOf(iterable)
	if items == nil || len(*items) > most || len(p.data.B) > 0 {
		return false, nil
	}
	data := make([]byte, len(*items)<<p.shift)
	for i, v := range *items {
		if !p.encode(data[i<<p.shift:(i+1)<<p.shift], v) {
			return false, nil
		}
	}
	t.Charge(len(data))
	p.data.B = data
	return true, nil
}

type packedIterator struct {
	object.Header
	of *packed // nil once exhausted
	at int64
}

var packedIteratorType = object.DeclareIterator[packedIterator]("array.arrayiterator", 0)

func (it *packedIterator) Trace(w *object.Walker) { w.Add(object.ValueOf(it.of)) }

func (it *packedIterator) Next(t *object.Thread) (v object.Value, _ error) {
	if it.of == nil {
		return v, nil
	}
	if v = it.of.Item(t, object.Int64(it.at)); v.IsNothing() {
		it.of = nil
	}
	it.at++
	return v, nil
}

func (*packed) Members() []def.Member {
	return []def.Member{
		def.Func2("__new__(cls, typecode, /)", func(t *object.Thread, cls *object.Type, code string) (*packed, error) {
			at := strings.Index(typecodes, code)
			if at < 0 || len(code) != 1 {
				return nil, t.ValueError("bad typecode (must be b, B, u, w, h, H, i, I, l, L, q, Q, f or d)")
			}
			p := object.New[packed](t, cls)
			p.data, p.code, p.shift = object.New[object.ByteArray](t, object.ByteArrayType), code[0], itemShifts[at]
			return p, nil
		}),
		def.Getter("_data", func(_ *object.Thread, p *packed) (object.Value, error) { return p.data.Value(), nil }),
		def.Func1("__len__(self, /)", func(_ *object.Thread, p *packed) (int, error) { return p.length(), nil }),
		def.Func1("__iter__(self, /)", func(t *object.Thread, p *packed) (object.Value, error) {
			it := object.New[packedIterator](t, packedIteratorType)
			it.of = p
			return it.Value(), nil
		}),
		def.Func2("_fill(self, items, /)", fill),
		def.Func2("__getitem__(self, key, /)", func(t *object.Thread, p *packed, key object.Value) (object.Value, error) {
			if v := p.Item(t, key); !v.IsNothing() {
				return v, nil
			}
			return ops.CallMethod(t, p.Value(), "_get", key)
		}),
		def.Func3("__setitem__(self, key, value, /)", func(t *object.Thread, p *packed, key, v object.Value) (object.Value, error) {
			if p.SetItem(key, v) {
				return object.None, nil
			}
			return ops.CallMethod(t, p.Value(), "_set", key, v)
		}),
		def.Func2("append(self, v, /)", func(t *object.Thread, p *packed, v object.Value) (object.Value, error) {
			data, size := p.data.B, 1<<p.shift
			if len(data)+size <= cap(data) && p.encode(data[len(data):len(data)+size], v) {
				p.data.B = data[:len(data)+size]
				return object.None, nil
			}
			return ops.CallMethod(t, p.Value(), "_append", v)
		}),
	}
}
