package datetime

import (
	"sync"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type tzinfo struct{ object.Header }

var tzinfoType = object.Declare[tzinfo]("datetime.tzinfo", object.ObjectType, object.Subclassable)

func (*tzinfo) Trace(*object.Walker) {}

// A zoneMethod is one of the methods that make up the interface of a tzinfo.
type zoneMethod int

const (
	utcoffset zoneMethod = iota
	dst
	tzname
	fromutc
)

var zoneMethodNames = [...]*object.Str{
	object.SharedStr("utcoffset"), object.SharedStr("dst"), object.SharedStr("tzname"), object.SharedStr("fromutc"),
}

func (m zoneMethod) String() string { return zoneMethodNames[m].String() }

func (z *tzinfo) call(t *thread, method zoneMethod, arg value) (value, error) {
	name, cls := zoneMethodNames[method], z.Type()
	if found := cls.Lookup(name); !found.IsNothing() && ops.TakesSelf(found) && ops.HasPlainLookup(cls) && object.LoadOwn(z.Value(), name).IsNothing() {
		return ops.CallSpecial(t, found, z.Value(), arg)
	}
	return ops.CallMethod(t, z.Value(), method.String(), arg)
}

// asZone converts an argument that is a tzinfo or None.
func asZone(t *thread, v value) (*tzinfo, error) {
	if v.IsNone() {
		return nil, nil
	}
	if z, ok := object.As[tzinfo](v); ok {
		return z, nil
	}
	return nil, t.TypeError("tzinfo argument must be None or of a tzinfo subclass, not type '%s'", v.TypeName())
}

// ask returns the answer of d's zone, or None if it has none. A time passes None for itself.
func (d *datetime) ask(t *thread, method zoneMethod) (value, error) {
	switch {
	case d.zone == nil:
		return object.None, nil
	case d.hasDate():
		return d.zone.call(t, method, d.Value())
	}
	return d.zone.call(t, method, object.None)
}

// askOffset returns d's utcoffset or dst, or nil for None.
func (d *datetime) askOffset(t *thread, method zoneMethod) (*delta, error) {
	if z, ok := object.As[timezone](object.ValueOf(d.zone)); ok && method == utcoffset {
		return z.offset, nil
	}
	v, err := d.ask(t, method)
	if err != nil || v.IsNone() {
		return nil, err
	}
	offset, ok := object.As[delta](v)
	if !ok {
		return nil, t.TypeError("tzinfo.%s() must return None or timedelta, not '%s'", method, v.TypeName())
	}
	return offset, checkOffset(t, offset)
}

func checkOffset(t *thread, offset *delta) error {
	if offset.days == 0 || offset.days == -1 && offset.micros > 0 {
		return nil
	}
	return t.ValueError("offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24), not %s",
		ops.Describe(t, offset.Value()))
}

// offset returns how far d is ahead of UTC, if it knows.
func (d *datetime) offset(t *thread) (micros int64, isAware bool, _ error) {
	offset, err := d.askOffset(t, utcoffset)
	if offset == nil || err != nil {
		return 0, false, err
	}
	return offset.total(), true, nil
}

// offsetInFold is offset for d with its fold replaced.
func (d *datetime) offsetInFold(t *thread, fold bool) (micros int64, isAware bool, _ error) {
	if d.fold != fold && d.hasDate() && d.zone != nil && d.zone.Type() != timezoneType {
		d = newDatetime(t, datetimeType, reading{d.civil, clock{d.micros, d.zone, fold}})
	}
	return d.offset(t)
}

func (d *datetime) zoneName(t *thread) (value, error) {
	name, err := d.ask(t, tzname)
	if err == nil && !name.IsNone() && !name.IsA(object.StrType) {
		err = t.TypeError("tzinfo.tzname() must return None or a string, not '%s'", name.TypeName())
	}
	return name, err
}

func (*tzinfo) Members() []member {
	list := []member{
		def.Text("__doc__", "The base class of time zones."),
		def.BlankNew(),
		def.Func2("fromutc(self, dt, /)", guessFromUTC),
		def.Func1("__reduce__(self, /)", reduceZone),
	}
	for _, method := range [...]zoneMethod{utcoffset, dst, tzname} {
		list = append(list, def.Func2(method.String()+"(self, dt, /)", func(t *thread, _, _ value) (value, error) {
			return nothing, t.Raise(object.NotImplementedError, "a tzinfo subclass must implement %s()", method)
		}))
	}
	return list
}

func reduceZone(t *thread, self value) (value, error) {
	args := object.EmptyTuple.Value()
	get, err := ops.LookupAttr(t, self, t.Intern("__getinitargs__"))
	if err == nil && !get.IsNothing() {
		args, err = t.Call(get)
	}
	if err != nil {
		return nothing, err
	}
	defer t.Release(t.Hold(args))
	state, err := ops.CallMethod(t, self, "__getstate__")
	if err != nil {
		return nothing, err
	}
	return t.Tuple(self.Type().Value(), args, state), nil
}

// own checks the argument of fromutc.
func (z *tzinfo) own(t *thread, v value) (*datetime, error) {
	d, ok := object.As[datetime](v)
	if !ok {
		return nil, t.TypeError("fromutc: argument must be a datetime")
	}
	if d.zone != z {
		return nil, t.ValueError("fromutc: dt.tzinfo is not self")
	}
	return d, nil
}

// guessFromUTC serves any zone whose standard offset never changes.
func guessFromUTC(t *thread, z *tzinfo, v value) (value, error) {
	d, err := z.own(t, v)
	require := func(method zoneMethod, complaint string) int64 {
		var offset *delta
		if err == nil {
			if offset, err = d.askOffset(t, method); err == nil && offset == nil {
				err = t.ValueError("fromutc: %s", complaint)
			}
		}
		if err != nil {
			return 0
		}
		return offset.total()
	}
	standard := require(utcoffset, "non-None utcoffset() result required") - require(dst, "non-None dst() result required")
	if err == nil {
		v, err = d.later(t, spanOf(0, standard))
	}
	if err == nil {
		d, err = z.own(t, v)
	}
	if saving := require(dst, "tz.dst() gave inconsistent results; cannot convert"); saving != 0 {
		return d.later(t, spanOf(0, saving))
	}
	return v, err
}

// A timezone has a fixed offset.
type timezone struct {
	tzinfo
	offset *delta
	name   value // or nothing
}

var timezoneType = object.Declare[timezone]("datetime.timezone", tzinfoType, 0)

func (z *timezone) Trace(w *object.Walker) { w.Add(object.ValueOf(z.offset), z.name) }

func sharedZone(micros int64) *timezone {
	z := object.NewShared[timezone](timezoneType)
	z.offset = sharedDelta(0, micros)
	return z
}

var utc = sync.OnceValue(func() *timezone { return sharedZone(0) })

func newTimezone(t *thread, offset *delta, name value) (*tzinfo, error) {
	if name.IsNothing() && offset.span == (span{}) {
		return &utc().tzinfo, nil
	}
	z := object.New[timezone](t, timezoneType)
	z.offset, z.name = offset, name
	return &z.tzinfo, checkOffset(t, offset)
}

func fixedZone(t *thread, micros int64, name value) (*tzinfo, error) {
	if micros == 0 && name.IsNothing() {
		return &utc().tzinfo, nil
	}
	offset := object.NewLeaf[delta](t, deltaType)
	offset.span = spanOf(0, micros)
	return newTimezone(t, offset, name)
}

func (z *timezone) arguments(t *thread) value {
	if z.name.IsNothing() {
		return t.Tuple(z.offset.Value())
	}
	return t.Tuple(z.offset.Value(), z.name)
}

func (z *timezone) text(t *thread) value {
	switch {
	case !z.name.IsNothing():
		return z.name
	case z.offset.total() == 0:
		return t.Str("UTC")
	}
	return t.StrFromBytes(appendOffset([]byte("UTC"), z.offset.total()))
}

// askedAbout converts the argument of utcoffset, dst or tzname, which may be None.
func askedAbout(t *thread, method zoneMethod, v value) (*datetime, error) {
	d, ok := object.As[datetime](v)
	if !ok && !v.IsNone() {
		return nil, t.TypeError("%s(dt) argument must be a datetime instance or None, not %s", method, v.TypeName())
	}
	return d, nil
}

func (*timezone) Members() []member {
	list := append(def.Comparisons(func(_ *thread, op bytecode.Comparison, a *timezone, other value) (value, error) {
		b, ok := object.As[timezone](other)
		if !ok || op != bytecode.Eq && op != bytecode.Ne {
			return object.NotImplemented, nil
		}
		return object.Bool((a.offset.span == b.offset.span) == (op == bytecode.Eq)), nil
	}),
		def.Text("__doc__", "A time zone with a fixed offset from UTC."),
		def.Bound("__new__(cls, /, offset, name=...)", func(t *thread, args []value) (value, error) {
			offset, ok := object.As[delta](args[1])
			if !ok {
				return nothing, t.TypeError("timezone() argument 1 must be datetime.timedelta, not %s", args[1].TypeName())
			}
			if !args[2].IsNothing() && !args[2].IsA(object.StrType) {
				return nothing, t.TypeError("timezone() argument 2 must be str, not %s", args[2].TypeName())
			}
			z, err := newTimezone(t, offset, args[2])
			return z.Value(), err
		}),
		def.Const("utc", utc().Value()),
		def.Const("min", sharedZone(minute-day).Value()),
		def.Const("max", sharedZone(day-minute).Value()),
		def.Func2("fromutc(self, dt, /)", func(t *thread, z *timezone, v value) (value, error) {
			d, err := z.own(t, v)
			if err != nil {
				return nothing, err
			}
			return d.later(t, z.offset.span)
		}),
		def.Func1("__hash__(self, /)", func(t *thread, z *timezone) (int64, error) { return z.offset.hash(t) }),
		def.Func1("__str__(self, /)", func(t *thread, z *timezone) (value, error) { return z.text(t), nil }),
		def.Func1("__getinitargs__(self, /)", func(t *thread, z *timezone) (value, error) { return z.arguments(t), nil }),
		def.Func1("__getstate__(self, /)", func(*thread, *timezone) (value, error) { return object.None, nil }),
		def.Func1("__repr__(self, /)", timezoneRepr),
	)
	for _, method := range [...]zoneMethod{utcoffset, dst, tzname} {
		list = append(list, def.Func2(method.String()+"(self, dt, /)", func(t *thread, z *timezone, v value) (value, error) {
			_, err := askedAbout(t, method, v)
			switch method {
			case utcoffset:
				return z.offset.Value(), err
			case tzname:
				return z.text(t), err
			}
			return object.None, err
		}))
	}
	return list
}

func timezoneRepr(t *thread, z *timezone) (value, error) {
	if z == utc() {
		return t.Str("datetime.timezone.utc"), nil
	}
	b, before := t.Builder(), "datetime.timezone("
	for _, v := range z.arguments(t).Tuple().Items {
		b.Add(before)
		if err := ops.AddRepr(t, &b, v); err != nil {
			b.Discard()
			return nothing, err
		}
		before = ", "
	}
	b.AddByte(')')
	return b.Str()
}
