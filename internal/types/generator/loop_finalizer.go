package generator

import (
	"slices"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// A loopFinalizer is the finalizer hook of an event loop. It lets the loop close its async generators at
// shutdown without its firstiter hook, which would take them from their owners. That hook then sees only
// the objects that imitate async generators.
type loopFinalizer struct {
	object.Header
	track, abandon Value
	retired        bool
}

// LoopFinalizerType is _loop.Finalizer.
var LoopFinalizerType = object.Declare[loopFinalizer]("_loop.Finalizer", object.ObjectType, 0)

func (f *loopFinalizer) Trace(w *object.Walker) { w.Add(f.track, f.abandon) }

func (*loopFinalizer) Members() []Member {
	return []Member{
		def.Func3("__new__(cls, track, abandon, /)", func(t *Thread, _, track, abandon Value) (*loopFinalizer, error) {
			f := object.New[loopFinalizer](t, LoopFinalizerType)
			f.track, f.abandon = track, abandon
			return f, nil
		}),
		def.Func2("__call__(self, generator, /)", func(t *Thread, f *loopFinalizer, g Value) (Value, error) { return t.Call(f.abandon, g) }),
		def.Getter("track", func(_ *Thread, f *loopFinalizer) (Value, error) { return f.track, nil }),
		def.Func1("retire(self, /)", retire),
	}
}

// needsFirstIter reports whether there is a firstiter hook that has to be told of a generator.
func (h *hooks) needsFirstIter() bool {
	f, ok := object.As[loopFinalizer](h.finalizer)
	return !h.firstIter.Absent() && (!ok || f.track != h.firstIter)
}

// retire returns the generators of f that have clean-up to run. The others are closed when next used.
func retire(t *Thread, f *loopFinalizer) (*object.List, error) {
	f.retired = true
	watched, list := t.Watched(0), t.NewList(0)
	t.Fuel -= len(watched)
	for _, v := range slices.DeleteFunc(watched, func(v Value) bool { return v.Kind() != object.KindAsyncGenerator }) {
		if x := v.Generator().PeekExtra(); x != nil && x.Finalizer == f.Value() {
			v.SetOwned(false)
			if err := list.Append(t, v); err != nil {
				return nil, err
			}
		}
	}
	return list, nil
}

// closeIfRetired closes a generator with no clean-up, whose loop has shut down.
func closeIfRetired(t *Thread, g *Generator, x *object.GenExtra) (err error) {
	f, ok := object.As[loopFinalizer](x.Finalizer)
	if ok && f.retired && g.Status == object.Suspended && !x.RunningAsync && !g.Value().NeedsFinalizing() && !x.Abandoned {
		_, err = t.Engine.Close(g)
	}
	return err
}
