package object

import (
	"reflect"
	"unsafe"
)

// Go compiles a generic function again for each struct, under a name that spells out all its fields. With over a
// hundred native types, that would be most of a megabyte. So the generic functions here only turn their type into
// nil pointers in interfaces, and the work is done by code that all types share.

// traceable is what every native struct implements.
type traceable interface {
	Trace(w *Walker)
}

// Traced is a pointer to a native struct. Trace shows the Walker every object that the struct refers
// to and every byte that it owns beyond its own size.
type Traced[T any] interface {
	*T
	Object
	traceable
}

// nativeStruct describes the Go struct of a type's instances.
type nativeStruct struct {
	sample           traceable      // a nil pointer to it
	plain, withAttrs unsafe.Pointer // the runtime's descriptors of it, and of its withSideAttrs
}

// Declare makes a native type, named as "module.Name" or, for a builtin, "name". T starts with a
// Header or with base's struct. If T has a method Members() []Member, it is called on a nil pointer
// when the type is first used.
func Declare[T any, P Traced[T]](name string, base *Type, flags TypeFlags) *Type {
	return declare(name, base, flags, P(nil), (*withSideAttrs[T])(nil))
}

//go:noinline
func declare(name string, base *Type, flags TypeFlags, sample traceable, withAttrs any) *Type {
	c := DeclareSubtype(name, base, flags)
	c.layOut(sample, withAttrs)
	return c
}

// layOut takes nil pointers to a struct and to its withSideAttrs.
func (c *Type) layOut(sample traceable, withAttrs any) {
	plain, extended := reflect.TypeOf(sample).Elem(), reflect.TypeOf(withAttrs).Elem()
	c.Layout, c.token, c.size = c, sample, int(plain.Size())
	c.native = nativeStruct{sample, *dataWord(unsafe.Pointer(&plain)), *dataWord(unsafe.Pointer(&extended))}
}

// dataWord returns where the interface at p keeps its pointer. Storing an object there turns a nil pointer to that
// object's struct into the object.
func dataWord(p unsafe.Pointer) *unsafe.Pointer { return &(*[2]unsafe.Pointer)(p)[1] }

// trace calls the Trace of h, whose Layout is c.
func (c *Type) trace(h *Header, w *Walker) {
	o := c.native.sample
	*dataWord(unsafe.Pointer(&o)) = unsafe.Pointer(h)
	o.Trace(w)
}

type nativeIterator interface {
	traceable
	Next(t *Thread) (Value, error)
}

// DeclareIterator is Declare for a type whose __next__ is T's Next, which returns nothing at the
// end, and whose __iter__ returns itself.
func DeclareIterator[T any, P interface {
	Traced[T]
	nativeIterator
}](name string, flags TypeFlags) *Type {
	return declareIterator(name, flags, P(nil), P(nil), (*withSideAttrs[T])(nil))
}

// declareIterator takes one nil pointer in two interfaces, as a conversion at start-up would search its methods.
//
//go:noinline
func declareIterator(name string, flags TypeFlags, sample traceable, iterator nativeIterator, withAttrs any) *Type {
	c := declare(name, ObjectType, flags, sample, withAttrs)
	c.next = func(t *Thread, h *Header) (Value, error) {
		it := iterator
		*dataWord(unsafe.Pointer(&it)) = unsafe.Pointer(h)
		return it.Next(t)
	}
	return c
}
