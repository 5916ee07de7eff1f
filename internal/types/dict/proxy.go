package dict

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type proxy struct {
	object.Header
	mapping Value
}

// ProxyType is mappingproxy, a read-only view of a mapping.
var ProxyType = object.Declare[proxy]("mappingproxy", object.ObjectType, object.MatchMapping)

// NewProxy makes a mappingproxy.
func NewProxy(t *Thread, mapping Value) Value {
	p := object.New[proxy](t, ProxyType)
	p.mapping = mapping
	return p.Value()
}

func (p *proxy) Trace(w *object.Walker) { w.Add(p.mapping) }

// operand returns what stands for v in an operator. The other operand's reflected method gets hold
// of it, so a dict, which may be a class's own, is copied.
func operand(t *Thread, v Value) (Value, error) {
	p, ok := object.As[proxy](v)
	if !ok {
		return v, nil
	}
	if p.mapping.Kind() != object.KindDict {
		return p.mapping, nil
	}
	copied, err := p.mapping.Dict().Copy(t)
	return copied.Value(), err
}

func mergeProxies(t *Thread, a, b Value) (_ Value, err error) {
	if a, err = operand(t, a); err != nil {
		return nothing, err
	}
	if b, err = operand(t, b); err != nil {
		return nothing, err
	}
	return ops.Binary(t, bytecode.Or, a, b)
}

func compareProxy(t *Thread, op bytecode.Comparison, self, other Value) (Value, error) {
	if op != bytecode.Eq && op != bytecode.Ne {
		return object.NotImplemented, nil
	}
	mapping, err := operand(t, self)
	if err != nil {
		return nothing, err
	}
	return ops.Compare(t, op, mapping, other)
}

func (*proxy) Members() []object.Member {
	forward := func(name string) object.Member {
		return def.Func1(name+"(self, /)", func(t *Thread, p *proxy) (Value, error) { return ops.CallMethod(t, p.mapping, name) })
	}
	members := append(def.Comparisons(compareProxy),
		def.Func2("__new__(cls, mapping)", func(t *Thread, _, mapping Value) (Value, error) {
			if cls := mapping.Type(); cls.Special(object.GetItem).IsNothing() || cls.Layout == object.ListType || cls.Layout == object.TupleType {
				return nothing, t.TypeError("mappingproxy() argument must be a mapping, not %s", mapping.TypeName())
			}
			return NewProxy(t, mapping), nil
		}),
		def.Func1("__repr__(self, /)", func(t *Thread, p *proxy) (Value, error) {
			text, err := ops.Repr(t, p.mapping)
			if err != nil {
				return nothing, err
			}
			return t.Str("mappingproxy(" + text.String() + ")"), nil
		}),
		def.Func1("__str__(self, /)", func(t *Thread, p *proxy) (*object.Str, error) { return ops.Str(t, p.mapping) }),
		def.Func1("__hash__(self, /)", func(t *Thread, p *proxy) (int64, error) { return t.Hash(p.mapping) }),
		def.Func1("__len__(self, /)", func(t *Thread, p *proxy) (int, error) { return ops.Len(t, p.mapping) }),
		def.Func1("__iter__(self, /)", func(t *Thread, p *proxy) (Value, error) { return ops.Iter(t, p.mapping) }),
		def.Func2("__getitem__(self, key, /)", func(t *Thread, p *proxy, key Value) (Value, error) { return ops.GetItem(t, p.mapping, key) }),
		def.Func2("__contains__(self, key, /)", func(t *Thread, p *proxy, key Value) (bool, error) { return ops.Contains(t, p.mapping, key) }),
		def.Func2("__ior__(self, value, /)", func(t *Thread, _, _ Value) (Value, error) {
			return nothing, t.TypeError("'|=' is not supported by mappingproxy; use '|' instead")
		}),
		def.Func3("get(self, key, default=None, /)", func(t *Thread, p *proxy, key, byDefault Value) (Value, error) {
			if p.mapping.Kind() == object.KindDict {
				return get(t, p.mapping.Dict(), key, byDefault)
			}
			return ops.CallMethod(t, p.mapping, "get", key, byDefault)
		}),
		forward("keys"), forward("values"), forward("items"), forward("copy"), forward("__reversed__"),
		def.Generic(),
	)
	return append(members, viewOperator("or", mergeProxies)...)
}
