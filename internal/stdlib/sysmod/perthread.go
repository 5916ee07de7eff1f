package sysmod

import "github.com/coil/coil/internal/object"

// threadSlots are the slots whose values belong to the running thread. They are swapped as threads take
// turns, so that reading one costs no more than any other slot.
type threadSlots struct{ slots []threadSlot }

type threadSlot struct {
	owner Value
	name  *object.Str
	// What the main thread starts with, and what each of the others starts with a copy of.
	original, initial Value
}

// slotValues are a thread's values of the threadSlots, while it is set aside.
type slotValues struct{ values []Value }

func (s *slotValues) Trace(w *object.Walker) { w.Slice(s.values) }

func (s *threadSlots) Trace(w *object.Walker) {
	for _, slot := range s.slots {
		w.Add(slot.owner, slot.name.Value(), slot.original, slot.initial)
	}
}

// maxThreadSlots bounds the work of a switch.
const maxThreadSlots = 64

func perThread(t *Thread, owner Value, name *object.Str, initial Value) error {
	s := object.State[threadSlots](t)
	switch {
	case owner.Kind() != object.KindInstance || object.LoadSlot(owner, name).IsNothing():
		return t.TypeError("per_thread() needs a slot that is set")
	case len(s.slots) >= maxThreadSlots:
		return t.ValueError("too many slots")
	}
	slot := threadSlot{owner, name, object.LoadSlot(owner, name), initial}
	s.slots = append(s.slots, slot)
	object.StoreSlot(t, owner, name, slot.first(t))
	return nil
}

func (s threadSlot) first(t *Thread) Value {
	switch {
	case t.OnMainFiber():
		return s.original
	case s.initial.Kind() != object.KindInstance:
		return s.initial
	}
	twin := object.NewInstance(t, s.initial.Type()).Value()
	object.EachOwn(s.initial, true, func(name, v Value) {
		if name.Kind() == object.KindStr {
			object.StoreSlot(t, twin, name.Str(), v)
		}
	})
	return twin
}

// SetAside implements object.Switcher.
func (s *threadSlots) SetAside(t *Thread) {
	own := object.Local[slotValues](t)
	for _, slot := range s.slots {
		own.values = append(own.values, object.LoadSlot(slot.owner, slot.name))
	}
}

// TakeUp implements object.Switcher.
func (s *threadSlots) TakeUp(t *Thread) {
	own := object.Local[slotValues](t)
	for i, slot := range s.slots {
		if i < len(own.values) {
			object.StoreSlot(t, slot.owner, slot.name, own.values[i])
		} else {
			object.StoreSlot(t, slot.owner, slot.name, slot.first(t))
		}
	}
	clear(own.values)
	own.values = own.values[:0]
}
