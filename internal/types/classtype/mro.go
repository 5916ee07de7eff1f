package classtype

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// linearize returns the C3 order of a class with those bases.
func linearize(t *Thread, cls *Type, bases []*Type) ([]*Type, error) {
	mro := []*Type{cls}
	if len(bases) == 1 {
		return append(mro, bases[0].MRO...), nil
	}
	var lists [][]*Type
	waiting := map[*Type]int{} // how many lists have the class behind their head
	for _, base := range bases {
		if waiting[base]++; waiting[base] > 1 {
			return nil, t.TypeError("duplicate base class %s", base.Name)
		}
		lists = append(lists, base.MRO)
	}
	clear(waiting)
	lists = append(lists, bases)
	for _, list := range lists {
		for _, c := range list[min(1, len(list)):] {
			waiting[c]++
		}
	}
	for {
		if lists = slices.DeleteFunc(lists, func(list []*Type) bool { return len(list) == 0 }); len(lists) == 0 {
			return mro, nil
		}
		if err := t.Spend(len(lists)); err != nil {
			return nil, err
		}
		ready := slices.IndexFunc(lists, func(list []*Type) bool { return waiting[list[0]] == 0 })
		if ready < 0 {
			return nil, inconsistent(t, lists)
		}
		next := lists[ready][0]
		mro = append(mro, next)
		for i, list := range lists {
			if list[0] == next {
				if lists[i] = list[1:]; len(list) > 1 {
					waiting[list[1]]--
				}
			}
		}
	}
}

func inconsistent(t *Thread, lists [][]*Type) error {
	var names []string
	seen := map[*Type]bool{}
	for _, list := range lists {
		if !seen[list[0]] {
			seen[list[0]], names = true, append(names, fmt.Sprintf("%.200s", list[0].Name))
		}
	}
	return t.TypeError("Cannot create a consistent method resolution order (MRO) for bases %s", strings.Join(names, ", "))
}

// chooseOrder returns the MRO of cls, asking its metaclass if that has its own mro method.
func chooseOrder(t *Thread, cls *Type, bases []*Type) ([]*Type, error) {
	if ops.IsNative(cls.Type().Lookup(t.Intern("mro")), object.TypeType) {
		return linearize(t, cls, bases)
	}
	cls.SetBases(t, bases, cls.MRO) // the method reads __bases__
	result, err := ops.CallNamed(t, cls.Value(), "mro")
	if err != nil {
		return nil, err
	}
	items, err := ops.ToTuple(t, result.OrNone())
	if err == nil {
		err = checkAncestry(t, len(items.Items))
	}
	if err != nil {
		return nil, err
	}
	mro := make([]*Type, len(items.Items))
	for i, item := range items.Items {
		var ok bool
		if mro[i], ok = object.As[Type](item); !ok {
			return nil, t.TypeError("mro() returned a non-class ('%s')", item.TypeName())
		}
		if !extends(cls, mro[i]) || mro[i].Flags&object.Subclassable == 0 {
			return nil, t.TypeError("mro() returned base with unsuitable layout ('%s')", mro[i].Name)
		}
	}
	if len(mro) == 0 {
		return nil, t.TypeError("type MRO must not be empty")
	}
	if !slices.Contains(mro, cls) || !slices.Contains(mro, object.ObjectType) || !slices.Contains(mro, cls.Layout) {
		return nil, t.TypeError("an mro() that leaves out the class or its native bases is not supported")
	}
	return mro, nil
}

func setBases(t *Thread, cls *Type, v Value) error {
	if v.IsNothing() {
		return cannotDelete(t, cls, "__bases__")
	}
	listed, ok := object.As[object.Tuple](v)
	if !ok {
		return t.TypeError("can only assign tuple to %s.__bases__, not %s", cls.Name, v.TypeName())
	}
	if len(listed.Items) == 0 {
		return t.TypeError("can only assign non-empty tuple to %s.__bases__, not ()", cls.Name)
	}
	family := descendants(t, cls)
	if err := cmp.Or(checkAncestry(t, len(listed.Items)), t.Spend(len(family)*(1+len(listed.Items)>>3))); err != nil {
		return err
	}
	for _, base := range listed.Items {
		if base.Kind() != object.KindType {
			return t.TypeError("%s.__bases__ must be tuple of classes, not '%s'", cls.Name, base.TypeName())
		}
		if slices.Contains(family, base.Class()) {
			return t.TypeError("a __bases__ item causes an inheritance cycle")
		}
	}
	bases, best, err := checkBases(t, listed.Items)
	if err != nil {
		return err
	}
	if !sameLayout(t, cls.Base, best) {
		return t.TypeError("__bases__ assignment: '%s' object layout differs from '%s'", best.Name, cls.Base.Name)
	}
	busy := &object.State[rebasing](t).busy
	if *busy {
		return t.TypeError("assigning __bases__ during another such assignment is not supported")
	}
	*busy = true
	defer func() { *busy = false }()
	return rebase(t, family, bases, best)
}

type rebasing struct {
	_    object.Scratch
	busy bool
}

func (*rebasing) Trace(*object.Walker) {}

// descendants returns cls and all that derives from it, each after its bases.
func descendants(t *Thread, cls *Type) []*Type {
	found, unplacedBases := []*Type{cls}, map[*Type]int{}
	for i := 0; i < len(found); i++ {
		for _, sub := range t.Subclasses(found[i]) {
			if unplacedBases[sub]++; unplacedBases[sub] == 1 {
				found = append(found, sub)
			}
		}
	}
	ordered := found[:1]
	for i := 0; i < len(ordered); i++ {
		for _, sub := range t.Subclasses(ordered[i]) {
			if unplacedBases[sub]--; unplacedBases[sub] == 0 {
				ordered = append(ordered, sub)
			}
		}
	}
	return ordered
}

// rebase gives family[0] new bases and the whole family new orders, or changes nothing.
func rebase(t *Thread, family, bases []*Type, best *Type) error {
	type lineage struct{ bases, mro []*Type }
	var before []lineage
	oldBest := family[0].Base
	family[0].Base = best
	for i, cls := range family {
		if before = append(before, lineage{cls.Bases, cls.MRO}); i > 0 {
			bases = cls.Bases
		}
		mro, err := resolveOrder(t, cls, bases)
		if err != nil {
			family[0].Base = oldBest
			for j, old := range before {
				family[j].SetBases(t, old.bases, old.mro)
			}
			return err
		}
		cls.SetBases(t, bases, mro)
	}
	return nil
}

// maxAncestors bounds an MRO, and maxSlots the __slots__ along it, since a lookup costs one step.
const maxAncestors, maxSlots = 2048, 4096

func checkAncestry(t *Thread, classes int) error {
	if classes > maxAncestors {
		return t.TypeError("a class with more than %d ancestors is not supported", maxAncestors)
	}
	return t.Spend(classes)
}

// resolveOrder returns the MRO that cls has with those bases, if it is within bounds.
func resolveOrder(t *Thread, cls *Type, bases []*Type) ([]*Type, error) {
	mro, err := chooseOrder(t, cls, bases)
	if err != nil {
		return nil, err
	}
	slots := 0
	for _, owner := range mro {
		slots += len(owner.SlotNames)
	}
	return mro, cmp.Or(checkAncestry(t, len(mro)), checkSlots(t, slots))
}

func checkSlots(t *Thread, slots int) error {
	if slots > maxSlots {
		return t.TypeError("a class with more than %d slots is not supported", maxSlots)
	}
	return nil
}
