package bind

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/coil/coil/internal/importer"
	"github.com/coil/coil/internal/object"
)

// maxModuleDepth ends a module that contains itself.
const maxModuleDepth = 16

// convert makes the Python form of what the host binds to a name. It adds to modules those that it makes.
func (s *Session) convert(t *Thread, dotted string, v any, modules *object.Dict) (Value, error) {
	if members, ok := s.API.Module(v); ok {
		return s.module(t, dotted, members, modules)
	} else if v == nil {
		return object.None, nil
	}
	p := planOf(reflect.TypeOf(v))
	if err := p.check(toPython); err != nil {
		return nothing, err
	}
	dot := strings.LastIndexByte(dotted, '.')
	value, err := s.encode(p, reflect.ValueOf(v), dotted[dot+1:])
	if err == nil && dot > 0 && (p.form == formFunc || p.form == formDescribed) && value.Kind() == object.KindBuiltin {
		value.Builtin().Module, value.Builtin().Description.(*hostFunc).path = dotted[:dot], dotted
	}
	if err == nil {
		s.occupy(dotted, value)
	}
	return value, err
}

func (s *Session) module(t *Thread, dotted string, members map[string]any, modules *object.Dict) (Value, error) {
	if (importer.Importer{}).Offers(dotted) {
		return nothing, refuse(object.ValueError, "Python's library has a module of that name, which this one would hide")
	} else if strings.Count(dotted, ".") >= maxModuleDepth {
		return nothing, refuse(object.ValueError, "modules are nested more than %d deep", maxModuleDepth)
	}
	module := importer.NewHostModule(t, dotted)
	modules.SetName(t, dotted, module.Value())
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if !isIdentifier(name) {
			return nothing, refuse(object.ValueError, "%q is not a Python name", name)
		}
		v, err := s.convert(t, dotted+"."+name, members[name], modules)
		if err != nil {
			return nothing, within(err, ".%s", name)
		}
		module.Dict.SetName(t, name, v)
	}
	return module.Value(), nil
}

// withdraw takes a module that the host set, and those inside it, out of sys.modules.
func (s *Session) withdraw(t *Thread, dotted string, d declaration) {
	if d.module != nil {
		s.Modules.DeleteStr(t, t.Intern(dotted))
		for _, member := range d.module.members {
			s.withdraw(t, dotted+"."+member.name, member)
		}
	}
}
