package scope

import (
	"strings"

	"github.com/coil/coil/internal/syntax"
)

// maxLateSize bounds the source of a Late def, whose compilation nothing interrupts.
const maxLateSize = 24 << 10

// isLate reports whether a def in the current Scope can wait to be compiled. Its meaning must follow from
// its text and the names of the classes around it, and its code must be in proportion to that text.
func (a *analyzer) isLate(def *syntax.FunctionDef) bool {
	if !a.opts.Late || len(def.TypeParams) > 0 {
		return false
	}
	for s := a.scope; s.Kind != Module; s = s.Parent {
		if s.Kind != Class {
			return false
		}
	}
	e, ok := a.mod.Excerpts[def]
	return ok && !e.Declares && !e.Finally && e.Size() <= maxLateSize
}

// skims reports whether a mention can be left out, which spares most of the work in a Late def. With no global
// or nonlocal statement, no error depends on a plain read or assignment. Nor does what the def captures,
// which can only be a variable that a class provides.
func (a *analyzer) skims(name string, u usage) bool {
	return a.skimming && u&^(read|assigned|imported|annotated) == 0 && !strings.HasPrefix(name, "__c")
}

// noteCalled records a callee or a key function, if it is a parameter of the running def.
func (a *analyzer) noteCalled(e syntax.Expr) {
	name, isName := e.(*syntax.Name)
	if !isName || a.scope.Frame != a.outermost {
		return
	}
	order := a.outermost.symbols.order
	for i, sym := range order[:min(len(order), 64)] {
		if !sym.has(parameter) {
			break
		} else if sym.Name == name.ID {
			a.outermost.Called |= 1 << i
		}
	}
}

// isPlain reports whether an annotation has only the usual forms, none of which can be at fault.
func isPlain(e syntax.Expr) bool {
	var items []syntax.Expr
	switch e := e.(type) {
	case *syntax.Name, *syntax.Constant:
	case *syntax.Attribute:
		return isPlain(e.Value)
	case *syntax.Subscript:
		return isPlain(e.Value) && isPlain(e.Slice)
	case *syntax.BinOp:
		return isPlain(e.Left) && isPlain(e.Right)
	case *syntax.Tuple:
		items = e.Elts
	case *syntax.List:
		items = e.Elts
	default:
		return false
	}
	for _, item := range items {
		if !isPlain(item) {
			return false
		}
	}
	return true
}
