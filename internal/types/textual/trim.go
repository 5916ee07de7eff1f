package textual

import (
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

func trimMembers() []def.Member {
	return []def.Member{
		trimmer{"strip", true, true}.member(),
		trimmer{"lstrip", true, false}.member(),
		trimmer{"rstrip", false, true}.member(),
		remover("removeprefix(self, prefix, /)", "removeprefix() argument must be str, not", strings.TrimPrefix),
		remover("removesuffix(self, suffix, /)", "removesuffix() argument must be str, not", strings.TrimSuffix),
	}
}

func remover(signature, complaint string, trim func(s, affix string) string) def.Member {
	return def.Func2(signature, func(t *Thread, self, unwanted Value) (Value, error) {
		s := subjectOf(self)
		affix, err := s.need(t, unwanted, complaint)
		if err != nil {
			return object.Nothing, err
		}
		return s.part(t, trim(s.text, affix)), t.Spend(len(affix) >> 7)
	})
}

// first returns the first item of a part of the subject, and its size.
func (s subject) first(text string) (rune, int) {
	if text[0] < utf8.RuneSelf || !s.isWide() {
		return rune(text[0]), 1
	}
	return ustr.Decode(text)
}

// last returns the last item of a part of the subject, and its size.
func (s subject) last(text string) (rune, int) {
	if c := text[len(text)-1]; c < utf8.RuneSelf || !s.isWide() {
		return rune(c), 1
	}
	return ustr.DecodeLast(text)
}

// A byteSet has a bit for each byte.
type byteSet [4]uint64

func (set *byteSet) has(c byte) bool { return set[c>>6]>>(c&63)&1 != 0 }

func (set *byteSet) add(c byte) { set[c>>6] |= 1 << (c & 63) }

const (
	bytesSpaces = 1<<' ' | 1<<'\t' | 1<<'\n' | 1<<'\v' | 1<<'\f' | 1<<'\r'
	textSpaces  = bytesSpaces | 0xf<<0x1c // and the four separators
)

// spaces returns the whitespace that takes one byte in the subject.
func (s subject) spaces() byteSet {
	if s.isStr() {
		return byteSet{textSpaces}
	}
	return byteSet{bytesSpaces}
}

func (set *byteSet) trimLeft(text string) string {
	i := 0
	for i < len(text) && set.has(text[i]) {
		i++
	}
	return text[i:]
}

func (set *byteSet) trimRight(text string) string {
	i := len(text)
	for i > 0 && set.has(text[i-1]) {
		i--
	}
	return text[:i]
}

type trimmer struct {
	name        string
	left, right bool
}

func (tr trimmer) member() def.Member {
	return def.Func2(tr.name+"(self, chars=None, /)", tr.call)
}

func (tr trimmer) call(t *Thread, self, chars Value) (Value, error) {
	s := subjectOf(self)
	set, text := s.spaces(), s.text
	drop := ustr.IsSpace
	if !chars.IsNone() {
		unwanted, ok := s.operand(chars)
		if !ok && s.isStr() {
			return object.Nothing, t.TypeError("%s arg must be None or str", tr.name)
		} else if !ok {
			return object.Nothing, notBytesLike(t, chars)
		}
		if err := t.Spend(len(unwanted) >> 3); err != nil {
			return object.Nothing, err
		}
		set, drop = byteSet{}, nil
		for i := range len(unwanted) {
			set.add(unwanted[i])
		}
		if s.isWide() && !chars.Str().IsASCII() {
			drop = memberOf(unwanted)
		}
	}
	byItem := drop != nil && s.isWide()
	if tr.left && byItem {
		text = ustr.TrimLeft(text, drop)
	} else if tr.left {
		text = set.trimLeft(text)
	}
	if tr.right && byItem {
		text = ustr.TrimRight(text, drop)
	} else if tr.right {
		text = set.trimRight(text)
	}
	return s.part(t, text), t.Spend((len(s.text) - len(text)) >> 3)
}

// memberOf returns a test, in constant time, for the code points of text.
func memberOf(text string) func(rune) bool {
	if len(text) <= 256 {
		return func(r rune) bool { return strings.Contains(text, ustr.FromRune(r)) }
	}
	var set big.Int
	ustr.All(text, func(r rune) bool {
		if set.Bit(int(r)) == 0 {
			set.SetBit(&set, int(r), 1)
		}
		return true
	})
	return func(r rune) bool { return set.Bit(int(r)) != 0 }
}
