package datetime

import (
	"cmp"
	"fmt"
	"math"

	"github.com/coil/coil/internal/algo/timefmt"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib/timemod"
)

type date struct {
	object.Header
	civil
}

var dateType = object.Declare[date]("datetime.date", object.ObjectType, object.Subclassable)

func (*date) Trace(*object.Walker) {}

var firstDay, lastDay = civil{1, minYear, 1, 1}, civil{lastOrdinal, maxYear, 12, 31}

func sharedDate(c civil) value {
	d := object.NewShared[date](dateType)
	d.civil = c
	return d.Value()
}

// makeDate is cls(year, month, day), unless there was an error.
func makeDate(t *thread, cls *object.Type, c civil, err error) (value, error) {
	if err != nil {
		return nothing, err
	}
	if cls != dateType {
		return t.Call(cls.Value(), object.Int(int(c.year)), object.Int(c.month), object.Int(c.day))
	}
	d := object.NewLeaf[date](t, cls)
	d.civil = c
	return d.Value(), nil
}

func civilOf(v value) civil {
	d, _ := object.As[date](v)
	return d.civil
}

// plainDate returns v if it is a date and no datetime: the two neither compare nor subtract.
func plainDate(v value) (*date, bool) {
	if v.Type().Layout != dateType {
		return nil, false
	}
	return object.As[date](v)
}

func (*date) Members() []member {
	number := func(name string, get func(civil) int) member {
		return def.Func1(name+"(self, /)", func(_ *thread, d *date) (int, error) { return get(d.civil), nil })
	}
	replace := func(t *thread, args []value) (value, error) {
		c, err := civilOf(args[0]).withFields(t, args[1:])
		return makeDate(t, args[0].Type(), c, err)
	}
	return append(def.Comparisons(compareDates),
		def.Text("__doc__", "A day of the Gregorian calendar."),
		def.Bound("__new__(cls, /, year=..., month=..., day=...)", constructDate),
		def.Const("min", sharedDate(firstDay)),
		def.Const("max", sharedDate(lastDay)),
		def.Const("resolution", sharedDelta(1, 0).Value()),
		def.Func1("today(cls, /)", func(t *thread, cls value) (value, error) {
			now, err := ops.CallImported(t, "time", "time")
			if err != nil {
				return nothing, err
			}
			return ops.CallMethod(t, cls, "fromtimestamp", now)
		}),
		def.Func2("fromtimestamp(cls, timestamp, /)", func(t *thread, cls *object.Type, timestamp value) (value, error) {
			at, err := momentOf(t, timestamp, math.Floor)
			if err != nil {
				return nothing, err
			}
			r, err := localReading(t, timemod.LocalZone(t), at)
			return makeDate(t, cls, r.civil, err)
		}),
		def.Func2("fromordinal(cls, ordinal, /)", func(t *thread, cls *object.Type, ordinal value) (value, error) {
			var n [1]int
			if err := readFields(t, n[:], []value{ordinal}); err != nil {
				return nothing, err
			}
			c, err := onOrdinal(t, n[0])
			return makeDate(t, cls, c, err)
		}),
		def.Bound("fromisocalendar(cls, /, year, week, day)", func(t *thread, args []value) (value, error) {
			var n [3]int
			if err := readFields(t, n[:], args[1:]); object.Raised(err, object.OverflowError) {
				return nothing, t.ValueError("ISO calendar component out of range")
			} else if err != nil {
				return nothing, err
			}
			c, err := onISODate(t, n[0], n[1], n[2])
			return makeDate(t, args[0].Class(), c, err)
		}),
		def.Func2("fromisoformat(cls, date_string, /)", dateFromISO),
		def.Bound("strptime(cls, date_string, format, /)", func(t *thread, args []value) (value, error) {
			r, err := byFormat(t, args[1], args[2])
			return makeDate(t, args[0].Class(), r.civil, err)
		}),
		intGetter("year", func(self value) int64 { return int64(civilOf(self).year) }),
		intGetter("month", func(self value) int64 { return int64(civilOf(self).month) }),
		intGetter("day", func(self value) int64 { return int64(civilOf(self).day) }),
		def.Bound("replace(self, /, year=..., month=..., day=...)", replace),
		def.Bound("__replace__(self, /, *, year=..., month=..., day=...)", replace),
		number("toordinal", func(c civil) int { return int(c.ordinal) }),
		number("__hash__", func(c civil) int { return int(c.ordinal) }),
		number("weekday", civil.weekday),
		number("isoweekday", func(c civil) int { return c.weekday() + 1 }),
		def.Func1("isocalendar(self, /)", func(t *thread, d *date) (value, error) {
			year, week, weekday := d.isoCalendar()
			return newISOCalendarDate(t, year, week, weekday), nil
		}),
		def.Func1("timetuple(self, /)", func(t *thread, d *date) (value, error) {
			f := d.fields(0)
			return timemod.StructTime(t, &f, -1), nil
		}),
		def.Func1("isoformat(self, /)", func(t *thread, d *date) (value, error) {
			var room [10]byte
			return t.ASCIIFromBytes(d.appendISO(room[:0])).Value(), nil
		}),
		def.Func1("ctime(self, /)", func(t *thread, d *date) (value, error) { return ctime(t, d.fields(0)) }),
		def.Func2("strftime(self, /, format)", func(t *thread, d *date, format value) (value, error) {
			return strftime(t, &datetime{date: date{civil: d.civil}}, format)
		}),
		def.Func2("__format__(self, format_spec, /)", formatBySpec),
		def.Func1("__str__(self, /)", func(t *thread, self value) (value, error) { return ops.CallMethod(t, self, "isoformat") }),
		def.Func1("__repr__(self, /)", func(_ *thread, d *date) (string, error) {
			return fmt.Sprintf("%s(%d, %d, %d)", d.Type().MessageName(), d.year, d.month, d.day), nil
		}),
		def.Func1("__reduce__(self, /)", func(t *thread, d *date) (value, error) {
			return t.Tuple(d.Type().Value(), t.Tuple(t.Bytes(string(d.packedDate())))), nil
		}),
		def.Operator("__add__", addToDate),
		def.Operator("__radd__", addToDate),
		def.Operator("__sub__", func(t *thread, d *date, other value) (value, error) {
			if earlier, ok := plainDate(other); ok && d.Type().Layout == dateType {
				return newDelta(t, deltaType, span{days: int64(d.ordinal - earlier.ordinal)})
			}
			return moveDate(t, d, other, -1)
		}),
	)
}

func (c civil) packedDate() []byte { return []byte{byte(c.year >> 8), byte(c.year), c.month, c.day} }

// fields returns the parts of a time on that day, with no zone.
func (c civil) fields(clock int64) timefmt.Fields {
	return timefmt.Fields{
		Year: int(c.year), Month: int(c.month), Day: int(c.day), Weekday: c.weekday(), YearDay: int(c.ordinal) - ordinalOf(int(c.year), 1, 0),
		Hour: int(clock / hour), Minute: int(clock / minute % 60), Second: int(clock / second % 60), Micro: int(clock % second), HasMicro: true,
	}
}

// requireDate checks that a constructor was given a year, a month and a day.
func requireDate(t *thread, args []value) error {
	for i, name := range [...]string{"year", "month", "day"} {
		if args[i].IsNothing() {
			return t.TypeError("function missing required argument '%s' (pos %d)", name, i+1)
		}
	}
	return nil
}

func constructDate(t *thread, args []value) (value, error) {
	var state []byte
	var c civil
	var err error
	if args[2].IsNothing() && args[3].IsNothing() {
		if state, err = packedState(t, args[1], 4); err != nil {
			return nothing, err
		}
	}
	if state != nil && state[2] >= 1 && state[2] <= 12 {
		c, err = onDate(t, int(state[0])<<8|int(state[1]), int(state[2]), int(state[3]))
	} else if err = requireDate(t, args[1:]); err == nil {
		c, err = c.withFields(t, args[1:])
	}
	if err != nil {
		return nothing, err
	}
	d := object.NewLeaf[date](t, args[0].Class())
	d.civil = c
	return d.Value(), nil
}

func compareDates(_ *thread, op bytecode.Comparison, a *date, other value) (value, error) {
	b, ok := plainDate(other)
	if !ok || a.Type().Layout != dateType {
		return object.NotImplemented, nil
	}
	return object.Bool(op.Holds(cmp.Compare(a.ordinal, b.ordinal))), nil
}

func addToDate(t *thread, d *date, other value) (value, error) { return moveDate(t, d, other, 1) }

func moveDate(t *thread, d *date, by value, sign int64) (value, error) {
	s, ok := asSpan(by)
	if !ok || d.Type().Layout != dateType {
		return object.NotImplemented, nil
	}
	c, err := onDay(t, int64(d.ordinal)+sign*s.days)
	return makeDate(t, d.Type(), c, err)
}

// isoCalendarDate is a tuple of a year, a week and a weekday.
type isoCalendarDate struct{ object.Tuple }

var isoCalendarDateType = object.Declare[isoCalendarDate]("datetime.IsoCalendarDate", object.TupleType, 0)

func newISOCalendarDate(t *thread, year, week, weekday int) value {
	d := object.New[isoCalendarDate](t, isoCalendarDateType)
	d.Items = t.NewTuple(3).Items
	d.Items[0], d.Items[1], d.Items[2] = object.Int(year), object.Int(week), object.Int(weekday)
	return d.Value()
}

func (*isoCalendarDate) Members() []member {
	list := []member{
		def.Bound("__new__(cls, /, year, week, weekday)", func(t *thread, args []value) (value, error) {
			var n [3]int
			err := readFields(t, n[:], args[1:])
			return newISOCalendarDate(t, n[0], n[1], n[2]), err
		}),
		def.Func1("__repr__(self, /)", func(_ *thread, d *isoCalendarDate) (string, error) {
			return fmt.Sprintf("datetime.IsoCalendarDate(year=%d, week=%d, weekday=%d)", d.Items[0].Int(), d.Items[1].Int(), d.Items[2].Int()), nil
		}),
		def.Func1("__reduce__(self, /)", func(t *thread, d *isoCalendarDate) (value, error) {
			return t.Tuple(object.TupleType.Value(), t.Tuple(t.Tuple(d.Items...))), nil
		}),
	}
	for i, name := range [...]string{"year", "week", "weekday"} {
		list = append(list, def.Getter(name, func(_ *thread, d *isoCalendarDate) (value, error) { return d.Items[i], nil }))
	}
	return list
}
