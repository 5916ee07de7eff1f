package vm

import (
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit"
	"github.com/coil/coil/internal/object"
)

// This file has what the VM learns about running code: for its own caches, and for a tier above it.
//
// Calls and loop turns are always counted. The operands of other instrs are sampled, so that the quick
// forms record nothing: each time that a function's counts have grown fourfold, a hook is put on its
// instrs for their next few executions.

// site is what one instr has seen.
type site struct {
	turns    uint64        // of a loop
	altShape *object.Shape // see the opcodes that use it
	cases    []attrCase    // one for each kind of receiver, up to maxCases
	owner    *proto
	name     *object.Str // of the global or attribute
	text     *textSite   // of a Format or Concat

	seen  *jit.Seen // nil until it is sampled
	entry *entry

	polymorphic bool // it has had more kinds of receiver than cases, or several native callees
	sampled     bool
	// It had its first so many samples in so many occasions after the count was since. Those are the turns of the loop
	// that it is in, or else the calls of its function.
	taken          uint8
	since, takenBy uint32
	loop           *site

	reads   uint32 // the registers that an accounted instr reads, modulo 32
	held    uint32 // which of the first 32 are bytecode.Bound.Held there, once that has been asked
	form    opcode // while the instr is opHooked
	hooks   hookSet
	samples uint8 // how many more executions to observe
	misses  uint8 // chooses the case to replace
	inVain  uint8 // how many collections in a row its hints have led to, that found nothing
	listed  listing
}

const siteSize = int(unsafe.Sizeof(site{}))

// hookSet says what must happen before an instr executes.
type hookSet uint8

const (
	observing  hookSet = 1 << iota
	accounting         // see ownership.go
	entering           // see tier.go
)

const (
	firstHeat       = 4096 // calls and loop turns, before a function is first observed
	samplesEachTime = 16
)

func (vm *VM) siteOf(p *proto, pc *instr) *site {
	if pc.site == nil {
		vm.Charge(siteSize)
		pc.site = &site{owner: p}
		p.sites++
	}
	return pc.site
}

func (vm *VM) addHook(p *proto, pc *instr, hook hookSet) {
	s := vm.siteOf(p, pc)
	if pc.op != opHooked {
		s.form, pc.op = pc.op, opHooked
	}
	s.hooks |= hook
}

func (pc *instr) removeHook(hook hookSet) {
	if pc.site.hooks &^= hook; pc.site.hooks == 0 {
		pc.op = pc.site.form
	}
}

// runHooks returns the instr to execute, which is pc unless a hook did its work, and in what form.
func (vm *VM) runHooks(pc *instr) (*instr, opcode) {
	if f, s := vm.frame, pc.site; s.hooks == accounting && (f.exit&holds == 0 || f.onlyOneWaits(s)) {
		return pc, s.form
	}
	if s := pc.site; s.hooks&entering != 0 {
		address := s.entry.ready
		if address == 0 && s.hooks == entering && s.entry.waits() {
			return pc, s.form
		}
		if address == 0 || vm.frame.exit&holds != 0 || vm.Scheduler != nil {
			address = vm.addressAt(pc)
		}
		if address != 0 {
			return vm.runInterpreterHooks(vm.runMachine(address, pc))
		}
	}
	return vm.runInterpreterHooks(pc)
}

// runInterpreterHooks is runHooks for an instr that is not to be left to machine code.
func (vm *VM) runInterpreterHooks(pc *instr) (*instr, opcode) {
	if pc.op != opHooked {
		return pc, pc.op
	}
	s, f := pc.site, vm.frame
	observed := s.hooks&observing != 0
	if observed {
		vm.takeSample(pc)
	}
	if f.exit&holds != 0 && s.hooks&accounting != 0 && !f.onlyOneWaits(s) {
		if next := vm.account(pc); next != nil {
			return next, opReload
		}
	}
	if form := pc.form(); observed && hidesSample(form) {
		return pc, opcodes[form].first
	}
	return pc, pc.form()
}

// hidesSample reports whether a superinstruction passes over an instr that is sampled.
func hidesSample(form opcode) bool {
	return form == opAddShared || form == opSubShared || form == opBumpShared || form == opReturnShared || form == opBuildTupleReturn
}

// heat returns how often p was entered or went round a loop.
func (p *proto) heat() uint64 {
	heat := p.calls
	for _, loop := range p.loops {
		heat += loop.turns
	}
	return heat
}

// noteRecentHeat begins to observe whichever functions near the top of the stack it is time to. The frames past
// the top still say what they ran last, which finds the functions that are never there at a poll.
func (vm *VM) noteRecentHeat() {
	const below, above = 3, 2
	f := vm.frame
	for range above {
		if f.next != nil && f.next.proto != nil {
			f = f.next
		}
	}
	for ; f != vm.bottom && f.depth+below >= vm.frame.depth && !vm.genericOnly; f = f.prev {
		if p := f.proto; p.heat() >= max(vm.tier.firstHeat(), 4*p.observedAt) && vm.Scheduler == nil {
			vm.observe(p)
		}
	}
}

// observe has the next few executions of p's instrs sampled.
func (vm *VM) observe(p *proto) {
	if p.observedAt == 0 {
		vm.observed = append(vm.observed, p)
	}
	p.observedAt = max(p.heat(), 1)
	vm.addEntries(p)
	var loops []*instr // around the instr, the innermost last
	for i := len(p.Code.Instrs) - 1; i >= 0; i-- {
		pc := &p.instrs[i]
		loops = slices.DeleteFunc(loops, func(loop *instr) bool { return int(loop.src.D) > i })
		isLoop := pc.src.Op == bytecode.Loop || pc.src.Op == bytecode.ForNext
		if jit.Samples(pc.src.Op) || hidesSample(pc.form()) {
			vm.sample(p, pc, samplesEachTime)
		} else if !isLoop {
			continue
		}
		if s := pc.site; s.taken == 0 {
			if len(loops) > 0 {
				s.loop = loops[len(loops)-1].site
			}
			s.since = s.occasions()
		}
		if isLoop && (len(loops) == 0 || pc.src.Op == bytecode.ForNext || loops[len(loops)-1].src.D != pc.src.D) {
			loops = append(loops, pc)
		}
	}
}

func (vm *VM) sample(p *proto, pc *instr, times uint8) {
	vm.addHook(p, pc, observing)
	pc.site.samples = max(pc.site.samples, times)
}

func (vm *VM) seenAt(p *proto, pc *instr) *jit.Seen {
	s := vm.siteOf(p, pc)
	if s.seen == nil {
		vm.Charge(seenSize)
		s.seen, p.seen = new(jit.Seen), p.seen+1
	}
	return s.seen
}

const seenSize = int(unsafe.Sizeof(jit.Seen{}))

func (vm *VM) takeSample(pc *instr) {
	f, s, in := vm.frame, pc.site, pc.src
	if s.samples--; s.samples == 0 {
		pc.removeHook(observing)
	}
	if !jit.Samples(in.Op) {
		return
	}
	seen := vm.seenAt(f.proto, pc)
	s.sampled, f.proto.sampled = true, true
	if s.taken < samplesEachTime {
		s.taken, s.takenBy = s.taken+1, s.occasions()-s.since
	}
	switch {
	case in.Op.IsCall():
		vm.sampleCall(seen, f, in)
	case in.Op == bytecode.Start && f.isFreshDelegate():
		seen.Destinations |= 1 << jit.Delegated
	case in.Op == bytecode.Return && f.exit&resumed != 0 && f.gen.Parent != nil:
		seen.Destinations |= 1 << jit.Linked
	case in.Op == bytecode.Start || in.Op == bytecode.Yield || in.Op == bytecode.Return:
		if seen.Destinations |= 1 << (f.exit & (exitKinds | resumed)); f.use == unpacked {
			seen.Destinations |= 1 << jit.Unpacked
		}
		if in.Op == bytecode.Return {
			seen.Kinds[0] |= 1 << f.in(in.A).Kind()
		}
		if f.exit&hasLoans != 0 && slices.ContainsFunc(f.proto.Code.Locals, func(l bytecode.Local) bool { return l.Shared }) {
			seen.Failures = jit.TooManyFailures
		}
	default:
		vm.sampleOperands(seen, f, in)
	}
}

func (vm *VM) sampleOperands(seen *jit.Seen, f *frame, in *bytecode.Instr) {
	info, n := in.Op.Info(), 0
	operands := [...]int32{in.A, in.B, in.C}
	for i, kind := range [...]bytecode.Kind{info.A, info.B, info.C} {
		if kind != bytecode.In && kind != bytecode.Read && kind != bytecode.Update && kind != bytecode.Update2 && (kind != bytecode.ReadRun || in.C == 0) {
			continue
		}
		v := f.in(operands[i])
		if v.IsNothing() {
			return
		}
		if seen.Kinds[n] |= 1 << v.Kind(); n == 0 && (v.Kind() == object.KindInstance || v.Kind() == object.KindOther) {
			seen.Met(v.Type().Value())
		} else if in.Op == bytecode.ForNext && v.Kind() == object.KindGenerator {
			vm.sampleResumed(seen, v.Generator())
		}
		n++
	}
	switch table, key := in.A, in.B; in.Op {
	case bytecode.ForNext:
		if cursor := *f.reg(in.A); cursor.Kind() == object.KindDict {
			seen.Dicts |= 1 << object.PartOfCursor(cursor)
		} else if cursor.Type() == object.EnumerateType {
			seen.Kinds[1] |= 1 << (*object.Enumerator)(unsafe.Pointer(cursor.Pointer())).Items.From.Kind()
		} else if cursor.Type() == object.ZipType {
			for i, source := range (*object.Zipper)(unsafe.Pointer(cursor.Pointer())).Sources {
				if seen.Kinds[min(i+1, 2)] |= 1 << source.From.Kind(); i == 2 {
					seen.ManyTargets = true
					break
				}
			}
		}
	case bytecode.LoadItem, bytecode.StoreItem, bytecode.Compare, bytecode.JumpIfCompare, bytecode.JumpUnless:
		switch in.Op {
		case bytecode.LoadItem:
			table, key = in.B, in.C
		case bytecode.Compare:
			table, key = in.C, in.B
		case bytecode.JumpIfCompare, bytecode.JumpUnless:
			table, key = in.B, in.A
		}
		if d := f.in(table); d.Type().Layout == object.DictType {
			seen.LookedIn(d.Dict(), f.in(key))
		} else if index := f.in(key); index.IsInt() && index.Int() < 0 {
			seen.Negative = true
		}
	}
}

func (vm *VM) sampleCall(seen *jit.Seen, f *frame, in *bytecode.Instr) {
	all := f.callRegisters(in)
	if f.reg(in.B).IsNothing() {
		seen.Pairs |= jit.WithoutSelf
	} else {
		seen.Pairs |= jit.WithSelf
	}
	for i, v := range all {
		seen.Kinds[min(i, 2)] |= 1 << v.Kind()
	}
	switch callee := all[0]; callee.Kind() {
	case object.KindFunction:
		vm.sampleCallee(seen, callee.Function())
	case object.KindBoundMethod:
		if inner := callee.BoundMethod().Func; isFunction(inner) {
			vm.sampleCallee(seen, inner.Function())
		}
	case object.KindInstance:
		seen.Met(callee.Type().Value())
	case object.KindType, object.KindBuiltin, object.KindNativeMethod:
		if seen.Met(callee); len(all) > 1 && isResumable(all[1]) && callee.Kind() != object.KindType {
			vm.sampleResumed(seen, all[1].Generator())
		} else if len(all) > 2 && all[1].Kind() == object.KindDict {
			seen.LookedIn(all[1].Dict(), all[2])
		} else if len(all) > 1 && all[1].Kind() == object.KindInstance {
			seen.Argument = all[1].Type().Value()
		} else if i := slices.IndexFunc(all, isFunction); i > 0 {
			vm.sampleCallee(seen, all[i].Function())
		}
	}
}

func (vm *VM) sampleResumed(seen *jit.Seen, root *object.Generator) {
	seen.Chained = seen.Chained || root.Leaf != nil
	vm.sampleCallee(seen, leafOf(root).Func)
}

// sampleCallee records a function that is about to be entered. It may be inlined, so it is observed too.
func (vm *VM) sampleCallee(seen *jit.Seen, fn *object.Function) {
	seen.Entered(fn.Proto)
	seen.HasExtra = seen.HasExtra || fn.PeekExtra() != nil
	if p := protoOf(fn); p.observedAt == 0 && p.start != nil && p.heat() >= firstHeat/8 && vm.tier.mode != JITOff {
		vm.observe(p)
	}
}

func (s *site) occasions() uint32 {
	if s.loop != nil {
		return uint32(s.loop.turns)
	}
	return uint32(s.owner.calls)
}

// share estimates how often s runs on each of its occasions. For a loop that is how many turns it takes.
func (s *site) share(isLoop bool) float32 {
	const usualTurns, mostTurns = 8, 32
	occasions := float32(s.takenBy)
	switch {
	case isLoop && s.entry != nil && s.entry.attempts > 0: // machine code has not been counting
		return usualTurns
	case isLoop:
		return min(float32(s.turns)/(float32(s.occasions())+1), mostTurns)
	case s.taken < samplesEachTime:
		occasions = float32(s.occasions() - s.since)
	}
	return min(float32(s.taken+1)/(occasions+1), 1)
}

// Feedback is what is known of one instruction.
type Feedback struct {
	Form        string
	Turns       uint64
	Kinds       [3]jit.KindSet
	Receivers   int            // how many kinds of receiver its cache has
	Callee      *bytecode.Code // the last one
	Polymorphic bool
}

// FeedbackOf returns how often fn's code was entered, and the feedback for each of its instructions.
func FeedbackOf(fn *object.Function) (calls uint64, feedback []Feedback) {
	p := protoOf(fn)
	for i := range max(len(p.instrs)-1, 0) {
		pc := &p.instrs[i]
		f := Feedback{Form: pc.form().String()}
		if s := pc.site; s != nil {
			f.Turns, f.Receivers, f.Polymorphic = s.turns, len(s.cases), s.polymorphic
			if seen := s.seen; seen != nil {
				f.Kinds, f.Polymorphic = seen.Kinds, f.Polymorphic || seen.ManyCallees || len(seen.Callees) > 1
				for _, callee := range seen.Callees {
					f.Callee = callee.Code
				}
			}
		}
		feedback = append(feedback, f)
	}
	return p.calls, feedback
}

// firstRun executes an instr that will have a cache if it runs again.
func (vm *VM) firstRun(pc *instr) *instr {
	p, in := vm.frame.proto, pc.src
	if in.Op == bytecode.Concat {
		vm.studyConcat(p, pc)
	}
	pc.become(coldForms[in.Op])
	return vm.generic(pc)
}

// namedSite returns the site of an instr of the current frame that names a global or an attribute.
func (vm *VM) namedSite(pc *instr) *site {
	if pc.site != nil && pc.site.name != nil {
		return pc.site
	}
	p, in := vm.frame.proto, pc.src
	s := vm.siteOf(p, pc)
	switch info := in.Op.Info(); {
	case info.A == bytecode.NameIndex:
		s.name = p.names[in.A]
	case info.B == bytecode.NameIndex:
		s.name = p.names[in.B]
	default:
		s.name = p.names[in.C]
	}
	return s
}
