// Package gc is the module gc, over the exact collection.
package gc

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// switches is what gc.disable and its kin record. CPython's reference counts go on freeing objects while
// its collector is off, and coil's collections stand in for those too, so they go on.
type switches struct{ disabled bool }

func (*switches) Trace(*object.Walker) {}

// Module is gc.
var Module = &def.Module{Name: "gc", Members: func() []object.Member {
	return []object.Member{
		def.Func1("collect(generation=2)", func(t *def.Thread, generation int) (int, error) {
			if generation < 0 || generation > 2 {
				return 0, t.ValueError("invalid generation")
			}
			return t.Engine.Collect()
		}),
		def.Proc0("enable()", func(t *def.Thread) error { object.State[switches](t).disabled = false; return nil }),
		def.Proc0("disable()", func(t *def.Thread) error { object.State[switches](t).disabled = true; return nil }),
		def.Func0("isenabled()", func(t *def.Thread) (bool, error) { return !object.State[switches](t).disabled, nil }),
	}
}}
