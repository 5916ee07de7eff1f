package random

// A twister is the generator MT19937 of Matsumoto and Nishimura (1998).
type twister struct {
	words [stateWords]uint32
	next  int // the next word to hand out; stateWords when all are used
}

const stateWords = 624

// seed starts the generator from a key of one or more words, by the authors' method of 2002.
func (g *twister) seed(key []uint32) {
	w := &g.words
	stirred := func(i int) uint32 { return w[i] ^ w[i]>>30 }
	w[0] = 19650218
	for i := 1; i < stateWords; i++ {
		w[i] = 1812433253*stirred(i-1) + uint32(i)
	}
	at := 1
	absorb := func(factor, addend uint32) {
		w[at] = (w[at] ^ stirred(at-1)*factor) + addend
		if at++; at == stateWords {
			w[0], at = w[stateWords-1], 1
		}
	}
	for i := range max(stateWords, len(key)) {
		absorb(1664525, key[i%len(key)]+uint32(i%len(key)))
	}
	for range stateWords - 1 {
		absorb(1566083941, -uint32(at))
	}
	w[0], g.next = 1<<31, stateWords
}

func (g *twister) refill() {
	w := &g.words
	for i := range w {
		pair := w[i]&(1<<31) | w[(i+1)%stateWords]&(1<<31-1)
		w[i] = w[(i+397)%stateWords] ^ pair>>1 ^ pair&1*0x9908B0DF
	}
	g.next = 0
}

func (g *twister) word() uint32 {
	if g.next == stateWords {
		g.refill()
	}
	y := g.words[g.next]
	g.next++
	y ^= y >> 11
	y ^= y << 7 & 0x9D2C5680
	y ^= y << 15 & 0xEFC60000
	return y ^ y>>18
}

// bits draws 1 to 64 bits: whole words from the low end, then the top of one more.
func (g *twister) bits(count int) uint64 {
	if count <= 32 {
		return uint64(g.word() >> (32 - count))
	}
	low := g.word()
	return g.bits(count-32)<<32 | uint64(low)
}

func (g *twister) float() float64 {
	high := g.bits(27)
	return float64(high<<26|g.bits(26)) / (1 << 53)
}
