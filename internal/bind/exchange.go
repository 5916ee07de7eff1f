package bind

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/journal"
	"github.com/coil/coil/internal/object"
)

// This file has the host calls of a Journaled. A Call event is committed before the function runs, and
// its Result before the script goes on. The script gets what is read back from the Result, live too.

// ErrSuspend is a host function's request to pause the run.
var ErrSuspend = errors.New("coil: the run is suspended")

// A suspension is the error of a run that was paused.
type suspension struct{ error }

func (s *suspension) Unwrap() error { return s.error }

// A callContext is the context of one call.
type callContext struct {
	context.Context
	id atomic.Pointer[string] // without a journal, made up when it is first asked for
}

type callKey struct{}

func (c *callContext) Value(key any) any {
	if key == (callKey{}) {
		return c
	}
	return c.Context.Value(key)
}

// CallID returns the id of the host call that a context belongs to, or "".
func CallID(ctx context.Context) string {
	c, ok := ctx.Value(callKey{}).(*callContext)
	if !ok {
		return ""
	}
	if c.id.Load() == nil {
		c.id.CompareAndSwap(nil, new(host.UniqueText()))
	}
	return *c.id.Load()
}

func (j *Journaled) callContext(ctx context.Context, number uint64) context.Context {
	c := &callContext{Context: ctx}
	c.id.Store(new(fmt.Sprintf("%s-%d-%d", j.id, j.entry, number)))
	return c
}

// digest describes the arguments of a call.
func (j *Journaled) digest(t *Thread, name string, args []Value, kw []*object.Str) (string, error) {
	if j.recorder.Observing {
		return "", t.Raise(object.RuntimeError, "with a journal, %s() cannot be called while the host converts a value", name)
	}
	w := j.session.survey(args)
	for _, keyword := range kw {
		w.out = w.out.Text(keyword.String())
	}
	return w.digest(), w.err
}

// announce records or replays the start of a call. The count of handles shows a host function that has
// come to take a func or a Value where it did not, which would shift their ids.
func (j *Journaled) announce(name, digest string) (number uint64, replayed bool, err error) {
	r := &j.recorder
	j.calls++
	fields, replayed := r.Take(journal.Call)
	if !replayed {
		r.Add(journal.Call, journal.Data(nil).Uint(j.calls).Text(name).Text(digest).Uint(j.refs))
	} else if number, recorded := fields.Uint(), fields.Text(); number != j.calls || recorded != name {
		r.Differ("call %d is of %s() where the journal has %s()", j.calls, name, recorded)
	} else if fields.Text() != digest || fields.Uint() != j.refs {
		r.Differ("call %d, of %s(), has other arguments than the journal has", j.calls, name)
	}
	return j.calls, replayed, j.session.Stopped()
}

// exchange makes a synchronous call, unless the journal has its answer. One that is made again finds its
// earlier call-backs in the journal, and replays them by making them.
func (j *Journaled) exchange(name, digest string, call func(number uint64) (journal.Data, error)) (*journal.Reader, error) {
	s, r := j.session, &j.recorder
	number, answered, err := j.announce(name, digest)
	if err != nil {
		return nil, err
	}
	if answered && !j.replayed.Finished {
		_, isOpen := j.replayed.Open[number]
		answered = !isOpen
	}
	var answer journal.Data
	if answered {
		err = j.replayCallBacks(name)
	} else if err = r.Commit(); err == nil {
		if r.Live() {
			j.launch()
		}
		answer, err = call(number)
	}
	if err != nil {
		return nil, s.Stop(err)
	}
	return j.conclude(number, answer)
}

func (j *Journaled) replayCallBacks(name string) error {
	s, r := j.session, &j.recorder
	return s.callHost(name, func() {
		for kind, _ := r.Peek(); kind == journal.CallBack && s.Stopped() == nil; kind, _ = r.Peek() {
			fields, _ := r.Take(journal.CallBack)
			_ = j.admitted(context.Background(), s.gate.run.Load(), func(ctx context.Context, level int64) error {
				return j.execute(ctx, level, request{data: fields.Rest}).err // the host function dealt with it
			})
		}
	})
}

// conclude records the answer to a call, or replays it if that is nil.
func (j *Journaled) conclude(number uint64, answer journal.Data) (*journal.Reader, error) {
	r := &j.recorder
	fields, replayed := r.Take(journal.Result)
	if !replayed && answer != nil {
		r.Add(journal.Result, append(journal.Data(nil).Uint(number), answer...))
		fields.Rest = answer
		_ = r.Commit() // a failure stops the run
	} else if fields.Uint() != number {
		r.Differ("call %d ends where another does in the journal", number)
	}
	return &fields, j.session.Stopped()
}

// call is hostFunc.call with a journal.
func (j *Journaled) call(t *Thread, f *hostFunc, args []Value, kw []*object.Str) (Value, error) {
	s := j.session
	if t.Scheduler != nil && !j.recorder.Observing { // no tick ends a turn, so one that polls the host must give way here
		if err := t.Sleep(0); err != nil {
			return nothing, err
		}
	}
	digest, err := j.digest(t, f.name, args, kw)
	if err != nil {
		return nothing, err
	}
	in, err := f.arguments(t, args, kw)
	if err == nil {
		err = s.countCall()
	}
	if err != nil {
		return nothing, err
	}
	var out []reflect.Value
	answer, err := j.exchange(f.path, digest, func(number uint64) (journal.Data, error) {
		if f.context {
			in[0].Set(reflect.ValueOf(j.callContext(s.hostContext(), number)))
		}
		if err := s.callHost(f.name, func() { out = f.fn.Call(in) }); err != nil {
			return nil, err
		}
		return j.answer(t.Context(), f, out)
	})
	if err != nil {
		return nothing, err
	}
	return j.outcome(t, answer, f.errorIn(out))
}

// answer returns the stored form of what a func returned: whether it failed, and a value. Its own error is
// a reason to stop the run.
func (j *Journaled) answer(ctx context.Context, f *hostFunc, out []reflect.Value) (journal.Data, error) {
	if err := f.errorIn(out); err != nil {
		if stop := stopFor(err); stop != nil {
			return nil, stop
		}
		return append(journal.Data(nil).Bool(true), j.storeError(err)...), nil
	} else if f.result == nil {
		return journal.Data(nil).Bool(false).Byte(tagNone), nil
	}
	data, err := j.draft(ctx, func(d *Session) (Value, error) { return d.encode(f.result, out[0], f.name) })
	if m, ok := within(err, "%s()", f.name).(*mismatch); ok {
		return journal.Data(nil).Bool(true).Byte(tagError).Uint(0).Text(m.class.Name).Text(m.describe()).Text(m.describe()), nil
	}
	return append(journal.Data(nil).Bool(false), data...), err
}

func (j *Journaled) storeError(err error) journal.Data {
	class, message, raised := j.session.API.Requested(err)
	id := uint64(0)
	if raised.session == j.session {
		id = raised.handle.id
	}
	return journal.Data{tagError}.Uint(id).Text(class).Text(message).Text(fmt.Sprint(err))
}

// outcome is hostFunc.outcome from an answer. cause is nil in a replay.
func (j *Journaled) outcome(t *Thread, answer *journal.Reader, cause error) (Value, error) {
	failed := answer.Bool()
	v, err := j.load(answer)
	if err != nil || !failed {
		return v, err
	}
	raised, ok := object.As[object.Exception](v)
	if !ok {
		return nothing, j.damaged()
	} else if raised.Traceback != nil {
		return nothing, raised
	}
	return nothing, attach(t, raised, cause)
}

// start begins an asynchronous call. In a replay it is held, and launched only if the journal ends first.
func (j *Journaled) start(ctx context.Context, call *asyncCall, launch func(context.Context)) {
	number, replayed, err := j.announce(call.fn.path, call.digest)
	if err != nil {
		return // the run is stopped
	}
	call.number, call.launch = number, func() { launch(j.callContext(ctx, number)) }
	j.held = append(j.held, call)
	if j.recorder.Held++; !replayed {
		j.launch()
	}
}

func (j *Journaled) launch() {
	if len(j.held) == 0 || j.recorder.Commit() != nil {
		return
	}
	if j.flying == nil {
		j.flying = map[uint64]*asyncCall{}
	}
	t := &j.session.Thread
	for _, call := range j.held {
		if j.replayed != nil && j.replayed.Open[call.number] != nil {
			t.Host.Go(call.fn.name, func() {}, func(*Panic) error { return object.State[calls](t).finish(t, call, nil) })
		} else {
			j.flying[call.number] = call
			call.launch()
		}
	}
	j.held, j.recorder.Held = nil, 0
}

// deliver finishes the held call whose Result is next.
func (j *Journaled) deliver() error {
	t := &j.session.Thread
	kind, fields := j.recorder.Peek()
	at, found := slices.BinarySearchFunc(j.held, fields.Uint(), func(c *asyncCall, number uint64) int { return cmp.Compare(c.number, number) })
	if kind != journal.Result || !found {
		j.recorder.Differ("it waits for a host call where the journal has %s", kind)
		return t.Stopped()
	}
	call := j.held[at]
	j.held = slices.Delete(j.held, at, at+1)
	j.recorder.Held--
	return object.State[calls](t).finish(t, call, nil)
}

// finish is hostFunc.outcome for an asynchronous call, whether that was made, saved or replayed.
func (j *Journaled) finish(t *Thread, call *asyncCall) (_ Value, err error) {
	var answer journal.Data
	if j.flying[call.number] != nil {
		delete(j.flying, call.number)
		if answer, err = j.answer(t.Context(), call.fn, call.out); err != nil {
			return nothing, t.Stop(err)
		}
	} else if j.recorder.Live() {
		answer = j.replayed.Open[call.number]
	}
	fields, err := j.conclude(call.number, answer)
	if err != nil {
		return nothing, err
	}
	return j.outcome(t, fields, call.fn.errorIn(call.out))
}

// saveFinished records the calls that ended beside one which suspended the run, so that they are not made again.
func (j *Journaled) saveFinished() {
	for _, number := range slices.Sorted(maps.Keys(j.flying)) {
		if call := j.flying[number]; call.completed {
			if answer, err := j.answer(context.Background(), call.fn, call.out); err == nil {
				j.recorder.Note(journal.Saved, append(journal.Data(nil).Uint(number), answer...))
			}
		}
	}
}
