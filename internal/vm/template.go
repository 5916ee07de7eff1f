package vm

import (
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file is the VM's part of a template. A proto's twin has no caches, feedback or machine code, and is not linked.
// But the template has compiled and linked its functions, and a copy starts from those instrs.

// Heritage is what a copy takes over from the VM that was frozen.
type Heritage struct {
	recursionLimit int
	guarded        map[binding]int
	// linked has protos that never run, and refer only to what is shared. One is nil if it could not be made so.
	linked map[*bytecode.Code]*proto `copy:"share"`
}

// freezer is the owner of the Copier that freezes a VM.
type freezer struct {
	vm     *VM
	linked map[*bytecode.Code]*proto
	late   []*proto // frozen ones that have only a header
}

// maxLateFunctions is how many functions that have never run are worth compiling for the copies. A large package has
// many times more, of which few ever will.
const maxLateFunctions = 2000

// Heritage returns it for a Copier to detach, and the owner that this Copier needs.
func (vm *VM) Heritage() (h Heritage, owner object.Freezer) {
	h = Heritage{vm.recursionLimit, vm.guarded, map[*bytecode.Code]*proto{}}
	return h, &freezer{vm: vm, linked: h.linked}
}

// TakeOver gives a new copy a Heritage that has been detached.
func (vm *VM) TakeOver(h Heritage) {
	vm.recursionLimit, vm.guarded, vm.prelinked, vm.birthsBefore = h.recursionLimit, h.guarded, h.linked, vm.Births
}

// Copied implements object.Copied.
func (p *proto) Copied(c *object.Copier) {
	if f, ok := c.Owner.(*freezer); ok && !f.vm.genericOnly && f.vm.Monitor == nil {
		if f.prelink(c, p.Code, p.consts); p.Code.Late != nil {
			f.late = append(f.late, p)
		}
	}
	p.arity, p.consts = -1, nil
}

// Finish implements object.Freezer. A function that does not compile is left to fail when it is called.
func (f *freezer) Finish(c *object.Copier) {
	if len(f.late) > maxLateFunctions {
		return
	}
	for _, p := range f.late {
		if whole, _, err := p.Code.Late.Compile(f.vm.Limits.Memory); err == nil {
			p.Code = whole
			f.prelink(c, whole, nil)
		}
	}
}

// prelink links some code and the functions inside it. If it has run, its constants stay the same objects.
func (f *freezer) prelink(c *object.Copier, code *bytecode.Code, consts []Value) {
	if old, done := f.linked[code]; done && (old == nil || consts == nil) || code.Late != nil || code.Flags&bytecode.TopLevel != 0 {
		return
	}
	p := &proto{Proto: object.Proto{Code: code}, arity: -1, consts: consts}
	f.vm.translate(p)
	allShared := true
	share := func(v Value) Value {
		v = c.Value(v)
		allShared = allShared && (v.IsNothing() || v.IsShared())
		return v
	}
	p.consts = slices.Clone(p.consts)
	for i, v := range p.consts {
		p.consts[i] = share(v)
	}
	for i := range p.instrs {
		p.instrs[i].k = share(p.instrs[i].k)
	}
	for _, names := range append(slices.Clip(p.keywords), p.names, p.params) {
		for i, name := range names {
			names[i] = share(name.Value()).Str()
		}
	}
	if f.linked[code] = p; !allShared {
		f.linked[code] = nil
	}
	for _, closure := range code.Closures { // as deep as the source nests, which the parser bounds
		f.prelink(c, closure.Code, nil)
	}
}

// relink is translate for code that the template has linked.
func (vm *VM) relink(p, linked *proto) {
	own := *p
	*p = *linked
	p.Proto, p.sources, p.fixedBuiltins, p.sites, p.loops = own.Proto, own.sources, own.fixedBuiltins, 0, nil
	vm.chargeForLinking(p.Code)
	p.instrs, p.states, p.children = slices.Clone(linked.instrs), slices.Clone(linked.states), make([]*proto, len(linked.children))
	p.start = &p.instrs[0]
	for i := range p.states {
		if s := &p.states[i]; s.pc != nil {
			s.pc = &p.instrs[linked.index(s.pc)]
		}
	}
	for i := 0; len(p.loops) < len(linked.loops); i++ { // only loops have sites yet
		if pc := &p.instrs[i]; pc.site != nil {
			pc.site = nil
			p.loops = append(p.loops, vm.siteOf(p, pc))
		}
	}
}

// Adopt implements object.Engine.
func (vm *VM) Adopt(g *object.Generator) {
	p := protoOf(g.Func)
	if p.start == nil {
		vm.link(p)
	}
	for _, h := range savedHoldings(g) { // the hooks that follow them were on the original's instrs
		pc := p.index(p.states[g.State].pc)
		if h.reg != inFlight {
			vm.hookUses(p, pc, h.reg)
			continue
		}
		for next := range p.Code.Successors(pc) {
			vm.hookAt(p, next)
		}
	}
}
