package coil

import (
	"errors"
	"slices"

	"github.com/coil/coil/internal/bind"
)

// Func wraps a func for Set with a docstring and the names of its parameters, which a script can then
// give as keywords. help, inspect.signature, Stubs and the error for a wrong call all show them.
//
// Name every parameter but a context, or none. A last struct may be left unnamed, and its fields are then
// keywords. Named pointers at the end are optional. Func and Async nest either way.
func Func(fn any, doc string, params ...string) any {
	f := bind.FuncOf(fn)
	f.Described, f.Doc, f.Params = true, doc, slices.Clone(params)
	return f
}

// Async wraps a func for Set, so that a script awaits it. Each call runs on a goroutine of its own, up
// to Limits.AsyncCalls at once, and may not use the Instance. Its context ends when its task is
// cancelled or the run ends; the run waits for it to return. An iterator that it returns may go on using
// the context.
func Async(fn any) any {
	f := bind.FuncOf(fn)
	f.Async = true
	return f
}

// Methods wraps a Go value for Set, or as a host function's result, so that a script sees the named
// methods, in snake_case, and nothing else of it. It cannot assign to it. Passed back to Go, it is the receiver again.
func Methods(receiver any, names ...string) any {
	return bind.NewMethods(receiver, names)
}

// A Module, given to Set, is a global that can also be imported, by the script and by the host's Python
// modules. Its members are what Set takes, other Modules included, and "__doc__" is its docstring. Set
// refuses the name of a module of Python's library.
type Module map[string]any

func (*boundary) Module(v any) (map[string]any, bool) {
	m, ok := v.(Module)
	return m, ok
}

// Abort returns the error with which a host function ends the run. The script cannot catch it and its
// finally clauses do not run, as with a limit, though a later run closes the generators and coroutines
// that it left suspended. The run's error wraps err.
func Abort(err error) error {
	if err == nil {
		err = errors.New("no reason was given")
	}
	return &bind.Abort{Reason: err}
}
