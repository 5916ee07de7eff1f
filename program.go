package coil

import (
	"context"
	"strings"
	"sync"

	"github.com/coil/coil/internal/bind"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
)

// A Program is a compiled script. It never changes, so any number of instances may run it at once.
type Program struct{ script bind.Script }

// Compile compiles a script within the default Limits; name is what tracebacks call it. source is the
// contents of a Python file, in any encoding that CPython would accept. The error is a *SyntaxError, a
// *LimitError or a *PanicError.
func Compile(name, source string) (*Program, error) {
	return CompileContext(context.Background(), name, source, Limits{})
}

// CompileContext is Compile under a context, and within the Memory and Steps of limits.
func CompileContext(ctx context.Context, name, source string, limits Limits) (*Program, error) {
	name = strings.ToValidUTF8(name, "\uFFFD")
	code, err := build(ctx, name, source, limits, false)
	if err != nil {
		return nil, err
	}
	plain := func() (*bytecode.Code, error) { return build(context.Background(), name, source, limits, true) }
	return &Program{bind.Script{File: object.SharedStr(name), Source: source, Checksum: bind.Checksum(source), Code: code, Plain: sync.OnceValues(plain)}}, nil
}

func build(ctx context.Context, name, source string, limits Limits, noOpt bool) (code *bytecode.Code, err error) {
	err = New(WithLimits(limits)).session().Do(ctx, func(t *object.Thread) error {
		code, err = interp.Compile(t, name, source, compile.Options{NoOpt: noOpt, ReturnLast: true, TopLevelAwait: true}, t.Limits.Memory)
		return compileError(t, err)
	})
	return code, err
}
