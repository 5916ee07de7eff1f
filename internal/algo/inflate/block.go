package inflate

import (
	"slices"
	"sync"
)

// block is the state of the DEFLATE block that is being decoded.
type block struct {
	last, fixed         bool
	literals, distances code

	// Output that is decoded, and for which there was no room. In a stored block, length is what is left of it.
	length, distance int // a distance of 0 means one literal
	literal          byte

	// The header of a block with codes of its own.
	literalCount, distanceCount, lengthCount int
	lengths                                  [maxLiteralCodes + maxDistanceCodes]uint8
	known                                    int // how many of lengths have been read
}

const (
	endOfBlock       = 256
	maxLiteralCodes  = 286
	maxDistanceCodes = 30
	longestMatch     = 258
)

var fixedCodes = sync.OnceValues(func() (literals, distances *code) {
	literals, distances = new(code), new(code)
	run := func(length uint8, n int) []uint8 { return slices.Repeat([]uint8{length}, n) }
	literals.build(slices.Concat(run(8, 144), run(9, 112), run(7, 24), run(8, 8)), false)
	distances.build(run(5, 32), false)
	return literals, distances
})

func (d *Decoder) blockHeader() bool {
	if d.last {
		d.alignToByte()
		return d.then((*Decoder).trailer)
	}
	if !d.has(3) {
		return false
	}
	d.last = d.take(1) == 1
	switch kind := d.take(2); kind {
	case 0:
		d.alignToByte()
		return d.then((*Decoder).storedHeader)
	case 1:
		d.fixed = true
		return d.then((*Decoder).symbols)
	case 2:
		d.fixed = false
		return d.then((*Decoder).codeCounts)
	}
	return d.fail(DataError("invalid block type"))
}

func (d *Decoder) storedHeader() bool {
	if !d.has(32) {
		return false
	}
	if d.length = d.take(16); d.length != d.take(16)^0xFFFF {
		return d.fail(DataError("invalid stored block lengths"))
	}
	return d.then((*Decoder).stored)
}

func (d *Decoder) stored() bool {
	for ; d.length > 0 && d.count > 0 && len(d.window) < d.end; d.length-- {
		d.window = append(d.window, byte(d.take(8)))
	}
	n := min(d.length, len(d.in), d.end-len(d.window))
	d.window, d.in, d.length = append(d.window, d.in[:n]...), d.in[n:], d.length-n
	return d.length == 0 && d.then((*Decoder).blockHeader)
}

func (d *Decoder) codeCounts() bool {
	if !d.has(14) {
		return false
	}
	d.literalCount, d.distanceCount, d.lengthCount = 257+d.take(5), 1+d.take(5), 4+d.take(4)
	if d.literalCount > maxLiteralCodes || d.distanceCount > maxDistanceCodes {
		return d.fail(DataError("too many length or distance symbols"))
	}
	clear(d.lengths[:])
	d.known = 0
	return d.then((*Decoder).lengthCode)
}

// lengthCode reads the code in which the lengths of the other two are written. It is kept in literals meanwhile.
func (d *Decoder) lengthCode() bool {
	order := [...]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
	for ; d.known < d.lengthCount; d.known++ {
		if !d.has(3) {
			return false
		}
		d.lengths[order[d.known]] = uint8(d.take(3))
	}
	if d.known = 0; !d.literals.build(d.lengths[:len(order)], false) {
		return d.fail(DataError("invalid code lengths set"))
	}
	return d.then((*Decoder).codeLengths)
}

func (d *Decoder) codeLengths() bool {
	lengths := d.lengths[:d.literalCount+d.distanceCount]
	for d.known < len(lengths) {
		d.refill()
		symbol, size := d.literals.lookUp(d.bits)
		value, repeats, extraBits := uint8(symbol), 1, uint(0)
		switch symbol {
		case 16:
			value, repeats, extraBits = lengths[max(d.known-1, 0)], 3, 2
		case 17:
			value, repeats, extraBits = 0, 3, 3
		case 18:
			value, repeats, extraBits = 0, 11, 7
		}
		if !d.has(size + extraBits) {
			return false
		}
		d.take(size)
		if repeats += d.take(extraBits); d.known+repeats > len(lengths) || symbol == 16 && d.known == 0 {
			return d.fail(DataError("invalid bit length repeat"))
		}
		for range repeats {
			lengths[d.known] = value
			d.known++
		}
	}
	switch {
	case lengths[endOfBlock] == 0:
		return d.fail(DataError("invalid code -- missing end-of-block"))
	case !d.literals.build(lengths[:d.literalCount], true):
		return d.fail(DataError("invalid literal/lengths set"))
	case !d.distances.build(lengths[d.literalCount:], true):
		return d.fail(DataError("invalid distances set"))
	}
	return d.then((*Decoder).symbols)
}

// symbols decodes literals and matches. As zlib does, it decodes one more than there is room for, so that
// it gets to the end of a stream whose output just fits.
func (d *Decoder) symbols() bool {
	literals, distances := &d.literals, &d.distances
	if d.fixed {
		literals, distances = fixedCodes()
	}
	const longestStep = 2*maxCodeBits + 5 + 13
	for d.length == 0 || d.emit() {
		if d.count < longestStep {
			d.refill()
		}
		symbol, size := literals.lookUp(d.bits)
		if size > d.count {
			return d.has(size)
		}
		switch {
		case symbol < endOfBlock:
			if d.take(size); len(d.window) < d.end {
				d.window = append(d.window, byte(symbol))
			} else {
				d.literal, d.length, d.distance = byte(symbol), 1, 0
			}
		case symbol == endOfBlock:
			d.take(size)
			return d.then((*Decoder).blockHeader)
		case symbol >= maxLiteralCodes:
			return d.fail(DataError("invalid literal/length code"))
		case !d.match(symbol-endOfBlock-1, size, distances):
			return false
		}
	}
	return false
}

// match reads the rest of a match, whose length has the given symbol of that size.
func (d *Decoder) match(lengthSymbol int, size uint, distances *code) bool {
	length, lengthBits := span(lengthSymbol, 2)
	if length += 3; lengthSymbol == maxLiteralCodes-endOfBlock-2 {
		length, lengthBits = longestMatch, 0
	}
	distanceSymbol, distanceSize := distances.lookUp(d.bits >> (size + lengthBits))
	if distanceSymbol >= maxDistanceCodes {
		return d.has(size+lengthBits+distanceSize) && d.fail(DataError("invalid distance code"))
	}
	distance, distanceBits := span(distanceSymbol, 1)
	if !d.has(size + lengthBits + distanceSize + distanceBits) {
		return false
	}
	d.take(size)
	d.length = length + d.take(lengthBits)
	d.take(distanceSize)
	if d.distance = 1 + distance + d.take(distanceBits); d.distance > len(d.window) {
		return d.fail(DataError("invalid distance too far back"))
	}
	return true
}

// span returns the first value that a symbol stands for, and how many extra bits choose among them. Symbols
// are like small floating-point numbers, with a mantissa of the given bits.
func span(symbol int, mantissaBits uint) (first int, extraBits uint) {
	group := 1 << mantissaBits
	if symbol < group {
		return symbol, 0
	}
	extraBits = uint(symbol>>mantissaBits) - 1
	return (group + symbol&(group-1)) << extraBits, extraBits
}

// emit writes the output that is pending, and reports whether all of it had room.
func (d *Decoder) emit() bool {
	n := min(d.length, d.end-len(d.window))
	if d.length -= n; d.distance == 0 {
		d.window = append(d.window, []byte{d.literal}[:n]...)
		return d.length == 0
	}
	// A match may overlap itself, and then each round can copy all that the earlier ones made.
	for from := len(d.window) - d.distance; n > 0; {
		piece := d.window[from:min(from+n, len(d.window))]
		d.window, n = append(d.window, piece...), n-len(piece)
	}
	return d.length == 0
}
