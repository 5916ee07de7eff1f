package pickle

import (
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// saveDefinition writes a class or function by its name.
func (e *encoder) saveDefinition(v value) error {
	for _, only := range [...]value{object.None, object.Ellipsis, object.NotImplemented} {
		if v == only.Type().Value() { // no module names these
			return e.saveCall(v, object.TypeType.Value(), only)
		}
	}
	name, err := ops.GetAttr(e.t, v, e.t.Intern("__qualname__"))
	if err != nil {
		return err
	}
	text, ok := object.As[object.Str](name)
	if !ok {
		return e.t.TypeError("must be str, not %s", name.TypeName())
	}
	return e.saveGlobal(v, text)
}

func (e *encoder) saveGlobal(v value, name *object.Str) error {
	t := e.t
	module, err := e.homeOf(v, name)
	if err != nil {
		return err
	}
	if e.protocol >= 2 {
		if done, err := e.saveExtension(module, name); done || err != nil {
			return err
		}
	}
	if e.protocol >= 4 {
		if err = e.save(module.Value()); err == nil {
			err = e.save(name.Value())
		}
		e.op(opStackGlobal)
		e.memoize(v)
		return err
	}
	// Older protocols name only the top level of a module, so the rest of a path is calls of getattr.
	path := strings.Split(name.String(), ".")
	for range path[1:] {
		if err := e.save(t.Builtins.GetName(t, "getattr").OrNone()); err != nil {
			return err
		}
		e.op(opMark)
	}
	if err := e.saveTopLevel(module, t.NewStr(path[0])); err != nil {
		return err
	}
	for _, step := range path[1:] {
		if err := e.save(t.Substr(step)); err != nil {
			return err
		}
		e.op(opTuple)
		e.op(opReduce)
	}
	e.memoize(v)
	return nil
}

func (e *encoder) saveTopLevel(module, name *object.Str) (err error) {
	if e.fixImports {
		if module, name, err = rename(e.t, "to_python2", module, name); err != nil {
			return err
		}
	}
	for i, identifier := range [...]*object.Str{module, name} {
		if e.protocol < 3 && !identifier.IsASCII() || strings.Contains(identifier.String(), "\n") {
			return e.fail("can't pickle %s identifier %s using pickle protocol %d", [...]string{"module", "global"}[i], ops.Describe(e.t, identifier.Value()), e.protocol)
		}
	}
	e.line(opGlobal, module.String()+"\n"+name.String())
	return nil
}

// rename translates a global's name between Python 2 and 3, with that function of _compat_pickle.
func rename(t *thread, direction string, module, name *object.Str) (_, _ *object.Str, err error) {
	renamed, err := ops.CallImported(t, "_compat_pickle", direction, module.Value(), name.Value())
	if err != nil {
		return nil, nil, err
	}
	if pair, ok := object.As[object.Tuple](renamed); ok && len(pair.Items) == 2 {
		module, _ = object.As[object.Str](pair.Items[0])
		if name, ok = object.As[object.Str](pair.Items[1]); ok && module != nil {
			return module, name, nil
		}
	}
	return nil, nil, t.Raise(object.RuntimeError, "_compat_pickle must map a name to a pair of str")
}

// saveExtension writes the code that copyreg has for a name, if it has one.
func (e *encoder) saveExtension(module, name *object.Str) (bool, error) {
	t := e.t
	registry, err := ops.ImportAttr(t, "copyreg", "_extension_registry")
	if err != nil {
		return false, err
	}
	entry, err := ops.LookupItem(t, registry, t.Pair(module.Value(), name.Value()))
	if err != nil || entry.IsNothing() {
		return false, err
	}
	switch code, err := ops.Int(t, entry); {
	case err != nil:
		return false, err
	case code <= 0 || code > 0x7FFFFFFF:
		return false, t.Raise(object.RuntimeError, "extension code %d is out of range", code)
	case code <= 0xFF:
		e.number(opExt1, 1, uint64(code))
	case code <= 0xFFFF:
		e.number(opExt2, 2, uint64(code))
	default:
		e.number(opExt4, 4, uint64(code))
	}
	return true, nil
}

// homeOf returns the name of the module in which a reader will find v under that name.
func (e *encoder) homeOf(v value, name *object.Str) (*object.Str, error) {
	t := e.t
	if strings.Contains("."+name.String()+".", ".<locals>.") {
		return nil, e.fail("Can't pickle local object %s", ops.Describe(t, v))
	}
	home, err := lookup(t, v, "__module__")
	if err == nil && home.Absent() {
		home, err = ops.CallImported(t, "pickle", "whichmodule", v, name.Value())
	}
	if err != nil {
		return nil, err
	}
	moduleName, ok := object.As[object.Str](home)
	if !ok {
		return nil, t.TypeError("module name must be a string")
	}
	module, err := importModule(t, moduleName)
	if object.Raised(err, object.ImportError) || object.Raised(err, object.ValueError) {
		return nil, during(err, e.fail("Can't pickle %s: %s", ops.Describe(t, v), err.(*object.Exception).Message()))
	} else if err != nil {
		return nil, err
	}
	switch found, err := follow(t, module, name.String()); {
	case object.Raised(err, object.AttributeError):
		return nil, during(err, e.fail("Can't pickle %s: it's not found as %s.%s", ops.Describe(t, v), moduleName, name))
	case err != nil:
		return nil, err
	case found != v:
		return nil, e.fail("Can't pickle %s: it's not the same object as %s.%s", ops.Describe(t, v), moduleName, name)
	}
	return exporter(t, v, moduleName, name), nil
}

// during makes the exception first the context of the error second, which it returns.
func during(first, second error) error {
	if raised, ok := second.(*object.Exception); ok {
		raised.Context, raised.Raised = first.(*object.Exception), true
	}
	return second
}

func importModule(t *thread, name *object.Str) (value, error) {
	if name.Len() == 0 {
		return object.Nothing, t.ValueError("Empty module name")
	}
	return t.Importer.Import(t, name.String())
}

// follow reads a dotted path of attributes.
func follow(t *thread, v value, path string) (_ value, err error) {
	for name := range strings.SplitSeq(path, ".") {
		if err = t.Spend(1); err == nil {
			v, err = ops.GetAttr(t, v, t.Substr(name).Str())
		}
		if err != nil {
			break
		}
	}
	return v, err
}

// publicModule returns the module that offers what CPython defines in one of its C modules, or "".
func publicModule(name string) string {
	switch name {
	case "_bisect", "_collections", "_csv", "_datetime", "_decimal", "_functools", "_heapq", "_operator", "_queue", "_struct":
		return name[1:]
	case "posix", "nt":
		return "os"
	}
	return ""
}

// exporter returns the public module that offers a function of coil's library under that name. The private
// one that defines it is no name to store: CPython lacks it, and a later release may.
func exporter(t *thread, v value, home, name *object.Str) *object.Str {
	shipped := v.Kind() == object.KindBuiltin || v.Kind() == object.KindFunction && strings.HasPrefix(v.Function().Proto.Code.File.Name, object.LibraryRoot+"/")
	public, _, _ := strings.Cut(strings.TrimPrefix(home.String(), "_"), "._")
	if shipped && public != home.String() && public != "codecs" { // restricted readers allow _codecs.encode by that name
		if module, ok := object.As[object.Module](t.Modules.GetName(t, public)); ok && module.Dict.GetStr(name) == v {
			return t.Intern(public)
		}
	}
	return home
}

func findClass(t *thread, u *unpickler, moduleName, name *object.Str) (_ value, err error) {
	if u.protocol < 3 && u.fixImports {
		if moduleName, name, err = rename(t, "to_python3", moduleName, name); err != nil {
			return object.Nothing, err
		}
	}
	if public := publicModule(moduleName.String()); public != "" {
		moduleName = t.Intern(public)
	}
	module, err := importModule(t, moduleName)
	if err != nil {
		return object.Nothing, err
	} else if u.protocol < 4 || !strings.Contains(name.String(), ".") {
		return ops.GetAttr(t, module, name)
	}
	found, err := follow(t, module, name.String())
	if object.Raised(err, object.AttributeError) {
		err = during(err, t.Raise(object.AttributeError, "Can't resolve path %s on module %s", ops.Describe(t, name.Value()), ops.Describe(t, moduleName.Value())))
	}
	return found, err
}
