package ustr

import (
	"strings"

	"github.com/coil/coil/internal/algo/meter"
)

// longNeedle is the length from which package strings can take quadratic time.
const longNeedle = 64

// Index returns the byte offset of the first sub in s, or -1, in linear time. s may be any bytes.
func Index(m meter.Meter, s, sub string) (int, error) {
	if len(sub) >= longNeedle {
		return searchLong(m, s, sub, false)
	}
	at := strings.Index(s, sub)
	if passed := min(uint(at), uint(len(s))); passed > 256 {
		return at, m.Spend(int(passed >> 6))
	}
	return at, nil
}

// LastIndex is [Index] for the last sub.
func LastIndex(m meter.Meter, s, sub string) (int, error) {
	if len(sub) >= longNeedle {
		return searchLong(m, s, sub, true)
	}
	at := strings.LastIndex(s, sub)
	return at, m.Spend((len(s) - at) >> 4)
}

// searchLong is the search of Knuth, Morris and Pratt, from either end.
func searchLong(m meter.Meter, s, sub string, backwards bool) (int, error) {
	if len(sub) > len(s) {
		return -1, nil
	}
	if err := m.Reserve(8 * len(sub)); err != nil {
		return -1, err
	}
	at := func(text string, i int) byte {
		if backwards {
			i = len(text) - 1 - i
		}
		return text[i]
	}
	border := make([]int, len(sub)) // border[i] is the longest proper prefix of sub[:i+1] that also ends it
	advance := func(matched int, c byte) int {
		for matched > 0 && at(sub, matched) != c {
			matched = border[matched-1]
		}
		if at(sub, matched) == c {
			matched++
		}
		return matched
	}
	for i := 1; i < len(sub); i++ {
		border[i] = advance(border[i-1], at(sub, i))
	}
	for i, matched := 0, 0; i < len(s); i++ {
		if matched = advance(matched, at(s, i)); matched == len(sub) {
			if backwards {
				return len(s) - 1 - i, nil
			}
			return i + 1 - len(sub), nil
		}
		if i%1024 == 0 {
			if err := m.Spend(1024); err != nil {
				return -1, err
			}
		}
	}
	return -1, nil
}

// Occurrences counts the separate occurrences of sub, which is not empty, in s, but no more than most.
func Occurrences(m meter.Meter, s, sub string, most int) (int, error) {
	if len(sub) == 1 && most >= len(s) {
		return strings.Count(s, sub), m.Spend(len(s) >> 6)
	}
	for n := range most {
		at, err := Index(m, s, sub)
		if err == nil && n%64 == 63 {
			err = m.Spend(64)
		}
		if at < 0 || err != nil {
			return n, err
		}
		s = s[at+len(sub):]
	}
	return most, nil
}
