package lzma

import "encoding/binary"

// The filters, by their numbers in xz.
const (
	delta = 3 + iota
	x86
	powerPC
	ia64
	arm
	armThumb
	sparc
	arm64
)

// A Filter makes data compress better, or undoes that: it stores differences between bytes, or the targets of a
// processor's calls as absolute addresses, which repeat.
type Filter struct {
	id       int
	encoding bool
	position uint32 // of the next byte

	distance uint8     // delta's, modulo 256
	history  [256]byte // delta's plain bytes, by position

	lastCall uint32 // where x86 last saw a call's opcode
	suspects uint32 // which of the bytes just before were such opcodes, left as they were
}

// NewFilter returns the filter with that number, or nil. option is delta's distance, or the address of the first byte.
func NewFilter(id int, option uint32, encoding bool) *Filter {
	if id < delta || id > arm64 {
		return nil
	}
	return &Filter{id: id, encoding: encoding, position: option, distance: uint8(option), lastCall: option - 5}
}

// Convert changes a prefix of data in place and returns its length. The rest, which may be part of an
// instruction, goes in front of the next data, or stays as it is at the end.
func (f *Filter) Convert(data []byte) (done int) {
	for n := 1; n > 0; done += n {
		n = f.step(data[done:])
		f.position += uint32(n)
	}
	return done
}

// shift adds an address to a target, or takes it off again.
func (f *Filter) shift(target, address uint32) uint32 {
	if f.encoding {
		return target + address
	}
	return target - address
}

// step converts one byte or instruction, and returns its size, or 0 if b is too short.
func (f *Filter) step(b []byte) int {
	big, little, here := binary.BigEndian, binary.LittleEndian, f.position
	switch {
	case f.id == delta && len(b) > 0:
		before := f.history[uint8(here)-f.distance]
		if f.encoding {
			f.history[uint8(here)], b[0] = b[0], b[0]-before
		} else {
			b[0] += before
			f.history[uint8(here)] = b[0]
		}
		return 1
	case f.id == x86:
		return f.stepX86(b)
	case f.id == ia64:
		return f.stepIA64(b)
	case len(b) < 4:
		return 0
	}
	switch word, swapped := little.Uint32(b), big.Uint32(b); {
	case f.id == powerPC && swapped&0xFC000003 == 0x48000001:
		big.PutUint32(b, 0x48000001|f.shift(swapped&0x03FFFFFC, here)&0x03FFFFFF)
	case f.id == arm && b[3] == 0xEB:
		little.PutUint32(b, 0xEB000000|f.shift(word<<2, here+8)>>2&0xFFFFFF)
	case f.id == armThumb && word&0xF800F800 == 0xF800F000:
		target := f.shift((word&0x7FF<<11|word>>16&0x7FF)<<1, here+4) >> 1
		little.PutUint32(b, 0xF800F000|target>>11&0x7FF|target&0x7FF<<16)
	case f.id == armThumb:
		return 2
	case f.id == sparc && (swapped>>22 == 0x100 || swapped>>22 == 0x1FF):
		target := f.shift(swapped<<2, here) >> 2
		big.PutUint32(b, 0x40000000|-(target&0x400000)&0x3FFFFFFF|target&0x3FFFFF)
	case f.id == arm64 && word>>26 == 0x25:
		little.PutUint32(b, 0x94000000|f.shift(word, here>>2)&0x03FFFFFF)
	case f.id == arm64 && word&0x9F000000 == 0x90000000:
		if page := word>>29&3 | word>>3&0x1FFFFC; (page+0x20000)&0x1C0000 == 0 {
			page = f.shift(page, here>>12)
			little.PutUint32(b, word&0x9000001F|page&3<<29|page&0x3FFFC<<3|-(page&0x20000)&0xE00000)
		}
	}
	return 4
}

// stepIA64 converts a bundle: a template, which says where branches may be, and three instructions of 41 bits.
func (f *Filter) stepIA64(b []byte) int {
	if len(b) < 16 {
		return 0
	}
	branches := [16]byte{8: 4, 9: 6, 11: 7, 12: 4, 14: 4}[b[0]&0x1F>>1]
	for slot := range 3 {
		start := 5 + 41*slot
		var window [8]byte
		copy(window[:6], b[start/8:])
		bits := binary.LittleEndian.Uint64(window[:])
		if op := bits >> (start % 8); branches>>slot&1 == 1 && op>>37&15 == 5 && op>>9&7 == 0 {
			target := uint64(f.shift(uint32(op>>13&0xFFFFF|op>>36&1<<20)<<4, f.position) >> 4)
			op = op&^(0x8FFFFF<<13) | target&0xFFFFF<<13 | target&0x100000<<16
			binary.LittleEndian.PutUint64(window[:], bits&(1<<(start%8)-1)|op<<(start%8))
			copy(b[start/8:], window[:6])
		}
	}
	return 16
}

// stepX86 converts a call or jump whose target is near. An opcode can also occur inside an operand, so one that
// closely follows others is left alone, or converted in a way that keeps those others looking as they did.
func (f *Filter) stepX86(b []byte) int {
	if len(b) < 5 {
		return 0
	} else if b[0]&0xFE != 0xE8 {
		return 1
	}
	for range min(f.position-f.lastCall, 6) {
		f.suspects = f.suspects & 0x77 << 1
	}
	f.lastCall = f.position
	near := func(top uint32) bool { return byte(top) == 0 || byte(top) == 0xFF }
	target, others := binary.LittleEndian.Uint32(b[1:]), f.suspects>>1
	if !near(target>>24) || others > 4 || others == 3 {
		if f.suspects |= 1; near(target >> 24) {
			f.suspects |= 0x10
		}
		return 1
	}
	target = f.shift(target, f.position+5)
	if overlap := 24 - 8*[...]int{0, 1, 2, 2, 3}[others]; others != 0 && near(target>>overlap) {
		target = f.shift(target^(1<<(overlap+8)-1), f.position+5)
	}
	binary.LittleEndian.PutUint32(b[1:], uint32(int32(target<<7)>>7))
	f.suspects = 0
	return 5
}
