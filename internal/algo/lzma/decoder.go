// Package lzma decodes LZMA and LZMA2, and applies the filters that xz puts in front of them.
//
// Python's decompressor is pushed its input in pieces and returns all that those decode to. Go's packages pull
// their input, hold back up to a dictionary of output, and allocate the dictionary that a header claims. So
// this decoder is coil's own: it stops between any two symbols, and its dictionary grows with the output.
package lzma

import (
	"errors"
	"math"
)

// ErrCorrupt is the error for data that no encoder wrote.
var ErrCorrupt = errors.New("corrupt input data")

// UnknownSize is the size of an LZMA stream that ends with a marker.
const UnknownSize = -1

// Properties say how many bits of the previous byte and of the position select a probability.
type Properties struct{ LC, LP, PB int }

// Valid reports whether the properties are within the format's bounds.
func (p Properties) Valid() bool {
	return uint(p.LC) <= 4 && uint(p.LP) <= 4 && p.LC+p.LP <= 4 && uint(p.PB) <= 4
}

// A Decoder decodes one stream.
type Decoder struct {
	rangeDecoder
	model
	Properties
	state   int       // what kinds the last few symbols were; below firstMatchState, the last was a literal
	recent  [4]uint32 // the last distances, each less one
	pending int       // bytes of a match that are still to be copied
	left    int64     // bytes to the end of the stream or chunk, or UnknownSize
	done    bool
	chunks  *chunks // nil for LZMA

	// window is the dictionary. It grows until it has dictSize bytes, and is a ring from then on.
	window   []byte
	at       int
	dictSize int
	position uint64 // bytes since the dictionary was last emptied
}

// New returns a Decoder for LZMA with valid properties, of size bytes or of UnknownSize.
func New(p Properties, dictSize uint32, size int64) *Decoder {
	d := &Decoder{Properties: p, left: size, dictSize: int(min(max(dictSize, 4096), math.MaxInt32))}
	d.resetModel()
	d.restart()
	return d
}

// Done reports whether the stream has ended.
func (d *Decoder) Done() bool { return d.done }

// WindowSize returns the bytes that the dictionary takes now.
func (d *Decoder) WindowSize() int { return len(d.window) }

// Decode uses a prefix of in and returns up to limit bytes, which are valid until the next call. If it neither uses
// nor returns any, it needs the unused input again with more after it. reserve is asked before the dictionary grows.
func (d *Decoder) Decode(in []byte, limit int, reserve func(int) error) (out []byte, used int, err error) {
	if d.at == d.dictSize {
		d.at = 0
	} else if d.at == len(d.window) {
		size := d.at + min(max(d.at, 4096), d.dictSize-d.at)
		if err := reserve(size); err != nil {
			return nil, 0, err
		}
		d.window = append(make([]byte, 0, size), d.window...)[:size]
	}
	start := d.at
	end := start + min(limit, len(d.window)-start)
	switch {
	case d.done:
	case d.chunks != nil:
		used, err = d.decodeChunk(in, end)
	default:
		used, err = d.decodeStream(in, end)
	}
	return d.window[start:d.at], used, err
}

func (d *Decoder) decodeStream(in []byte, end int) (int, error) {
	d.in, d.next = in, 0
	defer func() { d.in = nil }()
	err := d.decodeSymbols(end)
	if err != nil || d.done || d.left != 0 || d.unread > 0 {
		return d.next, err
	}
	// A stream of known size may have a marker as well.
	if d.pending > 0 {
		return d.next, ErrCorrupt
	} else if d.done = d.code == 0; d.done {
		return d.next, nil
	} else if s, ok := d.trySymbol(); ok {
		if d.done = s.isMarker() && d.code == 0; !d.done {
			return d.next, ErrCorrupt
		}
	}
	return d.next, nil
}

// decodeSymbols fills the window up to end, or until the input or d.left runs out.
func (d *Decoder) decodeSymbols(end int) error {
	if ready, err := d.prime(); !ready {
		return err
	}
	if d.left != UnknownSize {
		end = d.at + int(min(int64(end-d.at), d.left))
		defer func(start int) { d.left -= int64(d.at - start) }(d.at)
	}
	for d.copyMatch(end); d.at < end; {
		s, ok := d.trySymbol()
		switch {
		case !ok:
			return nil
		case s.length == 0:
			d.window[d.at] = s.literal
			d.at, d.position = d.at+1, d.position+1
		case s.isMarker():
			if d.done = d.left == UnknownSize && d.code == 0; !d.done {
				return ErrCorrupt
			}
			return nil
		case uint64(s.distance) >= min(d.position, uint64(d.dictSize)):
			return ErrCorrupt
		default:
			d.recent[0], d.pending = s.distance, s.length
			d.copyMatch(end)
		}
	}
	return nil
}

// behind returns the index in the window of the byte that came distance+1 before the next.
func (d *Decoder) behind(distance uint32) int {
	i := d.at - int(distance) - 1
	if i < 0 {
		i += len(d.window)
	}
	return i
}

func (d *Decoder) copyMatch(end int) {
	n := min(d.pending, end-d.at)
	if n == 0 {
		return
	}
	from, window := d.behind(d.recent[0]), d.window
	for to := d.at; to < d.at+n; to++ { // byte by byte, since a match may overlap its source
		window[to] = window[from]
		if from++; from == len(window) {
			from = 0
		}
	}
	d.at, d.position, d.pending = d.at+n, d.position+uint64(n), d.pending-n
}
