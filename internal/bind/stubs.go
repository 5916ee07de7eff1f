package bind

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/coil/coil/internal/algo/ustr"
)

// A declaration is what the stubs need of a global that the host set. It keeps no data alive.
type declaration struct {
	name    string
	plan    *plan // nil for None
	methods []string
	find    func(reflect.Value, string) reflect.Value // as in Methods
	module  *moduleDeclaration
}

type moduleDeclaration struct {
	doc     string
	members []declaration
}

// declare returns the declaration that d replaces, if any.
func declare(declared *[]declaration, d declaration) (old declaration) {
	if i := slices.IndexFunc(*declared, func(old declaration) bool { return old.name == d.name }); i >= 0 {
		old, (*declared)[i] = (*declared)[i], d
	} else {
		*declared = append(*declared, d)
	}
	return old
}

// declaration describes a value that has been converted without a fault.
func (s *Session) declaration(name string, v any) declaration {
	d := declaration{name: name}
	if members, ok := s.API.Module(v); ok {
		d.module = new(moduleDeclaration)
		for _, name := range slices.Sorted(maps.Keys(members)) {
			if doc, ok := members[name].(string); ok && name == "__doc__" {
				d.module.doc = doc
			} else {
				d.module.members = append(d.module.members, s.declaration(name, members[name]))
			}
		}
		return d
	}
	switch v := v.(type) {
	case nil:
	case Func:
		d.plan, _ = v.plan()
	case Methods:
		if v.receiver != nil {
			d.plan, d.methods, d.find = planOf(reflect.TypeOf(v.receiver)), append([]string{}, v.names...), v.find
		}
	default:
		d.plan = planOf(reflect.TypeOf(v))
	}
	return d
}

func isIdentifier(name string) bool {
	switch name {
	case "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del",
		"elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal",
		"not", "or", "pass", "raise", "return", "try", "while", "with", "yield":
		return false
	}
	// The compiler normalises a name, so a script could not write any other.
	return ustr.IsIdentifier(name) && name != "__debug__" && norm.NFKC.IsNormalString(name)
}

// Stubs returns a Python stub file for the globals that the host set.
func (s *Session) Stubs() (text string, err error) {
	if j := s.journal; j != nil {
		err = j.admitted(context.Background(), 0, func(context.Context, int64) error { text = stubs(j.declared); return nil })
	} else {
		err = s.Briefly(func(*Thread) error { text = stubs(s.declared); return nil })
	}
	return text, err
}

func stubs(declared []declaration) string {
	w := newStubWriter(declared)
	var globals strings.Builder
	for _, d := range declared {
		globals.WriteString(w.declaration(d, ""))
	}
	sections := append([]string{strings.Join(slices.Sorted(maps.Keys(w.imports)), "")}, w.classes...)
	return strings.TrimPrefix(strings.Join(append(sections, globals.String()), "\n"), "\n")
}

// typeNames are all that annotations take from Python. No class may take one, and a global that does
// gets it an alias.
const typeNames = "bool int float complex str bytes list set dict tuple Any Callable Iterable Iterator Decimal Fraction datetime timedelta staticmethod"

type stubWriter struct {
	aliases map[string]string // of the typeNames
	imports map[string]bool
	classes []string
	names   map[reflect.Type]string // of the classes
	taken   map[string]bool
	open    []*plan // the types being written, which may refer to themselves
}

func newStubWriter(declared []declaration) *stubWriter {
	w := &stubWriter{imports: map[string]bool{}, names: map[reflect.Type]string{}, taken: map[string]bool{}, aliases: map[string]string{}}
	w.reserve(declared)
	for name := range strings.FieldsSeq(typeNames) {
		w.aliases[name] = w.className(name)
	}
	return w
}

func (w *stubWriter) reserve(declared []declaration) {
	for _, d := range declared {
		if w.taken[d.name] = true; d.module != nil {
			w.reserve(d.module.members)
		}
	}
}

// declaration writes a global, or a member of the module with that dotted name. One file cannot hold
// several modules, so each is a class of static methods.
func (w *stubWriter) declaration(d declaration, module string) string {
	switch {
	case d.module != nil:
		dotted, body := strings.TrimPrefix(module+"."+d.name, "."), docstring(d.module.doc)
		for _, member := range d.module.members {
			body += w.declaration(member, dotted)
		}
		return "class " + d.name + ":  # the module " + dotted + "\n" + indented(cmp.Or(body, "...\n"))
	case module != "" && d.methods == nil && d.plan.isFunction():
		return "@" + w.builtin("staticmethod") + "\n" + w.member(d.name, d.plan, false)
	case d.plan == nil:
		return d.name + ": None\n"
	case d.methods != nil:
		receiver := d.plan.typ
		if receiver.Kind() == reflect.Pointer {
			receiver = receiver.Elem()
		}
		name, _, _ := strings.Cut(receiver.Name(), "[")
		name = w.className(cmp.Or(name, "Methods"))
		body := ""
		for _, method := range d.methods {
			bound := d.find(reflect.Zero(d.plan.typ), method).Type()
			body += "    " + w.member(norm.NFKC.String(methodName(method)), planOf(bound), true)
		}
		w.addClass(name, body)
		return d.name + ": " + name + "\n"
	}
	return w.member(d.name, d.plan, false)
}

func (p *plan) isFunction() bool { return p != nil && p.form == formFunc && p.marshals == byForm }

func indented(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			out.WriteString("    ")
		}
		out.WriteString(line)
	}
	return out.String()
}

// docstring returns a line of source that stands for doc, or "" for none.
func docstring(doc string) string {
	if doc == "" {
		return ""
	}
	text := strings.NewReplacer(`\`, `\\`, `""`, `"\"`, "\r", `\r`, "\x00", `\x00`).Replace(strings.TrimSuffix(doc, `"`))
	if strings.HasSuffix(doc, `"`) {
		text += `\"`
	}
	return `"""` + text + `"""` + "\n"
}

func (w *stubWriter) className(name string) string {
	if name = norm.NFKC.String(name); !ustr.IsIdentifier(name) {
		name = "Record"
	}
	for w.taken[name] || !isIdentifier(name) {
		name += "_"
	}
	w.taken[name] = true
	return name
}

func (w *stubWriter) addClass(name, body string) {
	if body == "" {
		body = "    ...\n"
	}
	w.classes = append(w.classes, "class "+name+":\n"+body)
}

// member writes a def or a variable.
func (w *stubWriter) member(name string, p *plan, isMethod bool) string {
	if !p.isFunction() {
		return name + ": " + w.annotation(p, toPython) + "\n"
	}
	head := "def " + name + w.parameters(p.signature, isMethod)
	if p.signature.async {
		head = "async " + head
	}
	if p.signature.doc == "" {
		return head + ": ...\n"
	}
	return head + ":\n" + indented(docstring(p.signature.doc))
}

// parameters writes what follows the name in a def.
func (w *stubWriter) parameters(sig *signature, isMethod bool) string {
	params, used := []string(nil), map[string]bool{"args": true}
	unused := func(name string) string {
		for used[name] {
			name += "_"
		}
		used[name] = true
		return name
	}
	positional, rest := sig.positional(), "args"
	if sig.keywords != nil {
		for _, f := range sig.keywords.fields {
			used[f.name.String()] = true
		}
	}
	if isMethod {
		params = append(params, unused("self"))
	}
	for i, param := range positional {
		if sig.names != nil {
			if params = append(params, sig.names[i]+": "+w.annotation(param, toGo)); i >= sig.required {
				params[i] += " = None"
			}
			continue
		}
		name := snakeCase(param.typ.Name()) // Go keeps no names of parameters, but their types may have some
		if param.typ.PkgPath() == "" || !isIdentifier(name) || used[name] {
			name = fmt.Sprint("arg", i+1)
		}
		params = append(params, unused(name)+": "+w.annotation(param, toGo))
	}
	if sig.names != nil {
		rest = sig.names[len(sig.names)-1]
	} else if len(positional) > 0 {
		params = append(params, "/")
	}
	if sig.rest != nil {
		params = append(params, "*"+rest+": "+w.annotation(sig.rest, toGo))
	}
	if sig.keywords != nil {
		star := "*, "
		for _, f := range sig.keywords.fields {
			if isIdentifier(f.name.String()) {
				params, star = append(params, fmt.Sprintf("%s%s: %s = ...", star, f.name, w.annotation(f.plan, toGo))), ""
			}
		}
	}
	return fmt.Sprintf("(%s) -> %s", strings.Join(params, ", "), w.annotation(sig.result, toPython))
}

//go:noinline
func (w *stubWriter) imported(module, name string) string {
	if alias := w.aliases[name]; alias != name {
		w.imports["from "+module+" import "+name+" as "+alias+"\n"] = true
	} else if module != "builtins" {
		w.imports["from "+module+" import "+name+"\n"] = true
	}
	return w.aliases[name]
}

func (w *stubWriter) builtin(name string) string { return w.imported("builtins", name) }

func (w *stubWriter) annotation(p *plan, way direction) string {
	switch {
	case p == nil:
		return "None"
	case p.typ == reflect.TypeFor[big.Rat]():
		return w.imported("fractions", "Fraction")
	case p.marshals == byNumber:
		return w.imported("decimal", "Decimal")
	case p.codec(way) == byJSON && (p.form != formRecord || p.opaque), p.wrapsNumber && p.opaque:
		return w.imported("typing", "Any")
	case p.codec(way) == byText:
		return w.builtin("str")
	case p.form == formRecord:
		return w.record(p)
	case slices.Contains(w.open, p):
		return w.imported("typing", "Any")
	}
	w.open = append(w.open, p)
	defer func() { w.open = w.open[:len(w.open)-1] }()
	switch p.form {
	case formBool:
		return w.builtin("bool")
	case formInt, formUint, formBig:
		return w.builtin("int")
	case formFloat:
		return w.builtin("float")
	case formComplex:
		return w.builtin("complex")
	case formString:
		return w.builtin("str")
	case formBytes:
		return w.builtin("bytes")
	case formNumber:
		return w.imported("decimal", "Decimal")
	case formTime:
		return w.imported("datetime", "datetime")
	case formDuration:
		return w.imported("datetime", "timedelta")
	case formList:
		return w.builtin("list") + "[" + w.annotation(p.elem, way) + "]"
	case formSet:
		return w.builtin("set") + "[" + w.annotation(p.key, way) + "]"
	case formDict:
		return w.builtin("dict") + "[" + w.annotation(p.key, way) + ", " + w.annotation(p.elem, way) + "]"
	case formPointer:
		return w.annotation(p.elem, way) + " | None"
	case formSeq:
		item := w.annotation(p.elem, way)
		if p.key != nil {
			item = w.builtin("tuple") + "[" + w.annotation(p.key, way) + ", " + item + "]"
		}
		return w.imported("collections.abc", [...]string{toPython: "Iterator", toGo: "Iterable"}[way]) + "[" + item + "]"
	case formFunc:
		return w.callable(p.signature, way)
	}
	return w.imported("typing", "Any")
}

func (w *stubWriter) callable(sig *signature, way direction) string {
	params := "..."
	if sig.rest == nil {
		var list []string
		for _, p := range sig.params {
			list = append(list, w.annotation(p, 1-way))
		}
		params = "[" + strings.Join(list, ", ") + "]"
	}
	return w.imported("collections.abc", "Callable") + "[" + params + ", " + w.annotation(sig.result, way) + "]"
}

func (w *stubWriter) record(p *plan) string {
	if name, ok := w.names[p.typ]; ok {
		return name
	}
	name, body, outer := w.className(p.class.Name), "", w.open
	w.names[p.typ], w.open = name, nil
	onlyComments := true
	for _, f := range p.fields {
		if annotation := w.annotation(f.plan, toPython); isIdentifier(f.name.String()) {
			body += fmt.Sprintf("    %s: %s\n", f.name, annotation)
			onlyComments = false
		} else {
			body += fmt.Sprintf("    # [%q]: %s\n", f.name, annotation)
		}
	}
	if w.open = outer; onlyComments {
		body += "    ...\n"
	}
	w.addClass(name, body)
	return name
}
