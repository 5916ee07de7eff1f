package plan

import (
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// A Variable is what is known of a scope.Var.
type Variable struct {
	*scope.Var
	Owner *Function
	Slot  int // in Owner.Variables

	// From capture.
	Bindings  []Binding   // without the binding of a parameter by the call
	Uses      []Site      // its reads, in any frame
	Capturers []*Function // all that have it in their Captures, if only to pass it on
	ByValue   bool        // closures copy it
	Why       *Reason     // if it is captured by reference, the binding or path that forces that
	// Unbinds: it may lose its value, so every read is checked.
	Unbinds bool
	// CapturedUnbound: it may have no value yet when a closure that captures it is made.
	CapturedUnbound bool
	// MayBeUnbound: some read is checked, so it starts out cleared.
	MayBeUnbound bool
	// Volatile: evaluating an expression may rebind it, by a walrus or from another frame.
	Volatile bool
	// Repeats: it belongs to a comprehension that may run more than once in a frame.
	Repeats bool

	// From escape.
	Storage    Storage
	WhyStorage *Reason   // for a Cell
	Host       *Function // the closure in whose allocation its Cell lies
	Lent       bool      // it may hold a function that is not on the heap
}

// Definition returns the function that is the only thing ever bound to v, or nil.
func (v *Variable) Definition() *Function {
	if v.Param || len(v.Bindings) != 1 {
		return nil
	}
	return v.Bindings[0].Function
}

// A Binding is one place that binds or deletes a name.
type Binding struct {
	Node     syntax.Node // a Name, def, class, Alias, ExceptHandler, pattern or TypeParam
	In       *Function
	Loop     *Loop
	Function *Function // the def or lambda that it binds, if no decorator stands between
	Import   string    // for an import, what it names: "a.b", or "a.b.c" for "from a.b import c"
}

// A Storage says where a variable's value is kept.
type Storage uint8

// The kinds of Storage.
const (
	Register Storage = iota
	Shared           // a register of its owner that closures reach while the frame lasts
	Cell
)

func (s Storage) String() string { return [...]string{"register", "shared register", "cell"}[s] }
