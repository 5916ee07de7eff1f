package check

import (
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// An index has what the rules look up and the compiler has no need to keep. It leaves out annotations.
type index struct {
	parent  map[syntax.Node]syntax.Node
	scopeOf map[syntax.Node]*scope.Scope // of each call, and each name that is read or bound
	calls   []*syntax.Call
	globals map[string][]*syntax.Name // the reads of each

	// Filled on demand.
	methods map[*syntax.ClassDef]map[string]*plan.Function
	jumps   map[syntax.Node]syntax.Stmt // see nextJump
}

func newIndex(p *plan.Plan) *index {
	x := &index{
		parent: map[syntax.Node]syntax.Node{}, scopeOf: map[syntax.Node]*scope.Scope{}, globals: map[string][]*syntax.Name{},
		methods: map[*syntax.ClassDef]map[string]*plan.Function{}, jumps: map[syntax.Node]syntax.Stmt{},
	}
	x.add(p, p.Tree, p.Scopes.Module)
	return x
}

func (x *index) add(p *plan.Plan, n syntax.Node, in *scope.Scope) {
	switch n := n.(type) {
	case *syntax.Call:
		x.scopeOf[n], x.calls = in, append(x.calls, n)
	case *syntax.Name:
		x.scopeOf[n] = in
		if ref := in.Lookup(n.ID); n.Ctx == syntax.Load && (ref.Access == scope.Global || in.Kind == scope.Module) {
			x.globals[ref.Name] = append(x.globals[ref.Name], n)
		}
	case *syntax.Arg, *syntax.TypeParam, *syntax.TypeAlias:
		return
	}
	own := p.Scopes.Of(n)
	syntax.Children(n, func(child syntax.Node) {
		x.parent[child] = n
		switch {
		case isAnnotation(n, child):
		case own != nil && inOwnScope(n, child):
			x.add(p, child, own)
		case isFirstIterable(n, child, x.parent[n]):
			x.add(p, child, in.Parent)
		default:
			x.add(p, child, in)
		}
	})
}

func isAnnotation(n, child syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.FunctionDef:
		return child == syntax.Node(n.Returns)
	case *syntax.AnnAssign:
		return child == syntax.Node(n.Annotation)
	}
	return false
}

func inOwnScope(n, child syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.FunctionDef, *syntax.ClassDef:
		_, isBody := child.(syntax.Stmt)
		return isBody
	case *syntax.Lambda:
		return child == syntax.Node(n.Body)
	}
	return true
}

// isFirstIterable reports whether child is the part of a comprehension that is evaluated outside it.
func isFirstIterable(n, child, comprehension syntax.Node) bool {
	var clauses []*syntax.Comprehension
	switch e := comprehension.(type) {
	case *syntax.ListComp:
		clauses = e.Generators
	case *syntax.SetComp:
		clauses = e.Generators
	case *syntax.DictComp:
		clauses = e.Generators
	case *syntax.GeneratorExp:
		clauses = e.Generators
	}
	return len(clauses) > 0 && n == syntax.Node(clauses[0]) && child == syntax.Node(clauses[0].Iter)
}

// contains reports whether inner is outer or a part of it.
func (x *index) contains(outer, inner syntax.Node) bool {
	for inner != nil && inner != outer {
		inner = x.parent[inner]
	}
	return inner != nil
}

// statement returns the innermost statement around n.
func (x *index) statement(n syntax.Node) syntax.Stmt {
	for ; n != nil; n = x.parent[n] {
		if s, ok := n.(syntax.Stmt); ok {
			return s
		}
	}
	return nil
}

// lookup returns where a name is bound and read. For a global or a variable of a class, v is nil.
func (f *file) lookup(name string, in *scope.Scope) (v *plan.Variable, bindings []plan.Binding) {
	ref := in.Lookup(name)
	if v = f.VariableOf[ref.Var]; v != nil {
		return v, v.Bindings
	}
	if ref.Access == scope.Global || in.Kind == scope.Module {
		return nil, f.Globals[ref.Name]
	}
	return nil, nil
}

// reads returns the places that read what a name means in a scope.
func (f *file) reads(name string, in *scope.Scope) (reads []*syntax.Name) {
	v, bindings := f.lookup(name, in)
	if v == nil && bindings != nil {
		return f.globals[in.Mangle(name)]
	}
	if v != nil {
		for _, use := range v.Uses {
			if read, ok := use.Node.(*syntax.Name); ok && f.scopeOf[read] != nil {
				reads = append(reads, read)
			}
		}
	}
	return reads
}

// callee returns the undecorated function of this file that a call is sure, or for self.method()
// likely, to run, and how many of its parameters the call does not give.
func (f *file) callee(call *syntax.Call) (function *plan.Function, implicit int) {
	in := f.scopeOf[call]
	switch callee := call.Func.(type) {
	case *syntax.Name:
		if v, bindings := f.lookup(callee.ID, in); len(bindings) == 1 && (v == nil || !v.Param) {
			return bindings[0].Function, 0
		}
	case *syntax.Attribute:
		if receiver, ok := callee.Value.(*syntax.Name); ok {
			return f.methodsOf(f.classOf(receiver, in))[callee.Attr], 1
		}
	}
	return nil, 0
}

// classOf returns the class of self, or of a name whose one binding is "name = Class(...)"; or nil.
func (f *file) classOf(name *syntax.Name, in *scope.Scope) *syntax.ClassDef {
	v, bindings := f.lookup(name.ID, in)
	if v != nil && v.Param {
		class, _ := f.parent[v.Owner.Scope.Node].(*syntax.ClassDef)
		if v != v.Owner.Self() || len(bindings) > 0 || v.Owner.Decorated {
			return nil
		}
		return class
	}
	if len(bindings) != 1 {
		return nil
	}
	if assign, ok := f.parent[bindings[0].Node].(*syntax.Assign); ok {
		if call, ok := assign.Value.(*syntax.Call); ok {
			if maker, ok := call.Func.(*syntax.Name); ok {
				if v, bindings = f.lookup(maker.ID, f.scopeOf[call]); len(bindings) == 1 && (v == nil || !v.Param) {
					class, _ := bindings[0].Node.(*syntax.ClassDef)
					return class
				}
			}
		}
	}
	return nil
}

// methodsOf returns the plain methods of a class, but for those whose names it also binds in another way.
func (f *file) methodsOf(class *syntax.ClassDef) map[string]*plan.Function {
	if class == nil || f.methods[class] != nil {
		return f.methods[class]
	}
	methods := map[string]*plan.Function{}
	for _, s := range class.Body {
		switch s := s.(type) {
		case *syntax.FunctionDef:
			if methods[s.Name] = f.MadeBy(s); methods[s.Name].Decorated {
				delete(methods, s.Name)
			}
		case *syntax.Assign:
			for _, target := range s.Targets {
				delete(methods, lastName(target))
			}
		}
	}
	for _, name := range f.Scopes.Of(class).StaticAttributes {
		delete(methods, name)
	}
	f.methods[class] = methods
	return methods
}
