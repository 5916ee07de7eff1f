package vm

import (
	"cmp"
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file finalises a watched object when its last register lets go of it, which is where CPython's
// reference count would reach zero. There are no counts on objects in general, and code that meets no
// watched object runs none of this. docs/lifetimes.md has examples.
//
// When a watched object lands in a register, the frame records a holding, and hooks are put on the
// instructions that can read that register or see it die. They stay, and cost other frames one test.
//
// Invariants:
//
//  1. An owned object is referred to only by registers that have a holding, and by the parts of other
//     owned objects. Whatever might make another reference, in escape.go, disowns it first.
//  2. An object that is tracked but not owned decides nothing. Losing sight of it is a hint that a
//     collection may find something, so a mistake about it makes clean-up late and never early.
//  3. What is decided here follows from the bytecode and the values alone, so it is the same in every tier.

// A holding is one register's reference to a tracked object.
type holding struct {
	reg   int32 // or inFlight
	reads int32
	value Value
	owned *owned // nil if it never was
	// quiet says that the object is known to be held elsewhere, so that this reference ending is no hint.
	quiet bool
}

// inFlight is the register of a holding while the instruction being executed has the object. The next
// hook looks for where it has landed.
const inFlight = -1

// owned counts the references to an owned object.
type owned struct {
	value   Value
	holders int
	parts   []*owned // of an adapter: the iterators inside it
}

const (
	// maxReads is how often a register is read before its object is left to a collection, which that
	// much work helps to pay for. A hot loop then runs in its quick forms again.
	maxReads = 1024
	// maxInFlight bounds the hints that a long builtin gathers from its call-backs.
	maxInFlight = 8
)

type holdings []holding

func (list *holdings) clear() {
	clear(*list)
	*list = (*list)[:0]
}

// Trace implements object.GenExtra's Holdings.
func (list *holdings) Trace(w *object.Walker) { traceHoldings(w, *list) }

func traceHoldings(w *object.Walker, list holdings) {
	for _, h := range list {
		if h.isOwned() {
			w.Add(h.value)
		}
	}
}

func (h *holding) isOwned() bool { return h.owned != nil && h.value.IsOwned() }

// byRegister puts those in flight last. They are released from the last, as CPython pops its stack.
func byRegister(a, b holding) int { return cmp.Compare(uint32(a.reg), uint32(b.reg)) }

// plain returns v without the word that a cursor keeps in it.
func plain(v Value) Value { return v.Pointer().Value() }

func (f *frame) beginHolding() {
	if f.resume = 0; f.exit&holds == 0 {
		f.exit |= holds
		f.hinted, f.wrapper, f.finishing = false, bytecode.None, nil
	}
}

// holdingOf returns the holding of a register, or nil.
func (f *frame) holdingOf(reg int32) *holding {
	for i := range f.holdings {
		if f.holdings[i].reg == reg {
			return &f.holdings[i]
		}
	}
	return nil
}

// hold records that a register of f, which is about to execute instruction pc, has the object of source.
func (vm *VM) hold(f *frame, pc int, reg int32, source holding) {
	f.beginHolding()
	local := f.proto.Code.LocalAt(reg, pc)
	if local != nil && local.Shared { // a closure can read it unseen
		source.value.SetOwned(false)
	}
	if source.owned != nil {
		source.owned.holders++
	}
	f.holdings = append(f.holdings, holding{reg: reg, value: source.value, owned: source.owned, quiet: source.quiet && local == nil})
	vm.hookUses(f.proto, pc, reg)
}

// launch gives an object to the instruction that f is executing.
func (vm *VM) launch(f *frame, source holding) {
	if f.proto == &noCode { // Go has it
		source.value.SetOwned(false)
		vm.hinted = true
		return
	}
	vm.expect(f)
	if !source.isOwned() && len(f.holdings) > maxInFlight && f.holdings[len(f.holdings)-maxInFlight].reg == inFlight {
		f.hinted = f.hinted || !source.quiet
		return
	}
	if source.owned != nil {
		source.owned.holders++
	}
	f.holdings = append(f.holdings, holding{reg: inFlight, value: source.value, owned: source.owned, quiet: source.quiet})
}

// expect has f reviewed after the instruction that it is executing.
func (vm *VM) expect(f *frame) {
	f.beginHolding()
	f.finishing = f.pc
	for next := range f.proto.Code.Successors(f.proto.index(f.pc)) {
		vm.hookAt(f.proto, next)
	}
}

// hint asks for a collection after the instruction that f is executing.
func (vm *VM) hint(f *frame) {
	if f.proto == &noCode {
		vm.hinted = true
		return
	}
	vm.expect(f)
	f.hinted = true
}

// isLastOf reports whether h, the holding of a temporary, is all that f knows to keep its object alive.
func (f *frame) isLastOf(h holding) bool {
	return !h.quiet && !slices.ContainsFunc(f.holdings, func(other holding) bool {
		return other.value == h.value && other.reg != h.reg && other.reg != inFlight
	})
}

// giveAway ends the holding of an argument of f's call, which the callee has taken over. As on CPython,
// the argument is then the callee's alone.
func (f *frame) giveAway(h holding) {
	*f.reg(h.reg) = object.None
	inFlightToo := true
	f.holdings = slices.DeleteFunc(f.holdings, func(other holding) bool {
		ends := other.value == h.value && (other.reg == h.reg || other.reg == inFlight && inFlightToo)
		if ends && other.reg == inFlight {
			inFlightToo = false
		}
		if ends && other.owned != nil {
			other.owned.holders--
		}
		return ends
	})
}

// own starts counting the references to a new object.
func own(v Value) holding {
	v.SetOwned(true)
	return holding{reg: inFlight, value: v, owned: &owned{value: v}}
}

// Born implements object.Engine.
func (vm *VM) Born(v Value) {
	vm.urgency.noteBirth(v)
	if f := vm.frame; f != vm.bottom && f.pc.src.Op.IsCall() && makesFresh(f, v) {
		for i := range f.holdings { // the layers of a file are born from the inside out
			if h := &f.holdings[i]; h.reg == inFlight && h.value != v && h.isOwned() {
				h.value.SetOwned(false)
				h.quiet = true
			}
		}
		vm.launch(f, own(v))
		return
	}
	vm.launch(vm.frame, holding{value: v})
}

// hookUses hooks the instructions from pc on that read reg, and the first ones at which it may no longer
// hold what it does now.
func (vm *VM) hookUses(p *proto, pc int, reg int32) {
	code, bound := p.Code, p.bindings()
	if p.followed == nil {
		p.followed = map[int32][]bool{}
	}
	followed := p.followed[reg]
	if followed == nil {
		vm.Charge(len(code.Instrs))
		followed = make([]bool, len(code.Instrs))
		p.followed[reg] = followed
	}
	if followed[pc] {
		return
	}
	followed[pc] = true
	for pending := []int{pc}; len(pending) > 0; vm.Fuel-- {
		pc, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if !onlyAdvances(code, pc) {
			for read := range code.Reads(pc) {
				if read == reg {
					vm.hookAt(p, pc)
				}
			}
		}
		overwritten := code.Writes(pc, reg)
		for next := range code.Successors(pc) {
			held := bound.Held(next).Has(reg)
			if overwritten || !held {
				vm.hookAt(p, next)
			}
			if held && !followed[next] && (!overwritten || code.MayKeep(pc, next, reg)) {
				followed[next], pending = true, append(pending, next)
			}
		}
	}
}

// hookAt hooks an instruction, and takes apart any superinstruction that would pass over it.
func (vm *VM) hookAt(p *proto, i int) {
	if pc := &p.instrs[i]; pc.op == opHooked && pc.site.hooks&accounting != 0 {
		return
	}
	vm.addHook(p, &p.instrs[i], accounting)
	if !onlyAdvances(p.Code, i) {
		for reg := range p.Code.Reads(i) {
			p.instrs[i].site.reads |= 1 << (reg & 31)
		}
	}
	for before := max(i-longestFusion+1, 0); before < i; before++ {
		p.instrs[before].unfuse()
	}
}

// account is the hook. It returns the instr to go on with if it has done the work of pc, and otherwise nil.
func (vm *VM) account(pc *instr) *instr {
	f := vm.frame
	if f.onlyWaits(pc) {
		return nil
	}
	f.pc = pc
	if vm.review(f); vm.Stopped() != nil {
		return vm.fail(vm.Stopped())
	}
	if len(f.holdings) == 0 {
		f.exit &^= holds
		return nil
	}
	return vm.handOn(f, pc)
}

// onlyOneWaits is the quick path of onlyWaits, for a loop that drives one object and is past maxReads.
func (f *frame) onlyOneWaits(s *site) bool {
	if len(f.holdings) != 1 || f.finishing != nil {
		return false
	}
	h := &f.holdings[0]
	return h.reads > maxReads && s.held>>uint32(h.reg)&1 != 0 && f.reg(h.reg).Pointer() == h.value.Pointer()
}

// onlyWaits reports whether every holding of f is still in place at pc, which reads none that is followed.
func (f *frame) onlyWaits(pc *instr) bool {
	if f.finishing != nil || len(f.holdings) == 0 {
		return false
	}
	held := f.proto.bindings().Held(f.proto.index(pc))
	pc.site.held = uint32(held[0])
	for i := range f.holdings {
		h := &f.holdings[i]
		if h.reg == inFlight || f.reg(h.reg).Pointer() != h.value.Pointer() || !held.Has(h.reg) ||
			h.reads <= maxReads && pc.site.reads>>(h.reg&31)&1 != 0 {
			return false
		}
	}
	return true
}

// onlyAdvances reports whether an instruction takes the next item of a loop, which gives away nothing of
// its iterator. An async loop does so with a copy.
func onlyAdvances(code *bytecode.Code, pc int) bool {
	isAsyncNext := func(in bytecode.Instr) bool { return in.Op == bytecode.YieldFrom && in.X == bytecode.DelegateAsyncNext }
	in := code.Instrs[pc]
	return in.Op == bytecode.ForNext || isAsyncNext(in) || in.Op == bytecode.Move && isAsyncNext(code.Instrs[pc+1])
}

// review brings f's holdings up to date after an instruction, and finalises what that has left without any.
func (vm *VM) review(f *frame) {
	pc := f.proto.index(f.pc)
	held := f.proto.bindings().Held(pc)
	var buffer [4]holding
	ended, moved := buffer[:0], f.wrapper != bytecode.None
	f.holdings = slices.DeleteFunc(f.holdings, func(h holding) bool {
		if h.reg != inFlight && held.Has(h.reg) && f.reg(h.reg).Pointer() == h.value.Pointer() {
			return false
		}
		ended, moved = append(ended, h), true
		return true
	})
	if moved {
		for _, h := range f.holdings { // its register may have been written with the same object
			vm.hookUses(f.proto, pc, h.reg)
		}
		vm.findLanded(f, pc, ended)
	}
	slices.SortStableFunc(ended, byRegister)
	for _, h := range slices.Backward(ended) {
		if !vm.release(h) && !slices.ContainsFunc(f.holdings, func(other holding) bool { return other.value == h.value }) {
			if !vm.guardGlobals(f, h) {
				f.hinted = true
				vm.noteDrop(h.value)
			}
		}
	}
	if f.hinted {
		f.hinted = false
		vm.followHint(vm.siteOf(f.proto, f.pc))
	}
	f.finishing = nil
}

// findLanded gives a holding to each register that has a tracked object and none yet.
func (vm *VM) findLanded(f *frame, pc int, ended []holding) {
	bound := f.proto.bindings()
	valid := bound.Valid(pc)
	for reg := range bound.Held(pc).All() {
		v := *f.reg(reg)
		wraps := reg == f.wrapper && mayReachWatched(v)
		if wraps {
			v.Track()
		}
		if !v.IsTracked() || f.holdingOf(reg) != nil || f.pc.src.Op == bytecode.YieldFrom && f.pc.src.B == reg && onlyAdvances(f.proto.Code, pc) {
			continue
		}
		v = plain(v)
		if i := slices.IndexFunc(ended, func(h holding) bool { return h.reg == inFlight && h.value == v }); i >= 0 {
			vm.hold(f, pc, reg, ended[i])
		} else if wraps || valid.Has(reg) && matters(v) {
			v.SetOwned(false)
			vm.hold(f, pc, reg, holding{value: v, quiet: !wraps})
		}
	}
	f.wrapper = bytecode.None
}

// matters reports whether dropping a tracked object could still finalise anything.
func matters(v Value) bool {
	return v.NeedsFinalizing() || v.Type().Flags&object.Heap != 0 || !isGenerator(v) && v.Type().Lookup(nameDel).IsNothing() ||
		isGenerator(v) && v.Generator().Status != object.Finished
}

func isGenerator(v Value) bool { return isResumable(v) || v.Kind() == object.KindAsyncGenerator }

// release ends a holding. It reports false if that is a hint.
func (vm *VM) release(h holding) (settled bool) {
	o := h.owned
	if o != nil {
		o.holders--
	}
	if o == nil || !o.value.IsOwned() {
		if o != nil {
			o.disownParts()
		}
		return h.quiet || !matters(h.value)
	}
	if o.holders > 0 {
		return true
	}
	settled = true
	for dead := []*owned{o}; len(dead) > 0; dead = dead[1:] {
		o := dead[0]
		o.value.SetOwned(false)
		// An instance may have been the last to hold others.
		settled = settled && o.value.Type().Flags&object.Heap == 0
		vm.finalize(o.value)
		for _, part := range o.parts {
			if part.holders--; !part.value.IsOwned() {
				settled = false
			} else if part.holders == 0 {
				dead = append(dead, part)
			}
		}
	}
	return settled
}

// disownParts follows from o having been disowned: nobody will know when it lets go of them.
func (o *owned) disownParts() {
	for pending := o.parts; len(pending) > 0; pending = pending[1:] {
		pending[0].value.SetOwned(false)
		pending, pending[0].parts = append(pending, pending[0].parts...), nil
	}
	o.parts = nil
}

// disown is for when a script gets at the variables of f by other means.
func (f *frame) disown() {
	if f.exit&holds != 0 {
		disownAll(f.holdings)
	}
}

func disownAll(list holdings) {
	for _, h := range list {
		h.value.SetOwned(false)
	}
}

// leaveVariablesTo disowns what a frame object is keeping of f.
func (f *frame) leaveVariablesTo(o *object.Frame) {
	for _, h := range f.holdings {
		if slices.Contains(o.Variables, h.value) {
			h.value.SetOwned(false)
		}
	}
}

// releaseAll ends the holdings of f, which is about to be popped, from the last variable to the first as
// CPython does. What may have been given up goes to the caller, whose variables are still roots.
func (vm *VM) releaseAll(f *frame) {
	slices.SortStableFunc(f.holdings, byRegister)
	hinted := f.hinted
	for last := len(f.holdings) - 1; last >= 0; last = len(f.holdings) - 1 {
		h := f.holdings[last]
		f.holdings[last], f.holdings = holding{}, f.holdings[:last]
		switch {
		case vm.release(h):
		case h.reg != inFlight && int(h.reg) < len(f.proto.Code.Params) && h.value.IsTracked():
			vm.launch(f.prev, holding{value: h.value}) // most likely it has the object too
		default:
			hinted = true
			vm.noteDrop(h.value)
		}
	}
	if hinted {
		vm.hint(f.prev)
	}
	f.exit &^= holds
}
