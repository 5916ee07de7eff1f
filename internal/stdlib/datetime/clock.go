package datetime

import (
	"cmp"
	"strconv"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A clock is a time of day: what time and datetime share.
type clock struct {
	micros int64   // since midnight
	zone   *tzinfo // nil if naive
	fold   bool
}

// timeOfDay is the class time. It has the struct of a datetime on no day, so that the two share their code.
type timeOfDay datetime

var timeType = object.Declare[timeOfDay]("datetime.time", object.ObjectType, object.Subclassable)

func (d *timeOfDay) Trace(w *object.Walker) { w.Add(object.ValueOf(d.zone)) }

// clocked returns a datetime or a time.
func clocked(v value) *datetime {
	if d, ok := object.As[datetime](v); ok {
		return d
	}
	d, _ := object.As[timeOfDay](v)
	return (*datetime)(d)
}

func (d *datetime) hasDate() bool { return d.ordinal != 0 }

func (c clock) parts() [4]int {
	return [4]int{int(c.micros / hour), int(c.micros / minute % 60), int(c.micros / second % 60), int(c.micros % second)}
}

func clockAt(t *thread, parts [4]int) (micros int64, _ error) {
	for i, size := range [...]int{24, 60, 60, second} {
		if parts[i] < 0 || parts[i] >= size {
			return 0, outOfRange(t, [...]string{"hour", "minute", "second", "microsecond"}[i], parts[i], 0, size-1)
		}
		micros = micros*int64(size) + int64(parts[i])
	}
	return micros, nil
}

// clockParams are the parameters that withClock reads.
const clockParams = "hour=..., minute=..., second=..., microsecond=..., tzinfo=..., *, fold=..."

// withClock returns c with those of clockParams that were given.
func (c clock) withClock(t *thread, args []value) (_ clock, err error) {
	parts, fold := c.parts(), [1]int{int(object.Bool(c.fold).Int())}
	if err = readFields(t, parts[:], args[:4]); err == nil {
		err = readFields(t, fold[:], args[5:])
	}
	if err == nil {
		c.micros, err = clockAt(t, parts)
	}
	if c.fold = fold[0] == 1; err == nil && fold[0]&^1 != 0 {
		err = t.ValueError("fold must be either 0 or 1, not %d", fold[0])
	}
	if err == nil && !args[4].IsNothing() {
		c.zone, err = asZone(t, args[4])
	}
	return c, err
}

// packedClock returns the six bytes that a pickle has for the time, without its fold.
func (c clock) packedClock() []byte {
	n := c.parts()
	return []byte{byte(n[0]), byte(n[1]), byte(n[2]), byte(n[3] >> 16), byte(n[3] >> 8), byte(n[3])}
}

func unpackClock(t *thread, state []byte, fold bool, zone value) (c clock, err error) {
	if c.zone, err = asZone(t, zone.OrNone()); err != nil {
		return c, t.TypeError("bad tzinfo state arg")
	}
	c.fold = fold
	c.micros, err = clockAt(t, [4]int{int(state[0]), int(state[1]), int(state[2]), int(state[3])<<16 | int(state[4])<<8 | int(state[5])})
	return c, err
}

// foldBit is where a pickle has the fold: in the month of a datetime, and in the hour of a time.
const foldBit = 0x80

func reduce(t *thread, self value, protocol int) (value, error) {
	d := clocked(self)
	state, at := d.packedClock(), 0
	if d.hasDate() {
		state, at = append(d.packedDate(), state...), 2
	}
	if d.fold && protocol > 3 {
		state[at] |= foldBit
	}
	args := []value{t.Bytes(string(state))}
	if d.zone != nil {
		args = append(args, d.zone.Value())
	}
	return t.Tuple(d.Type().Value(), t.Tuple(args...)), nil
}

var foldKeyword = []*object.Str{object.SharedStr("fold")}

// callSubclass calls cls with args, and then the fields of c.
func callSubclass(t *thread, cls *object.Type, c clock, args ...value) (value, error) {
	for _, n := range c.parts() {
		args = append(args, object.Int(n))
	}
	if args = append(args, object.ValueOf(c.zone).OrNone()); c.fold {
		return t.CallWith(cls.Value(), nothing, append(args, object.Int(1)), foldKeyword)
	}
	return t.Call(cls.Value(), args...)
}

// makeTime is cls(hour, ...), unless there was an error.
func makeTime(t *thread, cls *object.Type, c clock, err error) (value, error) {
	if err != nil {
		return nothing, err
	}
	if cls != timeType {
		return callSubclass(t, cls, c)
	}
	d := object.New[timeOfDay](t, cls)
	d.clock = c
	return d.Value(), nil
}

// clockMembers returns the members of both time and datetime.
func clockMembers() []member {
	offset := func(method zoneMethod) member {
		return def.Func1(method.String()+"(self, /)", func(t *thread, self value) (*delta, error) { return clocked(self).askOffset(t, method) })
	}
	return []member{
		def.Const("resolution", sharedDelta(0, 1).Value()),
		intGetter("hour", func(self value) int64 { return clocked(self).micros / hour }),
		intGetter("minute", func(self value) int64 { return clocked(self).micros / minute % 60 }),
		intGetter("second", func(self value) int64 { return clocked(self).micros / second % 60 }),
		intGetter("microsecond", func(self value) int64 { return clocked(self).micros % second }),
		intGetter("fold", func(self value) int64 { return object.Bool(clocked(self).fold).Int() }),
		def.Getter("tzinfo", func(_ *thread, self value) (value, error) { return object.ValueOf(clocked(self).zone), nil }),
		offset(utcoffset),
		offset(dst),
		def.Func1("tzname(self, /)", func(t *thread, self value) (value, error) { return clocked(self).zoneName(t) }),
		def.Func2("strftime(self, /, format)", func(t *thread, self, format value) (value, error) { return strftime(t, clocked(self), format) }),
		def.Func1("__repr__(self, /)", clockRepr),
		def.Func1("__hash__(self, /)", clockHash),
		def.Func2("__reduce_ex__(self, protocol, /)", reduce),
		def.Func1("__reduce__(self, /)", func(t *thread, self value) (value, error) { return reduce(t, self, 2) }),
	}
}

func (*timeOfDay) Members() []member {
	shared := func(micros int64) value {
		d := object.NewShared[timeOfDay](timeType)
		d.micros = micros
		return d.Value()
	}
	replace := func(t *thread, args []value) (value, error) {
		c, err := clocked(args[0]).withClock(t, args[1:])
		return makeTime(t, args[0].Type(), c, err)
	}
	return append(append(clockMembers(), def.Comparisons(compareTimes)...),
		def.Text("__doc__", "A time of day, with or without a time zone."),
		def.Bound("__new__(cls, /, "+clockParams+")", constructTime),
		def.Const("min", shared(0)),
		def.Const("max", shared(day-1)),
		def.Func2("fromisoformat(cls, time_string, /)", timeFromISO),
		def.Bound("strptime(cls, time_string, format, /)", func(t *thread, args []value) (value, error) {
			r, err := byFormat(t, args[1], args[2])
			return makeTime(t, args[0].Class(), r.clock, err)
		}),
		def.Bound("replace(self, /, "+clockParams+")", replace),
		def.Bound("__replace__(self, /, "+clockParams+")", replace),
		def.Func2("isoformat(self, /, timespec='auto')", func(t *thread, self value, timespec string) (value, error) {
			return isoText(t, clocked(self), "", timespec)
		}),
		def.Func2("__format__(self, format_spec, /)", formatBySpec),
		def.Func1("__str__(self, /)", func(t *thread, self value) (value, error) { return ops.CallMethod(t, self, "isoformat") }),
	)
}

func constructTime(t *thread, args []value) (value, error) {
	var c clock
	state, err := packedState(t, args[1], 6)
	if state != nil && state[0]&^foldBit < 24 && args[3].IsNothing() {
		fold := state[0]&foldBit != 0
		state[0] &^= foldBit
		c, err = unpackClock(t, state, fold, args[2])
	} else if err == nil {
		c, err = c.withClock(t, args[1:])
	}
	if err != nil {
		return nothing, err
	}
	d := object.New[timeOfDay](t, args[0].Class())
	d.clock = c
	return d.Value(), nil
}

// gap returns a minus b. They have none if just one of them has an offset.
func gap(t *thread, a, b *datetime) (micros int64, ok bool, _ error) {
	micros = a.moment() - b.moment()
	if a.zone == b.zone {
		return micros, true, nil
	}
	mine, isAware, err := a.offset(t)
	if err != nil {
		return 0, false, err
	}
	theirs, otherIsAware, err := b.offset(t)
	return micros - mine + theirs, isAware == otherIsAware, err
}

func compareTimes(t *thread, op bytecode.Comparison, a *timeOfDay, other value) (value, error) {
	b, ok := object.As[timeOfDay](other)
	if !ok {
		return object.NotImplemented, nil
	}
	return compareClocks(t, op, (*datetime)(a), (*datetime)(b), "times")
}

func compareClocks(t *thread, op bytecode.Comparison, a, b *datetime, noun string) (value, error) {
	micros, ok, err := gap(t, a, b)
	equality := op == bytecode.Eq || op == bytecode.Ne
	// Hashes ignore fold, so a repeated or skipped time equals nothing in another zone.
	if equality && micros == 0 && a.zone != b.zone && a.hasDate() {
		for _, d := range [...]*datetime{a, b} {
			if ok && err == nil {
				ok, err = d.ignoresFold(t)
			}
		}
	}
	switch {
	case ok || err != nil:
		return object.Bool(op.Holds(cmp.Compare(micros, 0))), err
	case equality:
		return object.Bool(op == bytecode.Ne), nil
	}
	return nothing, t.TypeError("can't compare offset-naive and offset-aware %s", noun)
}

func (d *datetime) ignoresFold(t *thread) (bool, error) {
	first, wasAware, err := d.offsetInFold(t, false)
	if err != nil {
		return false, err
	}
	again, isAware, err := d.offsetInFold(t, true)
	return first == again && wasAware == isAware, err
}

func clockHash(t *thread, self value) (int64, error) {
	d := clocked(self)
	if d.zone == nil {
		return object.HashInt(d.moment()), nil
	}
	offset, isAware, err := d.offsetInFold(t, false)
	if !isAware {
		return object.HashInt(d.moment()), err
	}
	return spanOf(int64(d.ordinal), d.micros-offset).hash(t)
}

func clockRepr(t *thread, self value) (value, error) {
	d := clocked(self)
	parts := d.parts()
	fields := parts[:]
	for len(fields) > 2 && fields[len(fields)-1] == 0 {
		fields = fields[:len(fields)-1]
	}
	if d.hasDate() {
		fields = append([]int{int(d.year), int(d.month), int(d.day)}, fields...)
	}
	b, before := t.Builder(), "("
	b.Add(d.Type().MessageName())
	for _, n := range fields {
		b.Add(before)
		b.Add(strconv.Itoa(n))
		before = ", "
	}
	if d.fold && d.hasDate() {
		b.Add(", fold=1")
	}
	if d.zone != nil {
		b.Add(", tzinfo=")
		if err := ops.AddRepr(t, &b, d.zone.Value()); err != nil {
			b.Discard()
			return nothing, err
		}
	}
	if d.fold && !d.hasDate() {
		b.Add(", fold=1")
	}
	b.AddByte(')')
	return b.Str()
}
