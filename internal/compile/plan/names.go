package plan

import (
	"slices"

	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// IsBuiltin guesses whether a name read in a scope finds a builtin: no function around it binds the
// name, and nor does the module's own code.
func (p *Plan) IsBuiltin(name *syntax.Name, in *scope.Scope) bool {
	ref := in.Lookup(name.ID)
	return ref.Var == nil && !p.TopLevel[ref.Name]
}

// maxImports bounds the bindings of one name that Imported compares.
const maxImports = 64

func sameImport(bindings []Binding) bool {
	differs := func(b Binding) bool { return b.Import != bindings[0].Import }
	return len(bindings) > 0 && len(bindings) <= maxImports && !slices.ContainsFunc(bindings, differs)
}

// Imported returns the dotted name, such as "functools.reduce", of a name that imports alone bind or
// of an attribute of one. For anything else it returns "".
func (p *Plan) Imported(e syntax.Expr, in *scope.Scope) string {
	switch e := e.(type) {
	case *syntax.Attribute:
		if _, ok := e.Value.(*syntax.Name); ok {
			if module := p.Imported(e.Value, in); module != "" {
				return module + "." + e.Attr
			}
		}
	case *syntax.Name:
		ref := in.Lookup(e.ID)
		bindings := p.Globals[ref.Name]
		if ref.Var != nil {
			bindings = p.VariableOf[ref.Var].Bindings
		}
		switch {
		case ref.Var != nil && ref.Var.Param:
		case len(bindings) == 0 && p.ImportsPromises && slices.Contains([]string{"by_value", "no_capture", "no_escape"}, e.ID):
			return "closures." + e.ID
		case sameImport(bindings):
			return bindings[0].Import
		}
	}
	return ""
}
