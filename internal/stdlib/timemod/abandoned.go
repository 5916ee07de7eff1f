package timemod

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A reminder calls its future's _report_unheard if it dies before it is cancelled. Only a future that has
// failed gets one, so that the others are not watched.
type reminder struct {
	object.Header
	future def.Value
}

var reminderType = object.Declare[reminder]("_loop.Reminder", object.ObjectType, 0)

func (r *reminder) Trace(w *object.Walker) { w.Add(r.future) }

func (*reminder) Members() []def.Member {
	return []def.Member{
		def.Func2("__new__(cls, future, /)", func(t *def.Thread, _, future def.Value) (*reminder, error) {
			r := object.New[reminder](t, reminderType)
			r.future = future
			t.WatchQuietly(r.Value())
			return r, nil
		}),
		def.Proc1("cancel(self, /)", func(t *def.Thread, r *reminder) error { t.Unwatch(r.Value()); return nil }),
		def.Func1("__del__(self, /)", func(t *def.Thread, r *reminder) (def.Value, error) {
			return ops.CallMethod(t, r.future, "_report_unheard")
		}),
	}
}

// collect runs a collection if it could find anything, and is either needed or paid for by the work done so
// far. It reports false if it was put off.
func collect(t *def.Thread, needed bool) (bool, error) {
	if !t.HasWatched() {
		return true, nil
	}
	if !needed && !t.MayCollect(0) {
		return false, nil
	}
	_, err := t.Engine.Collect()
	t.Owe()
	return true, err
}
