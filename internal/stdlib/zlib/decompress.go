package zlib

import (
	"bytes"
	"cmp"
	"math"

	"github.com/coil/coil/internal/algo/inflate"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// inflateUpTo decodes until data is used up, the stream ends or there are limit bytes. It returns those,
// and the data that is left.
func inflateUpTo(t *thread, d *inflate.Decoder, data []byte, limit int) (_ value, rest []byte, err error) {
	out := t.Builder()
	defer out.Discard()
	for out.Err() == nil {
		piece := data[:min(len(data), chunkSize)]
		made, left, err := d.Decode(piece, limit-len(out.Buf))
		used := len(piece) - len(left)
		if err != nil {
			return object.Nothing, nil, failure(t, err)
		}
		if err := t.Spend(used + len(made)); err != nil {
			return object.Nothing, nil, err
		}
		out.AddBytes(made)
		if data = data[used:]; used+len(made) == 0 {
			break
		}
	}
	result, err := out.Bytes()
	return result, data, err
}

func failure(t *thread, err error) error {
	switch err {
	case inflate.ErrNeedsDictionary:
		return t.Raise(errorType, "Error 2 while decompressing data")
	case inflate.ErrWrongDictionary:
		return t.Raise(errorType, "Error -3 while setting zdict: invalid input data")
	}
	return t.Raise(errorType, "Error -3 while decompressing data: %v", err)
}

func decompress(t *thread, data []byte, wbits, bufferSize int) (value, error) {
	kind, _, ok := containerOf(wbits)
	if !ok {
		return object.Nothing, t.Raise(errorType, "Error -2 while preparing to decompress data: inconsistent stream state")
	}
	if bufferSize < 0 {
		return object.Nothing, t.ValueError("bufsize must be non-negative")
	}
	d := inflate.New(kind, nil)
	result, _, err := inflateUpTo(t, d, data, math.MaxInt)
	if err == nil && !d.Done() {
		err = t.Raise(errorType, "Error -5 while decompressing data: incomplete or truncated stream")
	}
	return result, err
}

type decompressor struct {
	object.Header
	decoder      *inflate.Decoder `copy:"share"`
	size         int              // of decoder, with its dictionary
	tail, unused string
}

var decompressorType = object.Declare[decompressor]("zlib.Decompress", object.ObjectType, 0)

func (d *decompressor) Trace(w *object.Walker) { w.Bytes(d.size + len(d.tail) + len(d.unused)) }

func (*decompressor) Members() []def.Member {
	return []def.Member{
		def.Func3("decompress(self, data, /, max_length=0)", feed),
		def.Func2("flush(self, length=16384, /)", func(t *thread, d *decompressor, length int) (value, error) {
			if length <= 0 {
				return object.Nothing, t.ValueError("length must be greater than zero")
			}
			return feed(t, d, []byte(d.tail), 0)
		}),
		def.Func1("copy(self, /)", copyDecompressor),
		def.Func1("__copy__(self, /)", copyDecompressor),
		def.Func2("__deepcopy__(self, memo, /)", func(t *thread, d *decompressor, _ value) (*decompressor, error) { return copyDecompressor(t, d) }),
		def.Getter("eof", func(_ *thread, d *decompressor) (bool, error) { return d.decoder.Done(), nil }),
		def.Getter("unconsumed_tail", func(t *thread, d *decompressor) (value, error) { return t.Bytes(d.tail), nil }),
		def.Getter("unused_data", func(t *thread, d *decompressor) (value, error) { return t.Bytes(d.unused), nil }),
	}
}

func newDecompressor(t *thread, wbits int, dictionary []byte) (*decompressor, error) {
	kind, _, ok := containerOf(wbits)
	if !ok {
		return nil, t.ValueError("Invalid initialization option")
	}
	if err := t.Reserve(inflate.Size + len(dictionary)); err != nil {
		return nil, err
	}
	d := object.New[decompressor](t, decompressorType)
	d.decoder, d.size = inflate.New(kind, bytes.Clone(dictionary)), inflate.Size+len(dictionary)
	return d, nil
}

func copyDecompressor(t *thread, d *decompressor) (*decompressor, error) {
	if err := t.Reserve(d.size); err != nil {
		return nil, err
	}
	twin := object.New[decompressor](t, decompressorType)
	twin.decoder, twin.size, twin.tail, twin.unused = d.decoder.Clone(), d.size, d.tail, d.unused
	return twin, nil
}

func feed(t *thread, d *decompressor, data []byte, limit int) (value, error) {
	if limit < 0 {
		return object.Nothing, t.ValueError("max_length must be non-negative")
	}
	result, rest, err := inflateUpTo(t, d.decoder, data, cmp.Or(limit, math.MaxInt))
	if err == nil {
		err = t.Reserve(len(d.unused) + len(rest))
	}
	if d.tail = ""; err != nil {
		return object.Nothing, err
	}
	if d.decoder.Done() {
		d.unused += string(rest)
	} else {
		d.tail = string(rest)
	}
	return result, nil
}

// Copied implements object.Copied.
func (d *decompressor) Copied(c *object.Copier) {
	if d.decoder != nil {
		c.Charge(d.size)
		d.decoder = d.decoder.Clone()
	}
}
