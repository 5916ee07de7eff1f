// Package ucd answers questions about the Unicode Character Database that text processing itself never asks:
// names, categories and numeric values.
package ucd

import (
	"slices"
	"sort"

	"github.com/coil/coil/internal/algo/ustr"
)

// A record holds the properties that a run of code points shares.
type record struct {
	category, bidirectional, width string
	combining                      uint8
	mirrored                       bool
}

// A number is the value of a numeric code point that is not a decimal digit.
type number struct {
	point rune
	value float64
}

// Each entry of runs is a first code point, shifted left by runShift, and an index into records.
const runShift = 11

func lookup(r rune) *record {
	next := sort.Search(len(runs), func(i int) bool { return runs[i]>>runShift > uint32(r) })
	return &records[runs[next-1]&(1<<runShift-1)]
}

// Category returns the general category of r, such as "Lu".
func Category(r rune) string { return lookup(r).category }

// Bidirectional returns the bidirectional class of r, or "" if it has none.
func Bidirectional(r rune) string { return lookup(r).bidirectional }

// EastAsianWidth returns the width class of r, such as "W".
func EastAsianWidth(r rune) string { return lookup(r).width }

// Combining returns the canonical combining class of r.
func Combining(r rune) int { return int(lookup(r).combining) }

// Mirrored reports whether r is mirrored in right-to-left text.
func Mirrored(r rune) bool { return lookup(r).mirrored }

// Numeric returns the numeric value of r, if it has one.
func Numeric(r rune) (float64, bool) {
	if d := ustr.DecimalValue(r); d >= 0 {
		return float64(d), true
	}
	i, found := slices.BinarySearchFunc(numbers[:], r, func(n number, r rune) int { return int(n.point - r) })
	if !found {
		return 0, false
	}
	return numbers[i].value, true
}
