package bind

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/object"
)

// exceptionClass returns the subclass of Exception that the host means by a name, or nil. A plain name is
// a builtin, a global of the script, or a global of one of the host's Python modules that is loaded. A dotted one
// names its module, which is imported.
func (s *Session) exceptionClass(name string) *object.Type {
	t := &s.Thread
	if name == "" {
		return nil
	} else if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		module, err := t.Importer.Import(t, name[:dot])
		if err != nil { // a limit stays in force
			return nil
		}
		return asExceptionClass(object.LoadOwn(module, t.Intern(name[dot+1:])))
	}
	if class := asExceptionClass(t.Builtins.GetName(t, name)); class != nil && class.Flags&object.Heap == 0 {
		return class
	} else if class = asExceptionClass(s.Main.Dict.GetName(t, name)); class != nil || len(t.Host.ModulePath) == 0 || t.Spend(t.Modules.Len()) != nil {
		return class
	}
	for _, v := range t.Modules.All() {
		if module, ok := object.As[object.Module](v); ok && isHosts(t, module) {
			if class := asExceptionClass(module.Dict.GetName(t, name)); class != nil {
				return class
			}
		}
	}
	return nil
}

func asExceptionClass(v Value) *object.Type {
	if class, ok := object.As[object.Type](v); ok && class.IsSubtype(object.ExceptionType) {
		return class
	}
	return nil
}

func isHosts(t *Thread, module *object.Module) bool {
	file, _ := object.LoadOwn(module.Value(), t.Intern("__file__")).OrNone().AsString()
	return slices.ContainsFunc(t.Host.ModulePath, func(m object.Mount) bool {
		return strings.HasPrefix(file, strings.TrimSuffix(m.Path, "/")+"/")
	})
}
