package inflate

import (
	"hash/adler32"
	"hash/crc32"
	"math/bits"
)

// frame is the state of the container.
type frame struct {
	container  Container
	dictionary []byte
	checksum   uint32 // of the output, and before that of a gzip header
	total      uint32 // the size of the output
	fields     int    // the optional fields of a gzip header that are still to come
	skip       int    // the bytes left in the field at hand
}

const (
	gzipMagic = 0x8B1F
	deflated  = 8

	zlibHasDictionary = 1 << 5

	gzipChecksum = 1 << 1
	gzipExtra    = 1 << 2
	gzipName     = 1 << 3
	gzipComment  = 1 << 4
	gzipReserved = 0xE0
)

// Adler32 continues a checksum from any value, which Go's cannot: it joins that value to the checksum of data alone.
func Adler32(before uint32, data []byte) uint32 {
	const modulus = 65521
	alone := adler32.Checksum(data)
	extra := uint64(before&0xFFFF) + modulus - 1
	low := (uint64(alone&0xFFFF) + extra) % modulus
	high := (uint64(alone>>16) + uint64(before>>16) + extra*uint64(len(data))) % modulus
	return uint32(high<<16 | low)
}

func (d *Decoder) updateChecksum() {
	fresh := d.window[d.checked:]
	d.checked, d.total = len(d.window), d.total+uint32(len(fresh))
	switch d.container {
	case Zlib:
		d.checksum = Adler32(d.checksum, fresh)
	case Gzip:
		d.checksum = crc32.Update(d.checksum, crc32.IEEETable, fresh)
	}
}

func (d *Decoder) header() bool {
	if !d.has(16) {
		return false
	}
	if d.container != Zlib && uint16(d.bits) == gzipMagic {
		d.container = Gzip
		return d.then((*Decoder).gzipStart)
	}
	method, flags := d.take(8), d.take(8)
	switch {
	case d.container == Gzip || (method<<8|flags)%31 != 0:
		return d.fail(DataError("incorrect header check"))
	case method&15 != deflated:
		return d.fail(DataError("unknown compression method"))
	case 256<<(method>>4) > windowSize:
		return d.fail(DataError("invalid window size"))
	}
	if d.container, d.checksum = Zlib, 1; flags&zlibHasDictionary != 0 {
		return d.then((*Decoder).dictionaryID)
	}
	return d.then((*Decoder).blockHeader)
}

func (d *Decoder) dictionaryID() bool {
	switch {
	case !d.has(32):
		return false
	case d.dictionary == nil:
		return d.fail(ErrNeedsDictionary)
	case bits.ReverseBytes32(uint32(d.take(32))) != adler32.Checksum(d.dictionary):
		return d.fail(ErrWrongDictionary)
	}
	d.preset()
	return d.then((*Decoder).blockHeader)
}

// headerByte takes a byte of a gzip header.
func (d *Decoder) headerByte() int {
	b := d.take(8)
	d.checksum = crc32.Update(d.checksum, crc32.IEEETable, []byte{byte(b)})
	return b
}

func (d *Decoder) gzipStart() bool {
	if !d.has(32) {
		return false
	}
	_, _ = d.headerByte(), d.headerByte()
	if d.headerByte() != deflated {
		return d.fail(DataError("unknown compression method"))
	}
	if d.fields = d.headerByte(); d.fields&gzipReserved != 0 {
		return d.fail(DataError("unknown header flags set"))
	}
	d.skip = 6 // the time, the level and the system
	return d.then((*Decoder).gzipField)
}

// gzipField passes over one byte or number of the rest of the header.
func (d *Decoder) gzipField() bool {
	texts := d.fields & (gzipName | gzipComment)
	switch {
	case d.skip > 0:
		if d.has(8) {
			d.headerByte()
			d.skip--
		}
	case d.fields&gzipExtra != 0:
		if d.has(16) {
			d.skip, d.fields = d.headerByte()|d.headerByte()<<8, d.fields&^gzipExtra
		}
	case texts != 0:
		if d.has(8) && d.headerByte() == 0 {
			d.fields &^= texts & -texts
		}
	case d.fields&gzipChecksum != 0:
		if d.has(16) {
			if d.fields = 0; d.take(16) != int(uint16(d.checksum)) {
				return d.fail(DataError("header crc mismatch"))
			}
		}
	default:
		d.checksum = 0
		return d.then((*Decoder).blockHeader)
	}
	return !d.starved
}

func (d *Decoder) trailer() bool {
	if d.container == Raw {
		return d.then(nil)
	}
	if !d.has(32) {
		return false
	}
	d.updateChecksum()
	stated, next := uint32(d.take(32)), (*Decoder).gzipSize
	if d.container == Zlib {
		stated, next = bits.ReverseBytes32(stated), nil
	}
	if stated != d.checksum {
		return d.fail(DataError("incorrect data check"))
	}
	return d.then(next)
}

func (d *Decoder) gzipSize() bool {
	if !d.has(32) {
		return false
	}
	if uint32(d.take(32)) != d.total {
		return d.fail(DataError("incorrect length check"))
	}
	return d.then(nil)
}
