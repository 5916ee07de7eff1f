package vm

import (
	"slices"
	"weak"

	"github.com/coil/coil/internal/object"
)

// This file keeps clean-up on time in a lowered program. There a generator is an instance and its variables
// are attributes, so ownership cannot follow them, and a hint may have no credit left. A hint is therefore
// followed without credit if what was dropped leads to an urgent object, which is either of these:
//
//   - A stand-in for a generator, while its own __urgent__ is True, because closing it would run code.
//     A stand-in is an instance of a class that has both __del__ and __urgent__.
//   - Any other watched object that is reached through a stand-in, as through a generator's variable.
//
// That costs a collection for each such object, where ownership costs nothing. Other programs pay one test a hint.

type urgency struct {
	hasStandIns bool
	dropped     []weakObject // the urgent objects behind the hint that is pending
	survivals   map[survival]int
	sources     map[weakObject][]weakObject // of adapters, since one such as islice lets go of its source unseen
}

// A weakObject is a name that keeps nothing alive. While its object needs finalising, the list of watched ones does.
type weakObject = weak.Pointer[object.Header]

// A survival is an urgent object outliving the hint of a site.
type survival struct {
	site   weak.Pointer[site]
	object weakObject
}

const (
	// maxSurvivals is how often one site may collect in vain for one object, before its hints need credit again.
	maxSurvivals = 4
	// maxUrgentSearch bounds the objects that are looked at behind a dropped one, and the list of those found.
	maxUrgentSearch = 256
	maxRemembered   = 1024
)

var nameUrgent = object.SharedStr("__urgent__")

func isStandIn(v Value) bool {
	return v.Type().Flags&object.Finalizes != 0 && !v.Type().Lookup(nameUrgent).IsNothing()
}

// noteBirth is told of each new instance with a __del__.
func (u *urgency) noteBirth(v Value) { u.hasStandIns = u.hasStandIns || isStandIn(v) }

// noteAdapter records the tracked objects that a builtin has just made an adapter of.
func (u *urgency) noteAdapter(adapter Value, sources []holding) {
	if !u.hasStandIns {
		return
	}
	if u.sources == nil || len(u.sources) > maxRemembered {
		u.sources = map[weakObject][]weakObject{}
	}
	var all []weakObject
	for _, h := range sources {
		source := weak.Make(h.value.Pointer())
		all = append(append(all, source), u.sources[source]...)
	}
	u.sources[weak.Make(adapter.Pointer())] = all[:min(len(all), maxUrgentSearch)]
}

// noteDrop lists the urgent objects that dropped leads to. It follows only data: through a class or a
// function, everything leads everywhere.
func (vm *VM) noteDrop(dropped Value) {
	u := &vm.urgency
	if !u.hasStandIns || vm.collecting {
		return
	}
	type found struct {
		value     Value
		inStandIn bool
	}
	queue := []found{{value: dropped}}
	if isNative(dropped) {
		for _, source := range u.sources[weak.Make(dropped.Pointer())] {
			if h := source.Value(); h != nil && h.Value().NeedsFinalizing() {
				queue = append(queue, found{value: h.Value()})
			}
		}
	}
	for i := 0; i < len(queue) && len(u.dropped) < maxUrgentSearch; i++ {
		v, inStandIn := queue[i].value, queue[i].inStandIn
		urgent := inStandIn
		if isStandIn(v) {
			urgent, inStandIn = object.LoadOwn(v, nameUrgent) == object.True, true
		}
		if urgent && v.NeedsFinalizing() {
			u.dropped = append(u.dropped, weak.Make(v.Pointer()))
		}
		if isLarge(v) {
			continue
		}
		searched := 0
		object.EachReferent(v, func(r Value) bool {
			if len(queue) < maxUrgentSearch && isData(r) && !slices.ContainsFunc(queue, func(f found) bool { return f.value == plain(r) }) {
				queue = append(queue, found{plain(r), inStandIn})
			}
			searched++
			return len(queue) < maxUrgentSearch
		})
		vm.Fuel -= searched / 8
	}
}

func isData(v Value) bool {
	return mayReachWatched(v) && v.Kind() != object.KindType && v.Kind() != object.KindFunction && v.Kind() != object.KindModule
}

// isLarge reports whether v is a container that would take long to search.
func isLarge(v Value) bool {
	switch v.Kind() {
	case object.KindList:
		return len(v.List().Items) > maxUrgentSearch
	case object.KindTuple:
		return len(v.Tuple().Items) > maxUrgentSearch
	case object.KindDict:
		return v.Dict().Len() > maxUrgentSearch
	case object.KindSet, object.KindFrozenSet:
		return v.Set().Len() > maxUrgentSearch
	}
	return false
}

// takeUrgent reports whether the hint at s must be followed, and forgets what was dropped.
func (u *urgency) takeUrgent(s *site) (urgent bool) {
	if len(u.dropped) == 0 {
		return false
	}
	if u.survivals == nil || len(u.survivals) > maxRemembered {
		u.survivals = map[survival]int{}
	}
	for _, dropped := range u.dropped {
		if key := (survival{weak.Make(s), dropped}); u.survivals[key] < maxSurvivals {
			u.survivals[key]++
			urgent = true
		}
	}
	u.dropped = u.dropped[:0]
	return urgent
}
