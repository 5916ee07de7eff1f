package inflate

import "math/bits"

const (
	maxCodeBits = 15
	tableBits   = 10
	maxSymbols  = 288
)

// A code is a canonical Huffman code.
type code struct {
	table   [1 << tableBits]uint16  // by the next bits of input: symbol<<4 | length, or 0 if the code is longer
	counts  [maxCodeBits + 1]uint16 // of codes, by length
	symbols [maxSymbols]uint16      // in order of code
	longest uint
}

// build makes the code in which each symbol has the given length, or no code if that is 0. It reports whether
// that fills the space of codes exactly. If mayBeTiny is set, a lone code of one bit will do too, or none.
func (c *code) build(lengths []uint8, mayBeTiny bool) bool {
	*c = code{}
	for _, length := range lengths {
		c.counts[length]++
		c.longest = max(c.longest, uint(length))
	}
	var nextCode, nextIndex [maxCodeBits + 2]int
	for length := 1; length <= maxCodeBits; length++ {
		nextCode[length+1] = (nextCode[length] + int(c.counts[length])) << 1
		nextIndex[length+1] = nextIndex[length] + int(c.counts[length])
	}
	if filled, space := nextCode[maxCodeBits+1], 1<<(maxCodeBits+1); filled > space || filled < space && (!mayBeTiny || c.longest > 1) {
		return false
	}
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		c.symbols[nextIndex[length]] = uint16(symbol)
		if length <= tableBits { // codes are packed with their highest bit first
			for i := int(bits.Reverse16(uint16(nextCode[length])) >> (16 - length)); i < len(c.table); i += 1 << length {
				c.table[i] = uint16(symbol)<<4 | uint16(length)
			}
		}
		nextCode[length]++
		nextIndex[length]++
	}
	return true
}

// noSymbol is what lookUp gives for bits that are no code.
const noSymbol = maxSymbols

// lookUp returns the symbol that input starts with, and its length. Input may be padded with zeros: the
// answer stands if the length is no more than the bits that were real.
func (c *code) lookUp(input uint64) (symbol int, length uint) {
	if entry := c.table[input%(1<<tableBits)]; entry != 0 {
		return int(entry >> 4), uint(entry & 15)
	}
	return c.search(input)
}

// search is lookUp, a bit at a time. The codes of one length are consecutive numbers.
func (c *code) search(input uint64) (symbol int, length uint) {
	rank, index := 0, 0 // among the codes of this length; of the first of them in symbols
	for length = 1; length <= c.longest; length++ {
		rank, input = rank<<1|int(input&1), input>>1
		count := int(c.counts[length])
		if rank < count {
			return int(c.symbols[index+rank]), length
		}
		rank, index = rank-count, index+count
	}
	return noSymbol, max(c.longest, 1)
}
