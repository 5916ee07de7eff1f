package main

import (
	"context"
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/importer"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib"
	"github.com/coil/coil/internal/stdlib/pylib"
)

const keywords = "False None True and as assert async await break case class continue def del elif else except " +
	"finally for from global if import in is lambda match nonlocal not or pass raise return try while with yield"

// complete returns the dotted name that text ends in, and the ways to finish it. It runs none of the
// script's code: no property, __getattr__ or __dir__.
func (s *session) complete(text string) (word string, matches []string) {
	line := lastLine(text)
	head := strings.TrimRightFunc(line, func(r rune) bool { return r == '.' || ustr.IsIdentContinue(r) })
	word = line[len(head):]
	stem := word[:strings.LastIndexByte(word, '.')+1]
	var names []string
	switch strings.TrimSpace(head) {
	case ":":
		names = []string{"dis", "exit", "explain", "help"}
	case "import", "from":
		names = moduleNames()
	default:
		_ = s.py.Do(context.Background(), func(t *object.Thread) error { // a failure leaves nothing to offer
			names = s.namesIn(t, head, stem)
			return nil
		})
	}
	for _, name := range names {
		// As in dir(), but an underscore must be asked for.
		if last := word[len(stem):]; strings.HasPrefix(name, last) && ustr.IsIdentifier(name) && (last != "" || name[0] != '_') {
			matches = append(matches, stem+name)
		}
	}
	slices.Sort(matches)
	return word, slices.Compact(matches)
}

// namesIn returns what may follow stem, which is empty or names joined by dots, with one at its end.
func (s *session) namesIn(t *object.Thread, head, stem string) []string {
	if stem == "" {
		return slices.Concat(keys(s.py.Main.Dict), keys(t.Builtins), strings.Fields(keywords))
	}
	if stem == "." && (strings.HasSuffix(head, `"`) || strings.HasSuffix(head, "'")) {
		return attributeNames(t, object.EmptyStr.Value())
	}
	path := strings.Split(strings.TrimSuffix(stem, "."), ".")
	v := s.py.Main.Dict.GetName(t, path[0])
	if v.IsNothing() {
		v = t.Builtins.GetName(t, path[0])
	}
	for _, name := range path[1:] {
		if !v.IsNothing() {
			v = storedAttribute(t, v, t.Intern(name))
		}
	}
	if v.IsNothing() {
		return nil
	}
	return attributeNames(t, v)
}

// isOurModule reports whether v is a module of coil's own. Those may be asked, as many load in parts.
func isOurModule(t *object.Thread, v object.Value) bool {
	if v.Type() != object.ModuleType {
		return false
	}
	name, _ := object.LoadOwn(v, t.Intern("__name__")).AsString()
	file, hasFile := object.LoadOwn(v, t.Intern("__file__")).AsString()
	return name != "__main__" && (importer.Importer{}).Offers(name) && (!hasFile || strings.HasPrefix(file, pylib.Root))
}

// storedAttribute returns an attribute that can be had without computing it, or nothing.
func storedAttribute(t *object.Thread, v object.Value, name *object.Str) object.Value {
	if isOurModule(t, v) {
		attr, _ := ops.LookupAttr(t, v, name)
		return attr
	}
	if cls, ok := object.As[object.Type](v); ok {
		return cls.Lookup(name)
	}
	if slot := object.LoadSlot(v, name); !slot.IsNothing() {
		return slot
	}
	inherited := v.Type().Lookup(name)
	if !inherited.IsNothing() && ops.IsDataDescriptor(inherited) {
		return object.Nothing
	}
	if own := object.LoadOwn(v, name); !own.IsNothing() {
		return own
	}
	return inherited
}

func attributeNames(t *object.Thread, v object.Value) (names []string) {
	add := func(name, _ object.Value) {
		if text, ok := name.AsString(); ok {
			names = append(names, text)
		}
	}
	if isOurModule(t, v) {
		if listed, err := ops.CallMethod(t, v, "__dir__"); err == nil && listed.Kind() == object.KindList {
			for _, name := range listed.List().Items {
				add(name, name)
			}
		}
		return names
	}
	cls, isClass := object.As[object.Type](v)
	if !isClass {
		cls = v.Type()
		object.EachOwn(v, false, add)
	}
	for _, base := range cls.MRO {
		names = append(names, keys(base.Dict())...)
	}
	return names
}

func keys(d *object.Dict) (names []string) {
	for key := range d.All() {
		if name, ok := key.AsString(); ok {
			names = append(names, name)
		}
	}
	return names
}

func moduleNames() (names []string) {
	for _, module := range stdlib.Native() {
		names = append(names, module.Name)
	}
	for _, entry := range pylib.TopLevel() {
		names = append(names, strings.TrimSuffix(entry.Name(), ".py"))
	}
	return names
}
