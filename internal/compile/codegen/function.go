package codegen

import (
	"slices"

	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// makeClosure makes the function of f, with nothing but its captures.
func (u *unit) makeClosure(f *plan.Function, dst int32) {
	closure := bc.Closure{Code: u.compile(f), From: make([]bc.Source, len(f.Captures))}
	u.spend(f.Site.Node.Pos(), len(f.Captures))
	for i, v := range f.Captures {
		p, kind := u.places[v.Var], bc.FromRegister
		switch {
		case p.kind == capturedValue || p.kind == capturedCell:
			kind = bc.FromCapture
		case v.Storage == plan.Shared:
			kind = bc.FromOpenRegister
		case v.Host == f:
			kind = bc.FromHostCell
		}
		closure.From[i] = bc.Source{Kind: kind, Index: p.index}
	}
	index, hosted := u.hosted[f]
	if hosted {
		u.code.Closures[index] = closure
	} else {
		index = int32(len(u.code.Closures))
		u.code.Closures = append(u.code.Closures, closure)
	}
	// The fallback of a fused expression escapes, though its captures were placed as if it did not.
	promoted := f.Placement == plan.Fused && slices.ContainsFunc(f.Captures, func(v *plan.Variable) bool {
		return v.Lent || v.Storage == plan.Shared
	})
	op := bc.MakeFunction
	if promoted || f.Placement == plan.Frame || f.Placement == plan.Borrowed {
		op = bc.LendFunction
	}
	u.emit(f.Site.Node, bc.Instr{Op: op, A: dst, B: index})
	if promoted {
		u.emit(f.Site.Node, bc.Instr{Op: bc.Promote, A: dst})
	}
}

// An attribute is a FuncAttr and the register of its value.
type attribute struct {
	which uint8
	value int32
}

func (u *unit) setAttributes(f *plan.Function, function int32, attributes []attribute) {
	for _, a := range attributes {
		u.emit(f.Site.Node, bc.Instr{Op: bc.SetFuncAttr, X: a.which, A: function, B: a.value})
	}
}

// makeFunction makes the function of a def or lambda.
func (u *unit) makeFunction(f *plan.Function, dst int32) {
	defer u.release(u.top)
	f.Extras = nil
	defaults := u.defaults(f)
	defer func() {
		if len(f.Extras) > 0 && f.Placement == plan.Heap { // a lent function comes with one
			f.Extras = append(f.Extras, "the record of such attributes")
		}
	}()
	if len(defaults) == 0 && f.Scope.TypeParams == nil && (f.Scope.Annotations == nil || len(f.Scope.Annotations.Free) == 0) {
		u.annotatedFunction(f, dst)
		return
	}
	function := u.temp()
	u.generic(f.Scope, function, func() { u.annotatedFunction(f, function) })
	u.setAttributes(f, function, defaults)
	u.move(f.Site.Node, dst, function)
}

// defaults evaluates the defaults that are not part of f's Code.
func (u *unit) defaults(f *plan.Function) (attributes []attribute) {
	args, at := f.Arguments(), f.Site.Node.Pos()
	if _, constant := foldAll(args.Defaults, maxFoldDepth); !constant {
		attributes = append(attributes, attribute{bc.FuncDefaults, u.push(&syntax.Tuple{Span: at, Elts: args.Defaults})})
		f.Extras = append(f.Extras, "the tuple of its defaults")
	}
	named := syntax.Dict{Span: at}
	for i, value := range args.KwDefaults {
		if value != nil {
			name := f.Scope.Params[len(args.PosOnly)+len(args.Args)+i].Name
			named.Keys, named.Values = append(named.Keys, hold(at, u.constant(name))), append(named.Values, value)
		}
	}
	if len(named.Keys) > 0 {
		attributes = append(attributes, attribute{bc.FuncKwDefaults, u.push(new(named))})
		f.Extras = append(f.Extras, "the dict of its keyword-only defaults")
	}
	return attributes
}

// annotatedFunction is makeClosure, with the __annotate__ function if f has one.
func (u *unit) annotatedFunction(f *plan.Function, dst int32) {
	defer u.release(u.top)
	u.makeClosure(f, dst)
	switch annotate := u.FunctionOf[f.Scope.Annotations]; {
	case annotate == nil:
	case len(annotate.Captures) == 0:
		f.Code.Annotate = u.compile(annotate)
	default:
		value := u.temp()
		u.makeClosure(annotate, value)
		u.setAttributes(f, dst, []attribute{{bc.FuncAnnotate, value}})
		f.Extras = append(f.Extras, "the function that evaluates its annotations")
	}
}

func (u *unit) def(s *syntax.FunctionDef) {
	if f := u.MadeBy(s); f.Placement != plan.Inlined {
		u.bind(s, s.Name, func(dst int32) { u.decorated(s.Decorators, dst, func(dst int32) { u.makeFunction(f, dst) }) })
	}
}

// decorated evaluates the decorators, then has produce make a definition, and applies them to it.
func (u *unit) decorated(decorators []syntax.Expr, dst int32, produce func(dst int32)) {
	decorators = slices.DeleteFunc(slices.Clone(decorators), func(d syntax.Expr) bool { return u.Promises[d] != 0 })
	if len(decorators) == 0 {
		produce(dst)
		return
	}
	first := u.top
	defer u.release(first)
	u.arguments(decorators, nil)
	produce(u.temp())
	for i, d := range slices.Backward(decorators[1:]) {
		base := first + 1 + int32(i)
		u.plainCall(d, base, base, 1)
	}
	u.plainCall(decorators[0], dst, first, 1)
}
