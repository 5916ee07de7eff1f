// Package decimal implements _decimal: the types and contexts of the module decimal. The
// arithmetic is package decnum's.
package decimal

import (
	"slices"

	"github.com/coil/coil/internal/algo/decnum"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type (
	value  = object.Value
	thread = object.Thread
	member = object.Member
	calc   = decnum.Calc
	num    = decnum.Decimal
)

var nothing value

// Module is _decimal.
var Module = &def.Module{Name: "_decimal", Members: members, Init: addContexts}

func members() []member {
	list := []member{
		def.Class(decimalType),
		def.Class(contextType),
		def.Class(baseException),
		def.Const("MAX_PREC", object.Int64(decnum.MaxPrec)),
		def.Const("MAX_EMAX", object.Int64(decnum.MaxEmax)),
		def.Const("MIN_EMIN", object.Int64(decnum.MinEmin)),
		def.Const("MIN_ETINY", object.Int64(decnum.MinEtiny)),
		def.Const("IEEE_CONTEXT_MAX_BITS", object.Int(maxIEEEBits)),
		def.Const("HAVE_THREADS", object.True),
		def.Const("HAVE_CONTEXTVAR", object.True),
		def.Func0("getcontext()", current),
		def.Proc1("setcontext(c, /)", setCurrent),
		def.Func1("IEEEContext(bits, /)", ieeeContext),
	}
	for _, c := range conditions() {
		list = append(list, def.Class(c.class))
	}
	for _, name := range roundingNames {
		list = append(list, def.Text(name, name))
	}
	return list
}

// state is what one interpreter remembers.
type state struct {
	// templates are DefaultContext, BasicContext and ExtendedContext, which setcontext copies.
	templates [3]*context
	// variable is the ContextVar of the current context, and active is contextvars._active. Both are
	// nothing until a context is first needed.
	variable, active value
	// contextAt and valuesAt find the current context in active, and the dict of values in that.
	contextAt, valuesAt slotCache `copy:"zero"`
	// cached is the variable's value among values. contextvars replaces that dict, and never changes it.
	values value
	cached *context
	// atStart is the context that was current when the run began, if any, and saved its settings then.
	atStart *context
	saved   settings
	// constructed is set once the script has called Decimal.
	constructed bool
	// These are reused: no Python code runs during a calculation.
	calc     calc         `copy:"zero"`
	quick    decnum.Quick `copy:"zero"`
	operands [2]num       `copy:"zero"`
	text     [64]byte
}

func (s *state) Trace(w *object.Walker) {
	w.Add(s.variable, s.active, s.values, object.ValueOf(s.cached), object.ValueOf(s.atStart))
	for _, template := range s.templates {
		w.Add(object.ValueOf(template))
	}
}

// Checkpoint implements object.Settings. Which context is current is a setting of contextvars.
func (s *state) Checkpoint(*thread) {
	if s.atStart = nil; s.variable.IsNothing() {
		return
	}
	values, ok := object.As[object.Dict](s.currentValues())
	if !ok {
		return
	}
	for variable, v := range values.All() {
		if c, ok := object.As[context](v); ok && variable == s.variable {
			s.atStart, s.saved = c, c.settings
		}
	}
}

// Rollback implements object.Settings.
func (s *state) Rollback(*thread) {
	if s.atStart != nil {
		s.atStart.settings = s.saved
	}
}

// currentValues returns the dict of the current contextvars.Context.
func (s *state) currentValues() value {
	if running := s.contextAt.load(s.active, contextSlot); !running.IsNothing() {
		return s.valuesAt.load(running, valuesSlot)
	}
	return nothing
}

// A slotCache remembers where instances of one shape have a slot.
type slotCache struct {
	shape *object.Shape
	at    int
}

func (c *slotCache) hits(v value) bool {
	return !v.IsNothing() && v.Kind() == object.KindInstance && v.Instance().Shape == c.shape && c.at >= 0
}

func (c *slotCache) load(v value, name *object.Str) value {
	if v.Kind() != object.KindInstance {
		return object.LoadSlot(v, name)
	}
	in := v.Instance()
	if in.Shape != c.shape {
		c.shape, c.at = in.Shape, in.Shape.Find(name, true)
	}
	if c.at < 0 {
		return nothing
	}
	return *in.Slot(c.at)
}

func addContexts(t *thread, m *object.Module) error {
	for i, name := range [...]string{"DefaultContext", "BasicContext", "ExtendedContext"} {
		m.Dict.SetName(t, name, templates(t)[i].Value())
	}
	return nil
}

func templates(t *thread) *[3]*context {
	s := object.State[state](t)
	if s.templates[0] == nil {
		const usual = decnum.Invalid | decnum.DivisionByZero | decnum.Overflow
		template := func(prec int64, rounding decnum.Rounding, traps decnum.Condition) *context {
			return newContext(t, settings{Context: decnum.Context{Prec: prec, Emin: -999999, Emax: 999999, Rounding: rounding}, traps: traps})
		}
		s.templates = [3]*context{
			template(28, decnum.HalfEven, usual),
			template(9, decnum.HalfUp, usual|decnum.Underflow|decnum.Clamped),
			template(9, decnum.HalfEven, 0),
		}
	}
	return &s.templates
}

var contextSlot, valuesSlot = object.SharedStr("context"), object.SharedStr("_values")

func (s *state) connect(t *thread) (err error) {
	if s.variable.IsNothing() {
		if s.active, err = ops.ImportAttr(t, "contextvars", "_active"); err == nil {
			s.variable, err = ops.CallImported(t, "contextvars", "_pinned", t.Str("current_context"))
		}
		if err != nil {
			s.variable = nothing
		}
	}
	return err
}

// Prepare implements object.Preparer. On CPython, the first Decimal brings the current context into being.
func (s *state) Prepare(t *thread) error {
	if !s.constructed {
		return s.connect(t)
	}
	_, err := s.current(t)
	if err == nil {
		_, err = s.current(t) // finding it is what caches it
	}
	return err
}

// current is getcontext().
func current(t *thread) (*context, error) { return object.State[state](t).current(t) }

// unchanged returns the current context if it is found just as it last was, and else nil.
func (s *state) unchanged() *context {
	if s.cached == nil || !s.contextAt.hits(s.active) {
		return nil
	}
	running := *s.active.Instance().Slot(s.contextAt.at)
	if !s.valuesAt.hits(running) || *running.Instance().Slot(s.valuesAt.at) != s.values {
		return nil
	}
	return s.cached
}

// current reads the slots of contextvars directly, since every operator needs it.
func (s *state) current(t *thread) (*context, error) {
	if c := s.unchanged(); c != nil {
		return c, nil
	}
	if err := s.connect(t); err != nil {
		return nil, err
	}
	values := s.currentValues()
	if values == s.values && !values.IsNothing() {
		return s.cached, nil
	}
	v, err := ops.CallMethod(t, s.variable, "get", object.None)
	if err != nil {
		return nil, err
	}
	c, ok := object.As[context](v)
	if ok {
		s.values, s.cached = values, c
		return c, nil
	}
	c = freshCopy(t, templates(t)[0])
	return c, setCurrent(t, c.Value())
}

func setCurrent(t *thread, v value) error {
	c, ok := object.As[context](v)
	if !ok {
		return t.TypeError("argument must be a context")
	}
	if slices.Contains(templates(t)[:], c) {
		c = freshCopy(t, c)
	}
	s := object.State[state](t)
	err := s.connect(t)
	if err == nil {
		_, err = ops.CallMethod(t, s.variable, "set", c.Value())
	}
	return err
}

// chosen gives the context that an optional argument names.
func chosen(t *thread, v value) (*context, error) {
	if v.Absent() {
		return current(t)
	}
	if c, ok := object.As[context](v); ok {
		return c, nil
	}
	return nil, t.TypeError("optional argument must be a context")
}

// under runs f with the given settings, and reports the conditions that it raised.
func under[R any](t *thread, settings decnum.Context, f func(*calc) R) (r R, raised decnum.Condition, err error) {
	defer decnum.Catch(&err)
	s := object.State[state](t)
	c := &s.calc
	c.Context, c.Meter, c.Raised, c.Quick = settings, t, 0, &s.quick
	r = f(c)
	return r, c.Raised, nil
}

// exactly runs work that needs no context.
func exactly[R any](t *thread, f func(*calc) R) (R, error) {
	r, _, err := under(t, decnum.Widest(), f)
	return r, err
}

// compute runs f in a context, and signals what it raised there.
func compute[R any](t *thread, in *context, f func(*calc) R) (R, error) {
	r, raised, err := under(t, in.Context, f)
	if err == nil && raised != 0 {
		err = in.signal(t, raised)
	}
	return r, err
}

// evaluate is compute for a result that is a Decimal.
func evaluate(t *thread, in *context, f func(*calc) num) (value, error) {
	n, err := compute(t, in, f)
	return newDecimal(t, decimalType, n), err
}
