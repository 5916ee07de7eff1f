package zlib

import (
	"bytes"
	"cmp"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"math"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// input is compressed data. It is an io.ByteReader, so that Go's decompressors read no further than they must.
type input struct {
	data []byte
	// more, if set, waits for data and reports whether there can be any.
	more func() bool
}

func (in *input) ready() bool {
	for len(in.data) == 0 {
		if in.more == nil || !in.more() {
			return false
		}
	}
	return true
}

func (in *input) ReadByte() (byte, error) {
	if !in.ready() {
		return 0, io.ErrUnexpectedEOF
	}
	b := in.data[0]
	in.data = in.data[1:]
	return b, nil
}

func (in *input) Read(p []byte) (int, error) {
	if !in.ready() {
		return 0, io.ErrUnexpectedEOF
	}
	n := copy(p, in.data)
	in.data = in.data[n:]
	return n, nil
}

// open reads the container's header and returns the stream of decompressed data.
func (in *input) open(kind container, dictionary []byte) (io.Reader, error) {
	switch {
	case kind == raw:
		return flate.NewReaderDict(in, dictionary), nil
	case kind == gzipHeader || kind == eitherHeader && in.ready() && in.data[0] == 0x1F:
		r, err := gzip.NewReader(in)
		if err == nil {
			r.Multistream(false)
		}
		return r, err
	}
	return zlib.NewReaderDict(in, dictionary)
}

// An inflation runs Go's decompressor, which pulls its input, for callers who push it. The decompressor has a
// goroutine of its own that takes turns with the caller: only one of them runs at a time.
type inflation struct {
	input
	output []byte // made, and not yet taken
	last   bool   // no more input will come
	err    error  // why it ended: io.EOF if it is complete

	kind           container
	dictionary     []byte
	resume, paused chan struct{} // nil until the goroutine starts
}

var errAbandoned = errors.New("coil cannot go on decompressing a stream that an earlier run began")

const inflateSize = 96 << 10 // about what Go's decompressor, its buffer and its stack take

func (f *inflation) start() {
	f.resume, f.paused = make(chan struct{}), make(chan struct{}, 1)
	f.more = func() bool { return !f.last && f.pause() }
	go func() {
		defer close(f.paused)
		if _, ok := <-f.resume; !ok {
			return
		}
		stream, err := f.open(f.kind, f.dictionary)
		for buffer := make([]byte, chunkSize); err == nil; {
			var n int
			if n, err = stream.Read(buffer); n == 0 {
				continue
			}
			if f.output = buffer[:n]; err == nil && !f.pause() {
				return
			}
		}
		f.err = err
	}()
}

// pause gives the turn to the caller, and reports whether it came back.
func (f *inflation) pause() bool {
	select {
	case f.paused <- struct{}{}:
	default: // abandoned, with the last signal unread
	}
	_, ok := <-f.resume
	return ok
}

// stop ends the goroutine. It must be called exactly once.
func (f *inflation) stop() {
	err, output := cmp.Or(f.err, errAbandoned), f.output
	close(f.resume)
	for range f.paused {
	}
	f.err, f.output = err, output
}

// read decompresses until input runs out or there are limit bytes.
func (f *inflation) read(t *thread, limit int) (value, error) {
	out := t.Builder()
	defer out.Discard()
	for starved := false; out.Err() == nil; {
		n := min(len(f.output), limit-len(out.Buf))
		out.AddBytes(f.output[:n])
		if f.output = f.output[n:]; len(f.output) > 0 || f.err != nil || starved {
			break
		}
		before := len(f.data)
		f.resume <- struct{}{}
		<-f.paused
		starved = len(f.output) == 0
		if err := t.Spend(len(f.output) + before - len(f.data)); err != nil {
			return object.Nothing, err
		}
	}
	return out.Bytes()
}

func (f *inflation) complete() bool { return f.err == io.EOF && len(f.output) == 0 }

// failure words an error of Go's decompressors as zlib would.
func failure(t *thread, err error) error {
	reason := "invalid compressed data"
	switch err {
	case io.ErrUnexpectedEOF:
		return t.Raise(errorType, "Error -5 while decompressing data: incomplete or truncated stream")
	case zlib.ErrDictionary:
		return t.Raise(errorType, "Error 2 while decompressing data")
	case zlib.ErrHeader, gzip.ErrHeader:
		reason = "incorrect header check"
	case zlib.ErrChecksum, gzip.ErrChecksum:
		reason = "incorrect data check"
	}
	return t.Raise(errorType, "Error -3 while decompressing data: %s", reason)
}

func decompress(t *thread, data []byte, wbits, bufferSize int) (value, error) {
	kind, _ := containerOf(wbits)
	if kind == invalid {
		return object.Nothing, t.Raise(errorType, "Error -2 while preparing to decompress data: inconsistent stream state")
	}
	if bufferSize < 0 {
		return object.Nothing, t.ValueError("bufsize must be non-negative")
	}
	out := t.Builder()
	defer out.Discard()
	stream, err := (&input{data: data}).open(kind, nil)
	for err == nil && out.Grow(512) {
		var n int
		n, err = stream.Read(out.Buf[len(out.Buf):cap(out.Buf)])
		out.Buf = out.Buf[:len(out.Buf)+n]
		if err := t.Spend(n); err != nil {
			return object.Nothing, err
		}
	}
	if err != nil && err != io.EOF {
		return object.Nothing, failure(t, err)
	}
	return out.Bytes()
}

type decompressor struct {
	object.Header
	inflation    *inflation
	tail, unused string
	repeated     bool // tail is a byte that was consumed already
}

var decompressorType = object.Declare[decompressor]("zlib.Decompress", object.ObjectType, 0)

func (d *decompressor) Trace(w *object.Walker) {
	w.Bytes(len(d.tail) + len(d.unused))
	if d.inflation != nil {
		w.Bytes(len(d.inflation.dictionary) + cap(d.inflation.output))
	}
}

func (*decompressor) Members() []def.Member {
	return []def.Member{
		def.Func3("decompress(self, data, /, max_length=0)", feed),
		def.Func2("flush(self, length=16384, /)", func(t *thread, d *decompressor, length int) (value, error) {
			if length <= 0 {
				return object.Nothing, t.ValueError("length must be greater than zero")
			}
			d.inflation.last = true
			return feed(t, d, []byte(d.tail), 0)
		}),
		def.Getter("eof", func(_ *thread, d *decompressor) (bool, error) { return d.inflation.complete(), nil }),
		def.Getter("unconsumed_tail", func(t *thread, d *decompressor) (value, error) { return t.Bytes(d.tail), nil }),
		def.Getter("unused_data", func(t *thread, d *decompressor) (value, error) { return t.Bytes(d.unused), nil }),
	}
}

func newDecompressor(t *thread, wbits int, dictionary []byte) (*decompressor, error) {
	kind, _ := containerOf(wbits)
	if kind == invalid {
		return nil, t.ValueError("Invalid initialization option")
	}
	if err := t.Reserve(len(dictionary)); err != nil {
		return nil, err
	}
	d := object.New[decompressor](t, decompressorType)
	d.inflation = &inflation{kind: kind, dictionary: bytes.Clone(dictionary)}
	return d, nil
}

func feed(t *thread, d *decompressor, data []byte, limit int) (value, error) {
	if limit < 0 {
		return object.Nothing, t.ValueError("max_length must be non-negative")
	}
	if err := t.Reserve(len(d.unused) + len(data)); err != nil {
		return object.Nothing, err
	}
	f := d.inflation
	if f.resume == nil {
		f.start()
		t.Park(d.Value(), inflateSize, f.stop)
	}
	if f.data = data; d.repeated && bytes.HasPrefix(data, []byte(d.tail)) {
		f.data = data[1:]
	}
	result, err := f.read(t, cmp.Or(limit, math.MaxInt))
	rest := string(f.data)
	f.data, d.tail, d.repeated = nil, "", false
	switch {
	case err != nil:
	case f.complete():
		d.unused += rest
	case f.err == errAbandoned:
		err = t.Raise(object.NotImplementedError, "%v", f.err)
	case f.err == io.ErrUnexpectedEOF && rest != "":
		err = t.Raise(object.NotImplementedError, "coil cannot go on decompressing after flush()")
	case f.err != nil && f.err != io.EOF && f.err != io.ErrUnexpectedEOF:
		err = failure(t, f.err)
	case len(f.output) > 0 && rest == "" && len(data) > 0:
		// Callers take an empty tail to mean that all output has been seen, so the last byte is handed back.
		d.tail, d.repeated = string(data[len(data)-1:]), true
	default:
		d.tail = rest
	}
	return result, err
}
