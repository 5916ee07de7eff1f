package timefmt

import (
	"fmt"
	"strings"
	"time"
)

// last returns the value of whichever of verbs comes last in the format, and that verb; or else byDefault and zero.
func (r *reader) last(verbs string, byDefault int) (int, byte) {
	for i := len(r.steps) - 2; i >= 0; i-- {
		if verb := r.steps[i].verb; strings.IndexByte(verbs, verb) >= 0 {
			n, _ := r.value(verb, r.found[verb])
			return n, verb
		}
	}
	return byDefault, 0
}

// fields works out the time that the matched directives describe.
func (r *reader) fields() (Fields, error) {
	f := Fields{Zone: r.found['Z']}
	hour, verb := r.last("HI", 0)
	if verb == 'I' {
		afternoon, _ := r.last("p", 0)
		hour = hour%12 + 12*afternoon
	}
	f.Hour = hour
	f.Minute, _ = r.last("M", 0)
	f.Second, _ = r.last("S", 0)
	f.Micro, _ = r.last("f", 0)
	if word := r.found['z']; word != "" {
		var mixed bool
		if f.Offset, mixed, f.HasOffset = readOffset(word); mixed {
			return f, Error("Inconsistent use of : in " + word)
		}
	}
	return f, r.fillDate(&f)
}

// weekday returns the day of the week that was read, with Monday as 0, or else -1.
func (r *reader) weekday() int {
	n, verb := r.last("aAuw", -1)
	if verb == 'u' || verb == 'w' {
		return (n + 6) % 7
	}
	return n
}

func (r *reader) fillDate(f *Fields) error {
	year, yearVerb := r.last("Yy", 1900)
	if yearVerb == 'y' {
		year = 1969 + modulo(year-69, 100)
	}
	month, _ := r.last("mbB", 1)
	day, _ := r.last("d", 1)
	yearDay, _ := r.last("j", 0)
	week, weekVerb := r.last("UW", 0)
	weekday := r.weekday()
	leapDayAlone := yearVerb == 0 && month == 2 && day == 29
	if leapDayAlone {
		year = 1904
	}
	if year == 0 {
		return Error("year must be in 1..9999, not 0")
	}
	date, isISO, err := r.isoDate(yearVerb != 0, weekday)
	switch {
	case err != nil:
		return err
	case yearDay != 0:
		date = dayOf(year, 1, yearDay)
	case weekVerb != 0 && weekday >= 0:
		date = dayInWeek(year, week, weekday, weekVerb == 'U')
	case !isISO:
		if length := dayOf(year, month+1, 0).Day(); day > length {
			return Error(fmt.Sprintf("day %d must be in range 1..%d for month %d in year %d", day, length, month, year))
		}
		date = dayOf(year, month, day)
	}
	found := FieldsOf(date)
	f.Year, f.Month, f.Day, f.Weekday, f.YearDay = found.Year, found.Month, found.Day, found.Weekday, found.YearDay
	if leapDayAlone {
		f.Year = 1900
	}
	if weekday >= 0 {
		f.Weekday = weekday
	}
	if yearDay != 0 {
		f.YearDay = yearDay
	}
	return nil
}

func dayOf(year, month, day int) time.Time {
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
}

// dayInWeek counts weeks from the year's first Monday or Sunday. Week 0 is the one that holds 1 January.
func dayInWeek(year, week, weekday int, fromSunday bool) time.Time {
	first := int(dayOf(year, 1, 1).Weekday())
	if fromSunday {
		weekday = (weekday + 1) % 7
	} else {
		first = (first + 6) % 7
	}
	if first == 0 && week > 0 {
		week--
	}
	return dayOf(year, 1, 1-first+7*week+weekday)
}

// isoDate returns the date that %G, %V and a weekday give, if the format has them.
func (r *reader) isoDate(hasYear bool, weekday int) (date time.Time, ok bool, err error) {
	const andWeekday = " and a weekday directive ('%A', '%a', '%w', or '%u')."
	year, _ := r.last("G", -1)
	week, _ := r.last("V", -1)
	switch {
	case year < 0 && week < 0:
	case year < 0 && hasYear && weekday >= 0:
		err = Error("ISO week directive '%V' is incompatible with the year directive '%Y'. Use the ISO year '%G' instead.")
	case year < 0:
		err = Error("ISO week directive '%V' must be used with the ISO year directive '%G'" + andWeekday)
	case r.found['j'] != "":
		err = Error("Day of the year directive '%j' is not compatible with ISO year directive '%G'. Use '%Y' instead.")
	case week < 0 || weekday < 0:
		err = Error("ISO year directive '%G' must be used with the ISO week directive '%V'" + andWeekday)
	default:
		fourth := FieldsOf(dayOf(year, 1, 4)).Weekday // 4 January is always in week 1
		date, ok = dayOf(year, 1, 4-fourth+7*(week-1)+weekday), true
		if _, actual := date.ISOWeek(); actual != week {
			err = Error(fmt.Sprintf("Invalid week: %d", week))
		}
	}
	return date, ok, err
}
