package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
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

	kinds       [2]KindSet // of the first two operands that it reads
	callee      *proto     // of a call or a loop: the last Python function that it entered
	polymorphic bool       // it has entered several, or had several native callees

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

// A KindSet has a bit for each object.Kind.
type KindSet uint32

// Has reports whether k is in the set.
func (s KindSet) Has(k object.Kind) bool { return s>>k&1 != 0 }

// hookSet says what must happen before an instr executes.
type hookSet uint8

const (
	observing  hookSet = 1 << iota
	accounting         // see ownership.go
)

const (
	firstHeat       = 2048 // calls and loop turns, before a function is first observed
	samplesEachTime = 4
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
	if pc.site.hooks&observing != 0 {
		pc.observe(vm.frame)
	}
	if f := vm.frame; f.exit&holds != 0 && pc.site.hooks&accounting != 0 && !f.onlyOneWaits(pc.site) {
		if next := vm.account(pc); next != nil {
			return next, next.op
		}
	}
	return pc, pc.form()
}

// heat returns how often p was entered or went round a loop.
func (p *proto) heat() uint64 {
	heat := p.calls
	for _, loop := range p.loops {
		heat += loop.turns
	}
	return heat
}

// noteHeat begins to observe p if it is time to.
func (vm *VM) noteHeat(p *proto) {
	heat := p.heat()
	if heat < max(firstHeat, 4*p.observedAt) || vm.genericOnly {
		return
	}
	if p.observedAt == 0 {
		vm.observed = append(vm.observed, p)
	}
	p.observedAt = heat
	for i := range p.Code.Instrs {
		if pc := &p.instrs[i]; dependsOnKinds[pc.src.Op] {
			vm.addHook(p, pc, observing)
			pc.site.samples = samplesEachTime
		}
	}
}

// dependsOnKinds has the bytecodes whose work depends on the kinds of their operands.
var dependsOnKinds = [bytecode.NumOps]bool{
	bytecode.LoadAttr: true, bytecode.StoreAttr: true, bytecode.LoadMethod: true,
	bytecode.LoadItem: true, bytecode.StoreItem: true, bytecode.LoadSlice: true,
	bytecode.Binary: true, bytecode.InPlace: true, bytecode.Unary: true, bytecode.Compare: true,
	bytecode.JumpIfTrue: true, bytecode.JumpIfFalse: true, bytecode.JumpIfCompare: true, bytecode.JumpUnless: true,
	bytecode.GetIter: true, bytecode.ForNext: true, bytecode.Unpack: true, bytecode.SumStep: true,
	bytecode.Call: true, bytecode.CallMethod: true, bytecode.CallForward: true,
}

func (pc *instr) observe(f *frame) {
	s, in, n := pc.site, pc.src, 0
	info := in.Op.Info()
	operands := [...]int32{in.A, in.B, in.C}
	for i, kind := range [...]bytecode.Kind{info.A, info.B, info.C} {
		if n == len(s.kinds) || kind != bytecode.In && kind != bytecode.Update && kind != bytecode.Update2 && kind != bytecode.Base {
			continue
		}
		v := f.in(operands[i])
		if v.IsNothing() { // the first of a method pair
			v = f.in(operands[i] + 1)
		}
		s.kinds[n] |= 1 << v.Kind()
		n++
		if kind == bytecode.Base && v.Kind() == object.KindFunction {
			s.entered(protoOf(v.Function()))
		} else if in.Op == bytecode.ForNext && v.Kind() == object.KindGenerator {
			s.entered(protoOf(v.Generator().Func))
		}
	}
	if s.samples--; s.samples == 0 {
		pc.removeHook(observing)
	}
}

func (s *site) entered(p *proto) {
	s.polymorphic = s.polymorphic || s.callee != nil && s.callee != p
	s.callee = p
}

// Feedback is what is known of one instruction.
type Feedback struct {
	Form        string
	Turns       uint64
	Kinds       [2]KindSet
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
			f.Turns, f.Kinds, f.Receivers, f.Polymorphic = s.turns, s.kinds, len(s.cases), s.polymorphic
			if s.callee != nil {
				f.Callee = s.callee.Code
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
