package object

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
)

// This file asserts every layout and order that code here, in ops or in vm relies on. Each line indexes
// an array of one element, so it compiles only if its two sides are equal.

var one [1]struct{}

var (
	// A Value is a pointer and then a word: vm reads a register's pointer by itself.
	_ = one[unsafe.Sizeof(Value{})-ValueSize]
	_ = one[unsafe.Offsetof(Value{}.p)]
	_ = one[unsafe.Offsetof(Value{}.n)-8]
	_ = one[unsafe.Sizeof(Header{})-16]

	// A key takes no more room than a Value, and a set with its first table just fills one of Go's size classes.
	_ = one[unsafe.Sizeof(tableKey{})-ValueSize]
	_ = one[unsafe.Sizeof(trailed[Set, [minSetTable]setEntry]{})-192]

	// The heads of leaves are whole words, which allocRawLeaf's callers clear.
	_ = one[leafTextAt-5*8]
	_ = one[unsafe.Sizeof(BigInt{})-6*8]

	// A tuple is read as a list.
	_ = one[unsafe.Offsetof(Tuple{}.Items)-unsafe.Offsetof(List{}.Items)]

	// What follows an object in its allocation starts at its size, which is a whole number of words.
	_ = one[unsafe.Offsetof(trailed[Function, [1]Value]{}.tail)-uintptr(FunctionSize)]
	_ = one[unsafe.Offsetof(trailed[Generator, [1]Value]{}.tail)-uintptr(GeneratorSize)]
	_ = one[unsafe.Offsetof(trailed[Instance, [1]Value]{}.tail)-uintptr(instanceSize)]
	_ = one[unsafe.Offsetof(trailed[Tuple, [1]Value]{}.tail)-unsafe.Sizeof(Tuple{})]
	_ = one[unsafe.Offsetof(trailed[List, [1]Value]{}.tail)-unsafe.Sizeof(List{})]

	// A host cell starts its allocation, and its function's captures end it.
	_ = one[unsafe.Offsetof(hostedCell{}.cell)]
	_ = one[unsafe.Offsetof(hostedCell{}.fn)+unsafe.Sizeof(Function{})-unsafe.Sizeof(hostedCell{})]

	// The pointer to side attributes is the word before the object.
	_ = one[unsafe.Offsetof(withSideAttrs[Header]{}.object)-8]

	// None, bools and ints are true just if their word is not 0, and with floats are the unboxed kinds.
	_ = one[KindOther]
	_ = one[KindNone-1]
	_ = one[KindBool-KindNone-1]
	_ = one[KindInt-KindBool-1]
	_ = one[KindFloat-KindInt-1]
	// Tuples and lists are tested for together.
	_ = one[KindList-KindTuple-1]
	// The kinds from bool to frozenset are just those that compare by value, and cannot be given an __eq__.
	_ = one[KindFrozenSet-KindBool-10]
	// From functions on, objects may compare by identity; from classes on, they may be descriptors.
	_ = one[KindFunction-KindFrozenSet-3]
	_ = one[KindException-KindType-1]
	_ = one[KindInstance-KindType-2]
	_ = one[KindRangeCursor-KindType-3]
	// A set of kinds fits in 32 bits.
	_ = one[KindRangeCursor/32]

	// An instruction's variant is an offset among the special methods.
	_ = one[Exit-Enter-Special(bytecode.Exit)]
	_ = one[AEnter-Enter-Special(bytecode.AsyncEnter)]
	_ = one[AExit-Enter-Special(bytecode.AsyncExit)]
	_ = one[Pos-Neg-Special(bytecode.Pos)]
	_ = one[Invert-Neg-Special(bytecode.Invert)]
	_ = one[Le-Lt-Special(bytecode.Le)]
	_ = one[Eq-Lt-Special(bytecode.Eq)]
	_ = one[Ne-Lt-Special(bytecode.Ne)]
	_ = one[Gt-Lt-Special(bytecode.Gt)]
	_ = one[Ge-Lt-Special(bytecode.Ge)]
)
