// Package zlib is Python's zlib, on Go's compressor and package inflate. What it compresses is valid, but not byte for byte what C's zlib writes.
package zlib

import (
	"github.com/coil/coil/internal/algo/inflate"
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

// version is that of the C library whose interface this is.
const version = "1.3.1"

const deflated = 8 // the only method

// The modes of flush that differ from a plain synchronising one.
const (
	noFlush   = 0
	fullFlush = 3
	finish    = 4
)

func members() []def.Member {
	list := []def.Member{
		def.Class(errorType),
		def.Text("ZLIB_VERSION", version),
		def.Text("ZLIB_RUNTIME_VERSION", version),
		def.Func2("crc32(data, value=0, /)", binascii.CRC32),
		def.Func2("adler32(data, value=1, /)", adler),
		def.Func3("compress(data, /, level=-1, wbits=15)", compress),
		def.Func6("compressobj(level=-1, method=8, wbits=15, memLevel=8, strategy=0, zdict=...)", newCompressor),
		def.Func3("decompress(data, /, wbits=15, bufsize=16384)", decompress),
		def.Func2("decompressobj(wbits=15, zdict=...)", newDecompressor),
	}
	for _, c := range [...]struct {
		name  string
		value int
	}{
		{"MAX_WBITS", 15}, {"DEFLATED", deflated}, {"DEF_MEM_LEVEL", 8}, {"DEF_BUF_SIZE", 16384},
		{"Z_NO_COMPRESSION", 0}, {"Z_BEST_SPEED", 1}, {"Z_BEST_COMPRESSION", 9}, {"Z_DEFAULT_COMPRESSION", -1},
		{"Z_DEFAULT_STRATEGY", 0}, {"Z_FILTERED", 1}, {"Z_HUFFMAN_ONLY", 2}, {"Z_RLE", 3}, {"Z_FIXED", 4},
		{"Z_NO_FLUSH", noFlush}, {"Z_PARTIAL_FLUSH", 1}, {"Z_SYNC_FLUSH", 2}, {"Z_FULL_FLUSH", fullFlush},
		{"Z_FINISH", finish}, {"Z_BLOCK", 5}, {"Z_TREES", 6},
	} {
		list = append(list, def.Const(c.name, object.Int(c.value)))
	}
	return list
}

func adler(t *thread, data []byte, start value) (int64, error) {
	before, err := binascii.Low32(t, start)
	if err != nil {
		return 0, err
	}
	return int64(inflate.Adler32(before, data)), t.Spend(len(data) / 8)
}

// containerOf returns the container that wbits asks for, and the logarithm of the window's size.
func containerOf(wbits int) (kind inflate.Container, window int, ok bool) {
	if -15 <= wbits && wbits <= -8 {
		return inflate.Raw, -wbits, true
	}
	if wbits < 0 || wbits >= 48 || wbits&15 != 0 && wbits&15 < 8 {
		return 0, 0, false
	}
	return inflate.Zlib + inflate.Container(wbits>>4), wbits & 15, true
}
