package bind

import (
	"container/list"
	"context"
	"reflect"
	"slices"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// coroutine converts the arguments at once, and returns the coroutine that will make the call.
func (f *hostFunc) coroutine(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	s := f.session
	mark := s.counted()
	defer s.uncount(mark)
	digest := ""
	if s.journal != nil {
		var err error
		if digest, err = s.journal.digest(t, f.name, args, kw); err != nil {
			return nothing, err
		}
	}
	in, err := f.arguments(t, args, kw)
	if err != nil {
		return nothing, err
	}
	if err := t.ReserveValues(len(args) + callSize/object.ValueSize); err != nil {
		return nothing, err
	}
	call := object.New[asyncCall](t, asyncCallType)
	call.fn, call.in, call.args, call.bytes, call.digest = f, in, t.Tuple(args...), s.counted()-mark, digest
	coroutine, err := ops.CallImported(t, "asyncio._host", "call_host", call.Value())
	if err == nil && coroutine.Kind() == object.KindCoroutine {
		extra := coroutine.Generator().Extra(t)
		extra.Name, extra.Qualname = Text(t, f.name), Text(t, f.name)
	}
	return coroutine, err
}

// An asyncCall is made, then queued, then running, and may be cancelled at any point.
type asyncCall struct {
	object.Header
	fn     *hostFunc       `copy:"share"`
	in     []reflect.Value `copy:"share"` // nil once it runs
	args   Value           // whose text in shares
	bytes  int             // of in
	future Value
	place  *list.Element      `copy:"zero"`
	cancel context.CancelFunc `copy:"zero"` // set while it runs

	// Its goroutine sets these. It has not completed if it failed after its context ended.
	out       []reflect.Value `copy:"zero"`
	completed bool

	// With a journal.
	digest string
	number uint64
	launch func() `copy:"zero"`
}

const callSize = 384 // with its arguments and its place in a list

var asyncCallType = object.Declare[asyncCall]("coil.HostCall", object.ObjectType, 0)

func (c *asyncCall) Trace(w *object.Walker) {
	w.Add(c.args, c.future)
	w.Bytes(callSize + c.bytes)
}

func (*asyncCall) Members() []object.Member {
	return []object.Member{def.Proc2("start(self, future, /)", start), def.Proc1("cancel(self, /)", cancel)}
}

// calls are the asynchronous calls of the current run.
type calls struct {
	_               object.Scratch
	queued, running list.List
	fetching        []*hostIterator
	watched         bool    // the end of the run will cancel them
	cutOff          []Value // the futures of the calls that it did cancel
}

func (c *calls) Trace(w *object.Walker) {
	w.Slice(c.cutOff)
	for _, it := range c.fetching {
		w.Add(it.Value())
	}
	for _, l := range []*list.List{&c.queued, &c.running} {
		for e := l.Front(); e != nil; e = e.Next() {
			w.Add(e.Value.(*asyncCall).Value())
		}
	}
}

func start(t *Thread, call *asyncCall, future Value) error {
	if !call.future.IsNothing() {
		return t.Raise(object.RuntimeError, "the host call was started already")
	}
	if err := call.fn.session.countCall(); err != nil {
		return err
	}
	c := object.State[calls](t)
	c.watch(t, call.fn.session)
	call.future, call.place = future, c.queued.PushBack(call)
	c.fill(t, call.fn.session)
	return nil
}

func (c *calls) watch(t *Thread, s *Session) {
	if !c.watched {
		c.watched = true
		t.AtEnd(func() { c.abandon(s) })
	}
}

func (c *calls) fetched(it *hostIterator) {
	i := slices.Index(c.fetching, it)
	c.fetching = slices.Delete(c.fetching, i, i+1)
}

func cancel(t *Thread, call *asyncCall) error {
	if call.cancel != nil {
		call.cancel()
	} else if call.place != nil {
		object.State[calls](t).queued.Remove(call.place)
	}
	return nil
}

func (c *calls) abandon(s *Session) {
	for _, l := range []*list.List{&c.running, &c.queued} {
		for l.Len() > 0 {
			call := l.Remove(l.Front()).(*asyncCall)
			if c.cutOff = append(c.cutOff, call.future); call.cancel != nil {
				call.cancel()
			}
		}
	}
	for _, it := range c.fetching {
		c.cutOff = append(c.cutOff, it.waiting...)
		it.waiting, it.fetching = nil, false
	}
	c.fetching = nil
	if c.watched = false; len(c.cutOff) > 0 {
		s.AtStart(c.cancelFutures)
	}
}

// cancelFutures tells the tasks that still wait for calls of an earlier run that no answer will come.
func (c *calls) cancelFutures(t *Thread) error {
	for len(c.cutOff) > 0 {
		_, err := ops.CallMethod(t, c.cutOff[0], "cancel")
		if t.Stopped() == nil { // else the next run tries again
			c.cutOff = c.cutOff[1:]
		}
		if err != nil {
			return err
		}
	}
	c.cutOff = nil
	return nil
}

// fill runs queued calls while there is room. A cancelled call keeps its place until it returns.
func (c *calls) fill(t *Thread, s *Session) {
	for c.queued.Len() > 0 && c.running.Len() < s.AsyncCalls {
		call := c.queued.Remove(c.queued.Front()).(*asyncCall)
		f, in := call.fn, call.in
		ctx, cancel := context.WithCancel(s.base) // which bears no ticket, as the script goes on running
		call.place, call.cancel, call.in = c.running.PushBack(call), cancel, nil
		launch := func(ctx context.Context) {
			if f.context {
				in[0].Set(reflect.ValueOf(ctx))
			}
			t.Host.Go(f.name, func() {
				call.out = f.fn.Call(in)
				call.completed = f.errorIn(call.out) == nil || ctx.Err() == nil
			}, func(fault *Panic) error { return c.finish(t, call, fault) })
		}
		if s.journal != nil {
			s.journal.start(ctx, call, launch)
		} else {
			launch(&callContext{Context: ctx})
		}
	}
}

func (c *calls) finish(t *Thread, call *asyncCall, fault *Panic) error {
	defer t.Release(t.Hold(call.Value()))
	c.running.Remove(call.place)
	var handles []Value
	cancel := call.cancel
	call.place, call.cancel = nil, nil
	defer func() { cancelAfter(t, handles, cancel) }()
	if fault != nil {
		return t.Stop(fault)
	}
	if err := t.Poll(); err != nil {
		return err
	}
	var v Value
	var err error
	if j := call.fn.session.journal; j != nil {
		v, err = j.finish(t, call)
	} else {
		v, err = call.fn.outcome(t, call.out, &handles)
	}
	call.out, call.launch = nil, nil
	raised, ok := err.(*object.Exception)
	if err == nil || ok {
		c.fill(t, call.fn.session)
		_, err = ops.CallImported(t, "asyncio._host", "settle", call.future, v.OrNone(), raised.Value().OrNone())
	}
	return err
}

// cancelAfter ends the context of a call that has returned. An iterator or a function in its result may
// still use that, so it lasts until they are all garbage or the run ends.
func cancelAfter(t *Thread, handles []Value, cancel func()) {
	left := len(handles)
	if left == 0 {
		cancel()
	}
	for _, handle := range handles {
		t.Park(handle, callSize, func() {
			if left--; left == 0 {
				cancel()
			}
		})
	}
}
