// Package inflate decompresses DEFLATE (RFC 1951), bare or inside zlib's or gzip's container (RFC 1950 and 1952).
//
// Go's decompressor pulls its input and holds output back. Python's is pushed input in pieces of any size,
// gives all the output that they determine, and can be copied. So this one is a state machine.
//
// Invariant: a step, such as one symbol with its extra bits, either has all the bits that it needs and
// consumes them, or consumes none. Bits that are not enough wait in the Decoder for the next input.
package inflate

import (
	"errors"
	"slices"
)

// A Container is what surrounds a DEFLATE stream.
type Container uint8

// The containers.
const (
	Raw Container = iota
	Zlib
	Gzip
	ZlibOrGzip
)

// A DataError says what is wrong with a stream, in zlib's words.
type DataError string

func (e DataError) Error() string { return string(e) }

// The errors about a preset dictionary.
var (
	ErrNeedsDictionary = errors.New("the stream needs a dictionary")
	ErrWrongDictionary = errors.New("the stream needs another dictionary")
)

const (
	windowSize = 32 << 10
	// MaxOutput is the most that one call of Decode returns.
	MaxOutput = 64 << 10
	// Size is about the most memory that a Decoder takes.
	Size = windowSize + MaxOutput + 8<<10
)

// A Decoder decompresses one stream.
type Decoder struct {
	bitReader
	step func(*Decoder) bool // reports whether it got anywhere; nil once the stream has ended or failed
	err  error

	window  []byte // the output, from at least windowSize bytes back
	end     int    // the length at which window is full, in this call
	checked int    // how much of window the checksum covers

	block
	frame
}

// New returns a Decoder. It keeps dictionary, which may be nil.
func New(container Container, dictionary []byte) *Decoder {
	d := &Decoder{step: (*Decoder).header, frame: frame{container: container, dictionary: dictionary}}
	if container == Raw {
		d.step = (*Decoder).blockHeader
		d.preset()
	}
	return d
}

func (d *Decoder) preset() {
	d.window = slices.Clone(d.dictionary[max(len(d.dictionary)-windowSize, 0):])
	d.end, d.checked = d.end+len(d.window), len(d.window)
}

// Clone returns a Decoder that goes on from the same point.
func (d *Decoder) Clone() *Decoder {
	twin := *d
	twin.window = slices.Clone(d.window)
	return &twin
}

// Done reports whether the whole stream has been decoded and checked.
func (d *Decoder) Done() bool { return d.step == nil && d.err == nil }

// Decode goes on until in is used up, there is no room within limit or MaxOutput for the next byte, or the
// stream ends. It returns the output, which is valid until the next call, and the input that is left.
func (d *Decoder) Decode(in []byte, limit int) (out, rest []byte, err error) {
	limit = min(limit, MaxOutput)
	if extra := len(d.window) - windowSize; extra > 0 && len(d.window)+limit > windowSize+MaxOutput {
		d.window = slices.Delete(d.window, 0, extra)
	}
	d.in, d.starved, d.checked, d.end = in, false, len(d.window), len(d.window)+limit
	for d.step != nil && d.step(d) {
	}
	d.updateChecksum()
	used := len(in) - len(d.in)
	if d.in = nil; !d.starved {
		used -= d.unread(used)
	}
	return d.window[d.end-limit:], in[used:], d.err
}

// then moves on to a step.
func (d *Decoder) then(step func(*Decoder) bool) bool {
	d.step = step
	return true
}

func (d *Decoder) fail(err error) bool {
	d.step, d.err = nil, err
	return false
}

// bitReader reads bits, lowest first.
type bitReader struct {
	in      []byte
	bits    uint64 // zero above count
	count   uint
	starved bool // a step needs every bit that there is, and more
}

// refill loads at least 56 bits, or all that are left.
func (r *bitReader) refill() {
	for r.count <= 56 && len(r.in) > 0 {
		r.bits |= uint64(r.in[0]) << r.count
		r.count, r.in = r.count+8, r.in[1:]
	}
}

// has reports whether n bits, at most 56, are there to take.
func (r *bitReader) has(n uint) bool {
	if r.count < n {
		r.refill()
	}
	r.starved = r.count < n
	return !r.starved
}

func (r *bitReader) take(n uint) int {
	v := int(r.bits & (1<<n - 1))
	r.bits, r.count = r.bits>>n, r.count-n
	return v
}

func (r *bitReader) alignToByte() { r.take(r.count % 8) }

// unread gives back up to most whole bytes that were loaded and not needed, and says how many.
func (r *bitReader) unread(most int) int {
	n := min(int(r.count/8), most)
	r.count -= 8 * uint(n)
	r.bits &= 1<<r.count - 1
	return n
}
