package datetime

import (
	"cmp"
	"math"
	"time"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib/timemod"
)

type datetime struct {
	date
	clock
}

var datetimeType = object.Declare[datetime]("datetime.datetime", dateType, object.Subclassable)

func (d *datetime) Trace(w *object.Walker) { w.Add(object.ValueOf(d.zone)) }

// A reading is the contents of a datetime.
type reading struct {
	civil
	clock
}

func (d *datetime) moment() int64 { return int64(d.ordinal-epochOrdinal)*day + d.micros }

// readingAt returns what clocks in a zone show so long after a moment.
func readingAt(t *thread, moment int64, later span, zone *tzinfo) (reading, error) {
	s := spanOf(later.days+epochOrdinal, moment+later.micros)
	c, err := onDay(t, s.days)
	return reading{c, clock{micros: s.micros, zone: zone}}, err
}

func newDatetime(t *thread, cls *object.Type, r reading) *datetime {
	var d *datetime
	if r.zone == nil || r.zone.Value().IsShared() {
		d = object.NewLeaf[datetime](t, cls)
	} else {
		d = object.New[datetime](t, cls)
	}
	d.civil, d.clock = r.civil, r.clock
	return d
}

// makeDatetime is cls(year, ...), unless there was an error.
func makeDatetime(t *thread, cls *object.Type, r reading, err error) (value, error) {
	if err != nil {
		return nothing, err
	}
	if cls != datetimeType {
		return callSubclass(t, cls, r.clock, object.Int(int(r.year)), object.Int(r.month), object.Int(r.day))
	}
	return newDatetime(t, cls, r).Value(), nil
}

// later is d + s.
func (d *datetime) later(t *thread, s span) (value, error) {
	if micros := d.micros + s.micros; s.days == 0 && micros < day && d.Type() == datetimeType {
		return newDatetime(t, datetimeType, reading{d.civil, clock{micros: micros, zone: d.zone}}).Value(), nil
	}
	r, err := readingAt(t, d.moment(), s, d.zone)
	return makeDatetime(t, d.Type(), r, err)
}

func (*datetime) Members() []member {
	shared := func(c civil, micros int64) value {
		d := object.NewShared[datetime](datetimeType)
		d.civil, d.micros = c, micros
		return d.Value()
	}
	const params = "year=..., month=..., day=..., " + clockParams
	replace := func(t *thread, args []value) (value, error) {
		d := clocked(args[0])
		r, err := reading{d.civil, d.clock}.withFields(t, args[1:])
		return makeDatetime(t, d.Type(), r, err)
	}
	add := func(t *thread, d *datetime, other value) (value, error) {
		if s, ok := asSpan(other); ok {
			return d.later(t, s)
		}
		return object.NotImplemented, nil
	}
	comparisons := def.Comparisons(func(t *thread, op bytecode.Comparison, a *datetime, other value) (value, error) {
		b, ok := object.As[datetime](other)
		if ok && a.zone == b.zone {
			return object.Bool(op.Holds(cmp.Compare(a.moment(), b.moment()))), nil
		}
		if ok {
			return compareClocks(t, op, a, b, "datetimes")
		}
		return object.NotImplemented, nil
	})
	return append(append(clockMembers(), comparisons...),
		def.Text("__doc__", "A date and a time of day, with or without a time zone."),
		def.Bound("__new__(cls, /, "+params+")", constructDatetime),
		def.Const("min", shared(firstDay, 0)),
		def.Const("max", shared(lastDay, day-1)),
		def.Func2("now(cls, /, tz=None)", func(t *thread, cls *object.Type, tz value) (value, error) {
			return fromUTC(t, cls, t.Host.Now().UnixMicro(), tz)
		}),
		def.Bound("fromtimestamp(cls, /, timestamp, tz=None)", func(t *thread, args []value) (value, error) {
			at, err := momentOf(t, args[1], math.RoundToEven)
			if err != nil {
				return nothing, err
			}
			return fromUTC(t, args[0].Class(), at, args[2])
		}),
		def.Func1("utcnow(cls, /)", func(t *thread, cls *object.Type) (value, error) {
			if err := warnOfNaiveUTC(t, "utcnow", "now(datetime.UTC)"); err != nil {
				return nothing, err
			}
			r, err := timestampReading(t, t.Host.Now().UnixMicro(), nil)
			return makeDatetime(t, cls, r, err)
		}),
		def.Func2("utcfromtimestamp(cls, timestamp, /)", func(t *thread, cls *object.Type, timestamp value) (value, error) {
			if err := warnOfNaiveUTC(t, "utcfromtimestamp", "fromtimestamp(timestamp, datetime.UTC)"); err != nil {
				return nothing, err
			}
			at, err := momentOf(t, timestamp, math.RoundToEven)
			if err != nil {
				return nothing, err
			}
			r, err := timestampReading(t, at, nil)
			return makeDatetime(t, cls, r, err)
		}),
		def.Bound("combine(cls, /, date, time, tzinfo=...)", combine),
		def.Func2("fromisoformat(cls, date_string, /)", datetimeFromISO),
		def.Bound("strptime(cls, date_string, format, /)", func(t *thread, args []value) (value, error) {
			r, err := byFormat(t, args[1], args[2])
			return makeDatetime(t, args[0].Class(), r, err)
		}),
		def.Func1("date(self, /)", func(t *thread, d *datetime) (value, error) { return makeDate(t, dateType, d.civil, nil) }),
		def.Func1("time(self, /)", func(t *thread, d *datetime) (value, error) {
			return makeTime(t, timeType, clock{micros: d.micros, fold: d.fold}, nil)
		}),
		def.Func1("timetz(self, /)", func(t *thread, d *datetime) (value, error) { return makeTime(t, timeType, d.clock, nil) }),
		def.Bound("replace(self, /, "+params+")", replace),
		def.Bound("__replace__(self, /, "+params+")", replace),
		def.Func2("astimezone(self, /, tz=None)", inZone),
		def.Func1("timestamp(self, /)", func(t *thread, d *datetime) (value, error) {
			at, err := d.utc(t)
			c := calculation{t, err}
			return c.finish(c.do(bytecode.TrueDiv, object.Int64(at), object.Int(second)))
		}),
		def.Func1("timetuple(self, /)", func(t *thread, d *datetime) (value, error) {
			saving, err := d.askOffset(t, dst)
			f, isSummer := d.fields(d.micros), -1
			if saving != nil {
				isSummer = int(object.Bool(saving.span != span{}).Int())
			}
			return timemod.StructTime(t, &f, isSummer), err
		}),
		def.Func1("utctimetuple(self, /)", func(t *thread, d *datetime) (value, error) {
			offset, _, err := d.offset(t)
			if err != nil {
				return nothing, err
			}
			r, err := readingAt(t, d.moment()-offset, span{}, nil)
			f := r.fields(r.micros)
			return timemod.StructTime(t, &f, 0), err
		}),
		def.Bound("isoformat(self, /, sep='T', timespec='auto')", func(t *thread, args []value) (value, error) {
			sep, ok := object.As[object.Str](args[1])
			if !ok || sep.Len() != 1 {
				return nothing, t.TypeError("isoformat() argument 1 must be a unicode character, not %s", args[1].TypeName())
			}
			timespec, ok := args[2].AsString()
			if !ok {
				return nothing, t.TypeError("isoformat() argument 2 must be str, not %s", args[2].TypeName())
			}
			return isoText(t, clocked(args[0]), sep.String(), timespec)
		}),
		def.Func1("ctime(self, /)", func(t *thread, d *datetime) (value, error) { return ctime(t, d.fields(d.micros)) }),
		def.Func1("__str__(self, /)", func(t *thread, d *datetime) (value, error) {
			if d.Type() == datetimeType {
				return isoText(t, d, " ", "auto")
			}
			return ops.CallMethod(t, d.Value(), "isoformat", object.ASCIIChar(' '))
		}),
		def.Operator("__add__", add),
		def.Operator("__radd__", add),
		def.Operator("__sub__", subtract),
	)
}

func (r reading) withFields(t *thread, args []value) (_ reading, err error) {
	if r.civil, err = r.civil.withFields(t, args[:3]); err == nil {
		r.clock, err = r.withClock(t, args[3:])
	}
	return r, err
}

func constructDatetime(t *thread, args []value) (value, error) {
	var state []byte
	var r reading
	var err error
	if args[3].IsNothing() {
		if state, err = packedState(t, args[1], 10); err != nil {
			return nothing, err
		}
	}
	if state != nil && state[2]&^foldBit >= 1 && state[2]&^foldBit <= 12 {
		if r.civil, err = onDate(t, int(state[0])<<8|int(state[1]), int(state[2]&^foldBit), int(state[3])); err == nil {
			r.clock, err = unpackClock(t, state[4:], state[2]&foldBit != 0, args[2])
		}
	} else if err = requireDate(t, args[1:]); err == nil {
		r, err = r.withFields(t, args[1:])
	}
	if err != nil {
		return nothing, err
	}
	return newDatetime(t, args[0].Class(), r).Value(), nil
}

func combine(t *thread, args []value) (_ value, err error) {
	on, ok := object.As[date](args[1])
	if !ok {
		return nothing, t.TypeError("combine() argument 1 must be datetime.date, not %s", args[1].TypeName())
	}
	at, ok := object.As[timeOfDay](args[2])
	if !ok {
		return nothing, t.TypeError("combine() argument 2 must be datetime.time, not %s", args[2].TypeName())
	}
	r := reading{on.civil, at.clock}
	if !args[3].IsNothing() {
		r.zone, err = asZone(t, args[3])
	}
	return makeDatetime(t, args[0].Class(), r, err)
}

func subtract(t *thread, d *datetime, other value) (value, error) {
	if s, ok := asSpan(other); ok {
		return d.later(t, s.negated())
	}
	earlier, ok := object.As[datetime](other)
	if !ok {
		return object.NotImplemented, nil
	}
	micros, ok, err := gap(t, d, earlier)
	if err != nil {
		return nothing, err
	}
	if !ok {
		return nothing, t.TypeError("can't subtract offset-naive and offset-aware datetimes")
	}
	return newDelta(t, deltaType, spanOf(0, micros))
}

// momentOf converts a timestamp that is within a year or so of the calendar's range.
func momentOf(t *thread, timestamp value, round func(float64) float64) (int64, error) {
	if !timestamp.IsA(object.FloatType) && !ops.IsIndex(timestamp) {
		return 0, t.TypeError("argument must be int or float, not %s", timestamp.TypeName())
	}
	seconds, err := ops.Float(t, timestamp)
	if err != nil {
		return 0, err
	}
	if seconds > -63e9 && seconds < 254e9 {
		whole, fraction := math.Modf(seconds)
		return int64(whole)*second + int64(round(fraction*second)), nil
	}
	at, err := timemod.Instant(t, object.Float(seconds))
	if err != nil {
		return 0, err
	}
	return 0, outOfRange(t, "year", at.Year(), minYear, maxYear)
}

// timestampReading is readingAt for a moment that comes from a timestamp, whose error names the year.
func timestampReading(t *thread, moment int64, zone *tzinfo) (reading, error) {
	r, err := readingAt(t, moment, span{}, zone)
	if err != nil {
		err = outOfRange(t, "year", time.UnixMicro(moment).UTC().Year(), minYear, maxYear)
	}
	return r, err
}

func offsetIn(local *time.Location, utc int64) int64 {
	_, east := time.UnixMicro(utc).In(local).Zone()
	return int64(east) * second
}

// localToUTC prefers the offset before a change nearby or, with fold, the one after it.
func localToUTC(local *time.Location, moment int64, fold bool) int64 {
	preferred, other := offsetIn(local, moment-day), offsetIn(local, moment+day)
	if fold {
		preferred, other = other, preferred
	}
	if preferred != other && offsetIn(local, moment-preferred) != preferred && offsetIn(local, moment-other) == other {
		return moment - other
	}
	return moment - preferred
}

func localReading(t *thread, local *time.Location, utc int64) (reading, error) {
	moment := utc + offsetIn(local, utc)
	r, err := timestampReading(t, moment, nil)
	r.fold = localToUTC(local, moment, false) != utc
	return r, err
}

// utc returns the moment that clocks in UTC show at d, which is local time if it has no offset.
func (d *datetime) utc(t *thread) (int64, error) {
	offset, isAware, err := d.offset(t)
	if isAware || err != nil {
		return d.moment() - offset, err
	}
	return localToUTC(timemod.LocalZone(t), d.moment(), d.fold), nil
}

// fromUTC makes the datetime that a zone, or the local one for None, shows at a moment of UTC.
func fromUTC(t *thread, cls *object.Type, utc int64, tz value) (value, error) {
	zone, err := asZone(t, tz)
	if err != nil {
		return nothing, err
	}
	if zone == nil {
		r, err := localReading(t, timemod.LocalZone(t), utc)
		return makeDatetime(t, cls, r, err)
	}
	r, err := timestampReading(t, utc, zone)
	return shiftFromUTC(t, cls, r, err)
}

// shiftFromUTC calls the fromutc of a reading's zone, unless there was an error.
func shiftFromUTC(t *thread, cls *object.Type, r reading, err error) (value, error) {
	d, err := makeDatetime(t, cls, r, err)
	if err != nil {
		return nothing, err
	}
	return r.zone.call(t, fromutc, d)
}

func warnOfNaiveUTC(t *thread, method, instead string) error {
	return ops.Warn(t, object.DeprecationWarning, "datetime.datetime."+method+"() is deprecated and scheduled for removal in a "+
		"future version. Use timezone-aware objects to represent datetimes in UTC: datetime.datetime."+instead+".")
}

// inZone is astimezone.
func inZone(t *thread, d *datetime, tz value) (value, error) {
	zone, err := asZone(t, tz)
	if err != nil || zone != nil && zone == d.zone {
		return d.Value(), err
	}
	at, err := d.utc(t)
	if err != nil {
		return nothing, err
	}
	if zone == nil {
		name, east := time.UnixMicro(at).In(timemod.LocalZone(t)).Zone()
		if zone, err = fixedZone(t, int64(east)*second, t.Substr(name)); err != nil {
			return nothing, err
		}
	}
	r, err := readingAt(t, at, span{}, zone)
	return shiftFromUTC(t, d.Type(), r, err)
}
