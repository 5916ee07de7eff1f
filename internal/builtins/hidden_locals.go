package builtins

import (
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// hiddenLocals is the namespace of an eval or exec whose caller's variables were optimised away. Code
// runs as usual in it until it asks for one of them, or for them all.
type hiddenLocals struct {
	object.Header
	caller   object.Place
	assigned *object.Dict
}

var hiddenLocalsType = object.Declare[hiddenLocals]("optimised_locals", object.ObjectType, 0)

// callerLocals returns the default locals of eval and exec.
func callerLocals(t *Thread) (Value, error) {
	place := caller(t)
	if place.Code.Flags&(bytecode.TopLevel|bytecode.ClassBody|bytecode.KeepsLocals) != 0 {
		return t.Engine.Locals()
	}
	h := object.New[hiddenLocals](t, hiddenLocalsType)
	h.caller, h.assigned = object.Place{Code: place.Code, Origin: place.Origin}, t.NewDict()
	return h.Value(), nil
}

func (h *hiddenLocals) Trace(w *object.Walker) {
	w.Add(h.assigned.Value())
	w.Code(h.caller.Code)
}

func (*hiddenLocals) Members() []object.Member {
	members := []object.Member{
		def.Func2("__getitem__(self, name, /)", func(t *Thread, h *hiddenLocals, name *object.Str) (Value, error) {
			if v := h.assigned.GetStr(name); !v.IsNothing() {
				return v, nil
			}
			return nothing, h.missing(t, name)
		}),
		def.Proc3("__setitem__(self, name, value, /)", func(t *Thread, h *hiddenLocals, name *object.Str, v Value) error {
			return h.assigned.Set(t, name.Value(), v)
		}),
		def.Proc2("__delitem__(self, name, /)", func(t *Thread, h *hiddenLocals, name *object.Str) error {
			if h.assigned.DeleteStr(t, name).IsNothing() {
				return h.missing(t, name)
			}
			return nil
		}),
	}
	for _, method := range []string{"__iter__", "__len__", "__repr__", "__eq__", "__getattr__"} {
		members = append(members, def.Raw(method+"(self, /, *args)", func(t *Thread, args []Value, _ []*object.Str) (Value, error) {
			h, _ := object.As[hiddenLocals](args[0])
			return nothing, h.refuse(t)
		}))
	}
	return members
}

func (h *hiddenLocals) missing(t *Thread, name *object.Str) error {
	code, text := h.caller.Code, name.String()
	if slices.Contains(code.VarNames, text) || slices.Contains(code.CellVars, text) ||
		slices.ContainsFunc(code.Captures, func(c bytecode.Capture) bool { return c.Name == text }) {
		return h.refuse(t)
	}
	for at := h.caller.Origin.Inline; at != bytecode.None; at = code.Inlines[at].Call.Inline {
		if slices.Contains(code.Inlines[at].Variables, text) {
			return h.refuse(t)
		}
	}
	return t.NewException(object.KeyError, name.Value())
}

func (h *hiddenLocals) refuse(t *Thread) error {
	return t.Raise(object.RuntimeError, "the local variables of %s were optimised away: to read them, "+
		"a function must itself name locals, vars, dir, eval or exec", h.caller.Name())
}
