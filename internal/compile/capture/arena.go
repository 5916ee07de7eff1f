package capture

import (
	"github.com/coil/coil/internal/algo/slab"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// An Arena holds the largest records of a Plan, so that the next can use the same memory.
type Arena struct {
	functions     slab.Slab[plan.Function]
	variables     slab.Slab[plan.Variable]
	variableLists slab.Slab[*plan.Variable]
	sites         slab.Slab[plan.Site]
	bindings      slab.Slab[plan.Binding]
	walkers       slab.Slab[walker]
	histories     slab.Slab[history]

	globals    map[string][]plan.Binding
	functionOf map[*scope.Scope]*plan.Function
	variableOf map[*scope.Var]*plan.Variable
}

func (a *Arena) newPlan() *plan.Plan {
	if a.globals == nil {
		a.globals, a.functionOf, a.variableOf = map[string][]plan.Binding{}, map[*scope.Scope]*plan.Function{}, map[*scope.Var]*plan.Variable{}
	}
	return &plan.Plan{
		Globals: a.globals, FunctionOf: a.functionOf, VariableOf: a.variableOf,
		Unbound: map[*syntax.Name]bool{}, Promises: map[syntax.Expr]plan.Promise{}, Calls: map[*syntax.Call]*plan.Call{},
	}
}

// Reset ends the life of the Plan that was made in the Arena.
func (a *Arena) Reset() {
	for _, s := range [...]interface{ Reset() }{&a.functions, &a.variables, &a.variableLists, &a.sites, &a.bindings, &a.walkers, &a.histories} {
		s.Reset()
	}
	const maxReused = 256 // clearing a map takes as long as it was ever large
	if len(a.globals)+len(a.functionOf)+len(a.variableOf) > maxReused {
		a.globals, a.functionOf, a.variableOf = nil, nil, nil
	}
	clear(a.globals)
	clear(a.functionOf)
	clear(a.variableOf)
}
