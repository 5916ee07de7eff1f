package vm

import "github.com/coil/coil/internal/object"

// SwitchFrames implements object.Engine.
func (vm *VM) SwitchFrames(from, to *object.Fiber) {
	if from != nil {
		vm.frame.disownNext() // another thread may advance the generator
		vm.frame.births = vm.Births
		if from.Frames == nil {
			from.Frames = new(stack)
		}
		*from.Frames.(*stack) = vm.stack
	}
	if saved, ok := to.Frames.(*stack); ok && saved.frame != nil {
		vm.stack, *saved = *saved, stack{}
		return
	}
	vm.Charge(frameSize)
	bottom := &frame{proto: &noCode}
	vm.stack = stack{frame: bottom, bottom: bottom}
}

// eachStack visits the running stack, and then those that are set aside.
func (vm *VM) eachStack(visit func(*stack)) {
	visit(&vm.stack)
	for _, fiber := range vm.Fibers() {
		visit(fiber.Frames.(*stack))
	}
}
