// Package scope resolves every name of a module as CPython does, and reports every compile-time
// error that the parser does not: later passes never report a fault of the user's.
//
// Invariant: within one Scope a name has one meaning, which Lookup gives. So a pass only has to
// know which Scope an expression is evaluated in. Defaults, decorators and a comprehension's first
// iterable belong to the enclosing Scope; Info lists the Scopes that other parts have to themselves.
//
//	def f(a):                     # a: a Var of f, Captured
//	    b = [a * x for x in a]    # x: a Var of the comprehension, which runs in f's frame
//	    return lambda: a          # the lambda's Free is [a]
//
// List, set and dict comprehensions have no frame. Their variables are Vars of their own that live
// in the frame around them, be it a function's, a class body's or the module's.
package scope

import (
	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/syntax"
)

// Options vary the analysis.
type Options struct {
	DropAnnotations   bool // ignore annotations: no Annotations scope is made
	FutureAnnotations bool // as if the module began with "from __future__ import annotations"
	TopLevelAwait     bool // allow await, async for and async with in the module's own code
	Late              bool // only check the defs that can be compiled later: see Scope.Late

	Arena *Arena      // where the result lives; nil for memory of its own
	Meter meter.Meter // charged for the work; nil for no limit
}

// Info is the result of the analysis.
type Info struct {
	Module *Scope

	// FutureAnnotations says that annotations are strings (syntax.Unparse) and are never evaluated.
	// A def then still has its Annotations scope, with nothing resolved in it. A module or class has
	// none: it stores into __annotations__ as it runs, if its Annotated is not empty.
	FutureAnnotations bool
	DropAnnotations   bool

	scopes map[syntax.Node]*Scope
	lazy   map[syntax.Expr]*Scope
}

// Of returns the Scope of the body of a Module, FunctionDef, Lambda, ClassDef, comprehension or
// generator expression, or of the value of a TypeAlias.
func (in *Info) Of(n syntax.Node) *Scope { return in.scopes[n] }

// Lazy returns the TypeVariable scope that evaluates the Bound or Default of a TypeParam.
func (in *Info) Lazy(e syntax.Expr) *Scope { return in.lazy[e] }

// A Kind says what sort of code a Scope covers.
type Kind uint8

// The kinds of Scope. All from Function on are compiled as functions.
const (
	Module        Kind = iota
	Class              // a class body
	Comprehension      // a list, set or dict comprehension, run in the frame around it
	Function           // def and async def
	Lambda
	GeneratorExp // has one parameter, ".0": the iterator over its first iterable
	TypeParams   // binds type parameters, then makes the def, class or alias; has no parameter
	Annotations  // an __annotate__ function; has one parameter, ".format", as do the next two
	TypeVariable // the bound, constraints or default of a type parameter
	TypeAlias    // the value of a type statement
)

// A Scope is a region of code with its own names.
type Scope struct {
	Kind     Kind
	Node     syntax.Node // what it belongs to; for Annotations, the FunctionDef, ClassDef or Module
	Name     string      // as co_name
	Qualname string
	Parent   *Scope
	Children []*Scope
	Frame    *Scope // the Scope whose frame runs this code: itself, but for a Comprehension

	// TypeParams is the Parent of a generic def, class or alias, and nil for others. A generic
	// class's bases and keywords are evaluated in it, and it owns a Var ".type_params", for the
	// tuple of them, that the class body can look up.
	TypeParams *Scope
	// Annotations evaluates the annotations of a def's parameters and result (it is then a sibling),
	// or those in Annotated (a child). It is nil if there are none.
	Annotations *Scope
	// Annotated lists the simple annotated assignments of a module or class body, in source order.
	Annotated []*syntax.AnnAssign
	// Conditional is the variable __conditional_annotations__, in which a class body notes which
	// of Annotated it has run. Only a class with one inside a compound statement has it. A module
	// keeps that note in a global of the same name.
	Conditional *Var

	Params []*Var // in the order of Arguments.All
	Vars   []*Var // all that this Scope owns, Params first; a module has none, a class only the implicit ones
	Free   []*Var // of a Frame: what it or a Scope inside it needs from outside, sorted as co_freevars

	ClassVar     *Var // of a class: __class__, if a function inside names it or super
	ClassDictVar *Var // of a class: __classdict__, its namespace, if an annotation scope looks there
	// ClassDict is, in a Scope whose lookups may be ClassOrFree or ClassOrGlobal through an
	// enclosing class, that class's ClassDictVar.
	ClassDict *Var
	// StaticAttributes is a class's __static_attributes__: what its functions assign as self.name, sorted.
	StaticAttributes []string

	Generator bool // it yields, or is a generator expression
	Coroutine bool // it is an async def, or awaits; with Generator, an async generator
	// Introspects is set on a Frame that names locals, eval or exec, or calls vars() or dir() bare.
	Introspects bool

	// Late is set on a def, and on its Annotations, if it was only checked for errors. Its Params, Free and
	// flags are right, but its other names cannot be looked up, and the scopes inside it are not to be used.
	Late bool
	// Called has bit i set if a def that is in no other calls its parameter i, or gives it as a key. Only
	// Options.Late asks for it.
	Called uint64

	private  string          // the class name that mangles, without leading underscores
	mangled  map[string]bool // if not nil, the only names that mangle: a class's type parameters
	symbols  symbolTable
	class    *Scope // the class whose namespace an annotation scope can see
	free     map[*Var]bool
	neverRun []*Scope // resolved for the sake of Free, but not among the Children
}

// IsFunction reports whether the Scope is compiled as a function.
func (s *Scope) IsFunction() bool { return s.Kind >= Function }

// A Var is one variable that lives in a frame. Globals and the names of a class body are not Vars.
type Var struct {
	Name     string // mangled
	Scope    *Scope // its owner; it lives in Scope.Frame
	Index    int    // in Scope.Vars
	Param    bool
	Captured bool // it is in the Free of some Scope
}

// An Access says where a name is found.
type Access uint8

// The ways to find a name.
const (
	Global Access = iota // the globals, then the builtins
	Local                // Var, in the same frame
	Free                 // Var, in the Free of this Scope's Frame
	// Namespace is the namespace of this module or class body; a read goes on to the globals and builtins.
	Namespace
	// ClassOrFree reads the class's namespace, then Var. The namespace is that of the running class
	// body, or in other kinds of Scope the value of ClassDict. A write (nonlocal) goes to Var.
	ClassOrFree
	// ClassOrGlobal reads the value of ClassDict, then as Global.
	ClassOrGlobal
)

// A Ref is the meaning of a name in a Scope.
type Ref struct {
	Access Access
	Name   string // mangled
	Var    *Var   // for Local, Free and ClassOrFree
}

// Lookup resolves a name, as the source spells it, that is read, bound or deleted in s.
// A function that names super can also look up "__class__".
func (s *Scope) Lookup(name string) Ref {
	name = s.Mangle(name)
	if sym := s.symbols.find(name); sym != nil {
		return sym.Ref
	}
	if s.Kind == Module || s.Kind == Class {
		return Ref{Access: Namespace, Name: name}
	}
	return Ref{Access: Global, Name: name}
}

// DeclaresGlobal reports whether a global statement of this Scope has the mangled name.
func (s *Scope) DeclaresGlobal(name string) bool { return s.symbols.find(name).has(declaredGlobal) }

// Mangle returns a name or attribute as code in s means it: __x is _C__x inside class C.
func (s *Scope) Mangle(name string) string {
	if s.private == "" || len(name) < 3 || name[:2] != "__" || name[len(name)-2:] == "__" {
		return name
	}
	if s.mangled != nil && !s.mangled[name] {
		return name
	}
	for i := range len(name) {
		if name[i] == '.' {
			return name
		}
	}
	return "_" + s.private + name
}

// A symbol is what one Scope does with one name.
type symbol struct {
	Ref
	uses     usage
	declared syntax.Span // of its global or nonlocal statement
}

type usage uint16

const (
	read usage = 1 << iota
	assigned
	imported
	parameter
	annotated
	typeParameter
	loopVariable // of a comprehension
	walrusTarget // in a comprehension, which does not own it
	declaredGlobal
	declaredNonlocal
	forcedGlobal // in the module: an inner scope assigns it as a global

	bound = assigned | imported | parameter
)

func (sym *symbol) has(u usage) bool { return sym != nil && sym.uses&u != 0 }

// IsReserved reports whether the compiler gives that name to a variable of its own. No source can spell
// one, but a tree could.
func IsReserved(name string) bool {
	switch name {
	case ".0", ".format", ".name", ".namespace", ".type_params":
		return true
	}
	return false
}
