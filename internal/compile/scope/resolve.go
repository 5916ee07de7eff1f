package scope

import (
	"slices"
	"strings"
)

// The variables that a class provides to the scopes inside it.
const (
	className       = "__class__"
	classDictName   = "__classdict__"
	conditionalName = "__conditional_annotations__"
)

// resolve gives every name in s and its children a meaning. Those of the scopes around s have one.
func (a *analyzer) resolve(s *Scope) {
	s.Qualname = s.qualname()
	a.charge(a.opts.Meter.Reserve(len(s.Qualname)))
	if s.class != nil {
		s.ClassDict = a.implicit(s.class, classDictName)
		a.reach(s, s.ClassDict)
	}
	for _, sym := range s.symbols.order {
		a.resolveSymbol(s, sym)
	}
	for _, child := range s.Children {
		a.resolve(child)
	}
	for _, child := range s.neverRun {
		a.resolve(child)
	}
	slices.SortFunc(s.Free, func(x, y *Var) int { return strings.Compare(x.Name, y.Name) })
	slices.Sort(s.StaticAttributes)
	s.StaticAttributes = slices.Compact(s.StaticAttributes)
	s.free, s.neverRun = nil, nil
}

func (s *Scope) qualname() string {
	if s.Parent == nil {
		return s.Name
	}
	outer := s.Parent.Frame
	if outer.Kind >= TypeParams {
		outer = outer.Parent.Frame
	}
	switch {
	case outer.Kind == Module:
		return s.Name
	case (s.Kind == Function || s.Kind == Class) && outer.symbols.find(outer.Mangle(s.Name)).has(declaredGlobal):
		return s.Name
	case outer.Kind == Function || outer.Kind == Lambda:
		return outer.Qualname + ".<locals>." + s.Name
	}
	return outer.Qualname + "." + s.Name
}

func (a *analyzer) resolveSymbol(s *Scope, sym *symbol) {
	switch {
	case sym.has(declaredNonlocal):
		a.resolveNonlocal(s, sym)
	case sym.has(declaredGlobal | forcedGlobal):
		sym.Access = Global
	case s.Kind == Module, s.Kind == Class && sym.has(bound):
		sym.Access = Namespace
	case sym.has(bound):
		sym.Access, sym.Var = Local, a.newVar(s, sym.Name)
		if sym.has(parameter) {
			sym.Var.Param = true
			s.Params = a.opts.Arena.varLists.Append(s.Params, sym.Var)
		}
	case s.class != nil && sym.Name != conditionalName:
		a.resolveThroughClass(s, sym)
	default:
		a.resolveOutside(s, sym)
	}
}

func (a *analyzer) resolveNonlocal(s *Scope, sym *symbol) {
	if sym.has(declaredGlobal) {
		a.fail(sym.declared, "name '%s' is nonlocal and global", sym.Name)
	}
	if s.Kind == Module {
		a.fail(sym.declared, "nonlocal declaration not allowed at module level")
	}
	if a.resolveOutside(s, sym); sym.Var == nil {
		a.fail(sym.declared, "no binding for nonlocal '%s' found", sym.Name)
	}
	if sym.Var.Scope.symbols.find(sym.Name).has(typeParameter) {
		a.fail(sym.declared, "nonlocal binding not allowed for type parameter '%s'", sym.Name)
	}
}

// resolveThroughClass resolves a name of an annotation scope as the class body would.
func (a *analyzer) resolveThroughClass(s *Scope, sym *symbol) {
	switch own := s.class.symbols.find(sym.Name); {
	case own.has(declaredGlobal):
		sym.Access = Global
	case own.has(bound) && !own.has(declaredNonlocal):
		sym.Access = ClassOrGlobal
	default:
		a.resolveOutside(s, sym)
		if sym.Access = ClassOrFree; sym.Var == nil {
			sym.Access = ClassOrGlobal
		}
	}
}

// resolveOutside resolves a name that s does not own.
func (a *analyzer) resolveOutside(s *Scope, sym *symbol) {
	sym.Var = a.enclosing(s, sym.Name)
	switch {
	case sym.Var == nil && s.Kind == Class:
		sym.Access = Namespace
	case sym.Var == nil && s.Frame.Kind == Module && !s.Frame.symbols.find(sym.Name).has(forcedGlobal):
		sym.Access = Namespace
	case sym.Var == nil:
		sym.Access = Global
	case sym.Var.Scope.Frame == s.Frame:
		sym.Access = Local
	default:
		a.reach(s, sym.Var)
		if sym.Access = Free; s.Kind == Class && sym.Name != ".type_params" {
			sym.Access = ClassOrFree
		}
	}
}

// enclosing returns the variable of that name that s can see around it, if any.
func (a *analyzer) enclosing(s *Scope, name string) *Var {
	for outer := s.Parent; outer.Kind != Module; outer = outer.Parent {
		a.charge(a.opts.Meter.Spend(1))
		if outer.Kind == Class {
			if name != className && name != classDictName && name != conditionalName {
				continue
			}
			if outer == s.Frame {
				return nil // a comprehension in the class body runs before they are set
			}
			return a.implicit(outer, name)
		}
		if sym := outer.symbols.find(name); sym.has(bound | declaredGlobal) {
			return sym.Var
		}
	}
	return nil
}

// reach makes v free in every frame from that of s out to its owner's.
func (a *analyzer) reach(s *Scope, v *Var) {
	const freeBytes = 40
	for f := s.Frame; f != v.Scope.Frame && !f.free[v]; f = f.Parent.Frame {
		a.charge(a.opts.Meter.Reserve(freeBytes))
		if f.free == nil {
			f.free = map[*Var]bool{}
		}
		f.free[v], v.Captured = true, true
		f.Free = append(f.Free, v)
	}
}

func (a *analyzer) newVar(s *Scope, name string) *Var {
	v := a.opts.Arena.vars.Of(Var{Name: name, Scope: s, Index: len(s.Vars)})
	s.Vars = a.opts.Arena.varLists.Append(s.Vars, v)
	return v
}

// implicit returns a variable that a class provides, making it on first use.
func (a *analyzer) implicit(s *Scope, name string) *Var {
	slot := &s.Conditional
	switch name {
	case className:
		slot = &s.ClassVar
	case classDictName:
		slot = &s.ClassDictVar
	}
	if *slot == nil {
		*slot = a.newVar(s, name)
	}
	return *slot
}
