package bind

import (
	"reflect"
	"slices"
	"strings"

	"github.com/coil/coil/internal/object"
)

// Func is a Go func with what its type cannot say.
type Func struct {
	Fn    any
	Async bool // a script awaits it
	// Described is set if the host gave Doc and Params, though either may be empty.
	Described bool
	Doc       string
	Params    []string
}

// FuncOf returns fn if it is a Func already, so that wrappers nest.
func FuncOf(fn any) Func {
	if f, ok := fn.(Func); ok {
		return f
	}
	return Func{Fn: fn}
}

// plan returns the plan of the func, whose signature has the names of the parameters.
func (f Func) plan() (*plan, error) {
	fn := reflect.ValueOf(f.Fn)
	if fn.Kind() != reflect.Func || fn.IsNil() || planOf(fn.Type()).form != formFunc {
		wrapper := "Async"
		if f.Described {
			wrapper = "Func"
		}
		return nil, refuse(object.TypeError, "%s needs a func, not %T", wrapper, f.Fn)
	}
	p := planOf(fn.Type())
	if err := p.check(toPython); err != nil {
		return nil, err
	}
	described, sig := *p, *p.signature
	described.signature = &sig
	sig.async, sig.described, sig.doc = f.Async, f.Described, strings.ToValidUTF8(f.Doc, "\uFFFD")
	if len(f.Params) == 0 {
		return &described, nil
	}
	return &described, sig.setNames(f.Params)
}

// setNames names every parameter, or all but a last struct, whose fields then stay keywords.
func (s *signature) setNames(names []string) error {
	count := len(s.params)
	if s.rest != nil {
		count++
	}
	if len(names) == count {
		s.keywords = nil
	} else if len(names) != count-1 || s.keywords == nil {
		return refuse(object.TypeError, "Func was given %s for %s", counted(len(names), "name"), counted(count, "parameter"))
	}
	for i, name := range names {
		if !isIdentifier(name) {
			return refuse(object.ValueError, "the parameter %q is not a Python name", name)
		}
		if slices.Contains(names[:i], name) || s.keywords != nil && s.keywords.field(name) != nil {
			return refuse(object.ValueError, "two parameters are named %s", name)
		}
	}
	s.names, s.required = names, len(s.positional())
	for s.required > 0 && s.params[s.required-1].form == formPointer {
		s.required--
	}
	return nil
}

// positional returns the parameters but for a variadic one and a struct of keywords.
func (s *signature) positional() []*plan {
	if s.keywords != nil {
		return s.params[:len(s.params)-1]
	}
	return s.params
}

func (e *encoder) described(f Func) (Value, error) {
	p, err := f.plan()
	if err != nil {
		return nothing, err
	}
	return e.function(p, reflect.ValueOf(f.Fn)), nil
}

// arrange puts the arguments that were given by a parameter's name in its place, and None in the place of
// those that may be left out. It returns them with the keywords that remain.
func (f *hostFunc) arrange(args []Value, kw []*object.Str) ([]Value, []*object.Str, error) {
	given, names := len(args)-len(kw), f.names[:len(f.positional())]
	if given > len(names) && f.rest == nil {
		return nil, nil, f.wrongCount("at most", len(names), given)
	} else if len(kw) == 0 && given >= len(names) {
		return args, nil, nil
	}
	arranged := make([]Value, max(given, len(names)))
	copy(arranged, args[:given])
	var others []*object.Str
	for i, name := range kw {
		switch at := slices.Index(names, name.String()); {
		case at < 0 && f.keywords != nil && f.keywords.field(name.String()) != nil:
			arranged, others = append(arranged, args[given+i]), append(others, name)
		case at < 0:
			return nil, nil, f.unexpected(name)
		case at < given:
			return nil, nil, refuse(object.TypeError, "%s() got multiple values for argument '%s'", f.name, name)
		default:
			arranged[at] = args[given+i]
		}
	}
	var missing []string
	for i, name := range names {
		if arranged[i].IsNothing() && i < f.required {
			missing = append(missing, "'"+name+"'")
		}
		arranged[i] = arranged[i].OrNone()
	}
	if len(missing) > 0 {
		return nil, nil, refuse(object.TypeError, "%s() missing %s: %s", f.name, counted(len(missing), "required argument"), strings.Join(missing, ", "))
	}
	return arranged, others, nil
}

// Signature implements object.Description.
func (f *hostFunc) Signature() string { return newStubWriter(nil).parameters(f.signature, false) }

// Doc implements object.Description.
func (f *hostFunc) Doc() string { return f.doc }

// IsAsync implements object.Description.
func (f *hostFunc) IsAsync() bool { return f.async }
