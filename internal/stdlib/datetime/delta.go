package datetime

import (
	"cmp"
	"math"
	"strconv"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A span is a length of time. Its micros are from 0 up to a day; all of it would not fit an int64.
type span struct{ days, micros int64 }

func spanOf(days, micros int64) span {
	more, micros := floorDivMod(micros, day)
	return span{days + more, micros}
}

func (s span) negated() span { return spanOf(-s.days, -s.micros) }

// total is s in microseconds, if s is short.
func (s span) total() int64 { return s.days*day + s.micros }

// isShort reports whether s is less than about 270,000 years, so that total does not overflow.
func (s span) isShort() bool { return s.days > -100_000_000 && s.days < 100_000_000 }

func (s span) parts() [3]value {
	return [3]value{object.Int64(s.days), object.Int64(s.micros / second), object.Int64(s.micros % second)}
}

func (s span) hash(t *thread) (int64, error) {
	parts := s.parts()
	return t.HashItems(parts[:])
}

type delta struct {
	object.Header
	span
}

var deltaType = object.Declare[delta]("datetime.timedelta", object.ObjectType, object.Subclassable)

const mostDays = 999_999_999

func (*delta) Trace(*object.Walker) {}

func sharedDelta(days, micros int64) *delta {
	d := object.NewShared[delta](deltaType)
	d.span = spanOf(days, micros)
	return d
}

func newDelta(t *thread, cls *object.Type, s span) (value, error) {
	if s.days < -mostDays || s.days > mostDays {
		return nothing, t.Raise(object.OverflowError, "days=%d; must have magnitude <= %d", s.days, mostDays)
	}
	d := object.NewLeaf[delta](t, cls)
	d.span = s
	return d.Value(), nil
}

func asSpan(v value) (span, bool) {
	if d, ok := object.As[delta](v); ok {
		return d.span, true
	}
	return span{}, false
}

func (*delta) Members() []member {
	field := func(name string, i int) member {
		return intGetter(name, func(self value) int64 {
			s, _ := asSpan(self)
			return s.parts()[i].Int()
		})
	}
	unary := func(name string, f func(span) span) member {
		return def.Func1(name+"(self, /)", func(t *thread, d *delta) (value, error) { return newDelta(t, deltaType, f(d.span)) })
	}
	list := append(def.Comparisons(compareDeltas),
		def.Text("__doc__", "The difference between two dates or datetimes."),
		def.Bound("__new__(cls, /, days=..., seconds=..., microseconds=..., milliseconds=..., minutes=..., hours=..., weeks=...)", constructDelta),
		def.Const("min", sharedDelta(-mostDays, 0).Value()),
		def.Const("max", sharedDelta(mostDays, day-1).Value()),
		def.Const("resolution", sharedDelta(0, 1).Value()),
		field("days", 0), field("seconds", 1), field("microseconds", 2),
		def.Func1("total_seconds(self, /)", func(t *thread, d *delta) (value, error) {
			c := calculation{t: t}
			return c.finish(c.do(bytecode.TrueDiv, c.micros(d.span), object.Int(second)))
		}),
		def.Func1("__repr__(self, /)", deltaRepr),
		def.Func1("__str__(self, /)", deltaText),
		def.Func1("__reduce__(self, /)", func(t *thread, d *delta) (value, error) {
			parts := d.parts()
			return t.Tuple(d.Type().Value(), t.Tuple(parts[:]...)), nil
		}),
		def.Func1("__hash__(self, /)", func(t *thread, d *delta) (int64, error) { return d.hash(t) }),
		def.Func1("__bool__(self, /)", func(_ *thread, d *delta) (bool, error) { return d.span != span{}, nil }),
		unary("__neg__", span.negated),
		unary("__pos__", func(s span) span { return s }),
		unary("__abs__", func(s span) span {
			if s.days < 0 {
				return s.negated()
			}
			return s
		}),
	)
	for _, op := range []bytecode.Operator{
		bytecode.Add, bytecode.Sub, bytecode.Mul, bytecode.TrueDiv, bytecode.FloorDiv, bytecode.Mod, bytecode.DivMod,
	} {
		list = append(list,
			def.Operator(object.Forward(op).String(), func(t *thread, a, b value) (value, error) { return operate(t, op, a, b) }),
			def.Operator(object.Reflected(op).String(), func(t *thread, b, a value) (value, error) { return operate(t, op, a, b) }))
	}
	return list
}

func compareDeltas(_ *thread, op bytecode.Comparison, a *delta, other value) (value, error) {
	b, ok := asSpan(other)
	if !ok {
		return object.NotImplemented, nil
	}
	return object.Bool(op.Holds(cmp.Or(cmp.Compare(a.days, b.days), cmp.Compare(a.micros, b.micros)))), nil
}

// units are in the order of timedelta's parameters.
var units = [...]struct {
	name   string
	length int64
}{{"days", day}, {"seconds", second}, {"microseconds", 1}, {"milliseconds", 1000}, {"minutes", minute}, {"hours", hour}, {"weeks", 7 * day}}

func constructDelta(t *thread, args []value) (value, error) {
	cls, amounts := args[0].Class(), args[1:]
	var total int64
	for i, amount := range amounts {
		if amount.IsNothing() {
			continue
		}
		part, fits := ops.MulInts(amount.Int(), units[i].length)
		if !amount.IsInt() || !fits || part < -1<<59 || part > 1<<59 {
			return sumAmounts(t, cls, amounts)
		}
		total += part
	}
	return newDelta(t, cls, spanOf(0, total))
}

// sumAmounts adds up ints of any size and floats, the smallest unit first, and rounds once.
func sumAmounts(t *thread, cls *object.Type, amounts []value) (value, error) {
	c, total, crumbs := calculation{t: t}, object.Int(0), 0.0
	for _, i := range [...]int{2, 3, 1, 4, 5, 0, 6} {
		amount, unit := amounts[i], units[i]
		if amount.IsNothing() {
			continue
		}
		if f, ok := amount.AsFloat(); ok {
			whole, fraction := math.Modf(f)
			micros, crumb := math.Modf(fraction * float64(unit.length))
			amount, crumbs = c.integer(whole), crumbs+crumb
			total = c.do(bytecode.Add, total, c.integer(micros))
		} else if !amount.IsA(object.IntType) {
			return nothing, t.TypeError("unsupported type for timedelta %s component: %s", unit.name, amount.TypeName())
		}
		total = c.do(bytecode.Add, total, c.do(bytecode.Mul, amount, object.Int64(unit.length)))
	}
	// A tie goes to the even total, so the crumbs are rounded together with its last bit.
	odd := float64(c.do(bytecode.And, total, object.Int(1)).Int())
	return c.delta(cls, c.do(bytecode.Add, total, c.integer(math.RoundToEven(crumbs+odd)-odd)))
}

// operate is a op b, where at least one is a timedelta.
func operate(t *thread, op bytecode.Operator, a, b value) (value, error) {
	x, isLeft := asSpan(a)
	y, isRight := asSpan(b)
	c := calculation{t: t}
	switch {
	case !isLeft && op == bytecode.Mul:
		return scale(t, op, y, a)
	case !isLeft:
	case !isRight:
		return scale(t, op, x, b)
	case op == bytecode.Add:
		return newDelta(t, deltaType, spanOf(x.days+y.days, x.micros+y.micros))
	case op == bytecode.Sub:
		return newDelta(t, deltaType, spanOf(x.days-y.days, x.micros-y.micros))
	case op == bytecode.TrueDiv, op == bytecode.FloorDiv:
		return c.finish(c.do(op, c.micros(x), c.micros(y)))
	case op == bytecode.Mod:
		return c.delta(deltaType, c.do(op, c.micros(x), c.micros(y)))
	case op == bytecode.DivMod:
		rest, _ := c.delta(deltaType, c.do(bytecode.Mod, c.micros(x), c.micros(y)))
		return c.finish(t.Pair(c.do(bytecode.FloorDiv, c.micros(x), c.micros(y)), rest))
	}
	return object.NotImplemented, nil
}

// scale multiplies or divides s by a number.
func scale(t *thread, op bytecode.Operator, s span, by value) (value, error) {
	c, isInt := calculation{t: t}, by.IsA(object.IntType)
	switch {
	case isInt && (op == bytecode.Mul || op == bytecode.FloorDiv):
		return c.delta(deltaType, c.do(op, c.micros(s), by))
	case isInt && op == bytecode.TrueDiv:
		return c.delta(deltaType, c.nearest(c.micros(s), by))
	case !by.IsA(object.FloatType) || op != bytecode.Mul && op != bytecode.TrueDiv:
		return object.NotImplemented, nil
	}
	ratio, err := ops.CallMethod(t, by, "as_integer_ratio")
	if err != nil {
		return nothing, err
	}
	terms, ok := object.As[object.Tuple](ratio)
	if !ok {
		return nothing, t.TypeError("unexpected return type from as_integer_ratio(): expected tuple, not '%s'", ratio.TypeName())
	}
	if len(terms.Items) != 2 {
		return nothing, t.ValueError("as_integer_ratio() must return a 2-tuple")
	}
	top, bottom := terms.Items[0], terms.Items[1]
	if op == bytecode.TrueDiv {
		top, bottom = bottom, top
	}
	return c.delta(deltaType, c.nearest(c.do(bytecode.Mul, c.micros(s), top), bottom))
}

// A calculation works on Python's ints, which have any size. After its first error, every result is 0.
type calculation struct {
	t   *thread
	err error
}

func (c *calculation) do(op bytecode.Operator, a, b value) (v value) {
	if c.err == nil {
		if v, c.err = ops.Binary(c.t, op, a, b); c.err == nil {
			return v
		}
	}
	return object.Int(0)
}

func (c *calculation) finish(v value) (value, error) { return v, c.err }

// integer converts a float that is whole, if it is finite.
func (c *calculation) integer(f float64) (v value) {
	if math.Abs(f) < 1<<62 {
		return object.Int64(int64(f))
	}
	if c.err == nil {
		if v, c.err = c.t.Call(object.IntType.Value(), object.Float(f)); c.err == nil {
			return v
		}
	}
	return object.Int(0)
}

func (c *calculation) micros(s span) value {
	if s.isShort() {
		return object.Int64(s.total())
	}
	return c.do(bytecode.Add, c.do(bytecode.Mul, object.Int64(s.days), object.Int64(day)), object.Int64(s.micros))
}

// nearest divides, sending a tie to the even quotient.
func (c *calculation) nearest(top, bottom value) value {
	top, bottom = c.do(bytecode.Add, c.do(bytecode.Add, top, top), bottom), c.do(bytecode.Add, bottom, bottom)
	quotient := c.do(bytecode.FloorDiv, top, bottom)
	if c.do(bytecode.Mod, top, bottom) == object.Int(0) {
		return c.do(bytecode.And, quotient, object.Int(-2))
	}
	return quotient
}

// delta finishes with a timedelta of so many microseconds.
func (c *calculation) delta(cls *object.Type, micros value) (v value, _ error) {
	if micros.IsInt() && c.err == nil {
		return newDelta(c.t, cls, spanOf(0, micros.Int()))
	}
	days, fits := c.do(bytecode.FloorDiv, micros, object.Int64(day)).AsInt()
	rest, isInt := c.do(bytecode.Mod, micros, object.Int64(day)).AsInt()
	switch {
	case c.err != nil:
	case !isInt:
		c.err = c.t.TypeError("a timedelta needs a whole number of microseconds, not %s", micros.TypeName())
	case !fits || days != int64(int32(days)):
		c.err = c.t.Raise(object.OverflowError, "Python int too large to convert to C int")
	default:
		v, c.err = newDelta(c.t, cls, spanOf(days, rest))
	}
	return v, c.err
}

func deltaRepr(t *thread, d *delta) (value, error) {
	text, before := append([]byte(d.Type().MessageName()), '('), ""
	for i, n := range d.parts() {
		if n.Int() != 0 {
			text, before = strconv.AppendInt(append(text, before+units[i].name+"="...), n.Int(), 10), ", "
		}
	}
	if before == "" {
		text = append(text, '0')
	}
	return t.StrFromBytes(append(text, ')')), nil
}

func deltaText(t *thread, d *delta) (value, error) {
	text := make([]byte, 0, 48)
	switch d.days {
	case 0:
	case 1, -1:
		text = append(strconv.AppendInt(text, d.days, 10), " day, "...)
	default:
		text = append(strconv.AppendInt(text, d.days, 10), " days, "...)
	}
	var room [clockLength]byte
	clock := appendClock(room[:0], d.micros)[:autoLength(d.micros)]
	if clock[0] == '0' {
		clock = clock[1:]
	}
	return t.StrFromBytes(append(text, clock...)), nil
}
