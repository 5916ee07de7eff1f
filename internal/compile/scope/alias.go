package scope

import (
	"slices"

	"github.com/coil/coil/internal/syntax"
)

// This file follows the builtins that read their caller's variables through a plain assignment. Generated
// code does that to keep clear of its user's names:
//
//	_locals = locals
//	def render(x): return _locals() # introspects
//
// Names are matched by spelling, in every scope: a frame that introspects needlessly is only slower.

// noteAlias records the names to which a statement assigns such a builtin.
func (a *analyzer) noteAlias(s *syntax.Assign) {
	value, ok := s.Value.(*syntax.Name)
	if !ok || value.ID != "locals" && value.ID != "eval" && value.ID != "exec" && value.ID != "vars" && !a.readerAliases[value.ID] {
		return
	}
	for _, target := range s.Targets {
		if name, ok := target.(*syntax.Name); ok {
			if a.readerAliases == nil {
				a.readerAliases = map[string]bool{}
			}
			a.readerAliases[a.mangle(name.ID)] = true
		}
	}
}

// findAliasedReaders marks the frames that read an alias. It comes after the walk, since a function may be
// defined before the assignment.
func (a *analyzer) findAliasedReaders() {
	if a.readerAliases == nil {
		return
	}
	for _, s := range a.info.scopes {
		if slices.ContainsFunc(s.symbols.order, func(sym *symbol) bool { return sym.has(read) && a.readerAliases[sym.Name] }) {
			s.Frame.Introspects = true
		}
	}
}
