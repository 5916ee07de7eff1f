package interp

import (
	"context"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/vm"
)

// A Hook prepares an interpreter for a top level, and returns the code to run in its place. It is how
// the command's tools reach inside an instance that the public API made.
type Hook func(py *Interpreter, code *bytecode.Code) *bytecode.Code

type hookKey struct{}

// WithHook returns a context under which Exec calls hook first.
func WithHook(ctx context.Context, hook Hook) context.Context {
	return context.WithValue(ctx, hookKey{}, hook)
}

func (py *Interpreter) hooked(code *bytecode.Code) *bytecode.Code {
	if hook, ok := py.Context().Value(hookKey{}).(Hook); ok {
		return hook(py, code)
	}
	return code
}

// DynamicScope is the Hook that runs code, compiled without the optimiser, with dynamic scope.
func DynamicScope(py *Interpreter, code *bytecode.Code) *bytecode.Code {
	py.Watch = &vm.Watch{File: code.File, Dynamic: true}
	return code
}
