package importer

import (
	"path"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/descriptor"
)

// spec is a ModuleSpec, which has only its __dict__.
type spec struct{ object.Header }

var specType = object.Declare[spec]("importlib.machinery.ModuleSpec", object.ObjectType, object.Subclassable|object.HasDict)

func (*spec) Trace(*object.Walker) {}

func newSpec(t *Thread, name, loader, origin, locations, hasLocation Value) Value {
	v := object.New[spec](t, specType).Value()
	fillSpec(t, v, name, loader, origin, object.None, locations, hasLocation, object.None)
	return v
}

func builtinSpec(t *Thread, name Value) Value {
	return newSpec(t, name, builtinImporterType.Value(), t.Intern("built-in").Value(), object.None, object.False)
}

// NewHostModule makes an empty module for the host to fill, which counts as built in.
func NewHostModule(t *Thread, name string) *object.Module {
	module := t.NewModule(name)
	module.Dict.SetName(t, "__doc__", object.None)
	module.Dict.SetName(t, "__package__", t.Str(parentName(name)))
	module.Dict.SetName(t, "__loader__", builtinImporterType.Value())
	module.Dict.SetName(t, "__spec__", builtinSpec(t, t.Str(name)))
	return module
}

func fillSpec(t *Thread, v Value, values ...Value) {
	for i, name := range [...]string{"name", "loader", "origin", "loader_state", "submodule_search_locations", "_set_fileattr", "_cached"} {
		object.StoreOwn(t, v, t.Intern(name), values[i])
	}
}

func (*spec) Members() []object.Member {
	return append(delegated("SpecMethods", "self", "__repr__()", "__eq__(other)"),
		def.BlankNew(), def.Unhashable(),
		def.Getter("__dict__", descriptor.GetDict),
		def.Bound("__init__(self, name, loader, *, origin=None, loader_state=None, is_package=None)", func(t *Thread, args []Value) (Value, error) {
			isPackage, err := ops.Truth(t, args[5])
			locations := object.None
			if isPackage {
				locations = t.List()
			}
			fillSpec(t, args[0], args[1], args[2], args[3], args[4], locations, object.False, object.None)
			return object.None, err
		}),
		def.Getter("parent", specParent),
		def.Attribute("cached", specCached, func(t *Thread, v, given Value) error {
			object.StoreOwn(t, v, t.Intern("_cached"), given.OrNone())
			return nil
		}),
		def.Attribute("has_location", func(t *Thread, v Value) (Value, error) { return ops.GetAttr(t, v, t.Intern("_set_fileattr")) },
			func(t *Thread, v, given Value) error {
				holds, err := ops.Truth(t, given.OrNone())
				if err == nil {
					object.StoreOwn(t, v, t.Intern("_set_fileattr"), object.Bool(holds))
				}
				return err
			}),
	)
}

func specParent(t *Thread, v Value) (Value, error) {
	name, err := ops.GetAttr(t, v, t.Intern("name"))
	if err != nil {
		return nothing, err
	}
	if locations, err := attribute(t, v, "submodule_search_locations"); !locations.IsNone() || err != nil {
		return name, err
	}
	text, ok := name.AsString()
	if !ok {
		return nothing, t.TypeError("module name must be str, not %s", name.TypeName())
	}
	return t.Substr(parentName(text)), nil
}

func specCached(t *Thread, v Value) (Value, error) {
	given := object.LoadOwn(v, t.Intern("_cached"))
	origin, _ := object.LoadOwn(v, t.Intern("origin")).AsString()
	if !given.Absent() || object.LoadOwn(v, t.Intern("_set_fileattr")) != object.True || !isSource(origin) {
		return given, nil
	}
	return t.Str(cachePath(origin)), t.Spend(len(origin) >> 4)
}

// cachePath returns where Python's convention puts the bytecode of a source file. Nothing is written there.
func cachePath(source string) string {
	folder, file := path.Split(strings.TrimSuffix(source, ".py"))
	return folder + "__pycache__/" + file + ".coil-314.pyc"
}

// attribute is getattr(v, name, None).
func attribute(t *Thread, v Value, name string) (Value, error) {
	attr, err := ops.LookupAttr(t, v, t.Intern(name))
	return attr.OrNone(), err
}

// loadSpec makes and runs the module that a finder described. It is in Go so that no frame stands between
// a module and its importer.
func loadSpec(t *Thread, found Value) (Value, error) {
	defer t.Release(t.Hold(found))
	given, err := ops.GetAttr(t, found, t.Intern("name"))
	if err != nil {
		return nothing, err
	}
	name, ok := object.As[object.Str](given)
	if !ok {
		return nothing, t.TypeError("module name must be str, not %s", given.TypeName())
	}
	loader, err := attribute(t, found, "loader")
	if err != nil {
		return nothing, err
	}
	execute, err := attribute(t, loader, "exec_module")
	if err != nil {
		return nothing, err
	} else if execute.IsNone() {
		return ops.CallImported(t, "importlib._specs", "load_without_exec", found)
	}
	t.Hold(execute)
	module, err := ops.CallImported(t, "importlib._specs", "module_from_spec", found)
	if err != nil {
		return nothing, err
	}
	return register(t, name, module, func() error {
		_, err := t.Call(execute, module)
		return err
	})
}
