package capture

import (
	"github.com/coil/coil/internal/algo/slab"
	"github.com/coil/coil/internal/compile/plan"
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
}

// Reset ends the life of every Plan that was made in the Arena.
func (a *Arena) Reset() {
	for _, s := range [...]interface{ Reset() }{&a.functions, &a.variables, &a.variableLists, &a.sites, &a.bindings, &a.walkers, &a.histories} {
		s.Reset()
	}
}
