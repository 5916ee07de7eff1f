package interp

import (
	"context"

	"github.com/coil/coil/internal/bytecode"
)

// A Driver surrounds the running of a top level, which it does by calling run. It is how the command's
// tools reach inside an instance that the public API made.
type Driver func(py *Interpreter, code *bytecode.Code, run func() error) error

type driverKey struct{}

// WithDriver returns a context under which Exec leaves its work to drive, and returns None.
func WithDriver(ctx context.Context, drive Driver) context.Context {
	return context.WithValue(ctx, driverKey{}, drive)
}
