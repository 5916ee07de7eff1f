package datetime

import (
	"github.com/coil/coil/internal/object"
)

const (
	minYear, maxYear = 1, 9999
	lastOrdinal      = 3_652_059
	epochOrdinal     = 719_163 // of 1 January 1970
)

// A civil is a day of the proleptic Gregorian calendar. 1 January of the year 1 has the ordinal 1.
type civil struct {
	ordinal    int32
	year       uint16
	month, day uint8
}

// Both conversions count years from March, which puts the leap day last and the months in a 153-day rhythm.

func ordinalOf(year, month, day int) int {
	if month < 3 {
		year, month = year-1, month+12
	}
	return year*365 + year/4 - year/100 + year/400 + (153*month-457)/5 + day - 306
}

// fieldsOf is the inverse of ordinalOf, for a positive ordinal.
func fieldsOf(ordinal int) (year, month, day int) {
	quarterDays := 4*uint(ordinal) + 1223
	inCentury := quarterDays%146097 | 3
	inYear := inCentury%1461/4*5 + 2
	year, month = int(quarterDays/146097*100+inCentury/1461), int(inYear/153+3)
	if month > 12 {
		year, month = year+1, month-12
	}
	return year, month, int(inYear%153/5 + 1)
}

// onDay returns the day that arithmetic led to.
func onDay(t *thread, ordinal int64) (civil, error) {
	if ordinal < 1 || ordinal > lastOrdinal {
		return civil{}, t.Raise(object.OverflowError, "date value out of range")
	}
	year, month, day := fieldsOf(int(ordinal))
	return civil{int32(ordinal), uint16(year), uint8(month), uint8(day)}, nil
}

// onDate returns the day that a script named.
func onDate(t *thread, year, month, day int) (civil, error) {
	switch {
	case year < minYear || year > maxYear:
		return civil{}, outOfRange(t, "year", year, minYear, maxYear)
	case month < 1 || month > 12:
		return civil{}, outOfRange(t, "month", month, 1, 12)
	case day < 1 || day > 28:
		if length := ordinalOf(year, month+1, 1) - ordinalOf(year, month, 1); day < 1 || day > length {
			return civil{}, t.ValueError("day %d must be in range 1..%d for month %d in year %d", day, length, month, year)
		}
	}
	return civil{int32(ordinalOf(year, month, day)), uint16(year), uint8(month), uint8(day)}, nil
}

// withFields returns c with those of a year, month and day that were given.
func (c civil) withFields(t *thread, args []value) (civil, error) {
	fields := [3]int{int(c.year), int(c.month), int(c.day)}
	if err := readFields(t, fields[:], args); err != nil {
		return c, err
	}
	return onDate(t, fields[0], fields[1], fields[2])
}

// weekday is 0 for Monday.
func (c civil) weekday() int { return int(c.ordinal-1) % 7 }

func firstISOMonday(year int) int {
	fourth := ordinalOf(year, 1, 4)
	return fourth - (fourth-1)%7
}

func (c civil) isoCalendar() (year, week, weekday int) {
	year = int(c.year) + 1
	for int(c.ordinal) < firstISOMonday(year) {
		year--
	}
	elapsed := int(c.ordinal) - firstISOMonday(year)
	return year, elapsed/7 + 1, elapsed%7 + 1
}

func onISODate(t *thread, year, week, weekday int) (civil, error) {
	if year < minYear || year > maxYear {
		return civil{}, outOfRange(t, "year", year, minYear, maxYear)
	}
	monday := firstISOMonday(year) + 7*(week-1)
	if week < 1 || monday >= firstISOMonday(year+1) {
		return civil{}, t.ValueError("Invalid week: %d", week)
	}
	if weekday < 1 || weekday > 7 {
		return civil{}, t.ValueError("Invalid weekday: %d (range is [1, 7])", weekday)
	}
	return onOrdinal(t, monday+weekday-1)
}

// onOrdinal returns the day that a script numbered.
func onOrdinal(t *thread, ordinal int) (civil, error) {
	if ordinal < 1 {
		return civil{}, t.ValueError("ordinal must be >= 1")
	}
	year, month, day := fieldsOf(ordinal)
	return onDate(t, year, month, day)
}
