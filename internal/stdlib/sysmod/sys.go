// Package sysmod is the module sys.
package sysmod

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/report"
	"github.com/coil/coil/internal/stdlib/pylib"
	"github.com/coil/coil/internal/types/generator"
)

// Short names for what every signature here uses.
type (
	Value  = object.Value
	Thread = object.Thread
)

// Module is sys.
var Module = &def.Module{Name: "sys", Members: members, Init: initialise}

func members() []object.Member {
	return slices.Concat(generator.HookMembers(), report.SysMembers(), []object.Member{
		def.Const("maxsize", object.Int64(math.MaxInt64)),
		def.Const("maxunicode", object.Int(0x10FFFF)),
		def.Const("hexversion", object.Int(0x030E00F0)),
		def.Text("version", "3.14.0 (coil)"),
		def.Text("platform", "coil"),
		def.Text("byteorder", "little"),
		def.Text("executable", ""),
		def.Text("platlibdir", "lib"),
		def.Text("abiflags", ""),
		def.Const("dont_write_bytecode", object.True),
		def.Const("pycache_prefix", object.None),
		def.Text("float_repr_style", "short"),
		def.Func1("__getattr__(name, /)", lateAttribute),
		def.Func0("__dir__()", func(t *Thread) (Value, error) { return attributeNames(t, true) }),
		def.Proc1("exit(status=..., /)", exit),
		def.Func0("exception()", func(t *Thread) (*object.Exception, error) { return t.Engine.Handled(), nil }),
		def.Func0("exc_info()", excInfo),
		def.Func0("getrecursionlimit()", func(t *Thread) (int, error) { return t.Engine.RecursionLimit(), nil }),
		def.Proc1("setrecursionlimit(limit, /)", func(t *Thread, n int) error { return t.Engine.SetRecursionLimit(n) }),
		def.Func0("get_int_max_str_digits()", func(t *Thread) (int, error) { return t.MaxIntDigits, nil }),
		def.Proc1("set_int_max_str_digits(maxdigits)", setMaxDigits),
		def.Func0("getdefaultencoding()", func(*Thread) (string, error) { return "utf-8", nil }),
		def.Func0("getfilesystemencoding()", func(*Thread) (string, error) { return "utf-8", nil }),
		def.Func0("is_finalizing()", func(*Thread) (bool, error) { return false, nil }),
		def.Func1("intern(string, /)", intern),
		def.Func2("getsizeof(object, default=...)", func(t *Thread, v, _ Value) (int64, error) {
			size := object.OwnSize(v)
			return size, t.Spend(int(size >> 8))
		}),
		def.Proc1("displayhook(object, /)", display),
		def.Func1("_getframe(depth=0, /)", frameAt),
		def.Func1("_getframemodulename(depth=0)", moduleNameAt),
	})
}

func initialise(t *Thread, m *object.Module) error {
	object.State[settings](t).sys = m.Dict
	path := t.NewList(0)
	for _, folder := range pylib.SearchPath(t.Host) {
		if err := path.Append(t, t.Str(folder)); err != nil {
			return err
		}
	}
	m.Dict.SetName(t, "argv", t.List(arguments(t)...))
	m.Dict.SetName(t, "path", path.Value())
	m.Dict.SetName(t, "modules", t.Modules.Value())
	m.Dict.SetName(t, "__displayhook__", m.Dict.GetName(t, "displayhook"))
	for _, name := range keptNames {
		keep(t, setting{owner: m.Dict.Value(), name: name})
	}
	return nil
}

func arguments(t *Thread) (argv []Value) {
	for _, arg := range t.Host.Args {
		argv = append(argv, t.Str(arg))
	}
	return argv
}

// Rehost implements object.Rehoster. It changes the lists in place, as the script may know them by other names.
func (s *settings) Rehost(t *Thread, from *object.Host) {
	if s.sys == nil {
		return
	}
	if !slices.Equal(t.Host.Args, from.Args) {
		if argv, ok := object.As[object.List](s.sys.GetName(t, "argv")); ok {
			argv.Items = arguments(t)
		}
	}
	if len(t.Host.ModulePath)+len(t.Host.SitePath) == len(from.ModulePath)+len(from.SitePath) { // folders are only added or replaced
		return
	}
	path, ok := object.As[object.List](s.sys.GetName(t, "path"))
	if !ok {
		return
	}
	known, next := pylib.SearchPath(from), 0
	for _, folder := range pylib.SearchPath(t.Host) {
		if !slices.Contains(known, folder) {
			path.Items = slices.Insert(path.Items, next, t.Str(folder))
		}
		next = max(next, 1+slices.IndexFunc(path.Items, func(v Value) bool { return v.Kind() == object.KindStr && v.Str().String() == folder }))
	}
}

// keptNames are the attributes that go back after a stopped run.
var keptNames = [...]*object.Str{
	object.SharedStr("stdin"), object.SharedStr("stdout"), object.SharedStr("stderr"),
	object.SharedStr("displayhook"), object.SharedStr("excepthook"),
}

var (
	streamNames = []string{"stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__"}
	// infoNames are what the module _sysinfo supplies.
	infoNames = []string{
		"version_info", "float_info", "int_info", "hash_info", "implementation", "flags", "excepthook", "__excepthook__",
		"warnoptions", "_xoptions", "orig_argv", "api_version", "copyright", "breakpointhook", "__breakpointhook__",
		"getswitchinterval", "setswitchinterval", "thread_info", "_current_frames",
		"gettrace", "settrace", "getprofile", "setprofile", "call_tracing", "audit", "addaudithook",
		"getfilesystemencodeerrors", "get_coroutine_origin_tracking_depth", "_is_gil_enabled", "unraisablehook", "__unraisablehook__",
	}
	// installationNames are what the module _installation supplies.
	installationNames = []string{"prefix", "exec_prefix", "base_prefix", "base_exec_prefix", "builtin_module_names", "stdlib_module_names"}
	hookNames         = []string{"meta_path", "path_hooks", "path_importer_cache"}
)

// attributeNames lists the attributes of sys, the late ones too.
func attributeNames(t *Thread, withPrivate bool) (Value, error) {
	attributes, err := ops.ImportAttr(t, "sys", "__dict__")
	if err != nil {
		return object.Nothing, err
	}
	names := t.NewDict()
	defer t.Release(t.Hold(names.Value()))
	add := func(name Value) error {
		if text, _ := name.AsString(); !withPrivate && strings.HasPrefix(text, "_") {
			return nil
		}
		return names.Set(t, name, object.None)
	}
	err = ops.Each(t, attributes, add)
	for _, name := range slices.Concat(streamNames, infoNames, installationNames, hookNames) {
		err = cmp.Or(err, add(t.Str(name)))
	}
	if err != nil {
		return object.Nothing, err
	}
	list, err := ops.ToList(t, names.Value())
	return list.Value(), err
}

// lateAttribute makes the attributes that most scripts never ask for. The streams are not stored,
// so that print can tell that nobody has replaced them.
func lateAttribute(t *Thread, name string) (Value, error) {
	switch {
	case slices.Contains(streamNames, name):
		return ops.ImportAttr(t, "_io", strings.Trim(name, "_"))
	case slices.Contains(infoNames, name):
		return ops.ImportAttr(t, "_sysinfo", name)
	case name == "__all__":
		return attributeNames(t, false)
	case slices.Contains(installationNames, name):
		return ops.ImportAttr(t, "_installation", name)
	case slices.Contains(hookNames, name): // once sys has one, import consults it
		hooks, err := ops.ImportAttr(t, "importlib._finders", name)
		if sys := t.Modules.GetName(t, "sys"); err == nil && !sys.IsNothing() {
			object.StoreOwn(t, sys, t.Intern(name), hooks)
		}
		return hooks, err
	}
	return object.Nothing, t.Raise(object.AttributeError, "module 'sys' has no attribute '%s'", name)
}

func exit(t *Thread, status Value) error {
	var args []Value
	if !status.Absent() {
		args = append(args, status)
	}
	e, err := t.Call(object.SystemExit.Value(), args...)
	if err != nil {
		return err
	}
	return e.Exception()
}

func excInfo(t *Thread) (Value, error) {
	e := t.Engine.Handled()
	if e == nil {
		return t.Tuple(object.None, object.None, object.None), nil
	}
	return t.Tuple(e.Type().Value(), e.Value(), e.Traceback.Value().OrNone()), nil
}

func setMaxDigits(t *Thread, digits int) error {
	if digits != 0 && digits < 640 {
		return t.ValueError("maxdigits must be 0 or larger than 640")
	}
	t.MaxIntDigits = digits
	return nil
}

func intern(t *Thread, s *object.Str) (Value, error) {
	if s.Type() != object.StrType {
		return object.Nothing, t.TypeError("can't intern subclass of string")
	}
	return t.InternStr(s).Value(), nil
}

func display(t *Thread, v Value) error {
	if v.IsNone() {
		return nil
	}
	text, err := ops.Repr(t, v)
	if err == nil {
		_, err = ops.CallImported(t, "builtins", "print", text.Value())
		t.OwnBuiltins().SetName(t, "_", v)
	}
	return err
}

func frameAt(t *Thread, depth int) (*object.Frame, error) {
	f := t.Engine.Frame(max(depth, 0))
	if f == nil {
		return nil, t.ValueError("call stack is not deep enough")
	}
	f.Shown = true
	return f, nil
}

func moduleNameAt(t *Thread, depth int) (Value, error) {
	for place := range t.Engine.Callers() {
		if depth--; depth < 0 {
			return place.Globals.GetName(t, "__name__"), nil
		}
	}
	return object.None, nil
}
