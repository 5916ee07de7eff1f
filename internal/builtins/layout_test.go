package builtins

import (
	"reflect"
	"testing"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/sequence"
)

func TestMachineCodeKnowsTheLayoutsOfIterators(t *testing.T) {
	cursor, place := reflect.TypeFor[sequence.Cursor](), reflect.TypeFor[object.SequencePlace]()
	standsFor := map[reflect.Type]reflect.Type{cursor: place, reflect.SliceOf(cursor): reflect.SliceOf(place)}
	for real, known := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[enumerator](): reflect.TypeFor[object.Enumerator](),
		reflect.TypeFor[lockstep]():   reflect.TypeFor[object.Zipper](),
	} {
		for i := range known.NumField() {
			got, want := real.Field(i), known.Field(i)
			if got.Offset != want.Offset || got.Type != want.Type && standsFor[got.Type] != want.Type {
				t.Errorf("%s.%s is not where %s has %s", real, got.Name, known, want.Name)
			}
		}
	}
}
