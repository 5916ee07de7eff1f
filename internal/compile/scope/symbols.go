package scope

import "github.com/coil/coil/internal/algo/slab"

// An Arena holds the records of an analysis, so that the next can use the same memory.
type Arena struct {
	scopes      slab.Slab[Scope]
	symbols     slab.Slab[symbol]
	vars        slab.Slab[Var]
	scopeLists  slab.Slab[*Scope]
	symbolLists slab.Slab[*symbol]
	varLists    slab.Slab[*Var]
}

// Reset ends the life of every Info that was made in the Arena.
func (a *Arena) Reset() {
	for _, s := range [...]interface{ Reset() }{&a.scopes, &a.symbols, &a.vars, &a.scopeLists, &a.symbolLists, &a.varLists} {
		s.Reset()
	}
}

// A symbolTable finds the symbols of a Scope by mangled name.
type symbolTable struct {
	order []*symbol          // by first mention, in the order of evaluation
	index map[string]*symbol // only if there are more than maxSearched
}

const maxSearched = 12

func (t *symbolTable) find(name string) *symbol {
	if t.index != nil {
		return t.index[name]
	}
	for _, sym := range t.order {
		if sym.Name == name {
			return sym
		}
	}
	return nil
}

func (t *symbolTable) add(arena *Arena, name string) *symbol {
	added := arena.symbols.New()
	added.Name = name
	t.order = arena.symbolLists.Append(t.order, added)
	if t.index != nil {
		t.index[name] = added
	} else if len(t.order) > maxSearched {
		t.index = make(map[string]*symbol, 4*maxSearched)
		for _, sym := range t.order {
			t.index[sym.Name] = sym
		}
	}
	return added
}
