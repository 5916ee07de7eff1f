package codegen

import (
	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// typeParamsName is the variable through which a generic class's body gets its type parameters.
const typeParamsName = ".type_params"

// generic makes a definition by calling the function of its type parameters, or by plain if it has none.
func (u *unit) generic(own *scope.Scope, dst int32, plain func()) {
	if own.TypeParams == nil {
		plain()
		return
	}
	defer u.release(u.top)
	base := u.base(dst)
	u.makeClosure(u.FunctionOf[own.TypeParams], base)
	u.plainCall(own.Node, dst, base, 0)
}

func (u *unit) typeParamsBody(n syntax.Node) {
	result := u.temp()
	switch s := n.(type) {
	case *syntax.FunctionDef:
		f, params := u.MadeBy(s), u.typeParams(s, s.TypeParams)
		u.annotatedFunction(f, result)
		u.setAttributes(f, result, []attribute{{bc.FuncTypeParams, params}})
	case *syntax.ClassDef:
		params := u.typeParams(s, s.TypeParams)
		u.store(s, typeParamsName, params)
		u.makeClass(s, hold(s, u.intrinsicValue(s, bc.GenericBase, params)), result)
	case *syntax.TypeAlias:
		u.makeAlias(s, hold(s, u.typeParams(s, s.TypeParams)), result)
	}
	u.emit(n, bc.Instr{Op: bc.Return, A: result})
}

// typeParams binds the type parameters, and pushes a tuple of them.
func (u *unit) typeParams(at syntax.Node, params []*syntax.TypeParam) int32 {
	tuple := u.top
	for _, p := range params {
		made, name := u.temp(), u.constant(p.Name)
		switch p.Kind {
		case syntax.TypeVar:
			bound, constraints := u.evaluator(p.Bound), u.none()
			if _, ok := p.Bound.(*syntax.Tuple); ok {
				bound, constraints = constraints, bound
			}
			u.intrinsic(p, bc.MakeTypeVar, made, name, bound, constraints, u.evaluator(p.Default))
		case syntax.TypeVarTuple:
			u.intrinsic(p, bc.MakeTypeVarTuple, made, name, u.evaluator(p.Default))
		case syntax.ParamSpec:
			u.intrinsic(p, bc.MakeParamSpec, made, name, u.evaluator(p.Default))
		}
		u.store(p, p.Name, made)
		u.release(made + 1)
	}
	u.emit(at, bc.Instr{Op: bc.BuildTuple, A: tuple, B: tuple, C: int32(len(params))})
	u.release(tuple + 1)
	return tuple
}

// evaluator returns the function that evaluates a type parameter's bound or default, or None.
func (u *unit) evaluator(e syntax.Expr) int32 {
	if e == nil {
		return u.none()
	}
	function := u.temp()
	u.makeClosure(u.FunctionOf[u.Scopes.Lazy(e)], function)
	return function
}

func (u *unit) makeAlias(s *syntax.TypeAlias, params syntax.Expr, dst int32) {
	defer u.release(u.top)
	if params == nil {
		params = &syntax.Tuple{}
	}
	value := u.temp()
	u.makeClosure(u.MadeBy(s), value)
	u.intrinsic(s, bc.MakeTypeAlias, dst, u.constant(s.Name.ID), u.operand(params), value)
}
