package object

import (
	"slices"

	"github.com/coil/coil/internal/algo/ustr"
)

// This file converts between the indexes and the byte offsets of a str that is not ASCII.

const strStride = 32

// strOffsets is made when a long str is first indexed.
type strOffsets struct {
	// strides[i] is the offset of code point i*strStride. It goes as far as has been needed.
	strides []int32
	// index and offset are the place that was last asked about, since a scanner asks about the same or the next.
	index, offset int32
}

// Offset returns the byte offset of code point i, for 0 <= i <= Len, in constant time.
func (s *Str) Offset(i int) int {
	if s.IsASCII() {
		return i
	}
	return s.wideOffset(i)
}

func (s *Str) wideOffset(i int) int {
	left := int(s.length) - i
	if left < strStride && left < i {
		at := len(s.s)
		for ; left > 0; left-- {
			for at--; s.s[at]&0xC0 == 0x80; {
				at--
			}
		}
		return at
	}
	if i < strStride || s.flags&(flagShared|flagLeaf) != 0 {
		return skipCodePoints(s.s, 0, i)
	}
	known := s.offsets()
	at, ahead := int(known.offset), i-int(known.index)
	if ahead == 0 {
		return at
	}
	if uint(ahead) > uint(i%strStride) {
		known.extend(s.s, i/strStride)
		at, ahead = int(known.strides[i/strStride]), i%strStride
	}
	at = skipCodePoints(s.s, at, ahead)
	known.index, known.offset = int32(i), int32(at)
	return at
}

// Index is the inverse of Offset.
func (s *Str) Index(offset int) int {
	const near = 4 * strStride
	switch {
	case s.IsASCII():
		return offset
	case offset <= near || s.flags&(flagShared|flagLeaf) != 0:
		return ustr.Count(s.s[:offset])
	}
	known := s.offsets()
	index, at := int(known.index), int(known.offset)
	if uint(offset-at) > near {
		known.extend(s.s, min(offset, s.Len())/strStride) // an index is never past its offset
		stride, exact := slices.BinarySearch(known.strides, int32(offset))
		if !exact {
			stride--
		}
		index, at = stride*strStride, int(known.strides[stride])
	}
	index += ustr.Count(s.s[at:offset])
	known.index, known.offset = int32(index), int32(offset)
	return index
}

func (s *Str) offsets() *strOffsets {
	if s.aux == nil {
		s.aux = new(strAux)
	}
	if s.aux.offsets == nil {
		s.aux.offsets = &strOffsets{strides: []int32{0}}
	}
	return s.aux.offsets
}

// extend makes sure of strides[n].
func (o *strOffsets) extend(text string, n int) {
	for last := len(o.strides) - 1; last < n; last++ {
		o.strides = append(o.strides, int32(skipCodePoints(text, int(o.strides[last]), strStride)))
	}
}

func skipCodePoints(s string, at, count int) int {
	for count > 0 && at+8 <= len(s) && word(s[at:])&0x8080808080808080 == 0 { // most of most text is ASCII
		step := min(count, 8)
		at, count = at+step, count-step
	}
	for ; count > 0; count-- {
		for at++; at < len(s) && s[at]&0xC0 == 0x80; {
			at++
		}
	}
	return at
}
