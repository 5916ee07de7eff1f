package functools

import (
	"cmp"
	"slices"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
)

type placeholderObject struct{ object.Header }

var (
	placeholderType = object.Declare[placeholderObject]("functools._PlaceholderType", object.ObjectType, 0)
	placeholder     = object.NewShared[placeholderObject](placeholderType).Value()
	partialType     = object.Declare[partial]("functools.partial", object.ObjectType, object.Subclassable|object.HasDict)
)

func (*placeholderObject) Trace(*object.Walker) {}

func (*placeholderObject) Members() []object.Member {
	name := func(*Thread, Value) (string, error) { return "Placeholder", nil }
	return []object.Member{
		def.Func1("__new__(cls, /)", func(*Thread, Value) (Value, error) { return placeholder, nil }),
		def.Func1("__repr__(self, /)", name),
		def.Func1("__reduce__(self, /)", name),
	}
}

type partial struct {
	object.Header
	fn       Value
	args     *object.Tuple
	keywords *object.Dict // nil until there is one or a script asks
	holes    int          // how many of args are placeholders
}

func (p *partial) Trace(w *object.Walker) { w.Add(p.fn, p.args.Value(), p.keywords.Value()) }

func (*partial) Members() []object.Member {
	return append(wrapperMembers(),
		def.Raw("__new__(cls, func, /, *args, **keywords)", newPartial),
		def.Raw("__call__(self, /, *args, **keywords)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			p, _ := object.As[partial](args[0])
			return p.Call(t, args[1:], kw)
		}),
		def.Getter("func", func(_ *Thread, p *partial) (Value, error) { return p.fn, nil }),
		def.Getter("args", func(_ *Thread, p *partial) (*object.Tuple, error) { return p.args, nil }),
		def.Getter("keywords", func(t *Thread, p *partial) (*object.Dict, error) { return p.keywordDict(t), nil }),
		def.Func1("__repr__(self, /)", partialRepr),
		def.Func1("__reduce__(self, /)", func(t *Thread, p *partial) (Value, error) {
			attrs := object.None
			if p.Value().Attrs() != nil {
				attrs = object.OwnDict(t, p.Value()).Value()
			}
			return t.Tuple(p.Type().Value(), t.Tuple(p.fn), t.Tuple(p.fn, p.args.Value(), p.keywordDict(t).Value(), attrs)), nil
		}),
		def.Proc2("__setstate__(self, state, /)", setPartialState),
		def.Generic(),
	)
}

func (p *partial) keywordDict(t *Thread) *object.Dict {
	if p.keywords == nil {
		p.keywords = t.NewDict()
	}
	return p.keywords
}

// merge fills out with the fixed arguments, taking their placeholders and then the rest from given.
func merge(out, fixed, given []Value) {
	for i, v := range fixed {
		if v == placeholder && len(given) > 0 {
			v, given = given[0], given[1:]
		}
		out[i] = v
	}
	for i, v := range given {
		out[len(fixed)+i] = v
	}
}

func (p *partial) setArgs(t *Thread, args *object.Tuple) error {
	if n := len(args.Items); n > 0 && args.Items[n-1] == placeholder {
		return t.TypeError("trailing Placeholders are not allowed")
	}
	p.args, p.holes = args, 0
	for _, v := range args.Items {
		if v == placeholder {
			p.holes++
		}
	}
	return nil
}

func newPartial(t *Thread, args []Value, kw []*object.Str) (_ Value, err error) {
	given := len(args) - len(kw)
	switch {
	case given < 2:
		return nothing, t.TypeError("type 'partial' takes at least one argument")
	case !ops.IsCallable(args[1]):
		return nothing, t.TypeError("the first argument must be callable")
	case args[given-1] == placeholder:
		return nothing, t.TypeError("trailing Placeholders are not allowed")
	case slices.Contains(args[given:], placeholder):
		return nothing, t.TypeError("Placeholder cannot be passed as a keyword argument")
	}
	p := object.New[partial](t, args[0].Class())
	p.fn = args[1]
	fixed, added, filled := []Value(nil), args[2:given], 0
	if inner, ok := object.As[partial](p.fn); ok && p.fn.Attrs() == nil && ops.IsNative(p.fn.Type().Special(object.CallSelf), partialType) {
		p.fn, fixed, filled = inner.fn, inner.args.Items, min(inner.holes, len(added))
		if inner.keywords != nil {
			p.keywords, err = inner.keywords.Copy(t)
		}
	}
	all := t.NewTuple(len(fixed) + len(added) - filled)
	merge(all.Items, fixed, added)
	for i := 0; i < len(kw) && err == nil; i++ {
		err = p.keywordDict(t).Set(t, kw[i].Value(), args[given+i])
	}
	return p.Value(), cmp.Or(err, p.setArgs(t, all))
}

// Call implements ops.Callable.
func (p *partial) Call(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	given, stored := len(args)-len(kw), 0
	if given < p.holes {
		return nothing, t.TypeError("missing positional arguments in 'partial' call; expected at least %d, got %d", p.holes, given)
	}
	if p.keywords != nil {
		stored = p.keywords.Len()
	}
	positional := len(p.args.Items) + given - p.holes
	all, mark := t.PushArgs(positional + stored + len(kw))
	defer t.PopArgs(all, mark)
	if stored == 0 {
		merge(all, p.args.Items, args)
		return t.Engine.Call(p.fn, all, kw)
	}
	merge(all, p.args.Items, args[:given])
	values, names := all[positional:], make([]*object.Str, 0, stored+len(kw))
	for key, v := range p.keywords.All() {
		name, ok := object.As[object.Str](key)
		if !ok {
			return nothing, t.TypeError("keywords must be strings")
		}
		values[len(names)], names = v, append(names, name)
	}
	for i, name := range kw {
		at := len(names)
		if !p.keywords.GetStr(name).IsNothing() {
			at = slices.IndexFunc(names, func(s *object.Str) bool { return s.String() == name.String() })
			t.Fuel -= at
		} else {
			names = append(names, name)
		}
		values[at] = args[given+i]
	}
	return t.Engine.Call(p.fn, all[:positional+len(names)], names)
}

func partialRepr(t *Thread, p *partial) (Value, error) {
	return ops.ReprOnce(t, p.Value(), "...", func(b *object.Builder) error {
		b.Add(ops.QualifiedName(t, p.Type()) + "(")
		positional, keywords := append([]Value{p.fn}, p.args.Items...), p.keywordDict(t)
		if err := sequence.AddReprs(t, b, &positional); err != nil {
			return err
		}
		for key, v := range keywords.All() {
			name, err := ops.Str(t, key)
			if err != nil {
				return err
			}
			b.Add(", " + name.String() + "=")
			if err := ops.AddRepr(t, b, v); err != nil {
				return err
			}
		}
		b.AddByte(')')
		return nil
	})
}

func setPartialState(t *Thread, p *partial, state Value) error {
	optionalDict := func(v Value) bool { return v.IsNone() || v.IsA(object.DictType) }
	parts, ok := object.As[object.Tuple](state)
	if !ok || len(parts.Items) != 4 || !ops.IsCallable(parts.Items[0]) || !parts.Items[1].IsA(object.TupleType) ||
		!optionalDict(parts.Items[2]) || !optionalDict(parts.Items[3]) {
		return t.TypeError("invalid partial state")
	}
	fn, args, keywords, attrs := parts.Items[0], parts.Items[1], parts.Items[2], parts.Items[3]
	err := p.setArgs(t, t.Tuple(args.Tuple().Items...).Tuple())
	if err != nil {
		return err
	}
	switch p.fn = fn; {
	case keywords.IsNone():
		p.keywords = nil
	case keywords.Kind() == object.KindDict:
		p.keywords = keywords.Dict()
	default:
		p.keywords, err = keywords.Dict().Copy(t)
	}
	if attrs.IsNone() {
		if p.Value().Attrs() == nil {
			return err
		}
		attrs = t.NewDict().Value()
	}
	return cmp.Or(err, setDict(t, p.Value(), attrs))
}

// Wrapped implements ops.Wrapper.
func (p *partial) Wrapped() Value { return p.fn }
