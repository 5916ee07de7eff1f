package codegen

import (
	"slices"

	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// noBody is shared by all late headers.
var noBody = new(bc.Body)

// header returns all of f's Code that does not depend on its body.
func (m *module) header(f *plan.Function) *bc.Code {
	s := f.Scope
	c := &bc.Code{Name: s.Name, Qualname: s.Qualname, File: m.File, FirstLine: firstLine(s.Node), Borrows: f.Borrows}
	c.Flags = m.flags(f)
	switch s.Kind {
	case scope.Module, scope.Class:
		c.Params, c.Positional = []string{".namespace"}, 1
	case scope.GeneratorExp:
		c.Params, c.Positional = []string{bc.CursorParam}, 1
	case scope.Annotations:
		c.Params, c.Positional, c.PosOnly, c.Defaults = []string{"format", ".name"}, 2, 2, bc.Tuple{nil}
	case scope.TypeVariable, scope.TypeAlias:
		c.Params, c.Positional, c.PosOnly, c.Defaults = []string{".format"}, 1, 1, bc.Tuple{int64(formatValue)}
	case scope.Function, scope.Lambda:
		signature(c, f)
	}
	c.Captures = make([]bc.Capture, len(f.Captures))
	for i, v := range f.Captures {
		c.Captures[i] = bc.Capture{Name: v.Name, ByValue: v.ByValue}
	}
	if c.Body = noBody; !s.Late {
		c.Body = new(bc.Body)
		variableNames(c, f)
	}
	return c
}

func firstLine(n syntax.Node) int {
	var decorators []syntax.Expr
	switch n := n.(type) {
	case *syntax.Module:
		return 1
	case *syntax.FunctionDef:
		decorators = n.Decorators
	case *syntax.ClassDef:
		decorators = n.Decorators
	}
	if len(decorators) > 0 {
		n = decorators[0]
	}
	return int(n.Pos().Line)
}

func (m *module) flags(f *plan.Function) (flags bc.Flags) {
	set := func(flag bc.Flags, on bool) {
		if on {
			flags |= flag
		}
	}
	s, outer := f.Scope, f.Maker
	for outer != nil && !outer.Scope.IsFunction() {
		outer = outer.Maker
	}
	set(bc.Nested, outer != nil)
	set(bc.Generator, s.Generator && !s.Coroutine)
	set(bc.Coroutine, s.Coroutine && !s.Generator)
	set(bc.AsyncGenerator, s.Coroutine && s.Generator)
	set(bc.TopLevel, s.Kind == scope.Module)
	set(bc.ClassBody, s.Kind == scope.Class)
	set(bc.KeepsLocals, f.KeepsLocals && !s.Late)
	set(bc.Forwards, f.Forwards)
	set(bc.NoEscape, f.Promises&plan.NoEscape != 0)
	set(bc.FutureAnnotations, m.Scopes.FutureAnnotations)
	return flags
}

func signature(c *bc.Code, f *plan.Function) {
	args := f.Arguments()
	c.Params = make([]string, len(f.Scope.Params))
	for i, v := range f.Scope.Params {
		c.Params[i] = v.Name
	}
	c.PosOnly, c.Positional, c.KeywordOnly = len(args.PosOnly), len(args.PosOnly)+len(args.Args), len(args.KwOnly)
	if args.VarArg != nil {
		c.Flags |= bc.VarArgs
	}
	if args.KwArg != nil {
		c.Flags |= bc.VarKeywords
	}
	if len(args.Defaults) > 0 {
		c.Defaults, _ = foldAll(args.Defaults, maxFoldDepth)
	}
	if def, ok := f.Scope.Node.(*syntax.FunctionDef); ok {
		if text, ok := syntax.Docstring(def.Body); ok {
			c.Doc, c.Flags = text, c.Flags|bc.HasDoc
		}
	}
}

// variableNames fills in co_varnames and co_cellvars, as they would be with no optimisation.
func variableNames(c *bc.Code, f *plan.Function) {
	if f.Scope.IsFunction() {
		c.VarNames = slices.Clip(c.Params)
	}
	var seen map[string]bool // only comprehensions repeat a name
	if len(f.Variables) > len(f.Scope.Vars) {
		seen = map[string]bool{}
	}
	cellParams := 0
	for _, v := range f.Variables {
		if v.Captured {
			c.CellVars = append(c.CellVars, v.Name)
		}
		switch {
		case v.Param && v.Captured:
			cellParams++
		case v.Param, seen[v.Name]:
		case !v.Captured || v.Scope.Kind == scope.Comprehension:
			c.VarNames = append(c.VarNames, v.Name)
		}
		if seen != nil {
			seen[v.Name] = true
		}
	}
	slices.Sort(c.CellVars[cellParams:])
	c.CellVars = slices.Compact(c.CellVars)
}
