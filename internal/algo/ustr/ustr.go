// Package ustr holds the algorithms on Python text.
//
// Text is UTF-8 in which a lone surrogate is its three-byte form; two surrogates are never joined. So byte
// order is code point order, and a byte-wise search only ever matches at a code point's start. Go's range
// loop and unicode/utf8 reject surrogates: use [Decode] and [Append] instead.
package ustr

import (
	"math/bits"
	"strings"
	"unicode/utf8"
)

const highBits = 0x8080808080808080

// IsSurrogate reports whether r is in U+D800..U+DFFF.
func IsSurrogate(r rune) bool { return r&^0x7ff == 0xd800 }

// Decode returns the first code point of s and its size in bytes.
// As in unicode/utf8, an invalid byte is (U+FFFD, 1) and empty text is (U+FFFD, 0).
func Decode(s string) (rune, int) {
	if s != "" && s[0] < utf8.RuneSelf {
		return rune(s[0]), 1
	}
	return decodeWide(s)
}

func decodeWide(s string) (rune, int) {
	if startsWithSurrogate(s) {
		return 0xd000 | rune(s[1]&0x3f)<<6 | rune(s[2]&0x3f), 3
	}
	return utf8.DecodeRuneInString(s)
}

func startsWithSurrogate(s string) bool {
	return len(s) >= 3 && s[0] == 0xed && s[1]&0xe0 == 0xa0 && s[2]&0xc0 == 0x80
}

// DecodeLast is [Decode] for the last code point of s.
func DecodeLast(s string) (rune, int) {
	if n := len(s); n >= 3 && startsWithSurrogate(s[n-3:]) {
		return decodeWide(s[n-3:])
	}
	return utf8.DecodeLastRuneInString(s)
}

// Append appends the encoding of r to b.
func Append(b []byte, r rune) []byte {
	if IsSurrogate(r) {
		return append(b, 0xed, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
	}
	return utf8.AppendRune(b, r)
}

// FromRune returns the text that holds only r.
func FromRune(r rune) string {
	var buf [utf8.UTFMax]byte
	return string(Append(buf[:0], r))
}

func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// Count returns the number of code points in s, which must be valid.
func Count(s string) int {
	n := len(s)
	if n < 8 {
		for i := range len(s) {
			if !utf8.RuneStart(s[i]) {
				n--
			}
		}
		return n
	}
	last := word(s[n-8:]) >> (8 * (-n & 7)) // without the bytes that the loop covers
	for ; len(s) > 8; s = s[8:] {
		n -= continuations(word(s))
	}
	return n - continuations(last)
}

// continuations counts the bytes of w that are not the first of a code point.
func continuations(w uint64) int {
	if w&highBits == 0 {
		return 0
	}
	return bits.OnesCount64(w &^ (w << 1) & highBits)
}

// IsASCII reports whether every byte of s is below 0x80.
func IsASCII(s string) bool { return ASCIIPrefix(s) == len(s) }

// ASCIIPrefix returns the number of leading bytes of s that are below 0x80.
func ASCIIPrefix(s string) int {
	i := 0
	for i+8 <= len(s) && word(s[i:])&highBits == 0 {
		i += 8
	}
	for i < len(s) && s[i] < utf8.RuneSelf {
		i++
	}
	return i
}

// Offset returns the byte offset of code point n in s, or len(s) if s is shorter.
func Offset(s string, n int) int {
	for i := range len(s) {
		if utf8.RuneStart(s[i]) {
			if n <= 0 {
				return i
			}
			n--
		}
	}
	return len(s)
}

// IndexSurrogate returns the byte offset of the first surrogate in s, or -1.
func IndexSurrogate(s string) int {
	for at := 0; ; at++ {
		i := strings.IndexByte(s[at:], 0xed)
		if i < 0 {
			return -1
		}
		if at += i; startsWithSurrogate(s[at:]) {
			return at
		}
	}
}

// Valid reports whether s is UTF-8, allowing surrogates.
func Valid(s string) bool {
	for {
		i := IndexSurrogate(s)
		if i < 0 {
			return utf8.ValidString(s)
		}
		if !utf8.ValidString(s[:i]) {
			return false
		}
		s = s[i+3:]
	}
}
