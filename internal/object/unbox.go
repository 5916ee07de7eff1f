package object

import (
	"encoding/binary"
	"unsafe"
)

// An Unboxer recognises the Values that already hold a Go value of type A, and reads it with no call.
// The zero Unboxer recognises none.
type Unboxer[A any] struct {
	_        [0]func()      // spares the binary an == for each A
	kinds    uint32         // a bit for each Kind
	token    unsafe.Pointer // for a pointer A, its type word
	offset   uintptr        // in the Value, or with inObject in what that points at
	inObject bool
}

// NewUnboxer makes the Unboxer for Value, int, int64, float64, bool, string or a pointer to an object.
func NewUnboxer[A any]() Unboxer[A] {
	const payload = unsafe.Offsetof(Value{}.n)
	var zero A
	switch token := any(zero); token.(type) {
	case Value:
		return Unboxer[A]{kinds: ^uint32(0)}
	case int, int64:
		return Unboxer[A]{kinds: 1<<KindInt | 1<<KindBool, offset: payload}
	case float64:
		return Unboxer[A]{kinds: 1 << KindFloat, offset: payload}
	case bool:
		lowByte := binary.NativeEndian.Uint64([]byte{0, 1, 2, 3, 4, 5, 6, 7}) & 7
		return Unboxer[A]{kinds: 1 << KindBool, offset: payload + uintptr(lowByte)}
	case string:
		return Unboxer[A]{kinds: 1 << KindStr, offset: unsafe.Offsetof(Str{}.s), inObject: true}
	case Object:
		return Unboxer[A]{token: typeWord(&token)}
	}
	return Unboxer[A]{}
}

func typeWord(v *any) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(v)) }

// Accepts reports whether Unbox can read v.
func (u *Unboxer[A]) Accepts(v Value) bool {
	return v.p != nil && (u.kinds>>(v.p.kind&31)&1 != 0 || u.token != nil && u.token == typeWord(&v.p.typ.token))
}

// Unbox returns what an accepted v holds.
func (u *Unboxer[A]) Unbox(v Value) A {
	p := unsafe.Pointer(&v)
	if u.inObject {
		p = unsafe.Pointer(v.p)
	}
	return *(*A)(unsafe.Add(p, u.offset))
}
