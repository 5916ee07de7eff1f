package lzma

import "math"

// A probability is the chance that a bit is 0, in units of 1/2048, stored less one half so that zero is the start.
type probability int16

const (
	probabilityBits = 11
	half            = 1 << (probabilityBits - 1)
	adaptation      = 5
	states          = 12
	firstMatchState = 7
	longestSymbol   = 20 // in bytes of input
)

// model is the probabilities, each in the context that selects it. A tree's root is at index 1.
type model struct {
	isMatch, isLongRepeat                  [states][16]probability
	isRepeat, isOlder, isThirdOn, isFourth [states]probability
	slot                                   [4][64]probability
	nearDistance                           [128]probability
	alignment                              [16]probability
	matchLength, repeatLength              lengthModel
	literals                               [16][0x300]probability
}

type lengthModel struct {
	notShort, isLong probability
	short, medium    [16][8]probability
	long             [256]probability
}

func (d *Decoder) resetModel() { d.model, d.state, d.recent = model{}, 0, [4]uint32{} }

type rangeDecoder struct {
	width, code uint32
	unread      int // of the five bytes that begin the data
	in          []byte
	next        int // past len(in), the symbol at hand was read from zeros that are not there

	// Near the end of the input, each change to a probability is logged, so that it can be undone.
	logging bool
	log     []change
}

type change struct {
	at  *probability
	was probability
}

func (r *rangeDecoder) restart() { r.width, r.code, r.unread = math.MaxUint32, 0, 5 }

// prime reads the bytes that begin the data, and reports whether it has them all.
func (r *rangeDecoder) prime() (bool, error) {
	for ; r.unread > 0 && r.next < len(r.in); r.unread-- {
		if r.unread == 5 && r.in[r.next] != 0 {
			return false, ErrCorrupt
		}
		r.code, r.next = r.code<<8|uint32(r.in[r.next]), r.next+1
	}
	return r.unread == 0, nil
}

func (r *rangeDecoder) normalize() {
	if r.width < 1<<24 {
		if r.width, r.code = r.width<<8, r.code<<8; r.next < len(r.in) {
			r.code |= uint32(r.in[r.next])
		}
		r.next++
	}
}

func (r *rangeDecoder) bit(p *probability) (bit uint32) {
	if r.logging {
		r.log = append(r.log, change{p, *p})
	}
	chance := uint32(*p + half)
	if bound := r.width >> probabilityBits * chance; r.code < bound {
		r.width = bound
		*p += probability((2*half - chance) >> adaptation)
	} else {
		r.width, r.code, bit = r.width-bound, r.code-bound, 1
		*p -= probability(chance >> adaptation)
	}
	r.normalize()
	return bit
}

// tree reads a number below len(nodes), highest bit first.
func (r *rangeDecoder) tree(nodes []probability) uint32 {
	n := uint32(1)
	for int(n) < len(nodes) {
		n = n<<1 | r.bit(&nodes[n])
	}
	return n - uint32(len(nodes))
}

// reverseTree reads a number of that many bits, lowest first.
func (r *rangeDecoder) reverseTree(nodes []probability, bits uint32) (n uint32) {
	node := uint32(1)
	for i := range bits {
		bit := r.bit(&nodes[node])
		node, n = node<<1|bit, n|bit<<i
	}
	return n
}

// evenBits reads a number whose bits are as likely 0 as 1.
func (r *rangeDecoder) evenBits(bits uint32) (n uint32) {
	for range bits {
		if r.width, n = r.width>>1, n<<1; r.code >= r.width {
			r.code, n = r.code-r.width, n|1
		}
		r.normalize()
	}
	return n
}

func (r *rangeDecoder) length(m *lengthModel, phase int) int {
	switch {
	case r.bit(&m.notShort) == 0:
		return 2 + int(r.tree(m.short[phase][:]))
	case r.bit(&m.isLong) == 0:
		return 10 + int(r.tree(m.medium[phase][:]))
	}
	return 18 + int(r.tree(m.long[:]))
}

// A symbol is a match or, with no length, a literal.
type symbol struct {
	length   int
	distance uint32
	literal  byte
}

func (s symbol) isMarker() bool { return s.length > 0 && s.distance == math.MaxUint32 }

// trySymbol reads the next symbol. If the input ends within it, nothing has changed.
func (d *Decoder) trySymbol() (symbol, bool) {
	if d.logging = len(d.in)-d.next < longestSymbol; !d.logging {
		return d.symbol(), true
	}
	d.log = d.log[:0]
	width, code, next, state, recent := d.width, d.code, d.next, d.state, d.recent
	if s := d.symbol(); d.next <= len(d.in) {
		return s, true
	}
	for _, c := range d.log { // no symbol uses a probability twice
		*c.at = c.was
	}
	d.width, d.code, d.next, d.state, d.recent = width, code, next, state, recent
	return symbol{}, false
}

func (d *Decoder) symbol() symbol {
	state, phase := d.state, int(d.position)&(1<<d.PB-1)
	if d.bit(&d.isMatch[state][phase]) == 0 {
		s := symbol{literal: d.literal()}
		d.state = int("\x00\x00\x00\x00\x01\x02\x03\x04\x05\x06\x04\x05"[state])
		return s
	}
	if d.bit(&d.isRepeat[state]) == 0 {
		d.advanceState(7, 10)
		length := d.length(&d.matchLength, phase)
		d.recent = [4]uint32{d.distance(length), d.recent[0], d.recent[1], d.recent[2]}
		return symbol{length: length, distance: d.recent[0]}
	}
	if d.bit(&d.isOlder[state]) == 1 {
		i := 1
		if d.bit(&d.isThirdOn[state]) == 1 {
			i = 2 + int(d.bit(&d.isFourth[state]))
		}
		distance := d.recent[i]
		copy(d.recent[1:], d.recent[:i])
		d.recent[0] = distance
	} else if d.bit(&d.isLongRepeat[state][phase]) == 0 {
		d.advanceState(9, 11)
		return symbol{length: 1, distance: d.recent[0]}
	}
	d.advanceState(8, 11)
	return symbol{length: d.length(&d.repeatLength, phase), distance: d.recent[0]}
}

func (d *Decoder) advanceState(afterLiteral, afterMatch int) {
	if d.state < firstMatchState {
		d.state = afterLiteral
	} else {
		d.state = afterMatch
	}
}

func (d *Decoder) literal() byte {
	previous := 0
	if d.position > 0 {
		previous = int(d.window[d.behind(0)])
	}
	nodes := &d.literals[int(d.position)&(1<<d.LP-1)<<d.LC|previous>>(8-d.LC)]
	n := uint32(1)
	if d.state >= firstMatchState { // the byte that would have continued the match is context, while the bits agree
		for expected, agrees := uint32(d.window[d.behind(d.recent[0])]), true; agrees && n < 0x100; expected <<= 1 {
			guess := expected >> 7 & 1
			bit := d.bit(&nodes[(1+guess)<<8+n])
			n, agrees = n<<1|bit, bit == guess
		}
	}
	for n < 0x100 {
		n = n<<1 | d.bit(&nodes[n])
	}
	return byte(n)
}

// distance reads a slot, which gives the top two bits and how many follow, and then those.
func (d *Decoder) distance(length int) uint32 {
	slot := d.tree(d.slot[min(length-2, 3)][:])
	if slot < 4 {
		return slot
	}
	bits := slot/2 - 1
	top := (2 | slot&1) << bits
	if slot < 14 {
		return top + d.reverseTree(d.nearDistance[top-slot:], bits)
	}
	return top + d.evenBits(bits-4)<<4 + d.reverseTree(d.alignment[:], 4)
}
