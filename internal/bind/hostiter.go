package bind

import (
	"reflect"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A hostIterator pulls from a Go iter.Seq or iter.Seq2. That takes a goroutine, so the first pull starts
// it and the end of the run stops it.
type hostIterator struct {
	object.Header
	*pull `copy:"share"`
}

// pull is apart from its hostIterator so that stopping it does not keep that alive.
type pull struct {
	session *Session
	name    string
	plan    *plan
	seq     reflect.Value
	turns   *turns // nil until the first pull
	unpark  func()
	// An abandoned pull was stopped by the end of its run, not by the script or by its own end.
	running, done, abandoned bool

	// See asynciter.go.
	fetching bool
	ahead    *pulled
	waiting  []Value // futures
}

const pullSize = 8 << 10 // a small stack

var hostIteratorType = object.DeclareIterator[hostIterator]("coil.HostIterator", 0)

func (s *Session) hostIterator(p *plan, seq reflect.Value, name string) Value {
	it := object.New[hostIterator](&s.Thread, hostIteratorType)
	it.pull = &pull{session: s, name: name, plan: p, seq: reflect.ValueOf(seq.Interface())}
	return it.Value()
}

func (it *hostIterator) Trace(w *object.Walker) {
	w.Bytes(160)
	w.Slice(it.waiting)
}

func (*hostIterator) Members() []object.Member {
	return []object.Member{
		def.Proc1("close(self, /)", closeIterator),
		def.Func1("__aiter__(self, /)", func(_ *Thread, it *hostIterator) (Value, error) { return it.Value(), nil }),
		def.Func1("__anext__(self, /)", nextLater),
		def.Func2("_fetch(self, future, /)", fetch),
		def.Func1("aclose(self, /)", func(t *Thread, it *hostIterator) (Value, error) {
			return ops.CallImported(t, "asyncio._host", "close", it.Value())
		}),
	}
}

func closeIterator(t *Thread, it *hostIterator) error {
	if it.running {
		return t.ValueError("%s is already executing", it.name)
	}
	ended := it.done
	if it.done = true; ended || it.turns == nil {
		return nil
	}
	if it.unpark(); it.fetching {
		it.stopLater()
		return nil
	}
	return it.session.callHost(it.name, it.turns.stop)
}

func (it *hostIterator) start(t *Thread) {
	if p := it.pull; p.turns == nil {
		p.turns = startTurns(p.name, p.items)
		p.unpark = t.Park(it.Value(), pullSize, p.abandon)
	}
}

// Next implements the iterator.
func (it *hostIterator) Next(t *Thread) (Value, error) {
	p := it.pull
	switch {
	case p.done:
		return nothing, nil
	case p.running || p.fetching:
		return nothing, t.ValueError("%s is already executing", p.name)
	case p.abandoned:
		return nothing, t.Raise(object.RuntimeError, "the Go iterator %s was stopped when the run that started it ended", p.name)
	}
	it.start(t)
	defer t.Release(t.Hold(it.Value()))
	var got pulled
	var err error
	if p.ahead != nil {
		got, p.ahead = *p.ahead, nil
	} else {
		p.running = true
		err = p.session.callHost(p.name, func() { got.item, got.more = p.turns.next() })
		p.running = false
	}
	if p.done = !got.more; p.done {
		p.unpark()
	}
	if err != nil || p.done {
		return nothing, err
	}
	if p.plan.fallible && !got.item[1].IsZero() {
		return nothing, p.session.failure(got.item[1].Interface().(error))
	}
	v, err := p.convert(t, got.item)
	if err != nil {
		return nothing, raise(t, within(err, "next(%s)", p.name))
	}
	return v, nil
}

func (p *pull) items(yield func([2]reflect.Value) bool) {
	p.session.gate.trampoline(func() {
		if p.plan.key == nil && !p.plan.fallible {
			p.seq.Seq()(func(v reflect.Value) bool { return yield([2]reflect.Value{v}) })
		} else {
			p.seq.Seq2()(func(a, b reflect.Value) bool { return yield([2]reflect.Value{a, b}) })
		}
	})
}

func (p *pull) convert(t *Thread, item [2]reflect.Value) (Value, error) {
	if p.plan.key == nil {
		return p.session.encode(p.plan.elem, item[0], p.name)
	}
	key, err := p.session.encode(p.plan.key, item[0], p.name)
	if err != nil {
		return nothing, err
	}
	defer t.Release(t.Hold(key))
	v, err := p.session.encode(p.plan.elem, item[1], p.name)
	return t.Tuple(key, v), err
}

// abandon stops the Go iterator with the gate shut, so that its deferred code cannot call back.
func (p *pull) abandon() {
	if p.abandoned, p.ahead = true, nil; p.fetching {
		p.stopLater()
	} else {
		p.turns.stop()
	}
}

// stopLater stops an iterator that is at work beside the script. It may be waiting for its context, which
// ends only after this. The run waits for it, as for any call.
func (p *pull) stopLater() {
	if t := &p.session.Thread; p.turns.halt() {
		t.Host.Go(p.name, p.turns.wait, func(fault *Panic) error {
			if fault != nil {
				return t.Stop(fault)
			}
			return nil
		})
	}
}

// turns is iter.Pull on an ordinary goroutine. iter.Pull itself ends the process if either side
// changes its lock on the thread, as a driver that calls C may, and passes runtime.Goexit on.
//
// One side runs at a time. next and stop panic with the *Panic of an iterator that failed.
type turns struct {
	items          chan [2]reflect.Value
	resume         chan struct{}
	stopped, ended chan struct{} // closed by stop, and by the goroutine
	fault          *Panic        // set before ended is closed
}

func startTurns(name string, seq func(yield func([2]reflect.Value) bool)) *turns {
	c := &turns{items: make(chan [2]reflect.Value), resume: make(chan struct{}, 1), stopped: make(chan struct{}), ended: make(chan struct{})}
	host.Spawn(name, func() {
		if c.await() {
			seq(c.yield)
		}
	}, func(fault *Panic) {
		c.fault = fault
		close(c.ended)
	})
	return c
}

func (c *turns) await() bool {
	select {
	case <-c.resume:
		return true
	case <-c.stopped:
		return false
	}
}

func (c *turns) yield(item [2]reflect.Value) bool {
	select {
	case c.items <- item:
		return c.await()
	case <-c.stopped:
		return false
	}
}

func (c *turns) next() (item [2]reflect.Value, more bool) {
	c.resume <- struct{}{}
	select {
	case item = <-c.items:
		return item, true
	case <-c.ended:
		c.wait()
		return item, false
	}
}

func (c *turns) stop() {
	if c.halt() {
		c.wait()
	}
}

// halt asks the iterator to stop, unless that was done before. Only the interpreter calls it.
func (c *turns) halt() bool {
	select {
	case <-c.stopped:
		return false
	default:
	}
	close(c.stopped)
	return true
}

func (c *turns) wait() {
	if <-c.ended; c.fault != nil {
		panic(c.fault)
	}
}
