package lower

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// A frame lowers the code of one module, class body or function.
type frame struct {
	*lowerer
	fn    *plan.Function
	scope *scope.Scope // that of the expression at hand
	// homes has the place of each variable, or of its cell, that is not simply its name.
	homes map[*scope.Var]expr

	prefix     string // for the names of the functions that are lifted out of it
	inFunction bool   // in the output it is, or is inside, a function
	moved      bool   // it has left the place where the source has it

	globals []string // the names that it must declare global
	loops   string   // the Loops of the statement at hand, once that needs one
	serials map[string]int

	attributes map[string]bool // what a class body binds
}

func (l *lowerer) newFrame(fn *plan.Function, outer *frame) *frame {
	f := &frame{lowerer: l, fn: fn, scope: fn.Scope, homes: map[*scope.Var]expr{}, serials: map[string]int{}}
	if outer != nil {
		f.prefix, f.moved = outer.prefix+plainName(fn.Scope)+"_", outer.moved
		f.inFunction = outer.inFunction || fn.Scope.IsFunction()
		if fn.Scope.Kind == scope.Class {
			f.homes = maps.Clone(outer.homes)
		}
	}
	return f
}

func plainName(s *scope.Scope) string {
	switch s.Kind {
	case scope.Lambda:
		return "lambda"
	case scope.GeneratorExp:
		return "genexpr"
	}
	if plain := strings.Trim(s.Name, "_"); plain != "" {
		return plain
	}
	return "function"
}

// within lowers something in another scope of the same frame.
func (f *frame) within(s *scope.Scope, lower func()) {
	outer := f.scope
	if s != nil {
		f.scope = s
	}
	lower()
	f.scope = outer
}

// temporary names a variable of the frame's own. A class body's is global, so as not to become an attribute.
func (f *frame) temporary(base string) string {
	id := ""
	if last := base[len(base)-1]; last >= '0' && last <= '9' {
		base += "_" // or value1 and 1 would meet value and 11
	}
	for id == "" || f.taken[id] {
		f.serials[base]++
		id = base + strconv.Itoa(f.serials[base])
	}
	if !f.fn.Scope.IsFunction() {
		id = f.fresh(id)
	}
	if f.fn.Scope.Kind == scope.Class {
		f.declareGlobal(id)
	}
	return id
}

func (f *frame) declareGlobal(id string) {
	if !slices.Contains(f.globals, id) {
		f.globals = append(f.globals, id)
	}
}

func (f *frame) globalStatement() []stmt {
	if len(f.globals) == 0 {
		return nil
	}
	return []stmt{&syntax.Global{Names: f.globals}}
}

// private spells a private name as its class did, if the code is no longer inside that class.
func (f *frame) private(id string) string {
	if f.moved {
		return f.scope.Mangle(id)
	}
	return id
}

func isClassVar(v *scope.Var) bool { return v == v.Scope.ClassVar }

// isCell follows the compiler's decision. Type parameters and a class's own variables are Python's to keep.
func (l *lowerer) isCell(v *scope.Var) bool {
	return v.Captured && !l.VariableOf[v].ByValue && v.Scope.Kind != scope.TypeParams && v.Scope.Kind != scope.Class
}

func (l *lowerer) boundBy(v *scope.Var, test func(syntax.Node) bool) bool {
	return slices.ContainsFunc(l.VariableOf[v].Bindings, func(b plan.Binding) bool { return test(b.Node) })
}

func (l *lowerer) losesValue(v *scope.Var) bool {
	return l.VariableOf[v].Unbinds || l.boundBy(v, is[*syntax.ExceptHandler])
}

func (l *lowerer) isChecked(v *scope.Var) bool {
	return l.VariableOf[v].MayBeUnbound || l.losesValue(v)
}

// newCell makes the cell of v. Only a parameter has a value to start with.
func (l *lowerer) newCell(v *scope.Var) expr {
	var initial []expr
	if v.Param {
		initial = []expr{name(v.Name)}
	}
	if l.isChecked(v) {
		return call(l.helper("CheckedCell"), append([]expr{constant(v.Name)}, initial...)...)
	}
	return call(l.helper("Cell"), initial...)
}

// makeCells returns the statements with which a plain function starts.
func (f *frame) makeCells() (made []stmt) {
	for _, v := range f.fn.Scope.Vars {
		if !f.isCell(v) {
			continue
		}
		// A class statement, an import, an except clause or a pattern needs the bare name for itself.
		if f.boundBy(v, needsBareName) {
			f.homes[v] = name(f.fresh(v.Name + "_cell"))
		}
		made = append(made, assign(f.home(v), f.newCell(v)))
	}
	return made
}

func needsBareName(binder syntax.Node) bool {
	return !is[*syntax.Name](binder) && !is[*syntax.FunctionDef](binder)
}

func (f *frame) home(v *scope.Var) expr {
	if home := f.homes[v]; home != nil {
		return home
	}
	return name(v.Name)
}

// variable returns the place of a name's value, or nil if that is still the name itself.
func (f *frame) variable(id string, mayBeUnbound bool) expr {
	ref := f.scope.Lookup(id)
	switch v := ref.Var; {
	case v == nil:
		return nil
	case isClassVar(v) && f.homes[v] != nil:
		return f.owningClass(v, false)
	case !f.isCell(v):
		return f.homes[v]
	case ref.Access == scope.Local && (mayBeUnbound || f.losesValue(v)):
		return attr(f.home(v), "local")
	default:
		return attr(f.home(v), "value")
	}
}

// target returns where a statement that binds id puts the value.
func (f *frame) target(id string) expr {
	if place := f.variable(id, false); place != nil {
		return place
	}
	f.noteBinding(id)
	return name(f.private(id))
}

// noteBinding has a step function declare the globals that it binds.
func (f *frame) noteBinding(id string) {
	if ref := f.scope.Lookup(id); f.fn.Resumable() && ref.Access == scope.Global {
		f.declareGlobal(ref.Name)
	}
}

// copyOut follows a statement that has bound the bare name id, when the variable lives elsewhere.
func (f *frame) copyOut(id string) []stmt {
	place, bare := f.variable(id, false), name(f.private(id))
	if f.noteBinding(id); place == nil {
		return nil
	}
	if f.fn.Scope.Kind == scope.Class {
		return []stmt{assign(place, bare), remove(bare)}
	}
	return []stmt{assign(place, bare)}
}

// captures lists what the environment of s holds.
func captures(s *scope.Scope) []*scope.Var {
	return slices.DeleteFunc(slices.Clone(s.Free), func(v *scope.Var) bool {
		return v.Scope == s.TypeParams || isImplicit(v)
	})
}

// isImplicit reports whether only the compiler's own code uses v.
func isImplicit(v *scope.Var) bool {
	return v.Scope.Kind == scope.Class && !isClassVar(v) || v.Name[0] == '.'
}

// environment builds the Env of some variables, or returns nil if there are none.
func (f *frame) environment(vars []*scope.Var) expr {
	if len(vars) == 0 {
		return nil
	}
	env := call(f.helper("Env"))
	for _, v := range vars {
		withKeyword(env, field(v.Name), f.home(v))
	}
	return env
}

// receive has the frame find some variables in the Env called holder.
func (f *frame) receive(holder string, vars []*scope.Var) {
	for _, v := range vars {
		f.homes[v] = attr(name(holder), field(v.Name))
	}
}
