package bind

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"runtime"
	"strings"
	"unicode/utf8"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A Ref is a Python value that the host holds, and that counts as the Session's memory meanwhile.
// The zero Ref is None.
type Ref struct {
	session *Session
	value   Value
	pin     *object.Pin
	handle  *handle // in place of pin, with a journal
	ticket  ticket
}

// Ref hands v to the host.
func (s *Session) Ref(v Value) Ref {
	if s.journal != nil {
		return s.journal.ref(v)
	}
	return Ref{s, v, s.Pin(v), nil, s.gate.run.Load()}
}

// In returns the value if it belongs to that Thread, else nothing.
func (r Ref) In(t *Thread) Value {
	if r.session == nil || &r.session.Thread != t {
		return nothing
	}
	return r.value
}

// IsNone reports whether the value is None.
func (r Ref) IsNone() bool { return r.value.Absent() }

// IsCallBack reports whether the current entry is inside a host call.
func (s *Session) IsCallBack() bool { return s.gate.level.Load()%levelsPerThread > 1 }

// Set binds a global.
func (s *Session) Set(name string, v any) error {
	if !isIdentifier(name) {
		return refuse(object.ValueError, "%q is not a Python name", name)
	}
	if s.journal != nil {
		return s.journal.set(name, v)
	}
	return s.Briefly(func(t *Thread) error { return s.set(t, name, v) })
}

func (s *Session) set(t *Thread, name string, v any) error {
	var modules *object.Dict
	if _, ok := s.API.Module(v); ok {
		modules = t.NewDict()
		defer t.Release(t.Hold(modules.Value()))
	}
	value, err := s.convert(t, name, v, modules)
	if err != nil {
		return within(err, "%s", name)
	}
	if s.assign(t, name, value, v); modules != nil {
		for dotted, module := range modules.All() {
			s.Modules.SetStr(t, dotted.Str(), module)
		}
	}
	return nil
}

// assign binds a global to the value that was made from source.
func (s *Session) assign(t *Thread, name string, value Value, source any) {
	s.Main.Dict.SetName(t, name, value)
	s.withdraw(t, name, declare(&s.declared, s.declaration(name, source)))
}

func (s *Session) global(t *Thread, name string) (Value, error) {
	if utf8.ValidString(name) {
		if v := s.Main.Dict.GetName(t, name); !v.IsNothing() {
			return v, nil
		}
	}
	return nothing, &mismatch{message: name + " is not defined", cause: ErrUndefined}
}

// ErrUndefined is the cause of Get's error for a name that is not bound.
var ErrUndefined = errors.New("not defined")

// Get decodes a global.
func (s *Session) Get(name string, target any) error {
	p, dst, err := destination(target)
	if err != nil {
		return err
	}
	if s.journal != nil {
		return s.journal.get(name, p, dst)
	}
	return s.Briefly(func(t *Thread) error {
		v, err := s.global(t, name)
		if err != nil {
			return err
		}
		defer s.uncount(s.counted())
		return within(s.decode(context.Background(), p, v, dst), "%s", name)
	})
}

func destination(target any) (*plan, reflect.Value, error) {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return nil, pointer, refuse(object.TypeError, "decoding needs a pointer that is not nil, not %T", target)
	}
	p := planOf(pointer.Type().Elem())
	return p, pointer.Elem(), p.check(toGo)
}

// Decode converts the value into what target points to.
func (r Ref) Decode(target any) error {
	p, dst, err := destination(target)
	if err != nil || decodeScalar(p, r.value.OrNone(), dst) {
		return err
	}
	if r.session == nil {
		if !p.nillable() && p.form != formRef {
			return expected(p.typ.String(), object.None)
		}
		dst.SetZero()
		return nil
	}
	if j := r.session.journal; j != nil {
		return j.look(r, func(_ *Thread, v Value) error { return j.decode(context.Background(), p, v, dst) })
	}
	return r.briefly(func(*Thread) error { return r.session.DecodeInto(context.Background(), r.value, target) })
}

// DecodeInto is Decode inside an entry. ctx is for the iterators that it makes.
func (s *Session) DecodeInto(ctx context.Context, v Value, target any) error {
	p, dst, err := destination(target)
	if err != nil {
		return err
	}
	defer s.uncount(s.counted())
	return s.decode(ctx, p, v, dst)
}

func (r Ref) briefly(work func(*Thread) error) error {
	defer runtime.KeepAlive(r.pin)
	return r.session.do(context.Background(), r.ticket, true, work)
}

// Repr returns repr() of the value.
func (r Ref) Repr() (text string, err error) {
	if r.IsNone() {
		return "None", nil
	}
	repr := func(t *Thread, v Value) error {
		s, err := ops.Repr(t, v)
		if err == nil {
			text = strings.ToValidUTF8(s.String(), "\uFFFD")
		}
		return err
	}
	j := r.session.journal
	if j == nil {
		err = r.briefly(func(t *Thread) error { return repr(t, r.value) })
		return text, err
	}
	err = j.look(r, func(t *Thread, v Value) error {
		if w := r.session.survey([]Value{v}); !w.object.IsNothing() || w.err != nil { // even a plain repr hands out an id
			if err := j.mayChange(w.object.OrNone()); err != nil {
				return err
			}
		}
		return repr(t, v)
	})
	return text, err
}

// function returns a Go func that calls the value.
func (r Ref) function(p *plan) reflect.Value {
	if fn := r.direct(p); fn != nil && r.session.journal == nil {
		return reflect.ValueOf(fn)
	}
	s, sig := r.session, p.signature
	noError := reflect.Zero(errorType())
	return reflect.MakeFunc(p.typ, func(in []reflect.Value) []reflect.Value {
		ctx := context.Background()
		if sig.context {
			if given, ok := reflect.TypeAssert[context.Context](in[0]); ok {
				ctx = given
			}
			in = in[1:]
		}
		out := []reflect.Value{noError, noError}
		if sig.result != nil {
			out[0] = reflect.New(sig.result.typ).Elem()
		}
		var err error
		if s.journal != nil {
			err = s.journal.callFunc(ctx, r, sig, in, out[0])
		} else {
			err = s.do(ctx, r.ticket, false, func(t *Thread) error { return r.call(ctx, t, sig, in, out[0]) })
		}
		if err != nil {
			if out[1] = reflect.ValueOf(err); sig.result != nil {
				out[0].SetZero()
			}
		}
		runtime.KeepAlive(r.pin)
		return out[1-sig.results:]
	})
}

func (r *Ref) call(ctx context.Context, t *Thread, sig *signature, in []reflect.Value, result reflect.Value) error {
	s := r.session
	mark := t.Hold(r.value)
	defer t.Release(mark)
	room, pushed := t.PushArgs(1 + len(sig.params))
	defer t.PopArgs(room, pushed)
	room[0] = object.None // so that it counts as in use while the first argument is converted
	args, err := s.encodeArguments(sig, in, room[1:1])
	if err != nil {
		return err
	}
	v, err := s.callAndAwait(r.value, args, sig.awaits())
	if err != nil || sig.result == nil || decodeScalar(sig.result, v, result) {
		return err
	}
	defer s.uncount(s.counted())
	return within(s.decode(ctx, sig.result, v, result), "result")
}

// awaits reports whether a coroutine that Python returns is run for its result, and not handed over.
func (s *signature) awaits() bool { return s.result == nil || s.result.form != formRef }

// encodeArguments appends to args, and holds them for the caller to release.
func (s *Session) encodeArguments(sig *signature, in []reflect.Value, args []Value) (_ []Value, err error) {
	for i := 0; i < len(sig.params) || sig.rest != nil && i-len(sig.params) < in[len(sig.params)].Len(); i++ {
		var arg Value
		if i < len(sig.params) {
			arg, err = s.encode(sig.params[i], in[i], "callback")
		} else {
			arg, err = s.encode(sig.rest, in[len(sig.params)].Index(i-len(sig.params)), "callback")
		}
		if err != nil {
			return nil, within(err, "argument %d", i+1)
		}
		s.Hold(arg)
		args = append(args, arg)
	}
	return args, nil
}

// All iterates over the value in one run, in which each call of yield is a host call. An error ends it.
func (r Ref) All(ctx context.Context, yield func(Ref, error) bool) {
	if r.session != nil && r.session.journal != nil {
		if err := r.session.journal.each(ctx, r, func(item Ref) bool { return yield(item, nil) }); err != nil {
			yield(Ref{}, err)
		}
		return
	}
	var item Ref
	keep := func(v Value) error {
		item = r.session.Ref(v)
		return nil
	}
	if err := r.each(ctx, keep, func() bool { return yield(item, nil) }); err != nil {
		yield(Ref{}, err)
	}
}

// sequence returns an iter.Seq2 of items and errors over the value.
func (r Ref) sequence(ctx context.Context, p *plan) reflect.Value {
	return reflect.MakeFunc(p.typ, func(in []reflect.Value) []reflect.Value {
		s, yield, n := r.session, in[0], 0
		item := reflect.New(p.elem.typ).Elem()
		convert := func(v Value) error {
			defer s.uncount(s.counted())
			item.SetZero()
			if n++; decodeScalar(p.elem, v, item) {
				return nil
			}
			return within(s.decode(ctx, p.elem, v, item), "[%d]", n-1)
		}
		body := func() bool { return yield.Call([]reflect.Value{item, reflect.Zero(errorType())})[0].Bool() }
		var err error
		if s.journal == nil {
			err = r.each(ctx, convert, body)
		} else if failed := s.journal.each(ctx, r, func(next Ref) bool {
			item.SetZero()
			err, n = within(next.Decode(item.Addr().Interface()), "[%d]", n), n+1
			return err == nil && body()
		}); failed != nil {
			err = failed
		}
		if err != nil {
			yield.Call([]reflect.Value{reflect.Zero(p.elem.typ), reflect.ValueOf(err)})
		}
		return nil
	})
}

// each calls convert inside the gate and then body outside it, for each item. Once body has asked to
// stop, there is nobody to return an error to.
func (r Ref) each(ctx context.Context, convert func(Value) error, body func() bool) (err error) {
	s := r.session
	if s == nil {
		return expected("an iterable", object.None)
	}
	var e entry
	if err = s.enter(ctx, r.ticket, false, &e); err != nil {
		return err
	}
	stopped := false
	defer func() {
		e.unheard = stopped
		s.leave(&e, &err)
	}()
	defer s.Release(s.Hold(r.value))
	var it, item Value
	advance := func(t *Thread) (err error) {
		if it.IsNothing() {
			if it, err = ops.Iter(t, r.value); err != nil {
				return err
			}
			t.Hold(it)
		}
		if err = t.Poll(); err != nil { // the body can be slow
			return err
		}
		if item, err = ops.Next(t, it); item.IsNothing() || err != nil {
			return err
		}
		return convert(item)
	}
	for !stopped {
		if err = s.Attempt(advance); err != nil || item.IsNothing() {
			break
		}
		s.runBody(func() { stopped = !body() })
	}
	if it.IsNothing() {
		return err
	}
	return cmp.Or(err, s.Attempt(func(*Thread) error { return s.closeGenerator(it) }))
}

func (s *Session) closeGenerator(it Value) error {
	if it.Kind() != object.KindGenerator {
		return nil
	}
	_, err := s.Engine.Close(it.Generator())
	if raised, ok := err.(*object.Exception); ok {
		s.Unraisable("Exception ignored while closing a generator:", raised)
		return nil
	}
	return err
}

// runBody runs the body of the host's loop, whose panics are the host's own.
func (s *Session) runBody(body func()) {
	s.Host.SaveFiles()
	defer s.gate.close(s.openGate())
	s.gate.trampoline(body)
}
