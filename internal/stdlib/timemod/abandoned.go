package timemod

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// sweeps is the count of steps at which the last search for abandoned futures ended, and what it cost.
type sweeps struct{ endedAt, cost int64 }

func (*sweeps) Trace(*object.Walker) {}

// takeAbandoned takes out of futures the keys that nothing else refers to, and returns them. That takes
// a walk over all memory, so it returns None instead until the script has done several times the work of the last.
func takeAbandoned(t *def.Thread, futures *object.Dict) (def.Value, error) {
	const workPerWalk = 4
	s, began := object.State[sweeps](t), t.Steps()
	if began >= s.endedAt && began-s.endedAt < workPerWalk*s.cost {
		return object.None, nil
	}
	abandoned := t.TakeUnreachable(futures)
	s.endedAt, s.cost = t.Steps(), t.Steps()-began
	return abandoned.Value(), nil
}
