package vm

import (
	"maps"
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file empties the caches that a change makes wrong, and no others.
//
// A cache points at a binding in a dict, with no check of a version, so it follows a new value by
// itself. It is wrong once that name is added to or removed from a dict that it looked in, once the
// dict moves its entries, or once a class's binding changes in more than its value: see Type.SetAttr.

// dependants maps a name to the instrs whose caches rely on how it is bound.
type dependants map[binding][]*instr

// binding is a name in a namespace, or with none in any class. A lookup in a class depends on each class
// of the MRO, and one entry for them all keeps filling a cache cheap.
type binding struct {
	namespace *object.Dict
	name      string
}

// listing says under which bindings a site is among the dependants. It stays there while its cache is
// emptied for another reason, so that it is never there twice.
type listing uint8

const (
	inClasses listing = 1 << iota
	inGlobals
	inBuiltins
)

func (vm *VM) list(pc *instr, namespace *object.Dict) {
	if vm.dependants == nil {
		vm.dependants = dependants{}
	}
	key := binding{namespace, pc.site.name.String()}
	vm.dependants[key] = append(vm.dependants[key], pc)
	vm.CountCache()
}

// listingOf returns the bit for one of the namespaces of s's own function, or 0 for any other.
func (vm *VM) listingOf(s *site, namespace *object.Dict) listing {
	switch {
	case namespace == nil:
		return inClasses
	case namespace == s.owner.Globals:
		return inGlobals
	case namespace.Value() == vm.builtinsOf(s.owner):
		return inBuiltins
	}
	return 0
}

// bindingIn returns where the value of the site's name is in a namespace, or nil, for pc to cache.
func (vm *VM) bindingIn(pc *instr, namespace *object.Dict) *Value {
	s := pc.site
	switch bit := vm.listingOf(s, namespace); {
	case namespace.Value().IsShared() || s.listed&bit != 0:
	case bit != 0 || !slices.Contains(vm.dependants[binding{namespace, s.name.String()}], pc):
		s.listed |= bit
		vm.list(pc, namespace)
	}
	return namespace.Binding(s.name, object.AsNamespace)
}

// dependOn lists pc, whose cache is about to mention a class or module, unless that never changes or dies.
func (vm *VM) dependOn(pc *instr, holder Value) {
	if s := pc.site; s.listed&inClasses == 0 && !holder.IsShared() {
		s.listed |= inClasses
		vm.list(pc, nil)
	}
}

// bindingOf is classBinding of the site's name, for pc to cache.
func (vm *VM) bindingOf(pc *instr, cls *object.Type) *Value {
	vm.dependOn(pc, cls.Value())
	return classBinding(cls, pc.site.name)
}

// classBinding is Type.Lookup for a cache. It returns where the value is, or nil.
func classBinding(cls *object.Type, name *object.Str) (found *Value) {
	for _, owner := range cls.MRO { // to its end, since the special methods of all of them matter too
		if found != nil {
			owner.Dict().NoteRole(object.AsClass)
		} else {
			found = owner.Dict().Binding(name, object.AsClass)
		}
	}
	return found
}

// Invalidate implements object.Engine.
func (vm *VM) Invalidate(d *object.Dict, role object.DictRole, name string) {
	if role&object.AsCode != 0 {
		vm.discardIf(func(*unit) bool { return true })
	}
	vm.invalidateUnits(d, name)
	if role&object.AsNamespace != 0 {
		key := binding{d, name}
		for _, pc := range vm.dependants[key] {
			pc.site.listed &^= vm.listingOf(pc.site, d)
			pc.forget()
		}
		delete(vm.dependants, key)
	}
	if role&object.AsClass != 0 {
		vm.shared.empty()
		sites := vm.dependants[binding{nil, name}]
		vm.Fuel -= len(sites) >> 2
		for _, pc := range sites {
			if slices.ContainsFunc(pc.site.cases, func(c attrCase) bool { return c.looksIn(d) }) {
				pc.forget()
			}
		}
	}
}

// InvalidateAll implements object.Engine.
func (vm *VM) InvalidateAll() {
	for _, sites := range vm.dependants {
		for _, pc := range sites {
			pc.site.listed = 0
			pc.forget()
		}
	}
	vm.dependants = nil
	vm.discardIf(func(*unit) bool { return true })
	vm.shared.empty()
}

// looksIn reports whether the case could depend on the dict of a class.
func (c *attrCase) looksIn(d *object.Dict) bool {
	owns := func(cls *object.Type) bool { return cls.Dict() == d }
	return slices.ContainsFunc(c.holder.Type().MRO, owns) || c.holder.Kind() == object.KindType && slices.ContainsFunc(c.holder.Class().MRO, owns)
}

// forget empties pc's cache. Its counters and what it has observed stay.
func (pc *instr) forget() {
	s := pc.site
	clear(s.cases)
	s.cases, s.altShape = s.cases[:0], nil
	switch {
	case pc.src.Op == bytecode.CallSuper:
		pc.k = nothing
		return
	case pc.src.Op.IsCall() && pc.form() != opCallClass:
		return // its form does not rely on the cache
	case pc.b != constant:
		pc.k = nothing
	}
	pc.become(coldForms[pc.src.Op])
	pc.shape, pc.value = nil, nil
}

// Sweep implements object.Engine.
func (vm *VM) Sweep(reached func(Value) bool) {
	for key, sites := range vm.dependants {
		sites = slices.DeleteFunc(sites, func(pc *instr) bool {
			s := pc.site
			stale := key.namespace != nil && !reached(key.namespace.Value()) || !reached(s.owner.Value())
			if stale || slices.ContainsFunc(s.cases, func(c attrCase) bool { return !reached(c.holder) }) {
				pc.forget()
			}
			if stale {
				s.listed &^= vm.listingOf(s, key.namespace)
			}
			return stale
		})
		if vm.dependants[key] = sites; len(sites) == 0 {
			delete(vm.dependants, key)
		}
	}
	clear(vm.shared.entries)
	vm.evaluated = nil
	vm.sweepUnits(reached)
	maps.DeleteFunc(vm.guarded, func(key binding, _ int) bool { return !reached(key.namespace.Value()) })
	vm.observed = slices.DeleteFunc(vm.observed, func(p *proto) bool {
		for i := range p.instrs {
			if s := p.instrs[i].site; s != nil && s.seen != nil {
				s.seen.Sweep(reached)
			}
		}
		if reached(p.Value()) {
			return false
		}
		p.observedAt = 0
		return true
	})
}
