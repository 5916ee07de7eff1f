// Package trust_test checks that machine code keeps the promises of the sandbox, from the Python that becomes it.
package trust_test

import (
	"context"
	"errors"
	"testing"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/jit"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/report"
	"github.com/coil/coil/internal/scripttest"
	"github.com/coil/coil/internal/vm"
)

func needMachineCode(t *testing.T) {
	t.Helper()
	if !jit.Available() {
		t.Skip("machine code cannot run here")
	}
}

// An instance is an interpreter that counts what its tier does.
type instance struct {
	*interp.Interpreter
	compiled, inlined, discarded int
	onCompiled                   func()
}

// newInstance makes one that does not weigh costs, so that no test depends on how those are tuned.
func newInstance(mode vm.JITMode) *instance {
	py := newTunedInstance(mode)
	py.CompileHastily()
	return py
}

func newTunedInstance(mode vm.JITMode) *instance {
	py := &instance{Interpreter: scripttest.Modes[0].New(object.Host{})}
	py.UseJIT(mode, py)
	return py
}

func (py *instance) Compiled(u *jit.Unit) {
	py.compiled++
	py.inlined += len(u.Inlined)
	if py.onCompiled != nil {
		py.onCompiled()
	}
}

func (*instance) Refused(jit.Request, error)                {}
func (*instance) Rebound(string)                            {}
func (py *instance) Discarded(*jit.Unit, []*jit.Exit, bool) { py.discarded++ }

func mustCompile(t *testing.T, source string) *bytecode.Code {
	t.Helper()
	code, err := compile.Source("test.py", source, compile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return code
}

// run gives an uncaught exception as its traceback.
func (py *instance) run(ctx context.Context, code *bytecode.Code) error {
	return py.Do(ctx, func(t *object.Thread) error {
		_, err := py.Exec(code)
		if raised, ok := errors.AsType[*object.Exception](err); ok {
			return errors.New(report.Format(t, raised))
		}
		return err
	})
}

func (py *instance) mustRun(t *testing.T, code *bytecode.Code) {
	t.Helper()
	if err := py.run(t.Context(), code); err != nil {
		t.Fatal(err)
	}
}
