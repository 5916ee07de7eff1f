package bind

import (
	"reflect"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/object"
)

// A hostIterator pulls from a Go iter.Seq or iter.Seq2. That takes a goroutine, so the first pull starts
// it and the end of the run stops it.
type hostIterator struct {
	object.Header
	*pull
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
}

const pullSize = 8 << 10 // a small stack

var hostIteratorType = object.DeclareIterator[hostIterator]("coil.HostIterator", 0)

func (s *Session) hostIterator(p *plan, seq reflect.Value, name string) Value {
	it := object.New[hostIterator](&s.Thread, hostIteratorType)
	it.pull = &pull{session: s, name: name, plan: p, seq: reflect.ValueOf(seq.Interface())}
	return it.Value()
}

func (*hostIterator) Trace(w *object.Walker) { w.Bytes(128) }

func (*hostIterator) Members() []object.Member {
	return []object.Member{def.Proc1("close(self, /)", func(t *Thread, it *hostIterator) error {
		if it.running {
			return t.ValueError("%s is already executing", it.name)
		}
		if it.done = true; it.turns == nil {
			return nil
		}
		it.unpark()
		return it.session.callHost(it.name, it.turns.stop)
	})}
}

// Next implements the iterator.
func (it *hostIterator) Next(t *Thread) (Value, error) {
	p := it.pull
	switch {
	case p.running:
		return nothing, t.ValueError("%s is already executing", p.name)
	case p.done:
		return nothing, nil
	case p.abandoned:
		return nothing, t.Raise(object.RuntimeError, "the Go iterator %s was stopped when the run that started it ended", p.name)
	case p.turns == nil:
		p.turns = startTurns(p.name, p.items)
		p.unpark = t.Park(it.Value(), pullSize, p.abandon)
	}
	defer t.Release(t.Hold(it.Value()))
	var item [2]reflect.Value
	var more bool
	p.running = true
	err := p.session.callHost(p.name, func() { item, more = p.turns.next() })
	if p.running, p.done = false, !more; p.done {
		p.unpark()
	}
	if err != nil || p.done {
		return nothing, err
	}
	if p.plan.fallible && !item[1].IsZero() {
		return nothing, p.session.exceptionFor(item[1].Interface().(error))
	}
	v, err := p.convert(t, item)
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
	p.abandoned = true
	p.turns.stop()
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
		c.stop()
		return item, false
	}
}

func (c *turns) stop() {
	select {
	case <-c.stopped:
		return
	default:
	}
	close(c.stopped)
	if <-c.ended; c.fault != nil {
		panic(c.fault)
	}
}
