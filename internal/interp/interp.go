// Package interp wires the VM, the types, the builtins and the importer into a working interpreter,
// and has the life cycle of its runs.
package interp

import (
	"cmp"
	"sync"

	"github.com/coil/coil/internal/builtins"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/importer"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib/pylib"
	"github.com/coil/coil/internal/types"
	"github.com/coil/coil/internal/vm"
)

// defaultMaxIntDigits is CPython's.
const defaultMaxIntDigits = 4300

// sharedBuiltins is what every interpreter reads until one asks for a copy that it can change.
var sharedBuiltins = sync.OnceValue(func() *object.Dict {
	types.Define()
	module := def.Module{Name: "builtins", Members: func() []object.Member {
		return append(builtins.Module.Members(), importer.Builtin())
	}}
	return module.Shared()
})

func fixedBuiltins(file string) *object.Dict {
	if pylib.StandsForC(file) {
		return sharedBuiltins()
	}
	return nil
}

// What __main__ starts with. Shared names keep a new interpreter cheap.
var (
	mainName, nameName = object.SharedStr("__main__"), object.SharedStr("__name__")
	blankNames         = [...]*object.Str{object.SharedStr("__doc__"), object.SharedStr("__package__"), object.SharedStr("__loader__"), object.SharedStr("__spec__")}
)

// Interpreter is a VM with its module __main__.
type Interpreter struct {
	*vm.VM
	Main *object.Module
	// Report turns the error that ended some work into one that the interpreter's owner can keep. Given
	// an exception, it may run Python code. By default it changes nothing.
	Report func(t *object.Thread, err error) error

	// PausesThreads has threads outlast an Ordinary run that is not cut short, and go on in the next, as at
	// a prompt. The Last run must then come.
	PausesThreads bool

	life life
}

// New makes an interpreter.
func New(host *object.Host, limits object.Limits) *Interpreter {
	py := blank(host, limits)
	t := &py.Thread
	t.Builtins, t.Modules, t.MaxIntDigits = sharedBuiltins(), t.NewDict(), defaultMaxIntDigits
	py.Main = object.New[object.Module](t, object.ModuleType)
	py.Main.Dict = t.NewDictSized(8)
	py.Main.Dict.SetStr(t, nameName, mainName.Value())
	for _, name := range blankNames {
		py.Main.Dict.SetStr(t, name, object.None)
	}
	t.Modules.SetStr(t, mainName, py.Main.Value())
	return py
}

// blank makes an interpreter that has no objects yet.
func blank(host *object.Host, limits object.Limits) *Interpreter {
	py := &Interpreter{VM: vm.New(), Report: func(_ *object.Thread, err error) error { return err }}
	py.Host, py.Limits, py.Importer = host, limits, importer.Importer{}
	py.FixedBuiltins, py.Unraisable = fixedBuiltins, py.reportUnraisable
	return py
}

// InternalError is a panic that ended a run.
type InternalError = host.Panic

var fileName = object.SharedStr("__file__")

// SetFile sets __file__ in __main__, inside a run.
func (py *Interpreter) SetFile(name *object.Str) {
	py.Main.Dict.SetStr(&py.Thread, fileName, name.Value())
}

// Exec runs a top level in __main__, inside a run.
func (py *Interpreter) Exec(code *bytecode.Code) (object.Value, error) {
	v, err := py.Run(code, py.Main.Dict, py.Main.Dict.Value())
	return v, cmp.Or(py.Stopped(), err) // the last instructions may have passed a limit with no step to report it
}

// SystemClock is the real time.
type SystemClock = host.SystemClock

// ExitStatus returns the status that a SystemExit asks for, and what to print first.
func ExitStatus(t *object.Thread, exit *object.Exception) (status int, message string) {
	code, _ := ops.LookupAttr(t, exit.Value(), t.Intern("code"))
	if n, ok := code.AsInt(); ok || code.Absent() {
		return int(n), ""
	}
	if s, err := ops.Str(t, code); err == nil {
		message = s.String() + "\n"
	}
	return 1, message
}
