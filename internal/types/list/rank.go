package list

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/coil/coil/internal/object"
)

// A column is the keys themselves or, if all are tuples, one item of each.
const wholeKey = -1

func firstColumn(keys []Value) int {
	if slices.ContainsFunc(keys, func(key Value) bool { return !key.IsPlainTuple() }) {
		return wholeKey
	}
	return 0
}

// cell returns an entry's value in a column. None, which has no rank, stands in if the tuple is too short.
func (s *sorter) cell(e entry, column int) Value {
	key := s.keys[e.at]
	if column == wholeKey {
		return key
	}
	if items := key.Tuple().Items; column < len(items) {
		return items[column]
	}
	return object.None
}

// ranking says what the ranks of a column stand for.
type ranking uint8

const (
	unranked ranking = iota
	byInt            // each rank is its cell
	byValue          // cells of equal rank are equal
	byPrefix         // cells of equal rank start alike
)

// maxRankings bounds how often one key is ranked before it is compared instead.
const maxRankings = 8

// order sorts entries whose keys agree before column: by rank, and then each group of one rank by
// what comes next. So the usual keys are read a few times each, rather than at every comparison.
func (s *sorter) order(entries []entry, column, depth int) ranking {
	ranked := unranked
	if depth == 0 || depth < maxRankings && len(entries) > 3 {
		ranked = s.rank(entries, column)
	}
	s.exact = ranked != unranked
	s.mergeSort(entries)
	if ranked != byPrefix {
		if ranked == unranked || column == wholeKey {
			return ranked
		}
		column++
	}
	for len(entries) > 1 && s.err == nil {
		n := 1
		for n < len(entries) && entries[n].rank == entries[0].rank {
			n++
		}
		if n > 1 {
			s.order(entries[:n], column, depth+1)
		}
		entries = entries[n:]
	}
	return ranked
}

func (s *sorter) rank(entries []entry, column int) ranking {
	if column == wholeKey && s.rankInts(entries) {
		return byInt
	}
	ints, reals, strs := true, true, true
	for i, e := range entries {
		v := s.cell(e, column)
		ints = ints && v.IsInt()
		reals = reals && (v.IsFloat() && !math.IsNaN(v.Float()) || (v.IsInt() || v.IsBool()) && v.Int() >= -1<<53 && v.Int() <= 1<<53)
		if strs = strs && v.Kind() == object.KindStr; !ints && !reals && !strs {
			return unranked
		}
		entries[i].rank = v.Int()
	}
	switch {
	case ints:
		return byInt
	case strs:
		return s.rankStrs(entries, column)
	}
	for i, e := range entries {
		entries[i].rank = rankReal(s.cell(e, column))
	}
	return byValue
}

func (s *sorter) rankInts(entries []entry) bool {
	for i := range entries {
		key := s.keys[entries[i].at]
		if !key.IsInt() {
			return false
		}
		entries[i].rank = key.Int()
	}
	return true
}

func rankReal(v Value) int64 {
	f := v.Float()
	if !v.IsFloat() {
		f = float64(v.Int())
	}
	magnitude := int64(math.Float64bits(math.Abs(f)))
	if f < 0 {
		return -magnitude
	}
	return magnitude
}

// rankStrs ranks by seven bytes after the prefix that all share, and then by length, up to eight.
func (s *sorter) rankStrs(entries []entry, column int) ranking {
	prefix := s.cell(entries[0], column).Str().String()
	prefix = prefix[:min(len(prefix), 256)]
	for i := 1; i < len(entries) && prefix != ""; i++ {
		for text := s.cell(entries[i], column).Str().String(); !strings.HasPrefix(text, prefix); {
			prefix = prefix[:len(prefix)-1]
		}
	}
	ranked := byValue
	for i, e := range entries {
		rest := s.cell(e, column).Str().String()[len(prefix):]
		var first [8]byte
		copy(first[:], rest)
		if first[7] = byte(min(len(rest), 8)); first[7] == 8 {
			ranked = byPrefix
		}
		entries[i].rank = int64(binary.BigEndian.Uint64(first[:]) ^ 1<<63)
	}
	return ranked
}
