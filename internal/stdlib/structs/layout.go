package structs

import (
	"math"
	"strconv"
	"strings"

	"github.com/coil/coil/internal/object"
)

// A layout is a parsed format. It never changes.
type layout struct {
	format    string
	runs      []run
	size      int
	values    int
	bigEndian bool
}

// A run is count values of one code, side by side. A string is one value as wide as its field.
type run struct {
	code                 byte
	offset, width, count int
}

const runSize = 32

func (l *layout) trace(w *object.Walker) {
	if l != nil {
		w.Once(l, len(l.format)+runSize*cap(l.runs))
	}
}

const maxCached = 128

type cache struct {
	_       object.Scratch
	layouts map[string]*layout
}

func (c *cache) Trace(w *object.Walker) {
	for _, l := range c.layouts {
		l.trace(w)
	}
}

// layoutOf returns the layout of a format or a Struct.
func layoutOf(t *thread, v value) (*layout, error) {
	format, ok := v.AsString()
	if !ok {
		if s, ok := object.As[compiled](v); ok && s.layout != nil {
			return s.layout, nil
		} else if ok {
			return nil, t.Raise(object.RuntimeError, "Struct object is not initialized")
		}
		b, ok := object.As[object.Bytes](v)
		if !ok {
			return nil, t.TypeError("Struct() argument 1 must be a str or bytes object, not %s", v.TypeName())
		}
		format = b.S
	}
	c := object.State[cache](t)
	if l := c.layouts[format]; l != nil {
		return l, nil
	}
	l, err := parse(t, format)
	if err != nil {
		return nil, err
	}
	if c.layouts == nil || len(c.layouts) == maxCached {
		c.layouts = map[string]*layout{}
	}
	c.layouts[format] = l
	return l, nil
}

// measure returns the size and native alignment of a code, or zeros if there is no such code.
func measure(code byte, native bool) (size, alignment int) {
	switch code {
	case 'x', 'c', 'b', 'B', '?', 's', 'p':
		return 1, 1
	case 'h', 'H', 'e':
		return 2, 2
	case 'i', 'I', 'f':
		return 4, 4
	case 'q', 'Q', 'd':
		return 8, 8
	case 'F':
		return 8, 4
	case 'D':
		return 16, 8
	case 'l', 'L', 'n', 'N', 'P':
		if native {
			return 8, 8
		} else if code|0x20 == 'l' {
			return 4, 4
		}
	}
	return 0, 0
}

func parse(t *thread, format string) (*layout, error) {
	if err := t.Reserve(object.SizeOf(len(format), runSize)); err != nil {
		return nil, err
	}
	l, rest, native := &layout{format: format, runs: make([]run, 0, len(format))}, format, true
	if rest != "" && strings.IndexByte("@=<>!", rest[0]) >= 0 {
		l.bigEndian, native, rest = rest[0] == '>' || rest[0] == '!', rest[0] == '@', rest[1:]
	}
	for {
		if rest = strings.TrimLeft(rest, " \t\n\v\f\r"); rest == "" {
			return l, t.Spend(len(format))
		}
		count, codes := 1, strings.TrimLeft(rest, "0123456789")
		if len(codes) < len(rest) {
			count, _ = strconv.Atoi(rest[:len(rest)-len(codes)]) // too many gives the largest int
		}
		if codes == "" {
			return nil, t.Raise(errorType, "repeat count given without format specifier")
		}
		width, alignment := measure(codes[0], native)
		if width == 0 {
			return nil, t.Raise(errorType, "bad char in struct format")
		}
		if native {
			l.size += -l.size & (alignment - 1)
		}
		if count > (math.MaxInt-16-l.size)/width {
			return nil, t.Raise(errorType, "total struct size too long")
		}
		r := run{codes[0], l.size, width, count}
		l.size, rest = l.size+width*count, codes[1:]
		if r.code == 's' || r.code == 'p' {
			r.width, r.count = count, 1
		}
		if r.code != 'x' {
			l.runs, l.values = append(l.runs, r), l.values+r.count
		}
	}
}

func (l *layout) pack(t *thread, name string, values []value) ([]byte, error) {
	if len(values) != l.values {
		return nil, t.Raise(errorType, "%s expected %d items for packing (got %d)", name, l.values, len(values))
	}
	if err := t.Reserve(l.size); err != nil {
		return nil, err
	}
	data := make([]byte, l.size)
	for _, r := range l.runs {
		for i, v := range values[:r.count] {
			if err := l.packField(t, r.code, data[r.offset+i*r.width:][:r.width], v); err != nil {
				return nil, err
			}
		}
		values = values[r.count:]
	}
	return data, t.Spend(len(l.runs) + l.values)
}

// unpack reads the record that begins data.
func (l *layout) unpack(t *thread, data []byte) (value, error) {
	if err := t.Reserve(object.SizeOf(l.values, object.ValueSize) + l.size); err != nil {
		return object.Nothing, err
	}
	record := t.NewTuple(l.values)
	defer t.Release(t.Hold(record.Value()))
	items := record.Items[:0]
	for _, r := range l.runs {
		for i := range r.count {
			items = append(items, l.unpackField(t, r.code, data[r.offset+i*r.width:][:r.width]))
			if err := t.Spend(1); err != nil {
				return object.Nothing, err
			}
		}
	}
	return record.Value(), t.Spend(len(l.runs) / 4)
}
