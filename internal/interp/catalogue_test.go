package interp_test

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coil/coil/internal/importer"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib"
)

type value = object.Value

// A recipe makes an argument, afresh for each call. It returns nothing if it cannot.
type recipe struct {
	text string
	make func() value
}

// A target is one native function, method, constructor, getter or setter.
type target struct {
	name     string
	fn       value
	owner    *object.Type // if the first argument is an instance or, with onClass, a class
	onClass  bool
	required int
	params   []string // the keyword of each parameter after the receiver; "" to pass it by position
}

// catalogue finds every native callable, from the modules and from the results of calls.
type catalogue struct {
	t         *testing.T
	py        *interp.Interpreter
	targets   []target
	seen      map[value]bool
	instances map[*object.Type][]recipe
}

func newCatalogue(t *testing.T, memory int64) *catalogue {
	c := &catalogue{t: t, py: newInterpreter(1 << 30), seen: map[value]bool{}, instances: map[*object.Type][]recipe{}}
	execute(t, c.py, "arguments.py", read(t, "testdata/arguments.py"))
	c.py.Limits.Memory = memory
	modules := []*object.Dict{c.py.Builtins}
	for _, module := range append(stdlib.Native(), importer.Module()) {
		modules = append(modules, module.Shared())
	}
	for _, members := range modules {
		for _, member := range members.All() {
			c.add(member, nil)
		}
	}
	for _, r := range slices.Concat(c.table("tame"), c.table("receivers")) {
		if v := r.make(); v.IsNothing() {
			t.Fatal("cannot make", r.text)
		} else {
			c.addInstance(v, r)
		}
	}
	return c
}

// freely runs work with no limit in its way, and returns nothing if it fails.
func (c *catalogue) freely(work func(t *object.Thread) (value, error)) (v value) {
	limits := c.py.Limits
	c.py.Limits.Memory, c.py.Limits.Steps = 1<<40, 1<<24
	defer func() { c.py.Limits = limits }()
	if c.py.Do(context.Background(), func(t *object.Thread) (err error) {
		v, err = work(t)
		return err
	}) != nil {
		return object.Nothing
	}
	return v
}

func (c *catalogue) global(name string) value { return c.py.Main.Dict.GetName(&c.py.Thread, name) }

func (c *catalogue) table(name string) (recipes []recipe) {
	for text, fn := range c.global(name).Dict().All() {
		recipes = append(recipes, recipe{text.Str().String(), func() value {
			return c.freely(func(t *object.Thread) (value, error) { return t.Call(fn) })
		}})
	}
	return recipes
}

func (c *catalogue) addInstance(v value, r recipe) {
	for _, cls := range v.Type().MRO {
		if cls.Flags&object.Heap == 0 && (cls == v.Type() || len(c.instances[cls]) == 0) {
			c.instances[cls] = append(c.instances[cls], r)
			c.add(cls.Value(), nil)
		}
	}
}

func (c *catalogue) add(member value, owner *object.Type) {
	if wrapper, ok := object.As[object.ClassMethod](member); ok {
		member = wrapper.Func
	}
	if c.seen[member] {
		return
	}
	c.seen[member] = true
	if cls, ok := object.As[object.Type](member); ok {
		c.addClass(cls)
	} else if b, ok := object.As[object.Builtin](member); ok {
		c.targets = append(c.targets, describe(b.Module+"."+b.Qualname(), member, b.Signature, owner))
	} else if g, ok := object.As[object.GetSet](member); ok {
		access := c.py.NewBuiltin(g.Name, func(t *object.Thread, args []value, _ []*object.Str) (value, error) {
			switch len(args) {
			case 1:
				return ops.Bind(t, member, args[0], args[0].Type())
			case 2:
				return object.None, ops.SetThrough(t, member, args[0], args[1])
			}
			return object.None, ops.SetThrough(t, member, args[0], object.Nothing)
		})
		c.targets = append(c.targets, target{name: owner.Name + "." + g.Name, fn: access, owner: owner, params: []string{"", ""}})
	}
}

func (c *catalogue) addClass(cls *object.Type) {
	for _, ancestor := range cls.MRO {
		c.add(ancestor.Value(), nil)
	}
	signature := "(cls, *args)"
	for _, method := range []object.Special{object.NewSelf, object.Init} {
		if b, ok := object.As[object.Builtin](cls.Special(method)); ok && !strings.Contains(b.Signature, "*args") {
			signature = b.Signature
		}
	}
	constructor := describe(cls.MessageName(), cls.Value(), signature, cls)
	constructor.owner = nil
	c.targets = append(c.targets, constructor)
	for _, member := range cls.Dict().All() {
		c.add(member, cls)
	}
	blank := func(cls value) func() value {
		return func() value {
			return c.freely(func(t *object.Thread) (value, error) { return ops.CallMethod(t, cls, "__new__", cls) })
		}
	}
	for i, made := range []value{cls.Value(), c.subclass(cls)} {
		if !made.IsNothing() && !blank(made)().IsNothing() {
			text := []string{"", "a subclass of "}[i] + cls.Name + ", uninitialised"
			c.instances[cls] = append(c.instances[cls], recipe{text, blank(made)})
		}
	}
}

func (c *catalogue) subclass(cls *object.Type) value {
	return c.freely(func(t *object.Thread) (value, error) {
		return t.Call(object.TypeType.Value(), t.Str("Sub"), t.Tuple(cls.Value()), t.NewDict().Value())
	})
}

var quoted = regexp.MustCompile(`'[^']*'|\(\)`)

func describe(name string, fn value, signature string, owner *object.Type) target {
	d, keywordOnly := target{name: strings.TrimPrefix(name, "."), fn: fn}, false
	_, list, _ := strings.Cut(signature, "(")
	for i, param := range strings.Split(quoted.ReplaceAllString(strings.TrimSuffix(list, ")"), ""), ", ") {
		keyword, _, optional := strings.Cut(param, "=")
		switch {
		case i == 0 && owner != nil && (param == "self" || param == "cls"):
			d.owner, d.onClass = owner, param == "cls"
		case param == "" || param == "/":
		case strings.HasPrefix(param, "**"):
			d.params = append(d.params, "a")
		case param == "*":
			keywordOnly = true
		case param[0] == '*':
			d.params, keywordOnly = append(d.params, "", "", ""), true
		case keywordOnly:
			d.params = append(d.params, keyword)
		default:
			if d.params = append(d.params, ""); !optional {
				d.required++
			}
		}
	}
	return d
}

// checkComplete fails for a type that the source declares and the catalogue has no instance of.
func (c *catalogue) checkComplete() {
	hidden := []string{"functools._lru_list_elem", "itertools._tee_dataobject", "optimised_locals"} // no script can get one
	known := map[string]bool{}
	for cls, recipes := range c.instances {
		known[cls.MessageName()] = len(recipes) > 0
	}
	declaration := regexp.MustCompile(`object\.Declare(?:Iterator)?\[.*\]\("([^"]+)"`)
	for _, dir := range []string{"../builtins", "../importer", "../ops", "../stdlib", "../types"} {
		err := filepath.WalkDir(dir, func(file string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(file) != ".go" {
				return err
			}
			source, err := os.ReadFile(file)
			for _, match := range declaration.FindAllSubmatch(source, -1) {
				if name := string(match[1]); !known[name] && !slices.Contains(hidden, name) {
					c.t.Errorf("the sweep never met a %s: add one to receivers in testdata/arguments.py", name)
				}
			}
			return err
		})
		if err != nil {
			c.t.Fatal(err)
		}
	}
}
