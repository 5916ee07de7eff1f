// Package gc is the module _gc: what gc needs of the exact collection.
package gc

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

var delName = object.SharedStr("__del__")

// Module is _gc.
var Module = &def.Module{Name: "_gc", Members: func() []object.Member {
	return []object.Member{
		def.Func0("collect()", func(t *def.Thread) (int, error) { return t.Engine.Collect() }),
		def.Func1("is_python_class(class_, /)", func(_ *def.Thread, cls *object.Type) (bool, error) { return cls.Flags&object.Heap != 0, nil }),
		def.Func1("is_finalized(obj, /)", func(_ *def.Thread, v def.Value) (bool, error) {
			cls := v.Type()
			return cls.Flags&object.Finalizes != 0 && !cls.Lookup(delName).IsShared() && v.IsTracked() && !v.NeedsFinalizing(), nil
		}),
	}
}}
