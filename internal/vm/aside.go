package vm

import (
	"slices"

	"github.com/coil/coil/internal/object"
)

// This file has what a suspended generator keeps beside its slots.
//
// A state keeps only the registers that will be read again. But a variable in scope is a reference even
// if it never is, and dropping it could finalise something early. So while any object is watched, the
// released variables are kept aside.

// releasedBy returns the offsets of the variables that may be bound in state s, and that it does not keep.
func (p *proto) releasedBy(s *state) []int32 {
	if s.released == nil {
		pc := p.index(s.pc)
		s.released = []int32{}
		for reg := range p.bindings().Held(pc).All() {
			offset := reg * object.ValueSize
			if p.Code.InScope(reg, pc) && !slices.Contains(s.live, offset) {
				s.released = append(s.released, offset)
			}
		}
		s.keepsAll = len(s.released) == 0
	}
	return s.released
}

// mayReachWatched reports whether v is more than a number or a text. It may be nothing.
func mayReachWatched(v Value) bool {
	return !v.IsNothing() && !v.IsShared() && (v.Kind() == object.KindOther || v.Kind() > object.KindBytes) && v.Kind() != object.KindRange
}

// setAside keeps the variables that g releases as f suspends in state s.
func (vm *VM) setAside(f *frame, g *object.Generator, s *state) {
	released := f.proto.releasedBy(s)
	x := g.PeekExtra()
	if x == nil {
		if !slices.ContainsFunc(released, func(offset int32) bool { return mayReachWatched(*at(f.regs, offset)) }) {
			return
		}
		x = g.Extra(&vm.Thread)
	}
	if cap(x.Aside) < len(released) {
		vm.Charge(len(released) * object.ValueSize)
		x.Aside = make([]Value, len(released))
	}
	clear(x.Aside[min(len(released), len(x.Aside)):])
	x.Aside, x.AsideState = x.Aside[:len(released)], g.State
	for i, offset := range released {
		x.Aside[i] = *at(f.regs, offset)
	}
}

// takeBack gives f, which has just been restored in state s, what its generator kept beside its slots.
func (vm *VM) takeBack(f *frame, s *state) {
	x := f.gen.PeekExtra()
	if x != nil && x.AsideState != f.gen.State { // it went on from a parked frame
		x.DropAside()
	}
	if x == nil || len(x.Aside) == 0 {
		if vm.Watching != 0 { // or the next suspension would keep whatever these registers happen to hold
			for _, offset := range f.proto.releasedBy(s) {
				*at(f.regs, offset) = nothing
			}
		}
	} else {
		for i, v := range x.Aside {
			*at(f.regs, f.proto.releasedBy(s)[i]), x.Aside[i] = v, nothing
		}
		x.Aside = x.Aside[:0]
	}
	if x == nil {
		return
	}
	if x.Frame != nil {
		f.attach(x.Frame)
		x.Frame = nil
	}
	if saved := savedHoldings(f.gen); len(saved) > 0 {
		f.beginHolding()
		f.holdings = append(f.holdings, saved...)
		x.Holdings.(*holdings).clear()
	}
}

// stow gives g what f, which is about to suspend, has beside its registers.
func (vm *VM) stow(f *frame, g *object.Generator) {
	if f.exit&hasLoans != 0 {
		vm.releaseLoans(f)
	}
	if f.exit&hasObject != 0 {
		g.Extra(&vm.Thread).Frame, f.object.Activation = f.object, g
		f.object = nil
	}
	if f.exit&holds != 0 && len(f.holdings) > 0 {
		x := g.Extra(&vm.Thread)
		if x.Holdings == nil {
			x.Holdings = new(holdings)
		}
		saved := x.Holdings.(*holdings)
		*saved = append(*saved, f.holdings...)
		f.holdings.clear()
	}
	f.exit &^= hasDuties
}

func savedHoldings(g *object.Generator) holdings {
	if x := g.PeekExtra(); x != nil && x.Holdings != nil {
		return *x.Holdings.(*holdings)
	}
	return nil
}
