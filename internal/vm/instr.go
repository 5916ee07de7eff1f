package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// instr is a linked instruction. Register operands are byte offsets from the frame's first register.
type instr struct {
	op       opcode
	want     bool  // of a conditional jump: the outcome on which it is taken; of a call: the next instr delegates to its result
	unpacked bool  // of a call: the next instr unpacks its result, which nothing else reads
	x        uint8 // src.X
	a, b     int32
	c        int32 // of a jump: its distance in bytes
	k        Value // a constant operand, or a cached method
	p, q     unsafe.Pointer
	site     *site
	src      *bytecode.Instr
}

const instrSize = int32(unsafe.Sizeof(instr{}))

// constant stands for k in an operand that may be either.
const constant = -1

func (pc *instr) next() *instr   { return (*instr)(unsafe.Add(unsafe.Pointer(pc), instrSize)) }
func (pc *instr) target() *instr { return (*instr)(unsafe.Add(unsafe.Pointer(pc), pc.c)) }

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

// site is the cache of an instruction that names a global or an attribute.
type site struct {
	name   *object.Str
	cold   opcode // what the instr is while the cache is empty
	listed object.Watch
	misses uint8
	cases  []attrCase
}

type opcode uint8

// Unless a comment says otherwise, an opcode has the operands of the bytecode that it is named after.
// The suffixes K and KR mean that the right or the left operand is k; Int, that k is an int.
const (
	opStep opcode = iota // no guess: see step
	opExit
	opWatch // see Watch
	opMove
	opMove2 // this and the next instr, as for each opcode that names two
	opMoveConst
	opMoveCall
	opMove2Call
	opConst
	opClear
	opCheckBound
	opLoadCell
	opStoreCell
	opLoadCapture // b is the capture's offset in the function
	opLoadCaptureMove
	opLoadShared
	opStoreShared
	opLoadGlobal // p points at the value
	opLoadGlobalMove
	opStoreGlobal // likewise
	opFindGlobal
	opSetGlobal

	opAdd
	opAddK
	opAddKR
	opAddInt    // c is the int, negated for a subtraction
	opBump      // opAddInt with a the same as b, so that only its word changes
	opAddTo     // likewise for opAdd
	opAddShared // LoadShared, an addition to it and StoreShared; c is the distance to what follows
	opSubShared
	opBumpShared // likewise, of the int k
	opSub
	opSubK
	opSubKR
	opMul
	opMulK
	opMulKR
	opDiv
	opDivK
	opDivKR
	opFloorDiv
	opFloorDivK
	opMod
	opModK
	opAnd
	opAndK
	opOr
	opXor
	opShiftLeft
	opShiftRight
	opPow
	opBinary
	opNegate
	opNot
	opIs
	opCompare // x has bit 0, 1 or 2 set if it holds of ints that are less, equal or greater

	opJump
	opLoop
	opJumpTruth
	opJumpUnbound
	opJumpIs
	opJumpIsK
	opJumpLt // a < b; the operands of > are exchanged
	opJumpLtK
	opJumpLtKR
	opJumpLe
	opJumpLeK
	opJumpLeKR
	opJumpEq
	opJumpEqK
	opJumpWithin  // a is in b
	opJumpBuiltin // p is the builtin that passed the guard last

	opGetIter
	opGetIterJump
	opForNext
	opCloseFresh
	opUnpack2
	opUnpack
	opLoadItem
	opLoadItemK
	opStoreItem // c may be constant
	opListAppend
	opSetAdd
	opDictSet
	opBuildTuple
	opBuildTupleReturn
	opBuildKey // a tuple that the following instr only looks up; x is its keyUse
	opBuildList
	opLoadSlice
	opBuildSlice // want is set once the next instr is known to be its only use
	opFormat     // p is its field; want says that it feeds an opConcat
	opConcat     // p points at the opFormat, or nil, of each part
	opSumStep
	opSumEnd
	opLoadSpecial

	opLoadAttr
	opLoadSlot       // p or q is the Shape, c the slot
	opLoadCached     // of a class or module: p is the object, q points at the value
	opLoadClassValue // of an instance: p is its Shape, q points at the value
	opLoadProperty   // likewise, at a property
	opLoadField      // of a named tuple: p is its Type, c the index
	opLoadMethod
	opLoadShapeMethod  // p is the Shape, k the method
	opLoadCachedMethod // as opLoadCached
	opLoadTypeMethod   // p is the native Type, q points at the method
	opStoreAttr
	opStoreSlot // p is the Shape, c the slot
	opAddSlot   // likewise, and q is the Shape with that slot

	opMakeCell
	opMakeFunction // p points at the sources and q at the proto; c is the register of its host cell, or noHostCell
	opLendFunction
	opLend
	opCall // without keywords
	opCallMethod
	opCallKeywords // q points at their names
	opCallNative   // p is the Builtin, k the number of arguments
	opCallLen      // the rest of these calls also have the Builtin in p
	opCallAbs
	opCallSqrt
	opCallIsInstance
	opCallMin
	opCallMax
	opCallAppend
	opCallGet
	opCallNext
	opCallSend
	opCallRange   // feeds a loop
	opCallNew     // p is a native type with nothing to initialise, k its __new__
	opCallConvert // int, float, bool or type, of one argument
	opCallClass   // p is the class, k its __init__
	opCallForward
	opCallSuperLoadMethod
	opReturn
	opReturnK
	opReturnShared // LoadShared and Return
	opStart
	opYield // p is its state
	opYieldFrom
)
