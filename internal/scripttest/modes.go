// Package scripttest runs the scripts under testdata, and lists the modes that must agree on every program.
package scripttest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/jit"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/report"
	"github.com/coil/coil/internal/vm"
)

// A Mode is one way to compile a program and run it.
type Mode struct {
	Name    string
	NoOpt   bool
	late    bool // functions are compiled as those of an imported module are
	jit     vm.JITMode
	hasty   bool
	generic bool // only the generic form of each bytecode is run
	// Observer, if there is one, is told what the machine-code tier does.
	Observer vm.TierObserver
	// Template, if it is set, is a program. The interpreter is then a copy of one that has run it.
	Template string
}

// Modes lists them all. The first is what users get, and the last has the fewest tricks.
// COIL_TEST_MODES, if it is set, is a regular expression for the names of those to keep.
var Modes = slices.DeleteFunc([]Mode{
	{Name: "default", jit: vm.JITAuto, Observer: strict{}},
	{Name: "jit always", jit: vm.JITAlways, Observer: strict{}},
	{Name: "jit hasty", jit: vm.JITAuto, hasty: true, Observer: strict{}},
	{Name: "jit unsteady, no-opt", NoOpt: true, jit: vm.JITUnsteady, Observer: strict{}},
	{Name: "jit off, no-opt", NoOpt: true},
	{Name: "generic, late", late: true, generic: true},
	{Name: "generic, no-opt", NoOpt: true, generic: true},
}, func(m Mode) bool { return !regexp.MustCompile(os.Getenv("COIL_TEST_MODES")).MatchString(m.Name) })

// strict makes a failure of the compiler's own fault, which users would never notice.
type strict struct{}

func (strict) Compiled(*jit.Unit)                     {}
func (strict) Rebound(string)                         {}
func (strict) Discarded(*jit.Unit, []*jit.Exit, bool) {}

func (strict) Refused(request jit.Request, why error) {
	if errors.Is(why, jit.ErrFault) {
		panic(fmt.Sprintf("%s at %d: %v", request.Function.Code.Qualname, request.PC, why))
	}
}

// Compile compiles a top level for the mode.
func (m Mode) Compile(name, source string) (*bytecode.Code, error) {
	return compile.Source(name, source, compile.Options{NoOpt: m.NoOpt, Late: m.late})
}

var limits = object.Limits{Memory: 256 << 20, Steps: 1e9, Depth: 100_000, Output: 64 << 20, Tasks: 1e6, Threads: 256}

// New makes an interpreter for the mode. It gives host the streams that it lacks, a seed and a virtual clock.
func (m Mode) New(host object.Host) *interp.Interpreter {
	host.Stdin, host.Stdout, host.Stderr = strings.NewReader(""), cmp.Or(host.Stdout, io.Discard), io.Discard
	host.Seed, host.Clock, host.NoOpt = new(uint64(7)), coil.VirtualClock(time.Unix(1e9, 0).UTC()), m.NoOpt
	py := interp.New(&host, limits)
	if m.Template != "" {
		py = m.copyOf(py)
	}
	if py.UseJIT(m.jit, m.Observer); m.generic {
		py.UseGenericForms()
	} else if m.hasty {
		py.CompileHastily()
	}
	return py
}

func (m Mode) copyOf(py *interp.Interpreter) *interp.Interpreter {
	var tmpl *interp.Template
	code, err := m.Compile("<template>", m.Template)
	if err == nil {
		err = py.Do(context.Background(), func(t *object.Thread) (err error) {
			if _, err = py.Exec(code); err == nil {
				err = t.PrepareToFreeze()
			}
			return err
		})
	}
	if err == nil {
		err = py.Do(context.Background(), func(*object.Thread) (err error) {
			tmpl, err = py.Template()
			return err
		})
	}
	if err != nil {
		panic(err)
	}
	host := new(object.Host)
	host.Configure(py.Host)
	return tmpl.New(host, limits, nil)
}

// Run runs top levels in turn in a new interpreter, and returns what they print. The text of an uncaught exception is its traceback.
func (m Mode) Run(ctx context.Context, host object.Host, codes ...*bytecode.Code) (string, error) {
	var out strings.Builder
	host.Stdout = &out
	py := m.New(host)
	err := py.DoLast(ctx, func(t *object.Thread) error {
		for _, code := range codes {
			py.Main.Dict.SetStr(t, t.Intern("__file__"), t.Str(code.File.Name))
			_, err := py.Exec(code)
			if raised, ok := errors.AsType[*object.Exception](err); ok {
				return errors.New(report.Format(t, raised))
			} else if err != nil {
				return err
			}
		}
		return nil
	})
	if fault, ok := errors.AsType[*interp.InternalError](err); ok {
		err = errors.Join(err, errors.New(string(fault.Stack)))
	}
	return out.String(), err
}
