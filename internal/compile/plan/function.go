package plan

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// A Function is a scope with a frame: a def, lambda, generator expression, class body or module, or
// one of the functions that evaluate annotations and type parameters.
type Function struct {
	Scope *scope.Scope
	Maker *Function // nil for the module

	// From capture.
	Site        Site          // where Maker makes it
	Holder      *Variable     // the variable of Maker that a def or a plain assignment binds it to
	Rest        []syntax.Stmt // that statement, and those after it in its block
	InFinally   bool          // it is made in a finally clause, which is compiled more than once
	Variables   []*Variable   // those in its frame, comprehensions' included; parameters first; none if its Scope is Late
	Captures    []*Variable   // as co_freevars
	Suspensions []syntax.Span // where it yields or awaits, by start
	Size        int           // nodes in its body
	Makes       int           // functions of which it is the Maker
	Handles     bool          // it has a try or a with
	ReadsFrame  bool          // it uses super() or looks at the call stack
	KeepsLocals bool          // code that it runs may read its variables by name
	Promises    Promise
	Decorated   bool // by something other than a Promise
	Copied      bool // it is handed straight to closures.by_value

	// From inline and escape.
	Placement Placement
	Why       *Reason           // for Heap, the chain by which it escapes
	NotInline *Reason           // for Frame, what kept it from being inlined; or from being fused into a builtin that it feeds
	Consumer  bytecode.Consumer // for Fused
	Calls     []*Call           // its calls, if it has a Holder
	Borrows   uint64            // as in bytecode.Code
	Forwards  bool              // *args and **kwargs are only passed on, so neither is built
	Hosts     *Variable         // the variable whose cell shares its allocation

	// From codegen and live. Code is nil if the function is never made.
	Code *bytecode.Code
	// Extras names each allocation made with a closure besides itself and its cells.
	Extras []string
	States []State // start, then each suspension; "finished" is not listed
}

// Resumable reports whether calling the function makes a generator or coroutine.
func (f *Function) Resumable() bool { return f.Scope.Generator || f.Scope.Coroutine }

// Arguments returns the parameters of a def or lambda, and nil for any other Function.
func (f *Function) Arguments() *syntax.Arguments {
	switch f.Scope.Kind {
	case scope.Function:
		return f.Scope.Node.(*syntax.FunctionDef).Args
	case scope.Lambda:
		return f.Scope.Node.(*syntax.Lambda).Args
	}
	return nil
}

// Self returns the first positional parameter of a def or lambda, which super() uses, or nil.
func (f *Function) Self() *Variable {
	if args := f.Arguments(); args != nil && len(args.PosOnly)+len(args.Args) > 0 {
		return f.Variables[0]
	}
	return nil
}

// Inside reports whether f is outer or is defined somewhere in it.
func (f *Function) Inside(outer *Function) bool {
	for f != nil && f != outer {
		f = f.Maker
	}
	return f != nil
}

// Allocations counts the objects allocated each time the definition runs. Cells are not among them:
// each Variable stored in a Cell costs its owner one more, unless a Function hosts it.
// Nor is what a decorator, a default's expression or the making of type parameters allocates.
func (f *Function) Allocations() int {
	if f.Placement == Heap {
		return 1 + len(f.Extras)
	}
	return len(f.Extras)
}

// A Placement says where a closure lives.
type Placement uint8

// The placements. Heap is always correct.
const (
	Heap     Placement = iota
	Borrowed           // lent to callees that are expected only to call it
	Frame              // only called, while its maker runs
	Inlined            // never made: its body replaces each call
	Fused              // a generator expression that runs as a loop in its maker
)

func (p Placement) String() string {
	return [...]string{"heap", "borrowed", "frame", "inlined", "fused"}[p]
}

// A Site is the place of an expression or definition.
type Site struct {
	Node syntax.Node
	// Parent is the node that uses the value. It is a *syntax.Call for a callee and for any argument.
	Parent syntax.Node
	Tested bool // only its truth, or whether it is None, is looked at
	Scope  *scope.Scope
	In     *Function
	Loop   *Loop // the innermost one around it in that frame
}

// Call returns the call of which the Site is the callee, or nil.
func (s Site) Call() *syntax.Call {
	if call, ok := s.Parent.(*syntax.Call); ok && syntax.Node(call.Func) == s.Node {
		return call
	}
	return nil
}

// MaxParams is the number of a function's parameters that analysis follows: the bits of Borrows.
const MaxParams = 64

// ParamIndex returns the parameter, among the first MaxParams, that a keyword argument binds, or -1.
func (f *Function) ParamIndex(keyword string) int {
	args := f.Arguments()
	for i := len(args.PosOnly); i < min(MaxParams, len(args.PosOnly)+len(args.Args)+len(args.KwOnly)); i++ {
		if f.Scope.Params[i].Name == keyword {
			return i
		}
	}
	return -1
}
