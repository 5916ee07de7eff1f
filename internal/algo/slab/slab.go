// Package slab allocates many values of one type in blocks, which can be used again all at once.
package slab

const (
	firstBlock   = 4
	largestBlock = 256
)

// A Slab hands out zeroed values. Its own zero value is ready for use.
type Slab[T any] struct {
	block  []T // the one being filled
	used   int // of block
	blocks [][]T
	next   int // index in blocks of the first that is still clean
}

// New returns a zero value.
func (s *Slab[T]) New() *T {
	if s.used == len(s.block) {
		s.advance()
	}
	s.used++
	return &s.block[s.used-1]
}

// Of returns a copy of v.
func (s *Slab[T]) Of(v T) *T {
	made := s.New()
	*made = v
	return made
}

// Make returns n zero values, with no room after them.
func (s *Slab[T]) Make(n int) []T {
	if n > largestBlock/4 {
		return make([]T, n)
	}
	for s.used+n > len(s.block) {
		s.advance()
	}
	s.used += n
	return s.block[s.used-n : s.used : s.used]
}

// Append is append for a list that is usually short.
func (s *Slab[T]) Append(list []T, v T) []T {
	if n := len(list); n == cap(list) {
		list = append(s.Make(max(1, 2*n))[:0], list...)
	}
	return append(list, v)
}

// advance moves on to a clean block. It is rare, and would be most of the code of every New.
//
//go:noinline
func (s *Slab[T]) advance() {
	if s.next == len(s.blocks) {
		s.blocks = append(s.blocks, make([]T, min(max(firstBlock, 2*len(s.block)), largestBlock)))
	}
	s.block, s.used = s.blocks[s.next], 0
	s.next++
}

// Reset takes back all that was handed out. Nothing may use that afterwards.
//
//go:noinline
func (s *Slab[T]) Reset() {
	if s.next == 0 {
		return
	}
	for _, full := range s.blocks[:s.next-1] {
		clear(full)
	}
	clear(s.block[:s.used])
	s.block, s.used, s.next = nil, 0, 0
}
