package object

import (
	"math/bits"
	"reflect"
	"unsafe"
)

// ValueSize is the size of a Value in bytes.
const ValueSize = 16

// maxInline is the most Values that a list, tuple or instance keeps in its own allocation.
const maxInline = 16

type trailed[H, A any] struct {
	head H
	tail A
}

// allocTrailed allocates an H that is followed directly by at least n Values.
func allocTrailed[H any](n int) *H {
	switch n {
	case 0:
		return new(H)
	case 1:
		return &new(trailed[H, [1]Value]).head
	case 2:
		return &new(trailed[H, [2]Value]).head
	case 3:
		return &new(trailed[H, [3]Value]).head
	case 4:
		return &new(trailed[H, [4]Value]).head
	case 5:
		return &new(trailed[H, [5]Value]).head
	case 6:
		return &new(trailed[H, [6]Value]).head
	case 7, 8:
		return &new(trailed[H, [8]Value]).head
	case 9, 10, 11, 12:
		return &new(trailed[H, [12]Value]).head
	case 13, 14, 15, 16:
		return &new(trailed[H, [16]Value]).head
	}
	// Go keeps every type that reflect makes, so sizes are rounded up to few.
	layout := reflect.StructOf([]reflect.StructField{
		{Name: "Head", Type: reflect.TypeFor[H]()},
		{Name: "Tail", Type: reflect.ArrayOf(1<<bits.Len(uint(n-1)), reflect.TypeFor[Value]())},
	})
	return (*H)(reflect.New(layout).UnsafePointer())
}

// allocation is the size and the runtime's descriptor of a Go type.
type allocation struct {
	size uintptr
	typ  unsafe.Pointer
}

func allocationOf(t reflect.Type) allocation {
	return allocation{t.Size(), *dataWord(unsafe.Pointer(&t))}
}

func (a *allocation) allocate() unsafe.Pointer { return mallocgc(a.size, a.typ, true) }

// trailedAllocations returns, for each n, what allocTrailed makes.
func trailedAllocations[H any]() (byCount [maxInline + 1]allocation) {
	n := 0
	for _, t := range [...]reflect.Type{
		reflect.TypeFor[H](), reflect.TypeFor[trailed[H, [1]Value]](), reflect.TypeFor[trailed[H, [2]Value]](), reflect.TypeFor[trailed[H, [3]Value]](),
		reflect.TypeFor[trailed[H, [4]Value]](), reflect.TypeFor[trailed[H, [5]Value]](), reflect.TypeFor[trailed[H, [6]Value]](),
		reflect.TypeFor[trailed[H, [8]Value]](), reflect.TypeFor[trailed[H, [12]Value]](), reflect.TypeFor[trailed[H, [maxInline]Value]](),
	} {
		for a := allocationOf(t); unsafe.Sizeof(*new(H))+uintptr(n)*ValueSize <= a.size; n++ {
			byCount[n] = a
		}
	}
	return byCount
}

// trailer returns the n Values that follow h.
func trailer[H any](h *H, n int) []Value {
	if n == 0 {
		return nil
	}
	return unsafe.Slice((*Value)(unsafe.Add(unsafe.Pointer(h), unsafe.Sizeof(*h))), n)
}

// withSideAttrs is how a native object with a __dict__ or __slots__ is allocated.
type withSideAttrs[T any] struct {
	_      [0]func() // so that Go compiles no function to compare each of them
	attrs  *Instance //nolint:unused // reached by its offset from the object
	object T
}

const attrsSize = unsafe.Offsetof(withSideAttrs[Header]{}.object)

// New allocates a zeroed instance of cls, whose Go struct must be T.
func New[T any](t *Thread, cls *Type) *T {
	return (*T)(allocate(t, cls, (*T)(nil)))
}

// allocate makes a zeroed instance of cls. want is a nil pointer to the struct that the caller takes it for, or nil.
func allocate(t *Thread, cls *Type, want any) unsafe.Pointer {
	if typeWord(&want) != typeWord(&cls.token) && want != nil {
		panic("coil: " + cls.Name + " is not laid out as " + reflect.TypeOf(want).String())
	}
	layout := cls.Layout
	var h *Header
	if cls.Flags&(HasDict|HasSlots) != 0 {
		h = (*Header)(unsafe.Add(mallocgc(attrsSize+uintptr(layout.size), layout.native.withAttrs, true), attrsSize))
		h.flags = flagSideAttrs
	} else {
		h = (*Header)(mallocgc(uintptr(layout.size), layout.native.plain, true))
	}
	t.Charge(layout.size)
	h.typ, h.kind = cls, cls.instanceKind
	if cls.Flags&Finalizes != 0 {
		t.Watch(h.Value())
	}
	return unsafe.Pointer(h)
}

// NewLeaf is New for a native type itself, when every pointer in T stays nil or points at something
// shared. It is cheaper: see allocLeaf.
func NewLeaf[T any](t *Thread, cls *Type) *T {
	var p *T
	switch size := unsafe.Sizeof(*p); {
	case cls.Flags&(Heap|HasDict) != 0 || cls.size != int(size):
		return New[T](t, cls)
	case size <= 32:
		p = (*T)(unsafe.Pointer(new([4]uint64)))
	default:
		p = (*T)(allocLeaf(int(size)))
	}
	t.Charge(cls.size)
	h := (*Header)(unsafe.Pointer(p))
	h.typ, h.kind = cls, cls.instanceKind
	return p
}

// NewShared allocates an instance of the native type cls that every interpreter may use, as a
// member of a native type does. It must never change afterwards, nor refer to anything that can.
func NewShared[T any](cls *Type) *T {
	p := new(T)
	*(*Header)(unsafe.Pointer(p)) = Header{typ: cls, kind: cls.instanceKind, flags: flagShared}
	return p
}

// NewBlank allocates a zeroed instance of cls, whatever its Go struct.
func NewBlank(t *Thread, cls *Type) Value {
	if cls.Layout == ObjectType {
		return NewInstance(t, cls).Value()
	}
	return (*Header)(allocate(t, cls, nil)).Value()
}

// IsShared reports whether v is common to all interpreters, and so must not be written to.
func (v Value) IsShared() bool { return v.p.flags&flagShared != 0 }

// allocLeaf allocates memory that Go's collector does not look inside, which is cheaper both to get
// and to mark. What is put there may point only into itself and at native types, which never die.
func allocLeaf(size int) unsafe.Pointer { return mallocgc(uintptr(size), nil, true) }

// allocRawLeaf is allocLeaf for a caller that will write every byte that is ever read. Only the head H, an array
// of words, is cleared: a write barrier reads what a pointer replaces, so that must not be rubbish.
func allocRawLeaf[H [5]uint64 | [6]uint64](size int) unsafe.Pointer {
	p := mallocgc(uintptr(size), nil, false)
	*(*H)(p) = *new(H)
	return p
}

// mallocgc is Go's allocator, which the runtime keeps for go:linkname. With no type, the memory holds no pointers.
// Every size asked for is at least 16, so the result is aligned to a word.
//
//go:linkname mallocgc runtime.mallocgc
func mallocgc(size uintptr, typ unsafe.Pointer, zeroed bool) unsafe.Pointer
