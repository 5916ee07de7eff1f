package bind

import (
	"context"
	"reflect"

	"github.com/coil/coil/internal/object"
)

// A hostFunc is a Go func that a script can call.
type hostFunc struct {
	session *Session
	name    string
	path    string // with its module, if it has one
	slot    string // the path under which the host has Set it, if it was not inside some value
	fn      reflect.Value
	*signature
	spare []reflect.Value // zeroed arguments, unless a call has them
}

func (e *encoder) function(p *plan, fn reflect.Value) Value {
	f := &hostFunc{session: e.Session, name: e.name, path: e.name, fn: reflect.ValueOf(fn.Interface()), signature: p.signature}
	v := e.t.NewBuiltin(f.name, f.native())
	v.Builtin().Description = f
	return e.handle(v)
}

func (f *hostFunc) native() object.NativeFunc {
	if f.async {
		return f.coroutine
	}
	return f.call
}

func (f *hostFunc) call(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	s := f.session
	defer s.uncount(s.counted())
	if s.journal != nil {
		return s.journal.call(t, f, args, kw)
	}
	in, err := f.arguments(t, args, kw)
	if err != nil {
		return nothing, err
	}
	if err := s.countCall(); err != nil {
		return nothing, err
	}
	if f.context {
		*in[0].Addr().Interface().(*context.Context) = &callContext{Context: s.hostContext()}
	}
	var out []reflect.Value
	if err := s.callHost(f.name, func() { out = f.fn.Call(in) }); err != nil {
		return nothing, err
	}
	f.spare = in[:f.fixed()]
	clear(in[len(f.spare):])
	for _, arg := range f.spare {
		arg.SetZero()
	}
	return f.outcome(t, out, nil)
}

// fixed returns the number of Go parameters that are not variadic.
func (s *signature) fixed() int {
	if s.context {
		return len(s.params) + 1
	}
	return len(s.params)
}

// arguments converts the arguments of a call, leaving room for a context.
func (f *hostFunc) arguments(t *Thread, args []Value, kw []*object.Str) ([]reflect.Value, error) {
	in, err := f.decodeArguments(t, args, kw)
	if m, ok := err.(*mismatch); ok && f.described {
		m.message += "; the signature is " + f.name + f.Signature()
	}
	return in, raise(t, err)
}

func (f *hostFunc) decodeArguments(t *Thread, args []Value, kw []*object.Str) (_ []reflect.Value, err error) {
	if f.names != nil {
		if args, kw, err = f.arrange(args, kw); err != nil {
			return nil, err
		}
	}
	args, named := args[:len(args)-len(kw)], args[len(args)-len(kw):]
	if err := f.checkCounts(len(args), len(kw)); err != nil {
		return nil, err
	}
	in := f.spare
	if f.spare = nil; in == nil {
		in = make([]reflect.Value, f.fixed())
		for i := range in {
			in[i] = reflect.New(f.fn.Type().In(i)).Elem()
		}
	}
	s, first := f.session, len(in)-len(f.params)
	d := decoder{Session: s, t: t, ctx: t.Context(), strict: true}
	for i, arg := range args {
		p := f.rest
		if i < len(f.params) {
			if p = f.params[i]; decodeScalar(p, arg, in[first+i]) {
				continue
			}
		} else if target, err := d.allocate(p.typ); err != nil {
			return nil, err
		} else {
			in = append(in, target)
		}
		if err := d.decode(p, arg, in[first+i]); err != nil {
			if f.names != nil && i < len(f.params) {
				return nil, within(err, "%s() argument %s", f.name, f.names[i])
			}
			return nil, within(err, "%s() argument %d", f.name, i+1)
		}
	}
	if f.keywords != nil && len(args) < len(f.params) {
		return in, f.options(&d, named, kw, in[len(in)-1])
	}
	return in, nil
}

// options converts the keyword arguments into the struct that the func ends with.
func (f *hostFunc) options(d *decoder, named []Value, kw []*object.Str, dst reflect.Value) error {
	t := d.t
	var whole *object.Dict // for a struct that reads itself, and may have defaults to fill in
	if f.keywords.unmarshals != byForm && (len(kw) > 0 || dst.Kind() != reflect.Pointer) {
		whole = t.NewDict()
	}
	for i, name := range kw {
		field := f.keywords.field(name.String())
		if field == nil {
			return f.unexpected(name)
		}
		if whole != nil {
			whole.SetStr(t, name, named[i])
		} else if err := d.field(field, named[i], dst); err != nil {
			return within(err, "%s() argument %s", f.name, name)
		}
	}
	if whole == nil {
		return nil
	}
	return within(d.decode(f.params[len(f.params)-1], whole.Value(), dst), "%s() argument %d", f.name, len(f.params))
}

func (f *hostFunc) unexpected(keyword *object.Str) error {
	return refuse(object.TypeError, "%s() got an unexpected keyword argument '%s'", f.name, keyword)
}

func (f *hostFunc) wrongCount(bound string, n, given int) error {
	return refuse(object.TypeError, "%s() takes %s %s (%d given)", f.name, bound, counted(n, "positional argument"), given)
}

func (f *hostFunc) checkCounts(positional, keywords int) error {
	most := len(f.params)
	least := most
	if f.keywords != nil {
		least--
	}
	switch {
	case keywords > 0 && f.keywords == nil:
		return refuse(object.TypeError, "%s() takes no keyword arguments", f.name)
	case positional != most && least == most && f.rest == nil:
		return f.wrongCount("exactly", most, positional)
	case positional < least:
		return f.wrongCount("at least", least, positional)
	case positional > most && f.rest == nil:
		return f.wrongCount("at most", most, positional)
	case positional == most && keywords > 0:
		return refuse(object.TypeError, "%s() got its %s both by position and by keywords", f.name, f.keywords.class.Name)
	}
	return nil
}

// errorIn returns the error among a func's results, if there are any.
func (s *signature) errorIn(out []reflect.Value) error {
	if !s.fallible || len(out) == 0 || out[len(out)-1].IsZero() {
		return nil
	}
	return out[len(out)-1].Interface().(error)
}

// outcome converts what the func returned. handles is as in an encoder.
func (f *hostFunc) outcome(t *Thread, out []reflect.Value, handles *[]Value) (Value, error) {
	if err := f.errorIn(out); err != nil {
		return nothing, f.session.failure(err)
	}
	if f.result == nil {
		return object.None, nil
	}
	e := encoder{Session: f.session, t: t, name: f.name, handles: handles}
	v, err := e.encode(f.result, out[0])
	if err != nil {
		return nothing, raise(t, within(err, "%s()", f.name))
	}
	return v, nil
}
