// Package jit compiles hot bytecode to machine code. docs/jit.md explains it, and numbers its invariants.
//
// A unit is all that can be reached from one instruction of one function. The builder goes forwards through it
// with an abstract state, and makes a graph of operations on machine words; packages lir, amd64 and arm64 do the rest.
//
//	contract.go   what the VM tells and is told
//	builder.go    the order of work, and paths that fork, give up or leave
//	state.go      registers, facts and virtual objects on one path
//	merge.go      where paths meet; loops.go, where they come round
//	words.go      operations on words, folded and shared; memory.go, loads, stores and allocation
//	frames.go     the VM's frame protocol, in machine code
//	resumption.go jumps to generators; delegation.go, yield from and await
//	pure.go       calls that have no frame; reductions.go, loops of them
//	exit.go       leaving a unit in the middle, and rebuilding the interpreter's state
//	machine.go    one interpreter's code and helpers
//
// The other files translate the bytecodes.
package jit
