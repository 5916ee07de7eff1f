package def

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/coil/coil/internal/object"
)

type param struct {
	name      string
	optional  bool
	byDefault Value
}

// signature is a parsed Python signature. Its params are in the order written.
type signature struct {
	builtin              *object.Builtin
	params               []param
	posOnly, positional  int
	required             int // of the positional ones
	varArgs, varKeywords int // their places in params, or -1
	receiver             string
	isMethod             bool // receiver is self
	// leastPlain is the fewest positional arguments after which defaults fill every parameter.
	leastPlain int
}

// parse reads a signature. They are constants of our source, so a bad one is a panic in any test.
func parse(text string) *signature {
	name, list, ok := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	if !ok {
		panic("def: bad signature " + text)
	}
	s := &signature{varArgs: -1, varKeywords: -1, params: make([]param, 0, strings.Count(list, ",")+1)}
	keywordOnly := false
	for list != "" {
		var item string
		switch item, list = cutParam(list); {
		case item == "/":
			s.posOnly = len(s.params)
		case item == "*":
			keywordOnly = true
		case strings.HasPrefix(item, "**"):
			s.varKeywords, s.params = len(s.params), append(s.params, param{name: item})
		case item[0] == '*':
			keywordOnly, s.varArgs, s.params = true, len(s.params), append(s.params, param{name: item})
		default:
			name, literal, optional := strings.Cut(item, "=")
			s.params = append(s.params, param{name, optional, parseDefault(literal)})
			if !keywordOnly {
				if s.positional++; !optional {
					s.required++
				}
			}
		}
	}
	for i, p := range s.params {
		if !p.optional {
			s.leastPlain = i + 1
		}
	}
	cls := object.BuiltinType
	if len(s.params) > 0 && (s.params[0].name == "self" || s.params[0].name == "cls") {
		s.receiver, s.posOnly = s.params[0].name, max(s.posOnly, 1)
		if s.isMethod = s.receiver == "self"; s.isMethod {
			cls = object.NativeMethodType
		}
	}
	s.builtin = object.NewShared[object.Builtin](cls)
	s.builtin.Name, s.builtin.Signature = name, text
	return s
}

func cutParam(list string) (item, rest string) {
	var quote byte
	for i := range len(list) {
		switch c := list[i]; {
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '\'' || c == '"':
			quote = c
		case c == ',':
			return list[:i], strings.TrimLeft(list[i+1:], " ")
		}
	}
	return list, ""
}

func parseDefault(literal string) Value {
	switch literal {
	case "", "...":
		return object.Nothing
	case "None":
		return object.None
	case "True", "False":
		return object.Bool(literal == "True")
	case "()":
		return object.EmptyTuple.Value()
	}
	if text, isBytes := strings.CutPrefix(literal, "b"); text[0] == '\'' || text[0] == '"' {
		if text = text[1 : len(text)-1]; strings.Contains(text, `\`) {
			text, _ = strconv.Unquote(`"` + text + `"`)
		}
		if !isBytes {
			return object.SharedStr(text).Value()
		}
		b := object.NewShared[object.Bytes](object.BytesType)
		b.S = text
		return b.Value()
	}
	if n, err := strconv.ParseInt(literal, 0, 64); err == nil {
		return object.Int64(n)
	}
	f, err := strconv.ParseFloat(literal, 64)
	if err != nil {
		panic("def: bad default " + literal)
	}
	return object.Float(f)
}

// fits reports whether args are already one per parameter.
func (s *signature) fits(args []Value, kw []*object.Str) bool {
	return len(args) == s.positional && len(args) == len(s.params) && len(kw) == 0
}

// bind fills out, which is empty, with one value per parameter.
func (s *signature) bind(t *Thread, args []Value, kw []*object.Str, out []Value) error {
	if len(kw) > 0 || len(args) < s.leastPlain || len(args) > s.positional {
		return s.bindInFull(t, args, kw, out)
	}
	for i := range out {
		if i < len(args) {
			out[i] = args[i]
		} else {
			out[i] = s.params[i].byDefault
		}
	}
	return nil
}

func (s *signature) bindInFull(t *Thread, args []Value, kw []*object.Str, out []Value) error {
	given := len(args) - len(kw)
	if given == 0 && s.receiver != "" {
		return t.TypeError("unbound method %s() needs an argument", s.builtin.Qualname())
	}
	if given > s.positional && s.varArgs < 0 {
		return s.countError(t, given)
	}
	for i := range min(given, s.positional) {
		out[i] = args[i]
	}
	if s.varArgs >= 0 {
		out[s.varArgs] = t.Tuple(args[min(given, s.positional):given]...)
	}
	if s.varKeywords >= 0 {
		out[s.varKeywords] = t.NewDict().Value()
	}
	for i, name := range kw {
		at := s.find(name.String())
		switch {
		case at >= s.posOnly && !out[at].IsNothing():
			return t.TypeError("argument for %s() given by name ('%s') and position (%d)", s.name(), name, at+1-s.hidden())
		case at >= s.posOnly:
			out[at] = args[given+i]
		case s.varKeywords >= 0:
			out[s.varKeywords].Dict().SetStr(t, name, args[given+i])
		case s.posOnly == s.positional && len(s.params) == max(s.positional, s.varArgs+1):
			return t.TypeError("%s() takes no keyword arguments", s.qualname())
		default:
			return t.TypeError("%s() got an unexpected keyword argument '%s'", s.name(), name)
		}
	}
	for i := min(given, s.positional); i < len(s.params); i++ {
		switch p := &s.params[i]; {
		case !out[i].IsNothing():
		case p.optional:
			out[i] = p.byDefault
		case i < s.posOnly:
			return s.countError(t, given)
		default:
			return t.TypeError("%s() missing required argument '%s' (pos %d)", s.name(), p.name, i+1-s.hidden())
		}
	}
	return nil
}

// find returns the place of the parameter that a keyword names, or -1.
func (s *signature) find(keyword string) int {
	for i := range s.params {
		if name := s.params[i].name; len(name) == len(keyword) && name[0] == keyword[0] && name[0] != '*' && name == keyword {
			return i
		}
	}
	return -1
}

// hidden returns how many parameters a caller does not count.
func (s *signature) hidden() int { return min(1, len(s.receiver)) }

func (s *signature) constructs() bool {
	return s.builtin.Owner != nil && (s.builtin.Name == "__new__" || s.builtin.Name == "__init__")
}

func (s *signature) name() string {
	if s.constructs() {
		return s.builtin.Owner.Name
	}
	return s.builtin.Name
}

func (s *signature) qualname() string {
	if s.constructs() {
		return s.name()
	}
	return s.builtin.Qualname()
}

func (s *signature) countError(t *Thread, given int) error {
	given, least, most := given-s.hidden(), s.required-s.hidden(), s.positional-s.hidden()
	bound, wanted := "at most ", most
	switch {
	case len(s.params) == s.hidden():
		return t.TypeError("%s() takes no arguments (%d given)", s.qualname(), given)
	case most == 0 && s.varArgs < 0:
		return t.TypeError("%s() takes no positional arguments", s.name())
	case len(s.params) == s.posOnly && least == 1 && most == 1:
		return t.TypeError("%s() takes exactly one argument (%d given)", s.qualname(), given)
	case least == most && s.varArgs < 0:
		bound = ""
	case given < least:
		bound, wanted = "at least ", least
	}
	count := fmt.Sprintf("%s%d argument", bound, wanted)
	if wanted != 1 {
		count += "s"
	}
	if s.posOnly == s.positional {
		return t.TypeError("%s expected %s, got %d", s.name(), count, given)
	}
	return t.TypeError("%s() takes %s (%d given)", s.name(), count, given)
}

// isOwnInstance reports whether v is the self of a method and exactly of its type, so needs no check.
func (s *signature) isOwnInstance(v Value) bool {
	return s.isMethod && v.Type() == s.builtin.Owner
}

// isOwnClass reports whether v is the cls of a constructor or classmethod and is its own type, so needs no check.
func (s *signature) isOwnClass(v Value) bool { return !s.isMethod && v == s.builtin.Owner.Value() }

// isUsualReceiver reports whether a first argument needs no check as self or cls.
func (s *signature) isUsualReceiver(v Value) bool {
	if s.isMethod {
		return v.Type() == s.builtin.Owner || v.Type().Layout == s.builtin.Owner
	}
	return s.receiver == "" || s.isOwnClass(v)
}

// checkReceiver checks the self of a method, or the cls of a classmethod or constructor.
func (s *signature) checkReceiver(t *Thread, v Value) error {
	owner, name := s.builtin.Owner, s.builtin.Name
	switch {
	case owner == nil || s.receiver == "":
		return nil
	case s.receiver == "self":
		if !v.IsA(owner) {
			return t.TypeError("descriptor '%s' for '%s' objects doesn't apply to a '%s' object", name, owner.MessageName(), v.TypeName())
		}
		return nil
	case v.Kind() != object.KindType:
		return t.TypeError("%s.%s(X): X is not a type object (%s)", owner.Name, name, v.TypeName())
	}
	cls := v.Class()
	if !cls.IsSubtype(owner) {
		return t.TypeError("%s.%s(%s): %[3]s is not a subtype of %[1]s", owner.Name, name, cls.Name)
	}
	if name == "__new__" && (cls.Layout != owner.Layout || cls == object.BoolType && owner != cls) {
		return t.TypeError("%s.__new__(%s) is not safe, use %s.__new__()", owner.Name, cls.Name, cls.Layout.Name)
	}
	return nil
}

// member wraps the finished function as its first parameter asks.
func (s *signature) member(arity int, fn object.NativeFunc) Member {
	if arity >= 0 && arity != len(s.params) {
		panic("def: the Go function does not match " + s.builtin.Signature)
	}
	s.builtin.Fn = fn
	if s.receiver != "cls" || s.builtin.Name == "__new__" {
		return Member{Name: s.builtin.Name, Value: s.builtin.Value()}
	}
	m := object.NewShared[object.ClassMethod](object.ClassMethodType)
	m.Func = s.builtin.Value()
	return Member{Name: s.builtin.Name, Value: m.Value()}
}
