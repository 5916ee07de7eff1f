package zlib

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"io"
	"math"
	"slices"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

type compressor struct {
	object.Header
	stream interface {
		io.WriteCloser
		Flush() error
	} // nil once finished
	pending bytes.Buffer
	size    int // of stream, with its dictionary
}

const (
	deflateSize = 1 << 20 // about what Go's compressor allocates
	chunkSize   = 1 << 15 // bytes handled between polls
)

var compressorType = object.Declare[compressor]("zlib.Compress", object.ObjectType, 0)

func (c *compressor) Trace(w *object.Walker) {
	if c.stream != nil {
		w.Bytes(c.size)
	}
	w.Bytes(c.pending.Cap())
}

func (*compressor) Members() []def.Member {
	return []def.Member{
		def.Func2("compress(self, data, /)", func(t *thread, c *compressor, data []byte) (value, error) {
			return c.write(t, data, noFlush)
		}),
		def.Func2("flush(self, mode=4, /)", func(t *thread, c *compressor, mode int) (value, error) {
			if mode == fullFlush {
				return object.Nothing, t.Raise(object.NotImplementedError, "coil does not offer Z_FULL_FLUSH; use Z_SYNC_FLUSH")
			}
			return c.write(t, nil, mode)
		}),
	}
}

func newCompressor(t *thread, level, method, wbits, memory, strategy int, dictionary []byte) (*compressor, error) {
	kind, window := containerOf(wbits)
	if level < -1 || level > 9 || method != 8 || window < 9 || kind == eitherHeader || memory < 1 || memory > 9 || strategy < 0 || strategy > 4 {
		return nil, t.ValueError("Invalid initialization option")
	}
	if kind == gzipHeader && len(dictionary) > 0 {
		return nil, t.ValueError("Invalid dictionary")
	}
	if window < 15 && kind != zlibHeader { // Go's window is fixed, and only zlib's header can say so
		level = flate.HuffmanOnly
	}
	if err := t.Reserve(deflateSize + len(dictionary)); err != nil {
		return nil, err
	}
	c := object.New[compressor](t, compressorType)
	c.size = deflateSize + len(dictionary)
	var err error
	switch dictionary = bytes.Clone(dictionary); kind {
	case raw:
		c.stream, err = flate.NewWriterDict(&c.pending, level, dictionary)
	case gzipHeader:
		c.stream, err = gzip.NewWriterLevel(&c.pending, level)
	default:
		c.stream, err = zlib.NewWriterLevelDict(&c.pending, level, dictionary)
	}
	return c, err
}

func compress(t *thread, data []byte, level, wbits int) (value, error) {
	c, err := newCompressor(t, level, 8, wbits, 8, 0, nil)
	if object.Raised(err, object.ValueError) {
		err = t.Raise(errorType, "Bad compression level")
	}
	if err != nil {
		return object.Nothing, err
	}
	return c.write(t, data, finish)
}

// write compresses data, flushes as mode says, and returns the output that is ready.
func (c *compressor) write(t *thread, data []byte, mode int) (_ value, err error) {
	if c.stream == nil {
		return object.Nothing, t.Raise(errorType, "Error -2 while compressing data: inconsistent stream state")
	}
	out := t.Builder()
	defer out.Discard()
	for piece := range slices.Chunk(data, chunkSize) {
		if _, err = c.stream.Write(piece); err == nil {
			err = t.Spend(len(piece))
		}
		if err != nil {
			return object.Nothing, err
		}
		out.AddBytes(c.pending.Next(math.MaxInt))
	}
	if mode == finish {
		err, c.stream = c.stream.Close(), nil
	} else if mode != noFlush {
		err = c.stream.Flush()
	}
	if err != nil {
		return object.Nothing, err
	}
	out.AddBytes(c.pending.Next(math.MaxInt))
	return out.Bytes()
}
