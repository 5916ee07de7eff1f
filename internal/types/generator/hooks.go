package generator

import (
	"cmp"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// hooks is what sys.set_asyncgen_hooks was given.
type hooks struct {
	firstIter, finalizer Value
	saved                [2]Value
}

func (h *hooks) Trace(w *object.Walker) { w.Add(h.firstIter, h.finalizer, h.saved[0], h.saved[1]) }

// Checkpoint implements object.Settings.
func (h *hooks) Checkpoint(*Thread) { h.saved = [2]Value{h.firstIter, h.finalizer} }

// Rollback implements object.Settings.
func (h *hooks) Rollback(*Thread) { h.firstIter, h.finalizer = h.saved[0], h.saved[1] }

// HookMembers defines the functions of sys that set and get the hooks of async generators.
func HookMembers() []Member {
	return []Member{
		def.Proc2("set_asyncgen_hooks(firstiter=..., finalizer=...)", func(t *Thread, firstIter, finalizer Value) error {
			for i, hook := range [...]Value{finalizer, firstIter} {
				if !hook.Absent() && !ops.IsCallable(hook) {
					return t.TypeError("callable %s expected, got %s", [...]string{"finalizer", "firstiter"}[i], hook.TypeName())
				}
			}
			h := object.Local[hooks](t)
			h.firstIter, h.finalizer = cmp.Or(firstIter, h.firstIter), cmp.Or(finalizer, h.finalizer)
			return nil
		}),
		def.Func0("get_asyncgen_hooks()", func(t *Thread) (*hookPair, error) {
			h, pair := object.Local[hooks](t), object.New[hookPair](t, hookPairType)
			pair.Items = []Value{h.firstIter.OrNone(), h.finalizer.OrNone()}
			return pair, nil
		}),
	}
}

// hookPair is the named tuple of both hooks.
type hookPair struct{ object.Tuple }

var hookPairType = object.Declare[hookPair]("asyncgen_hooks", object.TupleType, 0)

func (*hookPair) Members() []Member {
	return []Member{
		def.Getter("firstiter", func(_ *Thread, p *hookPair) (Value, error) { return p.Items[0], nil }),
		def.Getter("finalizer", func(_ *Thread, p *hookPair) (Value, error) { return p.Items[1], nil }),
	}
}
