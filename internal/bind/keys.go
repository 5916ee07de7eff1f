package bind

import (
	"cmp"
	"reflect"
	"time"
)

// keyDepth is how far compareKeys follows pointers, which may form a cycle.
const keyDepth = 8

// compareKeys orders two map keys of one type by their contents. No address has a say, so a map
// arrives in the same order in every run.
func compareKeys(a, b reflect.Value, depth int) int {
	switch kind := a.Kind(); {
	case kind == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.CanComplex():
		return cmp.Or(cmp.Compare(real(a.Complex()), real(b.Complex())), cmp.Compare(imag(a.Complex()), imag(b.Complex())))
	case kind == reflect.Bool:
		return compareBools(a.Bool(), b.Bool())
	case depth == keyDepth:
		return 0
	case kind == reflect.Pointer || kind == reflect.Interface:
		if a.IsNil() || b.IsNil() {
			return compareBools(!a.IsNil(), !b.IsNil())
		}
		if a, b = a.Elem(), b.Elem(); a.Type() != b.Type() {
			return cmp.Or(cmp.Compare(a.Type().String(), b.Type().String()), cmp.Compare(a.Type().PkgPath(), b.Type().PkgPath()))
		}
		return compareKeys(a, b, depth+1)
	case kind == reflect.Array || kind == reflect.Slice:
		return cmp.Or(cmp.Compare(a.Len(), b.Len()), compareParts(a, b, min(a.Len(), b.Len()), reflect.Value.Index, depth))
	case a.Type() == reflect.TypeFor[time.Time]() && a.CanInterface():
		return a.Interface().(time.Time).Compare(b.Interface().(time.Time))
	case kind == reflect.Struct:
		return compareParts(a, b, a.NumField(), reflect.Value.Field, depth)
	}
	return 0
}

func compareParts(a, b reflect.Value, n int, part func(reflect.Value, int) reflect.Value, depth int) int {
	for i := range n {
		if order := compareKeys(part(a, i), part(b, i), depth+1); order != 0 {
			return order
		}
	}
	return 0
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
