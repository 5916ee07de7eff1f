// Package compression is _coders: the bzip2 and LZMA coders under the modules bz2 and lzma, which add the
// checks of arguments and the containers. A coder raises ValueError for data that is not valid.
package compression

import (
	"bytes"
	"hash/crc64"
	"io"
	"math"
	"slices"

	"github.com/dsnet/compress/bzip2"
	xz "github.com/ulikunitz/xz/lzma"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

type (
	value  = object.Value
	thread = object.Thread
)

// Module is _coders.
var Module = &def.Module{Name: "_coders", Members: func() []def.Member {
	return []def.Member{
		def.Func1("bzip2_encoder(level=9)", newBzip2Encoder),
		def.Func0("bzip2_decoder()", newBzip2Decoder),
		def.Func5("lzma_encoder(chunked, dict_size, lc=3, lp=0, pb=2)", newLZMAEncoder),
		def.Func6("lzma_decoder(chunked, dict_size, lc=3, lp=0, pb=2, size=-1)", newLZMADecoder),
		def.Func3("lzma_filter(id=3, option=1, encoding=False)", newFilter),
		def.Func2("crc64(data, signed_value=0)", func(t *thread, data []byte, before int64) (int64, error) {
			return int64(crc64.Update(uint64(before), crc64.MakeTable(crc64.ECMA), data)), t.Spend(len(data) / 8)
		}),
	}
}}

const chunkSize = 1 << 15 // bytes handled between polls

// encoder is a compressor of either format.
type encoder struct {
	object.Header
	stream  io.WriteCloser `copy:"refuse"` // nil once flushed
	size    int            // about what stream allocates
	pending bytes.Buffer
}

var encoderType = object.Declare[encoder]("_coders.Encoder", object.ObjectType, 0)

func (e *encoder) Trace(w *object.Walker) { w.Bytes(e.size + e.pending.Cap()) }

func (*encoder) Members() []def.Member {
	return []def.Member{
		def.Func2("compress(self, data, /)", func(t *thread, e *encoder, data []byte) (value, error) {
			if e.stream == nil {
				return object.Nothing, t.ValueError("Compressor has been flushed")
			}
			out := t.Builder()
			defer out.Discard()
			for piece := range slices.Chunk(data, chunkSize) {
				if _, err := e.stream.Write(piece); err != nil {
					return object.Nothing, t.ValueError("%v", err)
				} else if err := t.Spend(len(piece)); err != nil {
					return object.Nothing, err
				}
				out.AddBytes(e.pending.Next(math.MaxInt))
			}
			return out.Bytes()
		}),
		def.Func1("flush(self, /)", func(t *thread, e *encoder) (value, error) {
			if e.stream == nil {
				return object.Nothing, t.ValueError("Repeated call to flush()")
			}
			err := e.stream.Close()
			rest := e.pending.String()
			if e.stream, e.size, e.pending = nil, 0, (bytes.Buffer{}); err != nil {
				return object.Nothing, t.ValueError("%v", err)
			}
			return t.Bytes(rest), t.Spend(len(rest))
		}),
	}
}

func newEncoder(t *thread, size int, open func(io.Writer) (io.WriteCloser, error)) (*encoder, error) {
	if err := t.Reserve(size); err != nil {
		return nil, err
	}
	e := object.New[encoder](t, encoderType)
	stream, err := open(&e.pending)
	if err != nil {
		return nil, t.ValueError("%v", err)
	}
	e.stream, e.size = stream, size
	return e, nil
}

func newBzip2Encoder(t *thread, level int) (*encoder, error) {
	if level < 1 || level > 9 {
		return nil, t.ValueError("compresslevel must be between 1 and 9")
	}
	const blockSize, perByte = 100_000, 24 // sorting a block takes an int for each byte of it, twice over
	return newEncoder(t, level*blockSize*perByte, func(w io.Writer) (io.WriteCloser, error) {
		return bzip2.NewWriter(w, &bzip2.WriterConfig{Level: level})
	})
}

// newLZMAEncoder makes an encoder of LZMA2 or, after a header of 13 bytes, of LZMA.
func newLZMAEncoder(t *thread, chunked bool, dictSize int64, lc, lp, pb int) (*encoder, error) {
	// A decoder needs only that matches go back no further than dictSize. The index of a larger window
	// would take most of a small memory limit.
	const largestWindow, perByte = 2 << 20, 8
	window := int(min(max(dictSize, xz.MinDictCap), largestWindow))
	properties := &xz.Properties{LC: lc, LP: lp, PB: pb}
	return newEncoder(t, window*perByte+1<<18, func(w io.Writer) (io.WriteCloser, error) {
		if !chunked {
			return xz.WriterConfig{Properties: properties, DictCap: window}.NewWriter(w)
		}
		stream, err := xz.Writer2Config{Properties: properties, DictCap: window}.NewWriter2(w)
		if window < 2*largestStoredChunk {
			return shortChunks{stream, window / 2}, err
		}
		return stream, err
	})
}

const largestStoredChunk = 64 << 10

// shortChunks keeps each chunk within a small window, from which the encoder copies one that will not compress.
type shortChunks struct {
	*xz.Writer2
	size int
}

func (s shortChunks) Write(data []byte) (int, error) {
	for piece := range slices.Chunk(data, s.size) {
		if _, err := s.Writer2.Write(piece); err != nil {
			return 0, err
		} else if err := s.Flush(); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}
