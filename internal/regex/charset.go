package regex

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// class is a union of the classes \d, \D, \s, \S, \w and \W.
type class uint8

const (
	classDigit class = 1 << iota
	classNonDigit
	classSpace
	classNonSpace
	classWord
	classNonWord
)

// classOf returns the class that an escaped letter names, or 0.
func classOf(letter rune) class {
	if i := strings.IndexRune("dDsSwW", letter); i >= 0 {
		return 1 << i
	}
	return 0
}

func (k class) has(c rune, unicode bool) bool {
	return k.holds(classDigit, isDigit, c, unicode) || k.holds(classSpace, isSpace, c, unicode) ||
		k.holds(classWord, isWord, c, unicode)
}

// holds tests c against one class and its complement, which is the next bit.
func (k class) holds(positive class, test func(rune, bool) bool, c rune, unicode bool) bool {
	negative := positive << 1
	if k&(positive|negative) == 0 {
		return false
	}
	if test(c, unicode) {
		return k&positive != 0
	}
	return k&negative != 0
}

type charRange struct{ lo, hi rune }

// A charSet matches one character.
type charSet struct {
	// table says which bytes are certainly part of a member. It decides everything unless mixed is set.
	table [256]bool
	// mixed says that a text character beyond ASCII must be decoded and passed to has.
	mixed bool

	negated, fold, unicode bool
	classes                class
	ranges                 []charRange // sorted and disjoint once finished
	first                  byteSet     // the bytes with which a member can begin
}

const charSetSize = 384

func (s *charSet) add(m member) {
	if m.class != 0 {
		s.classes |= m.class
	} else {
		s.ranges = append(s.ranges, charRange{m.char, m.char})
	}
}

func (s *charSet) has(c rune) bool {
	if s.inRanges(c) || s.classes.has(c, s.unicode) {
		return !s.negated
	}
	if s.fold {
		for other := nextCase(c, s.unicode); other != c; other = nextCase(other, s.unicode) {
			if s.inRanges(other) {
				return !s.negated
			}
		}
	}
	return s.negated
}

func (s *charSet) inRanges(c rune) bool {
	lo, hi := 0, len(s.ranges)
	for lo < hi {
		if mid := (lo + hi) / 2; s.ranges[mid].hi < c {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo < len(s.ranges) && s.ranges[lo].lo <= c
}

// finish sorts the ranges and fills in the tables.
func (s *charSet) finish(text bool) {
	s.mergeRanges()
	s.mixed = text && s.variesBeyondASCII()
	for b := range 256 {
		if b < utf8.RuneSelf || !text {
			s.table[b] = s.has(rune(b))
		} else {
			s.table[b] = !s.mixed && s.has(utf8.RuneSelf)
		}
		begins := s.table[b]
		if text && b >= utf8.RuneSelf {
			begins = utf8.RuneStart(byte(b)) && (begins || s.mixed)
		}
		if begins {
			s.first.add(byte(b))
		}
	}
}

func (s *charSet) mergeRanges() {
	slices.SortFunc(s.ranges, func(a, b charRange) int { return cmp.Compare(a.lo, b.lo) })
	merged := s.ranges[:0]
	for _, r := range s.ranges {
		if last := len(merged) - 1; last >= 0 && r.lo <= merged[last].hi+1 {
			merged[last].hi = max(merged[last].hi, r.hi)
		} else {
			merged = append(merged, r)
		}
	}
	s.ranges = merged
}

// variesBeyondASCII reports whether some characters beyond ASCII may be members and others not.
func (s *charSet) variesBeyondASCII() bool {
	if n := len(s.ranges); n > 0 && s.ranges[n-1].hi >= utf8.RuneSelf {
		return true
	}
	// These are the ASCII letters that have a further case beyond ASCII.
	return s.unicode && (s.classes != 0 || s.fold && strings.ContainsFunc("IKSiks", s.inRanges))
}

// step returns the position after the member at pos, or -1 if there is none.
func (s *charSet) step(subject string, pos int, text bool) int {
	if pos >= len(subject) {
		return -1
	}
	b := subject[pos]
	if b < utf8.RuneSelf || !text {
		if s.table[b] {
			return pos + 1
		}
		return -1
	}
	if c, size := charAt(subject, pos, true); s.table[b] || s.mixed && s.has(c) {
		return pos + size
	}
	return -1
}

// span returns the end of the run of members at pos, giving up at limit, which may fall inside a character.
func (s *charSet) span(subject string, pos, limit int) int {
	window := subject[:limit]
	for {
		for pos < len(window) && s.table[window[pos]] {
			pos++
		}
		if !s.mixed || pos >= len(window) || window[pos] < utf8.RuneSelf {
			return pos
		}
		c, size := charAt(subject, pos, true)
		if !s.has(c) {
			return pos
		}
		pos += size
	}
}

// A byteSet is a set of byte values.
type byteSet [4]uint64

func (s *byteSet) add(b byte)      { s[b>>6] |= 1 << (b & 63) }
func (s *byteSet) has(b byte) bool { return s[b>>6]&(1<<(b&63)) != 0 }

func (s *byteSet) include(other *byteSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s *byteSet) meets(other *byteSet) bool {
	return s[0]&other[0]|s[1]&other[1]|s[2]&other[2]|s[3]&other[3] != 0
}
