package importer

import (
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Builtin returns __import__.
func Builtin() object.Member {
	return def.Func5("__import__(name, globals=None, locals=None, fromlist=(), level=0)", importStatement)
}

func importStatement(t *Thread, name string, globals, _, fromlist Value, level int) (Value, error) {
	absolute, err := resolve(t, name, globals, level)
	if err != nil {
		return nothing, err
	}
	module, err := importModule(t, absolute, byStatement)
	if err != nil {
		return nothing, err
	}
	if wanted, err := ops.Truth(t, fromlist); err != nil {
		return nothing, err
	} else if wanted {
		return module, importSubmodules(t, module, absolute, fromlist, true)
	}
	if dot := strings.IndexByte(name, '.'); dot >= 0 {
		return importModule(t, absolute[:len(absolute)-len(name)+dot], byStatement)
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
	d, ok := object.As[object.Dict](globals)
	if !ok {
		return "", t.TypeError("globals must be a dict")
	}
	base, err := packageOf(t, d)
	if err != nil {
		return "", err
	} else if base == "" {
		return "", t.Raise(object.ImportError, "attempted relative import with no known parent package")
	}
	for ; level > 1; level-- {
		if base = parentName(base); base == "" {
			return "", t.Raise(object.ImportError, "attempted relative import beyond top-level package")
		}
	}
	return strings.TrimSuffix(base+"."+name, "."), nil
}

func parentName(name string) string { return name[:max(0, strings.LastIndexByte(name, '.'))] }

// packageOf returns the package of the module that has these globals.
func packageOf(t *Thread, globals *object.Dict) (_ string, err error) {
	given := globals.GetName(t, "__package__")
	if spec := globals.GetName(t, "__spec__"); given.Absent() && !spec.Absent() {
		if given, err = ops.GetAttr(t, spec, t.Intern("parent")); err != nil {
			return "", err
		}
	}
	if !given.Absent() {
		name, ok := given.AsString()
		if !ok {
			return "", t.TypeError("package must be a string")
		}
		return name, nil
	}
	name, _ := globals.GetName(t, "__name__").AsString()
	if globals.GetName(t, "__path__").IsNothing() {
		name = parentName(name)
	}
	return name, nil
}

// isPackage reports whether a module has a __path__. It spares a plain one the call of its __getattr__.
func isPackage(t *Thread, module Value) (bool, error) {
	if module.Kind() == object.KindModule {
		return !object.LoadOwn(module, t.Intern("__path__")).IsNothing(), nil
	}
	folders, err := ops.LookupAttr(t, module, t.Intern("__path__"))
	return !folders.IsNothing(), err
}

// importSubmodules imports those of names that a package does not have yet and that are its modules.
func importSubmodules(t *Thread, module Value, prefix string, names Value, expandStar bool) error {
	if ok, err := isPackage(t, module); !ok || err != nil {
		return err
	}
	if own, ok := object.LoadOwn(module, t.Intern("__name__")).AsString(); ok { // sys.modules may have it under an alias
		prefix = own
	}
	return ops.Each(t, names, func(item Value) error {
		name, ok := object.As[object.Str](item)
		switch {
		case !ok && expandStar:
			return t.TypeError("Item in ``from list'' must be str, not %s", item.TypeName())
		case !ok:
			return t.TypeError("Item in %s.__all__ must be str, not %s", prefix, item.TypeName())
		case name.String() == "*":
			if all := object.LoadOwn(module, t.Intern("__all__")); expandStar && !all.IsNothing() {
				return importSubmodules(t, module, prefix, all, false)
			}
			return nil
		}
		if attr, err := ops.LookupAttr(t, module, name); !attr.IsNothing() || err != nil {
			return err
		}
		full := prefix + "." + name.String()
		_, err := importModule(t, full, byStatement)
		if object.Raised(err, object.ModuleNotFoundError) && !t.Modules.GetName(t, full).IsNone() {
			if absent, _ := err.(*object.Exception).Field(t, "name").AsString(); absent == full {
				return nil
			}
		}
		return err
	})
}
