package compression

import (
	"github.com/coil/coil/internal/algo/lzma"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

type lzmaDecoder struct {
	object.Header
	stream *lzma.Decoder `copy:"refuse"` // nil after an error
}

var lzmaDecoderType = object.Declare[lzmaDecoder]("_coders.LZMADecoder", object.ObjectType, 0)

const lzmaModelSize = 32 << 10

func (d *lzmaDecoder) Trace(w *object.Walker) {
	if d.stream != nil {
		w.Bytes(lzmaModelSize + d.stream.WindowSize())
	}
}

func (*lzmaDecoder) Members() []def.Member {
	return []def.Member{
		def.Func3("decode(self, data, limit, /)", decodeLZMA),
		def.Getter("eof", func(_ *thread, d *lzmaDecoder) (bool, error) { return d.stream != nil && d.stream.Done(), nil }),
	}
}

func newLZMADecoder(t *thread, chunked bool, dictSize int64, lc, lp, pb int, size int64) (*lzmaDecoder, error) {
	properties := lzma.Properties{LC: lc, LP: lp, PB: pb}
	if !properties.Valid() || size < lzma.UnknownSize {
		return nil, t.ValueError("invalid options")
	}
	t.Charge(lzmaModelSize)
	d := object.New[lzmaDecoder](t, lzmaDecoderType)
	if chunked {
		d.stream = lzma.NewChunked(uint32(dictSize))
	} else {
		d.stream = lzma.New(properties, uint32(dictSize), size)
	}
	return d, nil
}

// decodeLZMA returns up to limit bytes, and how much of data it used.
func decodeLZMA(t *thread, d *lzmaDecoder, data []byte, limit int) (value, error) {
	out := t.Builder()
	defer out.Discard()
	rest := data
	for d.stream != nil && out.Err() == nil {
		piece, used, err := d.stream.Decode(rest, max(min(limit-len(out.Buf), chunkSize), 0), t.Reserve)
		if err == lzma.ErrCorrupt {
			d.stream = nil
			break
		} else if err == nil {
			err = t.Spend(len(piece) + used)
		}
		if err != nil {
			return object.Nothing, err
		} else if len(piece)+used == 0 {
			break
		}
		out.AddBytes(piece)
		rest = rest[used:]
	}
	if d.stream == nil {
		return object.Nothing, t.ValueError("Corrupt input data")
	}
	result, err := out.Bytes()
	return t.Pair(result, object.Int(len(data)-len(rest))), err
}

type filter struct {
	object.Header
	*lzma.Filter `copy:"refuse"`
	rest         []byte // the few bytes that may begin an instruction
}

var filterType = object.Declare[filter]("_coders.Filter", object.ObjectType, 0)

const filterSize = 320

func (*filter) Trace(w *object.Walker) { w.Bytes(filterSize) }

func (*filter) Members() []def.Member {
	return []def.Member{def.Func3("convert(self, data, last, /)", func(t *thread, f *filter, data []byte, last bool) (value, error) {
		out := t.Builder()
		defer out.Discard()
		out.AddBytes(f.rest)
		out.AddBytes(data)
		done := f.Convert(out.Buf)
		if f.rest = nil; !last {
			f.rest, out.Buf = append(f.rest, out.Buf[done:]...), out.Buf[:done]
		}
		if err := t.Spend(done); err != nil {
			return object.Nothing, err
		}
		return out.Bytes()
	})}
}

func newFilter(t *thread, id int, option int64, encoding bool) (*filter, error) {
	f := object.New[filter](t, filterType)
	if f.Filter = lzma.NewFilter(id, uint32(option), encoding); f.Filter == nil {
		return nil, t.ValueError("invalid options")
	}
	t.Charge(filterSize)
	return f, nil
}
