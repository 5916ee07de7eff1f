package datetime

import (
	"strings"
	"unicode/utf8"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib/timemod"
)

// byFormat is strptime.
func byFormat(t *thread, text, format value) (r reading, err error) {
	f, err := timemod.Parse(t, text, format)
	if err == nil {
		r.civil, err = onDate(t, f.Year, f.Month, f.Day)
	}
	if err == nil {
		r.micros, err = clockAt(t, [4]int{f.Hour, f.Minute, f.Second, f.Micro})
	}
	if err == nil && f.HasOffset {
		name := nothing
		if f.Zone != "" {
			name = t.Substr(f.Zone)
		}
		r.zone, err = fixedZone(t, f.Offset.Microseconds(), name)
	}
	return r, err
}

// An isoReader takes the parts of an ISO 8601 string from its front. Ranges are checked only once
// all of it has been read, so that a malformed string is always reported as such.
type isoReader struct {
	rest      string
	malformed bool
	date      [3]int // a year, and a month and a day, or a week and a weekday
	byWeek    bool
	clock     [4]int
	offset    int64
	isAware   bool
}

func (r *isoReader) skip(c byte) bool {
	found := r.rest != "" && r.rest[0] == c
	if found {
		r.rest = r.rest[1:]
	}
	return found
}

func countDigits(s string) (n int) {
	for n < len(s) && s[n] >= '0' && s[n] <= '9' {
		n++
	}
	return n
}

func (r *isoReader) number(width int) (n int) {
	if len(r.rest) < width || countDigits(r.rest[:width]) < width {
		r.malformed = true
		return 0
	}
	for i := range width {
		n = n*10 + int(r.rest[i]-'0')
	}
	r.rest = r.rest[width:]
	return n
}

func (r *isoReader) readDate() {
	r.date[0] = r.number(4)
	dashes := r.skip('-')
	r.byWeek = r.skip('W')
	r.date[1], r.date[2] = r.number(2), 1
	// What follows a week may be a weekday, or a separator and the hour. Hours come in pairs of digits.
	switch digits := countDigits(r.rest); {
	case !r.byWeek:
		if dashes && !r.skip('-') {
			r.malformed = true
		}
		r.date[2] = r.number(2)
	case dashes:
		if strings.HasPrefix(r.rest, "-") && countDigits(r.rest[1:]) <= 1 {
			r.skip('-')
			r.date[2] = r.number(1)
		}
	case digits == 1 || digits > 0 && digits%2 == 0:
		r.date[2] = r.number(1)
	}
}

// readClock reads HH[:MM[:SS[.fraction]]], with or without the colons.
func (r *isoReader) readClock() (parts [4]int) {
	parts[0] = r.number(2)
	colons := strings.HasPrefix(r.rest, ":")
	for i := 1; i < 3; i++ {
		if colons && !r.skip(':') || !colons && countDigits(r.rest) == 0 {
			return parts
		}
		parts[i] = r.number(2)
	}
	if r.skip('.') || r.skip(',') {
		digits := countDigits(r.rest)
		kept := min(max(digits, 1), 6)
		parts[3] = r.number(kept)
		for range 6 - kept {
			parts[3] *= 10
		}
		r.rest = r.rest[max(digits-kept, 0):]
	}
	return parts
}

func (r *isoReader) readZonedClock() {
	r.clock = r.readClock()
	sign := int64(1)
	switch {
	case r.skip('Z'):
		r.isAware = true
		return
	case r.skip('-'):
		sign = -1
	case !r.skip('+'):
		return
	}
	n := r.readClock()
	r.offset, r.isAware = sign*(int64(n[0])*hour+int64(n[1])*minute+int64(n[2])*second+int64(n[3])), true
}

// readISO reads a date, a time, or a date that a time may follow.
func readISO(t *thread, v value, hasDate, hasClock bool) (result reading, err error) {
	text, ok := v.AsString()
	if !ok {
		return result, t.TypeError("fromisoformat: argument must be str")
	}
	t.Fuel -= len(text) >> 4
	r := isoReader{rest: text}
	if !hasDate {
		r.skip('T')
		r.readZonedClock()
	} else if r.readDate(); hasClock && r.rest != "" {
		r.rest = r.rest[1:]
		for r.rest != "" && !utf8.RuneStart(r.rest[0]) { // the separator is any one code point
			r.rest = r.rest[1:]
		}
		r.readZonedClock()
	}
	if r.byWeek {
		result.civil, err = onISODate(t, r.date[0], r.date[1], r.date[2])
	} else if hasDate {
		result.civil, err = onDate(t, r.date[0], r.date[1], r.date[2])
	}
	if r.malformed || r.rest != "" || r.byWeek && err != nil {
		shown, err := ops.Repr(t, v)
		if err != nil {
			return result, err
		}
		return result, t.ValueError("Invalid isoformat string: %s", shown)
	}
	if err == nil && r.clock[0] == 24 { // the end of a day
		if r.clock[0] = 0; r.clock != [4]int{} {
			return result, t.ValueError("minute, second, and microsecond must be 0 when hour is 24")
		}
		result.civil, err = onOrdinal(t, int(result.ordinal)+1)
	}
	if err == nil {
		result.micros, err = clockAt(t, r.clock)
	}
	if err == nil && r.isAware {
		result.zone, err = fixedZone(t, r.offset, nothing)
	}
	return result, err
}

func dateFromISO(t *thread, cls *object.Type, text value) (value, error) {
	r, err := readISO(t, text, true, false)
	return makeDate(t, cls, r.civil, err)
}

func timeFromISO(t *thread, cls *object.Type, text value) (value, error) {
	r, err := readISO(t, text, false, true)
	return makeTime(t, cls, r.clock, err)
}

func datetimeFromISO(t *thread, cls *object.Type, text value) (value, error) {
	r, err := readISO(t, text, true, true)
	return makeDatetime(t, cls, r, err)
}
