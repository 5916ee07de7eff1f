package vm

import (
	"errors"
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit"
	"github.com/coil/coil/internal/object"
)

// This file decides what becomes machine code and when, and when that is given up. It goes by counts alone,
// so that runs repeat.

// JITMode says how eagerly code is compiled.
type JITMode uint8

// The modes.
const (
	JITOff  JITMode = iota
	JITAuto         // the default
	JITAlways
	JITUnsteady // as JITAlways, and guards that hold fail now and then
)

// A TierObserver is told what the machine-code tier does. It must not run Python code.
type TierObserver interface {
	Compiled(unit *jit.Unit)
	// Refused is for a request that is not made again, unless its function grows much hotter.
	Refused(request jit.Request, why error)
	// Rebound comes just before Discarded, if a change to that name is the reason.
	Rebound(name string)
	// Discarded comes while the unit is still whole, with those of its exits that were taken. If none is to
	// blame, something that it relied on has changed or died.
	Discarded(unit *jit.Unit, taken []*jit.Exit, blamed bool)
}

type tier struct {
	mode     JITMode
	observer TierObserver
	hasty    bool         // see CompileHastily
	machine  *jit.Machine // nil until something is compiled
	units    []*unit
	reliant  map[jit.Binding][]*unit
	volatile map[jit.Binding]int // how many units each has cost
}

// entry is an instr at which machine code may be entered.
type entry struct {
	units     [2]*unit // for a frame with no holdings, and for one with some
	ready     uintptr  // the address of the first, once a frame has entered it and while the entry is not resting; or 0
	countdown int      // executions until the next attempt to compile
	reached   int      // executions, as of the end of the countdown
	resting   int      // executions for which its units are not entered
	attempts  int
	barred    bool // for good; otherwise one that has no hook is tried again when its function is next observed
	handsOver bool
}

type unit struct {
	*jit.Unit
	address uintptr // 0 once it is discarded
	pc      *instr
	taken   []*jit.Exit
	knew    []knowledge // by exit: what was known of its instr when it was first taken
	credit  int         // how many more wrong guesses it is worth
}

// The countdowns of a new entry, during which samples are taken. A loop's is the shorter, as its unit may make
// those of its callees needless.
const loopWarmUp, callWarmUp = 400, 1200

// restWithoutRoom spares a loop whose unit cannot have its frames from trying at every turn.
const restWithoutRoom = 64

// UseJIT sets the mode of an interpreter that has not yet run any code. The observer may be nil.
func (vm *VM) UseJIT(mode JITMode, observer TierObserver) {
	vm.tier.mode, vm.tier.observer = mode, observer
}

// CompileHastily has JITAuto compile whatever is warm, whether or not that will pay. Short tests then get
// the code that long runs do, from settled feedback.
func (vm *VM) CompileHastily() { vm.tier.hasty = true }

// firstHeat returns the calls and loop turns before a function is first observed.
func (t *tier) firstHeat() uint64 {
	if t.hasty {
		return 256
	}
	return firstHeat
}

// UsesJIT reports whether hot code becomes machine code.
func (vm *VM) UsesJIT() bool { return vm.tier.mode != JITOff && jit.Available() }

// compiles reports whether machine code may be made and run now. Once there are threads it may not: their
// turns end at polls, which an inlined call does not make.
func (vm *VM) compiles() bool { return vm.tier.mode != JITOff && vm.Scheduler == nil }

// isCompilable reports whether p may be part of a unit. What the compiler works out for a whole function, without
// polling, grows with the square of its length and with its length times its registers.
func (p *proto) isCompilable() bool {
	const mostInstrs, largestArea = 1 << 15, 1 << 23
	n := len(p.Code.Instrs)
	return !p.reusable && n <= mostInstrs && n*p.Code.Registers <= largestArea
}

// addEntries hooks the instrs of p at which it is worth going over to machine code.
func (vm *VM) addEntries(p *proto) {
	if vm.tier.mode == JITOff || vm.Monitor != nil || !p.isCompilable() {
		return
	}
	add := func(i, warmUp int, handsOver bool) {
		if vm.tier.mode >= JITAlways {
			warmUp = 2
		}
		pc := &p.instrs[i]
		s := vm.siteOf(p, pc)
		if s.entry == nil {
			s.entry = &entry{handsOver: handsOver}
		}
		if s.hooks&entering == 0 && !s.entry.barred {
			vm.addHook(p, pc, entering)
			s.entry.countdown, s.entry.reached = warmUp, s.entry.reached+warmUp
		}
	}
	for i, in := range p.Code.Instrs {
		if in.Op == bytecode.Loop || in.Op == bytecode.ForNext {
			add(i, loopWarmUp, false)
		}
	}
	add(0, callWarmUp, false)
	for _, s := range p.states {
		add(p.index(s.pc)+1, callWarmUp, false)
	}
	for _, region := range p.Code.Regions {
		if region.Handler != bytecode.None {
			add(int(region.Handler), callWarmUp, true)
		}
	}
}

// waits counts an execution, if there is nothing else to do for it.
func (e *entry) waits() bool {
	if e.countdown <= 1 || e.resting > 0 || e.units != [2]*unit{} {
		return false
	}
	e.countdown--
	return true
}

// addressAt returns that of unitAt, or 0.
func (vm *VM) addressAt(pc *instr) uintptr {
	u, e := vm.unitAt(pc), pc.site.entry
	if u == nil {
		return 0
	}
	if u == e.units[0] {
		e.ready = u.address
	}
	return u.address
}

// unitAt returns the unit by which the current frame can go on from an entry, or nil.
func (vm *VM) unitAt(pc *instr) *unit {
	f, e := vm.frame, pc.site.entry
	if e.resting > 0 {
		e.resting--
		return nil
	}
	var held jit.Holdings
	which, steady := 0, true
	if f.exit&holds != 0 {
		held, steady = f.steadyHoldings(pc)
		which = 1
	}
	if !steady || !vm.compiles() {
		return nil
	}
	if u := e.units[which]; u != nil && u.Holdings == held {
		return u
	}
	if e.countdown--; e.countdown > 0 || vm.tier.mode == JITAuto && !vm.tier.hasty && !vm.willPay(pc, which == 1) {
		return nil
	}
	if u := e.units[which]; u != nil {
		vm.discard(u, false)
	}
	e.units[which] = vm.compile(pc, held)
	return e.units[which]
}

// willPay reports whether a unit at pc would pay for itself, supposing that it is reached as often again
// as it has been. If not, the entry waits.
func (vm *VM) willPay(pc *instr, holds bool) bool {
	const longestWait = 16384 // with the hook on
	p, e := vm.frame.proto, pc.site.entry
	request := jit.Request{Function: vm.describe(p), PC: p.index(pc)}
	reached, fromMachine := e.reached, false
	if pc == p.start || request.Restores() { // the estimate is for each frame that is pushed
		reached, fromMachine = max(reached, int(p.calls)), uint64(p.machineCalls) > p.calls/4
	}
	needed := jit.Estimate((*describer)(vm), request.Function, request.PC, holds, fromMachine)
	switch missing := needed - max(reached, int(pc.site.turns)); {
	case needed > 0 && (missing <= 0 || e.attempts > 0):
		return true
	case needed > 0 && missing <= longestWait:
		e.countdown = max(missing, loopWarmUp)
		e.reached = reached + e.countdown
	case e.units != [2]*unit{}: // the other one needs the hook
		e.countdown = longestWait
	default:
		if pc.removeHook(entering); needed == 0 && vm.tier.observer != nil {
			vm.tier.observer.Refused(request, jit.ErrUnprofitable)
		}
	}
	return false
}

// steadyHoldings describes the holdings of f, unless its hooks have work to do before pc.
func (f *frame) steadyHoldings(pc *instr) (held jit.Holdings, steady bool) {
	for i := range f.holdings {
		h := &f.holdings[i]
		if h.reg == inFlight || h.reg >= 64 || f.reg(h.reg).Pointer() != h.value.Pointer() {
			return held, false
		}
		if held.Held |= 1 << h.reg; h.reads <= maxReads {
			held.Followed |= 1 << h.reg
		}
	}
	return held, f.finishing == nil && held.Held != 0 && held.Held&^f.proto.bindings().Held(f.proto.index(pc))[0] == 0
}

const (
	maxAttempts = 24
	// maxCode caps all that an interpreter keeps for machine code, as does an eighth of its memory.
	maxCode = 32 << 20
)

func (vm *VM) compile(pc *instr, held jit.Holdings) *unit {
	t, p, e := &vm.tier, vm.frame.proto, pc.site.entry
	e.attempts++
	e.countdown = 1 << (2 * e.attempts)
	if t.mode == JITAuto {
		e.countdown = loopWarmUp * e.attempts
	}
	request := jit.Request{Function: vm.describe(p), PC: p.index(pc), Holdings: held, HandsOver: e.handsOver}
	request.Patient = e.attempts <= 3 && t.mode == JITAuto
	compiled, err := vm.compileWithinLimits(request)
	if errors.Is(err, jit.ErrPremature) {
		return nil
	}
	if err != nil {
		vm.refuse(pc, request, err)
		return nil
	}
	u := &unit{Unit: compiled, address: compiled.Address(), pc: pc, credit: (1 + len(compiled.Sources)/32) << (2 * e.attempts)}
	if compiled.Owner = u; t.mode == JITAuto {
		u.credit = 20 + 8*len(compiled.Sources)*e.attempts // about what compiling again costs
	}
	if t.units = append(t.units, u); pc == p.start && held.Held == 0 {
		p.entry = u.address
	}
	if compiled.Restoring != 0 {
		*p.restoringEntry(request.PC) = compiled.Restoring
	}
	for _, b := range compiled.Bindings {
		t.reliant[b] = append(t.reliant[b], u)
	}
	if t.observer != nil {
		t.observer.Compiled(compiled)
	}
	return u
}

// restoringEntry returns where the state just before instr i keeps its own.
func (p *proto) restoringEntry(i int) *uintptr {
	switch in := &p.Code.Instrs[i-1]; in.Op {
	case bytecode.Start:
		return &p.states[0].onSend
	case bytecode.Yield:
		return &p.states[in.C].onSend
	default:
		return &p.states[in.C].onResult
	}
}

var (
	errNoMachineCode = errors.New("this system does not run machine code")
	errNoRoomForCode = errors.New("there is as much machine code as the memory limit allows")
	errTooFickle     = errors.New("it has been compiled too often")
)

func (vm *VM) compileWithinLimits(request jit.Request) (*jit.Unit, error) {
	t, before, most := &vm.tier, 0, min(vm.Limits.Memory/8, maxCode)
	if t.machine != nil {
		before = t.machine.Size()
	}
	switch {
	case !jit.Available():
		t.mode = JITOff
		return nil, errNoMachineCode
	case int64(before+jit.LargestGrowth) > most || t.machine != nil && t.machine.Mapped() > maxCode:
		return nil, errNoRoomForCode
	case vm.frame.proto.instrs[request.PC].site.entry.attempts > maxAttempts:
		return nil, errTooFickle
	case t.machine == nil:
		t.machine = jit.NewMachine((*describer)(vm), vm.layout())
		t.machine.FailGuards, t.reliant, t.volatile = t.mode == JITUnsteady, map[jit.Binding][]*unit{}, map[jit.Binding]int{}
	}
	compiled, err := t.machine.Compile(request)
	if err == nil && int64(t.machine.Size()) > most {
		t.machine.Discard(compiled)
		compiled, err = nil, errNoRoomForCode
	}
	vm.Charge(t.machine.Size() - before)
	return compiled, err
}

func (vm *VM) refuse(pc *instr, request jit.Request, why error) {
	t := &vm.tier
	e := pc.site.entry
	if e.countdown, e.barred = 1<<62, true; e.units == [2]*unit{} {
		pc.removeHook(entering)
	}
	if errors.Is(why, jit.ErrNoMemory) {
		vm.discardIf(func(*unit) bool { return true })
		t.mode = JITOff
	}
	if t.observer != nil {
		t.observer.Refused(request, why)
	}
}

// knowledge changes whenever feedback does in a way that leads to another guess.
type knowledge struct {
	seen  jit.Summary
	cases int
	many  bool
}

func knowledgeAt(pc *instr) (k knowledge) {
	if s := pc.site; s != nil && s.seen != nil {
		k = knowledge{s.seen.Summary(), len(s.cases), s.polymorphic}
	}
	return k
}

// noteExit learns from an exit that u has taken, to the instr pc of the current frame.
func (vm *VM) noteExit(u *unit, exit *jit.Exit, pc *instr) {
	if exit.Taken++; exit.Taken == 1 {
		u.taken, u.knew = append(u.taken, exit), append(u.knew, knowledgeAt(pc))
	}
	if exit.Cause == jit.WrongGuess {
		vm.sample(vm.frame.proto, pc, 1)
	}
	if u.credit--; u.credit > 0 {
		return
	}
	most := slices.MaxFunc(u.taken, func(a, b *jit.Exit) int { return a.Taken - b.Taken }).Taken
	var blamed []*instr
	for i, exit := range u.taken {
		p := protoOfCode(exit.Frame.Proto)
		if pc := &p.instrs[exit.PC]; exit.Cause == jit.WrongGuess && 4*exit.Taken >= most && !slices.Contains(blamed, pc) {
			seen := vm.seenAt(p, pc)
			if seen.Failures, blamed = min(seen.Failures+1, jit.TooManyFailures), append(blamed, pc); knowledgeAt(pc) == u.knew[i] {
				seen.Failures = jit.TooManyFailures // or the same guess would be made again
			}
		}
	}
	vm.discard(u, true)
}

// noteStray learns that a step of the current frame has gone on to an instr that its unit did not expect.
func (vm *VM) noteStray(next *instr, resume uintptr) {
	const maxStrays = 3
	f := vm.frame
	if next.src == nil {
		return
	}
	i := slices.IndexFunc(vm.tier.units, func(u *unit) bool { return u.Contains(resume) })
	if i < 0 {
		return
	}
	seen, stray := vm.seenAt(f.proto, f.pc), int32(f.proto.index(next))
	if len(seen.Strays) < maxStrays && !slices.Contains(seen.Strays, stray) {
		seen.Strays = append(seen.Strays, stray)
	}
	if u := vm.tier.units[i]; slices.Contains(seen.Strays, stray) {
		if u.credit--; u.credit <= 0 {
			vm.discard(u, true)
		}
	}
}

// discard frees u. The frames that were waiting in it go on in the interpreter.
func (vm *VM) discard(u *unit, blamed bool) {
	t, e := &vm.tier, u.pc.site.entry
	if t.observer != nil {
		t.observer.Discarded(u.Unit, u.taken, blamed)
	}
	vm.eachStack(func(s *stack) {
		for f := s.frame; f != s.bottom; f = f.prev {
			if u.Contains(f.resume) {
				f.resume = 0
			}
		}
	})
	if p := u.pc.site.owner; p.entry == u.address {
		p.entry = 0
	} else if u.Restoring != 0 {
		*p.restoringEntry(u.PC) = 0
	}
	e.ready = 0
	isIt := func(other *unit) bool { return other == u }
	if e.units[slices.IndexFunc(e.units[:], isIt)] = nil; !blamed && t.mode == JITAuto {
		e.countdown = max(e.countdown, loopWarmUp<<min(e.attempts, 20))
	}
	for _, b := range u.Bindings {
		if t.reliant[b] = slices.DeleteFunc(t.reliant[b], isIt); len(t.reliant[b]) == 0 {
			delete(t.reliant, b)
		}
	}
	t.machine.Discard(u.Unit)
	t.units, u.address = slices.DeleteFunc(t.units, isIt), 0
}

func (vm *VM) discardIf(unwanted func(*unit) bool) {
	for _, u := range slices.Clone(vm.tier.units) {
		if unwanted(u) {
			vm.discard(u, false)
		}
	}
}

// invalidateUnits discards the units that rely on how d binds name.
func (vm *VM) invalidateUnits(d *object.Dict, name string) {
	t, b := &vm.tier, jit.Binding{Dict: d, Name: name}
	if len(t.reliant[b]) > 0 {
		t.volatile[b]++
	}
	for len(t.reliant[b]) > 0 {
		if t.observer != nil {
			t.observer.Rebound(name)
		}
		vm.discard(t.reliant[b][0], false)
	}
}

// watchFromStart has the generators of p watched as they are made, which machine code leaves to the interpreter.
func (vm *VM) watchFromStart(p *proto) {
	if p.watched = true; p.described != nil && !p.described.Watched {
		p.described.Watched = true
		vm.discardIf(func(u *unit) bool { return slices.Contains(u.Objects, p.Value()) })
	}
}

// sweepUnits discards the units that mention garbage.
func (vm *VM) sweepUnits(reached func(Value) bool) {
	vm.discardIf(func(u *unit) bool { return slices.ContainsFunc(u.Objects, func(v Value) bool { return !reached(v) }) })
	for b := range vm.tier.volatile {
		if !reached(b.Dict.Value()) {
			delete(vm.tier.volatile, b)
		}
	}
}
