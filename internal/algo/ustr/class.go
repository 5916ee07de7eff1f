package ustr

type flags uint16

const (
	alpha flags = 1 << iota
	decimal
	digit
	numeric
	space
	printable
	lower
	upper
	title
	caseIgnorable
	identStart
	identContinue
	expands // some case mapping is longer than one code point: see expansions

	cased = lower | upper | title
	alnum = alpha | decimal | digit | numeric
)

// A record holds the properties that a run of code points shares.
type record struct {
	flags flags
	zero  uint8    // for decimal digits, the low four bits of their script's zero
	delta [4]int32 // by mapping, the distance to the first code point of the result
}

// Each entry of runs is a first code point, shifted left by runShift, and an index into records.
const runShift = 11

func lookup(r rune) *record {
	if uint32(r) < uint32(len(latin1)) {
		return &records[latin1[r]]
	}
	return search(r)
}

func search(r rune) *record {
	low, high := 0, len(runs)
	for high-low > 1 {
		if mid := (low + high) / 2; runs[mid]>>runShift <= uint32(r) {
			low = mid
		} else {
			high = mid
		}
	}
	return &records[runs[low]&(1<<runShift-1)]
}

func has(r rune, f flags) bool { return lookup(r).flags&f != 0 }

// IsAlpha is str.isalpha for one code point.
func IsAlpha(r rune) bool { return has(r, alpha) }

// IsAlnum is str.isalnum for one code point.
func IsAlnum(r rune) bool { return has(r, alnum) }

// IsDecimal is str.isdecimal for one code point.
func IsDecimal(r rune) bool { return has(r, decimal) }

// IsDigit is str.isdigit for one code point.
func IsDigit(r rune) bool { return has(r, digit) }

// IsNumeric is str.isnumeric for one code point.
func IsNumeric(r rune) bool { return has(r, numeric) }

// IsSpace is str.isspace for one code point.
func IsSpace(r rune) bool { return has(r, space) }

// IsPrintable is str.isprintable for one code point.
func IsPrintable(r rune) bool { return has(r, printable) }

// IsLower is str.islower for one code point.
func IsLower(r rune) bool { return has(r, lower) }

// IsUpper is str.isupper for one code point.
func IsUpper(r rune) bool { return has(r, upper) }

// IsTitle reports whether r is a titlecase letter, such as U+01C5.
func IsTitle(r rune) bool { return has(r, title) }

// IsCased reports whether r is lowercase, uppercase or titlecase.
func IsCased(r rune) bool { return has(r, cased) }

// IsIdentStart reports whether an identifier may begin with r.
func IsIdentStart(r rune) bool { return has(r, identStart) }

// IsIdentContinue reports whether r may follow the start of an identifier.
func IsIdentContinue(r rune) bool { return has(r, identContinue) }

// DecimalValue returns the value of r as a decimal digit of any script, or -1.
func DecimalValue(r rune) int {
	rec := lookup(r)
	if rec.flags&decimal == 0 {
		return -1
	}
	return int(r-rune(rec.zero)) & 0xf
}

// IsIdentifier is str.isidentifier.
func IsIdentifier(s string) bool {
	r, size := Decode(s)
	return s != "" && IsIdentStart(r) && All(s[size:], IsIdentContinue)
}

// All reports whether test holds for every code point of s.
func All(s string, test func(rune) bool) bool {
	for s != "" {
		r, size := Decode(s)
		if !test(r) {
			return false
		}
		s = s[size:]
	}
	return true
}
