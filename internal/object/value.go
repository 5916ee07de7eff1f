package object

import (
	"math"
	"math/big"
	"reflect"
	"unsafe"
)

// Value is any Python value, or nothing.
type Value struct {
	p *Header
	n uint64
}

// Header starts every object.
type Header struct {
	typ   *Type
	kind  Kind
	flags uint8
	mark  uint8 // the last memory walk that reached this object
	room  uint8 // of an Instance: how many slots it can fill without growing; of a Dict or Set: see Moves
	id    uint32
}

const (
	flagShared    = 1 << iota // instances share it, so nothing may write to it
	flagSideAttrs             // a pointer to its attributes precedes it
	flagLent                  // a Function from the pool
	flagLeaf                  // a Str from allocLeaf, whose text takes the place of aux
	flagHost                  // a Cell that was allocated with a Function
	flagFinalizes             // see NeedsFinalizing
	flagTracked               // see IsTracked
	flagOwned                 // see IsOwned

	flagCopied = flagLeaf // a Cell made up for a capture by value
)

// Kind tells the builtin types apart. Instances of their subclasses are KindOther, except where noted.
type Kind uint8

// The kinds.
const (
	KindOther Kind = iota
	KindNone
	KindBool
	KindInt // fits in 64 bits
	KindFloat
	KindBigInt // does not
	KindStr
	KindBytes
	KindTuple
	KindList
	KindDict
	KindSet
	KindFrozenSet
	KindRange
	KindSlice
	KindFunction
	KindBuiltin      // a native function
	KindNativeMethod // a native function that binds to an instance
	KindBoundMethod
	KindGenerator
	KindCoroutine
	KindAsyncGenerator
	KindCell
	KindModule
	KindType      // any class, whatever its metaclass
	KindException // any exception
	KindInstance  // an instance of a class whose only native base is object
	KindRangeCursor
)

var (
	noneTag           = Header{typ: NoneType, kind: KindNone, flags: flagShared}
	boolTag           = Header{typ: BoolType, kind: KindBool, flags: flagShared}
	intTag            = Header{typ: IntType, kind: KindInt, flags: flagShared}
	floatTag          = Header{typ: FloatType, kind: KindFloat, flags: flagShared}
	ellipsisTag       = Header{typ: EllipsisType, flags: flagShared}
	notImplementedTag = Header{typ: NotImplementedType, flags: flagShared}
)

// The singletons. Nothing is the zero Value, named for readability.
var (
	Nothing        = Value{}
	None           = Value{p: &noneTag}
	False          = Value{p: &boolTag}
	True           = Value{p: &boolTag, n: 1}
	Ellipsis       = Value{p: &ellipsisTag}
	NotImplemented = Value{p: &notImplementedTag}
)

// Object is a pointer to any struct that starts with a Header.
type Object interface{ Value() Value }

// Value returns the object as a Value. For a pointer that may be nil, see ValueOf.
func (h *Header) Value() Value { return Value{p: h} }

// Type returns the object's class.
func (h *Header) Type() *Type { return h.typ }

// Int makes an int.
func Int[N int | int64 | int32 | byte](n N) Value { return Value{&intTag, uint64(int64(n))} }

// Int64 makes an int; it is Int without the cost of a generic call to the inliner.
func Int64(n int64) Value { return Value{&intTag, uint64(n)} }

// Float makes a float.
func Float(f float64) Value { return Value{&floatTag, math.Float64bits(f)} }

// Bool makes a bool.
func Bool(b bool) (v Value) {
	v.p = &boolTag
	if b {
		v.n = 1
	}
	return
}

// IsNothing reports whether v is the zero Value.
func (v Value) IsNothing() bool { return v.p == nil }

// OrNone returns v, or None for nothing.
func (v Value) OrNone() Value {
	if v.p == nil {
		return None
	}
	return v
}

// Absent reports whether v is nothing or None, as an optional argument that was not given.
func (v Value) Absent() bool { return v.p == nil || v.p == &noneTag }

// Type returns v's class. Like Kind, it needs v to be something.
func (v Value) Type() *Type { return v.p.typ }

// Kind returns v's kind.
func (v Value) Kind() Kind { return v.p.kind }

// TypeName returns the name of v's class as error messages give it.
//
//go:noinline
func (v Value) TypeName() string { return v.p.typ.MessageName() }

// IsA reports whether v's class is c or derives from it.
func (v Value) IsA(c *Type) bool { return v.p.typ == c || v.p.typ.IsSubtype(c) }

// IsNone reports whether v is None.
func (v Value) IsNone() bool { return v.p == &noneTag }

// IsInt reports whether v is of KindInt.
func (v Value) IsInt() bool { return v.p == &intTag }

// IsFloat reports whether v is of KindFloat.
func (v Value) IsFloat() bool { return v.p == &floatTag }

// IsBool reports whether v is True or False.
func (v Value) IsBool() bool { return v.p == &boolTag }

// Int returns the payload of KindInt or KindBool.
func (v Value) Int() int64 { return int64(v.n) }

// Float returns the payload of KindFloat.
func (v Value) Float() float64 { return math.Float64frombits(v.n) }

// The accessors below trust that the caller has tested Kind. They check only under the build tag coilcheck.

// checkCast panics unless v may be read as a T. A tuple may be read as a list.
func checkCast[T any](v Value) {
	_, ok := As[T](v)
	switch any((*T)(nil)).(type) {
	case *Instance:
		ok = v.p.kind == KindInstance
	case *List:
		_, isTuple := As[Tuple](v)
		ok = ok || isTuple
	}
	if !ok {
		panic("coil: a " + v.p.typ.Name + " was taken for a " + reflect.TypeFor[T]().String())
	}
}

// Str returns the string of KindStr.
func (v Value) Str() *Str {
	if Checked {
		checkCast[Str](v)
	}
	return (*Str)(unsafe.Pointer(v.p))
}

// Bytes returns the bytes of KindBytes.
func (v Value) Bytes() *Bytes {
	if Checked {
		checkCast[Bytes](v)
	}
	return (*Bytes)(unsafe.Pointer(v.p))
}

// Tuple returns the tuple of KindTuple.
func (v Value) Tuple() *Tuple {
	if Checked {
		checkCast[Tuple](v)
	}
	return (*Tuple)(unsafe.Pointer(v.p))
}

// List returns the list of KindList.
func (v Value) List() *List {
	if Checked {
		checkCast[List](v)
	}
	return (*List)(unsafe.Pointer(v.p))
}

// Dict returns the dict of KindDict.
func (v Value) Dict() *Dict {
	if Checked {
		checkCast[Dict](v)
	}
	return (*Dict)(unsafe.Pointer(v.p))
}

// Set returns the set of KindSet or KindFrozenSet.
func (v Value) Set() *Set {
	if Checked {
		checkCast[Set](v)
	}
	return (*Set)(unsafe.Pointer(v.p))
}

// Range returns the range of KindRange.
func (v Value) Range() *Range {
	if Checked {
		checkCast[Range](v)
	}
	return (*Range)(unsafe.Pointer(v.p))
}

// Slice returns the slice of KindSlice.
func (v Value) Slice() *Slice {
	if Checked {
		checkCast[Slice](v)
	}
	return (*Slice)(unsafe.Pointer(v.p))
}

// Function returns the function of KindFunction.
func (v Value) Function() *Function {
	if Checked {
		checkCast[Function](v)
	}
	return (*Function)(unsafe.Pointer(v.p))
}

// Builtin returns the function of KindBuiltin or KindNativeMethod.
func (v Value) Builtin() *Builtin {
	if Checked {
		checkCast[Builtin](v)
	}
	return (*Builtin)(unsafe.Pointer(v.p))
}

// BoundMethod returns the method of KindBoundMethod.
func (v Value) BoundMethod() *BoundMethod {
	if Checked {
		checkCast[BoundMethod](v)
	}
	return (*BoundMethod)(unsafe.Pointer(v.p))
}

// Generator returns the state of KindGenerator, KindCoroutine or KindAsyncGenerator.
func (v Value) Generator() *Generator {
	if Checked {
		checkCast[Generator](v)
	}
	return (*Generator)(unsafe.Pointer(v.p))
}

// Cell returns the cell of KindCell.
func (v Value) Cell() *Cell {
	if Checked {
		checkCast[Cell](v)
	}
	return (*Cell)(unsafe.Pointer(v.p))
}

// Module returns the module of KindModule.
func (v Value) Module() *Module {
	if Checked {
		checkCast[Module](v)
	}
	return (*Module)(unsafe.Pointer(v.p))
}

// Class returns the class of KindType.
func (v Value) Class() *Type {
	if Checked {
		checkCast[Type](v)
	}
	return (*Type)(unsafe.Pointer(v.p))
}

// Exception returns the exception of KindException.
func (v Value) Exception() *Exception {
	if Checked {
		checkCast[Exception](v)
	}
	return (*Exception)(unsafe.Pointer(v.p))
}

// Property returns the property of PropertyType.
func (v Value) Property() *Property {
	if Checked {
		checkCast[Property](v)
	}
	return (*Property)(unsafe.Pointer(v.p))
}

// Instance returns the instance of KindInstance.
func (v Value) Instance() *Instance {
	if Checked {
		checkCast[Instance](v)
	}
	return (*Instance)(unsafe.Pointer(v.p))
}

// As returns v's Go struct if it is a T or starts with one. Nothing is no T.
func As[T any](v Value) (*T, bool) { return Cast[*T](v) }

// Cast is As for code that knows only the pointer type.
func Cast[P any](v Value) (p P, ok bool) {
	if v.p == nil {
		return p, false
	}
	for c := v.p.typ.Layout; c != nil; c = c.Base {
		if _, ok := c.token.(P); ok {
			return *(*P)(unsafe.Pointer(&v.p)), true
		}
	}
	return p, false
}

// AsInt returns the value of an int, bool or instance of a subclass of int that fits in 64 bits.
func (v Value) AsInt() (int64, bool) {
	if v.p == &intTag || v.p == &boolTag {
		return int64(v.n), true
	}
	if v.p != nil && v.p.typ.Layout == IntType {
		n := &(*BigInt)(unsafe.Pointer(v.p)).N
		return n.Int64(), n.IsInt64()
	}
	return 0, false
}

// AsBig returns the value of any int. The caller must not change it.
func (v Value) AsBig() (*big.Int, bool) {
	if v.p == &intTag || v.p == &boolTag {
		return big.NewInt(int64(v.n)), true
	}
	if v.p != nil && v.p.typ.Layout == IntType {
		return &(*BigInt)(unsafe.Pointer(v.p)).N, true
	}
	return nil, false
}

// AsFloat returns the value of a float or an instance of a subclass of float.
func (v Value) AsFloat() (float64, bool) {
	if v.p == &floatTag {
		return v.Float(), true
	}
	if v.p != nil && v.p.typ.Layout == FloatType {
		return (*boxedFloat)(unsafe.Pointer(v.p)).f, true
	}
	return 0, false
}

// IsPlainStr reports whether v is known to hash and test for equality as a str does, like most of its subclasses.
func (v Value) IsPlainStr() bool {
	return v.p.kind == KindStr || v.p.kind == KindOther && v.p.typ.Has(PlainStr)
}

// AsString returns the text of a str or an instance of a subclass of str.
func (v Value) AsString() (string, bool) {
	if v.p != nil && v.p.typ.Layout == StrType {
		return v.Str().s, true
	}
	return "", false
}

// Word points at v's payload. A cursor over a list or tuple keeps its position there.
func (v *Value) Word() *uint64 { return &v.n }

// Pointer returns the object that v refers to, or its tag.
func (v Value) Pointer() *Header { return v.p }
