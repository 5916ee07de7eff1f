package bind

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"weak"

	"github.com/coil/coil/internal/journal"
	"github.com/coil/coil/internal/object"
)

// A handle is how a journal names a value that the host holds. A replay hands out the same ids, so a Ref
// outlasts the interpreter that it came from.
type handle struct {
	// id is the number of the entry and, in the low half, a count within that. It is 0 for a value that was
	// met while observing, which no entry can name, and which lasts only as long as its generation.
	id         uint64
	generation int
}

// kept has the values of the handles. They are roots until an entry records their release, so that what
// is finalised when does not depend on Go's collector.
type kept struct {
	_      object.Scratch
	values map[uint64]Value
	bytes  int // of the record classes
}

const handleSize = 128

func (k *kept) Trace(w *object.Walker) {
	w.Bytes(k.bytes + handleSize*len(k.values))
	for _, id := range slices.Sorted(maps.Keys(k.values)) { // the order of a walk can decide that of finalisers
		w.Add(k.values[id])
	}
}

func (j *Journaled) values() map[uint64]Value {
	k := object.State[kept](&j.session.Thread)
	if k.values == nil {
		k.values = map[uint64]Value{}
	}
	return k.values
}

func (j *Journaled) ref(v Value) Ref {
	s := j.session
	r := Ref{session: s, value: v, ticket: s.gate.run.Load()}
	if j.recorder.Observing {
		if r.handle = j.subject.handle; r.handle == nil || v != j.subject.value {
			r.handle = &handle{generation: j.generation}
		}
		return r
	}
	j.refs++
	id := j.entry<<32 | j.refs
	if r.handle = j.handles[id].Value(); r.handle == nil {
		r.handle = &handle{id: id}
		j.handles[id] = weak.Make(r.handle)
	}
	j.values()[id] = v
	s.Charge(handleSize)
	return r
}

// releaseDropped lets go of the values whose handles Go has collected, and returns their ids.
func (j *Journaled) releaseDropped() journal.Data {
	const fewHandles = 256
	var dropped []uint64
	if values := j.values(); len(values) < fewHandles || len(values) >= j.sweepAt {
		maps.DeleteFunc(j.handles, func(_ uint64, h weak.Pointer[handle]) bool { return h.Value() == nil })
		for id := range values {
			if _, ok := j.handles[id]; !ok {
				dropped = append(dropped, id)
				delete(values, id)
			}
		}
		j.sweepAt = len(values) + len(values)/4
	}
	d := journal.Data(nil).Uint(uint64(len(dropped)))
	for _, id := range dropped {
		d = d.Uint(id)
	}
	return d
}

var (
	errGone    = errors.New("coil: the value came from work that the journal has rolled back or does not hold")
	errUnnamed = errors.New("with a journal, a Value or func that was decoded from inside another value cannot be called or passed back")
)

// current returns what a Ref stands for in the present interpreter.
func (j *Journaled) current(r Ref) (Value, error) {
	if r.handle.id == 0 && r.handle.generation == j.generation {
		return r.value, nil
	} else if v := j.values()[r.handle.id]; !v.IsNothing() {
		return v, nil
	}
	return nothing, errGone
}

// name returns the stored form of a Ref.
func (j *Journaled) name(r Ref) (journal.Data, error) {
	if r.IsNone() {
		return journal.Data{tagNone}, nil
	} else if r.handle.id == 0 {
		return nil, refuse(object.TypeError, "%v", errUnnamed)
	} else if _, err := j.current(r); err != nil {
		return nil, refuse(object.TypeError, "the Value came from work that the journal has rolled back")
	}
	return journal.Data{tagHandle}.Uint(r.handle.id), nil
}

// look observes the value of a Ref.
func (j *Journaled) look(r Ref, work func(*Thread, Value) error) error {
	return j.admitted(context.Background(), r.ticket, func(ctx context.Context, level int64) error {
		return j.lookAt(ctx, level, r, work)
	})
}

func (j *Journaled) lookAt(ctx context.Context, level int64, r Ref, work func(*Thread, Value) error) error {
	return j.observe(ctx, level, func(t *Thread) (err error) {
		if r.value, err = j.current(r); err != nil {
			return err
		}
		j.subject = r
		return work(t, r.value)
	})
}

// decode is Session.decode while observing.
func (j *Journaled) decode(ctx context.Context, p *plan, v Value, dst reflect.Value) error {
	s := j.session
	if !p.keepsValue() {
		if w := s.survey([]Value{v}); w.active || w.err != nil {
			if err := j.mayChange(w.object.OrNone()); err != nil {
				return err
			}
		}
	}
	defer s.uncount(s.counted())
	return s.decode(ctx, p, v, dst)
}

// keepsValue reports whether the type decodes as a Ref to the whole value, which is not looked into.
func (p *plan) keepsValue() bool {
	return p.unmarshals == byForm && (p.form == formFunc || p.form == formRef || p.form == formSeq)
}
