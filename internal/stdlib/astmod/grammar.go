// Package astmod is the module _grammar, from which _ast makes the classes of node.
package astmod

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/syntaxtree"
)

// Module is _grammar.
var Module = &def.Module{Name: "_grammar", Members: func() []object.Member {
	return []object.Member{def.Text("RULES", syntaxtree.Grammar()), def.Text("LOCATED", syntaxtree.Located)}
}}
