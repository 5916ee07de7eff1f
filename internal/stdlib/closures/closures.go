// Package closures is the module of that name: capture modes that Python has no syntax for.
package closures

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// Module is closures. The compiler checks its two promises and leaves them out of the code, so they
// are called only where it could not see them.
var Module = &def.Module{Name: "closures", Members: func() []object.Member {
	return []object.Member{
		def.Func1("by_value(function, /)", byValue),
		def.Proc1("no_capture(function, /)", unseen("no_capture")),
		def.Proc1("no_escape(function, /)", unseen("no_escape")),
	}
}}

// byValue returns a copy of a function with cells of its own. A variable that is not bound yet has no
// value to copy and stays shared, which lets the function call itself.
func byValue(t *object.Thread, v object.Value) (object.Value, error) {
	if v.Kind() != object.KindFunction {
		return object.Value{}, t.TypeError("by_value() argument must be a function, not %s", v.TypeName())
	}
	original := v.Function()
	own := t.NewFunction(original.Proto)
	captures := own.Captures()
	for i, capture := range original.Captures() {
		if !original.Proto.Code.Captures[i].ByValue && !capture.Cell().Ref.IsNothing() {
			capture = t.NewCell(*capture.Cell().Ref).Value()
		}
		captures[i] = capture
	}
	if from := original.PeekExtra(); from != nil {
		to := own.Extra(t)
		to.Defaults, to.KwDefaults, to.Name, to.Qualname = from.Defaults, from.KwDefaults, from.Name, from.Qualname
		to.Doc, to.Module, to.Annotate, to.Annotations = from.Doc, from.Module, from.Annotate, from.Annotations
		to.TypeParams = from.TypeParams
		object.EachOwn(v, false, func(name, attr object.Value) {
			if name.Kind() == object.KindStr {
				object.StoreOwn(t, own.Value(), name.Str(), attr)
			}
		})
	}
	return own.Value(), nil
}

func unseen(promise string) func(*object.Thread, object.Value) error {
	return func(t *object.Thread, _ object.Value) error {
		return t.TypeError("%s is checked by the compiler: write it as a decorator of a def, in a file that imports it from closures", promise)
	}
}
