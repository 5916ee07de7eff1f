package bind

import (
	"cmp"
	"context"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/journal"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/vm"
)

// This file has the entries of a Journaled: how each is put into bytes, and executed from them.

// The tags of requests, which docs/journals.md specifies.
const (
	askRun, askCall, askLoop = 'r', 'c', 'l'
	askSet, askBind, askGet  = 's', 'b', 'g'
)

// A request is what the host asked for. Only its data is recorded.
type request struct {
	data   journal.Data
	script *Script        // which saves compiling it again
	bound  any            // for askBind
	body   func(Ref) bool // for askLoop
}

func (q request) isBrief() bool {
	return len(q.data) > 0 && (q.data[0] == askSet || q.data[0] == askBind || q.data[0] == askGet)
}

func (j *Journaled) execute(ctx context.Context, level int64, q request) (o outcome) {
	s := j.session
	o.isRun = !q.isBrief()
	o.err = s.within(ctx, level, q.isBrief(), func(t *Thread) error {
		if t.Stopped() != nil {
			return t.Stopped()
		}
		v, err := j.perform(t, q)
		if err == nil && !v.IsNothing() {
			o.result = s.Ref(v)
		}
		return err
	})
	return o
}

func (j *Journaled) perform(t *Thread, q request) (Value, error) {
	s, r := j.session, &journal.Reader{Rest: q.data}
	switch ask := r.Byte(); ask {
	case askRun:
		script, err := q.script, error(nil)
		if script == nil {
			if script, err = s.API.Compile(t.Context(), r.Text(), r.Text()); err != nil {
				return nothing, t.Stop(err)
			}
		}
		return s.exec(script)
	case askCall:
		awaits := r.Bool()
		call, err := j.load(r)
		if err != nil {
			return nothing, err
		} else if call.Kind() != object.KindList || len(call.List().Items) == 0 {
			return nothing, j.damaged()
		}
		defer t.Release(t.Hold(call))
		return s.callAndAwait(call.List().Items[0], call.List().Items[1:], awaits)
	case askLoop:
		iterable, err := j.load(r)
		if err != nil {
			return nothing, err
		}
		return nothing, j.loop(t, iterable, q.body)
	case askGet:
		return s.global(t, r.Text())
	case askSet, askBind:
		j.stash = slices.DeleteFunc(j.stash, func(given setting) bool { return j.replayed != nil && string(given.data) == string(q.data) })
		name := r.Text()
		if !isIdentifier(name) {
			break
		} else if ask == askBind {
			return nothing, j.bind(t, name, q.bound)
		}
		v, err := j.load(r)
		if err == nil {
			s.assign(t, name, v, nil)
		}
		return nothing, err
	}
	return nothing, j.damaged()
}

func (j *Journaled) run(ctx context.Context, script *Script) (result Ref, err error) {
	err = j.admitted(ctx, 0, func(ctx context.Context, level int64) error {
		o := j.record(ctx, level, request{data: journal.Data{askRun}.Text(script.File.String()).Text(script.Source), script: script})
		if result = o.result; level == 0 && j.unreported != nil {
			o.err, j.unreported = errors.Join(j.unreported, o.err), nil
		}
		return o.err
	})
	return result, err
}

func (j *Journaled) get(name string, p *plan, dst reflect.Value) error {
	return j.admitted(context.Background(), 0, func(ctx context.Context, level int64) error {
		decode := func(_ *Thread, v Value) error { return within(j.decode(ctx, p, v, dst), "%s", name) }
		if (p.keepsValue() || p.form == formInterface) && (level > 0 || j.state != unread) {
			o := j.record(ctx, level, request{data: journal.Data{askGet}.Text(name)})
			if o.err != nil {
				return o.err
			}
			return j.lookAt(ctx, level, o.result, decode)
		}
		return j.observe(ctx, level, func(t *Thread) error {
			v, err := j.session.global(t, name)
			if err != nil {
				return err
			}
			return decode(t, v)
		})
	})
}

// callFunc is Ref.call with a journal.
func (j *Journaled) callFunc(ctx context.Context, r Ref, sig *signature, in []reflect.Value, result reflect.Value) error {
	return j.admitted(ctx, r.ticket, func(ctx context.Context, level int64) error {
		if level == 0 {
			if err := j.prepare(ctx); err != nil {
				return err
			}
		}
		callee, err := j.name(r)
		if err != nil {
			return err
		}
		call, err := j.draft(ctx, func(d *Session) (Value, error) {
			defer d.Release(d.Hold(object.None))
			args, err := d.encodeArguments(sig, in, []Value{newVerbatim(&d.Thread, callee)})
			return d.List(args...), err
		})
		if err != nil {
			return j.session.Report(&j.session.Thread, err)
		}
		o := j.record(ctx, level, request{data: append(journal.Data{askCall}.Bool(sig.awaits()), call...)})
		if o.err != nil || sig.result == nil || decodeScalar(sig.result, o.result.value, result) {
			return o.err
		}
		return j.lookAt(ctx, level, o.result, func(_ *Thread, v Value) error { return within(j.decode(ctx, sig.result, v, result), "result") })
	})
}

// each is Ref.each with a journal.
func (j *Journaled) each(ctx context.Context, r Ref, body func(Ref) bool) error {
	var fault *Panic
	stopped := false
	err := j.admitted(ctx, r.ticket, func(ctx context.Context, level int64) error {
		if level == 0 {
			if err := j.prepare(ctx); err != nil {
				return err
			}
		}
		iterable, err := j.name(r)
		if err != nil {
			return err
		}
		err = j.record(ctx, level, request{data: append(journal.Data{askLoop}, iterable...), body: func(item Ref) bool {
			stopped = true
			fault = host.Catch("", func() { stopped = !body(item) })
			return !stopped
		}}).err
		if stopped {
			j.unreported, err = cmp.Or(j.unreported, err), nil
		}
		return err
	})
	if fault != nil {
		panic(fault.Value) // the host's own
	}
	return err
}

// loop records each turn of the host's loop as a call with no name, whose answer is whether to go on.
// A loop that is resumed has no body any more, and so ends.
func (j *Journaled) loop(t *Thread, iterable Value, body func(Ref) bool) error {
	s := j.session
	it, err := ops.Iter(t, iterable)
	if err != nil {
		return err
	}
	defer t.Release(t.Hold(it))
	for more := true; more; {
		v, err := ops.Next(t, it)
		if v.IsNothing() || err != nil {
			return err
		}
		item := s.Ref(v)
		answer, err := j.exchange("", "", func(uint64) (journal.Data, error) {
			err := s.callHost("", func() { more = body != nil && body(item) })
			return journal.Data(nil).Bool(more), err
		})
		if err != nil {
			return err
		}
		more = answer.Bool()
	}
	return s.closeGenerator(it)
}

var errNotData = errors.New("not data")

// draft returns the stored form of some Go values. They are converted in an interpreter that is kept for
// that, since whatever converting does, such as an import, would be missing from a replay.
func (j *Journaled) draft(ctx context.Context, convert func(*Session) (Value, error)) (data journal.Data, err error) {
	if s := j.session; j.drafts == nil {
		h := &host.Host{Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: io.Discard, Clock: new(host.CoarseClock), Cwd: "/"}
		j.drafts = &Session{Interpreter: interp.New(h, s.Limits), API: s.API, drafting: j}
		j.drafts.UseJIT(vm.JITOff, nil)
	}
	d := j.drafts
	err = d.Do(ctx, func(t *Thread) error {
		v, err := convert(d)
		if err == nil {
			defer t.Release(t.Hold(v))
			w := d.storer()
			if w.write(v); w.err == nil && !w.object.IsNothing() {
				return &mismatch{class: object.TypeError, cause: errNotData, message: "a journal can record only data, and not a func or Methods"}
			}
			data, err = w.out, w.err
		}
		if raised, ok := err.(*object.Exception); ok { // which belongs to the wrong interpreter
			return refuse(object.ValueError, "%s: %s", raised.Type().Name, raised.Message())
		}
		return err
	})
	return data, err
}
