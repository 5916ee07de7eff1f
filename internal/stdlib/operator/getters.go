package operator

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

var (
	itemGetterType   = object.Declare[itemGetter]("operator.itemgetter", object.ObjectType, 0)
	attrGetterType   = object.Declare[attrGetter]("operator.attrgetter", object.ObjectType, 0)
	methodCallerType = object.Declare[methodCaller]("operator.methodcaller", object.ObjectType, 0)
)

// recipe is a callable of one argument that remembers how it was made.
type recipe struct {
	object.Header
	args []Value // the last len(kw) are the values of keywords
	kw   []*object.Str
}

func (r *recipe) Trace(w *object.Walker) {
	w.Slice(r.args)
	for _, name := range r.kw {
		w.Add(name.Value())
	}
}

func (r *recipe) remember(t *Thread, args []Value, kw []*object.Str) error {
	if len(kw) > 0 && r.Type() != methodCallerType {
		return t.TypeError("%s() takes no keyword arguments", r.Type().Name)
	}
	if len(args) == len(kw) {
		return t.TypeError("%s expected 1 argument, got 0", r.Type().Name)
	}
	t.Charge(len(args) * object.ValueSize)
	r.args, r.kw = slices.Clone(args), slices.Clone(kw)
	return nil
}

func (r *recipe) repr(t *Thread) (Value, error) {
	name := r.Value().TypeName()
	return ops.ReprOnce(t, r.Value(), name+"(...)", func(b *object.Builder) error {
		b.Add(name + "(")
		for i, v := range r.args {
			if i > 0 {
				b.Add(", ")
			}
			if k := i - (len(r.args) - len(r.kw)); k >= 0 {
				b.Add(r.kw[k].String() + "=")
			}
			if err := ops.AddRepr(t, b, v); err != nil {
				return err
			}
		}
		b.AddByte(')')
		return nil
	})
}

func (r *recipe) reduce(t *Thread) (Value, error) {
	given := len(r.args) - len(r.kw)
	maker := r.Type().Value()
	if len(r.kw) > 0 {
		partial, err := ops.ImportAttr(t, "functools", "partial")
		if err != nil {
			return nothing, err
		}
		if maker, err = t.CallWith(partial, maker, r.args[given:], r.kw); err != nil {
			return nothing, err
		}
	}
	return t.Tuple(maker, t.Tuple(r.args[:given]...)), nil
}

// misuse is the error for a call with anything but one argument.
func (r *recipe) misuse(t *Thread, args []Value, kw []*object.Str) error {
	if len(kw) > 0 {
		return t.TypeError("%s() takes no keyword arguments", r.Type().Name)
	}
	return t.TypeError("%s expected 1 argument, got %d", r.Type().Name, len(args))
}

type maker interface {
	make(t *Thread, args []Value, kw []*object.Str) error
	ops.Callable
	repr(t *Thread) (Value, error)
	reduce(t *Thread) (Value, error)
}

func recipeMembers(params string) []object.Member {
	return []object.Member{
		def.Raw("__new__(cls, "+params+")", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			self := object.NewBlank(t, args[0].Class())
			return self, self.Native().(maker).make(t, args[1:], kw)
		}),
		def.Raw("__call__(self, obj, /)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			return args[0].Native().(maker).Call(t, args[1:], kw)
		}),
		def.Func1("__repr__(self, /)", func(t *Thread, self Value) (Value, error) { return self.Native().(maker).repr(t) }),
		def.Func1("__reduce__(self, /)", func(t *Thread, self Value) (Value, error) { return self.Native().(maker).reduce(t) }),
	}
}

// gather returns get(v, key) for one key, or a tuple of them for several.
func gather(t *Thread, v Value, keys []Value, get func(t *Thread, v, key Value) (Value, error)) (_ Value, err error) {
	if len(keys) == 1 {
		return get(t, v, keys[0])
	}
	out := t.NewTuple(len(keys))
	defer t.Release(t.Hold(out.Value()))
	for i, key := range keys {
		if out.Items[i], err = get(t, v, key); err != nil {
			return nothing, err
		}
	}
	return out.Value(), t.Spend(len(keys))
}

type itemGetter struct{ recipe }

func (*itemGetter) Members() []object.Member { return recipeMembers("item, /, *items") }

func (g *itemGetter) make(t *Thread, args []Value, kw []*object.Str) error {
	return g.remember(t, args, kw)
}

// Call implements ops.Callable.
func (g *itemGetter) Call(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	if len(args) != 1 || len(kw) > 0 {
		return nothing, g.misuse(t, args, kw)
	}
	return gather(t, args[0], g.args, ops.GetItem)
}

type attrGetter struct {
	recipe
	paths []Value // for each argument, the list of the names between its dots
}

func (*attrGetter) Members() []object.Member { return recipeMembers("attr, /, *attrs") }

func (g *attrGetter) Trace(w *object.Walker) {
	g.recipe.Trace(w)
	w.Slice(g.paths)
}

func (g *attrGetter) make(t *Thread, args []Value, kw []*object.Str) error {
	if err := g.remember(t, args, kw); err != nil {
		return err
	}
	defer t.Release(t.Hold(g.Value()))
	for _, arg := range args {
		dotted, ok := arg.AsString()
		if !ok {
			return t.TypeError("attribute name must be a string")
		}
		path := t.NewList(0)
		g.paths = append(g.paths, path.Value())
		for name := range strings.SplitSeq(dotted, ".") {
			if err := cmp.Or(path.Append(t, t.Substr(name)), t.Spend(1)); err != nil {
				return err
			}
		}
	}
	return nil
}

// Call implements ops.Callable.
func (g *attrGetter) Call(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	if len(args) != 1 || len(kw) > 0 {
		return nothing, g.misuse(t, args, kw)
	}
	return gather(t, args[0], g.paths, follow)
}

func follow(t *Thread, v, path Value) (_ Value, err error) {
	for _, name := range path.List().Items {
		if attr := t.Engine.CachedAttr(v, name.Str()); !attr.IsNothing() {
			v = attr
		} else if v, err = ops.GetAttr(t, v, name.Str()); err != nil {
			return nothing, err
		}
	}
	return v, t.Spend(len(path.List().Items))
}

type methodCaller struct{ recipe }

func (*methodCaller) Members() []object.Member { return recipeMembers("name, /, *args, **kwargs") }

func (c *methodCaller) make(t *Thread, args []Value, kw []*object.Str) error {
	switch {
	case len(args) == len(kw):
		return t.TypeError("methodcaller needs at least one argument, the method name")
	case !args[0].IsA(object.StrType):
		return t.TypeError("method name must be a string")
	}
	return c.remember(t, args, kw)
}

// Call implements ops.Callable.
func (c *methodCaller) Call(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	if len(args) != 1 || len(kw) > 0 {
		return nothing, c.misuse(t, args, kw)
	}
	method, err := ops.GetAttr(t, args[0], c.args[0].Str())
	if err != nil {
		return nothing, err
	}
	return t.CallWith(method, nothing, c.args[1:], c.kw)
}
