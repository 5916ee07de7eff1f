package ops

import (
	"cmp"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// Truth is bool(v).
func Truth(t *Thread, v Value) (bool, error) {
	switch v.Kind() {
	case object.KindNone, object.KindBool, object.KindInt:
		return v.Int() != 0, nil
	case object.KindFloat:
		return v.Float() != 0, nil
	case object.KindStr:
		return v.Str().Len() != 0, nil
	case object.KindTuple:
		return len(v.Tuple().Items) != 0, nil
	case object.KindList:
		return len(v.List().Items) != 0, nil
	case object.KindDict:
		return v.Dict().Len() != 0, nil
	case object.KindSet, object.KindFrozenSet:
		return v.Set().Len() != 0, nil
	case object.KindOther:
		if store := storeOf(v); store != nil {
			return store.Len() != 0, nil
		}
	}
	return TruthByMethod(t, v)
}

// TruthByMethod is the generic form of Truth.
func TruthByMethod(t *Thread, v Value) (bool, error) {
	if method := v.Type().Special(object.Truth); !method.IsNothing() {
		if method.IsNone() {
			return false, t.TypeError("'%s' cannot be interpreted as a boolean", v.TypeName())
		}
		result, err := CallSpecial(t, method, v)
		if err == nil && !result.IsBool() {
			err = t.TypeError("__bool__ should return bool, returned %s", result.TypeName())
		}
		return result == object.True, err
	}
	if v.Type().Special(object.Len).IsNothing() {
		return true, nil
	}
	n, err := lenByMethod(t, v)
	return n != 0, err
}

// Compare is a op b, for any comparison.
func Compare(t *Thread, op bytecode.Comparison, a, b Value) (Value, error) {
	switch op {
	case bytecode.Is, bytecode.IsNot:
		return object.Bool((a == b) == (op == bytecode.Is)), nil
	case bytecode.Within, bytecode.NotWithin:
		found, err := Contains(t, b, a)
		return object.Bool(found == (op == bytecode.Within)), err
	}
	if kind := a.Kind(); kind == b.Kind() {
		switch kind {
		case object.KindInt, object.KindBool:
			return object.Bool(op.Holds(cmp.Compare(a.Int(), b.Int()))), nil
		case object.KindFloat:
			return object.Bool(CompareFloats(op, a.Float(), b.Float())), nil
		case object.KindStr:
			x, y := a.Str().String(), b.Str().String()
			t.Fuel -= min(len(x), len(y)) >> 8
			return object.Bool(op.Holds(strings.Compare(x, y))), nil
		case object.KindDict, object.KindSet, object.KindFrozenSet:
			if op == bytecode.Eq || op == bytecode.Ne {
				equal, err := t.Equal(a, b)
				return object.Bool(equal == (op == bytecode.Eq)), err
			}
		case object.KindBigInt:
			t.Fuel -= len(a.Big().Bits()) >> 5
			return object.Bool(op.Holds(a.Big().Cmp(b.Big()))), nil
		case object.KindTuple, object.KindList:
			return CompareItems(t, op, &a.List().Items, &b.List().Items)
		}
	} else if kind == object.KindBigInt && b.IsInt() {
		return object.Bool(op.Holds(a.Big().Sign())), nil
	} else if a.IsInt() && b.Kind() == object.KindBigInt {
		return object.Bool(op.Holds(-b.Big().Sign())), nil
	} else if x, ok := exactFloat(a); ok {
		if y, ok := exactFloat(b); ok {
			return object.Bool(CompareFloats(op, x, y)), nil
		}
	}
	if a.IsPlainTuple() && b.IsPlainTuple() && (a.Type() == b.Type() || b.Kind() == object.KindTuple) { // a subclass on the right goes first
		return CompareItems(t, op, &a.Tuple().Items, &b.Tuple().Items)
	}
	if (op == bytecode.Eq || op == bytecode.Ne) && a.IsPlainStr() && b.IsPlainStr() {
		t.Fuel -= a.Str().Len() >> 8
		return object.Bool((a.Str().String() == b.Str().String()) == (op == bytecode.Eq)), nil
	}
	if (op == bytecode.Eq || op == bytecode.Ne) && IdentityDecides(a, b) {
		return object.Bool((a == b) == (op == bytecode.Eq)), nil
	}
	if native := nativeComparison(op, a, b); native != nil && t.EnterQuickly() {
		v, err := native(t, a, b)
		if t.Leave(); v != object.NotImplemented || err != nil {
			return v, err
		}
	}
	return dispatchCompare(t, op, a, b)
}

// nativeComparison returns the Go function that is asked first about a op b, for types such as Decimal,
// or nil. Such a function has done nothing if it declines.
func nativeComparison(op bytecode.Comparison, a, b Value) func(t *Thread, a, b Value) (Value, error) {
	if cls := a.Type(); a.Kind() == object.KindOther && cls.Flags&object.Heap == 0 && (b.Type() == cls || b.IsInt()) {
		if method := cls.Special(object.Lt + object.Special(op)); !method.IsNothing() && method.Kind() == object.KindNativeMethod {
			return method.Builtin().Binary
		}
	}
	return nil
}

// CompareByMethod is the generic form of Compare.
func CompareByMethod(t *Thread, op bytecode.Comparison, a, b Value) (Value, error) {
	switch op {
	case bytecode.Is:
		return object.Bool(a == b), nil
	case bytecode.IsNot:
		return object.Bool(a != b), nil
	case bytecode.Within, bytecode.NotWithin:
		found, err := containsByMethod(t, b, a)
		return object.Bool(found != (op == bytecode.NotWithin)), err
	}
	return dispatchCompare(t, op, a, b)
}

func exactFloat(v Value) (float64, bool) {
	if v.IsInt() || v.IsBool() {
		return float64(v.Int()), uint64(v.Int()+maxExactFloat) <= 2*maxExactFloat
	}
	return v.Float(), v.IsFloat()
}

// CompareFloats is x op y, for a rich comparison.
func CompareFloats(op bytecode.Comparison, x, y float64) bool {
	switch {
	case x < y:
		return op.Holds(-1)
	case x > y:
		return op.Holds(1)
	case x == y:
		return op.Holds(0)
	}
	return op == bytecode.Ne
}

// IdentityDecides reports whether a == b is known to be the same as a is b, and a != b its opposite.
func IdentityDecides(a, b Value) bool {
	aloof := func(v Value) bool {
		return v.IsNone() || v.Kind() >= object.KindFunction && v.Type().Has(object.EqualByIdentity)
	}
	isData := func(v Value) bool { return v.Kind() >= object.KindBool && v.Kind() <= object.KindFrozenSet }
	if aloof(a) {
		return aloof(b) || isData(b)
	}
	return isData(a) && (aloof(b) || object.Unlike(a, b))
}

func dispatchCompare(t *Thread, op bytecode.Comparison, a, b Value) (Value, error) {
	left, right := a.Type(), b.Type()
	forward, reflected := left.Special(object.Lt+object.Special(op)), right.Special(object.Lt+object.Special(op.Swapped()))
	if left != right && right.IsSubtype(left) {
		if v, err := callOperator(t, reflected, b, a, nil); v != object.NotImplemented || err != nil {
			return v, err
		}
		reflected = nothing
	}
	if v, err := callOperator(t, forward, a, b, nil); v != object.NotImplemented || err != nil {
		return v, err
	}
	if v, err := callOperator(t, reflected, b, a, nil); v != object.NotImplemented || err != nil {
		return v, err
	}
	if op == bytecode.Eq || op == bytecode.Ne {
		return object.Bool((a == b) == (op == bytecode.Eq)), nil
	}
	return nothing, t.TypeError("'%s' not supported between instances of '%s' and '%s'", op, a.TypeName(), b.TypeName())
}

// CompareItems compares two sequences, which comparing their items may change.
func CompareItems(t *Thread, op bytecode.Comparison, a, b *[]Value) (Value, error) {
	// A first difference between ints or short strs needs no general comparison.
	const most = 256
	x, y := *a, *b
	same, common := 0, min(len(x), len(y))
scan:
	for ; same < min(common, most); same++ {
		switch v, w := x[same], y[same]; {
		case v == w:
		case v.IsInt() && w.IsInt():
			t.Fuel -= same >> 2
			return object.Bool(op.Holds(cmp.Compare(v.Int(), w.Int()))), nil
		case v.Kind() != object.KindStr || w.Kind() != object.KindStr || v.Str().Len() > 64:
			break scan
		case v.Str().String() != w.Str().String():
			t.Fuel -= same >> 2
			return object.Bool(op.Holds(strings.Compare(v.Str().String(), w.Str().String()))), nil
		}
	}
	if t.Fuel -= same >> 2; same == common {
		return object.Bool(op.Holds(cmp.Compare(len(x), len(y)))), nil
	}
	if err := t.Enter(); err != nil {
		return nothing, err
	}
	v, err := compareItemsFrom(t, op, a, b, same)
	t.Leave()
	return v, err
}

func compareItemsFrom(t *Thread, op bytecode.Comparison, a, b *[]Value, start int) (Value, error) {
	equality := op == bytecode.Eq || op == bytecode.Ne
	for i := start; i < len(*a) && i < len(*b); i++ {
		x, y := (*a)[i], (*b)[i]
		if i&63 == 63 {
			if err := t.Spend(16); err != nil {
				return nothing, err
			}
		}
		if x == y {
			continue
		}
		if equality && len(*a) != len(*b) {
			break
		}
		equal, err := t.Equal(x, y)
		switch {
		case err != nil:
			return nothing, err
		case equal:
		case i >= len(*a) || i >= len(*b):
		case equality:
			return object.Bool(op == bytecode.Ne), nil
		default:
			return Compare(t, op, (*a)[i], (*b)[i])
		}
	}
	return object.Bool(op.Holds(cmp.Compare(len(*a), len(*b)))), nil
}

// Holds is bool(a op b).
func Holds(t *Thread, op bytecode.Comparison, a, b Value) (bool, error) {
	v, err := Compare(t, op, a, b)
	if err != nil || v.IsBool() {
		return v == object.True, err
	}
	return Truth(t, v)
}

// Contains is item in container.
func Contains(t *Thread, container, item Value) (bool, error) {
	switch container.Kind() {
	case object.KindDict:
		v, err := container.Dict().Get(t, item)
		return !v.IsNothing(), err
	case object.KindSet, object.KindFrozenSet:
		if item.Type().Layout != object.SetType {
			return container.Set().Has(t, item)
		}
	case object.KindStr:
		if s := container.Str().String(); item.Kind() == object.KindStr && len(s) <= 16 && len(item.Str().String()) == 1 {
			for i, c := 0, item.Str().String()[0]; i < len(s); i++ {
				if s[i] == c {
					return true, nil
				}
			}
			return false, nil
		}
		if item.Kind() == object.KindStr && len(item.Str().String()) <= 32 {
			t.Fuel -= container.Str().Len() >> 6
			return strings.Contains(container.Str().String(), item.Str().String()), nil
		}
	case object.KindTuple:
		return ItemsContain(t, &container.Tuple().Items, item)
	case object.KindList:
		return ItemsContain(t, &container.List().Items, item)
	}
	if container.Type().Has(object.PlainDict) {
		v, err := container.Dict().Get(t, item)
		return !v.IsNothing(), err
	}
	return containsByMethod(t, container, item)
}

func containsByMethod(t *Thread, container, item Value) (bool, error) {
	method := container.Type().Special(object.Contains)
	if method.IsNone() {
		return false, t.TypeError("'%s' object is not a container", container.TypeName())
	}
	if !method.IsNothing() {
		v, err := CallSpecial(t, method, container, item)
		if err != nil {
			return false, err
		}
		return Truth(t, v)
	}
	if !IsIterable(container) {
		return false, t.TypeError("argument of type '%s' is not a container or iterable", container.TypeName())
	}
	found := false
	err := Each(t, container, func(v Value) (err error) {
		if found, err = t.Equal(v, item); found {
			return Break
		}
		return err
	})
	return found, err
}

// ItemsContain reports whether a sequence, which comparing may change, has an item equal to v.
func ItemsContain(t *Thread, items *[]Value, v Value) (bool, error) {
	for i := 0; i < len(*items); i++ {
		if item := (*items)[i]; item == v {
			return true, nil
		} else if item.Kind() == object.KindStr && v.Kind() == object.KindStr && v.Str().Len() <= 64 {
			if item.Str().String() == v.Str().String() {
				return true, nil
			}
		} else if !item.IsInt() || !v.IsInt() {
			if equal, err := t.Equal(item, v); equal || err != nil {
				return equal, err
			}
		}
		if err := t.Spend(1); err != nil {
			return false, err
		}
	}
	return false, nil
}

// Hash is hash(v) by way of __hash__. Thread.Hash is quicker for builtin types.
func Hash(t *Thread, v Value) (int64, error) {
	method := v.Type().Special(object.Hash)
	if !method.IsNothing() && method.Kind() == object.KindFunction {
		h, err := t.Engine.Call1(method, v)
		if err == nil && h.IsInt() && h.Int() != -1 {
			return h.Int(), nil
		}
		return hashResult(t, h, err)
	}
	if method.IsNothing() || IsNative(method, object.ObjectType) {
		return IdentityHash(t, v), nil
	}
	if method.IsNone() {
		return 0, t.TypeError("unhashable type: '%s'", v.TypeName())
	}
	h, err := CallSpecial(t, method, v)
	return hashResult(t, h, err)
}

// hashResult converts what a __hash__ returned.
func hashResult(t *Thread, h Value, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	if n, ok := h.AsInt(); ok {
		if n == -1 {
			n = -2
		}
		return n, nil
	}
	if n, ok := h.AsBig(); ok {
		return t.Hash(t.BigInt(n))
	}
	return 0, t.TypeError("__hash__ method should return an integer")
}

// IdentityHash is object.__hash__.
func IdentityHash(t *Thread, v Value) int64 {
	if f := v.Float(); v.IsFloat() && f != f { // a NaN hashes by identity, which is its payload
		return object.HashFloat(f)
	}
	if v.IsNone() {
		return object.NoneHash
	}
	return t.ID(v) >> 4
}
