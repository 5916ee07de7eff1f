// Package zlib is Python's zlib, on Go's DEFLATE. What it compresses is valid, but not byte for byte what C's zlib writes.
package zlib

import (
	"hash/adler32"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/stdlib/binascii"
)

type (
	value  = object.Value
	thread = object.Thread
)

// Module is zlib.
var Module = &def.Module{Name: "zlib", Members: members}

var errorType = object.DeclareSubtype("zlib.error", object.ExceptionType, object.Subclassable)

// The modes of flush that differ from a plain synchronising one.
const (
	noFlush   = 0
	fullFlush = 3
	finish    = 4
)

func members() []def.Member {
	list := []def.Member{
		def.Class(errorType),
		def.Func2("crc32(data, value=0, /)", binascii.CRC32),
		def.Func2("adler32(data, value=1, /)", adler),
		def.Func3("compress(data, /, level=-1, wbits=15)", compress),
		def.Func6("compressobj(level=-1, method=8, wbits=15, memLevel=8, strategy=0, zdict=...)", newCompressor),
		def.Func3("decompress(data, /, wbits=15, bufsize=16384)", decompress),
		def.Func2("decompressobj(wbits=15, zdict=b'')", newDecompressor),
	}
	for _, c := range [...]struct {
		name  string
		value int
	}{
		{"MAX_WBITS", 15}, {"DEFLATED", 8}, {"DEF_MEM_LEVEL", 8}, {"DEF_BUF_SIZE", 16384},
		{"Z_NO_COMPRESSION", 0}, {"Z_BEST_SPEED", 1}, {"Z_BEST_COMPRESSION", 9}, {"Z_DEFAULT_COMPRESSION", -1},
		{"Z_DEFAULT_STRATEGY", 0}, {"Z_FILTERED", 1}, {"Z_HUFFMAN_ONLY", 2}, {"Z_RLE", 3}, {"Z_FIXED", 4},
		{"Z_NO_FLUSH", noFlush}, {"Z_PARTIAL_FLUSH", 1}, {"Z_SYNC_FLUSH", 2}, {"Z_FULL_FLUSH", fullFlush},
		{"Z_FINISH", finish}, {"Z_BLOCK", 5}, {"Z_TREES", 6},
	} {
		list = append(list, def.Const(c.name, object.Int(c.value)))
	}
	return list
}

// adler continues a checksum from any value, which Go's cannot: it joins that value to the checksum of data alone.
func adler(t *thread, data []byte, start value) (int64, error) {
	const modulus = 65521
	before, err := binascii.Low32(t, start)
	if err != nil {
		return 0, err
	}
	alone := adler32.Checksum(data)
	extra := int64(before&0xFFFF) + modulus - 1
	low := (int64(alone&0xFFFF) + extra) % modulus
	high := (int64(alone>>16) + int64(before>>16) + extra*int64(len(data))) % modulus
	return high<<16 | low, t.Spend(len(data) / 8)
}

// container is what surrounds a DEFLATE stream.
type container uint8

const (
	invalid container = iota
	raw
	zlibHeader
	gzipHeader
	eitherHeader
)

// containerOf returns the container that wbits asks for, and the logarithm of the window's size.
func containerOf(wbits int) (container, int) {
	if -15 <= wbits && wbits <= -8 {
		return raw, -wbits
	}
	if wbits < 0 || wbits >= 48 || wbits&15 != 0 && wbits&15 < 8 {
		return invalid, 0
	}
	return zlibHeader + container(wbits>>4), wbits & 15
}
