package interp

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/syntax"
)

// Compile compiles the contents of a script's file, inside a run. The compiler may allocate memory
// bytes in all. A fault in the source is a *syntax.Error.
func Compile(t *object.Thread, name, source string, options compile.Options, memory int64) (*bytecode.Code, error) {
	meter := &compileMeter{t: t, limit: memory}
	if err := meter.Reserve(len(source)); err != nil {
		return nil, err
	}
	text, err := syntax.Decode(name, source)
	if err != nil {
		return nil, err
	}
	options.Meter = meter
	return compile.Source(name, text, options)
}

// compileMeter takes all that the compiler allocates to be alive, since no walk can see it.
type compileMeter struct {
	t           *object.Thread
	used, limit int64
}

func (m *compileMeter) Spend(steps int) error { return m.t.Spend(steps) }

func (m *compileMeter) Reserve(bytes int) error {
	if m.used += int64(bytes); bytes < 0 || m.used > m.limit {
		return m.t.Stop(&object.LimitError{Resource: "memory", Limit: m.limit})
	}
	return m.Spend(1 + bytes>>8)
}
