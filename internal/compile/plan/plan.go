// Package plan holds what the passes learn and decide about a module, beside its tree.
//
// Invariant: code generation follows the Plan and decides nothing about closures itself, so a tool
// that prints the Plan says what the VM does. Every decision is stored with its reason.
//
// Each group of fields names the pass that fills it: capture, inline, escape, codegen, live.
package plan

import (
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// A Plan covers one module.
type Plan struct {
	Tree   *syntax.Module
	Scopes *scope.Info

	// Functions has every scope with a frame of its own, each before those that it makes.
	Functions []*Function
	// Globals lists the places that bind each global name.
	Globals map[string][]Binding
	// TopLevel has the names that the module's own code binds.
	TopLevel map[string]bool
	// ImportsPromises: the module has "from closures import *".
	ImportsPromises bool
	// Unbound has the reads of a frame's own variables that may find nothing.
	Unbound map[*syntax.Name]bool
	// Promises has the decorators that are checked instead of being called.
	Promises map[syntax.Expr]Promise
	// Broken lists the promises that the module does not keep.
	Broken []BrokenPromise
	// Calls has the calls of local closures, and those that consume a fused generator expression.
	Calls map[*syntax.Call]*Call

	FunctionOf map[*scope.Scope]*Function // by frame
	VariableOf map[*scope.Var]*Variable

	// Surroundings is set if some functions of the file are compiled apart from the others.
	Surroundings *Surroundings

	methods map[string]*Function // by name; nil where several classes define it
}

// MadeBy returns the Function of a def, lambda, class or generator expression.
func (p *Plan) MadeBy(n syntax.Node) *Function { return p.FunctionOf[p.Scopes.Of(n)] }

// A Reason is one link in the explanation of a decision.
type Reason struct {
	At    syntax.Span
	Text  string  // a clause, such as "g is returned"
	Next  *Reason // why that in turn holds, or nil
	Cause Cause   // for an escape
}

// A Cause is a kind of escape, by which a summary counts them.
type Cause uint8

// The causes.
const (
	NotFollowed Cause = iota // it is used in a way that the analysis does not see through
	Returned                 // or yielded
	Stored
	Passed    // to a callee that keeps it, or may
	Captured  // by a closure that escapes
	Suspended // it, or its maker, is a generator or coroutine
	Unfused   // a generator expression is consumed by something that does not fuse
)

// A Loop is a for or while statement, a comprehension or a generator expression.
type Loop struct {
	Node  syntax.Node
	Outer *Loop // in the same frame
}

// Inside reports whether l is outer or is nested in it. A nil l is inside nothing.
func (l *Loop) Inside(outer *Loop) bool {
	for ; l != nil; l = l.Outer {
		if l == outer {
			return true
		}
	}
	return false
}

// A Promise is a decorator of the module closures that the compiler checks.
type Promise uint8

// The promises.
const (
	NoCapture Promise = 1 << iota
	NoEscape
)

// A BrokenPromise is a compile error that analysis can go on from.
type BrokenPromise struct {
	Promise  Promise
	Function *Function
	At       syntax.Span // the use of the variable, or the place where the closure gets away
	Message  string
}

// A Call says how one call is compiled.
type Call struct {
	Node   *syntax.Call
	Kind   CallKind
	Callee *Function // for Fused, the generator expression
	Why    *Reason   // for Indirect
}

// A CallKind is a way to compile a call.
type CallKind uint8

// The kinds of call.
const (
	Indirect    CallKind = iota // the callee is known only when the call is made
	Direct                      // the callee is known and the arguments fit; the VM makes it as any other
	InlinedCall                 // the callee's body stands in place of the call
	FusedCall                   // a loop stands in place of the call, behind a check of the callee
)

func (k CallKind) String() string { return [...]string{"indirect", "direct", "inlined", "fused"}[k] }

// A State is one suspension point of a generator, or its start.
type State struct {
	At    syntax.Span
	Keeps []string // by slot: a variable's name, or a description in parentheses
}
