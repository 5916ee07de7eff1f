package codegen

import (
	"slices"

	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// The formats that evaluators answer. The negative ones are coil's own, for annotationlib.
const (
	formatSingle      = -2 // the value of the one annotation that the second argument names
	formatSource      = -1 // source text in place of values
	formatValue       = 1
	formatFakeGlobals = 2
)

// The registers of an evaluator's parameters.
const (
	formatParam int32 = iota
	nameParam
)

// conditionalName holds the set of the annotated assignments that have run, by position in Annotated.
const conditionalName = "__conditional_annotations__"

// beginAnnotations prepares a module or class body for its annotated assignments.
func (u *unit) beginAnnotations(at syntax.Span) {
	defer u.release(u.top)
	own := u.scope
	if len(own.Annotated) > 0 {
		u.annotatedIndex = make(map[*syntax.AnnAssign]int, len(own.Annotated))
	}
	for i, s := range own.Annotated {
		u.annotatedIndex[s] = i
	}
	switch {
	case len(own.Annotated) > 0 && u.Scopes.FutureAnnotations:
		u.intrinsic(at, bc.SetupAnnotations, discard, 0)
	case own.Conditional != nil:
		u.storePlace(at, u.places[own.Conditional], u.push(&syntax.Set{Span: at}))
	case own.Annotations != nil && own.Kind == scope.Module:
		u.emit(at, bc.Instr{Op: bc.StoreGlobal, A: u.name(conditionalName), B: u.push(&syntax.Set{Span: at})})
		u.storeAnnotate(at, "__annotate__")
	}
}

func (u *unit) storeAnnotate(at syntax.Span, name string) {
	defer u.release(u.top)
	function := u.temp()
	u.makeClosure(u.FunctionOf[u.scope.Annotations], function)
	u.storeName(at, name, function)
}

// executed pushes the set that conditionalName holds, unless all of owner's annotations are sure to run.
func (u *unit) executed(at syntax.Node, owner *scope.Scope) (set int32, ok bool) {
	if owner.Kind == scope.Module {
		set = u.temp()
		u.emit(at, bc.Instr{Op: bc.LoadGlobal, A: set, B: u.name(conditionalName)})
		return set, true
	}
	if u.places[owner.Conditional].kind == nowhere {
		return 0, false
	}
	return u.variableOperand(at, owner.Conditional), true
}

func (u *unit) annotated(s *syntax.AnnAssign) {
	if s.Value != nil {
		u.assignment([]syntax.Expr{s.Target}, s.Value)
	} else {
		object, key := parts(s.Target)
		u.effect(object)
		u.effect(key)
	}
	index, kept := u.annotatedIndex[s]
	if !kept {
		return
	}
	if u.Scopes.FutureAnnotations {
		table, name := u.temp(), u.scope.Mangle(s.Target.(*syntax.Name).ID)
		u.emit(s, bc.Instr{Op: bc.LoadName, A: table, B: u.name("__annotations__")})
		u.emit(s, bc.Instr{Op: bc.StoreItem, A: table, B: u.constant(name), C: u.source(s.Annotation)})
	} else if set, ok := u.executed(s, u.scope); ok {
		add := &syntax.Attribute{Span: s.Span, Value: hold(s, set), Attr: "add"}
		u.effect(&syntax.Call{Span: s.Span, Func: add, Args: []syntax.Expr{hold(s, u.integer(index))}})
	}
}

func (u *unit) source(e syntax.Expr) int32 { return u.constant(syntax.Unparse(e)) }

// requireFormat raises NotImplementedError unless the format is between lowest and formatFakeGlobals.
func (u *unit) requireFormat(lowest int) {
	at, refuse := u.entry(), u.newLabel()
	u.jumpIfCompare(at, formatParam, bc.Gt, u.integer(formatFakeGlobals), true, refuse)
	u.jumpIfCompare(at, formatParam, bc.Lt, u.integer(lowest), true, refuse)
	u.later(func() {
		u.mark(refuse)
		class := u.intrinsicValue(at, bc.NotImplementedError)
		u.emit(at, bc.Instr{Op: bc.Raise, A: class, B: class})
	})
}

// evaluatorBody generates the function for an alias's value, or a type parameter's bound or default.
func (u *unit) evaluatorBody(e syntax.Expr) {
	u.requireFormat(formatSource)
	evaluate := u.newLabel()
	u.jumpIfCompare(e, formatParam, bc.Eq, u.integer(formatSource), false, evaluate)
	u.emit(e, bc.Instr{Op: bc.Return, A: u.source(e)})
	u.mark(evaluate)
	u.returnValue(e, e)
}

type annotation struct {
	name  string
	value syntax.Expr
}

func (u *unit) annotationsOf(n syntax.Node) (list []annotation) {
	add := func(name string, value syntax.Expr) {
		if value != nil {
			list = append(list, annotation{u.scope.Mangle(name), value})
		}
	}
	def, ok := n.(*syntax.FunctionDef)
	if !ok {
		for _, s := range u.scope.Parent.Annotated {
			add(s.Target.(*syntax.Name).ID, s.Annotation)
		}
		return list
	}
	args := def.Args
	for _, arg := range slices.Concat(args.Args, args.PosOnly, []*syntax.Arg{args.VarArg}, args.KwOnly, []*syntax.Arg{args.KwArg}) {
		if arg != nil {
			add(arg.Name, arg.Annotation)
		}
	}
	add("return", def.Returns)
	return list
}

// annotateBody generates __annotate__(format, name=None).
func (u *unit) annotateBody(n syntax.Node) {
	u.requireFormat(formatSingle)
	at, list, result := u.entry(), u.annotationsOf(n), u.temp()
	u.emit(at, bc.Instr{Op: bc.BuildDict, A: result})
	executed, conditional := int32(0), false
	if _, isDef := n.(*syntax.FunctionDef); !isDef {
		executed, conditional = u.executed(at, u.scope.Parent)
	}
	fill := func(value func(a annotation, skip label) int32) {
		top := u.top
		for i, a := range list {
			skip := u.newLabel()
			if conditional {
				u.jumpIfCompare(a.value, u.integer(i), bc.Within, executed, false, skip)
			}
			u.emit(a.value, bc.Instr{Op: bc.DictSet, A: result, B: u.constant(a.name), C: value(a, skip)})
			u.mark(skip)
			u.release(top)
		}
	}
	done := u.newLabel()
	if u.Scopes.FutureAnnotations {
		fill(func(a annotation, _ label) int32 { return u.source(a.value) })
	} else {
		evaluate := u.newLabel()
		u.jumpIfCompare(at, formatParam, bc.Eq, u.integer(formatSource), false, evaluate)
		fill(func(a annotation, _ label) int32 { return u.source(a.value) })
		u.jump(at, done)
		u.mark(evaluate)
		fill(func(a annotation, skip label) int32 {
			wanted := u.newLabel()
			u.jumpIfCompare(a.value, nameParam, bc.Is, u.none(), true, wanted)
			u.jumpIfCompare(a.value, nameParam, bc.Eq, u.constant(a.name), false, skip)
			u.mark(wanted)
			return u.operand(a.value)
		})
	}
	u.jumpIfCompare(at, nameParam, bc.Is, u.none(), true, done)
	u.emit(at, bc.Instr{Op: bc.LoadItem, A: result, B: result, C: nameParam})
	u.mark(done)
	u.emit(at, bc.Instr{Op: bc.Return, A: result})
}
