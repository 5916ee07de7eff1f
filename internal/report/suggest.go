package report

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/spell"
	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// suggestion returns what follows the message of an error about a mistyped name, or "".
func suggestion(t *Thread, e *Exception) string {
	v := e.Value()
	switch {
	case v.IsA(object.AttributeError):
		if name, ok := e.Field(t, "name").AsString(); ok && !e.Field(t, "obj").IsNothing() {
			return didYouMean(spell.Nearest(name, attributeNames(t, e.Field(t, "obj"), name, raisedAt(e))))
		}
	case v.IsA(object.ImportError):
		name, ok := e.Field(t, "name_from").AsString()
		from, _ := e.Field(t, "name").AsString()
		if module := t.Modules.GetName(t, from); ok && !module.IsNothing() {
			return didYouMean(spell.Nearest(name, attributeNames(t, module, name, nil)))
		}
	case v.IsA(object.NameError):
		if name, ok := e.Field(t, "name").AsString(); ok {
			return variableHint(t, name, raisedAt(e))
		}
	}
	return ""
}

func didYouMean(name string) string {
	if name == "" {
		return ""
	}
	return ". Did you mean: '" + name + "'?"
}

// raisedAt returns the innermost entry of a traceback, or nil.
func raisedAt(e *Exception) *object.Traceback {
	tb := e.Traceback
	for tb != nil && tb.Next != nil {
		tb = tb.Next
	}
	return tb
}

// attributeNames lists dir(v). Private names count only if one was asked for, or a method of v asked.
func attributeNames(t *Thread, v Value, wanted string, at *object.Traceback) (names []string) {
	listed, err := ops.CallNamed(t, v, "__dir__")
	if err != nil || listed.IsNothing() {
		return nil
	}
	owner := methodOwner(t, at)
	private := strings.HasPrefix(wanted, "_") || owner != nil && v.IsA(owner)
	err = ops.Each(t, listed, func(item Value) error {
		if name, ok := item.AsString(); ok && len(name) < 256 && (private || !strings.HasPrefix(name, "_")) {
			if names = append(names, name); len(names) > maxCandidates {
				return ops.Break
			}
		}
		return nil
	})
	if err != nil {
		return nil
	}
	slices.Sort(names)
	return names
}

// catalogue is an Importer that knows which modules coil has.
type catalogue interface {
	Offers(module string) bool
	WhyMissing(t *Thread, e *Exception) string
}

func variableHint(t *Thread, name string, at *object.Traceback) string {
	hint := ""
	if owner := methodOwner(t, at); owner != nil && hasMember(t, owner, name) {
		hint = didYouMean("self." + name)
	} else if at != nil {
		hint = didYouMean(spell.Nearest(name, visibleNames(t, at.Place)))
	}
	if importer, ok := t.Importer.(catalogue); !ok || !importer.Offers(name) {
		return hint
	}
	if hint == "" {
		return ". Did you forget to import '" + name + "'?"
	}
	return hint + " Or did you forget to import '" + name + "'?"
}

func visibleNames(t *Thread, p object.Place) []string {
	names := slices.Concat(p.Code.VarNames, p.Code.CellVars)
	for _, local := range p.Code.Locals {
		names = append(names, local.Name)
	}
	for _, capture := range p.Code.Captures {
		names = append(names, capture.Name)
	}
	if p.Code.Flags&bytecode.ClassBody != 0 {
		for _, in := range p.Code.Instrs {
			if in.Op == bytecode.StoreName {
				names = append(names, p.Code.Names[in.A])
			}
		}
	}
	for _, scope := range [...]*object.Dict{p.Globals, t.Builtins} {
		for key := range scope.All() {
			if name, ok := key.AsString(); ok && len(names) <= maxCandidates {
				names = append(names, name)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !ustr.IsIdentifier(name) })
}

// methodOwner returns the class of the method running at a place, if it takes self and its qualified
// name leads to it from the module. A traceback keeps no variables, so self itself is gone.
func methodOwner(t *Thread, at *object.Traceback) (cls *object.Type) {
	if at == nil || !slices.Contains(at.Code.Params, "self") {
		return nil
	}
	scope, path := at.Globals, strings.Split(at.Code.Qualname, ".")
	for _, name := range path[:len(path)-1] {
		if cls, _ = object.As[object.Type](scope.GetName(t, name)); cls == nil {
			return nil
		}
		scope = cls.Dict()
	}
	return cls
}

// hasMember reports whether cls has an attribute of that name, or a method that assigns it to self.
func hasMember(t *Thread, cls *object.Type, name string) bool {
	for _, owner := range cls.MRO {
		for _, attr := range owner.Dict().All() {
			if attr.Kind() != object.KindFunction {
				continue
			}
			if attr.Function().Proto.Complete(t) != nil {
				return false
			}
			code := attr.Function().Proto.Code
			if t.Spend(1+len(code.Instrs)>>3) != nil {
				return false
			}
			if slices.ContainsFunc(code.Instrs, func(in bytecode.Instr) bool {
				return in.Op == bytecode.StoreAttr && in.A == 0 && code.Names[in.C] == name
			}) {
				return true
			}
		}
	}
	return !cls.Lookup(t.Intern(name)).IsNothing()
}

// maxCandidates is the most names that spell.Nearest considers.
const maxCandidates = 750
