package vm

import "github.com/coil/coil/internal/object"

// This file is the VM's part of a template. A proto's twin is not linked, so it has no caches, feedback or machine code.

// Heritage is what a copy takes over from the VM that was frozen.
type Heritage struct {
	recursionLimit int
	guarded        map[binding]int
}

// Heritage returns it for a Copier to detach.
func (vm *VM) Heritage() Heritage { return Heritage{vm.recursionLimit, vm.guarded} }

// TakeOver gives a new copy a Heritage that has been detached.
func (vm *VM) TakeOver(h Heritage) {
	vm.recursionLimit, vm.guarded, vm.birthsBefore = h.recursionLimit, h.guarded, vm.Births
	vm.brief = true
}

// Copied implements object.Copied.
func (p *proto) Copied(*object.Copier) { p.arity = -1 }

// Link implements object.Engine.
func (vm *VM) Link(code *object.Proto) {
	if p := protoOfCode(code); p.start == nil {
		vm.link(p)
	}
}
