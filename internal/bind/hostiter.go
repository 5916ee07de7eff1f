package bind

import (
	"iter"
	"reflect"

	"github.com/coil/coil/internal/def"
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
	next    func() ([2]reflect.Value, bool)
	stop    func()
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
		if it.done = true; it.stop == nil {
			return nil
		}
		return it.session.callHost(it.name, it.stop)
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
	case p.next == nil:
		p.next, p.stop = iter.Pull(p.items)
		t.Park(it.Value(), pullSize, p.abandon)
	}
	defer t.Release(t.Hold(it.Value()))
	var item [2]reflect.Value
	var more bool
	p.running = true
	err := p.session.callHost(p.name, func() { item, more = p.next() })
	if p.running, p.done = false, !more; err != nil || !more {
		return nothing, err
	}
	if p.plan.fallible && !item[1].IsNil() {
		return nothing, p.session.exceptionFor(item[1].Interface().(error))
	}
	v, err := p.convert(t, item)
	if err != nil {
		return nothing, raise(t, within(err, "next(%s)", p.name))
	}
	return v, nil
}

func (p *pull) items(yield func([2]reflect.Value) bool) {
	trampoline(func() {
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
	defer func() {
		if fault := recovered(p.name, recover()); fault != nil {
			p.session.lateFault = p.session.Stop(fault)
		}
	}()
	p.abandoned = true
	p.stop()
}
