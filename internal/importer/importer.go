// Package importer finds, runs and caches modules.
//
// A module written in Go always wins. Then come the entries of sys.path: folders that the host granted,
// and pylib.Root for the modules that coil ships in Python.
package importer

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib"
	"github.com/coil/coil/internal/stdlib/pylib"
)

// Short names for what every signature here uses.
type (
	Value  = object.Value
	Thread = object.Thread
)

var nothing Value

// Importer implements object.Importer. Its state is all in the Thread.
type Importer struct{}

// Offers reports whether coil itself has the module with that dotted name.
func (Importer) Offers(name string) bool {
	path := strings.ReplaceAll(name, ".", "/")
	return name == "builtins" || name == "__main__" || native(name) != nil || pylib.Has(path+".py") || pylib.Has(path+"/__init__.py")
}

func native(name string) *def.Module {
	modules := stdlib.Native()
	if i := slices.IndexFunc(modules, func(m *def.Module) bool { return m.Name == name }); i >= 0 {
		return modules[i]
	}
	return nil
}

// Import implements object.Importer.
func (Importer) Import(t *Thread, name string) (Value, error) { return importModule(t, name) }

func importModule(t *Thread, name string) (Value, error) {
	key := t.Intern(name)
	if module := t.Modules.GetStr(key); module.IsNone() {
		return nothing, notFound(t, name, "import of "+name+" halted; None in sys.modules")
	} else if !module.IsNothing() {
		return module, nil
	}
	if err := t.Enter(); err != nil {
		return nothing, err
	}
	defer t.Leave()
	dot, parent := strings.LastIndexByte(name, '.'), nothing
	if dot >= 0 {
		var err error
		if parent, err = importModule(t, name[:dot]); err != nil {
			return nothing, err
		}
		if module := t.Modules.GetStr(key); !module.IsNothing() { // the parent imported it
			return module, nil
		}
	}
	module, err := load(t, key, parent)
	if err == nil && dot >= 0 {
		err = ops.SetAttr(t, parent, t.Intern(name[dot+1:]), module)
	}
	return module, err
}

func load(t *Thread, name *object.Str, parent Value) (Value, error) {
	module, err := loadNative(t, name.String())
	if err != nil {
		return nothing, err
	}
	if module != nil {
		t.Modules.SetStr(t, name, module.Value())
		return module.Value(), nil
	}
	found, err := find(t, name.String(), parent)
	if err != nil {
		return nothing, err
	}
	module = found.newModule(t, name.String())
	t.Modules.SetStr(t, name, module.Value())
	if found.code != nil {
		if _, err := t.Engine.Run(found.code, module.Dict, module.Dict.Value()); err != nil {
			t.Modules.DeleteStr(t, name)
			return nothing, err
		}
	}
	if replaced := t.Modules.GetStr(name); !replaced.IsNothing() {
		return replaced, nil
	}
	return module.Value(), nil
}

func loadNative(t *Thread, name string) (*object.Module, error) {
	if name == "builtins" {
		module := object.New[object.Module](t, object.ModuleType)
		module.Dict = t.OwnBuiltins()
		return module, nil
	}
	if m := native(name); m != nil {
		return m.Load(t)
	}
	return nil, nil
}

func notFound(t *Thread, name, message string) error {
	return t.NewException(object.ModuleNotFoundError, t.Str(message)).WithField(t, "name", t.Str(name))
}

// Builtin returns __import__.
func Builtin() object.Member {
	return def.Func5("__import__(name, globals=None, locals=None, fromlist=(), level=0)", importStatement)
}

func importStatement(t *Thread, name string, globals, _, fromlist Value, level int) (Value, error) {
	absolute, err := resolve(t, name, globals, level)
	if err != nil {
		return nothing, err
	}
	module, err := importModule(t, absolute)
	if err != nil {
		return nothing, err
	}
	if wanted, err := ops.Truth(t, fromlist); err != nil {
		return nothing, err
	} else if wanted {
		return module, importSubmodules(t, module, absolute, fromlist, true)
	}
	if dot := strings.IndexByte(name, '.'); dot >= 0 {
		return importModule(t, absolute[:len(absolute)-len(name)+dot])
	}
	return module, nil
}

// resolve returns the absolute form of a name that is imported with level leading dots.
func resolve(t *Thread, name string, globals Value, level int) (string, error) {
	switch {
	case level < 0:
		return "", t.ValueError("level must be >= 0")
	case level == 0 && name == "":
		return "", t.ValueError("Empty module name")
	case level == 0:
		return name, nil
	}
	var base string
	if d, ok := object.As[object.Dict](globals); ok {
		base, _ = d.GetName(t, "__package__").AsString()
	}
	if base == "" {
		return "", t.Raise(object.ImportError, "attempted relative import with no known parent package")
	}
	for ; level > 1; level-- {
		dot := strings.LastIndexByte(base, '.')
		if dot < 0 {
			return "", t.Raise(object.ImportError, "attempted relative import beyond top-level package")
		}
		base = base[:dot]
	}
	return strings.TrimSuffix(base+"."+name, "."), nil
}

// importSubmodules imports those of names that a package does not have yet and that are its modules.
func importSubmodules(t *Thread, module Value, prefix string, names Value, expandStar bool) error {
	if object.LoadOwn(module, t.Intern("__path__")).IsNothing() {
		return nil
	}
	return ops.Each(t, names, func(item Value) error {
		name, ok := object.As[object.Str](item)
		if !ok {
			return t.TypeError("Item in from list must be str, not %s", item.TypeName())
		}
		if name.String() == "*" {
			if all := object.LoadOwn(module, t.Intern("__all__")); expandStar && !all.IsNothing() {
				return importSubmodules(t, module, prefix, all, false)
			}
			return nil
		}
		if attr, err := ops.LookupAttr(t, module, name); !attr.IsNothing() || err != nil {
			return err
		}
		full := prefix + "." + name.String()
		_, err := importModule(t, full)
		if object.Raised(err, object.ModuleNotFoundError) {
			if missing, _ := err.(*object.Exception).Field(t, "name").AsString(); missing == full {
				return nil
			}
		}
		return err
	})
}
