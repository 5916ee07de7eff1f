package zlib

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"

	"github.com/coil/coil/internal/algo/inflate"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// A compressor writes its container itself, since Go's writers can neither state a small window nor
// forget their history in mid-stream.
type compressor struct {
	object.Header
	stream          *flate.Writer `copy:"refuse"` // nil once finished
	level           int
	container       inflate.Container
	checksum, total uint32
	pending         bytes.Buffer
	size            int // of stream, with its dictionary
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
		def.Func2("flush(self, mode=4, /)", func(t *thread, c *compressor, mode int) (value, error) { return c.write(t, nil, mode) }),
	}
}

func newCompressor(t *thread, level, method, wbits, memory, strategy int, dictionary []byte) (*compressor, error) {
	kind, window, ok := containerOf(wbits)
	if window == 8 && kind == inflate.Zlib {
		window++
	}
	if !ok || level < -1 || level > 9 || method != deflated || window < 9 || kind == inflate.ZlibOrGzip || memory < 1 || memory > 9 || strategy < 0 || strategy > 4 {
		return nil, t.ValueError("Invalid initialization option")
	}
	if kind == inflate.Gzip && len(dictionary) > 0 {
		return nil, t.ValueError("Invalid dictionary")
	}
	if err := t.Reserve(deflateSize + len(dictionary)); err != nil {
		return nil, err
	}
	c := object.New[compressor](t, compressorType)
	c.size, c.level, c.container = deflateSize+len(dictionary), level, kind
	if window < 15 && level != flate.NoCompression { // Go's window is fixed, so the only way to keep to a smaller one is to use none
		c.level = flate.HuffmanOnly
	}
	var err error
	if c.stream, err = flate.NewWriter(&c.pending, c.level); err == nil && len(dictionary) > 0 {
		// flate.NewWriterDict puts the dictionary in the output if the first block does not shrink. Compressing
		// it and dropping the result leaves the same history.
		_, err = c.stream.Write(dictionary[max(len(dictionary)-1<<15, 0):])
		err = cmp.Or(err, c.stream.Flush())
		c.pending.Reset()
	}
	c.writeHeader(level, window, dictionary)
	return c, err
}

func (c *compressor) writeHeader(level, window int, dictionary []byte) {
	switch c.container {
	case inflate.Gzip:
		const unix = 3
		effort := [...]byte{4, 4, 0, 0, 0, 0, 0, 0, 0, 2, 0}[(level+11)%11]
		c.pending.Write([]byte{0x1F, 0x8B, deflated, 0, 0, 0, 0, 0, effort, unix})
	case inflate.Zlib:
		effort := [...]int{0, 0, 1, 1, 1, 1, 2, 3, 3, 3, 2}[(level+11)%11]
		header := (window-8)<<12 | deflated<<8 | effort<<6 | min(len(dictionary), 1)<<5
		c.pending.Write(binary.BigEndian.AppendUint16(nil, uint16(header+31-header%31)))
		if c.checksum = 1; len(dictionary) > 0 {
			c.pending.Write(binary.BigEndian.AppendUint32(nil, inflate.Adler32(1, dictionary)))
		}
	}
}

func (c *compressor) writeTrailer() {
	switch c.container {
	case inflate.Gzip:
		c.pending.Write(binary.LittleEndian.AppendUint64(nil, uint64(c.total)<<32|uint64(c.checksum)))
	case inflate.Zlib:
		c.pending.Write(binary.BigEndian.AppendUint32(nil, c.checksum))
	}
}

func compress(t *thread, data []byte, level, wbits int) (value, error) {
	c, err := newCompressor(t, level, deflated, wbits, 8, 0, nil)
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
		switch c.total += uint32(len(piece)); c.container {
		case inflate.Gzip:
			c.checksum = crc32.Update(c.checksum, crc32.IEEETable, piece)
		case inflate.Zlib:
			c.checksum = inflate.Adler32(c.checksum, piece)
		}
		if _, err = c.stream.Write(piece); err == nil {
			err = t.Spend(len(piece))
		}
		if err != nil {
			return object.Nothing, err
		}
		out.AddBytes(c.pending.Next(math.MaxInt))
	}
	if err := c.flush(t, mode); err != nil {
		return object.Nothing, err
	}
	out.AddBytes(c.pending.Next(math.MaxInt))
	return out.Bytes()
}

func (c *compressor) flush(t *thread, mode int) (err error) {
	switch mode {
	case noFlush:
	case finish:
		err, c.stream = c.stream.Close(), nil
		c.writeTrailer()
	case fullFlush: // what follows must not refer to what came before
		if err = cmp.Or(c.stream.Flush(), t.Reserve(deflateSize)); err == nil {
			c.stream, err = flate.NewWriter(&c.pending, c.level)
		}
	default:
		err = c.stream.Flush()
	}
	return err
}
