// Package functype implements functions and what introspection finds from them: methods, code
// objects, cells, frames and tracebacks. Where the compiler has optimised something away, it gives
// the right value or a clear error, never a wrong value.
package functype

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// Short names for what every signature here uses.
type (
	Value    = object.Value
	Thread   = object.Thread
	Member   = object.Member
	Function = object.Function
)

var nothing Value

// Define gives the types of this package their members.
func Define() {
	object.FunctionType.Define(functionMembers)
	object.CodeType.Define(codeMembers)
	object.CellType.Define(cellMembers)
	object.BuiltinType.Define(builtinMembers)
	object.BoundBuiltinType.Define(func() []Member { return []Member{nativeDoc()} }) // no class inherits its __doc__
	object.NativeMethodType.Define(nativeMethodMembers)
	object.BoundMethodType.Define(boundMethodMembers)
	object.FrameType.Define(frameMembers)
	object.TracebackType.Define(tracebackMembers)
}

func callMember() Member {
	return def.Raw("__call__(self, /, *args, **kwargs)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
		return t.CallWith(args[0], nothing, args[1:], kw)
	})
}

func names(t *Thread, all []string) Value {
	tuple := t.NewTuple(len(all))
	for i, name := range all {
		tuple.Items[i] = t.Intern(name).Value()
	}
	return tuple.Value()
}
