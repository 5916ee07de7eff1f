package vm

import (
	"math"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func (vm *VM) unpack(pc *instr, v Value) *instr {
	f, want := vm.frame, int(pc.src.C)
	items := ops.ItemsOf(v)
	if tuple, ok := object.As[object.Tuple](v); items == nil && ok && v.Type().Special(object.Iter) == object.TupleType.Special(object.Iter) {
		items = &tuple.Items
	}
	if items == nil || len(*items) != want {
		f.pc = pc
		return vm.done(pc, vm.unpackAny(v, f.run(pc.src.A, pc.src.C)))
	}
	for i, item := range *items {
		*f.reg(pc.src.A + int32(i)) = item
	}
	return pc.next()
}

// unpackAny is the generic Unpack.
func (vm *VM) unpackAny(v Value, out []Value) error {
	want := len(out)
	list, err := vm.takeItems(v, want+1)
	switch {
	case err != nil:
		return err
	case len(list.Items) < want:
		return vm.ValueError("not enough values to unpack (expected %d, got %d)", want, len(list.Items))
	case len(list.Items) > want && (ops.ItemsOf(v) != nil || v.Kind() == object.KindDict):
		size, _ := ops.Len(&vm.Thread, v)
		return vm.ValueError("too many values to unpack (expected %d, got %d)", want, size)
	case len(list.Items) > want:
		return vm.ValueError("too many values to unpack (expected %d)", want)
	}
	copy(out, list.Items)
	return nil
}

// takeItems returns the first items of an iterable that is being unpacked.
func (vm *VM) takeItems(v Value, most int) (*object.List, error) {
	if !ops.IsIterable(v) {
		return nil, vm.TypeError("cannot unpack non-iterable %s object", v.TypeName())
	}
	list := vm.NewList(0)
	defer vm.Release(vm.Hold(list.Value()))
	return list, ops.Each(&vm.Thread, v, func(item Value) error {
		err := list.Append(&vm.Thread, item)
		if err == nil && len(list.Items) == most {
			return ops.Break
		}
		return err
	})
}

func (vm *VM) unpackStar(v Value, out []Value, star int) error {
	if !isSequence(&v) || len(v.List().Items) > maxQuickSlice {
		list, err := vm.takeItems(v, math.MaxInt)
		if err != nil {
			return err
		}
		v = list.Value()
	}
	items := v.List().Items
	if len(items) < len(out)-1 {
		return vm.ValueError("not enough values to unpack (expected at least %d, got %d)", len(out)-1, len(items))
	}
	rest := len(items) - (len(out) - 1 - star)
	copy(out, items[:star])
	out[star] = vm.List(items[star:rest]...)
	copy(out[star+1:], items[rest:])
	return nil
}
