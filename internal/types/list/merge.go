package list

import (
	"math/bits"
	"slices"
)

// mergeSort is stable. It finds the runs that are already there, lengthens short ones by insertion,
// and merges a run with the one before as soon as it is of that one's order of magnitude.
// Whatever the comparisons answer, it ends with a permutation of entries.
func (s *sorter) mergeSort(entries []entry) {
	shortest := 64
	if s.exact {
		shortest = 12
	}
	var starts [bits.UintSize + 2]int
	for runs, end := 0, 0; end < len(entries) && s.err == nil; {
		rest := entries[end:]
		length := s.findRun(rest)
		if wanted := min(shortest, len(rest)); length < wanted {
			s.insertFrom(rest[:wanted], length)
			length = wanted
		}
		starts[runs] = end
		runs, end = runs+1, end+length
		for s.spend(length); runs > 1 && s.err == nil; runs-- {
			low, middle := starts[runs-2], starts[runs-1]
			if end < len(entries) && bits.Len(uint(middle-low)) > bits.Len(uint(end-middle)) {
				break
			}
			s.merge(entries[low:end], middle-low)
			s.spend((end - low) >> 2)
		}
	}
}

func (s *sorter) spend(steps int) {
	if s.err == nil {
		s.err = s.t.Spend(steps)
	}
}

// findRun returns the length of the run that entries start with, having turned it if it descends.
func (s *sorter) findRun(entries []entry) int {
	if len(entries) < 2 {
		return len(entries)
	}
	if !s.exact {
		return s.findRunOfKeys(entries)
	}
	descends, n := s.less(entries[1], entries[0]), 2
	for n < len(entries) && s.less(entries[n], entries[n-1]) == descends {
		n++
	}
	if descends {
		slices.Reverse(entries[:n])
	}
	return n
}

// findRunOfKeys is findRun with the comparisons that CPython makes, which decide the result when the keys
// have no consistent order, as with NaN. A descending run may have equal keys, which keep their order, and
// may go on ascending once it is turned.
func (s *sorter) findRunOfKeys(entries []entry) int {
	ascend := func(n int) int {
		for n < len(entries) && !s.less(entries[n], entries[n-1]) {
			n++
		}
		return n
	}
	n := ascend(1)
	if n == len(entries) || n > 1 && s.less(entries[0], entries[n-1]) {
		return n
	}
	slices.Reverse(entries[:n]) // each stretch of equal keys is turned twice
	equalFrom := n
	for n++; n < len(entries); n++ {
		if s.less(entries[n], entries[n-1]) {
			slices.Reverse(entries[equalFrom:n])
			equalFrom = n
		} else if s.less(entries[n-1], entries[n]) {
			break
		}
	}
	slices.Reverse(entries[equalFrom:n])
	slices.Reverse(entries[:n])
	return ascend(n)
}

// insertFrom sorts entries, of which the first sorted are in order.
func (s *sorter) insertFrom(entries []entry, sorted int) {
	for i := sorted; i < len(entries); i++ {
		e, at := entries[i], i
		if s.exact {
			for ; at > 0 && e.rank < entries[at-1].rank; at-- {
				entries[at] = entries[at-1]
			}
		} else {
			at = s.after(entries[:i], e)
			copy(entries[at+1:], entries[at:i])
		}
		entries[at] = e
	}
}

// after returns how many of the sorted entries are not greater than e.
func (s *sorter) after(entries []entry, e entry) int {
	low, high := 0, len(entries)
	for low < high {
		if middle := int(uint(low+high) >> 1); s.less(e, entries[middle]) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// merge joins the runs entries[:middle] and entries[middle:].
func (s *sorter) merge(entries []entry, middle int) {
	if !s.less(entries[middle], entries[middle-1]) {
		return
	}
	settled := s.after(entries[:middle], entries[middle])
	entries, middle = entries[settled:], middle-settled
	s.spare = append(s.spare[:0], entries[:middle]...)
	left, i, j := s.spare, 0, middle
	if s.exact {
		// The outcome of each comparison is a toss-up, so choose by arithmetic rather than by branch.
		for i < len(left) && j < len(entries) {
			a, b, right := left[i], entries[j], 0
			if b.rank < a.rank {
				right = 1
			}
			entries[i+j-middle] = entry{min(a.rank, b.rank), a.at ^ (a.at^b.at)&-right}
			i, j = i+1-right, j+right
		}
	}
	for out := i + j - middle; i < len(left) && j < len(entries); out++ {
		if s.less(entries[j], left[i]) {
			entries[out] = entries[j]
			j++
		} else {
			entries[out] = left[i]
			i++
		}
	}
	copy(entries[i+j-middle:], left[i:])
}
