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

// A strand is text as it reads from one end or the other.
type strand struct {
	text        string
	first, step int
}

func strandOf(text string, backwards bool) strand {
	if backwards {
		return strand{text, len(text) - 1, -1}
	}
	return strand{text, 0, 1}
}

func (s strand) at(i int) byte { return s.text[s.first+i*s.step] }

// greatestSuffix returns where the suffix starts that sorts last, once its bytes are xored with flip, and its period.
func (s strand) greatestSuffix(flip byte) (start, period int) {
	period = 1
	for rival, matched := 1, 0; rival+matched < len(s.text); {
		switch a, b := s.at(rival+matched)^flip, s.at(start+matched)^flip; {
		case a > b:
			start, rival, matched, period = rival, rival+1, 0, 1
		case a < b:
			rival, matched = rival+matched+1, 0
			period = rival - start
		case matched+1 == period:
			rival, matched = rival+period, 0
		default:
			matched++
		}
	}
	return start, period
}

// agree returns the first index from i up to end at which s differs from other, shifted by offset, or else end.
func (s strand) agree(other strand, offset, i, end int) int {
	for i < end && s.at(i) == other.at(offset+i) {
		i++
	}
	return i
}

// searchLong is the two-way search of Crochemore and Perrin, from either end, which needs no table.
// It cuts sub where no repetition shorter than its period spans the cut. A mismatch to the right of the
// cut then rules out every start up to that byte, and one to the left rules out a whole period.
func searchLong(m meter.Meter, s, sub string, backwards bool) (int, error) {
	if len(sub) > len(s) {
		return -1, nil
	}
	text, needle := strandOf(s, backwards), strandOf(sub, backwards)
	cut, period := needle.greatestSuffix(0)
	if other, otherPeriod := needle.greatestSuffix(0xFF); other > cut {
		cut, period = other, otherPeriod
	}
	overlap := len(sub) - period // how much is known to match after a shift by the period
	if needle.agree(needle, period, 0, cut) < cut {
		period, overlap = max(cut, len(sub)-cut)+1, 0
	}
	if err := m.Spend(len(sub)); err != nil {
		return -1, err
	}
	for start, known, paid := 0, 0, 0; start+len(sub) <= len(s); {
		switch end := needle.agree(text, start, max(cut, known), len(sub)); {
		case end < len(sub):
			start, known = start+end-cut+1, 0
		case needle.agree(text, start, known, cut) < cut:
			start, known = start+period, overlap
		case backwards:
			return len(s) - start - len(sub), nil
		default:
			return start, nil
		}
		if start-paid >= 1024 {
			if err := m.Spend(start - paid); err != nil {
				return -1, err
			}
			paid = start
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
