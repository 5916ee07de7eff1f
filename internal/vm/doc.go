// Package vm runs bytecode. docs/vm.md draws what is described here.
//
// Each instruction of a Code is linked, for one interpreter, to the instr of the same index. An instr
// is a quick form: it handles the operands that it expects, and hands any others to the generic form,
// which executes the bytecode in full.
//
//	stack.go                    frames and their registers: the only push, pop, suspend and restore
//	generic.go                  every bytecode in full
//	opcodes.go, link.go, run.go the quick forms: their table, their choice, and the loop
//	feedback.go, dependants.go  what each site has seen, and which caches depend on which names
//
// Invariants:
//
//  1. Between two instrs, every live register holds what the bytecode says. So an instr may be
//     rewritten at any time, and a superinstruction needs no way back: the instrs that it covers are
//     still there. The one exception is a number on its way from a Format to its Concat (format.go).
//  2. A quick form that declines has had no effect.
//  3. The generic form reads only the bytecode, never a cache, and rewrites no instr.
//  4. frame.pc is saved before anything that can fail, poll or run Python code.
//  5. A frame's destination says where its result goes. Nothing decodes the caller's instruction.
//  6. Calls and resumptions between Python functions push a frame and stay in the same run. Every helper
//     returns the next instr to execute, which after an error is a handler, or exit.
//  7. A loop turn and a call each cost one step, in every form.
//  8. A filled cache is among the dependants of each name whose binding it relies on. Caches are not
//     roots: they are emptied when what they mention is found to be garbage.
package vm
