package codegen

import (
	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/syntax"
)

func (u *unit) class(s *syntax.ClassDef) {
	u.bind(s, s.Name, func(dst int32) {
		u.decorated(s.Decorators, dst, func(dst int32) {
			u.generic(u.Scopes.Of(s), dst, func() { u.makeClass(s, nil, dst) })
		})
	})
}

// makeClass calls __build_class__. genericBase, if not nil, follows the bases in the source.
func (u *unit) makeClass(s *syntax.ClassDef, genericBase syntax.Expr, dst int32) {
	defer u.release(u.top)
	build, body := u.intrinsicValue(s, bc.BuildClass), u.temp()
	u.makeClosure(u.MadeBy(s), body)
	args := append([]syntax.Expr{hold(s, body), hold(s, u.constant(s.Name))}, s.Bases...)
	if genericBase != nil {
		args = append(args, genericBase)
	}
	u.call(&syntax.Call{Span: s.Span, Func: hold(s, build), Args: args, Keywords: s.Keywords}, dst, 0)
}

func (u *unit) classBody(s *syntax.ClassDef) {
	at, own, value := u.entry(), u.scope, u.temp()
	u.emit(at, bc.Instr{Op: bc.LoadName, A: value, B: u.name("__name__")})
	u.storeName(at, "__module__", value)
	u.storeName(at, "__qualname__", u.constant(own.Qualname))
	u.storeName(at, "__firstlineno__", u.integer(u.code.FirstLine))
	if own.TypeParams != nil {
		u.load(at, typeParamsName, value)
		u.storeName(at, "__type_params__", value)
	}
	u.release(value)
	if own.ClassDictVar != nil {
		u.storePlace(at, u.places[own.ClassDictVar], 0)
	}
	if text, ok := syntax.Docstring(s.Body); ok {
		u.storeName(s.Body[0], "__doc__", u.constant(bc.CleanDoc(text)))
	}
	u.beginAnnotations(at)
	u.block(s.Body)

	at = u.last()
	if own.Annotations != nil {
		u.storeAnnotate(at, "__annotate_func__")
	}
	u.storeName(at, "__static_attributes__", u.strings(own.StaticAttributes))
	if own.ClassDictVar != nil {
		u.storeName(at, "__classdictcell__", u.places[own.ClassDictVar].index)
	}
	result := u.none()
	if own.ClassVar != nil {
		result = u.places[own.ClassVar].index
		u.storeName(at, "__classcell__", result)
	}
	u.emit(at, bc.Instr{Op: bc.Return, A: result})
}
