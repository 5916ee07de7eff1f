package hashlib

import (
	"encoding/binary"
	"hash"
)

// blake2 is BLAKE2b when W has 64 bits and BLAKE2s when it has 32 (RFC 7693), which Go's library lacks.
type blake2[W uint32 | uint64] struct {
	chain  [8]W
	block  [128]byte // held back until more follows, since the last block is compressed differently
	filled int
	total  uint64

	parameters [64]byte
	key        string
	lastNode   bool
}

// blake2IV is the initial value of BLAKE2b. That of BLAKE2s is the upper half of each word.
var blake2IV = [8]uint64{
	0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
	0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
}

// blake2Schedule gives each round's order of message words, one a hexadecimal digit.
var blake2Schedule = [10]uint64{
	0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
	0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0,
}

// newBlake2 begins a hash from its parameter block of eight words.
func newBlake2[W uint32 | uint64](parameters [64]byte, key string, lastNode bool) *blake2[W] {
	b := &blake2[W]{parameters: parameters, key: key, lastNode: lastNode}
	b.Reset()
	return b
}

func (b *blake2[W]) Reset() {
	for i := range b.chain {
		b.chain[i] = b.iv(i) ^ b.word(b.parameters[:], i)
	}
	b.block, b.filled, b.total = [128]byte{}, 0, 0
	if copy(b.block[:], b.key) > 0 {
		b.filled = b.BlockSize()
	}
}

func (*blake2[W]) bits() int {
	if uint64(^W(0))>>32 == 0 {
		return 32
	}
	return 64
}

func (b *blake2[W]) iv(i int) W { return W(blake2IV[i] >> (64 - b.bits())) }

func (b *blake2[W]) word(data []byte, i int) W {
	if b.bits() == 32 {
		return W(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return W(binary.LittleEndian.Uint64(data[8*i:]))
}

func (b *blake2[W]) Size() int      { return int(b.parameters[0]) }
func (b *blake2[W]) BlockSize() int { return 2 * b.bits() }

func (b *blake2[W]) Clone() (hash.Cloner, error) {
	twin := *b
	return &twin, nil
}

func (b *blake2[W]) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		if b.filled == b.BlockSize() {
			b.compress(false)
		}
		n := copy(b.block[b.filled:b.BlockSize()], rest)
		b.filled, rest = b.filled+n, rest[n:]
	}
	return len(data), nil
}

func (b *blake2[W]) Sum(out []byte) []byte {
	final := *b
	clear(final.block[final.filled:])
	final.compress(true)
	for i := range b.Size() {
		out = append(out, byte(final.chain[8*i/b.bits()]>>(8*i%b.bits())))
	}
	return out
}

func (b *blake2[W]) compress(last bool) {
	b.total, b.filled = b.total+uint64(b.filled), 0
	width, rounds, turns := b.bits(), 12, [4]int{32, 24, 16, 63}
	if width == 32 {
		rounds, turns = 10, [4]int{16, 12, 8, 7}
	}
	var v, message [16]W
	for i := range 8 {
		v[i], v[i+8] = b.chain[i], b.iv(i)
		message[i], message[i+8] = b.word(b.block[:], i), b.word(b.block[:], i+8)
	}
	v[12] ^= W(b.total)
	v[13] ^= W(b.total >> width)
	if last {
		v[14] = ^v[14]
	}
	if last && b.lastNode {
		v[15] = ^v[15]
	}
	rotate := func(x W, n int) W { return x>>n | x<<(width-n) }
	for round := range rounds {
		order := blake2Schedule[round%10]
		for lane := range 8 { // four columns, then four diagonals
			slant := lane / 4
			p, q, r, s := &v[lane&3], &v[4+(lane+slant)&3], &v[8+(lane+2*slant)&3], &v[12+(lane+3*slant)&3]
			for half := 0; half < 4; half, order = half+2, order<<4 {
				*p += *q + message[order>>60]
				*s = rotate(*s^*p, turns[half])
				*r += *s
				*q = rotate(*q^*r, turns[half+1])
			}
		}
	}
	for i := range b.chain {
		b.chain[i] ^= v[i] ^ v[i+8]
	}
}
