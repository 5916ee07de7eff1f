package trace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// fillObject describes the value of the variable by which an object was first reached.
func (s *survey) fillObject(k *sketch, reached variable) {
	switch v := reached.value; v.Kind() {
	case object.KindCell:
		k.Kind, k.Note = "cell", reached.note
		k.add(variable{name: reached.name, value: *v.Cell().Ref})
	case object.KindFunction:
		s.fillFunction(k, v.Function())
	case object.KindGenerator, object.KindCoroutine, object.KindAsyncGenerator:
		s.fillGenerator(k, v.Generator())
	case object.KindBoundMethod:
		k.add(variable{name: "function", value: v.BoundMethod().Func})
		k.add(variable{name: "self", value: v.BoundMethod().Self})
	case object.KindType:
		k.Title = clip(v.Class().Name)
		s.addNames(k, v.Class().Dict())
	default:
		s.addContents(k, v)
		if !s.fillLibrary(k, v) && nativeName(v) != cacheName {
			s.addAttributes(k, v)
		}
	}
	if k.Kind == "data" && k.len() == 0 && k.State == "" {
		k.State = "nothing to show"
		if v := reached.value; isScriptClass(v.Type()) || v.Kind() == object.KindType || hasNoState(v) {
			k.State = "no attributes"
		}
	}
}

func hasNoState(v object.Value) bool {
	none := v.Type().Layout == object.ObjectType || nativeName(v) == "types.SimpleNamespace"
	object.EachOwn(v, true, func(_, _ object.Value) { none = false })
	return none
}

func (s *survey) fillFunction(k *sketch, f *object.Function) {
	code := f.Proto.Code
	k.Kind, k.Title, k.Note = "function", clip(code.Name), s.notes.functions[code].closure()
	if k.State = fmt.Sprint("line ", code.FirstLine); code.File != s.code.File {
		k.State = "from another module"
	}
	if !s.Dynamic || code.File != s.code.File {
		s.addCaptures(k, f, "")
	}
	first, defaults := len(k.variables), f.Defaults()
	for i, v := range defaults {
		if param := code.Positional - len(defaults) + i; param >= 0 {
			k.add(variable{name: code.Params[param], value: v})
		}
	}
	if x := f.PeekExtra(); x != nil && x.KwDefaults != nil {
		s.addNames(k, x.KwDefaults)
	}
	for i := first; i < len(k.variables); i++ {
		k.variables[i].mark = "default"
	}
	s.addAttributes(k, f.Value())
}

func (s *survey) fillGenerator(k *sketch, g *object.Generator) {
	code := g.Code()
	if k.Kind, k.Title, k.State = "generator", clip(code.Name), "finished"; g.Status == object.Finished {
		return
	}
	if k.State, k.Note = "running", s.notes.functions[code].generator(); s.running[g] || g.Status == object.Running && code.File != s.code.File {
		return
	}
	f, isOwn := s.vm.Suspended(g), code.File == s.code.File
	switch {
	case g.State == 0:
		k.State = "state 0, not started"
	case isOwn:
		k.State = fmt.Sprintf("state %d, paused at line %d", g.State, lineOf(f))
	default:
		k.State = "paused in another module"
	}
	for _, reg := range code.Suspensions[g.State].Live {
		if f.Register(reg).IsNothing() {
			continue
		}
		v := s.held(f, reg, *f.Register(reg))
		if local := code.LocalAt(reg, f.PC); local != nil && s.notes.functions[code].releases(g.State, code.Origins[f.PC], local.Name) {
			v.mark = "released"
		}
		if v.note = s.notes.local(code, v.name, lineOf(f)); !isLibrary(code) || slices.Contains(code.Params, v.name) || s.names.runsScript(v.value) {
			k.add(v)
		}
	}
	if !s.Dynamic {
		s.addCaptures(k, g.Func, "free")
	}
}

func isLibrary(code *bytecode.Code) bool {
	return strings.HasPrefix(code.File.Name, object.LibraryRoot)
}

// addContents adds what the native part of v holds.
func (s *survey) addContents(k *sketch, v object.Value) {
	list, isList := object.As[object.List](v)
	tuple, isTuple := object.As[object.Tuple](v)
	dict, isDict := object.As[object.Dict](v)
	set, isSet := object.As[object.Set](v)
	switch {
	case isList:
		k.items = list.Items[:s.allowItems(k, len(list.Items), 1)]
	case isTuple:
		if !s.addFields(k, v.Type(), tuple.Items) {
			k.items = tuple.Items[:s.allowItems(k, len(tuple.Items), 1)]
		}
	case isDict:
		n := s.allowItems(k, dict.Len(), entryCost)
		k.keys, k.items = make([]object.Value, 0, n), make([]object.Value, 0, n)
		for key, item := range dict.All() {
			if len(k.items) == n {
				break
			}
			k.keys, k.items = append(k.keys, key), append(k.items, item)
		}
		s.addPeeked(k, v)
	case isSet:
		n := s.allowItems(k, set.Len(), entryCost)
		k.unordered, k.items = true, make([]object.Value, 0, n)
		for item := range set.All() {
			if len(k.items) == n {
				break
			}
			k.items = append(k.items, item)
		}
	case scalar(v) != "":
		k.add(variable{text: scalar(v)})
	case v.Kind() == object.KindException:
		for _, arg := range exceptionArgs(v)[:s.allow(len(exceptionArgs(v)), entryCost)] {
			k.add(variable{name: "(argument)", value: arg})
		}
	case v.Kind() != object.KindInstance:
		s.fillNative(k, v)
	}
}

// allowItems gives k its size, and returns how many of its items may be read.
func (s *survey) allowItems(k *sketch, size, cost int) int {
	n := s.allow(size, cost)
	if k.State, k.unread = count(size, "item"), size-n; size == 0 {
		k.State = "empty"
	}
	return n
}

// addFields adds the items of a named tuple, and reports whether cls is one.
func (s *survey) addFields(k *sketch, cls *object.Type, items []object.Value) bool {
	for _, attribute := range []string{"_fields", "__match_args__"} {
		if fields, ok := object.As[object.Tuple](cls.Lookup(object.SharedStr(attribute))); ok && len(fields.Items) == len(items) {
			for i, field := range fields.Items {
				name, _ := field.AsString()
				k.add(variable{name: name, value: items[i]})
			}
			return true
		}
	}
	return false
}

// addAttributes adds v's own attributes. Of a library's private ones, it shows those that lead straight back to the script
// or, if there is nothing else to show, those that are plain data.
func (s *survey) addAttributes(k *sketch, v object.Value) {
	isOwn := isScriptClass(v.Type())
	var private []variable
	object.EachOwn(v, true, func(key, attr object.Value) {
		name, _ := key.AsString()
		switch {
		case isImplicit(name):
		case isOwn || !strings.HasPrefix(name, "_") || s.names.runsScript(attr):
			k.add(variable{name: name, value: attr})
		case !attr.IsNone() && (isCollection(attr) || !s.names.hasBox(attr)):
			private = append(private, variable{name: name, value: attr})
		}
	})
	if k.len() == 0 && k.State == "" && k.Kind == "data" {
		k.variables = private
	}
}

func isCollection(v object.Value) bool {
	return v.Kind() >= object.KindTuple && v.Kind() <= object.KindFrozenSet || nativeName(v) == "collections.deque"
}
