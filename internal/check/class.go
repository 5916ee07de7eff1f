package check

import (
	"maps"
	"slices"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// membersOf returns the defs, classes and targets that bind each name of a class, in its body or as self.name in a method.
func (m *module) membersOf(class *plan.Function) map[string][]syntax.Node {
	if m.members[class] != nil {
		return m.members[class]
	}
	members := map[string][]syntax.Node{}
	add := func(name string, n syntax.Node) {
		name = class.Scope.Mangle(name)
		members[name] = append(members[name], n)
	}
	eachStatement(bodyOf(class), func(s syntax.Stmt) {
		var targets []syntax.Expr
		switch s := s.(type) {
		case *syntax.ClassDef:
			add(s.Name, s)
		case *syntax.Assign:
			targets = s.Targets
		case *syntax.AnnAssign:
			targets = []syntax.Expr{s.Target}
		case *syntax.FunctionDef:
			add(s.Name, s)
			if self := m.MadeBy(s).Self(); self != nil {
				for _, use := range self.Uses {
					if field, ok := use.Parent.(*syntax.Attribute); ok && field.Ctx == syntax.Store {
						add(field.Attr, field)
					}
				}
			}
		}
		for _, target := range targets {
			if name, ok := target.(*syntax.Name); ok {
				add(name.ID, name)
			}
		}
	})
	m.members[class] = members
	return members
}

// maxLineage bounds the ancestors of a class that are searched.
const maxLineage = 64

// lineage returns a class and its ancestors, in about the order of its MRO. Those outside the project are among them.
func (a *analysis) lineage(of meaning) []meaning {
	line, known := a.lineages[of.definition]
	if known || !a.descend() {
		return line
	}
	defer a.ascend()
	line = []meaning{{kind: aClass, module: of.module, definition: of.definition}}
	a.lineages[of.definition] = line
	for _, e := range of.definition.Scope.Node.(*syntax.ClassDef).Bases {
		if generic, ok := e.(*syntax.Subscript); ok {
			e = generic.Value
		}
		base := a.in(of.module).meaning(e)
		more := []meaning{base}
		if base.kind == aClass {
			more = a.lineage(base)
		} else if addsNoMembers.has(lastName(e)) {
			continue
		}
		// An ancestor that two bases share comes after both.
		line = slices.DeleteFunc(slices.Clone(line), func(m meaning) bool { return m.kind != unknown && slices.Contains(more, m) })
		line = append(line, more[:min(len(more), maxLineage-len(line))]...)
	}
	a.lineages[of.definition] = line
	return line
}

// member looks a name up in a lineage, for the class or for an instance of it.
func (a *analysis) member(lineage []meaning, ofInstance bool, name string) meaning {
	for _, class := range lineage {
		if class.kind == external {
			return outside(class.name + "()." + name)
		}
		if class.kind != aClass {
			break
		}
		f := a.in(class.module)
		bindings := f.membersOf(class.definition)[name]
		if len(bindings) > maxBindings {
			break
		}
		if bindings == nil {
			continue
		}
		m := a.remembered(a.members, bindings[0], func() meaning { return agree(bindings, f.meaningOfBinding) })
		switch {
		case m.kind != aFunction || is[*syntax.Attribute](bindings[0]):
		case isProperty(m.definition):
			if !ofInstance || m.definition.Resumable() && !m.definition.Scope.Generator {
				return meaning{}
			}
			return a.resultOf(m)
		default:
			m.bound = hasDecorator(m.definition, "classmethod") || ofInstance && !hasDecorator(m.definition, "staticmethod")
		}
		return m
	}
	return meaning{}
}

func isProperty(function *plan.Function) bool {
	return hasDecorator(function, "property", "cached_property")
}

// inherited returns the meaning of super().name.
func (f file) inherited(super *syntax.Call, name string) meaning {
	if class := f.classAround(f.frameOf(super)); class != nil {
		if line := f.lineage(meaning{module: f.module, definition: class}); len(line) > 0 {
			return f.member(line[1:], name != "__new__", name)
		}
	}
	return meaning{}
}

// fieldsOf returns the annotated names of a class and its ancestors, in the order in which a dataclass takes them.
func (a *analysis) fieldsOf(class meaning) (fields []string) {
	for _, ancestor := range slices.Backward(a.lineage(class)) {
		if ancestor.kind != aClass {
			continue
		}
		for _, s := range ancestor.definition.Scope.Annotated {
			if name := lastName(s.Target); !slices.Contains(fields, name) {
				fields = append(fields, name)
			}
		}
	}
	return fields
}

// onlyMethod guesses the method of an object of unknown class: the one of that name, if there is just one, among the
// classes that this file defines or imports by name.
func (f file) onlyMethod(name string) meaning {
	classes, known := f.classes[f.module]
	if !known {
		for _, function := range f.Functions {
			if function.Scope.Kind == scope.Class {
				classes = append(classes, meaning{kind: aClass, module: f.module, definition: function})
			}
		}
		for _, global := range slices.Sorted(maps.Keys(f.Globals)) {
			if isCapitalised(global) && f.Globals[global][0].Import != "" && f.exported(global).kind == aClass {
				classes = append(classes, f.exported(global))
			}
		}
		f.classes[f.module] = classes
	}
	return agree(classes, func(class meaning) (meaning, bool) {
		method := f.member(f.lineage(class), true, name)
		return method, method.kind == aFunction && !isStub(method.definition)
	})
}
