package object_test

import (
	"reflect"
	"testing"
	"unsafe"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/object"
)

//go:linkname typelinks reflect.typelinks
func typelinks() (sections []unsafe.Pointer, offsets [][]int32)

// tracedTypes returns every struct in the program that has a Trace method, as all native structs and States do.
func tracedTypes() (found []reflect.Type) {
	sections, offsets := typelinks()
	for i, section := range sections {
		for _, offset := range offsets[i] {
			t := reflect.TypeFor[int]()
			(*[2]unsafe.Pointer)(unsafe.Pointer(&t))[1] = unsafe.Add(section, offset)
			if t.Kind() == reflect.Pointer && t.Implements(reflect.TypeFor[interface{ Trace(*object.Walker) }]()) {
				found = append(found, t.Elem())
			}
		}
	}
	return found
}

func TestEveryNativeTypeIsCopiedOrRefused(t *testing.T) {
	if _, err := coil.New().Template(); err != nil { // which also has the linker keep all the types
		t.Fatal(err)
	}
	types := tracedTypes()
	if len(types) < 150 {
		t.Fatalf("found only %d types", len(types))
	}
	for _, native := range types {
		if reflect.PointerTo(native).Implements(reflect.TypeFor[interface{ Poll() error }]()) {
			continue // it is or embeds the interpreter itself
		}
		for _, fault := range object.CopyFaults(native) {
			t.Errorf("%s: %s, needs a copy tag: see copy_plan.go", native, fault)
		}
	}
}

func TestFieldsThatCannotBeCopiedAreFound(t *testing.T) {
	type part struct{ wake chan int }
	type native struct {
		object.Header
		call  func()
		inner *[]object.Value
		parts map[string][]*part
		known func() `copy:"share"`
	}
	_ = native{call: nil, inner: nil, parts: map[string][]*part{"": {{wake: nil}}}, known: nil}
	if faults := object.CopyFaults(reflect.TypeFor[native]()); len(faults) != 3 {
		t.Errorf("got %q", faults)
	}
}
