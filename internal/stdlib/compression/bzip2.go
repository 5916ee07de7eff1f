package compression

import (
	"compress/bzip2"
	"errors"
	"fmt"
	"io"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/object"
)

// A bzip2Stream runs Go's decompressor, which pulls its input, for a caller who pushes it. The decompressor has
// a goroutine of its own that takes turns with the caller: only one of them runs at a time.
type bzip2Stream struct {
	input, output []byte
	starved       bool
	err           error // why it ended: io.EOF if it is complete
	turn, paused  chan struct{}

	// The last bytes that were read, the latest lowest. Go's decompressor would go on to a following stream,
	// so the input ends for it once these show the end of this one.
	older, latest uint64
}

var errAbandoned = errors.New("coil cannot go on decompressing a stream that an earlier run began")

// atEnd reports whether the last bits are the mark of the end, a checksum of 32 bits, and the padding of a byte.
func (s *bzip2Stream) atEnd() bool {
	for padding := range 8 {
		if (s.older<<(32-padding)|s.latest>>(32+padding))&(1<<48-1) == 0x177245385090 {
			return true
		}
	}
	return false
}

func (s *bzip2Stream) ReadByte() (byte, error) {
	if s.atEnd() {
		return 0, io.EOF
	}
	for len(s.input) == 0 {
		if s.starved = true; !s.pause() {
			return 0, errAbandoned
		}
	}
	b := s.input[0]
	s.input, s.older, s.latest = s.input[1:], s.older<<8|s.latest>>56, s.latest<<8|uint64(b)
	return b, nil
}

// Read is never called: the decompressor prefers ReadByte.
func (*bzip2Stream) Read([]byte) (int, error) { return 0, errors.ErrUnsupported }

// pause gives the turn to the caller, and reports whether it came back.
func (s *bzip2Stream) pause() bool {
	select {
	case s.paused <- struct{}{}:
	default: // stopped, with the last signal unread
	}
	_, ok := <-s.turn
	return ok
}

func (s *bzip2Stream) run() {
	_, running := <-s.turn
	reader, buffer := bzip2.NewReader(s), make([]byte, chunkSize)
	for running && s.err == nil {
		var n int
		if n, s.err = reader.Read(buffer); n > 0 {
			s.output = buffer[:n]
			running = s.err == nil && s.pause()
		}
	}
}

// ended is the last thing that the goroutine does.
func (s *bzip2Stream) ended(fault *host.Panic) {
	if fault != nil {
		s.err = fmt.Errorf("bzip2: %v", fault.Value)
	}
	close(s.paused)
}

// stop ends the goroutine. It must be called exactly once.
func (s *bzip2Stream) stop() {
	err, output := s.err, s.output
	close(s.turn)
	for range s.paused {
	}
	if s.err, s.output = err, output; err == nil {
		s.err = errAbandoned
	}
}

type bzip2Decoder struct {
	object.Header
	stream *bzip2Stream `copy:"refuse"` // apart, so that the goroutine does not keep this object alive
}

var bzip2DecoderType = object.Declare[bzip2Decoder]("_coders.Bzip2Decoder", object.ObjectType, 0)

const (
	bzip2StackSize = 64 << 10
	bzip2BlockSize = 900_000 * 4
)

func (d *bzip2Decoder) Trace(w *object.Walker) {
	if d.stream.turn != nil && d.stream.err == nil {
		w.Bytes(bzip2BlockSize)
	}
}

func (*bzip2Decoder) Members() []def.Member {
	return []def.Member{
		def.Func3("decode(self, data, limit, /)", decodeBzip2),
		def.Getter("eof", func(_ *thread, d *bzip2Decoder) (bool, error) {
			return d.stream.err == io.EOF && len(d.stream.output) == 0, nil
		}),
	}
}

func newBzip2Decoder(t *thread) (*bzip2Decoder, error) {
	d := object.New[bzip2Decoder](t, bzip2DecoderType)
	d.stream = &bzip2Stream{}
	t.Charge(128)
	return d, nil
}

// decodeBzip2 returns up to limit bytes, and how much of data it used.
func decodeBzip2(t *thread, d *bzip2Decoder, data []byte, limit int) (value, error) {
	s := d.stream
	if s.turn == nil {
		if err := t.Reserve(bzip2BlockSize); err != nil {
			return object.Nothing, err
		}
		s.turn, s.paused = make(chan struct{}), make(chan struct{}, 1)
		host.Spawn("", s.run, s.ended)
		t.Park(d.Value(), bzip2StackSize, s.stop)
	}
	out := t.Builder()
	defer out.Discard()
	rest := data
	for s.starved = false; out.Err() == nil; {
		n := max(min(len(s.output), limit-len(out.Buf)), 0)
		out.AddBytes(s.output[:n])
		if s.output = s.output[n:]; len(s.output) > 0 || s.err != nil || s.starved && len(rest) == 0 {
			break
		}
		offered := min(len(rest), chunkSize)
		s.input, s.starved = rest[:offered], false
		s.turn <- struct{}{}
		<-s.paused
		used := offered - len(s.input)
		rest, s.input = rest[used:], nil
		if err := t.Spend(len(s.output) + used); err != nil {
			return object.Nothing, err
		}
	}
	if s.err == errAbandoned {
		return object.Nothing, t.Raise(object.NotImplementedError, "%v", s.err)
	} else if s.err != nil && s.err != io.EOF {
		return object.Nothing, t.ValueError("Invalid data stream")
	}
	result, err := out.Bytes()
	return t.Pair(result, object.Int(len(data)-len(rest))), err
}
