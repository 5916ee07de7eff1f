package functools

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

var dictName = object.SharedStr("__dict__")

// ownMembers let cached_property use an instance's __dict__ without making a real dict of it.
func ownMembers() []def.Member {
	return []def.Member{
		def.Bound("own_attribute(instance, name, absent, unsure, /)", func(_ *def.Thread, args []def.Value) (def.Value, error) {
			instance, name := args[0], args[1]
			if !hasPlainDict(instance) || name.Kind() != object.KindStr {
				return args[3], nil
			}
			if v := object.LoadOwn(instance, name.Str()); !v.IsNothing() {
				return v, nil
			}
			return args[2], nil
		}),
		def.Bound("set_own_attribute(instance, name, value, /)", func(t *def.Thread, args []def.Value) (def.Value, error) {
			if args[0].Kind() != object.KindInstance || args[1].Kind() != object.KindStr || !object.StoreOwn(t, args[0], args[1].Str(), args[2]) {
				return object.Nothing, t.TypeError("expected an instance with a __dict__, and a name")
			}
			return object.None, nil
		}),
	}
}

// hasPlainDict reports whether v.__dict__ would be made of the attributes in its slots.
func hasPlainDict(v def.Value) bool {
	cls := v.Type()
	if v.Kind() != object.KindInstance || cls.Flags&object.HasDict == 0 || v.Instance().Shape.HasDict() || !ops.HasPlainLookup(cls) {
		return false
	}
	_, isUsual := object.As[object.GetSet](cls.Lookup(dictName))
	return isUsual
}
