package ustr

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A mapping indexes record.delta and expansion.text.
type mapping int

const (
	toUpper mapping = iota
	toLower
	toTitle
	toFolded
	unchanged
)

// An expansion holds the full case mappings of a code point that has one longer than itself.
type expansion struct {
	point rune
	text  [4]string
}

const capitalSigma, finalSigma = 'Σ', "ς"

// ToLower returns the first code point of r's lowercase form.
func ToLower(r rune) rune { return r + lookup(r).delta[toLower] }

// ToUpper returns the first code point of r's uppercase form.
func ToUpper(r rune) rune { return r + lookup(r).delta[toUpper] }

// Upper is str.upper. Like every case mapping here, its result is at most 3*len(s) bytes.
func Upper(s string) string {
	if IsASCII(s) {
		return UpperASCII(s)
	}
	return string(AppendUpper(make([]byte, 0, len(s)), s))
}

// Lower is str.lower.
func Lower(s string) string {
	if IsASCII(s) {
		return LowerASCII(s)
	}
	return string(AppendLower(make([]byte, 0, len(s)), s))
}

// Casefold is str.casefold.
func Casefold(s string) string {
	if IsASCII(s) {
		return LowerASCII(s)
	}
	return mapCase(s, func(_, _ flags, _ bool) mapping { return toFolded })
}

// Title is str.title.
func Title(s string) string {
	return mapCase(s, func(previous, _ flags, _ bool) mapping {
		if previous&cased != 0 {
			return toLower
		}
		return toTitle
	})
}

// Capitalize is str.capitalize.
func Capitalize(s string) string {
	if s != "" && s[0] < utf8.RuneSelf {
		b := AppendLower(make([]byte, 0, len(s)), s)
		b[0] = byte(ToUpper(rune(b[0])))
		return string(b)
	}
	return mapCase(s, func(_, _ flags, first bool) mapping {
		if first {
			return toTitle
		}
		return toLower
	})
}

// Swapcase is str.swapcase.
func Swapcase(s string) string {
	return mapCase(s, func(_, current flags, _ bool) mapping {
		switch {
		case current&upper != 0:
			return toLower
		case current&lower != 0:
			return toUpper
		}
		return unchanged
	})
}

func mapCase(s string, choose func(previous, current flags, first bool) mapping) string {
	return string(appendCase(make([]byte, 0, len(s)), s, choose))
}

// AppendUpper appends Upper(s) to b.
func AppendUpper(b []byte, s string) []byte { return appendOneCase(b, s, toUpper, 'a') }

// AppendLower appends Lower(s) to b.
func AppendLower(b []byte, s string) []byte { return appendOneCase(b, s, toLower, 'A') }

// appendOneCase applies m throughout, which in ASCII changes the 26 letters from first on.
func appendOneCase(b []byte, s string, m mapping, first byte) []byte {
	for i := 0; i < len(s); {
		if c := s[i]; c < utf8.RuneSelf {
			if c-first < 26 {
				c ^= 0x20
			}
			b, i = append(b, c), i+1
			continue
		}
		r, size := decodeWide(s[i:])
		b, i = appendMapped(b, r, lookup(r), m, s[:i], s[i+size:]), i+size
	}
	return b
}

// appendMapped appends the mapping m of r, which stands between before and after.
func appendMapped(b []byte, r rune, rec *record, m mapping, before, after string) []byte {
	switch {
	case m == unchanged:
		return Append(b, r)
	case m == toLower && r == capitalSigma && endsWord(before, after):
		return append(b, finalSigma...)
	case rec.flags&expands != 0:
		at, _ := slices.BinarySearchFunc(expansions[:], r, func(e expansion, r rune) int { return int(e.point - r) })
		return append(b, expansions[at].text[m]...)
	}
	return Append(b, r+rec.delta[m])
}

func appendCase(b []byte, s string, choose func(previous, current flags, first bool) mapping) []byte {
	var previous flags
	for i := 0; i < len(s); {
		r, size := Decode(s[i:])
		rec := lookup(r)
		b = appendMapped(b, r, rec, choose(previous, rec.flags, i == 0), s[:i], s[i+size:])
		previous = rec.flags
		i += size
	}
	return b
}

// endsWord reports whether a letter between before and after follows a cased letter and precedes none.
func endsWord(before, after string) bool {
	ignorable := func(r rune) bool { return has(r, caseIgnorable) }
	last, _ := DecodeLast(TrimRight(before, ignorable))
	next, _ := Decode(TrimLeft(after, ignorable))
	return IsCased(last) && !IsCased(next)
}

// UpperASCII maps a..z to A..Z and leaves every other byte alone.
func UpperASCII(s string) string { return flipRange(s, 'a') }

// LowerASCII maps A..Z to a..z and leaves every other byte alone.
func LowerASCII(s string) string { return flipRange(s, 'A') }

// flipRange flips the case of the 26 letters from first on. It returns s itself if s has none.
func flipRange(s string, first byte) string {
	i := 0
	for i < len(s) && s[i]-first >= 26 {
		i++
	}
	if i == len(s) {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	b.WriteString(s[:i])
	var buf [64]byte
	for s = s[i:]; s != ""; {
		chunk := buf[:copy(buf[:], s)]
		for j, c := range chunk {
			if c-first < 26 {
				chunk[j] = c ^ 0x20
			}
		}
		b.Write(chunk)
		s = s[len(chunk):]
	}
	return b.String()
}

// TrimLeft removes the leading code points of s for which drop holds.
func TrimLeft(s string, drop func(rune) bool) string {
	for s != "" {
		r, size := Decode(s)
		if !drop(r) {
			break
		}
		s = s[size:]
	}
	return s
}

// TrimRight removes the trailing code points of s for which drop holds.
func TrimRight(s string, drop func(rune) bool) string {
	for s != "" {
		r, size := DecodeLast(s)
		if !drop(r) {
			break
		}
		s = s[:len(s)-size]
	}
	return s
}
