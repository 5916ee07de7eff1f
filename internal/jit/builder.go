package jit

import (
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// builder makes the graph of one unit. It follows one path at a time, in s. Whatever translates an instruction
// must end each path that it has: by goTo, giveUp, quit or a way out of the unit. All its checks come before its effects.
type builder struct {
	graph.Graph
	machine *Machine
	Layout  *Layout
	request Request
	unit    *Unit

	s           *state
	pc          int
	in          *bytecode.Instr
	site        Site
	careful     bool     // a check that fails here goes to a step, and stays in the unit
	afterEffect bool     // the instruction is done unless the check fails, so that must not be made to
	slow        []*state // the paths that gave this instruction up

	pending   []arrival
	loops     []*loop        // those around the current position
	begun     map[Source]int // how often each loop has been
	frames    []*Frame
	stores    []store
	steps     int  // so far, on any path
	work      int  // instructions translated
	carried   int  // slots of the state, summed over those instructions
	described int  // slots and fields, summed over the exits
	premature bool // it wanted a function that is Fresh

	asked      []uint32
	spareFacts []fact
	scratch    []node
	sparePaths [][]*state

	registers   node
	tags        [object.KindFloat + 1]node
	pointers    map[node]unsafe.Pointer
	mentioned   map[*object.Header]struct{}
	interiors   map[node][]node
	likely      map[node]object.Value // what the globals were while compiling
	classes     map[node]*object.Type // by shape
	made        map[node]*making
	sources     map[Source]int32
	depth, size node // how many more frames the unit needs, and how many bytes of registers
}

const (
	maxWork        = 4000
	maxCarried     = 1 << 20
	maxDescribed   = 1 << 17
	maxInlineWork  = 800 // once so much is translated, only the smallest functions are inlined
	maxHandlerWork = 48
	// MaxDepth is the most frames that a unit has above its own.
	MaxDepth = 8
)

// arrival is some paths that have come to one instruction.
type arrival struct {
	frame *Frame
	pc    int
	rank  int32
	paths []*state
}

// compare orders the arrivals, so that all that can reach one without going round a loop comes before it. A
// frame's rank is that of its caller, and then its own place there.
func (a *arrival) compare(other *arrival) int {
	x, y := a.frame.rank, other.frame.rank
	for i := 0; ; i++ {
		p, q := a.rank, other.rank
		if i < len(x) {
			p = x[i]
		}
		if i < len(y) {
			q = y[i]
		}
		if p != q || i >= len(x) || i >= len(y) {
			return int(p - q)
		}
	}
}

// The ranks within one instruction: itself, the functions that it calls, and the way back from the end of a loop.
const rankCall, rankBack, ranksEach = 1, 2, 4

func (b *builder) build() error {
	for len(b.pending) > 0 {
		if b.work++; b.work > maxWork || b.carried > maxCarried || b.described > maxDescribed {
			return ErrTooLarge
		}
		first := 0
		for i := range b.pending {
			if b.pending[i].compare(&b.pending[first]) < 0 {
				first = i
			}
		}
		a := b.pending[first]
		b.pending = slices.Delete(b.pending, first, first+1)
		b.locate(a.frame, a.pc)
		b.merge(a.paths)
		b.carried += len(b.s.slots)
		if b.enterLoop() {
			b.instruction()
		}
		b.sparePaths = append(b.sparePaths, a.paths[:0])
	}
	return nil
}

// locate makes an instruction the current one.
func (b *builder) locate(f *Frame, pc int) {
	b.pc, b.in, b.site, b.careful = pc, &f.Code.Instrs[pc], Site{}, false
	source := Source{f, pc}
	index, ok := b.sources[source]
	if !ok {
		index = int32(len(b.unit.Sources))
		b.sources[source], b.unit.Sources = index, append(b.unit.Sources, source)
	}
	b.Source = index
}

func (b *builder) instruction() {
	s, f, pc := b.s, b.s.frame, b.pc
	b.site = b.machine.interpreter.Site(f.Function, pc)
	b.careful = b.site.Failures >= TooManyFailures
	switch {
	case f.depth == 0 && b.disturbsHoldings():
		b.quit(Accounted)
		return
	case f.depth == 0 && b.request.HandsOver && b.work > maxHandlerWork:
		b.handOver() // or a function with many handlers would be compiled again for each
		return
	case b.site.Awaited && !s.warm && b.work > 1:
		b.quit(Unreached)
		return
	}
	s.warm = s.warm || b.site.Sampled
	b.path(b.translate)
	if slow := b.slow; len(slow) > 0 {
		b.slow = nil
		b.locate(f, pc)
		b.merge(slow)
		b.site = b.machine.interpreter.Site(f.Function, pc)
		b.path(b.step)
	}
}

// abandoned ends a path from anywhere within its translation.
type abandoned struct{}

// path follows the current path to its end.
func (b *builder) path(follow func()) {
	defer func() {
		if r := recover(); r != nil && r != (abandoned{}) {
			panic(r)
		}
	}()
	if follow(); b.s != nil {
		panic("a path was left open")
	}
}

// giveUp leaves the current instruction to a step.
func (b *builder) giveUp() { b.slow, b.s = append(b.slow, b.s), nil }

// abandon is giveUp for code that is not at the end of its path.
func (b *builder) abandon() {
	b.giveUp()
	panic(abandoned{})
}

func (b *builder) goTo(pc int) { b.arrive(pc, int32(pc)*ranksEach) }

func (b *builder) arrive(pc int, rank int32) {
	s := b.s
	b.prune(s, pc)
	s.aliases, s.exit, b.s = s.aliases[:0], nil, nil
	for i := range b.pending {
		if a := &b.pending[i]; a.frame == s.frame && a.rank == rank && a.pc == pc {
			a.paths = append(a.paths, s)
			return
		}
	}
	var paths []*state
	if last := len(b.sparePaths) - 1; last >= 0 {
		paths, b.sparePaths = b.sparePaths[last], b.sparePaths[:last]
	}
	b.pending = append(b.pending, arrival{s.frame, pc, rank, append(paths, s)})
}

func (b *builder) next() { b.goTo(b.pc + 1) }

// finish ends the current instruction with its result.
func (b *builder) finish(v value) {
	b.set(b.in.A, v)
	b.next()
}

// fork ends the current block with a branch, and returns the path on which c does not hold.
func (b *builder) fork(c condition) *state {
	b.emit(graph.Branch, graph.Word, c.a, c.b).Cond = c.cond
	from, taken, other := b.s.block, b.s, b.s.clone()
	for _, s := range [...]*state{other, taken} {
		s.block, s.placed, b.s = b.NewBlock(), false, s
		if c = c.not(); c.cond != graph.Equal || c.a.Class == graph.Pointer || !isConst(c.b) || c.a.Op == graph.Load {
			b.learn(c)
		}
	}
	from.Link(taken.block)
	from.Link(other.block)
	return other
}

// branch follows each of two paths that can be taken.
func (b *builder) branch(c condition, then, otherwise func()) {
	switch c, holds, known := b.decide(c); {
	case known && holds:
		then()
	case known:
		otherwise()
	default:
		other := b.fork(c)
		b.path(then)
		b.s = other
		b.path(otherwise)
	}
}

// jumpIf finishes a conditional jump.
func (b *builder) jumpIf(c condition) {
	to := func(pc int) func() {
		return func() {
			b.s.warm = false
			b.goTo(pc)
		}
	}
	b.branch(c, to(int(b.in.D)), to(b.pc+1))
}

// check goes on only where c holds. Elsewhere the interpreter executes the instruction.
func (b *builder) check(c condition) {
	if b.careful {
		b.expect(c)
	} else {
		b.guard(c)
	}
}

// expect is check for a failure that is no surprise, and so goes to a step.
func (b *builder) expect(c condition) {
	if c, holds, known := b.decide(c); !known {
		other := b.fork(c)
		other.cold, b.slow = true, append(b.slow, other)
	} else if !holds {
		b.abandon()
	}
}

// guard is check for a failure that leaves the unit.
func (b *builder) guard(c condition) {
	c, holds, known := b.decide(c)
	if known && !holds {
		b.abandon()
	}
	if !known {
		exit := b.guardExit()
		n := b.emit(graph.Guard, graph.Word, c.a, c.b)
		n.Cond, n.Exit = c.cond, exit
		b.learn(c)
	}
}

// spend counts a step. Unless the code is sure to come to another soon, it polls too.
func (b *builder) spend(polls bool) {
	var exit *graph.Exit
	if polls {
		b.beforeEffect()
		exit = b.newExit(NoFuel)
	}
	n := b.emit(graph.Spend, graph.Word)
	n.Aux, n.Exit = pollHelper, exit
}

// quit ends the path in the interpreter, at the current instruction.
func (b *builder) quit(cause Cause) {
	exit := b.newExit(cause)
	b.emit(graph.Quit, graph.Word).Exit, b.s = exit, nil
}

// rely has the unit discarded when a name's binding changes.
func (b *builder) rely(d *object.Dict, name string) {
	if binding := (Binding{d, name}); !d.Value().IsShared() && !slices.Contains(b.unit.Bindings, binding) {
		b.object(d.Value())
		b.unit.Bindings = append(b.unit.Bindings, binding)
	}
}

// relyOnClass is rely for a lookup in a class.
func (b *builder) relyOnClass(cls *object.Type, name string) {
	b.object(cls.Value())
	for _, owner := range cls.MRO {
		if binding := (Binding{owner.Dict(), name}); owner.Flags&object.Heap != 0 && !slices.Contains(b.unit.Bindings, binding) {
			owner.Dict().NoteRole(object.AsClass)
			b.unit.Bindings = append(b.unit.Bindings, binding)
		}
	}
}
