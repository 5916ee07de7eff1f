package namespace

import (
	"cmp"
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/descriptor"
)

// simple is a types.SimpleNamespace, which has only its __dict__.
type simple struct{ object.Header }

// SimpleType is types.SimpleNamespace.
var SimpleType = object.Declare[simple]("types.SimpleNamespace", object.ObjectType, object.Subclassable|object.HasDict)

// New makes a SimpleNamespace with one value for each name.
func New(t *Thread, names []string, values ...Value) Value {
	v := object.New[simple](t, SimpleType).Value()
	for i, name := range names {
		object.StoreOwn(t, v, t.Intern(name), values[i])
	}
	return v
}

func (*simple) Trace(*object.Walker) {}

func (*simple) Members() []Member {
	return []Member{
		def.BlankNew(), def.Unhashable(),
		def.Getter("__dict__", descriptor.GetDict),
		def.Raw("__init__(self, mapping_or_iterable=(), /, **kwargs)", initSimple),
		def.Func1("__repr__(self, /)", simpleRepr),
		def.Func2("__eq__(self, other, /)", func(t *Thread, a, b Value) (Value, error) {
			if !b.IsA(SimpleType) {
				return object.NotImplemented, nil
			}
			return ops.Compare(t, bytecode.Eq, object.OwnDict(t, a).Value(), object.OwnDict(t, b).Value())
		}),
		def.Func1("__reduce__(self, /)", func(t *Thread, v Value) (Value, error) {
			return t.Tuple(v.Type().Value(), t.Tuple(), object.OwnDict(t, v).Value()), nil
		}),
		def.Func2("__replace__(self, /, **changes)", func(t *Thread, v Value, changes *object.Dict) (Value, error) {
			made, err := t.Call(v.Type().Value())
			if err != nil {
				return made, err
			}
			if !made.IsA(SimpleType) {
				return object.Nothing, t.TypeError("expect types.SimpleNamespace type, but %s() returned '%s' object",
					ops.QualifiedName(t, v.Type()), ops.QualifiedName(t, made.Type()))
			}
			d := object.OwnDict(t, made)
			return made, cmp.Or(d.Update(t, object.OwnDict(t, v)), d.Update(t, changes))
		}),
	}
}

func initSimple(t *Thread, args []Value, kw []*object.Str) (Value, error) {
	self, given := args[0], len(args)-len(kw)
	if given > 2 {
		return object.Nothing, t.TypeError("%s expected at most 1 argument, got %d", self.Type().Name, given-1)
	}
	if given == 2 {
		initial, err := t.Call(object.DictType.Value(), args[1])
		if err != nil {
			return initial, err
		}
		for key, v := range initial.Dict().All() {
			name, ok := object.As[object.Str](key)
			if !ok {
				return object.Nothing, t.TypeError("keywords must be strings")
			}
			object.StoreOwn(t, self, name, v)
		}
	}
	for i, name := range kw {
		object.StoreOwn(t, self, name, args[given+i])
	}
	return object.None, nil
}

func simpleRepr(t *Thread, v Value) (Value, error) {
	name := v.Type().Name
	if v.Type() == SimpleType {
		name = "namespace"
	}
	var pairs []Value
	object.EachOwn(v, false, func(key, attr Value) { pairs = append(pairs, key, attr) })
	defer t.Release(t.Hold(t.List(pairs...)))
	return ops.ReprOnce(t, v, name+"(...)", func(b *object.Builder) error {
		b.Add(name + "(")
		separator := ""
		for pair := range slices.Chunk(pairs, 2) {
			if key, _ := pair[0].AsString(); key != "" {
				b.Add(separator + key + "=")
				if err := ops.AddRepr(t, b, pair[1]); err != nil {
					return err
				}
				separator = ", "
			}
		}
		b.AddByte(')')
		return nil
	})
}
