package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// instr is a linked instruction. It fills one cache line; what few instrs need is in their site.
type instr struct {
	op      opcode    // after linking, written only by become and by the hooks
	variant uint8     // the bytecode's X, unless the table says otherwise
	jumpIf  bool      // of a test: the outcome on which the jump is taken
	use     resultUse // what the code goes on to do with the result
	// The bytecode's A, B and C. A register is its offset in bytes, and a constant is named by
	// constant. A jump has its distance in bytes in c, and a call the number of registers after its base.
	a, b, c int32

	k     Value         // the constant operand; without one, the object that the instr expects or gives
	shape *object.Shape // what the receiver is expected to have
	value *Value        // a binding in the dict of a module or class
	site  *site         // nil until there is something to remember
	src   *bytecode.Instr
}

const instrSize = int32(unsafe.Sizeof(instr{}))

// constant stands for k in an operand that may be either.
const constant = -1

// resultUse is what is known to become of an instr's result. Each use but kept means that nothing else
// reads it, so that it may not have to be made.
type resultUse uint8

const (
	unstudied       resultUse = iota // telling needs liveness, which waits until the instr runs
	kept                             // anything
	unpacked                         // by the instr that comes next
	joined                           // by a Concat
	asSubscript                      // of a LoadItem
	asStoreKey                       // of a StoreItem
	asMember                         // on the left of "in"
	asSoleArgument                   // of a method
	asFirstArgument                  // of a method, with a Move of the second between
	asOperand                        // of an operator
	delegatedTo                      // by a YieldFrom; its Delegation is added to this
)

func (pc *instr) next() *instr   { return (*instr)(unsafe.Add(unsafe.Pointer(pc), instrSize)) }
func (pc *instr) target() *instr { return pc.plus(pc.c) }

func (pc *instr) plus(bytes int32) *instr { return (*instr)(unsafe.Add(unsafe.Pointer(pc), bytes)) }

func (pc *instr) either(r registers, operand int32) Value {
	if operand == constant {
		return pc.k
	}
	return *at(r, operand)
}

// operand is either, without the copy.
func (pc *instr) operand(r registers, operand int32) *Value {
	if operand == constant {
		return &pc.k
	}
	return at(r, operand)
}

// expects reports whether v is the object k.
func (pc *instr) expects(v *Value) bool { return v.Pointer() == pc.k.Pointer() }

// form returns the opcode that does pc's work, whether or not a hook comes first.
func (pc *instr) form() opcode {
	if pc.op == opHooked {
		return pc.site.form
	}
	return pc.op
}

// become rewrites pc, whose fields must already suit op.
func (pc *instr) become(op opcode) {
	if pc.op == opHooked {
		pc.site.form = op
	} else {
		pc.op = op
	}
}

// toRegister is the destination of a frame whose result is simply pc's.
func (pc *instr) toRegister() destination { return destination{result: pc.a, use: pc.use} }

// An instr fills one cache line. This compiles only if that is so.
var _ = [1]struct{}{}[instrSize-64]
