// Package importer finds, runs and caches modules.
//
// A module written in Go always wins. Then come the entries of sys.path: folders that the host granted,
// and pylib.Root for the modules that coil ships in Python.
//
// There are two ways to find a module. The general one is Python's protocol of finders and loaders, in
// importlib._finders. The quick one, in find.go, is what that protocol does with its default finders, and
// runs no Python code. It serves until a script touches sys.meta_path, sys.path_hooks or
// sys.path_importer_cache, and hands zip files and namespace packages over. Both search a folder with
// findIn, and both give a module the same spec and loader.
//
// The library's imports of its own modules always go the quick way. It imports its parts as they are
// needed, so a hook that uses the library would otherwise be asked to find what it is waiting for.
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
func (Importer) Offers(name string) bool { return offers(name) }

func offers(name string) bool {
	path := strings.ReplaceAll(name, ".", "/")
	return name == "__main__" || isNative(name) || pylib.Has(path+".py") || pylib.Has(path+"/__init__.py")
}

func isNative(name string) bool { return name == "builtins" || name == impName || native(name) != nil }

func native(name string) *def.Module {
	modules := stdlib.Native()
	if i := slices.IndexFunc(modules, func(m *def.Module) bool { return m.Name == name }); i >= 0 {
		return modules[i]
	}
	return nil
}

// An asker is who wants a module.
type asker uint8

const (
	byScript    asker = iota
	byLibrary         // native code
	byStatement       // whichever of the two the running function belongs to
)

func (a asker) isLibrary(t *Thread) bool {
	if a == byStatement {
		for place := range t.Engine.Callers() {
			return isShipped(place.Code.File.Name)
		}
	}
	return a == byLibrary
}

// Import implements object.Importer.
func (Importer) Import(t *Thread, name string) (Value, error) {
	return importModule(t, name, byLibrary)
}

// imported returns the module that sys.modules has for a name, or nothing. Every import asks here first,
// so this is where to wait for a module that another thread is still running.
func imported(t *Thread, name *object.Str) (Value, error) {
	if err := t.AwaitClaim(name.Value()); err != nil {
		return nothing, err
	}
	module := t.Modules.GetStr(name)
	if module.IsNone() {
		return nothing, notFound(t, name.String(), "import of "+name.String()+" halted; None in sys.modules")
	}
	return module, nil
}

func importModule(t *Thread, name string, by asker) (Value, error) {
	key := t.Intern(name)
	if module, err := imported(t, key); !module.IsNothing() || err != nil {
		return module, err
	}
	if err := t.Enter(); err != nil {
		return nothing, err
	}
	defer t.Leave()
	dot := strings.LastIndexByte(name, '.')
	if dot <= 0 {
		return findAndLoad(t, key, object.None, by)
	}
	parent, err := importModule(t, name[:dot], by)
	if err != nil {
		return nothing, err
	}
	if module, err := imported(t, key); !module.IsNothing() || err != nil { // the parent imported it
		return module, err
	}
	defer t.Release(t.Hold(parent))
	folders, err := ops.LookupAttr(t, parent, t.Intern("__path__"))
	if err != nil {
		return nothing, err
	} else if folders.IsNothing() {
		return nothing, notFound(t, name, noModule+"'"+name+"'; '"+name[:dot]+"' is not a package")
	}
	module, err := findAndLoad(t, key, folders, by)
	if err != nil {
		return nothing, err
	}
	if err = ops.SetAttr(t, parent, t.Intern(name[dot+1:]), module); object.Raised(err, object.AttributeError) {
		err = ops.Warn(t, object.ImportWarning, "Cannot set an attribute on '"+name[:dot]+"' for child module '"+name[dot+1:]+"'")
	}
	return module, err
}

// findAndLoad imports a module that sys.modules lacks. folders is its package's __path__, or None. It is
// the only caller of both ways to load, and claims the name so that other threads wait for the whole module.
func findAndLoad(t *Thread, name *object.Str, folders Value, by asker) (Value, error) {
	defer t.Release(t.Hold(folders))
	if err := t.Claim(name.Value()); err != nil {
		return nothing, err
	}
	defer t.Unclaim()
	if module, err := imported(t, name); !module.IsNothing() || err != nil { // another thread came first
		return module, err
	}
	ahead := scoutOf(t)
	ahead.begin()
	defer ahead.end()
	hooked := isHooked(t)
	if own := by.isLibrary(t) && offers(name.String()); own || !hooked {
		if module, err := loadQuickly(t, name, folders, own); !module.IsNothing() || err != nil {
			return module, err
		}
	}
	found, err := ops.CallImported(t, "importlib._finders", "find_spec", name.Value(), folders)
	if err != nil {
		return nothing, hideMachinery(err)
	} else if found.IsNone() {
		return nothing, missing(t, name.String())
	}
	module, err := loadSpec(t, found)
	return module, hideMachinery(err)
}

// isHooked reports whether the script may have changed how modules are found. sys gets these attributes
// only when they are first used.
func isHooked(t *Thread) bool {
	sys := t.Modules.GetName(t, "sys")
	return !sys.IsNothing() && slices.ContainsFunc([]string{"meta_path", "path_hooks", "path_importer_cache"}, func(name string) bool {
		return !object.LoadOwn(sys, t.Intern(name)).IsNothing()
	})
}

// hideMachinery drops importlib's own frames from the start of a traceback, as the quick way has none.
func hideMachinery(err error) error {
	if raised, ok := err.(*object.Exception); ok {
		for raised.Traceback != nil && strings.HasPrefix(raised.Traceback.Code.File.Name, pylib.Root+"/importlib/_") {
			raised.Traceback = raised.Traceback.Next
		}
	}
	return err
}

// register keeps a module in sys.modules while run executes it, and afterwards if that succeeds. It returns
// what is there then, since a module may replace itself.
func register(t *Thread, name *object.Str, module Value, run func() error) (Value, error) {
	defer t.Release(t.Hold(module))
	t.Modules.SetStr(t, name, module)
	if err := run(); err != nil {
		t.Modules.DeleteStr(t, name)
		return nothing, err
	}
	if replaced := t.Modules.GetStr(name); !replaced.IsNothing() {
		return replaced, nil
	}
	return module, nil
}

func loadNative(t *Thread, name string) (*object.Module, error) {
	if name == "builtins" {
		module := object.New[object.Module](t, object.ModuleType)
		module.Dict = t.OwnBuiltins()
		return module, nil
	}
	if name == impName {
		return Module().Load(t)
	}
	if m := native(name); m != nil {
		return m.Load(t)
	}
	return nil, t.NewException(object.ImportError, t.Str("'"+name+"' is not a built-in module")).WithField(t, "name", t.Str(name))
}
