package textual

import (
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

func caseMembers() []def.Member {
	return []def.Member{
		caseMethod("lower", ustr.Lower, func(data []byte) { flipLetters(data, 'A') }),
		caseMethod("upper", ustr.Upper, func(data []byte) { flipLetters(data, 'a') }),
		caseMethod("swapcase", ustr.Swapcase, swapLetters),
		caseMethod("title", ustr.Title, titleLetters),
		caseMethod("capitalize", ustr.Capitalize, func(data []byte) {
			flipLetters(data, 'A')
			flipLetters(data[:min(1, len(data))], 'a')
		}),
		ClassTest("isalpha", ustr.IsAlpha),
		ClassTest("isalnum", ustr.IsAlnum),
		ClassTest("isdigit", ustr.IsDigit),
		test("isspace", func(s subject) bool {
			spaces := s.spaces()
			return s.text != "" && (spaces.trimLeft(s.text) == "" || s.isWide() && ustr.All(s.text, ustr.IsSpace))
		}),
		test("islower", func(s subject) bool { return s.onlyCase(ustr.IsLower) }),
		test("isupper", func(s subject) bool { return s.onlyCase(ustr.IsUpper) }),
		test("istitle", subject.isTitle),
		test("isascii", func(s subject) bool { return !s.isWide() && (s.isStr() || ustr.IsASCII(s.text)) }),
	}
}

// Casefold is the method of str alone.
func Casefold() def.Member {
	return caseMethod("casefold", ustr.Casefold, func(data []byte) { flipLetters(data, 'A') })
}

// caseMethod defines a case mapping: wide is for text beyond ASCII, and narrow changes other bytes in place.
func caseMethod(name string, wide func(string) string, narrow func([]byte)) def.Member {
	return def.Func1(name+"(self, /)", func(t *Thread, self Value) (Value, error) {
		s := subjectOf(self)
		if err := t.Spend(len(s.text) >> 3); err != nil {
			return object.Nothing, err
		}
		if s.isWide() {
			if err := t.ReserveText(3 * len(s.text)); err != nil {
				return object.Nothing, err
			}
			return t.Str(wide(s.text)), nil
		}
		result, data, err := s.build(t, len(s.text), len(s.text))
		copy(data, s.text)
		narrow(data)
		return result, err
	})
}

// flipLetters changes the case of the 26 letters from first on.
func flipLetters(data []byte, first byte) {
	for i, c := range data {
		if c-first < 26 {
			data[i] = c ^ 0x20
		}
	}
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func swapLetters(data []byte) {
	for i, c := range data {
		if isLetter(c) {
			data[i] = c ^ 0x20
		}
	}
}

func titleLetters(data []byte) {
	for i, c := range data {
		if isLetter(c) && i > 0 && isLetter(data[i-1]) {
			data[i] = c | 0x20
		} else if isLetter(c) {
			data[i] = c &^ 0x20
		}
	}
}

func test(name string, holds func(subject) bool) def.Member {
	return def.Func1(name+"(self, /)", func(t *Thread, self Value) (bool, error) {
		s := subjectOf(self)
		return holds(s), t.Spend(len(s.text) >> 4)
	})
}

// ClassTest defines a method that reports whether self has items and all are in a class.
func ClassTest(name string, inClass func(rune) bool) def.Member {
	return test(name, func(s subject) bool { return s.text != "" && s.all(inClass) })
}

// all reports whether holds is true of every item. A byte beyond ASCII is in no class, like NUL.
func (s subject) all(holds func(rune) bool) bool {
	if s.isWide() {
		return ustr.All(s.text, holds)
	}
	for i := range len(s.text) {
		r := rune(s.text[i])
		if r >= utf8.RuneSelf {
			r = 0
		}
		if !holds(r) {
			return false
		}
	}
	return true
}

func (s subject) onlyCase(inCase func(rune) bool) bool {
	found := false
	return s.all(func(r rune) bool {
		if inCase(r) {
			found = true
			return true
		}
		return !ustr.IsCased(r)
	}) && found
}

func (s subject) isTitle() bool {
	found, inWord := false, false
	return s.all(func(r rune) bool {
		cased := ustr.IsCased(r)
		fits := !cased || ustr.IsLower(r) == inWord
		found, inWord = found || cased, cased
		return fits
	}) && found
}
