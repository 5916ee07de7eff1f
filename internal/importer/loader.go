package importer

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/descriptor"
)

// The classes that the quick way needs are native, so that it can make them without running Python code.
// Most of their methods are those of a class in importlib._loaders.
type (
	sourceLoader    struct{ object.Header }
	builtinImporter struct{ object.Header }
)

var (
	sourceLoaderType    = object.Declare[sourceLoader]("importlib.machinery.SourceFileLoader", object.ObjectType, object.Subclassable|object.HasDict)
	builtinImporterType = object.Declare[builtinImporter]("importlib.machinery.BuiltinImporter", object.ObjectType, object.Subclassable)
)

func (*sourceLoader) Trace(*object.Walker)    {}
func (*builtinImporter) Trace(*object.Walker) {}

// delegated defines methods that call their namesakes in a class of importlib._loaders. The signatures
// leave out the receiver, which is "self" or "cls".
func delegated(class, receiver string, signatures ...string) (members []object.Member) {
	for _, signature := range signatures {
		name, params, _ := strings.Cut(signature, "(")
		if params != ")" {
			params = ", " + params
		}
		members = append(members, def.Raw(name+"("+receiver+params, func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			methods, err := ops.ImportAttr(t, "importlib._loaders", class)
			if err != nil {
				return nothing, err
			}
			method, err := ops.GetAttr(t, methods, t.Intern(name))
			if err != nil {
				return nothing, err
			}
			return t.CallWith(method, nothing, args, kw)
		}))
	}
	return members
}

func newLoader(t *Thread, name, file Value) Value {
	v := object.New[sourceLoader](t, sourceLoaderType).Value()
	object.StoreOwn(t, v, t.Intern("name"), name)
	object.StoreOwn(t, v, t.Intern("path"), file)
	return v
}

func (*sourceLoader) Members() []object.Member {
	return slices.Concat(
		delegated("SourceFileMethods", "self", "__init__(fullname, path)", "__eq__(other)", "__hash__()",
			"create_module(spec)", "load_module(name=None)", "is_package(fullname)", "get_filename(name=None)",
			"get_code(fullname)", "get_source(fullname)", "source_to_code(data, path, *, _optimize=-1)",
			"get_data(path)", "set_data(path, data)", "path_stats(path)", "get_resource_reader(name=None)"),
		[]object.Member{def.BlankNew(), def.Getter("__dict__", descriptor.GetDict), def.Proc2("exec_module(self, module)", execModule)},
	)
}

// execModule runs the code that a loader's get_code gives for a module.
func execModule(t *Thread, loader, module Value) error {
	name, err := ops.GetAttr(t, module, t.Intern("__name__"))
	if err != nil {
		return err
	}
	got, err := ops.CallMethod(t, loader, "get_code", name)
	if err != nil {
		return err
	} else if got.IsNone() {
		return t.Raise(object.ImportError, "cannot load module %s when get_code() returns None", ops.Describe(t, name))
	}
	defer t.Release(t.Hold(got))
	globals, err := ops.GetAttr(t, module, t.Intern("__dict__"))
	if err != nil {
		return err
	}
	// exec would add __builtins__, and so give this interpreter a copy of them.
	if code, ok := object.As[object.Code](got); ok && globals.Kind() == object.KindDict && code.Code.Flags&bytecode.TopLevel != 0 && len(code.Code.Captures) == 0 {
		_, err = t.Engine.Run(code.Code, globals.Dict(), globals)
	} else {
		_, err = ops.CallImported(t, "builtins", "exec", got, globals)
	}
	return err
}

func (*builtinImporter) Members() []object.Member {
	return append(delegated("BuiltinMethods", "cls", "find_spec(fullname, path=None, target=None)", "create_module(spec)",
		"exec_module(module)", "load_module(fullname)", "is_package(fullname)", "get_code(fullname)", "get_source(fullname)"), def.BlankNew())
}
