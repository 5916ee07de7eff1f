package coil

import (
	"sync"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/syntax"
)

// A Program is a compiled script. It never changes, so any number of instances may run it at once.
type Program struct {
	code *bytecode.Code
	// plain compiles the script again without the optimiser, for the instances that ask for that.
	plain func() (*bytecode.Code, error)
}

// Compile compiles a script; name is what tracebacks call it. source is the contents of a Python
// file, in any encoding that CPython would accept. The error is a *SyntaxError.
func Compile(name, source string) (*Program, error) {
	text, err := syntax.Decode(name, source)
	if err != nil {
		return nil, compileError(err)
	}
	build := func(noOpt bool) (*bytecode.Code, error) {
		code, err := compile.Source(name, text, compile.Options{NoOpt: noOpt, ReturnLast: true})
		return code, compileError(err)
	}
	code, err := build(false)
	if err != nil {
		return nil, err
	}
	return &Program{code, sync.OnceValues(func() (*bytecode.Code, error) { return build(true) })}, nil
}
